//! Which problems belong to the contest that the user is in.

use super::cargo::Package;
use super::{Problem, Workspace};
use crate::url::Url;
use anyhow::Result;
use xtask_base::error::fixable;

/// Signs that two problems are of one contest. The first says more, since a site may give an old
/// task, under its old name, in a new contest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Closeness {
    /// Their URLs differ only in the last segment.
    is_listed_beside: bool,
    /// Their names differ only after the last hyphen.
    is_named_alike: bool,
}

impl Closeness {
    pub(super) fn of(one: &Package, other: &Package) -> Self {
        fn list(package: &Package) -> Option<Vec<&str>> {
            let url = Url::parse(package.metadata["judge"]["url"].as_str()?)?;
            Some(url.segments.split_last()?.1.to_vec())
        }
        Self {
            is_listed_beside: list(one).is_some_and(|own| Some(own) == list(other)),
            is_named_alike: stem(one).is_some_and(|own| Some(own) == stem(other)),
        }
    }
}

impl Workspace {
    /// A problem of this contest: the one whose folder we are in, or else the one edited last.
    pub(super) fn contest_anchor(&self) -> Option<&Package> {
        let here = self.package_at(std::path::Path::new("."));
        here.or_else(|| self.problem_packages().max_by_key(|it| self.edited(it.folder())))
    }

    /// For what is sent to a site: a letter that this contest lacks means no other contest's.
    pub(crate) fn refuse_other_contest(&self, word: &str, problem: &Problem) -> Result<()> {
        let has_letter = |package: &&Package| {
            package.metadata["judge"]["title"].as_str().and_then(label).is_some()
                || package.name.rsplit_once('-').is_some_and(|(_, end)| is_letter(end))
        };
        let name = &problem.name;
        if is_letter(word)
            && word != name
            && let Some(anchor) = self.contest_anchor().filter(has_letter)
            && let Some(package) = self.package_named(name).filter(|it| it.name != anchor.name)
            && Closeness::of(anchor, package) == Closeness::default()
        {
            let cause = format!("the contest of {} has no problem `{word}` here", anchor.name);
            return Err(fixable(cause, format!("if you mean {name}, give that name")));
        }
        Ok(())
    }
}

/// What numbers a problem in its contest: the `b2` of `B2. Two Sums` or `Problem B2 - Two Sums`.
pub(crate) fn label(title: &str) -> Option<String> {
    let title = title.trim_start_matches("Problem ").trim_start_matches("Task ");
    let (label, rest) = title.split_at(title.find(|c: char| !c.is_ascii_alphanumeric())?);
    let is_set_off = [". ", ": ", ") ", " - ", " – "].iter().any(|mark| rest.starts_with(mark));
    let letters = label.bytes().filter(u8::is_ascii_alphabetic).count();
    (is_set_off && !label.is_empty() && letters <= 2).then(|| label.to_lowercase())
}

fn stem(package: &Package) -> Option<&str> {
    Some(package.name.rsplit_once('-')?.0)
}

/// Such as `e` or `C2`.
fn is_letter(word: &str) -> bool {
    let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
    letters.len() == 1 && letters.chars().all(|c| c.is_ascii_alphabetic())
}
