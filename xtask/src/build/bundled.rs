//! The steps from a solution to a compiled bundle, which `bundle` and `judge --bundled` share.

use super::cargo::{self, Artifacts};
use super::{Built, Cfgs, Executable, Inputs, Product, Profile};
use crate::terminal;
use crate::workspace::graph::Graph;
use crate::workspace::{Requirement, Site, Target, Workspace};
use anyhow::{Result, anyhow};
use std::cell::{OnceCell, RefCell};
use std::path::PathBuf;
use std::time::SystemTime;
use xtask_base::cancel::Cancel;
use xtask_bundle::{
    Builds, BuiltBundle, Bundle, Compiled, Compilers, Crate, Library, Remark, Request, SOLUTION,
    Script, VersionCheck,
};
use xtask_judge::process::{Program, stack_link_argument};

pub(crate) struct Bundler<'a> {
    workspace: &'a Workspace,
    cancel: &'a Cancel,
    graph: RefCell<Graph<'a>>,
    compilers: Compilers,
    /// The notes that have been given, so that a hundred problems do not repeat them.
    noted: RefCell<Vec<Remark>>,
}

pub(crate) struct Compilation {
    pub built: Built,
    /// Whether it was seen to use what the site's older compiler lacks.
    pub is_too_new: bool,
}

impl<'a> Bundler<'a> {
    pub(crate) fn new(workspace: &'a Workspace, cancel: &'a Cancel) -> Result<Self> {
        let compilers = Compilers::find(cancel)?;
        let graph = RefCell::new(Graph::new(workspace, compilers.host()));
        Ok(Self { workspace, cancel, graph, compilers, noted: RefCell::default() })
    }

    /// Makes and compiles in one step.
    pub(crate) fn build(&self, target: &Target, site: &Site) -> Result<Product> {
        let started = SystemTime::now();
        let (built, files) = match self.make(target, site)? {
            BuiltBundle::Ready(bundle) => (self.compile(&bundle)?.built, bundle.files),
            BuiltBundle::Refused(refusal) => (Built::Failed(refusal.message), Vec::new()),
        };
        Ok(Product { built, inputs: Inputs::read_since(started, files) })
    }

    pub(crate) fn make(&self, target: &Target, site: &Site) -> Result<BuiltBundle> {
        let cancel = self.cancel;
        let builds =
            LazyBuild { workspace: self.workspace, target, cancel, artifacts: OnceCell::new() };
        let manifests = || Ok(builds.artifacts()?.manifests());
        let crates = self.graph.borrow_mut().crates_of(target, site, &manifests)?;
        let made = xtask_bundle::make(&Request {
            crates: &crates,
            site: &as_compiler(site),
            compilers: &self.compilers,
            builds: &builds,
            cancel,
        })?;
        if let BuiltBundle::Ready(bundle) = &made {
            if site.rust_version.is_none() {
                let used = bundle.rust_version();
                let note = format!("{}'s compiler is not known, so Rust {used} is used", site.name);
                self.note(&Remark::note(note).with_help(site.how_to_describe()));
            }
            bundle.notes.iter().for_each(|note| self.note(note));
            for &id in &bundle.imports {
                let warning = other_version(&crates[id], &crates[SOLUTION].package, site);
                warning.inspect(|warning| self.note(warning));
            }
        }
        Ok(made)
    }

    /// Does as the site would: checks its size limit, and compiles.
    pub(crate) fn compile(&self, bundle: &Bundle) -> Result<Compilation> {
        // Errors come first, since a text that does not compile has not been cut to its size.
        if let Some(oversize) = &bundle.oversize
            && !bundle.is_broken
        {
            return Ok(Compilation { built: Built::Failed(oversize.clone()), is_too_new: false });
        }
        let folder = super::private_folder(self.workspace)?;
        let stack = stack_link_argument(self.compilers.host());
        let (compiled, version_check) =
            rayon::join(|| bundle.compile(folder.path(), stack), || bundle.check_version());
        let (compiled, VersionCheck { remarks, is_too_new }) = (compiled?, version_check?);
        let remarks = match compiled {
            Compiled::Executable(_) => remarks,
            Compiled::Errors(_) => Vec::from_iter(bundle.older_compiler()),
        };
        remarks.iter().for_each(|remark| self.note(remark));
        let built = match compiled {
            Compiled::Executable(path) => {
                Built::Ready(Executable::in_folder(Program::new(path), &folder))
            }
            Compiled::Errors(errors) => Built::Failed(format!(
                "the bundle does not compile with Rust {}, edition {} \
                 (--no-verify prints the main.rs meant here)\n{errors}",
                bundle.rust_version(),
                bundle.edition().0,
            )),
        };
        Ok(Compilation { built, is_too_new })
    }

    fn note(&self, note: &Remark) {
        let mut noted = self.noted.borrow_mut();
        if noted.contains(note) {
            return;
        }
        noted.push(note.clone());
        if note.is_warning {
            terminal::warning(&note.message);
        } else {
            terminal::note(&note.message);
        }
        note.help.iter().for_each(terminal::help);
    }
}

/// What the bundler needs to know of the site.
fn as_compiler(site: &Site) -> xtask_bundle::Site {
    xtask_bundle::Site {
        name: site.name.clone(),
        rust_version: site.rust_version,
        editions: site.editions.clone(),
        flags: site.flags.clone(),
        cfgs: site.cfgs(),
        source_limit: site.source_limit,
    }
}

/// A warning if a crate that stays an import is here in another version than on the site.
fn other_version(import: &Crate, problem: &str, site: &Site) -> Option<Remark> {
    let Crate { package, version, .. } = import;
    let provided = site.provided(package)?;
    let theirs = provided.version.as_ref()?;
    if format!("{version}.").starts_with(&format!("{theirs}.")) {
        return None;
    }
    let warning = Remark::warning(format!(
        "{} has {package} {theirs}, but the bundle is checked with {version}",
        site.name
    ));
    let command = Requirement::command_to_add(std::slice::from_ref(provided), problem);
    Some(warning.with_help(format!("`{command}` takes the site's")))
}

/// What the workspace's crates read, wherever `#[path]`, `include!` and links lead.
pub(crate) fn source_files(workspace: &Workspace) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for package in workspace.packages() {
        for target in &package.targets {
            files.extend(xtask_bundle::files_of(&target.src_path, package.folder()));
        }
    }
    files
}

/// Cargo's build of a solution, which is run when something of it is first needed.
struct LazyBuild<'a> {
    workspace: &'a Workspace,
    target: &'a Target,
    cancel: &'a Cancel,
    artifacts: OnceCell<Artifacts>,
}

impl LazyBuild<'_> {
    fn artifacts(&self) -> Result<&Artifacts> {
        if let Some(artifacts) = self.artifacts.get() {
            return Ok(artifacts);
        }
        let built = cargo::build(
            self.workspace,
            &[self.target],
            Profile::Release,
            &Cfgs::LOCAL,
            self.cancel,
        )?;
        Ok(self.artifacts.get_or_init(|| built))
    }

    fn unbuilt(&self, krate: &Crate, artifacts: &Artifacts) -> anyhow::Error {
        let errors = artifacts.executable(self.target).err().unwrap_or_default();
        anyhow!("cannot build {}\n{errors}", krate.package)
    }
}

impl Builds for LazyBuild<'_> {
    fn script(&self, krate: &Crate) -> Result<Script> {
        let artifacts = self.artifacts()?;
        artifacts.script(&krate.folder).cloned().ok_or_else(|| self.unbuilt(krate, artifacts))
    }

    fn library(&self, krate: &Crate) -> Result<Library> {
        let artifacts = self.artifacts()?;
        let file = artifacts.library(&krate.root).ok_or_else(|| self.unbuilt(krate, artifacts))?;
        let folders = artifacts.library_folders().into_iter().map(Into::into).collect();
        Ok(Library { file: file.into(), folders })
    }
}
