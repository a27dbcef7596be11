//! Cutting other programs' text down to lines that are safe to print.

use xtask_base::text::{self, CUT};
use xtask_judge::Snippet;

/// How much of a text is shown.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    /// A text of this many lines is shown whole.
    whole: usize,
    /// A longer one is cut to this many.
    cut: usize,
    columns: usize,
}

impl Room {
    pub(crate) const USUAL: Self =
        Self { whole: Snippet::SHORT_LINES, cut: 8, columns: Snippet::SHORT_LINE_BYTES };
    pub(crate) const GENEROUS: Self = Self { whole: 200, cut: 200, columns: 1000 };

    /// All of a short text, or the first lines of a long one.
    pub(crate) fn start(self, snippet: &Snippet) -> Vec<String> {
        let mut lines: Vec<_> =
            snippet.lines().take(self.whole + 1).map(|line| self.show(line)).collect();
        if snippet.is_partial || lines.len() > self.whole {
            lines.truncate(self.cut);
            lines.push(CUT.into());
        }
        lines
    }

    pub(crate) fn end(self, snippet: &Snippet) -> Vec<String> {
        self.last(snippet, snippet.lines().collect())
    }

    /// Without a backtrace, since the verdict's message has what matters of one.
    pub(crate) fn stderr(self, snippet: &Snippet) -> Vec<String> {
        let lines = snippet.lines().take_while(|line| *line != b"stack backtrace:");
        let lines = lines.filter(|line| !line.starts_with(b"note: run with `RUST"));
        self.last(snippet, lines.skip_while(|line| line.is_empty()).collect())
    }

    pub(crate) fn holds(self, snippet: &Snippet) -> bool {
        snippet.fits(self.whole, self.columns)
    }

    fn last(self, snippet: &Snippet, lines: Vec<&[u8]>) -> Vec<String> {
        let mut shown = Vec::new();
        let mut start = 0;
        if snippet.is_partial || lines.len() > self.whole {
            start = lines.len().saturating_sub(self.cut);
            shown.push(CUT.into());
        }
        shown.extend(lines[start..].iter().map(|line| self.show(line)));
        shown
    }

    fn show(self, line: &[u8]) -> String {
        text::clip(&text::escape(line), self.columns)
    }
}
