//! `archive`: moving problems with their cases out of Cargo's sight, and back.

use crate::terminal;
use crate::workspace::{ArchivedProblem, Matches, Workspace};
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::fs;
use std::path::Path;
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::files::moves::{self, Move};
use xtask_base::files::rename::is_taken;
use xtask_base::text::{self, show_path};
use xtask_judge::Status;

/// Move finished problems and their cases to archive/, where they slow nothing down
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} archive 'abc400-*'
  {tool} archive --restore abc400-f")]
pub(crate) struct Args {
    /// Names, globs, paths, or endings that fit only one
    #[arg(value_name = "PROBLEM", required = true)]
    problems: Vec<String>,
    /// Bring them back from archive/
    #[arg(long)]
    restore: bool,
}

/// One problem's way into the archive or out of it.
struct Journey {
    name: String,
    folder: Move,
    tests: Move,
}

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    let workspace = Workspace::find()?;
    let _turn = workspace.take_turn(cancel)?;
    // Whoever had the turn may have moved anything.
    let workspace = workspace.reload()?;
    if args.restore {
        restore(&workspace, &args.problems, cancel)?;
    } else {
        store(&workspace, &args.problems, cancel)?;
    }
    Ok(Status::Success)
}

/// Archives all the problems that `words` name, or none.
fn store(workspace: &Workspace, words: &[String], cancel: &Cancel) -> Result<()> {
    let mut journeys = Vec::new();
    for name in certain_names(words, |word| workspace.matches(word))? {
        journeys.push(Journey::to_archive(workspace, name, workspace.crate_folder(name)?)?);
    }
    let help = "the root Cargo.toml or another crate may name it; take that out first";
    travel(workspace, &journeys, || workspace.reload().map(drop), help, cancel)?;
    announce("archived", &journeys)
}

/// Brings back all the archived problems that `words` name, or none.
fn restore(workspace: &Workspace, words: &[String], cancel: &Cancel) -> Result<()> {
    let archived = workspace.archived();
    let names = certain_names(words, |word| {
        let matches = workspace.archived_matches(&archived, word);
        matches.ok_or_else(|| not_archived(workspace, &archived, word))
    })?;
    let mut journeys = Vec::new();
    for problem in archived.iter().filter(|problem| names.contains(&problem.name.as_str())) {
        let home = workspace.root.join(problem.folder.strip_prefix(workspace.archive_folder())?);
        journeys.push(Journey::to_archive(workspace, &problem.name, &home)?.reversed());
    }
    let are_members = || {
        let reloaded = workspace.reload()?;
        let members: HashSet<_> = reloaded.problem_names().collect();
        for name in &names {
            ensure!(members.contains(name), "{name} is not among the workspace's members");
        }
        Ok(())
    };
    let help = "mend its Cargo.toml in the archive, or the workspace's";
    travel(workspace, &journeys, are_members, help, cancel)?;
    remove_empty_folders(&workspace.archive_folder());
    announce("restored", &journeys)
}

/// The names that the words mean, each once. An ending must fit only one.
fn certain_names<'a>(
    words: &[String],
    matches: impl Fn(&str) -> Result<Matches<'a>>,
) -> Result<Vec<&'a str>> {
    let mut all = Vec::new();
    for word in words {
        match matches(word)? {
            Matches::OneOf(names) if names.len() > 1 => {
                let cause = format!("`{word}` could be {}", text::clip(&names.join(" or "), 200));
                let glob = text::quote(&format!("*-{word}"));
                return Err(fixable(cause, format!("name one in full, or all with {glob}")));
            }
            Matches::OneOf(names) | Matches::All(names) => all.extend(names),
        }
    }
    alphanumeric_sort::sort_str_slice(&mut all);
    all.dedup();
    Ok(all)
}

fn not_archived(workspace: &Workspace, archived: &[ArchivedProblem], word: &str) -> anyhow::Error {
    if workspace.matches(word).is_ok() {
        let help = format!("`{} list {}` shows it", text::invocation(), text::quote(word));
        return fixable(format!("`{word}` is in the workspace, not in the archive"), help);
    }
    text::unknown("archived problem", word, archived.iter().map(|problem| problem.name.as_str()))
}

/// Makes the moves, and takes them back unless `check` then passes.
fn travel(
    workspace: &Workspace,
    journeys: &[Journey],
    check: impl Fn() -> Result<()>,
    help: &str,
    cancel: &Cancel,
) -> Result<()> {
    let steps = journeys.iter().flat_map(|journey| [&journey.folder, &journey.tests]);
    if let Some(step) = steps.clone().find(|step| is_taken(&step.to)) {
        let cause = format!("{} already exists, so nothing was moved", show_path(&step.to));
        return Err(fixable(cause, "rename or delete it, and try again"));
    }
    // A problem may have no folder of cases.
    let forth: Vec<_> = steps.filter(|step| is_taken(&step.from)).cloned().collect();
    let would_break = |objection: anyhow::Error| {
        fixable(format!("nothing was moved, as the workspace would break: {objection:#}"), help)
    };
    let travelled = moves::make(&workspace.root, &forth, || check().map_err(would_break), cancel);
    travelled.inspect_err(|_| remove_empty_folders(&workspace.archive_folder()))
}

fn remove_empty_folders(archive: &Path) {
    for folder in [&archive.join("crates"), &archive.join("testdata"), archive] {
        _ = fs::remove_dir(folder);
    }
}

fn announce(verb: &str, journeys: &[Journey]) -> Result<()> {
    for Journey { name, folder, .. } in journeys {
        terminal::result(format!("{verb} {name} to {}", show_path(&folder.to)))?;
    }
    Ok(())
}

impl Journey {
    fn to_archive(workspace: &Workspace, name: &str, folder: &Path) -> Result<Self> {
        let step = |from: &Path| -> Result<Move> {
            let to = workspace.archive_folder().join(from.strip_prefix(&workspace.root)?);
            Ok(Move { from: from.to_owned(), to })
        };
        let tests = step(&workspace.tests_folder(name))?;
        Ok(Self { name: name.into(), folder: step(folder)?, tests })
    }

    fn reversed(self) -> Self {
        Self { name: self.name, folder: self.folder.reversed(), tests: self.tests.reversed() }
    }
}
