//! Steps through the text of an input.

use crate::expr::HUGE;
use std::ops::Range;
use xtask_base::encoding::BOM;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Each line of the shape is a line of the input. This settles what tokens alone cannot, such
    /// as an empty word, or one query that starts like another.
    Lines,
    /// A line break is just whitespace.
    Free,
}

#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    input: &'a [u8],
    pub at: usize,
    pub layout: Layout,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(input: &'a [u8], layout: Layout) -> Self {
        let at = if input.starts_with(BOM) { BOM.len() } else { 0 };
        Scanner { input, at, layout }
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.input[self.at..];
        let length = rest.iter().position(|&byte| !wanted(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    pub(crate) fn skip_blanks(&mut self) {
        let crosses_lines = self.layout == Layout::Free;
        self.take_while(|byte| byte.is_ascii_whitespace() && (crosses_lines || byte != b'\n'));
    }

    /// Empty if there is none.
    pub(crate) fn token(&mut self) -> &'a [u8] {
        self.skip_blanks();
        self.take_while(|byte| !byte.is_ascii_whitespace())
    }

    pub(crate) fn rest_of_line(&mut self) -> &'a [u8] {
        self.skip_blanks();
        self.take_while(|byte| byte != b'\n').trim_ascii_end()
    }

    /// Takes these space-separated words if they come next.
    pub(crate) fn eat(&mut self, words: &str) -> bool {
        let mut after = *self;
        let found = words.split_ascii_whitespace().all(|word| after.token() == word.as_bytes());
        if found {
            *self = after;
        }
        found
    }

    /// Takes the end of a line, and says whether the layout is content.
    pub(crate) fn end_line(&mut self) -> bool {
        if self.layout == Layout::Free {
            return true;
        }
        self.skip_blanks();
        match self.input.get(self.at) {
            Some(b'\n') => self.at += 1,
            Some(_) => return false,
            None => {}
        }
        true
    }

    /// What lies between an earlier offset and here.
    pub(crate) fn since(&self, start: usize) -> &'a [u8] {
        &self.input[start..self.at]
    }

    /// A scanner that sees only these bytes.
    pub(crate) fn part(&self, bytes: Range<usize>) -> Self {
        Scanner { input: &self.input[..bytes.end], at: bytes.start, layout: self.layout }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.input[self.at..].iter().all(u8::is_ascii_whitespace)
    }
}

/// The line of the last token that ends by `offset`.
pub(crate) fn line_at(input: &[u8], offset: usize) -> usize {
    1 + input[..offset].trim_ascii_end().iter().filter(|&&byte| byte == b'\n').count()
}

/// A token's value as a multiple of `10^-places`. It may have fewer places, but no `+` and no
/// leading zero.
pub(crate) fn number(token: &[u8], places: u32) -> Option<i128> {
    let digits = token.strip_prefix(b"-").unwrap_or(token);
    let (whole, fraction) = match digits.iter().position(|&byte| byte == b'.') {
        Some(point) if point + 1 < digits.len() => (&digits[..point], &digits[point + 1..]),
        _ => (digits, &digits[..0]),
    };
    if matches!(whole, [] | [b'0', _, ..]) {
        return None;
    }
    let mut value: i128 = 0;
    for &digit in whole.iter().chain(fraction) {
        if !digit.is_ascii_digit() || value > HUGE {
            return None;
        }
        value = value * 10 + i128::from(digit - b'0');
    }
    let missing = places.checked_sub(u32::try_from(fraction.len()).ok()?)?;
    if missing > 0 {
        value = value.checked_mul(10_i128.pow(missing))?;
    }
    Some(if digits.len() < token.len() { -value } else { value })
}
