//! Every item of a bundle, those that macros make included, and the names in each scope.

use super::expand::{List, Macro};
use super::facts::{ALWAYS, Fact, Facts};
use std::collections::HashMap;
use std::ops::Range;
use xtask_syntax::{Import, Item, ItemKind};

pub(crate) type NodeId = usize;
pub(crate) type ScopeId = usize;
pub(crate) type ImportId = usize;

/// The scope of the solution's `main`.
pub(crate) const ROOT: ScopeId = 0;
/// How many tokens all expansions together may make.
const FUEL: usize = 4_000_000;

pub(crate) struct Catalogue<'a> {
    pub facts: Facts,
    pub nodes: Vec<Node<'a>>,
    pub scopes: Vec<Scope<'a>>,
    pub imports: Vec<ImportEntry<'a>>,
    pub macros: HashMap<NodeId, Macro<'a>>,
    /// The `macro_rules!` of each name, in the order of the text.
    pub macros_by_name: HashMap<&'a str, Vec<NodeId>>,
    /// The lists of arguments that can be shortened.
    pub lists: Vec<List>,
    pub fuel: usize,
}

/// An item, or a member of an impl or a trait.
pub(crate) struct Node<'a> {
    pub item: Item<'a>,
    pub place: Place,
    pub kept: Fact,
    /// The scope of a module's items, or of an enum's variants.
    pub inner: Option<ScopeId>,
    pub members: Vec<NodeId>,
    pub imports: Range<ImportId>,
    /// For a macro call, whether what it makes is in the catalogue.
    pub is_expanded: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub scope: ScopeId,
    /// The impl or the trait that it is a member of.
    pub owner: Option<NodeId>,
    /// That the module, impl, trait or macro call around it is kept.
    pub enclosing: Fact,
    pub origin: Origin,
    /// Where it is written, or the outermost call that makes it.
    pub offset: usize,
    /// Whether a `cfg` may leave it out. It then hides nothing else of its name.
    pub is_conditional: bool,
    /// How many macro calls lead to it.
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Solution,
    Library,
    Expansion,
}

#[derive(Default)]
pub(crate) struct Scope<'a> {
    pub parent: Option<ScopeId>,
    /// A function's body also sees the names around it.
    pub is_block: bool,
    /// That its module is kept.
    pub kept: Fact,
    pub names: HashMap<&'a str, Vec<Entry>>,
    /// Whether a macro call that could not be expanded may have added to them.
    pub has_unknown_names: bool,
    pub globs: Vec<ImportId>,
    /// All that the globs lead to, directly or not.
    pub opened: Vec<Opened>,
    /// The offset up to which a macro that is defined here can be called without an import.
    pub macro_reach: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub binding: Binding,
    pub is_public: bool,
    pub is_conditional: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Binding {
    Node(NodeId),
    Import(ImportId),
}

pub(crate) struct ImportEntry<'a> {
    pub import: Import<'a>,
    pub place: Place,
    pub is_public: bool,
    pub kept: Fact,
    /// Empty if it comes from outside the bundle.
    pub targets: Vec<NodeId>,
}

/// What a chain of globs leads to.
pub(crate) struct Opened {
    /// `None` outside the bundle.
    pub scope: Option<ScopeId>,
    pub globs: Vec<ImportId>,
    pub shows_private_names: bool,
}

impl Opened {
    /// A scope as its own code sees it, through no glob.
    pub(crate) fn own(scope: ScopeId) -> Self {
        Self { scope: Some(scope), globs: Vec::new(), shows_private_names: true }
    }
}

impl<'a> Catalogue<'a> {
    pub(crate) fn empty() -> Self {
        Self {
            facts: Facts::default(),
            nodes: Vec::new(),
            scopes: vec![Scope { kept: ALWAYS, macro_reach: usize::MAX, ..Scope::default() }],
            imports: Vec::new(),
            macros: HashMap::new(),
            macros_by_name: HashMap::new(),
            lists: Vec::new(),
            fuel: FUEL,
        }
    }

    pub(crate) fn add_scope(&mut self, scope: Scope<'a>) -> ScopeId {
        self.scopes.push(scope);
        self.scopes.len() - 1
    }

    /// The import gives no name until it is [declared](Self::declare_import).
    pub(crate) fn add_import(
        &mut self,
        import: Import<'a>,
        place: Place,
        is_public: bool,
    ) -> ImportId {
        let kept = self.facts.add();
        self.imports.push(ImportEntry { import, place, is_public, kept, targets: Vec::new() });
        self.imports.len() - 1
    }

    pub(crate) fn declare_import(&mut self, id: ImportId) {
        let ImportEntry { ref import, place, is_public, .. } = self.imports[id];
        let is_conditional = place.is_conditional;
        match import.binding {
            Some(name) => {
                let entry = Entry { binding: Binding::Import(id), is_public, is_conditional };
                self.declare(place.scope, name, entry);
            }
            None => self.scopes[place.scope].globs.push(id),
        }
    }

    pub(crate) fn declare(&mut self, scope: ScopeId, name: &'a str, entry: Entry) {
        self.scopes[scope].names.entry(name).or_default().push(entry);
    }

    pub(crate) fn kind(&self, id: NodeId) -> ItemKind {
        self.nodes[id].item.kind
    }

    /// The scope, and then each around it.
    pub(crate) fn outwards(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    /// The members of an impl or a trait that have this name.
    pub(crate) fn members_named(&self, owner: NodeId, name: Option<&str>) -> Vec<NodeId> {
        let members = self.nodes[owner].members.iter().copied();
        members.filter(|&member| self.nodes[member].item.name() == name).collect()
    }
}
