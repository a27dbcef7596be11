//! Storing new cases, never over others.

use super::{entries, layout};
use crate::model::Case;
use anyhow::Result;
use std::collections::HashSet;
use std::io::Read;
use std::path::Path;
use xtask_base::cancel::{Cancel, is_cancelled};
use xtask_base::error::fixable;
use xtask_base::files::{Change, moves};
use xtask_base::text::show_path;

/// The first of `PREFIX-1`, `PREFIX-2`, ... that no file in the folder has.
fn free_name(folder: &Path, prefix: &str) -> String {
    let names = (1..).map(|number| format!("{prefix}-{number}"));
    let taken = taken_names(folder);
    names.into_iter().find(|name| !taken.contains(name)).expect("numbers never run out")
}

/// Has `store` take the first free name, or the next if another command was quicker to it.
pub(crate) fn under_free_name(
    folder: &Path,
    prefix: &str,
    store: impl Fn(&str) -> Result<Case>,
) -> Result<Case> {
    loop {
        let name = free_name(folder, prefix);
        match store(&name) {
            Err(error) if !is_cancelled(&error) && check_free(folder, &name).is_err() => {}
            stored => return stored,
        }
    }
}

pub(crate) fn check_free(folder: &Path, name: &str) -> Result<()> {
    if taken_names(folder).contains(&name.to_lowercase()) {
        let cause = format!("{} already has a case named `{name}`", show_path(folder));
        return Err(fixable(cause, "choose another name"));
    }
    Ok(())
}

/// Those of half cases too. In lower case, since some file systems ignore case.
pub(crate) fn taken_names(folder: &Path) -> HashSet<String> {
    let entries = entries(folder).unwrap_or_default();
    let cases = entries.iter().filter_map(|entry| layout::classify(&entry.inside));
    cases.map(|(name, _)| name.to_lowercase()).collect()
}

/// Writes `NAME.in` and perhaps `NAME.out`, whole or not at all, and never over another case.
/// The journal lies in the workspace's `root`, so that any later command finishes what a kill cut
/// short. For a folder outside it, the journal lies there, and the next case to be stored does so.
pub(crate) fn store(
    root: Option<&Path>,
    folder: &Path,
    name: &str,
    input: impl Read,
    answer: Option<impl Read>,
    cancel: &Cancel,
) -> Result<Case> {
    let root = root.filter(|root| folder.starts_with(root)).unwrap_or(folder);
    moves::finish_abandoned(root)?;
    check_free(folder, name)?;
    let mut change = Change::new(cancel);
    let case = stage(&mut change, folder, name, input, answer)?;
    change.commit_with_journal(root)?;
    Ok(case)
}

/// Like [`store`], as part of a larger change. The caller has looked at [`taken_names`].
pub(crate) fn stage(
    change: &mut Change,
    folder: &Path,
    name: &str,
    input: impl Read,
    answer: Option<impl Read>,
) -> Result<Case> {
    let mut case =
        Case { name: name.into(), input: folder.join(format!("{name}.in")), answer: None };
    // The answer comes first, since it is the input that makes a case.
    if let Some(answer) = answer {
        change.create(case.answer.insert(folder.join(format!("{name}.out"))), answer)?;
    }
    change.create(&case.input, input)?;
    Ok(case)
}
