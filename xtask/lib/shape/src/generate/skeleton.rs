//! The edges that a pattern asks for, each from a lower vertex to a higher one. They join all the
//! vertices that they use, and any other edges of the graph are random.

use super::Generator;
use crate::Pattern;
use crate::edge_list::EdgeList;
use crate::expr::{Expr, HUGE};
use crate::model::{FieldId, Kind, LoopId};
use crate::rng::Rng;

pub(super) type Edge = [usize; 2];

#[derive(Default)]
pub(super) struct Skeleton {
    pub edges: Vec<Edge>,
    /// One for each edge, or none if they do not matter.
    weights: Vec<i128>,
}

impl Generator<'_> {
    /// The value of a count of vertices or of edges at which the pattern is strongest.
    pub(super) fn count_for_edges(&self, id: FieldId, pattern: Pattern) -> Option<i128> {
        let model = self.model;
        self.samplers.edge_lists.iter().filter(|list| list.may_have_cycles).find_map(|list| {
            let Expr::Field(edges) = model.loops[list.series].count else { return None };
            let vertices = list.vertices.filter(|&vertices| vertices < edges)?;
            if id == vertices {
                return most_vertices(pattern, model.fields[edges].span.high);
            }
            let vertices = self.state.values[vertices];
            match pattern {
                _ if id != edges => None,
                Pattern::Path | Pattern::ReversedPath => Some(vertices - 1),
                Pattern::Layered => Some(vertices - 1 + 2 * (vertices / 2 - 1) - 1),
                _ => None,
            }
        })
    }

    /// The skeleton of a list of `count` edges, if the pattern has one. Its weights are dealt.
    /// With `spans`, it takes in every vertex.
    pub(super) fn skeleton(
        &mut self,
        list: EdgeList,
        count: usize,
        spans: bool,
    ) -> Option<Skeleton> {
        let pattern = self.goal.pattern?;
        let [first, second] = list.ends.map(|id| &self.model.fields[id]);
        let mut vertices = self.state.eval(&second.high)? - first.span.low + 1;
        if !spans {
            let most = most_vertices(pattern, count as i128).filter(|_| list.may_have_cycles);
            vertices = vertices.min(most.unwrap_or(HUGE)).min(count as i128 + 1);
        }
        let vertices = usize::try_from(vertices).ok().filter(|&vertices| vertices > 1)?;
        let spare = count.checked_sub(vertices - 1)?;
        let heaviest = list.weight.map_or(HUGE, |id| self.model.fields[id].span.high);
        let skeleton = match pattern {
            Pattern::Path => unweighted((1..vertices).map(|to| [to - 1, to])),
            Pattern::ReversedPath => unweighted((1..vertices).rev().map(|to| [to - 1, to])),
            Pattern::Star => unweighted((1..vertices).map(|to| [0, to])),
            Pattern::AntiUnionFind => two_stars(vertices),
            // A `graph` finds its last free edges by itself, but chance would be slow to.
            Pattern::Dense if !matches!(first.kind, Kind::Vertex) => {
                let pairs = (1..vertices).flat_map(|to| (0..to).map(move |from| [from, to]));
                let mut skeleton = unweighted(pairs);
                self.rng.shuffle(&mut skeleton.edges);
                skeleton
            }
            Pattern::Layered => layers(vertices, spare),
            Pattern::AntiDijkstra => hub(vertices, spare, heaviest),
            Pattern::AntiSpfa => shortcuts(vertices, spare, heaviest, &mut self.rng),
            _ => return None,
        };
        if let Some(weight) = list.weight.filter(|_| !skeleton.weights.is_empty()) {
            // The other edges are too heavy to matter.
            let weights = skeleton.weights.iter().copied().chain(std::iter::repeat(HUGE));
            self.samplers.decks[weight] = weights.take(count).collect();
        }
        Some(skeleton)
    }

    /// For the edges of a `repeat` that is no `graph`.
    pub(super) fn deal_edges(&mut self, series: LoopId, count: usize) {
        for list in self.edge_lists_of(series) {
            let Some(Skeleton { edges, .. }) = self.skeleton(list, count, false) else { continue };
            let first = self.model.fields[list.ends[0]].span.low;
            for (end, id) in list.ends.into_iter().enumerate() {
                self.samplers.decks[id] =
                    edges.iter().map(|edge| first + edge[end] as i128).collect();
            }
        }
    }

    pub(super) fn edge_lists_of(&self, series: LoopId) -> Vec<EdgeList> {
        self.samplers.edge_lists.iter().copied().filter(|list| list.series == series).collect()
    }
}

/// On more vertices than this, the edges would not suffice for the pattern.
fn most_vertices(pattern: Pattern, edges: i128) -> Option<i128> {
    match pattern {
        Pattern::Dense => Some((2 * edges).max(0).isqrt() + 2),
        Pattern::Layered => Some((edges + 5) / 2),
        Pattern::AntiSpfa => Some(edges / 2 + 1),
        Pattern::AntiDijkstra => Some(edges * 2 / 3 + 1),
        _ => None,
    }
}

fn unweighted(edges: impl Iterator<Item = Edge>) -> Skeleton {
    Skeleton { edges: edges.collect(), weights: Vec::new() }
}

impl Skeleton {
    fn add(&mut self, edge: Edge, weight: i128) {
        self.edges.push(edge);
        self.weights.push(weight);
    }
}

/// One star has its centre first on each edge, and the other second. Whichever way a union links
/// two roots, one of the centres sinks a level with each edge.
fn two_stars(vertices: usize) -> Skeleton {
    let last = vertices - 1;
    let half = last / 2;
    unweighted((1..=half).map(|leaf| [0, leaf]).chain((half..last).map(|leaf| [leaf, last])))
}

/// From the first vertex to the last. `spare` is how many edges there are beyond those of a tree.
fn layers(vertices: usize, spare: usize) -> Skeleton {
    let count = (vertices / 2 - 1).min(spare.div_ceil(2));
    let last = vertices - 1;
    let mut skeleton = Skeleton::default();
    let mut layer = vec![0];
    for next in (0..count).map(|index| vec![2 * index + 1, 2 * index + 2]).chain([vec![last]]) {
        for &from in &layer {
            next.iter().for_each(|&to| skeleton.add([from, to], 1));
        }
        layer = next;
    }
    (2 * count + 1..last).for_each(|leaf| skeleton.add([0, leaf], 1));
    skeleton
}

/// Each neighbour of the first vertex in turn finds a shorter way to one hub. The hub is thus queued
/// once for each, and has as many heavy edges of its own to look through.
fn hub(vertices: usize, spare: usize, heaviest: i128) -> Skeleton {
    let ways =
        (vertices / 2 - 1).min(spare + 1).min((heaviest / 2).clamp(1, i32::MAX.into()) as usize);
    let hub = if ways == 0 { 0 } else { ways + 1 };
    let mut skeleton = Skeleton::default();
    for way in 1..=ways {
        skeleton.add([0, way], way as i128);
        skeleton.add([way, hub], 2 * (ways - way) as i128 + 1);
    }
    (hub + 1..vertices).for_each(|leaf| skeleton.add([hub, leaf], heaviest));
    skeleton
}

/// A light path, and heavier shortcuts from its start in a random order. Each shortcut starts a
/// wave of improvements that runs down the whole path.
fn shortcuts(vertices: usize, spare: usize, heaviest: i128, rng: &mut Rng) -> Skeleton {
    let mut targets: Vec<_> =
        (2..vertices).take_while(|&to| 2 * to as i128 <= heaviest).take(spare).collect();
    rng.shuffle(&mut targets);
    let mut skeleton = Skeleton::default();
    targets.into_iter().for_each(|to| skeleton.add([0, to], 2 * to as i128));
    (1..vertices).for_each(|to| skeleton.add([to - 1, to], 1));
    skeleton
}
