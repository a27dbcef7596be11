//! What is on disk: Cargo's view of the workspace, problems, their settings and their cases.
//! Nothing here runs a solution or decides a verdict.

mod archived;
pub(crate) mod cargo;
pub(crate) mod cases;
mod citing;
mod classes;
mod contest;
mod dependents;
mod destination;
pub(crate) mod graph;
mod languages;
mod naming;
mod owner;
mod placeholder;
mod problem;
mod problem_settings;
mod programs;
pub(crate) mod reading_code;
mod requirement;
mod root_settings;
mod sites;
mod source;
mod source_file;
pub(crate) mod submit;
mod table;
pub(crate) mod templates;
mod url_names;
mod written;

use anyhow::{Context, Result};
use cargo::{Metadata, Package};
use std::path::{Path, PathBuf};
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::files::{Lock, moves};
use xtask_base::text::show_path;

pub(crate) use archived::ArchivedProblem;
pub(crate) use cargo::Target;
pub(crate) use classes::Classes;
pub(crate) use contest::label;
pub(crate) use languages::{Language, Languages, Line, Slot, Word};
pub(crate) use naming::{Matches, no_problems_yet};
pub(crate) use owner::Owner;
pub(crate) use placeholder::Placeholder;
pub(crate) use problem::{Problem, Solution};
pub(crate) use programs::Seat;
pub(crate) use requirement::{Requirement, range_of};
pub(crate) use root_settings::RootSettings;
pub(crate) use sites::{Site, Sites, cfg_declaration};
pub(crate) use source::Source;
pub(crate) use source_file::SourceFile;
pub(crate) use table::to_json;

pub(crate) struct Workspace {
    pub root: PathBuf,
    pub settings: RootSettings,
    metadata: Metadata,
}

impl Workspace {
    /// The workspace that holds the current folder, with what a killed command began finished.
    pub(crate) fn find() -> Result<Self> {
        for folder in folders_with_manifest()? {
            moves::finish_abandoned(&folder)?;
        }
        let workspace = Self::look()?;
        Placeholder::sweep(&workspace);
        Ok(workspace)
    }

    /// Like [`Self::find`], but it changes nothing.
    pub(crate) fn look() -> Result<Self> {
        Self::of(Self::metadata_here()?)
    }

    /// With the default settings in place of its own, which may be about to be mended.
    pub(crate) fn ignoring_settings() -> Result<Self> {
        Self::of(Metadata { metadata: serde_json::Value::Null, ..Self::metadata_here()? })
    }

    fn metadata_here() -> Result<Metadata> {
        const HELP: &str = "go to a folder with Cargo.toml, crates/ and testdata/; \
            `judge` and `stress` also work anywhere with --command and --tests";
        let folders = folders_with_manifest()?;
        if folders.is_empty() {
            return Err(fixable("not inside a workspace of problems", HELP));
        }
        // Cargo would refuse an archived crate's manifest, which no workspace has as a member.
        let mut metadata = match folders.iter().find(|folder| archived::holds_here(folder)) {
            Some(root) => Self::metadata_of(root)?,
            None => Metadata::load(&["--no-deps"])?,
        };
        metadata.packages.retain(|package| !Placeholder::is(package));
        let root = &metadata.workspace_root;
        if !root.join("crates").is_dir() {
            let cause =
                format!("not inside a workspace of problems: {} has no crates/", root.display());
            return Err(fixable(cause, HELP));
        }
        Ok(metadata)
    }

    fn of(metadata: Metadata) -> Result<Self> {
        let root = metadata.workspace_root.clone();
        let settings = RootSettings::read(&metadata.metadata, &root)
            .with_context(|| format!("in {}", show_path(&root.join("Cargo.toml"))))?;
        Ok(Self { root, settings, metadata })
    }

    /// The workspace as Cargo sees it now, even if the current folder has left it.
    pub(crate) fn reload(&self) -> Result<Self> {
        Self::of(Self::metadata_of(&self.root)?)
    }

    fn metadata_of(root: &Path) -> Result<Metadata> {
        let manifest = root.join("Cargo.toml");
        Metadata::load(&["--no-deps", "--manifest-path", &manifest.to_string_lossy()])
    }

    /// Commands that change problems take turns, so that none works on what another is moving.
    pub(crate) fn take_turn(&self, cancel: &Cancel) -> Result<Lock> {
        Lock::take(&self.output_folder("turn.lock"), cancel)
    }

    /// Like [`Self::take_turn`], for a problem that must still be there when the turn comes.
    pub(crate) fn take_turn_at(&self, problem: &Problem, cancel: &Cancel) -> Result<Lock> {
        let turn = self.take_turn(cancel)?;
        if problem.folder.exists() { Ok(turn) } else { Err(self.unknown_problem(&problem.name)) }
    }

    /// Where the tool keeps what it makes, inside Cargo's target folder.
    pub(crate) fn output_folder(&self, purpose: &str) -> PathBuf {
        self.metadata.target_directory.join(purpose)
    }

    pub(crate) fn packages(&self) -> &[Package] {
        &self.metadata.packages
    }

    pub(crate) fn crates_folder(&self) -> PathBuf {
        self.root.join("crates")
    }

    pub(crate) fn tests_folder(&self, problem: &str) -> PathBuf {
        self.root.join("testdata").join(problem)
    }

    /// A problem by its exact name, or by the path of anything in its crate or its cases.
    pub(crate) fn problem(&self, name_or_path: &str) -> Result<Problem> {
        let package = self.package_named(name_or_path);
        Problem::load(self, package.ok_or_else(|| self.unknown_problem(name_or_path))?)
    }

    /// The folder of a problem's crate, even if its settings are broken.
    pub(crate) fn crate_folder(&self, problem: &str) -> Result<&Path> {
        let package = self.package_named(problem).ok_or_else(|| self.unknown_problem(problem))?;
        Ok(package.folder())
    }

    /// Each problem's name and its `judge` table as it is written, be that valid or not.
    pub(crate) fn unread_settings(&self) -> impl Iterator<Item = (&str, &serde_json::Value)> {
        self.problem_packages().map(|package| (package.name.as_str(), &package.metadata["judge"]))
    }

    /// The members, but for the tool and its libraries.
    pub(crate) fn users_packages(&self) -> impl Iterator<Item = &Package> {
        let tool = self.root.join("xtask");
        self.metadata.packages.iter().filter(move |package| !package.folder().starts_with(&tool))
    }

    /// The folders of the libraries that problems may use.
    pub(crate) fn library_folders(&self) -> Vec<PathBuf> {
        let dependencies = self.users_packages().flat_map(|package| &package.dependencies);
        let folders: std::collections::BTreeSet<_> =
            dependencies.filter_map(|dependency| dependency.path.clone()).collect();
        folders.into_iter().collect()
    }

    /// The names that members, their programs and their direct dependencies have taken.
    pub(crate) fn names_in_use(&self) -> impl Iterator<Item = &str> {
        self.metadata.packages.iter().flat_map(|package| {
            let programs = package.targets.iter().filter(|target| target.is_program());
            let dependencies = package.dependencies.iter().map(|dependency| &dependency.name);
            let names = programs.map(|target| &target.name).chain(dependencies);
            names.chain([&package.name]).map(String::as_str)
        })
    }

    /// The names of all packages in the lock file, including those used only indirectly.
    pub(crate) fn locked_packages(&self) -> Vec<String> {
        self.locked().into_iter().map(|(name, _)| name).collect()
    }

    /// What to say before a crate is asked for at exactly this version, if that changes the lock
    /// file. Cargo keeps one version of each range for the whole workspace.
    pub(crate) fn effect_of_pinning(&self, package: &Requirement) -> Option<String> {
        let Requirement { name, version, .. } = package;
        let wanted = version.as_ref()?;
        let (_, locked) = self.locked().into_iter().find(|(other, locked)| {
            other == name && locked != wanted && range_of(locked) == range_of(wanted)
        })?;
        Some(format!(
            "the site's {name} {wanted} replaces {locked} in the whole workspace, so whatever \
             uses it is rebuilt once, perhaps this tool too"
        ))
    }

    /// Each name with its version.
    fn locked(&self) -> Vec<(String, String)> {
        let lock = std::fs::read_to_string(self.root.join("Cargo.lock")).unwrap_or_default();
        let lock = lock.parse::<toml_edit::DocumentMut>().unwrap_or_default();
        let packages = lock.get("package").and_then(|packages| packages.as_array_of_tables());
        // A member that has been deleted stays in the file until Cargo next resolves.
        let outside =
            packages.into_iter().flatten().filter(|package| package.contains_key("source"));
        let text = |package: &toml_edit::Table, key| Some(package.get(key)?.as_str()?.to_owned());
        outside.filter_map(|package| text(package, "name").zip(text(package, "version"))).collect()
    }

    fn problem_packages(&self) -> impl Iterator<Item = &Package> {
        let crates = self.crates_folder();
        let packages = self.metadata.packages.iter();
        packages.filter(move |package| {
            package.main().is_some() && package.manifest_path.starts_with(&crates)
        })
    }

    fn package_named(&self, name_or_path: &str) -> Option<&Package> {
        let named = self.problem_packages().find(|package| package.name == name_or_path);
        named.or_else(|| self.package_at(Path::new(name_or_path)))
    }

    /// An existing path, spelt as Cargo would. `None` if it is outside the workspace.
    fn inside_root(&self, path: &Path) -> Option<PathBuf> {
        // Only the root is resolved on our side, since a workspace may hold thousands of crates.
        let (path, root) = (path.canonicalize().ok()?, self.root.canonicalize().ok()?);
        Some(self.root.join(path.strip_prefix(root).ok()?))
    }

    fn package_at(&self, path: &Path) -> Option<&Package> {
        let path = self.inside_root(path)?;
        self.problem_packages().find(|package| {
            path.starts_with(package.folder()) || path.starts_with(self.tests_folder(&package.name))
        })
    }
}

/// Among the current folder and those above it.
fn folders_with_manifest() -> Result<Vec<PathBuf>> {
    let here = std::env::current_dir().context("cannot tell the current folder")?;
    let folders = here.ancestors().filter(|folder| folder.join("Cargo.toml").is_file());
    Ok(folders.map(Path::to_owned).collect())
}

pub(crate) fn same_file(left: &Path, right: &Path) -> bool {
    left.canonicalize().is_ok_and(|left| right.canonicalize().is_ok_and(|right| left == right))
}
