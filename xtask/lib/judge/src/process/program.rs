//! A program with its arguments, ready to run from any folder.

use super::command_line::SCRIPT_EXTENSIONS;
use super::{CommandLine, Copies, lookup};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use xtask_base::error::fixable;

/// An executable, with its arguments and variables.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    /// The executable, then its arguments.
    words: Vec<OsString>,
    environment: Vec<(String, String)>,
    /// Files that are named inside a word, such as a class path or a shell's script.
    #[serde(skip)]
    mentioned: Vec<PathBuf>,
    #[serde(skip)]
    pub(super) copies: Option<Arc<Copies>>,
}

impl Program {
    /// With no arguments.
    pub fn new(executable: impl Into<OsString>) -> Self {
        let words = vec![lookup::resolve(executable.into())];
        Self { words, environment: Vec::new(), mentioned: Vec::new(), copies: None }
    }

    /// Splits a command as a shell would. Programs run in a scratch folder, so words that name
    /// something in the current folder become absolute paths.
    pub fn parse(command: &str) -> Result<Self> {
        let line = CommandLine::parse(command)?;
        let mut program = Self::new(line.executable);
        program.words.extend(line.arguments);
        Ok(Self { environment: line.environment, mentioned: line.mentioned, ..program })
    }

    /// With one more argument.
    pub fn arg(mut self, argument: impl Into<OsString>) -> Self {
        self.words.push(argument.into());
        self
    }

    /// With one more variable.
    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.environment.push((name.into(), value.into()));
        self
    }

    /// For a program that runs from these files.
    pub fn among(self, copies: &Arc<Copies>) -> Self {
        Self { copies: Some(Arc::clone(copies)), ..self }
    }

    /// Points it at another folder with the same files.
    pub(super) fn relocate(&mut self, from: &Path, to: &Path) {
        let (from, to) = (from.to_string_lossy(), to.to_string_lossy());
        for word in &mut self.words {
            if let Some(text) = word.to_str() {
                *word = text.replace(&*from, &to).into();
            }
        }
        for (_, value) in &mut self.environment {
            *value = value.replace(&*from, &to);
        }
    }

    /// Whether it starts Java with no `-Xmx`, which then sizes its heap by the machine's memory.
    pub fn has_unbounded_java_heap(&self) -> bool {
        let is_java = Path::new(&self.words[0]).file_stem().is_some_and(|stem| stem == "java");
        is_java && !self.words.iter().any(|word| word.as_encoded_bytes().starts_with(b"-Xmx"))
    }

    /// The files that the command names.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let paths = self.words.iter().map(PathBuf::from).chain(self.mentioned.iter().cloned());
        paths.filter(|path| path.is_absolute() && !path.is_dir())
    }

    /// Those of its files that are code: the executable and scripts, but not data or a log.
    pub fn code_files(&self) -> impl Iterator<Item = PathBuf> {
        self.files().filter(|file| {
            let is_script = file
                .extension()
                .is_some_and(|own| SCRIPT_EXTENSIONS.iter().any(|&known| own == known));
            is_script || file == self.executable()
        })
    }

    pub(super) fn executable(&self) -> &std::ffi::OsStr {
        &self.words[0]
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.environment.iter().cloned());
        command
    }

    pub(super) fn start_failure(&self, error: io::Error) -> anyhow::Error {
        let name = Path::new(&self.words[0]);
        let help = match error.kind() {
            ErrorKind::NotFound if name.is_absolute() => {
                "check the path, and for a script its #! line"
            }
            ErrorKind::NotFound => "check the spelling; write ./NAME for a program here",
            ErrorKind::WouldBlock | ErrorKind::OutOfMemory => {
                "the system is short of processes or memory; try fewer --jobs"
            }
            _ => "make it executable, or put its interpreter first, as in `python3 main.py`",
        };
        fixable(format!("cannot start `{}`: {error}", name.display()), help)
    }

    /// For a stand-in that started, only to say that the real program is missing.
    pub(super) fn not_installed(&self, said: &str) -> anyhow::Error {
        let name = self.words[0].display();
        let reason = xtask_base::text::clip(said.trim(), 300);
        fixable(
            format!("`{name}` needs a program that is not installed: {reason}"),
            "install it, or name it by its full path",
        )
    }
}
