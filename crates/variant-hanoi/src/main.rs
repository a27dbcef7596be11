//! # Variant Hanoi (<https://www.acmicpc.net/problem/1155>)
//!
//! A tower on a given peg always ends on the same peg after the same number of steps, whatever
//! lies under it. So the fate of n disks follows from the fate of n - 1 on each peg.
//! Time O(N), memory O(1).
//!
//! To paste: `cargo xtask submit variant-hanoi`

use common::io::Io;

/// The pegs that a move goes from and to: 0, 1 and 2 for A, B and C.
type Move = (usize, usize);

fn main() {
    let mut io = Io::stdio();
    let n = io.read_in(1..=30);
    let mut order = Vec::new();
    for _ in 0..6 {
        let name: String = io.read();
        let pegs = match *name.as_bytes() {
            [from @ b'A'..=b'C', to @ b'A'..=b'C'] if from != to => [from - b'A', to - b'A'],
            _ => panic!("expected a move such as AB, found {name:?}"),
        };
        let next = (pegs[0].into(), pegs[1].into());
        assert!(!order.contains(&next), "the move {name} is listed twice");
        order.push(next);
    }
    io.write_line(solve(n, &order));
}

/// The steps that `n` disks take to leave peg A, given the moves in order of priority.
pub fn solve(n: u32, order: &[Move]) -> u64 {
    // `fates[x]` is where a tower on peg x ends, and after how many steps.
    let first_move = |x| order.iter().find(|&&(from, _)| from == x).expect("all moves are listed");
    let mut fates = [0, 1, 2].map(|x| (first_move(x).1, 1));
    for _ in 1..n {
        fates = [0, 1, 2].map(|x| {
            // The upper disks go to y, and the largest goes to the third peg.
            let (y, out) = fates[x];
            let (next, on) = fates[y];
            if next == x {
                // They come back to x, the largest moves on to y, and they follow it.
                (y, out + 1 + on + 1 + out)
            } else {
                (next, out + 1 + on)
            }
        });
    }
    fates[0].1
}
