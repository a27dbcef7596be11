//! The text of an input: single spaces between values, and none at the end of a line.

use super::model::Kind;

/// A sign, 20 digits and a space fit.
const LONGEST_INTEGER: usize = 24;
const DIGIT_PAIRS: [[u8; 2]; 100] = {
    let mut pairs = [[0; 2]; 100];
    let mut value = 0;
    while value < 100 {
        pairs[value as usize] = [b'0' + value / 10, b'0' + value % 10];
        value += 1;
    }
    pairs
};

#[derive(Default)]
pub(crate) struct Text {
    pub bytes: Vec<u8>,
}

impl Text {
    pub(crate) fn word(&mut self, word: &[u8]) {
        if !word.is_empty() {
            self.bytes.extend_from_slice(word);
            self.bytes.push(b' ');
        }
    }

    #[inline]
    pub(crate) fn value(&mut self, kind: &Kind, value: i128) {
        match kind {
            Kind::Number { places: 0 } | Kind::Vertex => self.integer(value),
            Kind::Number { places } => self.word(decimal(value, *places).as_bytes()),
            Kind::Choice(words) => self.word(words[value as usize].as_bytes()),
            _ => {}
        }
    }

    /// Lets the next value follow the last with no space.
    pub(crate) fn join(&mut self) {
        self.bytes.pop_if(|last| *last == b' ');
    }

    pub(crate) fn integer(&mut self, value: i128) {
        let Ok(mut rest) = u64::try_from(value.unsigned_abs()) else {
            return self.word(value.to_string().as_bytes());
        };
        let sign = usize::from(value < 0);
        let end = sign + rest.checked_ilog10().unwrap_or(0) as usize + 1;
        let start = self.bytes.len();
        // Adding a fixed number of bytes and cutting back is faster than adding just enough.
        self.bytes.extend_from_slice(&[b'-'; LONGEST_INTEGER]);
        self.bytes.truncate(start + end + 1);
        self.bytes[start + end] = b' ';
        let mut pairs = self.bytes[start + sign..start + end].rchunks_exact_mut(2);
        for pair in &mut pairs {
            pair.copy_from_slice(&DIGIT_PAIRS[(rest % 100) as usize]);
            rest /= 100;
        }
        if let [first] = pairs.into_remainder() {
            *first = b'0' + rest as u8;
        }
    }

    #[inline]
    pub(crate) fn end_line(&mut self) {
        match self.bytes.last_mut() {
            Some(last @ b' ') => *last = b'\n',
            _ => self.bytes.push(b'\n'),
        }
    }
}

/// `value / 10^places`, with all its places.
pub(crate) fn decimal(value: i128, places: u32) -> String {
    let places = places as usize;
    let mut text = format!("{:01$}", value.unsigned_abs(), places + 1);
    if places > 0 {
        text.insert(text.len() - places, '.');
    }
    if value < 0 {
        text.insert(0, '-');
    }
    text
}

/// Text from an input or a shape, made short and harmless for a message.
pub(crate) fn quoted(text: &[u8]) -> String {
    const MOST_BYTES: usize = 40;
    let start = String::from_utf8_lossy(&text[..text.len().min(MOST_BYTES)]);
    let shown = start.replace(char::is_control, "\u{fffd}");
    let more = if text.len() > MOST_BYTES { "…" } else { "" };
    format!("`{shown}{more}`")
}

/// Puts `filler` in place of a space at either end of a word, or after another space.
pub(crate) fn tidy_spaces(word: &mut [u8], filler: u8) {
    for index in 0..word.len() {
        let misplaced = index == 0 || index + 1 == word.len() || word[index - 1] == b' ';
        if word[index] == b' ' && misplaced {
            word[index] = filler;
        }
    }
}

pub(crate) const BRACKETS: [[u8; 2]; 4] = [*b"()", *b"[]", *b"{}", *b"<>"];

/// Makes an even number of brackets match. It changes none if they already do.
pub(crate) fn balance(word: &mut [u8]) {
    let mut owed = Vec::new();
    let length = word.len();
    for (index, letter) in word.iter_mut().enumerate() {
        let Some(&[open, close]) = BRACKETS.iter().find(|pair| pair.contains(letter)) else {
            continue;
        };
        let closes = *letter == close || owed.len() >= length - index;
        *letter = owed.pop_if(|_| closes).unwrap_or_else(|| {
            owed.push(close);
            open
        });
    }
}
