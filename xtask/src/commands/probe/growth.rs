//! How a slow solution's time grows, from its times on smaller inputs.

use crate::commands::inputs::FIRST_ROUND;
use crate::testbed::{InputShape, PlainCase, Testbed, Worker};
use anyhow::Result;
use std::time::Duration;
use xtask_judge::Round;
use xtask_shape::{Design, LARGEST_SIZE};

const SIZE_STEP: usize = 3;
/// A run counts once it takes this much longer than starting the program does.
const MEASURABLE: Duration = Duration::from_millis(10);
/// Once a run takes this long and there are enough, larger sizes would only cost time.
const LONG_ENOUGH: Duration = Duration::from_millis(250);
const LEAST_POINTS: usize = 3;
/// Only the last points are fitted, since the leading term shows best there.
const MOST_POINTS: usize = 5;
/// How far a time may lie from the fitted curve, as a difference of logarithms: about a fifth.
const MOST_RESIDUAL: f64 = 0.2;
/// Anything steeper is more likely exponential.
const MOST_EXPONENT: f64 = 5.5;

/// Time as a power of one count of the input.
pub(crate) struct Growth {
    pub name: String,
    pub exponent: f64,
    /// The count at its largest, and the time expected there.
    pub count: u64,
    pub estimate: Duration,
}

/// A count, and the seconds that it took.
type Point = (f64, f64);

/// `largest` is the governing count of the input that was too slow. `None` if no power fits.
pub(crate) fn measure(
    testbed: &Testbed,
    worker: &mut Worker,
    shape: &InputShape,
    design: &Design,
    largest: (String, u64),
) -> Result<Option<Growth>> {
    let (name, count) = largest;
    let mut start_up = Duration::MAX;
    let mut points: Vec<Point> = Vec::new();
    for size in (1..LARGEST_SIZE).step_by(SIZE_STEP) {
        let sample = shape.in_pattern(design, Round { size, ..FIRST_ROUND })?;
        let Some((_, smaller)) = sample.count else { continue };
        if points.last().is_some_and(|&(previous, _)| smaller as f64 <= previous) {
            continue;
        }
        let case = PlainCase::new(worker.write_input(&sample.text)?, None);
        let outcome = testbed.judge(worker, &testbed.solutions[0], &case)?;
        if !outcome.verdict().is_pass() {
            break;
        }
        let Some(usage) = outcome.usage else { break };
        start_up = start_up.min(usage.time());
        let work = usage.time() - start_up;
        if work >= MEASURABLE {
            points.push((smaller as f64, work.as_secs_f64()));
        }
        if work >= LONG_ENOUGH && points.len() >= LEAST_POINTS {
            break;
        }
    }
    let Some(curve) = fit(&points[points.len().saturating_sub(MOST_POINTS)..]) else {
        return Ok(None);
    };
    let estimate = Duration::try_from_secs_f64(curve.seconds_at(count as f64)).ok();
    // A curve that stays within the limit does not explain the TLE.
    let estimate = estimate.filter(|&estimate| estimate > testbed.setup.rules.time_limit);
    Ok(estimate.map(|estimate| Growth { name, count, exponent: curve.exponent, estimate }))
}

/// seconds = factor * count ^ exponent
struct Curve {
    factor: f64,
    exponent: f64,
}

impl Curve {
    fn seconds_at(&self, count: f64) -> f64 {
        self.factor * count.powf(self.exponent)
    }
}

/// The least-squares line through the points' logarithms, if they all lie near it.
fn fit(points: &[Point]) -> Option<Curve> {
    if points.len() < LEAST_POINTS {
        return None;
    }
    let mean = |value: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(count, time)| value(count.ln(), time.ln())).sum::<f64>()
            / points.len() as f64
    };
    let mean_x = mean(&|x, _| x);
    let mean_y = mean(&|_, y| y);
    let exponent = mean(&|x, y| (x - mean_x) * (y - mean_y)) / mean(&|x, _| (x - mean_x).powi(2));
    let curve = Curve { factor: (mean_y - exponent * mean_x).exp(), exponent };
    let is_near =
        |&(count, time): &Point| (time / curve.seconds_at(count)).ln().abs() <= MOST_RESIDUAL;
    ((0.0..=MOST_EXPONENT).contains(&exponent) && points.iter().all(is_near)).then_some(curve)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(counts: &[f64], seconds: impl Fn(f64) -> f64, expected: Option<&str>) {
        let points: Vec<_> = counts.iter().map(|&count| (count, seconds(count))).collect();
        assert_eq!(fit(&points).map(|curve| format!("{:.1}", curve.exponent)).as_deref(), expected);
    }

    #[test]
    fn a_power_is_found_and_anything_else_gives_no_figure() {
        let counts = [1000.0, 1500.0, 2200.0, 3300.0];
        check(&counts, |n| 1e-8 * n * n, Some("2.0"));
        check(&counts, |n| 1e-6 * n * n.sqrt(), Some("1.5"));
        check(&counts, |n| if n < 3000.0 { 0.01 } else { 1.0 }, None);
        check(&counts[..2], |n| 1e-8 * n * n, None);
        check(&[22.0, 24.0, 27.0], |n| 1e-8 * n.exp2(), None);
    }

    #[test]
    fn the_curve_extrapolates() {
        let curve = fit(&[(10.0, 0.01), (20.0, 0.04), (40.0, 0.16)]).unwrap();
        assert!((curve.seconds_at(1000.0) - 100.0).abs() < 1e-6);
    }
}
