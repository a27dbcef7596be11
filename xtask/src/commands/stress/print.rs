//! What `stress` found.

use super::findings::{Ceiling, Counterexample, Coverage, Origin};
use crate::model::{Round, Subject};
use crate::report::details::{self, write_field, write_snippet};
use crate::report::snippet::Room;
use crate::report::{Flags, Rerun, cause};
use crate::terminal::style::{BOLD, DIM, paint};
use crate::terminal::{help, warning};
use crate::text::{self, show_path};
use crate::units::show_duration;
use std::io::{self, Write};

pub fn write_coverage(out: &mut dyn Write, coverage: &Coverage) -> io::Result<()> {
    let Coverage { seed, least_size, largest_size, .. } = coverage;
    writeln!(
        out,
        "{}: no failure in {} ({}, sizes {least_size} to {largest_size}, seed {seed})",
        text::escape(coverage.subject.problem.as_str()),
        text::count(coverage.rounds, "round"),
        show_duration(coverage.elapsed),
    )?;
    let mut remarks = Vec::new();
    if coverage.checked < coverage.rounds && (coverage.checked > 0 || coverage.ceiling.is_some()) {
        remarks.push(describe_checked(coverage));
    }
    if coverage.skipped > 0 {
        remarks.push(format!(
            "the validator rejected {}",
            text::count(coverage.skipped, "more input")
        ));
    }
    if let Some((time, round)) = coverage.slowest {
        let limit = show_duration(coverage.time_limit);
        remarks.push(format!(
            "slowest run: {} of {limit}, at size {}",
            show_duration(time),
            round.size
        ));
    }
    remarks.iter().try_for_each(|remark| writeln!(out, "  {}", paint(DIM, remark)))
}

fn describe_checked(coverage: &Coverage) -> String {
    let reason = match &coverage.ceiling {
        Some(Ceiling::Setting(rival)) => format!("the `max-size` of {rival} allows no more"),
        Some(Ceiling::Crashed(_)) => "the reference crashed on a larger input".into(),
        Some(Ceiling::Slow) | None => "the reference was too slow for the rest".into(),
    };
    let rounds = text::count(coverage.checked, "round");
    format!("answers were compared in {rounds}, up to size {}; {reason}", coverage.largest_checked)
}

/// What is worth knowing although nothing failed.
pub fn print_warnings(rerun: &Rerun, coverage: &Coverage) {
    if let Some(Ceiling::Crashed(failure)) = &coverage.ceiling {
        warning(cause::describe(&failure.cause).unwrap_or_default());
    }
    for (panic, round) in &coverage.overflows {
        warning(format!("{}; no wrong answer came of it", cause::describe_overflow(panic)));
        let replay = replay(rerun, &coverage.subject, *round).switch("debug", true);
        help(format!("unless wrapping is meant, `{replay}` finds a small input for it"));
    }
}

pub fn write_counterexample(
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
    } else if matches!(origin, Origin::Stored(_)) && outcome.verdict().blames_solution() {
        notes.push("no shorter input fails in this way".into());
    }
    writeln!(out, "{}   {}", paint(BOLD, title), paint(DIM, notes.join(", ")))?;

    details::write_headline(out, outcome)?;
    let evidence = &outcome.evidence;
    write_snippet(out, "input", &evidence.input, Room::USUAL)?;
    write_snippet(out, "expected", &evidence.answer, Room::USUAL)?;
    write_snippet(out, "output", &evidence.output, Room::USUAL)?;
    details::write_diff_of_long_texts(out, outcome)?;
    details::write_rest(out, outcome, Room::USUAL)?;
    if let Origin::Round { round, .. } = origin {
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
