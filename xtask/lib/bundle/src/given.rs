//! What the caller says of the crates and of the site.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use xtask_base::rust::{Edition, Version};
use xtask_base::units::Bytes;

/// An index into a list of crates.
pub type CrateId = usize;

/// The solution comes first in the list.
pub const SOLUTION: CrateId = 0;

/// A solution or a library, as Cargo would build it.
#[derive(Default)]
pub struct Crate {
    /// The name of its package.
    pub package: String,
    /// The version of its package.
    pub version: String,
    /// As its manifest states it.
    pub license: Option<String>,
    /// The URL at which its source is published. The problem's own code has none.
    pub repository: Option<String>,
    /// Whether it comes from a registry or from Git.
    pub outside: bool,
    /// Whether the site has it, so that it stays an import.
    pub is_provided: bool,
    /// The folder of its manifest.
    pub folder: PathBuf,
    /// Its `main.rs` or `lib.rs`.
    pub root: PathBuf,
    /// The edition that it is written in.
    pub edition: Edition,
    /// Those that are enabled.
    pub features: BTreeSet<String>,
    /// By the names that its source code uses for them.
    pub dependencies: BTreeMap<String, CrateId>,
    /// Its name where nobody has renamed it.
    pub own_name: String,
    /// Whether it is a procedural macro, which cannot be pasted.
    pub is_proc_macro: bool,
    /// Whether [`Builds::script`](crate::Builds::script) has something to say of it.
    pub has_build_script: bool,
}

/// How an online judge compiles what it is given.
#[derive(Default)]
pub struct Site {
    /// What remarks call it.
    pub name: String,
    /// `None` if it is not known. The compiler at hand then stands in.
    pub rust_version: Option<Version>,
    /// A solution gets its own edition if that is listed, or else the first.
    pub editions: Vec<Edition>,
    /// rustc's arguments.
    pub flags: Vec<String>,
    /// What those pass to `--cfg`.
    pub cfgs: Vec<String>,
    /// The largest file that it takes.
    pub source_limit: Option<Bytes>,
}

impl Site {
    /// Whether its flags are sure to leave `debug_assertions` unset.
    pub fn lacks_debug_assertions(&self) -> bool {
        let optimises = |flag: &String| {
            flag == "-O" || flag.split_once("opt-level=").is_some_and(|(_, level)| level != "0")
        };
        self.flags.iter().any(optimises)
            && !self.flags.iter().any(|flag| flag.contains("debug-assertions"))
    }
}
