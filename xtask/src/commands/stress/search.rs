//! Playing rounds until one fails or the budget is spent.

use super::arena::{Answered, Arena, Tried};
use super::args::{Args, Budget};
use super::failure::Failure;
use super::findings::{Ceiling, Coverage, Origin, Pass};
use super::print;
use super::reach::{Reach, SMALL_SIZE};
use crate::cancel::{Cancel, is_cancelled};
use crate::commands::inputs;
use crate::model::{Hint, Outcome, Role, Round, Verdict};
use crate::terminal::{self, Stream};
use crate::testbed::{Made, PlainCase, Worker, pool};
use anyhow::Result;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// Sizes rise from the least to the largest over this many rounds, and are scattered after that.
/// A generator's failure is hard to make small, so its sizes rise slowly.
const RAMP_WITH_SHAPE: usize = 30;
const RAMP_WITHOUT_SHAPE: usize = 100;

struct Search<'a> {
    arena: &'a Arena<'a>,
    reach: Mutex<Reach>,
}

enum Played {
    Passed(Pass),
    /// The shape made an input that the validator rejects. With that FAIL.
    Skipped(Box<Outcome>),
    Failed(Box<Failure>),
}

/// Gives the first failure. If there is none, it prints how far the search went.
pub fn run(
    arena: &Arena,
    sizes: RangeInclusive<u8>,
    reach: Reach,
    args: &Args,
    cancel: &Cancel,
) -> Result<Option<(Origin, Failure)>> {
    let (count, time) = match args.budget() {
        Budget::Rounds(count) => (count, Duration::MAX),
        Budget::Time(time) => (usize::MAX, time),
    };
    let seed = args.seed.unwrap_or_else(inputs::random_seed);
    let ramp = if arena.testbed.shape.is_some() { RAMP_WITH_SHAPE } else { RAMP_WITHOUT_SHAPE };
    let round = |index: usize| Round {
        seed: seed.wrapping_add(index as u64),
        size: size_of(index, count.min(ramp), &sizes),
    };
    let search = Search { arena, reach: Mutex::new(reach) };
    let testbed = arena.testbed;
    let mut coverage = Coverage::new(
        testbed.subject(&testbed.solutions[0]),
        seed,
        testbed.setup.rules.time_limit,
        *sizes.start(),
    );
    let mut found = None;
    let mut last_rejection = None;

    let started = Instant::now();
    let busy = terminal::Busy::with("searching");
    let play = |worker: &mut Worker, index| search.play(worker, round(index));
    let searched = pool::in_order(args.jobs.count(), count, cancel, play, |index, played| {
        let round = round(index);
        let origin = Origin::Round { number: index + 1, round };
        match played {
            Played::Passed(pass) => coverage.count(round, pass),
            Played::Skipped(rejection) => {
                coverage.skipped += 1;
                last_rejection = Some((origin, *rejection));
            }
            Played::Failed(failure) => found = Some((origin, *failure)),
        }
        busy.update(format!("searching: {} rounds, size {}", index + 1, round.size));
        Ok(if found.is_some() || started.elapsed() >= time { Break(()) } else { Continue(()) })
    });
    drop(busy);
    match searched {
        // After Ctrl-C, how far it went is still worth showing.
        Err(error) if !is_cancelled(&error) || coverage.rounds == 0 => return Err(error),
        _ if found.is_some() => return Ok(found),
        _ => {}
    }
    if coverage.rounds == 0
        && let Some((origin, rejection)) = last_rejection
    {
        let failure = Failure::new(rejection.with_hint(Hint::EveryInputRejected), None)?;
        return Ok(Some((origin, failure)));
    }
    coverage.elapsed = started.elapsed();
    coverage.ceiling = search.reach().ceiling.take();
    let has_checked = coverage.checked > 0;
    Stream::Stdout.print(|out| print::write_coverage(out, &coverage))?;
    print::print_warnings(&args.rerun(), &coverage);
    if !has_checked {
        terminal::warning("answers were not checked, only crashes and limits");
        terminal::help(arena.how_to_check());
    }
    Ok(None)
}

impl Search<'_> {
    fn play(&self, worker: &mut Worker, round: Round) -> Result<Played> {
        let testbed = self.arena.testbed;
        let input = match testbed.generate(worker, round)? {
            Made::File(input) => input,
            Made::Failed(outcome) => return failed(outcome, None),
        };
        if !testbed.has(Role::Generator) {
            if let Some(rejection) = testbed.run_validator(worker, &input)? {
                if !rejection.rejects_input() {
                    return failed(rejection, Some(&PlainCase::new(input, None)));
                }
                return Ok(Played::Skipped(Box::new(rejection)));
            }
        } else if let Some(objection) = testbed.validate(worker, &input)? {
            return failed(objection, Some(&PlainCase::new(input, None)));
        }
        let case = match self.answer(worker, input.clone(), round.size)? {
            Answered::Case(case, _) => case,
            Answered::GaveUp(failure) | Answered::Crashed(failure) => {
                return failed(failure, Some(&PlainCase::new(input, None)));
            }
        };
        let Tried { outcome, overflow } = self.arena.judge_guarded(worker, &case)?;
        if !outcome.verdict().is_pass() {
            return failed(outcome, Some(&case));
        }
        Ok(Played::Passed(Pass {
            is_checked: outcome.verdict() == Verdict::Accepted,
            time: outcome.usage.map(|usage| usage.time()).unwrap_or_default(),
            overflow,
        }))
    }

    /// The case has no answer where the input is beyond the reference.
    fn answer(&self, worker: &mut Worker, input: PathBuf, size: u8) -> Result<Answered> {
        let unanswered = || Ok(Answered::Case(PlainCase::new(input.clone(), None), Duration::ZERO));
        if !self.arena.testbed.has(Role::Reference) || !self.reach().covers(size) {
            return unanswered();
        }
        let patience = self.reach().patience();
        let answered = self.arena.answer(worker, input.clone(), patience)?;
        let mut reach = self.reach();
        match answered {
            Answered::Case(_, time) => reach.answered(size, time),
            Answered::GaveUp(_) => {
                reach.was_slow(size);
                if !reach.is_hopeless() {
                    return unanswered();
                }
            }
            // A brute force may well assume a small input, but on a small one it is broken.
            Answered::Crashed(failure) if size > SMALL_SIZE && !reach.is_hopeless() => {
                reach.lower(size - 1, Ceiling::Crashed(Box::new(failure)));
                return unanswered();
            }
            Answered::Crashed(_) => {}
        }
        Ok(answered)
    }

    fn reach(&self) -> MutexGuard<'_, Reach> {
        self.reach.lock().expect("no worker panics")
    }
}

fn failed(outcome: Outcome, case: Option<&PlainCase>) -> Result<Played> {
    Ok(Played::Failed(Box::new(Failure::new(outcome, case)?)))
}

/// Small sizes come up most, since they are quick and their failures are easy to read.
fn size_of(index: usize, ramp_rounds: usize, sizes: &RangeInclusive<u8>) -> u8 {
    /// Its multiples spread evenly without repeating.
    const GOLDEN_RATIO: f64 = 0.618_033_988_75;
    let ramp = ramp_rounds.max(2) - 1;
    let fraction =
        if index <= ramp { index as f64 / ramp as f64 } else { index as f64 * GOLDEN_RATIO % 1.0 };
    sizes.start() + (f64::from(sizes.end() - sizes.start()) * fraction * fraction).round() as u8
}

#[cfg(test)]
mod tests {
    use super::size_of;
    use std::collections::BTreeSet;

    #[test]
    fn sizes_rise_from_one_to_the_largest_and_then_cover_all() {
        for count in [2, 10, 100] {
            let sizes: Vec<_> = (0..count).map(|index| size_of(index, count, &(1..=40))).collect();
            assert!(sizes.is_sorted() && sizes[0] == 1 && sizes[count - 1] == 40, "{sizes:?}");
        }
        let sizes: BTreeSet<_> = (0..1000).map(|index| size_of(index, 100, &(1..=100))).collect();
        assert!(sizes.into_iter().eq(1..=100));
    }
}
