//! What a search has to show: how far it went, or the input that failed.

use crate::model::{Case, Outcome, Panic, Round, SolutionName, Subject, Warning};
use std::time::Duration;

/// How far a search went without a failure.
pub struct Coverage {
    pub subject: Subject,
    pub seed: u64,
    pub time_limit: Duration,
    pub elapsed: Duration,
    pub rounds: usize,
    /// The rounds whose input the validator rejected. They are not among `rounds`.
    pub skipped: usize,
    pub least_size: u8,
    pub largest_size: u8,
    /// The rounds whose output was checked, and the largest size among them.
    pub checked: usize,
    pub largest_checked: u8,
    pub ceiling: Option<Ceiling>,
    pub slowest: Option<(Duration, Round)>,
    /// The first overflow at each place, none of which is known to give a wrong answer.
    pub overflows: Vec<(Panic, Round)>,
}

impl Coverage {
    pub fn new(subject: Subject, seed: u64, time_limit: Duration, least_size: u8) -> Self {
        Self {
            subject,
            seed,
            time_limit,
            elapsed: Duration::ZERO,
            rounds: 0,
            skipped: 0,
            least_size,
            largest_size: least_size,
            checked: 0,
            largest_checked: 0,
            ceiling: None,
            slowest: None,
            overflows: Vec::new(),
        }
    }

    /// Adds a round that the solution passed.
    pub fn count(&mut self, round: Round, pass: Pass) {
        self.rounds += 1;
        self.largest_size = self.largest_size.max(round.size);
        if pass.is_checked {
            self.checked += 1;
            self.largest_checked = self.largest_checked.max(round.size);
        }
        if self.slowest.is_none_or(|(slowest, _)| pass.time > slowest) {
            self.slowest = Some((pass.time, round));
        }
        if let Some(panic) = pass.overflow
            && self.overflows.iter().all(|(known, _)| known.place != panic.place)
        {
            self.overflows.push((panic, round));
        }
    }
}

/// A round in which nothing is known to have gone wrong.
pub struct Pass {
    pub is_checked: bool,
    pub time: Duration,
    pub overflow: Option<Panic>,
}

/// Why the reference was not asked about larger inputs.
pub enum Ceiling {
    /// This rival's `max-size`.
    Setting(SolutionName),
    Slow,
    /// With its FAIL.
    Crashed(Box<Outcome>),
}

/// An input that the solution failed, or the jury if the verdict is FAIL.
pub struct Counterexample {
    pub subject: Subject,
    pub origin: Origin,
    /// The input's length before and after shrinking.
    pub first_bytes: u64,
    pub bytes: u64,
    pub outcome: Outcome,
    pub saved: Option<Case>,
    /// Whether `judge` would run the solution on the saved case.
    pub can_rerun: bool,
    pub warnings: Vec<Warning>,
}

/// Where a failing input came from, before it was shrunk.
pub enum Origin {
    Round {
        number: usize,
        round: Round,
    },
    /// With the case's name.
    Stored(String),
}
