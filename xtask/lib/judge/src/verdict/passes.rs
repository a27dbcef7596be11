//! Problems that run twice, as Kattis's package format has them. A checker or an interactor that
//! accepts, and leaves `nextpass.in` in its folder, starts another pass with that input.

use super::worker::Judged;
use super::{Task, Worker, evidence};
use crate::model::{Hint, JuryFault, Outcome, Pass, Role, Usage, Verdict};
use anyhow::{Context, Result};
use std::fs;
use std::path::PathBuf;

pub(super) const NEXT_INPUT: &str = "nextpass.in";
const FEEDBACK: &str = "feedback";

impl Worker {
    /// Most problems have one pass. An AC has the time of the slowest, and the most memory of any.
    pub(super) fn judge_passes(&mut self, task: &Task) -> Result<Judged> {
        if task.checker.is_none() && task.interactor.is_none() {
            return self.judge_pass(task);
        }
        // What the jury leaves here lasts from pass to pass.
        self.scratch.empty_folder(FEEDBACK)?;
        let later_input = self.scratch.file("pass-input");
        let mut earlier_usages = Vec::new();
        let mut number = 1;
        loop {
            let input = if number == 1 { task.input } else { &later_input };
            let mut judged = self.judge_pass(&Task { input, ..*task })?;
            let next_input = self.feedback_folder().join(NEXT_INPUT);
            let goes_on = judged.outcome.verdict() == Verdict::Accepted && next_input.exists();
            if goes_on && number < task.rules.passes {
                fs::rename(next_input, &later_input)
                    .context("cannot take the next pass's input")?;
                earlier_usages.push(judged.run.usage);
                number += 1;
                continue;
            }

            let outcome = &mut judged.outcome;
            if goes_on {
                let role = if task.interactor.is_some() { Role::Interactor } else { Role::Checker };
                let fault = JuryFault::WantedPass(number + 1);
                *outcome =
                    Outcome::jury_fault(role, fault).with_hint(Hint::AllowPasses(number + 1));
            } else if outcome.verdict() == Verdict::Accepted {
                let usages = || earlier_usages.iter().copied().chain(outcome.usage);
                let peak = usages().filter_map(|usage| usage.peak).max();
                let slowest = usages().max_by_key(|usage| usage.time());
                outcome.usage = slowest.map(|usage| Usage { peak, ..usage });
            } else if task.rules.passes > 1 {
                let input = evidence::start_of(input).filter(|_| number > 1);
                outcome.evidence.pass = Some(Pass { number, input });
            }
            return Ok(judged);
        }
    }

    /// Where a checker or an interactor runs.
    pub(super) fn feedback_folder(&self) -> PathBuf {
        self.scratch.folder(FEEDBACK)
    }
}
