//! Adding a jury program or a rival to a problem.

use crate::model::SolutionName;
use crate::scaffold::manifest::{edited, judge_table};
use crate::scaffold::names::{checked_word, fold};
use crate::terminal;
use crate::workspace::reading_code;
use crate::workspace::templates::{self, Values};
use crate::workspace::{Problem, Seat, Source, SourceFile, Workspace};
use anyhow::{Context, Result, bail};
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, Value, value};
use xtask_base::cancel::Cancel;
use xtask_base::encoding::LineEnds;
use xtask_base::error::fixable;
use xtask_base::files::{self, Change};
use xtask_base::text::{self, show_path};
use xtask_judge::{Role, Status};

/// Where the file of an [`Addition`] came from.
#[derive(Clone, Copy)]
enum FileOrigin {
    Template,
    Copy,
    /// The user's own file only had to be registered.
    WasThere,
}

/// A program that `add` can start.
#[derive(Clone)]
pub(crate) enum Addition {
    Jury(Role),
    Rival { name: String, is_reference: bool, from: Option<PathBuf> },
}

/// The file that a program is to have.
struct Start {
    path: PathBuf,
    origin: FileOrigin,
    /// `None` if it is there already.
    content: Option<Vec<u8>>,
}

/// Writes the starting file if there is none, and registers Rust as a Cargo example.
pub(crate) fn run(
    workspace: &Workspace,
    problem: &Problem,
    addition: Addition,
    cancel: &Cancel,
) -> Result<Status> {
    let (folder, stem) = match &addition {
        Addition::Jury(role) => ("jury", role.stem()),
        Addition::Rival { name, .. } => ("rivals", checked_rival_name(name)?),
    };
    // Reading may take any time, and so comes before the lock.
    let copy = match &addition {
        Addition::Rival { from: Some(from), .. } => Some(Original::read(workspace, problem, from)?),
        _ => None,
    };
    let _turn = workspace.take_turn(cancel)?;
    // Whoever had the lock may have changed anything.
    let workspace = workspace.reload()?;
    let problem = workspace.problem(&problem.name)?;

    let place = problem.folder.join(folder).join(stem);
    let start = start(&workspace, &problem, &addition, &place, copy)?;
    let target = format!("{}-{stem}", problem.name);
    let needs_entry = start.path == place.with_extension("rs") && !problem.registers(&start.path);
    if needs_entry && workspace.names_in_use().any(|name| fold(name) == fold(&target)) {
        let cause = format!("the target name `{target}` is taken in this workspace");
        return Err(fixable(cause, "choose another name"));
    }

    let manifest = problem.manifest();
    let old = fs::read_to_string(&manifest)
        .with_context(|| format!("cannot read {}", show_path(&manifest)))?;
    let setting = missing_setting(&problem, &addition);
    let mut change = Change::new(cancel);
    // The file goes first: without its entry it does no harm, and adding it again completes it.
    if let Some(content) = &start.content {
        change.create(&start.path, &content[..])?;
        if matches!(start.origin, FileOrigin::Template) {
            workspace.note_writing(&start.path, content);
        }
    }
    if needs_entry || setting.is_some() {
        let new = edited(&old, |manifest| {
            if needs_entry {
                register(manifest, &target, &format!("{folder}/{stem}.rs"))?;
            }
            if let Some((key, setting)) = setting {
                judge_table(manifest)?.insert(key, setting);
            }
            Ok(())
        })?;
        change.replace(&manifest, old.into_bytes(), new.as_bytes())?;
        workspace.note_writing(&manifest, new.as_bytes());
    } else if start.content.is_none() {
        return Err(already_exists(&start.path));
    }
    change.commit()?;

    if let Addition::Rival { name, is_reference: true, .. } = &addition
        && let Some(old) = &problem.settings.reference
        && old != name
    {
        terminal::say(format!("{name} is now the reference, in place of {old}"));
    }
    terminal::result(show_path(&start.path))?;
    let first = match start.origin {
        FileOrigin::Template => "write it, then run",
        FileOrigin::Copy => "run",
        FileOrigin::WasThere => "it was there already and is now registered; run",
    };
    terminal::say(format!("next: {first} `{}`", command_that_uses(&addition, &problem.name)));
    Ok(Status::Success)
}

fn command_that_uses(addition: &Addition, problem: &str) -> String {
    let tool = text::invocation();
    match addition {
        Addition::Jury(Role::Generator) | Addition::Rival { is_reference: true, .. } => {
            format!("{tool} stress {problem}")
        }
        Addition::Jury(Role::Validator) | Addition::Rival { .. } => {
            format!("{tool} judge {problem} --rivals")
        }
        Addition::Jury(_) => format!("{tool} judge {problem}"),
    }
}

/// `place` is the file's path without an extension.
fn start(
    workspace: &Workspace,
    problem: &Problem,
    addition: &Addition,
    place: &Path,
    original: Option<Original>,
) -> Result<Start> {
    let (seat, template) = match addition {
        Addition::Jury(role) => (Seat::Jury(*role), format!("{}.rs", role.stem())),
        Addition::Rival { name, .. } if reading_code::is_standalone(problem) => {
            (Seat::Rival(name.clone()), templates::STANDALONE_RIVAL.into())
        }
        Addition::Rival { name, .. } => (Seat::Rival(name.clone()), "rival.rs".into()),
    };
    let extension = original.as_ref().map_or("rs", |original| &original.extension);
    let path = place.with_extension(extension);
    let occupant = problem.file_of(&seat)?;
    if let Some(own) = occupant.filter(|own| own.exists()) {
        let is_same = |original: Original| {
            own == path && fs::read(own).is_ok_and(|text| text == original.text)
        };
        if !original.is_none_or(is_same) {
            return Err(already_exists(own));
        }
        return Ok(Start { path: own.into(), origin: FileOrigin::WasThere, content: None });
    }
    if let Some(gone) = occupant.filter(|&gone| gone != path) {
        let cause = format!("{} is gone, but is still in the manifest", show_path(gone));
        return Err(fixable(cause, "remove its [[example]] there, or choose another name"));
    }
    Ok(match original {
        Some(original) => Start { path, origin: FileOrigin::Copy, content: Some(original.text) },
        None => {
            let mut text = templates::render(&workspace.root, &template, &Values::of(problem))?;
            if matches!(addition, Addition::Rival { .. }) {
                text = reading_code::placed_from_own_shape(&text, problem).unwrap_or(text);
            }
            Start { path, origin: FileOrigin::Template, content: Some(text.into_bytes()) }
        }
    })
}

/// What a rival starts as a copy of.
struct Original {
    extension: String,
    text: Vec<u8>,
}

impl Original {
    /// `from` is a source file, or the name of one of the problem's solutions.
    fn read(workspace: &Workspace, problem: &Problem, from: &Path) -> Result<Self> {
        let mut path = from;
        let name = SolutionName::parse(&from.to_string_lossy());
        match problem.solution(&name).map(|solution| &solution.source) {
            Ok(Source::Target(target)) => path = &target.src_path,
            Ok(Source::File(file)) => path = &file.path,
            Ok(Source::Command(_)) | Err(_) => {}
        }
        if workspace.settings.languages.of(path).is_none() {
            return Err(fixable(
                format!(
                    "`{}` is no solution of {}, and no file in a known language",
                    show_path(path),
                    problem.name
                ),
                "give `main`, a rival's name, or a file such as accepted.cpp or slow.py",
            ));
        }
        let text = files::read_plain(path, SourceFile::LARGEST, LineEnds::Unix)?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(Self { extension, text })
    }
}

/// The key of `[package.metadata.judge]` that the addition calls for, unless it is set so.
fn missing_setting(problem: &Problem, addition: &Addition) -> Option<(&'static str, Item)> {
    let settings = &problem.settings;
    match addition {
        Addition::Jury(Role::Interactor) if !settings.is_interactive() => {
            Some(("interactive", value(true)))
        }
        Addition::Rival { name, is_reference: true, .. }
            if settings.reference.as_ref() != Some(name) =>
        {
            Some(("reference", value(name)))
        }
        _ => None,
    }
}

pub(super) fn already_exists(file: &Path) -> anyhow::Error {
    fixable(format!("{} already exists", show_path(file)), "edit it, or delete it to start again")
}

fn checked_rival_name(name: &str) -> Result<&str> {
    let is_jurys = Role::IN_JURY_FOLDER.iter().any(|role| role.stem() == name);
    if is_jurys || SolutionName::parse(name) == SolutionName::Main {
        let cause = format!("a rival cannot be named `{name}`");
        return Err(fixable(cause, "name it for its method, such as `brute`"));
    }
    checked_word(name)
}

fn register(manifest: &mut DocumentMut, target: &str, file: &str) -> Result<()> {
    let example = Table::from_iter([("name", target), ("path", file)]);
    match manifest.entry("example").or_insert(Item::ArrayOfTables(ArrayOfTables::new())) {
        Item::ArrayOfTables(examples) => examples.push(example),
        Item::Value(Value::Array(examples)) => examples.push(example.into_inline_table()),
        _ => bail!("`example` in the manifest is not a list"),
    }
    Ok(())
}
