//! Taking turns with other runs of the tool.

use crate::cancel::Cancel;
use crate::text::show_path;
use anyhow::{Context, Result};
use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::Duration;

const RETRY: Duration = Duration::from_millis(10);

/// Held until it is dropped or the process ends, in whatever way.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Waits for its turn. The file is made if need be, and stays.
    pub fn take(path: &Path, cancel: &Cancel) -> Result<Self> {
        let cannot = || format!("cannot lock {}", show_path(path));
        fs::create_dir_all(path.parent().unwrap_or(path)).with_context(cannot)?;
        let file = File::create(path).with_context(cannot)?;
        while is_held_by_another(&file) {
            cancel.check()?;
            std::thread::sleep(RETRY);
        }
        Ok(Self { _file: file })
    }

    /// `None` if another run holds it.
    pub fn if_free(path: &Path) -> Option<Self> {
        fs::create_dir_all(path.parent()?).ok()?;
        let file = File::create(path).ok().filter(|file| !is_held_by_another(file))?;
        Some(Self { _file: file })
    }
}

/// If it is not, we now hold it. A file system without locks is no reason to refuse the work.
pub(super) fn is_held_by_another(file: &File) -> bool {
    matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}
