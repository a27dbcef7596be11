//! Groups a sentence's tokens into words and whole formulas.

use super::formula::{self, Chain};
use super::token::{self, Lexeme, Token};
use crate::expr::{Expr, Name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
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

impl Piece {
    pub(crate) fn as_term(&self) -> Option<&Expr> {
        if let Piece::Term(expr) = self { Some(expr) } else { None }
    }

    pub(crate) fn as_chain(&self) -> Option<&Chain> {
        if let Piece::Chain(chain) = self { Some(chain) } else { None }
    }

    pub(crate) fn as_word(&self) -> Option<&str> {
        if let Piece::Word(word) = self { Some(word) } else { None }
    }

    /// Quoted text or a constant, as the input would have it.
    pub(crate) fn as_option(&self) -> Option<String> {
        match self {
            Piece::Literal(text) => Some(text.clone()),
            _ => self.as_term()?.as_option(),
        }
    }

    pub(crate) fn is_punctuation(&self) -> bool {
        self.as_word().is_some_and(|word| !word.starts_with(char::is_alphanumeric))
    }

    pub(crate) fn is_among(&self, words: &[&str]) -> bool {
        self.as_word().is_some_and(|word| words.contains(&word))
    }

    pub(crate) fn is_word(&self, word: &str) -> bool {
        matches!(self, Piece::Word(own) if own == word)
    }

    /// Whether it can stand between the items of a list.
    pub(crate) fn is_joint(&self) -> bool {
        let joints = [",", "and", "or", "/", "과", "와", "또", "는", "と", "か"];
        matches!(self, Piece::Word(word) if joints.contains(&word.as_str()))
    }
}

pub(crate) fn terms(pieces: &[Piece]) -> Vec<&Expr> {
    pieces.iter().filter_map(Piece::as_term).collect()
}

/// All quoted text, that in comparisons too.
pub(crate) fn literals(pieces: &[Piece]) -> Vec<&str> {
    let mut literals = Vec::new();
    for piece in pieces {
        match piece {
            Piece::Literal(text) => literals.push(text.as_str()),
            Piece::Chain(chain) => {
                literals.extend(chain.lists.iter().flatten().filter_map(Expr::as_text))
            }
            _ => {}
        }
    }
    literals
}

/// The first number, in words or as a formula.
pub(crate) fn number(pieces: &[Piece]) -> Option<Expr> {
    const WORDS: [&[&str]; 6] =
        [&["one", "once"], &["two", "twice"], &["three"], &["four"], &["five"], &["six"]];
    pieces.iter().find_map(|piece| {
        let spelt = WORDS.iter().position(|words| piece.is_among(words));
        spelt.map(|index| Expr::Integer(index as i128 + 1)).or(piece.as_term().cloned())
    })
}

/// The tags in "the first or second type", in "type-2" and in "query `? x`".
pub(crate) fn tags(pieces: &[Piece]) -> Vec<String> {
    const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
    let tag = |piece: &Piece| match piece {
        Piece::Word(word) => Some((ORDINALS.iter().position(|it| it == word)? + 1).to_string()),
        Piece::Term(term) => Some(term.constant()?.abs().to_string()),
        Piece::Literal(tag) | Piece::Form { tag, .. } => Some(tag.clone()),
        Piece::Chain(_) => None,
    };
    pieces.iter().filter_map(tag).collect()
}

pub(crate) fn group(mut lexemes: &[Lexeme]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while let Some(first) = lexemes.first() {
        if let Some(ends) = alphabet(lexemes) {
            pieces.extend([
                Piece::Literal(ends[0].into()),
                Piece::Word("-".into()),
                Piece::Literal(ends[1].into()),
            ]);
            lexemes = &lexemes[3..];
            continue;
        }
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

/// `a-z` without quotes is no difference.
fn alphabet(lexemes: &[Lexeme]) -> Option<[&'static str; 2]> {
    let [first, dash, last, ..] = lexemes else { return None };
    let (Token::Name(first), Token::Sign('-' | '–' | '…' | '~'), Token::Name(last)) =
        (&first.token, &dash.token, &last.token)
    else {
        return None;
    };
    [["a", "z"], ["A", "Z"]].into_iter().find(|ends| *ends == [&first.base, &last.base])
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
pub(crate) fn spaced_names(lexemes: &[Lexeme]) -> (Vec<Name>, usize) {
    let mut names = Vec::new();
    let mut at = 0;
    while let Some(Lexeme { token: Token::Name(name), .. }) = lexemes.get(at) {
        let run = formula::run(&lexemes[at..]);
        at += run.as_ref().map_or(1, |run| run.length);
        names.push(run.map_or_else(|| name.clone(), |run| run.name));
    }
    (names, at)
}
