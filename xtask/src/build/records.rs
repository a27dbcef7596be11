//! Making Cargo go by content. By itself it goes by times, and so misses a source that was replaced
//! by an older one.
//!
//! For each crate that it compiles, the wrapper writes a record of what rustc read, and adds that
//! record to the list of files that Cargo watches. Before a build, the records that no longer hold
//! are removed. Cargo then misses a file, and compiles that crate again.

use super::depfile;
use super::inputs::{Inputs, children, digest};
use crate::workspace::Target;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs};
use xtask_base::files::is_written_by_hand;

/// The group of the crates that any program may need. No crate can have this name.
const SHARED: &str = "shared-crates";
/// How the record of a build script starts its name.
const SCRIPT: &str = "script-";
/// A record must look older than the build that wrote it. Some file systems know no year before 1980.
const LONG_AGO: Duration = Duration::from_secs(20 * 365 * 24 * 60 * 60);

/// A folder with a subfolder for each program, and one for all other crates.
#[derive(Serialize, Deserialize)]
pub(crate) struct Records(pub PathBuf);

/// One call of rustc.
pub(crate) struct Unit<'a> {
    pub crate_name: &'a str,
    pub is_executable: bool,
    /// Where rustc lists what it has read.
    pub depfile: PathBuf,
    pub started: SystemTime,
}

impl Records {
    pub(crate) fn remove_outdated(&self, targets: &[&Target]) -> Result<()> {
        let groups = targets.iter().map(|target| self.group_of(target));
        for record in groups.chain([self.0.join(SHARED)]).flat_map(|group| children(&group)) {
            if Inputs::load(&record).is_some_and(|inputs| inputs.are_current()) {
                continue;
            }
            // Another run may have been quicker.
            if let Err(error) = fs::remove_file(&record)
                && error.kind() != std::io::ErrorKind::NotFound
            {
                return Err(error).with_context(|| format!("cannot remove {}", record.display()));
            }
        }
        Ok(())
    }

    /// What the libraries and build scripts were made of.
    pub(crate) fn shared_inputs(&self) -> Inputs {
        inputs_in(&self.0.join(SHARED))
    }

    pub(crate) fn own_inputs(&self, target: &Target) -> Inputs {
        inputs_in(&self.group_of(target))
    }

    /// For the wrapper, in rustc's folder, once rustc has ended.
    pub(crate) fn write(&self, unit: &Unit) -> Result<()> {
        // There is no list if rustc could not even parse the crate.
        let Ok(rules) = fs::read_to_string(&unit.depfile) else { return Ok(()) };
        let here = env::current_dir()?;
        let read = depfile::rustcs_prerequisites(&rules).into_iter();
        let mut files: BTreeSet<_> = read.map(|file| here.join(file)).collect();
        files.retain(|file| !self.is_cargos(file));
        files.extend(Vec::from_iter(files.iter().filter_map(|file| other_place_of_module(file))));
        let is_script = unit.crate_name.starts_with("build_script_");
        if is_script {
            // It may read any file of its package.
            files.extend(files_in(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().as_ref()));
        }

        let is_program = unit.is_executable && !is_script;
        let group = self.0.join(if is_program { unit.crate_name } else { SHARED });
        let kind = if is_script { SCRIPT } else { "" };
        let record = group.join(format!("{kind}{:016x}", digest(&unit.depfile)));
        fs::create_dir_all(group)?;
        save(&Inputs::read_since(unit.started, files), &record)?;
        Ok(fs::write(&unit.depfile, depfile::with_prerequisite(&rules, &record))?)
    }

    /// After a build. What a build script has asked Cargo to watch may lie anywhere, and only
    /// Cargo's list beside the `executable` names it. It is added to the records of the scripts.
    pub(crate) fn add_what_scripts_watch(
        &self,
        target: &Target,
        executable: &Path,
        started: SystemTime,
    ) -> Result<()> {
        let is_of_script = |record: &PathBuf| {
            record.file_name().is_some_and(|name| name.to_string_lossy().starts_with(SCRIPT))
        };
        let scripts: Vec<_> = children(&self.0.join(SHARED)).filter(is_of_script).collect();
        if scripts.is_empty() {
            return Ok(());
        }
        let rules = fs::read_to_string(executable.with_extension("d")).unwrap_or_default();
        let mut known = self.shared_inputs();
        known.add(&self.own_inputs(target));
        let listed = depfile::rustcs_prerequisites(&rules).into_iter();
        let watched = listed.filter(|path| !self.is_cargos(path)).flat_map(|path| files_in(&path));
        let new = Inputs::read_since(started, watched.filter(|file| !known.has(file)));
        for record in scripts.iter().filter(|_| new != Inputs::default()) {
            let mut inputs = Inputs::load(record).unwrap_or_default();
            inputs.add(&new);
            save(&inputs, record)?;
        }
        Ok(())
    }

    /// What lies in the target folder is Cargo's own work, or the record of an earlier call.
    fn is_cargos(&self, file: &Path) -> bool {
        self.0.parent().is_none_or(|target| file.starts_with(target))
    }

    fn group_of(&self, target: &Target) -> PathBuf {
        self.0.join(target.name.replace('-', "_"))
    }
}

fn inputs_in(group: &Path) -> Inputs {
    let mut all = Inputs::default();
    children(group).filter_map(|record| Inputs::load(&record)).for_each(|inputs| all.add(&inputs));
    all
}

fn save(inputs: &Inputs, record: &Path) -> std::io::Result<()> {
    inputs.save(record)?;
    let file = fs::File::options().write(true).open(record)?;
    file.set_modified(SystemTime::UNIX_EPOCH + LONG_AGO)
}

/// `m/mod.rs` for `m.rs`, and the other way round. With both, the crate no longer compiles.
fn other_place_of_module(file: &Path) -> Option<PathBuf> {
    match file.file_name()?.to_str()? {
        "mod.rs" => Some(file.parent()?.with_extension("rs")),
        name => name.ends_with(".rs").then(|| file.with_extension("").join("mod.rs")),
    }
}

/// The file itself, or what was written by hand in the folder.
fn files_in(path: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(path).into_iter();
    let entries = entries.filter_entry(|entry| entry.depth() == 0 || is_written_by_hand(entry));
    entries.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}
