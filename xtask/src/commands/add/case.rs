//! Storing a case that the user gives, with the reference's answer if they have none.

use crate::scaffold::names;
use crate::terminal;
use crate::testbed::{self, Answer, Needs, Overrides, Setup};
use crate::workspace::{Problem, Workspace, cases};
use anyhow::Result;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use xtask_base::cancel::Cancel;
use xtask_base::encoding::LineEnds;
use xtask_base::error::fixable;
use xtask_base::files;
use xtask_base::text::show_path;
use xtask_base::units::Bytes;
use xtask_judge::{Compare, Outcome, Role, Status};

const HAS_NO_ANSWER: &str = "it has no answer, so `judge` will show its output as UNCHECKED";
const MOST_BYTES: Bytes = Bytes::mib(256);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The file with the input [default: stdin]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The file with the answer [default: ask at a prompt, or run the reference]
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Store no answer, even if there is a reference
    #[arg(long, conflicts_with = "answer")]
    no_answer: bool,
    /// What the case is for, such as `max-n` [default: case-1, case-2, ...]
    #[arg(long)]
    name: Option<String>,
}

pub(crate) fn run(
    workspace: &Arc<Workspace>,
    problem: Problem,
    args: &Args,
    cancel: &Cancel,
) -> Result<Status> {
    problem.own_tests()?;
    if let Some(name) = &args.name {
        cases::check_free(&problem.tests, names::checked_word(name)?)?;
    }
    let setup = Arc::new(Setup::of(workspace, problem.clone(), &Overrides::default())?);
    let is_interactive = problem.settings.is_interactive() || setup.has(Role::Interactor)?;
    let wants_answer = !args.no_answer && !is_interactive;
    let ends = if setup.rules.compare == Compare::Exact { LineEnds::Keep } else { LineEnds::Unix };

    let mut answer = args.answer.as_deref().map(|file| read(file, ends)).transpose()?;
    let is_typed = args.input.is_none() && io::stdin().is_terminal();
    if is_typed {
        terminal::prompt("Type the input");
    }
    let input = read(args.input.as_deref().unwrap_or(files::stdin()), ends)?;
    if args.input.is_none() && input.is_empty() {
        return Err(fixable("the input is empty", "pipe it in, or pass --input FILE"));
    }
    if is_typed && wants_answer && answer.is_none() {
        terminal::prompt(match problem.settings.reference {
            Some(_) => "Type the answer, or nothing to use the reference's",
            None => "Type the answer, or nothing to leave it unchecked",
        });
        answer = Some(read(files::stdin(), ends)?).filter(|typed| !typed.trim_ascii().is_empty());
    }

    // The input is stored first, so that a failing reference cannot lose what was typed.
    let store = |name: &str| {
        let _turn = workspace.take_turn_at(&problem, cancel)?;
        let root = Some(workspace.root.as_path());
        cases::store(root, &problem.tests, name, &input[..], answer.as_deref(), cancel)
    };
    let case = match &args.name {
        Some(name) => store(name)?,
        None => cases::under_free_name(&problem.tests, "case", store)?,
    };
    for file in case.files() {
        terminal::result(show_path(file))?;
    }
    let mut roles = vec![Role::Validator];
    if wants_answer && answer.is_none() {
        match problem.settings.reference {
            Some(_) => roles.push(Role::Reference),
            None => terminal::say(HAS_NO_ANSWER),
        }
    }
    let completed =
        complete(&setup, &roles, &case.input, || workspace.take_turn_at(&problem, cancel), cancel);
    if completed.is_err() && roles.contains(&Role::Reference) {
        terminal::say(HAS_NO_ANSWER);
    }
    match completed? {
        None => Ok(Status::Success),
        Some(failure) => {
            crate::report::aside(&failure)?;
            terminal::warning("the case was stored as you gave it; edit or delete it");
            Ok(Status::CouldNotJudge)
        }
    }
}

/// Validates a stored input, and puts the reference's answer beside it. Gives the jury's FAIL.
fn complete(
    setup: &Arc<Setup>,
    roles: &[Role],
    input: &Path,
    take_turn: impl FnOnce() -> Result<files::Lock>,
    cancel: &Cancel,
) -> Result<Option<Outcome>> {
    let testbed = Needs { roles, shape: true, ..Needs::default() }.testbed(setup, cancel)?;
    if let Some(obstacle) = testbed.jury_obstacle() {
        return Ok(Some(obstacle));
    }
    let mut worker = testbed::lone_worker(cancel)?;
    if let Some(objection) = testbed.validate(&mut worker, input)? {
        return Ok(Some(objection));
    }
    if !testbed.has(Role::Reference) {
        return Ok(None);
    }
    let answer = match testbed.answer(&mut worker, input, None)? {
        Answer::Given { file, .. } => file,
        Answer::Failed(failure) => return Ok(Some(failure)),
    };
    let _turn = take_turn()?;
    let all = cases::find(input.parent().unwrap_or(input))?.cases;
    if let Some(own) = all.into_iter().find(|case| case.input == input).and_then(|case| case.answer)
    {
        terminal::say(format!("{} appeared meanwhile, and is kept as the answer", show_path(&own)));
        return Ok(None);
    }
    let stored = input.with_extension("out");
    let mut change = files::Change::new(cancel);
    change.create(&stored, File::open(answer)?)?;
    change.commit()?;
    terminal::result(show_path(&stored))?;
    terminal::say("the answer is the reference's");
    Ok(None)
}

fn read(file: &Path, ends: LineEnds) -> Result<Vec<u8>> {
    files::read_plain(file, MOST_BYTES, ends)
}
