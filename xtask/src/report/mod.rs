//! Every word on the terminal. Results go to stdout; progress, notes, warnings and errors go to
//! stderr. Nothing here knows how the results were made.

mod bench;
mod bundle;
mod cause;
mod clipboard;
mod details;
mod hint;
mod json;
mod list;
mod live;
mod mismatch;
mod probe;
mod rerun;
mod scaffold;
mod snippet;
mod stress;
mod suite;

use crate::cancel::is_cancelled;
use crate::model::{Caller, Event, Observer, Outcome, Status};
use crate::terminal::{self, Stream};
use anyhow::Result;
use std::sync::{Mutex, PoisonError};

/// For a command whose stdout is for something else.
pub fn aside(failure: &Outcome) -> Result<()> {
    Stream::Stderr.print(|out| details::write_outcome(out, failure))
}
pub use rerun::{Flags, Rerun};
pub use suite::Verbosity;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
}

/// How events are shown.
#[derive(Clone, Default)]
pub struct Terminal {
    pub format: Format,
    pub verbosity: Verbosity,
    pub rerun: Rerun,
}

impl Terminal {
    /// Prints the events of `work` as they come.
    pub fn show(self, work: impl FnOnce(&Caller) -> Result<Status>) -> Result<Status> {
        let printer = Printer { terminal: self, state: Mutex::default() };
        let status = work(&Caller::new(&printer));
        if let Err(error) = &status {
            printer.print_error_row(error)?;
        }
        match printer.state.into_inner().unwrap_or_else(PoisonError::into_inner).failure {
            Some(failure) => Err(failure),
            None => status,
        }
    }
}

struct Printer {
    terminal: Terminal,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    table: suite::Table,
    rows: json::Rows,
    probes: probe::Table,
    /// The first write that failed.
    failure: Option<anyhow::Error>,
}

impl Observer for Printer {
    fn observe(&self, event: Event) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if let Err(failure) = self.print(&mut state, event) {
            state.failure.get_or_insert(failure);
        }
    }
}

impl Printer {
    fn print_error_row(&self, error: &anyhow::Error) -> Result<()> {
        if self.terminal.format == Format::Json && !is_cancelled(error) {
            Stream::Stdout.print(|out| json::write_error(out, error))?;
        }
        Ok(())
    }

    fn print(&self, state: &mut State, event: Event) -> Result<()> {
        let terminal = &self.terminal;
        let stdout = Stream::Stdout;
        match event {
            Event::Error(error) => {
                terminal::error(&error);
                self.print_error_row(&error)?;
            }
            Event::Obstacle(outcome) => stdout.print(|out| match terminal.format {
                Format::Human => details::write_outcome(out, &outcome),
                Format::Json => json::write_row(out, "unbuilt", &json::outcome_fields(&outcome)),
            })?,
            Event::Suite(event) => stdout.print(|out| match terminal.format {
                Format::Human => state.table.write(out, terminal, event),
                Format::Json => state.rows.write(out, event),
            })?,
            Event::Searched(coverage) => {
                stdout.print(|out| stress::write_coverage(out, &coverage))?;
                stress::print_warnings(&terminal.rerun, &coverage);
            }
            Event::Counterexample(found) => {
                stdout.print(|out| stress::write_counterexample(out, &terminal.rerun, &found))?
            }
            Event::Probe(event) => stdout.print(|out| state.probes.write(out, terminal, event))?,
            Event::Text(file) => terminal::print_file(&file)?,
            Event::Ran(run) => Stream::Stderr.print(|out| live::write(out, &run))?,
            Event::Benched(result) => stdout.print(|out| bench::write_table(out, &result))?,
            Event::Bundled(result) => bundle::deliver(&result)?,
            Event::BundleRefused(refusal) => bundle::refuse(terminal, refusal)?,
            Event::Listed(problems) => stdout.print(|out| match terminal.format {
                Format::Human => list::write_table(out, &problems, list::terminal_width()),
                Format::Json => list::write_rows(out, &problems),
            })?,
            Event::Scaffold(event) => scaffold::print(&event)?,
        }
        Ok(())
    }
}
