//! The generator's published values, its fairness, and the shapes it promises.

use common::jury::Size;
use common::rng::Rng;
use common::search::bfs;
use std::collections::{BTreeMap, BTreeSet};

/// Asserts that `draw` gives exactly `kinds` results, each within 10% of its fair share.
fn assert_uniform<T: Ord>(kinds: usize, mut draw: impl FnMut(&mut Rng) -> T) {
    let mut rng = Rng::new(1);
    let mut counts = BTreeMap::new();
    for _ in 0..kinds * 2000 {
        *counts.entry(draw(&mut rng)).or_insert(0) += 1;
    }
    let counts: Vec<_> = counts.into_values().collect();
    assert_eq!(counts.len(), kinds);
    assert!(counts.iter().all(|count| (1800..2200).contains(count)), "{counts:?}");
}

fn undirected(edges: Vec<(usize, usize)>) -> BTreeSet<(usize, usize)> {
    edges.into_iter().map(|(u, v)| (u.min(v), u.max(v))).collect()
}

#[test]
fn the_sequence_is_splitmix64() {
    let mut rng = Rng::new(1234567);
    let published = [6457827717110365317, 3203168211198807973, 9817491932198370423];
    assert_eq!([(); 3].map(|()| rng.next_u64()), published);
    // A range takes the low bits: those three values end in 0x85, 0xA5 and 0x77.
    let mut rng = Rng::new(1234567);
    assert_eq!([(); 3].map(|()| rng.range(0..256)), [0x85, 0xA5, 0x77]);
}

#[test]
fn draws_are_unbiased() {
    assert_uniform(7, |rng| rng.range(-3..=3));
    // Reducing 64 bits modulo this width would make the first third twice as likely.
    assert_uniform(3, |rng| rng.range(0..3u64 << 62) >> 62);
    assert_uniform(2, |rng| rng.range(i64::MIN..=i64::MAX) < 0);
    assert_uniform(10, |rng| (rng.float() * 10.0) as u8);
    assert_uniform(2, |rng| rng.chance(0.5));
    assert_uniform(3, |rng| *rng.choice(&[2, 3, 5]));
    assert_uniform(24, |rng| rng.permutation(4));
    assert_uniform(4, |rng| rng.string(2, "a한"));
    // Cayley's formula: 4^2 labelled trees on four vertices.
    assert_uniform(16, |rng| undirected(rng.tree(4)));
}

#[test]
#[should_panic = "must not be empty"]
fn an_empty_range_is_refused() {
    Rng::new(1).range(3..3);
}

#[test]
fn graphs_are_simple_and_connected() {
    for seed in 0..500 {
        let mut rng = Rng::new(seed);
        let n = rng.range(1..10);
        let m = rng.range(n - 1..=n * (n - 1) / 2);
        let edges = undirected(rng.connected_graph(n, m));
        assert!(edges.len() == m && edges.iter().all(|(u, v)| u != v), "seed {seed}");
        let edges = &edges;
        let neighbours =
            |u: usize| (0..n).filter(move |&v| edges.contains(&(u.min(v), u.max(v))));
        assert_eq!(bfs(n, 0, neighbours).count(), n, "seed {seed}");
    }
}

#[test]
fn scaled_bounds_rise_from_least_to_most() {
    for (least, most) in [(5, 5), (0, 1), (1, 30), (1, 100_000), (0, usize::MAX)] {
        let bounds: Vec<_> = (1..=100).map(|size| Size(size).scale(least, most)).collect();
        assert_eq!((bounds[0], bounds[99]), (least, most));
        assert!(bounds.windows(2).all(|pair| pair[0] <= pair[1]), "{bounds:?}");
    }
}

/// Saved seeds must keep giving the same inputs. These are the values of the first release.
#[test]
fn sequences_and_sizes_are_as_released() {
    let mut rng = Rng::new(2024);
    assert_eq!(rng.range(-50..=50), 35);
    assert_eq!(rng.float(), 0.0972319084876927);
    assert!(rng.chance(0.5));
    assert_eq!(*rng.choice(&[1, 2, 3, 4, 5]), 2);
    assert_eq!(rng.permutation(6), [1, 0, 5, 4, 3, 2]);
    assert_eq!(rng.string(6, "abc"), "bbbbba");
    assert_eq!(rng.tree(5), [(1, 0), (4, 2), (1, 3), (4, 0)]);
    assert_eq!(rng.connected_graph(4, 5), [(0, 2), (2, 1), (3, 1), (0, 1), (3, 2)]);
    let bounds = [10, 25, 50, 75, 90, 99].map(|size| Size(size).scale(1, 100_000));
    assert_eq!(bounds, [10, 25, 277, 5335, 32072, 91415]);
}
