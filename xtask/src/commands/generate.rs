//! `gen`.

use super::flags::{self, InputFlags};
use crate::experiments::generate;
use crate::model::Status;
use crate::report::Terminal;
use crate::testbed::Overrides;
use anyhow::Result;

/// Print one input, made from the problem's input format or by its generator
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} gen dslr                           a small random input
  {tool} gen dslr --pattern sorted > big    the input that `probe` ran
  {tool} gen --shape input.shape --seed 7 --size 50")]
pub struct Args {
    /// A name, its ending or a path [default: this folder's problem, or the one edited last]
    problem: Option<String>,
    /// The same seed and size give the same input [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How large, from 1 (tiny) to 100 (the limits) [default: 20, or 100 with --pattern]
    #[arg(long, value_name = "N", value_parser = flags::size())]
    size: Option<u8>,
    /// One of the patterns that `probe` lists, such as `sorted`
    #[arg(long, value_name = "NAME")]
    pattern: Option<String>,
    #[command(flatten)]
    inputs: InputFlags,
    /// A command that decides whether an input is legal; a shape's illegal inputs are skipped
    #[arg(long, value_name = "CMD")]
    validator: Option<String>,
}

pub fn run(args: Args) -> Result<Status> {
    let request = generate::Request {
        problem: args.problem,
        seed: args.seed,
        size: args.size,
        pattern: args.pattern,
        overrides: args
            .inputs
            .add_to(Overrides { validator: args.validator, ..Overrides::default() }),
    };
    Terminal::default().show(|caller| generate::run(&request, caller))
}
