//! Finds a table's phrases in a sentence.
//!
//! | in a pattern | matches |
//! |---|---|
//! | `#` | a formula that is no comparison |
//! | `9` | a constant |
//! | `@` | a comparison, or a chain of them |
//! | `'` | quoted text |
//! | `_` | any one word |
//! | `(a\|b c\|)` | `a`, or `b c`, or nothing |
//! | `(a\|b)*` | any number of these |
//! | `<query>` | the pattern of that name in [`SHARED`] |
//! | `\(` | the sign after the backslash |
//!
//! Anything else matches itself. Spaces matter only between English words.

use super::piece::Piece;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::str::Chars;

/// Patterns that several others use.
#[rustfmt::skip]
const SHARED: &[(&str, &str)] = &[
    ("number", "# | one | two | three | four | five | six"),
    ("ordinal", "first | second | third | fourth | fifth | 9 (-|) (st|nd|rd|th)"),
    ("how many", "(exactly|precisely|at least|at most|no more than) <number> | <number> or more"),
    ("at most", "at most | up to | (no|not) (be|) (more|greater|larger|longer|bigger) than \
                 | less than or equal to | ≤ | (not|never|cannot) (exceed|exceeds|exceeding)"),
    ("lacks", "no | without (any|) | not (contain|contains|have|include) (any|) | neither"),
    ("is", "is | are | be"),
    ("every", "any | each | every | all"),
    ("query", "query | queries | operation | operations | event | events | request | requests"),
    ("kind", "type | types | kind | kinds | format | formats | form"),
    ("kinds of query", "<query> (of|in|with) (the|) (<ordinal>|,|and|or|the)* <kind> (9|'|,|and|or)* \
                        | (<ordinal>|,|and|or)* <kind> (9|'|,|and|or|-)* (of|) <query> \
                        | <query> (9|') ((,|and|or) (9|'))*"),
    ("one can", "(it is possible to|(one|you|we|it|) can) (reach|get|travel|go|move|walk|pass|drive)"),
    ("loops", "(self (-|)|) (loops|loop)"),
    ("repeats", "(multiple|multi|parallel|duplicate|repeated|double) (-|) (edges|roads) | multiedges"),
    ("letter", "letter | letters | character | characters | symbol | symbols | digit | digits"),
    ("cell", "cell | cells | square | squares"),
    ("tests", "test cases | testcases | tests | cases | test case | testcase | test | inputs"),
];

/// Each meaning, with the patterns that say it.
pub(crate) struct Table<Meaning> {
    patterns: Vec<(Meaning, Vec<Part>)>,
    /// The patterns that can start with each word, and those that can start with any piece.
    by_word: HashMap<String, Vec<usize>>,
    by_any: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Phrase<Meaning> {
    pub meaning: Meaning,
    pub pieces: Range<usize>,
}

enum Part {
    Word(String),
    AnyWord,
    Term,
    Constant,
    Chain,
    Literal,
    /// Any one of these sequences.
    Choice(Vec<Vec<Part>>),
    Repeated(Box<Part>),
}

/// A set of lengths, one to a bit. So no phrase is longer than 63 pieces.
type Lengths = u64;

impl<Meaning: Copy> Table<Meaning> {
    pub(crate) fn new(rows: &[(Meaning, &[&str])]) -> Self {
        let mut table = Table { patterns: Vec::new(), by_word: HashMap::new(), by_any: Vec::new() };
        for (meaning, patterns) in rows {
            for parts in patterns.iter().flat_map(|pattern| options(&mut pattern.chars())) {
                let mut starts = BTreeSet::new();
                collect_starts(&parts, &mut starts);
                for start in starts {
                    let list = match start {
                        Some(word) => table.by_word.entry(word.to_owned()).or_default(),
                        None => &mut table.by_any,
                    };
                    list.push(table.patterns.len());
                }
                table.patterns.push((*meaning, parts));
            }
        }
        table
    }

    /// The phrases from left to right. Of those that start together, the longest is taken, and of
    /// equally long ones the first in the table.
    pub(crate) fn find(&self, pieces: &[Piece]) -> Vec<Phrase<Meaning>> {
        let mut phrases = Vec::new();
        let mut at = 0;
        while at < pieces.len() {
            let own = pieces[at].as_word().and_then(|word| self.by_word.get(word));
            let candidates = own.into_iter().flatten().chain(&self.by_any);
            let lengths = candidates.map(|&index| {
                let lengths = extend_by_all(&self.patterns[index].1, 1, &pieces[at..]);
                (lengths.checked_ilog2().unwrap_or(0) as usize, std::cmp::Reverse(index))
            });
            match lengths.max() {
                Some((length @ 1.., index)) => {
                    let meaning = self.patterns[index.0].0;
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
fn options(pattern: &mut Chars) -> Vec<Vec<Part>> {
    let mut all = Vec::new();
    let mut parts = Vec::new();
    while let Some(c) = pattern.next().filter(|&c| c != ')') {
        match c {
            ' ' => {}
            '|' => all.push(std::mem::take(&mut parts)),
            '(' => parts.push(Part::Choice(options(pattern))),
            '#' => parts.push(Part::Term),
            '9' => parts.push(Part::Constant),
            '@' => parts.push(Part::Chain),
            '\'' => parts.push(Part::Literal),
            '_' => parts.push(Part::AnyWord),
            '\\' => parts.extend(pattern.next().map(|sign| Part::Word(sign.into()))),
            '*' => {
                let repeated = parts.pop().map(|last| Part::Repeated(Box::new(last)));
                parts.extend(repeated);
            }
            '<' => {
                let name: String = pattern.take_while(|&c| c != '>').collect();
                let shared = SHARED.iter().find(|(own, _)| *own == name);
                let (_, shared) = shared.unwrap_or_else(|| panic!("no pattern is called {name}"));
                parts.push(Part::Choice(options(&mut shared.chars())));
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
    all.push(parts);
    all
}

/// Adds the words that a match can start with, and `None` if it can start with something else.
/// Returns whether the parts can match nothing at all.
fn collect_starts<'a>(parts: &'a [Part], starts: &mut BTreeSet<Option<&'a str>>) -> bool {
    parts.iter().all(|part| match part {
        Part::Choice(options) => {
            options.iter().filter(|parts| collect_starts(parts, starts)).count() > 0
        }
        Part::Repeated(part) => {
            collect_starts(std::slice::from_ref(part), starts);
            true
        }
        _ => {
            starts.insert(if let Part::Word(word) = part { Some(word) } else { None });
            false
        }
    })
}

/// The lengths that a match can have with these parts, given those that it can have before.
fn extend_by_all(parts: &[Part], mut lengths: Lengths, pieces: &[Piece]) -> Lengths {
    for part in parts {
        lengths = part.extend(lengths, pieces);
        if lengths == 0 {
            break;
        }
    }
    lengths
}

impl Part {
    fn extend(&self, mut lengths: Lengths, pieces: &[Piece]) -> Lengths {
        let mut extended = 0;
        match self {
            Part::Choice(options) => {
                for parts in options {
                    extended |= extend_by_all(parts, lengths, pieces);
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
            (Part::Constant, Piece::Term(term)) => term.leaves().is_empty(),
            (Part::Term, Piece::Term(_)) | (Part::Chain, Piece::Chain(_)) => true,
            (Part::Literal, Piece::Literal(_) | Piece::Form { .. }) => true,
            _ => false,
        }
    }
}
