//! A sweep gives every input that it claims, and each once.

use super::legal::{SHAPES, with_limit};
use super::{Input, shape};
use crate::rng::Rng;
use crate::{Bound, Packer, Sample, Shape, Sweep, Swept};
use std::collections::BTreeSet;

/// The inputs up to the first coverage that `is_enough`, and its limits.
fn sweep_until(shape: &Shape, is_enough: impl Fn(&Sweep, &str) -> bool) -> (Vec<Sample>, String) {
    let mut sweep = Sweep::new(shape);
    let mut inputs = Vec::new();
    loop {
        match sweep.advance().unwrap() {
            Swept::Input(input) => inputs.push(input),
            Swept::Nothing => {}
            Swept::Covered(coverage) => {
                let limits = coverage.limits.join(", ");
                if limits.is_empty() || is_enough(&sweep, &limits) {
                    return (inputs, limits);
                }
            }
        }
    }
}

/// How many inputs there are in all. Each is legal, and none comes twice.
#[track_caller]
fn count(source: &str) -> usize {
    let shape = shape(source);
    let (inputs, _) = sweep_until(&shape, |_, _| false);
    assert!(inputs.iter().all(|input| shape.validate(&input.text).is_ok()), "{source}");
    let different = BTreeSet::from_iter(inputs.iter().map(|input| &input.text));
    assert_eq!(different.len(), inputs.len(), "{source}");
    inputs.len()
}

#[test]
fn every_construct_gives_the_number_that_combinatorics_does() {
    for (source, expected) in [
        ("n: 3..200", 198),
        ("n: 10^9..10^9 + 40", 41),
        ("n: 1..5;a[n]: 1..n", 1 + 4 + 27 + 256 + 3125),
        ("n: 0..3;a[n]: -1..1", 1 + 3 + 9 + 27),
        ("x: -0.50..0.25", 76),
        ("p: prime 2..100", 25),
        ("n: 1..3, x: -1 | 1..n | 2..3", 4 + 4 + 4),
        ("c: N | S | E | W | UP | DOWN, d: [A-Z]", 6 * 26),
        ("s: [a-f]{0..3}", 1 + 6 + 36 + 216),
        // The words of length 1 to 4 with no space at an end or after another.
        ("s: [a ]{1..4}", 1 + 1 + 2 + 3),
        ("n: 1..5;s: balanced [()]{2 * n}", 1 + 2 + 5 + 14 + 42),
        ("s: balanced [()\\[\\]]{4}", 2 * 4),
        ("h: 1..12 ~ \":\" ~ m: 10..59", 12 * 50),
        ("a: 1..11 ~ b: 1..11", 11 * 11 - 1),
        ("n: 1..5;p[n]: distinct 1..n", 1 + 2 + 6 + 24 + 120),
        ("a[3]: sorted 1..5;b[2]: decreasing 1..4", 35 * 6),
        ("a[3]: increasing 1..7;b[2]: descending 1..3", 35 * 6),
        ("w[2]: increasing [ab]{1..2}", 15),
        ("repeat 3:; x: increasing 1..6, y: distinct 1..3", 20 * 6),
        ("repeat 3:; a[3]: symmetric 0..2", 729),
        ("repeat 4 as i:; s: symmetric [01]{4}; require s[i] == \"0\"", 64),
        ("p[4 as i]: 1..i", 24),
        ("a[2]: 1..3;b[2 as i]: a[i]..3", 6 * 6),
        ("repeat 2:; l: prev(r) + 1..5, r: l..5", 35),
        ("repeat 1..3:; a: 0..1, b: 0..1;\"0 0\"", 3 + 9 + 27),
        ("q: 1..2;repeat q:; one of:;  \"1\", x: 1..3;  \"2\"", 4 + 16),
        ("one of:; x: 1..7; y: 5..20", 20),
        // Cayley's number of trees, in every order and direction of their edges.
        ("n: 1..4;tree(n)", 1 + 2 + 3 * 2 * 4 + 16 * 6 * 8),
        ("increasing tree(3) from 0, w: 1..2", 3 * 2 * 4),
        ("m: 0..3;graph(3, m)", 1 + 6 + 6 * 4 + 6 * 4 * 2),
        ("connected increasing graph(4, 3)", 16 * 6),
        ("acyclic increasing graph(4, 3)", 16 * 6),
        ("directed graph(3, 2)", 6 * 5),
        ("directed acyclic graph(3, 3)", 6 * 6),
        ("multi graph(3, 2);multi loopless graph(2, 2)", 81 * 4),
        ("a[4]: 0..6;require sum(a) == 6", 84),
        ("repeat 2:; row: [.#S]{3};require count(row, \"S\") == 1", 6 * 32),
        ("repeat 3:; x: 1..2, y: 1..2;require distinct(x, y)", 4 * 3 * 2),
        ("a[3]: 1..4;require max(a) == 4 and a[1] != 4", 3 * 7),
        ("a: 1..10, b: 1..10;require gcd(a, b) == 1", 63),
        ("t: 1..2;repeat t:; n: 1..2; a[n]: 0..1;require sum(n) <= 3", 6 + 4 + 16),
    ] {
        assert_eq!(count(source), expected, "{source}");
    }
}

#[test]
fn random_conditions_leave_as_many_inputs_as_plain_loops_find() {
    type Test = fn(&[i64], i64) -> bool;
    let conditions: [(&str, Test); 5] = [
        ("sum(a) <= k", |a, k| a.iter().sum::<i64>() <= k),
        ("sum(a) % 3 != k % 3", |a, k| a.iter().sum::<i64>() % 3 != k % 3),
        ("min(a) < k", |a, k| a.iter().any(|&value| value < k)),
        ("a[n] != k", |a, k| a[a.len() - 1] != k),
        ("count(a, 1) < 2", |a, _| a.iter().filter(|&&value| value == 1).count() < 2),
    ];
    let mut rng = Rng::new(1);
    for _ in 0..40 {
        let [(first, holds), (second, also_holds)] = [(); 2].map(|()| rng.pick(&conditions));
        let low = rng.below(5) as i64 - 2;
        let values = 1 + rng.below(5) as i64;
        let most = 1 + rng.below(4) as u32;
        let mut expected = 0;
        for n in 1..=most {
            for number in 0..values.pow(n) {
                let a: Vec<_> = (0..n).map(|at| low + number / values.pow(at) % values).collect();
                expected += (0..=6).filter(|&k| holds(&a, k) && also_holds(&a, k)).count();
            }
        }
        let high = low + values - 1;
        let source =
            format!("n: 1..{most}, k: 0..6;a[n]: {low}..{high};require {first} and {second}");
        assert_eq!(count(&source), expected, "{source}");
    }
}

#[test]
fn a_level_names_just_the_limits_that_it_kept_to() {
    for (source, limits, expected) in [
        ("n: 1..2*10^5;a[n]: 1..n", "n ≤ 5", 3413),
        ("n: 2..10^5;a[n]: 0..10^9", "n ≤ 4, a ≤ 4", 25 + 125 + 625),
        ("n: 1..99;a[n]: -10^9..10^9", "n ≤ 3, |a| ≤ 3", 7 + 49 + 343),
        ("n: 1..3;a[n]: -10^9..-1", "a ≥ -3", 3 + 9 + 27),
        ("s: [a-z]{1..99}", "len(s) ≤ 3, s in [abc]", 3 + 9 + 27),
        ("n: 1..9;s: [01]{2 * n}", "n ≤ 3", 4 + 16 + 64),
    ] {
        let (inputs, said) = sweep_until(&shape(source), |_, said| said == limits);
        assert_eq!((said.as_str(), inputs.len()), (limits, expected), "{source}");
    }
}

/// The generator finds its inputs in another way, so one of them would show a gap.
#[test]
fn what_chance_finds_within_a_level_has_been_swept() {
    let mut compared = 0;
    // Unprinted numbers of passes have no bounds, and two of them allow too many inputs.
    for source in SHAPES.iter().filter(|source| !source.starts_with("repeat 1..5:; ")) {
        let Ok(shape) = Shape::parse(&source.replace('N', "20").replace(';', "\n")) else {
            continue;
        };
        let Some(bounds) = Sweep::new(&shape).bounds_needed(0.0, 3000.0) else { continue };
        let Ok(small) = Shape::within(&shape.source, &bounds) else { continue };
        if Sweep::new(&small).bounds_needed(20_000.0, 0.0).is_some() || small.check().is_err() {
            continue;
        }
        let swept: BTreeSet<_> =
            sweep_until(&small, |_, _| false).0.into_iter().map(|it| it.text).collect();
        for seed in 0..50 {
            let input = small.generate(seed, 1 + 2 * seed as u8).unwrap().text;
            assert!(swept.contains(&input), "{source}: {}", input.escape_ascii());
        }
        compared += 1;
    }
    assert!(compared > SHAPES.len() / 2, "{compared}");
}

#[test]
fn a_space_that_is_out_of_reach_gets_bounds() {
    let bounds = |source| {
        let needed = Sweep::new(&shape(source)).bounds_needed(1e7, 1e5)?;
        Some(needed.iter().map(Bound::to_string).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(bounds("n: 1..2*10^5;a[n]: 1..10^9").unwrap(), "n=1..6 a=1..6");
    assert!(bounds("n: 1..30;p[n]: distinct 1..n").is_some());
    assert_eq!(bounds("n: 1..7;a[n]: 1..n"), None);
}

#[test]
fn packs_keep_every_limit_and_every_test() {
    let shape = with_limit("t: 1..N;repeat t:; n: 1..9; a[n]: 1..n;require sum(n) <= 100", 60);
    let packer = Packer::new(&shape).unwrap();
    let (tests, _) = sweep_until(packer.single(), |sweep, _| sweep.level() > 4);
    let mut arrays = BTreeSet::new();
    for group in packer.divide(tests) {
        let text = packer.join(&group).text;
        let mut input = Input::new(&text);
        let own: Vec<_> = (0..input.int()).map(|_| input.counted()).collect();
        assert!(own.len() <= 60 && own.iter().map(Vec::len).sum::<usize>() <= 100);
        arrays.extend(own);
    }
    assert_eq!(arrays.len(), 1 + 4 + 27 + 256);
}

#[test]
fn tests_that_depend_on_each_other_are_not_packed() {
    for source in [
        "n: 1..9;repeat n:; x: 1..9",
        "t: 2..9;repeat t:; x: 1..9",
        "t: 1..9;repeat t:; x: 1..t",
        "t: 1..9;repeat t as i:; x: 1..i",
        "t: 1..9;repeat t:; x: increasing 1..9",
        "t: 1..9;repeat t:; x: 1..9;require sum(x) >= 12",
        "t: 1..9;repeat t:; x: -9..9;require sum(x) <= 0",
    ] {
        assert!(Packer::new(&shape(source)).is_none(), "{source}");
    }
}
