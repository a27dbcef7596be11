//! Verdicts, and the exit statuses that they lead to.

use std::fmt;
use std::str::FromStr;
use xtask_base::text;

/// What a judge says of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// AC.
    Accepted,
    /// WA.
    WrongAnswer,
    /// TLE.
    TimeLimit,
    /// MLE.
    MemoryLimit,
    /// OLE.
    OutputLimit,
    /// RE.
    RuntimeError,
    /// CE.
    CompileError,
    /// It ran, but nothing could tell whether its output is right.
    Unchecked,
    /// The jury's fault, not the solution's.
    Fail,
}

impl Verdict {
    /// As reports spell it, such as `WA`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::Unchecked => "UNCHECKED",
            Self::Fail => "FAIL",
        }
    }

    /// Whether nothing is known to have gone wrong.
    pub fn is_pass(self) -> bool {
        matches!(self, Self::Accepted | Self::Unchecked)
    }

    /// Whether the solution did something wrong.
    pub fn blames_solution(self) -> bool {
        !self.is_pass() && self != Self::Fail
    }

    /// How a command ends if this is the only verdict that it reaches.
    pub fn status(self) -> Status {
        match self {
            Self::Accepted | Self::Unchecked => Status::Success,
            Self::Fail => Status::CouldNotJudge,
            _ => Status::SolutionFailed,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.code())
    }
}

impl FromStr for Verdict {
    type Err = anyhow::Error;

    /// Only the verdicts that a solution can be expected to get.
    fn from_str(code: &str) -> anyhow::Result<Self> {
        let verdicts = [
            Self::Accepted,
            Self::WrongAnswer,
            Self::TimeLimit,
            Self::MemoryLimit,
            Self::OutputLimit,
            Self::RuntimeError,
            Self::CompileError,
        ];
        text::choose("verdict", code, &verdicts.map(|verdict| (verdict.code(), verdict)))
    }
}

/// How a command ended. Of two, the later one here is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// All is well.
    Success,
    /// The check could not be made.
    CouldNotJudge,
    /// A solution did something wrong.
    SolutionFailed,
}

impl Status {
    /// The tool's exit status.
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::SolutionFailed => 1,
            Self::CouldNotJudge => 2,
        }
    }
}
