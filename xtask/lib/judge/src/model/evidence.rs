//! The pieces of text that explain a verdict, as raw bytes.

use super::Compare;
use std::path::PathBuf;
use std::sync::Arc;
use tempfile::TempDir;

#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub input: Option<Snippet>,
    pub answer: Option<Snippet>,
    pub output: Option<Snippet>,
    pub transcript: Option<Snippet>,
    pub stderr: Option<Snippet>,
    /// The whole transcript if there is one, or else the whole output.
    pub file: Option<PathBuf>,
    /// All that the solution wrote to stderr.
    pub stderr_file: Option<PathBuf>,
    /// Holds the two files for as long as the evidence lasts.
    pub folder: Option<Arc<TempDir>>,
}

/// A text, or as much of one end of it as anyone would read.
#[derive(Clone, Debug, PartialEq)]
pub struct Snippet {
    pub bytes: Vec<u8>,
    /// Whether the text has more than this.
    pub is_partial: bool,
}

impl Snippet {
    pub const SHORT_LINES: usize = 20;
    pub const SHORT_LINE_BYTES: usize = 100;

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
    pub column: u64,
    pub compare: Compare,
    pub ignore_case: bool,
    pub answer: Window,
    pub output: Window,
    /// Known if the input holds several tests, and it is certain where each one's output lies.
    pub test: Option<FailedTest>,
}

/// One of the tests that a single input holds.
#[derive(Clone, Debug, PartialEq)]
pub struct FailedTest {
    /// From 1.
    pub number: usize,
    pub of: usize,
    pub input: Snippet,
    pub answer: Snippet,
    pub output: Snippet,
}

/// The text on each side of a mismatch.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    pub before: Vec<u8>,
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
