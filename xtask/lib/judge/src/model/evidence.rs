//! The pieces of text that explain a verdict, as raw bytes.

use super::Compare;
use std::path::PathBuf;
use std::sync::Arc;
use tempfile::TempDir;

/// The texts that a report may show. Each is `None` if there is none, or no need for it.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// The start of the input.
    pub input: Option<Snippet>,
    /// The pass that failed, if the problem may have several.
    pub pass: Option<Pass>,
    /// The start of the answer.
    pub answer: Option<Snippet>,
    /// The start of the output.
    pub output: Option<Snippet>,
    /// The end of the dialogue.
    pub transcript: Option<Snippet>,
    /// The end of stderr.
    pub stderr: Option<Snippet>,
    /// The whole transcript if there is one, or else the whole output.
    pub file: Option<PathBuf>,
    /// All that the solution wrote to stderr.
    pub stderr_file: Option<PathBuf>,
    /// Holds the two files for as long as the evidence lasts.
    pub folder: Option<Arc<TempDir>>,
}

/// One of the runs of a solution on a case.
#[derive(Clone, Debug)]
pub struct Pass {
    /// From 1.
    pub number: u8,
    /// The start of its input, unless that is the case's own.
    pub input: Option<Snippet>,
}

/// A text, or as much of one end of it as anyone would read.
#[derive(Clone, Debug, PartialEq)]
pub struct Snippet {
    /// They need not be UTF-8.
    pub bytes: Vec<u8>,
    /// Whether the text has more than this.
    pub is_partial: bool,
}

impl Snippet {
    /// The most lines that a short text has.
    pub const SHORT_LINES: usize = 20;
    /// The longest line that a short text has.
    pub const SHORT_LINE_BYTES: usize = 100;

    /// A text of which nothing is left out.
    pub fn whole(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into(), is_partial: false }
    }

    /// Without their line ends.
    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        let lines = self.bytes.split_inclusive(|&byte| byte == b'\n');
        lines.map(|line| line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line))
    }

    /// Whether every report shows all of the text, so that no file need be kept for it.
    pub fn is_short(&self) -> bool {
        self.fits(Self::SHORT_LINES, Self::SHORT_LINE_BYTES)
    }

    /// Whether all of the text is here, and has no more lines and no longer line than this.
    pub fn fits(&self, lines: usize, line_bytes: usize) -> bool {
        !self.is_partial
            && self.lines().count() <= lines
            && self.lines().all(|line| line.len() <= line_bytes)
    }
}

/// The first place where an output differs from the answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch {
    /// In the output, from 1.
    pub line: u64,
    /// In bytes, from 1.
    pub column: u64,
    /// How the two were compared.
    pub compare: Compare,
    /// Whether letter case was ignored.
    pub ignore_case: bool,
    /// The answer around that place.
    pub answer: Window,
    /// The output around that place.
    pub output: Window,
    /// Known if the input holds several tests, and it is certain where each one's output lies.
    pub test: Option<FailedTest>,
}

/// One of the tests that a single input holds.
#[derive(Clone, Debug, PartialEq)]
pub struct FailedTest {
    /// From 1.
    pub number: usize,
    /// How many tests the input holds.
    pub of: usize,
    /// Its lines of the input.
    pub input: Snippet,
    /// Its lines of the answer.
    pub answer: Snippet,
    /// Its lines of the output.
    pub output: Snippet,
}

/// The text on each side of a mismatch.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    /// Up to the mismatch.
    pub before: Vec<u8>,
    /// From the mismatch on.
    pub after: Vec<u8>,
    /// Whether the text ends where `after` does.
    pub reaches_end: bool,
}

impl Window {
    /// The two halves of the line that the mismatch is in.
    pub fn line(&self) -> (&[u8], &[u8]) {
        let start = self.before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let end = self.after.split(|&byte| byte == b'\n').next().unwrap_or_default();
        (start, end)
    }
    /// The two halves of the token that the mismatch is in. Both are empty between tokens.
    pub fn token(&self) -> (&[u8], &[u8]) {
        let start = self.before.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
        let end = self.after.split(u8::is_ascii_whitespace).next().unwrap_or_default();
        (start, end)
    }
}
