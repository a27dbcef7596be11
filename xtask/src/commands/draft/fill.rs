//! Putting a draft into a problem, wherever the user has written nothing, and saying what was done.

use super::super::reading_code;
use crate::scaffold::settings::{self, Assignment};
use crate::terminal;
use crate::workspace::templates::{self, Values};
use crate::workspace::{Owner, Problem, Source, Workspace};
use anyhow::Result;
use std::fs;
use std::path::Path;
use xtask_base::cancel::Cancel;
use xtask_base::encoding;
use xtask_base::files::Change;
use xtask_base::text::{self, show_path};
use xtask_judge::{Compare, Role};
use xtask_shape::Shape;
use xtask_statement::Judging;

pub(crate) fn run(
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
    let old_shape = reading_code::own_shape(problem);
    let new_shape = Shape::parse(draft)?;
    let is_shape_filled = fill_shape(&mut change, workspace, problem, draft)?;
    // The code follows the shape that the problem ends up with.
    let shape = match &old_shape {
        Some(own) if !is_shape_filled => own,
        _ => &new_shape,
    };
    let main = fill_main(&mut change, workspace, problem, shape, old_shape.as_ref())?;
    change.commit()?;

    let left = |what: &str| format!("{what} is yours, and was left as it is; the draft would be:");
    let name = show_path(&problem.shape_file());
    show(if is_shape_filled { format!("{name}:") } else { left(&name) }, draft)?;
    match reading_code::lines(shape, Some(problem)) {
        Ok(code) => {
            show(main.map_or(left("the main"), |main| format!("{}:", show_path(main))), &code.body)?
        }
        Err(error) => terminal::passed_over(&error),
    }
    Ok(())
}

/// False if the shape is the user's.
fn fill_shape(
    change: &mut Change,
    workspace: &Workspace,
    problem: &Problem,
    draft: &str,
) -> Result<bool> {
    let file = problem.shape_file();
    // A copy of the last draft tells whether the user has changed it since.
    let copy = workspace.output_folder("draft").join(format!("{}.shape", problem.name));
    if file.exists() {
        let old = encoding::read_text(&file)?;
        let is_last_draft = encoding::read_text(&copy).is_ok_and(|copy| copy == old);
        if old != draft && !is_last_draft && !Shape::is_sketch(&old) {
            return Ok(false);
        }
    }
    put(change, &file, draft)?;
    put(change, &copy, draft)?;
    Ok(true)
}

/// Gives the file, unless it is the user's or has no place for the code.
fn fill_main<'a>(
    change: &mut Change,
    workspace: &Workspace,
    problem: &'a Problem,
    shape: &Shape,
    old_shape: Option<&Shape>,
) -> Result<Option<&'a Path>> {
    let Source::Target(target) = &problem.main.source else { return Ok(None) };
    let old = encoding::read_text(&target.src_path)?;
    let template = templates::render(&workspace.root, "main.rs", &Values::of(problem))?;
    let is_drafted_from =
        |shape| reading_code::placed(&template, shape, problem).as_ref() == Some(&old);
    // An untouched file may still have the user's comments, so the code goes into that.
    let blank = if problem.is_untouched(workspace, &problem.main) {
        &old
    } else if is_drafted_from(shape) || old_shape.is_some_and(is_drafted_from) {
        &template
    } else {
        return Ok(None);
    };
    let Some(new) = reading_code::placed(blank, shape, problem) else { return Ok(None) };
    put(change, &target.src_path, &new)?;
    Ok(Some(&target.src_path))
}

fn put(change: &mut Change, file: &Path, new: &str) -> Result<()> {
    match fs::read(file).ok() {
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
