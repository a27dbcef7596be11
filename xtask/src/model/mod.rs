//! The nouns that all parts share, as plain data. `docs/architecture.md` has a glossary.

mod event;
mod evidence;
mod findings;
mod outcome;
mod results;
mod rules;
mod run;
mod settings;
mod solution;
mod verdict;

use std::path::PathBuf;

pub use event::*;
pub use evidence::*;
pub use findings::*;
pub use outcome::*;
pub use results::*;
pub use rules::*;
pub use run::*;
pub use settings::*;
pub use solution::*;
pub use verdict::*;

/// An input, and perhaps its answer.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Case {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        std::iter::once(&self.input).chain(&self.answer)
    }
}
