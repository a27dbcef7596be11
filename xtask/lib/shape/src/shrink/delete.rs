//! Deletes elements from everything that one count governs, and lowers the count. That drops
//! tests, queries, rows, columns, letters, edges and vertices.

use super::{Shrinker, Shrunk};
use crate::expr::Expr;
use crate::model::{FieldId, Graph, Kind, LoopKind};
use crate::read::{Cells, Parts, Run, Tag};
use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

/// What becomes of the values that the count bounds, such as the `i` of `i: 1..n`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mend {
    /// They are indices, and follow the elements that they point at. Deleted vertices are merged
    /// into a neighbour.
    Follow,
    /// They stay as they are if they can. Deleted vertices take their edges with them.
    Keep,
    /// They close the gaps that the deleted values leave, as in a permutation.
    CloseGaps,
}

impl Shrinker<'_> {
    pub(super) fn delete_runs(&mut self) -> Shrunk {
        // Counts are taken by their rank, as their cells move with each deletion.
        let mut rank = 0;
        while let Some(&count) = self.counts().get(rank) {
            self.delete_from(count)?;
            rank += 1;
            if rank > self.patience.saturating_mul(4) {
                break;
            }
        }
        Ok(())
    }

    /// The cells that govern a run.
    pub(super) fn counts(&self) -> Vec<usize> {
        let runs = self.tape.runs.iter();
        let cells = runs.flat_map(|run| run.governors.iter().chain(&run.vertex_governors));
        cells.copied().collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The number that a count's cell holds, or 0 if an edit has left none there.
    pub(super) fn elements(&self, count: usize) -> usize {
        let value = self.tape.cells.values.get(count).copied().unwrap_or(0);
        usize::try_from(value).unwrap_or(0)
    }

    fn delete_from(&mut self, count: usize) -> Shrunk {
        let Some(id) = self.tape.cells.tags[count].field() else { return Ok(()) };
        let least = self.model.fields[id].span.low.max(0) as usize;
        let mends = self.mends(id);
        // Deleting two or three at once keeps what depends on parity, such as pairs of brackets.
        let mut length = self.elements(count).saturating_sub(least);
        while length > 0 {
            let total = self.elements(count);
            let stride = if length <= 3 && self.patience >= total { 1 } else { length };
            let places = total.saturating_sub(length).div_ceil(stride) + 1;
            for place in self.sample(places) {
                let total = self.elements(count);
                if total < least + length {
                    break;
                }
                let start = (place * stride).min(total - length);
                for &mend in &mends {
                    if self.attempt_cells(self.without(count, start..start + length, mend))? {
                        break;
                    }
                }
            }
            length = if length <= 4 { length - 1 } else { length.div_ceil(2) };
            length = length.min(self.elements(count).saturating_sub(least));
        }
        Ok(())
    }

    fn mends(&self, id: FieldId) -> Vec<Mend> {
        let fields = &self.model.fields;
        let mut bounded = (0..fields.len()).filter(|&other| self.is_bounded(other, id)).peekable();
        if bounded.peek().is_none() {
            return vec![Mend::Follow];
        }
        let mut mends = vec![Mend::Follow, Mend::Keep];
        if bounded.any(|other| !fields[other].feeds.is_empty()) {
            mends.push(Mend::CloseGaps);
        }
        mends
    }

    /// Whether a field's values may be indices into what `count` counts.
    fn is_bounded(&self, id: FieldId, count: FieldId) -> bool {
        let field = &self.model.fields[id];
        let is_number = matches!(field.kind, Kind::Number { places: 0 } | Kind::Vertex);
        is_number
            && field.high.fields().iter().any(|&bound| {
                bound == count || self.model.fields[bound].high.fields().contains(&count)
            })
    }

    /// The cells without these of the elements that a count governs.
    fn without(&self, count: usize, elements: Range<usize>, mend: Mend) -> Cells {
        let mut cells = self.tape.cells.clone();
        let gaps = self.cut(&mut cells, count, elements, mend);
        cells.remove(gaps);
        cells
    }

    /// Changes the values for a deletion, and gives the cells to remove.
    fn cut(
        &self,
        cells: &mut Cells,
        count: usize,
        elements: Range<usize>,
        mend: Mend,
    ) -> Vec<Range<usize>> {
        let total = self.elements(count);
        cells.values[count] -= elements.len() as i128;
        let mut gaps = Vec::new();
        for run in &self.tape.runs {
            if run.vertex_governors.contains(&count) {
                gaps.extend(self.cut_vertices(cells, run, &elements, mend));
            } else if run.governors.contains(&count) {
                gaps.push(run.cells(matching(&elements, total, run.passes())));
            }
        }
        if mend != Mend::Keep {
            self.mend_indices(cells, count, &elements, &gaps, mend);
        }
        gaps
    }

    fn mend_indices(
        &self,
        cells: &mut Cells,
        count: usize,
        elements: &Range<usize>,
        gaps: &[Range<usize>],
        mend: Mend,
    ) {
        let tags = &self.tape.cells.tags;
        let Some(id) = tags[count].field() else { return };
        let scope = count + 1
            ..(count + 1..tags.len()).find(|&at| tags[at] == tags[count]).unwrap_or(tags.len());
        for (other, field) in self.model.fields.iter().enumerate() {
            if field.is_count() || matches!(field.kind, Kind::Vertex) || !self.is_bounded(other, id)
            {
                continue;
            }
            let is_own = |&at: &usize| tags[at] == Tag::of_field(other);
            let deleted = gaps.iter().cloned().flatten().filter(is_own);
            let mut deleted: Vec<i128> = deleted.map(|at| cells.values[at]).collect();
            deleted.sort_unstable();
            let first = field.span.low.clamp(0, 1) + elements.start as i128;
            for at in scope.clone().filter(is_own) {
                let value = &mut cells.values[at];
                *value -= match mend {
                    Mend::CloseGaps => deleted.partition_point(|gone| gone < value) as i128,
                    _ => (*value - first).clamp(0, elements.len() as i128),
                };
            }
        }
    }

    /// Renumbers a graph's edges without some vertices, and gives the cells of those that go.
    fn cut_vertices(
        &self,
        cells: &mut Cells,
        run: &Run,
        gone: &Range<usize>,
        mend: Mend,
    ) -> Vec<Range<usize>> {
        let graphs = self.model.graphs();
        let Some(graph) = graphs.iter().find(|graph| graph.id == run.id) else { return Vec::new() };
        let ends = |cells: &Cells, at: usize| {
            [at, at + 1].map(|at| (cells.values[at] - graph.first_vertex) as usize)
        };
        let starts = &run.starts[..run.passes()];
        let edges: Vec<[usize; 2]> = starts.iter().map(|&at| ends(cells, at)).collect();
        let edges = match mend {
            Mend::Keep => edges.into_iter().map(Some).collect(),
            _ => contract(&edges, gone),
        };
        let mut seen = HashSet::new();
        let mut gaps = Vec::new();
        for (index, edge) in edges.into_iter().enumerate() {
            match edge.filter(|edge| survives(graph, *edge, gone, &mut seen)) {
                Some(mut edge) => {
                    if graph.rules.increasing {
                        edge.sort_unstable();
                    }
                    for (at, end) in (starts[index]..).zip(edge) {
                        let end = if end >= gone.end { end - gone.len() } else { end };
                        cells.values[at] = end as i128 + graph.first_vertex;
                    }
                }
                None => gaps.push(run.cells(index..index + 1)),
            }
        }
        if let (Expr::Field(_), &[edges]) = (&self.model.loops[run.id].count, &run.governors[..])
            && !run.vertex_governors.contains(&edges)
        {
            cells.values[edges] = (run.passes() - gaps.len()) as i128;
        }
        gaps
    }

    /// Deletes an element and adds its values to a neighbour's, which keeps sums as they are.
    pub(super) fn merge_neighbours(&mut self) -> Shrunk {
        let mut index = 0;
        while let Some(run) = self.tape.runs.get(index) {
            index += 1;
            let &[count] = &run.governors[..] else { continue };
            if self.model.loops[run.id].kind == LoopKind::Word {
                continue;
            }
            for pass in self.sample(run.passes().saturating_sub(1)) {
                let run = &self.tape.runs[index - 1];
                let mut cells = self.tape.cells.clone();
                for (to, from) in run.cells(pass..pass + 1).zip(run.cells(pass + 1..pass + 2)) {
                    let field = cells.tags[to].field().map(|id| &self.model.fields[id]);
                    let is_amount = field.is_some_and(|field| {
                        matches!(field.kind, Kind::Number { .. }) && !field.is_count()
                    });
                    if is_amount && cells.tags[to] == cells.tags[from] {
                        cells.values[to] += cells.values[from];
                    }
                }
                let gaps = self.cut(&mut cells, count, pass + 1..pass + 2, Mend::Keep);
                cells.remove(gaps);
                if self.attempt_cells(cells)? {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// The passes of a run that belong to these of a count's `total` elements. A run of `2 * n` has two
/// for each element, and one of `n - 1` has none for the first.
fn matching(elements: &Range<usize>, total: usize, passes: usize) -> Range<usize> {
    if total > 0 && passes.is_multiple_of(total) {
        let each = passes / total;
        return elements.start * each..elements.end * each;
    }
    let start = (elements.start + passes).saturating_sub(total);
    start..start + elements.len()
}

/// Merges each vertex in `gone` into a neighbour. An edge that is merged along becomes `None`.
fn contract(edges: &[[usize; 2]], gone: &Range<usize>) -> Vec<Option<[usize; 2]>> {
    let mut labels = edges.as_flattened().to_vec();
    labels.sort_unstable();
    labels.dedup();
    let number = |label| labels.partition_point(|&other| other < label);
    let mut parts = Parts::new(labels.len());
    let mut kept = Vec::with_capacity(edges.len());
    for edge in edges {
        let [from, to] = edge.map(|end| parts.leader(number(end)));
        let is_merged = match [from, to].map(|end| gone.contains(&labels[end])) {
            [_, true] => parts.join(to, from),
            [true, false] => parts.join(from, to),
            [false, false] => false,
        };
        kept.push((!is_merged).then_some([from, to]));
    }
    kept.into_iter().map(|edge| Some(edge?.map(|end| labels[parts.leader(end)]))).collect()
}

fn survives(
    graph: &Graph,
    [from, to]: [usize; 2],
    gone: &Range<usize>,
    seen: &mut HashSet<[usize; 2]>,
) -> bool {
    let rules = graph.rules;
    let key = if rules.directed { [from, to] } else { [from.min(to), from.max(to)] };
    let has_both_ends = !gone.contains(&from) && !gone.contains(&to);
    has_both_ends && (rules.loops || from != to) && (rules.repeats || seen.insert(key))
}
