//! The flags that several commands share.

use crate::build::Profile;
use crate::model::SolutionName;
use crate::report::Flags;
use crate::testbed::{Overrides, pool};
use std::path::PathBuf;
use xtask_shape::{Bound, LARGEST_SIZE};

/// The overrides that `judge` takes, as they would be typed again.
pub(crate) fn repeated(overrides: &Overrides) -> Flags {
    let tests = overrides.tests.as_ref().map(|folder| folder.display());
    let mut flags = Flags::default().flag("tests", tests);
    for (key, value) in overrides.settings.entries() {
        flags = match value.as_str() {
            Some(text) => flags.flag(&key, Some(text)),
            None => flags.switch(&key, true),
        };
    }
    flags
        .flag("checker", overrides.checker.as_ref())
        .flag("interactor", overrides.interactor.as_ref())
        .flag("validator", overrides.validator.as_ref())
}

/// How inputs are made.
#[derive(clap::Args)]
pub(crate) struct InputFlags {
    /// A file that describes the input's format [default: jury/input.shape]
    #[arg(long, value_name = "FILE")]
    shape: Option<PathBuf>,
    /// Narrow a name of the shape, as in n=1..8
    #[arg(long, value_name = "NAME=RANGE", conflicts_with = "generator")]
    bound: Vec<Bound>,
    /// A command that prints an input, called as `CMD seed size` [default: the one in jury/]
    #[arg(long, value_name = "CMD")]
    generator: Option<String>,
}

impl InputFlags {
    pub(crate) fn add_to(&self, overrides: Overrides) -> Overrides {
        Overrides {
            shape: self.shape.clone(),
            bounds: self.bound.clone(),
            generator: self.generator.clone(),
            ..overrides
        }
    }

    /// As they would be typed again.
    pub(crate) fn repeated(&self) -> Flags {
        let bounds = self.bound.iter();
        bounds
            .fold(Flags::default(), |flags, bound| flags.flag("bound", Some(bound)))
            .flag("shape", self.shape.as_ref().map(|file| file.display()))
            .flag("generator", self.generator.as_ref())
    }
}

pub(crate) fn size() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(1..=i64::from(LARGEST_SIZE))
}

/// Which solution is meant.
#[derive(clap::Args)]
pub(crate) struct SolutionFlags {
    /// Take this solution from rivals/ instead of src/main.rs
    #[arg(long, value_name = "RIVAL", conflicts_with = "command")]
    solution: Option<String>,
    /// Take this command or source file instead of src/main.rs
    #[arg(long, value_name = "CMD")]
    command: Option<String>,
}

impl SolutionFlags {
    pub(crate) fn name(&self) -> SolutionName {
        match &self.command {
            Some(command) => SolutionName::Command(command.clone()),
            None => rival_or_main(&self.solution),
        }
    }
}

/// From the value of `--debug`.
pub(crate) fn profile(debug: bool) -> Profile {
    if debug { Profile::Checked } else { Profile::Release }
}

pub(crate) fn rival_or_main(flag: &Option<String>) -> SolutionName {
    flag.as_deref().map_or(SolutionName::Main, SolutionName::parse)
}

#[derive(clap::Args)]
pub(crate) struct Jobs {
    /// How many programs run at once [default: one per core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

impl Jobs {
    pub(crate) fn count(&self) -> usize {
        self.jobs.map_or_else(pool::default_jobs, usize::from)
    }
}
