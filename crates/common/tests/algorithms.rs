//! The deques and searches against brute force.

use common::deque::{Cost, MonotonicDeque, ZeroOneQueue, window_max, window_min};
use common::rng::Rng;
use common::search::{self, bfs, bfs_path, dijkstra, distance_table, zero_one_bfs};
use std::collections::VecDeque;
use std::ops::RangeInclusive;

type Graph = Vec<Vec<(usize, u64)>>;

/// Some edges lead out of the graph, which the searches must ignore.
fn random_graph(seed: u64, costs: RangeInclusive<u64>) -> Graph {
    let mut rng = Rng::new(seed);
    let size = rng.range(1..12);
    let mut edges =
        || (0..3).map(|_| (rng.range(0..size + 3), rng.range(costs.clone()))).collect();
    (0..size).map(|_| edges()).collect()
}

fn bellman_ford(graph: &Graph, starts: &[usize]) -> Vec<Option<u64>> {
    let mut distances = vec![None; graph.len()];
    for &start in starts {
        distances[start] = Some(0);
    }
    for from in (0..graph.len()).cycle().take(graph.len().pow(2)) {
        for &(to, cost) in graph[from].iter().filter(|edge| edge.0 < graph.len()) {
            let through = distances[from].map(|distance| distance + cost);
            distances[to] = through.into_iter().chain(distances[to]).min();
        }
    }
    distances
}

/// None to three, perhaps with repeats.
fn random_starts(graph: &Graph, seed: u64) -> Vec<usize> {
    let mut rng = Rng::new(!seed);
    (0..rng.range(0..4)).map(|_| rng.range(0..graph.len())).collect()
}

fn check<D: Into<u64>>(
    graph: &Graph,
    starts: &[usize],
    found: impl Iterator<Item = (usize, D)>,
    seed: u64,
) {
    let found: Vec<_> = found.map(|(state, distance)| (state, distance.into())).collect();
    let expected = bellman_ford(graph, starts);
    assert!(found.windows(2).all(|pair| pair[0].1 <= pair[1].1), "seed {seed}");
    assert_eq!(found.len(), expected.iter().flatten().count(), "seed {seed}");
    assert_eq!(distance_table(graph.len(), found), expected, "seed {seed}");
}

#[test]
fn searches_give_each_state_once_at_its_distance() {
    for seed in 0..1000 {
        let graph = random_graph(seed, 1..=1);
        let size = graph.len();
        let starts = random_starts(&graph, seed);
        let moves = |x: usize| graph[x].iter().map(|&(to, _)| to);
        check(&graph, &[0], bfs(size, 0, moves), seed);
        check(&graph, &starts, search::bfs_from(size, starts.clone(), moves), seed);

        let graph = random_graph(seed, 0..=1);
        let priced =
            |&(to, cost): &(usize, u64)| (to, [Cost::Free, Cost::Paid][cost as usize]);
        let moves = |x: usize| graph[x].iter().map(priced);
        check(&graph, &[0], zero_one_bfs(size, 0, moves), seed);
        check(
            &graph,
            &starts,
            search::zero_one_bfs_from(size, starts.clone(), moves),
            seed,
        );

        let graph = random_graph(seed, 0..=9);
        let moves = |x: usize| graph[x].iter().copied();
        check(&graph, &[0], dijkstra(size, 0, moves), seed);
        check(&graph, &starts, search::dijkstra_from(size, starts.clone(), moves), seed);
    }
}

#[test]
fn paths_are_shortest_and_follow_edges() {
    for seed in 0..1000 {
        let graph = random_graph(seed, 1..=1);
        let starts = random_starts(&graph, seed);
        let moves = |x: usize| graph[x].iter().map(|&(to, _)| to);
        for goal in 0..graph.len() {
            let check = |starts: &[usize], path: Option<Vec<usize>>| {
                let length = path.as_ref().map(|path| path.len() as u64 - 1);
                assert_eq!(length, bellman_ford(&graph, starts)[goal], "seed {seed}");
                let Some(path) = path else { return };
                assert!(
                    starts.contains(&path[0]) && path.ends_with(&[goal]),
                    "seed {seed}"
                );
                assert!(
                    path.windows(2).all(|x| graph[x[0]].contains(&(x[1], 1))),
                    "seed {seed}"
                );
            };
            let is_goal = |x| x == goal;
            check(&[0], bfs_path(graph.len(), 0, is_goal, moves));
            check(
                &starts,
                search::bfs_path_from(graph.len(), starts.clone(), is_goal, moves),
            );
        }
    }
}

#[test]
#[should_panic = "start 5 is not among the states 0..5"]
fn a_start_that_is_no_state_is_refused() {
    search::bfs_from(5, [0, 5], |x| [x + 1]).count();
}

#[test]
fn the_zero_one_queue_pops_a_nearest_item() {
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let mut queue = ZeroOneQueue::new();
        let mut waiting: Vec<(u32, u32)> = Vec::new();
        let mut reached = 0;
        for item in 0..60 {
            if rng.chance(0.6) {
                let (cost, step) = *rng.choice(&[(Cost::Free, 0), (Cost::Paid, 1)]);
                queue.push(item, cost);
                waiting.push((item, reached + step));
                continue;
            }
            let nearest = waiting.iter().map(|&(_, distance)| distance).min();
            let popped = queue.pop();
            assert_eq!(popped.map(|(_, distance)| distance), nearest, "seed {seed}");
            if let Some(entry @ (_, distance)) = popped {
                assert!(waiting.contains(&entry), "seed {seed}");
                waiting.retain(|&other| other != entry);
                reached = distance;
            }
        }
    }
}

#[test]
fn a_monotonic_deque_matches_a_plain_one() {
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let mut least = MonotonicDeque::min();
        let mut most = MonotonicDeque::max();
        let mut plain = VecDeque::new();
        for _ in 0..60 {
            if plain.is_empty() || rng.chance(0.55) {
                let item = rng.range(0..6);
                least.push(item);
                most.push(item);
                plain.push_back(item);
            } else {
                least.pop();
                most.pop();
                plain.pop_front();
            }
            assert_eq!(least.best(), plain.iter().min(), "seed {seed}");
            assert_eq!(most.best(), plain.iter().max(), "seed {seed}");
            assert_eq!(least.len(), plain.len(), "seed {seed}");
            assert_eq!(least.is_empty(), plain.is_empty(), "seed {seed}");
        }
    }
}

#[test]
fn windows_match_a_scan() {
    for seed in 0..1000 {
        let mut rng = Rng::new(seed);
        let values: Vec<i32> = (0..rng.range(0..20)).map(|_| rng.range(-4..=4)).collect();
        let width = rng.range(1..8);
        let least: Vec<_> =
            values.windows(width).map(|w| *w.iter().min().unwrap()).collect();
        let most: Vec<_> =
            values.windows(width).map(|w| *w.iter().max().unwrap()).collect();
        assert_eq!(window_min(&values, width), least, "seed {seed}");
        assert_eq!(window_max(&values, width), most, "seed {seed}");
    }
}
