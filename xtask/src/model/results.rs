//! What each command has to show.

use super::*;
use crate::units::Bytes;
use std::time::Duration;

/// Judging solutions on stored cases. Each solution's events lie between a `Start` and an `End`.
pub enum SuiteEvent {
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
pub struct SuiteHeading {
    pub subject: Subject,
    pub rules: Rules,
    pub expected: Verdict,
    pub case_names: Vec<String>,
    /// Whether some case may turn out UNCHECKED.
    pub lacks_answers: bool,
    pub warnings: Vec<Warning>,
    /// Whether passes come with their evidence too.
    pub shows_passes: bool,
}

/// Which solution of which problem a result is about.
#[derive(Clone)]
pub struct Subject {
    pub problem: ProblemName,
    pub solution: SolutionName,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ProblemName {
    InWorkspace(String),
    /// Only flags describe it. It goes by the name of its folder of cases.
    Loose(String),
}

impl ProblemName {
    pub fn as_str(&self) -> &str {
        match self {
            Self::InWorkspace(name) | Self::Loose(name) => name,
        }
    }
}

/// A rival's expected failures count as passed, and the jury's as failed.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub passed: usize,
    pub failed: usize,
    pub unchecked: usize,
}

/// A run on the terminal.
pub struct LiveRun {
    pub subject: Subject,
    pub rules: Rules,
    pub exit: Exit,
    pub usage: Usage,
    pub warnings: Vec<Warning>,
}

pub struct BenchResult {
    pub problem: ProblemName,
    pub cases: usize,
    /// The main's comes first.
    pub standings: Vec<Standing>,
}

pub struct Standing {
    pub solution: SolutionName,
    pub showing: Showing,
}

pub enum Showing {
    Timed(Timing),
    /// `case` is `None` for a compile error.
    DroppedOut {
        case: Option<String>,
        outcome: Outcome,
    },
}

#[derive(Default)]
pub struct Timing {
    /// For each pass, the sum over all cases.
    pub totals: Vec<Duration>,
    pub peak: Option<Bytes>,
}

impl Timing {
    pub fn median(&self) -> Duration {
        median(self.totals.clone())
    }

    /// The median distance from the median, as a fraction of it.
    pub fn spread(&self) -> f64 {
        let middle = self.median();
        let deviation = median(self.totals.iter().map(|total| total.abs_diff(middle)).collect());
        deviation.div_duration_f64(middle.max(Duration::from_nanos(1)))
    }
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2
}

pub struct BundleResult {
    pub problem: String,
    pub site: String,
    pub text: String,
    pub proof: Proof,
    /// Where it has been written, if anywhere.
    pub file: Option<PathBuf>,
    pub wants_clipboard: bool,
}

/// How far a bundle has been tried.
pub enum Proof {
    None,
    Compiled,
    /// With the number of cases on which it kept the limits, its outputs unread.
    Ran(usize),
    /// With the number of cases that passed.
    Judged(usize),
}

pub enum BundleRefusal {
    /// With its CE.
    Unbuilt(Box<Outcome>),
    /// With what judging it gave.
    Failed(Vec<SuiteEvent>),
}

pub struct ListedProblem {
    pub name: String,
    pub title: Option<String>,
    pub url: Option<String>,
    pub folder: PathBuf,
    pub tests: PathBuf,
    pub rules: Rules,
    pub cases: usize,
    pub jury: Vec<Role>,
    pub has_shape: bool,
    pub rivals: Vec<String>,
}

/// Something that was added to the workspace.
pub enum ScaffoldEvent {
    Created(NewProblem),
    /// An import found the problem, and gave it this many samples.
    AlreadyHere {
        name: String,
        samples: usize,
    },
    /// An import found the problem in the archive.
    InArchive {
        name: String,
        folder: PathBuf,
    },
    Added {
        problem: String,
        addition: Addition,
        file: PathBuf,
        origin: FileOrigin,
    },
    /// One file of a new case.
    Stored(PathBuf),
    ShapeStarted {
        problem: String,
        file: PathBuf,
    },
    /// `known` counts those that the folder had already, with the same content.
    CasesAdded {
        folder: PathBuf,
        added: usize,
        without_answer: usize,
        known: usize,
    },
    /// Each with the new folder of its crate.
    Archived(Vec<(String, PathBuf)>),
    Restored(Vec<(String, PathBuf)>),
}

pub struct NewProblem {
    pub name: String,
    pub title: Option<String>,
    pub folder: PathBuf,
    pub tests: PathBuf,
    pub samples: usize,
    /// What was odd about the description that it came from.
    pub oddities: Vec<String>,
    /// The files that replace stdin and stdout.
    pub named_files: Vec<String>,
    pub is_interactive: bool,
    /// Whether the answers have decimals, although no comparison was chosen.
    pub may_need_tolerance: bool,
    pub needs_cases: bool,
}

/// Where the file of an [`Addition`] came from.
#[derive(Clone, Copy)]
pub enum FileOrigin {
    Template,
    Copy,
    /// The user's own file only had to be registered.
    WasThere,
}

/// A program that `add` can start.
#[derive(Clone)]
pub enum Addition {
    Jury(Role),
    Rival { name: String, is_reference: bool, from: Option<PathBuf> },
}
