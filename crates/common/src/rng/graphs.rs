//! Random trees and graphs.

use super::Rng;
use std::collections::HashSet;

impl Rng {
    /// The edges of a tree on the vertices `0..n`, each labelled tree equally likely. O(n).
    ///
    /// ```
    /// assert_eq!(common::rng::Rng::new(1).tree(5).len(), 4);
    /// ```
    pub fn tree(&mut self, n: usize) -> Vec<(usize, usize)> {
        // Aldous's construction: hang each vertex on a random one, or else on the one before.
        let labels = self.permutation(n);
        let mut edges = Vec::new();
        for child in 1..n {
            let parent = self.range(0..n).min(child - 1);
            edges.push((labels[parent], labels[child]));
        }
        self.scramble(&mut edges);
        edges
    }

    /// `m` edges that connect the vertices `0..n`, with no loops or repeats. Expected
    /// O(m log m). Panics unless `n - 1 <= m <= n * (n - 1) / 2`.
    ///
    /// ```
    /// assert_eq!(common::rng::Rng::new(1).connected_graph(4, 6).len(), 6);
    /// ```
    #[track_caller]
    pub fn connected_graph(&mut self, n: usize, m: usize) -> Vec<(usize, usize)> {
        let fewest = n.saturating_sub(1);
        let possible = fewest..=n.saturating_mul(fewest) / 2;
        assert!(possible.contains(&m), "{n} vertices take {possible:?} edges, not {m}");
        let mut edges = self.tree(n);
        let mut taken: HashSet<_> =
            edges.iter().map(|&(u, v)| (u.min(v), u.max(v))).collect();
        while edges.len() < m {
            let (u, v) = (self.range(0..n), self.range(0..n));
            if u != v && taken.insert((u.min(v), u.max(v))) {
                edges.push((u, v));
            }
        }
        self.scramble(&mut edges);
        edges
    }

    /// Hides the order and the direction in which edges were made.
    fn scramble(&mut self, edges: &mut [(usize, usize)]) {
        self.shuffle(edges);
        for (u, v) in edges {
            if self.chance(0.5) {
                std::mem::swap(u, v);
            }
        }
    }
}
