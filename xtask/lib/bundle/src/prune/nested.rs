//! Impls inside a function or a constant. They take effect although nothing uses that item.

use super::catalogue::{Catalogue, Node, NodeId};
use super::expand::{Call, Editing, MOST_DEPTH};
use super::header::Header;
use super::resolve::Namespace;
use xtask_syntax::{
    Delimiter, Import, Item, ItemKind, Tokens, imports, macro_call, path_at, statement_item,
};

/// Keeps each item with an impl that code outside it could meet, written out or made by a macro.
pub(crate) fn keep_their_holders(catalogue: &mut Catalogue) {
    // The expansions that kept code needs must not go short for these.
    let fuel = catalogue.fuel;
    for id in 0..catalogue.nodes.len() {
        if matches!(catalogue.kind(id), ItemKind::Function | ItemKind::Constant) {
            let tokens = catalogue.nodes[id].item.tokens.clone();
            let mut search = Search { catalogue, id, found: Found::default() };
            search.visit(&tokens, 0);
            if search.found.has_outer_impl() {
                catalogue.facts.establish(catalogue.nodes[id].kept);
            }
        }
    }
    catalogue.fuel = fuel;
}

struct Search<'c, 'a> {
    catalogue: &'c mut Catalogue<'a>,
    id: NodeId,
    found: Found<'a>,
}

/// What is declared inside the item.
#[derive(Default)]
struct Found<'a> {
    impls: Vec<Header<'a>>,
    /// With the traits.
    types: Vec<&'a str>,
    imports: Vec<Import<'a>>,
}

impl<'a> Search<'_, 'a> {
    /// `depth` macro calls lead to the tokens.
    fn visit(&mut self, tokens: &Tokens<'a>, depth: usize) {
        tokens.walk(&mut |tokens, at| {
            if let Some(item) = statement_item(tokens, at) {
                self.found.add(&item);
            }
        });
        tokens.walk(&mut |tokens, at| {
            if depth < MOST_DEPTH
                && !tokens.is(at - 1, "::")
                && let Some(path) = path_at(tokens, at)
                && let Some(call) = macro_call(tokens, path.end - 1)
            {
                for path in self.found.readings(path.segments) {
                    self.call(&path, call.arguments.clone(), depth);
                }
            }
        });
    }

    fn call(&mut self, path: &[&'a str], arguments: Tokens<'a>, depth: usize) {
        let Node { place, kept, .. } = self.catalogue.nodes[self.id];
        let call = Call { arguments, kept, editing: Editing::Forbidden };
        for callee in self.catalogue.resolve(path, place, Namespace::Macro).targets() {
            let Catalogue { macros, facts, fuel, .. } = self.catalogue;
            if let Some(expansion) = macros[&callee].expand(&call, facts, fuel) {
                self.visit(&expansion.tokens, depth + 1);
            }
        }
    }
}

impl<'a> Found<'a> {
    fn add(&mut self, item: &Item<'a>) {
        let has_braces = item.tokens.is_group(item.tokens.end() - 1, Delimiter::Brace);
        match item.kind {
            // Without braces it is a type, as in `&(impl Display + ?Sized)`.
            ItemKind::Impl if has_braces => self.impls.push(Header::of(item)),
            ItemKind::Struct | ItemKind::Enum | ItemKind::Trait => self.types.extend(item.name()),
            ItemKind::Use => self.imports.extend(imports(&item.after_keyword())),
            _ => {}
        }
    }

    /// The path as it is, and as each of the item's imports may make it.
    fn readings(&self, path: Vec<&'a str>) -> Vec<Vec<&'a str>> {
        let through = |import: &Import<'a>| match import.binding {
            None => Some([&import.path[..], &path].concat()),
            Some(name) if name == path[0] => Some([&import.path[..], &path[1..]].concat()),
            Some(_) => None,
        };
        self.imports.iter().filter_map(through).chain([path.clone()]).collect()
    }

    fn has_outer_impl(&self) -> bool {
        let is_local = |header: &Header| {
            header.trait_path.first().is_some_and(|name| self.types.contains(name))
                || header.types.anywhere(&|tokens, at| tokens.is_any(at, &self.types))
        };
        !self.impls.iter().all(is_local)
    }
}
