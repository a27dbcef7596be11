//! A narrower range for one name of a shape, as `--bound n=1..8` gives it.

use std::fmt;
use std::str::FromStr;

/// One name of a shape, and the range that it is to have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bound {
    /// As the shape spells it.
    pub name: String,
    /// As a shape would write it. For a word, it is the range of its length.
    pub range: String,
}

impl FromStr for Bound {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Bound, Self::Err> {
        let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "_()".contains(c));
        match text.split_once('=').map(|(name, range)| (name.trim(), range.trim())) {
            Some((name, range)) if !name.is_empty() && is_name(name) && !range.is_empty() => {
                Ok(Bound { name: name.to_owned(), range: range.to_owned() })
            }
            _ => Err("write a name of the shape and a range, like `n=1..8`"),
        }
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.name, self.range)
    }
}
