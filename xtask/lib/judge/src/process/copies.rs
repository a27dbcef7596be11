//! Programs that run from copies of the user's files, such as scripts. Each run gets copies of its
//! own, so that none finds what another has written beside itself.

use super::{Conversation, Dialogue, Job, Run, Runner};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};
use tempfile::TempDir;

/// Files that a program gets afresh for each run, so that no run sees what another wrote.
#[derive(Debug)]
pub struct Copies {
    /// The folder that is copied.
    pub folder: PathBuf,
    /// What the user knows each file as, by its path in the folder.
    pub originals: Vec<(PathBuf, String)>,
}

impl Copies {
    /// The text, with the user's files in place of their copies in `folder`.
    pub fn restore_paths(&self, text: &str, folder: &Path) -> String {
        let restore = |text: String, (copy, original): &(PathBuf, String)| {
            text.replace(&*folder.join(copy).to_string_lossy(), original)
        };
        self.originals.iter().fold(text.into(), restore)
    }
}

/// Fills the folder `to`, with `copy_file` for each file. Links to folders stay links.
pub fn copy_tree(
    from: &Path,
    to: &Path,
    copy_file: impl Fn(&Path, &Path) -> io::Result<()>,
) -> Result<()> {
    let copy = |entry: walkdir::DirEntry| {
        let place = to.join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
        if entry.path_is_symlink() {
            link_folder(&fs::read_link(entry.path())?, &place)
        } else if entry.file_type().is_dir() {
            fs::create_dir(place)
        } else {
            copy_file(entry.path(), &place)
        }
    };
    let mut entries = walkdir::WalkDir::new(from).min_depth(1).into_iter();
    entries.try_for_each(|entry| copy(entry?)).with_context(|| format!("cannot copy {from:?}"))
}

/// Makes `link` lead to the folder `original`.
pub fn link_folder(original: &Path, link: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(original, link);
    // Only a developer's Windows allows it. The languages' table has a second way for the rest.
    #[cfg(windows)]
    return std::os::windows::fs::symlink_dir(original, link).or(Ok(()));
}

/// Makes the copies around another runner.
pub(super) struct Copying {
    pub runner: Box<dyn Runner>,
    pub scratch: PathBuf,
}

/// The copies of one run, if it has any.
struct Lent(Option<(TempDir, Arc<Copies>)>);

impl Copying {
    fn lend(&self, job: &mut Job) -> Result<Lent> {
        let Some(copies) = job.program.copies.take() else { return Ok(Lent(None)) };
        let own = tempfile::tempdir_in(&self.scratch).context("cannot make a working folder")?;
        copy_tree(&copies.folder, own.path(), |from, to| fs::copy(from, to).map(drop))?;
        job.program.relocate(&copies.folder, own.path());
        Ok(Lent(Some((own, copies))))
    }
}

impl Lent {
    fn take_back(self, run: &mut Run) {
        if let Some((own, copies)) = self.0 {
            run.stderr = copies.restore_paths(&run.stderr, own.path());
        }
    }
}

impl Runner for Copying {
    fn run(&mut self, mut job: Job) -> Result<Run> {
        let lent = self.lend(&mut job)?;
        let mut run = self.runner.run(job)?;
        lent.take_back(&mut run);
        Ok(run)
    }

    fn converse(&mut self, mut dialogue: Dialogue) -> Result<Conversation> {
        let solutions = self.lend(&mut dialogue.solution)?;
        let partners = self.lend(&mut dialogue.partner)?;
        let mut talk = self.runner.converse(dialogue)?;
        solutions.take_back(&mut talk.solution);
        partners.take_back(&mut talk.partner);
        Ok(talk)
    }
}
