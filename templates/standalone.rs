//! # {{title}}
//!
//! {{url}}

use std::io::Write;

fn main() {
    let input = &mut words({{std-input}});
    let mut out = {{std-output}};
}

{{std-reader}}
