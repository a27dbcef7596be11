//! `stress`: searching generated inputs for one that a solution fails, and making that one small.

mod agenda;
mod arena;
mod args;
mod failure;
mod log;
mod print;
mod reach;
mod round;
mod schedule;
mod search;
mod shrink;
mod stored;
mod vetting;

use super::{flags, inputs};
use crate::model::Case;
use crate::report::Format;
use crate::scaffold::settings::{self, Assignment};
use crate::terminal::{self, Stream};
use crate::testbed::{BuiltSolution, Keeper, Needs, Overrides, Recipe, Setup};
use crate::workspace::{Owner, cases};
use anyhow::Result;
use arena::Arena;
use failure::{Failure, Origin};
use log::SearchLog;
use print::Counterexample;
use schedule::Schedule;
use search::Ending;
use shrink::Shrinking;
use std::fs::File;
use std::ops::RangeInclusive;
use xtask_base::cancel::{Cancel, is_cancelled};
use xtask_base::error::fixable;
use xtask_base::text;
use xtask_judge::{Role, Status};
use xtask_shape::LARGEST_SIZE;

pub(crate) use args::Args;

/// What is done with a failure besides showing it.
#[derive(Clone, Copy, PartialEq)]
enum Treatment {
    Show,
    /// With the seed of the search, if that gives the input again.
    Shrink {
        seed: Option<u64>,
    },
}

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    let name = args.solution.name();
    let overrides = Overrides { reference: args.reference.clone(), ..args.overrides.clone() };
    let setup =
        inputs::setup(args.problem.as_deref(), Some(&name), &args.inputs.add_to(overrides))?;
    let mut roles = Role::IN_JURY_FOLDER.to_vec();
    // An interactor needs no answer, and a reference could not run without it.
    if !setup.has(Role::Interactor)? {
        roles.push(Role::Reference);
    } else if args.reference.is_some() {
        return Err(fixable(
            "the interactor rules on every dialogue, so the reference would never run",
            "leave out --reference; to test that program, name it with --command or --solution",
        ));
    }
    let needs = Needs {
        solutions: std::slice::from_ref(&name),
        roles: &roles,
        shape: true,
        overflow: !args.debug,
        recipe: Recipe::AsOnSite(flags::profile(args.debug)),
    };
    let testbed = needs.testbed(&setup, cancel)?;
    if let Some(obstacle) = testbed.obstacle(&testbed.solutions[0]) {
        return Format::Human.give_up(&obstacle);
    }
    if testbed.has(Role::Reference) && !testbed.needs_no_answer() {
        vetting::refuse_comparing_with_itself(&setup, &name)?;
    }
    inputs::compare_with_stored(&testbed, cancel)?;
    let arena = Arena::new(&testbed)?;

    if let Some(name) = &args.case {
        let Some(found) = stored::failure_on(&arena, name, cancel)? else {
            return Ok(Status::Success);
        };
        return report(&arena, found, Treatment::Shrink { seed: None }, args, cancel);
    }
    let is_replay = args.seed.is_some() && args.size.is_some();
    if !is_replay && let Some(found) = stored::first_failure(&arena, args.jobs.count(), cancel)? {
        return report(&arena, found, Treatment::Show, args, cancel);
    }
    let seed = args.seed.unwrap_or_else(inputs::random_seed);
    let schedule = Schedule::new(seed, sizes(args, &testbed.solutions[0]), testbed.shape.is_some());
    let can_replay = arena.shape().is_some()
        || is_replay
        || vetting::follows_its_seed(&testbed, *schedule.sizes.end(), cancel)?;
    match search::run(&arena, &schedule, args, cancel)? {
        Ending::Found(origin, failure) => report(
            &arena,
            (origin, failure),
            Treatment::Shrink { seed: can_replay.then_some(seed) },
            args,
            cancel,
        ),
        Ending::Passed(log) => settle(&arena, &schedule, &log, args),
    }
}

/// No failure was found. That is a pass only if the check that the user set up was made.
fn settle(arena: &Arena, schedule: &Schedule, log: &SearchLog, args: &Args) -> Result<Status> {
    let testbed = arena.testbed;
    if log.has_only_empty_answers() && !testbed.needs_no_answer() {
        let fix = testbed.setup.how_to_set("output-file", "NAME");
        return Err(fixable(
            "every answer of the reference was empty, so nothing was compared",
            format!("if the programs write to a file, {fix}"),
        ));
    }
    if log.checked == 0 && testbed.has(Role::Checker) && !testbed.has(Role::Reference) {
        let optional = testbed.setup.how_to_set("answer-optional", "true");
        return Err(fixable(
            "the checker never ran, since it needs an answer and there is no reference",
            format!(
                "{}\nif the checker does not read the answer, {optional}",
                arena.how_to_check()
            ),
        ));
    }
    if log.checked == 0 && testbed.has(Role::Reference) {
        let rounds = text::count(log.rounds, "round");
        return Err(fixable(
            format!("answers were not checked in any of {rounds}"),
            arena.how_to_check(),
        ));
    }
    print::print_warnings(args, schedule.seed, &testbed.subject(&testbed.solutions[0]), log);
    Stream::Stdout.print(|out| print::write_pass(out, arena, schedule, log, args.exhaustive))?;
    if log.checked == 0 {
        terminal::help(arena.how_to_check());
    }
    Ok(Status::Success)
}

fn report(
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
    if !args.no_save && is_new && status == Status::SolutionFailed {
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
    match (&found.origin, &testbed.shape) {
        (Origin::Stored(case), Some(_)) if treatment == Treatment::Show => {
            let command = print::shrink_command(args, &found.subject, case);
            terminal::help(format!("stored cases come first; `{command}` shrinks this one"));
        }
        (_, Some(shape)) if is_new => shape.mention_doubts(),
        _ => {}
    }
    if let (Shrinking::StoppedShort, Some(case), Some(_)) =
        (shrinking, &found.saved, &testbed.shape)
    {
        let command = print::shrink_command(args, &found.subject, &case.name);
        terminal::help(format!("`{}` shrinks it further", command.flag("for", Some("1min"))));
    }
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
    cases::under_free_name(folder, Case::COUNTEREXAMPLE, store).inspect_err(terminal::error).ok()
}
