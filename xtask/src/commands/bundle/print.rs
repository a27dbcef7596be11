//! Handing a bundle over, or saying why there is none.

use super::clipboard::{self, Copied};
use crate::model::{Outcome, SuiteEvent};
use crate::report::table::{Table, Verbosity};
use crate::report::{Flags, Rerun, details};
use crate::terminal::{self, Stream};
use crate::text::{self, show_path};
use std::path::PathBuf;

pub struct BundleResult {
    pub problem: String,
    pub site: String,
    pub text: String,
    pub proof: Proof,
    /// Where it has been written, if anywhere.
    pub file: Option<PathBuf>,
    pub wants_clipboard: bool,
}

/// How far a bundle has been tried.
pub enum Proof {
    None,
    Compiled,
    /// With the number of cases on which it kept the limits, its outputs unread.
    Ran(usize),
    /// With the number of cases that passed.
    Judged(usize),
}

pub enum BundleRefusal {
    /// With its CE.
    Unbuilt(Box<Outcome>),
    /// With what judging it gave.
    Failed(Vec<SuiteEvent>),
}

pub fn deliver(bundle: &BundleResult) -> anyhow::Result<()> {
    if bundle.file.is_none() {
        terminal::print_raw(bundle.text.as_bytes())?;
    }
    let proof = match bundle.proof {
        Proof::None => "not verified".into(),
        Proof::Compiled => "compiled only".into(),
        Proof::Ran(cases) => format!("run on {}", text::count(cases, "case")),
        Proof::Judged(cases) => format!("judged on {}", text::count(cases, "case")),
    };
    terminal::say(format!(
        "{}: {} bytes for {}, {proof}",
        bundle.problem,
        bundle.text.len(),
        bundle.site
    ));
    let Some(file) = bundle.file.as_deref().map(show_path) else { return Ok(()) };
    if !bundle.wants_clipboard {
        terminal::say(format!("written to {file}"));
        return Ok(());
    }
    match clipboard::copy(&bundle.text) {
        Copied::By(program) => terminal::say(format!("copied with {program}; also in {file}")),
        Copied::Osc52 => {
            terminal::say(format!(
                "no clipboard program worked, so the terminal was asked to copy it (OSC 52); \
                 also in {file}"
            ));
            terminal::help(if std::env::var_os("TMUX").is_some() {
                "if nothing arrives, run `tmux set -g set-clipboard on` and try again"
            } else {
                "if nothing arrives, allow OSC 52 in the terminal, or install wl-clipboard or xclip"
            });
        }
        Copied::No => {
            terminal::warning(
                "not copied: no clipboard program worked, and there is no terminal for OSC 52",
            );
            terminal::help(format!(
                "the bundle is in {file}; on Linux, install wl-clipboard or xclip"
            ));
        }
    }
    Ok(())
}

pub fn refuse(refusal: BundleRefusal) -> anyhow::Result<()> {
    const NONE_MADE: &str = "no bundle was made";
    match refusal {
        BundleRefusal::Unbuilt(outcome) => {
            Stream::Stderr.print(|out| details::write_outcome(out, &outcome))?;
            terminal::error(&anyhow::anyhow!(NONE_MADE));
        }
        BundleRefusal::Failed(events) => {
            let judging = Flags::default().switch("bundled", true);
            let mut table = Table::new(Verbosity::Brief, Rerun { judging, ..Rerun::default() });
            for event in events {
                Stream::Stderr.print(|out| table.write(out, event))?;
            }
            terminal::error(&crate::error::fixable(NONE_MADE, "--no-verify makes it all the same"));
        }
    }
    Ok(())
}
