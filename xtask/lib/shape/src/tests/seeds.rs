//! The bytes that a seed and a size give. They are stored, so that every platform and every later
//! version is held to the same ones. A change to the stored file belongs in the changelog.

use super::shape;
use crate::Pattern;

const SHAPES: [&str; 6] = [
    "t: 1..3;repeat t:;  n: 1..8;  a[n]: -10^18..10^18;require sum(n) <= 12",
    "n: 2..7, m: n - 1..9;connected graph(n, m), w: 1..99",
    "n: 1..6;p[n]: distinct 1..n;b[n]: sorted 0..50;tree(n)",
    "r: 1..4, c: 2..5;repeat r:;  row: [.#S]{c};require count(row, \"S\") == 1",
    "q: 1..5;repeat q:;  one of:;    \"1\", x: -1.00..1.00;    \"2\", p: prime 2..10^9",
    "s: balanced [()]{8};w: [a-z]{1..12}",
];

#[test]
fn a_seed_and_a_size_give_the_stored_bytes() {
    let mut all = String::new();
    for source in SHAPES {
        let shape = shape(source);
        all += &format!("=== {source}\n");
        for (seed, size) in [(1, 1), (2, 30), (3, 60), (u64::MAX, 100)] {
            let input = shape.generate(seed, size).unwrap().text;
            all += &format!("--- seed {seed}, size {size}\n{}", str::from_utf8(&input).unwrap());
        }
        let input = shape.in_pattern(Pattern::Random, 1, 100).unwrap().text;
        all += &format!("--- pattern random\n{}", str::from_utf8(&input).unwrap());
    }
    expect_test::expect_file!["seeds.txt"].assert_eq(&all);
}
