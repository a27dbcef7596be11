//! The crates that the setting `dependencies`, the workspace's or a site's, gives a new problem.

use super::manifest;
use crate::terminal;
use crate::workspace::{Requirement, Site, Workspace, cargo, range_of};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use toml_edit::{Array, DocumentMut, InlineTable, Item, value};
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::{files, text};

pub(crate) struct Wanted(Vec<Dependency>);

struct Dependency {
    name: String,
    origin: Origin,
    features: BTreeSet<String>,
}

enum Origin {
    /// A library in the workspace, by its path from the new crate.
    Member(String),
    /// The version that the site has.
    Site(String),
    Registry(String),
}

/// How closely the site's versions are asked for.
#[derive(Clone, Copy)]
pub(crate) enum Pin {
    Exact,
    Compatible,
}

/// Leaves out those that the manifest names already.
pub(crate) fn wanted(
    workspace: &Workspace,
    site: &Site,
    manifest: &DocumentMut,
    cancel: &Cancel,
) -> Result<Wanted> {
    let mut wanted = Vec::new();
    for Requirement { name, version, features } in workspace.settings.dependencies_for(site) {
        if names(manifest, &name) {
            continue;
        }
        let mut features = BTreeSet::from_iter(features);
        let provided = site.provided(&name).cloned().unwrap_or_default();
        let origin = if let Some(path) = member_path(workspace, &name) {
            Origin::Member(path)
        } else if let Some(version) = &provided.version {
            workspace.effect_of_pinning(&provided).into_iter().for_each(terminal::note);
            Origin::Site(version.clone())
        } else if let Some(version) = version {
            Origin::Registry(version)
        } else {
            let package = manifest.get("package");
            let compiler = package.and_then(|package| package.get("rust-version")?.as_str());
            Origin::Registry(newest_range(&name, compiler, cancel)?)
        };
        if !matches!(origin, Origin::Member(_)) {
            features.extend(provided.features);
        }
        wanted.push(Dependency { name, origin, features });
    }
    Ok(Wanted(wanted))
}

impl Wanted {
    pub(crate) fn has_site_versions(&self) -> bool {
        self.0.iter().any(|each| matches!(each.origin, Origin::Site(_)))
    }

    pub(crate) fn added_to(&self, manifest: &DocumentMut, pin: Pin) -> Result<DocumentMut> {
        let mut manifest = manifest.clone();
        for Dependency { name, origin, features } in &self.0 {
            let (key, text) = match (origin, pin) {
                (Origin::Member(path), _) => ("path", path.clone()),
                (Origin::Site(version), Pin::Exact) => ("version", format!("={version}")),
                (Origin::Site(version) | Origin::Registry(version), _) => {
                    ("version", version.clone())
                }
            };
            let mut table = InlineTable::from_iter([(key, &text)]);
            if !features.is_empty() {
                table.insert("features", Array::from_iter(features).into());
            }
            let is_bare_version = key == "version" && features.is_empty();
            let entry = if is_bare_version { value(text) } else { value(table) };
            manifest::table(&mut manifest, &["dependencies"])?.insert(name, entry);
        }
        Ok(manifest)
    }
}

/// Whether the manifest has this dependency.
pub(super) fn names(manifest: &DocumentMut, package: &str) -> bool {
    manifest.get("dependencies").is_some_and(|named| named.get(package).is_some())
}

fn member_path(workspace: &Workspace, name: &str) -> Option<String> {
    let folder = workspace.users_packages().find(|package| package.name == name)?.folder();
    let path = match folder.strip_prefix(workspace.crates_folder()) {
        Ok(sibling) => Path::new("..").join(sibling),
        Err(_) => Path::new("../..").join(folder.strip_prefix(&workspace.root).ok()?),
    };
    Some(path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
}

/// The newest range of versions, such as `0.14`, that builds with the compiler. `cargo add` knows
/// that, and is asked in a package of its own so that the workspace stays as it is.
fn newest_range(name: &str, compiler: Option<&str>, cancel: &Cancel) -> Result<String> {
    let folder = files::private_folder("asking-")?;
    let path = folder.path().join("Cargo.toml");
    let mut asking: DocumentMut =
        "[package]\nname = 'asking'\nversion = '0.0.0'\n[lib]\npath = 'lib.rs'\n[workspace]"
            .parse()?;
    if let Some(version) = compiler {
        asking["package"]["rust-version"] = value(version);
    }
    fs::write(&path, asking.to_string())?;
    let add = |flags: &[&str]| {
        cargo::run(
            cargo::command("add").arg("--manifest-path").arg(&path).arg(name).args(flags),
            cancel,
        )
    };
    let online = add(&[])?;
    if !online.status.success() && !add(&["--offline"])?.status.success() {
        return Err(fixable(
            format!("cannot find a version of `{name}`. {}", cargo::complaint(&online.stderr)),
            format!(
                "in the setting `dependencies`, mend it or write `{name}@VERSION`; \
                 `{} set --workspace` shows it",
                text::invocation()
            ),
        ));
    }
    let answer: DocumentMut = fs::read_to_string(&path)?.parse()?;
    let added = answer.get("dependencies").and_then(Item::as_table_like);
    let version = added.and_then(|added| added.iter().next()?.1.as_str());
    // A whole range leaves room for a site's older version.
    Ok(range_of(version.context("cannot understand `cargo add`")?).into())
}
