//! `list`: a summary of each problem.

mod print;

use crate::report::Format;
use crate::terminal::{self, Stream};
use crate::workspace::cases::{self, UnusedFile};
use crate::workspace::{Problem, Workspace};
use anyhow::Result;
use print::ListedProblem;
use xtask_base::text;
use xtask_judge::{Role, Status};

/// Show each problem with its title, limits, cases and other programs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} list
  {tool} list 'abc400-*' --format json")]
pub(crate) struct Args {
    /// Names, endings, globs or paths [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Print a table, or JSON Lines
    #[arg(long, value_enum, default_value_t = Format::Human, ignore_case = true)]
    format: Format,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    list(&args.problems, args.format).inspect_err(|error| args.format.error_row(error))
}

/// Of the problems that `words` name, or else of all. One with bad settings hides no other.
fn list(words: &[String], format: Format) -> Result<Status> {
    let workspace = Workspace::find()?;
    let selection =
        if words.is_empty() { workspace.select_all() } else { workspace.select(words)? };
    let problems = selection.problems();
    selection.guesses.iter().for_each(terminal::note);
    let mut listed = Vec::new();
    let mut unused = Vec::new();
    let mut status = Status::Success;
    for problem in problems {
        match problem.and_then(|problem| summarise(problem, &mut unused)) {
            Ok(summary) => listed.push(summary),
            Err(error) => {
                format.error(&error);
                status = Status::CouldNotJudge;
            }
        }
    }
    cases::mention_unused(&unused);
    if !listed.is_empty() {
        Stream::Stdout.print(|out| match format {
            Format::Human => print::write_table(out, &listed, print::terminal_width()),
            Format::Json => print::write_rows(out, &listed),
        })?;
    } else if status == Status::Success {
        terminal::say(format!(
            "there are no problems yet; `{} new NAME` makes one",
            text::invocation()
        ));
    }
    Ok(status)
}

fn summarise(problem: Problem, unused: &mut Vec<UnusedFile>) -> Result<ListedProblem> {
    problem.mention_strays("jury");
    problem.mention_strays("rivals");
    problem.check_rival_names()?;
    let mut jury = Vec::new();
    for role in Role::IN_JURY_FOLDER {
        if problem.jury(role)?.is_some() {
            jury.push(role);
        }
    }
    problem.check_tests_exist()?;
    let found = cases::find(&problem.tests)?;
    unused.extend(found.unused);
    Ok(ListedProblem {
        cases: found.cases.len(),
        jury,
        rules: problem.settings.rules(),
        has_shape: problem.has_shape(),
        rivals: problem.rivals.iter().map(|rival| rival.name.to_string()).collect(),
        name: problem.name,
        title: problem.settings.title,
        url: problem.settings.url,
        folder: problem.folder,
        tests: problem.tests,
    })
}
