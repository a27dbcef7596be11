//! Finds the lines that are a graph's edges, and says what kind of graph they make.

use super::super::expr::{Comparison, Expr, Relation, SlotId};
use super::super::reading::{Claim, Promise};
use super::super::structure::{Step, named};
use super::fact::{Context, Edges, Fact, Finding, Standing};

pub(crate) fn is_about_graphs(promise: Promise) -> bool {
    use Promise::*;
    matches!(promise, Tree | Connected | Simple | NoLoops | NoRepeats | Acyclic | Directed | Parent)
}

pub(crate) fn findings(context: &Context, claim: &Claim, promise: Promise) -> Option<Vec<Finding>> {
    let is_promised = context.reading.sentences[claim.sentence].is_promise();
    // A task may ask for the edges to be given directions.
    let is_undirected =
        context.reading.sentences.iter().any(|it| it.has_promise(Promise::Undirected));
    if promise == Promise::Directed && is_undirected {
        return Some(Vec::new());
    }
    let is_noun = matches!(promise, Promise::Tree | Promise::Directed | Promise::Parent);
    let standing = if is_noun && !is_promised { Standing::Implied } else { Standing::Stated };
    let (trees, others): (Vec<Edges>, Vec<Edges>) =
        all_edges(context).partition(|it| has_tree_count(context, it));
    let facts: Vec<Fact> = match promise {
        Promise::Tree | Promise::Parent if trees.is_empty() => {
            let parents = context.slots().find_map(|slot| parents(context, slot));
            return if parents.is_none() && standing == Standing::Implied {
                Some(Vec::new())
            } else {
                parents
            };
        }
        Promise::Parent => Vec::new(),
        _ if promise == Promise::Tree || !trees.is_empty() && promise == Promise::Connected => {
            trees.into_iter().map(|edges| Fact::Graph(edges, Promise::Tree)).collect()
        }
        _ => trees
            .into_iter()
            .chain(others)
            .take(1)
            .map(|edges| Fact::Graph(edges, promise))
            .collect(),
    };
    let findings: Vec<Finding> = facts.into_iter().map(|fact| fact.found(standing)).collect();
    (!findings.is_empty() || standing == Standing::Implied).then_some(findings)
}

/// n - 1 pairs that make a tree in every sample are hardly anything else.
pub(crate) fn unannounced_trees(context: &Context) -> impl Iterator<Item = Finding> {
    let trees = all_edges(context).filter(|edges| has_tree_count(context, edges));
    trees.map(|edges| Fact::Graph(edges, Promise::Tree).found(Standing::Guessed))
}

/// n - 1 parents make a tree if each comes before its child.
fn parents(context: &Context, slot: SlotId) -> Option<Vec<Finding>> {
    let count = context.count(slot)?;
    let is_short_by_one =
        context.numbers_before(slot).any(|size| *count == Expr::Slot(size).plus(-1));
    let first = context.columns[slot].integers().min().filter(|_| is_short_by_one)?.min(1);
    let before_child = Fact::at_most(Expr::Slot(slot), Expr::Position.plus(first - 1));
    Some(vec![before_child.found(Standing::Guessed)])
}

fn has_tree_count(context: &Context, edges: &Edges) -> bool {
    context.layout.count_of(edges.block) == Some(&Expr::Slot(edges.vertices).plus(-1))
}

fn all_edges(context: &Context) -> impl Iterator<Item = Edges> {
    context.layout.steps.windows(3).enumerate().filter_map(|(block, steps)| {
        let [Step::Open(_), Step::Line(slots), Step::Close] = steps else { return None };
        let count = context.layout.count_of(block)?;
        let ends = [slots.start, slots.start + 1];
        let is_vertex = |end: &SlotId| {
            slots.contains(end) && context.is_integer(*end) && !context.is_array(*end)
        };
        let least = ends
            .iter()
            .all(is_vertex)
            .then(|| ends.iter().flat_map(|&end| context.columns[end].integers()).min())?;
        let holds_all = |size: &SlotId| {
            ends.iter().all(|&end| context.columns[end].gap_under(*size).is_none_or(|gap| gap >= 0))
        };
        let sizes: Vec<SlotId> = context.numbers_before(ends[0]).filter(holds_all).collect();
        let is_short_by_one = |size: &&SlotId| *count == Expr::Slot(**size).plus(-1);
        let is_nearest = |size: &&SlotId| {
            *count != Expr::Slot(**size)
                && context.layout.slots[**size].blocks.len() + 1
                    == context.layout.slots[ends[0]].blocks.len()
        };
        let vertices = (sizes.iter().find(is_short_by_one))
            .or_else(|| sizes.iter().find(|&&size| is_bounded_by(context, ends[1], size)))
            .or_else(|| sizes.iter().find(is_nearest))?;
        // A row and a column are no edge.
        let mut others = context.numbers_before(ends[0]).filter(|size| size != vertices);
        if others.any(|size| ends.iter().any(|&end| is_bounded_by(context, end, size))) {
            return None;
        }
        let is_from_zero = least == Some(0);
        (context.rows(ends[0]).is_some() && least.is_none_or(|least| least >= 0)).then_some(Edges {
            block,
            ends,
            vertices: *vertices,
            is_from_zero,
        })
    })
}

fn is_bounded_by(context: &Context, end: SlotId, size: SlotId) -> bool {
    let names = |side: &Expr, slot| {
        side.names().iter().any(|name| named(context.layout, name).contains(&slot))
    };
    let mut comparisons = context.reading.claims.iter().filter_map(Claim::as_comparison);
    comparisons.any(|it| names(&it.left, end) && names(&it.right, size))
}

/// A block that a shape writes as `tree(n)` or `graph(n, m)`.
pub(crate) struct Graph<'a> {
    pub edges: &'a Edges,
    promises: Vec<Promise>,
    is_ordered: bool,
}

impl<'a> Graph<'a> {
    /// None if plain lines say as much.
    pub(crate) fn of(block: usize, facts: &'a [Fact]) -> Option<Graph<'a>> {
        let own = facts.iter().filter_map(|fact| match fact {
            Fact::Graph(edges, promise) if edges.block == block => Some((edges, *promise)),
            _ => None,
        });
        let (edges, _) = own.clone().find(|(_, promise)| *promise != Promise::Directed)?;
        let mut promises: Vec<Promise> = own.map(|(_, promise)| promise).collect();
        let [from, to] = edges.ends.map(Expr::Slot);
        let has = |relation| facts.contains(&Fact::holds(from.clone(), relation, to.clone()));
        let is_ordered = has(Relation::Below(1));
        if is_ordered || has(Relation::Unequal) {
            promises.push(Promise::NoLoops);
        }
        if facts.contains(&Fact::Distinct(edges.ends.to_vec())) {
            promises.push(Promise::NoRepeats);
        }
        Some(Graph { edges, promises, is_ordered })
    }

    /// Whether the graph keeps to a fact about its ends, which have no names in a shape.
    pub(crate) fn implies(&self, fact: &Fact) -> bool {
        let Edges { ends, vertices, .. } = self.edges;
        let is_end = |side: &Expr| ends.iter().any(|&end| *side == Expr::Slot(end));
        match fact.as_comparison() {
            Some(Comparison { left, relation, right }) if is_end(left) && is_end(right) => {
                *relation == Relation::Unequal || self.is_ordered
            }
            Some(Comparison { left, relation: Relation::Below(_), right }) => {
                is_end(left) && right.slots() == [*vertices]
                    || is_end(right) && left.constant().is_some_and(|least| least <= 1)
            }
            _ => matches!(fact, Fact::Graph(..)) || *fact == Fact::Distinct(ends.to_vec()),
        }
    }

    pub(crate) fn show(&self, count: &str, names: &[String]) -> String {
        let has = |promise| self.promises.contains(&promise);
        let is_forest = has(Promise::Acyclic) && !has(Promise::Directed);
        let has_repeats = !has(Promise::Simple) && !has(Promise::NoRepeats) && !is_forest;
        let words = [
            (has(Promise::Connected), "connected "),
            (has(Promise::Directed), "directed "),
            (has(Promise::Acyclic), "acyclic "),
            (has_repeats, "multi "),
            (has_repeats && has(Promise::NoLoops), "loopless "),
        ];
        let words: String =
            words.into_iter().filter_map(|(applies, word)| applies.then_some(word)).collect();
        let vertices = &names[self.edges.vertices];
        let order = if self.is_ordered { "increasing " } else { "" };
        let start = if self.edges.is_from_zero { " from 0" } else { "" };
        if has(Promise::Tree) {
            format!("{order}tree({vertices}){start}")
        } else {
            format!("{order}{words}graph({vertices}, {count}){start}")
        }
    }
}
