//! What becomes of a failure: it is shrunk, shown, and saved as a case or printed as a hack.

use super::arena::Arena;
use super::args::Args;
use super::failure::{Failure, Origin};
use super::print::{self, Counterexample};
use super::shrink::{self, Shrinking};
use crate::model::Case;
use crate::scaffold::settings::{self, Assignment};
use crate::terminal::{self, Stream};
use crate::testbed::{Keeper, Setup};
use crate::workspace::{Owner, cases};
use anyhow::Result;
use std::fs::File;
use std::path::Path;
use xtask_base::cancel::{Cancel, is_cancelled};
use xtask_base::text::show_path;
use xtask_judge::{Role, Status};

/// What is done with a failure besides showing it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Treatment {
    Show,
    /// With the seed of the search, if that gives the input again.
    Shrink {
        seed: Option<u64>,
    },
}

pub(super) fn report(
    arena: &Arena,
    (origin, mut failure): (Origin, Failure),
    treatment: Treatment,
    args: &Args,
    cancel: &Cancel,
) -> Result<Status> {
    let testbed = arena.testbed;
    let setup = &testbed.setup;
    let first_bytes = failure.input_bytes;
    let was_shrunk = treatment != Treatment::Show && failure.outcome.verdict().blames_solution();
    let mut shrinking = Shrinking::Finished;
    if was_shrunk {
        shrinking = match shrink::run(arena, &mut failure, &origin, args, cancel) {
            // After Ctrl-C, what has been found so far is still worth showing.
            Err(error) if is_cancelled(&error) => Shrinking::StoppedShort,
            result => result?,
        };
    }

    let status = failure.outcome.verdict().status();
    let is_new = matches!(origin, Origin::Round { .. }) || failure.input_bytes < first_bytes;
    let mut saved = None;
    let is_hack = setup.overrides.has_main_as_reference();
    let is_wanted = if is_hack { args.save } else { !args.no_save };
    if is_wanted && is_new && status == Status::SolutionFailed {
        saved = save(setup, &failure);
    }
    if saved.as_ref().is_some_and(|case| case.answer.is_none()) {
        keep_answer_optional(setup).unwrap_or_else(|error| terminal::error(&error));
    }
    let mut outcome = failure.outcome;
    Keeper::new(setup.workspace.as_deref())
        .keep(&mut outcome.evidence, &[setup.name.as_str(), "stress"]);
    let solution = &testbed.solutions[0];
    let found = Counterexample {
        subject: testbed.subject(solution),
        origin,
        first_bytes,
        bytes: failure.input_bytes,
        shrinking: was_shrunk.then_some(shrinking),
        outcome,
        seed: if let Treatment::Shrink { seed } = treatment { seed } else { None },
        can_rerun: saved.as_ref().is_some_and(|case| solution.expectation.takes(case)),
        saved,
        warnings: solution.warnings(),
    };
    Stream::Stdout.print(|out| print::write_counterexample(out, args, &found))?;
    if let Some(case) =
        failure.case.as_ref().filter(|_| is_hack && status == Status::SolutionFailed)
    {
        print_hack(setup, &case.input, failure.input_bytes)?;
    }
    advise(arena, &found, treatment, args);
    Ok(status)
}

/// It is the last thing on stdout, whole and with nothing before its lines.
fn print_hack(setup: &Setup, input: &Path, bytes: u64) -> Result<()> {
    /// More would be hard to select on a terminal.
    const MOST_BYTES: u64 = 4096;
    let keeper = Keeper::new(setup.workspace.as_deref());
    if bytes > MOST_BYTES
        && let Some(file) = keeper.keep_input(input, &[setup.name.as_str(), "hack"])
    {
        return terminal::result(format!("\nthe input to paste is in {}", show_path(&file)));
    }
    terminal::result("\nthe input, to paste:")?;
    terminal::print_file(input)
}

/// What to do next, and what may be wrong with the finding.
fn advise(arena: &Arena, found: &Counterexample, treatment: Treatment, args: &Args) {
    let Some(shape) = &arena.testbed.shape else { return };
    match &found.origin {
        Origin::Stored(case) if treatment == Treatment::Show => {
            let command = print::shrink_command(args, &found.subject, case);
            terminal::help(format!("stored cases come first; `{command}` shrinks this one"));
        }
        Origin::Stored(_) if found.bytes == found.first_bytes => {}
        _ => shape.mention_doubts(),
    }
    if let (Some(Shrinking::StoppedShort), Some(case)) = (found.shrinking, &found.saved) {
        let command = print::shrink_command(args, &found.subject, &case.name);
        terminal::help(format!("`{}` shrinks it further", command.flag("for", Some("1min"))));
    }
}

/// A case that was saved without an answer must go on failing without `--answer-optional`.
fn keep_answer_optional(setup: &Setup) -> Result<()> {
    let (Some(workspace), Some(problem)) = (&setup.workspace, &setup.problem) else {
        return Ok(());
    };
    let is_own_checker = setup.overrides.checker.is_none() && setup.has(Role::Checker)?;
    if is_own_checker
        && setup.rules.answer_optional
        && problem.settings.answer_optional != Some(true)
    {
        let assignment = Assignment::new("answer-optional", "true");
        settings::change(
            workspace,
            Owner::Problem(&problem.name),
            &[assignment],
            &Cancel::never(),
        )?;
        terminal::note("`answer-optional` is now set, so that `judge` checks the saved case too");
    }
    Ok(())
}

/// A case that cannot be saved is still shown, so this only tells of an error.
fn save(setup: &Setup, failure: &Failure) -> Option<Case> {
    let case = failure.case.as_ref()?;
    let Some(folder) = &setup.tests else {
        terminal::say("with --tests DIR, the case is saved there");
        return None;
    };
    if let (Some(problem), None) = (&setup.problem, &setup.overrides.tests)
        && let Err(reason) = problem.own_tests()
    {
        terminal::note(format!("it is not saved: {reason}"));
        return None;
    }
    let workspace = setup.workspace.as_deref();
    let store = |name: &str| {
        let cancel = &Cancel::never();
        let place = workspace.zip(setup.problem.as_ref());
        let _turn = place.map(|(own, problem)| own.take_turn_at(problem, cancel)).transpose()?;
        let root = workspace.map(|workspace| workspace.root.as_path());
        let answer = case.answer.as_ref().map(File::open).transpose()?;
        cases::store(root, folder, name, File::open(&case.input)?, answer, cancel)
    };
    cases::under_free_name(folder, Case::COUNTEREXAMPLE, store).inspect_err(terminal::error).ok()
}
