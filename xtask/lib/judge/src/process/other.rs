//! A system with no back end of its own uses the portable one.

use super::{Program, Run, Runner, portable};
use anyhow::Result;
use std::path::Path;
use std::process::Command;
use xtask_base::cancel::Cancel;
use xtask_base::units::Bytes;

pub(crate) fn begin() {}

pub(crate) fn runner(_scratch: &Path, cancel: Cancel) -> Result<Box<dyn Runner>> {
    Ok(Box::new(portable::Portable::new(cancel)))
}

pub(crate) fn attend(program: &Program, command: Command, _stack: Bytes) -> Result<Run> {
    portable::attend(program, command)
}

/// How many programs can run at once.
pub fn most_runners() -> usize {
    usize::MAX
}

/// The most stack that the system allows, if that is less than the limit.
pub fn stack_cap(_memory_limit: Bytes) -> Option<Bytes> {
    None
}
