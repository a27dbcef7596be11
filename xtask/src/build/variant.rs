//! The ways to build one source.

use crate::workspace::Site;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Profile {
    #[default]
    Release,
    /// Optimised like `Release`, so that time limits still mean something, but with checks.
    Checked,
    /// Like `Release` but for overflow checks, so that assertions stay off as they are on a site.
    /// A panic in any thread ends the program, so that none goes unseen.
    Overflow,
    /// Unoptimised, with all that a debugger needs.
    Debugger,
}

impl Profile {
    pub(crate) fn has_line_numbers(self) -> bool {
        self != Self::Release
    }

    pub(crate) fn has_overflow_checks(self) -> bool {
        self != Self::Release
    }

    /// Everything goes on Cargo's command line, so that a workspace needs no profile of its own.
    pub(super) fn cargo_flags(self) -> Vec<String> {
        const WITH_LINES: &[&str] =
            &["inherits='release'", "debug='line-tables-only'", "strip=false"];
        let (name, settings) = match self {
            Self::Release => ("release", &[][..]),
            Self::Overflow => ("overflow", WITH_LINES),
            Self::Checked => ("checked", WITH_LINES),
            Self::Debugger => {
                ("debugger", &["inherits='dev'", "opt-level=0", "debug=true", "strip=false"][..])
            }
        };
        let mut flags = vec![format!("--profile={name}")];
        flags.extend(settings.iter().map(|setting| format!("--config=profile.{name}.{setting}")));
        flags
    }

    /// rustc's arguments for every crate.
    pub(super) fn checks(self) -> &'static [&'static str] {
        match self {
            Self::Release => &[],
            Self::Overflow => &["-Coverflow-checks=on"],
            Self::Checked | Self::Debugger => &["-Coverflow-checks=on", "-Cdebug-assertions=on"],
        }
    }

    /// rustc's further arguments for an executable.
    pub(super) fn linking(self) -> &'static [&'static str] {
        if self == Self::Overflow { &["-Cpanic=abort"] } else { &[] }
    }
}

/// What a site sets in every crate of a solution, such as `ONLINE_JUDGE`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Cfgs(Vec<String>);

impl Cfgs {
    /// For a run that gives no verdict.
    pub(crate) const LOCAL: Self = Self(Vec::new());

    pub(crate) fn of(site: &Site) -> Self {
        Self(site.cfgs())
    }

    pub(super) fn each(&self) -> &[String] {
        &self.0
    }
}
