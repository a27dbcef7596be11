//! The back end for Windows. Each program runs in a job object, which holds all that it starts,
//! adds up their CPU time, and ends them when its handle closes, even if the tool is killed.

mod sys;

use super::drain::Drain;
use super::machine::Machine;
use super::supervise::{self, Os, Sample, TICK};
use super::tail::Tail;
use super::{Conversation, Dialogue, Exit, Job, Limits, Program, Run, Runner, Usage, dialogue};
use crate::model::Signal;
use anyhow::Result;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;
use std::os::windows::io::{AsHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use sys::JobObject;
use windows_sys::Win32::Foundation as status;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};
use xtask_base::cancel::Cancel;
use xtask_base::units::Bytes;

/// A process keeps its files locked until it has gone, so a killed one is awaited this long.
const DYING: Duration = Duration::from_secs(2);

pub(crate) fn begin() {
    sys::suppress_error_dialogs();
}

pub(crate) fn runner(_scratch: &Path, cancel: Cancel) -> Result<Box<dyn Runner>> {
    Ok(Box::new(Windows { cancel }))
}

/// The linker has set the stack.
pub(crate) fn attend(program: &Program, mut command: Command, _stack: Bytes) -> Result<Run> {
    let _ctrl_c_is_the_programs = sys::DeafToCtrlC::new();
    let started = Instant::now();
    let mut family = Family::start(&mut command, 0).map_err(|e| program.start_failure(e))?;
    loop {
        sys::await_any(&[family.leader.as_handle()], TICK);
        if let Some(mut run) = family.reap()? {
            run.usage.wall = started.elapsed();
            return Ok(run);
        }
        family.meet_members();
        Cancel::default().check()?;
    }
}

/// How many programs can run at once.
pub fn most_runners() -> usize {
    usize::MAX
}

/// The most stack that the system allows, if that is less than the limit.
pub fn stack_cap(_memory_limit: Bytes) -> Option<Bytes> {
    None
}

struct Windows {
    cancel: Cancel,
}

impl Runner for Windows {
    fn run(&mut self, job: Job) -> Result<Run> {
        supervise::run(self, &job)
    }

    fn converse(&mut self, dialogue: Dialogue) -> Result<Conversation> {
        dialogue::converse(self, &dialogue)
    }
}

struct Process {
    family: Family,
    stderr: Drain,
    reaped: bool,
}

impl Os for Windows {
    type Process = Process;

    fn spawn(&mut self, mut command: Command, _: &Limits, stderr: Tail) -> io::Result<Process> {
        supervise::withhold_backtraces(&mut command);
        // In a group of its own it does not hear Ctrl-C, which would look like a crash.
        let mut family = Family::start(&mut command, CREATE_NEW_PROCESS_GROUP)?;
        Ok(Process { stderr: Drain::start(&mut family.leader, stderr)?, family, reaped: false })
    }

    fn child(process: &mut Process) -> &mut Child {
        &mut process.family.leader
    }

    fn pause(&mut self, processes: &mut [&mut Process]) -> Result<()> {
        let running = processes.iter().filter(|process| !process.reaped);
        let handles: Vec<_> = running.map(|process| process.family.leader.as_handle()).collect();
        sys::await_any(&handles, TICK);
        Ok(self.cancel.check()?)
    }

    fn sample(&self, process: &mut Process) -> Sample {
        let family = &mut process.family;
        family.meet_members();
        Sample { cpu: family.job.cpu_time(), memory: family.peak(), ..Sample::default() }
    }

    fn kill(process: &mut Process) {
        process.family.job.terminate();
    }

    fn reap(&self, process: &mut Process) -> io::Result<Option<Run>> {
        let Some(run) = process.family.reap()? else { return Ok(None) };
        process.reaped = true;
        Ok(Some(run.with_stderr(&process.stderr.finish())))
    }
}

impl Machine for Windows {
    fn free_space(folder: &Path) -> Option<Bytes> {
        sys::free_space(folder)
    }
}

/// A program and all that it starts. Dropping it ends them.
struct Family {
    job: JobObject,
    leader: Child,
    /// The others that have been seen, by id. A handle keeps their figures after they end.
    members: HashMap<u32, OwnedHandle>,
}

impl Family {
    fn start(command: &mut Command, flags: u32) -> io::Result<Self> {
        let job = JobObject::new()?;
        // It must be in the job before it can start anything.
        let leader = command.creation_flags(flags | CREATE_SUSPENDED).spawn()?;
        let family = Self { job, leader, members: HashMap::new() };
        family.job.assign(family.leader.as_handle())?;
        sys::resume(family.leader.as_handle())?;
        Ok(family)
    }

    fn meet_members(&mut self) {
        for id in self.job.process_ids().into_iter().filter(|&id| id != self.leader.id()) {
            if let Entry::Vacant(entry) = self.members.entry(id)
                && let Some(handle) = sys::open_process(id)
            {
                entry.insert(handle);
            }
        }
    }

    /// Working sets, since a job's own figure counts memory that was never touched. Only the
    /// processes that are still running count as a crowd.
    fn peak(&self) -> Option<Bytes> {
        let handles = self.members.values().map(AsHandle::as_handle);
        let sets = handles.chain([self.leader.as_handle()]).filter_map(sys::working_set);
        let (now, peaks): (Vec<_>, Vec<_>) = sets.map(|set| (set.now, set.peak)).unzip();
        supervise::joint_memory(&now).max(peaks.into_iter().max())
    }

    fn reap(&mut self) -> io::Result<Option<Run>> {
        let Some(status) = self.leader.try_wait()? else { return Ok(None) };
        self.end();
        let usage = Usage { cpu: self.job.cpu_time(), peak: self.peak(), ..Usage::default() };
        Ok(Some(Run::ended(exit(status.code().unwrap_or_default()), usage)))
    }

    fn end(&mut self) {
        self.meet_members();
        self.job.terminate();
        for handle in self.members.values() {
            sys::await_any(&[handle.as_handle()], DYING);
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.end();
        // It is outside the job if assigning it failed.
        _ = self.leader.kill();
        sys::await_any(&[self.leader.as_handle()], DYING);
    }
}

/// A process that dies of an exception has that exception's code as its exit code.
fn exit(code: i32) -> Exit {
    let name = match code {
        status::STATUS_CONTROL_C_EXIT => return Exit::Killed(Signal::Interrupt),
        // Despite its name, this is how `abort` ends a program.
        status::STATUS_STACK_BUFFER_OVERRUN => return Exit::Killed(Signal::Abort),
        status::STATUS_ACCESS_VIOLATION => "an access violation",
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        status::STATUS_INTEGER_OVERFLOW => "an integer overflow",
        status::STATUS_ILLEGAL_INSTRUCTION => "an illegal instruction",
        status::STATUS_HEAP_CORRUPTION => "a corrupted heap",
        status::STATUS_DLL_NOT_FOUND => "a missing DLL",
        status::STATUS_ENTRYPOINT_NOT_FOUND => "a DLL of the wrong version, earlier on the PATH",
        _ => return Exit::Code(code),
    };
    Exit::Killed(Signal::Other(format!("{name} ({code:#X})")))
}
