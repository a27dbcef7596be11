//! What Linux does differently: everything is in `/proc`, and a process can adopt orphans.

use crate::process::supervise::Activity;
use rustix::process::{self, Pid};
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io};
use xtask_base::units::Bytes;

pub(crate) const MAXRSS_UNIT: Bytes = Bytes::kib(1);

/// Still right after Cargo has replaced the file.
pub(crate) fn own_executable() -> io::Result<PathBuf> {
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() { Ok(link) } else { std::env::current_exe() }
}

pub(crate) fn become_launcher(name: &str) {
    _ = fs::write("/proc/self/comm", name);
    _ = process::set_child_subreaper(Some(process::getpid()));
}

pub(crate) fn children(parent: Pid) -> Vec<Pid> {
    let lists = of_each_thread(parent, "children");
    let ids = lists.iter().flat_map(|(_, list)| list.split_whitespace());
    ids.filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}

/// How long each thread of a process has been ready to run without a core.
pub(crate) fn core_waits(pid: Pid) -> Vec<(Pid, Duration)> {
    // The file holds the nanoseconds on a core, those in the queue, and the number of turns.
    let wait = |(thread, figures): (Pid, String)| {
        let nanoseconds = figures.split_whitespace().nth(1)?.parse().ok()?;
        Some((thread, Duration::from_nanos(nanoseconds)))
    };
    of_each_thread(pid, "schedstat").into_iter().filter_map(wait).collect()
}

/// What a family of processes is doing, going by the system calls that its threads are in.
pub(crate) fn activity(family: &[Pid]) -> Activity {
    const STDIN: &str = "0x0";
    let mut activity = Activity::Unknown;
    // The file holds `running`, or the number of a call and then its arguments.
    for (_, call) in family.iter().flat_map(|&pid| of_each_thread(pid, "syscall")) {
        let mut words = call.split_whitespace();
        match words.next().map(str::parse) {
            Some(Err(_) | Ok(libc::SYS_nanosleep | libc::SYS_clock_nanosleep)) => {
                return Activity::Busy;
            }
            Some(Ok(libc::SYS_read | libc::SYS_readv)) if words.next() == Some(STDIN) => {
                activity = Activity::Listening;
            }
            _ => {}
        }
    }
    activity
}

/// The text of one of the files that each thread has.
fn of_each_thread(pid: Pid, file: &str) -> Vec<(Pid, String)> {
    let read = |thread: fs::DirEntry| {
        let id = Pid::from_raw(thread.file_name().to_str()?.parse().ok()?)?;
        Some((id, fs::read_to_string(thread.path().join(file)).ok()?))
    };
    let threads = fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid()));
    threads.into_iter().flatten().flatten().filter_map(read).collect()
}

/// The CPU time of the process and the children it has waited for, and its resident memory.
pub(crate) fn usage(pid: Pid) -> Option<(Duration, Bytes)> {
    // The numbers of the fields in proc_pid_stat(5).
    const FIRST_AFTER_NAME: usize = 3;
    const CPU_TICKS: [usize; 4] = [14, 15, 16, 17];
    const RESIDENT_PAGES: usize = 24;

    let stat = fs::read(format!("/proc/{}/stat", pid.as_raw_pid())).ok()?;
    // The name may itself hold spaces and brackets.
    let after_name = stat.rsplit(|&byte| byte == b')').next()?;
    let fields: Vec<_> = str::from_utf8(after_name).ok()?.split_whitespace().collect();
    let field = |number: usize| fields.get(number - FIRST_AFTER_NAME)?.parse::<u64>().ok();
    let ticks: u64 = CPU_TICKS.into_iter().map(field).sum::<Option<_>>()?;
    let cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    let resident = Bytes(field(RESIDENT_PAGES)? * rustix::param::page_size() as u64);
    Some((cpu, resident))
}
