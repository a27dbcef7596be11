//! Splits a paragraph into words, names, numbers, signs and quoted text.

use crate::expr::Name;
use crate::page::{FORMULA, GAP};
use std::ops::Range;

const RELATIONS: [char; 6] = ['≤', '<', '≥', '>', '=', '≠'];
const QUOTES: [(char, char); 7] =
    [('`', '`'), ('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('「', '」'), ('«', '»')];
const LONGEST_LITERAL: usize = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    /// In lower case. Each Korean or Japanese character is one, so that spacing does not matter.
    Word(String),
    Name(Name),
    Number(String),
    Sign(char),
    /// Text in quotes, or in the type of code.
    Literal(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Lexeme {
    pub token: Token,
    /// Whether a space stands before it, other than one that TeX ignores.
    pub is_apart: bool,
    pub in_formula: bool,
    pub bytes: Range<usize>,
}

pub(crate) fn split(text: &str) -> Vec<Lexeme> {
    let mut lexer = Lexer { text, at: 0, in_formula: false };
    let mut lexemes = Vec::new();
    let mut is_apart = true;
    while let Some(c) = lexer.rest().chars().next() {
        let start = lexer.at;
        if c == FORMULA || c.is_whitespace() {
            lexer.at += c.len_utf8();
            lexer.in_formula ^= c == FORMULA;
            is_apart |= c == GAP || c == ' ' && !lexer.in_formula;
        } else {
            let token = lexer.token(c);
            let in_formula = lexer.in_formula;
            lexemes.push(Lexeme { token, is_apart, in_formula, bytes: start..lexer.at });
            is_apart = false;
        }
    }
    lexemes
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    in_formula: bool,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        self.at += bytes;
        &self.text[self.at - bytes..self.at]
    }

    fn take_while(&mut self, wanted: fn(char) -> bool) -> &'a str {
        self.take(self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len()))
    }

    fn token(&mut self, first: char) -> Token {
        if first.is_ascii_digit() {
            return Token::Number(self.number());
        }
        if first.is_ascii_alphabetic() {
            return self.word_or_name();
        }
        if let Some(literal) = self.quoted(first).or_else(|| self.lone_sign(first)) {
            return Token::Literal(literal);
        }
        if self.rest().starts_with("..") {
            self.take_while(|c| c == '.');
            return Token::Sign('…');
        }
        let text = self.take(first.len_utf8());
        if first.is_alphabetic() { Token::Word(text.to_owned()) } else { Token::Sign(first) }
    }

    fn number(&mut self) -> String {
        let start = self.at;
        self.take_while(|c| c.is_ascii_digit());
        for mark in [".", "e", "e-", "E-"] {
            let after = self.rest().strip_prefix(mark).unwrap_or_default();
            if after.starts_with(|c: char| c.is_ascii_digit()) {
                self.take(mark.len());
                self.take_while(|c| c.is_ascii_digit());
            }
        }
        self.text[start..self.at].to_owned()
    }

    fn word_or_name(&mut self) -> Token {
        let before = &self.text[..self.at];
        let mut base = self.take_while(|c| c.is_ascii_alphabetic());
        if self.in_formula && self.rest().starts_with('\'') {
            self.take(1);
            base = &self.text[before.len()..self.at];
        }
        let index = self.index(base);
        if index.is_empty() && !self.is_name(before, base) {
            return Token::Word(base.to_lowercase());
        }
        Token::Name(Name { base: base.to_owned(), index, last: None })
    }

    fn is_name(&self, before: &str, letters: &str) -> bool {
        if self.in_formula {
            return !["and", "or", "for", "if", "all"].contains(&letters);
        }
        let is_blank = |c: char| c.is_whitespace() || c == FORMULA;
        let after = self.rest().trim_start_matches(is_blank);
        let next_word = after.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        match letters {
            "a" | "A" | "I" if next_word.len() > 1 => {
                ["and", "or", "is", "are", "to", "lines", "integers"].contains(&next_word)
            }
            "a" | "A" => !after.starts_with(|c: char| c.is_ascii_digit() || "`\"“".contains(c)),
            "min" | "max" | "gcd" => after.starts_with('('),
            "and" | "or" | "for" | "if" | "is" | "of" => false,
            _ if letters.len() == 1 => !before.ends_with(['\'', '’']),
            _ => {
                after.starts_with(RELATIONS)
                    || before.trim_end_matches(is_blank).ends_with(RELATIONS)
                    || letters.len() == 2 && after.starts_with(|c: char| c > '\u{3000}')
            }
        }
    }

    /// The index in `a_i`, `a_{i,j}`, `x1` or `a[i][j]`.
    fn index(&mut self, base: &str) -> String {
        let mut parts = Vec::new();
        let marks = self.rest().len() - self.rest().trim_start_matches(FORMULA).len();
        if let Some(index) = self.rest()[marks..].strip_prefix('_') {
            let length = match closer(index, ('{', '}')) {
                Some(end) => end + 1,
                None if self.in_formula => usize::from(index.starts_with(char::is_alphanumeric)),
                None => index.bytes().take_while(u8::is_ascii_alphanumeric).count(),
            };
            if index.is_char_boundary(length) {
                parts.push(self.take(marks + 1 + length));
            }
        } else if base.len() <= 2 && !self.in_formula || base.len() == 1 {
            parts.push(self.take_while(|c| c.is_ascii_digit()));
        }
        while let Some(end) = closer(self.rest(), ('[', ']')) {
            parts.push(self.take(end + 1));
        }
        parts.retain(|part| !part.is_empty());
        let index = parts.join(",");
        self.in_formula ^= index.matches(FORMULA).count() % 2 == 1;
        let index = index.replace(|c: char| c.is_whitespace() || "$[]".contains(c), "");
        let index = index.strip_prefix('_').unwrap_or(&index);
        index.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(index).into()
    }

    fn quoted(&mut self, first: char) -> Option<String> {
        let &(open, close) = QUOTES.iter().find(|(open, _)| *open == first)?;
        let follows_word = self.text[..self.at].ends_with(|c: char| c.is_ascii_alphanumeric());
        let inside = &self.rest()[open.len_utf8()..];
        let (end, _) = inside.char_indices().take(LONGEST_LITERAL).find(|&(_, c)| c == close)?;
        let is_apostrophe = follows_word || self.in_formula || inside.starts_with("s ");
        if first == '\'' && is_apostrophe && !inside.starts_with('`') {
            return None;
        }
        let inside = &inside[..end];
        self.take(open.len_utf8() + end + close.len_utf8());
        self.in_formula ^= inside.matches(FORMULA).count() % 2 == 1;
        let text = inside.replace([FORMULA, '`'], "").replace(GAP, " ");
        Some(text.trim().trim_matches(['"', '\'']).to_owned())
    }

    /// The `#` and the `.` in `is # or .`, where copied text has lost the type of code.
    fn lone_sign(&mut self, first: char) -> Option<String> {
        if self.in_formula || !".#*?@+-()".contains(first) {
            return None;
        }
        let (before, after) = (&self.text[..self.at], &self.rest()[1..]);
        let is_joined = [" or ", " and "].iter().any(|word| {
            after.starts_with(word) && before.ends_with(' ')
                || before.ends_with(word)
                    && (after.is_empty() || after.starts_with([' ', '.', ',']))
        });
        is_joined.then(|| self.take(1).to_owned())
    }
}

/// Where the bracket that `text` starts with is closed.
fn closer(text: &str, (open, close): (char, char)) -> Option<usize> {
    const LONGEST_INDEX: usize = 40;
    if !text.starts_with(open) {
        return None;
    }
    let mut depth = 0;
    let end = text.char_indices().take(LONGEST_INDEX).find(|&(_, c)| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    });
    end.map(|(at, _)| at)
}
