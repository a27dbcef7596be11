use super::*;
use crate::model::Compare::{Exact, Float, Lines, Tokens};
use crate::model::Verdict;
use proptest::prelude::*;
use std::io::Read;
use xtask_base::encoding::BOM;

const FLOAT: Compare = Float(Tolerance::Either(1e-6));

fn judge(mode: Compare, answer: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["answer", "output"].map(|name| folder.path().join(name));
    std::fs::write(&paths[0], answer).unwrap();
    std::fs::write(&paths[1], output).unwrap();
    outcome(&Rules { compare: mode, ..Rules::default() }, &paths[0], &paths[1]).unwrap()
}

fn accepts(mode: Compare, answer: &str, output: &str) -> bool {
    judge(mode, answer, output).verdict() == Verdict::Accepted
}

#[test]
fn how_a_file_was_saved_matters_only_to_exact() {
    for saved in ["1 2\r\n3\r\n", "\u{FEFF}1 2\n3\n", "1 2 \t\n3\n", "1 2\n3", "1 2\n3\n\n \n"] {
        for mode in [Lines, Tokens, FLOAT, Exact] {
            assert_eq!(accepts(mode, "1 2\n3\n", saved), mode != Exact, "{mode} {saved:?}");
            assert_eq!(accepts(mode, saved, "1 2\n3\n"), mode != Exact, "{mode} {saved:?}");
        }
    }
}

#[test]
fn surplus_missing_or_no_output_is_wrong_in_every_mode() {
    for output in ["1\n2\n3\n", "1\n2 3\n", "1\n23\n", "1\n", ""] {
        for mode in [Lines, Tokens, FLOAT, Exact] {
            assert!(!accepts(mode, "1\n2\n", output), "{mode} {output:?}");
        }
    }
}

#[test]
fn near_misses_name_the_mode_that_would_accept() {
    let hint = |mode, answer, output| judge(mode, answer, output).hints.pop();
    let gentler = |mode| Some(Hint::GentlerComparison(mode));
    assert_eq!(hint(Lines, "1 2 3\n", "1\n2\n3\n"), gentler(Tokens));
    assert_eq!(hint(Lines, "0.3333333333333333333", "0.333333333333"), gentler(FLOAT));
    assert_eq!(hint(Exact, "1\n", "1\r\n"), gentler(Lines));
    assert_eq!(hint(Lines, "YES\n", "Yes\n"), Some(Hint::IgnoreCase));
    assert_eq!(hint(Lines, "1000000000", "1000000001"), None);
}

#[test]
fn floats_match_within_the_tolerance() {
    let close = [
        ("2.0", "2"),
        ("0.0", "1e-9"),
        ("-0.000", "0.000"),
        ("1000000000.0", "1000000000.5"),
        ("0.1", "0.100001"),
    ];
    for (left, right) in close {
        assert!(accepts(FLOAT, left, right) && accepts(FLOAT, right, left), "{left} {right}");
    }
    for (left, right) in [("0.1", "0.10001"), ("1.5", "NaN"), ("inf", "1e999"), ("1", "0x1")] {
        assert!(!accepts(FLOAT, left, right) && !accepts(FLOAT, right, left), "{left} {right}");
    }
}

#[test]
fn a_mismatch_has_its_place_in_the_output_and_both_tokens() {
    let check = |mode, answer: &str, output: &str, place, tokens: [&str; 2]| {
        let Cause::Mismatch(mismatch) = judge(mode, answer, output).cause else {
            panic!("it passed")
        };
        let token = |window: &Window| String::from_utf8(<[_; 2]>::from(window.token()).concat());
        assert_eq!((mismatch.line, mismatch.column), place);
        assert_eq!([&mismatch.answer, &mismatch.output].map(|side| token(side).unwrap()), tokens);
    };
    check(Lines, "7\n123 4\n", "7\n12 4\n", (2, 3), ["123", "12"]);
    check(Lines, "1\n2\n", "1\n", (2, 1), ["2", ""]);
    check(Lines, "\u{FEFF}12\n", "13\n", (1, 2), ["12", "13"]);
    check(Tokens, "1 2", "1\n\n3", (3, 1), ["2", "3"]);
    let line = |odd: &str| format!("{0}{odd} {0}", "12 ".repeat(100_000));
    check(Lines, &line("5"), &line("6"), (1, 300_001), ["5", "6"]);
}

/// The modes as the manual states them, on whole texts.
fn naive(mode: Compare, answer: &[u8], output: &[u8]) -> bool {
    fn lines(text: &[u8]) -> Vec<&[u8]> {
        let text = text.strip_prefix(BOM).unwrap_or(text).trim_ascii_end();
        text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).collect()
    }
    fn tokens(text: &[u8]) -> Vec<&[u8]> {
        let text = text.strip_prefix(BOM).unwrap_or(text);
        text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).collect()
    }
    let number = |token| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|x| x.is_finite());
    match mode {
        Compare::None => true,
        Exact => answer == output,
        Lines => lines(answer) == lines(output),
        Tokens => tokens(answer) == tokens(output),
        Float(tolerance) => {
            let close = |(x, y): (f64, f64)| (x - y).abs() <= tolerance.size() * x.abs().max(1.0);
            let same = |(x, y)| x == y || number(x).zip(number(y)).is_some_and(close);
            let (answer, output) = (tokens(answer), tokens(output));
            answer.len() == output.len() && answer.into_iter().zip(output).all(same)
        }
    }
}

/// Gives at most `.1` bytes per read, to put buffer edges everywhere.
struct Drip<'a>(&'a [u8], usize);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = self.1.min(buffer.len());
        self.0.read(&mut buffer[..count])
    }
}

/// Two texts that mostly agree, made of what the modes care about and of arbitrary bytes.
fn similar_texts() -> impl Strategy<Value = (Vec<u8>, Vec<u8>)> {
    let known = vec!["", "", " ", "\n", "\r\n", "\t", "1", "0", ".", "-", "e", "\u{FEFF}"];
    let piece = prop_oneof![
        9 => prop::sample::select(known).prop_map(|piece| piece.as_bytes().to_vec()),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    let pair = (piece.clone(), prop::option::weighted(0.2, piece));
    prop::collection::vec(pair, 0..16).prop_map(|pairs| {
        let other = pairs.iter().flat_map(|(piece, other)| other.as_ref().unwrap_or(piece));
        (pairs.iter().flat_map(|pair| &pair.0).copied().collect(), other.copied().collect())
    })
}

proptest! {
    #![proptest_config(xtask_base::seeded(5000))]

    #[test]
    fn streaming_agrees_with_the_naive_version((answer, output) in similar_texts(), step in 1..9usize) {
        for mode in [Lines, Tokens, Float(Tolerance::Either(0.123_456_7)), Exact] {
            let found = scan::first_parting(mode, Drip(&answer, step), Drip(&output, 3)).unwrap();
            prop_assert_eq!(found.is_none(), naive(mode, &answer, &output), "{}", mode);
            if let Some(parting) = found {
                let file = std::io::Cursor::new;
                let mismatch = window::around(parting, &Rules { compare: mode, ..Rules::default() }, file(&answer), file(&output)).unwrap();
                prop_assert!(output.ends_with(&[mismatch.output.before, mismatch.output.after].concat()));
            }
        }
    }
}
