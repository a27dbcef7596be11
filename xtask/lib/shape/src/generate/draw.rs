//! Draws one value by its field's sampler.

use super::sampler::{Distribution, OF_NUMBERS, Sampler};
use super::{Generator, landmark};
use crate::expr::Span;
use crate::model::{Climb, Direction, FieldId, Kind, LoopId, Role};
use crate::rng::{Rng, hash_next};
use crate::{LARGEST_SIZE, Pattern, prime};

/// Of both factors of a `Distribution::Multiple`.
const MOST_FACTOR: u64 = 12;
/// After this many failed tries, values stray from their distribution, take any, and are uniform.
pub(crate) const STRAYING: usize = 2;
const ANY_DISTRIBUTION: usize = 6;
const ONLY_UNIFORM: usize = 64;

impl Generator<'_> {
    /// A value in `range`, which no condition has been asked about.
    #[inline]
    pub(super) fn draw(&mut self, id: FieldId, range: Span) -> i128 {
        let field = &self.model.fields[id];
        if self.failures == 0
            && !self.samplers.decks[id].is_empty()
            && let Some(&dealt) = self.samplers.decks[id]
                .get(self.state.passes[self.model.series(&field.loops)].index)
        {
            return range.nearest(dealt);
        }
        let wanted = field.climb.map_or(range, |climb| self.share_of_climb(climb, range));
        if !field.has_holes() {
            return self.by_role(id, wanted);
        }
        let part = self.part(id, wanted);
        let value = self.by_role(id, part);
        self.state.allowed_near(id, value, range).unwrap_or(value)
    }

    /// The start of a range, so far as this pass may use it and leave the later ones theirs.
    fn share_of_climb(&mut self, climb: Climb, range: Span) -> Span {
        let pass = self.state.passes[climb.series];
        let later = (pass.count - pass.index - 1) as i128;
        let room = (range.width() - climb.stride * later - climb.rest).max(0);
        // The first value may leap, so that not every series starts at the end of its range.
        let leaps = pass.index == 0 && self.goal.pattern.is_none() && self.rng.one_in(2);
        let turns = if leaps { 1 } else { (later + 1) * climb.climbers };
        // A value takes half of its share on average.
        let share = room.min((2 * room + self.rng.within(Span::new(0, turns - 1))) / turns);
        match climb.direction {
            Direction::Rising => Span::new(range.low, range.low + share),
            Direction::Falling => Span::new(range.high - share, range.high),
        }
    }

    /// One range of a union. By their widths, the `-1` of `-1 | 1..10^9` would never come up.
    fn part(&mut self, id: FieldId, range: Span) -> Span {
        let field = &self.model.fields[id];
        let sampler = self.samplers.by_field[id];
        let follows_the_whole =
            self.goal.pattern.is_some() && sampler.distribution != Distribution::Uniform;
        if field.parts.is_empty() || field.is_count() || follows_the_whole && self.failures == 0 {
            return range;
        }
        let has_favourite = self.goal.pattern.is_none() && sampler.salt.is_multiple_of(3);
        let index = if has_favourite && !self.rng.one_in(8) {
            (sampler.salt / 3 % field.parts.len() as u64) as usize
        } else {
            self.rng.below(field.parts.len())
        };
        let [low, high] = &field.parts[index];
        self.state.between(low, high).map_or(range, |part| range.towards(part))
    }

    #[inline]
    fn by_role(&mut self, id: FieldId, range: Span) -> i128 {
        let field = &self.model.fields[id];
        if range.is_point() {
            return range.low;
        }
        if let (Kind::Pick, Some(Pattern::Only(option)), 0) =
            (&field.kind, self.goal.pattern, self.failures)
            && range.contains(option as i128 - 1)
        {
            return option as i128 - 1;
        }
        match field.role {
            Role::Value => self.sample(id, field.innermost(), range),
            Role::Count | Role::Tests(_) => self.count(id, range),
            Role::Ceiling
                if self.samplers.by_field[id].is_exception || self.goal.value_cap.is_some() =>
            {
                self.sample(id, field.innermost(), range)
            }
            Role::Ceiling if self.goal.pattern.is_some() || self.goal.size == LARGEST_SIZE => {
                let best = self.goal.pattern.and_then(|pattern| self.count_for_edges(id, pattern));
                let top = range.nearest(best.unwrap_or(range.high));
                range.nearest(top - self.rng.below(self.failures + 1) as i128)
            }
            Role::Ceiling if self.rng.one_in(2) => self.count(id, range),
            Role::Ceiling => self.sample(id, field.innermost(), range),
        }
    }

    /// `series` is the loop along which values rise, fall or alternate.
    #[inline]
    pub(super) fn sample(&mut self, id: FieldId, series: LoopId, range: Span) -> i128 {
        let Sampler { mut distribution, stray, .. } = self.samplers.by_field[id];
        if self.failures >= STRAYING {
            return self.after_failures(id, series, range);
        }
        if stray > 0 && self.rng.one_in(stray) {
            distribution = self.rng.pick(OF_NUMBERS);
        }
        self.by_distribution(id, series, distribution, self.capped(id, range))
    }

    #[inline]
    fn capped(&self, id: FieldId, range: Span) -> Span {
        let (Some(cap), Kind::Number { places }) =
            (self.goal.value_cap, &self.model.fields[id].kind)
        else {
            return range;
        };
        let radius = cap as i128 * 10_i128.pow(*places);
        range.towards(Span::new(range.nearest(0) - radius, range.nearest(0) + radius))
    }

    /// After failures: first near the sampler, so that distinct values stay close, then anywhere.
    fn after_failures(&mut self, id: FieldId, series: LoopId, range: Span) -> i128 {
        match self.failures {
            ..ANY_DISTRIBUTION => {
                let centre = self.by_distribution(
                    id,
                    series,
                    self.samplers.by_field[id].distribution,
                    self.capped(id, range),
                );
                let radius = (self.state.passes[series].index + self.failures) as i128;
                self.rng.within(range.towards(Span::new(centre - radius, centre + radius)))
            }
            ..ONLY_UNIFORM if self.rng.one_in(2) => {
                let distribution = self.rng.pick(OF_NUMBERS);
                self.by_distribution(id, series, distribution, range)
            }
            _ => self.rng.within(range),
        }
    }

    #[inline]
    fn by_distribution(
        &mut self,
        id: FieldId,
        series: LoopId,
        distribution: Distribution,
        range: Span,
    ) -> i128 {
        let rng = &mut self.rng;
        let salt = self.samplers.by_field[id].salt;
        let near =
            |centre: i128, radius| range.towards(Span::new(centre - radius, centre + radius));
        let salted = |key: usize| Rng::new(hash_next(salt, key as i128)).within(range);
        let pass = self.state.passes[series];
        let span = match distribution {
            Distribution::Uniform => range,
            Distribution::Small(radius) => {
                // Half of the rounds take decimals in whole units.
                if let Kind::Number { places: places @ 1.. } = self.model.fields[id].kind
                    && salt.is_multiple_of(2)
                {
                    let unit = 10_i128.pow(places);
                    let units = range.nearest(0) / unit + rng.within(Span::new(-radius, radius));
                    let mirrored = if range.contains(units * unit) { units } else { -units };
                    return range.nearest(mirrored * unit);
                }
                near(range.nearest(0), radius)
            }
            Distribution::Top(radius) => near(range.high, radius),
            Distribution::Bottom(radius) => near(range.low, radius),
            Distribution::Ends(radius) => near(rng.pick(&[range.low, range.high]), radius),
            Distribution::AnyMagnitude => {
                let bits = rng.below(range.width().max(1).ilog2() as usize + 2);
                near(range.nearest(0), 1 << bits)
            }
            Distribution::Round => {
                let base: i128 = rng.pick(&[2, 10]);
                let power =
                    base.pow(rng.below(range.magnitude().max(1).ilog(base) as usize + 1) as u32);
                let is_negative = range.low < 0 && (range.high <= 0 || rng.one_in(2));
                near(if is_negative { -power } else { power }, 1)
            }
            Distribution::Landmark => landmark::draw(rng, range).map_or(range, Span::point),
            Distribution::Colliding => {
                let pass = self.state.passes[self.model.series(&self.model.fields[id].loops)];
                landmark::colliding(range, pass).map_or(range, |key| near(key, 0))
            }
            Distribution::Square => {
                let root = range.high.max(1).isqrt();
                let most = root >> rng.below(root.ilog2() as usize + 1);
                let square = rng.within(Span::new(1, most)).pow(2);
                near(square, rng.pick(&[0, 0, 1]))
            }
            Distribution::Multiple => {
                let factor = 2 + i128::from(salt % MOST_FACTOR);
                let first = range.nearest(0) / factor;
                near(factor * (first + rng.within(Span::new(1, MOST_FACTOR.into()))), 0)
            }
            Distribution::Few(kinds) => return salted(rng.below(kinds)),
            Distribution::Skewed(odds) if rng.one_in(odds) => range,
            Distribution::Skewed(_) => return salted(0),
            Distribution::Echo => match self.state.values[rng.below(id + 1)] {
                earlier if range.contains(earlier) => near(earlier, rng.pick(&[0, 1])),
                _ => range,
            },
            Distribution::Rising => slice(range, pass.index, pass.count),
            Distribution::Falling => slice(range, pass.count - 1 - pass.index, pass.count),
            Distribution::Alternating => Span::point([range.high, range.low][pass.index % 2]),
            Distribution::LongRuns => {
                return salted(pass.index / (pass.count.isqrt().max(pass.count / 8) + 1));
            }
            Distribution::BelowTop => near(range.high - 1, 0),
            Distribution::Half => near(range.low.midpoint(range.high), 0),
            Distribution::SquareRoot => near(range.high.max(0).isqrt(), 0),
            Distribution::LargestPrime => return self.largest_prime(range),
            Distribution::Corridor { is_inverse } => {
                let row = self.state.passes[self.model.parent(series)].index;
                let gap = if row % 4 == 1 { pass.count - 1 } else { 0 };
                let is_wall = row % 2 == 1 && pass.index != gap;
                near(range.low + i128::from(is_wall != is_inverse), 0)
            }
        };
        rng.within(span)
    }

    /// The top of the range, if it holds no prime.
    fn largest_prime(&mut self, range: Span) -> i128 {
        let known =
            self.samplers.last_prime.filter(|&(last, _)| last == range).map(|(_, prime)| prime);
        let prime = known.or_else(|| prime::first(range.high, range.low)).unwrap_or(range.high);
        self.samplers.last_prime = Some((range, prime));
        prime
    }
}

/// One of `count` equal parts of a range, which overlap if it is too short.
fn slice(range: Span, index: usize, count: usize) -> Span {
    let values = range.width() + 1;
    let length = values / count as i128;
    // What is left over is spread evenly. Dividing it as `u64` is much the quicker.
    let spare = (values - length * count as i128) as u64;
    let start = |index: usize| {
        range.low + length * index as i128 + i128::from(spare * index as u64 / count as u64)
    };
    let low = start(index);
    Span::new(low, low.max(start(index + 1) - 1))
}
