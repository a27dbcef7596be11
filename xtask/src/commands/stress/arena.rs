//! Trying the solution on one input, with and without overflow checks.

use crate::model::SolutionName;
use crate::testbed::{Answer, InputShape, PlainCase, Testbed, Worker};
use crate::workspace::Solution;
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;
use xtask_base::text;
use xtask_judge::{Cause, Hint, JuryFault, Outcome, Panic, Role};
use xtask_shape::LARGEST_SIZE;

pub(crate) struct Arena<'a> {
    pub testbed: &'a Testbed,
    /// The main or the rival that is the reference, unless a flag names some other program.
    pub reference: Option<&'a Solution>,
    /// The reference's shortest and longest times for an input that it has answered.
    answer_times: Mutex<Option<[Duration; 2]>>,
}

/// What the reference made of an input.
pub(crate) enum Answered {
    /// With the time that it took.
    Case(PlainCase, Duration),
    /// It asked for the input to be skipped. With that FAIL.
    Illegal(Outcome),
    /// It ran out of time or memory. With that FAIL.
    GaveUp(Outcome),
    Crashed(Outcome),
}

pub(crate) struct Tried {
    /// Of the solution as a site would build it.
    pub outcome: Outcome,
    pub overflow: Option<Panic>,
}

impl<'a> Arena<'a> {
    pub(crate) fn new(testbed: &'a Testbed) -> Result<Self> {
        let reference = testbed.setup.named_reference()?;
        Ok(Self { testbed, reference, answer_times: Mutex::default() })
    }

    /// The shape, if it is what makes the inputs.
    pub(crate) fn shape(&self) -> Option<&'a InputShape> {
        if self.testbed.has(Role::Generator) { None } else { self.testbed.shape.as_ref() }
    }

    /// Whether there is a reference whose `max-size` allows this size.
    pub(crate) fn may_ask(&self, size: u8) -> bool {
        self.testbed.has(Role::Reference) && size <= self.largest_asked()
    }

    pub(crate) fn largest_asked(&self) -> u8 {
        self.reference.map_or(LARGEST_SIZE, |rival| rival.expectation.max_size)
    }

    /// Whether anything can tell a wrong output on a new input.
    pub(crate) fn checks_answers(&self) -> bool {
        self.testbed.needs_no_answer()
            || (self.testbed.has(Role::Reference) && !self.testbed.compares_nothing())
    }

    /// How to get outputs checked, given that none was.
    pub(crate) fn how_to_check(&self) -> String {
        let testbed = self.testbed;
        if testbed.compares_nothing() || testbed.has(Role::Interactor) {
            "only a checker can rule on these outputs; add one, or pass --checker".into()
        } else if testbed.has(Role::Reference) {
            "give the reference more time with --jury-time-limit, or smaller inputs with --bound"
                .into()
        } else if testbed.setup.problem.is_some() && testbed.solutions[0].name != SolutionName::Main
        {
            "`--reference main` compares it with your own solution".into()
        } else if let Some(problem) = &testbed.setup.problem {
            let tool = text::invocation();
            format!("`{tool} add {} rival brute --reference` starts a brute force", problem.name)
        } else {
            "pass --reference".into()
        }
    }

    pub(crate) fn answer(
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
                let mut times = self.answer_times.lock().expect("no worker panics");
                let [shortest, longest] = times.unwrap_or([time; 2]);
                *times = Some([shortest.min(time), longest.max(time)]);
                Answered::Case(unanswered.with_answer(file), time)
            }
            Answer::Failed(failure) if failure.is_skip() => Answered::Illegal(failure),
            Answer::Failed(failure)
                if matches!(failure.cause, Cause::Jury(_, JuryFault::Breach(_))) =>
            {
                Answered::GaveUp(failure)
            }
            Answer::Failed(failure) => Answered::Crashed(failure),
        })
    }

    pub(crate) fn answer_times(&self) -> Option<[Duration; 2]> {
        *self.answer_times.lock().expect("no worker panics")
    }

    /// Runs the solution as a site would build it.
    pub(crate) fn judge(&self, worker: &mut Worker, case: &PlainCase) -> Result<Outcome> {
        self.testbed.judge(worker, &self.testbed.solutions[0], case)
    }

    /// The checked build runs first, since a pass there needs no second run.
    pub(crate) fn judge_guarded(&self, worker: &mut Worker, case: &PlainCase) -> Result<Tried> {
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
    pub(crate) fn with_answer(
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
