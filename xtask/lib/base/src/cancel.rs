//! Ending work early: on Ctrl-C, on a first failure, or when a watched file changes.
//!
//! An interrupt is an ordinary error, [`Cancelled`], so destructors run on the way out.

use std::io::{self, Read};
use std::process::{Child, Command, Output, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// The exit status after Ctrl-C, as shells have it.
pub const INTERRUPTED_STATUS: u8 = 130;
/// How long a wait goes without looking at its flag.
const POLL: Duration = Duration::from_millis(20);
/// A signal this soon after the first is the same Ctrl-C, passed on by a parent such as `timeout`.
const ECHO: Duration = Duration::from_millis(100);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C and SIGTERM set every [`Cancel`]. Only a second one exits at once.
pub fn catch_interrupts() -> anyhow::Result<()> {
    let mut first = None;
    Ok(ctrlc::set_handler(move || {
        INTERRUPTED.store(true, Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(INTERRUPTED_STATUS.into());
        }
    })?)
}

/// Whether Ctrl-C or SIGTERM has come.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// Does something that may wait for ever, such as reading a terminal, unless interrupted first.
pub fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Cancelled> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(work()));
    Cancel::default().receive(&receiver)
}

/// A flag that asks work to stop. It also counts as set when a parent is.
#[derive(Clone, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    parent: Option<Box<Cancel>>,
    outlasts_interrupt: bool,
}

impl Cancel {
    /// For finishing off after Ctrl-C, such as saving what a search has found.
    pub fn never() -> Self {
        Self { outlasts_interrupt: true, ..Self::default() }
    }

    /// A flag that can be set alone, and is set whenever this one is.
    pub fn child(&self) -> Self {
        Self { flag: Arc::default(), parent: Some(Box::new(self.clone())), ..*self }
    }

    /// Asks the work to stop.
    pub fn set(&self) {
        self.flag.store(true, Relaxed);
    }

    /// Fails once the work is to stop.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.flag.load(Relaxed) || (interrupted() && !self.outlasts_interrupt) {
            return Err(Cancelled);
        }
        self.parent.as_ref().map_or(Ok(()), |parent| parent.check())
    }

    /// The next message. Work counts as cancelled too once nobody is left to send one.
    pub fn receive<T>(&self, receiver: &Receiver<T>) -> Result<T, Cancelled> {
        loop {
            self.check()?;
            match receiver.recv_timeout(POLL) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Cancelled),
            }
        }
    }

    /// Like [`Command::output`], for a compiler. Cancelling ends it and all that it has started,
    /// and gives an error for which [`is_cancelled`] holds.
    pub fn output(&self, command: &mut Command) -> anyhow::Result<Output> {
        self.check()?;
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut child =
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let stdout = read_aside(child.stdout.take().expect("it is piped"));
        let stderr = read_aside(child.stderr.take().expect("it is piped"));
        match (self.receive(&stdout), self.receive(&stderr)) {
            (Ok(stdout), Ok(stderr)) => {
                Ok(Output { status: child.wait()?, stdout: stdout?, stderr: stderr? })
            }
            _ => {
                end_family(&mut child, &stderr);
                Err(Cancelled.into())
            }
        }
    }
}

fn read_aside(mut pipe: impl Read + Send + 'static) -> Receiver<io::Result<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        sender.send(pipe.read_to_end(&mut bytes).map(|_| bytes))
    });
    receiver
}

/// Asks first, so that a compiler can remove its temporary files. `pipe` closes as they end.
fn end_family<T>(child: &mut Child, pipe: &Receiver<T>) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        const GRACE: Duration = Duration::from_millis(500);
        _ = kill_process_group(Pid::from_child(child), Signal::TERM);
        _ = pipe.recv_timeout(GRACE);
        _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    #[cfg(not(unix))]
    {
        _ = pipe;
        _ = child.kill();
    }
    _ = child.wait();
}

/// The error with which cancelled work ends.
#[derive(Debug)]
pub struct Cancelled;

/// Whether the work ended because it was asked to, and not by a fault.
pub fn is_cancelled(error: &anyhow::Error) -> bool {
    error.is::<Cancelled>()
}

impl std::fmt::Display for Cancelled {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("cancelled")
    }
}

impl std::error::Error for Cancelled {}
