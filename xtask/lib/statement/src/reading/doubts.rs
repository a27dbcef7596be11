//! Finds the sentences that seem to promise something that no claim of theirs says.

use super::super::page::Part;
use super::phrases::{Cue, Promise};
use super::piece::Piece;
use super::sentence::Sentence;
use std::ops::Range;

pub(crate) fn says_more(sentence: &Sentence) -> bool {
    let is_wary = sentence.has_promise(Promise::Caution);
    let all = 0..sentence.pieces.len();
    match sentence.part {
        Part::Output | Part::Interaction => false,
        _ if sentence.is_doubtful() && sentence.part != Part::Legend => true,
        _ if sentence.is_promise() => {
            is_wary || unknown(sentence, promised(sentence)).next().is_some()
        }
        Part::Legend | Part::Constraints => false,
        Part::Input if has_unknown_remark(sentence) => true,
        Part::Input if sentence.has_promise(Promise::Condition) => false,
        Part::Input if sentence.describes_lines() || is_explanation(sentence) => is_wary,
        Part::Input => is_wary || unknown(sentence, all).any(is_whole_word),
    }
}

/// The words among these pieces that no phrase accounts for.
fn unknown(sentence: &Sentence, pieces: Range<usize>) -> impl Iterator<Item = &str> {
    let is_unknown =
        |at: &usize| !sentence.promises.iter().any(|phrase| phrase.pieces.contains(at));
    pieces.filter(is_unknown).filter_map(|at| match &sentence.pieces[at] {
        Piece::Word(word) if !"()[]。".contains(word.as_str()) => Some(word.as_str()),
        _ => None,
    })
}

/// Korean and Japanese come a syllable at a time, so an unknown piece of them says little.
fn is_whole_word(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() && c < '\u{3000}')
}

/// In "the line has s, which is guaranteed to …", only the end is a promise.
fn promised(sentence: &Sentence) -> Range<usize> {
    let pieces = &sentence.pieces;
    let opens_clause = |end: usize| {
        sentence.describes_lines() || pieces.get(end).is_some_and(|next| next.is_word("that"))
    };
    let mut guarantees = sentence.promises.iter().filter(|it| it.meaning == Promise::Guarantee);
    let first = guarantees.find(|it| opens_clause(it.pieces.end));
    first.map_or(0, |it| it.pieces.start)..pieces.len()
}

/// What shares its parentheses with a bound is a promise too.
fn has_unknown_remark(sentence: &Sentence) -> bool {
    let pieces = &sentence.pieces;
    (0..pieces.len()).any(|at| {
        let is_bound =
            matches!(pieces[at], Piece::Chain(_)) && at > 0 && pieces[at - 1].is_word("(");
        let length = pieces[at..].iter().position(|piece| piece.is_word(")"));
        is_bound
            && unknown(sentence, at..at + length.unwrap_or(0))
                .any(|word| is_whole_word(word) || word.len() == 1)
    })
}

/// Whether it tells what the values mean, or how they are written.
fn is_explanation(sentence: &Sentence) -> bool {
    let shows_text = |piece: &Piece| matches!(piece, Piece::Literal(_) | Piece::Form { .. });
    let cues = [Cue::Explains, Cue::Aside, Cue::Allows, Cue::EndLine, Cue::Prints];
    cues.into_iter().any(|cue| sentence.has_cue(cue)) || sentence.pieces.iter().any(shows_text)
}
