//! The labelled lines under a failure.

use super::diff::{self, Change};
use super::snippet::Room;
use super::{cause, hint};
use crate::model::{Case, Warning};
use crate::terminal::style::{CYAN, DIM, GREEN, RED, YELLOW, paint, verdict_style};
use std::io::{self, Write};
use xtask_base::text::{self, show_path};
use xtask_judge::{Cause, Mismatch, Outcome, Snippet, Verdict};

const INDENT: &str = "       ";
const LABEL_WIDTH: usize = 10;
const COMPILER_LINES: usize = 40;
const COMPILER_COLUMNS: usize = 200;

/// A verdict with its message and details, outside any table.
pub(crate) fn write_outcome(out: &mut dyn Write, outcome: &Outcome) -> io::Result<()> {
    write_headline(out, outcome)?;
    write_evidence(out, outcome)
}

/// A message of several lines is a compiler's, and goes underneath.
pub(crate) fn write_headline(out: &mut dyn Write, outcome: &Outcome) -> io::Result<()> {
    let verdict = paint(verdict_style(outcome.verdict()), format!("{:4}", outcome.verdict()));
    let message = text::escape_lines(&cause::of(outcome).unwrap_or_default());
    let mut lines = message.lines();
    writeln!(out, "  {verdict} {}", lines.next().unwrap_or_default())?;
    for line in lines.by_ref().take(COMPILER_LINES) {
        writeln!(out, "{}", format!("{INDENT}{}", text::clip(line, COMPILER_COLUMNS)).trim_end())?;
    }
    match lines.count() {
        0 => Ok(()),
        more => writeln!(out, "{INDENT}{} {}", text::CUT, text::count(more, "more line")),
    }
}

/// A mismatch is shown as a diff, in place of the two texts. Of many tests, only the failed one is.
pub(crate) fn write_evidence(out: &mut dyn Write, outcome: &Outcome) -> io::Result<()> {
    let evidence = &outcome.evidence;
    let room = Room::USUAL;
    if let Cause::Mismatch(mismatch) = &outcome.cause
        && let Some(test) = &mismatch.test
    {
        write_field(out, &format!("test {}", test.number), room.start(&test.input))?;
        if test.answer.is_short() && test.output.is_short() {
            write_field(out, "expected", room.start(&test.answer))?;
            write_field(out, "output", room.start(&test.output))?;
        } else {
            write_diff(out, mismatch)?;
        }
        return write_rest(out, outcome, room);
    }
    write_snippet(out, "input", &evidence.input, room)?;
    write_input_of_pass(out, outcome, room)?;
    if let Cause::Mismatch(mismatch) = &outcome.cause {
        write_diff(out, mismatch)?;
    } else {
        write_snippet(out, "expected", &evidence.answer, room)?;
        write_snippet(out, "output", &evidence.output, room)?;
    }
    write_rest(out, outcome, room)
}

pub(crate) fn write_input_of_pass(
    out: &mut dyn Write,
    outcome: &Outcome,
    room: Room,
) -> io::Result<()> {
    let Some(pass) = &outcome.evidence.pass else { return Ok(()) };
    write_snippet(out, &format!("input {}", pass.number), &pass.input, room)
}

/// Each text at length, with its file if even that is not all.
pub(crate) fn write_everything(
    out: &mut dyn Write,
    case: &Case,
    outcome: &Outcome,
) -> io::Result<()> {
    let evidence = &outcome.evidence;
    let room = Room::GENEROUS;
    for (label, text, file) in [
        ("input", &evidence.input, Some(&case.input)),
        ("expected", &evidence.answer, case.answer.as_ref()),
    ] {
        write_snippet(out, label, text, room)?;
        if is_cut(text, room) {
            write_field(out, "in full", file.map(|file| show_path(file)))?;
        }
    }
    write_input_of_pass(out, outcome, room)?;
    write_snippet(out, "output", &evidence.output, room)?;
    write_diff_of_long_texts(out, outcome)?;
    write_rest(out, outcome, room)
}

/// Short texts are compared at a glance.
pub(crate) fn write_diff_of_long_texts(out: &mut dyn Write, outcome: &Outcome) -> io::Result<()> {
    const GLANCE_LINES: usize = 8;
    let mut texts = outcome.evidence.answer.iter().chain(&outcome.evidence.output);
    match &outcome.cause {
        Cause::Mismatch(mismatch)
            if !texts.all(|text| text.fits(GLANCE_LINES, Snippet::SHORT_LINE_BYTES)) =>
        {
            write_diff(out, mismatch)
        }
        _ => Ok(()),
    }
}

/// Each on one line, which an editor can follow to its place.
pub(crate) fn write_warnings(out: &mut dyn Write, warnings: &[Warning]) -> io::Result<()> {
    const MOST_SHOWN: usize = 5;
    let label = paint(YELLOW.bold(), "warning");
    for Warning { message, file, line, column } in warnings.iter().take(MOST_SHOWN) {
        let message = text::clip(&text::escape(message), COMPILER_COLUMNS);
        writeln!(out, "  {label}: {}:{line}:{column}: {message}", show_path(file))?;
    }
    if warnings.len() > MOST_SHOWN {
        writeln!(out, "  {label}: and {} more from the compiler", warnings.len() - MOST_SHOWN)?;
    }
    Ok(())
}

fn is_cut(text: &Option<Snippet>, room: Room) -> bool {
    text.as_ref().is_some_and(|text| !room.holds(text))
}

fn write_diff(out: &mut dyn Write, mismatch: &Mismatch) -> io::Result<()> {
    let mut lines = vec![paint(DIM, "(- expected, + got)")];
    for (change, line) in diff::rows(mismatch) {
        lines.push(match change {
            Change::Same => format!("  {line}"),
            Change::Expected => paint(GREEN, format!("- {line}")),
            Change::Got => paint(RED, format!("+ {line}")),
            Change::Marks => paint(YELLOW, format!("  {line}")),
        });
    }
    write_field(out, "diff", lines)
}

/// Everything that follows the outputs.
pub(crate) fn write_rest(out: &mut dyn Write, outcome: &Outcome, room: Room) -> io::Result<()> {
    let evidence = &outcome.evidence;
    if let Some(transcript) = &evidence.transcript {
        let lines = room.end(transcript);
        let legend = if lines.is_empty() { "(nothing was sent)" } else { "(> sent, < received)" };
        write_field(out, "dialogue", [paint(DIM, legend)].into_iter().chain(lines))?;
    }
    if evidence.transcript.is_some() || is_cut(&evidence.output, room) {
        write_field(out, "in full", evidence.file.as_deref().map(show_path))?;
    }
    if let Some(stderr) = &evidence.stderr {
        let lines = room.stderr(stderr);
        if outcome.verdict() != Verdict::Fail {
            write_field(out, "stderr", lines)?;
        } else if lines.len() > 1 {
            // A single line is in the message already.
            write_field(out, "jury said", lines)?;
        }
    }
    if is_cut(&evidence.stderr, room) {
        write_field(out, "in full", evidence.stderr_file.as_deref().map(show_path))?;
    }
    let hint = hint::best(outcome).unwrap_or_default();
    write_field(out, "hint", hint.lines().map(|line| paint(CYAN, line)))
}

pub(crate) fn write_snippet(
    out: &mut dyn Write,
    label: &str,
    snippet: &Option<Snippet>,
    room: Room,
) -> io::Result<()> {
    match snippet {
        Some(snippet) if snippet.bytes.is_empty() => {
            write_field(out, label, [paint(DIM, "(empty)")])
        }
        Some(snippet) => write_field(out, label, room.start(snippet)),
        None => Ok(()),
    }
}

pub(crate) fn write_field(
    out: &mut dyn Write,
    label: &str,
    lines: impl IntoIterator<Item = String>,
) -> io::Result<()> {
    let mut label = paint(DIM, format!("{:LABEL_WIDTH$}", format!("{label}:")));
    for line in lines {
        writeln!(out, "{}", format!("{INDENT}{label} {line}").trim_end())?;
        label = " ".repeat(LABEL_WIDTH);
    }
    Ok(())
}
