//! Which solution is meant, and what is asked of it.

use super::Case;
use glob::Pattern;
use std::fmt;
use xtask_judge::Verdict;
use xtask_shape::LARGEST_SIZE;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SolutionName {
    /// The one in the problem's `src/main.rs`.
    Main,
    Rival(String),
    Command(String),
}

impl SolutionName {
    /// A name as the user writes it, in a flag or a setting.
    pub(crate) fn parse(name: &str) -> Self {
        if name == Self::Main.as_str() { Self::Main } else { Self::Rival(name.into()) }
    }

    pub(crate) fn as_str(&self) -> &str {
        match self {
            Self::Main => "main",
            Self::Rival(name) | Self::Command(name) => name,
        }
    }
}

impl fmt::Display for SolutionName {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}

/// What is asked of a solution. Only a rival's differs from the default.
#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    /// Some case must get this verdict. The others may get it or AC.
    pub verdict: Verdict,
    /// The only cases that it is run on.
    pub cases: Option<Pattern>,
    /// The largest generated input that it can take.
    pub max_size: u8,
}

impl Default for Expectation {
    fn default() -> Self {
        Self { verdict: Verdict::Accepted, cases: None, max_size: LARGEST_SIZE }
    }
}

impl Expectation {
    pub(crate) fn takes(&self, case: &Case) -> bool {
        self.cases.as_ref().is_none_or(|pattern| pattern.matches(&case.name))
    }

    pub(crate) fn allows(&self, verdict: Verdict) -> bool {
        verdict.is_pass() || verdict == self.verdict
    }
}
