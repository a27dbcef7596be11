//! `set`: showing and changing settings, so that no manifest need be opened.

use crate::scaffold::settings::{self, Assignment};
use crate::terminal;
use crate::workspace::{Owner, Workspace};
use anyhow::Result;
use xtask_base::cancel::Cancel;
use xtask_base::encoding;
use xtask_base::error::fixable;
use xtask_base::text::show_path;
use xtask_judge::Status;

/// Show or change the settings of a problem, or of the workspace
#[derive(clap::Args)]
#[command(
    override_usage = "{tool} set [PROBLEM|--workspace] [KEY=VALUE]...",
    after_help = "\
Examples:
  {tool} set dslr                                  what is set now
  {tool} set dslr time-limit=3s compare=float:1e-6
  {tool} set dslr compare=                         back to the default
  {tool} set dslr rivals.bfs.expect=TLE
  {tool} set --workspace editor='code -r'
  {tool} set --workspace sites.atcoder.dependencies=proconio,itertools"
)]
pub(crate) struct Args {
    /// A problem [default: this folder's, or the one edited last], and then KEY=VALUE pairs
    #[arg(value_name = "PROBLEM|KEY=VALUE")]
    words: Vec<String>,
    /// The settings that all problems share
    #[arg(long)]
    workspace: bool,
}

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    let (problem, pairs) = match &args.words[..] {
        [first, rest @ ..] if !first.contains('=') && !args.workspace => {
            (Some(first.as_str()), rest)
        }
        pairs => (None, pairs),
    };
    let assignments = pairs.iter().map(|pair| pair.parse()).collect::<Result<Vec<_>>>()?;
    if args.workspace {
        return set(&Workspace::ignoring_settings()?, Owner::Workspace, &assignments, cancel);
    }
    let workspace = Workspace::find()?;
    let selection = workspace.select_one(problem).map_err(|error| match problem {
        Some(word) if pairs.is_empty() && is_key(word) => {
            fixable(format!("`{word}` has no value"), format!("write it like {word}=VALUE"))
        }
        _ => error,
    })?;
    selection.guesses.iter().for_each(terminal::note);
    set(&workspace, Owner::Problem(selection.names()[0]), &assignments, cancel)
}

fn is_key(word: &str) -> bool {
    crate::model::Settings::default().table().contains_key(word)
}

fn set(
    workspace: &Workspace,
    owner: Owner,
    assignments: &[Assignment],
    cancel: &Cancel,
) -> Result<Status> {
    let manifest = workspace.manifest_of(owner)?;
    if assignments.is_empty() {
        let all = settings::assignments_in(&owner.judge_table(&encoding::read_text(&manifest)?)?);
        if all.is_empty() {
            terminal::say(format!("nothing is set in {}", show_path(&manifest)));
        }
        all.iter().try_for_each(terminal::result)?;
    } else {
        settings::change(workspace, owner, assignments, cancel)?;
        let pairs: Vec<_> = assignments.iter().map(ToString::to_string).collect();
        terminal::result(format!("{}: {}", show_path(&manifest), pairs.join(" ")))?;
    }
    Ok(Status::Success)
}
