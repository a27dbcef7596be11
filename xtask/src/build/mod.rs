//! Turning sources into programs: Cargo's targets, bundles, single files and commands.

mod bundled;
mod cargo;
mod depfile;
mod file;
mod inputs;
mod missing_crate;
mod printing;
mod records;
mod variant;
mod wrapper;

use crate::model::Warning;
use xtask_base::cancel::Cancel;
use xtask_judge::process::Program;

use crate::workspace::{Source, Target, Workspace};
use anyhow::{Context, Result};
use file::{Call, Launch};
use rayon::prelude::*;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use tempfile::TempDir;
use xtask_base::units::Bytes;

pub(crate) use bundled::{Bundler, source_files};
pub(crate) use inputs::{Inputs, last_change};
pub(crate) use missing_crate::missing_crates;
pub(crate) use variant::{Cfgs, Profile};
pub(crate) use wrapper::serve_if_wrapper;
pub(crate) use xtask_bundle::{BuiltBundle, Bundle};

/// A program that is ready to run, and stays as it is through any later build.
#[derive(Clone)]
pub(crate) struct Executable {
    pub program: Program,
    /// Whether a backtrace of it would have line numbers.
    pub has_line_numbers: bool,
    pub has_overflow_checks: bool,
    pub warnings: Vec<Warning>,
    /// Its root file, if it is Rust.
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

    /// Whether its source has debug prints that depend on one of these cfgs.
    pub(crate) fn prints_under(&self, cfgs: &[impl AsRef<str>]) -> bool {
        self.rust_source.as_deref().is_some_and(|source| printing::prints_under(source, cfgs))
    }

    /// Whether it is a checker that can be seen to need no answer.
    pub(crate) fn ignores_answer(&self) -> bool {
        xtask_syntax::inspect::ignores_answer(&self.rust_text())
    }

    /// Whether its source decides by itself what a panic prints and does.
    pub(crate) fn has_panic_hook(&self) -> bool {
        self.rust_text().contains("set_hook")
    }

    fn rust_text(&self) -> String {
        self.rust_source.as_ref().and_then(|file| fs::read_to_string(file).ok()).unwrap_or_default()
    }

    /// Whether its source prints both with `println!` and through an `Io`.
    pub(crate) fn mixes_outputs(&self) -> bool {
        let look = || self.rust_source.as_deref().is_some_and(printing::mixes_outputs);
        *self.mixes_outputs.get_or_init(look)
    }
}

/// What came of building one source. A failure of the tool itself is an `Err` instead.
#[derive(Clone)]
pub(crate) enum Built {
    Ready(Executable),
    /// With the compiler's message.
    Failed(String),
}

impl Built {
    /// With a heap and a stack that fit this much memory, if its language must be told of them.
    pub(crate) fn within(&self, memory: Bytes) -> Self {
        let mut fitted = self.clone();
        if let Self::Ready(Executable { program, launch: Some(launch), .. }) = &mut fitted {
            *program = launch.program(memory);
        }
        fitted
    }
}

/// A build, and what went into it.
pub(crate) struct Product {
    pub built: Built,
    pub inputs: Inputs,
}

/// Builds all the sources side by side, with as few calls to Cargo as can be. Commands need no
/// workspace.
pub(crate) fn build(
    workspace: Option<&Workspace>,
    sources: &[&Source],
    profile: Profile,
    cfgs: &Cfgs,
    cancel: &Cancel,
) -> Result<HashMap<Source, Product>> {
    let mut products = HashMap::new();
    let mut targets = Vec::new();
    let mut files = Vec::new();
    for &source in sources {
        match source {
            Source::Target(target) => targets.push(target),
            Source::File(_) | Source::Command(_) if files.iter().any(|(own, _)| *own == source) => {
            }
            Source::File(file) => files.push((source, Call::plain(file))),
            Source::Command(command) => {
                let program = Program::parse(command).with_context(|| format!("in `{command}`"))?;
                if let Some(call) = Call::parse(command, workspace)? {
                    files.push((source, call));
                } else {
                    let built = Built::Ready(Executable::new(program));
                    products.insert(source.clone(), Product { built, inputs: Inputs::default() });
                }
            }
        }
    }

    let build_file = |(source, call): &(&Source, Call)| {
        Ok(((*source).clone(), file::build(call, profile, cancel)?))
    };
    let (of_targets, of_files): (_, Vec<Result<_>>) = rayon::join(
        || build_targets(workspace, &targets, profile, cfgs, cancel),
        || files.par_iter().map(build_file).collect(),
    );
    // Only now, so that the error is the first file's and not the quickest's.
    products.extend(of_files.into_iter().collect::<Result<Vec<_>>>()?);
    products.extend(of_targets?);
    Ok(products)
}

fn build_targets(
    workspace: Option<&Workspace>,
    targets: &[&Target],
    profile: Profile,
    cfgs: &Cfgs,
    cancel: &Cancel,
) -> Result<Vec<(Source, Product)>> {
    if targets.is_empty() {
        return Ok(Vec::new());
    }
    let workspace = workspace.context("a crate cannot be built outside its workspace")?;
    let artifacts = cargo::build(workspace, targets, profile, cfgs, cancel)?;
    let folder = private_folder(workspace)?;
    let from_root =
        |warning: &Warning| Warning { file: workspace.root.join(&warning.file), ..warning.clone() };
    let mut products = Vec::new();
    for (index, &target) in targets.iter().enumerate() {
        let built = match artifacts.executable(target) {
            Ok(path) => {
                let own = folder.path().join(index.to_string());
                let pinned = own.join(path.file_name().unwrap_or_default());
                fs::create_dir(own)
                    .and_then(|()| pin(path, &pinned))
                    .with_context(|| format!("cannot copy {}", path.display()))?;
                Built::Ready(Executable {
                    has_line_numbers: profile.has_line_numbers(),
                    has_overflow_checks: profile.has_overflow_checks(),
                    warnings: artifacts.warnings(target).iter().map(from_root).collect(),
                    rust_source: Some(target.src_path.clone()),
                    ..Executable::in_folder(Program::new(pinned), &folder)
                })
            }
            Err(errors) => Built::Failed(errors.into()),
        };
        let inputs = artifacts.inputs(target);
        products.push((Source::Target(target.clone()), Product { built, inputs }));
    }
    Ok(products)
}

/// The files that a command names, on which its behaviour may depend.
pub(crate) fn files_of(command: &str) -> Result<Vec<PathBuf>> {
    let mut files: Vec<_> = Program::parse(command)?.files().collect();
    files.extend(Call::parse(command, None)?.map(|call| call.file.path));
    Ok(files)
}

/// It lies in the target folder, so that it can hold hard links to what Cargo built.
fn private_folder(workspace: &Workspace) -> Result<Arc<TempDir>> {
    let parent = workspace.output_folder("running");
    fs::create_dir_all(&parent).with_context(|| format!("cannot write to {}", parent.display()))?;
    Ok(Arc::new(xtask_base::files::private_folder_in(&parent, "programs-")?))
}

/// Gives the executable a second name, under which a rebuild cannot replace it.
fn pin(executable: &Path, pinned: &Path) -> std::io::Result<()> {
    // Windows locks a running file under all its names, which would fail the next build. macOS
    // sometimes kills a program that is started by a fresh hard link.
    let may_link = !cfg!(any(windows, target_os = "macos"));
    if !may_link || fs::hard_link(executable, pinned).is_err() {
        fs::copy(executable, pinned)?;
    }
    Ok(())
}
