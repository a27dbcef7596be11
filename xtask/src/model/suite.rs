//! What judging on stored cases has to show.

use super::{Case, SolutionName, Warning};
use xtask_judge::{Outcome, Rules, Verdict};

/// Judging solutions on stored cases. Each solution's events lie between a `Start` and an `End`.
pub(crate) enum SuiteEvent {
    Start(SuiteHeading),
    /// `case` is `None` for a compile error, which stands for all the cases.
    Judged {
        case: Option<Case>,
        outcome: Outcome,
    },
    /// `unmet` tells that a rival never got the verdict it should.
    End {
        unmet: bool,
    },
    Summary(Summary),
}

#[derive(Clone)]
pub(crate) struct SuiteHeading {
    pub subject: Subject,
    pub rules: Rules,
    pub expected: Verdict,
    pub case_names: Vec<String>,
    /// Whether some case may turn out UNCHECKED.
    pub lacks_answers: bool,
    pub warnings: Vec<Warning>,
    /// Whether passes come with their evidence too.
    pub shows_passes: bool,
    /// Whether the solution has debug prints that its site's cfgs have switched off.
    pub hides_prints: bool,
}

/// Which solution of which problem a result is about.
#[derive(Clone)]
pub(crate) struct Subject {
    pub problem: ProblemName,
    pub solution: SolutionName,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ProblemName {
    InWorkspace(String),
    /// Only flags describe it. It goes by the name of its folder of cases.
    Loose(String),
}

impl ProblemName {
    pub(crate) fn as_str(&self) -> &str {
        match self {
            Self::InWorkspace(name) | Self::Loose(name) => name,
        }
    }
}

/// A rival's expected failures count as passed, and the jury's as failed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Summary {
    pub passed: usize,
    pub failed: usize,
    pub unchecked: usize,
}
