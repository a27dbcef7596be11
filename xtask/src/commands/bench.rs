//! `bench`.

use crate::experiments::bench;
use crate::model::Status;
use crate::report::Terminal;
use crate::testbed::Overrides;
use anyhow::Result;

/// Time a problem's solutions, and other commands, on the same cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} bench dslr --case max-random
  {tool} bench dslr --against ./a.out --against 'python3 dslr.py'")]
pub struct Args {
    /// A name, its ending or a path [default: this folder's problem, or the one edited last]
    problem: Option<String>,
    /// Only the cases with this name or matching this glob; may be repeated
    #[arg(long = "case", value_name = "GLOB")]
    cases: Vec<String>,
    /// Time this command or source file too; may be repeated
    #[arg(long, value_name = "CMD")]
    against: Vec<String>,
    /// Timed runs of each program [default: 5 to 200, as fit in 3s]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    runs: Option<u16>,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(args: Args) -> Result<Status> {
    let request = bench::Request {
        problem: args.problem,
        cases: args.cases,
        against: args.against,
        passes: args.runs.map(usize::from),
        overrides: args.overrides.clone(),
    };
    Terminal::default().show(|caller| bench::run(&request, caller))
}
