//! Command lines that the user can paste to see a result again.

use crate::model::{ProblemName, SolutionName, Subject};
use std::fmt;
use xtask_base::text;

/// The flags of this run that a suggested command must repeat.
#[derive(Clone, Default)]
pub(crate) struct Rerun {
    /// Those that `judge` takes.
    pub judging: Flags,
    /// Those that say how inputs are made and answered.
    pub searching: Flags,
}

impl Rerun {
    /// The subcommand on the same solution and problem, under the same rules.
    pub(crate) fn command(&self, subcommand: &str, subject: &Subject) -> Flags {
        let mut line = Flags::command(subcommand, &subject.problem);
        match &subject.solution {
            SolutionName::Main => line.and(&self.judging),
            SolutionName::Rival(name) => line.and(&self.judging).flag("solution", Some(name)),
            SolutionName::Command(command) => {
                line = line.flag("command", Some(command));
                line.and(&self.judging)
            }
        }
    }
}

/// Words of a command line, quoted for the shell.
#[derive(Clone, Default)]
pub(crate) struct Flags(Vec<String>);

impl Flags {
    pub(crate) fn command(subcommand: &str, problem: &ProblemName) -> Self {
        let mut words = vec![text::invocation(), subcommand.into()];
        if let ProblemName::InWorkspace(name) = problem {
            words.push(name.clone());
        }
        Self(words)
    }

    pub(crate) fn flag(mut self, name: &str, value: Option<impl ToString>) -> Self {
        if let Some(value) = value.map(|value| value.to_string()) {
            // On its own, a value that starts with a hyphen would be taken for a flag.
            let joint = if value.starts_with('-') { '=' } else { ' ' };
            self.0.push(format!("--{name}{joint}{}", text::quote(&value)));
        }
        self
    }

    pub(crate) fn switch(mut self, name: &str, is_on: bool) -> Self {
        if is_on {
            self.0.push(format!("--{name}"));
        }
        self
    }

    pub(crate) fn without(mut self, switch: &str) -> Self {
        self.0.retain(|word| word != switch);
        self
    }

    pub(crate) fn and(mut self, more: &Self) -> Self {
        self.0.extend_from_slice(&more.0);
        self
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&text::escape(self.0.join(" ")))
    }
}
