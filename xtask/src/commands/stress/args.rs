//! The flags of `stress`.

use crate::commands::flags::{self, InputFlags, Jobs, SolutionFlags};
use crate::model::Spelt;
use crate::report::{Flags, Rerun};
use crate::testbed::Overrides;
use std::num::NonZero;
use std::time::Duration;

const USUAL_TIME: Duration = Duration::from_secs(10);

/// Search generated inputs for a small one that a solution fails
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} stress hide-and-seek --solution early-visit
  {tool} stress dslr --for 1min --bound t=1..3
  {tool} stress dslr --exhaustive --bound a=0..49 --bound b=0..49
  {tool} stress dslr --case max-random    shrink a stored case that fails
  {tool} stress dslr --command theirs.cpp --reference main    find a hack
  {tool} stress --command ./fast --reference 'python3 slow.py' --shape input.shape")]
pub(crate) struct Args {
    /// A name, its ending or a path [default: this folder's problem, or the one edited last]
    pub problem: Option<String>,
    #[command(flatten)]
    pub solution: SolutionFlags,
    /// Whose answers are trusted: `main`, a rival, a command or a source file [default: the problem's `reference`]
    #[arg(long, value_name = "CMD")]
    pub reference: Option<String>,
    #[command(flatten)]
    pub inputs: InputFlags,
    /// Shrink this stored case, instead of searching
    #[arg(long, value_name = "NAME", conflicts_with_all = ["rounds", "seed", "size", "max_size"])]
    pub case: Option<String>,

    /// Try every input within the shape and its bounds, to the end
    #[arg(long, conflicts_with_all = ["case", "rounds", "duration", "seed", "size", "max_size", "generator"])]
    pub exhaustive: bool,
    #[command(flatten)]
    pub jobs: Jobs,
    /// Play only random rounds, and this many
    #[arg(long, value_name = "N", conflicts_with = "duration")]
    pub rounds: Option<NonZero<usize>>,
    /// Stop searching after this long, such as 30s or 1min [default: 10s]
    #[arg(long = "for", value_name = "TIME")]
    pub duration: Option<Spelt<Duration>>,
    /// The same seed finds the same case [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The largest size to generate, from 1 (tiny) to 100 (the limits)
    #[arg(long, value_name = "N", value_parser = flags::size())]
    pub max_size: Option<u8>,
    /// Generate only this size
    #[arg(long, value_name = "N", value_parser = flags::size(), conflicts_with = "max_size")]
    pub size: Option<u8>,
    /// Do not store the failing case
    #[arg(long)]
    pub no_save: bool,
    /// Store it even with --reference main, which only prints it
    #[arg(long, conflicts_with = "no_save")]
    pub save: bool,

    /// Fail on any overflow, and build with debug assertions, and C or C++ with sanitizers
    #[arg(long)]
    pub debug: bool,
    #[command(flatten)]
    pub overrides: Overrides,
}

#[derive(Clone, Copy)]
pub(crate) enum Budget {
    Rounds(usize),
    Time(Duration),
    Everything,
}

impl Args {
    pub(crate) fn budget(&self) -> Budget {
        match self.rounds {
            Some(rounds) => Budget::Rounds(rounds.get()),
            None if self.exhaustive => Budget::Everything,
            None => Budget::Time(self.duration.map_or(USUAL_TIME, |time| time.0)),
        }
    }

    /// A short search still gets a small counterexample.
    pub(crate) fn shrinking_time(&self) -> Duration {
        self.duration.map_or(USUAL_TIME, |time| time.0.max(USUAL_TIME))
    }

    pub(crate) fn rerun(&self) -> Rerun {
        let debug = Flags::default().switch("debug", self.debug);
        Rerun {
            judging: debug.and(&flags::repeated(&self.overrides)),
            searching: self.inputs.repeated().flag("reference", self.reference.as_ref()),
        }
    }
}
