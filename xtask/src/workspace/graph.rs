//! The crates that a solution may use, with the features that building it alone would enable.
//!
//! A full `cargo metadata` would merge in the features that other problems enable, and download
//! what any member needs, even for its tests. So the graph comes from `cargo tree`.

use super::cargo::{self, Dependency, Kind, Metadata, Package};
use super::{Site, Target, Workspace};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use xtask_bundle::{Crate, CrateId, SOLUTION};

/// The workspace's packages, and those others that some solution has turned out to need.
pub(crate) struct Graph<'a> {
    workspace: &'a Workspace,
    others: Vec<Package>,
    /// The target triple.
    host: String,
}

/// A package as `cargo tree` shows it.
struct Node {
    name: String,
    version: String,
    features: BTreeSet<String>,
    /// Indices of nodes. Those of a procedural macro are left out, since it is never inlined.
    children: BTreeSet<usize>,
}

impl<'a> Graph<'a> {
    pub(crate) fn new(workspace: &'a Workspace, host: &str) -> Self {
        Self { workspace, others: Vec::new(), host: host.to_owned() }
    }

    /// `build` is the last resort for finding a package: it gives the manifests of all that
    /// building the solution takes.
    pub(crate) fn crates_of(
        &mut self,
        solution: &Target,
        site: &Site,
        build: &dyn Fn() -> Result<Vec<PathBuf>>,
    ) -> Result<Vec<Crate>> {
        let owner =
            self.workspace.packages().iter().find(|package| package.targets.contains(solution));
        let owner = owner.context("Cargo no longer knows this solution")?;
        let nodes = tree(owner, solution)?;
        self.load_path_dependencies(&nodes)?;
        if !self.knows(&nodes)
            && let Ok(all) = Metadata::load(&["--offline", "--filter-platform", &self.host])
        {
            self.others.extend(all.packages);
        }
        if !self.knows(&nodes) {
            self.load_downloaded(&build()?)?;
        }

        // The owner's own library, if it has one, comes last.
        let mut crates = vec![describe(owner, solution, &nodes[SOLUTION])];
        let mut packages = vec![owner];
        for node in &nodes[1..] {
            let unknown = || format!("Cargo cannot build {} {}", node.name, node.version);
            let package = self.find(node).with_context(unknown)?;
            let library = describe(package, library_of(package).with_context(unknown)?, node);
            crates.push(Crate {
                repository: self.workspace.repository_of(package).map(|url| url.to_string()),
                is_provided: site.provided(&package.name).is_some(),
                ..library
            });
            packages.push(package);
        }
        for (id, node) in nodes.iter().enumerate() {
            let named = |&child: &CrateId| (name_in(packages[id], &crates[child]), child);
            crates[id].dependencies = node.children.iter().map(named).collect();
        }
        if let Some(library) = library_of(owner) {
            let dependencies = crates[SOLUTION].dependencies.clone();
            let library = Crate { dependencies, ..describe(owner, library, &nodes[SOLUTION]) };
            crates[SOLUTION].dependencies.insert(library.own_name.clone(), nodes.len());
            crates.push(library);
        }
        Ok(crates)
    }

    fn packages(&self) -> impl Iterator<Item = &Package> {
        self.workspace.packages().iter().chain(&self.others)
    }

    fn find(&self, node: &Node) -> Option<&Package> {
        self.packages().find(|package| package.name == node.name && package.version == node.version)
    }

    fn knows(&self, nodes: &[Node]) -> bool {
        nodes.iter().all(|node| self.find(node).is_some())
    }

    /// Those outside the workspace. A node's first parent comes before it.
    fn load_path_dependencies(&mut self, nodes: &[Node]) -> Result<()> {
        for node in nodes {
            for child in node.children.iter().map(|&child| &nodes[child]) {
                let folder = self.find(node).and_then(|parent| {
                    declarations(parent, &child.name).find_map(|declared| declared.path.clone())
                });
                if let Some(folder) = folder
                    && self.find(child).is_none()
                {
                    self.others.extend(packages_at(&folder.join("Cargo.toml"))?);
                }
            }
        }
        Ok(())
    }

    fn load_downloaded(&mut self, manifests: &[PathBuf]) -> Result<()> {
        for manifest in manifests {
            if !self.packages().any(|package| package.manifest_path == *manifest) {
                // Asked about it alone, Cargo takes a package for a local one.
                let downloaded = |it: Package| Package { source: Some(it.id.clone()), ..it };
                self.others.extend(packages_at(manifest)?.into_iter().map(downloaded));
            }
        }
        Ok(())
    }
}

fn packages_at(manifest: &Path) -> Result<Vec<Package>> {
    Ok(Metadata::load(&["--no-deps", "--manifest-path", &manifest.to_string_lossy()])?.packages)
}

fn library_of(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.is(Kind::Lib) || target.is(Kind::ProcMacro))
}

/// Without its dependencies and its repository.
fn describe(package: &Package, target: &Target, node: &Node) -> Crate {
    Crate {
        package: package.name.clone(),
        version: package.version.clone(),
        license: package.license.clone(),
        repository: None,
        is_provided: false,
        outside: package.source.is_some(),
        folder: package.folder().to_owned(),
        root: target.src_path.clone(),
        edition: target.edition,
        features: node.features.clone(),
        dependencies: BTreeMap::new(),
        own_name: target.name.replace('-', "_"),
        is_proc_macro: target.is(Kind::ProcMacro),
        has_build_script: package.targets.iter().any(|target| target.is(Kind::CustomBuild)),
    }
}

fn declarations<'p>(package: &'p Package, name: &str) -> impl Iterator<Item = &'p Dependency> {
    package.dependencies.iter().filter(move |dependency| dependency.name == name)
}

/// The name by which the package's code knows one of its dependencies.
fn name_in(package: &Package, dependency: &Crate) -> String {
    // It may have two versions of it, under two names.
    let agreement = |declared: &&Dependency| {
        let wanted = declared.req.trim_start_matches(|c: char| !c.is_ascii_digit()).split('.');
        wanted.zip(dependency.version.split('.')).take_while(|(one, other)| one == other).count()
    };
    let declared = declarations(package, &dependency.package).max_by_key(agreement);
    match declared.and_then(|declared| declared.rename.as_ref()) {
        Some(rename) => rename.replace('-', "_"),
        None => dependency.own_name.clone(),
    }
}

/// The first node is the owner's.
fn tree(owner: &Package, solution: &Target) -> Result<Vec<Node>> {
    let edges = if solution.is(Kind::Example) { "normal,dev" } else { "normal" };
    let mut command = cargo::command("tree");
    command.args(["--package", &owner.id, "--edges", edges, "--no-dedupe"]);
    command.args(["--prefix", "depth", "--format", " {f} {p}"]);
    let output = cargo::output(&mut command)?;
    parse_tree(&String::from_utf8_lossy(&output)).context("cannot understand `cargo tree`")
}

/// Each line is `DEPTH FEATURES NAME vVERSION`, and then `(proc-macro)` if it is one.
fn parse_tree(text: &str) -> Option<Vec<Node>> {
    let mut nodes: Vec<Node> = Vec::new();
    // The nodes that lead to the line at hand, as far as they are of interest.
    let mut ancestors: Vec<usize> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        let words: Vec<_> = line.split(' ').collect();
        let [depth, features, name, version, ref remarks @ ..] = words[..] else { return None };
        let depth = depth.parse().ok()?;
        if depth > ancestors.len() {
            continue;
        }
        ancestors.truncate(depth);
        let version = version.strip_prefix('v')?;
        let known = nodes.iter().position(|node| node.name == name && node.version == version);
        let index = known.unwrap_or(nodes.len());
        if known.is_none() {
            nodes.push(Node {
                name: name.to_owned(),
                version: version.to_owned(),
                features: features.split_terminator(',').map(String::from).collect(),
                children: BTreeSet::new(),
            });
        }
        if let Some(&parent) = ancestors.last() {
            nodes[parent].children.insert(index);
        }
        if remarks.first() != Some(&"(proc-macro)") {
            ancestors.push(index);
        }
    }
    if nodes.is_empty() { None } else { Some(nodes) }
}
