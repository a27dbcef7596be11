//! Copying the cases of a folder or a zip into a problem's own.

use crate::model::Case;
use crate::terminal;
use crate::workspace::cases::{self, Unpacked};
use crate::workspace::{Problem, Workspace};
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::files::Change;
use xtask_base::text::{self, show_path};
use xtask_judge::Status;

/// Adds all of them or none, each as `NAME.in` and `NAME.out`. One that the problem has already,
/// byte for byte, is passed over.
pub(crate) fn run(
    workspace: &Workspace,
    problem: &Problem,
    source: &Path,
    cancel: &Cancel,
) -> Result<Status> {
    problem.own_tests()?;
    let unpacked = source.is_file().then(|| Unpacked::new(source, cancel)).transpose()?;
    let found = unpacked.as_ref().map_or_else(|| cases::find(source), Unpacked::find)?;
    cases::mention_unused(&found.unused);
    if found.cases.is_empty() {
        let fault = if source.exists() { "there are no cases in" } else { "there is no" };
        let cause = format!("{fault} {}", show_path(source));
        return Err(fixable(cause, "name a folder or a zip with NAME.in and NAME.out"));
    }

    let _turn = workspace.take_turn_at(problem, cancel)?;
    let new = new_cases(&found.cases, &problem.tests)?;
    let mut change = Change::new(cancel);
    for case in &new {
        let answer = case.answer.as_deref().map(open).transpose()?;
        cases::stage(&mut change, &problem.tests, &case.name, open(&case.input)?, answer)?;
    }
    change.commit_with_journal(&workspace.root)?;
    let mut line =
        format!("added {} to {}", text::count(new.len(), "case"), show_path(&problem.tests));
    let without_answer = new.iter().filter(|case| case.answer.is_none()).count();
    if without_answer > 0 {
        line += &format!(", {without_answer} without an answer");
    }
    if new.len() < found.cases.len() {
        line += &format!("; it had {} already", found.cases.len() - new.len());
    }
    terminal::result(line)?;
    Ok(Status::Success)
}

/// Those that the folder lacks. Fails if one has the name of a different case.
fn new_cases<'a>(offered: &'a [Case], folder: &Path) -> Result<Vec<&'a Case>> {
    let stored = cases::find(folder)?.cases;
    let stored: HashMap<_, _> =
        stored.iter().map(|case| (case.name.to_lowercase(), case)).collect();
    let taken = cases::taken_names(folder);
    let mut new = Vec::new();
    let mut clashes = Vec::new();
    for case in offered {
        let name = case.name.to_lowercase();
        match stored.get(&name) {
            Some(own) if is_same_case(own, case)? => {}
            _ if taken.contains(&name) => clashes.push(case.name.as_str()),
            _ => new.push(case),
        }
    }
    if clashes.is_empty() {
        return Ok(new);
    }
    let names = text::clip(&clashes.join("`, `"), 200);
    Err(fixable(
        format!("nothing was added: {} has other cases named `{names}`", show_path(folder)),
        "rename those, or move them into a folder of their own there",
    ))
}

fn is_same_case(own: &Case, offered: &Case) -> Result<bool> {
    let same_answer = match (&own.answer, &offered.answer) {
        (_, None) => true,
        (None, Some(_)) => false,
        (Some(own), Some(offered)) => has_same_bytes(own, offered)?,
    };
    Ok(same_answer && has_same_bytes(&own.input, &offered.input)?)
}

fn has_same_bytes(left: &Path, right: &Path) -> Result<bool> {
    let (mut left, mut right) = (BufReader::new(open(left)?), BufReader::new(open(right)?));
    loop {
        let (ours, theirs) = (left.fill_buf()?, right.fill_buf()?);
        let length = ours.len().min(theirs.len());
        if length == 0 || ours[..length] != theirs[..length] {
            return Ok(ours.is_empty() && theirs.is_empty());
        }
        left.consume(length);
        right.consume(length);
    }
}

fn open(file: &Path) -> Result<File> {
    File::open(file).with_context(|| format!("cannot read {}", show_path(file)))
}
