//! The set-up that `gen`, `stress` and `probe` share: a problem, and a way to make its inputs.

use crate::error::fixable;
use crate::model::{Caller, Role, SolutionName};
use crate::terminal;
use crate::testbed::{Overrides, Plan, Testbed};
use crate::text;
use crate::text::show_path;
use crate::workspace::Workspace;
use anyhow::Result;

/// Stored cases beyond this much are not held against the shape, so that a command starts at once.
const MOST_BYTES_READ: u64 = 64 << 20;

/// Like [`plan`], with a solution to run on the inputs. It needs no workspace if flags give both
/// the solution and its inputs, and no problem is named.
pub fn plan_with_solution(
    problem: Option<&str>,
    solution: &SolutionName,
    overrides: &Overrides,
) -> Result<(Option<Workspace>, Plan)> {
    let is_command = matches!(solution, SolutionName::Command(_));
    let is_loose = problem.is_none() && is_command && overrides.makes_inputs();
    let workspace = if is_loose { None } else { Some(Workspace::find()?) };
    let mut plan = plan(workspace.as_ref(), problem, overrides)?;
    plan.check_interactor()?;
    plan.enter(solution)?;
    Ok((workspace, plan))
}

/// With the problem's generator, shape and validator. Without a workspace, only flags count.
pub fn plan(
    workspace: Option<&Workspace>,
    problem: Option<&str>,
    overrides: &Overrides,
) -> Result<Plan> {
    let problem = workspace.map(|workspace| workspace.one_problem(problem)).transpose()?;
    let mut plan = Plan::new(problem, overrides)?;
    plan.enlist(Role::Generator)?;
    plan.enlist(Role::Validator)?;
    match &plan.shape {
        Some(shape) => shape.check()?,
        None if plan.has(Role::Generator) => {}
        None => return Err(no_shape(&plan, "has no shape and no generator")),
    }
    Ok(plan)
}

pub fn no_shape(plan: &Plan, complaint: &str) -> anyhow::Error {
    let name = plan.name.as_str();
    let help = match plan.problem {
        Some(_) => format!(
            "run `{} add {name} shape`, and write down the input's format",
            text::invocation()
        ),
        None => "write down the input's format in a file, and pass it with --shape".into(),
    };
    fixable(format!("{name} {complaint}"), help)
}

/// Warns of stored cases that do not fit the shape, which is how a slip in it comes to light.
pub fn compare_with_stored(plan: &Plan, testbed: &Testbed, caller: &Caller) -> Result<()> {
    let Some(shape) = &plan.shape else { return Ok(()) };
    let mut room = MOST_BYTES_READ;
    let mut misfits = Vec::new();
    for case in plan.cases(caller)? {
        caller.cancel.check()?;
        let bytes = case.input.metadata().map_or(u64::MAX, |file| file.len());
        if bytes <= room
            && let Some(plain) = testbed.plain(&case)?
        {
            room -= bytes;
            if let Some(misfit) = shape.misfit(&plain.input)? {
                misfits
                    .push(format!("{} does not fit the shape: {misfit}", show_path(&case.input)));
            }
        }
    }
    terminal::warnings(&misfits, "case");
    Ok(())
}
