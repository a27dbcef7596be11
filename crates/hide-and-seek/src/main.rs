//! # Hide and Seek 3 (<https://www.acmicpc.net/problem/13549>)
//!
//! A step takes a second and a jump takes none, so a deque can replace Dijkstra's heap: jumps go
//! to the front and steps to the back. Time and memory O(K).
//!
//! To paste: `cargo xtask submit hide-and-seek`

use common::deque::Cost::{Free, Paid};
use common::io::Io;
use common::search::zero_one_bfs;

const LIMIT: usize = 100_000;

fn main() {
    let mut io = Io::stdio();
    let (n, k) = (io.read_in(0..=LIMIT), io.read_in(0..=LIMIT));
    io.write_line(solve(n, k));
}

/// The fewest seconds from `n` to `k`.
pub fn solve(n: usize, k: usize) -> usize {
    if n >= k {
        return n - k;
    }
    // Jumping past k + 1 never pays: one step back before the jump saves two after it.
    let moves = |x: usize| [(x * 2, Free), (x.wrapping_sub(1), Paid), (x + 1, Paid)];
    let (_, seconds) = zero_one_bfs(k + 2, n, moves).find(|&(x, _)| x == k).expect("steps reach k");
    seconds as usize
}
