//! `stress`: searching generated inputs for one that a solution fails, and making that one small.

mod agenda;
mod arena;
mod args;
mod failure;
mod finding;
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
use crate::report::Format;
use crate::terminal::{self, Stream};
use crate::testbed::{BuiltSolution, Needs, Overrides, Recipe};
use anyhow::Result;
use arena::Arena;
use finding::{Treatment, report};
use log::SearchLog;
use schedule::Schedule;
use search::Ending;
use std::ops::RangeInclusive;
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::text;
use xtask_judge::{Role, Status};
use xtask_shape::LARGEST_SIZE;

pub(crate) use args::Args;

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
        vetting::refuse_comparing_several_answers(&testbed)?;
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
