//! # {{title}}, by another method
//!
//! As a reference for `stress`, it only has to be plainly right on small inputs. `stress` finds out
//! by itself how large an input it can answer.

use std::io::Write;

fn main() {
    let input = &mut words({{std-input}});
    let mut out = {{std-output}};

    writeln!(out, "{}", solve()).unwrap();
}

fn solve() -> i64 {
    panic!("this rival has not been written yet")
}

{{std-reader}}
