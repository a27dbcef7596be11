//! Playing rounds until one fails or the budget is spent.
//!
//! Rounds are played in legs. Within a leg the reach is fixed, and the leg ends at the first round
//! that changes it. So what is played and compared does not depend on the number of jobs.

use super::arena::Arena;
use super::args::{Args, Budget};
use super::failure::{Failure, Origin};
use super::log::SearchLog;
use super::reach::{Reach, Waiting};
use super::round::{self, Asked, Played};
use super::schedule::Schedule;
use crate::terminal::Busy;
use crate::testbed::{Worker, pool};
use anyhow::Result;
use std::ops::ControlFlow::{Break, Continue};
use std::time::Instant;
use xtask_base::cancel::{Cancel, is_cancelled};
use xtask_judge::{Hint, Outcome, Round};

/// After this many illegal inputs in a row, no legal one is expected.
const MOST_SKIPS_IN_A_ROW: usize = 500;

pub(crate) enum Ending {
    Found(Origin, Failure),
    Passed(SearchLog),
}

struct Search {
    budget: Budget,
    started: Instant,
    reach: Reach,
    log: SearchLog,
    next: usize,
    found: Option<(Origin, Failure)>,
    last_skip: Option<(Origin, Outcome)>,
    skips_in_a_row: usize,
}

pub(crate) fn run(
    arena: &Arena,
    schedule: &Schedule,
    args: &Args,
    cancel: &Cancel,
) -> Result<Ending> {
    let is_patient = args.size.is_some() || arena.testbed.setup.rules.jury_time_limit.is_some();
    let waiting = match args.budget() {
        _ if is_patient => Waiting::Always,
        Budget::Rounds(_) => Waiting::AtFirst,
        Budget::Time(_) => Waiting::Briefly,
    };
    let mut search = Search {
        budget: args.budget(),
        started: Instant::now(),
        reach: Reach::new(waiting),
        log: SearchLog::default(),
        next: 0,
        found: None,
        last_skip: None,
        skips_in_a_row: 0,
    };
    let busy = Busy::with("searching");
    loop {
        match search.leg(arena, schedule, args.jobs.count(), &busy, cancel) {
            // After Ctrl-C, how far it went is still worth showing.
            Err(error) if is_cancelled(&error) && search.log.rounds > 0 => break,
            Err(error) => return Err(error),
            Ok(()) if search.is_over() => break,
            Ok(()) => {}
        }
    }
    search.log.elapsed = search.started.elapsed();
    Ok(match (search.found, search.last_skip) {
        (Some((origin, failure)), _) => Ending::Found(origin, failure),
        (None, Some((origin, skip))) if search.log.rounds == 0 => {
            Ending::Found(origin, Failure::new(skip.with_hint(Hint::EveryInputRejected), None)?)
        }
        (None, _) => Ending::Passed(search.log),
    })
}

impl Search {
    fn leg(
        &mut self,
        arena: &Arena,
        schedule: &Schedule,
        jobs: usize,
        busy: &Busy,
        cancel: &Cancel,
    ) -> Result<()> {
        let first = self.next;
        let reach = self.reach.clone();
        let play = |worker: &mut Worker, offset: usize| {
            let index = first + offset;
            let round = schedule.round(index);
            let is_only_size = schedule.sizes.start() == schedule.sizes.end();
            if is_only_size || schedule.is_ramp(index) || reach.is_worth_playing(index, round) {
                round::play(arena, &reach, worker, round)
            } else {
                Ok(Played::LeftOut)
            }
        };
        pool::in_order(jobs, usize::MAX, cancel, play, |_, played| {
            let round = schedule.round(self.next);
            self.next += 1;
            let has_learnt = self.take(round, played);
            busy.update(format!("searching: {} rounds", self.log.rounds));
            Ok(if has_learnt || self.is_over() { Break(()) } else { Continue(()) })
        })
    }

    /// Says whether the reach has changed.
    fn take(&mut self, round: Round, played: Played) -> bool {
        let origin = Origin::Round { number: self.log.rounds + 1, round };
        let pass = match played {
            Played::LeftOut => return false,
            Played::Failed(failure) => {
                self.found = Some((origin, *failure));
                return false;
            }
            Played::Skipped(skip) => {
                self.log.skipped += 1;
                self.skips_in_a_row += 1;
                let is_news = skip.is_reference_skip() && !self.reach.skips;
                self.reach.skips |= is_news;
                self.last_skip = Some((origin, *skip));
                return is_news;
            }
            Played::Passed(pass) => pass,
        };
        self.skips_in_a_row = 0;
        self.log.count(round, &pass);
        let scale = pass.input.scale;
        match pass.reference {
            Asked::Not => false,
            Asked::Answered { time, .. } => self.reach.answered(round, scale, time),
            Asked::GaveUp(failure) => {
                let has_learnt = self.reach.gave_up(round, scale);
                if self.reach.is_hopeless() {
                    self.found = Some((origin, *failure));
                }
                has_learnt
            }
            Asked::Crashed(failure) => {
                self.log.reference_crash = Some(failure);
                self.reach.gave_up(round, scale)
            }
        }
    }

    fn is_over(&self) -> bool {
        let is_spent = match self.budget {
            Budget::Rounds(rounds) => self.log.rounds >= rounds,
            Budget::Time(time) => self.started.elapsed() >= time,
        };
        is_spent || self.found.is_some() || self.skips_in_a_row >= MOST_SKIPS_IN_A_ROW
    }
}
