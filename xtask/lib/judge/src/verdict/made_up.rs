//! Runs that never happened, for testing decisions without processes.

use crate::model::{Exit, Rules, Usage};
use crate::process::{Limits, Run, Stop};
use std::time::Duration;
use xtask_base::units::Bytes;

/// Two seconds, and 256 MiB of memory and of output.
pub(crate) fn limits() -> Limits {
    super::limits::for_solution(&Rules::default())
}

/// A run that ended by itself within every limit.
pub(crate) fn exited(code: i32) -> Run {
    let moment = Duration::from_millis(1);
    Run {
        exit: Exit::Code(code),
        stopped: None,
        usage: Usage { cpu: Some(moment), wall: moment, peak: Some(Bytes::mib(2)) },
        queued: Duration::ZERO,
        stack_cap: None,
        output_size: Bytes(0),
        stderr: String::new(),
        is_spooled: false,
    }
}

impl Run {
    pub(crate) fn ending(self, exit: Exit) -> Self {
        Self { exit, ..self }
    }

    pub(crate) fn stopped_for(self, reason: Stop) -> Self {
        Self { stopped: Some(reason), exit: Exit::Code(137), ..self }
    }

    /// `cpu_ms` is `None` for a back end that has only the wall clock.
    pub(crate) fn taking(mut self, cpu_ms: Option<u64>, wall_ms: u64) -> Self {
        self.usage.cpu = cpu_ms.map(Duration::from_millis);
        self.usage.wall = Duration::from_millis(wall_ms);
        self
    }

    pub(crate) fn queued_for(self, ms: u64) -> Self {
        Self { queued: Duration::from_millis(ms), ..self }
    }

    pub(crate) fn peaking(mut self, peak: Bytes) -> Self {
        self.usage.peak = Some(peak);
        self
    }

    pub(crate) fn saying(self, stderr: &str) -> Self {
        Self { stderr: stderr.into(), ..self }
    }
}
