//! Playing turns until one fails or the budget is spent.
//!
//! Turns are played in legs. Within a leg the reach is fixed, and the leg ends at the first turn
//! that changes it. So what is played and compared does not depend on the number of jobs.

use super::agenda::{self, Agenda, Turn, Went};
use super::arena::Arena;
use super::args::{Args, Budget};
use super::failure::{Draw, Failure, Origin};
use super::log::SearchLog;
use super::reach::{Reach, Waiting};
use super::round::{Asked, Pass, Played, Player};
use super::schedule::Schedule;
use crate::terminal::Busy;
use crate::testbed::{Worker, pool};
use anyhow::Result;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};
use xtask_base::cancel::{Cancel, is_cancelled};
use xtask_base::error::fixable;
use xtask_judge::{Hint, Outcome, Round};
use xtask_shape::Packer;

/// After this many illegal random inputs in a row, no legal one is expected.
const MOST_SKIPS_IN_A_ROW: usize = 500;
/// A pack should take the solution this share of its limit at most, and the reference this long.
const PACK_SHARE_OF_LIMIT: f64 = 0.125;
const PACK_TIME: Duration = Duration::from_millis(300);

pub(crate) enum Ending {
    Found(Origin, Failure),
    Passed(SearchLog),
}

struct Search<'a> {
    arena: &'a Arena<'a>,
    schedule: &'a Schedule,
    packer: Option<&'a Packer<'a>>,
    args: &'a Args,
    started: Instant,
    reach: Reach,
    agenda: Agenda<'a>,
    log: SearchLog,
    found: Option<(Origin, Failure)>,
    last_skip: Option<(Origin, Outcome)>,
    skips_in_a_row: usize,
}

/// What follows a turn.
enum Sequel {
    GoOn,
    /// The reach has changed.
    NewLeg,
    /// These turns take its place.
    Again(Vec<Turn>),
    /// It could not be checked, so nothing more can be claimed of the sweep.
    EndOfSweep,
}

pub(crate) fn run(
    arena: &Arena,
    schedule: &Schedule,
    args: &Args,
    cancel: &Cancel,
) -> Result<Ending> {
    let budget = args.budget();
    let is_patient = args.size.is_some() || arena.testbed.setup.rules.jury_time_limit.is_some();
    let waiting = match budget {
        _ if is_patient => Waiting::Always,
        Budget::Everything => Waiting::Always,
        Budget::Rounds(_) => Waiting::AtFirst,
        Budget::Time(_) => Waiting::Briefly,
    };
    let packer = arena.shape().and_then(|shape| Packer::new(&shape.shape));
    let packer = packer.as_ref();
    if let Budget::Everything = budget {
        let no_shape = || {
            let cause = "--exhaustive goes through a shape, and here a generator makes the inputs";
            fixable(cause, "name a shape with --shape")
        };
        agenda::refuse_what_is_out_of_reach(arena.shape().ok_or_else(no_shape)?, packer)?;
    }
    let mut search = Search {
        arena,
        schedule,
        packer,
        args,
        started: Instant::now(),
        reach: Reach::new(waiting),
        agenda: Agenda::new(arena, schedule, packer, budget),
        log: SearchLog { is_packed: packer.is_some(), ..SearchLog::default() },
        found: None,
        last_skip: None,
        skips_in_a_row: 0,
    };
    match search.play_all(cancel) {
        // After Ctrl-C, how far it went is still worth showing.
        Err(error) if is_cancelled(&error) && search.log.rounds > 0 => {}
        result => result?,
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

impl Search<'_> {
    fn play_all(&mut self, cancel: &Cancel) -> Result<()> {
        let busy = Busy::with("searching");
        let mut turns = Vec::new();
        loop {
            cancel.check()?;
            if turns.is_empty() {
                turns = self.agenda.plan(&self.reach)?;
            }
            self.leg(&mut turns, &busy, cancel)?;
            if self.is_over() {
                return Ok(());
            }
        }
    }

    /// Plays some of the turns, and leaves those that are still to be played.
    fn leg(&mut self, turns: &mut Vec<Turn>, busy: &Busy, cancel: &Cancel) -> Result<()> {
        let jobs = self.args.jobs.count();
        let reach = self.reach.clone();
        let Search { arena, schedule, packer, .. } = *self;
        let player = Player { arena, schedule, packer, reach: &reach };
        let play = |worker: &mut Worker, index: usize| {
            let started = Instant::now();
            Ok((player.play(worker, &turns[index])?, started.elapsed()))
        };
        let mut taken = 0;
        let mut sequel = Sequel::GoOn;
        pool::in_order(jobs, turns.len(), cancel, play, |index, (played, time)| {
            taken = index + 1;
            sequel = self.take(&turns[index], played, time / jobs as u32);
            busy.update(self.log.progress());
            let goes_on = matches!(sequel, Sequel::GoOn) && !self.is_over();
            Ok(if goes_on { Continue(()) } else { Break(()) })
        })?;
        turns.drain(..taken);
        match sequel {
            Sequel::GoOn | Sequel::NewLeg => {}
            Sequel::Again(parts) => _ = turns.splice(..0, parts),
            Sequel::EndOfSweep => {
                turns.retain(|it| !matches!(it, Turn::Swept(_) | Turn::Covered(_)))
            }
        }
        Ok(())
    }

    fn take(&mut self, turn: &Turn, played: Played, time: Duration) -> Sequel {
        let (draw, tests) = match turn {
            Turn::Covered(coverage) => {
                self.log.cover(coverage);
                return Sequel::GoOn;
            }
            Turn::Random(index) => return self.take_random(self.schedule.round(*index), played),
            Turn::Pattern(pattern, size) => (Draw::Pattern(*pattern, *size), 1),
            Turn::Swept(tests) => (Draw::Swept, tests.len()),
            Turn::Packed(tests) => (Draw::Packed, tests.len()),
        };
        let origin = self.origin(draw);
        let went = match played {
            Played::Failed(failure) => return self.end_with(origin, *failure),
            Played::LeftOut => return Sequel::GoOn,
            Played::TooSlowPack => Went::TooHard,
            Played::Skipped(skip) => {
                self.log.skipped += usize::from(tests == 1);
                self.last_skip = Some((origin, *skip));
                Went::Illegal
            }
            Played::Passed(pass) => match pass.reference {
                Asked::GaveUp(failure) if self.args.exhaustive && tests == 1 => {
                    return self.end_with(origin, *failure);
                }
                Asked::GaveUp(_) | Asked::Crashed(_) => Went::TooHard,
                Asked::Not | Asked::Answered { .. } => {
                    self.log.count(draw, tests, &pass);
                    Went::Well { load: self.load(&pass) }
                }
            },
        };
        match (self.agenda.learn(turn, went, time), draw, went) {
            (parts, ..) if !parts.is_empty() => Sequel::Again(parts),
            (_, Draw::Swept, Went::TooHard) => Sequel::EndOfSweep,
            _ => Sequel::GoOn,
        }
    }

    fn take_random(&mut self, round: Round, played: Played) -> Sequel {
        let origin = self.origin(Draw::Random(round));
        let sequel = |has_learnt| if has_learnt { Sequel::NewLeg } else { Sequel::GoOn };
        let pass = match played {
            Played::LeftOut | Played::TooSlowPack => return Sequel::GoOn,
            Played::Failed(failure) => return self.end_with(origin, *failure),
            Played::Skipped(skip) => {
                self.log.skipped += 1;
                self.skips_in_a_row += 1;
                let is_news = skip.is_reference_skip() && !self.reach.skips;
                self.reach.skips |= is_news;
                self.last_skip = Some((origin, *skip));
                return sequel(is_news);
            }
            Played::Passed(pass) => pass,
        };
        self.skips_in_a_row = 0;
        self.log.count(Draw::Random(round), 1, &pass);
        let scale = pass.input.scale;
        sequel(match pass.reference {
            Asked::Not => false,
            Asked::Answered { time, .. } => self.reach.answered(round, scale, time),
            Asked::GaveUp(failure) => {
                let has_learnt = self.reach.gave_up(round, scale);
                if self.reach.is_hopeless() {
                    return self.end_with(origin, *failure);
                }
                has_learnt
            }
            Asked::Crashed(failure) => {
                self.log.reference_crash = Some(failure);
                self.reach.gave_up(round, scale)
            }
        })
    }

    fn origin(&self, draw: Draw) -> Origin {
        Origin::Round { number: self.log.rounds + 1, draw }
    }

    fn end_with(&mut self, origin: Origin, failure: Failure) -> Sequel {
        self.found = Some((origin, failure));
        Sequel::GoOn
    }

    /// The slower program's time, as a share of what it should take for a pack. A program that is
    /// slow to start gets a few times what that takes.
    fn load(&self, pass: &Pass) -> f64 {
        let testbed = self.arena.testbed;
        let limit = testbed.rules_of(&testbed.solutions[0]).time_limit;
        let start_up = self.log.quickest.unwrap_or_default();
        let allowed = limit.mul_f64(PACK_SHARE_OF_LIMIT).max((2 * start_up).min(limit / 2));
        let own = pass.time.div_duration_f64(allowed);
        let (Asked::Answered { time, .. }, Some([shortest, _])) =
            (&pass.reference, self.arena.answer_times())
        else {
            return own;
        };
        own.max(time.div_duration_f64(PACK_TIME.max(3 * shortest)))
    }

    fn is_over(&self) -> bool {
        let is_spent = match self.args.budget() {
            Budget::Rounds(rounds) => self.log.rounds >= rounds,
            // More rounds could only repeat an input, which is worth doing if it was asked for.
            Budget::Time(_) if self.args.duration.is_none() && self.log.has_had_every_input() => {
                true
            }
            Budget::Time(time) => self.started.elapsed() >= time,
            Budget::Everything => self.log.is_sweep_whole(),
        };
        is_spent || self.found.is_some() || self.skips_in_a_row >= MOST_SKIPS_IN_A_ROW
    }
}
