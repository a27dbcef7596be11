//! `completions`. Each script only hands the line to a hidden command, which knows the rest.

mod candidates;

use crate::terminal;
use anyhow::Result;
use xtask_judge::Status;

/// Print a script with which a shell completes the installed `xtask`
#[derive(clap::Args)]
#[command(after_help = "\
Examples, each for the shell's start-up file:
  eval \"$(xtask completions bash)\"
  eval \"$(xtask completions zsh)\"      after compinit
  xtask completions fish | source
  xtask completions powershell | Out-String | Invoke-Expression")]
pub(crate) struct Args {
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Shell {
    Bash,
    Zsh,
    Fish,
    #[value(alias = "pwsh")]
    Powershell,
}

/// A command line up to the cursor.
#[derive(clap::Args)]
pub(crate) struct Line {
    /// The word that is being typed
    #[arg(long, default_value = "")]
    current: String,
    /// The words before it, starting with the tool's name
    #[arg(last = true)]
    before: Vec<String>,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let script = match args.shell {
        Shell::Bash => include_str!("xtask.bash"),
        Shell::Zsh => include_str!("xtask.zsh"),
        Shell::Fish => include_str!("xtask.fish"),
        Shell::Powershell => include_str!("xtask.ps1"),
    };
    terminal::print_raw(script.as_bytes())?;
    Ok(Status::Success)
}

/// Prints each way to finish the current word. With none, the shell offers files.
pub(crate) fn complete(line: &Line, mut tool: clap::Command) -> Result<Status> {
    tool.build();
    let mut words = candidates::of(line, &tool);
    words.retain(|word| word.starts_with(&line.current) && !word.contains(char::is_control));
    let lines: String = words.into_iter().map(|word| word + "\n").collect();
    terminal::print_raw(lines.as_bytes())?;
    Ok(Status::Success)
}
