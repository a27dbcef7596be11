//! Built programs, kept between runs in the user's cache folder.
//!
//! An entry is the folder `KEY/CONTENTS`. `KEY` is a hash of what is known before compiling, and
//! `CONTENTS` one of the files that the compiler then read. An entry arrives by one rename and
//! never changes, so any number of runs can share the cache without a lock. Nothing runs from it:
//! a command works in a [`Draft`] of its own, which is filled from an entry or else by a compiler.

use crate::build::inputs::{Inputs, children, digest};
use anyhow::Result;
use std::env::{self, consts::EXE_SUFFIX};
use std::fs::{self, File};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use tempfile::TempDir;
use xtask_base::files;
use xtask_base::units::Bytes;
use xtask_judge::process::copy_tree;

/// In each entry, the record of the files behind `CONTENTS`. Its time is that of the last use.
const INPUTS: &str = ".inputs";
/// How long an entry is kept after its last use.
const LIFETIME: Duration = Duration::from_secs(14 * 24 * 60 * 60);
/// Beyond either of these, the entries that were used longest ago are removed.
const MOST_BYTES: Bytes = Bytes::mib(256);
const MOST_ENTRIES: usize = 500;

pub(crate) struct Cache {
    /// `None` if the user has no folder for it, or it cannot be written.
    root: Option<PathBuf>,
    key: String,
}

/// A command's own folder for a program. Dropping it leaves nothing.
pub(crate) type Draft = TempDir;

impl Cache {
    pub(crate) fn new(key: impl Hash) -> Self {
        let root = root().filter(|root| make_private(root).is_ok());
        Self { root, key: format!("{:016x}", digest((env!("CARGO_PKG_VERSION"), key))) }
    }

    /// A draft with the program, and what that was made of.
    pub(crate) fn find(&self) -> Option<(Draft, Inputs)> {
        children(&self.root.as_ref()?.join(&self.key)).find_map(|entry| {
            let inputs = Inputs::load(&entry.join(INPUTS)).filter(Inputs::are_current)?;
            let record = File::options().write(true).open(entry.join(INPUTS));
            _ = record.and_then(|record| record.set_modified(SystemTime::now()));
            let draft = self.draft().ok()?;
            copy_tree(&entry, draft.path(), copy_file).ok()?;
            // If the entry was removed meanwhile, the draft may have only part of it.
            entry.exists().then_some((draft, inputs))
        })
    }

    /// It lies in the cache if it can, where it can hold hard links to the entries.
    pub(crate) fn draft(&self) -> Result<Draft> {
        let in_cache = self.root.as_ref().and_then(|root| tempfile::tempdir_in(root).ok());
        in_cache.map_or_else(|| files::private_folder("program-"), Ok)
    }

    /// `inputs` are the files that were read to make the draft, beyond those in the key. If it
    /// cannot be kept, as when another run was first, it is only compiled again.
    pub(crate) fn keep(&self, draft: &Draft, inputs: &Inputs) {
        let Some(root) = &self.root else { return };
        let publish = || {
            let entry = tempfile::tempdir_in(root)?;
            copy_tree(draft.path(), entry.path(), copy_file)?;
            inputs.save(&entry.path().join(INPUTS))?;
            let parent = root.join(&self.key);
            fs::create_dir_all(&parent)?;
            anyhow::Ok(fs::rename(&entry, parent.join(format!("{:016x}", digest(inputs))))?)
        };
        _ = publish();
        prune(root, MOST_BYTES);
    }
}

/// Only the executable is linked, since a program may write to its other files.
fn copy_file(from: &Path, to: &Path) -> std::io::Result<()> {
    if from.ends_with(format!("program{EXE_SUFFIX}")) {
        crate::build::pin(from, to)
    } else if from.ends_with(INPUTS) {
        Ok(())
    } else {
        fs::copy(from, to).map(drop)
    }
}

fn root() -> Option<PathBuf> {
    let folder = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = || {
        if cfg!(windows) { folder("LOCALAPPDATA") } else { Some(folder("HOME")?.join(".cache")) }
    };
    Some(folder("XDG_CACHE_HOME").or_else(usual)?.join("xtask").join("programs"))
}

/// Makes the folder if need be, so that only its owner can open it. On Windows a user's own
/// folders are so already.
fn make_private(folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

/// Removes the entries for which there is no room or that have not been used for long, and the
/// drafts of runs that were killed. The latest entry stays, whatever its size.
fn prune(root: &Path, most: Bytes) {
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let is_old = |time: SystemTime| time.elapsed().is_ok_and(|age| age > LIFETIME);
    let mut entries = Vec::new();
    for folder in children(root) {
        if !folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            entries.extend(children(&folder).map(|entry| (modified(&entry.join(INPUTS)), entry)));
        } else if modified(&folder).is_some_and(is_old) {
            _ = fs::remove_dir_all(folder);
        }
    }
    entries.sort();

    let mut total = 0;
    for (rank, (used, entry)) in entries.into_iter().rev().enumerate() {
        let files = walkdir::WalkDir::new(&entry).into_iter().flatten();
        total += files.filter_map(|file| Some(file.metadata().ok()?.len())).sum::<u64>();
        let has_room = rank == 0 || (total <= most.0 && rank < MOST_ENTRIES);
        // It goes out of sight first, so that half an entry is never found.
        if (!has_room || used.is_none_or(is_old))
            && let Ok(bin) = tempfile::tempdir_in(root)
            && fs::rename(&entry, bin.path().join("entry")).is_ok()
        {
            _ = entry.parent().map(fs::remove_dir);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn past_the_cap_the_entries_that_were_used_longest_ago_go() {
        let root = tempfile::tempdir().unwrap();
        for (key, minutes_ago) in [("a", 2), ("b", 4), ("c", 1), ("d", 3)] {
            let entry = root.path().join(key).join("contents");
            fs::create_dir_all(&entry).unwrap();
            fs::write(entry.join("program"), vec![0; 400 << 10]).unwrap();
            let used = SystemTime::now() - Duration::from_secs(60 * minutes_ago);
            File::create(entry.join(INPUTS)).unwrap().set_modified(used).unwrap();
        }
        prune(root.path(), Bytes::mib(1));
        let mut left: Vec<_> = children(root.path()).collect();
        left.sort();
        assert_eq!(left, ["a", "c"].map(|key| root.path().join(key)));
    }
}
