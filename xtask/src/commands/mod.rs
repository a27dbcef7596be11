//! The command line. Each command is a folder, with its flags, its work and its printing.

mod abbreviation;
mod accept;
mod add;
mod archive;
mod bench;
mod bundle;
mod completions;
mod draft;
mod flags;
mod r#gen;
mod http;
mod inputs;
mod judge;
mod list;
mod listen;
mod loopback;
mod new;
mod probe;
mod run;
mod set;
mod stress;
mod submit;
mod warm;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};
use xtask_base::cancel::Cancel;
use xtask_base::text;
use xtask_judge::Status;

/// Judge, stress-test and bundle competitive programming solutions.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  {tool} new abc400-a              make a problem
  {tool} draft abc400-a            its reading code and limits, from the copied page
  {tool} judge abc400-a            judge it on its cases
  {tool} run abc400-a              type an input, and see every print
  {tool} probe abc400-a            is it fast enough, and does it overflow?
  {tool} submit abc400-a           one tested file, copied, and the site's page opened
  {tool} stress abc400-a           look for a small input on which it is wrong

A command may be cut to its start, and a problem to its ending: `{tool} j a`.

Exit status: 0 all is well, 1 a solution failed, 2 could not judge, 130 interrupted."
)]
enum Command {
    Judge(judge::Args),
    Run(run::Args),
    Accept(accept::Args),
    Bundle(bundle::Args),
    Submit(submit::Args),
    New(new::Args),
    Listen(listen::Args),
    Draft(draft::Args),
    Add(add::Args),
    Set(set::Args),
    Stress(stress::Args),
    Probe(probe::Args),
    Gen(r#gen::Args),
    Bench(bench::Args),
    List(list::Args),
    Archive(archive::Args),
    Warm(warm::Args),
    Completions(completions::Args),
    #[command(name = "__complete", hide = true)]
    Complete(completions::Line),
}

pub(crate) fn run() -> Result<Status> {
    let tool = text::invocation();
    let mut command = name_the_tool(Command::command(), &tool).bin_name(&tool);
    let words = abbreviation::expand(std::env::args_os().collect(), &command)?;

    if words.iter().any(|word| word == "-h") {
        command = command.mut_subcommands(without_settings);
    }
    let cancel = &Cancel::default();
    match Command::from_arg_matches(&command.get_matches_from(words))? {
        Command::Judge(args) => judge::run(&args, cancel),
        Command::Run(args) => run::run(&args, cancel),
        Command::Accept(args) => accept::run(&args, cancel),
        Command::Bundle(args) => bundle::run(&args, cancel),
        Command::Submit(args) => submit::run(&args, cancel),
        Command::New(args) => new::run(args, cancel),
        Command::Listen(args) => listen::run(&args, cancel),
        Command::Draft(args) => draft::run(&args, cancel),
        Command::Add(args) => add::run(args, cancel),
        Command::Set(args) => set::run(&args, cancel),
        Command::Stress(args) => stress::run(&args, cancel),
        Command::Probe(args) => probe::run(&args, cancel),
        Command::Gen(args) => r#gen::run(&args, cancel),
        Command::Bench(args) => bench::run(&args, cancel),
        Command::List(args) => list::run(&args),
        Command::Archive(args) => archive::run(&args, cancel),
        Command::Warm(args) => warm::run(&args, cancel),
        Command::Completions(args) => completions::run(args),
        Command::Complete(line) => completions::complete(&line, Command::command()),
    }
}

/// Makes the examples in the help say what the user typed to get here.
fn name_the_tool(command: clap::Command, tool: &str) -> clap::Command {
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let is_add = command.get_name() == "add";
    command.after_help(examples.replace("{tool}", tool)).mut_subcommands(|mut sub| {
        if is_add {
            // clap would leave out the problem.
            let operand: String = sub.get_positionals().map(operand_usage).collect();
            let usage = format!("{tool} add [PROBLEM] {} [OPTIONS]{operand}", sub.get_name());
            sub = sub.override_usage(usage);
        } else if let Some(usage) = sub.get_overridden_usage() {
            let usage = usage.to_string().replace("{tool}", tool);
            sub = sub.override_usage(usage);
        }
        name_the_tool(sub, tool)
    })
}

/// `-h` is for the command's own flags. Those that stand for a setting have a heading of their own.
fn without_settings(command: clap::Command) -> clap::Command {
    let is_setting = |flag: &clap::Arg| flag.get_help_heading().is_some();
    if !command.get_arguments().any(is_setting) {
        return command;
    }
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    command
        .mut_args(|flag| if is_setting(&flag) { flag.hide(true) } else { flag })
        .after_help(format!("--help also lists the flags that stand for a setting.\n\n{examples}"))
}

fn operand_usage(operand: &clap::Arg) -> String {
    match operand.get_value_names() {
        Some([name, ..]) => format!(" <{name}>"),
        _ => format!(" <{}>", operand.get_id().as_str().to_uppercase()),
    }
}
