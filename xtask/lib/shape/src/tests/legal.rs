//! Whatever is generated or shrunk fits its shape.

use super::{Input, fault, integer, shape, size};
use crate::rng::{Rng, hash_bytes};
use crate::{Sample, Shape, Trial};
use std::collections::{BTreeSet, HashSet};

/// `N` stands for a limit: a small one in most tests, and a large one in the ignored test.
pub(crate) const SHAPES: &[&str] = &[
    "n: 1..N;a[n]: -10^18..10^18",
    "n: 0..N;a[n]: 0..2^64 - 1;k: 0..n, b[k]: distinct 1..n",
    "t: 1..N/10;repeat t:; n: 1..N, k: 1..n; a[n]: -9..9;require sum(n) <= N",
    "t: 1..N/10;repeat t:; n: 2..N, m: 1..N; a[n]: 0..1; b[m]: 0..1;require sum(n) + sum(m) <= N",
    "t: 1..N/10;repeat t:; n: 1..N, m: 1..N; repeat n:;  s: [.#]{m};require sum(n * m) <= N",
    "t: 1..N/10;repeat t:; s: [a-z]{1..N};require sum(len(s)) <= N",
    "t: 1..N/10;repeat t:; n: 2..N; tree(n);require sum(n) <= N",
    "t: 1..9;repeat t:; n: 1..N, m: n - 1..N; connected graph(n, m);\
     require sum(n) <= N and sum(m) <= N",
    "c: 1..N/10;repeat c:; k: 1..N, g[k]: 1..9;require c + sum(k) <= N",
    "t: 1..9;repeat t:; n: 1..N, m: 0..N; a[n]: 0..1, b[m]: 0..1;require 2 * sum(n) + sum(m) - t < N",
    "n: 1..N, m: 1..N;require n * m <= N;repeat n:; a[m]: 0..9",
    "n: 1..N, s: n..10^9;a[n]: 1..10^9;require sum(a) == s",
    "s: 1..5 * N, n: 1..N;a[n]: 1..9;require sum(a) >= s",
    "n: 1..N;a[n]: -100..100;require sum(a) == 0",
    "n: 1..N;a[n]: 1..N;require sum(a) <= 2 * N;k: 1..sum(a)",
    "n: 1..N;a[n]: 0..9;require sum(a) % 2 == 0 and sum(a) >= n",
    "n: 1..N;repeat n:; p: 0.00..1.00;require sum(p) == 1",
    "n: 2..N;a[n]: 0..N;require count(a, 0) == 2",
    "n: 1..N;repeat n:; c: W | S | E, x: 1..9;require count(c, W) == 1 and count(c, \"E\") <= 3",
    "r: 1..N/20, c: 1..20;repeat r:; row: [.#SE]{c};\
     require count(row, \"S\") == 1;require count(row, \"E\") == 1",
    "r: 1..N/20, c: 1..20;repeat r:; row[c]: 0 | 1 | 2;require 1 <= count(row, 2) <= 10",
    "n: 1..N;s: [01]{2 * n};require count(s, \"1\") == n",
    "s: [()]{2..N};require count(s, \"(\") == count(s, \")\")",
    "n: 1..N;repeat n:; x: 1..n;require distinct(x)",
    "n: 1..N, m: 1..N;repeat n:; x: 1..m;require distinct(x)",
    "r: 1..N/20, c: 1..20, k: 0..r * c;repeat k:; x: 1..r, y: 1..c;require distinct(x, y)",
    "n: 1..N;repeat n:; x: -10^9..10^9, y: -10^9..10^9;require distinct(x, y)",
    "n: 1..N;x[n]: 1..N;y[n]: 1..3;require distinct(x, y)",
    "n: 2..N, m: 1..min(N, n * (n - 1) / 2);repeat m:; u: 1..n, v: 1..n; require u != v;\
     require distinct(min(u, v), max(u, v))",
    "n: 1..N;repeat n:; s: [a-z]{1..5};require distinct(s)",
    "n: 1..N;w[n]: increasing [abc]{1..12}",
    "n: 1..26;c[n]: distinct [A-Z]",
    "n: 1..N, m: 1..10^9;a[n]: increasing 1..m;b[n]: sorted -1.5..1.5",
    "n: 1..N;a[n]: distinct 1..10^9;require sum(a) <= 10^9",
    "order[6]: distinct AB | AC | BA | BC | CA | CB",
    "t: 1..N;repeat t:; a: 0..9999, b: 0..9999; require a != b",
    "n: 1..N, q: 1..N;repeat q:; i: 1..n, j: i + 1..n",
    "n: 1..N, q: 1..N;repeat q:; l: 1..n, r: 1..n; require l < r",
    "n: 1..N;require n % 2 == 1;a[n]: 1..9;b[n / 2]: 1..9;c[n - 1]: 1..n",
    "k: 0..7;a[2^k]: 1..100",
    "n: 2 | 4 | 8 | 16;repeat n:; s: [01]{n}",
    "a: 1..10^9, b: 1..10^9, c: 1..10^9;require a + b + c == 10^9",
    "a: 1..10^9, b: 1..10^9, c: 1..10^9;require a + b > c and a + c > b and b + c > a",
    "x: 1..10^9, d: 1..1000;require x % 1000 == 0 and x % d == 0",
    "x: -1.00..1.00, y: x..2.5, z: 1e-3..5;require abs(x - y) >= 0.5 or not z < 1",
    "s: [ab]{1..N};t: [ab]{len(s)};require s != t",
    "s: [a-z ]{1..N};t: [a-z]{0..9};n: 1..3",
    "q: 1..N;repeat q:; one of:;  \"push\", x: 1..9;  \"pop\";  \"push\", y: 1..9, z: 1..9",
    "q: 1..N;repeat q:; one of:;  \"1\", k: 1..N, a[k]: 1..9;  \"2\", k: 1..5;\
     require sum(k) <= 2 * N",
    "n: 1..9;one of:; \"T\";  tree(n); \"L\", a[n]: 0..1; require sum(a) >= 1;\"end\"",
    "n: 1..9;one of:; tree(n); s: [ab]{n};\"end\"",
    "repeat 1..N:; a: 0..2, b: 0..2;\"0 0\"",
    "repeat 1..10:; n: 1..N; connected graph(n, n - 1), w: 1..99;\"0\"",
    "repeat 1..5:; repeat 1..N/5:;  s: [a-c]{1..3}; \"\"",
    "repeat 1..5:; repeat 0..N/5:;  x: -1..1; \"0\";\"-1\"",
    "repeat 1..N:; x: 1..9, y: 1..9;k: 1..9",
    "repeat 1..N:; x: 1..9;k: 1..9;j: 1..k",
    "repeat 1..5:; \"case\"; repeat 1..N/5:;  x: -1..1;\"0\"",
    "n: 1..N;repeat n:; k: 0..n, a[k]: distinct 1..n;require sum(k) <= N",
    "n: 1..N;tree(n) from 0, w: 1..N, c: R | B;require distinct(w)",
    "n: 1..N, m: 0..N;graph(n, m)",
    "n: 1..10^9, m: 0..N;directed graph(n, m), w: -9..9",
    "n: 1..N, m: 0..N;acyclic graph(n, m) from 0",
    "n: 1..N, m: 0..N;connected directed acyclic graph(n, m)",
    "n: 1..N, m: 1..N;connected multi graph(n, m)",
    "n: 1..N, m: 1..N;multi loopless directed graph(n, m)",
    "n: 1..N, m: 1..N;multi directed acyclic graph(n, m)",
    "n: 1..20, m: 0..n * (n - 1);connected directed graph(n, m)",
    "n: 3..N;connected graph(n, n)",
    "n: 2..N;p[n - 1 as i]: 1..i",
    "n: 1..N;a[n]: 1..10^9;b[n as i]: a[i]..10^9;m: max(b)..10^18",
    "n: 1..N;a[n]: increasing 1..10^9;require a[1] == 1;m: a[n]..10^18",
    "n: 1..N/20;repeat n as i:; row: symmetric [01]{n}; require row[i] == \"0\"",
    "n: 1..N/20;repeat n as i:; d[n]: symmetric 0..9; require d[i] == 0",
    "n: 1..N, m: 2 * n..10^9;repeat n:; l: prev(r) + 1..m, r: l..m",
    "n: 1..N;repeat n:; x: prev(x)..100, y: decreasing 1..N, z: distinct -N..N",
    "n: 1..N;a[n]: -1 | 1..n;b[n]: descending 0 | 5..9;s: 1..n;require count(a, s) >= 1",
    "n: 1..N;p[n]: prime 2..10^9;a: 1..10^9, b: 1..10^9;require gcd(a, b) == 1",
    "n: 1..N;s: balanced [()\\[\\]]{2 * n}",
    "repeat 1..N:; h: 10..23 ~ \":\" ~ m: 10..59, c: [a-h] ~ r: 1..8",
];

pub(crate) fn with_limit(source: &str, limit: usize) -> Shape {
    shape(&source.replace('N', &limit.to_string()))
}

/// Stress rounds, every pattern, and each step of shrinking some of them under arbitrary verdicts.
fn each_input(shape: &Shape, rounds: u64, mut see: impl FnMut(&[u8])) -> Result<(), String> {
    for round in 0..rounds {
        let input =
            shape.generate(round, size(round * 7)).map_err(|m| format!("{round}: {m}"))?.text;
        see(&input);
        if round % 20 == 9 {
            let mut run = |candidate: &[u8]| {
                see(candidate);
                if hash_bytes(candidate).is_multiple_of(5) { Trial::Fails } else { Trial::Passes }
            };
            shape.shrink(&input, 25, &mut run).map_err(|misfit| format!("{round}: {misfit}"))?;
        }
    }
    for pattern in shape.patterns() {
        see(&shape.in_pattern(pattern, 1, 100).map_err(|m| format!("{pattern}: {m}"))?.text);
    }
    Ok(())
}

fn check_reads_back(limit: usize, rounds: u64) {
    for source in SHAPES {
        let shape = with_limit(source, limit);
        assert_eq!(shape.check(), Ok(()), "{source}");
        let result = each_input(&shape, rounds, |input| {
            assert_eq!(shape.validate(input), Ok(()), "{source}\n{}", input.escape_ascii());
        });
        assert_eq!(result, Ok(()), "{source}");
    }
}

#[test]
fn inputs_read_back() {
    check_reads_back(100, 50);
}

#[test]
#[ignore = "takes minutes"]
fn large_inputs_read_back() {
    check_reads_back(20_000, 15);
}

pub(crate) fn check(source: &str, validator: impl Fn(&mut Input)) {
    let result = each_input(&shape(source), 100, |text| {
        let mut input = Input::new(text);
        validator(&mut input);
        assert!(input.is_finished(), "{source}");
    });
    assert_eq!(result, Ok(()), "{source}");
}

#[test]
fn tests_keep_to_their_sum() {
    check("t: 1..20;repeat t:; n: 1..90, k: 1..n; a[n]: -5..5;require sum(n) <= 100", |input| {
        let tests = input.int();
        let mut total = 0;
        for _ in 0..tests {
            let [n, k] = input.ints();
            let a = input.list();
            assert!(1 <= k && k <= n && n <= 90 && a.len() as i64 == n);
            assert!(a.iter().all(|x| x.abs() <= 5));
            total += n;
        }
        assert!((1..=20).contains(&tests) && total <= 100);
    });
}

#[test]
fn arrays_keep_their_order() {
    check("n: 1..60;p[n]: distinct 1..n;a[n]: increasing -40..40;b[n]: sorted 0..3", |input| {
        let mut p = input.counted();
        p.sort();
        assert!(p.iter().copied().eq(1..=p.len() as i64));
        let [a, b] = [input.list(), input.list()];
        assert!(
            a.len() == p.len() && a.is_sorted_by(|x, y| x < y) && a.iter().all(|x| x.abs() <= 40)
        );
        assert!(b.len() == p.len() && b.is_sorted() && b.iter().all(|x| (0..=3).contains(x)));
    });
}

#[test]
fn decimals_have_all_their_places() {
    check("x[5]: -1.00..0.5", |input| {
        for word in input.words() {
            let value: f64 = word.parse().unwrap();
            assert!((-1.0..=0.5).contains(&value));
            assert_eq!(format!("{:.2}", value + 0.0), word);
        }
    });
}

#[test]
fn a_maze_has_one_start() {
    check("r: 1..15, c: 1..15;repeat r:; row: [.#S]{c};require count(row, \"S\") == 1", |input| {
        let [r, c] = input.ints();
        let rows: Vec<_> = (0..r).map(|_| input.word()).collect();
        assert!(rows.iter().all(|row| row.len() as i64 == c));
        assert_eq!(rows.concat().replace(['.', '#'], ""), "S");
    });
}

#[test]
fn no_pass_looks_like_its_terminator() {
    check("repeat 1..30:; a: 0..1, b: 0..1;\"0 0\"", |input| {
        let passes = std::iter::repeat_with(|| input.ints()).take_while(|&pair| pair != [0, 0]);
        assert!((1..=30).contains(&passes.count()));
    });
}

#[test]
fn queries_keep_to_their_kind() {
    let source =
        "n: 1..9, q: 1..40;repeat q:; one of:;  \"+\", i: 1..n;  \"?\", l: 1..n, r: l + 1..n";
    check(source, |input| {
        let [n, q] = input.ints();
        for _ in 0..q {
            match input.words()[..] {
                ["+", i] => assert!((1..=n).contains(&integer(i))),
                ["?", l, r] => {
                    assert!([0, integer(l), integer(r), n + 1].is_sorted_by(|a, b| a < b))
                }
                ref other => panic!("{other:?}"),
            }
        }
    });
}

#[test]
fn points_are_distinct_even_when_they_fill_the_board() {
    check("n: 1..36;repeat n:; x: 1..6, y: 1..6;require distinct(x, y)", |input| {
        let n = input.int();
        let points: HashSet<[i64; 2]> = input.rows(n).into_iter().collect();
        assert!(points.len() as i64 == n && points.iter().flatten().all(|x| (1..=6).contains(x)));
    });
}

/// The vertices that one or more of these edges lead to from `start`.
fn reachable(edges: &[[i64; 2]], start: i64) -> BTreeSet<i64> {
    let mut found = BTreeSet::new();
    let mut stack = vec![start];
    while let Some(vertex) = stack.pop() {
        let next = edges.iter().filter(|edge| edge[0] == vertex).map(|edge| edge[1]);
        stack.extend(next.filter(|&to| found.insert(to)));
    }
    found
}

#[test]
fn graphs_keep_to_every_set_of_prefixes() {
    let names = ["connected ", "directed ", "acyclic ", "multi "];
    for bits in 0..16 {
        let has = [0, 1, 2, 3].map(|bit| bits >> bit & 1 == 1);
        let [connected, directed, acyclic, multi] = has;
        let prefix: String = (0..4).filter(|&bit| has[bit]).map(|bit| names[bit]).collect();
        check(&format!("n: 1..7, m: 0..25;{prefix}graph(n, m)"), |input| {
            let [n, m] = input.ints();
            let edges = input.rows::<2>(m);
            let both_ways: Vec<_> = edges.iter().flat_map(|&[u, v]| [[u, v], [v, u]]).collect();
            let leader = |v| reachable(&both_ways, v).into_iter().fold(v, i64::min);
            let parts = (1..=n).filter(|&v| leader(v) == v).count() as i64;
            let listed = if directed { &edges } else { &both_ways };
            let is_simple = edges.iter().all(|[u, v]| u != v)
                && listed.iter().collect::<HashSet<_>>().len() == listed.len();
            let has_cycle = match directed {
                true => (1..=n).any(|v| reachable(&edges, v).contains(&v)),
                false => m != n - parts,
            };
            assert!(edges.iter().flatten().all(|v| (1..=n).contains(v)), "{prefix}");
            assert!((multi || is_simple) && (!connected || parts == 1), "{prefix}{edges:?}");
            assert!(!acyclic || !has_cycle, "{prefix}{edges:?}");
        });
    }
}

#[test]
fn other_seeds_give_other_inputs() {
    for source in SHAPES {
        let shape = with_limit(source, 100);
        let inputs: HashSet<_> =
            (0..10).map(|seed| shape.generate(seed, 60).unwrap().text).collect();
        assert!(inputs.len() > 3, "{source}");
    }
}

/// Replaces, inserts or removes a few stretches.
fn mutate(rng: &mut Rng, text: &[u8], pieces: &[&str]) -> Vec<u8> {
    let mut text = text.to_vec();
    for _ in 0..=rng.below(2) {
        let start = rng.below(text.len() + 1);
        let end = text.len().min(start + rng.below(3));
        text.splice(start..end, rng.pick(pieces).bytes());
    }
    text
}

fn fuzz_shapes(rounds: u64) {
    let pieces: Vec<_> = "~~~~ ~\n~\n ~0~1~2~-~-1~.5~..~n~a~k~(~)~[~]~{~}~\"~\\~|~,~:~#\
                          ~*~/~%~^~é~\t~ or ~not ~<~== ~10^37~sum(n)~len(s)\
                          ~distinct ~sorted ~repeat 2:\n ~one of:\n ~require "
        .split('~')
        .collect();
    let mut parsed = 0;
    for seed in 0..rounds {
        let mut rng = Rng::new(seed);
        let source = rng.pick(SHAPES).replace(';', "\n").replace('N', "40");
        let source =
            String::from_utf8_lossy(&mutate(&mut rng, source.as_bytes(), &pieces)).into_owned();
        match Shape::parse(&source) {
            Err(mistake) => {
                let line = source.split('\n').nth(mistake.line - 1).unwrap();
                assert!(mistake.columns.start <= line.chars().count(), "seed {seed}");
                assert!(!mistake.columns.is_empty() && !mistake.help.is_empty(), "seed {seed}");
            }
            Ok(shape) => {
                parsed += 1;
                if shape.check().is_err() {
                    continue;
                }
                let Ok(Sample { text: input, .. }) = shape.generate(seed, 1 + rng.below(8) as u8)
                else {
                    continue;
                };
                assert_eq!(shape.validate(&input), Ok(()), "seed {seed}: {source}");
                shape.shrink(&input, 3, &mut |_| Trial::Fails).unwrap();
            }
        }
    }
    assert!(parsed > rounds / 20);
}

#[test]
fn damaged_shapes_give_a_mistake_or_legal_inputs() {
    fuzz_shapes(1500);
}

#[test]
#[ignore = "takes minutes"]
fn many_damaged_shapes_give_a_mistake_or_legal_inputs() {
    fuzz_shapes(50_000);
}

#[test]
fn damaged_inputs_give_a_misfit_or_shrink() {
    let pieces = ["", " ", "\n", "\r\n", "0", "1", "-", ".", "S", "\0", "é", &"9".repeat(50)];
    for (source, seed) in SHAPES.iter().zip(0..) {
        let shape = with_limit(source, 100);
        let mut rng = Rng::new(seed);
        let input = shape.generate(seed, 10).unwrap().text;
        for _ in 0..60 {
            let damaged = mutate(&mut rng, &input, &pieces);
            match shape.shrink(&damaged, 2, &mut |_| Trial::Fails).map_err(fault) {
                Ok(shrunk) => assert_eq!(shape.validate(&shrunk), Ok(()), "{source}"),
                Err(misfit) => {
                    assert!(misfit.line <= damaged.split(|&byte| byte == b'\n').count());
                    assert!(!misfit.message.contains(char::is_control));
                    assert_eq!(shape.validate(&damaged), Err(misfit.into()));
                }
            }
        }
    }
}
