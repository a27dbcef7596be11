//! Reads a block that shows the input's format, as AtCoder's do:
//!
//! ```text
//! N M
//! A_{1,1} … A_{1,M}
//! :
//! A_{N,1} … A_{N,M}
//! ```

use super::mention::{Mention, Outline, rows_between, run_length};
use super::piece::spaced_names;
use super::sentence::Sentence;
use super::token::{Lexeme, Token};
use crate::expr::Name;
use crate::page::Part;

/// Such names stand for whole lines, which another block shows.
const TESTS: [&str; 3] = ["case", "test", "testcase"];
const QUERIES: [&str; 3] = ["query", "event", "operation"];

/// An outline with no mentions, if there is no such block.
pub(crate) fn read(sentences: &[Sentence]) -> Outline {
    let mut mentions: Vec<Mention> = Vec::new();
    // The mentions before this one have a line of dots somewhere under them.
    let mut above_dots = 0;
    let mut group = 0;
    let has_dots = sentences.iter().any(is_dots);
    let all: Vec<Name> = sentences.iter().flat_map(names_on).collect();
    for (number, sentence) in sentences.iter().enumerate() {
        if is_dots(sentence) {
            above_dots = mentions.len();
            group += 1;
        }
        for name in names_on(sentence) {
            let is_above = |earlier: &Mention| {
                let above = earlier.name.as_ref().filter(|_| has_dots && earlier.line < number);
                above.is_some_and(|above| are_one_column(above, &name))
                    && !is_one_of_two(&name, &all)
            };
            match mentions.iter().position(is_above) {
                Some(first) if first < above_dots => extend(&mut mentions[first], &name),
                Some(_) => {}
                None => mentions.push(Mention {
                    count: run_length(&name),
                    name: Some(name),
                    line: number,
                    group,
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
    if let Some(at) = mentions.iter().position(|mention| is_among(mention, &QUERIES)) {
        mentions[at].name = None;
        // One more line shows what every query has.
        let (queries, shown) = mentions[at..].split_at_mut(1);
        if shown
            .first()
            .is_some_and(|first| shown.iter().all(|it| it.line == first.line && it.rows.is_none()))
        {
            shown.iter_mut().for_each(|mention| mention.rows.clone_from(&queries[0].rows));
            mentions.remove(at);
        }
    }
    mentions.retain(|mention| !is_among(mention, &QUERIES));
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
    // The last rows of a triangle, such as `a_{N-1,N}`, hold one value.
    let is_table = above.last.is_some() && above.index.contains(',');
    above.base == below.base
        && !above.index.is_empty()
        && !below.index.is_empty()
        && (is_table || fixed(above).zip(fixed(below)).is_none_or(|(above, below)| above == below))
}

/// `H_1` and `H_2` are two values if no `H_N` follows.
fn is_one_of_two(name: &Name, all: &[Name]) -> bool {
    let mut others = all.iter().filter(|other| other.base == name.base);
    others.all(|other| ["1", "2"].contains(&other.index.as_str()))
}

/// Makes a mention reach down to the row of `last`.
fn extend(mention: &mut Mention, last: &Name) {
    let Some(first) = &mut mention.name else { return };
    mention.rows = rows_between(first, last);
    match first.index.split_once(',') {
        _ if first.last.is_some() => {}
        Some((_, column)) if last.index.ends_with(&format!(",{column}")) => {
            first.index = format!("i,{column}");
        }
        _ => first.last = Some(last.index.clone()),
    }
}
