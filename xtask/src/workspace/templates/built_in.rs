//! The templates inside the tool, for a workspace that lacks one.
//!
//! They are spelt out here, since including the files in `templates/` would rebuild the tool
//! whenever a user edits one.

/// The same as the files in `templates/`.
pub(crate) const DEFAULTS: [(&str, &str); 10] = [
    (
        "manifest.toml",
        r#"[package]
name = "{{name}}"
version = "0.1.0"
edition = "{{edition}}"
rust-version = "{{rust-version}}"
publish = false

[dependencies]
common = { path = "../common" }

[package.metadata.judge]
"#,
    ),
    (
        "main.rs",
        r#"//! # {{title}}
//!
//! {{url}}
//!
//! To paste: `cargo xtask submit {{name}}`

use common::io::Io;

fn main() {
    let mut io = {{io}};
}
"#,
    ),
    (
        "proconio.rs",
        r#"//! # {{title}}
//!
//! {{url}}
//!
//! To paste: `cargo xtask submit {{name}}`

use proconio::input;

fn main() {
}
"#,
    ),
    (
        "standalone.rs",
        r#"//! # {{title}}
//!
//! {{url}}

use std::io::Write;

fn main() {
    let input = &mut words({{std-input}});
    let mut out = {{std-output}};
}

{{std-reader}}
"#,
    ),
    (
        "rival.rs",
        r#"//! # {{title}}, by another method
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
"#,
    ),
    (
        "standalone-rival.rs",
        r#"//! # {{title}}, by another method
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
"#,
    ),
    (
        "gen.rs",
        r#"//! Prints one random input. The size runs from 1 (tiny) to 100 (the problem's limit).

fn main() {
    common::jury::generator(|rng, size, out| {
        let n = rng.range(1..=size.scale(1, 100_000));
        let bound = size.scale(3, 1_000_000_000);
        out.write_line(n);
        out.write_joined((0..n).map(|_| rng.range(1..=bound)), " ");
        out.write_line("");
    });
}
"#,
    ),
    (
        "check.rs",
        r#"//! Decides whether an output is right, for a problem with more than one right answer.

use common::jury;

fn main() {
    jury::checker(|_input, _output, _answer| {
        // For example, with the underscores above taken off:
        //     let (best, got): (i64, i64) = (answer.read()?, output.read()?);
        //     if got > best {
        //         return jury::reject(format!("{got} is more than {best}"));
        //     }
        //     Ok(())
        jury::fail("jury/check.rs has not been written yet")
    })
}
"#,
    ),
    (
        "validate.rs",
        r#"//! Decides whether an input keeps to the statement's limits.

use common::jury;

fn main() {
    jury::validator(|_input| {
        // For example, with the underscore above taken off:
        //     for _ in 0..input.read_in(1..=100_000)? {
        //         input.read_in(1..=1_000_000_000)?;
        //     }
        //     Ok(())
        jury::fail("jury/validate.rs has not been written yet")
    })
}
"#,
    ),
    (
        "interact.rs",
        r#"//! Plays the judge's side of the dialogue. `input` is the case's `.in` file, which the solution
//! never sees.

use common::jury;

fn main() {
    jury::interactor(|_input, _solution| {
        // For example, with the underscores above taken off:
        //     let secret: i64 = input.read()?;
        //     for _ in 0..30 {
        //         let guess: i64 = solution.read()?;
        //         solution.send_line((secret - guess).signum());
        //         if guess == secret {
        //             return Ok(());
        //         }
        //     }
        //     jury::reject("more than 30 guesses")
        jury::fail("jury/interact.rs has not been written yet")
    })
}
"#,
    ),
];

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::Path;

    #[test]
    #[ignore = "users may edit the files, so only CI runs this"]
    fn the_built_in_templates_equal_the_files() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../templates");
        for (file, text) in DEFAULTS {
            assert_eq!(std::fs::read_to_string(folder.join(file)).unwrap(), text, "{file}");
        }
    }
}
