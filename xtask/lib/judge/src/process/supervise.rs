//! Watching programs against their limits, on top of the few things that differ by OS.

use super::machine::{self, Machine};
use super::tail::Tail;
use super::{Job, Limits, Run, Stop, Usage};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use xtask_base::units::Bytes;

/// How often a running program is measured.
pub(crate) const TICK: Duration = Duration::from_millis(10);
/// A program is stopped at this many times its limit, so that a near miss can finish and show
/// how near it was.
const NEAR_MISS: f32 = 1.2;
/// The waits of several threads add up to more than the clock shows, so they excuse no more than
/// this many backstops.
const MOST_EXCUSED_BACKSTOPS: u32 = 30;

/// What a back end must provide.
pub(crate) trait Os: Machine {
    /// Dropping it kills the program, if that is still running.
    type Process;

    /// Starts the command, and collects its stderr from then on.
    fn spawn(
        &mut self,
        command: Command,
        limits: &Limits,
        stderr: Tail,
    ) -> io::Result<Self::Process>;
    fn child(process: &mut Self::Process) -> &mut Child;
    /// Waits for up to a [`TICK`]; less if a process ends. Fails if the work is cancelled.
    fn pause(&mut self, processes: &mut [&mut Self::Process]) -> Result<()>;
    fn sample(&self, process: &mut Self::Process) -> Sample;
    fn kill(process: &mut Self::Process);
    /// What is known of a process that has ended. Whatever it started is ended and counted too.
    fn reap(&self, process: &mut Self::Process) -> io::Result<Option<Run>>;

    fn activity(&self, _process: &Self::Process) -> Activity {
        Activity::Unknown
    }

    /// Ends a job: kills whatever is still running.
    fn sweep(&mut self) {}
}

/// What a program and all that it started have used so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample {
    pub cpu: Option<Duration>,
    pub memory: Option<Bytes>,
    /// Time spent ready to run, but without a core.
    pub queued: Duration,
}

/// What a program is doing at this moment.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux tells"))]
pub(crate) enum Activity {
    /// Working, or sleeping for a set time.
    Busy,
    /// Waiting for its stdin.
    Listening,
    Unknown,
}

/// The memory that counts for a program that consists of processes of these sizes.
#[cfg(any(target_os = "linux", target_os = "macos", windows))]
pub(crate) fn joint_memory(sizes: &[Bytes]) -> Option<Bytes> {
    // Processes may share pages, so their sum overstates. It counts once it is this many times
    // the largest, which is what stops a crowd of small ones.
    const CROWD_FACTOR: u64 = 4;
    let total: u64 = sizes.iter().map(|size| size.0).sum();
    sizes.iter().max().map(|largest| Bytes(largest.0.max(total / CROWD_FACTOR)))
}

pub(crate) fn run<O: Os>(os: &mut O, job: &Job) -> Result<Run> {
    let stdin = match &job.stdin {
        Some(path) => File::open(path).with_context(|| format!("cannot open {path:?}"))?.into(),
        None => Stdio::null(),
    };
    let stdout = match &job.stdout {
        Some(path) => {
            // Truncating instead would make ext4 write the new content to disk on close.
            _ = fs::remove_file(path);
            File::create(path).with_context(|| format!("cannot create {path:?}"))?.into()
        }
        None => Stdio::null(),
    };
    let mut watched = Watched::start(os, job, stdin, stdout)?;
    loop {
        os.pause(&mut [&mut watched.process])?;
        watched.poll(os)?;
        if let Some(run) = watched.run {
            os.sweep();
            machine::check::<O>(job, &run)?;
            return Ok(run);
        }
    }
}

/// Judges print no backtraces, and making one costs time and memory. A command that sets the
/// variable itself keeps it.
pub(crate) fn withhold_backtraces(command: &mut Command) {
    const SWITCH: &str = "RUST_BACKTRACE";
    if command.get_envs().all(|(name, _)| name != SWITCH) {
        command.env_remove(SWITCH);
    }
}

/// A started program.
pub(crate) struct Watched<'a, O: Os> {
    pub process: O::Process,
    pub started: Instant,
    /// How long the other side of its dialogue has waited for a core, and so kept it waiting.
    pub partner_queued: Duration,
    /// Set once it has ended.
    pub run: Option<Run>,
    job: &'a Job,
    /// When the wall-clock backstop fires, but for the time spent waiting for a core.
    deadline: Instant,
    next_sample: Instant,
    /// The highest figures so far.
    sampled: Sample,
    stopped: Option<Stop>,
}

impl<'a, O: Os> Watched<'a, O> {
    pub(crate) fn start(os: &mut O, job: &'a Job, stdin: Stdio, stdout: Stdio) -> Result<Self> {
        let mut command = job.program.command();
        command.current_dir(&job.folder).stdin(stdin).stdout(stdout).stderr(Stdio::piped());
        let started = Instant::now();
        let process = os
            .spawn(command, &job.limits, Tail::for_job(job))
            .map_err(|e| job.program.start_failure(e))?;
        Ok(Self {
            process,
            started,
            partner_queued: Duration::ZERO,
            run: None,
            job,
            deadline: started + job.limits.wall,
            next_sample: Instant::now() + TICK,
            sampled: Sample::default(),
            stopped: None,
        })
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.job.limits
    }

    pub(crate) fn queued(&self) -> Duration {
        self.sampled.queued + self.partner_queued
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stopped.is_some()
    }

    /// Puts off the backstop, if it would fire before `moment`.
    pub(crate) fn allow_until(&mut self, moment: Instant) {
        let moment = moment.checked_sub(self.excused()).unwrap_or(moment);
        self.deadline = self.deadline.max(moment);
    }

    /// Notices that the program has ended, or stops it if it is past a limit.
    pub(crate) fn poll(&mut self, os: &O) -> Result<()> {
        let now = Instant::now();
        if self.run.is_some() {
            return Ok(());
        }
        if let Some(run) = os.reap(&mut self.process)? {
            // The samples may have seen processes that the system's last word leaves out.
            let usage = Usage {
                cpu: run.usage.cpu.max(self.sampled.cpu),
                wall: now - self.started,
                peak: run.usage.peak.max(self.sampled.memory),
            };
            let output_size = self.output_size();
            let queued = self.queued();
            self.run = Some(Run { stopped: self.stopped, usage, queued, output_size, ..run });
        } else if now >= self.next_sample && self.stopped.is_none() {
            self.next_sample = now + TICK / 2;
            let sample = os.sample(&mut self.process);
            self.sampled = Sample {
                cpu: sample.cpu.max(self.sampled.cpu),
                memory: sample.memory.max(self.sampled.memory),
                queued: sample.queued.max(self.sampled.queued),
            };
            if let Some(reason) = self.breach(now) {
                self.stop(reason);
            }
        }
        Ok(())
    }

    pub(crate) fn stop(&mut self, reason: Stop) {
        if self.run.is_none() && self.stopped.is_none() {
            self.stopped = Some(reason);
            O::kill(&mut self.process);
        }
    }

    fn breach(&self, now: Instant) -> Option<Stop> {
        let limits = self.limits();
        let most_time = limits.cpu.mul_f32(NEAR_MISS);
        if self.sampled.memory > Some(limits.memory) {
            Some(Stop::Memory)
        } else if self.output_size() > limits.output {
            Some(Stop::Output)
        } else if self.sampled.cpu > Some(most_time) {
            Some(Stop::Cpu)
        } else if self.sampled.cpu.is_none() && now > self.started + most_time {
            Some(Stop::Wall)
        } else {
            (now > self.deadline + self.excused()).then_some(Stop::Wall)
        }
    }

    fn excused(&self) -> Duration {
        self.queued().min(self.limits().wall * MOST_EXCUSED_BACKSTOPS)
    }

    fn output_size(&self) -> Bytes {
        let metadata = self.job.output.as_ref().and_then(|path| fs::metadata(path).ok());
        Bytes(metadata.map_or(0, |metadata| metadata.len()))
    }
}
