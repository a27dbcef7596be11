//! Trying the solution on one input, with and without overflow checks.

use crate::model::{Cause, Hint, JuryFault, Outcome, Panic, Role};
use crate::testbed::{Answer, PlainCase, Testbed, Worker};
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

pub struct Arena<'a> {
    pub testbed: &'a Testbed,
    /// The reference's longest time for an input that it has answered.
    longest_answer: Mutex<Duration>,
}

/// What the reference made of an input.
pub enum Answered {
    /// With the time that it took.
    Case(PlainCase, Duration),
    /// It ran out of time or memory. With that FAIL.
    GaveUp(Outcome),
    Crashed(Outcome),
}

pub struct Tried {
    /// Of the solution as a site would build it.
    pub outcome: Outcome,
    pub overflow: Option<Panic>,
}

impl<'a> Arena<'a> {
    pub fn new(testbed: &'a Testbed) -> Self {
        Self { testbed, longest_answer: Mutex::default() }
    }

    /// Whether anything can tell a wrong output on a new input.
    pub fn checks_answers(&self) -> bool {
        self.testbed.needs_no_answer()
            || (self.testbed.has(Role::Reference) && !self.testbed.compares_nothing())
    }

    /// How to get outputs checked, given that none was.
    pub fn how_to_check(&self) -> &'static str {
        if self.testbed.compares_nothing() || self.testbed.has(Role::Interactor) {
            "only a checker can rule on these outputs; add one, or pass --checker"
        } else if self.testbed.has(Role::Reference) {
            "give the reference more time with --jury-time-limit"
        } else {
            "pass --reference, or add a rival and name it as `reference` in the manifest"
        }
    }

    pub fn answer(
        &self,
        worker: &mut Worker,
        input: PathBuf,
        patience: Option<Duration>,
    ) -> Result<Answered> {
        let unanswered = PlainCase::new(input, None);
        let made = self.testbed.answer(worker, &unanswered.input, patience)?;
        if let Some(changed) = unanswered.check_unchanged() {
            return Ok(Answered::Crashed(changed));
        }
        Ok(match made {
            Answer::Given { file, time } => {
                let mut longest = self.longest_answer.lock().expect("no worker panics");
                *longest = time.max(*longest);
                Answered::Case(unanswered.with_answer(file), time)
            }
            Answer::Failed(failure)
                if matches!(failure.cause, Cause::Jury(_, JuryFault::Breach(_))) =>
            {
                Answered::GaveUp(failure)
            }
            Answer::Failed(failure) => Answered::Crashed(failure),
        })
    }

    pub fn longest_answer(&self) -> Duration {
        *self.longest_answer.lock().expect("no worker panics")
    }

    /// Runs the solution as a site would build it.
    pub fn judge(&self, worker: &mut Worker, case: &PlainCase) -> Result<Outcome> {
        self.testbed.judge(worker, &self.testbed.solutions[0], case)
    }

    /// The checked build runs first, since a pass there needs no second run.
    pub fn judge_guarded(&self, worker: &mut Worker, case: &PlainCase) -> Result<Tried> {
        let mut overflow = None;
        if let Some(guarded) = &self.testbed.solutions[0].guarded {
            let outcome = self.testbed.judge(worker, guarded, case)?;
            if outcome.verdict().is_pass() {
                return Ok(Tried { outcome, overflow });
            }
            overflow = outcome.overflow().cloned();
        }
        let mut outcome = self.judge(worker, case)?;
        if let Some(panic) = &overflow
            && !outcome.verdict().is_pass()
        {
            outcome.hints.push(Hint::Overflow(Box::new(panic.clone())));
        }
        Ok(Tried { outcome, overflow })
    }

    /// A case without an answer gets the reference's, if it can give one.
    pub fn with_answer(
        &self,
        worker: &mut Worker,
        case: PlainCase,
        patience: Option<Duration>,
    ) -> Result<PlainCase> {
        if case.answer.is_none()
            && self.testbed.has(Role::Reference)
            && let Answered::Case(answered, _) =
                self.answer(worker, case.input.clone(), patience)?
        {
            return Ok(answered);
        }
        Ok(case)
    }
}
