//! The nouns that the commands share, as plain data. `docs/architecture.md` has a glossary.

mod settings;
mod solution;
mod suite;

use std::path::PathBuf;

pub(crate) use settings::{FileName, Settings, Spelling, Spelt};
pub(crate) use solution::{Expectation, SolutionName};
pub(crate) use suite::{ProblemName, Subject, SuiteEvent, SuiteHeading, Summary};

/// An input, and perhaps its answer.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Case {
    /// How the names of the cases that `stress` saves begin.
    pub(crate) const COUNTEREXAMPLE: &str = "stress";

    pub(crate) fn is_counterexample(&self) -> bool {
        self.name.rsplit_once('-').is_some_and(|(start, _)| start == Self::COUNTEREXAMPLE)
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        std::iter::once(&self.input).chain(&self.answer)
    }
}

/// A compiler's remark on the solution's own source.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Warning {
    pub message: String,
    pub file: PathBuf,
    pub line: u32,
    pub column: u32,
}
