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
pub(crate) mod samples;
pub(crate) mod settings;

use crate::model::Settings;
use crate::url::Url;
use crate::workspace::label;
use xtask_statement::Sample;

pub(crate) use catalogue::Catalogue;
pub(crate) use create::placeholder;
pub(crate) use editor::Editor;
pub(crate) use import::{Contest, new_problem};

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
    /// Codeforces links to a contest's first problem as `problem/0`, which has no submit page and
    /// would make a second crate.
    fn name_first_problem(&mut self) {
        let Some(url) = &self.settings.url else { return };
        let is_first = Url::parse(url).is_some_and(|url| {
            matches!(url.segments[..], [.., "contest" | "gym", _, "problem", "0"])
                && url.host.contains("codeforc")
        });
        if is_first {
            let letter = self.settings.title.as_deref().and_then(label).unwrap_or("a".into());
            let own = format!("/problem/{}", letter.to_uppercase());
            self.settings.url = Some(url.replacen("/problem/0", &own, 1));
        }
    }
    /// Whether some sample's answer has a number with a decimal point.
    pub(crate) fn has_decimal_answers(&self) -> bool {
        let answers = self.samples.iter().filter_map(|sample| sample.answer.as_ref());
        let mut tokens = answers.flat_map(|answer| answer.split_whitespace());
        tokens.any(|token| token.trim_matches('.').contains('.') && token.parse::<f64>().is_ok())
    }
}
