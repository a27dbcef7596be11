//! Renaming a file or a folder.

use crate::error::fixable;
use crate::text::show_path;
use anyhow::{Context, Result};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;
use tempfile::TempPath;

/// Replaces the file at `to`, if there is one.
pub fn over(from: &Path, to: &Path) -> Result<()> {
    patiently(|| fs::rename(from, to)).with_context(|| cannot_move(from, to))
}

/// Never replaces anything.
pub fn to_free_place(from: &Path, to: &Path) -> Result<()> {
    match patiently(|| rename_unless_taken(from, to)) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(meddled(to, "appeared")),
        renamed => renamed.with_context(|| cannot_move(from, to)),
    }
}

/// Even by a dangling link.
pub fn is_taken(place: &Path) -> bool {
    place.symlink_metadata().is_ok()
}

/// Someone else has done `what` to the file while the command was at work.
pub(super) fn meddled(file: &Path, what: &str) -> anyhow::Error {
    let cause = format!("{} {what} meanwhile, and was left as it is", show_path(file));
    fixable(cause, "look at it, and try again")
}

fn rename_unless_taken(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    if from.symlink_metadata()?.is_file() {
        let mut file = TempPath::try_from_path(from)?;
        file.disable_cleanup(true);
        return Ok(file.persist_noclobber(to)?);
    }
    // A rename never puts a folder over a file, or over a folder that holds anything.
    if is_taken(to) { Err(ErrorKind::AlreadyExists.into()) } else { fs::rename(from, to) }
}

/// On Windows a virus scanner opens each new file, and nothing can be renamed until it lets go.
fn patiently(mut rename: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const RETRIES: usize = if cfg!(windows) { 40 } else { 0 };
    const PAUSE: Duration = Duration::from_millis(50);
    const ERROR_ACCESS_DENIED: i32 = 5;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        matches!(error.raw_os_error(), Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
    };
    for _ in std::iter::repeat_n((), RETRIES) {
        match rename() {
            Err(error) if is_held(&error) => std::thread::sleep(PAUSE),
            ended => return ended,
        }
    }
    rename()
}

fn cannot_move(from: &Path, to: &Path) -> String {
    format!("cannot move {} to {}", show_path(from), show_path(to))
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;
    use std::os::windows::fs::OpenOptionsExt;

    #[test]
    fn a_file_that_is_held_for_a_moment_is_still_renamed() {
        let folder = tempfile::tempdir().unwrap();
        let (from, to) = (folder.path().join("from"), folder.path().join("to"));
        fs::write(&from, "text").unwrap();
        let scanner = fs::File::options().read(true).share_mode(0).open(&from).unwrap();
        assert!(fs::rename(&from, &to).is_err());
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(100));
            drop(scanner);
        });
        to_free_place(&from, &to).unwrap();
        assert_eq!(fs::read_to_string(to).unwrap(), "text");
    }
}
