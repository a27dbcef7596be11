//! Tokens, and small questions about them.

use std::ops::Range;
use std::rc::Rc;

/// An index among tokens. It is signed so that one can ask what comes before the first.
pub type Position = isize;

/// A word, a mark, a literal, or a pair of brackets with all that they hold.
#[derive(Clone)]
pub struct Token<'a> {
    /// What it is.
    pub kind: Kind<'a>,
    /// Its place in the text.
    pub bytes: Range<usize>,
    /// Zero in a text. Whoever copies tokens about may note here where a copy came from.
    pub tag: usize,
}

/// What a token is, with its spelling.
#[derive(Clone)]
pub enum Kind<'a> {
    /// A keyword or a name. A name has its `r#` only if it would be a keyword without it.
    Word(&'a str),
    /// A lifetime or a label, with its `'`.
    Lifetime(&'a str),
    /// A whole operator, except that `<` and `>` always stand alone, as they do in types.
    Punct(&'a str),
    /// A number, a character or a string.
    Literal(&'a str),
    /// Brackets, and what is inside them.
    Group(Delimiter, Tokens<'a>),
}

/// A kind of bracket.
#[derive(Clone, Copy, PartialEq)]
pub enum Delimiter {
    /// `( )`.
    Parenthesis,
    /// `[ ]`.
    Bracket,
    /// `{ }`.
    Brace,
    /// Around a type, an expression or the like that one macro passes to another.
    Invisible,
}

/// The tokens at one level of nesting. Asking about a position outside them gives "no".
#[derive(Clone, Default)]
pub struct Tokens<'a> {
    shared: Rc<Vec<Token<'a>>>,
    range: Range<usize>,
}

impl<'a> Tokens<'a> {
    /// These tokens, in this order.
    pub fn new(tokens: Vec<Token<'a>>) -> Self {
        Self { range: 0..tokens.len(), shared: Rc::new(tokens) }
    }

    /// Each token at this level.
    pub fn all(&self) -> &[Token<'a>] {
        &self.shared[self.range.clone()]
    }

    /// The position after the last token.
    pub fn end(&self) -> Position {
        self.range.len() as Position
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    /// The position of each.
    pub fn positions(&self) -> Range<Position> {
        0..self.end()
    }

    /// Those at these positions. It copies nothing.
    pub fn slice(&self, positions: Range<Position>) -> Self {
        let start = positions.start.clamp(0, self.end());
        let end = positions.end.clamp(start, self.end());
        let range = self.range.start + start as usize..self.range.start + end as usize;
        Self { shared: Rc::clone(&self.shared), range }
    }

    /// Those from `at` on.
    pub fn rest(&self, at: Position) -> Self {
        self.slice(at..self.end())
    }

    /// The token at `at`.
    pub fn get(&self, at: Position) -> Option<&Token<'a>> {
        self.all().get(usize::try_from(at).ok()?)
    }

    /// What the token at `at` is.
    pub fn kind(&self, at: Position) -> Option<&Kind<'a>> {
        Some(&self.get(at)?.kind)
    }

    /// The spelling of anything but a group.
    pub fn text(&self, at: Position) -> Option<&'a str> {
        match *self.kind(at)? {
            Kind::Word(text) | Kind::Lifetime(text) | Kind::Punct(text) | Kind::Literal(text) => {
                Some(text)
            }
            Kind::Group(..) => None,
        }
    }

    /// Whether the token at `at` is spelt so.
    pub fn is(&self, at: Position, text: &str) -> bool {
        self.text(at) == Some(text)
    }

    /// Whether the token at `at` is spelt as one of these.
    pub fn is_any(&self, at: Position, texts: &[&str]) -> bool {
        self.text(at).is_some_and(|text| texts.contains(&text))
    }

    /// Whether some token at this level is spelt so.
    pub fn has(&self, text: &str) -> bool {
        self.positions().any(|at| self.is(at, text))
    }

    /// A name or a keyword.
    pub fn word(&self, at: Position) -> Option<&'a str> {
        match *self.kind(at)? {
            Kind::Word(word) => Some(word),
            _ => None,
        }
    }

    /// A word that may stand in a path.
    pub fn segment(&self, at: Position) -> Option<&'a str> {
        let word = self.word(at)?;
        let is_segment = !is_keyword(word) || matches!(word, "crate" | "self" | "Self" | "super");
        is_segment.then_some(word)
    }

    /// Whether the token at `at` is a lifetime.
    pub fn is_lifetime(&self, at: Position) -> bool {
        matches!(self.kind(at), Some(Kind::Lifetime(_)))
    }

    /// Whether the token at `at` is a literal.
    pub fn is_literal(&self, at: Position) -> bool {
        matches!(self.kind(at), Some(Kind::Literal(_)))
    }

    /// The value of a string literal.
    pub fn string(&self, at: Position) -> Option<String> {
        let Kind::Literal(text) = self.kind(at)? else { return None };
        crate::strings::string_value(text)
    }

    /// Whether the token at `at` is a pair of these brackets.
    pub fn is_group(&self, at: Position, wanted: Delimiter) -> bool {
        matches!(self.kind(at), Some(Kind::Group(delimiter, _)) if *delimiter == wanted)
    }

    /// What the brackets at `at` hold.
    pub fn inside(&self, at: Position) -> Option<&Self> {
        match self.kind(at)? {
            Kind::Group(_, inside) => Some(inside),
            _ => None,
        }
    }

    /// Whether no blank lies between this token and the next.
    pub fn touches_next(&self, at: Position) -> bool {
        match (self.get(at), self.get(at + 1)) {
            (Some(token), Some(next)) => token.bytes.end == next.bytes.start,
            _ => false,
        }
    }

    /// The parts between commas.
    pub fn arguments(&self) -> Vec<Self> {
        let mut arguments = Vec::new();
        let mut start = 0;
        for at in 0..=self.end() {
            if at == self.end() || self.is(at, ",") {
                if start < at {
                    arguments.push(self.slice(start..at));
                }
                start = at + 1;
            }
        }
        arguments
    }

    /// The bytes from the token at `first` to the one at `last`. Both must exist.
    pub fn bytes(&self, first: Position, last: Position) -> Range<usize> {
        self.all()[first as usize].bytes.start..self.all()[last as usize].bytes.end
    }

    /// The bytes of them all.
    pub fn extent(&self) -> Range<usize> {
        if self.is_empty() { 0..0 } else { self.bytes(0, self.end() - 1) }
    }

    /// Calls `visit` at each position, at every depth. What `stringify!` gets is text, so it is
    /// passed over.
    pub fn walk(&self, visit: &mut dyn FnMut(&Self, Position)) {
        for at in self.positions() {
            visit(self, at);
            if let Some(inside) = self.inside(at)
                && !self.is_stringified(at)
            {
                inside.walk(visit);
            }
        }
    }

    /// Whether `test` holds anywhere that [`Self::walk`] goes.
    pub fn anywhere(&self, test: &dyn Fn(&Self, Position) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |tokens, at| found |= test(tokens, at));
        found
    }

    /// Whether the brackets at `at` belong to `stringify!`.
    pub fn is_stringified(&self, at: Position) -> bool {
        self.is(at - 2, "stringify") && self.is(at - 1, "!")
    }
}

/// Leaves out `async` and `gen`, which are names in some editions.
#[rustfmt::skip]
pub fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "_" | "as" | "break" | "const" | "continue" | "crate" | "dyn" | "else" | "enum" | "extern"
            | "false" | "fn" | "for" | "if" | "impl" | "in" | "let" | "loop" | "match" | "mod"
            | "move" | "mut" | "pub" | "ref" | "return" | "self" | "Self" | "static" | "struct"
            | "super" | "trait" | "true" | "type" | "unsafe" | "use" | "where" | "while"
    )
}

/// Whether a path that starts with this name leads into the standard library.
pub fn is_standard_crate(name: &str) -> bool {
    matches!(name, "std" | "core" | "alloc")
}
