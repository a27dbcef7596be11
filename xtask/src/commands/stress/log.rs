//! What a search that found no failure has really checked. Its last lines and its exit status come
//! from here.

use super::failure::Draw;
use super::round::{Asked, Pass};
use std::collections::HashSet;
use std::time::Duration;
use xtask_base::text;
use xtask_judge::{Outcome, Panic};
use xtask_shape::{Coverage, Extent};

/// More different inputs than this are not counted, so that memory stays flat.
pub(crate) const MOST_DIFFERENT: usize = 100_000;

#[derive(Default)]
pub(crate) struct SearchLog {
    pub elapsed: Duration,
    pub rounds: usize,
    /// The inputs that were called illegal. They are not among `rounds`.
    pub skipped: usize,
    /// Whether the sweep goes through tests, and not whole inputs.
    pub is_packed: bool,
    /// How many it has been through.
    pub swept: usize,
    /// The last level that it finished, and how many that made.
    pub covered: Option<(Coverage, usize)>,
    /// The tests in packs of either kind.
    pub packed_tests: usize,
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
    pub quickest: Option<Duration>,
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
    pub draw: Draw,
    /// Whether the output was found right all the same.
    pub is_checked: bool,
}

impl SearchLog {
    pub(crate) fn count(&mut self, draw: Draw, tests: usize, pass: &Pass) {
        self.rounds += 1;
        if self.different.len() < MOST_DIFFERENT {
            self.different.insert(pass.input.hash);
        }
        let size = match draw {
            Draw::Random(round) => round.size,
            Draw::Pattern(_, size) => size,
            Draw::Swept | Draw::Packed => {
                self.swept += if matches!(draw, Draw::Swept) { tests } else { 0 };
                self.packed_tests += if self.is_packed { tests } else { 0 };
                1
            }
        };
        let own = Largest { size, extent: pass.input.extent.clone() };
        self.largest.include(&own);
        self.quickest = Some(self.quickest.map_or(pass.time, |time| time.min(pass.time)));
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
                draw,
                is_checked: pass.is_checked,
            });
        }
    }

    pub(crate) fn cover(&mut self, coverage: &Coverage) {
        self.covered = Some((coverage.clone(), self.swept));
    }

    pub(crate) fn is_sweep_whole(&self) -> bool {
        self.covered.as_ref().is_some_and(|(coverage, _)| coverage.limits.is_empty())
    }

    /// Tests that were each right may still fail in another order.
    pub(crate) fn has_had_every_input(&self) -> bool {
        self.is_sweep_whole() && !self.is_packed
    }

    /// For the line that shows while the search runs.
    pub(crate) fn progress(&self) -> String {
        let mut line = format!("searching: {}", text::count(self.rounds, "round"));
        if self.swept > 0 {
            line += &format!(", {} swept", text::grouped(self.swept));
        }
        if let Some((coverage, _)) = self.covered.as_ref().filter(|_| !self.is_sweep_whole()) {
            line += &format!(", all with {}", coverage.limits.join(", "));
        }
        line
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
