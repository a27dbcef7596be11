//! Each crate's text and what it offers to others, loaded when it is first asked for.

use super::outline::{Export, Outline};
use crate::builds::Builds;
use crate::load::{self, Loaded, Role, read_source};
use crate::refusal::cannot_inline;
use crate::{Crate, CrateId, SOLUTION, Script, Site};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;
use xtask_syntax::{Item, items, lex};

pub(crate) struct Sources<'a> {
    crates: &'a [Crate],
    site: &'a Site,
    builds: &'a dyn Builds,
    loaded: BTreeMap<CrateId, Rc<Loaded>>,
}

impl<'a> Sources<'a> {
    pub(crate) fn new(crates: &'a [Crate], site: &'a Site, builds: &'a dyn Builds) -> Self {
        Self { crates, site, builds, loaded: BTreeMap::new() }
    }

    pub(crate) fn get(&mut self, id: CrateId) -> Result<Rc<Loaded>> {
        if let Some(loaded) = self.loaded.get(&id) {
            return Ok(Rc::clone(loaded));
        }
        let krate = &self.crates[id];
        let script =
            if krate.has_build_script { self.builds.script(krate)? } else { Script::default() };
        if let Some(native) = script.linked_libs.first() {
            let reason = format!("its build script links to the native library `{native}`");
            return Err(cannot_inline(self.crates, id, &reason));
        }
        let role = if id == SOLUTION { Role::Solution } else { Role::Library };
        let loaded = Rc::new(load::load(krate, &script, self.site, role)?);
        self.loaded.insert(id, Rc::clone(&loaded));
        Ok(loaded)
    }

    /// Every file that has been read.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.loaded.values().flat_map(|loaded| loaded.files.clone()).collect()
    }

    /// Whether the library has a type or a public module of this name.
    pub(crate) fn has_type(&mut self, id: CrateId, name: &str) -> Result<bool> {
        if self.crates[id].is_proc_macro {
            return Ok(false);
        }
        Ok(Outline::of(&lex(&self.get(id)?.text)?).types.contains(name))
    }

    /// The names of the macros that a library exports, its own and those it passes on.
    pub(crate) fn exported_macros(&mut self, id: CrateId) -> Result<BTreeSet<String>> {
        if self.crates[id].is_proc_macro {
            return procedural_macros(&self.crates[id]);
        }
        let loaded = self.get(id)?;
        let outline = Outline::of(&lex(&loaded.text)?);
        let own = outline.macros.iter().filter(|each| each.export != Export::No);
        let mut names: BTreeSet<_> = own.map(|each| each.name.to_owned()).collect();
        for import in &outline.reexports {
            let dependencies = &self.crates[id].dependencies;
            let Some(&source) = import.path.first().and_then(|&root| dependencies.get(root)) else {
                continue;
            };
            // What cannot be read here is reported later, if the solution needs it.
            let theirs = self.exported_macros(source).unwrap_or_default();
            match (&import.path[..], import.binding) {
                ([_], None) => names.extend(theirs),
                ([_, name], Some(binding)) if theirs.contains(*name) => {
                    names.insert(binding.to_owned());
                }
                _ => {}
            }
        }
        Ok(names)
    }
}

/// The names of the macros, attributes and derives that a procedural macro crate defines.
fn procedural_macros(krate: &Crate) -> Result<BTreeSet<String>> {
    let name_of = |item: &Item| {
        if let Some(derive) = item.attribute("proc_macro_derive") {
            return Some(derive.meta.inside(1)?.word(0)?.to_owned());
        }
        item.attribute("proc_macro").or(item.attribute("proc_macro_attribute"))?;
        Some(item.name()?.to_owned())
    };
    let text = read_source(&krate.root)?;
    Ok(items(&lex(&text)?).iter().filter_map(name_of).collect())
}
