//! Printing one input.

use super::inputs;
use crate::build::Profile;
use crate::error::fixable;
use crate::model::{Caller, Event, Outcome, Role, Round, Status};
use crate::shape::Pattern;
use crate::terminal;
use crate::testbed::{self, InputShape, Made, Overrides};
use crate::text;
use crate::workspace::Workspace;
use anyhow::Result;

/// Small enough to read.
const USUAL_SIZE: u8 = 20;
/// How many seeds are tried for an input that the validator accepts.
const MOST_DRAWS: u64 = 1000;

pub struct Request {
    pub problem: Option<String>,
    pub seed: Option<u64>,
    pub size: Option<u8>,
    pub pattern: Option<String>,
    pub overrides: Overrides,
}

pub fn run(request: &Request, caller: &Caller) -> Result<Status> {
    let is_loose = request.problem.is_none() && request.overrides.makes_inputs();
    let workspace = if is_loose { None } else { Some(Workspace::find()?) };
    let mut plan =
        inputs::plan(workspace.as_ref(), request.problem.as_deref(), &request.overrides)?;
    let pattern = match (&request.pattern, &plan.shape) {
        (Some(name), Some(shape)) => Some(find_pattern(shape, name)?),
        (Some(_), None) => return Err(inputs::no_shape(&plan, "has no shape, and so no patterns")),
        (None, _) => None,
    };
    plan.jury.retain(|role, _| matches!(role, Role::Generator | Role::Validator));
    let testbed = plan.prepare(workspace.as_ref(), Profile::Release, caller)?;
    if let Some(obstacle) = testbed.jury_obstacle() {
        return fail(obstacle);
    }
    inputs::compare_with_stored(&plan, &testbed, caller)?;

    // With no other flag, a pattern gives the very input that `probe` runs.
    let first = match pattern {
        Some(_) => super::probe::FIRST_ROUND,
        None => Round { seed: super::random_seed(), size: USUAL_SIZE },
    };
    let size = request.size.unwrap_or(first.size);
    let seed = request.seed.unwrap_or(first.seed);
    let is_shaped = pattern.is_some() || !testbed.has(Role::Generator);
    let mut worker = testbed::lone_worker(&caller.cancel)?;
    let mut rejection = None;
    let draws = if is_shaped { MOST_DRAWS } else { 1 };
    for draw in 0..draws {
        let round = Round { seed: seed.wrapping_add(draw), size };
        let input = match (pattern, &plan.shape) {
            (Some(pattern), Some(shape)) => {
                worker.write_input(&shape.in_pattern(pattern, round)?.text)?
            }
            _ => match testbed.generate(&mut worker, round)? {
                Made::File(input) => input,
                Made::Failed(failure) => return fail(failure),
            },
        };
        rejection = if is_shaped {
            testbed.run_validator(&mut worker, &input)?
        } else {
            testbed.validate(&mut worker, &input)?
        };
        if rejection.is_none() {
            caller.tell(Event::Text(input));
            if request.seed.is_none() && pattern.is_none() {
                terminal::say(format!(
                    "--seed {} --size {size} gives this input again",
                    round.seed
                ));
            }
            break;
        }
    }
    rejection.map_or(Ok(Status::Success), fail)
}

fn find_pattern(shape: &InputShape, name: &str) -> Result<Pattern> {
    let patterns = shape.shape.patterns();
    let names: Vec<_> = patterns.iter().map(Pattern::to_string).collect();
    match name.to_lowercase().parse() {
        Ok(pattern) if patterns.contains(&pattern) => Ok(pattern),
        Ok(_) => Err(fixable(
            format!("the pattern `{name}` does not apply to this shape"),
            format!("choose from {}", names.join(", ")),
        )),
        Err(_) => Err(text::unknown("pattern", name, names.iter().map(String::as_str))),
    }
}

/// The report goes to stderr, since stdout is for the input alone.
fn fail(failure: Outcome) -> Result<Status> {
    crate::report::aside(&failure)?;
    Ok(Status::CouldNotJudge)
}
