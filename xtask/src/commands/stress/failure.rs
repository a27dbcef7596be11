//! A failed input, held apart from the worker that would overwrite it.

use crate::testbed::{self, PlainCase, Scratch};
use anyhow::Result;
use std::path::{Path, PathBuf};
use xtask_judge::{Cause, Crash, LastWords, Outcome, Round};
use xtask_shape::Pattern;

/// It is the solution's, or the jury's if the verdict is FAIL.
pub(crate) struct Failure {
    pub outcome: Outcome,
    /// `None` if there is no input, as when the generator failed.
    pub case: Option<PlainCase>,
    pub input_bytes: u64,
    /// Holds the files that `case` names.
    _folder: Scratch,
}

/// Where a failing input came from, before it was shrunk.
pub(crate) enum Origin {
    Round {
        number: usize,
        draw: Draw,
    },
    /// With the case's name.
    Stored(String),
}

/// How a round's input was made.
#[derive(Clone, Copy)]
pub(crate) enum Draw {
    Random(Round),
    /// With its size.
    Pattern(Pattern, u8),
    Swept,
    Packed,
}

impl Failure {
    pub(crate) fn new(mut outcome: Outcome, case: Option<&PlainCase>) -> Result<Self> {
        let folder = Scratch::new()?;
        let copy = |file: Option<&Path>, name: &str| -> Result<Option<PathBuf>> {
            file.filter(|file| file.exists()).map(|file| folder.copy(file, name)).transpose()
        };
        let input = copy(case.map(|case| &*case.input), "input")?;
        let answer = copy(case.and_then(|case| case.answer.as_deref()), "answer")?;
        let evidence = &mut outcome.evidence;
        evidence.answer = answer.as_deref().and_then(testbed::start_of);
        let mut input_bytes = 0;
        if let Some(input) = &input {
            evidence.input = testbed::start_of(input);
            input_bytes = input.metadata()?.len();
        }
        let case = input.map(|input| PlainCase::new(input, answer));
        Ok(Self { outcome, case, input_bytes, _folder: folder })
    }

    /// Whether another outcome is likely to come from the same bug.
    pub(crate) fn is_like(&self, other: &Outcome) -> bool {
        match (&self.outcome.cause, &other.cause) {
            (Cause::Crash(ours), Cause::Crash(theirs)) => {
                ours.exit == theirs.exit && signature(ours) == signature(theirs)
            }
            _ => self.outcome.verdict() == other.verdict(),
        }
    }
}

/// The part of a crash's report that does not depend on the input's values.
fn signature(crash: &Crash) -> Option<&str> {
    match crash.last_words.as_ref()? {
        LastWords::Panic(panic) => Some(&panic.place),
        LastWords::FailedAssertion(line) => Some(line),
        LastWords::Exception(line) => line.split(':').next(),
        _ => None,
    }
}
