//! Saying why no bundle is handed over.

use crate::commands::flags;
use crate::model::SuiteEvent;
use crate::report::table::{Table, Verbosity};
use crate::report::{Rerun, details};
use crate::terminal::{self, Stream};
use crate::testbed::Overrides;
use crate::workspace::{Site, Workspace};
use anyhow::{Result, anyhow};
use xtask_base::error::fixable;
use xtask_base::text;
use xtask_judge::Outcome;

const NONE_MADE: &str = "no bundle was made";

/// `outcome` is its CE.
pub(crate) fn unbuilt(outcome: &Outcome) -> Result<()> {
    Stream::Stderr.print(|out| details::write_outcome(out, outcome))?;
    terminal::error(&anyhow!(NONE_MADE));
    Ok(())
}

/// `events` are what judging it gave.
pub(crate) fn failed(events: Vec<SuiteEvent>, overrides: &Overrides) -> Result<()> {
    let judging = flags::repeated(overrides).switch("bundled", true);
    let mut table = Table::new(Verbosity::Brief, Rerun { judging, ..Rerun::default() });
    for event in events {
        Stream::Stderr.print(|out| table.write(out, event))?;
    }
    terminal::error(&fixable(NONE_MADE, "--no-verify makes it all the same"));
    Ok(())
}

pub(crate) fn uncited(library: &str, site: &Site, workspace: &Workspace) -> anyhow::Error {
    let cause = format!(
        "{NONE_MADE}: {} demands a public URL for pasted code that a language model may have \
         written, and `{library}` has none",
        site.name
    );
    let mut ways = Vec::new();
    if workspace.has_member(library) {
        ways.push(workspace.how_to_cite());
    }
    ways.push(format!(
        "use only `std` and the site's own crates; `{} new --standalone` starts such a main",
        text::invocation()
    ));
    let key = format!("sites.{}.cite-sources", site.name);
    let waiver = text::set_command("--workspace", &key, "false");
    ways.push(format!("cite it yourself in a comment, and run `{waiver}`"));
    fixable(cause, format!("do one of these:\n  - {}", ways.join("\n  - ")))
}
