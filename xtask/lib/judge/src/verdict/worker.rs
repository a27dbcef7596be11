//! Judging one solution on one input, with a second run where the first leaves doubt.

use super::rerun::{self, Crowd};
use super::{Scratch, Task, evidence, limits, slips};
use crate::model::{Cause, Crash, LastWords, Outcome, Panic, Rules, Verdict};
use crate::process::{self, Run, Runner};
use anyhow::{Context, Result};
use std::path::PathBuf;
use xtask_base::cancel::Cancel;

/// It runs one thing at a time. An input or an answer that it makes lasts until it makes the next.
pub struct Worker {
    pub(super) runner: Box<dyn Runner>,
    pub(super) scratch: Scratch,
    pub(super) crowd: Crowd,
}

/// An outcome, and the run of the solution that led to it.
pub(super) struct Judged {
    pub outcome: Outcome,
    pub run: Run,
}

impl Worker {
    /// One of the `crowd` that shares the machine. What it runs is killed once `cancel` is set.
    pub fn new(crowd: Crowd, cancel: &Cancel) -> Result<Self> {
        let scratch = Scratch::new()?;
        let runner = process::runner(scratch.root(), cancel.clone())?;
        Ok(Self { runner, scratch, crowd })
    }

    /// Runs the solution on the input, and rules on it. A wrong answer is no `Err`.
    pub fn judge(&mut self, task: &Task) -> Result<Outcome> {
        let crowd = self.crowd.clone();
        let in_crowd = crowd.join();
        let Judged { mut outcome, run } = self.judge_passes(task)?;
        if task.has_line_numbers && panicked_in_library(&outcome) {
            self.trace(task, &mut outcome)?;
        }
        drop(in_crowd);

        let is_doubtful = || rerun::is_doubtful(&run, &crowd, task.history);
        if outcome.verdict() == Verdict::TimeLimit && is_doubtful() {
            let _alone = crowd.clear();
            // Another worker may have settled the doubt while this one waited.
            if is_doubtful() {
                outcome = self.judge_passes(task)?.outcome;
                if outcome.verdict() == Verdict::TimeLimit {
                    task.history.record_slow();
                }
            }
        }
        if task.wants_evidence_of(&outcome) {
            evidence::show_input(&mut outcome, task.input);
        }
        Ok(outcome)
    }

    pub(super) fn judge_pass(&mut self, task: &Task) -> Result<Judged> {
        let Judged { mut outcome, run } = match task.interactor {
            Some(interactor) => self.judge_dialogue(task, interactor)?,
            None => self.judge_batch(task)?,
        };
        outcome.usage = Some(run.usage);
        outcome.hints.extend(limits::stack_hint(&outcome.cause, &run));
        outcome.hints.extend(slips::in_run(&outcome.cause, &run, task));
        // A FAIL comes with the jury's stderr instead.
        if outcome.verdict() != Verdict::Fail {
            outcome.evidence.stderr = evidence::stderr_of(&run);
            if !run.stderr.is_empty() && task.wants_evidence_of(&outcome) {
                outcome.evidence.stderr_file = Some(self.whole_stderr(&run)?);
            }
        }
        evidence::take_files(&mut outcome.evidence)?;
        Ok(Judged { outcome, run })
    }

    /// Where the solution's stderr is spooled.
    pub(super) fn stderr_file(&self) -> PathBuf {
        self.scratch.file("stderr")
    }

    fn whole_stderr(&self, run: &Run) -> Result<PathBuf> {
        if !run.is_spooled {
            std::fs::write(self.stderr_file(), &run.stderr)
                .context("cannot make a working file")?;
        }
        Ok(self.stderr_file())
    }

    /// Runs a solution that panics once more, to learn from a backtrace which of its own lines led
    /// there. That takes time and memory, so this run gets more of both and is not the one judged.
    fn trace(&mut self, task: &Task, outcome: &mut Outcome) -> Result<()> {
        let roomy = limits::for_jury(task.rules);
        let rules =
            Rules { time_limit: roomy.cpu, memory_limit: roomy.memory, ..task.rules.clone() };
        let solution = task.solution.clone().env("RUST_BACKTRACE", "1");
        let traced = self.judge_passes(&Task { solution: &solution, rules: &rules, ..*task })?;
        if traced.outcome.verdict() == Verdict::RuntimeError {
            outcome.cause = traced.outcome.cause;
        }
        Ok(())
    }
}

fn panicked_in_library(outcome: &Outcome) -> bool {
    let Cause::Crash(Crash { last_words, .. }) = &outcome.cause else { return false };
    matches!(last_words, Some(LastWords::Panic(Panic { in_library: true, .. })))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::{Conversation, Dialogue, Job, Program, Stop};
    use crate::verdict::History;
    use crate::verdict::made_up::exited;
    use std::sync::mpsc::{self, Receiver};

    /// Gives the runs that it has been sent, whatever it is asked to run.
    struct Scripted(Receiver<Run>);

    impl Runner for Scripted {
        fn run(&mut self, _: Job) -> Result<Run> {
            Ok(self.0.try_recv()?)
        }

        fn converse(&mut self, _: Dialogue) -> Result<Conversation> {
            anyhow::bail!("no dialogue was scripted")
        }
    }

    /// The verdicts of judging `times` in a crowd, given these runs in turn.
    fn verdicts(runs: Vec<Run>, times: usize) -> Vec<Verdict> {
        let (sender, receiver) = mpsc::channel();
        runs.into_iter().for_each(|run| sender.send(run).unwrap());
        let runner = Box::new(Scripted(receiver));
        let mut worker = Worker { runner, scratch: Scratch::new().unwrap(), crowd: Crowd::of(2) };
        let task = Task {
            solution: &Program::new("solution"),
            has_line_numbers: false,
            history: &History::default(),
            rules: &Rules::default(),
            checker: None,
            interactor: None,
            input: "input".as_ref(),
            answer: None,
            saved_answer: None,
            shows_passes: false,
        };
        (0..times).map(|_| worker.judge(&task).unwrap().verdict()).collect()
    }

    #[test]
    fn the_second_run_counts_and_a_slow_solution_gets_only_one() {
        use Verdict::{TimeLimit, Unchecked};
        let slow = || exited(0).stopped_for(Stop::Cpu).taking(Some(2400), 2400);
        assert_eq!(verdicts(vec![slow(), exited(0)], 1), [Unchecked]);
        let runs = vec![slow(), slow(), slow(), exited(0)];
        assert_eq!(verdicts(runs, 3), [TimeLimit, TimeLimit, Unchecked]);
    }
}
