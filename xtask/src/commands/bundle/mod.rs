//! `bundle`: making the one file that is pasted into a site, and trying it first.

mod deliver;
mod order;
mod refusal;
mod verification;

pub(crate) use deliver::{copy, write};
pub(crate) use order::{Choice, Order, Ready};

use crate::{build, terminal};
use anyhow::Result;
use std::ops::ControlFlow;
use std::path::PathBuf;
use xtask_base::cancel::Cancel;
use xtask_base::text::show_path;
use xtask_judge::Status;

/// Make one tested file to paste: the solution and the library code it uses
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} bundle dslr --copy
  {tool} bundle dslr --site codeforces -o submit.rs")]
pub(crate) struct Args {
    /// The site to bundle for, such as boj, codeforces or atcoder [default: the problem's]
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
    /// Put it on the clipboard instead of printing it
    #[arg(long)]
    copy: bool,
    /// Write it to this file instead of printing it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    choice: Choice,
}

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    let mut order = Order::new(&args.choice)?;
    if let Some(name) = &args.site {
        order.problem.site = order.workspace.settings.sites.named(name)?.clone();
    }
    let mut file = None;
    if args.copy {
        file = Some(order.vacate_file()?);
    }
    let Ready { bundle, verification } = match order.make(cancel)? {
        ControlFlow::Continue(ready) => ready,
        ControlFlow::Break(status) => return Ok(status),
    };
    if let Some(wanted) = &args.output {
        let mut sources = bundle.files.clone();
        if wanted.is_file() {
            sources.extend(build::source_files(&order.workspace));
        }
        file = Some(order.workspace.destination(wanted, &order.problem, sources)?);
    }
    match &file {
        None => terminal::print_raw(bundle.text.as_bytes())?,
        Some(file) => {
            write(file, &bundle.text, cancel)?;
            if args.copy {
                copy(&bundle.text, file)?;
            } else {
                terminal::say(format!("written to {}", show_path(file)));
            }
        }
    }
    terminal::say(verification);
    Ok(Status::Success)
}
