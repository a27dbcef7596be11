//! Random numbers and hashes that are the same on every platform (SplitMix64).

use super::expr::Span;
use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

/// 2^64 divided by the golden ratio.
const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

pub(crate) struct Rng(u64);

impl Rng {
    pub(crate) fn new(seed: u64) -> Rng {
        Rng(mix(seed))
    }

    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(STEP);
        mix(self.0)
    }

    /// 0 if `bound` is 0.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    #[inline]
    pub(crate) fn within(&mut self, span: Span) -> i128 {
        let values = span.width() as u128 + 1;
        let bits = u128::from(self.bits());
        let offset = match u64::try_from(values) {
            Ok(values) => (bits * u128::from(values)) >> 64,
            Err(_) => (bits << 64 | u128::from(self.bits())) % values,
        };
        span.low + offset as i128
    }

    #[inline]
    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[inline]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// The hash of a tuple, from the hash of its start and its next value.
pub(crate) fn hash_next(hash: u64, value: i128) -> u64 {
    mix(mix(hash.wrapping_add(STEP) ^ value as u64) ^ (value >> 64) as u64)
}

pub(crate) fn hash_bytes(bytes: &[u8]) -> u64 {
    bytes.chunks(size_of::<i128>()).fold(bytes.len() as u64, |hash, chunk| {
        let mut padded = [0; size_of::<i128>()];
        padded[..chunk.len()].copy_from_slice(chunk);
        hash_next(hash, i128::from_le_bytes(padded))
    })
}

/// A set of hashes, which need no second hashing.
pub(crate) type KeySet = HashSet<u64, BuildHasherDefault<Unhashed>>;

#[derive(Default)]
pub(crate) struct Unhashed(u64);

impl Hasher for Unhashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = hash_bytes(bytes);
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
