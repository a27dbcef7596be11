//! What may come next on a command line, read from the commands' own definitions.

use super::Line;
use crate::commands::abbreviation;
use crate::model::Settings;
use crate::workspace::{Problem, Workspace, cases};
use clap::{Arg, Command};

/// How far a line has come.
struct Place<'a> {
    command: &'a Command,
    operands: Vec<String>,
    /// Whether `--restore` has come, after which a problem is an archived one.
    is_restoring: bool,
    /// The flag whose value comes next.
    open_flag: Option<&'a Arg>,
}

pub(crate) fn of(line: &Line, tool: &Command) -> Vec<String> {
    let place = Place::after(&line.before, tool);
    if let Some(flag) = place.open_flag {
        return place.values(flag);
    }
    if let Some((name, _)) = line.current.split_once('=') {
        let flag = place.command.get_arguments().find(|flag| is_spelt(flag, name));
        let values = flag.into_iter().flat_map(|flag| place.values(flag));
        return values.map(|value| format!("{name}={value}")).collect();
    }
    if line.current.starts_with('-') {
        let flags = place.command.get_arguments().filter(|flag| !flag.is_hide_set());
        return flags.filter_map(Arg::get_long).map(|name| format!("--{name}")).collect();
    }
    let commands = place.command.get_subcommands().filter(|command| !command.is_hide_set());
    let mut words: Vec<_> = commands.map(|command| command.get_name().to_owned()).collect();
    words.extend(place.next_operand().into_iter().flat_map(|operand| place.values(operand)));
    words
}

impl<'a> Place<'a> {
    fn after(words: &[String], tool: &'a Command) -> Self {
        let words = abbreviation::expand(words.iter().map(Into::into).collect(), tool);
        let mut place =
            Self { command: tool, operands: Vec::new(), is_restoring: false, open_flag: None };
        for word in words.unwrap_or_default().iter().skip(1) {
            place.read(&word.to_string_lossy());
        }
        place
    }

    fn read(&mut self, word: &str) {
        if self.open_flag.is_some() {
            // bash makes three words of `--flag=value`.
            if word != "=" {
                self.open_flag = None;
            }
        } else if word.starts_with('-') {
            self.is_restoring |= word == "--restore";
            let flag = self.command.get_arguments().find(|flag| is_spelt(flag, word));
            self.open_flag = flag.filter(|flag| flag.get_action().takes_values());
        } else if let Some(command) = self.command.find_subcommand(word) {
            self.command = command;
            self.operands.clear();
        } else {
            self.operands.push(word.into());
        }
    }

    fn next_operand(&self) -> Option<&'a Arg> {
        let repeats = |operand: &&Arg| matches!(operand.get_action(), clap::ArgAction::Append);
        let mut operands = self.command.get_positionals();
        operands.nth(self.operands.len()).or_else(|| self.command.get_positionals().find(repeats))
    }

    /// A line is completed in silence, so whatever cannot be read offers nothing.
    fn values(&self, argument: &Arg) -> Vec<String> {
        let values = match argument.get_long().unwrap_or(argument.get_id().as_str()) {
            "problem" | "problems" => self.problem_names(),
            "words" => {
                let keys = Settings::default().table().into_iter().map(|(key, _)| key + "=");
                let problems = if self.operands.is_empty() { self.problem_names() } else { None };
                Some(problems.into_iter().flatten().chain(keys).collect())
            }
            "solution" => self.problem().map(rival_names),
            "case" => self.problem().and_then(case_names),
            _ => Some(argument.get_possible_values().iter().map(|v| v.get_name().into()).collect()),
        };
        values.unwrap_or_default()
    }

    fn problem_names(&self) -> Option<Vec<String>> {
        let workspace = Workspace::look().ok()?;
        if self.is_restoring {
            return Some(workspace.archived().into_iter().map(|problem| problem.name).collect());
        }
        Some(workspace.problem_names().map(String::from).collect())
    }

    /// The problem that the line is about so far.
    fn problem(&self) -> Option<Problem> {
        let workspace = Workspace::look().ok()?;
        let selection = workspace.select_one(self.operands.last().map(String::as_str)).ok()?;
        selection.problems().pop()?.ok()
    }
}

fn is_spelt(flag: &Arg, word: &str) -> bool {
    flag.get_long().is_some_and(|name| word == format!("--{name}"))
        || flag.get_short().is_some_and(|letter| word == format!("-{letter}"))
}

fn rival_names(problem: Problem) -> Vec<String> {
    problem.rivals.iter().map(|rival| rival.name.to_string()).collect()
}

fn case_names(problem: Problem) -> Option<Vec<String>> {
    Some(cases::find(&problem.tests).ok()?.cases.into_iter().map(|case| case.name).collect())
}
