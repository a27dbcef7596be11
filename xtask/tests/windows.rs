//! The end-to-end tests that need no workspace, on Windows. `.ci/windows.sh` runs them under Wine,
//! where there is no Cargo.

#![cfg(windows)]

#[path = "cli/blaming.rs"]
mod blaming;
#[path = "cli/commands.rs"]
mod commands;
#[path = "cli/comparing.rs"]
mod comparing;
#[path = "cli/finding.rs"]
mod finding;
#[allow(dead_code, reason = "part of it serves only the tests in workspaces")]
#[path = "cli/fixture.rs"]
mod fixture;
#[path = "cli/jury.rs"]
mod jury;
#[path = "cli/limits.rs"]
mod limits;
#[path = "cli/reporting.rs"]
mod reporting;
#[path = "cli/stressing.rs"]
mod stressing;
#[path = "cli/verbose.rs"]
mod verbose;
