//! Making problems and their helper files, from templates and Competitive Companion's payloads.
//! Nothing here overwrites a file.

mod announce;

mod catalogue;
pub(crate) mod companion;
mod create;
mod dependencies;
mod editor;
mod identity;
mod import;
mod main_template;
pub(crate) mod manifest;
pub(crate) mod names;
mod placeholder;
pub(crate) mod samples;
pub(crate) mod settings;

use crate::model::Settings;
use xtask_statement::Sample;

pub(crate) use catalogue::Catalogue;
pub(crate) use editor::Editor;
pub(crate) use import::{Contest, new_problem};
pub(crate) use placeholder::Placeholder;

/// What is known about a problem before it exists.
#[derive(Debug, Default)]
pub(crate) struct Blueprint {
    pub settings: Settings,
    pub samples: Vec<Sample>,
    /// What had to be mended or guessed on the way here.
    pub oddities: Vec<String>,
    /// Whether its main is to use only `std`, whatever the workspace's settings say.
    pub is_standalone: bool,
}

impl Blueprint {
    /// Whether some sample's answer has a number with a decimal point.
    pub(crate) fn has_decimal_answers(&self) -> bool {
        let answers = self.samples.iter().filter_map(|sample| sample.answer.as_ref());
        let mut tokens = answers.flat_map(|answer| answer.split_whitespace());
        tokens.any(|token| token.trim_matches('.').contains('.') && token.parse::<f64>().is_ok())
    }
}
