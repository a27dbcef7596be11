//! A problem's settings. Each is declared once, as a field of [`Settings`], which makes it a key
//! of the manifest and, unless clap skips it, a flag.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};
use std::str::FromStr;
use std::time::Duration;
use xtask_base::error::{fixable, with_help};
use xtask_base::units::{Bytes, duration_setting, parse_duration};
use xtask_judge::{Compare, Protocol, Rules};

#[derive(Clone, Debug, Default, clap::Args, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct Settings {
    #[arg(skip)]
    pub title: Option<String>,
    #[arg(skip)]
    pub url: Option<String>,
    #[arg(skip)]
    pub site: Option<String>,
    /// CPU time per case, such as 2s or 500ms
    #[arg(long, value_name = "TIME")]
    pub time_limit: Option<Spelt<Duration>>,
    /// Peak resident memory, such as 256MiB
    #[arg(long, value_name = "SIZE")]
    pub memory_limit: Option<Spelt<Bytes>>,
    /// Output per case, such as 256MiB
    #[arg(long, value_name = "SIZE")]
    pub output_limit: Option<Spelt<Bytes>>,
    /// How outputs are compared: lines, tokens, exact, float:EPS, absolute:EPS, relative:EPS or none
    #[arg(long, value_name = "MODE")]
    pub compare: Option<Spelt<Compare>>,
    /// Ignore letter case when comparing, so that Yes passes for YES
    #[arg(long, num_args = 0, default_missing_value = "true")]
    pub ignore_case: Option<bool>,
    #[arg(skip)]
    pub interactive: Option<bool>,
    /// The solution reads this file instead of stdin
    #[arg(long, value_name = "NAME")]
    pub input_file: Option<Spelt<FileName>>,
    /// The solution writes this file instead of stdout
    #[arg(long, value_name = "NAME")]
    pub output_file: Option<Spelt<FileName>>,
    #[arg(skip)]
    pub reference: Option<String>,
    /// How the checker, interactor and validator are called: testlib, boj or kattis
    #[arg(long, value_name = "NAME")]
    pub protocol: Option<Spelt<Protocol>>,
    /// Arguments for the checker or the interactor, which follow its paths
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    pub checker_flags: Option<Spelt<Vec<String>>>,
    /// How often the checker or the interactor may have the solution run on one case
    #[arg(long, value_name = "N")]
    pub passes: Option<Spelt<Passes>>,

    #[arg(skip)]
    pub tests: Option<String>,

    /// Run the checker on cases without an answer too
    #[arg(long, num_args = 0, default_missing_value = "true")]
    pub answer_optional: Option<bool>,
    /// Do not look for overflow in any program, as when a hash is meant to wrap
    #[arg(long, num_args = 0, default_missing_value = "true")]
    pub allow_overflow: Option<bool>,
    /// Time for each program in jury/, and the reference [default: 10s, or 2x time limit if more]
    #[arg(long, value_name = "TIME")]
    pub jury_time_limit: Option<Spelt<Duration>>,
}

impl Settings {
    /// What applies, with the defaults filled in.
    pub(crate) fn rules(&self) -> Rules {
        let default = Rules::default();
        Rules {
            time_limit: value(&self.time_limit).unwrap_or(default.time_limit),
            memory_limit: value(&self.memory_limit).unwrap_or(default.memory_limit),
            stack_limit: None,
            output_limit: value(&self.output_limit).unwrap_or(default.output_limit),
            jury_time_limit: value(&self.jury_time_limit),
            compare: value(&self.compare).unwrap_or(default.compare),
            ignore_case: self.ignore_case.unwrap_or(false),
            protocol: value(&self.protocol).unwrap_or(default.protocol),
            checker_flags: value(&self.checker_flags).unwrap_or_default(),
            passes: value(&self.passes).map_or(default.passes, |passes| passes.0),
            answer_optional: self.answer_optional.unwrap_or(false),
            allow_overflow: self.allow_overflow.unwrap_or(false),
            input_file: value(&self.input_file).map(|name| name.0),
            output_file: value(&self.output_file).map(|name| name.0),
        }
    }

    pub(crate) fn is_interactive(&self) -> bool {
        self.interactive.unwrap_or(false)
    }

    /// Every key in its order, with `null` where it is not set.
    pub(crate) fn table(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(table)) => table,
            _ => unreachable!("a struct of texts and switches makes a table"),
        }
    }

    /// The keys that are set, each with a text or a switch.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (String, Value)> + use<> {
        self.table().into_iter().filter(|(_, value)| !value.is_null())
    }

    /// With whatever `stronger` sets in place of its own.
    pub(crate) fn under(&self, stronger: &Self) -> Self {
        let merged = self.entries().chain(stronger.entries()).collect();
        serde_json::from_value(merged).expect("every value reads back as it was spelt")
    }
}

fn value<T: Clone>(setting: &Option<Spelt<T>>) -> Option<T> {
    setting.as_ref().map(|spelt| spelt.0.clone())
}

/// A value that is written as text, in a flag and in a manifest alike.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String", bound = "T: Spelling")]
pub(crate) struct Spelt<T>(pub T);

pub(crate) trait Spelling: Sized {
    fn read(text: &str) -> Result<Self>;
    /// In a form that reads back.
    fn spell(&self) -> String;
}

impl<T: Spelling> FromStr for Spelt<T> {
    /// clap and serde keep only an error's text, so it has its help in it.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        T::read(text).map(Self).map_err(|error| with_help(&error))
    }
}

impl<T: Spelling> TryFrom<String> for Spelt<T> {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl<T: Spelling> Serialize for Spelt<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.spell())
    }
}

impl Spelling for Duration {
    fn read(text: &str) -> Result<Self> {
        parse_duration(text)
    }

    fn spell(&self) -> String {
        duration_setting(*self)
    }
}

impl Spelling for Bytes {
    fn read(text: &str) -> Result<Self> {
        text.parse()
    }

    fn spell(&self) -> String {
        self.setting()
    }
}

impl Spelling for Compare {
    fn read(text: &str) -> Result<Self> {
        text.parse()
    }

    fn spell(&self) -> String {
        self.to_string()
    }
}

impl Spelling for Protocol {
    fn read(text: &str) -> Result<Self> {
        text.parse()
    }

    fn spell(&self) -> String {
        self.name().into()
    }
}

/// Words, split as a shell would.
impl Spelling for Vec<String> {
    fn read(text: &str) -> Result<Self> {
        let words = shlex::split(text).context("a quote is not closed")?;
        anyhow::ensure!(!text.contains('\0'), "a word cannot hold NUL");
        Ok(words)
    }

    fn spell(&self) -> String {
        shlex::try_join(self.iter().map(String::as_str)).unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Passes(u8);

impl Spelling for Passes {
    fn read(text: &str) -> Result<Self> {
        match text.trim().parse() {
            Ok(passes @ 1..=100) => Ok(Self(passes)),
            _ => {
                Err(fixable(format!("`{text}` is no number of passes"), "write one from 1 to 100"))
            }
        }
    }

    fn spell(&self) -> String {
        self.0.to_string()
    }
}

/// A name that stays inside the working folder.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FileName(String);

impl Spelling for FileName {
    fn read(name: &str) -> Result<Self> {
        let unfit = |c: char| c.is_control() || "/\\:".contains(c);
        let plain = !name.trim_matches('.').is_empty() && !name.contains(unfit) && name.len() < 200;
        if !plain {
            let cause = format!("`{name}` is not a plain file name");
            return Err(fixable(cause, "leave out folders, as in \"sort.in\""));
        }
        Ok(Self(name.to_owned()))
    }

    fn spell(&self) -> String {
        self.0.clone()
    }
}
