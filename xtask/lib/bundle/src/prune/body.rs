//! Reading one kept item's code: the imports within it, and what the macros that it calls make.

use super::catalogue::{Catalogue, NodeId, Place, Scope};
use super::expand::{Call, Editing, MOST_DEPTH};
use super::facts::ALWAYS;
use super::mentions::Mentions;
use super::resolve::{Namespace, Resolution};
use std::collections::HashSet;
use xtask_syntax::{
    ItemKind, Position, Tokens, imports, is_standard_macro, item_at, macro_call, path_at,
};

pub(crate) struct Body<'a> {
    pub mentions: Mentions<'a>,
    /// Where its names are to be looked up.
    pub place: Place,
    /// The paths of the macros that it calls.
    pub callees: Vec<Resolution<'a>>,
}

pub(crate) fn read<'a>(catalogue: &mut Catalogue<'a>, id: NodeId) -> Body<'a> {
    let node = &catalogue.nodes[id];
    let body = Body { mentions: Mentions::default(), place: node.place, callees: Vec::new() };
    let item = node.item.clone();
    let is_expanded = node.is_expanded;
    let mut reader = Reader { catalogue, body, unread: Vec::new(), read_whole: HashSet::new() };

    let mut code = item.tokens.clone();
    if matches!(item.kind, ItemKind::Module | ItemKind::Impl | ItemKind::Trait) {
        // What is within the braces has nodes of its own.
        code = code.slice(0..code.end() - 1);
    }
    reader.keep_sources(&code);
    match item.name_position() {
        _ if is_expanded => _ = reader.callees(&item.called_path()),
        // Its rules mean something only where it is called, and imports are kept one by one.
        _ if matches!(item.kind, ItemKind::MacroRules | ItemKind::Use) => {}
        Some(name) => reader.unread.extend([(code.slice(0..name), 0), (code.rest(name + 1), 0)]),
        None => reader.unread.push((code, 0)),
    }
    while let Some((tokens, depth)) = reader.unread.pop() {
        reader.keep_sources(&tokens);
        reader.imports(&tokens);
        reader.calls(&tokens, depth);
        reader.body.mentions.add(&tokens);
    }
    reader.body
}

struct Reader<'c, 'a> {
    catalogue: &'c mut Catalogue<'a>,
    body: Body<'a>,
    /// Each with the number of calls that lead to it.
    unread: Vec<(Tokens<'a>, usize)>,
    /// The macros all of whose rules have been read.
    read_whole: HashSet<NodeId>,
}

impl<'a> Reader<'_, 'a> {
    /// Keeps the text of the macros and arguments that these tokens were copied from.
    fn keep_sources(&mut self, tokens: &Tokens) {
        for (at, token) in tokens.positions().zip(tokens.all()) {
            self.catalogue.facts.establish(token.tag);
            if let Some(inside) = tokens.inside(at) {
                self.keep_sources(inside);
            }
        }
    }

    /// All of an item's blocks count as one scope.
    fn imports(&mut self, tokens: &Tokens<'a>) {
        let mut found = Vec::new();
        tokens.walk(&mut |tokens, at| {
            if tokens.is(at, "use")
                && let Some(item) = item_at(tokens, at)
            {
                found.extend(imports(&item.after_keyword()));
            }
        });
        if found.is_empty() {
            return;
        }
        let place = &mut self.body.place;
        if !self.catalogue.scopes[place.scope].is_block {
            let block = Scope { parent: Some(place.scope), is_block: true, ..Scope::default() };
            place.scope = self.catalogue.add_scope(block);
        }
        let first = self.catalogue.imports.len();
        for import in found {
            let is_public = false;
            let id = self.catalogue.add_import(import, *place, is_public);
            self.catalogue.declare_import(id);
            self.catalogue.facts.establish(self.catalogue.imports[id].kept);
        }
        self.catalogue.settle_imports(first);
    }

    fn calls(&mut self, tokens: &Tokens<'a>, depth: usize) {
        let mut at = 0;
        while at < tokens.end() {
            at = self.step(tokens, at, depth);
        }
    }

    /// Deals with what starts at `at`, and gives the position after it.
    fn step(&mut self, tokens: &Tokens<'a>, at: Position, depth: usize) -> Position {
        let Some(path) = path_at(tokens, at) else {
            if let Some(inside) = tokens.inside(at)
                && !tokens.is_stringified(at)
            {
                self.calls(inside, depth);
            }
            return at + 1;
        };
        let Some(call) = macro_call(tokens, path.end - 1) else { return path.end };
        let callees = self.callees(&path.segments);
        let mut is_expanded = !callees.is_empty();
        for callee in callees {
            let is_distrusted = self.catalogue.macros[&callee].is_distrusted;
            if !self.expand(callee, &call.arguments, depth) || is_distrusted {
                is_expanded = false;
                self.keep_whole(callee);
            }
        }
        if !is_expanded && !is_standard_macro(call.name) {
            self.keep_macros_named_in(&call.arguments);
        }
        // An expansion holds the calls among the arguments too.
        if is_expanded { path.end + 2 } else { path.end }
    }

    fn callees(&mut self, path: &[&'a str]) -> Vec<NodeId> {
        let resolution = self.catalogue.resolve(path, self.body.place, Namespace::Macro);
        let targets = resolution.targets();
        self.body.callees.push(resolution);
        targets
    }

    /// Tells whether that worked.
    fn expand(&mut self, callee: NodeId, arguments: &Tokens<'a>, depth: usize) -> bool {
        let has_variables = arguments.anywhere(&|tokens, at| tokens.is(at, "$"));
        if has_variables || depth >= MOST_DEPTH {
            return false;
        }
        let call = Call { arguments: arguments.clone(), kept: ALWAYS, editing: Editing::Forbidden };
        let Catalogue { macros, facts, fuel, .. } = self.catalogue;
        let Some(expansion) = macros[&callee].expand(&call, facts, fuel) else { return false };
        self.unread.push((expansion.tokens, depth + 1));
        true
    }

    fn keep_whole(&mut self, callee: NodeId) {
        if self.read_whole.insert(callee) {
            let definition = &self.catalogue.macros[&callee];
            self.catalogue.facts.establish(definition.kept_whole);
            self.unread.extend(definition.bodies().map(|body| (body.clone(), 0)));
        }
    }

    /// A macro may call another whose name it is given.
    fn keep_macros_named_in(&mut self, arguments: &Tokens<'a>) {
        for name in arguments.positions().filter_map(|at| arguments.segment(at)) {
            for callee in self.callees(&[name]) {
                self.keep_whole(callee);
            }
        }
    }
}
