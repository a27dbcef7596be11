//! Making a problem's crate and its samples, all of it or none.

use super::dependencies::{self, Pin};
use super::{Blueprint, main_template, manifest, samples};
use crate::model::Settings;
use crate::workspace::templates::{self, Values};
use crate::workspace::{Placeholder, Site, Workspace, cargo};
use anyhow::Result;
use std::collections::HashMap;
use std::path::PathBuf;
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::files::Change;
use xtask_base::text::show_path;

pub(crate) struct NewProblem {
    pub name: String,
    pub title: Option<String>,
    pub folder: PathBuf,
    pub tests: PathBuf,
    pub samples: usize,
    /// What was odd about the description that it came from.
    pub oddities: Vec<String>,
    /// The files that replace stdin and stdout.
    pub named_files: Vec<String>,
    pub is_interactive: bool,
    /// Whether the answers have decimals, although no comparison was chosen.
    pub may_need_tolerance: bool,
    pub needs_cases: bool,
    pub is_standalone: bool,
}

/// The sites for which Cargo has accepted a new crate, and how it was pinned. The next is made
/// alike, so Cargo, which would read the whole workspace each time, is not asked again.
pub(crate) type Accepted = HashMap<String, Pin>;

/// One crate that Cargo cannot read or resolve stops all of Cargo, and with it this tool. So the
/// crate arrives whole, and is taken back with its samples if Cargo does not accept it.
pub(crate) fn create(
    workspace: &Workspace,
    name: &str,
    blueprint: &Blueprint,
    site: &Site,
    accepted: &mut Accepted,
    cancel: &Cancel,
) -> Result<NewProblem> {
    let settings = &blueprint.settings;
    let rules = settings.rules();
    let at_hand = cargo::version()?;
    let rust_version = site.rust_version.map(|own| own.min(at_hand));
    let values = Values {
        name,
        settings,
        site: &site.name,
        edition: site.edition_for(rust_version.unwrap_or(at_hand)),
        rust_version,
    };
    let starting = templates::render(&workspace.root, "manifest.toml", &values)?;
    let manifest = manifest::complete(&starting, settings, site)?;
    let wanted = dependencies::wanted(workspace, site, &manifest, cancel)?;
    let template = main_template::choose(
        workspace,
        site,
        blueprint,
        &wanted.added_to(&manifest, Pin::Exact)?,
    )?;
    let main = templates::render(&workspace.root, template, &values)?;

    let folder = workspace.crates_folder().join(name);
    let tests = workspace.tests_folder(name);
    let known_pin = accepted.get(&site.name).copied();
    // It gives whether the samples were stored: the folder of cases may have others already.
    let place = |pin| -> Result<bool> {
        let missing = samples::missing(&tests, &blueprint.samples, cancel)?;
        let takes_samples = missing.is_some();
        let mut change = missing.map_or_else(|| Change::new(cancel), |missing| missing.change);
        let manifest = wanted.added_to(&manifest, pin)?.to_string();
        let files = [("Cargo.toml", manifest.as_str()), ("src/main.rs", &main)];
        change.create_folder(&workspace.root, &folder, &files)?;
        let check =
            || if known_pin.is_some() { Ok(()) } else { ask_cargo(workspace, name, cancel) };
        change.commit_if(&workspace.root, check)?;
        Ok(takes_samples)
    };
    let mut pin = known_pin.unwrap_or(Pin::Exact);
    let mut placed = place(pin);
    // Cargo takes one version of each compatible range, and another crate may need a newer one.
    if placed.is_err() && wanted.has_site_versions() {
        pin = Pin::Compatible;
        placed = place(pin);
    }
    let samples = if placed? { blueprint.samples.len() } else { 0 };
    accepted.insert(site.name.clone(), pin);

    let mut oddities = blueprint.oddities.clone();
    if matches!(pin, Pin::Compatible) {
        oddities.push(
            "another crate needs newer dependencies than the site has, so it gets those too".into(),
        );
    }
    if samples < blueprint.samples.len() {
        oddities.push("its folder of cases had other samples, which were kept".into());
    }
    Ok(NewProblem {
        name: name.into(),
        title: settings.title.clone(),
        folder,
        tests,
        samples,
        oddities,
        named_files: rules.input_file.into_iter().chain(rules.output_file).collect(),
        is_interactive: settings.is_interactive(),
        may_need_tolerance: settings.compare.is_none() && blueprint.has_decimal_answers(),
        needs_cases: blueprint.samples.is_empty(),
        is_standalone: template == templates::STANDALONE,
    })
}

/// A problem of the site, for as long as the result lives.
pub(crate) fn placeholder<'a>(
    workspace: &'a Workspace,
    site: &Site,
    cancel: &Cancel,
) -> Result<Placeholder<'a>> {
    let placeholder = Placeholder::reserve(workspace, cancel)?;
    let _turn = workspace.take_turn(cancel)?;
    let folder = workspace.crates_folder().join(Placeholder::NAME);
    if folder.exists() {
        return Err(fixable(format!("{} is in the way", show_path(&folder)), "rename it"));
    }
    let settings = Settings {
        title: Some(Placeholder::TITLE.into()),
        site: Some(site.name.clone()),
        ..Settings::default()
    };
    let blueprint = Blueprint { settings, ..Blueprint::default() };
    create(workspace, Placeholder::NAME, &blueprint, site, &mut Accepted::new(), cancel)?;
    Ok(placeholder)
}

fn ask_cargo(workspace: &Workspace, name: &str, cancel: &Cancel) -> Result<()> {
    let resolved = resolve(workspace, name);
    cancel.check()?;
    resolved.map_err(|error| {
        fixable(
            format!("Cargo did not accept the new crate, so it was taken back: {error:#}"),
            "the workspace needs \"crates/*\" among its members, and the crates that the \
             template and the setting `dependencies` name",
        )
    })
}

fn resolve(workspace: &Workspace, name: &str) -> Result<()> {
    let workspace = workspace.reload()?;
    let folder = workspace.problem(name)?.folder;
    let own = workspace.packages().iter().filter(|package| package.folder() == folder);
    if own.flat_map(|package| &package.dependencies).any(|dependency| dependency.path.is_none()) {
        cargo::output(
            cargo::command("tree").arg("--manifest-path").arg(folder.join("Cargo.toml")),
        )?;
    }
    Ok(())
}
