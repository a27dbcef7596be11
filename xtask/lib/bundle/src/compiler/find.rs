//! Finding the compilers on this machine.

use super::{executable, spawn};
use anyhow::{Context, Result};
use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use xtask_base::cancel::Cancel;
use xtask_base::rust::Version;

#[derive(Clone)]
pub(crate) struct Compiler {
    pub(super) path: PathBuf,
    pub version: Version,
    /// Its target triple.
    pub host: String,
}

/// The compilers on this machine.
pub struct Compilers {
    /// The one that Cargo builds with.
    pub(crate) current: Compiler,
    installed: OnceCell<Vec<Compiler>>,
    cancel: Cancel,
}

impl Compilers {
    /// Asks the current one for its version. The others are looked for only when a site needs one.
    pub fn find(cancel: &Cancel) -> Result<Self> {
        let current = Compiler::at(current_path(cancel)?, cancel)?;
        Ok(Self { current, installed: OnceCell::new(), cancel: cancel.clone() })
    }

    /// The target triple of the one that Cargo builds with.
    pub fn host(&self) -> &str {
        &self.current.host
    }

    pub(crate) fn of_version(&self, version: Version) -> Option<&Compiler> {
        if self.current.version == version {
            return Some(&self.current);
        }
        let working = |path| Compiler::at(path, &self.cancel).ok();
        let installed = self.installed.get_or_init(|| installed().filter_map(working).collect());
        installed.iter().find(|compiler| compiler.version == version)
    }
}

impl Compiler {
    fn at(path: PathBuf, cancel: &Cancel) -> Result<Self> {
        let about = ask(&path, "-vV", cancel)?;
        let field = |name: &str| {
            let value = about.lines().find_map(|line| line.strip_prefix(name));
            value.with_context(|| format!("{} does not tell its version", path.display()))
        };
        let version = field("release: ")?.parse()?;
        let host = field("host: ")?.to_owned();
        Ok(Self { path, version, host })
    }
}

/// rustup's `rustc` picks a toolchain by the folder it is run in, and bundles are compiled in
/// another. So this gives the compiler that it picks here.
fn current_path(cancel: &Cancel) -> Result<PathBuf> {
    let named = env::var_os("RUSTC").map(PathBuf::from).or_else(beside_cargo);
    let named = named.unwrap_or_else(|| "rustc".into());
    let is_bare_name = named.components().count() == 1;
    if !is_bare_name && !named.parent().is_some_and(holds_proxies) {
        return Ok(std::path::absolute(named)?);
    }
    let sysroot = ask(&named, "--print=sysroot", cancel)?;
    let picked = Path::new(sysroot.trim_end()).join("bin").join(executable("rustc"));
    Ok(if picked.is_file() { picked } else { named })
}

fn beside_cargo() -> Option<PathBuf> {
    let path = Path::new(&env::var_os("CARGO")?).with_file_name(executable("rustc"));
    path.is_file().then_some(path)
}

/// Those on the PATH and those that rustup manages.
fn installed() -> impl Iterator<Item = PathBuf> {
    let mut found: Vec<_> = which::which_all("rustc").into_iter().flatten().collect();
    found.retain(|rustc| !rustc.parent().is_some_and(holds_proxies));
    let default_home = || Some(env::home_dir()?.join(".rustup"));
    if let Some(home) = env::var_os("RUSTUP_HOME").map(PathBuf::from).or_else(default_home)
        && let Ok(toolchains) = fs::read_dir(home.join("toolchains"))
    {
        let mut managed: Vec<_> = toolchains.flatten().map(|it| it.path().join("bin")).collect();
        managed.sort();
        found.extend(managed.iter().filter_map(|folder| which::which(folder.join("rustc")).ok()));
    }
    found.into_iter()
}

fn holds_proxies(folder: &Path) -> bool {
    folder.join(executable("rustup")).exists()
}

fn ask(rustc: &Path, flag: &str, cancel: &Cancel) -> Result<String> {
    let output = spawn(Command::new(rustc).arg(flag), cancel)?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
