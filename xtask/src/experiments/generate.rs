//! Printing one input.

use super::inputs;
use crate::error::fixable;
use crate::model::{Caller, Event, Outcome, Role, Round, Status};
use crate::shape::Pattern;
use crate::terminal;
use crate::testbed::{self, InputShape, Made, Needs, Overrides};
use crate::text;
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
    let setup = inputs::setup(request.problem.as_deref(), None, &request.overrides)?;
    // A pattern comes from the shape, whatever generator there is.
    let roles: &[_] = match request.pattern {
        Some(_) => &[Role::Validator],
        None => &[Role::Generator, Role::Validator],
    };
    let testbed =
        Needs { roles, shape: true, ..Needs::default() }.testbed(&setup, &caller.cancel)?;
    let pattern = match (&request.pattern, &testbed.shape) {
        (Some(name), Some(shape)) => Some(find_pattern(shape, name)?),
        (Some(_), None) => return Err(setup.no_shape("has no shape, and so no patterns")),
        (None, _) => None,
    };
    if let Some(obstacle) = testbed.jury_obstacle() {
        return fail(obstacle);
    }
    inputs::compare_with_stored(&testbed, &caller.cancel)?;

    // With no other flag, a pattern gives the very input that `probe` runs.
    let first = match pattern {
        Some(_) => super::probe::FIRST_ROUND,
        None => Round { seed: super::random_seed(), size: USUAL_SIZE },
    };
    let size = request.size.unwrap_or(first.size);
    let seed = request.seed.unwrap_or(first.seed);
    let is_shaped = !testbed.has(Role::Generator);
    let mut worker = testbed::lone_worker(&caller.cancel)?;
    let mut rejection = None;
    let draws = if is_shaped { MOST_DRAWS } else { 1 };
    for draw in 0..draws {
        let round = Round { seed: seed.wrapping_add(draw), size };
        let input = match (pattern, &testbed.shape) {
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
