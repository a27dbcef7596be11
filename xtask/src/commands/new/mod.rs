//! `new`.

use crate::model::Settings;
use crate::scaffold;
use anyhow::Result;
use std::path::PathBuf;
use xtask_base::cancel::Cancel;
use xtask_judge::Status;

/// Make a problem's crate and its folder of cases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} new abc400-a --compare float:1e-9
  {tool} new --url https://codeforces.com/contest/954/problem/G
  {tool} new two-sums --standalone
  {tool} new --from problem.json

The starting files are in templates/, and you may edit them.")]
pub(crate) struct Args {
    /// The crate's name [default: from the URL]
    #[arg(required_unless_present_any = ["from", "url"])]
    name: Option<String>,
    /// The problem's page, which also picks the site
    #[arg(long)]
    url: Option<String>,
    /// The problem's title
    #[arg(long, value_name = "TITLE")]
    title: Option<String>,
    /// Take everything else from Competitive Companion's JSON, or a list of such; - reads stdin
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Start main.rs with nothing but `std`, so that it can be pasted as it is
    #[arg(long)]
    standalone: bool,
    #[command(flatten, next_help_heading = "The problem's settings")]
    settings: Settings,
}

pub(crate) fn run(args: Args, cancel: &Cancel) -> Result<Status> {
    let given = Settings { title: args.title, url: args.url, ..args.settings };
    scaffold::new_problem(
        args.name.as_deref(),
        &given,
        args.standalone,
        args.from.as_deref(),
        cancel,
    )
}
