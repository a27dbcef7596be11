//! Finds a table's phrases in a sentence.
//!
//! | in a pattern | matches |
//! |---|---|
//! | `#` | a formula that is no comparison |
//! | `'` | quoted text |
//! | `_` | any one word |
//! | `(a\|b c\|)` | `a`, or `b c`, or nothing |
//! | `(a\|b)*` | any number of these |
//!
//! Anything else matches itself. Spaces matter only between English words.

use super::piece::Piece;
use std::ops::Range;
use std::str::Chars;

/// Each meaning, with the patterns that say it.
pub(crate) struct Table<Meaning>(Vec<(Meaning, Part)>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Phrase<Meaning> {
    pub meaning: Meaning,
    pub pieces: Range<usize>,
}

enum Part {
    Word(String),
    AnyWord,
    Term,
    Literal,
    /// Any one of these sequences.
    Choice(Vec<Vec<Part>>),
    Repeated(Box<Part>),
}

/// A set of lengths, one to a bit. So no phrase is longer than 63 pieces.
type Lengths = u64;

impl<Meaning: Copy> Table<Meaning> {
    pub(crate) fn new(rows: &[(Meaning, &[&str])]) -> Self {
        let compiled = |patterns: &[&str]| choice(&mut patterns.join("|").chars());
        Table(rows.iter().map(|(meaning, patterns)| (*meaning, compiled(patterns))).collect())
    }

    /// The phrases from left to right. Of those that start together, the longest is taken.
    pub(crate) fn find(&self, pieces: &[Piece]) -> Vec<Phrase<Meaning>> {
        let mut phrases = Vec::new();
        let mut at = 0;
        while at < pieces.len() {
            let rows = self.0.iter().rev();
            let longest = rows.map(|(meaning, part)| (part.longest(&pieces[at..]), *meaning));
            match longest.max_by_key(|(length, _)| *length) {
                Some((length @ 1.., meaning)) => {
                    phrases.push(Phrase { meaning, pieces: at..at + length });
                    at += length;
                }
                _ => at += 1,
            }
        }
        phrases
    }
}

/// Reads up to the end of the pattern, or past the `)` that ends this group.
fn choice(pattern: &mut Chars) -> Part {
    let mut options = Vec::new();
    let mut parts = Vec::new();
    while let Some(c) = pattern.next().filter(|&c| c != ')') {
        match c {
            ' ' => {}
            '|' => options.push(std::mem::take(&mut parts)),
            '(' => parts.push(choice(pattern)),
            '#' => parts.push(Part::Term),
            '\'' => parts.push(Part::Literal),
            '_' => parts.push(Part::AnyWord),
            '*' => {
                let repeated = parts.pop().map(|last| Part::Repeated(Box::new(last)));
                parts.extend(repeated);
            }
            'a'..='z' => {
                let rest = pattern.as_str();
                let length = rest.bytes().take_while(u8::is_ascii_lowercase).count();
                parts.push(Part::Word(format!("{c}{}", &rest[..length])));
                *pattern = rest[length..].chars();
            }
            _ => parts.push(Part::Word(c.into())),
        }
    }
    options.push(parts);
    Part::Choice(options)
}

impl Part {
    fn longest(&self, pieces: &[Piece]) -> usize {
        self.extend(1, pieces).checked_ilog2().unwrap_or(0) as usize
    }

    /// The lengths that a match can have with this part, given those that it can have before.
    fn extend(&self, mut lengths: Lengths, pieces: &[Piece]) -> Lengths {
        let mut extended = 0;
        match self {
            Part::Choice(options) => {
                for parts in options {
                    let step = |lengths, part: &Part| {
                        Some(part.extend(lengths, pieces)).filter(|&any| any != 0)
                    };
                    extended |= parts.iter().try_fold(lengths, step).unwrap_or(0);
                }
            }
            Part::Repeated(part) => {
                while lengths & !extended != 0 {
                    extended |= lengths;
                    lengths = part.extend(lengths, pieces);
                }
            }
            _ => {
                while lengths != 0 {
                    let length = lengths.trailing_zeros();
                    lengths &= lengths - 1;
                    if pieces.get(length as usize).is_some_and(|piece| self.matches(piece)) {
                        extended |= 2 << length;
                    }
                }
            }
        }
        extended
    }

    fn matches(&self, piece: &Piece) -> bool {
        match (self, piece) {
            (Part::Word(wanted), Piece::Word(word)) => wanted == word,
            (Part::AnyWord, Piece::Word(word)) => word.starts_with(char::is_alphabetic),
            (Part::Term, Piece::Term(_)) | (Part::Literal, Piece::Literal(_)) => true,
            _ => false,
        }
    }
}
