//! Telling a command that starts with a source file from one that the system can run.

use super::tools;
use crate::workspace::{Languages, Slot, SourceFile, Workspace};
use anyhow::Result;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{self, Path};
use xtask_base::error::fixable;
use xtask_base::text::show_path;
use xtask_judge::process::{CommandLine, find_program};

/// A source file, and what its program is called with.
#[derive(Clone)]
pub(crate) struct Call {
    pub file: SourceFile,
    pub(super) environment: Vec<(String, String)>,
    pub(super) arguments: Vec<OsString>,
}

impl Call {
    pub(crate) fn plain(file: &SourceFile) -> Self {
        Self { file: file.clone(), environment: Vec::new(), arguments: Vec::new() }
    }

    /// The compiler's message, with a hint if the call names a second source as if to link it.
    pub(super) fn explain(&self, errors: String) -> String {
        let language = &self.file.language;
        let second = self.arguments.iter().map(Path::new).find(|word| language.claims(word));
        match second {
            Some(second) if language.run.has(Slot::Program) => format!(
                "help: {} is an argument of the program, and is not compiled; include it in {}\n{errors}",
                show_path(second),
                show_path(&self.file.path),
            ),
            _ => errors,
        }
    }

    /// `None` if it is an ordinary command.
    pub(crate) fn parse(command: &str, workspace: Option<&Workspace>) -> Result<Option<Self>> {
        let CommandLine { environment, executable, arguments, .. } = CommandLine::parse(command)?;
        let first = Path::new(&executable);
        if first.extension().is_none() || runs_by_itself(first) {
            return Ok(None);
        }
        let language = match workspace {
            Some(workspace) => workspace.settings.languages.of(first).cloned(),
            None => Languages::nearby()?.of(first).cloned(),
        };
        let Some(language) = language else {
            let here = Path::new(".").join(first);
            if tools::is_bare(first) && here.is_file() && find_program(&here).is_none() {
                return Err(fixable(
                    format!(
                        "`{}` is not executable, and no language has its extension",
                        show_path(first)
                    ),
                    "put its interpreter first, or add [workspace.metadata.judge.languages.NAME]",
                ));
            }
            return Ok(None);
        };
        if !first.is_file() {
            let cause = format!("there is no file `{}` here", show_path(first));
            return Err(fixable(cause, "check the spelling and the current folder"));
        }
        let file = SourceFile { path: path::absolute(first)?, language };
        Ok(Some(Self { file, environment, arguments }))
    }
}

/// An execute bit alone says little: on a mounted Windows drive, every file has one.
fn runs_by_itself(file: &Path) -> bool {
    const STARTS: [&[u8]; 3] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"];
    if tools::is_bare(file) {
        return find_program(file).is_some();
    }
    let mut start = Vec::new();
    find_program(file).is_some()
        && File::open(file).and_then(|file| file.take(4).read_to_end(&mut start)).is_ok()
        && STARTS.iter().any(|known| start.starts_with(known))
}
