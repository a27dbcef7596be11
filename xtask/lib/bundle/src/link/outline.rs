//! What one crate's text declares, and where: enough to tell a crate's name from a local one.

use std::collections::BTreeSet;
use std::ops::Range;
use xtask_syntax::{
    Delimiter, Import, Item, ItemKind, Position, Tokens, imports, item_at, macro_call,
    statement_item,
};

#[derive(Default)]
pub(crate) struct Outline<'a> {
    /// Outer ones come first; the first is the crate's root.
    scopes: Vec<Scope<'a>>,
    pub extern_crates: Vec<Item<'a>>,
    /// In the order of the text.
    pub macros: Vec<Macro<'a>>,
    /// Those of the `pub use` items at the root.
    pub reexports: Vec<Import<'a>>,
    /// The public modules and the types, at any depth.
    pub types: BTreeSet<&'a str>,
    /// The first name of each glob import, with the bytes of its scope.
    pub globs: Vec<(&'a str, Range<usize>)>,
}

/// A `macro_rules!` definition.
pub(crate) struct Macro<'a> {
    pub name: &'a str,
    pub item: Item<'a>,
    pub export: Export,
    /// The text that can call it without an import.
    pub reach: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Export {
    No,
    /// The macros that it calls without a path are its caller's.
    Plain,
    /// With `local_inner_macros`, they are its own crate's.
    WithInnerMacros,
}

#[derive(Default)]
struct Scope<'a> {
    bytes: Range<usize>,
    /// A block also sees the names around it; a module does not.
    is_module: bool,
    /// The names that could start a path.
    names: BTreeSet<&'a str>,
    /// Imports such as `use common;`, which take a name without hiding it.
    echoes: BTreeSet<&'a str>,
    /// Imports such as `use dsu::dsu;`, with their bytes.
    namesakes: Vec<(&'a str, Range<usize>)>,
}

impl<'a> Outline<'a> {
    pub(crate) fn of(tokens: &Tokens<'a>) -> Self {
        let mut outline = Self::default();
        let root = Scope { bytes: 0..usize::MAX, is_module: true, ..Scope::default() };
        outline.scopes.push(root);
        outline.visit(tokens, 0, usize::MAX);
        // These count within a macro's brackets too, where `visit` does not go.
        tokens.walk(&mut |tokens, at| {
            if let Some(item) = statement_item(tokens, at)
                && item.kind == ItemKind::ExternCrate
            {
                outline.extern_crates.push(item);
            }
        });
        outline
    }

    /// Forgets the imports such as `use gcd::gcd;` unless they bring a type or a module, since a
    /// function or a macro does not hide a crate's name.
    pub(crate) fn settle_namesakes(&mut self, is_type: &mut dyn FnMut(&str) -> bool) {
        for scope in &mut self.scopes {
            scope.namesakes.retain(|(name, _)| is_type(name));
        }
    }

    /// Whether a path that starts with `name` at this offset means something declared here.
    pub(crate) fn is_local(&self, name: &str, offset: usize) -> bool {
        let nearest =
            self.around(offset).find(|scope| scope.is_module || scope.hides(name, offset));
        nearest.is_some_and(|scope| scope.hides(name, offset))
    }

    /// Whether a module declares or imports something of this name that could start a path.
    pub(crate) fn declares(&self, name: &str) -> bool {
        self.scopes.iter().any(|scope| scope.is_module && scope.names.contains(name))
    }

    pub(crate) fn is_in_root(&self, offset: usize) -> bool {
        self.around(offset).filter(|scope| scope.is_module).count() == 1
    }

    /// Where an import of `name` can be added to the module around this offset. `None` if that
    /// module has one, and `usize::MAX` for the end of the text.
    pub(crate) fn place_for_import(&self, name: &str, offset: usize) -> Option<usize> {
        let module = self.around(offset).find(|scope| scope.is_module)?;
        (!module.echoes.contains(name)).then_some(module.bytes.end)
    }

    /// The definition around this offset.
    pub(crate) fn macro_at(&self, offset: usize) -> Option<&Macro<'a>> {
        let earlier = self.macros.partition_point(|each| each.reach.start <= offset);
        self.macros[..earlier].last().filter(|each| each.item.bytes().contains(&offset))
    }

    pub(crate) fn root_names(&self) -> BTreeSet<String> {
        let root = &self.scopes[0];
        let namesakes = root.namesakes.iter().map(|(name, _)| name);
        root.names.iter().chain(&root.echoes).chain(namesakes).map(|&name| name.into()).collect()
    }

    /// From the innermost outwards.
    fn around(&self, offset: usize) -> impl Iterator<Item = &Scope<'a>> {
        self.scopes.iter().rev().filter(move |scope| scope.bytes.contains(&offset))
    }

    /// A macro that is defined among `tokens` reaches up to `reach_end`.
    fn visit(&mut self, tokens: &Tokens<'a>, scope: usize, reach_end: usize) {
        let mut at = 0;
        while at < tokens.end() {
            let starts_statement =
                at == 0 || tokens.is(at - 1, ";") || tokens.inside(at - 1).is_some();
            if starts_statement && let Some(item) = item_at(tokens, at) {
                at += item.tokens.end();
                self.item(item, scope, reach_end);
            } else {
                self.group(tokens, at);
                at += 1;
            }
        }
    }

    fn group(&mut self, tokens: &Tokens<'a>, at: Position) {
        let Some(inside) = tokens.inside(at) else { return };
        let bytes = tokens.bytes(at, at);
        if macro_call(tokens, at - 2).is_some() || tokens.is(at - 1, "#") {
            return;
        }
        if !tokens.is_group(at, Delimiter::Brace) {
            return inside.positions().for_each(|at| self.group(inside, at));
        }
        let block = self.scopes.len();
        self.scopes.push(Scope { bytes: bytes.clone(), ..Scope::default() });
        self.visit(inside, block, bytes.end);
        if self.scopes.len() == block + 1 && self.scopes[block].is_empty() {
            self.scopes.pop();
        }
    }

    fn item(&mut self, item: Item<'a>, scope: usize, reach_end: usize) {
        let name = item.name().unwrap_or_default();
        let is_public = item.visibility.end() == 1;
        match item.kind {
            ItemKind::MacroCall | ItemKind::ExternCrate => {}
            ItemKind::MacroRules => {
                let export = match item.attribute("macro_export") {
                    None => Export::No,
                    Some(attribute) if attribute.meta.end() == 1 => Export::Plain,
                    Some(_) => Export::WithInnerMacros,
                };
                let reach = item.bytes().start..reach_end;
                self.macros.push(Macro { name, item, export, reach });
            }
            ItemKind::Use => {
                let imports = imports(&item.after_keyword());
                for import in &imports {
                    self.scopes[scope].import(import, item.bytes());
                    if let (None, Some(first)) = (import.binding, import.path.first()) {
                        self.globs.push((first, self.scopes[scope].bytes.clone()));
                    }
                }
                if is_public && scope == 0 {
                    self.reexports.extend(imports);
                }
            }
            ItemKind::Module => {
                self.scopes[scope].names.insert(name);
                if is_public {
                    self.types.insert(name);
                }
                self.module(&item, reach_end);
            }
            kind => {
                if matches!(
                    kind,
                    ItemKind::Struct | ItemKind::Enum | ItemKind::Trait | ItemKind::Alias
                ) {
                    self.scopes[scope].names.insert(name);
                    self.types.insert(name);
                }
                item.tokens.positions().for_each(|at| self.group(&item.tokens, at));
            }
        }
    }

    fn module(&mut self, module: &Item<'a>, outer_reach_end: usize) {
        let Some(body) = module.body() else { return };
        let last = module.tokens.end() - 1;
        let braces = module.tokens.bytes(last, last);
        let bytes = braces.start..braces.end - "}".len();
        let leaks_macros = module.attribute("macro_use").is_some();
        let reach_end = if leaks_macros { outer_reach_end } else { braces.end };
        self.scopes.push(Scope { bytes, is_module: true, ..Scope::default() });
        self.visit(body, self.scopes.len() - 1, reach_end);
    }
}

impl<'a> Scope<'a> {
    fn import(&mut self, import: &Import<'a>, item_bytes: Range<usize>) {
        let Some(name) = import.binding else { return };
        if import.path.first() != Some(&name) {
            self.names.insert(name);
        } else if import.path.len() == 1 {
            self.echoes.insert(name);
        } else {
            self.namesakes.push((name, item_bytes));
        }
    }

    fn hides(&self, name: &str, offset: usize) -> bool {
        let is_brought =
            |(own, import): &(&str, Range<usize>)| *own == name && !import.contains(&offset);
        self.names.contains(name) || self.namesakes.iter().any(is_brought)
    }

    fn is_empty(&self) -> bool {
        self.names.is_empty() && self.namesakes.is_empty()
    }
}
