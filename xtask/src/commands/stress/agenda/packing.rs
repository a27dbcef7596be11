//! How many tests go into one input: as many as the limits allow and the programs do quickly.

use super::Went;

const FIRST_SIZE: usize = 32;
/// A pack is at most this many times the last, and one that was too hard is split in as many.
pub(super) const GROWTH: usize = 8;
/// Beyond this, starting the programs costs next to nothing, and a failure is slow to shrink.
const MOST_TESTS: usize = 20_000;

pub(super) struct PackSize {
    tests: usize,
    most: usize,
    is_growing: bool,
}

impl PackSize {
    /// `most` is what the shape allows.
    pub(super) fn new(most: usize) -> Self {
        let most = most.min(MOST_TESTS);
        PackSize { tests: FIRST_SIZE.min(most), most, is_growing: FIRST_SIZE < most }
    }

    pub(super) fn get(&self) -> usize {
        self.tests
    }

    pub(super) fn is_growing(&self) -> bool {
        self.is_growing
    }

    /// From a pack of this many tests.
    pub(super) fn learn(&mut self, tests: usize, went: Went) {
        let wanted = match went {
            Went::Well { load } => {
                let fitting = (tests as f64 / load) as usize;
                // A short pack that was quick says nothing against longer ones.
                if load > 1.0 { fitting } else { fitting.min(tests * GROWTH).max(self.tests) }
            }
            Went::TooHard => tests / GROWTH,
            // One illegal test would spoil any pack.
            Went::Illegal => {
                self.most = 1;
                1
            }
        };
        let wanted = wanted.clamp(1, self.most);
        self.is_growing = wanted >= 2 * self.tests;
        self.tests = wanted;
    }
}
