//! Turning sources into programs: Cargo's targets, bundles, single files and commands.

mod bundled;
mod cargo;
mod file;
mod missing_crate;
mod printing;
mod site_cfgs;

use crate::cancel::Cancel;
use crate::model::Warning;
use crate::process::Program;
use crate::terminal;
use crate::text;
use crate::units::Bytes;
use crate::workspace::{Source, Workspace};
use anyhow::{Context, Result};
use file::{Call, Launch};
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use tempfile::TempDir;

pub use crate::bundle::Made;
pub use bundled::Bundler;
pub use cargo::Profile;
pub use missing_crate::missing_crate;
pub use site_cfgs::{Cfgs, serve_if_wrapper};

/// A program that is ready to run, and stays as it is through any later build.
#[derive(Clone)]
pub struct Executable {
    pub program: Program,
    /// Whether a backtrace of it would have line numbers.
    pub has_line_numbers: bool,
    pub has_overflow_checks: bool,
    pub warnings: Vec<Warning>,
    /// Its `main.rs`, if it is a crate's.
    rust_source: Option<PathBuf>,
    /// Asked at each wrong answer, of which shrinking meets many.
    mixes_outputs: OnceLock<bool>,
    /// How many times the limits it gets, for the checks that are built into it.
    pub allowance: u32,
    /// For a single file, whose command may depend on the limits.
    launch: Option<Arc<Launch>>,
    /// Holds its files, if they are ours.
    _folder: Option<Arc<TempDir>>,
}

impl Executable {
    fn new(program: Program) -> Self {
        Self {
            program,
            has_line_numbers: false,
            has_overflow_checks: false,
            warnings: Vec::new(),
            rust_source: None,
            mixes_outputs: OnceLock::new(),
            allowance: 1,
            launch: None,
            _folder: None,
        }
    }

    fn in_folder(program: Program, folder: &Arc<TempDir>) -> Self {
        Self { _folder: Some(Arc::clone(folder)), ..Self::new(program) }
    }

    /// Where what it wrote to stderr names our copy of its source, names the user's file instead.
    pub fn restore_paths(&self, stderr: &mut Vec<u8>) {
        if let Some(launch) = &self.launch {
            launch.restore_paths(stderr);
        }
    }

    /// Whether its source prints both with `println!` and through an `Io`.
    pub fn mixes_outputs(&self) -> bool {
        let look = || self.rust_source.as_deref().is_some_and(printing::mixes_outputs);
        *self.mixes_outputs.get_or_init(look)
    }
}

/// What came of building one source. A failure of the tool itself is an `Err` instead.
#[derive(Clone)]
pub enum Built {
    Ready(Executable),
    /// With the compiler's message.
    Failed(String),
}

impl Built {
    /// With a heap and a stack that fit this much memory, if its language must be told of them.
    pub fn within(&self, memory: Bytes) -> Self {
        let mut fitted = self.clone();
        if let Self::Ready(Executable { program, launch: Some(launch), .. }) = &mut fitted {
            *program = launch.program(memory);
        }
        fitted
    }
}

/// Builds all the sources with as few calls to Cargo as can be. Commands need no workspace.
pub fn build(
    workspace: Option<&Workspace>,
    sources: &[&Source],
    profile: Profile,
    cfgs: &Cfgs,
    cancel: &Cancel,
) -> Result<HashMap<Source, Built>> {
    let mut built = HashMap::new();
    let mut targets = Vec::new();
    let mut files = HashMap::new();
    for &source in sources {
        match source {
            Source::Target(target) => targets.push(target),
            Source::File(file) => _ = files.insert(source, Call::plain(file)),
            Source::Command(command) => {
                let program = Program::parse(command).with_context(|| format!("in `{command}`"))?;
                if let Some(call) = Call::parse(command, workspace)? {
                    files.insert(source, call);
                } else {
                    built.insert(source.clone(), Built::Ready(Executable::new(program)));
                }
            }
        }
    }
    built.extend(file::build_all(files, profile, cancel)?);
    if targets.is_empty() {
        return Ok(built);
    }

    let workspace = workspace.context("a crate cannot be built outside its workspace")?;
    let _busy = terminal::Busy::with(format!("building {}", text::count(targets.len(), "program")));
    let artifacts = cargo::build(workspace, &targets, profile, cfgs, cancel)?;
    let folder = private_folder(workspace)?;
    let from_root =
        |warning: &Warning| Warning { file: workspace.root.join(&warning.file), ..warning.clone() };
    for (index, target) in targets.into_iter().enumerate() {
        let result = match artifacts.executable(target) {
            Ok(path) => Built::Ready(Executable {
                has_line_numbers: profile.has_line_numbers(),
                has_overflow_checks: profile.has_overflow_checks(),
                warnings: artifacts.warnings(target).iter().map(from_root).collect(),
                rust_source: Some(target.src_path.clone()),
                ..Executable::in_folder(pin(path, &folder.path().join(index.to_string()))?, &folder)
            }),
            Err(errors) => Built::Failed(errors.into()),
        };
        built.insert(Source::Target(target.clone()), result);
    }
    Ok(built)
}

/// The files that a command names, on which its behaviour may depend.
pub fn files_of(command: &str) -> Result<Vec<PathBuf>> {
    let mut files: Vec<_> = Program::parse(command)?.files().collect();
    if let Some(Call { file, .. }) = Call::parse(command, None)? {
        files.extend(file.mentioned_files());
        files.push(file.path);
    }
    Ok(files)
}

/// It lies in the target folder, so that it can hold hard links to what Cargo built.
fn private_folder(workspace: &Workspace) -> Result<Arc<TempDir>> {
    let parent = workspace.output_folder("running");
    let folder = fs::create_dir_all(&parent).and_then(|()| tempfile::tempdir_in(&parent));
    Ok(Arc::new(folder.with_context(|| format!("cannot write to {}", parent.display()))?))
}

/// Gives the executable a second name in `folder`, where a rebuild cannot replace it.
fn pin(executable: &Path, folder: &Path) -> Result<Program> {
    let pinned = folder.join(executable.file_name().unwrap_or_default());
    fs::create_dir(folder)?;
    // Windows locks a running file under all its names, which would fail the next build.
    if cfg!(windows) || fs::hard_link(executable, &pinned).is_err() {
        fs::copy(executable, &pinned)
            .with_context(|| format!("cannot copy {}", executable.display()))?;
    }
    Ok(Program::new(pinned))
}
