//! The problems that depend on a library.

use super::Workspace;
use super::cargo::{Kind, Package};
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::Path;
use xtask_base::error::fixable;

impl Workspace {
    /// The words, with the names of its problems in the place of each library.
    pub(crate) fn expand_libraries(&self, words: &[String]) -> Result<Vec<String>> {
        let mut expanded = Vec::new();
        for word in words {
            let Some(library) = self.library_named(word) else {
                expanded.push(word.clone());
                continue;
            };
            let users = self.dependents(library);
            let mut problems: Vec<_> =
                self.select_all().names().into_iter().map(String::from).collect();
            problems.retain(|name| users.contains(name.as_str()));
            if problems.is_empty() {
                let help = format!("`cargo add -p PROBLEM {library}` makes one do so");
                return Err(fixable(format!("no problem depends on {library}"), help));
            }
            expanded.append(&mut problems);
        }
        Ok(expanded)
    }

    /// By its name or a path. It is a member, or is found by its path. A problem's name comes first.
    fn library_named(&self, word: &str) -> Option<&str> {
        if self.package_named(word).is_some() {
            return None;
        }
        let is_library = |package: &&Package| package.targets.iter().any(|it| it.is(Kind::Lib));
        let members = self.users_packages().filter(is_library).map(|it| (&it.name, it.folder()));
        let dependencies = self.users_packages().flat_map(|package| &package.dependencies);
        let by_path = dependencies.filter_map(|it| Some((&it.name, it.path.as_deref()?)));
        let path = Path::new(word).canonicalize().ok();
        let holds_path = |folder: &Path| {
            path.as_ref()
                .is_some_and(|path| folder.canonicalize().is_ok_and(|it| path.starts_with(it)))
        };
        let is_named = |name: &str| name.replace('_', "-") == word.replace('_', "-");
        let (name, _) =
            members.chain(by_path).find(|(name, folder)| is_named(name) || holds_path(folder))?;
        Some(name)
    }

    /// Directly, or through other members.
    fn dependents<'a>(&'a self, library: &'a str) -> BTreeSet<&'a str> {
        let mut found = BTreeSet::from([library]);
        loop {
            let known = found.len();
            for package in self.users_packages() {
                if package.dependencies.iter().any(|it| found.contains(it.name.as_str())) {
                    found.insert(&package.name);
                }
            }
            if found.len() == known {
                return found;
            }
        }
    }
}
