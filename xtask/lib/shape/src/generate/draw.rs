//! Draws one value by its field's habit.

use super::super::expr::Span;
use super::super::model::{Climb, Direction, FieldId, Kind, LoopId, Role};
use super::super::rng::{Rng, hash_next};
use super::super::{LARGEST_SIZE, Pattern, prime};
use super::Generator;
use super::habit::{Habit, NUMBER_TASTES, Taste};

/// Of both factors of a `Taste::Multiple`.
const MOST_FACTOR: u64 = 12;
/// From these strains on, values stray from their habit, take any habit, and are uniform.
pub(crate) const STRAYING: usize = 2;
const ANY_HABIT: usize = 6;
const NO_HABIT: usize = 64;

impl Generator<'_> {
    /// A value in `range`, which no condition has been asked about.
    #[inline]
    pub(super) fn draw(&mut self, id: FieldId, range: Span) -> i128 {
        let field = &self.model.fields[id];
        if self.strain == 0
            && !self.decks[id].is_empty()
            && let Some(&dealt) = self.decks[id].get(self.state.passes[field.innermost()].index)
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
        let leaps = pass.index == 0 && self.pattern.is_none() && self.rng.one_in(2);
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
        let habit = self.habits[id];
        let follows_the_whole = self.pattern.is_some() && habit.taste != Taste::Uniform;
        if field.parts.is_empty() || field.is_count() || follows_the_whole && self.strain == 0 {
            return range;
        }
        let has_favourite = self.pattern.is_none() && habit.salt.is_multiple_of(3);
        let index = if has_favourite && !self.rng.one_in(8) {
            (habit.salt / 3 % field.parts.len() as u64) as usize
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
            (&field.kind, self.pattern, self.strain)
            && range.contains(option as i128 - 1)
        {
            return option as i128 - 1;
        }
        match field.role {
            Role::Value => self.by_habit(id, field.innermost(), range),
            Role::Count | Role::Tests(_) => self.count(id, range),
            Role::Ceiling if self.habits[id].is_exception || self.value_cap.is_some() => {
                self.by_habit(id, field.innermost(), range)
            }
            Role::Ceiling if self.pattern.is_some() || self.size == LARGEST_SIZE => {
                range.nearest(range.high - self.rng.below(self.strain + 1) as i128)
            }
            Role::Ceiling if self.rng.one_in(2) => self.count(id, range),
            Role::Ceiling => self.by_habit(id, field.innermost(), range),
        }
    }

    /// `series` is the loop along which values rise, fall or alternate.
    #[inline]
    pub(super) fn by_habit(&mut self, id: FieldId, series: LoopId, range: Span) -> i128 {
        let Habit { mut taste, stray, .. } = self.habits[id];
        if self.strain >= STRAYING {
            return self.strained(id, series, range);
        }
        if stray > 0 && self.rng.one_in(stray) {
            taste = self.rng.pick(NUMBER_TASTES);
        }
        self.by_taste(id, series, taste, self.capped(id, range))
    }

    #[inline]
    fn capped(&self, id: FieldId, range: Span) -> Span {
        let (Some(cap), Kind::Number { places }) = (self.value_cap, &self.model.fields[id].kind)
        else {
            return range;
        };
        let radius = cap as i128 * 10_i128.pow(*places);
        range.towards(Span::new(range.nearest(0) - radius, range.nearest(0) + radius))
    }

    /// After failures: first near the habit, so that distinct values stay close, then anywhere.
    fn strained(&mut self, id: FieldId, series: LoopId, range: Span) -> i128 {
        match self.strain {
            ..ANY_HABIT => {
                let centre =
                    self.by_taste(id, series, self.habits[id].taste, self.capped(id, range));
                let radius = (self.state.passes[series].index + self.strain) as i128;
                self.rng.within(range.towards(Span::new(centre - radius, centre + radius)))
            }
            ..NO_HABIT if self.rng.one_in(2) => {
                let taste = self.rng.pick(NUMBER_TASTES);
                self.by_taste(id, series, taste, range)
            }
            _ => self.rng.within(range),
        }
    }

    #[inline]
    fn by_taste(&mut self, id: FieldId, series: LoopId, taste: Taste, range: Span) -> i128 {
        let rng = &mut self.rng;
        let salt = self.habits[id].salt;
        let near =
            |centre: i128, radius| range.towards(Span::new(centre - radius, centre + radius));
        let salted = |key: usize| Rng::new(hash_next(salt, key as i128)).within(range);
        let pass = self.state.passes[series];
        let span = match taste {
            Taste::Uniform => range,
            Taste::Small(radius) => {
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
            Taste::Top(radius) => near(range.high, radius),
            Taste::Bottom(radius) => near(range.low, radius),
            Taste::Ends(radius) => near(rng.pick(&[range.low, range.high]), radius),
            Taste::AnyMagnitude => {
                let bits = rng.below(range.width().max(1).ilog2() as usize + 2);
                near(range.nearest(0), 1 << bits)
            }
            Taste::Round => {
                let base: i128 = rng.pick(&[2, 10]);
                let power =
                    base.pow(rng.below(range.magnitude().max(1).ilog(base) as usize + 1) as u32);
                let is_negative = range.low < 0 && (range.high <= 0 || rng.one_in(2));
                near(if is_negative { -power } else { power }, 1)
            }
            Taste::Square => {
                let root = range.high.max(1).isqrt();
                let most = root >> rng.below(root.ilog2() as usize + 1);
                let square = rng.within(Span::new(1, most)).pow(2);
                near(square, rng.pick(&[0, 0, 1]))
            }
            Taste::Multiple => {
                let factor = 2 + i128::from(salt % MOST_FACTOR);
                let first = range.nearest(0) / factor;
                near(factor * (first + rng.within(Span::new(1, MOST_FACTOR.into()))), 0)
            }
            Taste::Few(kinds) => return salted(rng.below(kinds)),
            Taste::Skewed(odds) if rng.one_in(odds) => range,
            Taste::Skewed(_) => return salted(0),
            Taste::Echo => match self.state.values[rng.below(id + 1)] {
                earlier if range.contains(earlier) => near(earlier, rng.pick(&[0, 1])),
                _ => range,
            },
            Taste::Rising => slice(range, pass.index, pass.count),
            Taste::Falling => slice(range, pass.count - 1 - pass.index, pass.count),
            Taste::Alternating => Span::point([range.high, range.low][pass.index % 2]),
            Taste::LongRuns => {
                return salted(pass.index / (pass.count.isqrt().max(pass.count / 8) + 1));
            }
            Taste::BelowTop => near(range.high - 1, 0),
            Taste::Half => near(range.low.midpoint(range.high), 0),
            Taste::SquareRoot => near(range.high.max(0).isqrt(), 0),
            Taste::LargestPrime => return self.largest_prime(range),
            Taste::Corridor { is_inverse } => {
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
        let known = self.last_prime.filter(|&(last, _)| last == range).map(|(_, prime)| prime);
        let prime = known.or_else(|| prime::first(range.high, range.low)).unwrap_or(range.high);
        self.last_prime = Some((range, prime));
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
