//! How a problem's runs are limited and judged.

use anyhow::Result;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;
use xtask_base::error::fixable;
use xtask_base::text;
use xtask_base::tolerance::Tolerance;
use xtask_base::units::Bytes;

/// The limits of a solution, and how its output is judged.
#[derive(Clone, Debug)]
pub struct Rules {
    /// Of CPU time, for one run.
    pub time_limit: Duration,
    /// Of resident memory.
    pub memory_limit: Bytes,
    /// The site's. Without one, the stack may grow to the memory limit.
    pub stack_limit: Option<Bytes>,
    /// For stdout, and for each file.
    pub output_limit: Bytes,
    /// For jury programs and the reference. `None` leaves it to the judge.
    pub jury_time_limit: Option<Duration>,
    /// How an output is compared with the answer, where there is no checker.
    pub compare: Compare,
    /// Whether a comparison takes `a` for `A`. It applies to ASCII letters.
    pub ignore_case: bool,
    /// How the jury's programs are called.
    pub protocol: Protocol,
    /// Arguments that follow the paths given to a checker or an interactor.
    pub checker_flags: Vec<String>,
    /// How often the solution may be run on one case.
    pub passes: u8,
    /// Whether the checker also runs on a case without an answer.
    pub answer_optional: bool,
    /// Whether every program goes without overflow checks, unless `--debug` asks for them.
    pub allow_overflow: bool,
    /// Names in the working folder that take the place of stdin and stdout.
    pub input_file: Option<String>,
    /// The name that takes the place of stdout.
    pub output_file: Option<String>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            time_limit: Duration::from_secs(2),
            memory_limit: Bytes::mib(256),
            stack_limit: None,
            output_limit: Bytes::mib(256),
            jury_time_limit: None,
            compare: Compare::Lines,
            ignore_case: false,
            protocol: Protocol::Testlib,
            checker_flags: Vec::new(),
            passes: 1,
            answer_optional: false,
            allow_overflow: false,
            input_file: None,
            output_file: None,
        }
    }
}

impl Rules {
    /// With `factor` times the time and the memory.
    pub fn widened(&self, factor: u32) -> Self {
        Self {
            time_limit: self.time_limit.saturating_mul(factor),
            memory_limit: Bytes(self.memory_limit.0.saturating_mul(factor.into())),
            ..self.clone()
        }
    }
}

/// When an output counts as the answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compare {
    /// Equal lines, but for trailing blanks, trailing empty lines and a BOM.
    Lines,
    /// Equal words, however they are spaced.
    Tokens,
    /// As `Tokens`, and numbers may differ by this much.
    Float(Tolerance),
    /// Equal bytes.
    Exact,
    /// Outputs are not compared, as when many are right and there is no checker yet.
    None,
}

impl FromStr for Compare {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some((kind, size)) = name.trim().to_lowercase().split_once(':') {
            type Kind = fn(f64) -> Tolerance;
            let kinds: [(&str, Kind); 3] = [
                ("float", Tolerance::Either),
                ("absolute", Tolerance::Absolute),
                ("relative", Tolerance::Relative),
            ];
            let tolerance = text::choose("tolerance", kind, &kinds)?;
            return match size.trim().parse() {
                Ok(size @ 0.0..=1.0) => Ok(Self::Float(tolerance(size))),
                _ => Err(fixable(
                    format!("`{size}` is not a tolerance from 0 to 1"),
                    format!("write it like `{kind}:1e-6`"),
                )),
            };
        }
        let modes = [
            ("lines", Self::Lines),
            ("tokens", Self::Tokens),
            ("float:1e-6", Self::Float(Tolerance::Either(1e-6))),
            ("absolute:1e-6", Self::Float(Tolerance::Absolute(1e-6))),
            ("relative:1e-6", Self::Float(Tolerance::Relative(1e-6))),
            ("exact", Self::Exact),
            ("none", Self::None),
        ];
        text::choose("comparison", name, &modes)
    }
}

impl fmt::Display for Compare {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Lines => formatter.write_str("lines"),
            Self::Tokens => formatter.write_str("tokens"),
            Self::Float(tolerance) => tolerance.fmt(formatter),
            Self::Exact => formatter.write_str("exact"),
            Self::None => formatter.write_str("none"),
        }
    }
}

/// How jury programs are called, and what their exits mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    /// That of Codeforces' testlib.
    Testlib,
    /// That of Kattis's problem packages.
    Kattis,
    /// Baekjoon's.
    Boj,
}

impl Protocol {
    /// As the setting `protocol` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Testlib => "testlib",
            Self::Kattis => "kattis",
            Self::Boj => "boj",
        }
    }
}

impl FromStr for Protocol {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        let all = [Self::Testlib, Self::Kattis, Self::Boj];
        text::choose("protocol", name, &all.map(|protocol| (protocol.name(), protocol)))
    }
}
