//! Draws a value so that the conditions on it can still be met, and so that it takes about its
//! share of each sum. Chance alone would never meet `sum(n) <= C` or `n * m <= C` at full size.

use super::{Drawn, Generator, unmet};
use crate::Pattern;
use crate::expr::{Expr, HUGE, Span};
use crate::intervals::Intervals;
use crate::model::{Budget, FieldId, Place};

/// How often a search may close in on a value that then turns out not to fit.
const FALSE_LEADS: usize = 24;
/// How many plain values take as long as steering one, and as a search for one.
const STEERING_COST: usize = 20;
const SEARCH_COST: usize = 200;

/// What a value should do beyond being legal.
#[derive(Clone, Copy)]
struct Aim<'a> {
    /// The amount that it should add to each of its field's budgets.
    shares: &'a [Span],
    balanced: bool,
    /// Whether it leaves room for the later fields that a design holds at one end.
    heeds_held: bool,
}

const LEGAL: Aim = Aim { shares: &[], balanced: false, heeds_held: false };

impl<'a> Generator<'a> {
    pub(super) fn steer(&mut self, id: FieldId, range: Span) -> Drawn<'a, i128> {
        let model = self.model;
        let field = &model.fields[id];
        self.meter.surcharge += STEERING_COST;
        let mut fair = range;
        let mut shares = Vec::with_capacity(field.budgets.len());
        for &budget in &field.budgets {
            let budget = &model.budgets[budget];
            let share = self.share(budget, id, range);
            let mut terms = self.terms_now(budget, id);
            if terms.next() == Some(&Expr::Field(id)) && terms.next().is_none() {
                fair = fair.towards(share);
            }
            shares.push(share);
        }
        // A count's distance from its least value follows the size, so only its top is lowered.
        let drawn = if field.is_count() {
            fair.nearest(self.draw(id, Span::new(range.low, fair.high)))
        } else {
            self.draw(id, fair)
        };
        // A name that is held at one end is not to be balanced with the others.
        let is_held = self.samplers.held.get(id).is_some_and(Option::is_some);
        let balanced = self.samplers.style.balanced && field.is_count() && !is_held;
        let fair = Aim { shares: &shares, ..LEGAL };
        for aim in [Aim { balanced, heeds_held: true, ..fair }, fair, LEGAL] {
            if let Some(value) = self.search(id, range, drawn, aim) {
                return Ok(value);
            }
        }
        Err(unmet(self.obstacle(id, Span::point(drawn), LEGAL).unwrap_or(&field.place)))
    }

    /// How much the present pass should add to a sum, when `id` is the next field.
    pub(super) fn share(&mut self, budget: &Budget, id: FieldId, range: Span) -> Span {
        let intervals = Intervals::at(&self.state, id, Some(range));
        let ahead = intervals.ahead(&self.state, budget.tally);
        let total = self.state.total(budget.tally);
        let limits = limits(budget, &intervals);
        let most = limits.high - total - ahead.later.low;
        let legal = Span::new(limits.low - total - ahead.later.high, most);
        if self.samplers.style.greedy || ahead.turns == 0 {
            return legal;
        }
        // Each turn gets an equal part of what is spare, rounded by chance. Unless a pattern
        // wants them even, the part varies from nothing to double.
        let turns = ahead.turns + 1;
        let rounding = self.rng.within(Span::new(0, ahead.turns));
        let is_count = self.model.fields[id].is_count();
        let is_even =
            self.goal.pattern.is_some_and(|pattern| is_count || pattern != Pattern::Random);
        let quarters = if is_even { 4 } else { self.rng.below(9) as i128 };
        let portion = |spare: i128| {
            let spare = spare.clamp(0, HUGE);
            let varied = if spare < turns { spare } else { spare * quarters / 4 };
            ahead.now.low + (varied + rounding) / turns
        };
        let needed = limits.low - total - ahead.later.low - ahead.now.low;
        let spare = most - ahead.now.low;
        // A value is left alone while the later ones can easily make up for it.
        let margin = ahead.later.width() / 4;
        if !is_count && margin > 0 && spare >= margin && ahead.later.width() - needed >= margin {
            return legal;
        }
        legal.towards(Span::new(portion(needed), portion(spare)))
    }

    /// `value` if it keeps the field's conditions within reach, or else another that does.
    pub(super) fn legal_near(&mut self, id: FieldId, range: Span, value: i128) -> Option<i128> {
        self.search(id, range, value, LEGAL)
    }

    /// `drawn` if it suits the aim, or else another value in `range`.
    fn search(&mut self, id: FieldId, range: Span, drawn: i128, aim: Aim) -> Option<i128> {
        if self.obstacle(id, Span::point(drawn), aim).is_none() {
            return Some(drawn);
        }
        self.meter.work += 1;
        self.meter.surcharge += SEARCH_COST;
        let below = self.nearest_fit(id, drawn, range.low, aim);
        if self.model.fields[id].is_count() {
            return below.or_else(|| self.nearest_fit(id, drawn, range.high, aim));
        }
        let above = self.nearest_fit(id, drawn, range.high, aim);
        let (nearest, side) = match (below, above) {
            (Some(below), Some(above)) => return Some(self.rng.pick(&[below, above])),
            (Some(below), None) => (below, Span::new(range.low, below)),
            (None, Some(above)) => (above, Span::new(above, range.high)),
            (None, None) => return None,
        };
        // Always taking the nearest would put most values right at the limit.
        let again = self.draw(id, side);
        Some(if self.obstacle(id, Span::point(again), aim).is_none() { again } else { nearest })
    }

    /// The first value that suits the aim on the way from `from` to `to`.
    fn nearest_fit(&self, id: FieldId, from: i128, to: i128, aim: Aim) -> Option<i128> {
        let direction = (to - from).signum();
        let at = |distance: i128| Span::point(from + direction * distance);
        let may_fit = |near, far| self.obstacle(id, at(near).hull(at(far)), aim).is_none();
        let end = (to - from).abs();
        let mut near = 1;
        for _ in 0..FALSE_LEADS {
            if near > end || !may_fit(near, end) {
                return None;
            }
            let mut stride = 1;
            let mut far = near;
            while far < end && !may_fit(near, far) {
                near = far + 1;
                far = (far + stride).min(end);
                stride *= 2;
            }
            while near < far {
                let middle = near + (far - near) / 2;
                if may_fit(near, middle) { far = middle } else { near = middle + 1 }
            }
            if may_fit(near, near) {
                return Some(at(near).low);
            }
            near += 1;
        }
        None
    }

    /// A condition or a share that no value in `trial` can meet.
    fn obstacle(&self, id: FieldId, trial: Span, aim: Aim) -> Option<&'a Place> {
        let model = self.model;
        let field = &model.fields[id];
        if field.has_holes() && self.state.first_allowed(id, trial.low, trial.high).is_none() {
            return Some(&field.place);
        }
        let plain = Intervals::at(&self.state, id, Some(trial));
        let hoped = if aim.balanced { plain.balanced() } else { plain };
        let hoped = if aim.heeds_held { hoped.holding(&self.samplers.held) } else { hoped };
        for &guard in &field.guards {
            let guard = &model.guards[guard];
            let intervals = if guard.stated { hoped } else { plain };
            if !intervals.allows(&guard.expr) {
                return Some(&guard.place);
            }
        }
        for (index, &budget) in field.budgets.iter().enumerate() {
            let budget = &model.budgets[budget];
            let ahead = plain.ahead(&self.state, budget.tally);
            let total = self.state.total(budget.tally);
            let reach = Span::new(
                total + ahead.now.low + ahead.later.low,
                total + ahead.now.high + ahead.later.high,
            );
            let now =
                if aim.balanced { hoped.ahead(&self.state, budget.tally).now } else { ahead.now };
            let is_fair = self.terms_now(budget, id).next().is_none()
                || aim.shares.get(index).is_none_or(|share| share.meets(now));
            if !is_fair || !reach.meets(limits(budget, &plain)) {
                return Some(&budget.place);
            }
        }
        None
    }

    /// The terms that the sum has yet to gain in this pass of the field's loop.
    fn terms_now(&self, budget: &Budget, id: FieldId) -> impl Iterator<Item = &'a Expr> + use<'a> {
        let model = self.model;
        let own = model.fields[id].innermost();
        let feeds = model.tallies[budget.tally].feeds.iter();
        let now = feeds
            .filter(move |feed| feed.field >= id && model.fields[feed.field].innermost() == own);
        now.map(|feed| &feed.terms[0])
    }
}

fn limits(budget: &Budget, intervals: &Intervals) -> Span {
    let unlimited = 4 * HUGE;
    Span::new(
        budget.low.as_ref().map_or(-unlimited, |low| intervals.span(low).low),
        budget.high.as_ref().map_or(unlimited, |high| intervals.span(high).high),
    )
}
