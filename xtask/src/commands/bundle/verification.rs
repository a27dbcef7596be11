//! What was really checked of a bundle. The last line and the exit status come from this alone.

use std::fmt;
use xtask_base::rust::Version;
use xtask_base::text;
use xtask_judge::{Status, Verdict};

pub(crate) struct Verification {
    /// The problem, and the rival if it is one.
    pub subject: String,
    pub site: String,
    pub bytes: usize,
    /// The Rust version that compiled it, if that is not known to be the site's.
    pub other_compiler: Option<Version>,
    /// Whether it was seen to use what the site's older compiler lacks.
    pub is_too_new: bool,
    pub proof: Proof,
}

/// How far a bundle has been tried.
pub(crate) enum Proof {
    None,
    /// It cannot be made, is too large, or does not compile.
    Unbuilt(Status),
    Compiled,
    Ran(Runs),
}

pub(crate) struct Runs {
    pub status: Status,
    /// The cases on which its output was ruled on.
    pub judged: usize,
    /// Those of them that passed by an output which the user has accepted.
    pub accepted_by_user: usize,
    /// Those on which it was only held to the limits.
    pub unchecked: usize,
    /// For a rival that is meant to fail, the verdict that it gets.
    pub meant_failure: Option<Verdict>,
}

impl Verification {
    pub(crate) fn status(&self) -> Status {
        match self.proof {
            Proof::None | Proof::Compiled => Status::Success,
            Proof::Unbuilt(status) | Proof::Ran(Runs { status, .. }) => status,
        }
    }

    pub(crate) fn meant_failure(&self) -> Option<Verdict> {
        match &self.proof {
            Proof::Ran(runs) => runs.meant_failure,
            _ => None,
        }
    }
}

impl fmt::Display for Verification {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { subject, site, bytes, .. } = self;
        write!(out, "{subject}: {bytes} bytes for {site}, ")?;
        let cases = |number: &usize| text::count(*number, "case");
        match &self.proof {
            Proof::None | Proof::Unbuilt(_) => return write!(out, "not verified"),
            Proof::Compiled | Proof::Ran(Runs { judged: 0, unchecked: 0, .. }) => {
                write!(out, "compiled only")?;
            }
            Proof::Ran(Runs { judged: 0, unchecked, .. }) => {
                write!(out, "run on {} but no output checked", cases(unchecked))?;
            }
            Proof::Ran(Runs { judged, unchecked: 0, .. }) => {
                write!(out, "judged on {}", cases(judged))?
            }
            Proof::Ran(Runs { judged, unchecked, .. }) => {
                write!(out, "judged on {} and only run on {unchecked} more", cases(judged))?;
            }
        }
        if let Proof::Ran(Runs { accepted_by_user: count @ 1.., .. }) = self.proof {
            write!(out, " ({count} by an output that you accepted)")?;
        }
        if let Some(version) = self.other_compiler {
            write!(out, ", with Rust {version}")?;
        }
        if self.is_too_new {
            write!(out, "; too new for the site's")?;
        }
        if let Some(verdict) = self.meant_failure() {
            write!(out, "; it gets {verdict}, as it is meant to")?;
        }
        Ok(())
    }
}
