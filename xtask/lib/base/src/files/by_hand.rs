//! Telling the files that the user writes from those that editors and builds leave beside them.

use walkdir::DirEntry;

/// An editor's swap file is one of these too.
pub fn is_hidden_or_backup(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.ends_with('~')
}

/// Hidden files and backups are not, nor is build output.
pub fn is_written_by_hand(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    !is_hidden_or_backup(&name) && name != "target" && name != "__pycache__"
}
