//! A worker's private folder.

use anyhow::{Context, Result};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A private folder, which is removed when this is dropped.
pub struct Scratch {
    root: TempDir,
    /// For each purpose, counts the working folders that runs have made impossible to remove.
    spoiled: HashMap<String, u64>,
}

impl Scratch {
    /// Makes one among the system's temporary files.
    pub fn new() -> Result<Self> {
        Ok(Self { root: xtask_base::files::private_folder("judge-")?, spoiled: HashMap::new() })
    }

    /// The folder itself.
    pub fn root(&self) -> &Path {
        self.root.path()
    }

    /// A path in it, which need not exist.
    pub fn file(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub(crate) fn empty_file(&self, name: &str) -> Result<PathBuf> {
        let path = self.file(name);
        fs::write(&path, "").context("cannot make a working file")?;
        Ok(path)
    }

    /// A copy of `source` that may be written to, whatever the permissions of `source` are.
    pub fn copy(&self, source: &Path, name: &str) -> Result<PathBuf> {
        let path = self.file(name);
        // Truncating instead would make ext4 write the new content to disk on close.
        _ = fs::remove_file(&path);
        let copied = fs::File::open(source)
            .and_then(|mut source| std::io::copy(&mut source, &mut fs::File::create(&path)?));
        copied
            .with_context(|| format!("cannot copy {} to {}", source.display(), path.display()))?;
        Ok(path)
    }

    /// The folder that [`Scratch::empty_folder`] last gave for this purpose, as it is now.
    pub(crate) fn folder(&self, purpose: &str) -> PathBuf {
        self.file(&format!("{purpose}-{}", self.spoiled.get(purpose).unwrap_or(&0)))
    }

    /// An empty folder. Most runs leave theirs empty, and reusing it is much the cheapest.
    pub fn empty_folder(&mut self, purpose: &str) -> Result<PathBuf> {
        loop {
            let folder = self.folder(purpose);
            if fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none()) {
                return Ok(folder);
            }
            if fs::remove_dir_all(&folder).is_err() && folder.exists() {
                *self.spoiled.entry(purpose.into()).or_default() += 1;
                continue;
            }
            fs::create_dir(&folder).context("cannot make a working folder")?;
            return Ok(folder);
        }
    }
}
