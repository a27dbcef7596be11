//! `add`.

mod case;
mod cases;
mod program;
mod shape;

use crate::workspace::Workspace;
use anyhow::Result;
use xtask_base::cancel::Cancel;
use xtask_judge::{Role, Status};

use program::Addition;

use std::path::PathBuf;
use std::sync::Arc;

/// Add cases, the input's format, a checker or another solution to a problem
#[derive(clap::Args)]
#[command(
    subcommand_value_name = "WHAT",
    subcommand_help_heading = "What",
    disable_help_subcommand = true,
    after_help = "\
Examples:
  {tool} add dslr case                           type a case at a prompt
  {tool} add abc400-a shape                      describe the input, for `stress` and `probe`
  {tool} add abc400-a rival brute --reference    a slow solution that you trust"
)]
pub(crate) struct Args {
    /// A name, its ending or a path [default: this folder's problem, or the one edited last]
    problem: Option<String>,
    #[command(subcommand)]
    what: What,
}

#[derive(clap::Subcommand)]
enum What {
    /// A case: from files, from stdin, or typed at a prompt
    #[command(after_help = "\
Examples:
  {tool} add dslr case --input big.txt --answer big.ans --name big
  echo 4 6 | {tool} add hide-and-seek case      the reference gives the answer")]
    Case(case::Args),
    /// jury/input.shape, the input's format, for `stress` and `probe`
    #[command(after_help = "Example:\n  {tool} add abc400-a shape")]
    Shape,
    /// All the cases in a folder or a zip, such as a contest's official tests
    #[command(after_help = "Example:\n  {tool} add dslr cases ~/Downloads/tests.zip")]
    Cases {
        /// In any layout that `judge` knows
        #[arg(value_name = "FOLDER|ZIP")]
        source: PathBuf,
    },
    /// jury/gen.rs, which makes random inputs for `stress`
    #[command(after_help = "Example:\n  {tool} add abc400-a gen")]
    Gen,
    /// jury/check.rs, for a problem with several right answers
    #[command(after_help = "Example:\n  {tool} add abc400-a check")]
    Check,
    /// jury/validate.rs, which decides whether an input is legal
    #[command(after_help = "Example:\n  {tool} add abc400-a validate")]
    Validate,
    /// jury/interact.rs, the judge's side of an interactive problem
    #[command(after_help = "Example:\n  {tool} add cf-810-d interact")]
    Interact,
    /// Another solution, in rivals/
    #[command(after_help = "\
Examples:
  {tool} add abc400-a rival brute --reference
  {tool} add abc400-a rival editorial --from accepted.cpp --reference
  {tool} add abc400-a rival first-try --from main")]
    Rival {
        /// Its method, such as `brute`
        name: String,
        /// Make it the solution whose answers `stress` and `add case` trust
        #[arg(long)]
        reference: bool,
        /// Start as a copy of this source file in any language, or of `main` or another rival
        #[arg(long, value_name = "FILE")]
        from: Option<PathBuf>,
    },
}

pub(crate) fn run(args: Args, cancel: &Cancel) -> Result<Status> {
    let workspace = Arc::new(Workspace::find()?);
    let problem = workspace.one_problem(args.problem.as_deref())?;
    let addition = match args.what {
        What::Case(args) => return case::run(&workspace, problem, &args, cancel),
        What::Shape => return shape::run(&workspace, &problem, cancel),
        What::Cases { source } => return cases::run(&workspace, &problem, &source, cancel),
        What::Gen => Addition::Jury(Role::Generator),
        What::Check => Addition::Jury(Role::Checker),
        What::Validate => Addition::Jury(Role::Validator),
        What::Interact => Addition::Jury(Role::Interactor),
        What::Rival { name, reference, from } => {
            Addition::Rival { name, is_reference: reference, from }
        }
    };
    program::run(&workspace, &problem, addition, cancel)
}
