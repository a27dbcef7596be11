//! Making a failing input small: by its structure if there is a shape, or else by drawing again.

use super::arena::{Answered, Arena, Tried};
use super::args::Args;
use super::failure::{Draw, Failure, Origin};
use super::reach::quick_time;
use crate::terminal::Busy;
use crate::testbed::{self, GeneratedInput, InputShape, PlainCase, Worker, pool};
use anyhow::Result;
use std::fs;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use xtask_base::cancel::Cancel;
use xtask_judge::{Breach, Cause, Hint, Outcome, Role, Round, Verdict};
use xtask_shape::Trial;

const MOST_RUNS: usize = 2000;
/// The reference gets at least this much CPU time, and a solution that takes longer is slow.
const SLOW: Duration = Duration::from_secs(1);
/// Shrinking stops after this many.
const MOST_SLOW_RUNS: usize = 12;

const MOST_DRAWS: usize = 500;
const DRAWS_PER_SIZE: usize = 100;
/// For a failure that is large or slow, where each draw may take seconds.
const COSTLY_DRAWS: usize = 25;
const COSTLY_INPUT_BYTES: u64 = 10_000;

/// Whether shrinking tried all that it knows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shrinking {
    Finished,
    StoppedShort,
}

/// Replaces `best` with smaller failures of its kind as they are found.
pub(crate) fn run(
    arena: &Arena,
    best: &mut Failure,
    origin: &Origin,
    args: &Args,
    cancel: &Cancel,
) -> Result<Shrinking> {
    let progress = Progress {
        busy: Busy::with("shrinking"),
        deadline: Instant::now().checked_add(args.shrinking_time()),
    };
    let mut worker = testbed::lone_worker(cancel)?;
    let shrinking = match (&arena.testbed.shape, origin) {
        (Some(shape), _) => {
            let is_swept = matches!(origin, Origin::Round { draw: Draw::Swept, .. });
            let is_minimal = |input: &[u8]| is_swept && is_one_tiny_test(shape, input);
            by_structure(arena, shape, &mut worker, best, &is_minimal, &progress)?
        }
        (None, Origin::Round { draw: Draw::Random(round), .. }) => {
            by_drawing(arena, best, *round, args.jobs.count(), &progress, cancel)?
        }
        (None, _) => Shrinking::Finished,
    };
    complete(arena, &mut worker, best)?;
    Ok(shrinking)
}

struct Progress {
    busy: Busy,
    deadline: Option<Instant>,
}

impl Progress {
    fn show(&self, best: &Failure, runs: usize) {
        let bytes = best.input_bytes;
        self.busy.update(format!(
            "shrinking: {bytes} bytes after {runs} runs; Ctrl-C keeps what it has"
        ));
    }

    fn is_out_of_time(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}

/// If a sweep has come to such an input, the shorter ones have passed already.
fn is_one_tiny_test(shape: &InputShape, input: &[u8]) -> bool {
    let has_long_number = input.windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit));
    let tests = || shape.shape.tests_in(&String::from_utf8_lossy(input)).map_or(1, |it| it.len());
    !has_long_number && tests() == 1
}

fn by_structure(
    arena: &Arena,
    shape: &InputShape,
    worker: &mut Worker,
    best: &mut Failure,
    is_minimal: &dyn Fn(&[u8]) -> bool,
    progress: &Progress,
) -> Result<Shrinking> {
    let Some(case) = &best.case else { return Ok(Shrinking::Finished) };
    let mut shrinking = Shrinking::Finished;
    let input = fs::read(&case.input)?;
    if is_minimal(&input) {
        return Ok(shrinking);
    }
    let mut runs = 0;
    let mut slow_runs = 0;
    let mut attempt = |candidate: &[u8]| -> Result<Trial> {
        if runs == MOST_RUNS || slow_runs == MOST_SLOW_RUNS || progress.is_out_of_time() {
            shrinking = Shrinking::StoppedShort;
            return Ok(Trial::Stop);
        }
        runs += 1;
        progress.show(best, runs);
        let input = worker.write_input(candidate)?;
        let Candidate { failure, was_slow } = try_candidate(arena, worker, input, best)?;
        slow_runs += usize::from(was_slow);
        let Some(failure) = failure else { return Ok(Trial::Passes) };
        *best = failure;
        Ok(if is_minimal(candidate) { Trial::Stop } else { Trial::Fails })
    };
    let mut result = Ok(());
    let shrunk = shape.shrink(&input, usize::MAX, &mut |candidate| {
        attempt(candidate).unwrap_or_else(|error| {
            result = Err(error);
            Trial::Stop
        })
    });
    // The smallest input is in `best` already, with its outcome.
    shrunk?;
    result.map(|()| shrinking)
}

/// Tries sizes from 1 up to the one that failed, and keeps the shortest failing input.
fn by_drawing(
    arena: &Arena,
    best: &mut Failure,
    failed: Round,
    jobs: usize,
    progress: &Progress,
    cancel: &Cancel,
) -> Result<Shrinking> {
    let largest = usize::from(failed.size);
    let is_quick = matches!(best.outcome.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError);
    let count = if is_quick && best.input_bytes < COSTLY_INPUT_BYTES {
        MOST_DRAWS.min(largest * DRAWS_PER_SIZE)
    } else {
        COSTLY_DRAWS
    };
    let size = |index: usize| (1 + index * largest / count) as u8;
    let first = Failure::new(best.outcome.clone(), None)?;
    let shortest = AtomicU64::new(best.input_bytes);
    let draw = |worker: &mut Worker, index: usize| {
        let round = Round { seed: failed.seed.wrapping_add(1 + index as u64), size: size(index) };
        match arena.testbed.generate(worker, round)? {
            GeneratedInput::File(input) if input.metadata()?.len() < shortest.load(Relaxed) => {
                Ok(try_candidate(arena, worker, input, &first)?.failure)
            }
            _ => Ok(None),
        }
    };
    let mut best_size = failed.size;
    pool::in_order(jobs, count, cancel, draw, |index, failure| {
        if let Some(failure) = failure.filter(|failure| failure.input_bytes < best.input_bytes) {
            shortest.store(failure.input_bytes, Relaxed);
            best_size = size(index);
            *best = failure;
        }
        progress.show(best, index + 1);
        let is_over = size(index + 1) > best_size || progress.is_out_of_time();
        Ok(if is_over { Break(()) } else { Continue(()) })
    })?;
    Ok(if progress.is_out_of_time() { Shrinking::StoppedShort } else { Shrinking::Finished })
}

/// What came of a smaller input.
#[derive(Default)]
struct Candidate {
    /// Only if the input is legal, and the failure is of the known kind.
    failure: Option<Failure>,
    was_slow: bool,
}

fn try_candidate(
    arena: &Arena,
    worker: &mut Worker,
    input: PathBuf,
    known: &Failure,
) -> Result<Candidate> {
    if arena.testbed.run_validator(worker, &input)?.is_some() {
        return Ok(Candidate::default());
    }
    let needs_answer = known.outcome.verdict() == Verdict::WrongAnswer;
    let case = if needs_answer && arena.testbed.has(Role::Reference) {
        match arena.answer(worker, input, patience(arena))? {
            Answered::Case(case, _) => case,
            Answered::GaveUp(_) => return Ok(Candidate { failure: None, was_slow: true }),
            Answered::Illegal(_) | Answered::Crashed(_) => return Ok(Candidate::default()),
        }
    } else {
        PlainCase::new(input, None)
    };
    let outcome = arena.judge(worker, &case)?;
    let was_slow = outcome.verdict() == Verdict::TimeLimit
        || outcome.usage.is_some_and(|usage| usage.time() > SLOW);
    let mut failure = None;
    if known.is_like(&outcome) && !is_near_miss(&outcome) && !is_skipped(arena, worker, &case)? {
        failure = Some(Failure::new(outcome, Some(&case))?);
    }
    Ok(Candidate { failure, was_slow })
}

/// A crash needs no answer, but the reference may know that its input is illegal.
fn is_skipped(arena: &Arena, worker: &mut Worker, case: &PlainCase) -> Result<bool> {
    if case.answer.is_some() || !arena.testbed.has(Role::Reference) {
        return Ok(false);
    }
    let patience = arena.answer_times().map_or(SLOW, |[shortest, _]| quick_time(shortest));
    Ok(matches!(arena.answer(worker, case.input.clone(), Some(patience))?, Answered::Illegal(_)))
}

/// A case that is only just too slow would pass on another day.
fn is_near_miss(outcome: &Outcome) -> bool {
    const CLEAR_MARGIN: f64 = 1.15;
    match (&outcome.cause, outcome.usage) {
        (Cause::Breach(Breach::CpuTime(limit)), Some(usage)) => {
            usage.time() < limit.mul_f64(CLEAR_MARGIN)
        }
        _ => false,
    }
}

/// Gives a crash its answer, and any failure the overflow that may lie behind it.
fn complete(arena: &Arena, worker: &mut Worker, best: &mut Failure) -> Result<()> {
    let Some(case) = best.case.clone() else { return Ok(()) };
    let case = arena.with_answer(worker, case, patience(arena))?;
    let mut outcome = best.outcome.clone();
    if matches!(outcome.verdict(), Verdict::WrongAnswer | Verdict::RuntimeError)
        && let Tried { overflow: Some(panic), .. } = arena.judge_guarded(worker, &case)?
    {
        outcome.hints.push(Hint::Overflow(Box::new(panic)));
    }
    *best = Failure::new(outcome, Some(&case))?;
    Ok(())
}

/// `None` stands for the jury's time limit: if the user has set one, or if the reference has not
/// shown its speed yet.
fn patience(arena: &Arena) -> Option<Duration> {
    let [_, longest] = arena.answer_times()?;
    let has_own_limit = arena.testbed.setup.rules.jury_time_limit.is_some();
    if has_own_limit { None } else { Some(SLOW.max(longest * 2)) }
}
