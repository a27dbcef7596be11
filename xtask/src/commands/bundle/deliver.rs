//! Putting a bundle in a file, or on the clipboard.

use crate::clipboard::{self, Copied};
use crate::terminal;
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::files::Change;
use xtask_base::text::show_path;

/// Replaces the file whole or not at all.
pub(crate) fn write(file: &Path, text: &str, cancel: &Cancel) -> Result<()> {
    let cannot_write = || format!("cannot write {}", show_path(file));
    let mut change = Change::new(cancel);
    if file.is_file() {
        change.replace(file, fs::read(file).with_context(cannot_write)?, text.as_bytes())?;
    } else if file.exists() {
        // A device or a pipe, such as /dev/stdout, which must stay what it is.
        return fs::write(file, text).with_context(cannot_write);
    } else {
        change.create(file, text.as_bytes())?;
    }
    change.commit()
}

/// `file` holds the same text.
pub(crate) fn copy(text: &str, file: &Path) -> Result<()> {
    let file = show_path(file);
    match clipboard::copy(text) {
        Copied::By(program) => terminal::say(format!("copied with {program}; also in {file}")),
        Copied::ByTerminal => {
            terminal::say(format!(
                "no clipboard program worked, so the terminal was asked to copy it (OSC 52); \
                 also in {file}"
            ));
            terminal::help(
                "if nothing arrives, allow OSC 52 in the terminal, or install wl-clipboard or xclip",
            );
        }
        Copied::No => {
            return Err(fixable(
                "not copied, so the clipboard has what it had: no program or terminal could take it",
                format!("the bundle is in {file}; on Linux, install wl-clipboard or xclip"),
            ));
        }
    }
    Ok(())
}
