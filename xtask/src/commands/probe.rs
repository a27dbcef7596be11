//! `probe`.

use super::flags::{InputFlags, Jobs, SolutionFlags};
use crate::experiments::probe;
use crate::model::Status;
use crate::report::{Format, Rerun, Terminal};
use crate::testbed::Overrides;
use anyhow::Result;

/// Run the largest legal inputs: is it fast enough, and does it overflow?
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} probe dslr
  {tool} probe dslr --solution bfs --time-limit 1s
  {tool} probe --command ./a.out --shape input.shape")]
pub struct Args {
    /// A name, its ending or a path [default: this folder's problem, or the one edited last]
    problem: Option<String>,
    #[command(flatten)]
    solution: SolutionFlags,
    #[command(flatten)]
    inputs: InputFlags,
    /// Do not look for overflow, as when a hash is meant to wrap
    #[arg(long)]
    allow_overflow: bool,
    #[command(flatten)]
    jobs: Jobs,
    /// Print a table, or JSON Lines
    #[arg(long, value_enum, default_value_t = Format::Human, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(args: Args) -> Result<Status> {
    let request = probe::Request {
        problem: args.problem,
        solution: args.solution.name(),
        checks_overflow: !args.allow_overflow,
        jobs: args.jobs.count(),
        overrides: args.inputs.add_to(args.overrides.clone()),
    };
    let searching = args.inputs.repeated().flag("validator", request.overrides.validator.as_ref());
    let rerun = Rerun { searching, ..Rerun::default() };
    Terminal { format: args.format, rerun, ..Terminal::default() }
        .show(|caller| probe::run(&request, caller))
}
