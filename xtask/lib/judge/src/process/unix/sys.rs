//! Safe wrappers around the system calls that the standard library lacks.

use super::platform;
use crate::model::{Exit, Signal, Usage};
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{self, Pid, Resource, Rlimit, WaitId, WaitIdOptions};
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, IntoRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::Duration;
use xtask_base::units::Bytes;

/// Sets our own soft limit to `bytes`, or as near as the hard limit allows. `None` is no limit.
pub(crate) fn set_limit(resource: Resource, bytes: Option<u64>) {
    let maximum = process::getrlimit(resource).maximum;
    let current = bytes.into_iter().chain(maximum).min();
    _ = process::setrlimit(resource, Rlimit { current, maximum });
}

pub(crate) fn physical_memory() -> Option<Bytes> {
    // SAFETY: it takes and gives plain numbers.
    let pages = u64::try_from(unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) }).ok()?;
    Some(Bytes(pages * rustix::param::page_size() as u64))
}

/// Makes the command start from a copy of this process, which holds only the pages that we have
/// written. That is slower than the usual way, in which the child borrows all our memory.
pub(crate) fn start_by_fork(command: &mut Command) {
    // SAFETY: the hook does nothing. Its presence is what makes the standard library fork.
    unsafe { command.pre_exec(|| Ok(())) };
}

/// Which descriptors can be read or have closed. A signal ends the wait early.
pub(crate) fn poll<const N: usize>(fds: [Option<BorrowedFd>; N], timeout: Duration) -> [bool; N] {
    let entry = |&fd| PollFd::from_borrowed_fd(fd, PollFlags::IN);
    let mut entries: Vec<_> = fds.iter().flatten().map(entry).collect();
    _ = rustix::event::poll(&mut entries, Timespec::try_from(timeout).ok().as_ref());
    let mut ready = entries.iter().map(|entry| !entry.revents().is_empty());
    fds.map(|fd| fd.is_some() && ready.next() == Some(true))
}

/// The process may be gone already.
pub(crate) fn kill(pid: Pid) {
    _ = process::kill_process(pid, process::Signal::KILL);
}

pub(crate) fn kill_group(leader: Pid) {
    _ = process::kill_process_group(leader, process::Signal::KILL);
}

pub(crate) fn has_children() -> bool {
    let just_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    process::waitid(WaitId::All, just_look).is_ok()
}

/// Reaps the child when it ends.
pub(crate) fn wait(pid: Pid) -> io::Result<Usage> {
    loop {
        if let Some((_, usage)) = wait4(pid, 0)? {
            return Ok(usage);
        }
    }
}

/// Reaps the child if it has ended.
pub(crate) fn try_wait(pid: Pid) -> io::Result<Option<(Exit, Usage)>> {
    wait4(pid, libc::WNOHANG)
}

fn wait4(pid: Pid, options: i32) -> io::Result<Option<(Exit, Usage)>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, and both pointers are valid for the call.
    let (reaped, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(pid.as_raw_pid(), &mut status, options, &mut usage), usage)
    };
    let exit = match reaped {
        -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => return Ok(None),
        -1 => return Err(io::Error::last_os_error()),
        0 => return Ok(None),
        _ if libc::WIFEXITED(status) => Exit::Code(libc::WEXITSTATUS(status)),
        _ => Exit::Killed(signal(libc::WTERMSIG(status))),
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let cpu = Some(time(usage.ru_utime) + time(usage.ru_stime));
    let peak = Some(Bytes(usage.ru_maxrss as u64 * platform::MAXRSS_UNIT.0));
    Ok(Some((exit, Usage { cpu, peak, ..Usage::default() })))
}

fn signal(number: i32) -> Signal {
    macro_rules! name {
        ($($known:ident)*) => {
            match number {
                $(libc::$known => stringify!($known).to_owned(),)*
                _ => format!("signal {number}"),
            }
        };
    }
    match number {
        libc::SIGABRT => Signal::Abort,
        libc::SIGINT => Signal::Interrupt,
        libc::SIGSEGV => Signal::SegmentationFault,
        libc::SIGXFSZ => Signal::FileTooLarge,
        _ => Signal::Other(name!(SIGALRM SIGBUS SIGFPE SIGHUP SIGILL SIGKILL SIGPIPE SIGQUIT
                                 SIGSYS SIGTERM SIGTRAP SIGUSR1 SIGUSR2 SIGXCPU)),
    }
}

/// Makes a signal do nothing to us. Unlike ignoring it, this is not passed on to children.
pub(crate) fn shrug_off(signal: i32) {
    extern "C" fn nothing(_: i32) {}
    // SAFETY: the handler does nothing.
    unsafe { libc::signal(signal, nothing as extern "C" fn(i32) as libc::sighandler_t) };
}

/// Shrugs off a signal until it is dropped.
pub(crate) struct Deaf {
    signal: i32,
    before: libc::sigaction,
}

impl Deaf {
    pub(crate) fn to(signal: i32) -> Self {
        // SAFETY: `sigaction` is plain data, and with no new action the call only fills it in.
        let before = unsafe {
            let mut before = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut before);
            before
        };
        shrug_off(signal);
        Self { signal, before }
    }
}

impl Drop for Deaf {
    fn drop(&mut self) {
        // SAFETY: it puts back the action that the system gave us.
        unsafe { libc::sigaction(self.signal, &self.before, std::ptr::null_mut()) };
    }
}

/// Turns a child's end and requests to quit into bytes that [`poll`] can wait for.
pub(crate) struct Signals(UnixStream);

static SIGNAL_SINK: AtomicI32 = AtomicI32::new(-1);

impl Signals {
    pub(crate) fn catch() -> io::Result<Self> {
        extern "C" fn forward(signal: i32) {
            // SAFETY: `write` may be called in a handler, and reads one valid byte.
            unsafe { libc::write(SIGNAL_SINK.load(Relaxed), [signal as u8].as_ptr().cast(), 1) };
        }
        let (source, sink) = UnixStream::pair()?;
        sink.set_nonblocking(true)?;
        SIGNAL_SINK.store(sink.into_raw_fd(), Relaxed);
        for signal in [libc::SIGCHLD, libc::SIGTERM, libc::SIGINT, libc::SIGHUP] {
            // SAFETY: the handler does nothing but that `write`.
            unsafe { libc::signal(signal, forward as extern "C" fn(i32) as libc::sighandler_t) };
        }
        Ok(Self(source))
    }

    pub(crate) fn fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }

    /// Takes the waiting signals, and tells whether any asks us to quit. Blocks if there is none.
    pub(crate) fn take_quit(&mut self) -> bool {
        let mut signals = [0; 64];
        let count = self.0.read(&mut signals).unwrap_or(0);
        signals[..count].iter().any(|&signal| i32::from(signal) != libc::SIGCHLD)
    }
}
