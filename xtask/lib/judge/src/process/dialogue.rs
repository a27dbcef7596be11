//! Two programs talking through us, so that we can keep a transcript and control the endings.
//!
//! When a solution fails, the end of its output is held back until the partner asks for more. A
//! partner that rejects without asking has rejected what it heard, however long it took. That
//! makes "who went wrong first" a matter of cause and effect instead of a race.

use super::relay::{Relay, Side, Transcript};
use super::supervise::{Activity, Os, Watched};
use super::{Conversation, Dialogue, Exit, Limits, Run, Stop, machine};
use anyhow::{Context, Result};
use std::fs::File;
use std::process::Stdio;
use std::time::{Duration, Instant};

/// A dialogue is lively if something was said this recently.
const LIVELY: Duration = Duration::from_millis(100);
/// A lively dialogue spends wall time on hand-overs, so it may take this many backstops.
const LIVELY_BACKSTOPS: u32 = 5;
/// Where the system does not tell what a program waits for, it is taken to want input after this.
const PATIENCE: Duration = Duration::from_secs(1);

pub(crate) fn converse<O: Os>(os: &mut O, dialogue: &Dialogue) -> Result<Conversation> {
    let file = File::create(&dialogue.transcript).context("cannot create the transcript")?;
    let transcript = Transcript::new(file);
    let mut partner = Watched::start(os, &dialogue.partner, Stdio::piped(), Stdio::piped())?;
    let mut solution = Watched::start(os, &dialogue.solution, Stdio::piped(), Stdio::piped())?;
    let (asker, answerer) = (O::child(&mut solution.process), O::child(&mut partner.process));
    let mut queries = Stream::new(Relay::start(asker, answerer, Side::Solution, &transcript)?);
    let mut replies = Stream::new(Relay::start(answerer, asker, Side::Partner, &transcript)?);

    let limits = dialogue.solution.limits;
    let mut partner_first = false;
    let (solution, partner) = loop {
        os.pause(&mut [&mut solution.process, &mut partner.process])?;
        let progress = transcript.progress();
        if solution.run.is_none() {
            let latest = solution.started + limits.wall * LIVELY_BACKSTOPS;
            solution.allow_until(latest.min(progress.last_heard + LIVELY));
            solution.partner_queued = partner.queued();
            partner.allow_until(Instant::now() + dialogue.partner.limits.wall);
        }
        if progress.sent_by_solution > limits.output {
            solution.stop(Stop::Output);
        }
        solution.poll(os)?;
        partner.poll(os)?;

        if let Some(run) = &partner.run {
            partner_first |= queries.relay.is_held();
            if run.exit != dialogue.content {
                solution.stop(Stop::Partner);
            }
            replies.relay.release();
        } else {
            let nothing_to_settle = solution
                .run
                .as_ref()
                .is_some_and(|run| is_blameless(run, &limits) || run.stopped == Some(Stop::Wall));
            if nothing_to_settle || queries.is_end_wanted(os, &solution, &partner) {
                if solution.is_stopped() {
                    partner.stop(Stop::Partner);
                } else {
                    queries.relay.release();
                }
            }
            if replies.is_end_wanted(os, &partner, &solution) {
                replies.relay.release();
            }
        }
        if let (Some(solution), Some(partner)) = (&solution.run, &partner.run) {
            break (solution.clone(), partner.clone());
        }
    };
    os.sweep();
    queries.relay.finish();
    replies.relay.finish();
    // No verdict rests on the transcript, so one that is cut short will do.
    _ = transcript.flush();
    machine::check::<O>(&dialogue.solution, &solution)?;
    machine::check::<O>(&dialogue.partner, &partner)?;
    let progress = transcript.progress();
    Ok(Conversation {
        solution: Run { output_size: progress.sent_by_solution, ..solution },
        partner,
        partner_first,
        partner_spoke: progress.partner_spoke,
        queries: progress.queries(),
        line_left_open: progress.speaking == Some(Side::Solution),
    })
}

fn is_blameless(run: &Run, limits: &Limits) -> bool {
    let within_limits = run.usage.time() <= limits.cpu && run.usage.peak <= Some(limits.memory);
    run.exit == Exit::SUCCESS && run.stopped.is_none() && within_limits
}

/// One direction of the dialogue.
struct Stream {
    relay: Relay,
    /// From when the writer has no more to say.
    ending: Option<Ending>,
}

struct Ending {
    began: Instant,
    reader_last_busy: Instant,
    /// A look at several processes is not taken in an instant, so it takes two that agree.
    reader_was_listening: bool,
}

impl Stream {
    fn new(relay: Relay) -> Self {
        Self { relay, ending: None }
    }

    /// Whether the writer has finished, and the reader can do nothing more until it is told so.
    fn is_end_wanted<O: Os>(&mut self, os: &O, writer: &Watched<O>, reader: &Watched<O>) -> bool {
        let is_drained = self.relay.is_drained();
        let has_finished = is_drained || writer.run.is_some();
        if !has_finished || !self.relay.is_held() || reader.run.is_some() {
            return false;
        }
        let now = Instant::now();
        let fresh = Ending { began: now, reader_last_busy: now, reader_was_listening: false };
        let ending = self.ending.get_or_insert(fresh);
        let activity = os.activity(&reader.process);
        if activity == Activity::Busy {
            ending.reader_last_busy = now;
        }
        let is_listening = is_drained && activity == Activity::Listening;
        let was_listening = std::mem::replace(&mut ending.reader_was_listening, is_listening);
        // A reader that polls is always busy, and must be told before its own time is up.
        let is_overdue = now > ending.began + reader.limits().wall / 2;
        (is_listening && was_listening) || now > ending.reader_last_busy + PATIENCE || is_overdue
    }
}
