//! The table that `probe` prints, and its JSON rows.

use super::growth::Growth;
use super::log::{ProbeLog, Record};
use super::stage::{Stage, StageProgress};
use super::trial::{Coverage, Maker, Probed};
use crate::commands::inputs::FIRST_ROUND;
use crate::model::{Subject, Summary, Warning};
use crate::report::{Flags, Format, cause, details, hint, json, table};
use crate::terminal::style::{CYAN, DIM, GREEN, RED, YELLOW, pad, paint, verdict_style};
use crate::terminal::{self, Stream};
use crate::testbed::Testbed;
use anyhow::Result;
use serde_json::json;
use std::io::{self, Write};
use xtask_base::text;
use xtask_base::units::show_duration;
use xtask_judge::{Role, Rules, Verdict};

const VERDICT_WIDTH: usize = 5;
/// Room for the name of a stage.
const LEAST_NAME_WIDTH: usize = 16;
/// A site's machine may be slower, and its tests less kind.
const SAFE_SHARE: f64 = 0.7;

pub(crate) struct Table {
    format: Format,
    /// Whether the inputs that passed get rows too.
    shows_passes: bool,
    subject: Subject,
    rules: Rules,
    name_width: usize,
    warnings: Vec<Warning>,
    has_overflow_checks: bool,
    /// Whether the jury can rule on an output by itself.
    checks_outputs: bool,
    gen_command: Flags,
    /// What makes `gen` take the shape and not the generator.
    shape_flag: Flags,
}

impl Table {
    /// `gen_flags` are what `gen` must be told to make the same inputs.
    pub(crate) fn new(
        format: Format,
        testbed: &Testbed,
        listed: &[Maker],
        gen_flags: Flags,
        shows_passes: bool,
    ) -> Self {
        let solution = &testbed.solutions[0];
        let subject = testbed.subject(solution);
        let is_outranked = testbed.has(Role::Generator) && testbed.setup.overrides.shape.is_none();
        let shape = testbed.shape.as_ref().filter(|_| is_outranked);
        let widths = listed.iter().map(|maker| maker.to_string().len());
        Self {
            format,
            shows_passes,
            rules: testbed.rules_of(solution),
            name_width: widths.fold(LEAST_NAME_WIDTH, usize::max),
            warnings: solution.warnings(),
            has_overflow_checks: solution.guarded.is_some(),
            checks_outputs: testbed.needs_no_answer(),
            gen_command: Flags::command("gen", &subject.problem).and(&gen_flags),
            shape_flag: Flags::default().flag("shape", shape.map(|it| text::show_path(it.path()))),
            subject,
        }
    }

    pub(crate) fn start(&self) -> Result<()> {
        Stream::Stdout.print(|out| match self.format {
            Format::Human => table::write_title(out, &self.subject, &self.rules, Verdict::Accepted),
            Format::Json => Ok(()),
        })
    }

    pub(crate) fn row(&self, stage: Stage, probed: &Probed, growth: Option<&Growth>) -> Result<()> {
        let explains_the_end = probed.coverage != Coverage::Full && probed.maker.is_plain_random();
        Stream::Stdout.print(|out| match self.format {
            Format::Json => self.write_json(out, probed, growth),
            Format::Human if probed.has_failed() => self.write_failure(out, probed, growth),
            Format::Human
                if stage == Stage::Patterns && (self.shows_passes || explains_the_end) =>
            {
                self.write_row(out, probed, &probed.maker.to_string(), &describe(probed, None))
            }
            Format::Human => Ok(()),
        })
    }

    /// One row for all that a later stage has passed.
    pub(crate) fn stage(&self, stage: Stage, progress: &StageProgress) -> Result<()> {
        let noun = match stage {
            _ if !self.shows_passes => return Ok(()),
            Stage::Patterns => return Ok(()),
            Stage::Corners => "corner",
            Stage::Burst => "small input",
            Stage::Climb => "variation",
            Stage::Breeding => "mixture",
        };
        let (Format::Human, Some(slowest)) = (self.format, &progress.slowest) else {
            return Ok(());
        };
        let remark = format!("slowest: {}", slowest.maker);
        Stream::Stdout
            .print(|out| self.write_row(out, slowest, &text::count(progress.passed, noun), &remark))
    }

    pub(crate) fn end(&self, log: &ProbeLog) -> Result<()> {
        Stream::Stdout.print(|out| match self.format {
            Format::Human => self.write_summary(out, log),
            Format::Json => json::write_summary(out, log.summary),
        })?;
        if log.summary.failed == 0 {
            self.warn(log);
        }
        Ok(())
    }

    /// The command that prints the input.
    fn input_command(&self, maker: &Maker) -> Flags {
        let command = self.gen_command.clone();
        let (command, round) = match maker {
            Maker::Design(design, seed) => {
                let seed = Some(seed).filter(|&&seed| seed != FIRST_ROUND.seed);
                return command.flag("pattern", Some(design)).flag("seed", seed);
            }
            Maker::Shape(round) => (command.and(&self.shape_flag), round),
            Maker::Generator(round) => (command, round),
        };
        command.flag("seed", Some(round.seed)).flag("size", Some(round.size))
    }

    fn write_row(
        &self,
        out: &mut dyn Write,
        probed: &Probed,
        name: &str,
        remark: &str,
    ) -> io::Result<()> {
        let verdict = probed.outcome.verdict();
        let (style, label) = match probed.coverage {
            _ if probed.has_failed() => (verdict_style(verdict), verdict.code()),
            Coverage::Skipped => (YELLOW, "skip"),
            Coverage::Short => (YELLOW, "short"),
            Coverage::Full => (GREEN.bold(), "ok"),
        };
        let usage = probed.outcome.usage;
        let above = if probed.is_too_slow() { "> " } else { "" };
        let row = format!(
            "  {} {}  {:>8}  {:>9}   {}",
            paint(style, pad(label, VERDICT_WIDTH)),
            pad(name, self.name_width),
            usage.map_or("-".into(), |usage| format!("{above}{}", show_duration(usage.time()))),
            usage.and_then(|usage| usage.peak).map_or("-".into(), |peak| peak.to_string()),
            text::escape(remark),
        );
        writeln!(out, "{}", row.trim_end())
    }

    fn write_failure(
        &self,
        out: &mut dyn Write,
        probed: &Probed,
        growth: Option<&Growth>,
    ) -> io::Result<()> {
        self.write_row(out, probed, &probed.maker.to_string(), &describe(probed, growth))?;
        let indent = " ".repeat(VERDICT_WIDTH + 3);
        if let Some(hint) = hint::best(&probed.outcome) {
            writeln!(out, "{indent}{}   {}", paint(DIM, "hint:"), paint(CYAN, hint))?;
        }
        writeln!(out, "{indent}{}  {}", paint(DIM, "input:"), self.input_command(&probed.maker))
    }

    fn write_summary(&self, out: &mut dyn Write, log: &ProbeLog) -> io::Result<()> {
        let Summary { passed, failed, .. } = log.summary;
        let inputs = text::count(passed + failed, "input");
        if failed > 0 {
            details::write_warnings(out, &self.warnings)?;
            return writeln!(
                out,
                "\n{}",
                paint(RED.bold(), format!("{failed} of {inputs} failed"))
            );
        }
        let (Some(slowest), Some(largest), None) = (&log.slowest, &log.largest, log.shortfall)
        else {
            return writeln!(out, "\n{}", paint(YELLOW.bold(), "the limits could not be probed"));
        };
        if self.shows_passes {
            writeln!(out)?;
        }
        writeln!(
            out,
            "{}  {}, {}",
            paint(DIM, "slowest:"),
            show_duration(slowest.amount),
            place(slowest)
        )?;
        writeln!(out, "{}  {}, {}", paint(DIM, "largest:"), largest.amount, place(largest))?;
        let overflow = if self.has_overflow_checks {
            "and nothing overflowed"
        } else {
            "with no overflow checks"
        };
        let finding = paint(GREEN.bold(), format!("{inputs} kept the limits"));
        let unchecked = if self.checks_outputs { "" } else { "; no answer was checked" };
        let left_out = match log.summary.unchecked {
            0 => String::new(),
            count => format!("; illegal or far below the limits: {count} more"),
        };
        writeln!(out, "{finding}, {overflow}{unchecked}{left_out}\nthat is evidence, not proof")
    }

    fn warn(&self, log: &ProbeLog) {
        let warn = |what: &str, share: f64, maker: &Maker| {
            if share > SAFE_SHARE {
                terminal::warning(format!(
                    "{maker} used {:.0}% of the {what} limit",
                    share * 100.0
                ));
            }
        };
        if let Some(Record { amount, maker, .. }) = &log.slowest {
            warn("time", amount.div_duration_f64(self.rules.time_limit), maker);
        }
        if let Some(Record { amount, maker, .. }) = &log.hungriest {
            warn("memory", amount.0 as f64 / self.rules.memory_limit.0 as f64, maker);
        }
        match log.shortfall {
            Some(Coverage::Short) => terminal::help(
                "a `require` holds only for small random inputs; say it with ranges, or add a generator",
            ),
            Some(_) => terminal::help(
                "large random inputs are called illegal; narrow the shape, or add a generator",
            ),
            None => {}
        }
    }

    fn write_json(
        &self,
        out: &mut dyn Write,
        probed: &Probed,
        growth: Option<&Growth>,
    ) -> io::Result<()> {
        let growth = growth.map(|Growth { name, exponent, count, estimate }| {
            let estimate_ms = estimate.as_secs_f64() * 1000.0;
            json!({ "name": name, "exponent": exponent, "count": count, "estimate_ms": estimate_ms })
        });
        let mut fields = json::subject_fields(&self.subject);
        fields.push(("pattern", json!(probed.maker.to_string())));
        fields.extend(json::outcome_fields(&probed.outcome));
        fields.extend([
            ("skipped", json!(probed.coverage == Coverage::Skipped)),
            ("short", json!(probed.coverage == Coverage::Short)),
            ("input_bytes", json!(probed.bytes)),
            ("growth", json!(growth)),
            ("input_command", json!(self.input_command(&probed.maker).to_string())),
        ]);
        json::write_row(out, "probe", &fields)
    }
}

/// Such as `on sorted (n = 1000)`.
fn place<T>(Record { maker, size, .. }: &Record<T>) -> String {
    if size.is_empty() { format!("on {maker}") } else { format!("on {maker} ({size})") }
}

fn describe(probed: &Probed, growth: Option<&Growth>) -> String {
    if let Some(Growth { name, exponent, count, estimate }) = growth {
        let estimate = match estimate.as_secs_f64() {
            seconds @ ..600.0 => format!("{seconds:.0} s"),
            seconds @ ..36_000.0 => format!("{:.0} min", seconds / 60.0),
            seconds => format!("{:.0} h", seconds / 3600.0),
        };
        return format!("time grows as {name}^{exponent:.1}: about {estimate} at {name} = {count}");
    }
    let cause = match probed.outcome.overflow() {
        Some(panic) => Some(cause::describe_overflow(panic)),
        None if probed.outcome.verdict().is_pass() => None,
        None => cause::of(&probed.outcome),
    };
    let parts = [probed.size.clone(), cause.unwrap_or_default()];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
}
