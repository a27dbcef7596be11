//! Reading a file that the user names, writing theirs safely, and keeping ours private.

mod by_hand;
mod change;
mod leftovers;
mod lock;
pub mod moves;
pub mod rename;

use crate::cancel;
use crate::encoding::{self, LineEnds};
use crate::text::show_path;
use crate::units::Bytes;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use tempfile::TempDir;

pub use by_hand::{is_hidden_or_backup, is_written_by_hand};
pub use change::Change;
pub use lock::Lock;

/// The name that stands for stdin.
pub fn stdin() -> &'static Path {
    Path::new("-")
}

/// The bytes of a file that the user has named, where `-` is stdin. More than `most` is an error.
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

/// Like [`private_folder`], inside `parent`.
pub fn private_folder_in(parent: &Path, prefix: &str) -> Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = builder.prefix(prefix).tempdir_in(parent);
    folder.with_context(|| format!("cannot write to {}", parent.display()))
}
