//! Getting the statement, and making sure that it is the right one.

use super::Args;
use super::samples::Samples;
use crate::clipboard;
use crate::workspace::Problem;
use anyhow::Result;
use xtask_base::encoding::{self, LineEnds};
use xtask_base::error::fixable;
use xtask_base::text::{self, show_path};
use xtask_base::units::Bytes;
use xtask_base::{cancel, files};
use xtask_statement::Statement;

const LARGEST: Bytes = Bytes::mib(16);
const OTHER_WAYS: &str = "name a saved page with `--statement FILE`, or give `--no-statement`";

pub(super) struct Page {
    /// One, or all those of a contest.
    pub statements: Vec<Statement>,
    /// Such as "the clipboard".
    origin: String,
}

/// How surely a statement is a problem's. An easy and a hard version may have the same samples.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Likeness {
    samples_shown: usize,
    is_titled: bool,
}

impl Page {
    pub(super) fn blank() -> Page {
        Page { statements: vec![Statement::default()], origin: String::new() }
    }

    pub(super) fn get(args: &Args) -> Result<Page> {
        if args.no_statement {
            return Ok(Page::blank());
        }
        let (bytes, origin) = match &args.statement {
            Some(file) => {
                let origin = if file == files::stdin() { "stdin".into() } else { show_path(file) };
                (files::read_plain(file, LARGEST, LineEnds::Unix)?, origin)
            }
            None => {
                let copied = cancel::blocking(clipboard::page)?;
                let copied = copied.map_err(|error| fixable(error.to_string(), OTHER_WAYS))?;
                (encoding::plain_bytes(&copied, LineEnds::Unix)?, "the clipboard".into())
            }
        };
        let refusal = |fault: &str| {
            let help = format!("press Ctrl-A and Ctrl-C on the problem's page, {OTHER_WAYS}");
            Err(fixable(format!("{origin} {fault}"), help))
        };
        let Ok(source) = String::from_utf8(bytes) else {
            let others = "Windows-1252, Shift-JIS or EUC-KR";
            let cause = format!("{origin} is not UTF-8, but in an encoding such as {others}");
            return Err(fixable(cause, "save it as UTF-8, or copy the page from a browser"));
        };
        if source.trim().is_empty() {
            return refusal("has no text");
        }
        if source.len() as u64 > LARGEST.0 {
            return refusal(&format!("is larger than the limit of {LARGEST}"));
        }
        let mut statements = Statement::read(&source);
        statements.retain(Statement::is_problem);
        if statements.is_empty() {
            return refusal("has nothing that describes a problem's input");
        }
        Ok(Page { statements, origin })
    }

    /// The statement that goes with the samples. A lone one that has none of its own goes with any,
    /// and so does a lone one if there are no samples yet.
    pub(super) fn part_for(
        &self,
        samples: &Samples,
        problem: Option<&Problem>,
    ) -> Result<&Statement> {
        let rated = self.statements.iter().map(|it| (Likeness::of(it, samples, problem), it));
        let (likeness, best) = rated.rev().max_by_key(|it| it.0).expect("a page is never empty");
        let is_lone = self.statements.len() == 1;
        let fits = match samples.list.is_empty() {
            true => is_lone || likeness.is_titled,
            false => likeness.samples_shown > 0 || is_lone && !best.has_samples(),
        };
        if fits {
            return Ok(best);
        }
        let (origin, folder) = (&self.origin, show_path(&samples.folder));
        if !samples.list.is_empty() {
            let cause = format!("{origin} shows none of the samples in {folder}");
            return Err(fixable(cause, format!("copy this problem's page, {OTHER_WAYS}")));
        }
        let title = text::how_to_set(problem.map(|it| it.name.as_str()), "title", "A. Its Title");
        let or_title = problem.map(|_| format!(", or {title}")).unwrap_or_default();
        Err(fixable(
            format!("{origin} has several problems, and {folder} has no sample to pick by"),
            format!("copy this problem's own page{or_title}"),
        ))
    }
}

impl Likeness {
    pub(super) fn of(statement: &Statement, samples: &Samples, problem: Option<&Problem>) -> Self {
        let title = problem.and_then(|problem| problem.settings.title.as_deref());
        // Sites write the letter before a title in several ways.
        let name = title.map(|title| {
            title.split_once(". ").or(title.split_once(" - ")).map_or(title, |(_, name)| name)
        });
        Likeness {
            samples_shown: samples.list.iter().filter(|it| statement.shows(it)).count(),
            is_titled: name.is_some_and(|name| statement.has_text(name)),
        }
    }
}
