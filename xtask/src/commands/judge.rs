//! `judge`.

use super::flags::{self, Jobs, SolutionFlags};
use crate::experiments::suite;
use crate::experiments::watch::{self, Changes};
use crate::model::{Caller, Status};
use crate::report::{Flags, Format, Rerun, Terminal, Verbosity};
use crate::testbed::Overrides;
use crate::testbed::Recipe;
use anyhow::Result;

/// Build solutions and judge them on their cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} judge                           every problem
  {tool} judge dslr --case 'sample-*'    some cases of one
  {tool} judge dslr --watch              again after every save
  {tool} judge --command 'python3 main.py' --tests test")]
pub struct Args {
    /// Names, endings, globs or paths [default: this folder's problem, or all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Only the problem that was edited last
    #[arg(long)]
    last: bool,
    /// Only the cases with this name or matching this glob; may be repeated
    #[arg(long = "case", value_name = "GLOB")]
    cases: Vec<String>,
    #[command(flatten)]
    jobs: Jobs,
    /// Also judge the other solutions, in rivals/, and check that the inputs are legal
    #[arg(long, conflicts_with_all = ["solution", "command"])]
    rivals: bool,
    #[command(flatten)]
    solution: SolutionFlags,
    /// Build with overflow checks and debug assertions, and C or C++ with sanitizers
    #[arg(long, conflicts_with = "bundled")]
    debug: bool,
    /// Judge the files that `bundle` makes, compiled as their sites would
    #[arg(long, conflicts_with = "command")]
    bundled: bool,
    /// Judge again whenever a source file or a case changes
    #[arg(long)]
    watch: bool,
    /// Show each case's input, output, answer and stderr, for a pass too
    #[arg(short, long)]
    verbose: bool,
    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,
    /// Print a table, or JSON Lines
    #[arg(long, value_enum, default_value_t = Format::Human, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(args: Args) -> Result<Status> {
    let flags = Flags::default().switch("debug", args.debug).switch("bundled", args.bundled);
    let terminal = Terminal {
        format: args.format,
        verbosity: if args.rivals { Verbosity::Brief } else { Verbosity::Usual },
        rerun: Rerun { judging: flags.and(&flags::repeated(&args.overrides)), ..Rerun::default() },
    };
    let profile = flags::profile(args.debug);
    let request = suite::Request {
        problems: args.problems,
        last: args.last,
        cases: args.cases,
        solution: args.solution.name(),
        with_rivals: args.rivals,
        recipe: if args.bundled { Recipe::Bundled } else { Recipe::AsOnSite(profile) },
        jobs: args.jobs.count(),
        fail_fast: args.fail_fast,
        shows_passes: args.verbose,
        wants_files: args.format == Format::Json,
        overrides: args.overrides.clone(),
    };
    terminal.show(|caller| {
        if args.watch {
            let job = |changes: &Changes, caller: &Caller| suite::run(&request, changes, caller);
            watch::run(|| suite::dependencies(&request), job, caller)
        } else {
            suite::run(&request, &Changes::Everything, caller)
        }
    })
}
