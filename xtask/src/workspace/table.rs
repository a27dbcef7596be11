//! Reading a manifest table key by key, so that every mistake can be named and a fix suggested.

use anyhow::{Context, Result};
use serde_json::Value;
use std::str::FromStr;
use xtask_base::error::fixable;
use xtask_base::text;

pub(crate) struct Table<'a> {
    /// As in the manifest, such as `package.metadata.judge`.
    path: String,
    value: &'a Value,
    known: Vec<String>,
}

impl<'a> Table<'a> {
    /// The `judge` table inside a package's or the workspace's `metadata`.
    pub(crate) fn judge(owner: &str, metadata: &'a Value) -> Result<Self> {
        for key in metadata.as_object().into_iter().flat_map(|table| table.keys()) {
            if key != "judge" && text::closest(key, ["judge"]).is_some() {
                let cause = format!("[{owner}.metadata.{key}] is not read");
                return Err(fixable(cause, format!("did you mean [{owner}.metadata.judge]?")));
            }
        }
        Self::new(format!("{owner}.metadata.judge"), &metadata["judge"])
    }

    fn new(path: String, value: &'a Value) -> Result<Self> {
        if !value.is_object() && !value.is_null() {
            let help = format!("write [{path}] on a line, and its keys below");
            return Err(fixable(format!("`{path}` must be a table"), help));
        }
        Ok(Self { path, value, known: Vec::new() })
    }

    /// A string, or a number taken as its text, put through `parse`.
    pub(crate) fn parsed<T>(
        &mut self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.take(key, |value| match value {
            Value::String(text) => parse(text),
            Value::Number(number) => parse(&number.to_string()),
            _ => Err(not_a_string(value)),
        })
    }

    pub(crate) fn get<T>(&mut self, key: &str) -> Result<Option<T>>
    where
        T: FromStr<Err: Into<anyhow::Error>>,
    {
        self.parsed(key, |text| text.parse().map_err(Into::into))
    }

    pub(crate) fn flag(&mut self, key: &str) -> Result<Option<bool>> {
        self.take(key, |value| value.as_bool().ok_or_else(|| not_a_switch(value)))
    }

    pub(crate) fn words(&mut self, key: &str) -> Result<Option<Vec<String>>> {
        self.take(key, words)
    }

    /// Like [`Self::words`], with each word put through `parse`. A lone number is one word.
    pub(crate) fn each<T>(
        &mut self,
        key: &str,
        parse: impl Fn(&str) -> Result<T>,
    ) -> Result<Option<Vec<T>>> {
        let words = match self.value[key] {
            Value::Number(_) => self.get(key)?.map(|word| vec![word]),
            _ => self.words(key)?,
        };
        let parsed = words.map(|words| words.iter().map(|word| parse(word)).collect::<Result<_>>());
        parsed.transpose().with_context(|| format!("[{}] {key}", self.path))
    }

    /// Gives each key and string of the table `[PATH.key]` to `read`.
    pub(crate) fn pairs(
        &mut self,
        key: &str,
        mut read: impl FnMut(&str, &str) -> Result<()>,
    ) -> Result<()> {
        self.known.push(key.into());
        let inner = Self::new(format!("{}.{key}", self.path), &self.value[key])?;
        for (name, value) in inner.entries() {
            let text = value.as_str().ok_or_else(|| not_a_string(value));
            text.and_then(|text| read(name, text)).with_context(|| format!("[{}]", inner.path))?;
        }
        Ok(())
    }

    /// The tables `[PATH.key.NAME]`, by name.
    pub(crate) fn tables(&mut self, key: &str) -> Result<Vec<(&'a str, Table<'a>)>> {
        self.known.push(key.into());
        let outer = Self::new(format!("{}.{key}", self.path), &self.value[key])?;
        outer
            .entries()
            .map(|(name, value)| Ok((&**name, Self::new(format!("{}.{name}", outer.path), value)?)))
            .collect()
    }

    /// A `null` stands for a key that is about to be removed.
    fn entries(&self) -> impl Iterator<Item = (&'a String, &'a Value)> + use<'a> {
        self.value.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null())
    }

    /// Refuses the keys that nobody asked for.
    pub(crate) fn finish(self) -> Result<()> {
        let mut keys = self.value.as_object().into_iter().flat_map(|table| table.keys());
        match keys.find(|key| !self.known.contains(key)) {
            Some(key) => Err(text::unknown("key", key, self.known.iter().map(String::as_str))
                .context(format!("[{}]", self.path))),
            None => Ok(()),
        }
    }

    /// The key's value, put through `read`.
    pub(crate) fn take<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&Value) -> Result<T>,
    ) -> Result<Option<T>> {
        self.known.push(key.into());
        let value = self.value.get(key).filter(|value| !value.is_null());
        value.map(read).transpose().with_context(|| format!("[{}] {key}", self.path))
    }
}

/// An array of strings, or one string of words.
pub(crate) fn words(value: &Value) -> Result<Vec<String>> {
    let words = match value {
        Value::String(text) => shlex::split(text),
        _ => serde_json::from_value(value.clone()).ok(),
    };
    words.ok_or_else(|| fixable(format!("found {value}"), "write it like [\"one\", \"two\"]"))
}

pub(crate) fn not_a_switch(value: &Value) -> anyhow::Error {
    fixable(format!("found {value}"), "write true or false, without quotes")
}

pub(crate) fn not_a_string(value: &Value) -> anyhow::Error {
    fixable(format!("expected a string, found {value}"), "put the value in double quotes")
}

/// Tables, lists, strings and flags, in the form in which Cargo hands over a manifest's metadata.
pub(crate) fn to_json(item: &toml_edit::Item) -> Value {
    if let Some(table) = item.as_table_like() {
        table.iter().map(|(key, inner)| (key, to_json(inner))).collect()
    } else if let Some(list) = item.as_array() {
        list.iter().map(|inner| to_json(&toml_edit::value(inner))).collect()
    } else if let Some(number) = item.as_integer() {
        number.into()
    } else if let Some(number) = item.as_float() {
        number.into()
    } else {
        item.as_bool().map_or_else(|| item.as_str().into(), Value::from)
    }
}
