//! How jury programs are called, and what their exits mean.

use super::breach::breach;
use super::passes::NEXT_INPUT;
use super::{crash, evidence};
use crate::model::{
    Cause, Crash, Exit, Hint, JuryFault, LastWords, Outcome, Protocol, Role, Rules, Signal, Verdict,
};
use crate::process::{Limits, Program, Run};
use std::path::{Path, PathBuf};

/// Wrong answer, presentation error, dirt, and unexpected end of file.
const TESTLIB_REJECTIONS: [Exit; 4] = [Exit::Code(1), Exit::Code(2), Exit::Code(4), Exit::Code(8)];
pub(crate) const TESTLIB_FAIL: Exit = Exit::Code(3);
const TESTLIB_SCORE: Exit = Exit::Code(7);
/// As in Automake's tests. `common::jury::skip` exits with it.
const SKIP: Exit = Exit::Code(77);
const KATTIS_ACCEPTS: Exit = Exit::Code(42);
const KATTIS_REJECTS: Exit = Exit::Code(43);
/// `return -1`, as Unix and as Windows report it.
const BOJ_REJECTIONS: [Exit; 2] = [Exit::Code(255), Exit::Code(-1)];

/// What a checker or an interactor is pointed at.
pub(crate) struct Files {
    pub input: PathBuf,
    /// The solution's output for a checker; where a testlib interactor writes its result.
    pub output: PathBuf,
    pub answer: PathBuf,
    pub feedback: PathBuf,
}

pub(crate) fn accepting_exit(protocol: Protocol) -> Exit {
    if protocol == Protocol::Kattis { KATTIS_ACCEPTS } else { Exit::SUCCESS }
}

/// A jury program is not run again for a backtrace, so it gives one at once.
pub(crate) fn traced(program: &Program) -> Program {
    program.clone().env("RUST_BACKTRACE", "1")
}

/// Tells `common::jury` which protocol to speak.
pub(crate) fn announce(protocol: Protocol, program: &Program) -> Program {
    traced(program).env("JUDGE_PROTOCOL", protocol.name())
}

pub(crate) fn checker_call(rules: &Rules, checker: &Program, files: &Files) -> Program {
    call(rules.protocol, checker, files, &rules.checker_flags)
}

/// BOJ orders the files its own way for checkers only.
pub(crate) fn interactor_call(rules: &Rules, interactor: &Program, files: &Files) -> Program {
    let protocol = if rules.protocol == Protocol::Boj { Protocol::Testlib } else { rules.protocol };
    call(protocol, interactor, files, &rules.checker_flags)
}

fn call(protocol: Protocol, program: &Program, files: &Files, flags: &[String]) -> Program {
    let program = announce(protocol, program).arg(&files.input);
    let program = match protocol {
        Protocol::Testlib => program.arg(&files.output).arg(&files.answer),
        Protocol::Boj => program.arg(&files.answer).arg(&files.output),
        // Joining nothing adds the trailing separator that the format demands.
        Protocol::Kattis => program.arg(&files.answer).arg(files.feedback.join("")),
    };
    flags.iter().fold(program, Program::arg)
}

/// What a checker or an interactor left besides its exit code.
#[derive(Default)]
pub(crate) struct Feedback {
    said: String,
    wants_next_pass: bool,
}

impl Feedback {
    /// Kattis's message files take the place of stderr, which is then only for debugging.
    pub(crate) fn read(run: &Run, folder: &Path, stdout: Option<&Path>) -> Self {
        let text = |file: &Path| {
            let bytes = evidence::start_of(file).map(|snippet| snippet.bytes).unwrap_or_default();
            String::from_utf8_lossy(&bytes).into_owned()
        };
        let mut messages =
            ["judgemessage.txt", "teammessage.txt"].map(|name| text(&folder.join(name))).to_vec();
        if messages.iter().all(String::is_empty) {
            messages.push(said(run));
        }
        messages.extend(stdout.map(text));
        Self { said: messages.join("\n"), wants_next_pass: folder.join(NEXT_INPUT).exists() }
    }
}

/// The verdict of a checker or an interactor.
pub(crate) fn ruling(
    protocol: Protocol,
    role: Role,
    run: &Run,
    limits: &Limits,
    feedback: Feedback,
) -> Outcome {
    if let Some(failure) = disqualification(role, run, limits) {
        return failure;
    }
    let Feedback { said, wants_next_pass } = feedback;
    let is_score = run.exit == TESTLIB_SCORE || crash::gave_partial_score(run);
    if protocol != Protocol::Kattis && is_score {
        return failure(role, JuryFault::GaveScore, run);
    }
    if run.exit == accepting_exit(protocol) {
        return Outcome::new(Cause::Accepted);
    }
    let crash = crash::ending(run);
    let has_aborted = protocol == Protocol::Boj && crash::may_be_windows_abort(run);
    if is_rejection(protocol, &crash) || has_aborted {
        if wants_next_pass {
            return failure(role, JuryFault::RejectedWithNextPass, run);
        }
        return Outcome::new(Cause::Rejected { by: role, said });
    }
    let crashed = failure(role, JuryFault::Crashed { crash: Box::new(crash), said }, run);
    match run.exit {
        KATTIS_ACCEPTS | KATTIS_REJECTS => crashed.with_hint(Hint::UseKattisProtocol),
        Exit::SUCCESS => crashed.with_hint(Hint::KattisExitCodes),
        _ => crashed,
    }
}

/// Whether a program that ended so meant to say "wrong answer".
fn is_rejection(protocol: Protocol, ending: &Crash) -> bool {
    let exit = &ending.exit;
    match (protocol, &ending.last_words) {
        (Protocol::Kattis, _) => *exit == KATTIS_REJECTS,
        // Most of BOJ's checkers reject by a failed `assert`.
        (Protocol::Boj, Some(LastWords::FailedAssertion(_))) => true,
        (Protocol::Boj, Some(LastWords::Panic(panic))) => panic.is_assertion,
        // An uncaught exception also exits with 1.
        (_, Some(_)) => false,
        (Protocol::Testlib, None) => TESTLIB_REJECTIONS.contains(exit),
        (Protocol::Boj, None) => {
            TESTLIB_REJECTIONS.contains(exit)
                || BOJ_REJECTIONS.contains(exit)
                || *exit == Exit::Killed(Signal::Abort)
        }
    }
}

/// A FAIL, unless the validator accepted the input.
pub(crate) fn objection(protocol: Protocol, run: &Run, limits: &Limits) -> Option<Outcome> {
    if let Some(failure) = disqualification(Role::Validator, run, limits) {
        return Some(failure);
    }
    if run.exit == accepting_exit(protocol) {
        return None;
    }
    let fault = JuryFault::IllegalInput { crash: Box::new(crash::ending(run)), said: said(run) };
    Some(failure(Role::Validator, fault, run))
}

/// A FAIL, unless a generator or a reference ran to a clean end.
pub(crate) fn breakdown(role: Role, run: &Run, limits: &Limits) -> Option<Outcome> {
    if let Some(failure) = disqualification(role, run, limits) {
        return Some(failure);
    }
    let fault = JuryFault::Crashed { crash: Box::new(crash::crash(run)?), said: said(run) };
    Some(failure(role, fault, run))
}

/// The FAIL of a jury program, with its stderr.
pub(crate) fn failure(role: Role, fault: JuryFault, run: &Run) -> Outcome {
    let mut outcome = Outcome::jury_fault(role, fault);
    outcome.evidence.stderr = evidence::stderr_of(&Run { stderr: said(run), ..run.clone() });
    outcome
}

fn said(run: &Run) -> String {
    crash::without_backtrace(&run.stderr).into()
}

/// The FAIL of a jury program whose exit says nothing: it broke a limit, overflowed, or lost a thread.
/// Or it asked for its input to be skipped.
fn disqualification(role: Role, run: &Run, limits: &Limits) -> Option<Outcome> {
    if run.exit == SKIP && matches!(role, Role::Reference | Role::Validator) {
        return Some(failure(role, JuryFault::Skipped, run));
    }
    if let Some(failure) = over_limit(role, run, limits) {
        return Some(failure);
    }
    let has_exited = matches!(run.exit, Exit::SUCCESS | KATTIS_ACCEPTS | KATTIS_REJECTS);
    let crash = if has_exited { crash::dead_thread(run)? } else { crash::ending(run) };
    let has_overflowed = matches!(&crash.last_words, Some(LastWords::Panic(it)) if it.is_overflow);
    let failure =
        failure(role, JuryFault::Crashed { crash: Box::new(crash), said: said(run) }, run);
    if has_overflowed {
        Some(failure.with_hint(Hint::AllowOverflow))
    } else {
        has_exited.then_some(failure)
    }
}

fn over_limit(role: Role, run: &Run, limits: &Limits) -> Option<Outcome> {
    let breach = breach(run, limits)?;
    let mut outcome = failure(role, JuryFault::Breach(breach), run);
    if breach.verdict() == Verdict::TimeLimit {
        outcome.hints.push(Hint::RaiseJuryTimeLimit);
    }
    Some(outcome)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::made_up::{exited, limits};
    use Protocol::{Boj, Kattis, Testlib};

    /// The verdicts of a checker's run under testlib, BOJ and Kattis.
    #[track_caller]
    fn check(run: Run, expected: &str) {
        let rule = |protocol| ruling(protocol, Role::Checker, &run, &limits(), Feedback::default());
        let codes = [Testlib, Boj, Kattis].map(|protocol| rule(protocol).verdict().code());
        assert_eq!(codes.join(" "), expected, "{run:?}");
    }

    #[test]
    fn exits_mean_what_each_protocol_says() {
        check(exited(0), "AC AC FAIL");
        for code in [1, 2, 4, 8] {
            check(exited(code).saying("too long"), "WA WA FAIL");
        }
        for code in [3, 5, 7, 101] {
            check(exited(code), "FAIL FAIL FAIL");
        }
        check(exited(42), "FAIL FAIL AC");
        check(exited(43), "FAIL FAIL WA");
        check(exited(0).ending(Exit::Killed(Signal::SegmentationFault)), "FAIL FAIL FAIL");
    }

    #[test]
    fn only_boj_rejects_by_a_failed_assertion() {
        let aborted = || exited(0).ending(Exit::Killed(Signal::Abort));
        check(aborted().saying("c: c.c:9: main: Assertion `a == b' failed."), "FAIL WA FAIL");
        check(exited(255), "FAIL WA FAIL");
        check(exited(1).saying("  File \"c.py\", line 2\nAssertionError"), "FAIL WA FAIL");
        check(
            exited(101).saying("main panicked at c.rs:1:1:\nassertion failed: a"),
            "FAIL WA FAIL",
        );
        check(aborted().saying("terminate called after throwing 'bad_alloc'"), "FAIL FAIL FAIL");
    }

    #[test]
    fn an_exception_or_a_partial_score_is_no_ruling() {
        check(exited(1).saying("  File \"c.py\", line 2\nIndexError: 3"), "FAIL FAIL FAIL");
        check(exited(1).saying("Exception in thread \"main\" java.lang.Error"), "FAIL FAIL FAIL");
        for code in [0, 1, 50] {
            check(exited(code).saying("partially correct (0) half"), "FAIL FAIL FAIL");
        }
    }

    #[test]
    fn a_death_in_any_thread_or_an_overflow_is_no_ruling() {
        let python = "Exception in thread Thread-1 (main):\n  File \"c.py\", line 2\nNameError: x";
        let overflow = "thread 'a' panicked at c.rs:1:1:\nattempt to add with overflow";
        for (report, code) in
            [python, overflow].into_iter().flat_map(|it| [0, 42, 43].map(|code| (it, code)))
        {
            check(exited(code).saying(report), "FAIL FAIL FAIL");
            let fault = objection(Kattis, &exited(code).saying(report), &limits()).unwrap().cause;
            assert!(matches!(fault, Cause::Jury(_, JuryFault::Crashed { .. })), "{fault:?}");
        }
    }

    #[test]
    fn a_checker_past_its_limit_has_not_ruled() {
        check(exited(0).taking(Some(9000), 9000), "FAIL FAIL FAIL");
    }

    #[test]
    fn a_validator_accepts_only_with_its_protocols_code() {
        let accepts = |protocol, code| objection(protocol, &exited(code), &limits()).is_none();
        assert_eq!([0, 1, 42].map(|code| accepts(Testlib, code)), [true, false, false]);
        assert_eq!([0, 1, 42].map(|code| accepts(Kattis, code)), [false, false, true]);
    }
}
