//! Judge, stress-test and bundle competitive programming solutions.
//!
//! Data flows one way: find, build, run, decide, report. `docs/architecture.md` has the parts and
//! a glossary.

mod build;
mod clipboard;
mod commands;
mod model;
mod report;
mod scaffold;
mod terminal;
mod testbed;
mod url;
mod workspace;

use std::process::ExitCode;
use xtask_base::cancel;
use xtask_judge::{Status, process};

fn main() -> ExitCode {
    build::serve_if_wrapper();
    process::begin();
    let result = cancel::catch_interrupts().and_then(|()| commands::run());
    if cancel::interrupted() || result.as_ref().is_err_and(cancel::is_cancelled) {
        return cancel::INTERRUPTED_STATUS.into();
    }
    let status = result.unwrap_or_else(|error| {
        terminal::error(&error);
        Status::CouldNotJudge
    });
    status.code().into()
}
