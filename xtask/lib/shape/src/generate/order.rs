//! The orders in which a sampler puts the values of an array or the letters of a word.

use super::sampler::Order;
use crate::rng::Rng;

/// Puts values in an order, which may repeat some and drop others.
pub(crate) fn arrange<T: Copy + Ord>(rng: &mut Rng, values: &mut [T], order: Order) {
    let length = values.len();
    match order {
        Order::Runs => {
            let run = 2 + rng.below(length.isqrt() + 1);
            for index in 1..length {
                if !rng.one_in(run) {
                    values[index] = values[index - 1];
                }
            }
        }
        Order::Palindrome => {
            (0..length / 2).for_each(|index| values[length - 1 - index] = values[index])
        }
        Order::Periodic => {
            let period = 2 + rng.below(length.isqrt() + 1);
            (period..length).for_each(|index| values[index] = values[index - period]);
        }
        _ => return permute(rng, values, order),
    }
    // A near miss is as telling as a perfect one.
    if length > 0 && rng.one_in(3) {
        values.swap(rng.below(length), rng.below(length));
    }
}

/// Puts values in one of the orders that keep them all.
pub(crate) fn permute<T: Copy + Ord>(rng: &mut Rng, values: &mut [T], order: Order) {
    let length = values.len();
    if length < 2 || order == Order::AsDrawn {
        return;
    }
    values.sort_unstable();
    match order {
        Order::Reversed => values.reverse(),
        Order::AlmostSorted => values.swap(rng.below(length), rng.below(length)),
        // Sattolo's shuffle.
        Order::Cycle => (1..length).rev().for_each(|index| values.swap(index, rng.below(index))),
        Order::Mountain => {
            let rising = values.iter().step_by(2);
            let falling = values[1..].iter().step_by(2).rev();
            let mountain: Vec<T> = rising.chain(falling).copied().collect();
            values.copy_from_slice(&mountain);
        }
        Order::Zigzag => {
            let source = |index: usize| {
                if index.is_multiple_of(2) { length - 1 - index / 2 } else { index / 2 }
            };
            let zigzag: Vec<T> = (0..length).map(|index| values[source(index)]).collect();
            values.copy_from_slice(&zigzag);
        }
        _ => {}
    }
}
