//! The problems in `archive/`, which Cargo does not see.

use super::{Matches, Workspace};
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::{Document, Item};
use xtask_base::encoding;
use xtask_base::error::fixable;
use xtask_base::text::{self, show_path};

pub(crate) struct ArchivedProblem {
    pub name: String,
    pub url: Option<String>,
    pub title: Option<String>,
    /// Its crate's, under `archive/crates`.
    pub folder: PathBuf,
}

impl Workspace {
    /// It holds a `crates` and a `testdata`, laid out like the workspace's own.
    pub(crate) fn archive_folder(&self) -> PathBuf {
        self.root.join("archive")
    }

    /// In natural order. It reads each manifest, so the usual commands do not call it.
    pub(crate) fn archived(&self) -> Vec<ArchivedProblem> {
        let mut problems = Vec::new();
        let mut folders = vec![self.archive_folder().join("crates")];
        while let Some(folder) = folders.pop() {
            if let Ok(manifest) = encoding::read_text(&folder.join("Cargo.toml")) {
                problems.push(ArchivedProblem::read(folder, &manifest));
                continue;
            }
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let paths = entries.map(|entry| entry.path());
            // A link is followed only to a crate, so the walk cannot go round.
            folders.extend(paths.filter(|path| !path.is_symlink() || has_manifest(path)));
        }
        problems.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
        problems
    }

    /// Those of `archived` that a name, a path, a glob or an ending could mean.
    pub(crate) fn archived_matches<'a>(
        &self,
        archived: &'a [ArchivedProblem],
        word: &str,
    ) -> Option<Matches<'a>> {
        let titled = archived.iter().map(|own| (own.name.as_str(), own.title.as_deref()));
        Matches::among(titled, word).or_else(|| {
            let path = self.inside_root(Path::new(word))?;
            let tests = self.archive_folder().join("testdata");
            let holder = archived.iter().find(|problem| {
                path.starts_with(&problem.folder) || path.starts_with(tests.join(&problem.name))
            })?;
            Some(Matches::All(vec![&holder.name]))
        })
    }

    /// Whether a crate's folder in the archive has this name. It takes one look at the disk.
    pub(super) fn is_archived(&self, name: &str) -> bool {
        has_manifest(&self.archive_folder().join("crates").join(name))
    }

    /// Says where the problems are that `word` means, if they are archived.
    pub(super) fn archived_error(&self, word: &str) -> Option<anyhow::Error> {
        let archived = self.archived();
        let matches = self.archived_matches(&archived, word)?;
        let restore = |word| format!("`{} archive --restore {word}`", text::invocation());
        Some(match &matches {
            Matches::All(names) | Matches::OneOf(names) if names.len() == 1 => {
                let problem = archived.iter().find(|problem| problem.name == names[0])?;
                fixable(
                    format!("{} is archived, in {}", problem.label(), show_path(&problem.folder)),
                    format!("{} brings it back", restore(problem.name.clone())),
                )
            }
            Matches::All(names) | Matches::OneOf(names) => {
                let folder = show_path(&self.archive_folder().join("crates"));
                let names = text::clip(&names.join(", "), 200);
                let help = match matches {
                    Matches::All(_) => format!("{} brings them back", restore(text::quote(word))),
                    Matches::OneOf(_) => format!("{} brings one back", restore("NAME".into())),
                };
                fixable(format!("{names} are archived, in {folder}"), help)
            }
        })
    }
}

impl ArchivedProblem {
    /// Its name, and what may remind the user of it.
    fn label(&self) -> String {
        match self.title.as_ref().or(self.url.as_ref()) {
            Some(reminder) => {
                format!("{} ({})", self.name, text::clip(&text::escape(reminder), 80))
            }
            None => self.name.clone(),
        }
    }

    /// One whose manifest is broken goes by its folder's name.
    fn read(folder: PathBuf, manifest: &str) -> Self {
        let manifest = Document::parse(manifest).ok();
        let text = |keys: &[&str]| {
            let package = manifest.as_ref()?.get("package")?;
            let item = keys.iter().try_fold(package, |table, key| table.get(key));
            item.and_then(Item::as_str).map(String::from)
        };
        let folder_name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_name = |name: &String| {
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
        };
        Self {
            name: text(&["name"]).filter(is_name).unwrap_or(folder_name),
            url: text(&["metadata", "judge", "url"]),
            title: text(&["metadata", "judge", "title"]),
            folder,
        }
    }
}

/// Whether the current folder is in the archive of the workspace at `root`.
pub(super) fn holds_here(root: &Path) -> bool {
    let archive = root.join("archive").join("crates");
    std::env::current_dir().is_ok_and(|here| here.starts_with(archive))
}

fn has_manifest(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file()
}
