//! The flags of `judge`.

use crate::commands::flags::{self, Jobs, SolutionFlags};
use crate::report::{Flags, Format, Rerun};
use crate::testbed::{Overrides, Recipe};

/// Build solutions and judge them on their cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} judge                           every problem
  {tool} judge dslr --case 'sample-*'    some cases of one
  {tool} judge dslr --watch              again after every save
  {tool} judge common                    every problem that uses this library
  {tool} judge --command 'python3 main.py' --tests test")]
pub(crate) struct Args {
    /// Names, endings, globs or paths; a library means all that use it [default: this folder's problem, or all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Only the problem that was edited last
    #[arg(long)]
    pub last: bool,
    /// Only the cases with this name or matching this glob; may be repeated
    #[arg(long = "case", value_name = "GLOB")]
    pub cases: Vec<String>,
    #[command(flatten)]
    pub jobs: Jobs,
    /// Also judge the other solutions, in rivals/, and check that the inputs are legal
    #[arg(long, conflicts_with_all = ["solution", "command"])]
    pub rivals: bool,
    #[command(flatten)]
    pub solution: SolutionFlags,
    /// Build with overflow checks and debug assertions, and C or C++ with sanitizers
    #[arg(long, conflicts_with = "bundled")]
    pub debug: bool,
    /// Build without the site's cfgs, such as ONLINE_JUDGE, so that debug prints show
    #[arg(long, conflicts_with = "bundled")]
    pub local: bool,
    /// Judge the files that `bundle` makes, compiled as their sites would
    #[arg(long, conflicts_with = "command")]
    pub bundled: bool,
    /// Judge again whenever a source file or a case changes
    #[arg(long)]
    pub watch: bool,
    /// Show each case's input, output, answer and stderr, for a pass too
    #[arg(short, long)]
    pub verbose: bool,
    /// Stop at the first failure
    #[arg(long)]
    pub fail_fast: bool,
    /// Print a table, or JSON Lines
    #[arg(long, value_enum, default_value_t = Format::Human, ignore_case = true)]
    pub format: Format,
    #[command(flatten)]
    pub overrides: Overrides,
}

impl Args {
    pub(crate) fn recipe(&self) -> Recipe {
        let profile = flags::profile(self.debug);
        if self.bundled {
            Recipe::Bundled
        } else if self.local {
            Recipe::Local(profile)
        } else {
            Recipe::AsOnSite(profile)
        }
    }

    pub(crate) fn rerun(&self) -> Rerun {
        let own = Flags::default()
            .switch("debug", self.debug)
            .switch("local", self.local)
            .switch("bundled", self.bundled);
        Rerun { judging: own.and(&flags::repeated(&self.overrides)), ..Rerun::default() }
    }
}
