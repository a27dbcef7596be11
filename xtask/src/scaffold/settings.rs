//! Changing the settings in a manifest, and nothing else in it.

use super::manifest;
use crate::terminal;
use crate::workspace::{Owner, Workspace};
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::str::FromStr;
use std::{fmt, fs};
use toml_edit::{Array, DocumentMut, Item, Key, RawString, Table};
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::files::Change;
use xtask_base::text::{self, show_path};

/// The keys that hold a list, which is typed with commas.
const LISTS: [&str; 5] = ["dependencies", "provides", "domains", "edition", "extensions"];

/// `KEY=VALUE`. An empty value removes the key.
#[derive(Clone)]
pub(crate) struct Assignment {
    /// Those that lead from the `judge` table to the key's own.
    tables: Vec<String>,
    key: String,
    value: String,
}

/// Makes all the assignments, or none if one is wrong.
pub(crate) fn change(
    workspace: &Workspace,
    owner: Owner,
    assignments: &[Assignment],
    cancel: &Cancel,
) -> Result<()> {
    let _turn = workspace.take_turn(cancel)?;
    let path = workspace.manifest_of(owner)?;
    let old =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", show_path(&path)))?;
    let before = owner.judge_table(&old)?;
    let check = |judge: &Value| workspace.check_settings(owner, judge);

    let mut after = before.clone();
    let mut alone = json!({});
    let mut values = Vec::new();
    for assignment in assignments {
        let value = assignment.typed(|value| check(&assignment.put(json!({}), value)).is_ok());
        // A removal may be of the very key that is unknown.
        if !value.is_null() || !assignment.is_in(&before) {
            alone = assignment.put(alone, value.clone());
        }
        after = assignment.put(after, value.clone());
        values.push(value);
    }
    let new = manifest::edited(&old, |document| {
        let mut pairs = assignments.iter().zip(&values);
        pairs.try_for_each(|(assignment, value)| assignment.write(document, owner, value))
    })?;

    let refused = |error: anyhow::Error| error.context("nothing was changed");
    let mut older_fault = None;
    if check(&before).is_ok() {
        check(&after).map_err(refused)?;
    } else {
        // Settings that were wrong already must not keep one another from being mended.
        check(&alone).map_err(refused)?;
        older_fault = check(&owner.judge_table(&new)?).err();
    }
    if new != old {
        let mut change = Change::new(cancel);
        change.replace(&path, old.into_bytes(), new.as_bytes())?;
        workspace.note_writing(&path, new.as_bytes());
        change.commit()?;
    }
    older_fault.iter().for_each(terminal::passed_over);
    Ok(())
}

/// Every setting in a `judge` table, as it would be typed.
pub(crate) fn assignments_in(judge: &Value) -> Vec<Assignment> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let mut all = Vec::new();
    for (key, value) in judge.as_object().into_iter().flatten() {
        let value = match value {
            Value::Object(_) => {
                for mut inner in assignments_in(value) {
                    inner.tables.insert(0, key.clone());
                    all.push(inner);
                }
                continue;
            }
            Value::Array(items) if LISTS.contains(&key.as_str()) => {
                items.iter().map(text).collect::<Vec<_>>().join(",")
            }
            Value::Array(items) => {
                items.iter().map(|item| text::quote(&text(item))).collect::<Vec<_>>().join(" ")
            }
            other => text(other),
        };
        all.push(Assignment::new(key, &value));
    }
    all
}

impl Assignment {
    /// Of a key in the `judge` table itself.
    pub(crate) fn new(key: &str, value: &str) -> Self {
        Self { tables: Vec::new(), key: key.into(), value: value.into() }
    }

    /// `null` for a removal. `true` is a switch where `fits` takes one, and otherwise a text.
    fn typed(&self, fits: impl Fn(Value) -> bool) -> Value {
        if self.value.is_empty() {
            return Value::Null;
        }
        if LISTS.contains(&self.key.as_str()) {
            let items = self.value.split([',', ' ']).filter(|item| !item.is_empty());
            return items.collect();
        }
        match self.value.to_lowercase().parse::<bool>() {
            Ok(switch) if fits(switch.into()) => switch.into(),
            _ => self.value.as_str().into(),
        }
    }

    fn is_in(&self, judge: &Value) -> bool {
        self.tables.iter().fold(judge, |table, name| &table[name]).get(&self.key).is_some()
    }

    /// The table with `value` at this key. A `null` stays, so that a wrong key is still noticed.
    fn put(&self, mut judge: Value, value: Value) -> Value {
        let mut place = &mut judge;
        for name in self.tables.iter().chain([&self.key]) {
            if !place.is_object() {
                *place = json!({});
            }
            place = &mut place[name];
        }
        *place = value;
        judge
    }

    fn write(&self, document: &mut DocumentMut, owner: Owner, value: &Value) -> Result<()> {
        let mut keys = owner.keys().to_vec();
        keys.extend(self.tables.iter().map(String::as_str));
        let mut new: toml_edit::Value = match value {
            Value::Bool(switch) => (*switch).into(),
            Value::String(text) => text.into(),
            Value::Array(items) => items.iter().filter_map(Value::as_str).collect(),
            _ => {
                remove(document.as_item_mut(), &keys, &self.key);
                return Ok(());
            }
        };
        let table = manifest::table(document, &keys)?;
        if let Some(Item::Value(old)) = table.get_mut(&self.key) {
            if let (Some(old), Some(items)) = (old.as_array(), new.as_array()) {
                new = commented_list(old, items).unwrap_or(new);
            }
            *new.decor_mut() = old.decor().clone();
            *old = new;
        } else {
            table.insert(&self.key, Item::Value(new));
        }
        Ok(())
    }
}

/// The new items, one to a line, each with the comments that stood above and beside it. Those of an
/// item that has gone come last. `None` if there were no comments.
fn commented_list(old: &Array, items: &Array) -> Option<toml_edit::Value> {
    // What stands between each two items, and at both ends.
    let mut gaps = vec![String::new()];
    for item in old {
        *gaps.last_mut()? += raw(item.decor().prefix());
        gaps.push(raw(item.decor().suffix()).into());
    }
    *gaps.last_mut()? += raw(Some(old.trailing()));
    gaps.iter().find(|gap| gap.contains('#'))?;

    let mut gaps: Vec<_> =
        gaps.iter().map(|gap| gap.split_once('\n').unwrap_or((gap, ""))).collect();
    let mut text = format!("[{}\n", std::mem::take(&mut gaps[0].0));
    let line = |comment: &str| format!("    {}\n", comment.trim());
    for item in items {
        let (above, beside) = match old.iter().position(|it| it.as_str() == item.as_str()) {
            Some(at) => (std::mem::take(&mut gaps[at].1), std::mem::take(&mut gaps[at + 1].0)),
            None => ("", ""),
        };
        text.extend(above.lines().filter(|it| it.contains('#')).map(line));
        text += &line(&format!("{},{beside}", item.clone().decorated("", "")));
    }
    let rest = gaps.iter().flat_map(|(beside, below)| beside.lines().chain(below.lines()));
    text.extend(rest.filter(|it| it.contains('#')).map(line));
    (text + "]").parse().ok()
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

fn remove(item: &mut Item, tables: &[&str], key: &str) {
    if let (Item::Table(table), []) = (&mut *item, tables) {
        rescue_comments(table, key);
    }
    let Some(table) = item.as_table_like_mut() else { return };
    match tables {
        [] => _ = table.remove(key),
        [first, rest @ ..] => {
            table.get_mut(first).into_iter().for_each(|inner| remove(inner, rest, key))
        }
    }
}

/// The comments above and beside a key would go with it, so they are hung on the line before.
fn rescue_comments(table: &mut Table, key: &str) {
    let Some((name, Item::Value(value))) = table.get_key_value(key) else { return };
    let emptied = value.as_array().and_then(|list| commented_list(list, &Array::new()));
    let inside = emptied.map(|list| list.to_string()).unwrap_or_default();
    let inside = inside.trim_start_matches('[').trim_end_matches(']');
    let around = [raw(name.leaf_decor().prefix()), inside, raw(value.decor().suffix())].join("\n");
    let comments = around.lines().map(str::trim).filter(|line| !line.is_empty());
    let comments: String = comments.map(|comment| format!("\n{comment}")).collect();

    let earlier = table.iter().take_while(|(name, _)| *name != key);
    let before =
        earlier.filter(|(_, item)| item.is_value()).last().map(|(name, _)| name.to_owned());
    let decor = match before.and_then(|name| table.get_mut(&name)?.as_value_mut()) {
        Some(value) => value.decor_mut(),
        None => table.decor_mut(),
    };
    decor.set_suffix(raw(decor.suffix()).to_owned() + &comments);
}

impl FromStr for Assignment {
    type Err = anyhow::Error;

    fn from_str(word: &str) -> Result<Self> {
        let misspelt = || {
            let cause = format!("`{}` is not KEY=VALUE", text::clip(word, 100));
            fixable(cause, "write it like time-limit=3s, with no blanks around the `=`")
        };
        let (path, value) = word.split_once('=').ok_or_else(misspelt)?;
        let keys = Key::parse(path).map_err(|_| misspelt())?;
        let mut tables: Vec<_> = keys.iter().map(|key| key.get().to_owned()).collect();
        let key = tables.pop().ok_or_else(misspelt)?;
        Ok(Self { tables, key, value: value.trim().into() })
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let keys = self.tables.iter().chain([&self.key]).map(|key| Key::new(key).to_string());
        let path = text::quote(&keys.collect::<Vec<_>>().join("."));
        match self.value.as_str() {
            "" => write!(formatter, "{path}="),
            value => write!(formatter, "{path}={}", text::quote(value)),
        }
    }
}
