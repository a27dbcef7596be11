//! Making a problem's crate and its samples, all of it or none.

use super::dependencies::{self, Pin};
use super::staging::Placed;
use super::{Blueprint, manifest, samples};
use crate::cancel::Cancel;
use crate::error::fixable;
use crate::workspace::templates::{self, Values};

use crate::workspace::{Site, Workspace, cargo};
use anyhow::Result;
use std::path::{Path, PathBuf};

pub struct NewProblem {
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
}

/// The samples are put in place first, since it is the crate that makes a problem. A run that is
/// killed between the two leaves only them, and the next import adds the crate.
pub fn create(
    workspace: &Workspace,
    name: &str,
    blueprint: &Blueprint,
    site: &Site,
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
    let main = templates::render(&workspace.root, "main.rs", &values)?;
    let starting = templates::render(&workspace.root, "manifest.toml", &values)?;
    let manifest = manifest::complete(&starting, settings, site)?;
    let wanted = dependencies::wanted(workspace, site, &manifest, cancel)?;

    cancel.check()?;
    let tests = workspace.tests_folder(name);
    let mut oddities = blueprint.oddities.clone();
    let cases = place_samples(workspace, &tests, blueprint, cancel)?;
    let place = |pin| {
        let manifest = wanted.added_to(&manifest, pin)?.to_string();
        place_crate(workspace, name, &manifest, &main, cancel)
    };
    let mut placed = place(Pin::Exact);
    // Cargo takes one version of each compatible range, and another crate may need a newer one.
    if placed.is_err() && wanted.has_site_versions() {
        placed = place(Pin::Compatible);
        oddities.push(
            "another crate needs newer dependencies than the site has, so it gets those too".into(),
        );
    }
    let placed = placed?;
    dependencies::mention_uncited(workspace, site, &wanted.added_to(&manifest, Pin::Exact)?);

    let mut samples = blueprint.samples.len();
    match cases {
        Cases::Placed(folder) => folder.keep(),
        Cases::Completed => {}
        Cases::Others => {
            if samples > 0 {
                oddities.push("its folder of cases had other samples, which were kept".into());
            }
            samples = 0;
        }
    }
    placed.keep();
    Ok(NewProblem {
        name: name.into(),
        title: settings.title.clone(),
        folder: workspace.crates_folder().join(name),
        tests,
        samples,
        oddities,
        named_files: rules.input_file.into_iter().chain(rules.output_file).collect(),
        is_interactive: settings.is_interactive(),
        may_need_tolerance: settings.compare.is_none() && blueprint.has_decimal_answers(),
        needs_cases: blueprint.samples.is_empty(),
    })
}

/// What became of the folder of cases.
enum Cases {
    Placed(Placed),
    /// It was there already, and now has all the samples.
    Completed,
    /// It was there already, with samples of its own.
    Others,
}

fn place_samples(
    workspace: &Workspace,
    tests: &Path,
    blueprint: &Blueprint,
    cancel: &Cancel,
) -> Result<Cases> {
    // No rename reaches a `testdata` that links to another file system, so that goes file by file.
    if !tests.exists()
        && let Ok(folder) = Placed::new(workspace, tests, &samples::files(&blueprint.samples))
    {
        return Ok(Cases::Placed(folder));
    }
    match samples::missing(tests, &blueprint.samples, cancel)? {
        Some(missing) => missing.change.commit().map(|()| Cases::Completed),
        None => Ok(Cases::Others),
    }
}

/// One crate that Cargo cannot read or resolve stops all of Cargo, and with it this tool. So the
/// crate arrives whole, and is taken back if Cargo does not accept it.
fn place_crate(
    workspace: &Workspace,
    name: &str,
    manifest: &str,
    main: &str,
    cancel: &Cancel,
) -> Result<Placed> {
    let files = [("Cargo.toml".into(), manifest), ("src/main.rs".into(), main)];
    let placed = Placed::new(workspace, &workspace.crates_folder().join(name), &files)?;
    let accepted = check_accepted(name);
    cancel.check()?;
    accepted.map_err(|error| {
        fixable(
            format!("Cargo did not accept the new crate, so it was taken back: {error:#}"),
            "the workspace needs \"crates/*\" among its members, and the crates that the \
             template and the setting `dependencies` name",
        )
    })?;
    Ok(placed)
}

fn check_accepted(name: &str) -> Result<()> {
    let workspace = Workspace::find()?;
    let folder = workspace.problem(name)?.folder;
    let own = workspace.packages().iter().filter(|package| package.folder() == folder);
    if own.flat_map(|package| &package.dependencies).any(|dependency| dependency.path.is_none()) {
        cargo::output(
            cargo::command("tree").arg("--manifest-path").arg(folder.join("Cargo.toml")),
        )?;
    }
    Ok(())
}
