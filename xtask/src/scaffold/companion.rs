//! The JSON that the Competitive Companion extension sends. Its parsers scrape hundreds of sites,
//! so any field may be missing or odd; that gives a default and a warning, not a refusal.

use super::{Blueprint, Sample};
use crate::model::{FileName, Settings, Spelt};
use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use std::ops::RangeInclusive;
use std::time::Duration;
use xtask_base::error::fixable;
use xtask_base::units::{Bytes, show_duration};
use xtask_judge::Rules;

pub(crate) const MOST_BYTES: Bytes = Bytes::mib(64);
const MOST_PROBLEMS: usize = 1000;
const MOST_SAMPLES: usize = 10_000;
const HELP: &str = "send a problem as the Competitive Companion extension does";

/// The low ends are what an empty Rust program needs, with some room.
const TIME: Limit = Limit { name: "time", unit: "ms", range: 10.0..=86_400_000.0 };
const MEMORY: Limit = Limit { name: "memory", unit: "MiB", range: 4.0..=1_048_576.0 };

#[derive(Debug)]
pub(crate) struct Payload {
    pub blueprint: Blueprint,
    /// The contest that it came with: an id, and how many problems share it.
    pub batch: Option<(String, u64)>,
}

/// A field that may hold anything. It is taken apart only if it is what we expect.
type Field<'a> = Option<&'a RawValue>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Posted<'a> {
    #[serde(borrow)]
    name: Field<'a>,
    url: Field<'a>,
    time_limit: Field<'a>,
    memory_limit: Field<'a>,
    tests: Field<'a>,
    interactive: Field<'a>,
    input: Field<'a>,
    output: Field<'a>,
    batch: Field<'a>,
}

#[derive(Deserialize)]
struct Test<'a> {
    #[serde(borrow)]
    input: &'a RawValue,
    output: Field<'a>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

#[derive(Deserialize)]
struct Batch<'a> {
    #[serde(borrow)]
    id: Field<'a>,
    size: Field<'a>,
}

/// One problem, or a list of them.
pub(crate) fn parse_all(json: &[u8]) -> Result<Vec<Payload>> {
    if !json.trim_ascii_start().starts_with(b"[") {
        return Ok(vec![parse(json)?]);
    }
    // Counting takes no memory, however many there are.
    let count = serde_json::from_slice::<Vec<IgnoredAny>>(json).map_err(not_a_problem)?.len();
    if count == 0 {
        return Err(fixable("its list is empty", HELP));
    }
    if count > MOST_PROBLEMS {
        let cause = format!("it lists more than {MOST_PROBLEMS} problems");
        return Err(fixable(cause, "split the list"));
    }
    let items: Vec<&RawValue> = serde_json::from_slice(json)?;
    let read = |(number, item): (usize, &RawValue)| {
        parse(item.get().as_bytes()).with_context(|| format!("item {number} of its list"))
    };
    (1..).zip(items).map(read).collect()
}

/// One problem.
pub(crate) fn parse(json: &[u8]) -> Result<Payload> {
    let posted: Posted = serde_json::from_slice(json).map_err(not_a_problem)?;
    let title = line(posted.name);
    let url = line(posted.url);
    if title.is_none() && url.is_none() {
        return Err(fixable("it has neither a `name` nor a `url`", HELP));
    }

    let mut oddities = Vec::new();
    let default = Rules::default();
    let time = TIME.read(posted.time_limit, &show_duration(default.time_limit), &mut oddities);
    let memory = MEMORY.read(posted.memory_limit, &default.memory_limit.to_string(), &mut oddities);
    let samples = samples(posted.tests)?;
    if samples.is_empty() {
        oddities.push("no samples came".into());
    }
    let is_interactive =
        text(posted.interactive).is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
    let settings = Settings {
        title,
        url,
        time_limit: time.map(Duration::from_millis).map(Spelt),
        memory_limit: memory.map(Bytes::mib).map(Spelt),
        interactive: is_interactive.then_some(true),
        input_file: file_name(posted.input, "input", &mut oddities),
        output_file: file_name(posted.output, "output", &mut oddities),
        ..Settings::default()
    };
    let batch = read::<Batch>(posted.batch)
        .and_then(|batch| Some((text(batch.id)?, text(batch.size)?.parse().ok()?)));
    let mut blueprint = Blueprint { settings, samples, oddities, is_standalone: false };
    blueprint.name_first_problem();
    Ok(Payload { blueprint, batch })
}

fn not_a_problem(error: serde_json::Error) -> anyhow::Error {
    let fault = if error.is_data() { "no problem" } else { "not JSON" };
    fixable(format!("it is {fault}: {}", xtask_base::text::clip(&error.to_string(), 200)), HELP)
}

fn read<'a, T: Deserialize<'a>>(field: Field<'a>) -> Option<T> {
    serde_json::from_str(field?.get()).ok()
}

/// A string, or a number or a flag as it is written.
fn text(field: Field) -> Option<String> {
    let written = field?.get();
    let is_plain = !written.starts_with(['[', '{', '"']) && written != "null";
    if is_plain { Some(written.into()) } else { read(field) }
}

fn line(field: Field) -> Option<String> {
    text(field).map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
}

fn samples(tests: Field) -> Result<Vec<Sample>> {
    if tests.is_none() {
        return Ok(Vec::new());
    }
    let misshapen = || fixable("`tests` is not a list of inputs and outputs", HELP);
    if read::<Vec<IgnoredAny>>(tests).ok_or_else(misshapen)?.len() > MOST_SAMPLES {
        let cause = format!("it has more than {MOST_SAMPLES} samples");
        return Err(fixable(
            cause,
            "import it with fewer, and put the rest in its folder of cases",
        ));
    }
    let tests: Vec<Test> = read(tests).ok_or_else(misshapen)?;
    let sample = |test: Test| {
        Ok(Sample {
            input: text(Some(test.input)).ok_or_else(misshapen)?,
            answer: text(test.output),
        })
    };
    tests.into_iter().map(sample).collect()
}

struct Limit {
    name: &'static str,
    unit: &'static str,
    range: RangeInclusive<f64>,
}

impl Limit {
    /// A whole number, and no less than a program needs.
    fn read(&self, field: Field, default: &str, oddities: &mut Vec<String>) -> Option<u64> {
        let Self { name, unit, range } = self;
        let given = text(field).and_then(|text| text.trim().parse::<f64>().ok());
        let Some(given) = given.filter(|given| *given > 0.0 && given <= range.end()) else {
            oddities.push(format!("no usable {name} limit came, so it is {default}"));
            return None;
        };
        let used = given.ceil().max(*range.start());
        if used != given {
            let reason = if used == given.ceil() {
                "not whole"
            } else {
                "too little for any Rust program here"
            };
            oddities.push(format!(
                "the {name} limit of {given} {unit} is {reason}, so it is {used} {unit}"
            ));
        }
        Some(used as u64)
    }
}

/// `side` is `input` or `output`.
fn file_name(field: Field, side: &str, oddities: &mut Vec<String>) -> Option<Spelt<FileName>> {
    let stream: Stream = read(field)?;
    if ["stdin", "stdout"].contains(&&*stream.r#type.to_lowercase()) {
        return None;
    }
    let name = stream.file_name.and_then(|name| name.parse().ok());
    if name.is_none() {
        oddities.push(format!(
            "the {side} is a file, but no plain name came for it; give it with `set {side}-file=NAME`"
        ));
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::Sites;
    use proptest::prelude::*;
    use std::sync::LazyLock;

    static SITES: LazyLock<Sites> = LazyLock::new(Sites::built_in);

    #[test]
    fn odd_limits_are_mended_with_a_warning() {
        for (fields, millis, mib, warnings) in [
            (r#""timeLimit": 50, "memoryLimit": 64"#, Some(50), Some(64), 0),
            (r#""timeLimit": 1500.5, "memoryLimit": 62.5"#, Some(1501), Some(63), 2),
            (r#""timeLimit": 1, "memoryLimit": 1"#, Some(10), Some(4), 2),
            (r#""timeLimit": 0, "memoryLimit": null"#, None, None, 2),
            (r#""timeLimit": -1, "memoryLimit": 1e30"#, None, None, 2),
            (r#""timeLimit": "2000", "memoryLimit": [[]]"#, Some(2000), None, 1),
        ] {
            let json = format!(r#"{{"name": "A", "tests": [{{"input": ""}}], {fields}}}"#);
            let Blueprint { settings, oddities, .. } = parse(json.as_bytes()).unwrap().blueprint;
            assert_eq!(
                settings.time_limit,
                millis.map(Duration::from_millis).map(Spelt),
                "{fields}"
            );
            assert_eq!(settings.memory_limit, mib.map(Bytes::mib).map(Spelt), "{fields}");
            assert_eq!(oddities.len(), warnings, "{fields}");
        }
    }

    #[test]
    fn a_file_name_cannot_leave_the_working_folder() {
        let json = br#"{"name": "A", "output": {"type": "file", "fileName": "../a.out"}}"#;
        let Blueprint { settings, oddities, .. } = parse(json).unwrap().blueprint;
        assert_eq!(settings.output_file, None);
        assert!(oddities.iter().any(|oddity| oddity.contains("output-file")));
    }

    proptest! {
        #![proptest_config(xtask_base::seeded(1000))]

        #[test]
        fn any_title_and_url_give_a_valid_name(title in ".+", url in "(https://)?[a-z0-9./?=#%_한-]{1,80}") {
            let json = serde_json::json!({ "name": title, "url": url }).to_string();
            let Settings { title, url, .. } = parse(json.as_bytes()).unwrap().blueprint.settings;
            let name = format!("p-{}", crate::scaffold::names::suggest(url.as_deref(), title.as_deref(), &SITES));
            prop_assert!(crate::scaffold::names::checked_word(&name).is_ok(), "{}", name);
        }
    }
}
