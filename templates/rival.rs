//! # {{title}}, by another method
//!
//! As a reference for `stress`, it only has to be plainly right on small inputs. `stress` finds out
//! by itself how large an input it can answer.

use common::io::Io;

fn main() {
    let mut io = {{io}};
    let n: i64 = io.read();
    io.write_line(solve(n));
}

fn solve(_n: i64) -> i64 {
    panic!("this rival has not been written yet")
}
