//! Facts are what a shape can say, in terms of a layout's slots.

use crate::expr::{Comparison, Expr, Relation, SlotId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    /// At least one of these holds.
    Either(Vec<Comparison>),
    Trait(SlotId, Trait),
    /// No two passes of their block have the same values.
    Distinct(Vec<SlotId>),
    Options(SlotId, Vec<String>),
    Letters(SlotId, Vec<char>),
    /// A value outside the slot's range that it may have too.
    Also(SlotId, i128),
    /// A value that no element of an array has, and that depends on the position.
    Except(SlotId, Expr),
    Graph(Edges, Property),
    /// The rest of a claim, of which a shape can say only a part.
    Unsayable,
    /// Some line of the `OneOf` at this step starts with the tag.
    Occurs {
        step: usize,
        tag: String,
    },
}

/// A word before a slot's range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trait {
    Distinct,
    Sorted,
    Increasing,
    Descending,
    Decreasing,
    Symmetric,
    Balanced,
    Prime,
}

/// A block whose lines start with the two ends of an edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edges {
    pub block: usize,
    pub ends: [SlotId; 2],
    pub vertices: SlotId,
    pub is_from_zero: bool,
}

/// What is known of a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    /// Only that the lines are its edges.
    Any,
    Tree,
    Connected,
    NoLoops,
    NoRepeats,
    Acyclic,
    Directed,
}

/// A fact that may go into the draft, if the samples agree.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub fact: Fact,
    pub evidence: Evidence,
    /// The name of the rule that found it, and the number of the claim that it comes from.
    pub rule: &'static str,
    pub claim: Option<usize>,
}

/// In the order in which findings are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    /// Leaving it out calls for a check.
    Stated,
    /// It may be left out. As a range, it serves only where none is stated.
    Implied,
    /// The same, but putting it in calls for a check.
    Guessed,
}

impl Trait {
    pub(crate) fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Fact {
    pub(crate) fn holds(left: Expr, relation: Relation, right: Expr) -> Fact {
        Fact::Either(vec![Comparison::new(left, relation, right)])
    }

    pub(crate) fn at_most(left: Expr, right: Expr) -> Fact {
        Fact::holds(left, Relation::Below(0), right)
    }

    pub(crate) fn as_comparison(&self) -> Option<&Comparison> {
        match self {
            Fact::Either(options) if options.len() == 1 => options.first(),
            _ => None,
        }
    }

    pub(crate) fn slots(&self) -> Vec<SlotId> {
        match self {
            Fact::Either(options) => options.iter().flat_map(Comparison::slots).collect(),
            Fact::Trait(slot, _)
            | Fact::Options(slot, _)
            | Fact::Letters(slot, _)
            | Fact::Also(slot, _)
            | Fact::Except(slot, _) => vec![*slot],
            Fact::Distinct(slots) => slots.clone(),
            Fact::Graph(edges, _) => edges.ends.to_vec(),
            Fact::Unsayable | Fact::Occurs { .. } => Vec::new(),
        }
    }

    pub(crate) fn found(self, evidence: Evidence) -> Finding {
        Finding { fact: self, evidence, rule: "", claim: None }
    }

    pub(crate) fn stated(self) -> Finding {
        self.found(Evidence::Stated)
    }
}
