//! Building programs with one call to Cargo, where one that does not compile stops no other.

use super::Cfgs;
use crate::cancel::Cancel;
use crate::error::fixable;
use crate::model::Warning;
use crate::process;
use crate::text::show_path;
use crate::workspace::cargo::{self, Kind, Package};
use crate::workspace::graph::Script;
use crate::workspace::{Target, Workspace};
use anyhow::{Result, bail};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

/// Keeps the command line within what Windows allows.
const TARGETS_PER_CALL: usize = 250;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Profile {
    #[default]
    Release,
    /// Optimised like `Release`, so that time limits still mean something, but with checks.
    Checked,
    /// Like `Release` but for overflow checks, so that assertions stay off as they are on a site.
    Overflow,
    /// Unoptimised, with all that a debugger needs.
    Debugger,
}

impl Profile {
    pub fn has_line_numbers(self) -> bool {
        self != Self::Release
    }

    pub fn has_overflow_checks(self) -> bool {
        self != Self::Release
    }
}

/// What came of a build. Paths come only from this build's messages, so none is stale.
#[derive(Default)]
pub struct Artifacts {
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
}

impl Artifacts {
    /// The executable, or the compiler's message.
    pub fn executable(&self, target: &Target) -> Result<&Path, &str> {
        match self.executables.get(target) {
            Some(path) => Ok(path),
            None => Err(self.errors.get(target).unwrap_or(&self.shared_errors).trim_end()),
        }
    }

    /// Cargo repeats them when it has nothing to rebuild. Paths are relative to the workspace.
    pub fn warnings(&self, target: &Target) -> &[Warning] {
        self.warnings.get(target).map_or(&[], Vec::as_slice)
    }

    pub fn library(&self, root: &Path) -> Option<&Path> {
        self.libraries.get(root).map(PathBuf::as_path)
    }

    pub fn manifests(&self) -> Vec<PathBuf> {
        self.manifests.values().cloned().collect()
    }

    /// What the build script of the package in this folder said.
    pub fn script(&self, folder: &Path) -> Option<&Script> {
        let (id, _) = self.manifests.iter().find(|(_, path)| path.parent() == Some(folder))?;
        self.scripts.get(id)
    }

    /// Where rustc finds the libraries' own dependencies.
    pub fn library_folders(&self) -> BTreeSet<&Path> {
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
    #[serde(default)]
    fresh: bool,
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
        if level.starts_with("error") && target.is_program() {
            *self.errors.entry(target).or_default() += &text;
        } else if level.starts_with("error") {
            self.shared_errors += &text;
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

pub fn build(
    workspace: &Workspace,
    targets: &[&Target],
    profile: Profile,
    cfgs: &Cfgs,
    cancel: &Cancel,
) -> Result<Artifacts> {
    let mut built = Artifacts::default();
    for chunk in owners(workspace, targets)?.chunks(TARGETS_PER_CALL) {
        let mut stale = build_chunk(workspace, chunk, profile, cfgs, &mut built, cancel)?;
        stale.retain(|executable| touch_backdated(executable, &workspace.root));
        if !stale.is_empty() {
            for (_, target) in chunk {
                built.executables.remove(target);
            }
            build_chunk(workspace, chunk, profile, cfgs, &mut built, cancel)?;
        }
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

/// Gives the executables that Cargo did not rebuild.
fn build_chunk(
    workspace: &Workspace,
    chunk: &[(&Package, &Target)],
    profile: Profile,
    cfgs: &Cfgs,
    built: &mut Artifacts,
    cancel: &Cancel,
) -> Result<Vec<PathBuf>> {
    let mut command = cargo::command("build");
    process::deepen_stacks(&mut command)?;
    cfgs.apply(&mut command, workspace)?;
    command.args(["--message-format", "json", "--keep-going"]).args(profile_flags(profile));
    for package in chunk.iter().map(|(package, _)| &package.name).collect::<BTreeSet<_>>() {
        command.args(["--package", package]);
    }
    for (_, target) in chunk {
        command.args([if target.is(Kind::Bin) { "--bin" } else { "--example" }, &target.name]);
    }
    let output = cargo::run(&mut command, cancel)?;

    let mut reused = Vec::new();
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
            reused.extend(message.fresh.then(|| executable.clone()));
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
    Ok(reused)
}

/// Everything goes on the command line, so that a workspace needs no profile of its own.
fn profile_flags(profile: Profile) -> Vec<String> {
    const OVERFLOW: [&str; 4] =
        ["inherits='release'", "overflow-checks=true", "debug='line-tables-only'", "strip=false"];
    let (name, settings) = match profile {
        Profile::Release => ("release", Vec::new()),
        Profile::Overflow => ("overflow", OVERFLOW.to_vec()),
        Profile::Checked => ("checked", [&OVERFLOW[..], &["debug-assertions=true"]].concat()),
        Profile::Debugger => {
            ("debugger", vec!["inherits='dev'", "opt-level=0", "debug=true", "strip=false"])
        }
    };
    let mut flags = vec![format!("--profile={name}")];
    flags.extend(settings.iter().map(|setting| format!("--config=profile.{name}.{setting}")));
    flags
}

/// Cargo goes by modification times, so it misses a source that was replaced by an older file, as
/// `mv main.rs.old main.rs` does. The inode's change time shows that; this dates such files now.
#[cfg(unix)]
fn touch_backdated(executable: &Path, root: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let rule = std::fs::read_to_string(executable.with_extension("d")).unwrap_or_default();
    let (Some((_, sources)), Ok(built)) = (rule.split_once(": "), executable.metadata()) else {
        return false;
    };
    let paths = super::file::depfile::paths(sources.trim_end()).into_iter();
    let backdated = paths.filter(|path| path.starts_with(root)).filter(|path| {
        let changed = path.metadata().map(|source| (source.ctime(), source.ctime_nsec()));
        changed.is_ok_and(|changed| changed > (built.mtime(), built.mtime_nsec()))
    });
    let touch =
        |path: &PathBuf| std::fs::File::open(path)?.set_modified(std::time::SystemTime::now());
    backdated.filter(|path| touch(path).is_ok()).count() > 0
}

#[cfg(not(unix))]
fn touch_backdated(_executable: &Path, _root: &Path) -> bool {
    false
}
