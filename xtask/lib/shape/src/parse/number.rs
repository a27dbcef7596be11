//! Numbers as statements print them: `2e5`, `200_000`, `1,000,000` and the `⁵` of `10⁵`.

use super::cursor::SUPERSCRIPTS;
use super::typed::{Typed, literal};
use super::{Parsed, Parser};
use crate::text::quoted;

impl Parser<'_> {
    pub(super) fn number(&mut self) -> Parsed<Typed> {
        let start = self.cursor.start();
        let rest = self.cursor.rest();
        let bytes = rest.as_bytes();
        let continues = |at: usize| match bytes[at] {
            b'.' => bytes.get(at + 1).is_some_and(u8::is_ascii_digit),
            b'-' | b'+' => matches!(bytes[at - 1], b'e' | b'E'),
            other => other == b'_' || other.is_ascii_alphanumeric(),
        };
        let length = (1..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len());
        let length = length + thousands(self.cursor.before(), &rest[..length], &rest[length..]);
        let source = self.cursor.take(length);
        literal(&source.replace(['_', ','], "")).ok_or_else(|| {
            let message =
                format!("{} is not a number that a shape can hold", quoted(source.as_bytes()));
            let help = "write `200_000`, `2e5`, `2*n` or `0.01`, up to 10^37 and 18 places; \
                        a longer number is a word like `[0-9]{1..100}`";
            self.cursor.since(start).mistake(message, help)
        })
    }

    /// An exponent in raised digits, if one comes next.
    pub(super) fn superscript(&mut self) -> Option<Typed> {
        let digit = |raised: char| SUPERSCRIPTS.chars().position(|other| other == raised);
        self.cursor.rest().chars().next().and_then(digit)?;
        let raised = self.cursor.clone().take_while(|c| digit(c).is_some());
        let digits: String = raised.chars().filter_map(digit).map(|d| d.to_string()).collect();
        let exponent = literal(&digits)?;
        self.cursor.take(raised.len());
        Some(exponent)
    }
}

/// The bytes of `after` that are further groups of `digits`. In `min(1,500)` there are none.
fn thousands(before: &str, digits: &str, after: &str) -> usize {
    let mut rest = after;
    while let [b',', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', more @ ..] = rest.as_bytes()
        && !more.first().is_some_and(u8::is_ascii_digit)
    {
        rest = &rest[",000".len()..];
    }
    let groups = &after[..after.len() - rest.len()];
    let before = before.trim_end().trim_end_matches(['-', '−']);
    let is_a_limit =
        before.ends_with(['.', '<', '>', '=', '≤', '≥']) || rest.trim_start().starts_with("..");
    let is_first_group = digits.len() <= 3 && digits.bytes().all(|digit| digit.is_ascii_digit());
    if is_first_group && (is_a_limit || groups.contains(",0")) { groups.len() } else { 0 }
}
