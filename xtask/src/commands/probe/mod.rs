//! `probe`: searching the legal inputs for one on which a solution breaks a limit or crashes.

mod growth;
mod log;
mod print;
mod search;
mod stage;
mod trial;

use super::flags::{InputFlags, Jobs, SolutionFlags};
use super::inputs;
use crate::model::Spelt;
use crate::report::Format;
use crate::terminal;
use crate::testbed::{Needs, Overrides};
use anyhow::Result;
use print::Table;
use search::Search;
use std::time::Duration;
use trial::Prober;
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::text;
use xtask_judge::{Role, Status};

/// Search for the worst legal input: is it fast enough, and does it overflow?
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} probe dslr
  {tool} probe dslr --for 60s
  {tool} probe dslr --solution bfs --time-limit 1s
  {tool} probe --command ./a.out --shape input.shape")]
pub(crate) struct Args {
    /// A name, its ending or a path [default: this folder's problem, or the one edited last]
    problem: Option<String>,
    /// Run only this pattern, such as `sorted` or `sorted,k=smallest`
    #[arg(long, value_name = "NAME")]
    pattern: Option<String>,
    /// Go on searching for this long, such as 60s [default: a few seconds]
    #[arg(long = "for", value_name = "TIME", conflicts_with = "pattern")]
    duration: Option<Spelt<Duration>>,

    /// Show every pattern, and not only the failures
    #[arg(short, long)]
    verbose: bool,

    #[command(flatten)]
    solution: SolutionFlags,
    #[command(flatten)]
    inputs: InputFlags,
    #[command(flatten)]
    jobs: Jobs,
    /// Print a table, or JSON Lines
    #[arg(long, value_enum, default_value_t = Format::Human, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    overrides: Overrides,
}

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    probe(args, cancel).inspect_err(|error| args.format.error_row(error))
}

fn probe(args: &Args, cancel: &Cancel) -> Result<Status> {
    let name = args.solution.name();
    let overrides = args.inputs.add_to(args.overrides.clone());
    let setup = inputs::setup(args.problem.as_deref(), Some(&name), &overrides)?;
    let needs = Needs {
        solutions: &[name],
        roles: &Role::IN_JURY_FOLDER,
        shape: true,
        overflow: true,
        ..Needs::default()
    };
    let testbed = needs.testbed(&setup, cancel)?;
    if setup.rules.passes > 1 && testbed.jury_obstacle().is_none() && !testbed.needs_no_answer() {
        return Err(fixable(
            "the checker needs an answer, so it cannot start the later passes on a new input",
            format!(
                "if it does not read the answer, {}",
                setup.how_to_set("answer-optional", "true")
            ),
        ));
    }
    let prober = Prober::new(&testbed, cancel);
    let listed = match (&args.pattern, &testbed.shape) {
        (Some(name), Some(shape)) => vec![shape.design(name)?.into()],
        (Some(_), None) => return Err(setup.no_shape("has no shape, and so no patterns")),
        (None, _) => search::listed(&prober),
    };
    let gen_flags = args.inputs.repeated().flag("validator", overrides.validator.as_ref());
    let table = Table::new(
        args.format,
        &testbed,
        &listed,
        gen_flags,
        args.verbose || args.pattern.is_some(),
    );
    table.start()?;
    if let Some(obstacle) = testbed.obstacle(&testbed.solutions[0]) {
        return args.format.give_up(&obstacle);
    }
    inputs::compare_with_stored(&testbed, cancel)?;

    let search = Search::new(&prober, &table, args.jobs.count(), args.duration.map(|time| time.0));
    let log = if args.pattern.is_some() { search.only(&listed) } else { search.beyond(&listed) }?;
    if let (Some(shape), Status::Success) = (&testbed.shape, log.status()) {
        shape.check_limits_are_known()?;
    }
    table.end(&log)?;
    match &testbed.shape {
        Some(shape) if log.status() == Status::SolutionFailed => shape.mention_doubts(),
        Some(_) => {}
        None => {
            terminal::warning(
                "only the generator's inputs at size 100 were run, with no patterns and no growth",
            );
            let tool = text::invocation();
            terminal::help(format!("a shape gives the unkind inputs too: `{tool} draft`"));
        }
    }
    Ok(log.status())
}
