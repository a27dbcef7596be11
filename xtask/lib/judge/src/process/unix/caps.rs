//! The limits that the system puts on ours.

use super::sys;
use rustix::process::{Resource, getrlimit};
use std::sync::LazyLock;
use xtask_base::units::Bytes;

/// Below this a program may fail to start, which would hide that it is over a tiny memory limit.
const LEAST_STACK: Bytes = Bytes::mib(8);
/// The files that a worker may have open at once, and those that the tool needs besides.
const FILES_PER_RUNNER: u64 = 6;
const FILES_BESIDES: u64 = 16;

/// The stack that a program gets under a memory limit.
pub(crate) fn stack_for(memory_limit: Bytes) -> Bytes {
    // glibc gives each thread a stack this large, and the kernel grants none larger than the RAM.
    static HALF_OF_RAM: LazyLock<Option<Bytes>> =
        LazyLock::new(|| sys::physical_memory().map(|ram| Bytes(ram.0 / 2)));
    memory_limit.min(HALF_OF_RAM.unwrap_or(memory_limit)).max(LEAST_STACK)
}

/// The most stack that the system allows, if that is less than this memory limit calls for.
pub fn stack_cap(memory_limit: Bytes) -> Option<Bytes> {
    // macOS always has a cap, and the linker lifts it.
    if cfg!(target_os = "macos") {
        return None;
    }
    let cap = Bytes(getrlimit(Resource::Stack).maximum?);
    (cap < memory_limit.min(stack_for(memory_limit))).then_some(cap)
}

pub(crate) fn file_cap() -> Option<Bytes> {
    getrlimit(Resource::Fsize).maximum.map(Bytes)
}

/// How many runners can work at once, within the number of files that a process may open.
pub fn most_runners() -> usize {
    let files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    let runners = files.saturating_sub(FILES_BESIDES) / FILES_PER_RUNNER;
    usize::try_from(runners).unwrap_or(usize::MAX).max(1)
}
