//! # {{title}}
//!
//! {{url}}
//!
//! To paste: `cargo xtask submit {{name}}`

use common::io::Io;

fn main() {
    let mut io = {{io}};
}
