//! How far the reference can go, learnt from how it fares.

use super::args::{Args, Budget};
use super::findings::Ceiling;
use crate::model::LARGEST_SIZE;
use crate::testbed::Setup;
use anyhow::Result;
use std::ops::RangeInclusive;
use std::time::Duration;

/// Up to this size, a slow run more likely comes from a large value than from a large count, so
/// one such run lowers nothing.
pub const SMALL_SIZE: u8 = 20;
/// After this many slow runs above every size that was answered, even small sizes are given up.
const MOST_STRIKES: u32 = 12;
/// A reference that is slow this often without ever answering is of no use.
const MOST_STRIKES_UNANSWERED: u32 = 4;
/// The reference gets this many times its quickest run, within `PATIENCE`, but never less than
/// `HASTY_FACTOR` times.
const PATIENCE_FACTOR: u32 = 20;
const PATIENCE: RangeInclusive<Duration> = Duration::from_millis(100)..=Duration::from_secs(1);
/// Once this many small inputs were slow, many more will be, so each gets only this factor, and at
/// least `LEAST_PATIENCE`.
const SLOW_SMALL_INPUTS: u32 = 4;
const HASTY_FACTOR: u32 = 4;
const LEAST_PATIENCE: Duration = Duration::from_millis(15);

pub struct Reach {
    largest: u8,
    /// Why `largest` is below the largest size, if it is.
    pub ceiling: Option<Ceiling>,
    /// Whether the reference gets the jury's whole time, as for a replay.
    is_patient: bool,
    /// Whether the search ends by the clock, so that one long wait could use all of it.
    is_timed: bool,
    quickest: Duration,
    largest_answered: u8,
    strikes: u32,
    slow_small_inputs: u32,
}

impl Reach {
    pub fn new(args: &Args, setup: &Setup) -> Result<Self> {
        let mut reach = Self::unlimited();
        reach.is_patient = args.size.is_some() || setup.rules.jury_time_limit.is_some();
        reach.is_timed = matches!(args.budget(), Budget::Time(_));
        if let Some(problem) = &setup.problem
            && args.reference.is_none()
            && let Some(reference) = problem.reference()?
        {
            reach.lower(reference.expectation.max_size, Ceiling::Setting(reference.name.clone()));
        }
        Ok(reach)
    }

    fn unlimited() -> Self {
        Self {
            largest: LARGEST_SIZE,
            ceiling: None,
            is_patient: false,
            is_timed: true,
            quickest: Duration::MAX,
            largest_answered: 0,
            strikes: 0,
            slow_small_inputs: 0,
        }
    }

    pub fn covers(&self, size: u8) -> bool {
        size <= self.largest
    }

    /// `None` stands for the jury's time limit.
    pub fn patience(&self) -> Option<Duration> {
        if self.is_patient {
            return None;
        }
        if self.largest_answered == 0 {
            // Nothing is known of its speed yet, and it may be slow on every input.
            return self
                .is_timed
                .then(|| *PATIENCE.end() * (1 << self.strikes.min(MOST_STRIKES_UNANSWERED)));
        }
        let hasty = (self.quickest * HASTY_FACTOR).max(LEAST_PATIENCE);
        if self.slow_small_inputs >= SLOW_SMALL_INPUTS {
            return Some(hasty);
        }
        Some((self.quickest * PATIENCE_FACTOR).clamp(*PATIENCE.start(), *PATIENCE.end()).max(hasty))
    }

    pub fn answered(&mut self, size: u8, time: Duration) {
        self.quickest = self.quickest.min(time);
        if size > self.largest_answered {
            self.largest_answered = size;
            self.strikes = 0;
        }
    }

    pub fn was_slow(&mut self, size: u8) {
        self.strikes += u32::from(size > self.largest_answered);
        self.slow_small_inputs += u32::from(size <= SMALL_SIZE);
        if size > SMALL_SIZE || self.is_patient {
            self.lower(size - 1, Ceiling::Slow);
        } else if self.strikes >= MOST_STRIKES {
            self.lower(self.largest_answered, Ceiling::Slow);
        }
    }

    /// Whether it has shown that it cannot answer even the smallest inputs.
    pub fn is_hopeless(&self) -> bool {
        self.largest_answered == 0 && (self.is_patient || self.strikes >= MOST_STRIKES_UNANSWERED)
    }

    pub fn lower(&mut self, largest: u8, why: Ceiling) {
        if largest < self.largest {
            self.largest = largest;
            self.ceiling = Some(why);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The largest size still compared, after three rounds at each size in turn.
    #[track_caller]
    fn check(is_slow: impl Fn(u8, u8) -> bool, expected: u8) {
        let mut reach = Reach::unlimited();
        for size in 1..=LARGEST_SIZE {
            for round in 0..3 {
                if !reach.covers(size) {
                    break;
                } else if is_slow(size, round) {
                    reach.was_slow(size);
                } else {
                    reach.answered(size, Duration::from_millis(1));
                }
            }
        }
        assert_eq!(reach.largest, expected);
        assert!(!reach.is_hopeless());
    }

    #[test]
    fn a_reference_that_is_slow_on_every_input_gets_the_time_that_it_needs() {
        let needed = Duration::from_millis(1200);
        let mut reach = Reach::unlimited();
        assert!(reach.patience() < Some(needed));
        reach.was_slow(1);
        assert!(reach.patience() > Some(needed));
        reach.answered(1, needed);
        assert!(reach.patience() > Some(needed));
        assert_eq!(Reach { is_timed: false, ..Reach::unlimited() }.patience(), None);
    }

    #[test]
    fn the_reach_ends_where_the_reference_is_slow_but_never_for_a_few_large_values() {
        check(|_, _| false, LARGEST_SIZE);
        check(|size, _| size >= 60, 59);
        check(|size, _| size >= 8, 7);
        check(|_, round| round != 1, SMALL_SIZE);
    }
}
