//! Running a solution on the user's terminal, where nothing is judged.

use super::{BuiltSolution, Scratch, Testbed, ready};
use crate::model::{Subject, Warning};
use crate::terminal;
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;
use xtask_base::cancel::Cancelled;
use xtask_base::files;
use xtask_base::units::Bytes;
use xtask_judge::{Exit, Rules, Signal, Usage, process};

const MOST_TYPED: Bytes = Bytes::mib(256);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Manner {
    Directly,
    UnderDebugger,
}

/// A run on the terminal.
pub(crate) struct LiveRun {
    pub subject: Subject,
    pub rules: Rules,
    pub exit: Exit,
    pub usage: Usage,
    pub warnings: Vec<Warning>,
}

impl Testbed {
    /// `input` takes the place of the terminal's stdin. If the problem has named files, the
    /// solution gets a folder of its own, and the output file is printed.
    pub(crate) fn attend(
        &self,
        solution: &BuiltSolution,
        mut input: Option<&Path>,
        manner: Manner,
    ) -> Result<LiveRun> {
        let rules = &self.setup.rules;
        let has_named_files = rules.input_file.is_some() || rules.output_file.is_some();
        let folder = if has_named_files { Some(Scratch::new()?) } else { None };
        if let (Some(folder), Some(name)) = (&folder, &rules.input_file) {
            let text = files::read_named(input.take().unwrap_or(files::stdin()), MOST_TYPED)?;
            fs::write(folder.file(name), text).context("cannot copy the input")?;
        }
        let mut program =
            ready(&solution.built).context("the solution was not built")?.program.clone();
        if manner == Manner::UnderDebugger {
            program = process::under_debugger(&program, input.take())?;
        }

        let (exit, usage) = process::attend(
            &program,
            input,
            folder.as_ref().map(Scratch::root),
            rules.stack_limit.map_or(rules.memory_limit, |own| own.min(rules.memory_limit)),
        )?;
        if exit == Exit::Killed(Signal::Interrupt) {
            return Err(Cancelled.into());
        }
        if let (Some(folder), Some(name)) = (&folder, &rules.output_file)
            && folder.file(name).is_file()
        {
            terminal::print_file(&folder.file(name))?;
        }
        Ok(LiveRun {
            subject: self.subject(solution),
            rules: rules.clone(),
            exit,
            usage,
            warnings: solution.warnings(),
        })
    }
}
