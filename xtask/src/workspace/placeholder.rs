//! A problem that is there only to be built once.

use super::Blueprint;
use super::create::{Accepted, create};
use crate::model::Settings;
use crate::workspace::{Site, Workspace, cargo};
use anyhow::Result;
use std::fs;
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::files;
use xtask_base::text::show_path;

/// Dropping it takes the problem away.
pub(crate) struct Placeholder<'a>(&'a Workspace);

impl<'a> Placeholder<'a> {
    pub(crate) const NAME: &'static str = "xtask-warm-up";
    /// Tells one that a killed command has left from a problem of the user's with the same name.
    const TITLE: &'static str = "made by `warm`, which removes it again";

    pub(crate) fn create(workspace: &'a Workspace, site: &Site, cancel: &Cancel) -> Result<Self> {
        let _turn = workspace.take_turn(cancel)?;
        let folder = workspace.crates_folder().join(Self::NAME);
        if fs::read_to_string(folder.join("Cargo.toml"))
            .is_ok_and(|text| text.contains(Self::TITLE))
        {
            drop(Self(workspace));
        }
        if folder.exists() {
            return Err(fixable(format!("{} is in the way", show_path(&folder)), "rename it"));
        }
        let settings = Settings {
            title: Some(Self::TITLE.into()),
            site: Some(site.name.clone()),
            ..Settings::default()
        };
        let blueprint = Blueprint { settings, ..Blueprint::default() };
        create(workspace, Self::NAME, &blueprint, site, &mut Accepted::new(), cancel)?;
        Ok(Self(workspace))
    }
}

impl Drop for Placeholder<'_> {
    fn drop(&mut self) {
        let Self(workspace) = self;
        // It leaves crates/ whole, since half a crate would stop every call to Cargo.
        if let Ok(bin) = files::private_folder_in(&workspace.root, ".warm-") {
            _ = fs::rename(workspace.crates_folder().join(Self::NAME), bin.path().join(Self::NAME));
        }
        _ = fs::remove_dir(workspace.tests_folder(Self::NAME));
        // This takes it out of the lock file.
        let mut tidy = cargo::command("update");
        _ = cargo::run(tidy.args(["--workspace", "--offline"]), &Cancel::never());
    }
}
