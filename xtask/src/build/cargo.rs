//! Building programs with one call to Cargo, where one that does not compile stops no other.

use super::wrapper::Wrapper;
use super::{Cfgs, Inputs, Profile};
use crate::model::Warning;
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;

use crate::workspace::cargo::{self, Kind, Package};
use crate::workspace::{Target, Workspace};
use anyhow::{Result, bail};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use xtask_base::text::show_path;
use xtask_bundle::Script;

/// Keeps the command line within what Windows allows.
const TARGETS_PER_CALL: usize = 250;

/// What came of a build. Paths come only from this build's messages, so none is stale.
#[derive(Default)]
pub(crate) struct Artifacts {
    executables: HashMap<Target, PathBuf>,
    /// What rustc links to for each library, by its root source file.
    libraries: HashMap<PathBuf, PathBuf>,
    /// Of each package that was built, by its id.
    manifests: BTreeMap<String, PathBuf>,
    /// By the ids of their packages.
    scripts: HashMap<String, Script>,
    errors: HashMap<Target, String>,
    warnings: HashMap<Target, Vec<Warning>>,
    /// Of libraries and build scripts; these explain a program that has no error of its own.
    shared_errors: String,
    /// The files that errors point at. After a syntax error, rustc names them nowhere else.
    faulty: HashMap<Option<Target>, Vec<PathBuf>>,
    inputs: HashMap<Target, Inputs>,
}

impl Artifacts {
    /// The executable, or the compiler's message.
    pub(crate) fn executable(&self, target: &Target) -> Result<&Path, &str> {
        match self.executables.get(target) {
            Some(path) => Ok(path),
            None => Err(self.errors.get(target).unwrap_or(&self.shared_errors).trim_end()),
        }
    }

    /// Cargo repeats them when it has nothing to rebuild. Paths are relative to the workspace.
    pub(crate) fn warnings(&self, target: &Target) -> &[Warning] {
        self.warnings.get(target).map_or(&[], Vec::as_slice)
    }

    /// What was read to build it, or in the attempt.
    pub(crate) fn inputs(&self, target: &Target) -> Inputs {
        self.inputs.get(target).cloned().unwrap_or_default()
    }

    pub(crate) fn library(&self, root: &Path) -> Option<&Path> {
        self.libraries.get(root).map(PathBuf::as_path)
    }

    pub(crate) fn manifests(&self) -> Vec<PathBuf> {
        self.manifests.values().cloned().collect()
    }

    /// What the build script of the package in this folder said.
    pub(crate) fn script(&self, folder: &Path) -> Option<&Script> {
        let (id, _) = self.manifests.iter().find(|(_, path)| path.parent() == Some(folder))?;
        self.scripts.get(id)
    }

    /// Where rustc finds the libraries' own dependencies.
    pub(crate) fn library_folders(&self) -> BTreeSet<&Path> {
        self.libraries.values().filter_map(|library| library.parent()).collect()
    }
}

#[derive(Deserialize)]
struct ScriptMessage {
    package_id: String,
    #[serde(flatten)]
    script: Script,
}

#[derive(Deserialize)]
struct Message {
    package_id: String,
    manifest_path: PathBuf,
    target: Target,
    executable: Option<PathBuf>,
    #[serde(default)]
    filenames: Vec<PathBuf>,

    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: Option<String>,
    message: String,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    is_primary: bool,
    file_name: PathBuf,
    line_start: u32,
    column_start: u32,
}

impl Artifacts {
    fn record(&mut self, target: Target, diagnostic: Diagnostic) {
        let Diagnostic { level, rendered, message, spans } = diagnostic;
        let text = rendered.unwrap_or_default();
        if level.starts_with("error") {
            let program = target.is_program().then_some(target);
            match &program {
                Some(program) => *self.errors.entry(program.clone()).or_default() += &text,
                None => self.shared_errors += &text,
            }
            let files = spans.into_iter().map(|span| span.file_name);
            self.faulty.entry(program).or_default().extend(files);
        } else if let Some(span) = spans.into_iter().find(|span| span.is_primary) {
            let warning = Warning {
                message,
                file: span.file_name,
                line: span.line_start,
                column: span.column_start,
            };
            let known = self.warnings.entry(target).or_default();
            if !known.contains(&warning) {
                known.push(warning);
            }
        }
    }
}

pub(crate) fn build(
    workspace: &Workspace,
    targets: &[&Target],
    profile: Profile,
    cfgs: &Cfgs,
    cancel: &Cancel,
) -> Result<Artifacts> {
    let started = SystemTime::now();
    let wrapper = Wrapper::new(workspace, profile, cfgs);
    wrapper.records.remove_outdated(targets)?;
    let mut built = Artifacts::default();
    for chunk in owners(workspace, targets)?.chunks(TARGETS_PER_CALL) {
        let mut command = cargo::command("build");
        wrapper.apply(command.args(profile.cargo_flags()))?;
        build_chunk(command, chunk, &mut built, cancel)?;
    }

    for (target, executable) in &built.executables {
        wrapper.records.add_what_scripts_watch(target, executable, started)?;
    }
    let shared = wrapper.records.shared_inputs();
    for &target in targets {
        let mut inputs = wrapper.records.own_inputs(target);
        inputs.add(&shared);
        let faulty = [None, Some(target.clone())].map(|owner| built.faulty.get(&owner));
        let faulty = faulty.into_iter().flatten().flatten().map(|file| workspace.root.join(file));
        inputs.add(&Inputs::read_since(started, faulty));
        built.inputs.insert(target.clone(), inputs);
    }
    Ok(built)
}

/// Pairs the targets with their packages. Cargo puts equal names at one path, where they would
/// overwrite each other, so those are refused.
fn owners<'a>(
    workspace: &'a Workspace,
    targets: &[&Target],
) -> Result<Vec<(&'a Package, &'a Target)>> {
    let wanted: HashSet<_> = targets.iter().copied().collect();
    let path = |target: &Target| (target.is(Kind::Bin), target.name.to_lowercase());
    let paths: HashSet<_> = targets.iter().map(|target| path(target)).collect();
    let mut owned = Vec::new();
    let mut seen = HashMap::new();
    for package in workspace.packages() {
        let programs = package.targets.iter().filter(|target| target.is_program());
        for target in programs.filter(|target| paths.contains(&path(target))) {
            if let Some(other) = seen.insert(path(target), package) {
                return Err(clash(other, package, &target.name));
            }
            if wanted.contains(target) {
                owned.push((package, target));
            }
        }
    }
    Ok(owned)
}

fn clash(first: &Package, second: &Package, name: &str) -> anyhow::Error {
    let cause = format!(
        "{} and {} both have a target named `{name}`, and Cargo builds both to one path",
        first.name, second.name,
    );
    let manifest = show_path(&second.manifest_path);
    fixable(cause, format!("in {manifest}, rename it to `{}-{name}`", second.name))
}

fn build_chunk(
    mut command: std::process::Command,
    chunk: &[(&Package, &Target)],
    built: &mut Artifacts,
    cancel: &Cancel,
) -> Result<()> {
    command.args(["--message-format", "json", "--keep-going"]);
    for package in chunk.iter().map(|(package, _)| &package.name).collect::<BTreeSet<_>>() {
        command.args(["--package", package]);
    }
    for (_, target) in chunk {
        command.args([if target.is(Kind::Bin) { "--bin" } else { "--example" }, &target.name]);
    }
    let output = cargo::run(&mut command, cancel)?;

    let lines = output.stdout.split(|&byte| byte == b'\n');
    for line in lines {
        let Ok(message) = serde_json::from_slice::<Message>(line) else {
            if let Ok(ScriptMessage { package_id, script }) = serde_json::from_slice(line) {
                built.scripts.insert(package_id, script);
            }
            continue;
        };
        built.manifests.insert(message.package_id, message.manifest_path);
        let target = message.target;
        if let Some(diagnostic) = message.message {
            built.record(target, diagnostic);
        } else if let Some(executable) = message.executable {
            built.executables.insert(target, executable);
        } else if let Some(library) = message.filenames.into_iter().next() {
            built.libraries.insert(target.src_path, library);
        }
    }
    if chunk.iter().any(|(_, target)| built.executable(target) == Err("")) {
        if output.stdout.is_empty() {
            bail!("{}", cargo::complaint(&output.stderr));
        }
        built.shared_errors = cargo::complaint(&output.stderr);
    }
    Ok(())
}
