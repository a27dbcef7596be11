//! Reads a block that shows the input's format, as AtCoder's do:
//!
//! ```text
//! N M
//! A_{1,1} … A_{1,M}
//! :
//! A_{N,1} … A_{N,M}
//! ```

use super::super::expr::Name;
use super::super::page::Part;
use super::mention::{Mention, Outline, distance, row_and_column, run_length};
use super::piece::spaced_names;
use super::sentence::Sentence;
use super::token::{Lexeme, Token};

/// Such names stand for whole lines, which another block shows.
const TESTS: [&str; 3] = ["case", "test", "testcase"];
const QUERIES: [&str; 3] = ["query", "event", "operation"];

/// An outline with no mentions, if there is no such block.
pub(crate) fn read(sentences: &[Sentence]) -> Outline {
    let mut mentions: Vec<Mention> = Vec::new();
    // The mentions before this one have a line of dots somewhere under them.
    let mut above_dots = 0;
    let has_dots = sentences.iter().any(is_dots);
    for (number, sentence) in sentences.iter().enumerate() {
        if is_dots(sentence) {
            above_dots = mentions.len();
        }
        for name in names_on(sentence) {
            let is_above = |earlier: &Mention| {
                let above = earlier.name.as_ref().filter(|_| has_dots && earlier.line < number);
                above.is_some_and(|above| are_one_column(above, &name))
            };
            match mentions.iter().position(is_above) {
                Some(first) if first < above_dots => extend(&mut mentions[first], &name),
                Some(_) => {}
                None => mentions.push(Mention {
                    count: run_length(&name),
                    name: Some(name),
                    line: number,
                    sentence: number,
                    ..Mention::default()
                }),
            }
        }
    }
    let is_among = |mention: &Mention, words: &[&str]| {
        mention.name.as_ref().is_some_and(|name| words.contains(&&*name.base.to_lowercase()))
    };
    let has_tests = mentions.iter().any(|mention| is_among(mention, &TESTS));
    mentions.retain(|mention| !is_among(mention, &TESTS));
    for mention in mentions.iter_mut().filter(|mention| is_among(mention, &QUERIES)) {
        mention.name = None;
    }
    Outline { mentions, has_tests, ..Outline::default() }
}

fn is_dots(sentence: &Sentence) -> bool {
    let is_dot = |lexeme: &Lexeme| matches!(lexeme.token, Token::Sign('…' | ':' | '.' | '*'));
    sentence.part == Part::Input && sentence.lexemes.iter().all(is_dot)
}

/// The names of a line that has nothing else.
fn names_on(sentence: &Sentence) -> Vec<Name> {
    let mut lexemes = sentence.lexemes.clone();
    lexemes.retain(|lexeme| lexeme.token != Token::Sign('|'));
    let (names, length) = spaced_names(&lexemes);
    if sentence.part == Part::Input && length == lexemes.len() { names } else { Vec::new() }
}

/// As `x_{1,2}` and `x_{N,2}` are, but not `x_{1,1}` and `x_{N,2}`.
fn are_one_column(above: &Name, below: &Name) -> bool {
    let fixed =
        |name: &Name| name.index.split_once(',').and_then(|(_, last)| last.parse::<u8>().ok());
    above.base == below.base
        && !above.index.is_empty()
        && !below.index.is_empty()
        && fixed(above).zip(fixed(below)).is_none_or(|(above, below)| above == below)
}

/// Makes a mention reach down to the row of `last`.
fn extend(mention: &mut Mention, last: &Name) {
    let Some(first) = &mut mention.name else { return };
    let row = |index| row_and_column(index, &first.index).0;
    mention.rows = distance(row(&first.index), row(&last.index));
    match first.index.split_once(',') {
        _ if first.last.is_some() => {}
        Some((_, column)) if last.index.ends_with(&format!(",{column}")) => {
            first.index = format!("i,{column}");
        }
        _ => first.last = Some(last.index.clone()),
    }
}
