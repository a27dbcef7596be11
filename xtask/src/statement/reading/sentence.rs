//! A sentence, as words and parsed formulas, with the phrases that are found in it.

use super::super::expr::{Expr, Name};
use super::super::page::{DOUBT, FORMULA, GAP, Paragraph, Part};
use super::formula::{self, Chain};
use super::pattern::Phrase;
use super::phrases::{CUES, Cue, PROMISES, Promise};
use super::token::{self, Lexeme, Token};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A word or a sign.
    Word(String),
    Literal(String),
    Term(Expr),
    Chain(Chain),
    /// One kind of query, such as `1 l r`.
    Form {
        tag: String,
        names: Vec<Name>,
    },
}

pub struct Sentence {
    pub part: Part,
    pub paragraph: usize,
    /// As a person would type it.
    pub text: String,
    pub lexemes: Vec<Lexeme>,
    pub pieces: Vec<Piece>,
    pub cues: Vec<Phrase<Cue>>,
    pub promises: Vec<Phrase<Promise>>,
}

pub fn split(paragraphs: &[Paragraph]) -> Vec<Sentence> {
    let mut sentences: Vec<Sentence> = Vec::new();
    for (number, paragraph) in paragraphs.iter().enumerate() {
        let ends_sentence = |lexeme: &Lexeme, next: &Lexeme| match lexeme.token {
            Token::Sign('.') => {
                !lexeme.in_formula && !(next.in_formula && next.bytes.start == lexeme.bytes.end)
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
            let pieces = pieces(lexemes);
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
    pub fn has_cue(&self, cue: Cue) -> bool {
        self.cues.iter().any(|phrase| phrase.meaning == cue)
    }

    pub fn has_promise(&self, promise: Promise) -> bool {
        self.promises.iter().any(|phrase| phrase.meaning == promise)
    }

    /// The cue with this meaning that covers a piece.
    pub fn cue_at(&self, piece: usize, cue: Cue) -> Option<&Phrase<Cue>> {
        self.cues.iter().find(|phrase| phrase.meaning == cue && phrase.pieces.contains(&piece))
    }

    /// Whether it is there to say what the input keeps to.
    pub fn is_promise(&self) -> bool {
        self.part == Part::Constraints || self.has_promise(Promise::Guarantee)
    }

    pub fn speaks_of_length(&self) -> bool {
        self.has_promise(Promise::OfLength)
    }

    /// Whether it says what some lines of the input hold.
    pub fn describes_lines(&self) -> bool {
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

    pub fn terms(&self, pieces: &Range<usize>) -> Vec<&Expr> {
        self.pieces[pieces.clone()].iter().filter_map(Piece::as_term).collect()
    }

    pub fn is_doubtful(&self) -> bool {
        self.lexemes.iter().any(|lexeme| lexeme.token == Token::Sign(DOUBT))
    }
}

impl Piece {
    pub fn as_term(&self) -> Option<&Expr> {
        if let Piece::Term(expr) = self { Some(expr) } else { None }
    }

    pub fn is_word(&self, word: &str) -> bool {
        matches!(self, Piece::Word(own) if own == word)
    }

    /// Whether it can stand between the items of a list.
    pub fn is_joint(&self) -> bool {
        let joints = [",", "and", "or", "/", "과", "와", "또", "는", "と", "か"];
        matches!(self, Piece::Word(word) if joints.contains(&word.as_str()))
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

fn pieces(mut lexemes: &[Lexeme]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while let Some(first) = lexemes.first() {
        let (piece, length) = if let Some(found) = form(lexemes) {
            found
        } else if let Some((chain, length)) = formula::chain(lexemes) {
            (Piece::Chain(chain), length)
        } else if let Some((expr, length)) = formula::term(lexemes) {
            (Piece::Term(expr), length)
        } else {
            let piece = match &first.token {
                Token::Literal(text) => quoted_form(text).unwrap_or(Piece::Literal(text.clone())),
                Token::Word(word) | Token::Number(word) => Piece::Word(word.clone()),
                Token::Name(name) => Piece::Word(name.base.clone()),
                Token::Sign(sign) => Piece::Word(sign.to_string()),
            };
            (piece, 1)
        };
        pieces.push(piece);
        lexemes = &lexemes[length..];
    }
    pieces
}

/// A digit or a sign, and then names with only spaces between them.
fn form(lexemes: &[Lexeme]) -> Option<(Piece, usize)> {
    let tag = match &lexemes[0].token {
        Token::Number(digit) if digit.len() == 1 => digit.clone(),
        Token::Sign(sign @ ('?' | '!')) if lexemes[0].is_apart => sign.to_string(),
        Token::Literal(text) if !text.contains(' ') => text.clone(),
        _ => return None,
    };
    let (names, length) = spaced_names(&lexemes[1..]);
    let is_formula = lexemes.get(1 + length).is_some_and(|next| {
        matches!(next.token, Token::Sign('≤' | '<' | '≥' | '>' | '=' | '≠' | '*' | '^'))
    });
    // `1 l r` in one formula has no spaces that TeX would show, but no product has two such.
    let is_spaced = lexemes.get(1)?.is_apart || names.len() > 1;
    let is_form = !names.is_empty() && is_spaced && !is_formula;
    is_form.then_some((Piece::Form { tag, names }, 1 + length))
}

fn quoted_form(text: &str) -> Option<Piece> {
    const LONGEST_NAME: usize = 3;
    let (tag, rest) = text.split_once(' ')?;
    let lexemes = token::split(&format!("${rest}$"));
    let (names, length) = spaced_names(&lexemes);
    let are_short = names.iter().all(|name| name.base.len() <= LONGEST_NAME);
    (length == lexemes.len() && are_short).then(|| Piece::Form { tag: tag.to_owned(), names })
}

/// The names and runs that these start with, and how many lexemes they take.
pub fn spaced_names(lexemes: &[Lexeme]) -> (Vec<Name>, usize) {
    let mut names = Vec::new();
    let mut at = 0;
    while let Some(Lexeme { token: Token::Name(name), .. }) = lexemes.get(at) {
        let run = formula::run(&lexemes[at..]);
        at += run.as_ref().map_or(1, |run| run.length);
        names.push(run.map_or_else(|| name.clone(), |run| run.name));
    }
    (names, at)
}
