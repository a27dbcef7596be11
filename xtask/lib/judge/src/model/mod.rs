//! The rules of a run, and what came of it, as plain data.

mod evidence;
mod input;
mod outcome;
mod role;
mod rules;
mod run;
mod verdict;

pub use evidence::{Evidence, FailedTest, Mismatch, Pass, Snippet, Window};
pub use input::{Misfit, Round};
pub(crate) use outcome::DYING_THREAD;
pub use outcome::{Breach, Cause, Crash, Hint, JuryFault, LastWords, Outcome, Panic};
pub use role::Role;
pub use rules::{Compare, Protocol, Rules};
pub use run::{Exit, Signal, Usage};
pub use verdict::{Status, Verdict};
