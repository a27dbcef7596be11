//! Noticing that a file has changed under a run.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use xtask_judge::{Cause, Outcome};

#[derive(Clone, Default)]
pub(crate) struct Stamps(Vec<Stamped>);

#[derive(Clone)]
struct Stamped {
    file: PathBuf,
    /// What the user knows it as, since it may be a copy.
    name: PathBuf,
    stamp: Option<(u64, SystemTime)>,
}

impl Stamps {
    pub(crate) fn add(&mut self, file: &Path) {
        self.add_copy(file, file);
    }

    pub(crate) fn add_copy(&mut self, file: &Path, original: &Path) {
        self.0.push(Stamped { file: file.into(), name: original.into(), stamp: stamp(file) });
    }

    /// A FAIL, if some file is no longer as it was when it was added.
    pub(crate) fn check(&self) -> Option<Outcome> {
        let changed = self.0.iter().find(|each| stamp(&each.file) != each.stamp)?;
        Some(Outcome::new(Cause::FileChanged(changed.name.clone())))
    }
}

fn stamp(file: &Path) -> Option<(u64, SystemTime)> {
    let metadata = file.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
