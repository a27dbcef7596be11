//! The rows of `judge --format json`.

use crate::model::{Case, SuiteEvent, SuiteHeading, Warning};
use crate::report::json::{Field, outcome_fields, subject_fields, write_row, write_summary};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::PathBuf;
use xtask_judge::Outcome;

#[derive(Default)]
pub(crate) struct Rows {
    /// Of the solution that is being judged.
    heading: Option<SuiteHeading>,
}

impl Rows {
    pub(crate) fn write(&mut self, out: &mut dyn Write, event: SuiteEvent) -> io::Result<()> {
        match (event, &self.heading) {
            (SuiteEvent::Start(heading), _) => {
                self.heading = Some(heading);
                Ok(())
            }
            (SuiteEvent::Judged { case, outcome }, Some(heading)) => {
                write_row(out, "case", &case_fields(heading, case.as_ref(), &outcome))
            }
            (SuiteEvent::End { unmet: true }, Some(heading)) => {
                let mut fields = subject_fields(&heading.subject);
                fields.push(("expected", json!(heading.expected.code())));
                write_row(out, "unmet", &fields)
            }
            (SuiteEvent::Summary(summary), _) => write_summary(out, summary),
            (SuiteEvent::Judged { .. } | SuiteEvent::End { .. }, _) => Ok(()),
        }
    }
}

fn case_fields(heading: &SuiteHeading, case: Option<&Case>, outcome: &Outcome) -> Vec<Field> {
    let mut fields = subject_fields(&heading.subject);
    fields.push(("case", json!(case.map(|case| &case.name))));
    fields.push(("expected", json!(heading.expected.code())));
    fields.extend(outcome_fields(outcome));
    let warnings: &[Warning] =
        if outcome.verdict().blames_solution() { &heading.warnings } else { &[] };
    fields.extend([
        ("input_path", path(case.map(|case| &case.input))),
        ("answer_path", path(case.and_then(|case| case.answer.as_ref()))),
        ("output_path", path(outcome.evidence.file.as_ref())),
        ("stderr_path", path(outcome.evidence.stderr_file.as_ref())),
        ("warnings", warnings.iter().map(warning).collect()),
    ]);
    fields
}

fn warning(Warning { message, file, line, column }: &Warning) -> Value {
    json!({ "message": message, "path": path(Some(file)), "line": line, "column": column })
}

fn path(path: Option<&PathBuf>) -> Value {
    json!(path.map(|path| path.to_string_lossy()))
}
