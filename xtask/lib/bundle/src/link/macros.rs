//! Keeping each macro call bound to the macro it meant, now that all share one file.

use super::layout::Layout;
use super::outline::{Export, Macro, Outline};
use crate::{CrateId, SOLUTION};
use std::collections::BTreeMap;
use xtask_syntax::{Splice, is_standard_macro};

/// The macros that one crate can call without a path.
pub(crate) struct Macros<'a> {
    id: CrateId,
    outline: &'a Outline<'a>,
    /// The exported ones, and whose they are.
    owners: BTreeMap<String, CrateId>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mention {
    Call,
    Import,
}

impl<'a> Macros<'a> {
    pub(crate) fn new(id: CrateId, outline: &'a Outline<'a>) -> Self {
        Self { id, outline, owners: BTreeMap::new() }
    }

    /// Notes one that `#[macro_use] extern crate` brings.
    pub(crate) fn bring(&mut self, name: String, owner: CrateId) {
        self.owners.entry(name).or_insert(owner);
    }

    /// An exported macro lands at the bundle's root, where names could clash. So it gets a unique
    /// name there, and the library's module offers it under the old one; this gives those lines.
    pub(crate) fn export(&mut self, layout: &mut Layout, splice: &mut Splice) -> String {
        let prefix = layout.module(self.id).path().replace("::", "_");
        let mut exports = String::new();
        for Macro { name, item, .. } in &self.outline.macros {
            let Some(attribute) = item.attribute("macro_export") else { continue };
            let Some(name_position) = item.name_position() else { continue };
            let unique = format!("__{prefix}_{}", name.trim_start_matches("r#"));
            splice.replace(attribute.bytes, "#[macro_export]");
            splice.replace(item.tokens.bytes(name_position, name_position), &unique);
            self.owners.insert((*name).to_owned(), self.id);
            for condition in item.attributes().into_iter().filter(|each| each.meta.is(0, "cfg")) {
                exports += &splice.text[condition.bytes];
            }
            exports += &format!("pub use crate::{unique} as {name};\n");
        }
        exports
    }

    /// The path that a macro's bare `name` at this offset needs in front, if it needs one.
    pub(crate) fn home(
        &self,
        layout: &mut Layout,
        name: &str,
        offset: usize,
        mention: Mention,
    ) -> Option<String> {
        let in_library = self.id != SOLUTION;
        let is_shadowed_by_solution = in_library && layout.leaking_macros.contains(name);
        if !is_shadowed_by_solution && !self.owners.contains_key(name) {
            return None;
        }

        let around = self.outline.macro_at(offset);
        // A macro's body sees what is defined where it is called, which could be anywhere.
        let is_in_sight = |each: &Macro| around.is_some() || each.reach.contains(&offset);
        let nearest =
            self.outline.macros.iter().rfind(|each| each.name == name && is_in_sight(each));
        let keeps_its_name = |each: &Macro| !in_library || each.export == Export::No;
        let means_the_callers =
            is_shadowed_by_solution && around.is_some_and(|each| each.export == Export::Plain);
        if nearest.is_some_and(keeps_its_name) || means_the_callers {
            return None;
        }

        let is_standard = is_standard_macro(name) && !self.outline.is_local(name, offset);
        let own_is_unseen = is_standard && nearest.is_none() && !self.outline.is_in_root(offset);
        match self.owners.get(name) {
            Some(&owner) if owner != self.id || !own_is_unseen => Some(layout.path(owner)),
            _ if !is_shadowed_by_solution || mention == Mention::Import => None,
            _ if is_standard => Some("::std".into()),
            _ => Some("self".into()),
        }
    }
}
