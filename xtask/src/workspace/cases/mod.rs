//! Finding cases in a folder or a zip, however they are laid out, and storing new ones.

pub(crate) mod accepted;
mod layout;
mod store;
mod zip;

use crate::model::Case;
use crate::terminal;
use anyhow::{Context, Result};
use glob::Pattern;
use layout::{Part, is_litter};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use xtask_base::error::fixable;
use xtask_base::text::{self, show_path};

pub(crate) use store::{check_free, stage, store, taken_names, under_free_name};
pub(crate) use zip::Unpacked;

#[derive(Default)]
pub(crate) struct Found {
    /// In natural order.
    pub cases: Vec<Case>,
    pub unused: Vec<UnusedFile>,
}

/// A file among the cases that is not judged.
pub(crate) struct UnusedFile {
    path: PathBuf,
    reason: Unused,
}

#[derive(PartialEq)]
enum Unused {
    AnswerWithoutInput,
    /// With the case's name.
    SecondAnswer(String),
    /// It is named like a case, but is a dangling link, a pipe, or a link inside a zip.
    NotAFile,
    UnknownLayout,
    InnerZip,
}

pub(crate) fn mention_unused(files: &[UnusedFile]) {
    let describe = |UnusedFile { path, reason }: &UnusedFile| {
        let file = show_path(path);
        match reason {
            Unused::AnswerWithoutInput => format!("{file} has no input, so it is not used"),
            Unused::SecondAnswer(case) => {
                format!("case {case} has two answers; {file} is not used")
            }
            Unused::NotAFile => {
                format!("{file} is a broken link or no plain file, so it is not used")
            }
            Unused::InnerZip => {
                format!("{file} is a zip inside a zip; unpack the outer, and name it")
            }
            Unused::UnknownLayout => {
                format!("{file} looks like a case, but its name fits no known layout")
            }
        }
    };
    terminal::warnings(&Vec::from_iter(files.iter().map(describe)), "file");
    if files.iter().any(|file| file.reason == Unused::UnknownLayout) {
        terminal::help(
            "name a case NAME.in and NAME.out; a name that starts with `.` is passed over",
        );
    }
}

/// Something in a folder of cases that is not a folder itself.
struct Entry {
    path: PathBuf,
    /// The path inside the folder, printable and separated by `/`.
    inside: String,
    /// A dangling link or a pipe is not.
    is_file: bool,
}

/// A folder that does not exist has no cases.
pub(crate) fn find(folder: &Path) -> Result<Found> {
    let mut found = Found::default();
    let mut answers: Vec<(String, Part, PathBuf)> = Vec::new();
    let entries = entries(folder)?;
    let parts = layout::classify_all(entries.iter().map(|entry| entry.inside.as_str()));
    for (Entry { path, inside, is_file }, part) in entries.into_iter().zip(parts) {
        match part {
            Some(_) if !is_file => found.unused.push(UnusedFile { path, reason: Unused::NotAFile }),
            Some((name, Part::Input)) => found.cases.push(Case { name, input: path, answer: None }),
            Some((name, part)) => answers.push((name, part, path)),
            None if layout::resembles_case(&inside) => {
                found.unused.push(UnusedFile { path, reason: Unused::UnknownLayout });
            }
            None => {}
        }
    }
    found.cases.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    if let Some([one, other]) = found.cases.windows(2).find(|pair| pair[0].name == pair[1].name) {
        let (one, other) = (show_path(&one.input), show_path(&other.input));
        return Err(fixable(format!("{one} and {other} are the same case"), "rename one of them"));
    }
    pair(&mut found, answers);
    found.unused.sort_by(|a, b| alphanumeric_sort::compare_path(&a.path, &b.path));
    Ok(found)
}

fn entries(folder: &Path) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    if !folder.exists() {
        return Ok(entries);
    }
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    for step in walk.filter_entry(|entry| !is_litter(entry.path())) {
        let is_file = step.as_ref().is_ok_and(|entry| entry.file_type().is_file());
        let path = match step {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            // A link back to a folder above leads only to files that are found anyway.
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => match error.path() {
                Some(path) if error.depth() > 0 && is_litter(path) => continue,
                Some(link) if link.is_symlink() && !link.exists() => link.to_owned(),
                _ => return Err(error).context(format!("cannot read {}", show_path(folder))),
            },
        };
        let inside = path.strip_prefix(folder)?.as_os_str().as_encoded_bytes();
        let inside = text::escape(inside).replace(std::path::MAIN_SEPARATOR, "/");
        entries.push(Entry { path, inside, is_file });
    }
    Ok(entries)
}

fn pair(found: &mut Found, mut answers: Vec<(String, Part, PathBuf)>) {
    // An exact name wins over one that differs only in letter case.
    let names = || found.cases.iter().map(|case| case.name.clone()).zip(0..);
    let folded = names().map(|(name, index)| (name.to_lowercase(), index));
    let indices: HashMap<String, usize> = folded.chain(names()).collect();
    answers.sort_by(|a, b| (a.1 as u8, &a.2).cmp(&(b.1 as u8, &b.2)));
    for (name, _, path) in answers {
        let Some(&index) = indices.get(&name).or_else(|| indices.get(&name.to_lowercase())) else {
            found.unused.push(UnusedFile { path, reason: Unused::AnswerWithoutInput });
            continue;
        };
        let case = &mut found.cases[index];
        if let Some(beaten) = case.answer.replace(path) {
            found.unused.push(UnusedFile { path: beaten, reason: Unused::SecondAnswer(name) });
        }
    }
}

/// The cases that any filter picks. A filter is a case's exact name, or else a glob.
pub(crate) fn select(cases: &[Case], filters: &[String]) -> Vec<Case> {
    let is_name = |filter: &str| cases.iter().any(|case| case.name == filter);
    let globs = filters.iter().filter(|filter| !is_name(filter));
    let globs: Vec<_> = globs.filter_map(|filter| Pattern::new(filter).ok()).collect();
    let picked =
        |name: &String| filters.contains(name) || globs.iter().any(|glob| glob.matches(name));
    cases.iter().filter(|case| filters.is_empty() || picked(&case.name)).cloned().collect()
}

/// The one case that a name or a glob picks.
pub(crate) fn select_one(cases: &[Case], filter: &str) -> Result<Case> {
    let filters = [filter.to_owned()];
    match &select(cases, &filters)[..] {
        [] => Err(no_match(&filters, cases)),
        [case] => Ok(case.clone()),
        several => {
            let cause = format!("`{filter}` matches {} cases", several.len());
            Err(fixable(cause, format!("name one, such as `{}`", several[0].name)))
        }
    }
}

/// The error for filters that pick none of the cases.
pub(crate) fn no_match(filters: &[String], cases: &[Case]) -> anyhow::Error {
    text::unknown("case", &filters.join("` or `"), cases.iter().map(|case| case.name.as_str()))
}
