//! Getting the statement, and making sure that it is the right one.

use super::Args;
use super::samples::Samples;
use crate::{clipboard, terminal};
use anyhow::Result;
use xtask_base::encoding::LineEnds;
use xtask_base::error::fixable;
use xtask_base::text::show_path;
use xtask_base::units::Bytes;
use xtask_base::{cancel, files};
use xtask_statement::Statement;

const LARGEST: Bytes = Bytes::mib(16);
const OTHER_WAYS: &str = "name a saved page with `--statement FILE`, or give `--no-statement`";

/// The default one is blank.
#[derive(Default)]
pub(crate) struct Page {
    pub statement: Statement,
    source: String,
    is_copied: bool,
}

impl Page {
    pub(crate) fn get(args: &Args) -> Result<Page> {
        if args.no_statement {
            return Ok(Page::default());
        }
        let (source, origin) = match &args.statement {
            Some(file) => {
                let bytes = files::read_plain(file, LARGEST, LineEnds::Unix)?;
                let origin = if file == files::stdin() { "stdin".into() } else { show_path(file) };
                (String::from_utf8_lossy(&bytes).into_owned(), origin)
            }
            None => {
                let copied = cancel::blocking(clipboard::page)?;
                let copied = copied.map_err(|error| fixable(error.to_string(), OTHER_WAYS))?;
                let bytes = xtask_base::encoding::plain_bytes(&copied, LineEnds::Unix)?;
                (String::from_utf8_lossy(&bytes).into_owned(), "the clipboard".into())
            }
        };
        let refusal = |fault: &str| {
            let help = format!("press Ctrl-A and Ctrl-C on the problem's page, {OTHER_WAYS}");
            Err(fixable(format!("{origin} {fault}"), help))
        };
        if source.trim().is_empty() {
            return refusal("has no text");
        }
        if source.len() as u64 > LARGEST.0 {
            return refusal(&format!("is larger than the limit of {LARGEST}"));
        }
        let statement = Statement::read(&source);
        if !statement.is_problem() {
            return refusal("has nothing that describes a problem's input");
        }
        Ok(Page { statement, source, is_copied: args.statement.is_none() })
    }

    pub(crate) fn count_shown(&self, samples: &Samples) -> usize {
        samples.texts.iter().filter(|sample| self.statement.shows(sample)).count()
    }

    pub(crate) fn has_title(&self, title: &str) -> bool {
        // Sites write the letter before a title in several ways.
        let name =
            title.split_once(". ").or(title.split_once(" - ")).map_or(title, |(_, name)| name);
        self.source.contains(name)
    }

    /// Refuses a copied page that shows only other samples. One that the user named is trusted.
    pub(crate) fn for_samples(self, samples: &Samples) -> Result<Page> {
        if self.statement.has_samples() && self.count_shown(samples) == 0 {
            let folder = show_path(&samples.folder);
            if self.is_copied {
                let cause =
                    format!("the page on the clipboard shows none of the samples in {folder}");
                return Err(fixable(cause, format!("copy this problem's page, {OTHER_WAYS}")));
            }
            terminal::warning(format!("the statement shows none of the samples in {folder}"));
        }
        Ok(self)
    }
}
