//! The results as a Markdown table, and the targets that they miss.

use crate::race::{Turn, race};
use crate::racer::Racer;
use anyhow::{Context, Result, ensure};
use std::time::Duration;

/// What a race should show.
#[derive(Clone, Copy)]
pub enum Target {
    TimesAsFast(f64),
    AtMostTimes(f64),
}

/// What a figure with no yardstick should stay under.
#[derive(Clone, Copy)]
pub enum Under {
    Seconds(f64),
    Mebibytes(f64),
    Kilobytes(f64),
    Milliseconds(f64),
    Runs(f64),
    /// A ratio of two times that are too costly to race.
    Times(f64),
}

/// Prints each row as soon as it is measured.
pub struct Table {
    only: Option<String>,
    rows: usize,
    missed: Vec<String>,
}

struct Row {
    work: String,
    beside: String,
    result: String,
    spread: String,
    target: String,
    met: bool,
}

impl Table {
    /// With `only`, it skips the rows whose work does not have that text in its name.
    pub fn start(only: Option<String>) -> Self {
        println!("| work | beside | result | spread | target |\n|---|---|---|---|---|");
        Self { only, rows: 0, missed: Vec::new() }
    }

    /// Checks the two racers, times them, and adds a row for their ratio.
    pub fn race(&mut self, mut ours: Racer, mut yardstick: Racer, target: Target) -> Result<()> {
        if self.wants(&ours.name) {
            let turns = race(&mut ours, &mut yardstick).with_context(|| ours.name.clone())?;
            self.add(Row::of_race(&ours.name, &yardstick.name, &turns, target));
        }
        Ok(())
    }

    /// Adds a row for one figure, which `measure` gives in the unit of `under`.
    pub fn amount(
        &mut self,
        work: &str,
        under: Under,
        measure: impl FnOnce() -> Result<f64>,
    ) -> Result<()> {
        if self.wants(work) {
            self.add(Row::of_amount(work, measure().with_context(|| work.to_owned())?, under));
        }
        Ok(())
    }

    /// Adds a row for two rates, ours and the yardstick's, where the work differs too much to race.
    pub fn rates(
        &mut self,
        [work, beside]: [&str; 2],
        least: f64,
        measure: impl FnOnce() -> Result<[f64; 2]>,
    ) -> Result<()> {
        if self.wants(work) {
            let [ours, yardstick] = measure().with_context(|| work.to_owned())?;
            self.add(Row {
                work: format!("{work}: {ours:.0}"),
                beside: format!("{beside}: {yardstick:.0}"),
                result: format!("{:.0}× as many", ours / yardstick),
                spread: String::new(),
                target: format!("≥ {least}×"),
                met: ours / yardstick >= least,
            });
        }
        Ok(())
    }

    /// The rows that missed their targets.
    pub fn finish(self) -> Result<Vec<String>> {
        ensure!(self.rows > 0, "no row has that name\nhelp: docs/performance.md lists them");
        Ok(self.missed)
    }

    fn wants(&self, work: &str) -> bool {
        self.only.as_ref().is_none_or(|text| work.contains(text))
    }

    fn add(&mut self, row: Row) {
        println!("{row}");
        self.rows += 1;
        if !row.met {
            self.missed.push(format!("{}, {} (target {})", row.work, row.result, row.target));
        }
    }
}

impl Row {
    fn of_race(work: &str, beside: &str, turns: &[Turn], target: Target) -> Self {
        let ratios = Quartiles::of(turns.iter().map(|turn| match target {
            Target::TimesAsFast(_) => turn.yardstick.div_duration_f64(turn.ours),
            Target::AtMostTimes(_) => turn.ours.div_duration_f64(turn.yardstick),
        }));
        let (wording, target, met) = match target {
            Target::TimesAsFast(least) => {
                ("as fast", format!("≥ {least}×"), ratios.median >= least)
            }
            Target::AtMostTimes(most) => ("its time", format!("≤ {most}×"), ratios.median <= most),
        };
        Self {
            work: format!("{work}: {}", median_time(turns.iter().map(|turn| turn.ours))),
            beside: format!("{beside}: {}", median_time(turns.iter().map(|turn| turn.yardstick))),
            result: format!("{:.2}× {wording}", ratios.median),
            spread: format!("{:.2}–{:.2}", ratios.lower, ratios.upper),
            target,
            met,
        }
    }

    fn of_amount(work: &str, value: f64, under: Under) -> Self {
        let (limit, unit) = match under {
            Under::Seconds(limit) => (limit, "s"),
            Under::Mebibytes(limit) => (limit, "MiB"),
            Under::Kilobytes(limit) => (limit, "KB"),
            Under::Milliseconds(limit) => (limit, "ms"),
            Under::Runs(limit) => (limit, "runs"),
            Under::Times(limit) => (limit, "times"),
        };
        Self {
            work: work.into(),
            beside: String::new(),
            result: match under {
                Under::Runs(_) => format!("{value} {unit}"),
                _ => format!("{value:.1} {unit}"),
            },
            spread: String::new(),
            target: format!("< {limit} {unit}"),
            met: value < limit,
        }
    }
}

impl std::fmt::Display for Row {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { work, beside, result, spread, target, met } = self;
        let mark = if *met { "" } else { " **missed**" };
        write!(out, "| {work} | {beside} | {result} | {spread} | {target}{mark} |")
    }
}

/// The middle half of some values lies between `lower` and `upper`.
struct Quartiles {
    lower: f64,
    median: f64,
    upper: f64,
}

impl Quartiles {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<_> = values.collect();
        values.sort_by(f64::total_cmp);
        let last = values.len() - 1;
        Self {
            lower: values[last / 4],
            median: (values[last / 2] + values[last.div_ceil(2)]) / 2.0,
            upper: values[last - last / 4],
        }
    }
}

fn median_time(times: impl Iterator<Item = Duration>) -> String {
    match Quartiles::of(times.map(|time| time.as_secs_f64() * 1000.0)).median {
        millis @ ..10.0 => format!("{millis:.2} ms"),
        millis => format!("{millis:.0} ms"),
    }
}

#[cfg(test)]
mod tests {
    use super::Target::{AtMostTimes, TimesAsFast};
    use super::*;

    #[test]
    fn a_row_shows_the_median_and_its_spread_and_a_miss_is_kept() {
        let turns = [90, 10, 30, 20, 50, 40].map(|millis| Turn {
            ours: Duration::from_millis(10),
            yardstick: Duration::from_millis(millis),
        });
        for (target, cells, misses) in [
            (TimesAsFast(3.0), "3.50× as fast | 2.00–5.00 | ≥ 3×", 0),
            (TimesAsFast(4.0), "3.50× as fast | 2.00–5.00 | ≥ 4× **missed**", 1),
            (AtMostTimes(0.3), "0.29× its time | 0.20–0.50 | ≤ 0.3×", 0),
            (AtMostTimes(0.2), "0.29× its time | 0.20–0.50 | ≤ 0.2× **missed**", 1),
        ] {
            let row = Row::of_race("a", "b", &turns, target);
            assert_eq!(row.to_string(), format!("| a: 10 ms | b: 35 ms | {cells} |"));
            let mut table = Table::start(None);
            table.add(row);
            assert_eq!(table.finish().unwrap().len(), misses);
        }
    }

    #[test]
    fn a_filter_that_matches_no_row_is_an_error() {
        let mut table = Table::start(Some("typo".into()));
        table.amount("memory", Under::Mebibytes(4.0), || Ok(1.0)).unwrap();
        assert!(table.finish().is_err());
    }
}
