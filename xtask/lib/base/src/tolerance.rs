//! How far a number may be from the right one.

use std::fmt;

/// Covers rounding to binary, which puts 0.100001 just over 1e-6 from 0.1.
const SLACK: f64 = 2.0 * f64::EPSILON;

/// The error that a number may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tolerance {
    /// This much.
    Absolute(f64),
    /// This part of the right number.
    Relative(f64),
    /// Whichever is more.
    Either(f64),
}

impl Tolerance {
    /// Its number.
    pub fn size(self) -> f64 {
        let (Self::Absolute(size) | Self::Relative(size) | Self::Either(size)) = self;
        size
    }

    /// Whether both tokens are finite numbers, and `got` is close enough.
    pub fn allows(self, expected: &str, got: &str) -> bool {
        let number = |token: &str| token.parse().ok().filter(|number: &f64| number.is_finite());
        let (Some(right), Some(other)) = (number(expected), number(got)) else { return false };
        let distance = (right - other).abs();
        match self {
            Self::Absolute(size) => {
                fine_distance(expected, got).unwrap_or(distance) <= size + SLACK
            }
            Self::Relative(size) => distance <= (size + SLACK) * right.abs(),
            Self::Either(size) => distance <= (size + SLACK) * right.abs().max(1.0),
        }
    }
}

/// Of plain decimals, with their whole parts kept apart: an `f64` takes 10^18 + 1 for 10^18.
fn fine_distance(left: &str, right: &str) -> Option<f64> {
    let parts = |token: &str| {
        let (whole, fraction) = token.split_at(token.find('.').unwrap_or(token.len()));
        let fraction = fraction.parse::<f64>().unwrap_or(0.0);
        let signed = if token.starts_with('-') { -fraction } else { fraction };
        whole.parse::<i128>().ok().filter(|_| !token.contains(['e', 'E'])).zip(Some(signed))
    };
    let (left, right) = (parts(left)?, parts(right)?);
    Some((left.0.checked_sub(right.0)? as f64 + (left.1 - right.1)).abs())
}

/// As the setting `compare` spells it.
impl fmt::Display for Tolerance {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let kind = match self {
            Self::Absolute(_) => "absolute",
            Self::Relative(_) => "relative",
            Self::Either(_) => "float",
        };
        write!(formatter, "{kind}:{:e}", self.size())
    }
}

#[cfg(test)]
mod tests {
    use super::Tolerance::{Absolute, Either, Relative};

    #[test]
    fn each_kind_allows_only_its_own_error() {
        let rows = [
            ("1000", "1000.5", [false, true, true]),
            ("0.001", "0.0015", [true, false, true]),
            ("0.1", "0.101", [true, false, true]),
            ("-0.0005", "0.0005", [true, false, true]),
            ("-2.9995", "-3", [true, true, true]),
            ("0", "-0.000", [true, true, true]),
            ("1500", "1.5e3", [true, true, true]),
            ("1000000000000000000", "1000000000000000001", [false, true, true]),
            ("1000000000000000000", "999999999999999999.9995", [true, true, true]),
            ("1", "1.002", [false, false, false]),
            ("1", "NaN", [false, false, false]),
        ];
        for (expected, got, allowed) in rows {
            let found = [Absolute, Relative, Either].map(|kind| kind(1e-3).allows(expected, got));
            assert_eq!(found, allowed, "{expected} and {got}");
        }
    }
}
