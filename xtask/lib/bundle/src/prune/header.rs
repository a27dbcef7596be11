//! What an impl's header says: its trait, its types and its bounds.

use super::catalogue::{Catalogue, NodeId, Place};
use super::resolve::Namespace;
use xtask_syntax::types::{angles_end, find_outside_angles, split_list};
use xtask_syntax::{Item, ItemKind, Position, Tokens, path_at};

/// Aliases that lead through more than this many others are not followed.
const MOST_ALIASES: usize = 8;

pub(crate) struct Header<'a> {
    parameters: Vec<&'a str>,
    /// Empty for an inherent impl.
    pub trait_path: Vec<&'a str>,
    /// The trait's arguments, and the type.
    pub types: Tokens<'a>,
    /// The paths of the traits that something must have for the impl to apply.
    pub bounds: Vec<Vec<&'a str>>,
}

impl<'a> Header<'a> {
    pub(crate) fn of(item: &Item<'a>) -> Self {
        let tokens = item.tokens.slice(item.keyword + 1..item.tokens.end() - 1);
        let (generics, start) = generics_at(&tokens, 0);
        let find = |word| find_outside_angles(&tokens, start, &|at| tokens.is(at, word));
        let end = find("where").unwrap_or(tokens.end());
        let has_trait = find("for").is_some_and(|at| start < at && at < end);
        let first_name = if tokens.is(start, "::") { start + 1 } else { start };
        let (trait_path, types_start) = match path_at(&tokens, first_name) {
            Some(path) if has_trait => (path.segments, path.end),
            _ => (Vec::new(), start),
        };
        let predicates = [&generics[..], &split_list(&tokens.rest(end + 1))].concat();
        Self {
            parameters: generics.iter().filter_map(parameter_name).collect(),
            trait_path,
            types: tokens.slice(types_start..end),
            bounds: predicates.iter().flat_map(bounds_of).collect(),
        }
    }

    /// The bundle's own types without which the impl serves nothing. Each is one of a few nodes.
    pub(crate) fn subjects(&self, catalogue: &Catalogue<'a>, place: Place) -> Vec<Vec<NodeId>> {
        let mut search = Search { catalogue, subjects: Vec::new(), aliases: 0 };
        search.types(&self.types, &self.parameters, place);
        search.subjects
    }
}

/// The nodes of which the path means one, or none if it may mean something outside the bundle.
pub(crate) fn own_type<'a>(
    catalogue: &Catalogue<'a>,
    path: &[&'a str],
    place: Place,
) -> Vec<NodeId> {
    let resolution = catalogue.resolve(path, place, Namespace::Type);
    let may_be_outside = resolution.meanings.iter().any(|meaning| meaning.target.is_none());
    let mut targets = resolution.targets();
    if may_be_outside || !resolution.members.is_empty() {
        targets.clear();
    }
    // As in `impl Zero for i32` beside a `mod i32`.
    targets.retain(|&id| !catalogue.is_module(id));
    targets
}

struct Search<'c, 'a> {
    catalogue: &'c Catalogue<'a>,
    subjects: Vec<Vec<NodeId>>,
    aliases: usize,
}

impl<'a> Search<'_, 'a> {
    fn types(&mut self, tokens: &Tokens<'a>, parameters: &[&str], place: Place) {
        // What `<A as B>::C` or a macro stands for may have nothing to do with its parts.
        if tokens.anywhere(&|tokens, at| tokens.is_any(at, &["as", "!"])) {
            return;
        }
        tokens.walk(&mut |tokens, at| {
            let Some(path) = path_at(tokens, at) else { return };
            if tokens.is(at - 1, "::")
                || tokens.is(path.end, "=")
                || parameters.contains(&path.segments[0])
            {
                return;
            }
            // An impl for an alias serves the type behind it, under any name.
            let is_alias = |&id: &NodeId| self.catalogue.kind(id) == ItemKind::Alias;
            match &own_type(self.catalogue, &path.segments, place)[..] {
                [] => {}
                [only] if is_alias(only) => self.alias(*only),
                several if several.iter().any(is_alias) => {}
                targets => self.subjects.push(targets.to_vec()),
            }
        });
    }

    fn alias(&mut self, id: NodeId) {
        self.aliases += 1;
        if self.aliases > MOST_ALIASES {
            return;
        }
        let node = &self.catalogue.nodes[id];
        let tokens = node.item.after_keyword();
        let (generics, end) = generics_at(&tokens, 1);
        let parameters: Vec<_> = generics.iter().filter_map(parameter_name).collect();
        self.types(&tokens.rest(end), &parameters, node.place);
    }
}

/// The generic parameters that open at `at`, if any do, and the position after them.
fn generics_at<'a>(tokens: &Tokens<'a>, at: Position) -> (Vec<Tokens<'a>>, Position) {
    if tokens.is(at, "<")
        && let Some(end) = angles_end(tokens, at)
    {
        return (split_list(&tokens.slice(at + 1..end - 1)), end);
    }
    (Vec::new(), at)
}

fn parameter_name<'a>(parameter: &Tokens<'a>) -> Option<&'a str> {
    parameter.word(if parameter.is(0, "const") { 1 } else { 0 })
}

/// The `A` and `b::B` of `T: A + b::B<C>`.
fn bounds_of<'a>(predicate: &Tokens<'a>) -> Vec<Vec<&'a str>> {
    let mut bounds = Vec::new();
    if predicate.is(0, "const") {
        return bounds;
    }
    let mut at = 0;
    let precedes_bound = |at| predicate.is_any(at, &[":", "+"]);
    while let Some(sign) = find_outside_angles(predicate, at, &precedes_bound) {
        at = sign + 1;
        bounds.extend(path_at(predicate, at).map(|path| path.segments));
    }
    bounds
}
