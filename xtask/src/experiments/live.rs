//! Running a solution once, on the terminal.

use crate::build::Profile;
use crate::model::{Caller, Case, Event, Exit, SolutionName, Status};
use crate::terminal;
use crate::testbed::{Manner, Needs, Overrides, Recipe, Setup};
use crate::text::show_path;
use crate::workspace::cases;
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::sync::Arc;

pub struct Request {
    pub problem: Option<String>,
    pub solution: SolutionName,
    pub input: Input,
    pub profile: Profile,
}

pub enum Input {
    /// `is_attended` tells that a person types there.
    Stdin {
        is_attended: bool,
    },
    Case(String),
    File(PathBuf),
}

pub fn run(request: &Request, caller: &Caller) -> Result<Status> {
    let setup = Arc::new(Setup::find(request.problem.as_deref(), &Overrides::default())?);
    let case = match &request.input {
        Input::Stdin { .. } => None,
        Input::Case(name) => Some(cases::select_one(&setup.cases(&caller.cancel)?, name)?),
        Input::File(file) => {
            file.metadata().with_context(|| format!("cannot read {}", show_path(file)))?;
            Some(Case { name: show_path(file), input: std::path::absolute(file)?, answer: None })
        }
    };
    let needs = Needs {
        solutions: std::slice::from_ref(&request.solution),
        recipe: Recipe::Local(request.profile),
        ..Needs::default()
    };
    let testbed = needs.testbed(&setup, &caller.cancel)?;
    let solution = &testbed.solutions[0];
    if let Some(obstacle) = testbed.obstacle(solution) {
        crate::report::aside(&obstacle)?;
        return Ok(Status::SolutionFailed);
    }

    let mut input = None;
    if let Some(case) = case {
        // A pipe can be read only once, so it goes to the solution as it is.
        let plain = if case.input.is_file() { testbed.plain(&case)? } else { None };
        input = Some(plain.map_or(case.input, |plain| plain.input));
    }
    if request.profile == Profile::Debugger {
        testbed.attend(solution, input.as_deref(), Manner::UnderDebugger, caller)?;
        return Ok(Status::Success);
    }
    if matches!(request.input, Input::Stdin { is_attended: true }) {
        terminal::prompt("Type the input");
    }
    let run = testbed.attend(solution, input.as_deref(), Manner::Directly, caller)?;
    let status = if run.exit == Exit::SUCCESS { Status::Success } else { Status::SolutionFailed };
    caller.tell(Event::Ran(Box::new(run)));
    Ok(status)
}
