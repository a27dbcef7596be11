//! `stress`.

use super::flags::{self, InputFlags, Jobs, SolutionFlags};
use crate::experiments::stress::{self, Budget};
use crate::model::{Spelt, Status};
use crate::report::{Flags, Rerun, Terminal};
use crate::testbed::Overrides;
use anyhow::Result;
use std::num::NonZero;
use std::time::Duration;

/// Search generated inputs for a small one that a solution fails
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} stress hide-and-seek --solution early-visit
  {tool} stress dslr --for 1min
  {tool} stress dslr --case max-random    shrink a stored case that fails
  {tool} stress --command ./fast --reference 'python3 slow.py' --shape input.shape")]
pub struct Args {
    /// A name, its ending or a path [default: this folder's problem, or the one edited last]
    problem: Option<String>,
    #[command(flatten)]
    solution: SolutionFlags,
    /// A command or source file whose answers are trusted [default: the problem's `reference`]
    #[arg(long, value_name = "CMD")]
    reference: Option<String>,
    #[command(flatten)]
    inputs: InputFlags,
    /// Shrink this stored case, instead of searching
    #[arg(long, value_name = "NAME", conflicts_with_all = ["rounds", "duration", "seed", "size", "max_size"])]
    case: Option<String>,
    #[command(flatten)]
    jobs: Jobs,
    /// Stop searching after this many rounds
    #[arg(long, value_name = "N", conflicts_with = "duration")]
    rounds: Option<NonZero<usize>>,
    /// Stop searching after this long, such as 30s or 1min [default: 10s]
    #[arg(long = "for", value_name = "TIME")]
    duration: Option<Spelt<Duration>>,
    /// The same seed finds the same case [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The largest size to generate, from 1 (tiny) to 100 (the limits)
    #[arg(long, value_name = "N", value_parser = flags::size())]
    max_size: Option<u8>,
    /// Generate only this size
    #[arg(long, value_name = "N", value_parser = flags::size(), conflicts_with = "max_size")]
    size: Option<u8>,
    /// Do not store the failing case
    #[arg(long)]
    no_save: bool,
    /// Fail on any overflow, and build with debug assertions, and C or C++ with sanitizers
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(args: Args) -> Result<Status> {
    let rerun = Rerun {
        judging: Flags::default()
            .switch("debug", args.debug)
            .and(&flags::repeated(&args.overrides)),
        searching: args.inputs.repeated().flag("reference", args.reference.as_ref()),
    };
    let overrides = args.overrides.clone();
    let request = stress::Request {
        problem: args.problem,
        solution: args.solution.name(),
        profile: flags::profile(args.debug),
        case: args.case,
        seed: args.seed,
        size: args.size,
        max_size: args.max_size,
        budget: match args.rounds {
            Some(rounds) => Budget::Rounds(rounds.get()),
            None => Budget::Time(args.duration.map_or(Duration::from_secs(10), |time| time.0)),
        },
        jobs: args.jobs.count(),
        wants_saving: !args.no_save,
        overrides: args.inputs.add_to(Overrides { reference: args.reference, ..overrides }),
    };
    Terminal { rerun, ..Terminal::default() }.show(|caller| stress::run(&request, caller))
}
