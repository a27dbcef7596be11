//! The lines around a mismatch, compared by position.
//!
//! Line 3 of an output answers what line 3 of the answer does, so a usual diff, which looks for
//! equal lines anywhere, would make wrong ones look right.

use super::mismatch::focus;
use xtask_base::text::CUT;
use xtask_judge::{Compare, Mismatch, Snippet, Window};

/// What is shown around the mismatch's line, if the texts are too long to show whole.
const LINES_BEFORE: usize = 2;
const LINES_AFTER: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    Same,
    Expected,
    Got,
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
    let pairs = pair_up(mismatch, &expected, &got);
    let shown = if fits { pairs.len() } else { pairs.len().min(1 + LINES_AFTER) };
    for (index, &pair) in pairs[..shown].iter().enumerate() {
        match pair {
            (Some(expected), Some(got)) if index > 0 && agree(mismatch, expected, got) => {
                rows.push((Change::Same, got.show()));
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

/// By position, unless some lines are missing or extra, and all that follows them is right.
fn pair_up<'a>(
    mismatch: &Mismatch,
    expected: &'a [Line],
    got: &'a [Line],
) -> Vec<(Option<&'a Line>, Option<&'a Line>)> {
    let missing = surplus(mismatch, expected, got);
    let extra = if missing == 0 { surplus(mismatch, got, expected) } else { 0 };
    let mut pairs = Vec::new();
    pairs.extend(expected[..missing].iter().map(|line| (Some(line), None)));
    pairs.extend(got[..extra].iter().map(|line| (None, Some(line))));
    let (expected, got) = (&expected[missing..], &got[extra..]);
    let length = expected.len().max(got.len());
    pairs.extend((0..length).map(|index| (expected.get(index), got.get(index))));
    pairs
}

/// How many lines `longer` has before it goes on as `shorter` does. 0 if it never does.
fn surplus(mismatch: &Mismatch, longer: &[Line], shorter: &[Line]) -> usize {
    /// Where the texts' ends are out of sight, this many lines must agree to show a shift.
    const PROOF: usize = 20;
    let agreeing = |skipped: usize| {
        let pairs = longer[skipped..].iter().zip(shorter);
        pairs.take_while(|(left, right)| agree(mismatch, left, right)).count()
    };
    if mismatch.answer.reaches_end && mismatch.output.reaches_end {
        let count = longer.len().saturating_sub(shorter.len());
        return if agreeing(count) == shorter.len() { count } else { 0 };
    }
    if longer.len() > PROOF && agreeing(1) >= PROOF { 1 } else { 0 }
}

/// Whether the problem's rules take one line for the other.
fn agree(mismatch: &Mismatch, expected: &Line, got: &Line) -> bool {
    let [expected, got] = [expected, got].map(|line| {
        let text = line.bytes.escape_ascii().to_string();
        if mismatch.ignore_case { text.to_ascii_lowercase() } else { text }
    });
    let (expected_tokens, got_tokens) = (expected.split_whitespace(), got.split_whitespace());
    match mismatch.compare {
        Compare::Tokens => expected_tokens.eq(got_tokens),
        Compare::Float(epsilon) => {
            let is_close = |(left, right): (&str, &str)| match (left.parse(), right.parse()) {
                (Ok(left), Ok(right)) => Compare::is_close(left, right, epsilon),
                _ => left == right,
            };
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
    use super::super::mismatch::made_up;
    use super::*;
    use proptest::prelude::*;

    /// The rows in one line, each with its sign.
    fn shown(mismatch: &Mismatch) -> String {
        let signed = |(change, line)| match change {
            Change::Same => line,
            Change::Expected => format!("-[{line}]"),
            Change::Got => format!("+[{line}]"),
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
        ] {
            assert_eq!(shown(&parting(common, answer, output)), expected);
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
        let float = Mismatch { compare: Compare::Float(0.01), ..parting("", "1 2.0", "3 2.001") };
        assert_eq!(shown(&float), "-[1] +[3] 2.001");
    }

    #[test]
    fn a_mismatch_deep_in_a_long_line_is_shown_briefly() {
        let many = "12 ".repeat(1000);
        let [answer, output] = [5, 6].map(|odd| format!("{odd} {many}"));
        let mismatch = made_up(&many, answer.as_bytes(), output.as_bytes());
        let near = |odd| format!("…{}{odd}{} 1…", "12 ".repeat(12), " 12".repeat(11));
        assert_eq!(rows(&mismatch), [(Change::Expected, near(5)), (Change::Got, near(6))]);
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
