//! `draft`: from a problem's page to its shape, its reading code and its settings.

mod fill;
mod page;
mod samples;
mod settings;

use crate::terminal;
use crate::testbed::InputShape;
use crate::workspace::{Problem, Workspace, reading_code};
use anyhow::Result;
use page::{Likeness, Page};
use samples::Samples;
use std::path::{Path, PathBuf};
use xtask_base::cancel::{Cancel, is_cancelled};
use xtask_base::error::fixable;
use xtask_base::text;
use xtask_judge::Status;
use xtask_shape::Shape;
use xtask_statement::{Draft, Statement};

/// Write the shape, the reading code and the settings, from the problem's page on the clipboard
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} draft                               after Ctrl-A and Ctrl-C on the problem's page
  {tool} draft dslr --statement page.html
  {tool} draft dslr --print code             the reading code for the shape that it has
  {tool} draft --statement - --tests samples --print shape")]
pub(crate) struct Args {
    /// A name, its ending or a path [default: each problem whose samples the page shows]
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
    /// Say which sentence and which rule gave each line
    #[arg(short, long)]
    verbose: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Printed {
    Shape,
    Code,
}

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    if let (Some(printed), Some(_), None) = (args.print, &args.tests, &args.problem) {
        print(args, printed, Page::get(args), None)?;
        return Ok(Status::Success);
    }
    let workspace = Workspace::find()?;
    let page = Page::get(args);
    let problems = choose(&workspace, args, page.as_ref().ok())?;
    match (args.print, &problems[..]) {
        (Some(printed), [problem]) => print(args, printed, page, Some(problem))?,
        (Some(_), several) => return Err(ambiguity(several)),
        (None, [problem]) => write(args, &page?, &workspace, problem, cancel)?,
        (None, several) => return write_contest(args, &page?, &workspace, several, cancel),
    }
    Ok(Status::Success)
}

fn print(
    args: &Args,
    printed: Printed,
    page: Result<Page>,
    problem: Option<&Problem>,
) -> Result<()> {
    let is_new_draft = args.statement.is_some() || args.tests.is_some() || args.no_statement;
    if let Some(problem) = problem.filter(|problem| problem.has_shape())
        && printed == Printed::Code
        && !is_new_draft
    {
        let shape = InputShape::load(&problem.shape_file(), &[])?.shape;
        return terminal::result(reading_code::program(&shape, Some(problem))?);
    }
    let mut samples = samples_of(args, problem)?;
    // What is only printed does no harm. So a page that the user named is trusted, and the samples
    // alone may serve for want of one.
    let do_without = |error| terminal::note(format!("drafting from the samples alone, as {error}"));
    let blank = Page::blank();
    let page = match page {
        Err(error) if args.statement.is_none() => {
            do_without(error);
            Page::blank()
        }
        page => page?,
    };
    let statement = match (page.part_for(&samples, problem), &page.statements[..]) {
        (Err(error), _) if args.statement.is_none() => {
            do_without(error);
            &blank.statements[0]
        }
        (Err(error), [only]) => {
            terminal::warning(error);
            only
        }
        (found, _) => found?,
    };
    refuse_interactive(statement, problem)?;
    if samples.has_no_cases() {
        samples.take_from(statement);
    }
    let draft = draft(args, statement, &samples)?;
    terminal::result(match printed {
        Printed::Shape => draft.shape,
        Printed::Code => {
            let program = reading_code::program(&Shape::parse(&draft.shape)?, problem)?;
            reading_code::with_modulus(program, statement.judging().modulus)
        }
    })
}

fn write(
    args: &Args,
    page: &Page,
    workspace: &Workspace,
    problem: &Problem,
    cancel: &Cancel,
) -> Result<()> {
    let mut samples = samples_of(args, Some(problem))?;
    let statement = page.part_for(&samples, Some(problem))?;
    refuse_interactive(statement, Some(problem))?;
    if samples.has_no_cases() && args.tests.is_none() {
        samples.take_from(statement);
        fill::samples(workspace, problem, &samples.list, cancel)?;
    }
    // Samples and settings are of use even if no shape is found.
    let draft = draft(args, statement, &samples);
    let judging = statement.judging();
    if let Ok(draft) = &draft {
        fill::shape_and_main(workspace, problem, &draft.shape, judging.modulus, cancel)?;
    }
    settings::take(workspace, problem, statement.limits(), &judging, cancel)?;

    let (tool, name) = (text::invocation(), &problem.name);
    let has_doubts = draft?.shape.contains(Shape::DOUBT);
    let first = if has_doubts { "see to each `# check:` and delete it, " } else { "" };
    terminal::say(format!(
        "next: {first}solve it, then run `{tool} judge {name}` and `{tool} probe {name}`"
    ));
    Ok(())
}

/// One problem's failure stops no other.
fn write_contest(
    args: &Args,
    page: &Page,
    workspace: &Workspace,
    problems: &[Problem],
    cancel: &Cancel,
) -> Result<Status> {
    let mut status = Status::Success;
    for problem in problems {
        match write(args, page, workspace, problem, cancel) {
            Ok(()) => {}
            Err(error) if is_cancelled(&error) => return Err(error),
            Err(error) => {
                terminal::error(&error.context(problem.name.clone()));
                status = Status::CouldNotJudge;
            }
        }
    }
    Ok(status)
}

fn samples_of(args: &Args, problem: Option<&Problem>) -> Result<Samples> {
    let folder = args.tests.as_deref().or(problem.map(|problem| &*problem.tests));
    let samples = Samples::read(folder.unwrap_or(Path::new(".")))?;
    if samples.too_large > 0 {
        let (count, most) = (text::count(samples.too_large, "case"), samples::MOST_BYTES);
        terminal::note(format!("leaving out {count}, as a draft reads no more than {most}"));
    }
    Ok(samples)
}

fn refuse_interactive(statement: &Statement, problem: Option<&Problem>) -> Result<()> {
    if statement.judging().is_interactive || problem.is_some_and(|it| it.settings.is_interactive())
    {
        return Err(fixable(
            "this problem is interactive, so its samples are no inputs to draft from",
            format!(
                "`{} add interact` starts the program that plays the judge",
                text::invocation()
            ),
        ));
    }
    Ok(())
}

fn draft(args: &Args, statement: &Statement, samples: &Samples) -> Result<Draft> {
    let draft = samples.draft(statement)?;
    if args.verbose {
        explain(&draft);
    }
    Ok(draft)
}

fn explain(draft: &Draft) {
    const LONGEST_SENTENCE: usize = 160;
    let lines: Vec<&str> = draft.shape.lines().collect();
    for of_line in draft.reasons.chunk_by(|a, b| a.line == b.line) {
        terminal::say(lines[of_line[0].line].trim());
        for of_sentence in of_line.chunk_by(|a, b| a.sentence == b.sentence) {
            let rules: Vec<&str> = of_sentence.iter().map(|reason| reason.rule).collect();
            let source = match &of_sentence[0].sentence {
                Some(sentence) => format!("\"{}\"", text::clip(sentence, LONGEST_SENTENCE)),
                None => "the samples".into(),
            };
            terminal::say(format!("    {}: {source}", rules.join(", ")));
        }
    }
}

/// A whole contest is imported at once, so the page says more than the time of the last edit. Only
/// a contest's page gives several.
fn choose(workspace: &Workspace, args: &Args, page: Option<&Page>) -> Result<Vec<Problem>> {
    let Some(page) = page.filter(|_| args.problem.is_none() && args.tests.is_none()) else {
        return Ok(vec![workspace.one_problem(args.problem.as_deref())?]);
    };
    let here = workspace.select_current();
    let is_here = |it: &Problem| here.as_ref().is_some_and(|here| here.names() == [&it.name]);
    let problems = workspace.select_all().problems().into_iter().flatten();
    let problems: Vec<_> =
        problems.map(|it| (Samples::read(&it.tests).unwrap_or_default(), it)).collect();

    let mut chosen: Vec<Problem> = Vec::new();
    for statement in &page.statements {
        let candidates =
            problems.iter().filter(|(samples, problem)| match &problem.settings.title {
                // A lone word might stand in any statement.
                Some(title) if samples.has_no_cases() => {
                    title.contains(' ') && statement.has_text(title)
                }
                _ => samples.list.iter().any(|sample| statement.shows(sample)),
            });
        let rated = candidates.map(|(samples, problem)| {
            ((Likeness::of(statement, samples, Some(problem)), is_here(problem)), problem)
        });
        let mut shown: Vec<_> = rated.collect();
        let best = shown.iter().map(|(rating, _)| *rating).max();
        shown.retain(|(rating, _)| Some(*rating) == best);
        let shown: Vec<Problem> = shown.into_iter().map(|(_, problem)| problem.clone()).collect();
        if shown.len() > 1 {
            return Err(ambiguity(&shown));
        }
        chosen.extend(shown.into_iter().find(|new| chosen.iter().all(|it| it.name != new.name)));
    }
    if chosen.iter().any(is_here) {
        chosen.retain(is_here);
    }
    if chosen.is_empty() {
        return Ok(vec![workspace.one_problem(None)?]);
    }
    terminal::note(format!("taking {}, which the page shows", names(&chosen).join(", ")));
    Ok(chosen)
}

fn ambiguity(problems: &[Problem]) -> anyhow::Error {
    let names = names(problems);
    let help = format!("name one, as in `{} draft {}`", text::invocation(), names[0]);
    fixable(format!("the page shows the samples of {}", names.join(" and of ")), help)
}

fn names(problems: &[Problem]) -> Vec<&str> {
    problems.iter().map(|problem| &*problem.name).collect()
}
