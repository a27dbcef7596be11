//! What several commands print: verdicts in words, their details, tables and JSON. Nothing here
//! knows how the results were made.

mod align;
pub(crate) mod cause;
pub(crate) mod details;
mod diff;
pub(crate) mod hint;
pub(crate) mod json;
mod mismatch;
mod rerun;
pub(crate) mod snippet;
pub(crate) mod table;

use crate::terminal::{self, Stream};
use anyhow::Result;
use xtask_base::cancel::is_cancelled;
use xtask_base::text;
use xtask_judge::{Outcome, Status};

pub(crate) use rerun::{Flags, Rerun};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Format {
    Human,
    Json,
}

impl Format {
    /// Tells of something that could not be done, while the rest of the work goes on.
    pub(crate) fn error(self, error: &anyhow::Error) {
        terminal::error(error);
        self.error_row(error);
    }

    /// In JSON an error is a row too, so that a reader of stdout alone learns of it.
    pub(crate) fn error_row(self, error: &anyhow::Error) {
        if self == Self::Json && !is_cancelled(error) {
            // It is on stderr in any case.
            _ = Stream::Stdout.print(|out| json::write_error(out, error));
        }
    }

    /// Shows the CE or FAIL that ends a command before it begins.
    pub(crate) fn give_up(self, obstacle: &Outcome) -> Result<Status> {
        Stream::Stdout.print(|out| match self {
            Self::Human => details::write_outcome(out, obstacle),
            Self::Json => json::write_row(out, "unbuilt", &json::outcome_fields(obstacle)),
        })?;
        Ok(obstacle.verdict().status())
    }
}

/// Shows a failure on stderr, for a command whose stdout is for something else.
pub(crate) fn aside(failure: &Outcome) -> Result<()> {
    Stream::Stderr.print(|out| details::write_outcome(out, failure))
}

pub(crate) fn mention_unchecked(cases: usize) {
    if cases > 0 {
        terminal::warning(format!("{} had no answer to compare with", text::count(cases, "case")));
    }
}
