//! The files that a program was made of, known by their content.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A larger file, such as a precompiled header, is known by its size and times instead.
const LARGEST_READ: u64 = 16 << 20;

#[derive(Clone, Default, PartialEq, Hash, Serialize, Deserialize)]
pub(crate) struct Inputs(BTreeMap<PathBuf, Content>);

#[derive(Clone, Copy, PartialEq, Hash, Serialize, Deserialize)]
enum Content {
    /// That a compiler looked for a file in vain matters too.
    Absent,
    Digest(u64),
    /// It changed while it was compiled, so nobody can tell which version was read.
    Unknown,
}

impl Inputs {
    /// The files as they were read by a compiler that has just ended.
    pub(super) fn read_since(
        started: SystemTime,
        files: impl IntoIterator<Item = PathBuf>,
    ) -> Self {
        let look = |file: PathBuf| {
            let content = content(&file);
            let changed = file.metadata().ok().as_ref().and_then(last_change);
            // A time in the future comes from another clock, and shows nothing.
            let is_meanwhile = |time| started < time && time <= SystemTime::now();
            (file, if changed.is_some_and(is_meanwhile) { Content::Unknown } else { content })
        };
        Self(files.into_iter().map(look).collect())
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.0.extend(other.0.iter().map(|(file, &content)| (file.clone(), content)));
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.keys()
    }

    pub(crate) fn has(&self, file: &Path) -> bool {
        self.0.contains_key(file)
    }

    /// Whether the file is one of them, and is no longer as it was read.
    pub(crate) fn is_outdated_by(&self, file: &Path) -> bool {
        self.0.get(file).is_some_and(|&then| content(file) != then)
    }

    pub(super) fn are_current(&self) -> bool {
        self.0.iter().all(|(file, &then)| content(file) == then)
    }

    /// `None` if there is no such record, or only part of one.
    pub(super) fn load(record: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(record).ok()?).ok()
    }

    pub(super) fn save(&self, record: &Path) -> std::io::Result<()> {
        fs::write(record, serde_json::to_vec(self)?)
    }
}

fn content(file: &Path) -> Content {
    match file.metadata() {
        Ok(metadata) if !metadata.is_file() => Content::Absent,
        Ok(metadata) if metadata.len() > LARGEST_READ => {
            Content::Digest(digest((metadata.len(), last_change(&metadata))))
        }
        Ok(_) => fs::read(file).map_or(Content::Absent, |bytes| Content::Digest(digest(bytes))),
        Err(_) => Content::Absent,
    }
}

/// Unlike the time of modification, this one moves when an older file is renamed into place.
#[cfg(unix)]
pub(crate) fn last_change(file: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let since_epoch = std::time::Duration::new(file.ctime() as u64, file.ctime_nsec() as u32);
    SystemTime::UNIX_EPOCH.checked_add(since_epoch)
}

/// A copy keeps its original's time of modification, but is created now.
#[cfg(not(unix))]
pub(crate) fn last_change(file: &Metadata) -> Option<SystemTime> {
    file.modified().ok().max(file.created().ok())
}

pub(super) fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// What a folder holds. Nothing, if it cannot be read.
pub(super) fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
