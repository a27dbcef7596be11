//! Judging a solution that talks to an interactor.

use super::breach::breach;
use super::crash::crash;
use super::passes::NEXT_INPUT;
use super::protocol::{self, Feedback};
use super::worker::Judged;
use super::{Task, Worker, evidence, limits};
use crate::model::{Cause, Hint, JuryFault, Outcome, Protocol, Role, Rules, Verdict};
use crate::process::{Conversation, Dialogue, Job, Limits, Program, Stop};
use anyhow::Result;
use std::fs;

impl Worker {
    pub(super) fn judge_dialogue(&mut self, task: &Task, interactor: &Program) -> Result<Judged> {
        let protocol = task.rules.protocol;
        let limits = limits::for_solution(task.rules);
        let jury_limits = limits::for_jury(task.rules);
        let result = self.scratch.empty_file("result")?;
        let files = self.files_for_jury(task, &result)?;
        let transcript = self.scratch.file("transcript");
        let work = self.scratch.empty_folder("work")?;

        let call = protocol::interactor_call(task.rules, interactor, &files);
        let talk = self.runner.converse(Dialogue {
            solution: Job::new(task.solution.clone(), limits, &work).spooling(&self.stderr_file()),
            partner: Job::new(call, jury_limits, &files.feedback),
            content: protocol::accepting_exit(protocol),
            transcript: transcript.clone().into(),
        })?;
        let feedback = Feedback::read(&talk.partner, &files.feedback, None);
        let ruling =
            protocol::ruling(protocol, Role::Interactor, &talk.partner, &jury_limits, feedback);
        let mut outcome = settle(&talk, &limits, ruling);

        // A testlib interactor's success only means that its result is ready to be judged.
        let is_last_pass = !files.feedback.join(NEXT_INPUT).exists();
        if outcome.verdict() == Verdict::Accepted && protocol != Protocol::Kattis && is_last_pass {
            if task.checker.is_some() {
                let rules = Rules { answer_optional: true, ..task.rules.clone() };
                outcome = self.check(&Task { rules: &rules, ..*task }, &result)?;
            } else if fs::metadata(&result).is_ok_and(|file| file.len() > 0) {
                outcome = self.check(task, &result)?;
            }
        }
        outcome.queries = Some(talk.queries);
        if task.wants_evidence_of(&outcome) {
            outcome.evidence.transcript = evidence::end_of(&transcript);
            outcome.evidence.file = Some(transcript);
        }
        Ok(Judged { outcome, run: talk.solution })
    }
}

/// Whose fault a dialogue was: the jury's failure or a rejection that came first, then a broken
/// limit, then a crash, and only then the interactor's later `ruling`.
fn settle(talk: &Conversation, limits: &Limits, ruling: Outcome) -> Outcome {
    let Conversation { solution, partner: interactor, .. } = talk;
    let timed_out = solution.stopped == Some(Stop::Wall);
    let has_ruled = interactor.stopped != Some(Stop::Partner);
    let rejected_first = talk.partner_first && ruling.verdict() == Verdict::WrongAnswer;
    if has_ruled && rejected_first {
        return ruling;
    }
    if has_ruled && ruling.verdict() == Verdict::Fail {
        let gave_up_unheard = interactor.exit == protocol::TESTLIB_FAIL && !talk.partner_spoke;
        return if gave_up_unheard { ruling.with_hint(Hint::RewriteSample) } else { ruling };
    }
    if timed_out && interactor.usage.cpu > Some(solution.own_wall() / 2) {
        return protocol::failure(Role::Interactor, JuryFault::KeptSolutionWaiting, interactor);
    }
    if let Some(breach) = breach(solution, limits) {
        let mut outcome = Outcome::new(Cause::Breach(breach));
        if timed_out && talk.line_left_open {
            outcome.hints.push(Hint::OpenLine);
        } else if timed_out && !has_ruled {
            outcome.hints.push(Hint::Flush);
        }
        return outcome;
    }
    match crash(solution) {
        Some(crash) => Outcome::new(Cause::Crash(crash)),
        None => ruling,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Run;
    use crate::verdict::made_up::{exited, limits};
    use xtask_base::units::Bytes;

    enum First {
        Solution,
        Interactor,
    }

    #[track_caller]
    fn check(solution: Run, partner: Run, first: First, code: &str, hint: Option<Hint>) {
        let jury_limits = limits::for_jury(&Default::default());
        let ruling = protocol::ruling(
            Protocol::Testlib,
            Role::Interactor,
            &partner,
            &jury_limits,
            Feedback::default(),
        );
        let partner_first = matches!(first, First::Interactor);
        let talk = Conversation {
            solution,
            partner,
            partner_first,
            partner_spoke: true,
            line_left_open: false,
            queries: 0,
        };
        let outcome = settle(&talk, &limits(), ruling);
        assert_eq!((outcome.verdict().code(), outcome.hints), (code, Vec::from_iter(hint)));
    }

    #[test]
    fn the_blame_goes_to_whoever_went_wrong_first() {
        check(exited(0), exited(0), First::Solution, "AC", None);
        check(exited(0), exited(1), First::Solution, "WA", None);
        check(exited(101), exited(1), First::Interactor, "WA", None);
        check(exited(101), exited(1), First::Solution, "RE", None);
        check(exited(101), exited(0), First::Interactor, "RE", None);
        check(exited(101), exited(3), First::Solution, "FAIL", None);
        check(exited(0).peaking(Bytes::mib(300)), exited(1), First::Solution, "MLE", None);
    }

    #[test]
    fn a_silent_dialogue_is_the_fault_of_the_side_that_was_busy() {
        let waiting = || exited(0).stopped_for(Stop::Wall).taking(Some(1), 5000);
        let interactor = |cpu_ms| exited(0).stopped_for(Stop::Partner).taking(Some(cpu_ms), 5000);
        check(waiting(), interactor(1), First::Solution, "TLE", Some(Hint::Flush));
        check(waiting(), interactor(4900), First::Solution, "FAIL", None);
        check(waiting().queued_for(4000), interactor(900), First::Solution, "FAIL", None);
    }
}
