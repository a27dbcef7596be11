//! Which inputs are tried: the patterns, the corners, a burst of small ones, and then a climb from
//! the slowest. Any time that is left goes to mixing the slowest. A stage is reached only if nothing
//! has failed.

use super::growth::{self, Growth};
use super::log::ProbeLog;
use super::print::Table;
use super::stage::{Stage, StageProgress};
use super::trial::{Coverage, Maker, Probed, Prober, Repeats};
use crate::commands::inputs::FIRST_ROUND;
use crate::terminal::Busy;
use crate::testbed::{self, Worker, pool};
use anyhow::Result;
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};
use xtask_judge::{Role, Round};
use xtask_shape::Design;

/// How many inputs a generator is asked for.
const GENERATED_INPUTS: u64 = 5;
const MOST_FAILURES: usize = 3;
/// The burst takes these sizes by turns.
const BURST_SIZES: [u8; 10] = [1, 3, 6, 10, 2, 15, 5, 25, 8, 50];
const BURST_INPUTS: usize = 400;
/// A stage after the patterns, or a step of the climb, ends after this long, once it has run its least number of inputs.
const STAGE_TIME: Duration = Duration::from_millis(1200);
/// The climb goes on from an input that is slower by this factor and this margin.
const CLEAR_FACTOR: f64 = 1.2;
const CLEAR_MARGIN: Duration = Duration::from_millis(3);

/// This many of the slowest designs are mixed, to give this many new ones at a time.
const PARENTS: usize = 6;
const BROOD: u64 = 24;

pub(crate) struct Search<'a> {
    prober: &'a Prober<'a>,
    table: &'a Table,
    jobs: usize,
    log: ProbeLog,
    /// The slowest first.
    slowest_designs: Vec<(Duration, Design)>,
    /// When the time that was asked for ends.
    deadline: Option<Instant>,
    /// The places of the overflows that have been shown.
    overflows: Vec<String>,
    has_measured_growth: bool,
    busy: Busy,
}

/// The inputs that each get a row.
pub(crate) fn listed(prober: &Prober) -> Vec<Maker> {
    let patterns = prober.testbed.shape.iter().flat_map(|shape| shape.shape.patterns());
    let mut makers: Vec<_> = patterns.map(|pattern| Design::from(pattern).into()).collect();
    if prober.testbed.has(Role::Generator) {
        makers.extend(
            (1..=GENERATED_INPUTS).map(|seed| Maker::Generator(Round { seed, ..FIRST_ROUND })),
        );
    }
    makers
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        prober: &'a Prober,
        table: &'a Table,
        jobs: usize,
        time: Option<Duration>,
    ) -> Self {
        Self {
            prober,
            table,
            jobs,
            log: ProbeLog::default(),
            slowest_designs: Vec::new(),
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            overflows: Vec::new(),
            has_measured_growth: false,
            busy: Busy::with("probing"),
        }
    }

    pub(crate) fn only(mut self, listed: &[Maker]) -> Result<ProbeLog> {
        self.stage(Stage::Patterns, listed)?;
        Ok(self.log)
    }

    pub(crate) fn beyond(mut self, listed: &[Maker]) -> Result<ProbeLog> {
        self.stage(Stage::Patterns, listed)?;
        if let Some(shape) = &self.prober.testbed.shape {
            let corners: Vec<_> = shape.shape.corners().into_iter().map(Maker::from).collect();
            self.stage(Stage::Corners, &corners)?;
            let rounds = (1..).zip(BURST_SIZES.into_iter().cycle().take(BURST_INPUTS));
            let burst: Vec<_> =
                rounds.map(|(seed, size)| Maker::Shape(Round { seed, size })).collect();
            self.stage(Stage::Burst, &burst)?;
            self.climb()?;
        }
        self.breed()?;
        Ok(self.log)
    }

    fn stage(&mut self, stage: Stage, makers: &[Maker]) -> Result<()> {
        let mut progress = StageProgress::default();
        self.run(stage, makers, &mut progress)?;
        self.close(stage, &progress)
    }

    fn close(&self, stage: Stage, progress: &StageProgress) -> Result<()> {
        if self.log.summary.failed == 0 { self.table.stage(stage, progress) } else { Ok(()) }
    }

    fn climb(&mut self) -> Result<()> {
        let mut progress = StageProgress::default();
        let mut to_beat = None;
        while let Some((time, design)) = self.slowest_designs.first().cloned()
            && to_beat.is_none_or(|to_beat| time > to_beat)
        {
            let neighbours = self.prober.shape().shape.neighbours(&design);
            let makers: Vec<_> = neighbours.into_iter().map(Maker::from).collect();
            self.run(Stage::Climb, &makers, &mut progress)?;
            to_beat = Some(time.mul_f64(CLEAR_FACTOR) + CLEAR_MARGIN);
        }
        self.close(Stage::Climb, &progress)
    }

    /// Without a shape, all that can change is the generator's seed.
    fn breed(&mut self) -> Result<()> {
        let mut progress = StageProgress::default();
        let mut seeds = GENERATED_INPUTS + 1..;
        while self.has_time_left() && self.log.summary.failed == 0 {
            let makers: Vec<_> = seeds
                .by_ref()
                .take(BROOD as usize)
                .filter_map(|seed| self.offspring(seed))
                .collect();
            if makers.is_empty() {
                break;
            }
            self.run(Stage::Breeding, &makers, &mut progress)?;
        }
        self.close(Stage::Breeding, &progress)
    }

    fn offspring(&self, seed: u64) -> Option<Maker> {
        let parents = &self.slowest_designs;
        if self.prober.testbed.has(Role::Generator)
            && (parents.is_empty() || seed.is_multiple_of(2))
        {
            return Some(Maker::Generator(Round { seed, ..FIRST_ROUND }));
        }
        let parent = |index: u64| Some(&parents[(index as usize).checked_rem(parents.len())?].1);
        let design =
            self.prober.shape().shape.offspring([parent(seed)?, parent(seed / BROOD)?], seed);
        Some(Maker::Design(design, seed))
    }

    fn has_time_left(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() < deadline)
    }

    fn run(&mut self, stage: Stage, makers: &[Maker], progress: &mut StageProgress) -> Result<()> {
        if self.log.summary.failed > 0 {
            return Ok(());
        }
        let (repeats, least_inputs) = match stage {
            Stage::Patterns => (Repeats::Run, usize::MAX),
            Stage::Corners => (Repeats::LeaveOut, 8),
            Stage::Burst => (Repeats::LeaveOut, 20),
            Stage::Climb => (Repeats::LeaveOut, 6),
            Stage::Breeding => (Repeats::LeaveOut, 0),
        };
        let started = Instant::now();
        let prober = self.prober;
        let probe =
            |worker: &mut Worker, index: usize| prober.probe(worker, &makers[index], repeats);
        pool::in_order(self.jobs, makers.len(), prober.cancel, probe, |_, probed| {
            if let Some(probed) = probed {
                self.take(stage, probed, progress)?;
            }
            let most_failures = if stage == Stage::Patterns { MOST_FAILURES } else { 1 };
            let is_spent = match stage {
                Stage::Breeding => !self.has_time_left(),
                // The corners are few, and all are worth the time if there is some to spare.
                Stage::Corners if self.has_time_left() => false,
                _ => progress.tried >= least_inputs && started.elapsed() >= STAGE_TIME,
            };
            let is_over = is_spent || self.log.summary.failed >= most_failures;
            Ok(if is_over { Break(()) } else { Continue(()) })
        })
    }

    fn take(&mut self, stage: Stage, probed: Probed, progress: &mut StageProgress) -> Result<()> {
        if let Some(panic) = probed.outcome.overflow() {
            if self.overflows.contains(&panic.place) {
                return Ok(());
            }
            self.overflows.push(panic.place.clone());
        }
        self.log.count(&probed);
        self.table.row(stage, &probed, self.growth(&probed)?.as_ref())?;
        self.busy.update(format!("probing: {} inputs", self.log.summary.passed));
        progress.tried += 1;
        if probed.has_failed() || probed.coverage != Coverage::Full {
            return Ok(());
        }
        progress.passed += 1;
        if let Maker::Design(design, _) = &probed.maker
            && self.slowest_designs.iter().all(|(_, known)| known != design)
        {
            let place = self.slowest_designs.partition_point(|(time, _)| *time >= probed.time());
            self.slowest_designs.insert(place, (probed.time(), design.clone()));
            self.slowest_designs.truncate(PARENTS);
        }
        if progress.slowest.as_ref().is_none_or(|slowest| probed.time() > slowest.time()) {
            progress.slowest = Some(probed);
        }
        Ok(())
    }

    /// Only for the first input that is too slow.
    fn growth(&mut self, probed: &Probed) -> Result<Option<Growth>> {
        let (Maker::Design(design, _), Some(count)) = (&probed.maker, &probed.count) else {
            return Ok(None);
        };
        if !probed.is_too_slow() || std::mem::replace(&mut self.has_measured_growth, true) {
            return Ok(None);
        }
        let Prober { testbed, cancel, .. } = self.prober;
        let mut worker = testbed::lone_worker(cancel)?;
        growth::measure(testbed, &mut worker, self.prober.shape(), design, count.clone())
    }
}
