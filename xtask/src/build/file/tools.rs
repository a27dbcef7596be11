//! Finding compilers and interpreters.

use super::slots::Slots;
use crate::workspace::{Line, SourceFile};
use anyhow::Result;
use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use xtask_base::error::fixable;
use xtask_base::text::show_path;
use xtask_judge::process::find_program;

/// It hashes differently once the tool is replaced. Asking for its version would take too long.
#[derive(Hash)]
pub(crate) struct Tool {
    pub path: PathBuf,
    size: u64,
    modified: Option<SystemTime>,
}

/// The first of the line's tools that is installed.
pub(crate) fn find(line: &Line, slots: &Slots, file: &SourceFile) -> Result<Tool> {
    let names: Vec<_> = line.tools.iter().map(|word| PathBuf::from(slots.fill(word))).collect();
    let locate = |name: &PathBuf| {
        if is_bare(name) { find_program(name) } else { find_program(slots.root.join(name)) }
    };
    let Some(path) = names.iter().find_map(locate).map(behind_rustup) else {
        let language = &file.language;
        let name = names[0].display().to_string();
        return Err(fixable(
            format!("{} needs `{name}`, which was not found", show_path(&file.path)),
            format!(
                "install {}, or name another tool in {}",
                language.install.as_ref().unwrap_or(&name),
                language.table(),
            ),
        ));
    };
    let metadata = path.metadata()?;
    Ok(Tool { path, size: metadata.len(), modified: metadata.modified().ok() })
}

/// GCC under the name that Homebrew gives it, since on macOS `g++` is Apple's Clang.
pub(crate) fn numbered_gcc() -> Option<PathBuf> {
    (10..30).rev().find_map(|version| find_program(format!("g++-{version}")))
}

/// Whether the system would look for it on the PATH.
pub(crate) fn is_bare(name: &Path) -> bool {
    name.parent() == Some(Path::new(""))
}

/// A proxy of rustup's stays the same through an update. The real tool lies beside our Cargo.
fn behind_rustup(tool: PathBuf) -> PathBuf {
    let size = |path: &Path| path.metadata().ok().map(|metadata| metadata.len());
    let is_proxy = size(&tool) == size(&tool.with_file_name(format!("rustup{EXE_SUFFIX}")));
    if is_proxy
        && let Some(cargo) = env::var_os("CARGO")
        && let Some(real) =
            find_program(Path::new(&cargo).with_file_name(tool.file_name().unwrap_or_default()))
    {
        return real;
    }
    tool
}
