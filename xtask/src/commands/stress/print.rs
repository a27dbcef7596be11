//! What `stress` found.

use super::arena::Arena;
use super::args::Args;
use super::failure::{Draw, Origin};
use super::log::{Largest, MOST_DIFFERENT, Overflow, SearchLog};
use super::schedule::Schedule;
use super::shrink::Shrinking;
use crate::model::{Case, Spelling, Subject, Warning};
use crate::report::details::{self, write_field, write_snippet};
use crate::report::snippet::Room;
use crate::report::{Flags, cause};
use crate::terminal::style::{BOLD, DIM, paint};
use crate::terminal::{help, warning};
use std::io::{self, Write};
use xtask_base::text::{self, show_path};
use xtask_base::units::show_duration;
use xtask_judge::{Outcome, Role};

/// An input that the solution failed, or the jury if the verdict is FAIL.
pub(crate) struct Counterexample {
    pub subject: Subject,
    pub origin: Origin,
    /// The input's length before and after shrinking.
    pub first_bytes: u64,
    pub bytes: u64,
    /// `None` if it was not tried.
    pub shrinking: Option<Shrinking>,
    pub outcome: Outcome,
    pub saved: Option<Case>,
    /// That of the search, if it gives the input again.
    pub seed: Option<u64>,
    /// Whether `judge` would run the solution on the saved case.
    pub can_rerun: bool,
    pub warnings: Vec<Warning>,
}

pub(crate) fn write_pass(
    out: &mut dyn Write,
    arena: &Arena,
    schedule: &Schedule,
    log: &SearchLog,
    is_exhaustive: bool,
) -> io::Result<()> {
    let setup = &arena.testbed.setup;
    let seed = if is_exhaustive { String::new() } else { format!(", seed {}", schedule.seed) };
    let reach = match arena.shape() {
        Some(_) => format!("up to {}", describe(arena, &log.largest)),
        None => format!("sizes {} to {}", schedule.sizes.start(), log.largest.size),
    };
    writeln!(
        out,
        "{}: no failure in {} ({}, {reach}{seed})",
        text::escape(setup.name.as_str()),
        text::count(log.rounds, "round"),
        show_duration(log.elapsed),
    )?;
    let mut remarks = Vec::new();
    if log.different.len() <= log.rounds.min(MOST_DIFFERENT) / 2 && log.covered.is_none() {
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
    if log.packed_tests > 0 {
        remarks.push(format!("small tests, many to a round: {}", text::grouped(log.packed_tests)));
    }
    remarks.push(describe_checked(arena, log));
    for remark in remarks {
        writeln!(out, "  {}", paint(DIM, text::escape(remark)))?;
    }
    describe_sweep(arena, log).map_or(Ok(()), |claim| writeln!(out, "  {}", text::escape(claim)))
}

/// Such as "every input with n ≤ 6 agrees (50,069 tests)".
fn describe_sweep(arena: &Arena, log: &SearchLog) -> Option<String> {
    let (coverage, count) = log.covered.as_ref().filter(|(_, count)| *count > 0)?;
    let testbed = arena.testbed;
    let bounds =
        testbed.setup.overrides.bounds.iter().map(|it| format!("{} in {}", it.name, it.range));
    let limits: Vec<_> = coverage.limits.iter().cloned().chain(bounds).collect();
    let scope = match limits.split_last() {
        None => String::new(),
        Some((only, [])) => format!(" with {only}"),
        Some((last, others)) => format!(" with {} and {last}", others.join(", ")),
    };
    let legal = if log.skipped > 0 { " legal" } else { "" };
    let finding = if !arena.checks_answers() {
        "keeps the limits"
    } else if testbed.has(Role::Checker) || testbed.has(Role::Interactor) {
        "is accepted"
    } else {
        "agrees"
    };
    let noun = if log.is_packed { "test" } else { "input" };
    let plural = if *count == 1 { "" } else { "s" };
    Some(format!("every{legal} input{scope} {finding} ({} {noun}{plural})", text::grouped(*count)))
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
pub(crate) fn print_warnings(args: &Args, seed: u64, subject: &Subject, log: &SearchLog) {
    if let Some(failure) = &log.reference_crash {
        warning(cause::of(failure).unwrap_or_default());
    }
    for Overflow { panic, draw, is_checked } in &log.overflows {
        let finding = if *is_checked {
            "its output was accepted, which shows nothing if the reference overflows too"
        } else {
            "no answer was checked on that input"
        };
        warning(format!("{}; {finding}", cause::describe_overflow(panic)));
        let replay = replay(args, seed, subject, *draw).switch("debug", true);
        help(format!("unless wrapping is meant, `{replay}` finds a small input for it"));
    }
}

pub(crate) fn write_counterexample(
    out: &mut dyn Write,
    args: &Args,
    found: &Counterexample,
) -> io::Result<()> {
    let Counterexample { subject, origin, outcome, first_bytes, bytes, .. } = found;
    let name = text::escape(subject.problem.as_str());
    let (title, mut notes) = match origin {
        Origin::Round { number, draw } => {
            let how = match draw {
                Draw::Random(round) => format!("seed {}, size {}", round.seed, round.size),
                Draw::Pattern(pattern, size) => format!("pattern {pattern}, size {size}"),
                Draw::Swept => "among the smallest inputs".into(),
                Draw::Packed => "among many small tests".into(),
            };
            (format!("{name}: failed in round {number}"), vec![how])
        }
        Origin::Stored(case) => (format!("{name}: failed on {case}"), Vec::new()),
    };
    if bytes < first_bytes {
        notes.push(format!("shrunk from {first_bytes} to {bytes} bytes"));
    } else if found.shrinking == Some(Shrinking::Finished) && matches!(origin, Origin::Stored(_)) {
        notes.push("no shorter input fails in this way".into());
    }
    if found.shrinking == Some(Shrinking::StoppedShort) {
        notes.push("shrinking stopped short".into());
    }
    let gap = if notes.is_empty() { "" } else { "   " };
    writeln!(out, "{}{gap}{}", paint(BOLD, title), paint(DIM, notes.join(", ")))?;

    details::write_headline(out, outcome)?;
    let evidence = &outcome.evidence;
    write_snippet(out, "input", &evidence.input, Room::USUAL)?;
    details::write_input_of_pass(out, outcome, Room::USUAL)?;
    write_snippet(out, "expected", &evidence.answer, Room::USUAL)?;
    write_snippet(out, "output", &evidence.output, Room::USUAL)?;
    details::write_diff_of_long_texts(out, outcome)?;
    details::write_rest(out, outcome, Room::USUAL)?;
    if let Origin::Round { draw, .. } = origin
        && let Some(seed) = found.seed
    {
        write_field(out, "replay", [replay(args, seed, subject, *draw).to_string()])?;
    }
    if let Some(case) = &found.saved {
        let files: Vec<_> = case.files().map(|file| show_path(file)).collect();
        write_field(out, "saved", [files.join(", ")])?;
        if found.can_rerun {
            let command = args.rerun().command("judge", subject).flag("case", Some(&case.name));
            write_field(out, "rerun", [command.to_string()])?;
        }
    }
    if outcome.verdict().blames_solution() {
        details::write_warnings(out, &found.warnings)?;
    }
    Ok(())
}

pub(crate) fn shrink_command(args: &Args, subject: &Subject, case: &str) -> Flags {
    let rerun = args.rerun();
    rerun.command("stress", subject).and(&rerun.searching).flag("case", Some(case))
}

/// A random round is played alone, and so fails on any machine. Any other needs the search that
/// led to it.
fn replay(args: &Args, seed: u64, subject: &Subject, draw: Draw) -> Flags {
    let rerun = args.rerun();
    let command = rerun.command("stress", subject).and(&rerun.searching);
    let time = args.duration.map(|time| time.0.spell());
    let command = match draw {
        Draw::Random(round) => command
            .flag("seed", Some(round.seed))
            .flag("size", Some(round.size))
            .flag("rounds", Some(1)),
        _ if args.exhaustive => command.switch("exhaustive", true),
        _ => command.flag("seed", Some(seed)).flag("max-size", args.max_size).flag("for", time),
    };
    command.switch("no-save", true)
}
