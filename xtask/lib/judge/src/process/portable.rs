//! A back end on the standard library alone, for systems that have none of their own.
//!
//! It limits wall-clock time and output. It measures neither CPU time nor memory, and it can kill
//! only the program itself, not that program's children.

use super::drain::Drain;
use super::machine::Machine;
use super::supervise::{self, Os, Sample};
use super::tail::Tail;
use super::{Conversation, Dialogue, Exit, Job, Limits, Program, Run, Runner, Usage, dialogue};
use crate::model::Signal;
use anyhow::Result;
use std::io;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use xtask_base::cancel::Cancel;

/// How long it waits between two looks at a program.
const NAP: Duration = Duration::from_millis(1);

pub(crate) struct Portable {
    cancel: Cancel,
}

impl Portable {
    pub(crate) fn new(cancel: Cancel) -> Self {
        Self { cancel }
    }
}

impl Runner for Portable {
    fn run(&mut self, job: Job) -> Result<Run> {
        supervise::run(self, &job)
    }

    fn converse(&mut self, dialogue: Dialogue) -> Result<Conversation> {
        dialogue::converse(self, &dialogue)
    }
}

pub(crate) fn attend(program: &Program, mut command: Command) -> Result<Run> {
    let started = Instant::now();
    let mut child = Owned(command.spawn().map_err(|error| program.start_failure(error))?);
    loop {
        Cancel::default().check()?;
        if let Some(exit) = child.exit()? {
            return Ok(Run::ended(exit, Usage { wall: started.elapsed(), ..Usage::default() }));
        }
        std::thread::sleep(NAP);
    }
}

pub(crate) struct Process {
    child: Owned,
    stderr: Drain,
}

impl Machine for Portable {}

impl Os for Portable {
    type Process = Process;

    fn spawn(&mut self, mut command: Command, _: &Limits, stderr: Tail) -> io::Result<Process> {
        supervise::withhold_backtraces(&mut command);
        let mut child = Owned(command.spawn()?);
        Ok(Process { stderr: Drain::start(&mut child.0, stderr)?, child })
    }

    fn child(process: &mut Process) -> &mut Child {
        &mut process.child.0
    }

    fn pause(&mut self, _: &mut [&mut Process]) -> Result<()> {
        std::thread::sleep(NAP);
        Ok(self.cancel.check()?)
    }

    fn sample(&self, _: &mut Process) -> Sample {
        Sample::default()
    }

    fn kill(process: &mut Process) {
        _ = process.child.0.kill();
    }

    fn reap(&self, process: &mut Process) -> io::Result<Option<Run>> {
        let Some(exit) = process.child.exit()? else { return Ok(None) };
        Ok(Some(Run::ended(exit, Usage::default()).with_stderr(&process.stderr.finish())))
    }
}

/// A child that is killed when dropped.
struct Owned(Child);

impl Owned {
    fn exit(&mut self) -> io::Result<Option<Exit>> {
        Ok(self.0.try_wait()?.map(|status| match status.code() {
            Some(code) => Exit::Code(code),
            None => Exit::Killed(Signal::Other(status.to_string())),
        }))
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
