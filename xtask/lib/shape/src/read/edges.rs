//! Checks a graph's edges against its rules.

use crate::model::Rules;
use std::collections::HashSet;

/// Disjoint sets of vertices.
pub(crate) struct Parts(Vec<usize>);

impl Parts {
    pub(crate) fn new(vertices: usize) -> Parts {
        Parts((0..vertices).collect())
    }

    pub(crate) fn leader(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] != vertex {
            self.0[vertex] = self.0[self.0[vertex]];
            vertex = self.0[vertex];
        }
        vertex
    }

    /// Puts the part of `follower` under the leader of `leader`, and says whether they were apart.
    pub(crate) fn join(&mut self, follower: usize, leader: usize) -> bool {
        let [follower, leader] = [self.leader(follower), self.leader(leader)];
        self.0[follower] = leader;
        follower != leader
    }
}

/// What is wrong, and at which edge if it is any one's fault.
pub(crate) struct Flaw {
    pub edge: Option<usize>,
    pub message: &'static str,
}

pub(crate) fn check(rules: Rules, vertices: i128, edges: &[[i128; 2]]) -> Result<(), Flaw> {
    // Vertices without edges get no number, as there may be 10^9 of them.
    let mut labels = edges.as_flattened().to_vec();
    labels.sort_unstable();
    labels.dedup();
    let number = |label| labels.partition_point(|&other| other < label);
    let edges: Vec<[usize; 2]> = edges.iter().map(|edge| edge.map(number)).collect();

    let mut seen = HashSet::new();
    let mut parts = Parts::new(labels.len());
    let mut part_count = vertices;
    for (index, &[from, to]) in edges.iter().enumerate() {
        let flaw = |message| Err(Flaw { edge: Some(index), message });
        let key = if rules.directed { [from, to] } else { [from.min(to), from.max(to)] };
        if from == to && !rules.loops {
            return flaw("this edge is a loop");
        }
        if from > to && rules.increasing {
            return flaw("this edge names its higher vertex first");
        }
        if parts.join(from, to) {
            part_count -= 1;
        } else if rules.acyclic && !rules.directed {
            return flaw("this edge closes a cycle");
        }
        let may_repeat = rules.repeats || rules.acyclic && !rules.directed;
        if !may_repeat && !seen.insert(key) {
            return flaw("this edge is repeated");
        }
    }
    if rules.connected && part_count > 1 {
        return Err(Flaw { edge: None, message: "the graph is not connected" });
    }
    if rules.acyclic && rules.directed && has_cycle(labels.len(), edges) {
        return Err(Flaw { edge: None, message: "the graph has a cycle" });
    }
    Ok(())
}

/// Removes vertices with no edge into them for as long as there are any.
fn has_cycle(vertices: usize, mut edges: Vec<[usize; 2]>) -> bool {
    edges.sort_unstable();
    let mut entering = vec![0_usize; vertices];
    edges.iter().for_each(|&[_, to]| entering[to] += 1);
    let mut free: Vec<usize> = (0..vertices).filter(|&vertex| entering[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        let first = edges.partition_point(|&[from, _]| from < vertex);
        for &[_, to] in edges[first..].iter().take_while(|&&[from, _]| from == vertex) {
            entering[to] -= 1;
            if entering[to] == 0 {
                free.push(to);
            }
        }
    }
    entering.iter().any(|&count| count > 0)
}
