//! When a TLE deserves a second run, and keeping other programs out of that run's way.

use crate::process::{Run, Stop};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

/// A stopped run that worked for more than this part of its time was not just asleep.
const AWAKE_SHARE: f64 = 0.02;

/// What earlier runs have shown of one solution.
#[derive(Default)]
pub struct History {
    /// Whether it has had a TLE with the machine to itself.
    known_slow: AtomicBool,
}

impl History {
    pub(super) fn record_slow(&self) {
        self.known_slow.store(true, Relaxed);
    }
}

/// The workers that share the machine. Each stands in the crowd while it runs a program.
#[derive(Clone)]
pub struct Crowd {
    size: usize,
    floor: Arc<RwLock<()>>,
}

impl Crowd {
    /// For this many workers.
    pub fn of(size: usize) -> Self {
        Self { size, floor: Arc::default() }
    }

    pub(super) fn join(&self) -> RwLockReadGuard<'_, ()> {
        self.floor.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until no other worker runs anything, and keeps it so.
    pub(super) fn clear(&self) -> RwLockWriteGuard<'_, ()> {
        self.floor.write().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether other workers or a slow first start could explain a run's TLE.
pub(crate) fn is_doubtful(run: &Run, crowd: &Crowd, history: &History) -> bool {
    let crowded = crowd.size > 1;
    let is_first = !history.known_slow.load(Relaxed);
    let was_awake = run.usage.time() > run.own_wall().mul_f64(AWAKE_SHARE);
    match run.stopped {
        Some(Stop::Wall) => is_first || (crowded && was_awake),
        Some(_) => is_first && crowded,
        // It ended by itself, so it was a near miss. By the wall clock, a slow start is enough.
        None => crowded || (is_first && run.usage.cpu.is_none()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::made_up::exited;

    /// Whether the run is doubted: alone and in a crowd, and then both again once it is known slow.
    #[track_caller]
    fn check(run: Run, expected: [bool; 4]) {
        let history = History::default();
        let doubts = || [1, 2].map(|size| is_doubtful(&run, &Crowd::of(size), &history));
        let at_first = doubts();
        history.record_slow();
        assert_eq!([at_first, doubts()].concat(), expected);
    }

    #[test]
    fn only_a_tle_with_another_explanation_is_doubted() {
        let stopped = |reason, cpu_ms| exited(0).stopped_for(reason).taking(Some(cpu_ms), 5000);
        check(stopped(Stop::Cpu, 2400), [false, true, false, false]);
        check(stopped(Stop::Wall, 1), [true, true, false, false]);
        check(stopped(Stop::Wall, 1000), [true, true, false, true]);
        check(exited(0).taking(Some(2100), 2100), [false, true, false, true]);
        check(exited(0).taking(None, 2200), [true, true, false, true]);
    }
}
