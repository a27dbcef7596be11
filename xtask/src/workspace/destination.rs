//! Where a file that the tool makes, such as a bundle, can go without harming the workspace.

use super::{Problem, Workspace, same_file};
use anyhow::Result;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use xtask_base::error::fixable;
use xtask_base::text::show_path;

/// What Cargo or this tool reads in a crate's folder, without being told to.
const IN_A_CRATE: [&str; 8] =
    ["src", "build.rs", "tests", "examples", "benches", "jury", "rivals", "templates"];
const AT_THE_ROOT: [&str; 5] = ["archive", "templates", ".cargo", ".git", "rust-toolchain"];
/// The extensions of manifests, settings and notes.
const NEVER_RUST: [&str; 5] = ["toml", "lock", "json", "md", "shape"];

const A_SOURCE: &str = "is one of your source files";

impl Workspace {
    /// The place to write to for `wanted`, unless that would lose something or change a build.
    /// `sources` are files that some crate reads.
    pub(crate) fn destination(
        &self,
        wanted: &Path,
        problem: &Problem,
        sources: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<PathBuf> {
        if wanted.exists() && !wanted.is_file() && !wanted.is_dir() {
            return Ok(wanted.to_owned());
        }
        let place = resolve(wanted)?;
        let harm = if place.is_dir() || wanted.as_os_str().as_encoded_bytes().ends_with(b"/") {
            Some("is a folder")
        } else if place.is_symlink() {
            Some("is a link that leads nowhere")
        } else if sources.into_iter().any(|source| same_file(source.as_ref(), &place)) {
            Some(A_SOURCE)
        } else {
            self.harm(&place, problem)?
        };
        match harm {
            None => Ok(place),
            Some(harm) => Err(fixable(
                format!("{} {harm}", show_path(wanted)),
                "give -o another name, such as target/submit.rs",
            )),
        }
    }

    fn harm(&self, place: &Path, problem: &Problem) -> Result<Option<&'static str>> {
        let is_any = |name: Option<&OsStr>, list: &[&str]| {
            name.is_some_and(|name| list.iter().any(|own| name.eq_ignore_ascii_case(own)))
        };
        let is_among_cases = place.starts_with(resolve(&self.tests_folder(""))?)
            || place.starts_with(resolve(&problem.tests)?);
        if is_among_cases && !is_any(place.extension(), &["rs"]) {
            return Ok(Some("is among the cases"));
        }
        let Ok(inside) = place.strip_prefix(resolve(&self.root)?) else { return Ok(None) };
        let place = self.root.join(inside);
        let mut targets = self.packages().iter().flat_map(|package| &package.targets);
        if targets.any(|target| target.src_path == place) {
            return Ok(Some(A_SOURCE));
        }
        if is_any(inside.iter().next(), &AT_THE_ROOT) || is_any(place.extension(), &NEVER_RUST) {
            return Ok(Some("is kept for the workspace's own files"));
        }
        let folders = self.packages().iter().map(|package| package.folder());
        let holders: Vec<_> = folders.filter(|folder| place.starts_with(folder)).collect();
        let mut insides = holders.iter().filter_map(|folder| place.strip_prefix(folder).ok());
        if insides.any(|in_crate| is_any(in_crate.iter().next(), &IN_A_CRATE)) {
            return Ok(Some("is among a crate's source files"));
        }
        let crates = self.crates_folder();
        let makes_folder = place.parent().is_some_and(|folder| !folder.exists());
        let is_in_a_crate = holders.iter().any(|folder| folder.starts_with(&crates));
        if makes_folder && place.starts_with(&crates) && !is_in_a_crate {
            return Ok(Some("would make a folder in crates/ that is no crate, which stops Cargo"));
        }
        Ok(None)
    }
}

/// The absolute path with no links and no `..`, although its end need not exist.
fn resolve(path: &Path) -> Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        if let (Component::Normal(_), Ok(real)) = (part, resolved.canonicalize()) {
            resolved = real;
        }
    }
    Ok(resolved)
}
