//! The names that a piece of code mentions.

use std::collections::BTreeSet;
use xtask_syntax::{Delimiter, Kind, Position, Tokens, macro_call, path_at};

#[derive(Default)]
pub(crate) struct Mentions<'a> {
    pub paths: BTreeSet<Vec<&'a str>>,
    /// The names whose owner only the types can tell: `x.name()` and `<T>::name`.
    pub members: BTreeSet<&'a str>,
    /// The functions and constants that it defines. An impl among it may owe them to a trait.
    pub declared: BTreeSet<&'a str>,
}

impl<'a> Mentions<'a> {
    pub(crate) fn add(&mut self, tokens: &Tokens<'a>) {
        tokens.walk(&mut |tokens, at| match tokens.kind(at) {
            Some(Kind::Word(word)) => self.word(tokens, at, word),
            Some(Kind::Literal(text)) => self.format_string(text),
            _ => {}
        });
    }

    fn word(&mut self, tokens: &Tokens<'a>, at: Position, word: &'a str) {
        match tokens.text(at - 1) {
            Some("$") if word != "crate" => {}
            Some("fn") => _ = self.declared.insert(word),
            Some("const") if tokens.is(at + 1, ":") => _ = self.declared.insert(word),
            Some(".") => {
                let is_call = tokens.is_group(at + 1, Delimiter::Parenthesis)
                    || tokens.is_any(at + 1, &["::", "$"]);
                if is_call {
                    self.members.insert(word);
                }
            }
            Some("::") => {
                let continues_path = tokens.segment(at - 2).is_some() && !tokens.is(at - 3, "$");
                if !continues_path {
                    self.members.insert(word);
                }
            }
            _ => self.path(tokens, at),
        }
    }

    fn path(&mut self, tokens: &Tokens<'a>, at: Position) {
        let Some(path) = path_at(tokens, at) else { return };
        if let Some(call) = macro_call(tokens, path.end - 1) {
            // These call a method that their callers never name.
            if matches!(call.name, "write" | "writeln") {
                self.members.insert("write_fmt");
            }
            return;
        }
        let is_field_or_parameter = may_be_variable(&path.segments) && tokens.is(path.end, ":");
        if !is_field_or_parameter {
            self.paths.insert(path.segments);
        }
    }

    /// A format string can name constants: `"{LIMIT:0WIDTH$}"`.
    fn format_string(&mut self, literal: &'a str) {
        let holes = literal.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
        self.paths.extend(holes.flat_map(|(hole, _)| words(hole)).map(|word| vec![word]));
    }
}

/// Whether the path may well be a local variable's name, whatever else has that name.
pub(crate) fn may_be_variable(path: &[&str]) -> bool {
    matches!(path, [name] if name.starts_with(char::is_lowercase))
}

/// The runs of characters that could be names.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()))
        .filter(|word| !word.is_empty())
}
