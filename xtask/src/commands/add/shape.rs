//! Starting a problem's shape.

use super::program::already_exists;
use crate::terminal;
use crate::workspace::{Problem, Workspace, cases};
use anyhow::Result;
use std::fs::File;
use std::io::Read;
use xtask_base::cancel::Cancel;
use xtask_base::encoding::{self, LineEnds};
use xtask_base::files::Change;
use xtask_base::text::{self, show_path};
use xtask_judge::Status;
use xtask_shape::Shape;

/// More than the starting file shows.
const SAMPLE_BYTES: u64 = 8 << 10;

pub(crate) fn run(workspace: &Workspace, problem: &Problem, cancel: &Cancel) -> Result<Status> {
    let _turn = workspace.take_turn_at(problem, cancel)?;
    let file = problem.shape_file();
    if file.exists() {
        return Err(already_exists(&file));
    }
    let mut change = Change::new(cancel);
    let sketch = Shape::sketch(&first_sample(problem)?);
    change.create(&file, sketch.as_bytes())?;
    workspace.note_writing(&file, sketch.as_bytes());
    change.commit()?;
    terminal::result(show_path(&file))?;
    let tool = text::invocation();
    let name = &problem.name;
    terminal::say(format!(
        "next: write it, then run `{tool} probe {name}` or `{tool} stress {name}`"
    ));
    Ok(Status::Success)
}

/// The start of the first sample, or else of any case.
fn first_sample(problem: &Problem) -> Result<String> {
    let cases = cases::find(&problem.tests)?.cases;
    let sample = cases.iter().find(|case| case.name.starts_with("sample"));
    let mut start = Vec::new();
    if let Some(case) = sample.or(cases.first()) {
        File::open(&case.input)?.take(SAMPLE_BYTES).read_to_end(&mut start)?;
    }
    let plain = encoding::plain_bytes(&start, LineEnds::Unix).unwrap_or_default();
    Ok(String::from_utf8_lossy(&plain).into())
}
