//! A sentence, as words and parsed formulas, with the phrases that are found in it.

use super::super::expr::Expr;
use super::super::page::{DOUBT, FORMULA, GAP, Paragraph, Part};
use super::pattern::Phrase;
use super::phrases::{CUES, Cue, PROMISES, Promise};
use super::piece::{self, Piece};
use super::token::{self, Lexeme, Token};
use std::ops::Range;

pub(crate) struct Sentence {
    pub part: Part,
    pub paragraph: usize,
    /// As a person would type it.
    pub text: String,
    pub lexemes: Vec<Lexeme>,
    pub pieces: Vec<Piece>,
    pub cues: Vec<Phrase<Cue>>,
    pub promises: Vec<Phrase<Promise>>,
}

pub(crate) fn split(paragraphs: &[Paragraph]) -> Vec<Sentence> {
    let mut sentences: Vec<Sentence> = Vec::new();
    for (number, paragraph) in paragraphs.iter().enumerate() {
        let ends_sentence = |lexeme: &Lexeme, next: &Lexeme| match lexeme.token {
            Token::Sign('.') => {
                let is_before_formula = next.in_formula && next.bytes.start == lexeme.bytes.end;
                !lexeme.in_formula && !is_before_formula
            }
            Token::Sign('。') => true,
            _ => false,
        };
        for lexemes in token::split(&paragraph.text).chunk_by(|a, b| !ends_sentence(a, b)) {
            let bytes = lexemes[0].bytes.start..lexemes[lexemes.len() - 1].bytes.end;
            let text = typed(&paragraph.text[bytes]);
            let is_repeated = paragraph.part == Part::Legend
                && sentences.iter().any(|earlier| earlier.text == text);
            if is_repeated {
                continue;
            }
            let pieces = piece::group(lexemes);
            sentences.push(Sentence {
                part: paragraph.part,
                paragraph: number,
                text,
                lexemes: lexemes.to_vec(),
                cues: CUES.find(&pieces),
                promises: PROMISES.find(&pieces),
                pieces,
            });
        }
    }
    sentences
}

impl Sentence {
    pub(crate) fn has_cue(&self, cue: Cue) -> bool {
        self.cues.iter().any(|phrase| phrase.meaning == cue)
    }

    pub(crate) fn has_promise(&self, promise: Promise) -> bool {
        self.promises.iter().any(|phrase| phrase.meaning == promise)
    }

    /// The cue with this meaning that covers a piece.
    pub(crate) fn cue_at(&self, piece: usize, cue: Cue) -> Option<&Phrase<Cue>> {
        self.cues.iter().find(|phrase| phrase.meaning == cue && phrase.pieces.contains(&piece))
    }

    /// Whether it is there to say what the input keeps to.
    pub(crate) fn is_promise(&self) -> bool {
        let says_all_differ = self.pieces[0].is_word("all")
            && self.pieces.iter().any(|it| it.is_word("are"))
            && self.has_promise(Promise::Distinct);
        self.part == Part::Constraints || self.has_promise(Promise::Guarantee) || says_all_differ
    }

    /// Whether the promise describes the data, as in "you are given n distinct integers".
    pub(crate) fn gives_such(&self, promise: Promise) -> bool {
        /// No more pieces than this stand between "given" and the promise.
        const REACH: usize = 5;
        let mut givings = self.cues.iter().filter(|cue| {
            cue.meaning == Cue::Gives && self.pieces[cue.pieces.end - 1].is_word("given")
        });
        let Some(end) = givings.next().map(|cue| cue.pieces.end) else { return false };
        self.promises
            .iter()
            .any(|it| it.meaning == promise && (end..=end + REACH).contains(&it.pieces.start))
    }

    pub(crate) fn speaks_of_length(&self) -> bool {
        self.has_promise(Promise::OfLength)
    }

    /// Whether it says what some lines of the input hold.
    pub(crate) fn describes_lines(&self) -> bool {
        let cues =
            [Cue::Gives, Cue::NextLine, Cue::Rows, Cue::LinesUpTo, Cue::Tests, Cue::TestCount];
        let opens_with_promise = self
            .promises
            .first()
            .is_some_and(|first| matches!(first.meaning, Promise::Guarantee | Promise::Sum));
        self.part == Part::Input
            && !opens_with_promise
            && !self.has_cue(Cue::Prints)
            && cues.into_iter().any(|cue| self.has_cue(cue))
    }

    pub(crate) fn terms(&self, pieces: &Range<usize>) -> Vec<&Expr> {
        self.pieces[pieces.clone()].iter().filter_map(Piece::as_term).collect()
    }

    pub(crate) fn is_doubtful(&self) -> bool {
        self.lexemes.iter().any(|lexeme| lexeme.token == Token::Sign(DOUBT))
    }
}

/// Without the marks of formulas, and without braces that hold one letter or number.
fn typed(text: &str) -> String {
    let text = text.replace([FORMULA, DOUBT], "").replace(GAP, " ");
    let mut parts = text.split('{');
    let mut typed = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_simple = |inner: &str| inner.len() == 1 || inner.parse::<i32>().is_ok();
        match part.split_once('}') {
            Some((inner, after)) if typed.ends_with(['_', '^']) && is_simple(inner) => {
                typed.extend([inner, after]);
            }
            _ => typed.extend(["{", part]),
        }
    }
    typed.split_whitespace().collect::<Vec<_>>().join(" ")
}
