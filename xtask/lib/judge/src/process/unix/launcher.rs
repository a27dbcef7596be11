//! A small process that starts programs on the tool's behalf; there is one per worker.
//!
//! Linux counts a parent's peak memory into its child's, so programs must start from a process
//! that has never been large. The launcher also outlives a tool that is killed outright: its line
//! closes, and it kills what it was running.

use super::sys::{self, Signals};
use super::{Unix, platform};
use crate::process::supervise::{self, Os, TICK};
use crate::process::{Conversation, Dialogue, Job, Run, Runner, dialogue};
use anyhow::{Context, Result, bail};
use rustix::process::Resource;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use xtask_base::cancel::{Cancel, Cancelled};
use xtask_base::error::{from_text, with_help};

/// Its `argv[0]`. Not the tool's name, so that `pkill xtask` leaves it alive to clean up.
const NAME: &str = "judge-launcher";

/// Each request and each reply is one line of JSON.
#[derive(Serialize, Deserialize)]
enum Request {
    Run(Box<Job>),
    Converse(Box<Dialogue>),
}

/// The tool's end.
pub(crate) struct Launcher {
    process: Child,
    line: BufReader<UnixStream>,
    cancel: Cancel,
}

impl Launcher {
    pub(crate) fn start(scratch: &Path, cancel: Cancel) -> Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(TICK * 2))?;
        let mut command = Command::new(platform::own_executable()?);
        command.arg0(NAME).arg(scratch).stdin(OwnedFd::from(theirs)).stdout(Stdio::null());
        supervise::withhold_backtraces(&mut command);
        // In a group of its own, a signal meant for the tool's group does not cut it short.
        let process = command.process_group(0).spawn().context("cannot start a launcher")?;
        Ok(Self { process, line: BufReader::new(ours), cancel })
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        self.cancel.check()?;
        send(self.line.get_ref(), request).context("the launcher has stopped")?;
        let mut reply = Vec::new();
        while !reply.ends_with(b"\n") {
            match self.line.read_until(b'\n', &mut reply) {
                Ok(0) => bail!("the launcher has stopped"),
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.cancel.check()?,
                Err(error) => return Err(error).context("the launcher has stopped"),
            }
        }
        serde_json::from_slice::<Result<T, String>>(&reply)?.map_err(|error| from_text(&error))
    }
}

impl Runner for Launcher {
    fn run(&mut self, job: Job) -> Result<Run> {
        self.ask(&Request::Run(Box::new(job)))
    }

    fn converse(&mut self, dialogue: Dialogue) -> Result<Conversation> {
        self.ask(&Request::Converse(Box::new(dialogue)))
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        _ = self.line.get_ref().shutdown(std::net::Shutdown::Both);
        _ = self.process.wait();
    }
}

pub(crate) fn serve_if_launcher() {
    let mut arguments = std::env::args_os();
    if let (true, Some(scratch)) = (arguments.next() == Some(NAME.into()), arguments.next()) {
        // It fails only when the tool has gone, and then there is nobody to tell.
        _ = serve();
        _ = std::fs::remove_dir_all(scratch);
        std::process::exit(0);
    }
}

fn serve() -> Result<()> {
    platform::become_launcher(NAME);
    sys::set_limit(Resource::Core, Some(0));
    let mut os = Unix { signals: Signals::catch()?, leaders: Vec::new() };
    let line = UnixStream::from(std::io::stdin().as_fd().try_clone_to_owned()?);
    for request in BufReader::new(&line).split(b'\n') {
        match serde_json::from_slice(&request?)? {
            Request::Run(job) => reply(&line, supervise::run(&mut os, &job), &mut os)?,
            Request::Converse(pair) => reply(&line, dialogue::converse(&mut os, &pair), &mut os)?,
        }
    }
    Ok(())
}

fn reply(line: &UnixStream, result: Result<impl Serialize>, os: &mut Unix) -> Result<()> {
    if let Err(error) = &result {
        os.sweep();
        if error.is::<Cancelled>() {
            return Err(Cancelled.into());
        }
    }
    send(line, &result.map_err(|error| with_help(&error)))
}

fn send(mut line: &UnixStream, message: &impl Serialize) -> Result<()> {
    let mut bytes = serde_json::to_vec(message)?;
    bytes.push(b'\n');
    Ok(line.write_all(&bytes)?)
}
