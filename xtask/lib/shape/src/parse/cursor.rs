//! Steps through one line of a shape.

use crate::Mistake;
use crate::model::Place;
use crate::text::quoted;

pub(crate) const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/// Each symbol, with the characters that statements print for it.
const TYPESET: [(&str, &str); 7] = [
    ("*", "×·⋅∗∙"),
    ("-", "−–"),
    ("<=", "≤⩽≦"),
    (">=", "≥⩾≧"),
    ("!=", "≠"),
    ("..", "…"),
    ("|", "∣"),
];

#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    line: usize,
    text: &'a str,
    /// A byte offset.
    at: usize,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(line: usize, text: &'a str) -> Self {
        Cursor { line, text, at: 0 }
    }

    /// What is left, from the next token on.
    pub(crate) fn rest(&self) -> &'a str {
        self.text[self.at..].trim_start()
    }

    /// All that comes before the next token.
    pub(crate) fn before(&self) -> &'a str {
        &self.text[..self.start()]
    }

    /// Where the next token starts.
    pub(crate) fn start(&self) -> usize {
        self.text.len() - self.rest().len()
    }

    pub(crate) fn at_end(&self) -> bool {
        self.rest().is_empty() || self.rest().starts_with('#')
    }

    /// Takes this many bytes of `rest`.
    pub(crate) fn take(&mut self, bytes: usize) -> &'a str {
        let taken = &self.rest()[..bytes];
        self.at = self.start() + bytes;
        taken
    }

    pub(crate) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        self.take(rest.find(|c| !wanted(c)).unwrap_or(rest.len()))
    }

    pub(crate) fn eat(&mut self, symbol: &str) -> bool {
        let rest = self.rest();
        let typeset = TYPESET.iter().find(|(plain, _)| *plain == symbol);
        let after = rest.strip_prefix(symbol).or_else(|| {
            rest.strip_prefix(|next| typeset.is_some_and(|(_, others)| others.contains(next)))
        });
        if let Some(after) = after {
            self.take(rest.len() - after.len());
        }
        after.is_some()
    }

    pub(crate) fn expect(&mut self, symbol: &str, help: &str) -> Result<(), Mistake> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"), help)) }
    }

    pub(crate) fn expect_end(&self, help: &str) -> Result<(), Mistake> {
        if self.at_end() { Ok(()) } else { Err(self.expected("the end of the line", help)) }
    }

    pub(crate) fn name(&mut self) -> Option<&'a str> {
        let starts_name = self.rest().starts_with(|c: char| c.is_alphabetic() || c == '_');
        starts_name.then(|| self.take_while(in_name))
    }

    /// Takes `word` if it is the whole of the next name.
    pub(crate) fn keyword(&mut self, word: &str) -> bool {
        let mut after = self.clone();
        let found = after.name() == Some(word);
        if found {
            *self = after;
        }
        found
    }

    /// Whether `name:` or `name[` comes next.
    pub(crate) fn at_declaration(&self) -> bool {
        let mut after = self.clone();
        after.name().is_some() && after.rest().starts_with([':', '['])
    }

    /// Whether a range, a class or a word starts here, and not an operator.
    pub(crate) fn at_values(&self) -> bool {
        self.rest().starts_with(|c: char| in_name(c) || "[(\"'".contains(c))
    }

    /// Whether the arguments that start here are several.
    pub(crate) fn has_several_arguments(&self) -> bool {
        let mut depth = 0;
        for character in self.rest().chars() {
            match character {
                '(' | '[' => depth += 1,
                ')' | ']' if depth == 0 => return false,
                ')' | ']' => depth -= 1,
                ',' if depth == 0 => return true,
                _ => {}
            }
        }
        false
    }

    /// Text in straight or curly quotes, in which a backslash makes the next character plain.
    pub(crate) fn quotation(&mut self) -> Result<Option<String>, Mistake> {
        let start = self.start();
        let mut characters = self.rest().char_indices();
        let quote = match characters.next() {
            Some((_, quote @ ('"' | '\''))) => quote,
            Some((_, '“' | '”')) => '”',
            Some((_, '‘' | '’')) => '’',
            _ => return Ok(None),
        };
        let mut text = String::new();
        while let Some((offset, character)) = characters.next() {
            match character {
                '\\' => text.extend(characters.next().map(|(_, escaped)| escaped)),
                _ if character == quote => {
                    self.take(offset + quote.len_utf8());
                    return Ok(Some(text));
                }
                _ => text.push(character),
            }
        }
        let place = self.between(start, self.text.len());
        Err(place.mistake("this quotation does not end", format!("close it with `{quote}`")))
    }

    /// The text from `start` to here.
    pub(crate) fn source(&self, start: usize) -> &'a str {
        &self.text[start..self.at.max(start)]
    }

    pub(crate) fn since(&self, start: usize) -> Place {
        self.between(start, self.at.max(start))
    }

    /// The place of the next token.
    pub(crate) fn here(&self) -> Place {
        self.between(self.start(), self.start() + self.token().len())
    }

    pub(crate) fn expected(&self, wanted: &str, help: &str) -> Mistake {
        let found = if self.at_end() {
            "the end of the line".to_owned()
        } else {
            quoted(self.token().as_bytes())
        };
        self.here().mistake(format!("expected {wanted}, found {found}"), help)
    }

    fn token(&self) -> &'a str {
        let rest = self.rest();
        match self.clone().take_while(in_name) {
            "" => &rest[..rest.chars().next().map_or(0, char::len_utf8)],
            word => word,
        }
    }

    fn between(&self, start: usize, end: usize) -> Place {
        let column = |offset: usize| self.text[..offset].chars().count();
        Place { line: self.line, columns: column(start)..column(end) }
    }
}

fn in_name(character: char) -> bool {
    character.is_alphanumeric() && !SUPERSCRIPTS.contains(character) || character == '_'
}
