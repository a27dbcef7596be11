//! Where each crate lives in the bundle.

use crate::{Crate, CrateId, SOLUTION};
use std::collections::{BTreeMap, BTreeSet};
use xtask_base::text;

#[derive(Default)]
pub(crate) struct Layout<'a> {
    pub crates: &'a [Crate],
    /// In the order in which they were first named.
    pub modules: Vec<Module>,
    /// The names in use at the bundle's root.
    pub taken: BTreeSet<String>,
    /// The site's own crates that the bundle imports.
    pub imports: BTreeSet<CrateId>,
    /// The `extern crate` items that libraries need and only the root may have, by the name given.
    pub root_items: BTreeMap<String, String>,
    /// The solution's macros that the libraries, coming after it, would see.
    pub leaking_macros: BTreeSet<String>,
}

pub(crate) struct Module {
    pub id: CrateId,
    name: String,
    /// A module around it, for when its name is taken at the root.
    wrapper: Option<String>,
    /// Whether some `use` names the crate itself, which a private module would forbid.
    pub is_public: bool,
    /// For a procedural macro crate, the names that paths take from it.
    pub named: BTreeSet<String>,
}

impl Layout<'_> {
    pub(crate) fn is_provided(&self, id: CrateId) -> bool {
        self.crates[id].is_provided
    }

    /// The absolute path of a crate's root.
    pub(crate) fn path(&mut self, id: CrateId) -> String {
        if id == SOLUTION {
            "crate".into()
        } else if self.is_provided(id) {
            self.imports.insert(id);
            self.crates[id].own_name.clone()
        } else {
            format!("crate::{}", self.module(id).path())
        }
    }

    /// Gives the library a place, the first time it is named.
    pub(crate) fn module(&mut self, id: CrateId) -> &mut Module {
        if let Some(index) = self.modules.iter().position(|module| module.id == id) {
            return &mut self.modules[index];
        }
        let mut aliases = self.crates[SOLUTION].dependencies.iter();
        let alias = aliases.find(|&(_, &other)| other == id).map(|(alias, _)| alias);
        let name = alias.unwrap_or(&self.crates[id].own_name).clone();
        let mut wrapper = None;
        if !self.taken.insert(name.clone()) {
            let mut candidates = (1..).map(|number| format!("{name}_crate_{number}"));
            wrapper = candidates.find(|candidate| self.taken.insert(candidate.clone()));
        }
        let index = self.modules.len();
        self.modules.push(Module { id, name, wrapper, is_public: false, named: BTreeSet::new() });
        &mut self.modules[index]
    }
}

impl Module {
    pub(crate) fn path(&self) -> String {
        match &self.wrapper {
            Some(wrapper) => format!("{wrapper}::{}", self.name),
            None => self.name.clone(),
        }
    }

    /// The name that it takes at the bundle's root.
    pub(crate) fn outer_name(&self) -> &str {
        self.wrapper.as_ref().unwrap_or(&self.name)
    }

    pub(crate) fn wrap(&self, krate: &Crate, body: &str) -> String {
        let text = format!("\n{}", credit(krate));
        let module = format!("mod {} {{\n{}\n}}\n", self.name, body.trim_end());
        match &self.wrapper {
            Some(wrapper) => text + &format!("mod {wrapper} {{\npub {module}}}\n"),
            None if self.is_public => text + "pub " + &module,
            None => text + &module,
        }
    }
}

/// The comment line that sets a library off from what comes before, and says whose it is.
fn credit(krate: &Crate) -> String {
    let mut credit = krate.package.clone();
    if krate.outside {
        let licence = krate.license.as_deref().unwrap_or("not stated");
        credit += &format!(" {}, licence: {licence}", krate.version);
    }
    match &krate.repository {
        Some(url) => credit += &format!(", source: {url}"),
        None if krate.outside => {}
        None => credit += ", a library of the solution's own workspace",
    }
    format!("// {}\n", text::escape(credit))
}
