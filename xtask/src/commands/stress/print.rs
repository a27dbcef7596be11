//! What `stress` found.

use super::arena::Arena;
use super::failure::Origin;
use super::log::{Largest, Overflow, SearchLog};
use super::schedule::Schedule;
use crate::model::{Case, Subject, Warning};
use crate::report::details::{self, write_field, write_snippet};
use crate::report::snippet::Room;
use crate::report::{Flags, Rerun, cause};
use crate::terminal::style::{BOLD, DIM, paint};
use crate::terminal::{help, warning};
use std::io::{self, Write};
use xtask_base::text::{self, show_path};
use xtask_base::units::show_duration;
use xtask_judge::{Outcome, Role, Round};

/// An input that the solution failed, or the jury if the verdict is FAIL.
pub(crate) struct Counterexample {
    pub subject: Subject,
    pub origin: Origin,
    /// The input's length before and after shrinking.
    pub first_bytes: u64,
    pub bytes: u64,
    pub was_shrunk: bool,
    pub outcome: Outcome,
    pub saved: Option<Case>,
    /// Whether the round's seed gives its input again.
    pub can_replay: bool,
    /// Whether `judge` would run the solution on the saved case.
    pub can_rerun: bool,
    pub warnings: Vec<Warning>,
}

pub(crate) fn write_pass(
    out: &mut dyn Write,
    arena: &Arena,
    schedule: &Schedule,
    log: &SearchLog,
) -> io::Result<()> {
    let setup = &arena.testbed.setup;
    let reach = match arena.shape() {
        Some(_) => format!("up to {}", describe(arena, &log.largest)),
        None => format!("sizes {} to {}", schedule.sizes.start(), log.largest.size),
    };
    writeln!(
        out,
        "{}: no failure in {} ({}, {reach}, seed {})",
        text::escape(setup.name.as_str()),
        text::count(log.rounds, "round"),
        show_duration(log.elapsed),
        schedule.seed,
    )?;
    let mut remarks = Vec::new();
    if log.different.len() <= log.rounds / 2 {
        remarks
            .push(format!("they had only {}", text::count(log.different.len(), "different input")));
    }
    if log.skipped > 0 {
        remarks.push(format!("skipped as illegal: {}", text::count(log.skipped, "more input")));
    }
    if let Some((time, largest)) = &log.slowest {
        let [time, limit] = [*time, setup.rules.time_limit].map(show_duration);
        remarks.push(format!("slowest run: {time} of {limit}, at {}", describe(arena, largest)));
    }
    remarks.push(describe_checked(arena, log));
    remarks.iter().try_for_each(|remark| writeln!(out, "  {}", paint(DIM, text::escape(remark))))
}

fn describe(arena: &Arena, largest: &Largest) -> String {
    let names =
        arena.shape().map(|shape| shape.shape.describe(&largest.extent)).unwrap_or_default();
    if names.is_empty() { format!("size {}", largest.size) } else { names }
}

fn describe_checked(arena: &Arena, log: &SearchLog) -> String {
    if log.checked == 0 {
        return "answers were not checked, only crashes and limits".into();
    }
    let how = [
        (Role::Checker, "checked by the checker"),
        (Role::Interactor, "checked by the interactor"),
    ];
    let how =
        how.iter().find(|(role, _)| arena.testbed.has(*role)).map_or("compared", |(_, how)| how);
    if log.checked == log.rounds {
        return format!("answers were {how} in every round");
    }
    let mut reach = describe(arena, &log.largest_checked);
    if let Some(shape) = arena.shape() {
        let [checked, all] =
            [&log.largest_checked, &log.largest].map(|it| shape.shape.scale(&it.extent));
        if checked.count > 0 && checked.value < all.value {
            reach += &format!(" and values up to {}", checked.value);
        }
    }
    let reason = match arena.reference {
        Some(rival) if !arena.may_ask(log.largest.size) => {
            format!("the `max-size` of {} allows no more", rival.name)
        }
        _ if log.reference_crash.is_some() => "the reference crashed on a larger input".into(),
        _ => "the reference was too slow for the rest".into(),
    };
    format!("answers were {how} in {}, up to {reach}; {reason}", text::count(log.checked, "round"))
}

/// What is worth knowing although nothing failed.
pub(crate) fn print_warnings(rerun: &Rerun, subject: &Subject, log: &SearchLog) {
    if let Some(failure) = &log.reference_crash {
        warning(cause::describe(&failure.cause).unwrap_or_default());
    }
    for Overflow { panic, round, is_checked } in &log.overflows {
        let finding = if *is_checked {
            "its output was accepted, which shows nothing if the reference overflows too"
        } else {
            "no answer was checked on that input"
        };
        warning(format!("{}; {finding}", cause::describe_overflow(panic)));
        let replay = replay(rerun, subject, *round).switch("debug", true);
        help(format!("unless wrapping is meant, `{replay}` finds a small input for it"));
    }
}

pub(crate) fn write_counterexample(
    out: &mut dyn Write,
    rerun: &Rerun,
    found: &Counterexample,
) -> io::Result<()> {
    let Counterexample { subject, origin, outcome, first_bytes, bytes, .. } = found;
    let name = text::escape(subject.problem.as_str());
    let (title, mut notes) = match origin {
        Origin::Round { number, round } => (
            format!("{name}: failed in round {number}"),
            vec![format!("seed {}, size {}", round.seed, round.size)],
        ),
        Origin::Stored(case) => (format!("{name}: failed on {case}"), Vec::new()),
    };
    if bytes < first_bytes {
        notes.push(format!("shrunk from {first_bytes} to {bytes} bytes"));
    } else if found.was_shrunk && matches!(origin, Origin::Stored(_)) {
        notes.push("no shorter input fails in this way".into());
    }
    let gap = if notes.is_empty() { "" } else { "   " };
    writeln!(out, "{}{gap}{}", paint(BOLD, title), paint(DIM, notes.join(", ")))?;

    details::write_headline(out, outcome)?;
    let evidence = &outcome.evidence;
    write_snippet(out, "input", &evidence.input, Room::USUAL)?;
    write_snippet(out, "expected", &evidence.answer, Room::USUAL)?;
    write_snippet(out, "output", &evidence.output, Room::USUAL)?;
    details::write_diff_of_long_texts(out, outcome)?;
    details::write_rest(out, outcome, Room::USUAL)?;
    if let Origin::Round { round, .. } = origin
        && found.can_replay
    {
        write_field(out, "replay", [replay(rerun, subject, *round).to_string()])?;
    }
    if let Some(case) = &found.saved {
        let files: Vec<_> = case.files().map(|file| show_path(file)).collect();
        write_field(out, "saved", [files.join(", ")])?;
        if found.can_rerun {
            let command = rerun.command("judge", subject).flag("case", Some(&case.name));
            write_field(out, "rerun", [command.to_string()])?;
        }
    }
    if outcome.verdict().blames_solution() {
        details::write_warnings(out, &found.warnings)?;
    }
    Ok(())
}

/// It plays that one round, and so finds the same failure on any machine.
fn replay(rerun: &Rerun, subject: &Subject, round: Round) -> Flags {
    rerun
        .command("stress", subject)
        .and(&rerun.searching)
        .flag("seed", Some(round.seed))
        .flag("size", Some(round.size))
        .flag("rounds", Some(1))
        .switch("no-save", true)
}
