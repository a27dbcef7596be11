//! Planted bugs are found within 600 rounds, and shrink to their minimum or near it.

use super::{Input, integer, shape, size};
use crate::{Pattern, Trial};
use std::collections::HashSet;

const ROUNDS: u64 = 600;
const RUNS: usize = 2000;

/// `fails` says whether the wrong solution differs from the right one. `minimum` is a shortest
/// failing input, worked out from the bug, with `;` between its lines.
fn check(source: &str, minimum: &str, fails: impl Fn(&mut Input) -> bool) {
    let shape = shape(source);
    let fails = |text: &[u8]| fails(&mut Input::new(text));
    let minimum = minimum.replace(';', "\n") + "\n";
    assert!(shape.validate(minimum.as_bytes()).is_ok() && fails(minimum.as_bytes()));
    for first_seed in [0, 1000, 2000] {
        let mut inputs =
            (0..ROUNDS).map(|round| shape.generate(first_seed + round, size(round)).unwrap().text);
        let input = inputs.find(|input| fails(input)).expect("a failing input");
        let mut run = |text: &[u8]| if fails(text) { Trial::Fails } else { Trial::Passes };
        let shrunk = shape.shrink(&input, RUNS, &mut run).unwrap();
        let shown = shrunk.escape_ascii();
        assert!(fails(&shrunk), "seed {first_seed}: {shown}");
        assert!(shrunk.len() <= minimum.len() + minimum.len() / 4, "seed {first_seed}: {shown}");
    }
}

const TESTS: &str = "t: 1..10^4;repeat t:; n: 1..2*10^5; a[n]: 1..10^9;require sum(n) <= 2*10^5";
const ARRAY: &str = "n: 1..2*10^5;a[n]: -10^9..10^9";

#[test]
fn a_set_that_is_not_cleared_between_tests() {
    check(TESTS, "2;1;1;1;2", |input| {
        let mut stale = HashSet::new();
        (0..input.int()).any(|_| {
            let fresh: HashSet<_> = input.counted().into_iter().collect();
            stale.extend(fresh.iter().copied());
            stale.len() != fresh.len()
        })
    });
}

#[test]
fn a_sum_that_overflows_32_bits() {
    check(ARRAY, "3;147483648 1000000000 1000000000", |input| {
        i32::try_from(input.counted().iter().sum::<i64>()).is_err()
    });
}

#[test]
fn a_product_that_overflows_64_bits() {
    check("a: 1..10^18, b: 1..10^18", "10 922337203685477581", |input| {
        let [a, b] = input.ints();
        a.checked_mul(b).is_none()
    });
}

#[test]
fn a_tie_that_is_broken_the_wrong_way() {
    check(ARRAY, "2;0 0", |input| {
        let a = input.counted();
        let best = a.iter().max();
        a.iter().position(|x| Some(x) == best) != a.iter().rposition(|x| Some(x) == best)
    });
}

#[test]
fn a_best_sum_that_starts_at_zero() {
    check(ARRAY, "1;-1", |input| input.counted().iter().all(|&x| x < 0));
}

#[test]
fn a_table_of_35_entries() {
    check("n: 1..1000;a[n]: 0..10^9", &format!("36;0{}", " 0".repeat(35)), |input| {
        input.counted().len() >= 36
    });
}

#[test]
fn a_tree_that_must_be_a_path() {
    check("n: 2..10^5;tree(n), w: 1..10^9", "7;1 2 1;2 3 1;3 4 1;4 5 1;5 6 1;6 7 1", |input| {
        let n = input.int();
        let mut degrees = vec![0; n as usize + 1];
        for [u, v, _] in input.rows(n - 1) {
            degrees[u as usize] += 1;
            degrees[v as usize] += 1;
        }
        n >= 7 && degrees.iter().all(|&degree| degree <= 2)
    });
}

#[test]
fn a_maze_search_that_never_goes_up() {
    let source = "r: 1..50, c: 1..50;repeat r:; row: [.#S]{c};require count(row, \"S\") == 1";
    check(source, "2 1;.;S", |input| {
        let [r, c] = input.ints();
        let cells: String = (0..r).map(|_| input.word()).collect();
        let start = cells.find('S').unwrap() as i64;
        let reached = |moves: &[[i64; 2]]| {
            let mut seen = HashSet::from([start]);
            let mut stack = vec![start];
            while let Some(cell) = stack.pop() {
                for [y, x] in moves.iter().map(|[dy, dx]| [cell / c + dy, cell % c + dx]) {
                    let is_inside = (0..r).contains(&y) && (0..c).contains(&x);
                    if is_inside
                        && cells.as_bytes()[(y * c + x) as usize] != b'#'
                        && seen.insert(y * c + x)
                    {
                        stack.push(y * c + x);
                    }
                }
            }
            seen.len()
        };
        let moves = [[0, 1], [0, -1], [1, 0], [-1, 0]];
        reached(&moves) != reached(&moves[..3])
    });
}

#[test]
fn a_second_update_that_uses_the_first_value() {
    let source = "n: 1..10^5, q: 1..10^5;a[n]: 0..10^9;repeat q:; one of:;  \
                  \"1\", i: 1..n, x: 0..10^9;  \"2\", l: 1..n, r: l..n";
    check(source, "1 3;0;1 1 1;1 1 0;2 1 1", |input| {
        let [_, q] = input.ints();
        let first = input.list();
        let mut right = first.clone();
        let mut wrong = first.clone();
        input.rows(q).into_iter().any(|[kind, a, b]| {
            let i = a as usize - 1;
            if kind == 1 {
                right[i] = b;
                wrong[i] += b - first[i];
                return false;
            }
            right[i..b as usize].iter().sum::<i64>() != wrong[i..b as usize].iter().sum::<i64>()
        })
    });
}

#[test]
fn an_insertion_sort_that_is_quadratic() {
    // Stands for a time limit: over 90% of the pairs are inversions, which random input never has.
    check("n: 1..300;p[n]: distinct 1..n", "9;9 8 7 6 5 4 3 2 1", |input| {
        let p = input.counted();
        let inversions: usize =
            (0..p.len()).map(|i| p[..i].iter().filter(|&&x| x > p[i]).count()).sum();
        p.len() >= 9 && inversions * 20 > p.len() * (p.len() - 1) * 9
    });
}

#[test]
fn a_search_that_misses_overlapping_matches() {
    check("s: [a-z]{1..10^4};t: [a-z]{1..len(s)}", "aaa;aa", |input| {
        let [s, t] = [input.word(), input.word()];
        s.matches(t).count() != (0..s.len()).filter(|&i| s[i..].starts_with(t)).count()
    });
}

#[test]
fn a_decimal_that_is_truncated_to_cents() {
    check("repeat 1..100:; price: 0.01..1000.00;\"0.00\"", "0.29;0.00", |input| {
        let mut prices = std::iter::repeat_with(|| input.word()).take_while(|&word| word != "0.00");
        prices.any(|word| {
            let cents = integer(word.replace('.', "").trim_start_matches('0'));
            (word.parse::<f64>().unwrap() * 100.0) as i64 != cents
        })
    });
}

#[test]
fn a_shortest_path_that_counts_edges() {
    let source = "n: 2..1000, m: n - 1..5000;connected graph(n, m), w: 1..10^9";
    check(source, "3 3;1 2 1;2 3 1;1 3 3", |input| {
        let [n, m] = input.ints();
        let edges = input.rows::<3>(m);
        let distance = |toll: i64| {
            let mut best = vec![(i64::MAX / 2, 0); n as usize + 1];
            best[1] = (0, 0);
            for _ in 1..n {
                for &[u, v, w] in &edges {
                    for [from, to] in [[u as usize, v as usize], [v as usize, u as usize]] {
                        best[to] = best[to].min((best[from].0 + w + toll, best[from].1 + w));
                    }
                }
            }
            best[n as usize].1
        };
        distance(0) != distance(10_i64.pow(13))
    });
}

#[test]
fn intervals_that_touch_are_not_merged() {
    check("n: 1..10^5;repeat n:; l: 0..10^9, r: l + 1..10^9", "2;0 1;1 2", |input| {
        let n = input.int();
        let mut intervals = input.rows::<2>(n);
        intervals.sort();
        let mut end = -1;
        intervals.into_iter().any(|[l, r]| {
            let touches = l == end;
            end = end.max(r);
            touches
        })
    });
}

#[test]
fn a_megabyte_shrinks_to_the_one_test_that_fails() {
    let shape = shape(TESTS);
    let test = |index: usize| match index {
        1234 => format!("50\n{}77 {}5\n", "123456789 ".repeat(20), "987654321 ".repeat(28)),
        _ => format!("50\n{}5\n", "555555555 ".repeat(49)),
    };
    let input = format!("2100\n{}", (0..2100).map(test).collect::<String>());
    assert!(input.len() > 1_000_000);
    let mut runs = 0;
    let shrunk = shape.shrink(input.as_bytes(), RUNS, &mut |text| {
        runs += 1;
        if text.windows(2).any(|pair| pair == b"77") { Trial::Fails } else { Trial::Passes }
    });
    assert_eq!(shrunk.unwrap(), b"1\n1\n77\n");
    assert!(runs < 200);
}

#[test]
fn a_required_total_survives_shrinking() {
    for (source, expected) in [
        ("n: 1..999;a[n]: 1..99;s: 1..10^5;require sum(a) == s", "3\n1 1 1\n3\n"),
        ("n: 1..999;a[n]: -9..9;require sum(a) == 7", "3\n0 0 7\n"),
    ] {
        let shape = shape(source);
        let input = shape.in_pattern(Pattern::Random, 1, 100).unwrap().text;
        let mut run =
            |text: &[u8]| if Input::new(text).int() >= 3 { Trial::Fails } else { Trial::Passes };
        assert_eq!(shape.shrink(&input, 200, &mut run).unwrap(), expected.as_bytes());
    }
}

#[test]
fn shrinking_ends_when_told_and_repeats_no_input() {
    let shape = shape(ARRAY);
    let input = b"4\r\n10  20 30 40";
    for (most_runs, stop_at) in [(0, 9), (5, 9), (9, 3)] {
        let mut seen = HashSet::new();
        let shrunk = shape.shrink(input, most_runs, &mut |text| {
            assert!(seen.insert(text.to_vec()));
            if seen.len() == stop_at { Trial::Stop } else { Trial::Passes }
        });
        assert_eq!(shrunk.unwrap(), input);
        assert_eq!(seen.len(), most_runs.min(stop_at));
    }
}
