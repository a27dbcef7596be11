//! Making problems and their helper files, from templates and Competitive Companion's payloads.
//! Nothing here overwrites a file.

mod announce;

mod catalogue;
pub mod companion;
mod create;
mod dependencies;
mod editor;
mod identity;
mod import;
pub mod manifest;
pub mod names;
mod placeholder;
mod samples;
pub mod settings;

use crate::model::Settings;

pub use catalogue::Catalogue;
pub use editor::Editor;
pub use import::{Contest, new_problem};
pub use placeholder::Placeholder;

/// What is known about a problem before it exists.
#[derive(Debug, Default)]
pub struct Blueprint {
    pub settings: Settings,
    pub samples: Vec<Sample>,
    /// What had to be mended or guessed on the way here.
    pub oddities: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

impl Blueprint {
    /// Whether some sample's answer has a number with a decimal point.
    pub fn has_decimal_answers(&self) -> bool {
        let answers = self.samples.iter().filter_map(|sample| sample.answer.as_ref());
        let mut tokens = answers.flat_map(|answer| answer.split_whitespace());
        tokens.any(|token| token.trim_matches('.').contains('.') && token.parse::<f64>().is_ok())
    }
}
