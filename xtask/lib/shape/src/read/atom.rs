//! Reads one number, choice or word.

use super::{Purpose, Read, Reader, scan};
use crate::expr::Span;
use crate::model::{Atom, FieldId, Form, Kind, Word};
use crate::text::{decimal, quoted};

impl Reader<'_> {
    pub(super) fn atom(&mut self, atom: Atom) -> Read {
        match atom {
            Atom::Value(id) => self.value(id).map(drop),
            Atom::Word(word) => self.word(word),
        }
    }

    pub(super) fn range(&self, id: FieldId) -> Read<Span> {
        let field = &self.model.fields[id];
        match self.state.range(id) {
            Some(range) => Ok(range),
            None => {
                self.fault(&field.place, format!("the range of `{}` is empty here", field.name))
            }
        }
    }

    pub(super) fn value(&mut self, id: FieldId) -> Read<i128> {
        let field = &self.model.fields[id];
        let value = match &field.kind {
            Kind::Choice(words) => self.choice(id, words)?,
            Kind::Number { places } => self.number(id, *places)?,
            _ => self.number(id, 0)?,
        };
        self.push(id, value);
        if self.state.record(id, value).is_err() {
            return self.repeated(id);
        }
        Ok(value)
    }

    fn repeated<T>(&self, id: FieldId) -> Read<T> {
        let field = &self.model.fields[id];
        self.fault(&field.place, format!("this `{}` repeats what must be distinct", field.name))
    }

    fn number(&mut self, id: FieldId, places: u32) -> Read<i128> {
        let field = &self.model.fields[id];
        let token = self.scanner.token();
        let range = self.range(id)?;
        match scan::number(token, places) {
            Some(value) if range.contains(value) && self.allows(id, value) => Ok(value),
            _ => {
                let show = |span: Span| {
                    format!("{}..{}", decimal(span.low, places), decimal(span.high, places))
                };
                let parts =
                    field.parts.iter().filter_map(|[low, high]| self.state.between(low, high));
                let mut parts: Vec<_> = parts.filter(|part| part.meets(range)).collect();
                if parts.is_empty() {
                    parts.push(range);
                }
                let parts: Vec<_> =
                    parts.into_iter().map(|part| show(part.towards(range))).collect();
                let form = match field.form {
                    Form::Prime => "a prime ",
                    Form::Symmetric => "a symmetric ",
                    _ => "",
                };
                let wanted = format!("{form}`{}` in {}", field.name, parts.join(" | "));
                self.expected(&field.place, &wanted, token)
            }
        }
    }

    fn allows(&self, id: FieldId, value: i128) -> bool {
        !self.model.fields[id].has_holes() || self.state.first_allowed(id, value, value).is_some()
    }

    /// The longest of the words that comes next, as one may have a space and start with another.
    fn choice(&mut self, id: FieldId, words: &[String]) -> Read<i128> {
        let is_next = |&(word, _): &(&String, i128)| self.scanner.clone().eat(word);
        let found = words.iter().zip(0..).filter(is_next).max_by_key(|(word, _)| word.len());
        if let Some((word, index)) = found {
            self.scanner.eat(word);
            return Ok(index);
        }
        let field = &self.model.fields[id];
        let token = self.scanner.token();
        let wanted = format!("`{}` as one of {}", field.name, quoted(words.join(" | ").as_bytes()));
        self.expected(&field.place, &wanted, token)
    }

    fn word(&mut self, word: Word) -> Read {
        let field = &self.model.fields[word.letters];
        let alphabet = field.alphabet();
        let lengths = self.range(word.length)?;
        let before = self.scanner;
        let has_spaces = alphabet.contains(&b' ');
        let mut token = if has_spaces { self.scanner.rest_of_line() } else { self.scanner.token() };
        let stranger = token.iter().find(|letter| !alphabet.contains(letter));
        if lengths.low == 0 && (stranger.is_some() || lengths.high == 0) {
            self.scanner = before;
            token = &[];
        } else if let Some(&stranger) = stranger {
            let message = format!("{} is no letter of `{}`", quoted(&[stranger]), field.name);
            return self.fault(&field.place, format!("{message}, in {}", quoted(token)));
        }
        let length = token.len() as i128;
        if !lengths.contains(length) {
            let wanted = match lengths {
                Span { low, high } if low == high => format!("`{}` of length {low}", field.name),
                Span { low, high } => format!("`{}` of length {low}..{high}", field.name),
            };
            return self.expected(&field.place, &wanted, token);
        }
        if field.form != Form::Free {
            let mut mended = token.to_vec();
            self.state.conform(word.letters, &mut mended);
            let is_balanced = field.form == Form::Balanced;
            if mended != token || is_balanced && length % 2 == 1 {
                let form = if is_balanced { "balanced" } else { "symmetric" };
                return self.expected(&field.place, &format!("a {form} `{}`", field.name), token);
            }
        }
        self.push(word.length, length);
        if self.purpose == Purpose::TakeApart {
            let mut starts = Vec::with_capacity(token.len() + 1);
            for letter in token {
                self.note_start(&mut starts);
                let index = alphabet.iter().position(|other| other == letter).unwrap_or(0);
                self.push(word.letters, index as i128);
            }
            self.end_run(word.id, starts);
        }
        let recorded = self.state.record(word.length, length);
        if recorded.and(self.state.record_word(word, token)).is_err() {
            return self.repeated(word.letters);
        }
        Ok(())
    }
}
