//! `stress`: searching generated inputs for one that a solution fails, and making that one small.
//!
//! Each round's seed and size follow from the first seed alone, and results are taken in order,
//! so the case that is found does not depend on the number of jobs.

mod arena;
mod args;
mod failure;
mod findings;
mod print;
mod reach;
mod search;
mod shrink;

use super::{flags, inputs};
use crate::cancel::{Cancel, is_cancelled};
use crate::error::fixable;
use crate::model::{Case, LARGEST_SIZE, Role, Status, Verdict};
use crate::report::Format;
use crate::scaffold::settings::{self, Assignment};
use crate::terminal::{self, Stream};
use crate::testbed::{self, BuiltSolution, Keeper, Needs, Overrides, Recipe, Setup};
use crate::workspace::{Owner, cases};
use anyhow::Result;
use arena::Arena;
use failure::Failure;
use findings::{Counterexample, Origin};
use std::fs::File;
use std::ops::RangeInclusive;

pub use args::Args;

pub fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    let name = args.solution.name();
    let overrides = Overrides { reference: args.reference.clone(), ..args.overrides.clone() };
    let setup =
        inputs::setup(args.problem.as_deref(), Some(&name), &args.inputs.add_to(overrides))?;
    let mut roles = Role::IN_JURY_FOLDER.to_vec();
    // An interactor needs no answer, and a reference could not run without it.
    if !setup.has(Role::Interactor)? {
        roles.push(Role::Reference);
    }
    let needs = Needs {
        solutions: &[name],
        roles: &roles,
        shape: true,
        overflow: !args.debug,
        recipe: Recipe::AsOnSite(flags::profile(args.debug)),
    };
    let testbed = needs.testbed(&setup, cancel)?;
    if let Some(obstacle) = testbed.obstacle(&testbed.solutions[0]) {
        return Format::Human.give_up(&obstacle);
    }
    inputs::compare_with_stored(&testbed, cancel)?;
    let arena = Arena::new(&testbed);

    let found = match &args.case {
        Some(name) => fail_stored(&arena, name, cancel)?,
        None => search::run(
            &arena,
            sizes(args, &testbed.solutions[0]),
            reach::Reach::new(args, &setup)?,
            args,
            cancel,
        )?,
    };
    let Some((origin, mut failure)) = found else { return Ok(Status::Success) };
    let first_bytes = failure.input_bytes;
    if failure.outcome.verdict().blames_solution() {
        match shrink::run(&arena, &mut failure, &origin, args.jobs.count(), cancel) {
            // After Ctrl-C, what has been found so far is still worth showing.
            Err(error) if !is_cancelled(&error) => return Err(error),
            _ => {}
        }
    }

    let status = failure.outcome.verdict().status();
    let is_new = matches!(origin, Origin::Round { .. }) || failure.input_bytes < first_bytes;
    let mut saved = None;
    if !args.no_save && is_new && status == Status::SolutionFailed {
        saved = save(&setup, &failure);
    }
    if saved.as_ref().is_some_and(|case| case.answer.is_none()) {
        keep_answer_optional(&setup).unwrap_or_else(|error| terminal::error(&error));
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
        outcome,
        can_rerun: saved.as_ref().is_some_and(|case| solution.expectation.takes(case)),
        saved,
        warnings: solution.warnings(),
    };
    Stream::Stdout.print(|out| print::write_counterexample(out, &args.rerun(), &found))?;
    Ok(status)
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

fn sizes(args: &Args, solution: &BuiltSolution) -> RangeInclusive<u8> {
    if let Some(size) = args.size {
        return size..=size;
    }
    let asked = args.max_size.unwrap_or(LARGEST_SIZE);
    let own = solution.expectation.max_size;
    if own < asked {
        terminal::note(format!(
            "sizes stop at {own}, which is the `max-size` of {}",
            solution.name
        ));
    }
    1..=asked.min(own)
}

/// The solution's failure on a stored case. `None` if it passes.
fn fail_stored(arena: &Arena, name: &str, cancel: &Cancel) -> Result<Option<(Origin, Failure)>> {
    let testbed = arena.testbed;
    if testbed.shape.is_none() {
        return Err(testbed.setup.no_shape("has no shape, which shrinking a stored case needs"));
    }
    let case = cases::select_one(&testbed.setup.cases(cancel)?, name)?;
    let origin = Origin::Stored(case.name.clone());
    let mut worker = testbed::lone_worker(cancel)?;
    if let Some(objection) = testbed.validate_stored(&mut worker, &case)? {
        return Ok(Some((origin, Failure::new(objection, None)?)));
    }
    let plain = testbed.plain(&case)?.expect("a case that cannot be read gets an objection");
    let plain = arena.with_answer(&mut worker, plain, None)?;
    let outcome = arena.judge(&mut worker, &plain)?;
    if outcome.verdict().is_pass() {
        terminal::say(format!(
            "{} gets {}, so there is nothing to shrink",
            case.name,
            outcome.verdict()
        ));
        return Ok(None);
    }
    if outcome.verdict() == Verdict::WrongAnswer && !arena.checks_answers() {
        return Err(fixable(
            "shrinking a wrong answer needs the answers to the smaller inputs",
            "pass --reference, or add a rival and name it as `reference` in the manifest",
        ));
    }
    Ok(Some((origin, Failure::new(outcome, Some(&plain))?)))
}

/// A case that cannot be saved is still shown, so this only tells of an error.
fn save(setup: &Setup, failure: &Failure) -> Option<Case> {
    let case = failure.case.as_ref()?;
    let Some(folder) = &setup.tests else {
        terminal::say("with --tests DIR, the case is saved there");
        return None;
    };
    let workspace = setup.workspace.as_deref();
    let store = |name: &str| {
        let cancel = &Cancel::never();
        let place = workspace.zip(setup.problem.as_ref());
        let _turn = place.map(|(own, problem)| own.take_turn_at(problem, cancel)).transpose()?;
        let root = workspace.map(|workspace| workspace.root.as_path());
        let answer = case.answer.as_ref().map(File::open).transpose()?;
        cases::store(root, folder, name, File::open(&case.input)?, answer, cancel)
    };
    cases::under_free_name(folder, "stress", store).inspect_err(terminal::error).ok()
}
