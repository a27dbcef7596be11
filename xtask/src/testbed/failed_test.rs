//! Finding the one test that failed, in an input that holds many.
//!
//! Counting lines suggests how the output divides. A test may print no line and the next one two,
//! so the solution is run on the first tests alone to make sure.

use anyhow::Result;
use std::fs;
use std::ops::Range;
use std::path::Path;
use xtask_base::units::Bytes;
use xtask_judge::{FailedTest, Mismatch, Snippet};
use xtask_shape::Shape;

/// The files are read whole, so larger ones are not divided.
const LARGEST_FILE: Bytes = Bytes::mib(2);

/// The ways in which an output shows where each test's part starts.
const FIRST_LINES: [fn(&str) -> bool; 3] =
    [|_| true, is_yes_or_no, |line| line.starts_with("Case ")];

/// `None` unless it is certain which lines belong to which test, in all three files.
/// `lines_printed_on` runs the solution on an input.
pub(crate) fn find(
    shape: &Shape,
    mismatch: &Mismatch,
    files: [&Path; 3],
    mut lines_printed_on: impl FnMut(&str) -> Result<Option<usize>>,
) -> Result<Option<FailedTest>> {
    let [Some(input), Some(answer), Some(output)] = files.map(read_small) else { return Ok(None) };
    let Some(division) = divide(shape, mismatch.line, &input, &answer, &output) else {
        return Ok(None);
    };
    for Prefix { input, lines_printed } in division.prefixes {
        if lines_printed_on(&input)? != Some(lines_printed) {
            return Ok(None);
        }
    }
    Ok(Some(division.test))
}

struct Division {
    test: FailedTest,
    /// The tests before that one, and those up to it.
    prefixes: Vec<Prefix>,
}

/// An input of the first few tests, and how many lines they print if the division is right.
struct Prefix {
    input: String,
    lines_printed: usize,
}

/// `line` is the output's first wrong one, from 1.
fn divide(shape: &Shape, line: u64, input: &str, answer: &str, output: &str) -> Option<Division> {
    let tests = shape.tests_in(input).filter(|tests| tests.len() > 1)?;
    let [input, answer, output] =
        [input, answer, output].map(|text| Vec::from_iter(text.trim_end().lines()));
    let (expected, got) = FIRST_LINES.iter().find_map(|&is_first| {
        Some((parts(&answer, tests.len(), is_first)?, parts(&output, tests.len(), is_first)?))
    })?;
    // Where only tokens count, a part that is too short shows as a mismatch in the next one.
    let index = expected.iter().zip(&got).position(|(expected, got)| {
        line <= got.end as u64 || tokens(&answer[expected.clone()]) != tokens(&output[got.clone()])
    })?;
    let snippet = |lines: &[&str], part: &Range<usize>| {
        Some(Snippet::whole(lines.get(part.clone())?.join("\n")))
    };
    let prefix = |count: usize| {
        let lines = input.get(tests[0].start..tests[count - 1].end)?.join("\n");
        Some(Prefix { input: format!("{count}\n{lines}\n"), lines_printed: got[count - 1].end })
    };
    let counts = [index, index + 1].into_iter().filter(|count| (1..tests.len()).contains(count));
    let test = FailedTest {
        number: index + 1,
        of: tests.len(),
        input: snippet(&input, &tests[index])?,
        answer: snippet(&answer, &expected[index])?,
        output: snippet(&output, &got[index])?,
    };
    Some(Division { test, prefixes: counts.map(prefix).collect::<Option<_>>()? })
}

/// `None` unless there are just `count` parts, each starting with a line that `is_first`.
fn parts(lines: &[&str], count: usize, is_first: fn(&str) -> bool) -> Option<Vec<Range<usize>>> {
    let mut starts: Vec<_> = (0..lines.len()).filter(|&index| is_first(lines[index])).collect();
    if starts.len() != count || starts[0] != 0 {
        return None;
    }
    starts.push(lines.len());
    Some(starts.windows(2).map(|pair| pair[0]..pair[1]).collect())
}

fn is_yes_or_no(line: &str) -> bool {
    ["yes", "no"].iter().any(|word| line.trim().eq_ignore_ascii_case(word))
}

fn tokens(lines: &[&str]) -> usize {
    lines.iter().flat_map(|line| line.split_whitespace()).count()
}

fn read_small(file: &Path) -> Option<String> {
    if file.metadata().ok()?.len() > LARGEST_FILE.0 {
        return None;
    }
    fs::read_to_string(file).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On three tests. Each `/` in the texts ends a line.
    fn found(line: u64, answer: &str, output: &str) -> Option<String> {
        let shape = Shape::parse("t: 1..9\nrepeat t:\n  n: 1..9\n  a[n]: 1..9\n").unwrap();
        let [answer, output] = [answer, output].map(|text| text.replace('/', "\n"));
        let test = divide(&shape, line, "3\n1\n5\n2\n6 7\n1\n8\n", &answer, &output)?.test;
        let texts = [test.input, test.answer, test.output].map(|text| text.bytes).join(&b'|');
        Some(format!("{}: {}", test.number, String::from_utf8(texts).unwrap().replace('\n', "/")))
    }

    #[test]
    fn a_test_comes_with_its_own_input_answer_and_output() {
        for (line, answer, output, expected) in [
            (2, "5/13/8/", "5/12/8/", "2: 2/6 7|13|12"),
            (3, "5/13/8", "5/13/9/", "3: 1/8|8|9"),
            (2, "NO/YES/1 2/NO", "NO/NO/NO", "2: 2/6 7|YES/1 2|NO"),
            (3, "NO/YES/1 2/NO", "NO/YES/NO", "2: 2/6 7|YES/1 2|YES"),
            (3, "5/6 7/8", "5/6/8", "2: 2/6 7|6 7|6"),
            (1, "Case 1:/5/Case 2:/Case 3:", "Case 1/5/Case 2/Case 3", "1: 1/5|Case 1:/5|Case 1/5"),
        ] {
            assert_eq!(found(line, answer, output).as_deref(), Some(expected));
        }
    }

    #[test]
    fn what_does_not_divide_with_certainty_is_not_guessed() {
        assert_eq!(found(2, "5/13/8", "5/debug/13/8"), None);
        assert_eq!(found(2, "5/13/8", "5/8"), None);
        assert_eq!(found(4, "1/5/2/6/7/0", "1/5/2/9/7/0"), None);
    }
}
