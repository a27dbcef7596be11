//! Putting a draft into a problem, wherever the user has written nothing, and saying what was done.

use super::super::reading_code;
use crate::cancel::Cancel;
use crate::encoding;
use crate::files::Change;
use crate::model::{Compare, Role};
use crate::scaffold::settings::{self, Assignment};
use crate::shape::Shape;
use crate::statement::Judging;
use crate::terminal;
use crate::text::{self, show_path};
use crate::workspace::templates::{self, Values};
use crate::workspace::{Owner, Problem, Source, Workspace};
use anyhow::Result;
use std::fs;
use std::path::Path;

pub fn run(
    workspace: &Workspace,
    problem: &Problem,
    draft: &str,
    judging: &Judging,
    cancel: &Cancel,
) -> Result<()> {
    write_files(workspace, problem, draft, cancel)?;
    set(workspace, problem, judging, cancel)?;
    let (tool, name) = (text::invocation(), &problem.name);
    if let Some(sentence) = &judging.several_answers
        && problem.jury(Role::Checker).is_ok_and(|checker| checker.is_none())
    {
        terminal::note(format!("several answers may be right: \"{}\"", text::clip(sentence, 120)));
        terminal::help(format!("to judge them, it needs a checker: `{tool} add {name} check`"));
    }
    let first =
        if !draft.contains(Shape::DOUBT) { "" } else { "see to each `# check:` and delete it, " };
    terminal::say(format!(
        "next: {first}solve it, then run `{tool} judge {name}` and `{tool} probe {name}`"
    ));
    Ok(())
}

fn write_files(
    workspace: &Workspace,
    problem: &Problem,
    draft: &str,
    cancel: &Cancel,
) -> Result<()> {
    let _turn = workspace.take_turn(cancel)?;
    let mut change = Change::new(cancel);
    // A copy of the last draft tells whether the user has changed it since.
    let copy = workspace.output_folder("draft").join(format!("{}.shape", problem.name));
    let shape_file = problem.shape_file();
    let old_bytes = fs::read(&shape_file).ok();
    let old = encoding::read_text(&shape_file).unwrap_or_default();
    let is_shape_ours = match &old_bytes {
        None => true,
        Some(bytes) => {
            old == draft
                || Shape::is_sketch(&old)
                || fs::read(&copy).is_ok_and(|copy| copy == *bytes)
        }
    };
    if is_shape_ours {
        put(&mut change, &shape_file, old_bytes, draft)?;
        put(&mut change, &copy, fs::read(&copy).ok(), draft)?;
    }

    // The code follows the shape that the problem ends up with.
    let own_shape = Shape::parse(&old).ok().filter(|_| problem.has_shape());
    let new_shape = Shape::parse(draft)?;
    let shape = own_shape.as_ref().filter(|_| !is_shape_ours).unwrap_or(&new_shape);
    let template = templates::render(&workspace.root, "main.rs", &Values::of(problem))?;
    let started = |shape| reading_code::placed(&template, shape, problem).ok().flatten();
    let mut main = None;
    if let (Source::Target(target), Some(new)) = (&problem.main.source, started(shape)) {
        let file = &target.src_path;
        let (old_bytes, old) = (fs::read(file)?, encoding::read_text(file)?);
        let is_earlier_draft =
            own_shape.as_ref().and_then(started).is_some_and(|earlier| earlier == old);
        // An untouched file may still have the user's comments, so the code goes into that.
        let new = match problem.is_untouched(workspace, &problem.main) {
            true => reading_code::placed(&old, shape, problem)?,
            false => (is_earlier_draft || new == old).then_some(new),
        };
        if let Some(new) = new {
            put(&mut change, file, Some(old_bytes), &new)?;
            main = Some(file);
        }
    }
    change.commit()?;

    let left = |what: &str| format!("{what} is yours, and was left as it is; the draft would be:");
    let name = show_path(&shape_file);
    show(if is_shape_ours { format!("{name}:") } else { left(&name) }, draft)?;
    match reading_code::lines(shape, Some(problem)) {
        Ok(code) => {
            show(main.map_or(left("the main"), |main| format!("{}:", show_path(main))), &code.body)
        }
        Err(error) => Ok(terminal::passed_over(&error)),
    }
}

fn put(change: &mut Change, file: &Path, old: Option<Vec<u8>>, new: &str) -> Result<()> {
    match old {
        Some(old) if old == new.as_bytes() => Ok(()),
        Some(old) => change.replace(file, old, new.as_bytes()),
        None => change.create(file, new.as_bytes()),
    }
}

fn show(heading: String, text: &str) -> Result<()> {
    let indented: String = text.lines().map(|line| format!("\n    {line}")).collect();
    terminal::result(heading + &indented)
}

/// What is set already stays.
fn set(workspace: &Workspace, problem: &Problem, judging: &Judging, cancel: &Cancel) -> Result<()> {
    let mut assignments = Vec::new();
    if let (Some(tolerance), None) = (judging.tolerance, &problem.settings.compare) {
        assignments.push(Assignment::new("compare", &Compare::Float(tolerance).to_string()));
    }
    if judging.ignores_case && problem.settings.ignore_case.is_none() {
        assignments.push(Assignment::new("ignore-case", "true"));
    }
    if assignments.is_empty() {
        return Ok(());
    }
    settings::change(workspace, Owner::Problem(&problem.name), &assignments, cancel)?;
    let pairs: Vec<_> = assignments.iter().map(ToString::to_string).collect();
    terminal::result(format!("{}: {}", show_path(&problem.manifest()), pairs.join(" ")))
}
