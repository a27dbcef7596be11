//! The second step: from paragraphs to sentences, and to the values that the input is said to have.
//!
//! `token`, `formula`, `piece` and `sentence` parse the text, and `pattern` finds phrases in it.
//! `stance` tells what is stated from what is denied or only possible. `outline` and `format` list
//! the values, by the phrases in `cues`.

mod cues;
mod format;
mod formula;
mod mention;
mod outline;
mod pattern;
pub(crate) mod piece;
mod sentence;
mod stance;
mod token;

pub(crate) use cues::Cue;
pub(crate) use formula::{Chain, parse as parse_formula};
pub(crate) use mention::{Form, Mention, Outline, Sort};
pub(crate) use pattern::{Phrase, Table};
pub(crate) use piece::Piece;
pub(crate) use sentence::Sentence;
pub(crate) use stance::{Mark, Polarity, Scope, Stance};

use super::page::Document;

#[derive(Default)]
pub(crate) struct Reading {
    pub sentences: Vec<Sentence>,
    pub outline: Outline,
}

pub(crate) fn read(document: &Document) -> Reading {
    let sentences = sentence::split(&document.paragraphs);
    Reading { outline: outline::read(&sentences), sentences }
}
