//! What to run, and what it means. Each experiment takes a request and tells its caller of events.
//! Nothing here knows Cargo or the terminal.

pub mod bench;
pub mod generate;
mod inputs;
pub mod live;
pub mod new_case;
pub mod probe;
pub mod stress;
pub mod submission;
pub mod suite;
pub mod watch;

use crate::model::{Caller, Event, Outcome, Status};
use crate::terminal;
use crate::text;
use std::hash::{BuildHasher, RandomState};

/// Ends an experiment that cannot begin.
fn give_up(obstacle: Outcome, caller: &Caller) -> Status {
    let status = obstacle.verdict().status();
    caller.tell(Event::Obstacle(obstacle));
    status
}

fn mention_unchecked(cases: usize) {
    if cases > 0 {
        terminal::warning(format!("{} had no answer to compare with", text::count(cases, "case")));
    }
}

/// One for each core.
pub fn default_jobs() -> usize {
    std::thread::available_parallelism().map_or(1, std::num::NonZero::get)
}

/// Small enough for a generator that keeps its seed in an `int`.
fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
