//! A verdict with its reasons. Nothing here is worded yet: `report` does that.

use super::{Compare, Evidence, Exit, Misfit, Mismatch, Role, Usage, Verdict};
use std::path::PathBuf;
use std::time::Duration;
use xtask_base::units::Bytes;

/// What came of one solution on one input.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// It decides the verdict.
    pub cause: Cause,
    /// All that might help. `report::hint` picks what is shown.
    pub hints: Vec<Hint>,
    /// The problem whose settings a hint may offer to change.
    pub problem: Option<String>,
    /// `None` if the solution did not run.
    pub usage: Option<Usage>,
    /// How many the solution made, in a dialogue.
    pub queries: Option<u64>,
    /// The texts that explain it.
    pub evidence: Box<Evidence>,
}

impl Outcome {
    /// With no hints, no usage and no evidence yet.
    pub fn new(cause: Cause) -> Self {
        Self {
            cause,
            hints: Vec::new(),
            problem: None,
            usage: None,
            queries: None,
            evidence: Box::default(),
        }
    }

    /// The FAIL of a jury program.
    pub fn jury_fault(role: Role, fault: JuryFault) -> Self {
        Self::new(Cause::Jury(role, fault))
    }

    /// With one more hint.
    pub fn with_hint(mut self, hint: Hint) -> Self {
        self.hints.push(hint);
        self
    }

    /// The panic, if an overflow check ended the run.
    pub fn overflow(&self) -> Option<&Panic> {
        match &self.cause {
            Cause::Crash(Crash { last_words: Some(LastWords::Panic(panic)), .. })
                if panic.is_overflow =>
            {
                Some(panic)
            }
            _ => None,
        }
    }

    /// Whether the jury has ruled against the input, and not just broken down on it.
    pub fn rejects_input(&self) -> bool {
        self.is_skip() || matches!(self.cause, Cause::Jury(_, JuryFault::IllegalInput { .. }))
    }

    /// Whether a jury program has asked for the input to be left out.
    pub fn is_skip(&self) -> bool {
        matches!(self.cause, Cause::Jury(_, JuryFault::Skipped))
    }

    /// Whether it was the reference that asked for that.
    pub fn is_reference_skip(&self) -> bool {
        self.cause == Cause::Jury(Role::Reference, JuryFault::Skipped)
    }

    /// Whether a jury program failed by an overflow.
    pub fn is_jury_overflow(&self) -> bool {
        self.hints.contains(&Hint::AllowOverflow)
    }

    /// As a crash, if only the death of one of its threads went unpunished.
    pub fn counting_any_death(mut self) -> Self {
        let is_death = |hint: &mut Hint| matches!(hint, Hint::ThreadDied(_));
        if self.verdict().is_pass()
            && let Some(Hint::ThreadDied(crash)) = { self.hints.extract_if(.., is_death).next() }
        {
            self.cause = Cause::Crash(*crash);
        }
        self
    }

    /// The verdict that its cause gives.
    pub fn verdict(&self) -> Verdict {
        match &self.cause {
            Cause::Accepted | Cause::AcceptedByUser => Verdict::Accepted,
            Cause::NoAnswer | Cause::NotCompared => Verdict::Unchecked,
            Cause::Mismatch(_) | Cause::NoOutputFile(_) | Cause::Rejected { .. } => {
                Verdict::WrongAnswer
            }
            Cause::Breach(breach) => breach.verdict(),
            Cause::Crash(_) => Verdict::RuntimeError,
            Cause::Unbuilt(_) => Verdict::CompileError,
            Cause::Jury(..)
            | Cause::Misfit(_)
            | Cause::UnreadableCase(_)
            | Cause::FileChanged(_) => Verdict::Fail,
        }
    }
}

/// Why a verdict was given.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// The output is right.
    Accepted,
    /// The output is not the answer, but one that the user has read and accepted.
    AcceptedByUser,
    /// There is no answer to compare the output with.
    NoAnswer,
    /// The rules say that outputs are not compared.
    NotCompared,
    /// The output differs from the answer.
    Mismatch(Box<Mismatch>),
    /// The problem names an output file, and the solution did not create it.
    NoOutputFile(String),
    /// By a checker or an interactor, with whatever it said.
    Rejected {
        /// Which of the two.
        by: Role,
        /// Its message.
        said: String,
    },
    /// The solution broke a limit.
    Breach(Breach),
    /// The solution did not end well.
    Crash(Crash),
    /// With the compiler's own text, or the bundler's.
    Unbuilt(String),
    /// A jury program went wrong.
    Jury(Role, JuryFault),
    /// The input does not fit the problem's shape.
    Misfit(Box<Misfit>),
    /// With the system's reason.
    UnreadableCase(String),
    /// This file changed during the run, so no verdict can be trusted.
    FileChanged(PathBuf),
}

/// A limit that a run broke.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breach {
    /// The memory limit.
    Memory(Bytes),
    /// The output limit.
    Output(Bytes),
    /// The output limit, by a file other than the output.
    FileSize(Bytes),
    /// The time limit.
    CpuTime(Duration),
    /// The time limit, where CPU time is not measured.
    WallTime(Duration),
    /// It was stopped after this long, having worked for a fair part of it.
    StillRunning(Duration),
    /// It was stopped after this long, having hardly worked.
    Idle(Duration),
}

impl Breach {
    /// What a solution gets for it.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Memory(_) => Verdict::MemoryLimit,
            Self::Output(_) | Self::FileSize(_) => Verdict::OutputLimit,
            Self::CpuTime(_) | Self::WallTime(_) | Self::StillRunning(_) | Self::Idle(_) => {
                Verdict::TimeLimit
            }
        }
    }
}

/// An exit other than the expected one.
#[derive(Clone, Debug, PartialEq)]
pub struct Crash {
    /// How it ended.
    pub exit: Exit,
    /// What its runtime said, if that was understood.
    pub last_words: Option<LastWords>,
}

/// What a language's runtime said of a crash.
#[derive(Clone, Debug, PartialEq)]
pub enum LastWords {
    /// It ran out of stack.
    StackOverflow,
    /// It panicked, or overflowed.
    Panic(Panic),
    /// With the line that names it.
    Exception(String),
    /// With the line that states it.
    FailedAssertion(String),
}

/// How the runtimes of Rust, Python and Java start the report of a thread that dies. The program
/// may well go on, and exit with 0.
pub(crate) const DYING_THREAD: [&str; 4] = [
    "panicked at ",
    "Exception in thread ",
    "exception in thread started by",
    "Exception ignored in thread started by",
];

/// Rust's, or the overflow that a C compiler's check has found.
#[derive(Clone, Debug, PartialEq)]
pub struct Panic {
    /// `FILE:LINE:COLUMN`.
    pub place: String,
    /// Its message.
    pub reason: String,
    /// Whether `place` is in the standard library, for want of a backtrace.
    pub in_library: bool,
    /// Whether an overflow check raised it.
    pub is_overflow: bool,
    /// Whether `assert!` or its like raised it.
    pub is_assertion: bool,
}

/// How a jury program went wrong.
#[derive(Clone, Debug, PartialEq)]
pub enum JuryFault {
    /// With the compiler's message.
    Unbuilt(String),
    /// It broke one of the jury's limits.
    Breach(Breach),
    /// It ended in a way that its protocol gives no meaning.
    Crashed {
        /// How it ended.
        crash: Box<Crash>,
        /// Its message.
        said: String,
    },
    /// The validator's objection.
    IllegalInput {
        /// How the validator ended.
        crash: Box<Crash>,
        /// Its message.
        said: String,
    },
    /// A reference or a validator asked for the input to be left out.
    Skipped,
    /// It gave a score, which is not supported.
    GaveScore,
    /// It asked for this pass, which is more than the rules allow.
    WantedPass(u8),
    /// It rejected the output, and yet wrote the input of another pass.
    RejectedWithNextPass,
    /// The reference did not create the problem's output file.
    NoOutputFile,
    /// The interactor was busy while the solution's time ran out.
    KeptSolutionWaiting,
}

/// What to try next.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    /// This comparison would have accepted the output.
    GentlerComparison(Compare),
    /// The case has a no-break space.
    NoBreakSpace,
    /// Only letter case differs.
    IgnoreCase,
    /// The answer was saved in an old encoding.
    AnswerNotUtf8,
    /// The case ends in DOS's end-of-file mark.
    ControlZ,
    /// The input ends as a web page ends a test that is too long to show.
    CutShort,
    /// The case has this, left over from a web page.
    HtmlEntity(&'static str),
    /// The solution opened a file that is not there.
    MissingFile,
    /// With the memory limit.
    BoundJavaHeap(Bytes),
    /// The solution prints both with `println!` and through an `Io`.
    MixedOutputs,
    /// The output is empty.
    NothingPrinted,
    /// The problem has an output file, and the solution ignores it.
    NamedFiles,
    /// With the command that does it.
    AddDependencies(String),
    /// The solution's last query has no line end.
    OpenLine,
    /// Each side of a dialogue waits for the other.
    Flush,
    /// The system allows no more stack than this, which is less than the memory limit.
    StackCapped(Bytes),
    /// The interactor gave up on an input that may be an imported dialogue.
    RewriteSample,
    /// A jury program exits as Kattis's do, under another protocol.
    UseKattisProtocol,
    /// A jury program exits with 0, under Kattis's protocol.
    KattisExitCodes,
    /// A jury program ran out of time.
    RaiseJuryTimeLimit,
    /// With overflow checks, the solution panics on this input.
    Overflow(Box<Panic>),
    /// No input that was made was legal.
    EveryInputRejected,
    /// With the files of a case that `stress` saved, and that the shape no longer allows.
    StaleCounterexample(Vec<PathBuf>),
    /// The solution exited with 0 all the same.
    ThreadDied(Box<Crash>),
    /// It ends in another way under overflow checks, and does not say why.
    SilencedPanic,
    /// A jury program wants this many passes.
    AllowPasses(u8),
    /// A jury program has overflowed.
    AllowOverflow,
}
