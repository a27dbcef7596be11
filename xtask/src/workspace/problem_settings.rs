//! `[package.metadata.judge]`.

use super::table::{self, Table};
use crate::model::Spelling as _;
use crate::model::{Expectation, Settings, SolutionName};
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use xtask_base::error::{self, fixable};
use xtask_shape::LARGEST_SIZE;

/// What is expected of the rivals that have a table, by their names.
pub(crate) type Expectations = BTreeMap<String, Expectation>;

pub(crate) fn read(metadata: &Value) -> Result<(Settings, Expectations)> {
    let mut table = Table::judge("package", metadata)?;
    let mut settings = Settings::default();
    for key in Settings::default().table().keys() {
        if let Some(one) = table.take(key, |value| setting(key, value))? {
            settings = settings.under(&one);
        }
    }
    let mut expectations = Expectations::new();
    for (name, table) in table.tables("rivals")? {
        expectations.insert(rival_name(name)?, expectation(table)?);
    }
    table.finish()?;
    Ok((settings, expectations))
}

/// The settings with only this key. A number counts as its text, and a list as its words.
fn setting(key: &str, value: &Value) -> Result<Settings> {
    let plain = match value {
        Value::Number(number) => number.to_string().into(),
        Value::Array(_) => table::words(value)?.spell().into(),
        other => other.clone(),
    };
    serde_json::from_value(json!({ key: plain })).map_err(|complaint| {
        let is_switch = serde_json::from_value::<Settings>(json!({ key: true })).is_ok();
        match plain {
            _ if is_switch => table::not_a_switch(value),
            Value::String(_) => error::from_text(&complaint.to_string()),
            _ => table::not_a_string(value),
        }
    })
}

/// Nothing less than AC may be expected of the main, or a wrong one would pass.
fn rival_name(name: &str) -> Result<String> {
    if SolutionName::parse(name) == SolutionName::Main {
        return Err(fixable(
            "[package.metadata.judge.rivals.main] is not allowed: the main is no rival",
            "remove that table, and keep a solution that is meant to fail in rivals/",
        ));
    }
    Ok(name.into())
}

fn expectation(mut table: Table) -> Result<Expectation> {
    let default = Expectation::default();
    let size = |text: &str| match text.parse() {
        Ok(size @ 1..=LARGEST_SIZE) => Ok(size),
        _ => Err(fixable(format!("`{text}` is not a size"), "write a number from 1 to 100")),
    };
    let expectation = Expectation {
        verdict: table.get("expect")?.unwrap_or(default.verdict),
        cases: table.get("cases")?,
        max_size: table.parsed("max-size", size)?.unwrap_or(default.max_size),
    };
    table.finish()?;
    Ok(expectation)
}
