//! What macOS does differently: libproc instead of `/proc`, other units, and no adopting orphans.

use crate::process::supervise::Activity;
use rustix::process::Pid;
use std::io;
use std::path::PathBuf;
use std::time::Duration;
use xtask_base::units::Bytes;

pub(crate) const MAXRSS_UNIT: Bytes = Bytes(1);

unsafe extern "C" {
    /// Fills in the numerator and denominator that turn Mach ticks into nanoseconds.
    fn mach_timebase_info(ratio: *mut [u32; 2]) -> i32;
}

pub(crate) fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub(crate) fn become_launcher(_name: &str) {}

pub(crate) fn children(pid: Pid) -> Vec<Pid> {
    let mut pids: [libc::pid_t; 256] = [0; 256];
    let size = size_of_val(&pids) as i32;
    // SAFETY: the size is the buffer's own, in bytes.
    unsafe { libc::proc_listchildpids(pid.as_raw_pid(), pids.as_mut_ptr().cast(), size) };
    pids.into_iter().map_while(Pid::from_raw).collect()
}

/// macOS does not tell how long a thread has waited for a core.
pub(crate) fn core_waits(_pid: Pid) -> Vec<(Pid, Duration)> {
    Vec::new()
}

pub(crate) fn activity(_family: &[Pid]) -> Activity {
    Activity::Unknown
}

/// The CPU time of the process, and its resident memory.
pub(crate) fn usage(pid: Pid) -> Option<(Duration, Bytes)> {
    let size = size_of::<libc::proc_taskinfo>() as i32;
    let mut ratio = [1, 1];
    // SAFETY: `proc_taskinfo` is plain integers, and each pointer is valid for its call.
    let (filled, task) = unsafe {
        mach_timebase_info(&mut ratio);
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        (
            libc::proc_pidinfo(
                pid.as_raw_pid(),
                libc::PROC_PIDTASKINFO,
                0,
                (&raw mut task).cast(),
                size,
            ),
            task,
        )
    };
    // These are Mach ticks, which are nanoseconds on Intel only.
    let ticks = task.pti_total_user + task.pti_total_system;
    let cpu = Duration::from_nanos(ticks * u64::from(ratio[0]) / u64::from(ratio[1]));
    (filled == size).then_some((cpu, Bytes(task.pti_resident_size)))
}
