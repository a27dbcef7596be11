//! Filling the catalogue from a bundle's tokens.

use super::catalogue::{Binding, Catalogue, Entry, Node, NodeId, Origin, Place, ROOT, Scope};
use super::expand::{Call, Editing, MOST_DEPTH, Macro};
use super::facts::{ALWAYS, Fact};
use super::resolve::Namespace;
use std::collections::BTreeSet;
use xtask_syntax::{Import, Item, ItemKind, Tokens, attributes_from, imports, items};

/// The libraries begin at `library_start`. An import that `is_unused` gives no name.
pub(crate) fn collect<'a>(
    tokens: &Tokens<'a>,
    library_start: usize,
    is_unused: &dyn Fn(&Import) -> bool,
) -> Catalogue<'a> {
    let mut collector = Collector { catalogue: Catalogue::empty(), calls: Vec::new(), is_unused };
    for item in items(tokens) {
        let offset = item.bytes().start;
        let place = Place {
            scope: ROOT,
            owner: None,
            enclosing: ALWAYS,
            origin: if offset < library_start { Origin::Solution } else { Origin::Library },
            offset,
            is_conditional: false,
            depth: 0,
        };
        collector.add(item, place);
    }
    collector.expand_calls();
    let mut catalogue = collector.catalogue;
    for Node { item, place, is_expanded, .. } in &catalogue.nodes {
        if item.kind == ItemKind::MacroCall && !is_expanded && !declares_statics(item) {
            catalogue.scopes[place.scope].has_unknown_names = true;
        }
    }
    catalogue
}

struct Collector<'a, 'u> {
    catalogue: Catalogue<'a>,
    /// The calls whose macros have not been found yet.
    calls: Vec<NodeId>,
    is_unused: &'u dyn Fn(&Import) -> bool,
}

impl<'a> Collector<'a, '_> {
    fn add_all(&mut self, body: &Tokens<'a>, place: Place) {
        for item in items(body) {
            let is_written = place.origin != Origin::Expansion;
            let offset = if is_written { item.bytes().start } else { place.offset };
            self.add(item, Place { offset, ..place });
        }
    }

    fn add(&mut self, item: Item<'a>, mut place: Place) {
        place.is_conditional |= item.attribute("cfg").is_some();
        let id = self.catalogue.nodes.len();
        let kept = self.fact_for(&item, place);
        self.catalogue.nodes.push(Node {
            item: item.clone(),
            place,
            kept,
            inner: None,
            members: Vec::new(),
            imports: 0..0,
            is_expanded: false,
        });
        if let Some(owner) = place.owner {
            self.catalogue.nodes[owner].members.push(id);
        } else if item.kind != ItemKind::MacroRules && item.kind != ItemKind::ExternCrate {
            self.declare(item.name(), id, &item);
        }
        let body = item.body().cloned().unwrap_or_default();
        match item.kind {
            ItemKind::Module => self.module(id, &item, &body),
            ItemKind::Enum => self.variants(id, &body),
            ItemKind::Impl | ItemKind::Trait => {
                self.add_all(&body, Place { owner: Some(id), enclosing: kept, ..place });
            }
            ItemKind::Use => self.imports(id, &item),
            ItemKind::MacroRules => self.definition(id, &item),
            ItemKind::MacroCall if !declares_statics(&item) => self.calls.push(id),
            ItemKind::MacroCall | ItemKind::ExternBlock => {
                for inner in items(&body) {
                    self.declare(inner.name(), id, &inner);
                }
            }
            _ => {}
        }
    }

    /// The fact that the item is kept, tied to the text around it and the text it is made from.
    fn fact_for(&mut self, item: &Item, place: Place) -> Fact {
        let facts = &mut self.catalogue.facts;
        let kept = facts.add();
        facts.rule(&[kept], place.enclosing);
        match place.origin {
            Origin::Solution => facts.establish(kept),
            Origin::Library => {}
            Origin::Expansion => {
                let tags: BTreeSet<_> = item.tokens.all().iter().map(|token| token.tag).collect();
                for tag in tags {
                    facts.rule(&[kept], tag);
                    facts.rule(&[place.enclosing, tag], kept);
                }
            }
        }
        kept
    }

    /// `declaration` gives the visibility.
    fn declare(&mut self, name: Option<&'a str>, id: NodeId, declaration: &Item) {
        let Some(name) = name else { return };
        let Place { scope, is_conditional, .. } = self.catalogue.nodes[id].place;
        let is_public = !declaration.visibility.is_empty();
        let entry = Entry { binding: Binding::Node(id), is_public, is_conditional };
        self.catalogue.declare(scope, name, entry);
    }

    fn module(&mut self, id: NodeId, item: &Item<'a>, body: &Tokens<'a>) {
        let Node { place, kept, .. } = self.catalogue.nodes[id];
        let leaks_macros = item.attribute("macro_use").is_some();
        let macro_reach = if leaks_macros || place.origin == Origin::Expansion {
            self.catalogue.scopes[place.scope].macro_reach
        } else {
            item.bytes().end
        };
        let scope = Scope { parent: Some(place.scope), kept, macro_reach, ..Scope::default() };
        let scope = self.catalogue.add_scope(scope);
        self.catalogue.nodes[id].inner = Some(scope);
        self.add_all(body, Place { scope, enclosing: kept, ..place });
    }

    /// A variant's name stands for its enum.
    fn variants(&mut self, id: NodeId, body: &Tokens<'a>) {
        let scope = self.catalogue.add_scope(Scope::default());
        self.catalogue.nodes[id].inner = Some(scope);
        let entry = Entry { binding: Binding::Node(id), is_public: true, is_conditional: false };
        for variant in body.arguments() {
            let at = attributes_from(&variant, 0).last().map_or(0, |attribute| attribute.end);
            if let Some(name) = variant.word(at) {
                self.catalogue.declare(scope, name, entry);
            }
        }
    }

    fn imports(&mut self, id: NodeId, item: &Item<'a>) {
        let catalogue = &mut self.catalogue;
        let Node { place, kept, .. } = catalogue.nodes[id];
        let first = catalogue.imports.len();
        for import in imports(&item.after_keyword()) {
            let can_go_alone = place.origin == Origin::Library;
            let is_unused = can_go_alone && (self.is_unused)(&import);
            let import = catalogue.add_import(import, place, !item.visibility.is_empty());
            catalogue.facts.rule(&[catalogue.imports[import].kept], kept);
            if !can_go_alone {
                catalogue.facts.rule(&[kept], catalogue.imports[import].kept);
            }
            if !is_unused {
                catalogue.declare_import(import);
            }
        }
        catalogue.nodes[id].imports = first..catalogue.imports.len();
    }

    fn definition(&mut self, id: NodeId, item: &Item<'a>) {
        let catalogue = &mut self.catalogue;
        let place = catalogue.nodes[id].place;
        let name = item.name().unwrap_or_default();
        let definition = Macro::new(item, editing(place), &mut catalogue.facts);
        catalogue.macros.insert(id, definition);
        let namesakes = catalogue.macros_by_name.entry(name).or_default();
        namesakes.push(id);
        namesakes.sort_by_key(|&id| catalogue.nodes[id].place.offset);
        if item.attribute("macro_export").is_some() {
            let is_conditional = place.is_conditional;
            let entry = Entry { binding: Binding::Node(id), is_public: true, is_conditional };
            catalogue.declare(ROOT, name, entry);
        }
    }

    /// A call may make the macro or the import that another needs, so this goes on until no
    /// further macro is found.
    fn expand_calls(&mut self) {
        loop {
            self.catalogue.settle_imports(0);
            let known = self.catalogue.nodes.len();
            let mut waiting = Vec::new();
            self.calls.reverse();
            while let Some(call) = self.calls.pop() {
                let Node { item, place, .. } = &self.catalogue.nodes[call];
                let found = self.catalogue.resolve(&item.called_path(), *place, Namespace::Macro);
                let callees = found.targets();
                if callees.is_empty() {
                    waiting.push(call);
                } else if place.depth < MOST_DEPTH {
                    self.expand(call, &callees);
                }
            }
            self.calls = waiting;
            if self.catalogue.nodes.len() == known {
                return;
            }
        }
    }

    /// There are several `callees` where a `cfg` chooses among them.
    fn expand(&mut self, id: NodeId, callees: &[NodeId]) {
        let Node { ref item, place, kept, .. } = self.catalogue.nodes[id];
        let is_certain = callees.len() == 1;
        let call = Call {
            arguments: item.body().cloned().unwrap_or_default(),
            kept,
            editing: if is_certain { editing(place) } else { Editing::Forbidden },
        };
        let Catalogue { macros, facts, fuel, .. } = &mut self.catalogue;
        let expansions = callees.iter().map(|callee| macros[callee].expand(&call, facts, fuel));
        let Some(expansions) = expansions.collect::<Option<Vec<_>>>() else { return };
        self.catalogue.nodes[id].is_expanded = true;
        let inner = Place {
            enclosing: kept,
            origin: Origin::Expansion,
            is_conditional: place.is_conditional || !is_certain,
            depth: place.depth + 1,
            ..place
        };
        for expansion in expansions {
            self.catalogue.lists.extend(expansion.lists);
            self.add_all(&expansion.tokens, inner);
        }
    }
}

fn editing(place: Place) -> Editing {
    if place.origin == Origin::Library { Editing::Allowed } else { Editing::Forbidden }
}

/// Whether it calls a well-known macro that makes the statics in its arguments and nothing else.
pub(crate) fn declares_statics(call: &Item) -> bool {
    matches!(call.called_path().last(), Some(&("thread_local" | "lazy_static")))
}
