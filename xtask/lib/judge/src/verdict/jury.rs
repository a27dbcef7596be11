//! Running the jury programs that come before a solution: generator, validator and reference.

use super::batch::Attempt;
use super::{Worker, limits, protocol};
use crate::model::{JuryFault, Outcome, Role, Round, Rules};
use crate::process::{Job, Program, Run};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long a reference may wait, for a disk or for a core, beyond the time that it may work.
const WAITING_ALLOWANCE: Duration = Duration::from_secs(2);

/// What came of asking for an input.
pub enum GeneratedInput {
    /// It lasts until the worker makes the next.
    File(PathBuf),
    /// With its FAIL.
    Failed(Outcome),
}

/// What came of asking the reference.
pub enum Answer {
    /// It ran to a clean end.
    Given {
        /// What it printed.
        file: PathBuf,
        /// How long it took.
        time: Duration,
    },
    /// With its FAIL.
    Failed(Outcome),
}

impl Worker {
    /// Has the generator print the round's input.
    pub fn generate(
        &mut self,
        generator: &Program,
        rules: &Rules,
        round: Round,
    ) -> Result<GeneratedInput> {
        let limits = limits::for_jury(rules);
        let input = self.scratch.file("generated");
        let folder = self.scratch.empty_folder("jury")?;
        let call =
            protocol::traced(generator).arg(round.seed.to_string()).arg(round.size.to_string());
        let run = self.run_in_crowd(Job::new(call, limits, &folder).writing(&input))?;
        Ok(match protocol::breakdown(Role::Generator, &run, &limits) {
            Some(failure) => GeneratedInput::Failed(failure),
            None => GeneratedInput::File(input),
        })
    }

    /// Puts an input that was made in memory where a generator's would go.
    pub fn write_input(&mut self, text: &[u8]) -> Result<PathBuf> {
        let input = self.scratch.file("generated");
        // Truncating instead would make ext4 write the new content to disk on close.
        _ = fs::remove_file(&input);
        fs::write(&input, text).with_context(|| format!("cannot write {}", input.display()))?;
        Ok(input)
    }

    /// A FAIL, unless the validator accepts the input.
    pub fn validate(
        &mut self,
        validator: &Program,
        rules: &Rules,
        input: &Path,
    ) -> Result<Option<Outcome>> {
        let limits = limits::for_jury(rules);
        let folder = self.scratch.empty_folder("jury")?;
        let call = protocol::announce(rules.protocol, validator);
        let run = self.run_in_crowd(Job::new(call, limits, &folder).reading(input))?;
        Ok(protocol::objection(rules.protocol, &run, &limits))
    }

    /// `patience` is the CPU time that it gets, if that is to be less than the jury's.
    pub fn answer(
        &mut self,
        reference: &Program,
        rules: &Rules,
        input: &Path,
        patience: Option<Duration>,
    ) -> Result<Answer> {
        let crowd = self.crowd.clone();
        let _in_crowd = crowd.join();
        let mut limits = limits::for_jury(rules);
        if let Some(patience) = patience {
            limits.cpu = patience;
            limits.wall = patience + WAITING_ALLOWANCE;
        }
        let answer = self.scratch.file("reference");
        let reference = &protocol::traced(reference);
        let Attempt { run, output } = self.attempt(reference, rules, limits, input, &answer)?;
        if let Some(failure) = protocol::breakdown(Role::Reference, &run, &limits) {
            return Ok(Answer::Failed(failure));
        }
        if output != answer && fs::rename(&output, &answer).is_err() {
            return Ok(Answer::Failed(Outcome::jury_fault(
                Role::Reference,
                JuryFault::NoOutputFile,
            )));
        }
        Ok(Answer::Given { file: answer, time: run.usage.time() })
    }

    fn run_in_crowd(&mut self, job: Job) -> Result<Run> {
        let _in_crowd = self.crowd.join();
        self.runner.run(job)
    }
}
