//! Counts follow the size: the least at 1, the largest at 100, and geometric in between.

use super::Generator;
use super::draw::STRAYING;
use super::sampler::Spread;
use crate::expr::{HUGE, Span};
use crate::model::{FieldId, Kind, Loop, LoopKind, Model, Role};
use crate::pattern::THUE_MORSE_LENGTH;
use crate::{Design, LARGEST_SIZE, Pattern, plan};
use std::cmp::Reverse;

/// Most bugs show with a handful of elements, so small sizes get to this many quickly.
const HANDFUL: i128 = 7;
/// A count in a small test, when no limit on their sum says what small is.
const SMALL_TEST: i128 = 10;
/// The binary places of the logarithms below. Floats would differ between platforms.
const POINT: u32 = 16;

impl Generator<'_> {
    pub(super) fn count(&mut self, id: FieldId, range: Span) -> i128 {
        let field = &self.model.fields[id];
        if self.samplers.by_field[id].is_exception && self.failures < STRAYING {
            let allowed = Span::new(range.low, self.ceiling(id, range));
            return self.sample(id, field.innermost(), allowed);
        }
        if let Some(pattern) = self.goal.pattern {
            return self.count_in_pattern(id, range, pattern);
        }
        let is_tests = matches!(field.role, Role::Tests(_));
        let mut allowed = Span::new(range.low, self.ceiling(id, range));
        if self.goal.size == LARGEST_SIZE
            && !is_tests
            && self.failures == 0
            && self.samplers.style.full
        {
            return allowed.high;
        }
        // A graph needs more edges than vertices to be dense.
        if self.samplers.style.dense && field.is_dependent() {
            allowed.high = range.nearest(allowed.high + allowed.width().min(4 * HANDFUL) * 2);
        }
        let spread = if self.failures >= STRAYING {
            Spread::Anywhere
        } else {
            self.samplers.by_field[id].spread
        };
        let upper_half = Span::new(allowed.high - allowed.width() / 2, allowed.high);
        match spread {
            Spread::Top => allowed.high,
            Spread::UpperHalf => self.rng.within(upper_half),
            Spread::Anywhere => self.rng.within(allowed),
            Spread::Round => {
                let power = 1 << allowed.high.max(1).ilog2();
                self.rng.within(allowed.towards(Span::new(power - 1, power + 1)))
            }
            Spread::AnyMagnitude => {
                let bits = self.rng.below(allowed.width().max(1).ilog2() as usize + 1);
                allowed.low + self.rng.within(Span::new(0, allowed.width().min(2 << bits)))
            }
        }
    }

    fn count_in_pattern(&mut self, id: FieldId, range: Span, pattern: Pattern) -> i128 {
        let field = &self.model.fields[id];
        let mut tests = self.model.fields.iter().filter_map(|other| match other.role {
            Role::Tests(inner) if field.loops.contains(&inner) => Some((other, inner)),
            _ => None,
        });
        let wanted = match (field.role, pattern) {
            (Role::Tests(_), Pattern::OneBig) => 1,
            (Role::Tests(_), Pattern::ManySmall) if tests.next().is_none() => {
                self.ceiling(id, range)
            }
            (Role::Tests(inner), _) => match plan::shared_limit(self.model, inner) {
                // Just enough tests to fill the limit when each is as large as it can be.
                Some((limit, term)) => (limit / term).max(1),
                None if self.goal.governor == Some(id) => self.ceiling(id, range),
                None => range.high,
            },
            (_, Pattern::ManySmall) => match tests.next() {
                Some((tests, inner)) => plan::shared_limit(self.model, inner)
                    .map_or(SMALL_TEST, |(limit, _)| limit / tests.span.high.max(1)),
                None => self.ceiling(id, range),
            },
            _ => self.ceiling(id, range),
        };
        let is_plain = self.goal.design.is_some_and(|design| design.exceptions.is_empty());
        let is_second = is_plain && field.role == Role::Count && self.goal.governor != Some(id);
        let is_length =
            |inner: &Loop| inner.kind == LoopKind::Word && inner.governors.contains(&id);
        let wanted = match pattern {
            Pattern::PartCopy | Pattern::LastDiffers if is_second => wanted / 2,
            Pattern::ThueMorse if self.model.loops.iter().any(is_length) => THUE_MORSE_LENGTH,
            _ => self.count_for_edges(id, pattern).map_or(wanted, |best| best.min(wanted)),
        };
        let wanted = range.nearest(wanted);
        let slack = (self.failures as i128).min(wanted - range.low);
        wanted - self.rng.within(Span::new(0, slack))
    }

    /// The most that the size allows.
    fn ceiling(&self, id: FieldId, range: Span) -> i128 {
        let width = self.model.fields[id].span.width();
        let early =
            if self.goal.pattern.is_some() { 0 } else { (i128::from(self.goal.size) + 1) / 2 };
        let early = if self.goal.size == 1 { 0 } else { early.min(HANDFUL) };
        let extra = grown(width, self.goal.size).max(early) + self.failures as i128 / 4;
        range.nearest(range.low + extra)
    }
}

/// The count that can be largest, among those that the design lets grow with the size.
pub(crate) fn governor(model: &Model, design: &Design) -> Option<FieldId> {
    let rank = |id: FieldId| {
        let field = &model.fields[id];
        let is_plain =
            !field.is_fixed() && !field.is_given() && !matches!(field.kind, Kind::Choice(_));
        let standing = match (field.role, design.pattern) {
            _ if design.exception(&field.name) == Some(Pattern::AllSmallest) => return None,
            (Role::Tests(_), Pattern::ManySmall) => HUGE,
            (Role::Tests(_), Pattern::OneBig) => return None,
            (Role::Tests(inner), _) if plan::shared_limit(model, inner).is_some() => return None,
            (Role::Tests(_), _) => field.span.high / SMALL_TEST,
            (Role::Count, _) if is_plain => field.span.high,
            _ => return None,
        };
        Some((standing, Reverse(id)))
    };
    (0..model.fields.len()).filter_map(rank).max().map(|(_, Reverse(id))| id)
}

/// About `(width + 1)^t - 1`, where `t` runs from 0 to 1 with the size.
pub(crate) fn grown(width: i128, size: u8) -> i128 {
    if size >= LARGEST_SIZE {
        return width;
    }
    let one = 1_u128 << POINT;
    let values = width.clamp(0, u64::MAX.into()) as u128 + 1;
    let whole = values.ilog2();
    let logarithm = u128::from(whole) * one + (values << POINT >> whole) - one;
    let part = logarithm * u128::from(size.saturating_sub(1)) / u128::from(LARGEST_SIZE - 1);
    ((one + part % one) << (part / one) >> POINT) as i128 - 1
}
