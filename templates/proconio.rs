//! # {{title}}
//!
//! {{url}}
//!
//! To paste: `cargo xtask submit {{name}}`

use proconio::input;

fn main() {
}
