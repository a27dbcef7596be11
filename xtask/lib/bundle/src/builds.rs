//! What bundling needs from a Cargo build.

use crate::Crate;
use anyhow::Result;
use std::path::PathBuf;

/// Asked only about a crate with a build script, or one that the site provides. Most bundles have
/// neither, so the build should wait for the first question.
pub trait Builds {
    /// What the crate's build script has said.
    fn script(&self, krate: &Crate) -> Result<Script>;
    /// The crate as the current compiler has built it.
    fn library(&self, krate: &Crate) -> Result<Library>;
}

/// What a crate's build script has told Cargo.
#[derive(Clone, Default, serde::Deserialize)]
pub struct Script {
    /// Each is `name` or `key="value"`.
    pub cfgs: Vec<String>,
    /// The native libraries that it asks for.
    pub linked_libs: Vec<String>,
    /// Where it has written its files.
    pub out_dir: PathBuf,
}

/// A crate that has been built.
pub struct Library {
    /// What rustc links to.
    pub file: PathBuf,
    /// Where rustc finds its own dependencies.
    pub folders: Vec<PathBuf>,
}
