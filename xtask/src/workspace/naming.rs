//! Which problems the words on a command line mean.

use super::cargo::{Kind, Package};
use super::contest::{Closeness, label};
use super::{Problem, Workspace, same_file};
use crate::terminal;
use anyhow::Result;
use glob::{MatchOptions, Pattern};
use std::path::Path;
use xtask_base::error::fixable;
use xtask_base::text;

/// Some problems, each once, in the order in which they were named.
pub(crate) struct Selection<'a> {
    workspace: &'a Workspace,
    packages: Vec<&'a Package>,
    /// The choices that were made for the user, who should hear of them.
    pub guesses: Vec<String>,
}

/// The names that one word matches, in natural order. There is at least one.
#[derive(Debug, PartialEq)]
pub(crate) enum Matches<'a> {
    /// A name, a path or a glob means all of them.
    All(Vec<&'a str>),
    /// An ending means only one.
    OneOf(Vec<&'a str>),
}

impl Workspace {
    /// For a command that needs one problem. A note says if it had to be guessed.
    pub(crate) fn one_problem(&self, word: Option<&str>) -> Result<Problem> {
        let Selection { packages, guesses, .. } = self.select_one(word)?;
        guesses.iter().for_each(terminal::note);
        Problem::load(self, packages[0])
    }

    /// For a command that runs a solution. Unless it is named, a problem that was only imported
    /// gives way to one on which the user has worked.
    pub(crate) fn problem_at_work(&self, word: Option<&str>) -> Result<Problem> {
        let mut packages = self.select_all().packages;
        if word.is_some() || self.select_current().is_some() || packages.len() == 1 {
            return self.one_problem(word);
        }
        packages.sort_by_cached_key(|package| self.edited(package.folder()));
        for package in packages.into_iter().rev() {
            let problem = Problem::load(self, package)?;
            let has_more =
                ["jury", "rivals"].iter().any(|it| self.has_users_files(&problem.folder.join(it)));
            if has_more || !problem.is_untouched(self, &problem.main) {
                terminal::note(format!("taking {}, the problem edited last", problem.name));
                return Ok(problem);
            }
        }
        self.one_problem(None)
    }

    /// The named problem, or else the one whose folder we are in, or else the one edited last.
    pub(crate) fn select_one(&self, word: Option<&str>) -> Result<Selection<'_>> {
        let mut selection = match word {
            Some(word) => self.select(&[word])?,
            None => self.select_current().unwrap_or_else(|| self.select_all()),
        };
        selection.narrow_to_last(word)?;
        Ok(selection)
    }

    /// The problems that these names, paths, globs and endings mean.
    pub(crate) fn select(&self, words: &[impl AsRef<str>]) -> Result<Selection<'_>> {
        let mut selection = self.selection(Vec::new());
        for word in words.iter().map(AsRef::as_ref) {
            let meant = match self.matches(word)? {
                Matches::All(names) => self.select_exactly(&names),
                Matches::OneOf(names) => {
                    let mut candidates = self.select_exactly(&names);
                    candidates.narrow_to_last(Some(word))?;
                    candidates
                }
            };
            selection.extend(meant);
        }
        Ok(selection)
    }

    /// Every problem, in natural order.
    pub(crate) fn select_all(&self) -> Selection<'_> {
        let mut packages: Vec<_> = self.problem_packages().collect();
        packages.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        self.selection(packages)
    }

    /// The problem whose folder we are in.
    pub(crate) fn select_current(&self) -> Option<Selection<'_>> {
        self.package_at(Path::new(".")).map(|package| self.selection(vec![package]))
    }

    pub(crate) fn problem_names(&self) -> impl Iterator<Item = &str> {
        self.problem_packages().map(|package| package.name.as_str())
    }

    /// The problems that one word could mean.
    pub(crate) fn matches(&self, word: &str) -> Result<Matches<'_>> {
        if let Some(package) = self.package_named(word) {
            refuse_other_binary(package, Path::new(word))?;
            return Ok(Matches::All(vec![&package.name]));
        }
        // A whole name is never taken for another problem's ending.
        if self.is_archived(word) {
            return Err(self.unknown_problem(word));
        }
        let titled = self.unread_settings().map(|(name, judge)| (name, judge["title"].as_str()));
        Matches::among(titled, word).ok_or_else(|| self.unknown_problem(word))
    }

    pub(super) fn unknown_problem(&self, word: &str) -> anyhow::Error {
        if let Some(error) = self.archived_error(word) {
            return error;
        }
        if is_glob(word) {
            let help = format!("`{} list` shows their names", text::invocation());
            return fixable(format!("no problem matches `{}`", text::clip(word, 100)), help);
        }
        text::unknown("problem", word, self.problem_names())
    }

    fn select_exactly(&self, names: &[&str]) -> Selection<'_> {
        let mut selection = self.select_all();
        selection.packages.retain(|package| names.contains(&package.name.as_str()));
        selection
    }

    fn selection<'a>(&'a self, packages: Vec<&'a Package>) -> Selection<'a> {
        Selection { workspace: self, packages, guesses: Vec::new() }
    }
}

/// A problem has one main, so the path of another of its binaries must not pass for that.
fn refuse_other_binary(package: &Package, path: &Path) -> Result<()> {
    let binaries = || package.targets.iter().filter(|target| target.is(Kind::Bin));
    let named = binaries().find(|target| {
        let folder = target.src_path.parent().filter(|folder| folder.ends_with(&target.name));
        [Some(&*target.src_path), folder].into_iter().flatten().any(|own| same_file(own, path))
    });
    let (Some(named), Some(main)) = (named, package.main()) else { return Ok(()) };
    if named == main {
        return Ok(());
    }
    let names: Vec<_> = binaries().map(|target| target.name.as_str()).collect();
    let (problem, source) = (&package.name, text::quote(&text::show_path(&named.src_path)));
    Err(fixable(
        format!(
            "{problem} has the binaries {}, and only `{}` is judged",
            names.join(", "),
            main.name
        ),
        format!(
            "`{} add {problem} rival {name} --from {source}` lets you pass --solution {name}",
            text::invocation(),
            name = named.name,
        ),
    ))
}

impl Selection<'_> {
    pub(crate) fn names(&self) -> Vec<&str> {
        self.packages.iter().map(|package| package.name.as_str()).collect()
    }

    /// One with bad settings does not hide the others.
    pub(crate) fn problems(&self) -> Vec<Result<Problem>> {
        self.packages.iter().map(|package| Problem::load(self.workspace, package)).collect()
    }

    /// Keeps only the problem that was edited last. `word` is what selected them, if one did, and
    /// then this contest's come first.
    pub(crate) fn narrow_to_last(&mut self, word: Option<&str>) -> Result<()> {
        let candidates = self.packages.len();
        if candidates == 1 {
            return Ok(());
        }
        let anchor = word.and_then(|_| self.workspace.contest_anchor());
        let closeness = |it| anchor.map(|anchor| Closeness::of(anchor, it)).unwrap_or_default();
        let ranked = self.packages.iter().copied();
        let Some(last) =
            ranked.max_by_key(|it| (closeness(it), self.workspace.edited(it.folder())))
        else {
            return Err(no_problems_yet());
        };
        let name = &last.name;
        let is_alone =
            self.packages.iter().filter(|it| closeness(it) == closeness(last)).count() == 1;
        self.guesses.push(match word {
            Some(word) if is_alone => format!("taking {name}, this contest's `{word}`"),
            Some(word) => format!(
                "taking {name}, edited last of the {candidates} problems that match `{word}`"
            ),
            None => format!("taking {name}, the problem edited last"),
        });
        self.packages = vec![last];
        Ok(())
    }

    fn extend(&mut self, more: Self) {
        self.guesses.extend(more.guesses);
        for package in more.packages {
            if self.packages.iter().all(|known| known.name != package.name) {
                self.packages.push(package);
            }
        }
    }
}

impl<'a> Matches<'a> {
    /// Takes `word` as a name, or else as a glob, a title's letter or an ending, in which letter
    /// case is ignored. Each problem comes as its name and its title.
    pub(crate) fn among(
        problems: impl IntoIterator<Item = (&'a str, Option<&'a str>)>,
        word: &str,
    ) -> Option<Self> {
        let problems: Vec<_> = problems.into_iter().collect();
        if let Some((name, _)) = problems.iter().find(|(name, _)| *name == word) {
            return Some(Self::All(vec![name]));
        }
        let mut names: Vec<_> = if is_glob(word) {
            let glob = Pattern::new(word).ok()?;
            let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
            let names = problems.iter().map(|&(name, _)| name);
            names.filter(|name| glob.matches_with(name, options)).collect()
        } else {
            called(&problems, &word.to_lowercase())
        };
        if names.is_empty() {
            return None;
        }
        alphanumeric_sort::sort_str_slice(&mut names);
        Some(if is_glob(word) { Self::All(names) } else { Self::OneOf(names) })
    }
}

/// The problems with this letter or ending. A letter outranks an ending, since a site may give its
/// problem C an address that ends in `a`.
fn called<'a>(problems: &[(&'a str, Option<&str>)], word: &str) -> Vec<&'a str> {
    let mut names = Vec::new();
    let mut otherwise_lettered = Vec::new();
    for &(name, title) in problems {
        let has_ending = format!("-{}", name.to_lowercase()).ends_with(&format!("-{word}"));
        match title.and_then(label) {
            Some(letter) if letter == word => names.push(name),
            Some(_) if has_ending && is_letter(word) => otherwise_lettered.push(name),
            _ if has_ending => names.push(name),
            _ => {}
        }
    }
    if names.is_empty() { otherwise_lettered } else { names }
}

fn is_letter(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z'])
}

pub(crate) fn no_problems_yet() -> anyhow::Error {
    fixable("there are no problems yet", format!("`{} new NAME` makes one", text::invocation()))
}

fn is_glob(word: &str) -> bool {
    word.contains(['*', '?', '['])
}

#[cfg(test)]
mod tests {
    use super::Matches::{self, All, OneOf};
    use super::label;

    #[test]
    fn a_titles_letter_outranks_an_ending() {
        let problems = [
            ("abc9-h", Some("Ex - Eight")),
            ("arc5-a", Some("C - Three")),
            ("abc9-a", Some("A - One")),
        ];
        for (word, name) in [
            ("Ex", "abc9-h"),
            ("h", "abc9-h"),
            ("c", "arc5-a"),
            ("a", "abc9-a"),
            ("arc5-a", "arc5-a"),
        ] {
            let (Some(All(names)) | Some(OneOf(names))) = Matches::among(problems, word) else {
                panic!("nothing is called {word}")
            };
            assert_eq!(names, [name]);
        }
    }

    #[test]
    fn a_label_is_short_and_set_off() {
        for (title, expected) in [
            ("B2. Two Sums", Some("b2")),
            ("Ex - Two Sums", Some("ex")),
            ("Problem 1. Out of Sorts", Some("1")),
            ("A Long Walk", None),
            ("Mrs. Smith", None),
            ("A", None),
        ] {
            assert_eq!(label(title).as_deref(), expected, "{title}");
        }
    }

    #[test]
    fn a_word_is_a_name_a_glob_or_an_ending() {
        let names = ["cf-118-d", "cf-18-d", "abc096-c", "abc096-d", "boj-1008", "boj-11008", "c"];
        let untitled = names.map(|name| (name, None));
        let check = |word, expected| assert_eq!(Matches::among(untitled, word), expected, "{word}");
        check("c", Some(All(vec!["c"])));
        check("abc096-*", Some(All(vec!["abc096-c", "abc096-d"])));
        check("ABC096-[a-c]", Some(All(vec!["abc096-c"])));
        check("1008", Some(OneOf(vec!["boj-1008"])));
        check("18-D", Some(OneOf(vec!["cf-18-d"])));
        check("BOJ-1008", Some(OneOf(vec!["boj-1008"])));
        check("d", Some(OneOf(vec!["abc096-d", "cf-18-d", "cf-118-d"])));
        for stranger in ["008", "abc096", "", "-d", "arc*", "["] {
            check(stranger, None);
        }
    }
}
