//! Formulas that compare one position with another, and all other formulas.

use super::orders::all_differ;
use super::rule::{Found, Reads, Rule, Said};
use super::{graphs, resolve};
use crate::binding::{Fact, Trait};
use crate::expr::{Comparison, Expr, Function, Name, Relation, SlotId};

/// They are tried in this order.
pub(crate) const RULES: &[&Rule] =
    &[&INDEX_RANGE, &REVERSED_EDGE, &UNEQUAL_POSITIONS, &MIRRORED, &NEIGHBOURS, &FORMULA];

/// The rule that knows the claim's formula, and what it finds.
pub(crate) fn apply(said: &Said) -> (&'static Rule, Found) {
    for rule in RULES {
        if let Reads::Formula(find) = rule.reads
            && let Some(found) = find(said)
        {
            return (rule, Some(found));
        }
    }
    (said.claim.rule, resolve::comparisons(said, &said.claim.comparisons))
}

/// Any other formula. It has comparisons, unless it could not be taken apart.
pub(crate) static FORMULA: Rule =
    Rule { name: "formula", phrases: &[], reads: Reads::Facts(|_| None) };

/// The `1 ≤ i ≤ n` after `a_i > 0` says only which values are meant.
static INDEX_RANGE: Rule = Rule {
    name: "index-range",
    phrases: &[],
    reads: Reads::Formula(|said| {
        let own = said.claim.names();
        let neighbours = said.claims.iter().filter(|claim| claim.sentence == said.claim.sentence);
        let indices: Vec<&str> =
            neighbours.flat_map(|claim| claim.names()).flat_map(Name::indices).collect();
        let is_index = |name: &&Name| {
            let is_used = indices.contains(&name.base.as_str());
            let is_read = !said.slots_of(name).is_empty();
            name.index.is_empty()
                && (is_used && name.is_position() || !is_read && (is_used || name.is_position()))
        };
        let uses_index = |name: &&Name| {
            name.indices()
                .iter()
                .any(|it| own.iter().any(|other| other.base == *it && is_index(other)))
        };
        let says_nothing = own.iter().any(is_index)
            && !own.iter().any(uses_index)
            && !said.claim.comparisons[0].has(&Expr::It);
        says_nothing.then(Vec::new)
    }),
};

/// The two sides of `(a_i, b_i) ≠ (a_j, b_j)`, or of `a_i ≠ a_j or b_i ≠ b_j`, if one is at another
/// position than the other.
fn unequal_sides(said: &Said) -> Option<[Vec<SlotId>; 2]> {
    let comparisons = &said.claim.comparisons;
    let mut sides = [Vec::new(), Vec::new()];
    for comparison in comparisons {
        let (left, right) = (members(&comparison.left)?, members(&comparison.right)?);
        let is_elsewhere = |(left, right): (&&Name, &&Name)| {
            left.index != right.index
                && [left, right].iter().all(|it| resolve::has_free_index(said, it))
        };
        if comparison.relation != Relation::Unequal || !left.iter().zip(&right).all(is_elsewhere) {
            return None;
        }
        for (side, names) in sides.iter_mut().zip([left, right]) {
            for name in names {
                side.push(*said.slots_of(name).first()?);
            }
        }
    }
    Some(sides)
}

fn members(side: &Expr) -> Option<Vec<&Name>> {
    match side {
        Expr::Call(Function::Tuple, members) => members.iter().map(Expr::as_name).collect(),
        _ => Some(vec![side.as_name()?]),
    }
}

/// `(a_i, b_i) ≠ (b_j, a_j)`
static REVERSED_EDGE: Rule = Rule {
    name: "reversed-edge",
    phrases: &[],
    reads: Reads::Formula(|said| {
        let [left, right] = unequal_sides(said)?;
        let is_reversed = left.len() == 2 && left != right && left.iter().eq(right.iter().rev());
        if is_reversed { graphs::no_edge_either_way(said, &left) } else { None }
    }),
};

/// `a_i ≠ a_j`
static UNEQUAL_POSITIONS: Rule = Rule {
    name: "unequal-positions",
    phrases: &[],
    reads: Reads::Formula(|said| {
        let [left, right] = unequal_sides(said)?;
        if left != right {
            return None;
        }
        // `a_{i,j} ≠ a_{i,k}` speaks of one row.
        let names = said.claim.names();
        let rows: Vec<Vec<&str>> = names.iter().map(|name| name.indices()).collect();
        let is_in_one_row = rows[0].len() == 2 && rows[0].first() == rows[1].first();
        let fact = match left[..] {
            [array] if is_in_one_row => Fact::Trait(array, Trait::Distinct),
            _ => all_differ(said.context, left),
        };
        Some(vec![fact.stated()])
    }),
};

/// The two names that a claim compares, with their slots.
fn plain_sides<'a>(said: &Said<'a>) -> Option<(&'a Comparison, [(&'a Name, SlotId); 2])> {
    let comparison = said.claim.as_comparison()?;
    let side = |side: &'a Expr| Some((side.as_name()?, *said.slots_of(side.as_name()?).first()?));
    Some((comparison, [side(&comparison.left)?, side(&comparison.right)?]))
}

/// `a_{i,j} = a_{j,i}`
static MIRRORED: Rule = Rule {
    name: "mirrored",
    phrases: &[],
    reads: Reads::Formula(|said| {
        let (comparison, [(left, slot), (right, other)]) = plain_sides(said)?;
        let is_mirrored = left != right && left.indices().iter().eq(right.indices().iter().rev());
        (comparison.relation == Relation::Equal && slot == other && is_mirrored)
            .then(|| vec![Fact::Trait(slot, Trait::Symmetric).stated()])
    }),
};

/// `a_i ≤ a_{i+1}`, and `r_i < l_{i+1}`.
static NEIGHBOURS: Rule = Rule {
    name: "neighbours",
    phrases: &[],
    reads: Reads::Formula(|said| {
        let (comparison, [(left, lower), (right, upper)]) = plain_sides(said)?;
        let Relation::Below(gap) = comparison.relation else { return None };
        let follows = |later: &Name, earlier: &Name| {
            later.index == format!("{}+1", earlier.index)
                || earlier.index == format!("{}-1", later.index)
        };
        let fact = match (follows(right, left), follows(left, right), gap) {
            (false, false, _) => return None,
            (true, _, _) if lower != upper => {
                let previous = Expr::Slot(lower).inside(Function::Previous);
                let is_same_line = said.context.line_of(lower).contains(&upper);
                is_same_line
                    .then(|| Fact::holds(previous, comparison.relation, Expr::Slot(upper)))?
            }
            _ if lower != upper => return None,
            (true, _, 0) => Fact::Trait(lower, Trait::Sorted),
            (true, _, _) => Fact::Trait(lower, Trait::Increasing),
            (_, _, 0) => Fact::Trait(lower, Trait::Descending),
            _ => Fact::Trait(lower, Trait::Decreasing),
        };
        Some(vec![fact.stated()])
    }),
};
