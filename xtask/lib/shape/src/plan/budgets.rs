//! Finds the limits on sums, which the generator shares out among their terms.

use crate::expr::{Expr, Op, Span};
use crate::intervals::Intervals;
use crate::model::{Budget, Guard, LoopId, Model, Tally, TallyId, TallyKind};

/// Makes a budget of a comparison whose last totals can be brought to one side, as those of
/// `c + sum(n) + sum(m) <= 10^6` can.
pub(crate) fn add(model: &mut Model, op: Op, left: &Expr, right: &Expr, guard: &Guard) {
    let mut terms = Vec::new();
    linear_terms(left, 1, &mut terms);
    linear_terms(right, -1, &mut terms);
    let as_sum = |&(expr, factor): &(&Expr, i128)| match *expr {
        Expr::Tally(tally) if model.tallies[tally].kind == TallyKind::Sum => Some((tally, factor)),
        _ => None,
    };
    let last_field =
        |tally: TallyId| model.tallies[tally].feeds.iter().map(|feed| feed.field).max();
    let last = terms.iter().filter_map(as_sum).max_by_key(|&(tally, _)| last_field(tally));
    let Some((last, factor)) = last else { return };
    let sign = factor.signum();
    let mut sums = Vec::new();
    let mut limit = Expr::Const(0);
    for term in &terms {
        match as_sum(term) {
            Some((tally, factor))
                if factor.signum() == sign
                    && model.tallies[tally].owner == model.tallies[last].owner =>
            {
                sums.push((tally, factor.abs()))
            }
            _ => limit = limit.with(Op::Add, term.0.clone().times(-sign * term.1)),
        }
    }
    let divisor =
        if sums.iter().all(|&(_, other)| other == factor.abs()) { factor.abs() } else { 1 };
    let gap = i128::from(op == Op::Less);
    let low =
        (op == Op::Equal || sign < 0).then(|| limit.clone().plus(gap + divisor - 1).over(divisor));
    let high = (op == Op::Equal || sign > 0).then(|| limit.plus(-gap).over(divisor));
    let tally = match sums[..] {
        [(only, _)] => only,
        _ => merge_sums(model, &sums, divisor),
    };
    model.budgets.push(Budget { tally, low, high, place: guard.place.clone() });
}

/// The parts that `+` and `-` join, each with its constant factor.
fn linear_terms<'a>(expr: &'a Expr, factor: i128, terms: &mut Vec<(&'a Expr, i128)>) {
    if let Expr::Binary(op, left, right) = expr {
        match (op, &**left, &**right) {
            (Op::Add | Op::Sub, _, _) => {
                linear_terms(left, factor, terms);
                return linear_terms(right, if *op == Op::Sub { -factor } else { factor }, terms);
            }
            (Op::Mul, &Expr::Const(constant), other) | (Op::Mul, other, &Expr::Const(constant)) => {
                if let Some(product) =
                    Op::Mul.apply(factor, constant).filter(|&product| product != 0)
                {
                    return linear_terms(other, product, terms);
                }
            }
            _ => {}
        }
    }
    terms.push((expr, factor));
}

/// A new tally that adds up these ones, each times its factor over `divisor`.
fn merge_sums(model: &mut Model, sums: &[(TallyId, i128)], divisor: i128) -> TallyId {
    let mut merged = Tally { feeds: Vec::new(), span: Span::point(0), ..model.tallies[sums[0].0] };
    for &(tally, factor) in sums {
        let tally = &model.tallies[tally];
        let factor = factor / divisor;
        merged.span = Op::Add.spread(merged.span, Op::Mul.spread(tally.span, Span::point(factor)));
        for mut feed in tally.feeds.iter().cloned() {
            feed.terms[0] = feed.terms[0].clone().times(factor);
            merged.feeds.push(feed);
        }
    }
    model.tallies.push(merged);
    model.tallies.len() - 1
}

/// Whether `add` made a budget of this guard.
pub(crate) fn covers(model: &Model, guard: &Guard) -> bool {
    let Expr::Binary(Op::Less | Op::AtMost | Op::Equal, left, right) = &guard.expr else {
        return false;
    };
    let mut terms = Vec::new();
    linear_terms(left, 1, &mut terms);
    linear_terms(right, -1, &mut terms);
    terms.iter().any(|(term, _)| {
        matches!(term, Expr::Tally(tally) if model.tallies[*tally].kind == TallyKind::Sum)
    })
}

/// The tightest limit on a sum of counts in a loop, and the most that one term can be.
pub(crate) fn shared_limit(model: &Model, id: LoopId) -> Option<(i128, i128)> {
    let blind = Intervals::blind(model);
    let inner = &model.loops[id];
    let limits = model.budgets.iter().filter_map(|budget| {
        let tally = &model.tallies[budget.tally];
        let feed = tally.feeds.iter().find(|feed| inner.fields.contains(&feed.field))?;
        let term = &feed.terms[0];
        let of_counts = term.fields().iter().any(|&field| model.fields[field].is_count());
        let is_inside = tally.owner >= id;
        if !of_counts || is_inside || matches!(term, Expr::Occurrences { .. }) {
            return None;
        }
        let Span { high: limit, .. } = blind.span(budget.high.as_ref()?);
        Some((limit, blind.span(term).high.max(1)))
    });
    limits.min_by_key(|&(limit, term)| limit / term)
}
