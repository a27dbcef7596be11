//! A block that a shape writes as `tree(n)` or `graph(n, m)`.

use crate::binding::{Edges, Fact, Property};
use crate::expr::{Comparison, Expr, Names, Relation};

pub(crate) struct Graph<'a> {
    pub edges: &'a Edges,
    properties: Vec<Property>,
    /// Whether each edge names its lower vertex first.
    is_ordered: bool,
}

impl<'a> Graph<'a> {
    /// `None` if the block is to be written as plain lines.
    pub(crate) fn of(block: usize, facts: &'a [Fact]) -> Option<Graph<'a>> {
        let own = facts.iter().filter_map(|fact| match fact {
            Fact::Graph(edges, property) if edges.block == block => Some((edges, *property)),
            _ => None,
        });
        let (edges, _) = own.clone().find(|(_, property)| *property != Property::Directed)?;
        let properties = own.clone().map(|(_, property)| property).collect();
        let mut graph = Graph { edges, properties, is_ordered: false };
        let [from, to] = edges.ends.map(Expr::Slot);
        let relates = |relation| facts.contains(&Fact::holds(from.clone(), relation, to.clone()));
        let differ = relates(Relation::Unequal)
            || facts.contains(&Fact::holds(to.clone(), Relation::Unequal, from.clone()));
        if relates(Relation::Below(1)) || differ || graph.has(Property::Tree) {
            graph.properties.push(Property::NoLoops);
        }
        graph.is_ordered = relates(Relation::Below(1))
            || relates(Relation::Below(0)) && graph.has(Property::NoLoops);
        if facts.contains(&Fact::Distinct(edges.ends.to_vec())) {
            // A shape has no graph with loops and without repeats, but plain lines can say that.
            if graph.properties.iter().all(|it| matches!(it, Property::Any | Property::Directed)) {
                return None;
            }
            graph.properties.push(Property::NoRepeats);
        }
        Some(graph)
    }

    fn has(&self, property: Property) -> bool {
        self.properties.contains(&property)
    }

    /// Whether the graph keeps to a fact about its ends, which have no names in a shape.
    pub(crate) fn implies(&self, fact: &Fact) -> bool {
        let Edges { ends, vertices, is_from_zero, .. } = self.edges;
        let first = i128::from(!is_from_zero);
        let [from, to] = ends.map(Expr::Slot);
        let is_end = |side: &Expr| *side == from || *side == to;
        match (fact, fact.as_comparison()) {
            (_, Some(Comparison { left, relation, right })) if is_end(left) && is_end(right) => {
                *relation == Relation::Unequal || self.is_ordered && *left == from
            }
            (_, Some(Comparison { left, relation: Relation::Below(gap), right }))
                if is_end(left) =>
            {
                let (size, offset) = right.clone().without_offset();
                let spare = i128::from(self.is_ordered && *left == from);
                size == Expr::Slot(*vertices) && first - 1 - spare <= offset - gap
            }
            (_, Some(Comparison { left, relation: Relation::Below(gap), right }))
                if is_end(right) =>
            {
                let spare = i128::from(self.is_ordered && *right == to);
                left.constant().is_some_and(|least| least.saturating_add(*gap) <= first + spare)
            }
            (Fact::Distinct(slots), _) => slots.starts_with(ends) && !self.has_repeats(),
            _ => matches!(fact, Fact::Graph(..)),
        }
    }

    fn has_repeats(&self) -> bool {
        let is_forest = self.has(Property::Acyclic) && !self.has(Property::Directed);
        !is_forest && !self.has(Property::Tree) && !self.has(Property::NoRepeats)
    }

    pub(crate) fn show(&self, count: &str, names: &Names) -> String {
        let vertices = &names.slots[self.edges.vertices];
        let order = if self.is_ordered { "increasing " } else { "" };
        let start = if self.edges.is_from_zero { " from 0" } else { "" };
        if self.has(Property::Tree) {
            return format!("{order}tree({vertices}){start}");
        }
        let words = [
            (self.has(Property::Connected), "connected "),
            (self.has(Property::Directed) && !self.is_ordered, "directed "),
            (
                self.has(Property::Acyclic) && !(self.is_ordered && self.has(Property::Directed)),
                "acyclic ",
            ),
            (self.has_repeats(), "multi "),
            (self.has_repeats() && self.has(Property::NoLoops), "loopless "),
        ];
        let words: String = words.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        format!("{order}{words}graph({vertices}, {count}){start}")
    }
}
