//! Which limit a run broke.

use crate::model::{Breach, Exit, Signal};
use crate::process::{Limits, Run, Stop};

/// A run that was stopped counts as idle if it worked for less than this part of its time.
const IDLE_SHARE: f64 = 0.1;

pub(crate) fn breach(run: &Run, limits: &Limits) -> Option<Breach> {
    let usage = run.usage;
    let timed_out = run.stopped == Some(Stop::Wall);
    if usage.peak > Some(limits.memory) {
        Some(Breach::Memory(limits.memory))
    } else if run.output_size > limits.output {
        Some(Breach::Output(limits.output))
    } else if run.exit == Exit::Killed(Signal::FileTooLarge) {
        Some(Breach::FileSize(limits.output))
    } else if usage.cpu.is_none() && (usage.wall > limits.cpu || timed_out) {
        Some(Breach::WallTime(limits.cpu))
    } else if usage.time() > limits.cpu {
        Some(Breach::CpuTime(limits.cpu))
    } else if timed_out && usage.time() > run.own_wall().mul_f64(IDLE_SHARE) {
        Some(Breach::StillRunning(usage.wall))
    } else if timed_out {
        Some(Breach::Idle(usage.wall))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::made_up::{exited, limits};
    use std::time::Duration;
    use xtask_base::units::Bytes;

    #[track_caller]
    fn check(run: Run, expected: Option<Breach>) {
        assert_eq!(breach(&run, &limits()), expected);
    }

    #[test]
    fn a_limit_may_be_reached_but_not_passed() {
        let most = Bytes::mib(256);
        check(exited(0).taking(Some(2000), 4000).peaking(most), None);
        check(Run { output_size: most, ..exited(0) }, None);
        check(exited(0).taking(Some(2001), 2001), Some(Breach::CpuTime(Duration::from_secs(2))));
        check(exited(0).peaking(Bytes(most.0 + 1)), Some(Breach::Memory(most)));
        check(Run { output_size: Bytes(most.0 + 1), ..exited(0) }, Some(Breach::Output(most)));
        check(exited(0).ending(Exit::Killed(Signal::FileTooLarge)), Some(Breach::FileSize(most)));
    }

    #[test]
    fn memory_outranks_time() {
        let both = exited(0).taking(Some(2400), 2400).peaking(Bytes::mib(300));
        check(both, Some(Breach::Memory(Bytes::mib(256))));
    }

    #[test]
    fn the_wall_clock_tells_sleepers_from_workers() {
        let stopped = |cpu_ms| exited(0).stopped_for(Stop::Wall).taking(cpu_ms, 5000);
        check(stopped(Some(3)), Some(Breach::Idle(Duration::from_secs(5))));
        check(stopped(Some(1500)), Some(Breach::StillRunning(Duration::from_secs(5))));
        let starved = stopped(Some(300)).queued_for(4000);
        check(starved, Some(Breach::StillRunning(Duration::from_secs(5))));
        check(stopped(None), Some(Breach::WallTime(Duration::from_secs(2))));
        check(exited(0).taking(None, 2100), Some(Breach::WallTime(Duration::from_secs(2))));
    }
}
