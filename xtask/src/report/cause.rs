//! Why a verdict was given, in words.

use super::mismatch;
use xtask_base::text;
use xtask_base::units::show_duration;
use xtask_judge::{Breach, Cause, Crash, Exit, JuryFault, LastWords, Outcome, Panic, Signal};

const MOST_CHARACTERS: usize = 300;

/// Like [`describe`], after the pass that failed if there are several.
pub(crate) fn of(outcome: &Outcome) -> Option<String> {
    let cause = describe(&outcome.cause)?;
    Some(match &outcome.evidence.pass {
        Some(pass) => format!("pass {}: {cause}", pass.number),
        None => cause,
    })
}

/// One line, but for a compile error, which has the compiler's whole message. `None` for a plain AC.
fn describe(cause: &Cause) -> Option<String> {
    Some(match cause {
        Cause::Accepted => return None,
        Cause::AcceptedByUser => "not the answer, but an output that you accepted".into(),
        Cause::NoAnswer => "no answer to compare with".into(),
        Cause::NotCompared => "outputs are not compared".into(),
        Cause::Mismatch(mismatch) => mismatch::describe(mismatch),
        Cause::NoOutputFile(name) => format!("did not create {name}"),
        Cause::Rejected { by, said } => summary(said).unwrap_or(format!("rejected by the {by}")),
        Cause::Breach(breach) => describe_breach(*breach),
        Cause::Crash(crash) => describe_crash(crash),
        Cause::Unbuilt(errors) => errors.clone(),
        Cause::Jury(role, fault) => format!("the {role} {}", describe_fault(fault)),
        Cause::Misfit(misfit) => {
            format!("the input does not fit the shape: {}", one_line(&misfit.to_string()))
        }
        Cause::UnreadableCase(reason) => reason.clone(),
        Cause::FileChanged(file) => format!(
            "{} changed while it was being judged; if you did not edit or rebuild it, a program wrote to it",
            text::show_path(file)
        ),
    })
}

pub(crate) fn describe_overflow(panic: &Panic) -> String {
    one_line(&format!("{}, {}", panic.reason, panic.place))
}

fn describe_breach(breach: Breach) -> String {
    match breach {
        Breach::Memory(limit) => format!("used more than {limit}, heap and stack together"),
        Breach::Output(limit) => format!("wrote more than {limit}"),
        Breach::FileSize(limit) => format!("wrote more than {limit} to a file"),
        Breach::CpuTime(limit) => format!("used more than {} of CPU time", show_duration(limit)),
        Breach::WallTime(limit) => {
            format!("took more than {} of wall-clock time", show_duration(limit))
        }
        Breach::StillRunning(time) => format!("was still running after {}", show_duration(time)),
        Breach::Idle(time) => {
            format!("sat idle (asleep or waiting), and was stopped after {}", show_duration(time))
        }
    }
}

pub(crate) fn describe_crash(crash: &Crash) -> String {
    let exit = describe_exit(&crash.exit);
    match &crash.last_words {
        Some(LastWords::StackOverflow) => format!("stack overflow ({exit})"),
        Some(LastWords::Panic(Panic { place, reason, .. })) if !place.contains(".rs:") => {
            format!("{} ({exit})", one_line(&format!("{place}: {reason}")))
        }
        Some(LastWords::Panic(Panic { place, reason, .. })) => {
            format!("{} ({exit})", one_line(&format!("panicked at {place}: {reason}")))
        }
        Some(LastWords::Exception(line) | LastWords::FailedAssertion(line)) => {
            format!("{} ({exit})", one_line(line))
        }
        None if crash.exit == Exit::Killed(Signal::SegmentationFault) => {
            format!("{exit}: a bad memory access or a stack overflow")
        }
        None => exit,
    }
}

fn describe_exit(exit: &Exit) -> String {
    match exit {
        Exit::Code(code @ 0..) => format!("exit code {code}"),
        Exit::Code(code) => format!("exit code {code:#X}"),
        Exit::Killed(Signal::Abort) => "killed by SIGABRT".into(),
        Exit::Killed(Signal::SegmentationFault) => "killed by SIGSEGV".into(),
        Exit::Killed(Signal::FileTooLarge) => "killed by SIGXFSZ".into(),
        Exit::Killed(Signal::Interrupt) => "killed by SIGINT".into(),
        Exit::Killed(Signal::Other(name)) => format!("killed by {name}"),
    }
}

/// What follows the program's name.
fn describe_fault(fault: &JuryFault) -> String {
    match fault {
        JuryFault::Unbuilt(errors) => format!("does not compile\n{errors}"),
        JuryFault::Breach(breach) => describe_breach(*breach),
        JuryFault::Crashed { crash, said } => match (summary(said), &crash.last_words) {
            (Some(said), None | Some(LastWords::StackOverflow)) => {
                format!("failed: {}: {said}", describe_crash(crash))
            }
            _ => format!("failed: {}", describe_crash(crash)),
        },
        JuryFault::IllegalInput { crash, said } => {
            format!("rejects this input: {}", summary(said).unwrap_or(describe_crash(crash)))
        }
        JuryFault::Skipped => "calls this input illegal".into(),
        JuryFault::GaveScore => "gave a score; scores are not supported".into(),
        JuryFault::WantedPass(pass) => {
            format!("wrote nextpass.in for a pass {pass}, which `passes` does not allow")
        }
        JuryFault::RejectedWithNextPass => "rejected the output, and yet wrote nextpass.in".into(),
        JuryFault::NoOutputFile => "did not create its output file".into(),
        JuryFault::KeptSolutionWaiting => "kept the solution waiting past its limit".into(),
    }
}

/// The end of a program's message, on one line. `None` if it said nothing.
fn summary(said: &str) -> Option<String> {
    const MOST_LINES: usize = 4;
    let lines: Vec<_> = said.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    if lines.is_empty() {
        return None;
    }
    Some(one_line(&lines[lines.len().saturating_sub(MOST_LINES)..].join(" | ")))
}

fn one_line(text: &str) -> String {
    text::clip(&text::escape(text), MOST_CHARACTERS)
}
