//! A shape as it lies in a file, with its mistakes made into errors that point at them.

use crate::terminal;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use unicode_width::UnicodeWidthStr;
use xtask_base::cancel::Cancelled;
use xtask_base::encoding::LineEnds;
use xtask_base::error::fixable;
use xtask_base::files;
use xtask_base::text::{self, show_path};
use xtask_base::units::Bytes;
use xtask_judge::{Cause, Misfit, Outcome, Round};
use xtask_shape::{Bound, Design, Halt, Mistake, Pattern, Sample, Shape, Trial};

const MOST_SOURCE: Bytes = Bytes::mib(1);

pub(crate) struct InputShape {
    /// Within the bounds that were asked for.
    pub shape: Shape,
    /// As the file has it, for inputs from elsewhere.
    whole: Shape,
    file: SourceFile,
}

struct SourceFile {
    path: PathBuf,
    text: String,
}

impl InputShape {
    pub(crate) fn load(path: &Path, bounds: &[Bound]) -> Result<Self> {
        let bytes = files::read_plain(path, MOST_SOURCE, LineEnds::Unix)?;
        let file =
            SourceFile { path: path.to_owned(), text: String::from_utf8_lossy(&bytes).into() };
        let whole = Shape::parse(&file.text).map_err(|mistake| file.error(&mistake))?;
        for warning in whole.warnings() {
            terminal::warning(file.point_at(warning));
            terminal::help(&warning.help);
        }
        let shape = Shape::within(&file.text, bounds);
        let shape = shape.map_err(|Mistake { message, help, .. }| fixable(message, help))?;
        Ok(Self { shape, whole, file })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.file.path
    }

    /// After a failure, says what a drafted shape is still unsure of.
    pub(crate) fn mention_doubts(&self) {
        let doubts = self.file.doubts();
        let place = show_path(self.path());
        let doubts: Vec<_> =
            doubts.map(|(line, doubt)| format!("\n  {place}:{line}:{doubt}")).collect();
        if !doubts.is_empty() {
            terminal::note(format!(
                "this input may be illegal, since the shape has guesses:{}",
                doubts.concat()
            ));
            terminal::help(format!(
                "compare each with the statement, and then delete its `{}`",
                Shape::DOUBT
            ));
        }
    }

    /// Fails while a draft still says that it does not know how large an input may be.
    pub(crate) fn check_limits_are_known(&self) -> Result<()> {
        let mut doubts = self.file.doubts();
        let Some((line, doubt)) = doubts.find(|(_, doubt)| doubt.contains(Shape::UNKNOWN_LIMIT))
        else {
            return Ok(());
        };
        let place = show_path(self.path());
        Err(fixable(
            format!("the limits are not known\n  {place}:{line}:{}", text::escape(doubt)),
            format!("write the statement's range there, and delete that `{}`", Shape::DOUBT),
        ))
    }

    /// The design that `--pattern` names.
    pub(crate) fn design(&self, text: &str) -> Result<Design> {
        let known: Vec<_> = self.shape.patterns().iter().map(Pattern::to_string).collect();
        let pattern = |name: &str| {
            let pattern = name.trim().to_lowercase().parse::<Pattern>();
            pattern.map_err(|()| text::unknown("pattern", name, known.iter().map(String::as_str)))
        };
        let mut parts = text.split(',');
        let mut design = Design::from(pattern(parts.next().unwrap_or_default())?);
        if !text.contains(',') && !self.shape.patterns().contains(&design.pattern) {
            return Err(fixable(
                format!("the pattern `{text}` does not apply to this shape"),
                format!("choose from {}", known.join(", ")),
            ));
        }
        for part in parts {
            let Some((name, own)) = part.trim().split_once('=') else {
                return Err(fixable(
                    format!("`{part}` lacks a name"),
                    "write it like `sorted,k=smallest`",
                ));
            };
            if !self.shape.names().any(|known| known == name) {
                return Err(text::unknown("name", name, self.shape.names()));
            }
            design = design.except(name, pattern(own)?);
        }
        Ok(design)
    }

    /// Fails if no input fits it, or if its largest is too large to make.
    pub(crate) fn check(&self) -> Result<()> {
        self.shape.check().map_err(|halt| self.error(halt))
    }

    pub(crate) fn generate(&self, round: Round) -> Result<Sample> {
        self.shape.generate(round.seed, round.size).map_err(|halt| self.error(halt))
    }

    pub(crate) fn in_pattern(&self, design: &Design, round: Round) -> Result<Sample> {
        self.shape
            .in_pattern(design.clone(), round.seed, round.size)
            .map_err(|halt| self.error(halt))
    }

    pub(crate) fn error(&self, halt: Halt<Mistake>) -> anyhow::Error {
        match halt {
            Halt::Fault(mistake) => self.file.error(&mistake),
            Halt::Interrupted => Cancelled.into(),
        }
    }

    /// Shrinks an input that fits. `run` sees each smaller one, and keeps those that it wants.
    pub(crate) fn shrink(
        &self,
        input: &[u8],
        most_runs: usize,
        run: &mut dyn FnMut(&[u8]) -> Trial,
    ) -> Result<()> {
        let shape = if self.shape.validate(input).is_ok() { &self.shape } else { &self.whole };
        match shape.shrink(input, most_runs, run) {
            Ok(_) => Ok(()),
            Err(Halt::Fault(misfit)) => Err(misfit.into()),
            Err(Halt::Interrupted) => Err(Cancelled.into()),
        }
    }

    /// `None` if the plain file fits.
    pub(crate) fn misfit(&self, input: &Path) -> Result<Option<Misfit>> {
        let text = fs::read(input).with_context(|| format!("cannot read {}", show_path(input)))?;
        match self.whole.validate(&text) {
            Ok(()) => Ok(None),
            Err(Halt::Fault(misfit)) => Ok(Some(self.locate(misfit))),
            Err(Halt::Interrupted) => Err(Cancelled.into()),
        }
    }

    /// A FAIL, unless the plain file fits.
    pub(crate) fn objection(&self, input: &Path) -> Result<Option<Outcome>> {
        Ok(self.misfit(input)?.map(|misfit| Outcome::new(Cause::Misfit(Box::new(misfit)))))
    }

    pub(crate) fn locate(&self, misfit: xtask_shape::Misfit) -> Misfit {
        let xtask_shape::Misfit { line, shape_line, message } = misfit;
        Misfit { line, message, shape: self.file.path.clone(), shape_line }
    }
}

impl SourceFile {
    /// The comments in which a draft owns up, each after its line's number.
    fn doubts(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = (1..).zip(self.text.lines());
        lines.filter_map(|(number, line)| Some((number, line.split_once(Shape::DOUBT)?.1)))
    }
    fn error(&self, mistake: &Mistake) -> anyhow::Error {
        fixable(self.point_at(mistake), mistake.help.clone())
    }

    fn point_at(&self, Mistake { line, columns, message, .. }: &Mistake) -> String {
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
        format!("{place}: {message}\n    {}\n    {indent}{carets}", part(first, last))
    }
}
