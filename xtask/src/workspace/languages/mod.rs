//! How a single source file is compiled and run: the built-in table, and the workspace's changes.

mod line;

use super::table::{Table, to_json};
use anyhow::{Context, Result};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml_edit::DocumentMut;
use xtask_base::error::fixable;
use xtask_base::text::show_path;

pub(crate) use line::{Line, Slot, Word};

const BUILT_IN: &str = include_str!("built-in.toml");
const ON_WINDOWS: &str = include_str!("windows.toml");
const ON_MACOS: &str = include_str!("macos.toml");
const LARGEST_ALLOWANCE: u32 = 100;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Language {
    pub name: String,
    /// Without the dot.
    extensions: Vec<String>,
    /// What the file must be called, if its own name will not do.
    pub file_name: Option<Word>,
    pub compile: Option<Line>,
    pub flags: Vec<Word>,
    pub debug_flags: Vec<Word>,
    /// Empty if the language has no checks that cost as little as Rust's.
    pub overflow_flags: Vec<Word>,
    pub debugger_flags: Vec<Word>,
    /// How many times the limits a program gets when it is built with `debug_flags`.
    pub debug_allowance: u32,
    /// The environment variables that change what the compiler makes.
    pub variables: Vec<String>,
    /// The files and folders that a program looks for in its own folder and in each one above.
    pub found_above: Vec<String>,
    pub run: Line,
    /// What to install if a tool is missing.
    pub install: Option<String>,
    /// The workspace's folder, or else the current one.
    pub root: PathBuf,
}

/// Of two that claim one extension, the later has it.
pub(crate) struct Languages(Vec<Arc<Language>>);

impl Languages {
    /// `judge` is `[workspace.metadata.judge]`.
    pub(super) fn load(judge: &mut Table, root: &Path) -> Result<Self> {
        let mut languages = Self(Vec::new());
        languages.read_built_in(BUILT_IN, root)?;
        if cfg!(windows) {
            languages.read_built_in(ON_WINDOWS, root)?;
        } else if cfg!(target_os = "macos") {
            languages.read_built_in(ON_MACOS, root)?;
        }
        languages.read(judge, root)?;
        Ok(languages)
    }

    /// Those of the workspace that holds the current folder, if any does. Cargo is not called.
    pub(crate) fn nearby() -> Result<Self> {
        let here = std::env::current_dir().context("cannot tell the current folder")?;
        for folder in here.ancestors() {
            let manifest = folder.join("Cargo.toml");
            let text = std::fs::read_to_string(&manifest).unwrap_or_default();
            // A manifest that cannot hold the table may be as broken as it likes.
            if !text.contains("workspace") || !text.contains("languages") {
                continue;
            }
            let place = || format!("in {}", show_path(&manifest));
            if let Some(workspace) = parse(&text).with_context(place)?.get("workspace") {
                let judge = Table::judge("workspace", &workspace["metadata"]);
                return judge
                    .and_then(|mut judge| Self::load(&mut judge, folder))
                    .with_context(place);
            }
        }
        Self::load(&mut Table::judge("workspace", &Value::Null)?, &here)
    }

    /// Letter case matters only where a language lists a capital, as C++ does `C`.
    pub(crate) fn of(&self, file: &Path) -> Option<&Arc<Language>> {
        let extension = file.extension()?;
        let claimants = self.0.iter().filter(|language| language.claims(file));
        claimants
            .max_by_key(|language| language.extensions.iter().any(|own| extension == own.as_str()))
    }

    fn read_built_in(&mut self, text: &str, root: &Path) -> Result<()> {
        let metadata = serde_json::json!({ "judge": { "languages": parse(text)? } });
        self.read(&mut Table::judge("workspace", &metadata)?, root)
    }

    fn read(&mut self, judge: &mut Table, root: &Path) -> Result<()> {
        for (name, table) in judge.tables("languages")? {
            let language = match self.0.iter().position(|language| language.name == name) {
                Some(index) => Arc::unwrap_or_clone(self.0.remove(index)),
                None => Language::blank(name, root),
            };
            self.0.push(Arc::new(language.changed_by(table)?));
        }
        Ok(())
    }
}

impl Language {
    pub(crate) fn claims(&self, file: &Path) -> bool {
        let extension = file.extension().unwrap_or_default();
        self.extensions.iter().any(|own| extension.eq_ignore_ascii_case(own))
    }

    /// The table that changes it.
    pub(crate) fn table(&self) -> String {
        format!("[workspace.metadata.judge.languages.{}]", self.name)
    }

    fn blank(name: &str, root: &Path) -> Self {
        Self {
            name: name.into(),
            extensions: Vec::new(),
            file_name: None,
            compile: None,
            flags: Vec::new(),
            debug_flags: Vec::new(),
            overflow_flags: Vec::new(),
            debugger_flags: Vec::new(),
            debug_allowance: 1,
            variables: Vec::new(),
            found_above: Vec::new(),
            run: Line::program_alone(),
            install: None,
            root: root.into(),
        }
    }

    fn changed_by(mut self, mut table: Table) -> Result<Self> {
        let heading = self.table();
        let place = |key| format!("{heading} {key}");
        if let Some(extensions) = table.words("extensions")? {
            let bare = extensions.iter().map(|extension| extension.trim_start_matches(['*', '.']));
            self.extensions = bare.filter(|bare| !bare.is_empty()).map(String::from).collect();
        }
        if let Some(words) = table.words("compile")? {
            self.compile = Line::parse(&words).with_context(|| place("compile"))?;
        }
        if let Some(words) = table.words("run")? {
            let line = Line::parse(&words).with_context(|| place("run"))?;
            self.run = line.unwrap_or_else(Line::program_alone);
        }
        for (key, flags) in [
            ("flags", &mut self.flags),
            ("debug-flags", &mut self.debug_flags),
            ("overflow-flags", &mut self.overflow_flags),
            ("debugger-flags", &mut self.debugger_flags),
        ] {
            if let Some(words) = table.words(key)? {
                *flags = Word::parse_all(&words).with_context(|| place(key))?;
            }
        }
        self.file_name = table.parsed("file-name", Word::parse)?.or(self.file_name);
        self.debug_allowance =
            table.parsed("debug-allowance", allowance)?.unwrap_or(self.debug_allowance);
        self.variables = table.words("variables")?.unwrap_or(self.variables);
        self.found_above = table.words("found-above")?.unwrap_or(self.found_above);
        self.install = table.get("install")?.or(self.install);
        table.finish()?;

        if self.extensions.is_empty() {
            let cause = format!("{heading} has no `extensions`");
            return Err(fixable(cause, "name its files, as in extensions = [\"kt\"]"));
        }
        if self.compile.is_none() && self.run.has(Slot::Program) {
            let cause = format!("{heading} does not say how its files are run");
            return Err(fixable(cause, "give `compile`, or a `run` such as \"ruby {source}\""));
        }
        Ok(self)
    }
}

fn allowance(text: &str) -> Result<u32> {
    match text.parse() {
        Ok(factor @ 1..=LARGEST_ALLOWANCE) => Ok(factor),
        _ => Err(fixable(
            format!("`{text}` is not an allowance"),
            format!("write a whole number from 1 to {LARGEST_ALLOWANCE}"),
        )),
    }
}

/// TOML in the form in which `cargo metadata` gives it.
fn parse(toml: &str) -> Result<Value> {
    let document: DocumentMut = toml.trim_start_matches('\u{FEFF}').parse()?;
    Ok(to_json(document.as_item()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(tables: &str) -> Result<Languages> {
        let metadata = serde_json::json!({ "judge": { "languages": parse(tables)? } });
        Languages::load(&mut Table::judge("workspace", &metadata)?, Path::new("/"))
    }

    #[track_caller]
    fn check_refused(tables: &str, expected: &str) {
        let message = xtask_base::error::with_help(&load(tables).err().unwrap());
        assert!(message.contains(expected), "{message}");
    }

    #[test]
    fn a_workspace_changes_a_language_or_takes_over_its_extension() {
        let languages =
            load("cpp.flags = '-O3'\npypy = { extensions = ['.py'], run = 'pypy3 {source}' }")
                .unwrap();
        let of = |file| languages.of(Path::new(file));
        assert_eq!(of("a.py").unwrap().name, "pypy");
        assert_eq!(of("A.CC").unwrap().flags, [Word::parse("-O3").unwrap()]);
        assert!(of("a.cpp").unwrap().compile.as_ref().unwrap().has(Slot::Depfile));
        assert_eq!(["a.c", "a.C"].map(|file| &of(file).unwrap().name), ["c", "cpp"]);
        assert!(of("a.h").is_none() && of("cpp").is_none());
    }

    #[test]
    fn other_systems_link_with_a_deep_stack() {
        for changes in [ON_WINDOWS, ON_MACOS] {
            let languages = load(changes).unwrap();
            let compile = &languages.of(Path::new("a.cpp")).unwrap().compile;
            assert!(format!("{compile:?}").contains("stack"));
        }
    }

    #[test]
    fn a_mistake_in_a_table_is_named() {
        check_refused("go.compile = 'go build'", "languages.go] has no `extensions`");
        check_refused("go.extensions = 'go'", "does not say how its files are run");
        check_refused("cpp.flag = '-O3'", "did you mean `flags`?");
        check_refused("cpp.run = '{progam}'", "did you mean `program`?");
        check_refused("cpp.run = 'A=1'", "names no program");
        check_refused("cpp.debug-allowance = 0", "from 1 to 100");
    }
}
