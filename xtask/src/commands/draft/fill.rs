//! Putting a draft into a problem, wherever the user has written nothing, and saying what was done.

use crate::scaffold;
use crate::terminal;
use crate::workspace::{Problem, Workspace, reading_code};
use anyhow::Result;
use std::fs;
use std::path::Path;
use xtask_base::cancel::Cancel;
use xtask_base::encoding;
use xtask_base::files::Change;
use xtask_base::text::{self, show_path};
use xtask_shape::Shape;
use xtask_statement::Sample;

/// For a problem that has no cases.
pub(super) fn samples(
    workspace: &Workspace,
    problem: &Problem,
    shown: &[Sample],
    cancel: &Cancel,
) -> Result<()> {
    let _turn = workspace.take_turn_at(problem, cancel)?;
    let Ok(tests) = problem.own_tests() else { return Ok(()) };
    let missing = scaffold::samples::missing(tests, shown, cancel)?;
    let Some(missing) = missing.filter(|missing| missing.count > 0) else { return Ok(()) };
    missing.change.commit_with_journal(&workspace.root)?;
    let count = text::count(missing.count, "sample");
    terminal::result(format!("{}: {count} from the page", show_path(&problem.tests)))?;
    for (number, _) in (1..).zip(shown).filter(|(_, sample)| sample.answer.is_none()) {
        terminal::warning(format!("the page does not show where sample {number}'s answer ends"));
        let file = problem.tests.join(format!("sample-{number}.out"));
        terminal::help(format!("paste it into {}", show_path(&file)));
    }
    Ok(())
}

pub(super) fn shape_and_main(
    workspace: &Workspace,
    problem: &Problem,
    draft: &str,
    modulus: Option<u64>,
    cancel: &Cancel,
) -> Result<()> {
    let _turn = workspace.take_turn_at(problem, cancel)?;
    let mut filling = Filling { workspace, problem, change: Change::new(cancel) };
    let is_shape_filled = filling.shape(draft)?;
    // The code follows the shape that the problem ends up with.
    let shape = match reading_code::own_shape(problem) {
        Some(own) if !is_shape_filled => own,
        _ => Shape::parse(draft)?,
    };
    let main = filling.main(&shape, modulus)?;
    filling.change.commit()?;

    let left = |what: &str| format!("{what} is yours, and was left as it is; the draft would be:");
    let name = show_path(&problem.shape_file());
    show(if is_shape_filled { format!("{name}:") } else { left(&name) }, draft)?;
    let heading = main.map_or(left("the main"), |main| format!("{}:", show_path(main)));
    match reading_code::lines(&shape, Some(problem)) {
        Ok(code) => show(heading, &code.body)?,
        Err(error) => terminal::passed_over(&error),
    }
    Ok(())
}

struct Filling<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    change: Change,
}

impl<'a> Filling<'a> {
    /// False if the shape is the user's.
    fn shape(&mut self, draft: &str) -> Result<bool> {
        let file = self.problem.shape_file();
        let is_users = file.exists() && !self.workspace.is_as_written(&file);
        if is_users {
            return Ok(encoding::read_text(&file)? == draft);
        }
        self.put(&file, draft)?;
        Ok(true)
    }

    /// Gives the file, unless it is the user's or has no place for the code.
    fn main(&mut self, shape: &Shape, modulus: Option<u64>) -> Result<Option<&'a Path>> {
        let Self { workspace, problem, .. } = *self;
        let Some(file) = problem.main_file() else { return Ok(None) };
        // The main as it was before the first draft, with any comments of the user's.
        let before = workspace.output_folder("draft").join(format!("{}.rs", problem.name));
        let blank = if workspace.is_as_written(file) && before.exists() {
            encoding::read_text(&before)?
        } else if problem.is_untouched(workspace, &problem.main) {
            encoding::read_text(file)?
        } else {
            return Ok(None);
        };
        let Some(new) = reading_code::placed(&blank, shape, problem) else { return Ok(None) };
        stage(&mut self.change, &before, &blank)?;
        self.put(file, &reading_code::with_modulus(new, modulus))?;
        Ok(Some(file))
    }

    fn put(&mut self, file: &Path, new: &str) -> Result<()> {
        self.workspace.note_writing(file, new.as_bytes());
        stage(&mut self.change, file, new)
    }
}

fn stage(change: &mut Change, file: &Path, new: &str) -> Result<()> {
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
