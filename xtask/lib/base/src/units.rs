//! Durations and sizes, as people write and read them.

use crate::error::fixable;
use crate::text;
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

const KIB: f64 = 1024.0;
const MIB: f64 = KIB * KIB;
const GIB: f64 = KIB * MIB;

/// An amount of memory or output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bytes(pub u64);

impl Bytes {
    /// So many times 1,024 bytes.
    pub const fn kib(count: u64) -> Self {
        Self(count << 10)
    }

    /// So many times 1,024 KiB.
    pub const fn mib(count: u64) -> Self {
        Self(count << 20)
    }

    /// The exact value, in a form that parses back.
    pub fn setting(self) -> String {
        match self.0.trailing_zeros() {
            20.. => format!("{}MiB", self.0 >> 20),
            10.. => format!("{}KiB", self.0 >> 10),
            _ => format!("{}B", self.0),
        }
    }
}

impl FromStr for Bytes {
    type Err = anyhow::Error;

    /// `MB` means MiB, as it does on judges.
    fn from_str(text: &str) -> Result<Self> {
        let units: [(&[&str], f64); 4] = [
            (&["MiB", "MB", "M", "megabytes"], MIB),
            (&["KiB", "KB", "K", "kilobytes"], KIB),
            (&["GiB", "GB", "G", "gigabytes"], GIB),
            (&["B", "bytes"], 1.0),
        ];
        let bytes = quantity(text, &units, "256MiB")?;
        ensure!((1.0..=1024.0 * GIB).contains(&bytes), "`{text}` is not between 1B and 1024GiB");
        Ok(Self(bytes.round() as u64))
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let bytes = self.0 as f64;
        let units = [("GiB", GIB), ("MiB", MIB), ("KiB", KIB)];
        let (unit, scale) = units.into_iter().find(|unit| bytes >= unit.1).unwrap_or(("B", 1.0));
        let decimals = usize::from(bytes % scale != 0.0);
        formatter.pad(&format!("{:.decimals$} {unit}", bytes / scale))
    }
}

/// Reads a time such as `2s` or `500 ms`, from 1 ms to a day.
pub fn parse_duration(text: &str) -> Result<Duration> {
    let units: [(&[&str], f64); 4] = [
        (&["s", "sec", "second", "seconds"], 1.0),
        (&["ms", "milliseconds"], 0.001),
        (&["min", "m", "minutes"], 60.0),
        (&["h", "hours"], 3600.0),
    ];
    let seconds = quantity(text, &units, "2s")?;
    ensure!((0.001..=86_400.0).contains(&seconds), "`{text}` is not between 1ms and 24h");
    Ok(Duration::from_millis((seconds * 1000.0).round() as u64))
}

/// The value to the millisecond, in a form that parses back.
pub fn duration_setting(duration: Duration) -> String {
    match duration.subsec_millis() {
        0 => format!("{}s", duration.as_secs()),
        _ => format!("{}ms", duration.as_millis()),
    }
}

/// Rounded for a report, such as `0.8 ms` or `1.25 s`.
pub fn show_duration(duration: Duration) -> String {
    let seconds = duration.as_secs_f64();
    match duration.as_millis() {
        0..10 => format!("{:.1} ms", seconds * 1000.0),
        millis @ 10..1000 => format!("{millis} ms"),
        _ if duration.subsec_nanos() == 0 => format!("{seconds} s"),
        _ => format!("{seconds:.2} s"),
    }
}

/// Reads a number and a unit. Each unit lists its names, the usual one first.
fn quantity(text: &str, units: &[(&[&str], f64)], example: &str) -> Result<f64> {
    let text = text.trim();
    let digits = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let (number, unit) = text.split_at(digits);
    let unit = unit.trim_start();
    let usual: Vec<_> = units.iter().map(|(names, _)| names[0]).collect();
    let has_decimal_comma = unit.starts_with(',');
    let value = match number.parse::<f64>() {
        Ok(value) if !has_decimal_comma => value,
        _ => {
            let help = format!("write it like `{example}` or `1.5{}`", usual[0]);
            return Err(fixable(format!("`{text}` is not a number with a unit"), help));
        }
    };
    let named = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(unit));
    if let Some((_, scale)) = units.iter().find(|(names, _)| named(names)) {
        return Ok(value * scale);
    }
    let all = units.iter().flat_map(|(names, _)| names.iter().copied());
    let (fault, guess) = match unit {
        "" => ("no unit", usual[0]),
        _ => ("an unknown unit", text::closest(unit, all).unwrap_or(usual[0])),
    };
    let help = format!("did you mean `{number}{guess}`? The units are {}", usual.join(", "));
    Err(fixable(format!("`{text}` has {fault}"), help))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::with_help;
    use proptest::prelude::*;

    #[test]
    fn usual_spellings_parse() {
        for (text, millis) in [("2s", 2000), ("1.5 S", 1500), ("50ms", 50), ("2 min", 120_000)] {
            assert_eq!(parse_duration(text).unwrap(), Duration::from_millis(millis));
        }
        for (text, bytes) in [("256MB", 256 << 20), ("0.5 gib", 1 << 29), ("64K", 65_536)] {
            assert_eq!(text.parse::<Bytes>().unwrap(), Bytes(bytes));
        }
    }

    #[test]
    fn mistakes_get_a_fix() {
        for (text, fix) in [("2", "`2s`"), ("2secs", "`2sec`"), ("0s", "1ms"), ("1,5s", "`1.5s`")] {
            let error = with_help(&parse_duration(text).unwrap_err());
            assert!(error.contains(fix), "{error}");
        }
        assert!(with_help(&"256MBi".parse::<Bytes>().unwrap_err()).contains("`256MiB`"));
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn any_text_is_refused_or_survives_a_round_trip(
            text in prop_oneof![".*", "[0-9.e-]{0,22} ?(m?s|h|[KMG]?i?B)"],
        ) {
            if let Ok(duration) = parse_duration(&text) {
                prop_assert_eq!(parse_duration(&duration_setting(duration)).unwrap(), duration);
            }
            if let Ok(size) = text.parse::<Bytes>() {
                prop_assert_eq!(size.setting().parse::<Bytes>().unwrap(), size);
            }
        }
    }
}
