//! The limits that a problem's rules put on each kind of program.

use crate::model::{Cause, Exit, Hint, LastWords, Rules, Signal};
use crate::process::{Limits, Run};
use std::time::Duration;
use xtask_base::units::Bytes;

pub(crate) fn for_solution(rules: &Rules) -> Limits {
    Limits {
        cpu: rules.time_limit,
        wall: rules.time_limit * 2 + Duration::from_secs(1),
        memory: rules.memory_limit,
        stack: rules.stack_limit,
        output: rules.output_limit,
    }
}

/// Roomy, since they only have to catch a jury program that has gone wrong.
pub(crate) fn for_jury(rules: &Rules) -> Limits {
    let usual = Duration::from_secs(10).max(rules.time_limit * 2);
    let time = rules.jury_time_limit.unwrap_or(usual);
    Limits {
        cpu: time,
        wall: time,
        memory: rules.memory_limit.max(Bytes::mib(2048)),
        stack: None,
        output: rules.output_limit.max(Bytes::mib(256)),
    }
}

/// For a crash that the system's cap on the stack may have caused.
pub(crate) fn stack_hint(cause: &Cause, run: &Run) -> Option<Hint> {
    let Cause::Crash(crash) = cause else { return None };
    let may_be_overflow = crash.last_words == Some(LastWords::StackOverflow)
        || crash.exit == Exit::Killed(Signal::SegmentationFault);
    if may_be_overflow { run.stack_cap.map(Hint::StackCapped) } else { None }
}

/// How much memory a jury program may take.
pub fn jury_memory(rules: &Rules) -> Bytes {
    for_jury(rules).memory
}
