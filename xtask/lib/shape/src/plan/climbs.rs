//! Finds the fields that `prev` or an order pushes on from pass to pass, as in
//! `l: prev(r) + 1..m, r: l..m`. Drawn freely, they would use up their range in a few passes.

use crate::expr::{Expr, Op};
use crate::intervals::Intervals;
use crate::model::{Climb, Direction, Field, FieldId, Guard, Kind, Model};

/// A previous value so far out that no other limit decides the next.
const FAR: i128 = 10_i128.pow(30);

pub(crate) fn find(model: &mut Model) {
    for previous in 0..model.fields.len() {
        for direction in [Direction::Rising, Direction::Falling] {
            follow(model, previous, direction);
        }
    }
}

/// The end of the range that the field is pushed from, and the one that it is pushed towards.
fn ends(field: &Field, direction: Direction) -> [&Expr; 2] {
    match direction {
        Direction::Rising => [&field.low, &field.high],
        Direction::Falling => [&field.high, &field.low],
    }
}

fn follow(model: &mut Model, previous: FieldId, direction: Direction) -> Option<()> {
    let Kind::Previous { tally, first } = &model.fields[previous].kind else { return None };
    let last = model.tallies[*tally].feeds.first()?.field;
    let series = model.fields[previous].innermost();
    let chain = chain(model, previous, last, direction);
    let (_, end) = chain.iter().find(|(id, _)| *id == last)?;

    let start = Expr::Field(previous);
    let moved = |value: &Expr| {
        let blind = Intervals::blind(model);
        match direction {
            Direction::Rising => blind.span(&value.replaced(&start, &Expr::Const(FAR))).low - FAR,
            Direction::Falling => {
                -FAR - blind.span(&value.replaced(&start, &Expr::Const(-FAR))).high
            }
        }
    };
    let stride = Some(moved(end)).filter(|stride| (0..FAR / 1_000_000_000).contains(stride))?;
    let climbers = chain.len() as i128;
    let mut climbs = Vec::new();
    for (id, value) in &chain {
        let [_, goal] = ends(&model.fields[*id], direction);
        let pushes =
            |other: &FieldId| *other == previous || chain.iter().any(|link| link.0 == *other);
        if !goal.fields().iter().any(pushes) {
            let rest = (stride - moved(value)).clamp(0, stride);
            climbs.push((*id, Climb { series, direction, stride, rest, climbers }));
        }
    }

    // The range must have room for every pass.
    let inner = &model.loops[series];
    let field = &model.fields[last];
    let needed = inner.count.clone().plus(-1).times(stride);
    let [_, goal] = ends(field, direction);
    let expr = match (direction, end.replaced(&start, first)) {
        (Direction::Rising, least) => least.with(Op::Add, needed).with(Op::AtMost, goal.clone()),
        (Direction::Falling, most) => goal.clone().with(Op::Add, needed).with(Op::AtMost, most),
    };
    if stride > 0 && field.innermost() == series && expr.precedes(inner.fields.start) {
        let loops = model.loops[model.parent(series)].path.clone();
        model.guards.push(Guard { expr, place: field.place.clone(), loops, stated: false });
    }
    for (id, climb) in climbs {
        model.fields[id].climb = Some(climb);
    }
    Some(())
}

/// The fields up to `last` that `previous` pushes, each with its nearest value in terms of that.
fn chain(
    model: &Model,
    previous: FieldId,
    last: FieldId,
    direction: Direction,
) -> Vec<(FieldId, Expr)> {
    /// Each link may double the size of an expression.
    const MOST_LINKS: usize = 6;
    let mut chain: Vec<(FieldId, Expr)> = Vec::new();
    for id in previous + 1..=last {
        let [near, _] = ends(&model.fields[id], direction);
        let value = chain
            .iter()
            .fold(near.clone(), |value, (link, known)| value.replaced(&Expr::Field(*link), known));
        if value.fields().contains(&previous) && chain.len() < MOST_LINKS {
            chain.push((id, value));
        }
    }
    chain
}
