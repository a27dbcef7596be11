//! Keeping long outputs, stderr and transcripts after the command has ended.

use crate::workspace::Workspace;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use xtask_base::files;
use xtask_judge::{Evidence, Snippet};

const MOST_NAME_CHARACTERS: usize = 50;

pub(crate) struct Keeper {
    /// Without a workspace, it is made in the system's temporary folder on first use.
    folder: OnceLock<Option<PathBuf>>,
    /// Whether it also keeps what a report shows whole.
    keeps_short: bool,
}

impl Keeper {
    pub(crate) fn new(workspace: Option<&Workspace>) -> Self {
        let folder = match workspace {
            Some(workspace) => OnceLock::from(Some(workspace.output_folder("judge"))),
            None => OnceLock::new(),
        };
        Self { folder, keeps_short: false }
    }

    pub(crate) fn keeping_short(self) -> Self {
        Self { keeps_short: true, ..self }
    }

    /// Moves the evidence's files here, under `names`. It forgets those that are not worth keeping.
    pub(crate) fn keep(&self, evidence: &mut Evidence, names: &[&str]) {
        let is_wanted = |text: &Option<Snippet>| {
            self.keeps_short || text.as_ref().is_some_and(|text| !text.is_short())
        };
        let stem = file_stem(names);
        if let Some(file) = evidence.file.take() {
            if evidence.transcript.is_some() {
                evidence.file = self.take(&file, &format!("{stem}.interaction"));
            } else if is_wanted(&evidence.output) {
                evidence.file = self.take(&file, &format!("{stem}.txt"));
            }
        }
        if let Some(file) = evidence.stderr_file.take()
            && is_wanted(&evidence.stderr)
        {
            evidence.stderr_file = self.take(&file, &format!("{stem}.stderr"));
        }
    }

    /// Moves an input here, under `names`.
    pub(crate) fn keep_input(&self, input: &Path, names: &[&str]) -> Option<PathBuf> {
        self.take(input, &format!("{}.in", file_stem(names)))
    }

    fn take(&self, source: &Path, name: &str) -> Option<PathBuf> {
        let temporary = || Some(files::private_folder("judged-").ok()?.keep());
        let folder = self.folder.get_or_init(temporary).as_ref()?;
        let path = folder.join(name);
        fs::create_dir_all(folder).ok()?;
        if fs::rename(source, &path).is_err() {
            fs::copy(source, &path).ok()?;
        }
        Some(path)
    }
}

/// A name that had to be changed to suit a file system gets a hash, so that no two become one.
fn file_stem(names: &[&str]) -> String {
    let fit = |name: &&str| -> String {
        let safe = |c: char| if c.is_alphanumeric() || "._-".contains(c) { c } else { '_' };
        let short: String = name.chars().take(MOST_NAME_CHARACTERS).map(safe).collect();
        if short == *name {
            return short;
        }
        let mut hasher = DefaultHasher::new();
        name.hash(&mut hasher);
        format!("{short}-{:08x}", hasher.finish() as u32)
    };
    names.iter().map(fit).collect::<Vec<_>>().join(".")
}
