//! Turning one source file into a program, as its language's table says.

mod cache;
mod command;
mod includes;
mod layout;
mod slots;
mod tools;

use super::{Built, Executable, Inputs, Product, Profile, depfile};
use crate::terminal;
use crate::workspace::{Line, Slot, SourceFile, Word};
use anyhow::{Context, Result};
use cache::{Cache, Draft};
use layout::Layout;
use slots::Slots;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::SystemTime;
use std::{env, fs};
use xtask_base::cancel::Cancel;
use xtask_base::encoding::{self, LineEnds};
use xtask_base::error::fixable;
use xtask_base::files;
use xtask_base::text::show_path;
use xtask_base::units::Bytes;
use xtask_judge::Rules;
use xtask_judge::process::{Copies, Program};

pub(crate) use command::Call;

/// As Clang says it.
const LACKS_GCCS_HEADER: &str = "'bits/stdc++.h' file not found";

/// How to start a file that has been built.
pub(crate) struct Launch {
    call: Call,
    tool: PathBuf,
    slots: Slots,
    copies: Arc<Copies>,
    _folder: Draft,
}

/// One file on its way to being a program.
struct Job<'a> {
    file: &'a SourceFile,
    layout: Layout,
    compiler: Option<Compiler<'a>>,
    slots: Slots,
    started: SystemTime,
}

#[derive(Hash)]
struct Compiler<'a> {
    tool: tools::Tool,
    line: &'a Line,
    arguments: Vec<&'a Word>,
    /// Whether it is given the user's own file, and not the copy.
    works_in_place: bool,
}

/// Compiles the file, unless the cache has it.
pub(crate) fn build(call: &Call, profile: Profile, cancel: &Cancel) -> Result<Product> {
    let language = &call.file.language;
    let job = Job::new(&call.file, profile)?;
    let mut inputs = Inputs::read_since(job.started, job.layout.originals());
    let cache = Cache::new(job.key());
    let folder = if let Some((folder, read)) = cache.find() {
        inputs.add(&read);
        folder
    } else {
        let folder = cache.draft()?;
        let errors = job.make(folder.path(), cancel)?;
        let read = job.read_by_compiler(folder.path());
        inputs.add(&read);
        if let Some(errors) = errors {
            // A compiler that fails may list nothing.
            inputs.add(&Inputs::read_since(job.started, call.file.mentioned_files()));
            if profile == Profile::Overflow && errors.contains("ubsan") {
                let file = show_path(&call.file.path);
                terminal::warning(format!("{file} has no overflow checks, for want of libubsan"));
                return build(call, Profile::Release, cancel);
            }
            return Ok(Product { built: Built::Failed(call.explain(errors)), inputs });
        }
        cache.keep(&folder, &read);
        folder
    };

    let slots = job.slots.in_folder(folder.path());
    let tool = tools::find(&language.run, &slots, &call.file)?.path;
    let copies = Arc::new(job.layout.copies_in(folder.path()));
    let launch = Launch { call: call.clone(), tool, slots, copies, _folder: folder };
    let program = launch.program(Rules::default().memory_limit);
    let has_checks = !language.overflow_flags.is_empty();
    let built = Built::Ready(Executable {
        has_line_numbers: has_checks && profile.has_line_numbers(),
        has_overflow_checks: has_checks && profile.has_overflow_checks(),
        allowance: if profile == Profile::Checked { language.debug_allowance } else { 1 },
        launch: Some(Arc::new(launch)),
        rust_source: (language.name == "rust").then(|| call.file.path.clone()),
        ..Executable::new(program)
    });
    Ok(Product { built, inputs })
}

impl Launch {
    /// The command for a run with this much memory.
    pub(crate) fn program(&self, memory: Bytes) -> Program {
        let slots = Slots { memory, ..self.slots.clone() };
        let line = &self.call.file.language.run;
        let mut program = Program::new(&self.tool);
        if line.has(Slot::Source) || line.has(Slot::Folder) {
            program = program.among(&self.copies);
        }
        for (name, value) in slots.environment(line).chain(self.call.environment.clone()) {
            program = program.env(&name, &value);
        }
        let arguments = slots.fill_all(&line.arguments).into_iter();
        arguments.chain(self.call.arguments.clone()).fold(program, Program::arg)
    }
}

impl<'a> Job<'a> {
    fn new(file: &'a SourceFile, profile: Profile) -> Result<Self> {
        let started = SystemTime::now();
        let saved = files::read_named(&file.path, SourceFile::LARGEST)?;
        let text = encoding::plain_bytes(&saved, LineEnds::Unix)
            .with_context(|| format!("cannot read {}", show_path(&file.path)))?;
        let mut slots = Slots::new(file, &text);
        let mut compiler = Compiler::new(file, profile, &slots)?;
        if let Some(compiler) = &mut compiler {
            // No compiler reads UTF-16, so it gets the plain copy.
            compiler.works_in_place &= !saved.contains(&0);
        }

        // A compiler that lists what it has read needs no guesses.
        let lists = compiler.as_ref().is_some_and(|compiler| compiler.line.has(Slot::Depfile));
        let neighbours = if lists { BTreeSet::new() } else { file.mentioned_files() };
        let layout = Layout::new(file, &slots.place, text, neighbours);
        slots.place = layout.source.clone();
        Ok(Self { file, layout, compiler, slots, started })
    }

    /// All that decides what is made, but for the files that only the compiler can name.
    fn key(&self) -> impl std::hash::Hash {
        (&self.file.language.root, &self.layout, &self.compiler, self.variables())
    }

    fn variables(&self) -> Vec<OsString> {
        let names = self.file.language.variables.iter();
        names.map(|name| env::var_os(name).unwrap_or_default()).collect()
    }

    /// Fills the folder. Gives the compiler's message if the file does not compile.
    fn make(&self, folder: &Path, cancel: &Cancel) -> Result<Option<String>> {
        self.layout.write(folder)?;
        let Some(compiler) = &self.compiler else { return Ok(None) };
        match self.compile(compiler, &compiler.tool.path, folder, cancel)? {
            Some(errors) if errors.contains(LACKS_GCCS_HEADER) => match tools::numbered_gcc() {
                Some(gcc) => self.compile(compiler, &gcc, folder, cancel),
                None => Ok(Some(format!(
                    "help: only GCC has bits/stdc++.h; on macOS, `brew install gcc`\n{errors}"
                ))),
            },
            errors => Ok(errors),
        }
    }

    fn compile(
        &self,
        compiler: &Compiler,
        tool: &Path,
        folder: &Path,
        cancel: &Cancel,
    ) -> Result<Option<String>> {
        let mut slots = self.slots.in_folder(folder);
        if compiler.works_in_place {
            slots.source = self.file.path.clone();
        }
        let mut command = Command::new(tool);
        command.args(slots.for_compiler().fill_all(compiler.arguments.iter().copied()));
        command.envs(slots.environment(compiler.line)).current_dir(folder);
        let tool = tool.display();
        let output = cancel.output(&mut command);
        cancel.check()?;
        let output = output.with_context(|| format!("cannot run {tool}"))?;

        if output.status.code().is_none() {
            let cause = format!("{tool} ended with {}", output.status);
            return Err(fixable(cause, "see whether the machine ran out of memory"));
        }
        if !output.status.success() {
            let said = [output.stdout, output.stderr].concat();
            let said = String::from_utf8_lossy(&said);
            let said = self.layout.copies_in(folder).restore_paths(said.trim_end(), folder);
            let said =
                said.replace(&*self.file.path.to_string_lossy(), &show_path(&self.file.path));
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

    /// The files that the compiler has read or looked for by itself.
    fn read_by_compiler(&self, folder: &Path) -> Inputs {
        let Some(compiler) = self.compiler.as_ref().filter(|it| it.line.has(Slot::Depfile)) else {
            return Inputs::default();
        };
        let slots = self.slots.in_folder(folder);
        let rules = fs::read(slots.depfile()).unwrap_or_default();
        let listed = depfile::prerequisites(&String::from_utf8_lossy(&rules));
        let mut files: BTreeSet<_> = listed.iter().map(|file| folder.join(file)).collect();
        files.insert(if compiler.works_in_place { &self.file.path } else { &slots.source }.clone());

        let arguments = slots.fill_all(compiler.arguments.iter().copied());
        let folders = includes::search_folders(&arguments, &self.variables());
        files.extend(includes::places(&files, &folders));
        files.retain(|file| !file.starts_with(folder));
        Inputs::read_since(self.started, files)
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
