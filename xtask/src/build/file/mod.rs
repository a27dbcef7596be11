//! Turning one source file into a program, as its language's table says.

mod cache;
mod classes;
mod command;
pub mod depfile;
mod slots;
mod tools;

use super::{Built, Executable, Profile};
use crate::cancel::Cancel;
use crate::encoding::{self, LineEnds};
use crate::error::fixable;
use crate::files;
use crate::model::Rules;
use crate::process::Program;
use crate::terminal;
use crate::text;
use crate::text::show_path;
use crate::units::Bytes;
use crate::workspace::{Line, Slot, Source, SourceFile, Word};
use anyhow::{Context, Result};
use cache::{Cache, Entry};
use rayon::prelude::*;
use slots::Slots;
use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{env, fs};

pub use command::Call;

/// How to start a file that has been built.
pub struct Launch {
    call: Call,
    tool: PathBuf,
    slots: Slots,
    _entry: Entry,
}

/// One file on its way to being a program.
struct Job<'a> {
    file: &'a SourceFile,
    /// What is put in the program's folder, by relative path.
    copies: BTreeMap<PathBuf, Vec<u8>>,
    compiler: Option<Compiler<'a>>,
    slots: Slots,
}

#[derive(Hash)]
struct Compiler<'a> {
    tool: tools::Tool,
    line: &'a Line,
    arguments: Vec<&'a Word>,
    /// Whether it is given the user's own file, and not the copy.
    works_in_place: bool,
}

/// Builds the files side by side.
pub fn build_all(
    files: HashMap<&Source, Call>,
    profile: Profile,
    cancel: &Cancel,
) -> Result<Vec<(Source, Built)>> {
    if files.is_empty() {
        return Ok(Vec::new());
    }
    let _busy = terminal::Busy::with(format!("building {}", text::count(files.len(), "program")));
    let mut files = Vec::from_iter(files);
    files.sort_by(|(_, a), (_, b)| a.file.path.cmp(&b.file.path));
    let one =
        |(source, call): (&Source, Call)| Ok((source.clone(), build(&call, profile, cancel)?));
    // In two steps, so that the error is the first file's and not the quickest's.
    let results: Vec<_> = files.into_par_iter().map(one).collect();
    results.into_iter().collect()
}

/// Compiles the file, unless the cache has it.
fn build(call: &Call, profile: Profile, cancel: &Cancel) -> Result<Built> {
    let language = &call.file.language;
    let job = Job::new(&call.file, profile)?;
    let has_checks = !language.overflow_flags.is_empty();
    let cache = Cache::new(job.key());
    let entry = match cache.find() {
        Some(entry) => entry,
        None => {
            let draft = cache.draft()?;
            if let Some(errors) = job.make(draft.folder(), cancel)? {
                return Ok(Built::Failed(errors));
            }
            let inputs = job.inputs(draft.folder());
            cache.keep(draft, &inputs)
        }
    };

    let slots = job.slots.in_folder(entry.folder());
    let tool = tools::find(&language.run, &slots, &call.file)?.path;
    let launch = Launch { call: call.clone(), tool, slots, _entry: entry };
    let program = launch.program(Rules::default().memory_limit);
    Ok(Built::Ready(Executable {
        has_line_numbers: has_checks && profile.has_line_numbers(),
        has_overflow_checks: has_checks && profile.has_overflow_checks(),
        allowance: if profile == Profile::Checked { language.debug_allowance } else { 1 },
        launch: Some(Arc::new(launch)),
        ..Executable::new(program)
    }))
}

impl Launch {
    /// The command for a run with this much memory.
    pub fn program(&self, memory: Bytes) -> Program {
        let slots = Slots { memory, ..self.slots.clone() };
        let line = &self.call.file.language.run;
        let mut program = Program::new(&self.tool);
        for (name, value) in slots.environment(line).chain(self.call.environment.clone()) {
            program = program.env(&name, &value);
        }
        let arguments = slots.fill_all(&line.arguments).into_iter();
        arguments.chain(self.call.arguments.clone()).fold(program, Program::arg)
    }

    /// Puts the user's files in place of our copies, as in a traceback.
    pub fn restore_paths(&self, stderr: &mut Vec<u8>) {
        if let Ok(text) = str::from_utf8(stderr) {
            *stderr = self.slots.with_own_paths(text, &self.call.file).into_bytes();
        }
    }
}

impl<'a> Job<'a> {
    fn new(file: &'a SourceFile, profile: Profile) -> Result<Self> {
        let saved = files::read_named(&file.path, SourceFile::LARGEST)?;
        let text = encoding::plain_bytes(&saved, LineEnds::Unix)
            .with_context(|| format!("cannot read {}", show_path(&file.path)))?;
        let slots = Slots::new(file, &text);
        let mut compiler = Compiler::new(file, profile, &slots)?;
        if let Some(compiler) = &mut compiler {
            // No compiler reads UTF-16, so it gets the plain copy.
            compiler.works_in_place &= !saved.contains(&0);
        }

        let mut copies = BTreeMap::new();
        // A compiler that lists what it has read needs no guesses.
        if !compiler.as_ref().is_some_and(|compiler| compiler.line.has(Slot::Depfile)) {
            copies = neighbours(file);
        }
        copies.insert(slots.file_name.clone(), text);
        Ok(Self { file, copies, compiler, slots })
    }

    /// All that decides what is made, but for the files that only the compiler can name.
    fn key(&self) -> impl std::hash::Hash {
        let language = &self.file.language;
        let variables: Vec<_> = language.variables.iter().map(env::var_os).collect();
        (&self.file.path, &language.root, &self.copies, &self.compiler, variables)
    }

    /// Fills the folder. Gives the compiler's message if the file does not compile.
    fn make(&self, folder: &Path, cancel: &Cancel) -> Result<Option<String>> {
        for (name, content) in &self.copies {
            let copy = folder.join(name);
            fs::create_dir_all(copy.parent().unwrap_or(folder))
                .and_then(|()| fs::write(&copy, content))
                .with_context(|| format!("cannot write {}", copy.display()))?;
        }
        let Some(compiler) = &self.compiler else { return Ok(None) };
        let mut slots = self.slots.in_folder(folder);
        if compiler.works_in_place {
            slots.source = self.file.path.clone();
        }
        let mut command = Command::new(&compiler.tool.path);
        command.args(slots.fill_all(compiler.arguments.iter().copied()));
        command.envs(slots.environment(compiler.line)).current_dir(folder);
        let tool = compiler.tool.path.display();
        let output = cancel.output(&mut command);
        cancel.check()?;
        let output = output.with_context(|| format!("cannot run {tool}"))?;

        if output.status.code().is_none() {
            let cause = format!("{tool} ended with {}", output.status);
            return Err(fixable(cause, "see whether the machine ran out of memory"));
        }
        if !output.status.success() {
            let said = [output.stdout, output.stderr].concat();
            let said = slots.with_own_paths(String::from_utf8_lossy(&said).trim_end(), self.file);
            let silence = || format!("{tool} ended with {}", output.status);
            return Ok(Some(if said.is_empty() { silence() } else { said }));
        }
        let language = &self.file.language;
        if language.run.has(Slot::Program) && !slots.program().is_file() {
            let cause = format!("{tool} made no program of {}", show_path(&self.file.path));
            let help = format!("in {}, make `compile` write to {{program}}", language.table());
            return Err(fixable(cause, help));
        }
        Ok(None)
    }

    /// The user's files that the compiler has read for itself.
    fn inputs(&self, folder: &Path) -> Vec<PathBuf> {
        let rules = fs::read(self.slots.in_folder(folder).depfile()).unwrap_or_default();
        let mut inputs = depfile::prerequisites(&String::from_utf8_lossy(&rules));
        if self.compiler.as_ref().is_some_and(|compiler| compiler.works_in_place) {
            inputs.insert(self.file.path.clone());
        }
        let inputs = inputs.into_iter().map(|input| folder.join(input));
        let is_copy = |input: &Path| input.starts_with(folder);
        inputs.filter(|input| !is_copy(input)).collect()
    }
}

impl<'a> Compiler<'a> {
    /// `None` if the language has no compile step.
    fn new(file: &'a SourceFile, profile: Profile, slots: &Slots) -> Result<Option<Self>> {
        let language = &file.language;
        let Some(line) = &language.compile else { return Ok(None) };
        let extra_flags = match profile {
            Profile::Release => &[][..],
            Profile::Checked => &language.debug_flags,
            Profile::Overflow => &language.overflow_flags,
            Profile::Debugger => &language.debugger_flags,
        };
        let mut arguments = Vec::new();
        for word in &line.arguments {
            if word.has(Slot::Flags) {
                arguments.extend(language.flags.iter().chain(extra_flags));
            } else {
                arguments.push(word);
            }
        }
        if !line.has(Slot::Flags) {
            arguments.extend(extra_flags);
        }
        let works_in_place = line.has(Slot::Depfile) && language.file_name.is_none();
        Ok(Some(Self { tool: tools::find(line, slots, file)?, line, arguments, works_in_place }))
    }
}

/// The files in or under its folder that the source mentions, by relative path.
fn neighbours(file: &SourceFile) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut copies = BTreeMap::new();
    for path in file.mentioned_files() {
        if let Ok(name) = path.strip_prefix(file.folder())
            && name.components().all(|part| part != Component::ParentDir)
            && let Ok(mut content) = fs::read(&path)
        {
            if file.language.claims(&path) {
                content = encoding::plain_bytes(&content, LineEnds::Unix).unwrap_or(content);
            }
            copies.insert(name.to_owned(), content);
        }
    }
    copies
}
