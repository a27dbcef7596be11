//! The nouns that all parts share, as plain data. `docs/architecture.md` has a glossary.

mod evidence;
mod input;
mod outcome;
mod rules;
mod run;
mod settings;
mod solution;
mod suite;
mod verdict;

use std::path::PathBuf;

pub use evidence::*;
pub use input::*;
pub use outcome::*;
pub use rules::*;
pub use run::*;
pub use settings::*;
pub use solution::*;
pub use suite::*;
pub use verdict::*;

/// An input, and perhaps its answer.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Case {
    /// How the names of the cases that `stress` saves begin.
    pub const COUNTEREXAMPLE: &str = "stress";

    pub fn is_counterexample(&self) -> bool {
        self.name.rsplit_once('-').is_some_and(|(start, _)| start == Self::COUNTEREXAMPLE)
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        std::iter::once(&self.input).chain(&self.answer)
    }
}
