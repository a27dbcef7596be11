//! Trees and graphs. Edges first run from lower to higher vertices, which keeps a directed graph
//! acyclic; then the vertices get their labels.

use super::limits::width;
use super::skeleton::{Edge, Skeleton};
use super::{Drawn, Generator, unmet};
use crate::Pattern;
use crate::expr::Span;
use crate::model::{Graph, Rules};
use crate::rng::{KeySet, Rng, hash_next};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Random,
    Path,
    Star,
    Caterpillar,
    Binary,
    /// Each parent is among the last three vertices.
    Deep,
    /// A path that ends in a star.
    Broom,
}

const FORMS: &[Form] = {
    use Form::*;
    &[Random, Random, Random, Path, Path, Star, Caterpillar, Binary, Deep, Deep, Broom]
};

impl<'a> Generator<'a> {
    pub(super) fn graph(&mut self, graph: &'a Graph) -> Drawn<'a> {
        let place = &self.model.loops[graph.id].place;
        let count = self.passes(graph.id)?;
        let vertices = self.state.eval(&graph.vertices).and_then(|n| usize::try_from(n).ok());
        let vertices = vertices.ok_or(unmet(place))?;
        if count as u128 > room(graph.rules, vertices)
            || graph.rules.connected && count + 1 < vertices
        {
            return Err(unmet(place));
        }
        if self.choices.is_some() {
            return self.chosen_edges(graph, vertices, count);
        }
        // Most vertices have at least one digit less than the last, which pays for their space.
        let labels = Span::new(0, vertices as i128);
        let vertex_width = width(&self.model.fields[graph.ends[0]], labels).max(2);
        self.expect(graph.id, count, 2 * vertex_width)?;
        self.hold(graph.id, count)?;
        let list = self.edge_lists_of(graph.id).pop();
        let mut edges =
            match list.and_then(|list| self.skeleton(list, count, graph.rules.connected)) {
                Some(Skeleton { mut edges, .. }) => {
                    self.add_edges(graph, vertices, count, &mut edges)?;
                    edges
                }
                None => self.drawn_edges(graph, vertices, count)?,
            };
        if graph.rules.increasing {
            edges.iter_mut().for_each(|edge| edge.sort_unstable());
        }
        self.deal(graph.id, count)?;
        let start = self.text.bytes.len();
        for (index, edge) in edges.into_iter().enumerate() {
            self.state.start_pass(graph.id, index, count);
            for end in edge {
                self.text.integer(end as i128 + graph.first_vertex);
            }
            self.retry(|this| this.line(&graph.rest))?;
            self.end_pass(graph.id, start)?;
        }
        Ok(())
    }

    fn drawn_edges(
        &mut self,
        graph: &Graph,
        vertices: usize,
        count: usize,
    ) -> Drawn<'a, Vec<Edge>> {
        let form = match self.goal.pattern {
            None => self.rng.pick(FORMS),
            Some(Pattern::NearPath) => Form::Deep,
            Some(Pattern::BinaryTree) => Form::Binary,
            Some(Pattern::Caterpillar) => Form::Caterpillar,
            Some(_) => Form::Random,
        };
        let mut edges = self.edges(graph, form, vertices, count)?;
        if self.goal.pattern.is_none() || form == Form::Random {
            self.disguise(graph.rules, vertices, &mut edges);
        }
        Ok(edges)
    }

    fn edges(
        &mut self,
        graph: &Graph,
        form: Form,
        vertices: usize,
        count: usize,
    ) -> Drawn<'a, Vec<Edge>> {
        let rules = graph.rules;
        let is_stress = self.goal.pattern.is_none();
        let rng = &mut self.rng;
        let is_forest = rules.acyclic && !rules.directed;
        let wants_tree = if is_stress { rng.one_in(2) } else { form != Form::Random };
        let mut edges = Vec::with_capacity(count);
        if rules.connected || is_forest || wants_tree {
            // A tree on more vertices than there are edges for falls into several parts.
            let spare = if is_stress { rng.below(count + 2) } else { 0 };
            let used = if rules.connected { vertices } else { vertices.min(count + 1 + spare) };
            edges.extend((1..used).map(|child| [parent(rng, form, child, used), child]));
            let cuts = usize::from(is_stress && !rules.connected && !is_forest && rng.one_in(3));
            let kept = edges.len().saturating_sub(cuts).min(count);
            while edges.len() > kept {
                edges.swap_remove(rng.below(edges.len()));
            }
        }
        let either_way = rules.directed && !rules.acyclic;
        if either_way && is_stress && rng.one_in(2) {
            flip_some(rng, &mut edges);
        }
        if edges.len() < count {
            // Edges among few vertices make cycles and dense parts, and leave others alone.
            let few = 1 + rng.below(vertices.min(2 * count));
            let crowded = is_stress && rng.one_in(3) && room(rules, few) >= count as u128;
            self.add_edges(graph, if crowded { few } else { vertices }, count, &mut edges)?;
        }
        Ok(edges)
    }

    /// Adds random edges among the first `vertices` until there are `count`.
    fn add_edges(
        &mut self,
        graph: &Graph,
        vertices: usize,
        count: usize,
        edges: &mut Vec<Edge>,
    ) -> Drawn<'a> {
        if edges.len() == count {
            return Ok(());
        }
        let rules = graph.rules;
        let either_way = rules.directed && !rules.acyclic;
        let key = |[from, to]: Edge| hash_next(hash_next(0, from as i128), to as i128);
        let mut seen: KeySet = edges.iter().map(|&edge| key(edge)).collect();
        if room(rules, vertices) <= 2 * count as u128 {
            let all = (0..vertices).flat_map(|from| (0..vertices).map(move |to| [from, to]));
            let is_legal = |&[from, to]: &Edge| from < to || either_way && from > to;
            let mut free: Vec<Edge> = all.filter(is_legal).collect();
            free.retain(|&edge| !seen.contains(&key(edge)));
            self.rng.shuffle(&mut free);
            edges.extend(free.into_iter().take(count - edges.len()));
            return Ok(());
        }
        while edges.len() < count {
            let mut edge = [self.rng.below(vertices), self.rng.below(vertices)];
            if !either_way {
                edge.sort_unstable();
            }
            let is_loop = edge[0] == edge[1];
            if (rules.loops || !is_loop) && (rules.repeats || seen.insert(key(edge))) {
                edges.push(edge);
            }
            self.meter.surcharge += 1;
            self.poll(&self.model.loops[graph.id].place)?;
        }
        Ok(())
    }

    /// Hides how the graph was built, though not always: bugs hide in both.
    fn disguise(&mut self, rules: Rules, vertices: usize, edges: &mut [Edge]) {
        let always = self.goal.pattern.is_some();
        let rng = &mut self.rng;
        if always || !rng.one_in(3) {
            let ends = edges.as_flattened_mut();
            if vertices <= 4 * ends.len() + 64 {
                let mut labels: Vec<usize> = (0..vertices).collect();
                let kept_root = rng.below(2).min(vertices);
                rng.shuffle(&mut labels[kept_root..]);
                ends.iter_mut().for_each(|end| *end = labels[*end]);
            } else {
                ends.iter_mut().for_each(|end| *end = vertices - 1 - *end);
            }
        }
        if always || !rng.one_in(3) {
            rng.shuffle(edges);
        }
        if !rules.directed && (always || !rng.one_in(3)) {
            flip_some(rng, edges);
        }
    }
}

/// The most edges that the rules allow.
fn room(rules: Rules, vertices: usize) -> u128 {
    let others = vertices.saturating_sub(1) as u128;
    let pairs = vertices as u128 * others;
    match rules {
        Rules { loops: true, .. } if vertices > 0 => u128::MAX,
        Rules { repeats: true, .. } if vertices > 1 => u128::MAX,
        Rules { acyclic: true, directed: false, .. } => others,
        Rules { acyclic: false, directed: true, .. } => pairs,
        _ => pairs / 2,
    }
}

fn parent(rng: &mut Rng, form: Form, child: usize, vertices: usize) -> usize {
    let spine = vertices.div_ceil(2);
    match form {
        Form::Random => rng.below(child),
        Form::Star => 0,
        Form::Caterpillar if child >= spine => child - spine,
        Form::Broom if child >= spine => spine - 1,
        Form::Path | Form::Caterpillar | Form::Broom => child - 1,
        Form::Binary => (child - 1) / 2,
        Form::Deep => child - 1 - rng.below(child.min(3)),
    }
}

fn flip_some(rng: &mut Rng, edges: &mut [Edge]) {
    for edge in edges {
        if rng.one_in(2) {
            edge.reverse();
        }
    }
}
