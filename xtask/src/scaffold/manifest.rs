//! Writing a problem's settings into its manifest.

use crate::model::{Settings, Spelt};
use crate::workspace::{Site, cfg_declaration, to_json};
use anyhow::{Context, Result};
use similar::Algorithm;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, value};
use xtask_judge::{Compare, Rules};

/// The filled-in template, with the settings that the problem and its site call for.
pub(crate) fn complete(template: &str, own: &Settings, site: &Site) -> Result<DocumentMut> {
    let mut manifest: DocumentMut = template.parse().context("in the template manifest.toml")?;
    let package = table(&mut manifest, &["package"])?;
    if package.get("rust-version").and_then(Item::as_str) == Some("") {
        package.remove("rust-version");
    }

    // These hold where the template is silent too. The limits are written to be seen.
    let default = Rules::default();
    let is_exact = own.compare == Some(Spelt(Compare::Exact));
    let usual = Settings {
        time_limit: Some(Spelt(default.time_limit)),
        memory_limit: Some(Spelt(default.memory_limit)),
        compare: site.compare.map(Spelt),
        ignore_case: (site.ignore_case && !is_exact).then_some(true),
        ..Settings::default()
    };
    let given = own.table();
    let judge = judge_table(&mut manifest)?;
    for (key, setting) in usual.under(own).entries() {
        if !given[&key].is_null() || !judge.contains_key(&key) {
            judge.insert(&key, to_toml(&setting));
        }
    }
    declare_cfgs(&mut manifest, site)?;
    Ok(manifest)
}

/// A setting's text or switch.
fn to_toml(setting: &serde_json::Value) -> Item {
    match setting.as_bool() {
        Some(switch) => value(switch),
        None => value(setting.as_str().unwrap_or_default()),
    }
}

/// Keeps `run`, Cargo and editors, which build without the site's cfgs, from warning of them.
fn declare_cfgs(manifest: &mut DocumentMut, site: &Site) -> Result<()> {
    let declarations: Array = site.cfgs().iter().map(|cfg| cfg_declaration(cfg)).collect();
    if declarations.is_empty() || manifest.contains_key("lints") {
        return Ok(());
    }
    let mut lint = InlineTable::from_iter([("level", "warn")]);
    lint.insert("check-cfg", declarations.into());
    table(manifest, &["lints", "rust"])?.insert("unexpected_cfgs", value(lint));
    Ok(())
}

/// `[package.metadata.judge]`, made if it is missing.
pub(crate) fn judge_table(manifest: &mut DocumentMut) -> Result<&mut dyn TableLike> {
    table(manifest, &["package", "metadata", "judge"])
}

/// The table at the end of these keys, made if it is missing.
pub(crate) fn table<'a>(
    manifest: &'a mut DocumentMut,
    keys: &[&str],
) -> Result<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = manifest.as_table_mut();
    for key in keys {
        let mut empty = Table::new();
        empty.set_implicit(true);
        if !table.contains_key(key) {
            table.insert(key, Item::Table(empty));
        }
        let inner = table.get_mut(key).and_then(Item::as_table_like_mut);
        table = inner.with_context(|| format!("`{key}` in the manifest is not a table"))?;
    }
    Ok(table)
}

/// The manifest's text after `edit`, with its comments, layout, BOM and line ends kept.
pub(crate) fn edited(
    original: &str,
    edit: impl FnOnce(&mut DocumentMut) -> Result<()>,
) -> Result<String> {
    let body = original.trim_start_matches('\u{FEFF}');
    let mark = &original[..original.len() - body.len()];
    let typed = body.replace("\r\n", "\n");
    let mut manifest: DocumentMut = typed.parse()?;
    let before = manifest.to_string();
    edit(&mut manifest)?;
    let after = manifest.to_string();
    let meaning = |text: &str| text.parse().ok().map(|it: DocumentMut| to_json(it.as_item()));
    let new = in_typed_order(&typed, &before, &after).filter(|it| meaning(it) == meaning(&after));
    let line_end = if body.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(format!("{mark}{}", new.unwrap_or(after).replace('\n', line_end)))
}

/// `toml_edit` prints the dotted keys of one table together, wherever they were typed. This takes
/// what changed from `before` to `after`, and makes those changes to the lines as they were typed.
fn in_typed_order(typed: &str, before: &str, after: &str) -> Option<String> {
    let [typed, before, after] = [typed, before, after].map(|it| Vec::from_iter(it.lines()));
    let mut is_taken = vec![false; typed.len()];
    let mut places = Vec::new();
    for line in &before {
        let place = (0..typed.len()).find(|&at| !is_taken[at] && typed[at] == *line)?;
        is_taken[place] = true;
        places.push(place);
    }
    // What each typed line becomes, after what comes before them all.
    let mut lines: Vec<Vec<&str>> = vec![Vec::new(); typed.len() + 1];
    let mut place = 0;
    for step in similar::capture_diff_slices(Algorithm::Myers, &before, &after) {
        for change in step.iter_changes(&before, &after) {
            place = change.old_index().map_or(place, |at| places[at] + 1);
            lines[place].extend(change.new_index().map(|at| after[at]));
        }
    }
    Some(lines.concat().iter().map(|line| format!("{line}\n")).collect())
}
