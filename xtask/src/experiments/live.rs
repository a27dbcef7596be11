//! Running a solution once, on the terminal.

use crate::build::Profile;
use crate::model::{Caller, Case, Event, Exit, SolutionName, Status};
use crate::terminal;
use crate::testbed::{self, Manner, Overrides, Plan, Recipe};
use crate::text::show_path;
use crate::workspace::{Workspace, cases};
use anyhow::{Context, Result};
use std::path::PathBuf;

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
    let workspace = Workspace::find()?;
    let problem = workspace.one_problem(request.problem.as_deref())?;
    let mut plan = Plan::new(Some(problem), &Overrides::default())?;
    plan.jury.clear();
    plan.enter(&request.solution)?;
    let case = match &request.input {
        Input::Stdin { .. } => None,
        Input::Case(name) => Some(cases::select_one(&plan.cases(caller)?, name)?),
        Input::File(file) => {
            file.metadata().with_context(|| format!("cannot read {}", show_path(file)))?;
            Some(Case { name: show_path(file), input: std::path::absolute(file)?, answer: None })
        }
    };
    let testbed =
        testbed::prepare(Some(&workspace), &[&plan], Recipe::Local(request.profile), caller)?
            .remove(0);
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
