//! Reading a file that the user names, and the one way to write the user's files.

mod by_hand;
pub mod leftovers;
mod lock;
pub mod moves;

use crate::cancel::{self, Cancel};
use crate::encoding::{self, LineEnds};
use crate::error::fixable;
use crate::text::show_path;
use crate::units::Bytes;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use tempfile::{TempDir, TempPath};

pub use by_hand::{is_hidden_or_backup, is_written_by_hand};
pub use lock::Lock;

/// How much is copied between two looks at whether to stop.
const CHUNK: Bytes = Bytes::mib(4);

/// The name that stands for stdin.
pub fn stdin() -> &'static Path {
    Path::new("-")
}

pub fn read_named(file: &Path, most: Bytes) -> Result<Vec<u8>> {
    let path = file.to_owned();
    let bytes = cancel::blocking(move || {
        let source: Box<dyn Read> =
            if path == stdin() { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(most.0 + 1).read_to_end(&mut bytes).map(|_| bytes)
    })?;
    let name = show_path(file);
    let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= most.0, "{name} is larger than the limit of {most}");
    Ok(bytes)
}

/// Like [`read_named`], as UTF-8 without a BOM, however it was saved.
pub fn read_plain(file: &Path, most: Bytes, ends: LineEnds) -> Result<Vec<u8>> {
    let saved = read_named(file, most)?;
    encoding::plain_bytes(&saved, ends).with_context(|| format!("cannot read {}", show_path(file)))
}

/// A folder among the system's temporary files, which only its owner can open.
pub fn private_folder(prefix: &str) -> Result<TempDir> {
    private_folder_in(&std::path::absolute(std::env::temp_dir())?, prefix)
}

pub fn private_folder_in(parent: &Path, prefix: &str) -> Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = builder.prefix(prefix).tempdir_in(parent);
    folder.with_context(|| format!("cannot write to {}", parent.display()))
}

/// Files that arrive together or not at all.
///
/// Each is first written under a hidden name beside its place. [`Change::commit`] then renames
/// them in order, and takes all back if one fails. Dropping the change leaves nothing behind.
pub struct Change {
    cancel: Cancel,
    staged: Vec<Staged>,
    /// The folders that were made for it, outermost first.
    folders: Vec<PathBuf>,
}

struct Staged {
    content: TempPath,
    place: PathBuf,
    /// What must still be in the file that it replaces. `None` if there must be no file.
    replaces: Option<Vec<u8>>,
}

impl Change {
    pub fn new(cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), staged: Vec::new(), folders: Vec::new() }
    }

    /// A new file. The commit fails if something has appeared in its place by then.
    pub fn create(&mut self, place: &Path, content: impl Read) -> Result<()> {
        let content = self.stage(place, content)?;
        self.staged.push(Staged { content, place: place.to_owned(), replaces: None });
        Ok(())
    }

    /// New content for a file that holds `old`. The commit fails if it no longer does.
    pub fn replace(&mut self, place: &Path, old: Vec<u8>, new: impl Read) -> Result<()> {
        // A link is followed, so that it stays a link.
        let place = place.canonicalize().with_context(|| cannot_write(place))?;
        let content = self.stage(&place, new)?;
        fs::set_permissions(&content, fs::metadata(&place)?.permissions())?;
        self.staged.push(Staged { content, place, replaces: Some(old) });
        Ok(())
    }

    pub fn commit(mut self) -> Result<()> {
        self.cancel.check()?;
        let mut done: Vec<(PathBuf, Option<Vec<u8>>)> = Vec::new();
        for Staged { content, place, replaces } in std::mem::take(&mut self.staged) {
            if let Err(error) = put(content, &place, replaces.as_deref()) {
                for (place, old) in done.into_iter().rev() {
                    _ = match old {
                        Some(old) => fs::write(place, old),
                        None => fs::remove_file(place),
                    };
                }
                return Err(error);
            }
            done.push((place, replaces));
        }
        self.folders.clear();
        Ok(())
    }

    fn stage(&mut self, place: &Path, mut content: impl Read) -> Result<TempPath> {
        let place = std::path::absolute(place)?;
        let folder = place.parent().with_context(|| cannot_write(&place))?;
        let missing = folder.ancestors().take_while(|folder| !folder.exists());
        let missing: Vec<_> = missing.map(Path::to_owned).collect();
        self.folders.extend(missing.into_iter().rev());
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", show_path(folder)))?;

        if self.staged.last().is_none_or(|last| last.content.parent() != Some(folder)) {
            leftovers::sweep(folder);
        }

        // Unlike a temporary file's, its permissions are those of any new file.
        let hidden = leftovers::hidden().make_in(folder, |path| File::create_new(path));
        let mut hidden = hidden.with_context(|| cannot_write(&place))?;
        loop {
            self.cancel.check()?;
            let copied = io::copy(&mut (&mut content).take(CHUNK.0), hidden.as_file_mut());
            if copied.with_context(|| cannot_write(&place))? == 0 {
                return Ok(hidden.into_temp_path());
            }
        }
    }
}

impl Drop for Change {
    fn drop(&mut self) {
        self.staged.clear();
        for folder in self.folders.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }
}

fn put(content: TempPath, place: &Path, replaces: Option<&[u8]>) -> Result<()> {
    let renamed = match replaces {
        None => content.persist_noclobber(place),
        Some(old) if fs::read(place).is_ok_and(|now| now == old) => content.persist(place),
        Some(_) => return Err(meddled(place, "changed")),
    };
    match renamed {
        Ok(()) => Ok(()),
        Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => {
            Err(meddled(place, "appeared"))
        }
        Err(failure) => Err(failure.error).with_context(|| cannot_write(place)),
    }
}

/// Someone else has done `what` to the file while the command was at work.
fn meddled(file: &Path, what: &str) -> anyhow::Error {
    let cause = format!("{} {what} meanwhile, and was left as it is", show_path(file));
    fixable(cause, "look at it, and try again")
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", show_path(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let entries = walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name();
        entries
            .into_iter()
            .map(|entry| entry.unwrap().file_name().to_string_lossy().into())
            .collect()
    }

    #[test]
    fn a_file_that_appears_meanwhile_is_kept_and_the_rest_is_undone() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::write(path("edited"), "old").unwrap();
        let mut change = Change::new(&Cancel::default());
        change.create(&path("deep/er/first"), &b"ours"[..]).unwrap();
        change.replace(&path("edited"), "old".into(), &b"new"[..]).unwrap();
        change.create(&path("last"), &b"ours"[..]).unwrap();
        fs::write(path("last"), "theirs").unwrap();

        assert!(change.commit().unwrap_err().to_string().contains("appeared meanwhile"));
        assert_eq!(names(folder.path()), ["edited", "last"]);
        assert_eq!(fs::read_to_string(path("edited")).unwrap(), "old");
        assert_eq!(fs::read_to_string(path("last")).unwrap(), "theirs");
    }

    #[test]
    fn an_edit_made_meanwhile_is_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        fs::write(&path, "theirs").unwrap();
        let mut change = Change::new(&Cancel::default());
        change.replace(&path, "what we read".into(), &b"ours"[..]).unwrap();
        assert!(change.commit().unwrap_err().to_string().contains("changed meanwhile"));
        assert_eq!(fs::read_to_string(path).unwrap(), "theirs");
    }

    #[test]
    fn a_cancelled_change_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let cancel = Cancel::default();
        let mut change = Change::new(&cancel);
        change.create(&folder.path().join("new/file"), &b"text"[..]).unwrap();
        cancel.set();
        assert!(change.commit().is_err());
        assert!(names(folder.path()).is_empty());
    }
}
