//! Turning text into tokens that borrow from it.
//!
//! It finds where each token ends and nothing more: whether a literal is valid is for rustc to say.

use crate::tokens::{Delimiter, Kind, Token, Tokens, is_keyword};
use std::fmt;
use std::ops::Range;

/// Everything that walks tokens recurses into brackets, so their depth is bounded here.
pub const MOST_NESTING: usize = 256;

/// The longer ones come first.
const OPERATORS: [&str; 18] = [
    "..=", "...", "..", "::", "->", "=>", "==", "!=", "&&", "||", "+=", "-=", "*=", "/=", "%=",
    "^=", "&=", "|=",
];

/// Each holds the offset of the place.
#[derive(Debug, PartialEq)]
pub enum LexError {
    /// A bracket, a literal or a comment has no end.
    Unclosed(usize),
    /// Brackets are nested deeper than [`MOST_NESTING`].
    TooDeep(usize),
}

/// The text's tokens, nested by their brackets.
pub fn lex(text: &str) -> Result<Tokens<'_>, LexError> {
    let mut lexer = Lexer { text, tokens: Vec::new(), open: Vec::new() };
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        at = lexer.step(at, first)?;
    }
    match lexer.open.last() {
        Some(bracket) => Err(LexError::Unclosed(bracket.at)),
        None => Ok(Tokens::new(lexer.tokens)),
    }
}

struct Lexer<'a> {
    text: &'a str,
    /// Those inside the innermost open bracket.
    tokens: Vec<Token<'a>>,
    open: Vec<OpenBracket<'a>>,
}

struct OpenBracket<'a> {
    at: usize,
    delimiter: Delimiter,
    tokens_before: Vec<Token<'a>>,
}

impl<'a> Lexer<'a> {
    /// Takes what starts at `at` with the character `first`, and gives where that ends.
    fn step(&mut self, at: usize, first: char) -> Result<usize, LexError> {
        let rest = &self.text[at..];
        let length = match first {
            '(' => self.open(at, Delimiter::Parenthesis)?,
            '[' => self.open(at, Delimiter::Bracket)?,
            '{' => self.open(at, Delimiter::Brace)?,
            ')' => self.close(at, Delimiter::Parenthesis)?,
            ']' => self.close(at, Delimiter::Bracket)?,
            '}' => self.close(at, Delimiter::Brace)?,
            _ if is_blank(first) => first.len_utf8(),
            '/' if rest.starts_with("//") || rest.starts_with("/*") => {
                let length = comment_length(rest).ok_or(LexError::Unclosed(at))?;
                self.comment(at..at + length);
                length
            }
            _ => {
                let (kind, length) = token(rest, first).ok_or(LexError::Unclosed(at))?;
                self.push(kind, at..at + length);
                length
            }
        };
        Ok(at + length)
    }

    fn open(&mut self, at: usize, delimiter: Delimiter) -> Result<usize, LexError> {
        if self.open.len() == MOST_NESTING {
            return Err(LexError::TooDeep(at));
        }
        let tokens_before = std::mem::take(&mut self.tokens);
        self.open.push(OpenBracket { at, delimiter, tokens_before });
        Ok(1)
    }

    fn close(&mut self, at: usize, delimiter: Delimiter) -> Result<usize, LexError> {
        let bracket = self.open.pop().ok_or(LexError::Unclosed(at))?;
        if bracket.delimiter != delimiter {
            return Err(LexError::Unclosed(bracket.at));
        }
        let inside = std::mem::replace(&mut self.tokens, bracket.tokens_before);
        self.push(Kind::Group(delimiter, Tokens::new(inside)), bracket.at..at + 1);
        Ok(1)
    }

    /// A doc comment is the attribute `#[doc = ""]`, each of whose tokens covers the whole comment.
    fn comment(&mut self, bytes: Range<usize>) {
        let comment = &self.text[bytes.clone()];
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| comment.starts_with(prefix));
        let is_inner = starts(&["//!", "/*!"]);
        let is_outer = starts(&["///", "/**"]) && !starts(&["////", "/***", "/**/"]);
        if !is_inner && !is_outer {
            return;
        }
        self.push(Kind::Punct("#"), bytes.clone());
        if is_inner {
            self.push(Kind::Punct("!"), bytes.clone());
        }
        let meta = [Kind::Word("doc"), Kind::Punct("="), Kind::Literal("\"\"")];
        let meta = meta.map(|kind| Token { kind, bytes: bytes.clone(), tag: 0 });
        self.push(Kind::Group(Delimiter::Bracket, Tokens::new(meta.into())), bytes);
    }

    fn push(&mut self, kind: Kind<'a>, bytes: Range<usize>) {
        self.tokens.push(Token { kind, bytes, tag: 0 });
    }
}

/// The token at the start of `text` and its length, unless it is not closed.
fn token(text: &str, first: char) -> Option<(Kind<'_>, usize)> {
    let literal = |length: usize| {
        let length = length + word_length(&text[length..]);
        Some((Kind::Literal(&text[..length]), length))
    };
    if first.is_ascii_digit() {
        return literal(number_length(text));
    }
    let prefix = word_length(text);
    let (word, rest) = text.split_at(prefix);
    match (word, rest.chars().next()) {
        ("", Some('\'')) if is_lifetime(text) => {
            let length = 1 + word_length(&text[1..]);
            Some((Kind::Lifetime(&text[..length]), length))
        }
        ("" | "b", Some('\'')) | ("" | "b" | "c", Some('"')) => {
            literal(prefix + quoted_length(rest)?)
        }
        ("r", Some('#')) if word_length(&rest[1..]) > 0 => {
            let length = "r#".len() + word_length(&rest[1..]);
            let name = &text["r#".len()..length];
            Some((Kind::Word(if is_keyword(name) { &text[..length] } else { name }), length))
        }
        ("r" | "br" | "cr", Some('"' | '#')) => literal(prefix + raw_string_length(rest)?),
        ("", _) => {
            let operator = OPERATORS.iter().find(|operator| text.starts_with(**operator));
            let length = operator.map_or(1, |operator| operator.len());
            Some((Kind::Punct(&text[..length]), length))
        }
        _ => Some((Kind::Word(word), prefix)),
    }
}

/// To rustc, the marks of writing direction are blanks too.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200E}' | '\u{200F}')
}

fn word_length(text: &str) -> usize {
    let is_in_word =
        |c: char| c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || is_blank(c));
    text.find(|c| !is_in_word(c)).unwrap_or(text.len())
}

/// Tells `'a` from `'a'`.
fn is_lifetime(text: &str) -> bool {
    let name = word_length(&text[1..]);
    name > 0 && !text[1 + name..].starts_with('\'')
}

fn number_length(text: &str) -> usize {
    let mut length = word_length(text);
    if let Some(fraction) = text[length..].strip_prefix('.') {
        if fraction.starts_with(|c: char| c.is_ascii_digit()) {
            length += 1 + word_length(fraction);
        } else if !fraction.starts_with('.') && word_length(fraction) == 0 {
            // As in `1.`, but not `1..2` or `1.max(2)`.
            length += 1;
        }
    }
    let (number, rest) = text.split_at(length);
    let awaits_exponent =
        number.ends_with(['e', 'E']) && number.bytes().filter(u8::is_ascii_alphabetic).count() == 1;
    if awaits_exponent && rest.starts_with(['+', '-']) {
        length += 1 + word_length(&rest[1..]);
    }
    length
}

/// From the opening quote to the one that closes it.
fn quoted_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 1;
    while *bytes.get(at)? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

/// From the first `#` or quote.
fn raw_string_length(text: &str) -> Option<usize> {
    let hashes = text.len() - text.trim_start_matches('#').len();
    let content = text[hashes..].strip_prefix('"')?;
    let closing = format!("\"{}", &text[..hashes]);
    Some(content.find(&closing)? + 2 * closing.len())
}

fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    let mut depth = 0;
    let mut at = 0;
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => depth += 1,
            b"*/" => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
        if depth == 0 {
            return Some(at);
        }
    }
}

impl LexError {
    /// Where in the text it is.
    pub fn offset(&self) -> usize {
        match *self {
            Self::Unclosed(offset) | Self::TooDeep(offset) => offset,
        }
    }
}

impl fmt::Display for LexError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unclosed(_) => write!(formatter, "a bracket, quote or comment is not closed"),
            Self::TooDeep(_) => write!(formatter, "brackets are nested over {MOST_NESTING} deep"),
        }
    }
}

impl std::error::Error for LexError {}

#[cfg(test)]
mod tests {
    use super::*;
    use proc_macro2::{TokenStream, TokenTree};

    /// The literals and brackets, which decide where everything else is.
    fn landmarks(tokens: &Tokens, found: &mut Vec<Range<usize>>) {
        for token in tokens.all() {
            if let Kind::Literal(_) | Kind::Group(..) = token.kind {
                found.push(token.bytes.clone());
            }
            if let Kind::Group(_, inside) = &token.kind {
                landmarks(inside, found);
            }
        }
    }

    fn reference_landmarks(stream: TokenStream, found: &mut Vec<Range<usize>>) {
        for token in stream {
            if let TokenTree::Literal(_) | TokenTree::Group(_) = token {
                found.push(token.span().byte_range());
            }
            if let TokenTree::Group(group) = token {
                reference_landmarks(group.stream(), found);
            }
        }
    }

    #[test]
    fn tokens_end_where_proc_macro2_ends_them() {
        let awkward = r####"
            'a' 'a '\'' '\\' '"' b'(' '한' '_ 'static '\u{7B}' &'a[u8] 'x: loop {}
            "\"(" "\\" b"{" c"}" r"\" r#"")"# br##"a"#b"## r#type r #[x] br cr
            1 1. 1.0 1..2 1.max(2) 1e-5 1.5E+3f32 0xe+1 1usize-1 1_000u64 x.0.1 x.0.y 1.e
            /* ( /* " */ ' */ /**/ /***/ /** doc ( */ //// [
            //! inner {
            이름(a<-b, c>>=d)"####;
        for text in [awkward, include_str!("lexer.rs")] {
            let mut ours = Vec::new();
            landmarks(&lex(text).unwrap(), &mut ours);
            let mut theirs = Vec::new();
            reference_landmarks(text.parse().unwrap(), &mut theirs);
            assert_eq!(ours, theirs);
        }
    }

    #[test]
    fn what_is_not_closed_is_placed() {
        for (text, offset) in [("a (]", 2), ("a )", 2), ("{ \"", 2), ("/* /* */", 0), ("r#\"\"", 0)]
        {
            assert_eq!(lex(text).err(), Some(LexError::Unclosed(offset)), "{text}");
        }
    }
}
