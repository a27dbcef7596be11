//! The two kinds of manifest that hold settings, seen alike.

use super::{Problem, RootSettings, Workspace, table};
use anyhow::Result;
use serde_json::{Value, json};
use std::path::PathBuf;
use toml_edit::DocumentMut;

/// Whose settings are meant.
#[derive(Clone, Copy)]
pub(crate) enum Owner<'a> {
    Workspace,
    Problem(&'a str),
}

impl Owner<'_> {
    /// The way to its `judge` table.
    pub(crate) fn keys(self) -> [&'static str; 3] {
        match self {
            Self::Workspace => ["workspace", "metadata", "judge"],
            Self::Problem(_) => ["package", "metadata", "judge"],
        }
    }

    /// As it is written in the manifest, be that valid or not.
    pub(crate) fn judge_table(self, manifest: &str) -> Result<Value> {
        let document: DocumentMut = manifest.parse()?;
        let judge = self.keys().iter().try_fold(document.as_item(), |table, key| table.get(key));
        Ok(judge.map_or(Value::Null, table::to_json))
    }
}

impl Workspace {
    pub(crate) fn manifest_of(&self, owner: Owner) -> Result<PathBuf> {
        let folder = match owner {
            Owner::Workspace => &self.root,
            Owner::Problem(name) => self.crate_folder(name)?,
        };
        Ok(folder.join("Cargo.toml"))
    }

    /// Fails as a later command would, if the owner's manifest held this `judge` table.
    pub(crate) fn check_settings(&self, owner: Owner, judge: &Value) -> Result<()> {
        let metadata = json!({ "judge": judge });
        match owner {
            Owner::Workspace => RootSettings::read(&metadata, &self.root).map(drop),
            Owner::Problem(name) => {
                let package = self.package_named(name).ok_or_else(|| self.unknown_problem(name))?;
                Problem::read(self, package, &metadata)?.check_rival_names()
            }
        }
    }
}
