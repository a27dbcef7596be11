//! Telling the machine's troubles from a program's. A run that the machine spoiled has no verdict.

use super::lookup::WINDOWS_NOT_FOUND;
use super::{Exit, Job, Run};
use crate::model::Signal;
use anyhow::Result;
use std::io::{ErrorKind, Write};
use std::path::Path;
use xtask_base::error::fixable;
use xtask_base::text::show_path;
use xtask_base::units::Bytes;

/// With this much free, a disk cannot be what made a write fail.
const AMPLE_SPACE: Bytes = Bytes::mib(16);
/// A disk is full if it cannot take a file of this size.
const TRIAL_BYTES: usize = 64 << 10;
/// What a system tells of the room that it leaves a program.
pub(crate) trait Machine {
    /// The room that is left on a folder's disk.
    fn free_space(_folder: &Path) -> Option<Bytes> {
        None
    }

    /// The size past which the system lets no file grow.
    fn file_cap() -> Option<Bytes> {
        None
    }
}

pub(crate) fn check<M: Machine>(job: &Job, run: &Run) -> Result<()> {
    if run.output_size > job.limits.output {
        return Ok(());
    }
    if cfg!(windows) && run.exit == Exit::Code(WINDOWS_NOT_FOUND) {
        return Err(job.program.not_installed(&run.stderr));
    }
    if let Some(cap) = M::file_cap() {
        check_file_cap(job, run, cap)?;
    }
    // A quota does not show in the free space, so a crash is always looked into.
    let folder = Path::new(&job.folder);
    if run.exit != Exit::SUCCESS || M::free_space(folder) < Some(AMPLE_SPACE) {
        check_room(folder)?;
    }
    Ok(())
}

fn check_file_cap(job: &Job, run: &Run, cap: Bytes) -> Result<()> {
    // Some runtimes ignore the signal, and then only the size tells.
    let was_cut_off = run.exit == Exit::Killed(Signal::FileTooLarge) || run.output_size >= cap;
    let limit = job.limits.output;
    if was_cut_off && cap <= limit {
        return Err(fixable(
            format!("the system stopped a file at {cap}, within the output limit of {limit}"),
            "start from a shell in which `ulimit -H -f` is higher, or lower --output-limit",
        ));
    }
    Ok(())
}

fn check_room(folder: &Path) -> Result<()> {
    let trial =
        tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&[1; TRIAL_BYTES]));
    match trial.map_err(|error| error.kind()) {
        Err(ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => {
            let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
            Err(fixable(
                format!("the temporary folder {} is full", show_path(&std::env::temp_dir())),
                format!("make room there, or set {variable} to another folder"),
            ))
        }
        _ => Ok(()),
    }
}
