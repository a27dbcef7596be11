//! The problem that `warm` makes only to build it once. No other command sees it.

use super::{Workspace, cargo};
use std::fs;
use xtask_base::cancel::Cancel;
use xtask_base::files::{self, Lock};

/// Dropping it takes the problem away.
pub(crate) struct Placeholder<'a> {
    workspace: &'a Workspace,
    _only_one: Lock,
}

impl<'a> Placeholder<'a> {
    pub(crate) const NAME: &'static str = "xtask-warm-up";
    /// Tells it from a problem of the user's with the same name.
    pub(crate) const TITLE: &'static str = "made by `warm`, which removes it again";
    const LOCK: &'static str = "warm.lock";

    /// Waits until no other is there. The caller then makes the problem.
    pub(crate) fn reserve(workspace: &'a Workspace, cancel: &Cancel) -> anyhow::Result<Self> {
        let lock = Lock::take(&workspace.output_folder(Self::LOCK), cancel)?;
        remove(workspace);
        Ok(Self { workspace, _only_one: lock })
    }

    /// Removes one that a killed command has left.
    pub(super) fn sweep(workspace: &Workspace) {
        if is_there(workspace)
            && let Some(_lock) = Lock::if_free(&workspace.output_folder(Self::LOCK))
        {
            remove(workspace);
        }
    }

    pub(super) fn is(package: &cargo::Package) -> bool {
        package.name == Self::NAME && package.metadata["judge"]["title"] == Self::TITLE
    }
}

impl Drop for Placeholder<'_> {
    fn drop(&mut self) {
        remove(self.workspace);
    }
}

fn is_there(workspace: &Workspace) -> bool {
    let manifest = workspace.crates_folder().join(Placeholder::NAME).join("Cargo.toml");
    fs::read_to_string(manifest).is_ok_and(|text| text.contains(Placeholder::TITLE))
}

fn remove(workspace: &Workspace) {
    const NAME: &str = Placeholder::NAME;
    if !is_there(workspace) {
        return;
    }
    // It leaves crates/ whole, since half a crate would stop every call to Cargo.
    if let Ok(bin) = files::private_folder_in(&workspace.root, ".warm-") {
        _ = fs::rename(workspace.crates_folder().join(NAME), bin.path().join(NAME));
    }
    _ = fs::remove_dir(workspace.tests_folder(NAME));
    // This takes it out of the lock file.
    let mut tidy = cargo::command("update");
    _ = cargo::run(tidy.args(["--workspace", "--offline"]), &Cancel::never());
}
