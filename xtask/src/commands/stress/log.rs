//! What a search that found no failure has really checked. Its last lines and its exit status come
//! from here.

use super::round::{Asked, Pass};
use std::collections::HashSet;
use std::time::Duration;
use xtask_judge::{Outcome, Panic, Round};
use xtask_shape::Extent;

#[derive(Default)]
pub(crate) struct SearchLog {
    pub elapsed: Duration,
    pub rounds: usize,
    /// The inputs that were called illegal. They are not among `rounds`.
    pub skipped: usize,
    /// The hashes of the inputs.
    pub different: HashSet<u64>,
    pub largest: Largest,
    /// The rounds whose output was checked, and the most that they reached.
    pub checked: usize,
    pub largest_checked: Largest,
    /// The reference's answers, and how many of them were empty.
    pub answers: usize,
    pub empty_answers: usize,
    /// Its FAIL on an input that it need not have been written for.
    pub reference_crash: Option<Outcome>,
    pub slowest: Option<(Duration, Largest)>,
    /// The first overflow at each place.
    pub overflows: Vec<Overflow>,
}

#[derive(Default)]
pub(crate) struct Largest {
    pub size: u8,
    pub extent: Extent,
}

pub(crate) struct Overflow {
    pub panic: Panic,
    pub round: Round,
    /// Whether the output was found right all the same.
    pub is_checked: bool,
}

impl SearchLog {
    pub(crate) fn count(&mut self, round: Round, pass: &Pass) {
        self.rounds += 1;
        self.different.insert(pass.input.hash);
        let own = Largest { size: round.size, extent: pass.input.extent.clone() };
        self.largest.include(&own);
        if pass.is_checked {
            self.checked += 1;
            self.largest_checked.include(&own);
        }
        if let Asked::Answered { is_empty, .. } = pass.reference {
            self.answers += 1;
            self.empty_answers += usize::from(is_empty);
        }
        if self.slowest.as_ref().is_none_or(|(slowest, _)| pass.time > *slowest) {
            self.slowest = Some((pass.time, own));
        }
        if let Some(panic) = &pass.overflow
            && self.overflows.iter().all(|known| known.panic.place != panic.place)
        {
            self.overflows.push(Overflow {
                panic: panic.clone(),
                round,
                is_checked: pass.is_checked,
            });
        }
    }

    pub(crate) fn has_only_empty_answers(&self) -> bool {
        self.answers > 0 && self.empty_answers == self.answers
    }
}

impl Largest {
    fn include(&mut self, other: &Largest) {
        self.size = self.size.max(other.size);
        self.extent.include(&other.extent);
    }
}
