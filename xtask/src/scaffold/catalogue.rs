//! The problems and names that a workspace has, read once for any number of imports.

use super::identity::{self, Stored};
use super::names::{checked_word, fold, is_reserved, site_name};
use crate::model::Settings;
use crate::url::Url;
use crate::workspace::Workspace;
use anyhow::Result;
use std::collections::HashSet;
use xtask_base::error::fixable;

pub(crate) struct Catalogue {
    pub workspace: Workspace,
    pub(super) stored: Vec<Stored>,
    /// As [`fold`] spells them.
    taken: HashSet<String>,
}

impl Catalogue {
    pub(crate) fn find() -> Result<Self> {
        let workspace = Workspace::find()?;
        let stored = identity::stored(&workspace);
        let folders = std::fs::read_dir(workspace.crates_folder()).into_iter().flatten().flatten();
        let mut taken = HashSet::new();
        taken.extend(folders.map(|folder| fold(&folder.file_name().to_string_lossy())));
        taken.extend(workspace.names_in_use().map(fold));
        taken.extend(stored.iter().map(|problem| fold(&problem.name)));
        taken.extend(workspace.locked_packages().iter().map(|name| fold(name)));
        Ok(Self { workspace, stored, taken })
    }

    /// Notes a problem that has just been made.
    pub(super) fn add(&mut self, name: &str, settings: &Settings) {
        let (url, title) = (settings.url.as_deref(), settings.title.as_deref());
        self.stored.push(Stored::new(&self.workspace, name, url, title));
        self.taken.insert(fold(name));
    }

    /// The name that the user asked for, adjusted if that is enough to make it valid.
    pub(super) fn admit(&self, wanted: &str, url: Option<&str>) -> Result<String> {
        let name = checked_word(wanted)?.to_lowercase();
        let sites = &self.workspace.settings.sites;
        let name = match url.and_then(Url::parse).and_then(|url| site_name(&url, None, sites)) {
            _ if name.starts_with(|c: char| c.is_ascii_lowercase()) => name,
            Some(name) => name,
            None if url.is_none() && name.bytes().all(|byte| byte.is_ascii_digit()) => {
                format!("boj-{name}")
            }
            None => format!("p-{name}"),
        };
        if self.workspace.crates_folder().join(&name).exists() {
            return Err(self.refusal(&name, format!("crates/{name} already exists")));
        }
        let namesake = self.stored.iter().find(|problem| fold(&problem.name) == fold(&name));
        if let Some(problem) = namesake.filter(|problem| problem.archived_in.is_some()) {
            return Err(problem.refusal());
        }
        let fault = if is_reserved(&name) {
            "is reserved"
        } else {
            "clashes with a crate or a program of this workspace"
        };
        if !self.is_free(&name) {
            return Err(self.refusal(&name, format!("`{name}` {fault}")));
        }
        Ok(name)
    }

    /// `name`, or a free name much like it.
    pub(super) fn free(&self, name: &str) -> String {
        let fit = name.starts_with(|c: char| c.is_ascii_lowercase()) && !is_reserved(name);
        let base = if fit { name.to_owned() } else { format!("p-{name}") };
        let numbered = (2..).map(|number| format!("{base}-{number}"));
        [base.clone()].into_iter().chain(numbered).find(|name| self.is_free(name)).unwrap_or(base)
    }

    pub(super) fn is_free(&self, name: &str) -> bool {
        !is_reserved(name) && !self.taken.contains(&fold(name))
    }

    fn refusal(&self, name: &str, cause: String) -> anyhow::Error {
        fixable(cause, format!("choose another name, such as `{}`", self.free(name)))
    }
}
