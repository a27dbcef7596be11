//! `run`: running a solution once, on the terminal.

mod print;

use super::flags;
use crate::build::Profile;
use crate::model::Case;
use crate::report;
use crate::terminal::{self, Stream};
use crate::testbed::{Manner, Needs, Overrides, Recipe, Setup};
use crate::workspace::cases;
use anyhow::{Context, Result};
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use xtask_base::cancel::Cancel;
use xtask_base::files;
use xtask_base::text::show_path;
use xtask_judge::{Exit, Status};

/// Run a solution on the terminal: type an input, and see every print
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} run                                   the problem edited last; type its input
  {tool} run dslr --input big.txt > out.txt
  {tool} run dslr --case sample-1 --debugger")]
pub(crate) struct Args {
    /// A name, its ending or a path [default: this folder's problem, or the one edited last]
    problem: Option<String>,
    /// Take the input from this stored case
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    case: Option<String>,
    /// Take the input from this file
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Take this solution from rivals/ instead of src/main.rs
    #[arg(long, value_name = "RIVAL")]
    solution: Option<String>,
    /// Build with overflow checks and debug assertions, and C or C++ with sanitizers
    #[arg(long)]
    debug: bool,
    /// Build unoptimised, and start gdb or lldb at the top of `main`
    #[arg(long)]
    debugger: bool,
}

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    let setup = Arc::new(Setup::find(args.problem.as_deref(), &Overrides::default())?);
    let case = match (&args.case, &args.input) {
        (Some(name), _) => Some(cases::select_one(&setup.cases(cancel)?, name)?),
        (None, Some(file)) if file != files::stdin() => {
            file.metadata().with_context(|| format!("cannot read {}", show_path(file)))?;
            Some(Case { name: show_path(file), input: std::path::absolute(file)?, answer: None })
        }
        (None, _) => None,
    };
    let profile = if args.debugger { Profile::Debugger } else { flags::profile(args.debug) };
    let needs = Needs {
        solutions: &[flags::rival_or_main(&args.solution)],
        recipe: Recipe::Local(profile),
        ..Needs::default()
    };
    let testbed = needs.testbed(&setup, cancel)?;
    let solution = &testbed.solutions[0];
    if let Some(obstacle) = testbed.obstacle(solution) {
        report::aside(&obstacle)?;
        return Ok(Status::SolutionFailed);
    }

    let mut input = None;
    if let Some(case) = case {
        // A pipe can be read only once, so it goes to the solution as it is.
        let plain = if case.input.is_file() { testbed.plain(&case)? } else { None };
        input = Some(plain.map_or(case.input, |plain| plain.input));
    }
    if args.debugger {
        testbed.attend(solution, input.as_deref(), Manner::UnderDebugger)?;
        return Ok(Status::Success);
    }
    if input.is_none() && io::stdin().is_terminal() {
        terminal::prompt("Type the input");
    }
    let run = testbed.attend(solution, input.as_deref(), Manner::Directly)?;
    Stream::Stderr.print(|out| print::write(out, &run))?;
    Ok(if run.exit == Exit::SUCCESS { Status::Success } else { Status::SolutionFailed })
}
