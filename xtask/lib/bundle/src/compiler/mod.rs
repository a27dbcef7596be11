//! Running rustc on a bundle, alone in an empty folder.

mod clippy;
mod diagnostic;
mod find;

pub(crate) use diagnostic::{Diagnostic, Fix};
pub(crate) use find::Compiler;
pub use find::Compilers;

use anyhow::{Context, Result};
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;
use xtask_base::cancel::Cancel;
use xtask_base::rust::Edition;
use xtask_syntax::{lex, macro_call};

pub(crate) const SOURCE_NAME: &str = "main.rs";

/// How a site calls its compiler.
#[derive(Clone)]
pub(crate) struct Invocation {
    pub compiler: Compiler,
    pub edition: Edition,
    pub flags: Vec<OsString>,
    pub cancel: Cancel,
}

/// What came of compiling a bundle.
pub enum Compiled {
    /// The program's file.
    Executable(PathBuf),
    /// As the compiler words them.
    Errors(String),
}

/// What came of type-checking a text.
pub(crate) struct Report {
    pub compiles: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl Invocation {
    /// Leaves the executable in `folder`.
    pub(crate) fn build(
        &self,
        source: &str,
        folder: &Path,
        link_argument: Option<&str>,
    ) -> Result<Compiled> {
        let name = executable("main");
        let mut flags = vec!["-Awarnings", "-o", &name];
        flags.extend(link_argument);
        let output = self.run(source, folder, &flags)?;
        Ok(if output.status.success() {
            Compiled::Executable(folder.join(name))
        } else {
            Compiled::Errors(String::from_utf8_lossy(&output.stderr).trim_end().to_owned())
        })
    }

    /// Reports unused code even where the source allows it.
    pub(crate) fn check(&self, source: &str) -> Result<Report> {
        self.report(source, &["--force-warn=dead_code", "--force-warn=unused_imports"])
    }

    /// Checks it as a library of another edition. Only an `allow` that names a lint silences it.
    pub(crate) fn lint(&self, source: &str, edition: Edition, lints: &[&str]) -> Result<Report> {
        let mut flags = vec!["--crate-type=lib"];
        flags.extend(lints.iter().flat_map(|&lint| ["--deny", lint]));
        Self { edition, ..self.clone() }.report(source, &flags)
    }

    fn report(&self, source: &str, flags: &[&str]) -> Result<Report> {
        let flags =
            [&["--emit=metadata", "--error-format=json", "--cap-lints=warn"], flags].concat();
        let output = self.run(source, temporary_folder()?.path(), &flags)?;
        let diagnostics = diagnostic::parse(&output.stderr);
        Ok(Report { compiles: output.status.success(), diagnostics })
    }

    /// The LLVM IR, not optimised, of all that `main` can reach. `None` if it does not compile.
    pub(crate) fn generate(&self, source: &str) -> Result<Option<String>> {
        let flags = [
            "--emit=llvm-ir=main.ll",
            "--cap-lints=allow",
            "-Cno-prepopulate-passes",
            "-Ccodegen-units=1",
            "-Clto=no",
            // Only these names hold the types for which a generic function is compiled.
            "-Csymbol-mangling-version=v0",
        ];
        let folder = temporary_folder()?;
        if !self.run(source, folder.path(), &flags)?.status.success() {
            return Ok(None);
        }
        let code = fs::read(folder.path().join("main.ll")).context("cannot read rustc's output")?;
        Ok(Some(String::from_utf8_lossy(&code).into_owned()))
    }

    fn run(&self, source: &str, folder: &Path, flags: &[&str]) -> Result<Output> {
        spawn(self.command(&self.compiler.path, source, folder)?.args(flags), &self.cancel)
    }

    /// Writes the source into the folder.
    fn command(&self, compiler: &Path, source: &str, folder: &Path) -> Result<Command> {
        fs::write(folder.join(SOURCE_NAME), source).context("cannot write the bundle")?;
        let mut command = Command::new(compiler);
        command.arg(SOURCE_NAME).arg(format!("--edition={}", self.edition.0));
        command.args(&self.flags).current_dir(folder);
        // The site has none of this shell's variables, so `env!` must not find them. The linker
        // needs some, so only those go that the source may ask for.
        let asks = source.contains("env") && reads_variables(source);
        for (name, _) in env::vars_os() {
            let name = name.to_string_lossy();
            let is_asked_for = asks && name != "PATH" && source.contains(&format!("\"{name}\""));
            if is_asked_for || name.starts_with("CARGO_") {
                command.env_remove(&*name);
            }
        }
        Ok(command)
    }
}

fn reads_variables(source: &str) -> bool {
    lex(source).unwrap_or_default().anywhere(&|tokens, at| {
        macro_call(tokens, at).is_some_and(|call| matches!(call.name, "env" | "option_env"))
    })
}

/// Every compiler is started here.
fn spawn(command: &mut Command, cancel: &Cancel) -> Result<Output> {
    cancel.output(command).context("cannot run rustc")
}

/// Every temporary folder is made here.
fn temporary_folder() -> Result<TempDir> {
    xtask_base::files::private_folder("bundle-")
}

fn executable(name: &str) -> String {
    format!("{name}{EXE_SUFFIX}")
}
