//! Each killer makes a faulty program quadratic, and leaves its right twin and random inputs alone.
//! Steps are counted, so that no clock decides.

use super::{Input, shape};
use crate::Pattern::{self, *};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// About what the right programs take on 6,000 edges, with room to spare.
const FEW_STEPS: usize = 100_000;
const MANY_STEPS: usize = 1_000_000;

const WEIGHTED: [&str; 4] = [
    "n: 2..6000, m: 1..6000;directed graph(n, m), w: 1..10^9",
    "n: 2..6000, m: n - 1..6000;connected graph(n, m), w: 1..10^9",
    "n: 2..6000, m: 1..6000;repeat m:; u: 1..n, v: 1..n, w: 1..10^9; require u != v",
    "n: 2..6000, m: 1..6000;repeat m:; u: 1..n - 1, v: u + 1..n, w: 0..10^6",
];

struct Graph {
    vertices: usize,
    edges: Vec<(usize, usize, i64)>,
}

/// A program gives its steps. It is the faulty one or its twin.
type Program = fn(&Graph, Version) -> usize;

#[derive(Clone, Copy, PartialEq)]
enum Version {
    Faulty,
    Right,
}

fn graph(source: &str, pattern: Pattern) -> Graph {
    let shape = shape(source);
    assert!(shape.patterns().contains(&pattern), "{pattern} for {source}");
    let text = shape.in_pattern(pattern, 1, 100).unwrap().text;
    let mut input = Input::new(&text);
    let [vertices, count] = input.ints();
    let edge = |[from, to, weight]: [i64; 3]| (from as usize - 1, to as usize - 1, weight);
    Graph { vertices: vertices as usize, edges: input.rows(count).into_iter().map(edge).collect() }
}

#[track_caller]
fn assert_kills(pattern: Pattern, program: Program) {
    for source in WEIGHTED {
        let killer = graph(source, pattern);
        assert!(program(&killer, Version::Faulty) > MANY_STEPS, "{source}");
        assert!(program(&killer, Version::Right) < FEW_STEPS, "{source}");
        assert!(program(&graph(source, Random), Version::Faulty) < MANY_STEPS, "{source}");
    }
}

impl Graph {
    fn neighbours(&self) -> Vec<Vec<(usize, i64)>> {
        let mut neighbours = vec![Vec::new(); self.vertices];
        self.edges.iter().for_each(|&(from, to, weight)| neighbours[from].push((to, weight)));
        neighbours
    }

    fn start(&self) -> Vec<i64> {
        (0..self.vertices).map(|vertex| if vertex == 0 { 0 } else { i64::MAX / 2 }).collect()
    }
}

fn dijkstra(graph: &Graph, version: Version) -> usize {
    let neighbours = graph.neighbours();
    let mut distances = graph.start();
    let mut heap = BinaryHeap::from([Reverse((0, 0))]);
    let mut steps = 0;
    while let Some(Reverse((distance, from))) = heap.pop() {
        if version == Version::Right && distance > distances[from] {
            continue;
        }
        for &(to, weight) in &neighbours[from] {
            steps += 1;
            if distances[from] + weight < distances[to] {
                distances[to] = distances[from] + weight;
                heap.push(Reverse((distances[to], to)));
            }
        }
    }
    steps
}

#[test]
fn dijkstra_without_its_check_for_stale_entries() {
    assert_kills(AntiDijkstra, dijkstra);
}

#[test]
fn bellman_ford_with_a_queue() {
    assert_kills(AntiSpfa, |graph, version| {
        if version == Version::Right {
            return dijkstra(graph, version);
        }
        let neighbours = graph.neighbours();
        let mut distances = graph.start();
        let mut is_queued = vec![false; graph.vertices];
        let mut queue = VecDeque::from([0]);
        let mut steps = 0;
        while let Some(from) = queue.pop_front() {
            is_queued[from] = false;
            for &(to, weight) in &neighbours[from] {
                steps += 1;
                if distances[from] + weight < distances[to] {
                    distances[to] = distances[from] + weight;
                    if !std::mem::replace(&mut is_queued[to], true) {
                        queue.push_back(to);
                    }
                }
            }
        }
        steps
    });
}

#[test]
fn bellman_ford_that_stops_when_nothing_changes() {
    assert_kills(ReversedPath, |graph, version| {
        if version == Version::Right {
            return dijkstra(graph, version);
        }
        let mut distances = graph.start();
        let mut steps = 0;
        while steps <= MANY_STEPS {
            let before = distances.clone();
            for &(from, to, weight) in &graph.edges {
                distances[to] = distances[to].min(distances[from] + weight);
            }
            steps += graph.edges.len();
            if distances == before {
                break;
            }
        }
        steps
    });
}

/// The first end's root goes under the second's, or with `FLIPPED` the other way round.
fn disjoint_sets<const FLIPPED: bool>(graph: &Graph, version: Version) -> usize {
    let mut parents: Vec<_> = (0..graph.vertices).collect();
    let mut steps = 0;
    for &(from, to, _) in &graph.edges {
        let [lower, upper] = if FLIPPED { [to, from] } else { [from, to] }.map(|mut vertex| {
            while parents[vertex] != vertex {
                steps += 1;
                if version == Version::Right {
                    parents[vertex] = parents[parents[vertex]];
                }
                vertex = parents[vertex];
            }
            vertex
        });
        parents[lower] = upper;
    }
    steps
}

#[test]
fn disjoint_sets_that_compress_no_path() {
    for program in [disjoint_sets::<false> as Program, disjoint_sets::<true>] {
        for source in WEIGHTED {
            let killer = graph(source, AntiUnionFind);
            assert!(program(&killer, Version::Faulty) > MANY_STEPS, "{source}");
            assert!(program(&killer, Version::Right) < FEW_STEPS, "{source}");
        }
    }
}

#[test]
fn a_count_of_shortest_paths_passes_any_modulus() {
    for source in WEIGHTED {
        let graph = graph(source, Layered);
        let mut distances = graph.start();
        let mut ways = vec![0.0; graph.vertices];
        ways[0] = 1.0;
        for (from, neighbours) in graph.neighbours().into_iter().enumerate() {
            for (to, weight) in neighbours {
                if distances[from] + weight < distances[to] {
                    (distances[to], ways[to]) = (distances[from] + weight, 0.0);
                }
                if distances[from] + weight == distances[to] {
                    ways[to] += ways[from];
                }
            }
        }
        assert!(ways[graph.vertices - 1] > 1e30, "{source}");
    }
}

#[test]
fn a_start_and_a_goal_that_the_input_names_are_those_of_the_killer() {
    let shape = shape("n: 2..60, m: 1..90, s: 1..n, t: 1..n;graph(n, m), w: 1..999, wait: 1..999");
    let text = shape.in_pattern(AntiDijkstra, 1, 100).unwrap().text;
    let mut input = Input::new(&text);
    let [n, m, start, goal] = input.ints();
    assert_eq!([start, goal], [1, n]);
    assert!(input.rows::<4>(m).iter().all(|edge| edge[3] == 1));
}

#[test]
fn a_dense_graph_has_nearly_every_edge() {
    for source in WEIGHTED {
        let graph = graph(source, Dense);
        assert!(graph.vertices <= 111 && graph.edges.len() > 5900, "{source}");
    }
}

#[test]
fn a_hash_modulo_two_to_the_64_takes_two_words_for_one() {
    let text =
        shape("s: [a-z]{1..10^5};t: [a-z]{1..10^5}").in_pattern(ThueMorse, 1, 100).unwrap().text;
    let mut input = Input::new(&text);
    let words = [input.word(), input.word()];
    let hashes = |base: u128, modulus: u128| {
        words.map(|word| {
            word.bytes().fold(0, |hash, letter| (hash * base + u128::from(letter)) % modulus)
        })
    };
    for base in [31, 131, 1_000_003] {
        assert!(matches!(hashes(base, 1 << 64), [s, t] if s == t));
        assert!(matches!(hashes(base, (1 << 61) - 1), [s, t] if s != t));
    }
}
