//! How a program ended, and what it used.

use serde::{Deserialize, Serialize};
use std::time::Duration;
use xtask_base::units::Bytes;

/// How a program ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    /// It exited by itself.
    Code(i32),
    /// The system ended it.
    Killed(Signal),
}

impl Exit {
    /// The exit of a program that ended well.
    pub const SUCCESS: Self = Self::Code(0);
}

/// The signals that bear on a verdict, and any other by its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Signal {
    /// SIGABRT.
    Abort,
    /// SIGSEGV, or the like on Windows.
    SegmentationFault,
    /// SIGXFSZ.
    FileTooLarge,
    /// Ctrl-C.
    Interrupt,
    /// With its name.
    Other(String),
}

/// A figure is `None` where the back end cannot measure it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    /// Of the program and all that it started.
    pub cpu: Option<Duration>,
    /// From its start to its end.
    pub wall: Duration,
    /// Of resident memory.
    pub peak: Option<Bytes>,
}

impl Usage {
    /// The time that is judged.
    pub fn time(&self) -> Duration {
        self.cpu.unwrap_or(self.wall)
    }
}
