//! The lists of edges in a shape, be they written as a `graph` or as `u: 1..n, v: 1..n` in a `repeat`.

use super::expr::Expr;
use super::model::{FieldId, Kind, LoopId, Model};
use super::pattern::is_asked_repeatedly;

#[derive(Clone, Copy)]
pub(crate) struct EdgeList {
    pub series: LoopId,
    pub ends: [FieldId; 2],
    /// The number that follows the ends.
    pub weight: Option<FieldId>,
    /// The field that counts the vertices, if one does.
    pub vertices: Option<FieldId>,
    pub may_have_cycles: bool,
}

pub(crate) fn edge_lists(model: &Model) -> Vec<EdgeList> {
    let list = |first: FieldId, may_have_cycles| {
        let field = &model.fields[first];
        let is_weight = |&id: &FieldId| {
            model
                .fields
                .get(id)
                .is_some_and(|next| next.loops == field.loops && next.is_wide_integer())
        };
        EdgeList {
            series: model.series(&field.loops),
            ends: [first, first + 1],
            weight: Some(first + 2).filter(is_weight),
            vertices: model.fields[first + 1].high.fields().first().copied(),
            may_have_cycles,
        }
    };
    let graphs = model.graphs().into_iter();
    let mut lists: Vec<_> = graphs
        .map(|graph| list(graph.ends[0], graph.rules.directed || !graph.rules.acyclic))
        .collect();
    for first in 0..model.fields.len().saturating_sub(1) {
        if are_ends(model, first) && lists.iter().all(|other| other.ends[1] != first) {
            lists.push(list(first, true));
        }
    }
    lists
}

/// Whether this field and the next are two of the same `n` things, and no range `l..r` of them.
fn are_ends(model: &Model, first: FieldId) -> bool {
    let [u, v] = [first, first + 1].map(|id| &model.fields[id]);
    let start = model.loops[model.series(&u.loops)].fields.start;
    let are_integers = [u, v].iter().all(|end| matches!(end.kind, Kind::Number { places: 0 }));
    let counted = v.high.fields();
    let has_same_top = u.high.fields() == counted || u.high.fields() == [first + 1];
    is_asked_repeatedly(model, first)
        && are_integers
        && u.loops == v.loops
        && matches!(counted[..], [vertices] if vertices < start)
        && has_same_top
        && v.low != Expr::Field(first)
}
