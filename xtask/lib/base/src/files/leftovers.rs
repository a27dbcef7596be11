//! Hidden names for files that are being written, and removing those that a killed command left.

use std::fs;
use std::path::Path;
use std::time::Duration;

/// No file of the user's is likely to start with it.
const PREFIX: &str = ".new-xtask-";
/// What has not been written to for this long belongs to no running command.
const STALE: Duration = Duration::from_secs(60 * 60);

/// Makes files and folders that [`sweep`] knows.
pub(crate) fn hidden() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX);
    builder
}

/// What cannot be removed does no harm, and is left.
pub(crate) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if !entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes()) {
            continue;
        }
        let Ok(metadata) = entry.metadata() else { continue };
        let age = metadata.modified().ok().and_then(|time| time.elapsed().ok());
        if age.is_some_and(|age| age > STALE) {
            remove(&entry.path());
        }
    }
}

pub(crate) fn remove(path: &Path) {
    _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
}
