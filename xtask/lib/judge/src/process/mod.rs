//! Running programs under limits. This is the only part that knows the OS.
//!
//! It contains accidents (loops, floods, stray children) and is no sandbox: a program runs with
//! the user's own rights.

mod command_line;
mod copies;
mod debugger;
mod dialogue;
mod drain;
mod lookup;
mod machine;
#[allow(unsafe_code)]
#[cfg_attr(any(target_os = "linux", target_os = "macos"), path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
#[cfg_attr(not(any(target_os = "linux", target_os = "macos", windows)), path = "other.rs")]
mod native;
// No system that is tested takes this back end, so this has it type-checked.
#[cfg(all(test, target_os = "linux"))]
#[allow(dead_code, unreachable_pub)]
mod other;
mod portable;
mod program;
mod relay;
mod stack;
mod supervise;
mod tail;

use crate::model::{Exit, Usage};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::time::Duration;
use xtask_base::cancel::Cancel;
use xtask_base::units::Bytes;

pub use command_line::CommandLine;
pub use copies::{Copies, copy_tree, link_folder};
pub use debugger::under_debugger;
pub use lookup::find_program;
pub use native::{most_runners, stack_cap};
pub use program::Program;
pub use stack::{OWN_TARGET, stack_link_argument};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub cpu: Duration,
    /// The backstop for a program that waits instead of working.
    pub wall: Duration,
    /// Of resident memory; the stack may grow this far too.
    pub memory: Bytes,
    /// A limit of the stack's own.
    pub stack: Option<Bytes>,
    pub output: Bytes,
}

/// One program to run. Paths are `OsString`s, since serde refuses a `PathBuf` that is not UTF-8.
#[derive(Serialize, Deserialize)]
pub(crate) struct Job {
    program: Program,
    limits: Limits,
    folder: OsString,
    stdin: Option<OsString>,
    stdout: Option<OsString>,
    /// The file that the output limit applies to.
    output: Option<OsString>,
    /// Where all of stderr goes, if it is longer than the end that a [`Run`] holds.
    spool: Option<OsString>,
}

impl Job {
    /// With an empty stdin, and its stdout discarded.
    pub(crate) fn new(program: Program, limits: Limits, folder: &Path) -> Self {
        Self {
            program,
            limits,
            folder: folder.into(),
            stdin: None,
            stdout: None,
            output: None,
            spool: None,
        }
    }

    pub(crate) fn reading(self, stdin: &Path) -> Self {
        Self { stdin: Some(stdin.into()), ..self }
    }

    pub(crate) fn writing(self, stdout: &Path) -> Self {
        Self { stdout: Some(stdout.into()), ..self.creating(stdout) }
    }

    pub(crate) fn spooling(self, stderr: &Path) -> Self {
        Self { spool: Some(stderr.into()), ..self }
    }

    /// For a program that makes its output file itself.
    pub(crate) fn creating(self, output: &Path) -> Self {
        Self { output: Some(output.into()), ..self }
    }
}

/// Two programs, each reading what the other writes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Dialogue {
    pub solution: Job,
    pub partner: Job,
    /// If the partner ends in any other way, the solution is stopped at once.
    pub content: Exit,
    pub transcript: OsString,
}

/// What one program did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub exit: Exit,
    /// Why we killed it, if we did.
    pub stopped: Option<Stop>,
    pub usage: Usage,
    /// How much of its wall time went on waiting for a core, where the system tells.
    pub queued: Duration,
    /// The most stack that the system allowed it, if that was less than its memory limit.
    pub stack_cap: Option<Bytes>,
    pub output_size: Bytes,
    /// The end of what it wrote to stderr, after any earlier report of a dying thread.
    pub stderr: String,
    /// Whether there was more, so that the job's spool was written.
    pub is_spooled: bool,
}

impl Run {
    /// A run that nothing stopped, of which no more than this is known.
    fn ended(exit: Exit, usage: Usage) -> Self {
        Self {
            exit,
            stopped: None,
            usage,
            queued: Duration::ZERO,
            stack_cap: None,
            output_size: Bytes(0),
            stderr: String::new(),
            is_spooled: false,
        }
    }

    fn with_stderr(self, stderr: &tail::Tail) -> Self {
        Self { stderr: stderr.text(), is_spooled: stderr.is_spooled(), ..self }
    }

    /// The wall time that it would have taken with a core to itself.
    pub(crate) fn own_wall(&self) -> Duration {
        self.usage.wall.saturating_sub(self.queued).max(self.usage.time().min(self.usage.wall))
    }
}

/// What the two programs of a [`Dialogue`] did.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Conversation {
    pub solution: Run,
    pub partner: Run,
    /// Whether the partner ended before it could see that the solution had.
    pub partner_first: bool,
    /// Whether the partner sent anything at all.
    pub partner_spoke: bool,
    /// Whether the last thing said was part of a line from the solution.
    pub line_left_open: bool,
    pub queries: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stop {
    Cpu,
    Wall,
    Memory,
    Output,
    /// The other side of its dialogue had failed.
    Partner,
}

/// Runs one job at a time. Nothing that a job starts outlives it.
pub(crate) trait Runner {
    fn run(&mut self, job: Job) -> Result<Run>;
    fn converse(&mut self, dialogue: Dialogue) -> Result<Conversation>;
}

/// Readies this process for running others. Call it first, before there is a second thread.
/// It never returns if the tool was started as one of its own helpers.
pub fn begin() {
    native::begin();
}

/// On Linux and macOS, the `scratch` folder is removed even if the tool is killed.
pub(crate) fn runner(scratch: &Path, cancel: Cancel) -> Result<Box<dyn Runner>> {
    let runner = match BackEnd::chosen()? {
        BackEnd::Native => native::runner(scratch, cancel)?,
        BackEnd::Portable => Box::new(portable::Portable::new(cancel)),
    };
    Ok(Box::new(copies::Copying { runner, scratch: scratch.into() }))
}

/// Runs a program as a shell would: on the terminal, with no limits, and by default in this folder.
/// Its stack may grow as far as under a memory limit of `stack`. Nothing that it prints is kept.
///
/// Ctrl-C is the program's to handle, as a debugger needs. If it dies of that, its exit is
/// [`Signal::Interrupt`](crate::Signal::Interrupt).
pub fn attend(
    program: &Program,
    stdin: Option<&Path>,
    folder: Option<&Path>,
    stack: Bytes,
) -> Result<(Exit, Usage)> {
    let mut command = program.command();
    if let Some(folder) = folder {
        command.current_dir(folder);
    }
    if let Some(path) = stdin {
        command.stdin(File::open(path).with_context(|| format!("cannot open {path:?}"))?);
    }
    let run = match BackEnd::chosen()? {
        BackEnd::Native => native::attend(program, command, stack)?,
        BackEnd::Portable => portable::attend(program, command)?,
    };
    Ok((run.exit, run.usage))
}

#[derive(Clone, Copy, PartialEq)]
enum BackEnd {
    Native,
    Portable,
}

impl BackEnd {
    /// The best for this OS, unless `XTASK_BACKEND=portable` asks for the plainest.
    fn chosen() -> Result<Self> {
        let choices = [("native", Self::Native), ("portable", Self::Portable)];
        match std::env::var("XTASK_BACKEND") {
            Ok(name) if !name.is_empty() => xtask_base::text::choose("back end", &name, &choices),
            _ => Ok(Self::Native),
        }
    }
}
