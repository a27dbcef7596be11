//! `draft`: from a problem's page to its shape, its reading code and its settings.

mod fill;
mod page;
mod samples;

use crate::terminal;
use crate::testbed::InputShape;
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use page::Page;
use samples::Samples;
use std::path::PathBuf;
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::text;
use xtask_judge::Status;
use xtask_shape::Shape;

/// Write the shape, the reading code and the settings, from the problem's page on the clipboard
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} draft                               after Ctrl-A and Ctrl-C on the problem's page
  {tool} draft dslr --statement page.html
  {tool} draft dslr --print code             the reading code for the shape that it has
  {tool} draft --statement - --tests samples --print shape")]
pub(crate) struct Args {
    /// A name, its ending or a path [default: the problem whose samples the page shows]
    problem: Option<String>,
    /// The statement as HTML or text, or - for stdin [default: the clipboard]
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Draft from the samples alone
    #[arg(long, conflicts_with = "statement")]
    no_statement: bool,
    /// A folder of samples, in place of the problem's
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// Print this, and change nothing
    #[arg(long, value_name = "WHAT")]
    print: Option<Printed>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Printed {
    Shape,
    Code,
}

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    let stands_alone = args.print.is_some() && args.tests.is_some() && args.problem.is_none();
    let workspace = if stands_alone { None } else { Some(Workspace::find()?) };
    let page = Page::get(args);
    let problem = workspace
        .as_ref()
        .map(|workspace| choose(workspace, args, page.as_ref().ok()))
        .transpose()?;

    let is_new_draft = args.statement.is_some() || args.tests.is_some() || args.no_statement;
    if let Some(problem) = problem.as_ref().filter(|problem| problem.has_shape())
        && args.print == Some(Printed::Code)
        && !is_new_draft
    {
        return print_code(&InputShape::load(&problem.shape_file(), &[])?.shape, Some(problem));
    }

    let samples = Samples::required(args.tests.as_deref(), problem.as_ref())?;
    let page = match page.and_then(|page| page.for_samples(&samples)) {
        Ok(page) => page,
        // What is only printed does no harm, so the samples alone may serve.
        Err(error) if args.print.is_some() && args.statement.is_none() => {
            terminal::note(format!("drafting from the samples alone, as {error}"));
            Page::default()
        }
        Err(error) => return Err(error),
    };
    if page.statement.judging().is_interactive
        || problem.as_ref().is_some_and(|it| it.settings.is_interactive())
    {
        let help = format!(
            "`{} add interact` starts the program that plays the judge",
            text::invocation()
        );
        return Err(fixable(
            "this problem is interactive, so its samples are no inputs to draft from",
            help,
        ));
    }
    let draft = page.statement.draft(&samples.texts).map_err(|place| samples.unexplained(place))?;

    match (args.print, workspace.zip(problem.clone())) {
        (None, Some((workspace, problem))) => {
            fill::run(&workspace, &problem, &draft, page.statement.judging(), cancel)?
        }
        (Some(Printed::Code), _) => return print_code(&Shape::parse(&draft)?, problem.as_ref()),
        _ => terminal::result(draft)?,
    }
    Ok(Status::Success)
}

fn print_code(shape: &Shape, problem: Option<&Problem>) -> Result<Status> {
    terminal::result(super::reading_code::program(shape, problem)?)?;
    Ok(Status::Success)
}

/// A whole contest is imported at once, so the page says more than the time of the last edit.
fn choose(workspace: &Workspace, args: &Args, page: Option<&Page>) -> Result<Problem> {
    let Some(page) = page.filter(|_| args.problem.is_none() && args.tests.is_none()) else {
        return workspace.one_problem(args.problem.as_deref());
    };
    let here = workspace.select_current();
    let mut shown = Vec::new();
    for problem in workspace.select_all().problems().into_iter().flatten() {
        let samples = Samples::read(&problem.tests).unwrap_or_default();
        let count = page.count_shown(&samples);
        // An easy and a hard version may have the same samples.
        let is_titled =
            problem.settings.title.as_deref().is_some_and(|title| page.has_title(title));
        let is_here = here.as_ref().is_some_and(|here| here.names() == [&problem.name]);
        shown.extend((count > 0).then_some(((count, is_titled, is_here), problem)));
    }
    let best = shown.iter().map(|(likeness, _)| *likeness).max();
    shown.retain(|(likeness, _)| Some(*likeness) == best);
    match &shown[..] {
        [] => workspace.one_problem(None),
        [(_, problem)] => {
            terminal::note(format!("taking {}, whose samples the page shows", problem.name));
            Ok(problem.clone())
        }
        several => {
            let names: Vec<&str> = several.iter().map(|(_, problem)| &*problem.name).collect();
            let help = format!("name one, as in `{} draft {}`", text::invocation(), names[0]);
            Err(fixable(format!("the page shows the samples of {}", names.join(" and of ")), help))
        }
    }
}
