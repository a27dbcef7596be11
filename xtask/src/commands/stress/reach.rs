//! How far the reference can go, learnt from how it fares.
//!
//! A seed fixes a sequence of rounds, and the reach only chooses among them. Where the reference
//! is quick, all are played. Beyond that a few are, and it is asked about those unless it has given
//! up on a smaller input.

use std::ops::RangeInclusive;
use std::time::Duration;
use xtask_judge::Round;
use xtask_shape::{LARGEST_SIZE, Scale, value_cap};

/// One in this many of the rounds where the reference is not quick is played.
const THINNING: usize = 31;
/// A run is quick within this many times the quickest, plus a margin that hides a busy machine.
const QUICK_FACTOR: u32 = 3;
const QUICK_MARGIN: Duration = Duration::from_millis(40);
/// The reference gets this many times its quickest run, within `PATIENCE`, but never less than a
/// run takes that is twice too slow to be quick.
const PATIENCE_FACTOR: u32 = 20;
const PATIENCE: RangeInclusive<Duration> = Duration::from_millis(200)..=Duration::from_secs(1);
/// A reference that gives up this often without ever answering is of no use.
const MOST_STRIKES: u32 = 4;
/// No brute force is slow because of a count this small.
const TINY_COUNT: u128 = 4;

/// How long the reference is waited for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Waiting {
    /// The jury's whole time, as for a replay.
    Always,
    /// The jury's whole time until it has shown its speed.
    AtFirst,
    /// The search ends by the clock, so that one long wait could use all of it.
    Briefly,
}

#[derive(Clone)]
pub(crate) struct Reach {
    waiting: Waiting,
    quickest: Option<Duration>,
    /// The rounds where it is quick.
    quick_size: u8,
    quick_value: Option<u128>,
    /// The most that it has answered quickly, and at all.
    quick: Scale,
    answered: Scale,
    /// It is not asked about an input that is as large as one of these.
    too_large: Vec<Scale>,
    strikes: u32,
    /// Whether it has called an input illegal, so that one which it has not seen may be.
    pub skips: bool,
}

/// What made a run slow.
enum Blame {
    Count,
    Value,
    Either,
    /// Inputs as large have gone well.
    Neither,
}

impl Reach {
    pub(crate) fn new(waiting: Waiting) -> Self {
        Self {
            waiting,
            quickest: None,
            quick_size: LARGEST_SIZE,
            quick_value: None,
            quick: Scale::default(),
            answered: Scale::default(),
            too_large: Vec::new(),
            strikes: 0,
            skips: false,
        }
    }

    pub(crate) fn quick_size(&self) -> u8 {
        self.quick_size
    }

    pub(crate) fn is_worth_playing(&self, index: usize, round: Round) -> bool {
        self.is_quick_on(round) || index.is_multiple_of(THINNING)
    }

    pub(crate) fn is_quick_on(&self, round: Round) -> bool {
        let has_small_values = self
            .quick_value
            .is_none_or(|most| value_cap(round.seed, round.size).is_some_and(|cap| cap <= most));
        round.size <= self.quick_size && has_small_values
    }

    /// Its first answer tells whether it works at all, so that input must have small values.
    pub(crate) fn is_too_early_for(&self, round: Round) -> bool {
        self.waiting != Waiting::Always
            && !self.has_answered()
            && value_cap(round.seed, round.size).is_none()
    }

    pub(crate) fn covers(&self, scale: Scale) -> bool {
        !self.too_large.iter().any(|least| least.is_within(scale))
    }

    pub(crate) fn has_answered(&self) -> bool {
        self.quickest.is_some()
    }

    /// Whether it has shown that it cannot answer even the smallest inputs.
    pub(crate) fn is_hopeless(&self) -> bool {
        !self.has_answered() && (self.waiting != Waiting::Briefly || self.strikes >= MOST_STRIKES)
    }

    /// `None` stands for the jury's time limit.
    pub(crate) fn patience(&self) -> Option<Duration> {
        match (self.waiting, self.quickest) {
            (Waiting::Always, _) | (Waiting::AtFirst, None) => None,
            (Waiting::Briefly, None) => Some(*PATIENCE.end() * (1 << self.strikes)),
            (_, Some(quickest)) => {
                let usual = (quickest * PATIENCE_FACTOR).clamp(*PATIENCE.start(), *PATIENCE.end());
                Some(usual.max(2 * quick_time(quickest)))
            }
        }
    }

    /// Says whether that changes what is played or asked.
    pub(crate) fn answered(&mut self, round: Round, scale: Scale, time: Duration) -> bool {
        let is_first = !self.has_answered();
        let quickest = self.quickest.map_or(time, |quickest| quickest.min(time));
        self.quickest = Some(quickest);
        self.answered = self.answered.hull(scale);
        if time <= quick_time(quickest) {
            self.quick = self.quick.hull(scale);
            return is_first;
        }
        self.narrow(round, scale)
    }

    /// Says whether that changes what is played or asked.
    pub(crate) fn gave_up(&mut self, round: Round, scale: Scale) -> bool {
        if !self.has_answered() {
            self.strikes += 1;
            return true;
        }
        let least = match blame(scale, self.answered) {
            Blame::Count => Some(Scale { value: 0, ..scale }),
            Blame::Value => Some(Scale { count: 0, ..scale }),
            Blame::Either => Some(scale),
            Blame::Neither => None,
        };
        self.too_large.extend(least);
        self.narrow(round, scale) || least.is_some()
    }

    fn narrow(&mut self, round: Round, scale: Scale) -> bool {
        let before = (self.quick_size, self.quick_value);
        let is_value = match blame(scale, self.quick) {
            Blame::Count => false,
            Blame::Value => true,
            Blame::Either => return false,
            Blame::Neither => scale.count <= TINY_COUNT && scale.value > 0,
        };
        if is_value {
            let cap = value_cap(round.seed, round.size).unwrap_or(u128::MAX);
            let most = scale.value.min(cap) / 2;
            self.quick_value = Some(self.quick_value.map_or(most, |old| old.min(most)));
        } else {
            let below = round.size - 1 - round.size / 16;
            self.quick_size = self.quick_size.min(below).max(1);
        }
        before != (self.quick_size, self.quick_value)
    }
}

/// The longest run that still counts as quick.
pub(crate) fn quick_time(quickest: Duration) -> Duration {
    quickest * QUICK_FACTOR + QUICK_MARGIN
}

fn blame(slow: Scale, fine: Scale) -> Blame {
    let is_count_new = slow.count > fine.count && (slow.count > TINY_COUNT || slow.value == 0);
    match (is_count_new, slow.value / 2 > fine.value) {
        (true, false) => Blame::Count,
        (false, true) => Blame::Value,
        (true, true) => Blame::Either,
        (false, false) => Blame::Neither,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::stress::schedule::Schedule;
    use xtask_shape::Shape;

    /// Of ten seconds' search with a reference that takes so many nanoseconds beyond its start:
    /// the number of answers, and the most that they reached.
    fn simulate(shape: &str, nanoseconds: impl Fn(Scale) -> f64) -> (u32, Scale) {
        const START: Duration = Duration::from_millis(10);
        let shape = Shape::parse(shape).unwrap();
        let schedule = Schedule::new(1, 1..=LARGEST_SIZE, true);
        let mut reach = Reach::new(Waiting::Briefly);
        let mut spent = Duration::ZERO;
        let mut answers = 0;
        for index in 0.. {
            let round = schedule.round(index);
            if spent > Duration::from_secs(10) {
                break;
            } else if !schedule.is_ramp(index) && !reach.is_worth_playing(index, round) {
                continue;
            }
            let scale = shape.scale(&shape.generate(round.seed, round.size).unwrap().extent);
            let time = START + Duration::from_nanos(nanoseconds(scale).min(1e12) as u64);
            let patience = reach.patience().unwrap();
            if !reach.covers(scale) {
                spent += START;
            } else if time > patience {
                spent += patience;
                reach.gave_up(round, scale);
            } else {
                spent += time;
                answers += 1;
                reach.answered(round, scale, time);
            }
        }
        (answers, reach.answered)
    }

    #[test]
    fn most_of_the_time_goes_where_the_reference_is_quick() {
        const ARRAY: &str = "n: 1..5000\na[n]: 1..10^9";
        let (answers, most) = simulate(ARRAY, |scale| 100.0 * (scale.count as f64).exp2());
        assert!(
            answers > 600 && most.count >= 15 && most.value == 1_000_000_000,
            "{answers} {most:?}"
        );
        let (answers, most) = simulate(ARRAY, |scale| 100.0 * scale.value as f64);
        assert!(answers > 600 && most.count >= 1000 && most.value >= 10_000, "{answers} {most:?}");
        let numbers = "a: 1..10^12, b: 1..10^12";
        let (answers, most) = simulate(numbers, |scale| (scale.value as f64).powi(2));
        assert!(answers > 600 && most.value >= 1000, "{answers} {most:?}");
    }

    #[test]
    fn a_reference_that_is_slow_on_every_input_gets_the_time_that_it_needs() {
        let needed = Duration::from_millis(1200);
        let round = Round { seed: 0, size: 1 };
        let mut reach = Reach::new(Waiting::Briefly);
        assert!(reach.patience() < Some(needed));
        reach.gave_up(round, Scale::default());
        assert!(reach.patience() > Some(needed));
        reach.answered(round, Scale::default(), needed);
        assert!(reach.patience() > Some(needed));
        assert_eq!(Reach::new(Waiting::AtFirst).patience(), None);
    }
}
