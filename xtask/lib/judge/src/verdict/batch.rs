//! Judging a solution that reads its whole input and writes its whole output.

use super::breach::breach;
use super::crash::crash;
use super::protocol::{self, Feedback, Files};
use super::worker::Judged;
use super::{Task, Worker, compare, evidence, limits};
use crate::model::{Cause, Compare, Hint, Outcome, Protocol, Role, Rules, Verdict};
use crate::process::{Job, Limits, Program, Run};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use xtask_base::encoding::{self, LineEnds};
use xtask_base::units::Bytes;

/// A run, and the file that should hold its output.
pub(super) struct Attempt {
    pub run: Run,
    pub output: PathBuf,
}

impl Worker {
    pub(super) fn judge_batch(&mut self, task: &Task) -> Result<Judged> {
        let limits = limits::for_solution(task.rules);
        let stdout = self.scratch.file("output");
        let Attempt { run, output } =
            self.attempt(task.solution, task.rules, limits, task.input, &stdout)?;
        let mut outcome = if let Some(breach) = breach(&run, &limits) {
            Outcome::new(Cause::Breach(breach))
        } else if let Some(crash) = crash(&run) {
            Outcome::new(Cause::Crash(crash))
        } else {
            self.check(task, &output)?
        };
        if task.shows_passes && outcome.evidence.file.is_none() {
            show_texts(&mut outcome, task, &output);
        } else if matches!(outcome.cause, Cause::Crash(_) | Cause::Breach(_))
            && run.output_size > Bytes(0)
        {
            outcome.evidence.file = Some(output);
        }
        Ok(Judged { outcome, run })
    }

    /// Runs a solution or a reference on an input, through the files that the rules name.
    pub(super) fn attempt(
        &mut self,
        program: &Program,
        rules: &Rules,
        limits: Limits,
        input: &Path,
        stdout: &Path,
    ) -> Result<Attempt> {
        let folder = self.scratch.empty_folder("work")?;
        let mut job = Job::new(program.clone(), limits, &folder).spooling(&self.stderr_file());
        if let Some(name) = &rules.input_file {
            fs::copy(input, folder.join(name)).context("cannot copy the input")?;
        } else {
            job = job.reading(input);
        }
        let output = match &rules.output_file {
            Some(name) => folder.join(name),
            None => stdout.to_owned(),
        };
        let job =
            if rules.output_file.is_some() { job.creating(&output) } else { job.writing(&output) };
        Ok(Attempt { run: self.runner.run(job)?, output })
    }

    /// Rules on the output of a run that ended well.
    pub(super) fn check(&mut self, task: &Task, output: &Path) -> Result<Outcome> {
        if let Some(name) = &task.rules.output_file
            && !output.is_file()
        {
            return Ok(Outcome::new(Cause::NoOutputFile(name.clone())).with_hint(Hint::NamedFiles));
        }
        let mut outcome = match (task.checker, task.answer) {
            (Some(checker), Some(_)) => self.check_with_answer(checker, task, output)?,
            (Some(checker), None) if task.rules.answer_optional => {
                self.run_checker(checker, task, output)?
            }
            (None, _) if task.rules.compare == Compare::None => Outcome::new(Cause::NotCompared),
            (_, None) => Outcome::new(Cause::NoAnswer),
            (None, Some(answer)) => compare_with_answer(task, answer, output)?,
        };
        if task.wants_evidence_of(&outcome) {
            show_texts(&mut outcome, task, output);
        }
        Ok(outcome)
    }

    /// As with a comparison, a carriage return in the saved answer may be meant.
    fn check_with_answer(
        &mut self,
        checker: &Program,
        task: &Task,
        output: &Path,
    ) -> Result<Outcome> {
        let outcome = self.run_checker(checker, task, output)?;
        if outcome.verdict() == Verdict::WrongAnswer
            && task.saved_answer.is_some()
            && !encoding::is_plain(output, LineEnds::Unix)?
        {
            let as_saved =
                self.run_checker(checker, &Task { answer: task.saved_answer, ..*task }, output)?;
            if as_saved.verdict() == Verdict::Accepted {
                return Ok(as_saved);
            }
        }
        Ok(outcome)
    }

    fn run_checker(&mut self, checker: &Program, task: &Task, output: &Path) -> Result<Outcome> {
        let limits = limits::for_jury(task.rules);
        let files = self.files_for_jury(task, output)?;
        let stdout = self.scratch.file("checker-stdout");
        let call = protocol::checker_call(task.rules, checker, &files);
        let mut job = Job::new(call, limits, &files.feedback).writing(&stdout);
        if task.rules.protocol == Protocol::Kattis {
            job = job.reading(output);
        }
        let run = self.runner.run(job)?;
        let feedback = Feedback::read(&run, &files.feedback, Some(&stdout));
        Ok(protocol::ruling(task.rules.protocol, Role::Checker, &run, &limits, feedback))
    }

    /// The jury gets copies of the case, since some programs write to their arguments.
    pub(super) fn files_for_jury(&mut self, task: &Task, output: &Path) -> Result<Files> {
        Ok(Files {
            input: self.scratch.copy(task.input, "jury-input")?,
            output: output.to_owned(),
            answer: match task.answer {
                Some(answer) => self.scratch.copy(answer, "jury-answer")?,
                None => self.scratch.empty_file("jury-answer")?,
            },
            feedback: self.feedback_folder(),
        })
    }
}

fn compare_with_answer(task: &Task, answer: &Path, output: &Path) -> Result<Outcome> {
    let outcome = compare::outcome(task.rules, answer, output)?;
    // A carriage return in the saved answer may be meant, if the output has it too.
    if outcome.verdict() != Verdict::Accepted
        && let Some(saved) = task.saved_answer
        && compare::agree(task.rules, saved, output)?
    {
        return Ok(Outcome::new(Cause::Accepted));
    }
    Ok(outcome)
}

fn show_texts(outcome: &mut Outcome, task: &Task, output: &Path) {
    outcome.evidence.answer = task.answer.and_then(evidence::start_of);
    outcome.evidence.output = evidence::start_of(output);
    outcome.evidence.file = Some(output.to_owned());
}
