//! Gives each large number one spelling: `200000` for `200,000`, `200 000` and `20万`.

use super::{FORMULA, GAP};

/// The longer of two that start alike comes first.
const UNITS: [(&str, u128); 14] = [
    (" thousand", 1_000),
    (" million", 1_000_000),
    (" billion", 1_000_000_000),
    ("천만", 10_000_000),
    ("백만", 1_000_000),
    ("십만", 100_000),
    ("천", 1_000),
    ("만", 10_000),
    ("억", 100_000_000),
    ("千万", 10_000_000),
    ("百万", 1_000_000),
    ("千", 1_000),
    ("万", 10_000),
    ("億", 100_000_000),
];

pub(crate) fn spell(text: &str) -> String {
    // A unit may stand outside the formula that has its digits.
    let inside = |text: String, (unit, _): &(&str, u128)| {
        text.replace(&format!("{FORMULA}{unit}"), &format!("{unit}{FORMULA}"))
    };
    multiply_out(&UNITS.iter().fold(join_digits(text), inside))
}

fn multiply_out(text: &str) -> String {
    let mut spelt = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        spelt.push_str(&rest[..start]);
        rest = &rest[start..];
        // After "0과 1", the same syllable means "only".
        let is_last_of_list = spelt.trim_end().ends_with(['과', '와']) && rest.starts_with("1만");
        let mut total = 0;
        while !is_last_of_list && let Some((value, after)) = with_unit(rest.trim_start()) {
            total += value;
            rest = after;
        }
        if total == 0 {
            let length = rest.bytes().take_while(u8::is_ascii_digit).count();
            spelt.push_str(&rest[..length]);
            rest = &rest[length..];
        } else {
            spelt += &total.to_string();
        }
    }
    spelt + rest
}

/// The value of the `30만` or `2.5 million` that the text starts with, and what follows it.
fn with_unit(text: &str) -> Option<(u128, &str)> {
    let length = text.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b'.').count();
    let number: f64 = text[..length].parse().ok().filter(|&number| number > 0.0 && number < 1e9)?;
    UNITS.iter().find_map(|(unit, factor)| {
        let after = text[length..].strip_prefix(unit).filter(|after| !after.starts_with('큼'))?;
        Some(((number * *factor as f64).round() as u128, after))
    })
}

/// Makes one number of `200,000` and of `200 000`.
fn join_digits(text: &str) -> String {
    let is_separator = |c: char| [',', ' ', GAP, FORMULA].contains(&c);
    let mut joined = String::new();
    let mut rest = text;
    let mut follows_group = false;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (before, number) = rest.split_at(start);
        let length = number.bytes().take_while(u8::is_ascii_digit).count();
        let (digits, after) = number.split_at(length);
        // `1, 100` and `[1,100]` are lists, and so is `n ≤ 100,100 ≤ m`.
        let opens_chain = after.trim_start().starts_with(['≤', '<']);
        let is_list = before.contains(',')
            && !digits.starts_with('0')
            && (before != "," || opens_chain || joined.ends_with("[1") || joined.ends_with("[0"));
        let is_group = follows_group
            && length == 3
            && before.chars().all(is_separator)
            && before.matches(FORMULA).count() % 2 == 0
            && !is_list;
        if !is_group {
            joined.push_str(before);
        }
        joined.push_str(digits);
        follows_group = length <= 3 && !before.ends_with(['^', '_']);
        rest = after;
    }
    joined + rest
}
