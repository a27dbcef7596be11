//! Following names from the solution to all that it needs.

use super::body::{self, Body};
use super::catalogue::{Catalogue, ImportId, NodeId, ROOT, ScopeId};
use super::evidence::{Evidence, Life};
use super::facts::{ALWAYS, Fact};
use super::header::Header;
use super::mentions::may_be_variable;
use super::needs::{Naming, Needs, callable_name};
use super::resolve::{Meaning, NAMESPACES, Namespace, Resolution};
use std::collections::HashMap;
use xtask_syntax::ItemKind;

/// The smallest thing that is cut.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grain {
    Items,
    Modules,
}

/// Establishes the fact of each node, import and piece of a macro that is needed.
pub(crate) fn mark(catalogue: &mut Catalogue, evidence: &Evidence, grain: Grain) {
    let needs = Needs::state(catalogue, evidence);
    let mut reach = Reach {
        catalogue,
        needs,
        is_partial: evidence.is_partial,
        owners: HashMap::new(),
        offers: HashMap::new(),
    };
    for (id, node) in reach.catalogue.nodes.iter().enumerate() {
        reach.owners.insert(node.kept, Owner::Node(id));
    }
    reach.note_imports(0);
    reach.keep_main();
    reach.keep_spared(evidence);
    if grain == Grain::Modules {
        reach.keep_modules_whole();
    }
    loop {
        reach.follow();
        let Catalogue { lists, facts, .. } = reach.catalogue;
        let spare: Vec<_> = lists.iter().filter_map(|list| list.element_to_spare(facts)).collect();
        if spare.is_empty() {
            return;
        }
        spare.into_iter().for_each(|element| facts.establish(element));
    }
}

struct Reach<'c, 'a> {
    catalogue: &'c mut Catalogue<'a>,
    needs: Needs<'a>,
    /// As in [`Evidence`].
    is_partial: bool,
    owners: HashMap<Fact, Owner>,
    /// For each scope with kept code, the members of the traits in sight, by name.
    offers: HashMap<ScopeId, HashMap<&'a str, Vec<Offer>>>,
}

/// What a fact keeps.
#[derive(Clone, Copy)]
enum Owner {
    Node(NodeId),
    Import(ImportId),
}

/// A trait's member that a method call may mean.
#[derive(Clone)]
struct Offer {
    member: NodeId,
    trait_id: NodeId,
    imports: Vec<ImportId>,
}

impl<'a> Reach<'_, 'a> {
    fn note_imports(&mut self, first: ImportId) {
        for (id, import) in self.catalogue.imports.iter().enumerate().skip(first) {
            self.owners.insert(import.kept, Owner::Import(id));
        }
    }

    /// A library's macro may be what makes it.
    fn keep_main(&mut self) {
        let Catalogue { nodes, facts, .. } = self.catalogue;
        for node in nodes.iter().filter(|node| node.place.scope == ROOT) {
            if node.item.name() == Some("main") {
                facts.establish(node.kept);
            }
        }
    }

    /// What has a spared name is kept by its spelling, and a spared trait with all its impls.
    fn keep_spared(&mut self, evidence: &Evidence) {
        let Catalogue { nodes, imports, scopes, macros, facts, .. } = self.catalogue;
        for (id, node) in nodes.iter().enumerate() {
            if node.item.kind == ItemKind::Impl {
                let path = Header::of(&node.item).trait_path;
                if evidence.is_spared(path.last().copied()) {
                    facts.rule(&[scopes[node.place.scope].kept], node.kept);
                }
            }
            let Some(name) = node.item.name().filter(|&name| evidence.is_spared(Some(name))) else {
                continue;
            };
            if node.place.owner.is_none() {
                facts.establish(node.kept);
            }
            if let Some(definition) = macros.get_mut(&id) {
                definition.distrust(facts);
            }
            for naming in [Naming::Called, Naming::CalledUnseen] {
                let called = self.needs.name(name, naming, facts);
                facts.establish(called);
            }
            self.needs.lives[id] = Life::Doubtful;
        }
        for entry in imports.iter().filter(|entry| evidence.is_spared(entry.import.binding)) {
            for target in &entry.targets {
                if let Some(definition) = macros.get_mut(target) {
                    definition.distrust(facts);
                }
            }
            facts.rule(&[scopes[entry.place.scope].kept], entry.kept);
        }
    }

    /// Only its modules and its public imports may still be cut from a module that is kept.
    fn keep_modules_whole(&mut self) {
        let Catalogue { nodes, imports, scopes, macros, facts, .. } = self.catalogue;
        for (id, node) in nodes.iter().enumerate() {
            if !matches!(node.item.kind, ItemKind::Module | ItemKind::Use) {
                facts.rule(&[scopes[node.place.scope].kept], node.kept);
            }
            if let Some(definition) = macros.get_mut(&id) {
                definition.distrust(facts);
            }
        }
        for entry in imports.iter().filter(|entry| !entry.is_public) {
            facts.rule(&[scopes[entry.place.scope].kept], entry.kept);
        }
    }

    fn follow(&mut self) {
        while let Some(fact) = self.catalogue.facts.advance() {
            match self.owners.get(&fact) {
                Some(&Owner::Node(id)) => self.node(id),
                Some(&Owner::Import(id)) => self.import(id),
                None => {}
            }
        }
    }

    fn import(&mut self, id: ImportId) {
        let entry = &self.catalogue.imports[id];
        let resolve = |each| self.catalogue.resolve(&entry.import.path, entry.place, each);
        for resolution in NAMESPACES.map(resolve) {
            self.keep_all(&resolution);
        }
    }

    fn node(&mut self, id: NodeId) {
        let known_imports = self.catalogue.imports.len();
        let Body { mentions, place, callees } = body::read(self.catalogue, id);
        self.note_imports(known_imports);
        for callee in &callees {
            self.keep_all(callee);
        }
        let is_conditional = place.is_conditional || mentions.paths.contains(&vec!["cfg"]);
        let is_seen = self.needs.lives[id] == Life::Alive && !(self.is_partial && is_conditional);
        let naming = if is_seen { Naming::Called } else { Naming::CalledUnseen };
        let mut members = mentions.members;
        for path in &mentions.paths {
            for namespace in [Namespace::Type, Namespace::Value] {
                let mut resolution = self.catalogue.resolve(path, place, namespace);
                let is_ruled_out = |target: NodeId| {
                    let is_dead = is_seen && self.needs.lives[target] == Life::Dead;
                    may_be_variable(path) && (is_dead || self.catalogue.is_module(target))
                };
                resolution.meanings.retain(|meaning| !meaning.target.is_some_and(is_ruled_out));
                self.keep_all(&resolution);
                members.extend(resolution.members);
            }
        }
        for name in mentions.declared {
            self.establish_name(name, Naming::Declared);
        }
        for name in members {
            self.member(name, naming, place.scope);
        }
    }

    fn establish_name(&mut self, name: &'a str, naming: Naming) {
        let named = self.needs.name(name, naming, &mut self.catalogue.facts);
        self.catalogue.facts.establish(named);
    }

    /// Keeps whatever a call of this name may mean, and the imports of the traits that have it.
    fn member(&mut self, name: &'a str, naming: Naming, scope: ScopeId) {
        self.establish_name(name, Naming::Called);
        self.establish_name(name, naming);
        for Offer { member, trait_id, imports } in self.offers(name, scope) {
            if self.needs.lives[member] != Life::Dead || naming == Naming::CalledUnseen {
                let meaning = Meaning { target: Some(trait_id), imports };
                self.keep_if(self.needs.implemented(trait_id), &meaning);
            }
        }
    }

    fn offers(&mut self, name: &str, scope: ScopeId) -> Vec<Offer> {
        if !self.offers.contains_key(&scope) {
            self.keep_outside_traits(scope);
            self.offers.insert(scope, offers_in(self.catalogue, scope));
        }
        let mut offers = self.offers[&scope].get(name).cloned().unwrap_or_default();
        if let Some(parent) = self.catalogue.scopes[scope].parent
            && self.catalogue.scopes[scope].is_block
        {
            offers.extend(self.offers(name, parent));
        }
        offers
    }

    /// What comes from outside the bundle may be a trait with any method.
    fn keep_outside_traits(&mut self, scope: ScopeId) {
        for (name, meaning) in self.catalogue.types_in_sight(scope) {
            if meaning.target.is_none() && !name.starts_with(char::is_lowercase) {
                self.keep_if(ALWAYS, &meaning);
            }
        }
        for glob in self.catalogue.unknown_globs(scope) {
            self.keep_if(ALWAYS, &glob);
        }
    }

    fn keep_all(&mut self, resolution: &Resolution) {
        for meaning in resolution.steps.iter().chain(&resolution.meanings) {
            self.keep_if(ALWAYS, meaning);
        }
    }

    fn keep_if(&mut self, premise: Fact, meaning: &Meaning) {
        let Catalogue { nodes, imports, facts, .. } = self.catalogue;
        let route = meaning.imports.iter().map(|&id| imports[id].kept);
        for kept in route.chain(meaning.target.map(|id| nodes[id].kept)) {
            facts.rule(&[premise], kept);
        }
    }
}

fn offers_in<'a>(catalogue: &Catalogue<'a>, scope: ScopeId) -> HashMap<&'a str, Vec<Offer>> {
    let mut offers: HashMap<_, Vec<_>> = HashMap::new();
    for (_, Meaning { target, imports }) in catalogue.types_in_sight(scope) {
        let Some(trait_id) = target else { continue };
        for &member in &catalogue.nodes[trait_id].members {
            if let Some(name) = callable_name(&catalogue.nodes[member].item) {
                let offer = Offer { member, trait_id, imports: imports.clone() };
                offers.entry(name).or_default().push(offer);
            }
        }
    }
    offers
}
