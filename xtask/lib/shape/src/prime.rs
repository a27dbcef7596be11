//! Finds primes below 2^64, by the test of Miller and Rabin.

pub(crate) const LARGEST: i128 = u64::MAX as i128;
/// No composite number below 2^64 passes the test for all of these.
const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/// Below this number, the first four are enough.
const FOUR_BASES_SUFFICE: u64 = 3_215_031_751;

/// The first prime on the way from `from` to `to`.
pub(crate) fn first(from: i128, to: i128) -> Option<i128> {
    let mut way = from.min(to).max(2)..=from.max(to).min(LARGEST);
    let wanted = |&number: &i128| is_prime(number as u64);
    if from <= to { way.find(wanted) } else { way.rfind(wanted) }
}

fn is_prime(number: u64) -> bool {
    if let Some(&factor) = BASES.iter().find(|&&base| number.is_multiple_of(base)) {
        return number == factor;
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    let bases = if number < FOUR_BASES_SUFFICE { &BASES[..4] } else { &BASES };
    bases.iter().all(|&base| {
        let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
            let square = times(power, power);
            if odd >> bit & 1 == 1 { times(square, base) } else { square }
        });
        let squares = std::iter::successors(Some(power), |&power| Some(times(power, power)));
        power == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}
