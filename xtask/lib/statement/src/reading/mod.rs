//! The second step: from paragraphs to what they say.
//!
//! `token`, `formula`, `piece` and `sentence` parse the text, and `phrases` holds the words that
//! mean something. From these, `outline` and `format` list the values that the input is said to
//! have, `claims` what is promised of them, `doubts` what is promised beyond that, and `judging`
//! how answers are compared.

mod claims;
mod doubts;
mod format;
mod formula;
mod judging;
mod mention;
mod outline;
mod pattern;
mod phrases;
mod piece;
mod sentence;
mod token;

pub(crate) use claims::{Claim, Says};
pub(crate) use formula::parse as parse_formula;
pub use judging::Judging;
pub(crate) use mention::{Mention, Outline, Sort};
pub(crate) use phrases::{DIGITS, LOWERCASE, Promise, UPPERCASE};
pub(crate) use sentence::Sentence;

use super::page::Document;

#[derive(Default)]
pub(crate) struct Reading {
    pub sentences: Vec<Sentence>,
    pub outline: Outline,
    pub claims: Vec<Claim>,
    /// The sentences that seem to promise more than their claims say.
    pub unexplained: Vec<usize>,
    pub judging: Judging,
}

pub(crate) fn read(document: &Document) -> Reading {
    let sentences = sentence::split(&document.paragraphs);
    let numbered = || sentences.iter().enumerate();
    Reading {
        outline: outline::read(&sentences),
        claims: numbered().flat_map(|(number, sentence)| claims::read(number, sentence)).collect(),
        unexplained: (0..sentences.len()).filter(|&at| doubts::says_more(&sentences[at])).collect(),
        judging: judging::read(&sentences),
        sentences,
    }
}
