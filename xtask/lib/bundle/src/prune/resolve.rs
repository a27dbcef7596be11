//! What a path means in a scope. Where that is in doubt, it means all that it could.

use super::catalogue::{Binding, Catalogue, Entry, ImportId, NodeId, Opened, Place, ROOT, ScopeId};
use std::collections::HashSet;
use xtask_syntax::{ItemKind, is_standard_crate};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Namespace {
    Type,
    Value,
    Macro,
}

pub(crate) const NAMESPACES: [Namespace; 3] = [Namespace::Type, Namespace::Value, Namespace::Macro];

/// One meaning of a name.
pub(crate) struct Meaning {
    /// `None` for something outside the bundle.
    pub target: Option<NodeId>,
    /// The imports by which the name has it.
    pub imports: Vec<ImportId>,
}

#[derive(Default)]
pub(crate) struct Resolution<'a> {
    /// Of the whole path.
    pub meanings: Vec<Meaning>,
    /// Of the segments before the last.
    pub steps: Vec<Meaning>,
    /// The segments after a type or something unknown, such as the `new` of `Tree::new`.
    pub members: Vec<&'a str>,
}

impl Resolution<'_> {
    pub(crate) fn targets(&self) -> Vec<NodeId> {
        let mut targets: Vec<_> = self.meanings.iter().filter_map(|each| each.target).collect();
        targets.sort_unstable();
        targets.dedup();
        targets
    }
}

impl<'a> Catalogue<'a> {
    pub(crate) fn resolve(
        &self,
        path: &[&'a str],
        place: Place,
        namespace: Namespace,
    ) -> Resolution<'a> {
        let mut resolution = Resolution::default();
        if let ([name], Namespace::Macro) = (path, namespace) {
            let (macros, is_certain) = self.macros_in_sight(name, place.offset);
            let direct = |id| Meaning { target: Some(id), imports: Vec::new() };
            resolution.meanings.extend(macros.into_iter().map(direct));
            if is_certain {
                return resolution;
            }
        }
        let mut scopes = vec![place.scope];
        for (index, &name) in path.iter().enumerate() {
            if let Some(named) = scopes.first().and_then(|&from| self.scope_named(name, from)) {
                scopes = vec![named];
                continue;
            }
            let rest = &path[index + 1..];
            let wanted = if rest.is_empty() { namespace } else { Namespace::Type };
            let meanings: Vec<_> =
                scopes.iter().flat_map(|&scope| self.look_up(name, scope, wanted)).collect();
            if rest.is_empty() {
                resolution.meanings.extend(meanings);
                break;
            }
            let targets = meanings.iter().filter_map(|meaning| meaning.target);
            scopes = targets.filter_map(|id| self.nodes[id].inner).collect();
            let is_module = |each: &Meaning| each.target.is_some_and(|id| self.is_module(id));
            if meanings.is_empty() || !meanings.iter().all(is_module) {
                resolution.members.push(rest[0]);
            }
            resolution.steps.extend(meanings);
        }
        resolution
    }

    pub(crate) fn is_module(&self, id: NodeId) -> bool {
        self.kind(id) == ItemKind::Module
    }

    /// Every name that code in the scope can use as a type or a trait, with its meanings.
    pub(crate) fn types_in_sight(&self, id: ScopeId) -> Vec<(&'a str, Meaning)> {
        let own = Opened::own(id);
        let mut found = Vec::new();
        for opened in self.scopes[id].opened.iter().chain([&own]) {
            let Some(scope) = opened.scope else { continue };
            for (&name, entries) in &self.scopes[scope].names {
                let meanings = self.meanings(entries, opened, Namespace::Type);
                found.extend(meanings.into_iter().map(|meaning| (name, meaning)));
            }
        }
        found
    }

    /// The globs in sight that may bring any name at all.
    pub(crate) fn unknown_globs(&self, id: ScopeId) -> Vec<Meaning> {
        let is_unknown =
            |opened: &&Opened| opened.scope.is_none_or(|id| self.scopes[id].has_unknown_names);
        let unknown = self.scopes[id].opened.iter().filter(is_unknown);
        unknown.map(|opened| Meaning { target: None, imports: opened.globs.clone() }).collect()
    }

    /// Finds the targets of the imports from `first` on. One may depend on another, so this goes
    /// on until nothing is new.
    pub(crate) fn settle_imports(&mut self, first: ImportId) {
        loop {
            let with_globs = self.imports[first..].iter().filter(|it| it.import.binding.is_none());
            for scope in with_globs.map(|glob| glob.place.scope).collect::<HashSet<_>>() {
                self.scopes[scope].opened = self.follow_globs(scope);
            }
            let mut is_settled = true;
            for id in first..self.imports.len() {
                for target in self.targets_of(id) {
                    if !self.imports[id].targets.contains(&target) {
                        self.imports[id].targets.push(target);
                        is_settled = false;
                    }
                }
            }
            if is_settled {
                return;
            }
        }
    }

    fn targets_of(&self, id: ImportId) -> Vec<NodeId> {
        let entry = &self.imports[id];
        let path = &entry.import.path;
        if path.first().is_some_and(|root| is_standard_crate(root))
            && !self.scopes[entry.place.scope].names.contains_key(path[0])
        {
            return Vec::new();
        }
        if let Some(scope) = self.scope_of_keywords(path, entry.place.scope) {
            let is_its_module = |&node: &NodeId| self.nodes[node].inner == Some(scope);
            let is_glob = entry.import.binding.is_none();
            let module = if is_glob { None } else { (0..self.nodes.len()).find(is_its_module) };
            return Vec::from_iter(module);
        }
        let targets = NAMESPACES.map(|each| self.resolve(path, entry.place, each).targets());
        targets.concat()
    }

    /// Where a path such as `super::super` leads.
    fn scope_of_keywords(&self, path: &[&str], from: ScopeId) -> Option<ScopeId> {
        path.iter().try_fold(from, |scope, name| self.scope_named(name, scope))
    }

    fn scope_named(&self, keyword: &str, from: ScopeId) -> Option<ScopeId> {
        let mut modules = self.outwards(from).filter(|&scope| !self.scopes[scope].is_block);
        match keyword {
            "crate" => Some(ROOT),
            "self" => modules.next(),
            "super" => Some(modules.nth(1).unwrap_or(ROOT)),
            _ => None,
        }
    }

    /// The macros that a bare name calls here, and whether they hide every import of that name.
    fn macros_in_sight(&self, name: &str, offset: usize) -> (Vec<NodeId>, bool) {
        let mut found = Vec::new();
        for &id in self.macros_by_name.get(name).into_iter().flatten().rev() {
            let place = self.nodes[id].place;
            if (place.offset..self.scopes[place.scope].macro_reach).contains(&offset) {
                found.push(id);
                if !place.is_conditional {
                    return (found, true);
                }
            }
        }
        (found, false)
    }

    fn look_up(&self, name: &str, id: ScopeId, namespace: Namespace) -> Vec<Meaning> {
        let scope = &self.scopes[id];
        let own = Opened::own(id);
        let mut found = Vec::new();
        let mut hides_globs = false;
        for entry in scope.names.get(name).into_iter().flatten() {
            let meanings = self.meanings(&[*entry], &own, namespace);
            let is_known = meanings.iter().any(|meaning| meaning.target.is_some());
            hides_globs |= is_known && !entry.is_conditional && !scope.is_block;
            found.extend(meanings);
        }
        if hides_globs {
            return found;
        }
        for opened in &scope.opened {
            if let Some(entries) = opened.scope.and_then(|id| self.scopes[id].names.get(name)) {
                found.extend(self.meanings(entries, opened, namespace));
            }
        }
        if found.is_empty() {
            found = self.unknown_globs(id);
        }
        if let Some(parent) = scope.parent
            && scope.is_block
        {
            found.extend(self.look_up(name, parent, namespace));
        }
        found
    }

    fn meanings(&self, entries: &[Entry], opened: &Opened, namespace: Namespace) -> Vec<Meaning> {
        let mut found = Vec::new();
        for entry in entries.iter().filter(|entry| entry.is_public || opened.shows_private_names) {
            let mut imports = opened.globs.clone();
            let targets = match &entry.binding {
                Binding::Node(id) => std::slice::from_ref(id),
                Binding::Import(id) => {
                    imports.push(*id);
                    &self.imports[*id].targets
                }
            };
            for &id in targets.iter().filter(|&&id| is_in(self.kind(id), namespace)) {
                found.push(Meaning { target: Some(id), imports: imports.clone() });
            }
            if targets.is_empty() {
                found.push(Meaning { target: None, imports });
            }
        }
        found
    }

    fn follow_globs(&self, start: ScopeId) -> Vec<Opened> {
        let mut found = vec![Opened::own(start)];
        let mut seen = HashSet::from([(start, true)]);
        let mut next = 0;
        while let Some(from) = found.get(next) {
            next += 1;
            let Some(importer) = from.scope else { continue };
            let mut further = Vec::new();
            for &glob in &self.scopes[importer].globs {
                if !from.shows_private_names && !self.imports[glob].is_public {
                    continue;
                }
                let globs = [&from.globs[..], &[glob]].concat();
                let scopes = self.scopes_of_glob(glob);
                if scopes.is_empty() {
                    further.push(Opened { scope: None, globs, shows_private_names: false });
                    continue;
                }
                for scope in scopes {
                    let shows_private_names = self.outwards(importer).any(|each| each == scope);
                    if seen.insert((scope, shows_private_names)) {
                        let globs = globs.clone();
                        further.push(Opened { scope: Some(scope), globs, shows_private_names });
                    }
                }
            }
            found.extend(further);
        }
        found.split_off(1)
    }

    fn scopes_of_glob(&self, glob: ImportId) -> Vec<ScopeId> {
        let entry = &self.imports[glob];
        match self.scope_of_keywords(&entry.import.path, entry.place.scope) {
            Some(scope) => vec![scope],
            None => entry.targets.iter().filter_map(|&id| self.nodes[id].inner).collect(),
        }
    }
}

fn is_in(kind: ItemKind, namespace: Namespace) -> bool {
    match kind {
        ItemKind::Struct | ItemKind::Enum => namespace != Namespace::Macro,
        ItemKind::Alias | ItemKind::Trait | ItemKind::Module => namespace == Namespace::Type,
        ItemKind::MacroRules => namespace == Namespace::Macro,
        _ => namespace == Namespace::Value,
    }
}
