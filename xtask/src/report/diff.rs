//! The lines around a mismatch, with the tokens that differ marked.

use super::align::align;
use super::mismatch::focus;
use unicode_width::UnicodeWidthStr;
use xtask_base::text::CUT;
use xtask_judge::{Compare, Mismatch, Snippet, Window};

/// What is shown around the mismatch's line, if the texts are too long to show whole.
const LINES_BEFORE: usize = 2;
const LINES_AFTER: usize = 2;
/// Marks take a row, so only the first few wrong lines get them.
const MOST_MARKED_LINES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    Same,
    Expected,
    Got,
    /// Carets under the tokens that are amiss in the row above.
    Marks,
}

struct Line {
    bytes: Vec<u8>,
    /// Where to look if it is too long to show.
    focus: usize,
}

/// Each row is safe to print.
pub(crate) fn rows(mismatch: &Mismatch) -> Vec<(Change, String)> {
    let is_exact = mismatch.compare == Compare::Exact;
    let earlier = lines_before(&mismatch.output);
    let expected = lines_from(&mismatch.answer, is_exact);
    let got = lines_from(&mismatch.output, is_exact);

    let reaches_end = mismatch.answer.reaches_end && mismatch.output.reaches_end;
    let has_start = earlier.len() as u64 + 1 == mismatch.line;
    let height = earlier.len() + expected.len().max(got.len());
    let fits = has_start && reaches_end && height <= Snippet::SHORT_LINES;

    let mut rows = Vec::new();
    let shown_before = if fits { earlier.len() } else { earlier.len().min(LINES_BEFORE) };
    if shown_before as u64 + 1 < mismatch.line {
        rows.push((Change::Same, CUT.into()));
    }
    for line in &earlier[earlier.len() - shown_before..] {
        rows.push((Change::Same, focus(&[], if is_exact { line } else { line.trim_ascii_end() })));
    }
    let agree = |expected: &Line, got: &Line| agree(mismatch, &expected.bytes, &got.bytes);
    let pairs = align(&expected, &got, reaches_end, agree);
    let shown = if fits { pairs.len() } else { pairs.len().min(1 + LINES_AFTER) };
    let mut wrong_lines = 0;
    for (index, &(at_expected, at_got)) in pairs[..shown].iter().enumerate() {
        match (at_expected.map(|at| &expected[at]), at_got.map(|at| &got[at])) {
            (Some(expected), Some(got)) if index > 0 && agree(expected, got) => {
                rows.push((Change::Same, got.show()));
            }
            (Some(expected), Some(got)) if wrong_lines < MOST_MARKED_LINES => {
                wrong_lines += 1;
                let (expected, got) = (expected.show(), got.show());
                let [missing, wrong] = marks(mismatch, &expected, &got);
                rows.push((Change::Expected, expected));
                rows.extend(missing.map(|marks| (Change::Marks, marks)));
                rows.push((Change::Got, got));
                rows.extend(wrong.map(|marks| (Change::Marks, marks)));
            }
            (expected, got) => {
                rows.extend(expected.map(|line| (Change::Expected, line.show())));
                rows.extend(got.map(|line| (Change::Got, line.show())));
            }
        }
    }
    if shown < pairs.len() {
        rows.push((Change::Same, CUT.into()));
    }
    rows
}

/// A token of a row as it is shown, and the column at which it starts.
struct Token<'a> {
    text: &'a str,
    column: usize,
}

/// The carets for the tokens that `expected` has alone, and for those that are wrong or extra in
/// `got`. There are none if the two have nothing in common.
fn marks(mismatch: &Mismatch, expected: &str, got: &str) -> [Option<String>; 2] {
    let are_whole = !expected.ends_with(CUT) && !got.ends_with(CUT);
    let [expected, got] = [expected, got].map(tokens);
    let agree = |expected: &Token, got: &Token| {
        agree(mismatch, expected.text.as_bytes(), got.text.as_bytes())
    };
    let mut missing = Vec::new();
    let mut wrong = Vec::new();
    let mut pairs = align(&expected, &got, are_whole, agree);
    // The partner of a token at the end may only have been cut off.
    while !are_whole
        && pairs.pop_if(|(expected, got)| expected.is_none() || got.is_none()).is_some()
    {}
    for pair in &pairs {
        match *pair {
            (Some(one), Some(other)) if agree(&expected[one], &got[other]) => {}
            (_, Some(at)) => wrong.push(&got[at]),
            (at, None) => missing.extend(at.map(|at| &expected[at])),
        }
    }
    if missing.len() + wrong.len() == pairs.len() {
        return [None, None];
    }
    [carets(&missing), carets(&wrong)]
}

/// Without the last, if the row is cut in it.
fn tokens(row: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut column = 0;
    for text in row.split(' ') {
        if !text.is_empty() && !text.ends_with(CUT) {
            tokens.push(Token { text, column });
        }
        column += text.width() + 1;
    }
    tokens
}

fn carets(tokens: &[&Token]) -> Option<String> {
    let mut row = String::new();
    for token in tokens {
        row += &" ".repeat(token.column.saturating_sub(row.len()));
        row += &"^".repeat(token.text.width());
    }
    if row.is_empty() { None } else { Some(row) }
}

/// Whether the problem's rules take one line, or one token, for the other.
fn agree(mismatch: &Mismatch, expected: &[u8], got: &[u8]) -> bool {
    if expected == got {
        return true;
    }
    let [expected, got] = [expected, got].map(|bytes| {
        let text = bytes.escape_ascii().to_string();
        if mismatch.ignore_case { text.to_ascii_lowercase() } else { text }
    });
    let (expected_tokens, got_tokens) = (expected.split_whitespace(), got.split_whitespace());
    match mismatch.compare {
        Compare::Tokens => expected_tokens.eq(got_tokens),
        Compare::Float(tolerance) => {
            let is_close = |(left, right)| left == right || tolerance.allows(left, right);
            expected_tokens.clone().count() == got_tokens.clone().count()
                && expected_tokens.zip(got_tokens).all(is_close)
        }
        Compare::Lines | Compare::Exact | Compare::None => expected == got,
    }
}

/// The lines above the mismatch's own.
fn lines_before(window: &Window) -> Vec<&[u8]> {
    let mut lines: Vec<_> = window.before.split(|&byte| byte == b'\n').collect();
    lines.pop();
    lines
}

/// The mismatch's line and those below it, without the empty ones at the end.
fn lines_from(window: &Window, is_exact: bool) -> Vec<Line> {
    let (start, _) = window.line();
    let text = [start, &window.after].concat();
    let mut lines = Vec::new();
    for line in text.split(|&byte| byte == b'\n') {
        let bytes = if is_exact { line } else { line.trim_ascii_end() };
        let focus = if lines.is_empty() { start.len().min(bytes.len()) } else { 0 };
        lines.push(Line { bytes: bytes.into(), focus });
    }
    while lines.last().is_some_and(|line| line.bytes.is_empty()) {
        lines.pop();
    }
    lines
}

impl Line {
    fn show(&self) -> String {
        let (start, end) = self.bytes.split_at(self.focus);
        focus(start, end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::mismatch::made_up;
    use proptest::prelude::*;

    /// The rows in one line, each with its sign.
    fn shown(mismatch: &Mismatch) -> String {
        let signed = |(change, line)| match change {
            Change::Same => line,
            Change::Expected => format!("-[{line}]"),
            Change::Got => format!("+[{line}]"),
            Change::Marks => format!("?[{line}]"),
        };
        rows(mismatch).into_iter().map(signed).collect::<Vec<_>>().join(" ")
    }

    /// Each word of the texts is a line.
    fn parting(common: &str, answer: &str, output: &str) -> Mismatch {
        let [common, answer, output] = [common, answer, output].map(|text| text.replace(' ', "\n"));
        made_up(common, answer.as_bytes(), output.as_bytes())
    }

    #[test]
    fn lines_are_aligned_only_when_one_is_missing_or_extra() {
        for (common, answer, output, expected) in [
            ("", "2 -1 6 ", "-1 -3 -11 ", "-[2] +[-1] -[-1] +[-3] -[6] +[-11]"),
            ("1 ", "2 3 4 ", "9 3 9 ", "1 -[2] +[9] 3 -[4] +[9]"),
            ("1 ", "2 3 4 ", "3 4 ", "1 -[2] 3 4"),
            ("1 ", "2 3 ", "debug 2 3 ", "1 +[debug] 2 3"),
            ("", "1 2 3 ", "2 9 ", "-[1] +[2] -[2] +[9] -[3]"),
            ("1 ", "2 3 ", "", "1 -[2] -[3]"),
            ("", "1 2 3 4 ", "2 4 ", "-[1] 2 -[3] 4"),
            ("", "1 2 ", "a 1 b 2 ", "+[a] 1 +[b] 2"),
            ("", "1 2 3 ", "2 3 4 ", "-[1] +[2] -[2] +[3] -[3] +[4]"),
        ] {
            assert_eq!(shown(&parting(common, answer, output)), expected);
        }
    }

    #[test]
    fn in_a_long_text_a_wrong_line_among_equal_ones_is_no_shift() {
        let same = "\nYES".repeat(500);
        let mut wrong =
            made_up("", format!("NO{same}").as_bytes(), format!("YES{same}").as_bytes());
        wrong.answer.reaches_end = false;
        assert_eq!(shown(&wrong), "-[NO] +[YES] YES YES …");
    }

    #[test]
    fn the_tokens_that_differ_are_marked() {
        for (answer, output, expected) in [
            ("1 22 3 4", "1 2 3 55", "-[1 22 3 4] +[1 2 3 55] ?[  ^   ^^]"),
            ("1 2 3", "1 3", "-[1 2 3] ?[  ^] +[1 3]"),
            ("1 3", "1 22 3", "-[1 3] +[1 22 3] ?[  ^^]"),
            ("한 a", "한 b", "-[한 a] +[한 b] ?[   ^]"),
            ("1 2", "3 4", "-[1 2] +[3 4]"),
        ] {
            assert_eq!(shown(&made_up("", answer.as_bytes(), output.as_bytes())), expected);
        }
    }

    #[test]
    fn only_what_does_not_fit_the_screen_is_cut() {
        let fitting = parting(&"0 ".repeat(9), &format!("1{}", " 7".repeat(10)), "");
        assert_eq!(rows(&fitting).len(), 20);
        let tail = " 7".repeat(30);
        let long = parting(&"0 ".repeat(9), &format!("1{tail}"), &format!("2{tail}"));
        assert_eq!(shown(&long), "… 0 0 -[1] +[2] 7 7 …");
    }

    #[test]
    fn a_later_line_that_the_rules_accept_is_no_difference() {
        let caseless = Mismatch { ignore_case: true, ..parting("", "NO YES", "Yes Yes") };
        assert_eq!(shown(&caseless), "-[NO] +[Yes] Yes");
        let compare = "float:0.01".parse().unwrap();
        let float = Mismatch { compare, ..parting("", "1 2.0", "3 2.001") };
        assert_eq!(shown(&float), "-[1] +[3] 2.001");
    }

    #[test]
    fn a_mismatch_deep_in_a_long_line_is_shown_briefly() {
        let many = "12 ".repeat(1000);
        let [answer, output] = [5, 6].map(|odd| format!("{odd} {many}"));
        let mismatch = made_up(&many, answer.as_bytes(), output.as_bytes());
        let near = |odd| format!("…{}{odd}{} 1…", "12 ".repeat(12), " 12".repeat(11));
        let mark = (Change::Marks, format!("{}^", " ".repeat(37)));
        assert_eq!(rows(&mismatch), [(Change::Expected, near(5)), (Change::Got, near(6)), mark]);
    }

    proptest! {
        #![proptest_config(xtask_base::seeded(500))]

        #[test]
        fn any_bytes_are_safe_to_print(common: Vec<u8>, answer: Vec<u8>, output: Vec<u8>) {
            let rows = rows(&made_up(common, &answer, &output));
            prop_assert!(rows.iter().all(|(_, line)| !line.contains(char::is_control)));
        }
    }
}
