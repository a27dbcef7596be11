//! The one way to write the user's files.

use super::moves::{self, Move};
use super::{leftovers, rename};
use crate::cancel::Cancel;
use crate::text::show_path;
use crate::units::Bytes;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// How much is copied between two looks at whether to stop.
const CHUNK: Bytes = Bytes::mib(4);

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
    /// The hidden file or folder.
    content: PathBuf,
    place: PathBuf,
    /// What must still be in the file that it replaces. `None` if there must be no file.
    replaces: Option<Vec<u8>>,
}

impl Change {
    /// An empty change. Setting `cancel` makes it fail, and so takes it back.
    pub fn new(cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), staged: Vec::new(), folders: Vec::new() }
    }

    /// A new file. The commit fails if something has appeared in its place by then.
    pub fn create(&mut self, place: &Path, content: impl Read) -> Result<()> {
        self.stage(place, content, None).map(drop)
    }

    /// New content for a file that holds `old`. The commit fails if it no longer does.
    pub fn replace(&mut self, place: &Path, old: Vec<u8>, new: impl Read) -> Result<()> {
        // A link is followed, so that it stays a link.
        let place = place.canonicalize().with_context(|| cannot_write(place))?;
        let file = self.stage(&place, new, Some(old))?;
        Ok(file.set_permissions(fs::metadata(&place)?.permissions())?)
    }

    /// A new folder with these paths and texts. It waits in `root`, where Cargo does not look.
    pub fn create_folder(
        &mut self,
        root: &Path,
        place: &Path,
        files: &[(&str, &str)],
    ) -> Result<()> {
        let content =
            leftovers::hidden().tempdir_in(root).with_context(|| cannot_write(root))?.keep();
        self.staged.push(Staged { content: content.clone(), place: place.into(), replaces: None });
        for (name, text) in files {
            let file = content.join(name);
            let folder = file.parent().map_or(Ok(()), fs::create_dir_all);
            folder.and_then(|()| fs::write(file, text)).with_context(|| cannot_write(place))?;
        }
        Ok(())
    }

    /// Puts every file in its place, or else none.
    pub fn commit(mut self) -> Result<()> {
        self.cancel.check()?;
        for (index, Staged { content, place, replaces }) in self.staged.iter().enumerate() {
            if let Err(error) = put(content, place, replaces.as_deref()) {
                for done in self.staged[..index].iter().rev() {
                    _ = match &done.replaces {
                        Some(old) => fs::write(&done.place, old),
                        None => fs::remove_file(&done.place),
                    };
                }
                return Err(error);
            }
        }
        self.folders.clear();
        Ok(())
    }

    /// Like [`Self::commit`], for what is new and under `root`. A kill cannot part it either.
    pub fn commit_with_journal(self, root: &Path) -> Result<()> {
        self.commit_if(root, || Ok(()))
    }

    /// Like [`Self::commit_with_journal`], and takes all back unless `check` then passes.
    pub fn commit_if(mut self, root: &Path, check: impl FnOnce() -> Result<()>) -> Result<()> {
        let step =
            |staged: &Staged| Move { from: staged.content.clone(), to: staged.place.clone() };
        moves::make(root, &Vec::from_iter(self.staged.iter().map(step)), check, &self.cancel)?;
        self.folders.clear();
        Ok(())
    }

    /// Makes the folder, even if no file comes to lie in it.
    pub fn ensure_folder(&mut self, folder: &Path) -> Result<()> {
        let missing = folder.ancestors().take_while(|folder| !folder.exists());
        let missing: Vec<_> = missing.map(Path::to_owned).collect();
        self.folders.extend(missing.into_iter().rev());
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", show_path(folder)))
    }

    fn stage(
        &mut self,
        place: &Path,
        mut text: impl Read,
        replaces: Option<Vec<u8>>,
    ) -> Result<File> {
        let place = std::path::absolute(place)?;
        let failed = || cannot_write(&place);
        let folder = place.parent().with_context(failed)?;
        if self.staged.last().is_none_or(|last| last.content.parent() != Some(folder)) {
            self.ensure_folder(folder)?;
            leftovers::sweep(folder);
        }

        // Unlike a temporary file's, its permissions are those of any new file.
        let hidden = leftovers::hidden().make_in(folder, |path| File::create_new(path));
        let (mut file, content) = hidden.with_context(failed)?.keep().with_context(failed)?;
        self.staged.push(Staged { content, place: place.clone(), replaces });
        loop {
            self.cancel.check()?;
            if io::copy(&mut (&mut text).take(CHUNK.0), &mut file).with_context(failed)? == 0 {
                return Ok(file);
            }
        }
    }
}

impl Drop for Change {
    fn drop(&mut self) {
        for staged in &self.staged {
            leftovers::remove(&staged.content);
        }
        for folder in self.folders.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }
}

fn put(content: &Path, place: &Path, replaces: Option<&[u8]>) -> Result<()> {
    match replaces {
        None => rename::to_free_place(content, place),
        Some(old) if fs::read(place).is_ok_and(|now| now == old) => rename::over(content, place),
        Some(_) => Err(rename::meddled(place, "changed")),
    }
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
