//! The back end for Linux and macOS: CPU time, peak memory, process groups and resource limits.

mod attend;
mod caps;
mod launcher;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod platform;
mod sys;

use super::machine::Machine;
use super::supervise::{self, Activity, Os, Sample, TICK};
use super::tail::Tail;
use super::{Limits, Run, Runner};
use anyhow::Result;
use rustix::process::{Pid, Resource, getpgid, getpid};
use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStderr, Command};
use std::time::Duration;
use sys::Signals;
use xtask_base::cancel::{Cancel, Cancelled};
use xtask_base::units::Bytes;

pub(crate) use attend::attend;
pub use caps::{most_runners, stack_cap};

/// A program that is started the quick way is seen to use at least the launcher's own few MiB.
/// Under a limit this low, that could decide a verdict.
const TIGHT_MEMORY: Bytes = Bytes::mib(32);
/// A stray child may still be writing to stderr, so only this many reads follow the end.
const LAST_READS: usize = 8;

pub(crate) fn begin() {
    // A write past `ulimit -f` then fails like any other, instead of ending the tool.
    sys::shrug_off(libc::SIGXFSZ);
    if std::env::var_os("TMPDIR").is_some_and(|folder| folder.is_empty()) {
        // SAFETY: there is no other thread yet.
        unsafe { std::env::remove_var("TMPDIR") };
    }
    launcher::serve_if_launcher();
}

pub(crate) fn runner(scratch: &Path, cancel: Cancel) -> Result<Box<dyn Runner>> {
    Ok(Box::new(launcher::Launcher::start(scratch, cancel)?))
}

/// Lives in a launcher, whose stdin is its line to the tool.
struct Unix {
    signals: Signals,
    /// The programs of the present job, each of which leads a process group. The solution is last.
    leaders: Vec<Pid>,
}

struct Process {
    child: Child,
    /// `None` once it has reached its end.
    pipe: Option<ChildStderr>,
    stderr: Tail,
    stack_cap: Option<Bytes>,
    /// How long each thread has waited for a core. Those that have ended still count.
    waits: HashMap<Pid, Duration>,
    reaped: bool,
}

impl Os for Unix {
    type Process = Process;

    fn spawn(
        &mut self,
        mut command: Command,
        limits: &Limits,
        stderr: Tail,
    ) -> io::Result<Process> {
        // The child inherits these. Setting them in `pre_exec` would force a slow `fork`.
        let stack = caps::stack_for(limits.memory);
        sys::set_limit(Resource::Stack, Some(limits.stack.map_or(stack, |own| own.min(stack)).0));
        sys::set_limit(Resource::Fsize, Some(limits.output.0 + 1));
        if limits.memory <= TIGHT_MEMORY {
            sys::start_by_fork(&mut command);
        }
        let spawned = command.process_group(0).spawn();
        sys::set_limit(Resource::Fsize, None);
        let mut child = spawned?;
        let process = Process {
            pipe: child.stderr.take(),
            child,
            stderr,
            stack_cap: stack_cap(limits.memory),
            waits: HashMap::new(),
            reaped: false,
        };
        self.leaders.push(process.pid());
        if let Some(pipe) = &process.pipe {
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        Ok(process)
    }

    fn child(process: &mut Process) -> &mut Child {
        &mut process.child
    }

    fn pause(&mut self, processes: &mut [&mut Process]) -> Result<()> {
        let pipe = |index: usize| Some(processes.get(index)?.pipe.as_ref()?.as_fd());
        let line = io::stdin();
        let watched = [Some(line.as_fd()), Some(self.signals.fd()), pipe(0), pipe(1)];
        let [hung_up, signalled, pipes @ ..] = sys::poll(watched, TICK);
        // The tool says nothing while a job runs, so any event on its line means it has gone.
        if hung_up || (signalled && self.signals.take_quit()) {
            return Err(Cancelled.into());
        }
        for (process, _) in processes.iter_mut().zip(pipes).filter(|(_, ready)| *ready) {
            process.read_stderr();
        }
        Ok(())
    }

    fn sample(&self, process: &mut Process) -> Sample {
        let family = self.family(process.pid());
        let (times, sizes): (Vec<_>, Vec<_>) =
            family.iter().filter_map(|&pid| platform::usage(pid)).unzip();
        process.waits.extend(family.into_iter().flat_map(platform::core_waits));
        if self.leaders.len() > 1 && self.leaders.last() == Some(&process.pid()) {
            // The launcher's other threads carry the dialogue, so the solution waits on them too.
            let threads = platform::core_waits(getpid()).into_iter();
            process.waits.extend(threads.filter(|&(thread, _)| thread != getpid()));
        }
        Sample {
            cpu: Some(times.into_iter().sum()),
            memory: supervise::joint_memory(&sizes),
            queued: process.waits.values().sum(),
        }
    }

    fn kill(process: &mut Process) {
        sys::kill_group(process.pid());
        sys::kill(process.pid());
    }

    fn reap(&self, process: &mut Process) -> io::Result<Option<Run>> {
        let leader = process.pid();
        let Some((exit, mut usage)) = sys::try_wait(leader)? else { return Ok(None) };
        process.reaped = true;
        sys::kill_group(leader);
        // Each orphan that dies hands its own children to the launcher.
        while let orphans @ [_, ..] = &self.orphans(leader)[..] {
            orphans.iter().for_each(|&pid| sys::kill(pid));
            for &pid in orphans {
                let theirs = sys::wait(pid)?;
                usage.cpu = usage.cpu.zip(theirs.cpu).map(|(own, theirs)| own + theirs);
                usage.peak = usage.peak.max(theirs.peak);
            }
        }
        (0..LAST_READS).take_while(|_| process.read_stderr()).count();
        process.pipe = None;
        let run = Run::ended(exit, usage).with_stderr(&process.stderr);
        Ok(Some(Run { stack_cap: process.stack_cap, ..run }))
    }

    fn activity(&self, process: &Process) -> Activity {
        platform::activity(&self.family(process.pid()))
    }

    /// On Linux the launcher adopts orphans, so this finds even those that left their group.
    fn sweep(&mut self) {
        self.leaders.clear();
        while let strays @ [_, ..] = &own_children()[..] {
            strays.iter().for_each(|&pid| sys::kill(pid));
            if strays.iter().any(|&pid| sys::wait(pid).is_err()) {
                return;
            }
        }
    }
}

impl Machine for Unix {
    fn free_space(folder: &Path) -> Option<Bytes> {
        let disk = rustix::fs::statvfs(folder).ok()?;
        Some(Bytes(disk.f_bavail.saturating_mul(disk.f_frsize)))
    }

    fn file_cap() -> Option<Bytes> {
        caps::file_cap()
    }
}

impl Unix {
    /// A program, its orphans, and all that descend from them.
    fn family(&self, leader: Pid) -> Vec<Pid> {
        let mut family = Vec::new();
        let mut unvisited = self.orphans(leader);
        unvisited.push(leader);
        while let Some(pid) = unvisited.pop() {
            unvisited.extend(platform::children(pid));
            family.push(pid);
        }
        family
    }

    /// The processes that a program has left to the launcher. One that has left its process
    /// group as well is taken for the solution's.
    fn orphans(&self, leader: Pid) -> Vec<Pid> {
        let owner = |pid| match getpgid(Some(pid)) {
            Ok(group) if self.leaders.contains(&group) => Some(group),
            _ => self.leaders.last().copied(),
        };
        let mut children = own_children();
        children.retain(|&pid| !self.leaders.contains(&pid) && owner(pid) == Some(leader));
        children
    }
}

/// After most runs there are none, and asking that first is much the cheapest.
fn own_children() -> Vec<Pid> {
    if sys::has_children() { platform::children(getpid()) } else { Vec::new() }
}

impl Process {
    fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    /// Whether there was anything to read.
    fn read_stderr(&mut self) -> bool {
        let mut buffer = [0; 16 << 10];
        match self.pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
            Some(Ok(0)) => self.pipe = None,
            Some(Ok(count)) => return self.stderr.write_all(&buffer[..count]).is_ok(),
            _ => {}
        }
        false
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.reaped {
            Unix::kill(self);
            _ = sys::wait(self.pid());
        }
    }
}
