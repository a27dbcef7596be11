//! How a program ended, and what it used.

use serde::{Deserialize, Serialize};
use std::time::Duration;
use xtask_base::units::Bytes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    /// The system ended it.
    Killed(Signal),
}

impl Exit {
    pub const SUCCESS: Self = Self::Code(0);
}

/// The signals that bear on a verdict, and any other by its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Signal {
    Abort,
    SegmentationFault,
    FileTooLarge,
    /// Ctrl-C.
    Interrupt,
    Other(String),
}

/// A figure is `None` where the back end cannot measure it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Option<Duration>,
    pub wall: Duration,
    pub peak: Option<Bytes>,
}

impl Usage {
    /// The time that is judged.
    pub fn time(&self) -> Duration {
        self.cpu.unwrap_or(self.wall)
    }
}
