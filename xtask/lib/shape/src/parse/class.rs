//! Letter classes, and the other things that people write in square brackets.

use super::{Parsed, Parser};

pub(crate) const CLASS_HELP: &str = "write a word like `[a-z]{1..50}` or `[.#]{m}`";
const RANGE_HELP: &str = "write numbers like `1..100` with no brackets, and letters like `[a-z]`";

/// A character of a class, and whether a backslash came before it.
type Written = (u8, bool);

impl Parser<'_> {
    /// The letters of a class in the order written, but with a space last.
    pub(super) fn alphabet(&mut self) -> Parsed<Vec<u8>> {
        let start = self.cursor.start();
        let whole = self.cursor.rest().as_bytes();
        let mut rest = &whole[1..];
        let mut written = Vec::new();
        loop {
            let (letter, after) = match rest {
                [b']', ..] => break,
                [b'\\', letter, after @ ..] => ((*letter, true), after),
                [letter, after @ ..] => ((*letter, false), after),
                [] => return Err(self.cursor.here().mistake("this `[` is not closed", CLASS_HELP)),
            };
            written.push(letter);
            rest = after;
        }
        let source = self.cursor.take(whole.len() - rest.len() + 1);
        let place = self.cursor.since(start);
        if !source.bytes().all(|letter| letter == b' ' || letter.is_ascii_graphic()) {
            let help = "list other characters as words, as in `c: 가 | 나`";
            return Err(place.mistake("a letter class holds only printable ASCII", help));
        }
        if let Some((message, help)) = self.lookalike(&source[1..source.len() - 1]) {
            return Err(place.mistake(message, help));
        }
        let mut alphabet =
            letters(&written).map_err(|(message, help)| place.mistake(message, help))?;
        alphabet.sort_by_key(|&letter| letter == b' ');
        if matches!(alphabet[..], [] | [b' ']) {
            return Err(place.mistake("this class has no letters", CLASS_HELP));
        }
        Ok(alphabet)
    }

    /// A message and a help, if the text between the brackets is surely not meant as letters.
    fn lookalike(&self, text: &str) -> Option<(&'static str, &'static str)> {
        let is_number = |part: &str| {
            let digits = part.trim().trim_start_matches('-');
            digits.starts_with(|c: char| c.is_ascii_digit())
                && digits.chars().all(|c| c.is_ascii_digit() || "^*e_".contains(c))
        };
        let is_amount = |part: &str| is_number(part) || self.is_in_scope(part.trim());
        // `[1-90]{n}` may be the ten digits.
        let is_digits = text == "1-90" && self.cursor.rest().starts_with('{');
        let is_dashed_range = text.rsplit_once('-').is_some_and(|(low, high)| {
            let is_one_digit = |end: &str| end.len() == 1 && is_number(end);
            is_number(low) && is_amount(high) && !(is_one_digit(low) && is_one_digit(high))
        });
        let is_pair =
            text.split_once(',').is_some_and(|(low, high)| is_amount(low) && is_amount(high));
        if text.contains("..") || is_dashed_range && !is_digits || is_pair {
            return Some(("square brackets hold letters, and this looks like a range", RANGE_HELP));
        }
        if is_list(text, ',') || is_list(text, '|') {
            let help = r"write letters with nothing between, as in `[.#]`, or words like `0 | 1`; `\,` and `\|` are letters";
            return Some(("the separators in this class would be letters too", help));
        }
        // `[^v<>]` is four arrows.
        if text.len() > 1 && text.starts_with('^') && !text.contains(['v', 'V', '<', '>']) {
            let help = r"list the letters that can occur; `\^` is the letter `^`";
            return Some(("`^` does not turn a class round", help));
        }
        None
    }
}

/// Whether the text is letters with a separator between them, unlike `-|+` or `a-z,.`.
fn is_list(text: &str, separator: char) -> bool {
    let parts: Vec<&str> = text.split(separator).map(str::trim).collect();
    let is_quoted = |part: &&str| {
        part.len() > 2 && part.starts_with(['\'', '"']) && part.ends_with(['\'', '"'])
    };
    let is_single = |part: &&str| part.len() == 1 && *part != "\\";
    let is_word = |part: &&str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric());
    let is_spelt_out = parts.len() > 2 || text.contains(&format!("{separator} "));
    parts.len() > 1
        && (parts.iter().all(is_quoted)
            || parts.iter().all(is_word)
            || is_spelt_out && parts.iter().all(is_single))
}

fn letters(mut rest: &[Written]) -> Result<Vec<u8>, (&'static str, &'static str)> {
    let mut alphabet = Vec::new();
    loop {
        let (range, after) = match *rest {
            [] => return Ok(alphabet),
            [(b'd', true), ref after @ ..] => (b'0'..=b'9', after),
            [(letter, true), ..] if letter.is_ascii_alphanumeric() => {
                let help = r"list the letters, as in `[a-zA-Z0-9_]`; only `\d` stands for several";
                return Err(("a backslash makes only punctuation plain", help));
            }
            [(first, false), (b'-', false), (last, false), ref after @ ..] => {
                if first > last {
                    let help = "put the smaller letter first, or write a plain `-` last";
                    return Err(("a range of letters runs backwards", help));
                }
                (first..=last, after)
            }
            [(first, _), (b'-', false), (last, _), ..] if first < last && last != b'-' => {
                let help = "for a range write its ends plainly, as in `[!-~]`; or put the `-` last";
                return Err(("this `-` could be a letter or a range", help));
            }
            [(letter, _), ref after @ ..] => (letter..=letter, after),
        };
        for letter in range {
            if !alphabet.contains(&letter) {
                alphabet.push(letter);
            }
        }
        rest = after;
    }
}
