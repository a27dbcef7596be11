//! A shape as it lies in a file, with its mistakes made into errors that point at them.

use crate::cancel::Cancelled;
use crate::encoding::LineEnds;
use crate::error::fixable;
use crate::files;
use crate::model::{Cause, Misfit, Outcome, Round};
use crate::shape::{self, Halt, Mistake, Pattern, Sample, Shape, Trial};
use crate::text::{self, show_path};
use crate::units::Bytes;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use unicode_width::UnicodeWidthStr;

const MOST_SOURCE: Bytes = Bytes::mib(1);

pub struct InputShape {
    pub shape: Shape,
    file: SourceFile,
}

struct SourceFile {
    path: PathBuf,
    text: String,
}

impl InputShape {
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = files::read_plain(path, MOST_SOURCE, LineEnds::Unix)?;
        let file =
            SourceFile { path: path.to_owned(), text: String::from_utf8_lossy(&bytes).into() };
        let shape = Shape::parse(&file.text).map_err(|mistake| file.error(mistake))?;
        Ok(Self { shape, file })
    }

    /// Fails if no input fits it, or if its largest is too large to make.
    pub fn check(&self) -> Result<()> {
        self.shape.check().map_err(|halt| self.error(halt))
    }

    pub fn generate(&self, round: Round) -> Result<Vec<u8>> {
        self.shape.generate(round.seed, round.size).map_err(|halt| self.error(halt))
    }

    pub fn in_pattern(&self, pattern: Pattern, round: Round) -> Result<Sample> {
        self.shape.in_pattern(pattern, round.seed, round.size).map_err(|halt| self.error(halt))
    }

    fn error(&self, halt: Halt<Mistake>) -> anyhow::Error {
        match halt {
            Halt::Fault(mistake) => self.file.error(mistake),
            Halt::Interrupted => Cancelled.into(),
        }
    }

    /// Shrinks an input that fits. `run` sees each smaller one, and keeps those that it wants.
    pub fn shrink(
        &self,
        input: &[u8],
        most_runs: usize,
        run: &mut dyn FnMut(&[u8]) -> Trial,
    ) -> Result<()> {
        match self.shape.shrink(input, most_runs, run) {
            Ok(_) => Ok(()),
            Err(Halt::Fault(misfit)) => Err(misfit.into()),
            Err(Halt::Interrupted) => Err(Cancelled.into()),
        }
    }

    /// `None` if the plain file fits.
    pub fn misfit(&self, input: &Path) -> Result<Option<Misfit>> {
        let text = fs::read(input).with_context(|| format!("cannot read {}", show_path(input)))?;
        match self.shape.validate(&text) {
            Ok(()) => Ok(None),
            Err(Halt::Fault(misfit)) => Ok(Some(self.locate(misfit))),
            Err(Halt::Interrupted) => Err(Cancelled.into()),
        }
    }

    /// A FAIL, unless the plain file fits.
    pub fn objection(&self, input: &Path) -> Result<Option<Outcome>> {
        Ok(self.misfit(input)?.map(|misfit| Outcome::new(Cause::Misfit(Box::new(misfit)))))
    }

    pub fn locate(&self, misfit: shape::Misfit) -> Misfit {
        let shape::Misfit { line, shape_line, message } = misfit;
        Misfit { line, message, shape: self.file.path.clone(), shape_line }
    }
}

impl SourceFile {
    fn error(&self, Mistake { line, columns, message, help }: Mistake) -> anyhow::Error {
        /// How much of a long line is shown on each side of the mistake's start.
        const REACH: usize = 60;
        let characters: Vec<_> =
            self.text.lines().nth(line - 1).unwrap_or_default().chars().collect();
        let part = |from: usize, to: usize| {
            text::escape(characters.iter().take(to).skip(from).collect::<String>())
        };
        let first = columns.start.saturating_sub(REACH);
        let last = columns.start + REACH;
        let indent = " ".repeat(part(first, columns.start).width());
        let carets = "^".repeat(part(columns.start, columns.end.min(last)).width().max(1));
        let place = format!("{}:{line}:{}", show_path(&self.path), columns.start + 1);
        fixable(
            format!("{place}: {message}\n    {}\n    {indent}{carets}", part(first, last)),
            help,
        )
    }
}
