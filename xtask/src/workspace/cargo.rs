//! Calling Cargo, and the parts of `cargo metadata` that we read.

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use xtask_base::cancel::{Cancel, is_cancelled};
use xtask_base::error::fixable;
use xtask_base::rust::Edition;

/// The Cargo that started us, if one did. That also skips rustup's slow proxy.
pub(crate) fn command(subcommand: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args([subcommand, "--quiet", "--color", "never"]);
    command
}

/// Fails only if Cargo cannot be run at all, or the work is cancelled.
pub(crate) fn run(command: &mut Command, cancel: &Cancel) -> Result<Output> {
    match cancel.output(command) {
        Err(error) if !is_cancelled(&error) => Err(fixable(
            format!("cannot run cargo: {error}"),
            "install Rust from https://rustup.rs",
        )),
        finished => finished,
    }
}

/// The command's stdout, or Cargo's own complaint.
pub(crate) fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = run(command, &Cancel::default())?;
    if !output.status.success() {
        bail!("{}", complaint(&output.stderr));
    }
    Ok(output.stdout)
}

/// The version of Cargo, which is that of its compiler too.
pub(crate) fn version() -> Result<xtask_base::rust::Version> {
    let line = String::from_utf8(output(&mut command("version"))?)?;
    line.trim_start_matches("cargo ").parse()
}

pub(crate) fn complaint(stderr: &[u8]) -> String {
    format!("Cargo says: {}", String::from_utf8_lossy(stderr).trim().trim_start_matches("error: "))
}

#[derive(Deserialize)]
pub(crate) struct Metadata {
    pub packages: Vec<Package>,
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
    pub metadata: Value,
}

impl Metadata {
    pub(crate) fn load(flags: &[&str]) -> Result<Self> {
        let json = output(command("metadata").args(["--format-version", "1"]).args(flags))?;
        serde_json::from_slice(&json).context("cannot understand `cargo metadata`")
    }
}

#[derive(Deserialize)]
pub(crate) struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub repository: Option<String>,
    /// `None` for a package that is found by its path.
    pub source: Option<String>,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
    pub metadata: Value,
}

impl Package {
    pub(crate) fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    /// The binary that is named like the package, or else the first.
    pub(crate) fn main(&self) -> Option<&Target> {
        let binaries = self.targets.iter().filter(|target| target.is(Kind::Bin));
        binaries.min_by_key(|target| target.name != self.name)
    }
}

#[derive(Clone, Deserialize)]
pub(crate) struct Dependency {
    pub name: String,
    /// The version requirement.
    pub req: String,
    pub features: Vec<String>,
    pub rename: Option<String>,
    pub path: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub(crate) struct Target {
    pub name: String,
    pub src_path: PathBuf,
    pub edition: Edition,
    kind: Vec<Kind>,
}

impl Target {
    pub(crate) fn is(&self, kind: Kind) -> bool {
        self.kind.contains(&kind)
    }

    pub(crate) fn is_program(&self) -> bool {
        self.is(Kind::Bin) || self.is(Kind::Example)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    Bin,
    Example,
    #[serde(alias = "rlib", alias = "dylib")]
    Lib,
    ProcMacro,
    CustomBuild,
    #[serde(other)]
    Other,
}
