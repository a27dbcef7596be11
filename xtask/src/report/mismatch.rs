//! Putting a mismatch into words.

use xtask_base::text::{self, CUT};
use xtask_judge::{Compare, Mismatch, Snippet, Window};

/// How much of a long line or token is shown on each side of the mismatch.
const SIDE_BYTES: usize = 36;
/// Nearer to the start of its line than this, a mismatch is easy to find without its column.
const OBVIOUS_COLUMNS: u64 = 40;

pub(crate) fn describe(mismatch: &Mismatch) -> String {
    let Mismatch { line, column, answer, output, .. } = mismatch;
    let is_exact = mismatch.compare == Compare::Exact;
    let mut expected = token(answer, is_exact);
    let mut got = token(output, is_exact);
    if expected == got {
        // The tokens agree, so it is the whitespace or the place that differs.
        expected = what_follows(answer, is_exact);
        got = what_follows(output, is_exact);
    }
    let place = match column {
        ..=OBVIOUS_COLUMNS => format!("line {line}"),
        _ => format!("line {line}, column {column}"),
    };
    let finding = format!("{place}: expected {expected}, got {got}");
    match &mismatch.test {
        Some(test) => format!("test {} of {}, {finding}", test.number, test.of),
        None => finding,
    }
}

/// Whether the output looks like a construction, of which the statement may allow any. A lone
/// number, or a yes against a no, is simply wrong.
pub(crate) fn may_be_another_answer(mismatch: &Mismatch) -> bool {
    let is_construction = |window: &Window| {
        let (start, end) = window.line();
        let line = String::from_utf8_lossy(&[start, end].concat()).to_lowercase();
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["yes" | "no" | "possible" | "impossible" | "first" | "second"] => false,
            [word] => word.parse::<f64>().is_err(),
            _ => true,
        }
    };
    is_construction(&mismatch.answer) && is_construction(&mismatch.output)
}

/// The token that the mismatch is in, or else what comes next.
fn token(window: &Window, is_exact: bool) -> String {
    match window.token() {
        ([], []) => what_follows(window, is_exact),
        (start, end) => focus(start, end),
    }
}

fn what_follows(window: &Window, is_exact: bool) -> String {
    let is_blank = |bytes: &[u8]| bytes.is_empty() || (!is_exact && bytes.trim_ascii().is_empty());
    let line = window.after.split(|&byte| byte == b'\n').next().unwrap_or_default();
    if window.reaches_end && is_blank(&window.after) {
        "the end of output".into()
    } else if is_blank(line) {
        "the end of the line".into()
    } else {
        format!("\"{}\"", focus(&[], line))
    }
}

/// `start` and `end` joined. Of a long line, only what is near the join is kept.
pub(crate) fn focus(start: &[u8], end: &[u8]) -> String {
    if start.len() + end.len() <= Snippet::SHORT_LINE_BYTES {
        return text::escape([start, end].concat());
    }
    let mut from = start.len().saturating_sub(SIDE_BYTES);
    let mut to = end.len().min(2 * SIDE_BYTES - (start.len() - from));
    if from > 0 {
        from = next_character(start, from);
    }
    to = next_character(end, to);
    let opening = if from > 0 { CUT } else { "" };
    let closing = if to < end.len() { CUT } else { "" };
    format!("{opening}{}{closing}", text::escape([&start[from..], &end[..to]].concat()))
}

/// The first offset from `at` on that is not inside a UTF-8 character.
fn next_character(bytes: &[u8], at: usize) -> usize {
    const MOST_CONTINUATION_BYTES: usize = 3;
    let is_continuation = |byte: &&u8| (0x80..0xC0).contains(*byte);
    at + bytes[at..].iter().take(MOST_CONTINUATION_BYTES).take_while(is_continuation).count()
}

/// A mismatch after the text that both sides have in `common`.
#[cfg(test)]
pub(crate) fn made_up(common: impl AsRef<[u8]>, answer: &[u8], output: &[u8]) -> Mismatch {
    let before = common.as_ref();
    let window =
        |after: &[u8]| Window { before: before.into(), after: after.into(), reaches_end: true };
    let lines: Vec<_> = before.split(|&byte| byte == b'\n').collect();
    Mismatch {
        line: lines.len() as u64,
        column: lines[lines.len() - 1].len() as u64 + 1,
        compare: Compare::Lines,
        ignore_case: false,
        answer: window(answer),
        output: window(output),
        test: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn parting(common: &str, answer: &str, output: impl AsRef<[u8]>) -> Mismatch {
        made_up(common, answer.as_bytes(), output.as_ref())
    }

    #[test]
    fn only_a_construction_may_be_another_answer() {
        assert!(may_be_another_answer(&parting("1 ", "2 3\n", "3 2\n")));
        assert!(may_be_another_answer(&parting("", "abba\n", "baab\n")));
        for (answer, output) in [("3\n", "4\n"), ("YES\n", "No\n"), ("1 2\n", "-1\n"), ("1 2", "")]
        {
            assert!(!may_be_another_answer(&parting("", answer, output)), "{answer}");
        }
    }

    #[test]
    fn messages_give_both_values() {
        for (mismatch, message) in [
            (parting("", "1\n", "2\n"), "expected 1, got 2"),
            (parting("7 12", "3 4\n", " 4\n"), "expected 123, got 12"),
            (parting("", "2\n", ""), "expected 2, got the end of output"),
            (parting("1", " 2\n", "\n2\n"), r#"expected " 2", got the end of the line"#),
            (parting("", "a\n", b"\xff\x1b[2J\n"), r"expected a, got \xff\u{1b}[2J"),
            (
                Mismatch { compare: Compare::Exact, ..parting("1", "\n", "") },
                "expected the end of the line, got the end of output",
            ),
        ] {
            assert_eq!(describe(&mismatch), format!("line 1: {message}"));
        }
    }

    #[test]
    fn a_mismatch_deep_in_a_long_line_is_shown_briefly() {
        let many = "12 ".repeat(1000);
        let mismatch = parting(&many, &format!("5 {many}"), format!("6 {many}"));
        assert_eq!(describe(&mismatch), "line 1, column 3001: expected 5, got 6");
    }

    proptest! {
        #![proptest_config(xtask_base::seeded(500))]

        #[test]
        fn any_bytes_are_safe_to_print(common: Vec<u8>, answer: Vec<u8>, output: Vec<u8>) {
            let mismatch = made_up(common, &answer, &output);
            prop_assert!(!describe(&mismatch).contains(char::is_control));
        }
    }
}
