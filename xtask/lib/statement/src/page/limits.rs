//! The limits of time and memory at the top of a page.

use super::sections::TIME_LIMIT;
use std::time::Duration;
use xtask_base::units::{self, Bytes};

/// Those that a page gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// For one case.
    pub time: Option<Duration>,
    /// For one case.
    pub memory: Option<Bytes>,
}

const TIME_UNITS: [(&str, &str); 5] =
    [("ms", "ms"), ("millisecond", "ms"), ("s", "s"), ("sec", "s"), ("second", "s")];
const MEMORY_UNITS: [(&str, &str); 7] = [
    ("kb", "KiB"),
    ("mb", "MiB"),
    ("mib", "MiB"),
    ("megabyte", "MiB"),
    ("mebibyte", "MiB"),
    ("gb", "GiB"),
    ("gigabyte", "GiB"),
];

impl Limits {
    pub(crate) fn read(text: &str) -> Limits {
        let text = text.to_lowercase();
        let time = amount(&text, TIME_LIMIT, &TIME_UNITS);
        let memory = amount(&text, "memory limit", &MEMORY_UNITS);
        Limits {
            time: time.and_then(|time| units::parse_duration(&time).ok()),
            memory: memory.and_then(|memory| memory.parse().ok()),
        }
    }
}

/// The number that follows the label, with its unit as a setting spells it.
fn amount(text: &str, label: &str, units: &[(&str, &str)]) -> Option<String> {
    let (_, after) = text.split_once(label)?;
    let after = after
        .trim_start()
        .trim_start_matches("per test")
        .trim_start_matches([':', ' ', '\n', '\t']);
    let (number, after) = after.split_at(after.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let word = after.trim_start().split(|c: char| !c.is_ascii_alphabetic()).next()?;
    let (_, unit) = units
        .iter()
        .find(|(spelt, _)| [Some(word), word.strip_suffix('s')].contains(&Some(spelt)))?;
    Some(format!("{number}{unit}"))
}
