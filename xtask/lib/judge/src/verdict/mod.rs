//! Turning one run into one verdict. Nothing here knows Cargo, flags or the terminal.
//!
//! A [`Worker`] runs the programs through the runner that it is given. The decisions themselves
//! (`breach`, `crash`, `rerun`, `protocol`, `dialogue::settle`) are plain functions of the runs.

mod batch;
mod breach;
mod compare;
mod crash;
mod dialogue;
mod evidence;
mod jury;
mod limits;
#[cfg(test)]
mod made_up;
mod passes;
mod protocol;
mod rerun;
mod scratch;
mod slips;
mod worker;

use crate::model::{Outcome, Rules, Verdict};
use crate::process::Program;
use std::path::Path;

pub use compare::agree;
pub use evidence::{show_input, start_of};
pub use jury::{Answer, GeneratedInput};
pub use limits::jury_memory;
pub use rerun::{Crowd, History};
pub use scratch::Scratch;
pub use worker::Worker;

/// All that it takes to judge one solution on one input.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    /// What is run.
    pub solution: &'a Program,
    /// Whether a backtrace of the solution would have line numbers.
    pub has_line_numbers: bool,
    /// What its earlier runs have shown.
    pub history: &'a History,
    /// Its limits, and how its output is judged.
    pub rules: &'a Rules,
    /// It takes the place of the comparison.
    pub checker: Option<&'a Program>,
    /// With one, the input goes to it and not to the solution.
    pub interactor: Option<&'a Program>,
    /// A file of plain text.
    pub input: &'a Path,
    /// The output that is known to be right.
    pub answer: Option<&'a Path>,
    /// The answer before its line ends were changed, if they were.
    pub saved_answer: Option<&'a Path>,
    /// Whether an AC needs its evidence too.
    pub shows_passes: bool,
}

impl Task<'_> {
    fn wants_evidence_of(&self, outcome: &Outcome) -> bool {
        self.shows_passes || outcome.verdict() != Verdict::Accepted
    }
}
