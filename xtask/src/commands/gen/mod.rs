//! `gen`: printing one input.

use super::flags::{self, InputFlags};
use super::inputs;
use crate::terminal;
use crate::testbed::{self, GeneratedInput, Needs, Overrides};
use anyhow::Result;
use xtask_base::cancel::Cancel;
use xtask_judge::{Outcome, Role, Round, Status};

/// Small enough to read.
const USUAL_SIZE: u8 = 20;
/// How many seeds are tried for an input that the validator accepts.
const MOST_DRAWS: u64 = 1000;

/// Print one input, made from the problem's input format or by its generator
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} gen dslr                           a small random input
  {tool} gen dslr --pattern sorted > big    the input that `probe` ran
  {tool} gen --shape input.shape --seed 7 --size 50")]
pub(crate) struct Args {
    /// A name, its ending or a path [default: this folder's problem, or the one edited last]
    problem: Option<String>,
    /// The same seed and size give the same input [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How large, from 1 (tiny) to 100 (the limits) [default: 20, or 100 with --pattern]
    #[arg(long, value_name = "N", value_parser = flags::size())]
    size: Option<u8>,
    /// One of the patterns that `probe` lists, such as `sorted` or `sorted,k=smallest`
    #[arg(long, value_name = "NAME")]
    pattern: Option<String>,
    #[command(flatten)]
    inputs: InputFlags,
    /// A command that decides whether an input is legal; a shape's illegal inputs are skipped
    #[arg(long, value_name = "CMD")]
    validator: Option<String>,
}

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    let overrides = Overrides { validator: args.validator.clone(), ..Overrides::default() };
    let setup = inputs::setup(args.problem.as_deref(), None, &args.inputs.add_to(overrides))?;
    // A pattern comes from the shape, whatever generator there is.
    let roles: &[_] = match args.pattern {
        Some(_) => &[Role::Validator],
        None => &[Role::Generator, Role::Validator],
    };
    let testbed = Needs { roles, shape: true, ..Needs::default() }.testbed(&setup, cancel)?;
    let pattern = match (&args.pattern, &testbed.shape) {
        (Some(name), Some(shape)) => Some(shape.design(name)?),
        (Some(_), None) => return Err(setup.no_shape("has no shape, and so no patterns")),
        (None, _) => None,
    };
    if let Some(obstacle) = testbed.jury_obstacle() {
        return fail(obstacle);
    }
    inputs::compare_with_stored(&testbed, cancel)?;

    // With no other flag, a pattern gives the very input that `probe` runs.
    let first = match pattern {
        Some(_) => inputs::FIRST_ROUND,
        None => Round { seed: inputs::random_seed(), size: USUAL_SIZE },
    };
    let size = args.size.unwrap_or(first.size);
    let seed = args.seed.unwrap_or(first.seed);
    let is_shaped = !testbed.has(Role::Generator);
    let mut worker = testbed::lone_worker(cancel)?;
    let mut rejection = None;
    let draws = if is_shaped { MOST_DRAWS } else { 1 };
    for draw in 0..draws {
        let round = Round { seed: seed.wrapping_add(draw), size };
        let input = match (&pattern, &testbed.shape) {
            (Some(design), Some(shape)) => {
                worker.write_input(&shape.in_pattern(design, round)?.text)?
            }
            (None, Some(shape)) if is_shaped => worker.write_input(&shape.generate(round)?.text)?,
            _ => match testbed.generate(&mut worker, round)? {
                GeneratedInput::File(input) => input,
                GeneratedInput::Failed(failure) => return fail(failure),
            },
        };
        rejection = if is_shaped {
            testbed.run_validator(&mut worker, &input)?
        } else {
            testbed.validate(&mut worker, &input)?
        };
        if rejection.is_none() {
            terminal::print_file(&input)?;
            if args.seed.is_none() && pattern.is_none() {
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

/// The report goes to stderr, since stdout is for the input alone.
fn fail(failure: Outcome) -> Result<Status> {
    crate::report::aside(&failure)?;
    Ok(Status::CouldNotJudge)
}
