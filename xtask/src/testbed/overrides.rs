//! The flags that take the place of a problem's own settings and files, for one command.

use crate::model::{Settings, SolutionName};
use std::path::PathBuf;
use xtask_judge::Role;
use xtask_shape::Bound;

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Overriding the problem's settings")]
pub(crate) struct Overrides {
    #[command(flatten)]
    pub settings: Settings,
    /// A command that decides whether an output is right
    #[arg(long, value_name = "CMD", conflicts_with = "compare")]
    pub checker: Option<String>,
    /// A command that plays the judge's side of an interactive problem
    #[arg(long, value_name = "CMD")]
    pub interactor: Option<String>,
    /// A command that decides whether an input is legal
    #[arg(long, value_name = "CMD")]
    pub validator: Option<String>,
    /// A folder or a zip of cases, instead of testdata/PROBLEM
    #[arg(long, value_name = "DIR")]
    pub tests: Option<PathBuf>,
    // Only the commands that make inputs have flags for these.
    #[arg(skip)]
    pub shape: Option<PathBuf>,
    #[arg(skip)]
    pub bounds: Vec<Bound>,
    #[arg(skip)]
    pub generator: Option<String>,
    #[arg(skip)]
    pub reference: Option<String>,
}

impl Overrides {
    pub(crate) fn command(&self, role: Role) -> Option<&String> {
        match role {
            Role::Generator => self.generator.as_ref(),
            Role::Checker => self.checker.as_ref(),
            Role::Validator => self.validator.as_ref(),
            Role::Interactor => self.interactor.as_ref(),
            Role::Reference => self.reference.as_ref(),
        }
    }

    /// Whether a flag does the job of the problem's own program in another way.
    pub(super) fn displaces(&self, role: Role) -> bool {
        match role {
            Role::Checker => self.settings.compare.is_some(),
            Role::Generator => self.shape.is_some() || !self.bounds.is_empty(),
            Role::Validator | Role::Interactor | Role::Reference => false,
        }
    }

    pub(crate) fn has_main_as_reference(&self) -> bool {
        self.reference.as_deref().map(SolutionName::parse) == Some(SolutionName::Main)
    }

    /// Whether a flag says how inputs are made.
    pub(crate) fn makes_inputs(&self) -> bool {
        self.shape.is_some() || self.generator.is_some()
    }
}
