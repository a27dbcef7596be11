//! Telling the tool's own writes from the user's edits.
//!
//! The tool keeps a copy of each file that it writes into an existing problem. While the file equals
//! its copy, it is no edit. The copy is dated to the user's last edit of the file that it replaced.

use super::Workspace;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::WalkDir;
use xtask_base::files::is_written_by_hand;

impl Workspace {
    /// Call it before the file is written. If it fails, the file will pass for the user's, which
    /// loses nothing.
    pub(crate) fn note_writing(&self, file: &Path, content: &[u8]) {
        let edited = self.saved(file).unwrap_or(SystemTime::UNIX_EPOCH);
        let keep = |copy: PathBuf| -> io::Result<()> {
            copy.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut copy = File::create(copy)?;
            copy.write_all(content)?;
            copy.set_modified(edited)
        };
        _ = self.copy_of(file).map(keep);
    }

    /// What the tool last wrote there.
    pub(super) fn last_written(&self, file: &Path) -> Option<Vec<u8>> {
        fs::read(self.copy_of(file)?).ok()
    }

    pub(crate) fn is_as_written(&self, file: &Path) -> bool {
        self.last_written(file).is_some_and(|copy| fs::read(file).is_ok_and(|now| now == copy))
    }

    /// When the user last saved a file in the folder, or else made the problem.
    pub(super) fn edited(&self, folder: &Path) -> Option<SystemTime> {
        files_in(folder).filter_map(|file| self.saved(&file)).max()
    }

    pub(super) fn has_users_files(&self, folder: &Path) -> bool {
        files_in(folder).any(|file| !self.is_as_written(&file))
    }

    fn saved(&self, file: &Path) -> Option<SystemTime> {
        let dated = if self.is_as_written(file) { &self.copy_of(file)? } else { file };
        // A link counts by the file that it leads to.
        dated.metadata().ok()?.modified().ok()
    }

    fn copy_of(&self, file: &Path) -> Option<PathBuf> {
        Some(self.output_folder("written").join(file.strip_prefix(&self.root).ok()?))
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_written_by_hand);
    entries.flatten().map(|entry| entry.into_path()).filter(|path| path.is_file())
}
