//! `[workspace.metadata.judge]`, in the root manifest.

use super::submit::Submit;
use super::table::Table;
use super::{Languages, Requirement, Site, Sites};
use crate::url::WebAddress;
use anyhow::Result;
use serde_json::Value;
use std::path::Path;

pub(crate) struct RootSettings {
    pub sites: Sites,
    pub languages: Languages,
    /// The command that opens a new problem's main. Empty if there is none.
    pub editor: Vec<String>,
    /// The crates that every new problem gets.
    dependencies: Vec<Requirement>,
    /// Where the workspace's libraries are published.
    pub repository: Option<WebAddress>,
    submit: Submit,
    /// Whether a new problem's main uses only `std`.
    standalone: Option<bool>,
}

impl RootSettings {
    pub(super) fn read(metadata: &Value, root: &Path) -> Result<Self> {
        let mut table = Table::judge("workspace", metadata)?;
        let mut sites = Sites::built_in();
        sites.read(&mut table)?;
        let settings = Self {
            sites,
            languages: Languages::load(&mut table, root)?,
            editor: table.words("editor")?.unwrap_or_default(),
            dependencies: table.each("dependencies", str::parse)?.unwrap_or_default(),
            repository: table.get("repository")?,
            submit: Submit::read(&mut table)?.unwrap_or_default(),
            standalone: table.flag("standalone")?,
        };
        table.finish()?;
        Ok(settings)
    }

    /// `None` if the user has not said.
    pub(crate) fn standalone_for(&self, site: &Site) -> Option<bool> {
        site.standalone.or(self.standalone)
    }

    pub(crate) fn submit_for(&self, site: &Site) -> Submit {
        site.submit.as_ref().unwrap_or(&self.submit).clone()
    }

    /// The crates that a new problem of this site gets: the site's `dependencies`, and then the
    /// workspace's others.
    pub(crate) fn dependencies_for(&self, site: &Site) -> Vec<Requirement> {
        let mut all = site.dependencies.clone();
        all.extend(self.dependencies.iter().cloned());
        let mut names = std::collections::HashSet::new();
        all.retain(|each| names.insert(each.name.clone()));
        all
    }
}
