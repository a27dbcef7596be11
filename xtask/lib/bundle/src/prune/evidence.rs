//! What rustc has said about a text, by which the next cut of it can go further than names alone.

use super::catalogue::{Catalogue, NodeId, Origin};
use super::mentions::words;
use crate::compiler::Diagnostic;
use anyhow::Result;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use xtask_syntax::{Import, ItemKind, Tokens, lex, macro_call};

#[derive(Default)]
pub(crate) struct Evidence {
    /// Whether the site may compile code that rustc has left out here.
    pub is_partial: bool,
    /// Where the names of the dead items, fields and variants start.
    dead: BTreeSet<usize>,
    unused_imports: Vec<Range<usize>>,
    /// The impls none of whose methods the program can reach.
    pub idle: BTreeSet<NodeId>,
    /// The names that errors have mentioned. Whatever has one of them stays.
    pub spared: BTreeSet<String>,
}

/// What the dead-code lint means for one node.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Life {
    Alive,
    /// Some of it is dead, so rustc may have passed over what it uses.
    Doubtful,
    Dead,
}

impl Evidence {
    /// Replaces what was known about an earlier text.
    pub(crate) fn learn(&mut self, lints: &[Diagnostic]) {
        let places = |code: &'static str| {
            let of_code = lints.iter().filter(move |lint| lint.code == code);
            of_code.flat_map(|lint| lint.places.iter().cloned())
        };
        self.dead = places("dead_code").map(|place| place.start).collect();
        self.unused_imports = places("unused_imports").collect();
        self.idle.clear();
    }

    /// Spares the names that the errors in `text` mention, and tells whether any was new.
    pub(crate) fn spare(&mut self, errors: &[Diagnostic], text: &str) -> Result<bool> {
        let known = self.spared.len();
        // An error in a macro's arguments may mean that the rule for them is gone.
        lex(text)?.walk(&mut |tokens, at| {
            if let Some(call) = macro_call(tokens, at)
                && errors
                    .iter()
                    .any(|it| it.code.is_empty() && it.is_within(&tokens.bytes(at, at + 2)))
            {
                self.spared.insert(call.name.to_owned());
            }
        });
        for error in errors {
            let quoted = error.message.split('`').skip(1).step_by(2);
            self.spared.extend(quoted.flat_map(words).map(String::from));
            let blamed = error.places.iter().filter_map(|place| text.get(place.clone()));
            let names = blamed.filter(|code| words(code).eq([*code]));
            self.spared.extend(names.map(String::from));
        }
        Ok(self.spared.len() > known)
    }

    pub(crate) fn is_spared(&self, name: Option<&str>) -> bool {
        name.is_some_and(|name| self.spared.contains(name))
    }

    pub(crate) fn is_unused(&self, import: &Import) -> bool {
        !self.is_partial
            && self.unused_imports.iter().any(|place| place.contains(&import.offset))
            && !self.is_spared(import.binding)
    }

    /// One for each node.
    pub(crate) fn lives(&self, catalogue: &Catalogue) -> Vec<Life> {
        let name_offset = |id: NodeId| {
            let item = &catalogue.nodes[id].item;
            Some(item.tokens.get(item.name_position()?)?.bytes.start)
        };
        // A name in a macro may be dead in one expansion and alive in another.
        let mut bearers: HashMap<usize, usize> = HashMap::new();
        for offset in (0..catalogue.nodes.len()).filter_map(name_offset) {
            *bearers.entry(offset).or_default() += 1;
        }
        let mut lives: Vec<Life> = Vec::new();
        for (id, node) in catalogue.nodes.iter().enumerate() {
            let has_parts = matches!(node.item.kind, ItemKind::Impl | ItemKind::Trait);
            let holds_dead_code = node.place.origin != Origin::Expansion
                && !has_parts
                && self.dead.range(node.item.bytes()).next().is_some();
            lives.push(match name_offset(id).filter(|offset| self.dead.contains(offset)) {
                Some(offset) if bearers[&offset] == 1 => Life::Dead,
                Some(_) => Life::Doubtful,
                None if holds_dead_code => Life::Doubtful,
                None => node.place.owner.map_or(Life::Alive, |owner| lives[owner]),
            });
        }
        lives
    }
}

/// If so, what is dead on this machine may be alive on the site's.
pub(crate) fn depends_on_platform(tokens: &Tokens) -> bool {
    let names_platform = |tokens: &Tokens, at| {
        let word = tokens.word(at).unwrap_or_default();
        matches!(word, "unix" | "windows") || word.starts_with("target_")
    };
    tokens.anywhere(&|tokens, at| {
        let group = if macro_call(tokens, at).is_some() { at + 2 } else { at + 1 };
        tokens.is_any(at, &["cfg", "cfg_attr"])
            && tokens.inside(group).is_some_and(|condition| condition.anywhere(&names_platform))
    })
}
