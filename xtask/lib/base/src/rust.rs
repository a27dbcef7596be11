//! Rust's editions and versions.

use crate::error::fixable;
use anyhow::Result;
use serde::Deserialize;
use std::fmt;
use std::str::FromStr;

/// A Rust edition, by its year.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Edition(pub u16);

impl TryFrom<String> for Edition {
    type Error = std::num::ParseIntError;

    fn try_from(year: String) -> Result<Self, Self::Error> {
        year.parse().map(Self)
    }
}

/// A compiler's major and minor version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(pub u32, pub u32);

impl FromStr for Version {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut numbers = text.split('.').map(|number| number.parse().ok());
        let version = numbers.next().flatten().zip(numbers.next().flatten());
        let version = version.map(|(major, minor)| Self(major, minor));
        version
            .ok_or_else(|| fixable(format!("`{text}` is not a version"), "write it like \"1.73\""))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{}", self.0, self.1)
    }
}
