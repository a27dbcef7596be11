//! The rules by which a node is kept although no path names it: impls, members, and the like.

use super::catalogue::{Catalogue, Node, NodeId, Place};
use super::collect::declares_statics;
use super::evidence::{Evidence, Life};
use super::facts::{ALWAYS, Fact, Facts};
use super::header::{Header, own_type};
use super::nested;
use std::collections::HashMap;
use xtask_syntax::{Item, ItemKind};

/// The attributes that make an item take effect without being named.
const LINKED_IN: [&str; 6] =
    ["no_mangle", "export_name", "used", "link_section", "global_allocator", "panic_handler"];

/// The ways in which kept code can have a member's name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Naming {
    /// It calls something of that name.
    Called,
    /// It does so in code that rustc's lint did not follow.
    CalledUnseen,
    /// It defines something of that name.
    Declared,
}

pub(crate) struct Needs<'a> {
    names: HashMap<(&'a str, Naming), Fact>,
    /// For each trait, that some type of the kept code may have it.
    implemented: HashMap<NodeId, Fact>,
    pub lives: Vec<Life>,
}

impl<'a> Needs<'a> {
    /// Adds the rules to the catalogue's facts.
    pub(crate) fn state(catalogue: &mut Catalogue<'a>, evidence: &Evidence) -> Self {
        let lives = evidence.lives(catalogue);
        let mut needs = Self { names: HashMap::new(), implemented: HashMap::new(), lives };
        for id in 0..catalogue.nodes.len() {
            if catalogue.kind(id) == ItemKind::Trait {
                needs.definition_of_trait(catalogue, id);
            }
        }
        for id in 0..catalogue.nodes.len() {
            let node = &catalogue.nodes[id];
            if let Some(premise) = unnamed_need(node, catalogue.scopes[node.place.scope].kept) {
                catalogue.facts.rule(&[premise], node.kept);
            }
            if node.item.kind == ItemKind::Impl {
                needs.implementation(catalogue, id, evidence);
            }
        }
        nested::keep_their_holders(catalogue);
        needs
    }

    pub(crate) fn name(&mut self, name: &'a str, naming: Naming, facts: &mut Facts) -> Fact {
        *self.names.entry((name, naming)).or_insert_with(|| facts.add())
    }

    pub(crate) fn implemented(&self, trait_id: NodeId) -> Fact {
        self.implemented[&trait_id]
    }

    /// That kept code may call this member.
    fn called(&mut self, member: NodeId, name: &'a str, facts: &mut Facts) -> Fact {
        let is_dead = self.lives[member] == Life::Dead;
        self.name(name, if is_dead { Naming::CalledUnseen } else { Naming::Called }, facts)
    }

    fn definition_of_trait(&mut self, catalogue: &mut Catalogue<'a>, id: NodeId) {
        let Catalogue { nodes, facts, .. } = catalogue;
        let kept = nodes[id].kept;
        let implemented = facts.add();
        facts.rule(&[kept], implemented);
        self.implemented.insert(id, implemented);
        for &member in &nodes[id].members {
            let node = &nodes[member];
            match callable_name(&node.item) {
                Some(name) => {
                    let called = self.called(member, name, facts);
                    let declared = self.name(name, Naming::Declared, facts);
                    facts.rule(&[kept, called], node.kept);
                    facts.rule(&[kept, declared], node.kept);
                }
                None if node.is_expanded => {}
                None => facts.rule(&[kept], node.kept),
            }
        }
    }

    /// An inherent impl is kept for its members; one of a trait, when its trait and types are.
    fn implementation(&mut self, catalogue: &mut Catalogue<'a>, id: NodeId, evidence: &Evidence) {
        let Node { ref item, place, kept, .. } = catalogue.nodes[id];
        let header = Header::of(item);
        let subjects = header.subjects(catalogue, place);
        let mut premises: Vec<_> = subjects.iter().map(|any| any_kept(catalogue, any)).collect();
        if header.trait_path.is_empty() {
            return self.inherent_members(catalogue, id, &premises);
        }
        premises.extend(self.bounds(catalogue, &header, place));
        let traits = own_traits(catalogue, &header.trait_path, place);
        if !evidence.idle.contains(&id) {
            for &trait_id in &traits {
                catalogue.facts.rule(&premises, self.implemented(trait_id));
            }
            if !traits.is_empty() {
                premises.push(any_kept(catalogue, &traits));
            }
            catalogue.facts.rule(&premises, kept);
        }
        let is_unseen = subjects.iter().flatten().any(|&each| self.lives[each] != Life::Alive);
        for member in catalogue.nodes[id].members.clone() {
            if is_unseen {
                self.lives[member] = Life::Doubtful;
            }
            self.member_of_trait_impl(catalogue, member, kept, &traits);
        }
    }

    fn bounds(&self, catalogue: &Catalogue<'a>, header: &Header<'a>, place: Place) -> Vec<Fact> {
        let implemented = |path: &Vec<&'a str>| match own_traits(catalogue, path, place)[..] {
            [only] => Some(self.implemented(only)),
            _ => None,
        };
        header.bounds.iter().filter_map(implemented).collect()
    }

    fn inherent_members(&mut self, catalogue: &mut Catalogue<'a>, id: NodeId, subjects: &[Fact]) {
        let Catalogue { nodes, facts, .. } = catalogue;
        for &member in nodes[id].members.iter().filter(|&&member| !nodes[member].is_expanded) {
            let mut premises = subjects.to_vec();
            if let Some(name) = callable_name(&nodes[member].item) {
                premises.push(self.called(member, name, facts));
            }
            facts.rule(&premises, nodes[member].kept);
        }
    }

    /// It stays and goes with its declaration, if the trait is the bundle's own.
    fn member_of_trait_impl(
        &mut self,
        catalogue: &mut Catalogue<'a>,
        member: NodeId,
        impl_kept: Fact,
        traits: &[NodeId],
    ) {
        let Node { ref item, kept, is_expanded, .. } = catalogue.nodes[member];
        if is_expanded {
            return;
        }
        let declarations: Vec<_> =
            traits.iter().flat_map(|&id| catalogue.members_named(id, item.name())).collect();
        if declarations.is_empty() {
            catalogue.facts.rule(&[impl_kept], kept);
        }
        for declaration in declarations {
            let declared = catalogue.nodes[declaration].kept;
            catalogue.facts.rule(&[impl_kept, declared], kept);
            catalogue.facts.rule(&[kept], declared);
            if self.lives[declaration] != Life::Alive {
                self.lives[member] = Life::Doubtful;
            }
        }
    }
}

pub(crate) fn own_traits<'a>(
    catalogue: &Catalogue<'a>,
    path: &[&'a str],
    place: Place,
) -> Vec<NodeId> {
    let mut traits = own_type(catalogue, path, place);
    traits.retain(|&id| catalogue.kind(id) == ItemKind::Trait);
    traits
}

/// The name of a function or a constant.
pub(crate) fn callable_name<'a>(item: &Item<'a>) -> Option<&'a str> {
    if matches!(item.kind, ItemKind::Function | ItemKind::Constant) { item.name() } else { None }
}

fn any_kept(catalogue: &mut Catalogue, nodes: &[NodeId]) -> Fact {
    let any = catalogue.facts.add();
    for &id in nodes {
        catalogue.facts.rule(&[catalogue.nodes[id].kept], any);
    }
    any
}

/// For an item that takes effect without being named, the fact on which it is kept.
fn unnamed_need(node: &Node, module_kept: Fact) -> Option<Fact> {
    let item = &node.item;
    let is_linked_in = item
        .attributes()
        .iter()
        .any(|attribute| attribute.meta.anywhere(&|tokens, at| tokens.is_any(at, &LINKED_IN)));
    match item.kind {
        _ if is_linked_in => Some(ALWAYS),
        _ if node.place.owner.is_some() => None,
        ItemKind::MacroCall if node.is_expanded || declares_statics(item) => None,
        ItemKind::MacroCall if item.called_path().ends_with(&["compile_error"]) => {
            Some(module_kept)
        }
        // There is no telling what impls it makes.
        ItemKind::MacroCall => Some(ALWAYS),
        ItemKind::Constant if item.name() == Some("_") => Some(module_kept),
        ItemKind::ExternCrate | ItemKind::Unknown => Some(module_kept),
        _ => None,
    }
}
