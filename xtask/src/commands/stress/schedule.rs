//! The sequence of rounds that a seed stands for.

use std::ops::RangeInclusive;
use xtask_judge::Round;

/// Sizes rise from the least to the largest over this many rounds, and are scattered after that.
/// A generator's failure is hard to make small, so its sizes rise slowly.
const RAMP_WITH_SHAPE: usize = 30;
const RAMP_WITHOUT_SHAPE: usize = 100;

pub(crate) struct Schedule {
    pub seed: u64,
    pub sizes: RangeInclusive<u8>,
    ramp: usize,
}

impl Schedule {
    pub(crate) fn new(seed: u64, sizes: RangeInclusive<u8>, has_shape: bool) -> Self {
        Self { seed, sizes, ramp: if has_shape { RAMP_WITH_SHAPE } else { RAMP_WITHOUT_SHAPE } }
    }

    pub(crate) fn has_one_size(&self) -> bool {
        self.sizes.start() == self.sizes.end()
    }

    pub(crate) fn is_ramp(&self, index: usize) -> bool {
        index < self.ramp
    }

    /// Small sizes come up most, since they are quick and their failures are easy to read.
    pub(crate) fn round(&self, index: usize) -> Round {
        /// Its multiples spread evenly without repeating.
        const GOLDEN_RATIO: f64 = 0.618_033_988_75;
        let fraction = if self.is_ramp(index) {
            index as f64 / (self.ramp - 1) as f64
        } else {
            index as f64 * GOLDEN_RATIO % 1.0
        };
        let width = f64::from(self.sizes.end() - self.sizes.start());
        let size = self.sizes.start() + (width * fraction * fraction).round() as u8;
        Round { seed: self.seed.wrapping_add(index as u64), size }
    }
}

#[cfg(test)]
mod tests {
    use super::Schedule;
    use std::collections::BTreeSet;

    #[test]
    fn sizes_rise_from_one_to_the_largest_and_then_cover_all() {
        let schedule = Schedule::new(0, 1..=40, true);
        let sizes: Vec<_> = (0..30).map(|index| schedule.round(index).size).collect();
        assert!(sizes.is_sorted() && sizes[0] == 1 && sizes[29] == 40, "{sizes:?}");
        let sizes: BTreeSet<_> = (30..1000).map(|index| schedule.round(index).size).collect();
        assert!(sizes.into_iter().eq(1..=40));
    }
}
