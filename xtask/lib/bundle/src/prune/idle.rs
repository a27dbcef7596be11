//! Finding the impls of traits that a program never calls, such as `Readable for (A, B, C)`.
//!
//! Neither names nor lints can tell. So each method of each impl is given a string that names the
//! impl, and rustc generates code: it does so only for what `main` can reach, and so only those
//! strings come out.

use super::catalogue::{Catalogue, Node, NodeId, Origin};
use super::collect::collect;
use super::evidence::Evidence;
use super::header::Header;
use super::needs::own_traits;
use crate::compiler::Invocation;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use xtask_syntax::{Item, ItemKind, Splice, Tokens, lex};

const MARK: &str = "impl reached at ";
/// `Drop` matters without being called. The others are what `Copy`, `Eq` and `Ord` build on.
const ALWAYS_NEEDED: [&str; 4] = ["Drop", "Clone", "PartialEq", "PartialOrd"];
/// Where one of these is missing, the error names only the type.
const IMPLICIT: [&str; 4] = ["Deref", "DerefMut", "Index", "IndexMut"];

/// The offset of an impl's header, and its spelling.
type Mark = (usize, String);

/// An impl, and the names by which an error would show that it is needed all the same.
pub(crate) struct Idle {
    id: NodeId,
    names: Vec<String>,
}

struct TraitImpl<'a> {
    id: NodeId,
    header: Header<'a>,
    /// `None` if it is to stay, reached or not.
    probe: Option<Probe>,
}

/// Where an impl is written. Several may share that, if it is within a macro.
struct Probe {
    header: Range<usize>,
    /// The letters and digits of the header as it is after expansion.
    spelling: String,
    /// The offset just inside each method's body.
    bodies: Vec<usize>,
}

pub(crate) fn find(
    text: &str,
    library_start: usize,
    evidence: &Evidence,
    rustc: &Invocation,
) -> Result<Vec<Idle>> {
    let splice = Splice::new(text)?;
    let catalogue = collect(&splice.tokens, library_start, &|it| evidence.is_unused(it));
    let impls = trait_impls(&catalogue, text, library_start);
    let probes: Vec<_> = impls.iter().filter_map(|each| each.probe.as_ref()).collect();
    if probes.is_empty() {
        return Ok(Vec::new());
    }
    let Some(code) = rustc.generate(&with_marks(splice, &probes))? else { return Ok(Vec::new()) };
    let marks = marks_in(&code);
    let known: BTreeSet<_> = probes.iter().map(|probe| probe.mark()).collect();
    // A mark that we cannot place counts for every impl that is written where it is.
    let in_doubt: BTreeSet<_> = marks.difference(&known).map(|&(offset, _)| offset).collect();
    let is_reached =
        |probe: &Probe| marks.contains(&probe.mark()) || in_doubt.contains(&probe.header.start);
    let (staying, mut idle): (Vec<_>, Vec<_>) =
        impls.iter().partition(|each| each.probe.as_ref().is_none_or(is_reached));
    idle.retain(|each| !staying.iter().any(|other| each.may_serve(other)));
    Ok(idle.into_iter().map(|each| each.describe(&catalogue)).collect())
}

/// Those of `idle` that no error has asked for.
pub(crate) fn unspared(idle: &[Idle], evidence: &Evidence) -> BTreeSet<NodeId> {
    let is_spared = |each: &Idle| each.names.iter().any(|name| evidence.is_spared(Some(name)));
    idle.iter().filter(|each| !is_spared(each)).map(|each| each.id).collect()
}

impl Probe {
    fn mark(&self) -> Mark {
        (self.header.start, self.spelling.clone())
    }
}

impl TraitImpl<'_> {
    fn trait_name(&self) -> &str {
        self.header.trait_path.last().copied().unwrap_or_default()
    }

    /// Whether `other` may apply only thanks to this impl.
    fn may_serve(&self, other: &Self) -> bool {
        let mut bounds = other.header.bounds.iter();
        self.trait_name() != other.trait_name()
            && bounds.any(|bound| bound.last() == Some(&self.trait_name()))
    }

    fn describe(&self, catalogue: &Catalogue) -> Idle {
        let members = catalogue.nodes[self.id].members.iter().map(|&id| &catalogue.nodes[id].item);
        let methods = members.filter(|item| item.kind == ItemKind::Function);
        let mut names: Vec<_> = methods.filter_map(Item::name).collect();
        names.push(self.trait_name());
        if IMPLICIT.contains(&self.trait_name()) {
            self.header.types.walk(&mut |tokens, at| names.extend(tokens.segment(at)));
        }
        Idle { id: self.id, names: names.into_iter().map(String::from).collect() }
    }
}

fn trait_impls<'a>(
    catalogue: &Catalogue<'a>,
    text: &str,
    library_start: usize,
) -> Vec<TraitImpl<'a>> {
    let mut found = Vec::new();
    for (id, node) in catalogue.nodes.iter().enumerate() {
        if node.item.kind != ItemKind::Impl {
            continue;
        }
        let header = Header::of(&node.item);
        let Some(name) = header.trait_path.last() else { continue };
        let traits = own_traits(catalogue, &header.trait_path, node.place);
        let mut declarations = traits.iter().flat_map(|&id| &catalogue.nodes[id].members);
        let can_go = node.place.origin != Origin::Solution
            && node.place.offset >= library_start
            && !ALWAYS_NEEDED.contains(name)
            && !declarations.any(|&id| is_provided_method(&catalogue.nodes[id].item));
        let probe = if can_go { probe(node, catalogue, text) } else { None };
        found.push(TraitImpl { id, header, probe });
    }
    found
}

/// Such a method can be called on a type without reaching anything of that type's impl.
fn is_provided_method(member: &Item) -> bool {
    let tokens = &member.tokens;
    let takes_self =
        tokens.positions().any(|at| tokens.inside(at).is_some_and(|it| it.has("self")));
    member.kind == ItemKind::Function && takes_self && !tokens.is(tokens.end() - 1, ";")
}

/// `None` unless the impl has methods, has no constants, and is written in one place.
fn probe(node: &Node, catalogue: &Catalogue, text: &str) -> Option<Probe> {
    let tokens = &node.item.tokens;
    let braces = &tokens.all().last()?.bytes;
    let header = tokens.get(node.item.keyword)?.bytes.end..braces.start;
    lex(text.get(header.clone())?).ok()?;
    let mut bodies = Vec::new();
    for member in node.members.iter().map(|&id| &catalogue.nodes[id].item) {
        let start = member.tokens.all().last()?.bytes.start;
        match member.kind {
            ItemKind::Alias => {}
            ItemKind::Function if braces.contains(&start) => bodies.push(start + "{".len()),
            _ => return None,
        }
    }
    let spelling = spelling(&tokens.slice(node.item.keyword + 1..tokens.end() - 1));
    if bodies.is_empty() { None } else { Some(Probe { header, spelling, bodies }) }
}

fn spelling(header: &Tokens) -> String {
    let mut spelling = String::new();
    header.walk(&mut |tokens, at| spelling += tokens.text(at).unwrap_or_default());
    spelling.retain(|c| c.is_ascii_alphanumeric());
    spelling
}

fn with_marks(mut splice: Splice, probes: &[&Probe]) -> String {
    let mut marks = BTreeMap::new();
    for probe in probes {
        let offset = probe.header.start;
        let header = &splice.text[probe.header.clone()];
        let mark = format!("::core::concat!(\"{MARK}{offset}:\", ::core::stringify!({header}))");
        marks.extend(probe.bodies.iter().map(|&body| (body, mark.clone())));
    }
    for (body, mark) in marks {
        splice.insert(body, &format!("::core::hint::black_box({mark});"));
    }
    splice.finish()
}

/// `code` is LLVM IR.
fn marks_in(code: &str) -> BTreeSet<Mark> {
    let parse = |rest: &str| {
        let (offset, header) = rest.split('"').next()?.split_once(':')?;
        // A backslash is followed by two digits.
        let mut parts = header.split('\\');
        let mut spelling = parts.next()?.to_owned();
        spelling.extend(parts.filter_map(|part| part.get(2..)));
        spelling.retain(|c| c.is_ascii_alphanumeric());
        Some((offset.parse().ok()?, spelling))
    };
    code.split(MARK).skip(1).filter_map(parse).collect()
}
