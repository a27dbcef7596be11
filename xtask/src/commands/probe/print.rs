//! The table that `probe` prints, and its JSON rows.

use super::growth::Growth;
use crate::model::{Outcome, Round, Rules, Subject, Summary, Verdict, Warning};
use crate::report::{Flags, Format, cause, details, hint, json, table};
use crate::terminal::Stream;
use crate::terminal::style::{CYAN, DIM, GREEN, RED, YELLOW, pad, paint, verdict_style, widest};
use crate::text;
use crate::units::show_duration;
use anyhow::Result;
use serde_json::json;
use std::io::{self, Write};

const VERDICT_WIDTH: usize = 5;

pub struct Probed {
    pub name: String,
    pub input: ProbeInput,
    pub outcome: Outcome,
    pub growth: Option<Growth>,
    /// Whether the validator rejected every input in this pattern. The outcome is then its FAIL.
    pub is_skipped: bool,
}

pub enum ProbeInput {
    /// The shape's pattern of that name.
    Pattern,
    Generator(Round),
}

pub struct Table {
    pub format: Format,
    pub subject: Subject,
    pub names: Vec<String>,
    pub warnings: Vec<Warning>,
    /// What `gen` must be told to make the same inputs.
    pub gen_flags: Flags,
}

impl Table {
    pub fn start(&self, rules: &Rules) -> Result<()> {
        Stream::Stdout.print(|out| match self.format {
            Format::Human => table::write_title(out, &self.subject, rules, Verdict::Accepted),
            Format::Json => Ok(()),
        })
    }

    pub fn row(&self, probed: &Probed) -> Result<()> {
        let command = input_command(self, probed);
        Stream::Stdout.print(|out| match self.format {
            Format::Human => write_row(out, self, probed, &command),
            Format::Json => write_json(out, self, probed, &command),
        })
    }

    pub fn end(&self, summary: Summary) -> Result<()> {
        Stream::Stdout.print(|out| match self.format {
            Format::Human => write_summary(out, self, summary),
            Format::Json => json::write_summary(out, summary),
        })
    }
}

/// The command that prints the input.
fn input_command(table: &Table, probed: &Probed) -> Flags {
    let command = Flags::command("gen", &table.subject.problem).and(&table.gen_flags);
    match probed.input {
        ProbeInput::Pattern => command.flag("pattern", Some(&probed.name)),
        ProbeInput::Generator(round) => {
            command.flag("seed", Some(round.seed)).flag("size", Some(round.size))
        }
    }
}

fn write_row(
    out: &mut dyn Write,
    table: &Table,
    probed: &Probed,
    command: &Flags,
) -> io::Result<()> {
    let outcome = &probed.outcome;
    let verdict = outcome.verdict();
    let (style, label) = match verdict {
        _ if probed.is_skipped => (YELLOW, "skip"),
        _ if verdict.is_pass() => (GREEN.bold(), "ok"),
        _ => (verdict_style(verdict), verdict.code()),
    };
    let above = if verdict == Verdict::TimeLimit { "> " } else { "" };
    let row = format!(
        "  {} {}  {:>8}  {:>9}   {}",
        paint(style, pad(label, VERDICT_WIDTH)),
        pad(&probed.name, widest(&table.names)),
        outcome.usage.map_or("-".into(), |usage| format!("{above}{}", show_duration(usage.time()))),
        outcome.usage.and_then(|usage| usage.peak).map_or("-".into(), |peak| peak.to_string()),
        text::escape(describe(probed)),
    );
    writeln!(out, "{}", row.trim_end())?;
    if verdict.is_pass() || probed.is_skipped {
        return Ok(());
    }
    let indent = " ".repeat(VERDICT_WIDTH + 3);
    if let Some(hint) = hint::best(outcome) {
        writeln!(out, "{indent}{}   {}", paint(DIM, "hint:"), paint(CYAN, hint))?;
    }
    writeln!(out, "{indent}{}  {command}", paint(DIM, "input:"))
}

fn describe(probed: &Probed) -> String {
    if let Some(Growth { name, exponent, count, estimate }) = &probed.growth {
        let estimate = match estimate.as_secs_f64() {
            seconds @ ..600.0 => format!("{seconds:.0} s"),
            seconds @ ..36_000.0 => format!("{:.0} min", seconds / 60.0),
            seconds => format!("{:.0} h", seconds / 3600.0),
        };
        format!("time grows as {name}^{exponent:.1}: about {estimate} at {name} = {count}")
    } else if let Some(panic) = probed.outcome.overflow() {
        cause::describe_overflow(panic)
    } else if probed.outcome.verdict().is_pass() {
        String::new()
    } else {
        cause::describe(&probed.outcome.cause).unwrap_or_default()
    }
}

fn write_summary(out: &mut dyn Write, table: &Table, summary: Summary) -> io::Result<()> {
    let Summary { passed, failed, .. } = summary;
    let inputs = text::count(passed + failed, "input");
    if failed > 0 {
        details::write_warnings(out, &table.warnings)?;
        writeln!(out, "\n{}", paint(RED.bold(), format!("{failed} of {inputs} failed")))
    } else if passed == 0 {
        writeln!(out, "\n{}", paint(YELLOW.bold(), "no input was run"))
    } else {
        let finding = paint(GREEN.bold(), format!("{inputs} kept the limits"));
        writeln!(
            out,
            "\n{finding}; that is evidence, not proof, and it says nothing of the answers"
        )
    }
}

fn write_json(
    out: &mut dyn Write,
    table: &Table,
    probed: &Probed,
    command: &Flags,
) -> io::Result<()> {
    let growth = probed.growth.as_ref().map(|growth| {
        json!({ "name": growth.name, "exponent": growth.exponent, "count": growth.count, "estimate_ms": growth.estimate.as_secs_f64() * 1000.0 })
    });
    let mut fields = json::subject_fields(&table.subject);
    fields.push(("pattern", json!(probed.name)));
    fields.extend(json::outcome_fields(&probed.outcome));
    fields.extend([
        ("skipped", json!(probed.is_skipped)),
        ("growth", json!(growth)),
        ("input_command", json!(command.to_string())),
    ]);
    json::write_row(out, "probe", &fields)
}
