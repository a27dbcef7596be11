//! Results as JSON Lines. The format is public: add fields and types, but change none.

use super::{cause, hint};
use crate::model::{Subject, Summary};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::time::Duration;
use xtask_judge::{Cause, Outcome};

/// A key and its value. A row's fields keep their order, for the people who read them.
pub(crate) type Field = (&'static str, Value);

pub(crate) fn subject_fields(subject: &Subject) -> Vec<Field> {
    vec![
        ("problem", json!(subject.problem.as_str())),
        ("solution", json!(subject.solution.as_str())),
    ]
}

pub(crate) fn write_summary(out: &mut dyn Write, summary: Summary) -> io::Result<()> {
    let Summary { passed, failed, unchecked } = summary;
    let fields =
        [("passed", json!(passed)), ("failed", json!(failed)), ("unchecked", json!(unchecked))];
    write_row(out, "summary", &fields)
}

pub(crate) fn outcome_fields(outcome: &Outcome) -> Vec<Field> {
    let millis = |duration: Duration| duration.as_micros() as f64 / 1000.0;
    let usage = outcome.usage;
    let mut message = cause::of(outcome);
    let hint = hint::best(outcome);
    if let (Some(message), Some(hint)) = (&mut message, &hint) {
        *message += &format!("\nhint: {hint}");
    }
    let test = match &outcome.cause {
        Cause::Mismatch(mismatch) => mismatch.test.as_ref().map(|test| test.number),
        _ => None,
    };
    vec![
        ("verdict", json!(outcome.verdict().code())),
        ("cpu_ms", json!(usage.and_then(|usage| usage.cpu).map(millis))),
        ("wall_ms", json!(usage.map(|usage| millis(usage.wall)))),
        ("peak_kib", json!(usage.and_then(|usage| usage.peak).map(|peak| peak.0 >> 10))),
        ("message", json!(message)),
        ("hint", json!(hint)),
        ("test", json!(test)),
        ("pass", json!(outcome.evidence.pass.as_ref().map(|pass| pass.number))),
        ("queries", json!(outcome.queries)),
    ]
}

pub(crate) fn write_error(out: &mut dyn Write, error: &anyhow::Error) -> io::Result<()> {
    let fields =
        [("message", json!(format!("{error:#}"))), ("help", json!(xtask_base::error::help(error)))];
    write_row(out, "error", &fields)
}

pub(crate) fn write_row(out: &mut dyn Write, kind: &str, fields: &[Field]) -> io::Result<()> {
    write!(out, "{{\"type\":\"{kind}\"")?;
    for (key, value) in fields {
        write!(out, ",\"{key}\":{value}")?;
    }
    writeln!(out, "}}")
}
