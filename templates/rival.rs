//! # {{title}}, by another method
//!
//! As a reference for `stress`, it only has to be plainly right on small inputs. `stress` finds out
//! by itself how large an input it can answer.

use common::io::Io;

fn main() {
    let mut io = {{io}};

    io.write_line(solve());
}

fn solve() -> i64 {
    panic!("this rival has not been written yet")
}
