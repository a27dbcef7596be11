use super::Library;
use crate::Shape;

/// In these tests, `;` separates the lines of a shape.
fn shape(source: &str) -> Shape {
    let parsed = Shape::parse(&source.replace(';', "\n"));
    parsed.unwrap_or_else(|mistake| panic!("{source}: {mistake:?}"))
}

#[track_caller]
fn check(library: Library, source: &str, expected: &str) {
    assert_eq!(shape(source).reading_code(library).unwrap().body.trim_end(), expected.trim());
}

#[test]
fn counts_are_usize_and_values_fit_their_ranges() {
    check(
        Library::Common,
        "t: 1..10^4;repeat t:; n: 1..2*10^5, k: 1..n; a[n]: -10^9..10^9; x: 0..10^19, p: 0.0..1.0",
        "
let t: usize = io.read();
for _ in 0..t {
    let (n, k): (usize, usize) = io.read();
    let a: Vec<i64> = io.read_vec(n);
    let (x, p): (u64, f64) = io.read();
}",
    );
}

#[test]
fn vertices_parents_and_capacities_are_usize_too() {
    check(
        Library::Common,
        "size: 2..99, roads: 1..1, cap: 1..10^5, k: 1..100, gold: 1..10^9;graph(size, roads);\
         p[9 as i]: 1..i;repeat 9:; weight: 1..cap, w: 1..100, cost: 1..gold",
        "
let (size, roads, cap, k, gold): (usize, usize, usize, usize, i64) = io.read();
let edges: Vec<(usize, usize)> = io.read_vec(roads); // (u, v); u and v count from 1
let p: Vec<usize> = io.read_vec(9); // p counts from 1
let rows: Vec<(usize, i64, i64)> = io.read_vec(9); // (weight, w, cost)",
    );
}

#[test]
fn a_grid_and_edges_are_stored_and_queries_are_matched() {
    check(
        Library::Common,
        "h: 2..9, w: 1..9, q: 1..9;repeat h:; row: [.#]{w};tree(h);\
         repeat q:; one of:;  \"1\", i: 1..h;  \"2\", type: [a-z]{1..9}",
        "
let (h, w, q): (usize, usize, usize) = io.read();
let row = io.read_grid(h, w);
let edges: Vec<(usize, usize)> = io.read_vec(h - 1); // (u, v); u and v count from 1
for _ in 0..q {
    let kind: usize = io.read();
    match kind {
        1 => {
            let i: usize = io.read(); // i counts from 1
        }
        2 => {
            let type_: Vec<u8> = io.read();
        }
        _ => unreachable!(),
    }
}",
    );
}

#[test]
fn proconio_gets_one_macro_for_many_lines() {
    check(
        Library::Proconio,
        "n: 1..9;s: [a-z]{n};repeat n:; x: -9..9, y: -9..9",
        "
input! {
    n: usize,
    s: Chars,
    xy: [(i64, i64); n],
}",
    );
}

#[test]
fn standalone_code_calls_only_the_reader() {
    check(
        Library::Standalone,
        "n: 1..9, w: 1..9;a[n]: -9..9;repeat n:; s: [.#]{w}",
        "
let (n, w): (usize, usize) = (read(input), read(input));
let a: Vec<i64> = (0..n).map(|_| read(input)).collect();
let s: Vec<Vec<u8>> = (0..n).map(|_| read::<String>(input).into_bytes()).collect();",
    );
}

#[test]
fn what_would_be_misread_is_refused() {
    for source in [
        "n: 1..9;\"\";s: [a-z ]{1..9}",
        "n: 0..3;a[n]: 1..9;s: [a-z ]{1..9}",
        "n: 0..3;s: [ab]{n};t: [ab]{0..3}",
        "n: 1..20 ~ s: [0-9]{1..3};a[n]: 1..9",
    ] {
        assert!(shape(source).reading_code(Library::Common).is_err(), "{source}");
    }
}

#[test]
fn a_block_whose_end_nothing_marks_is_refused() {
    let refusal = shape("repeat 1..9:; a: 1..9;b: 1..9").reading_code(Library::Common).err();
    assert_eq!(refusal.map(|mistake| mistake.line), Some(1));
}

/// Under Wine there is no compiler.
#[cfg(unix)]
mod compiled {
    use super::{Library, shape};
    use crate::STANDALONE_READER;
    use crate::rng::Rng;
    use std::fs;
    use std::process::Command;

    /// `@` stands for a number that keeps the names of two parts apart.
    const PARTS: [&str; 32] = [
        "n@: 0..3;a@[max(n@ - 1, 0)]: 0..9",
        "n@: 1..20 ~ c@: [A-C];a@[n@]: 0..9",
        "n@: 0..20;a@[n@]: -10^18..10^18",
        "n@: 1..20, k@: 1..n@;p@[n@ - 1 as i@]: 1..i@",
        "x@: 0..10^19, y@: -10^30..10^30, z@: -1.00..1.00",
        "a@: 1..9, b@: 1..9, c@: 1..9, d@: 1..9, e@: 1..9, f@: 1..9, g@: 1..9, h@: 1..9",
        "s@: [a-z]{1..20};b@[len(s@)]: 0..1",
        "c@: [A-Z], w@: Yes | No, d@: L | R, v@: -1 | 2..9, o@: 2 | 4 | 8",
        "h@: 1..9, w@: 1..9;repeat h@:; row@: [.#]{w@}",
        "h@: 1..9, w@: 1..9;repeat 2 * h@:; a@[w@ + 1]: 0..9",
        "n@: 1..9;repeat n@ as i@:; a@[i@]: 0..9",
        "n@: 2..9;repeat n@ - 1 as i@:; a@[n@ - i@]: 0..9",
        "n@: 1..9;repeat n@:; k@: 0..5, a@[k@]: 1..n@",
        "n@: 1..9;repeat n@:; s@: [a-z]{1..5}, x@: 0..9",
        "n@: 1..9;repeat n@:; x@: increasing 1..99",
        "n@: 0..5;a@[2^n@]: 0..9",
        "n@: 1..9, m@: 1..n@;a@[n@ - m@ + 1]: 0..9;b@[n@ * (n@ - 1) / 2]: 0..9",
        "n@: -3..3;a@[n@ + 3]: 0..9;b@[abs(n@)]: 0..9;c@[max(n@, 1)]: 0..9",
        "n@: 1..5;k@[n@]: 1..4;a@[sum(k@)]: 0..9",
        "n@: 1..5;k@[n@]: 1..4;repeat n@ as i@:; a@[k@[i@]]: 0..9",
        "n@: 1..20;tree(n@), w@: 1..10^9",
        "n@: 3..9, m@: 0..3;graph(n@, m@) from 0",
        "n@: 2..9;tree(n@), k@: 1..3, a@[k@]: 0..9",
        "q@: 1..9;repeat q@:; one of:;  \"1\", x@: 1..9;  \"2\", l@: 1..9, r@: l@..9;  \"3\"",
        "q@: 1..9;repeat q@:; one of:;  \"add\", k@: 1..3;   a@[k@]: 0..9;  \"\\\")//\";  x@: 1..9",
        "repeat 1..5:; a@: 0..9, b@: 0..9;\"0 0\"",
        "repeat 1..5:; s@: [a-z]{1..4};\"END\"",
        "repeat 0..5:; n@: 1..4; a@[n@]: 0..9;\"0\"",
        "h@: 1..23 ~ \":\" ~ m@: 10..59, c@: [a-h] ~ r@: 1..12",
        "\"BEGIN HERE\", x@: 1..9;\"\";n@: 1..4, s@[n@]: [01]{1..3}",
        "N@: 1..5, n@: 1..5;a@[N@]: 0..9;b@[n@]: 0..9",
        "n@: 1..4;repeat n@:; m@: 0..3; repeat m@:;  x@: 1..n@, y@: 0..1",
    ];
    const MAY_BE_EMPTY: &str = "n@: 0..3;s@: [ab]{n@};t@: [ab]{n@}";
    /// Only `common` reads these, and not among lines that may be empty.
    const LINES: [&str; 4] = [
        "x@: 1..9;s@: [a-z ]{1..30}",
        "x@: 1..9, s@: [a-z ]{1..9}",
        "s@: [ab]{0..2};t@: [ab]{0..2}",
        "x@: 1..9;s@: [ab]{0..2};t@: [ab]{0..2};y@: 1..9",
    ];
    /// These make a whole shape.
    const WHOLES: [&str; 4] = [
        "repeat 1..9:; a: 0..9, b: 0..9",
        "repeat 1..9:; n: 1..4, a[n]: 0..9",
        "io: 1..3, fn: 1..3, kind: 1..3;repeat fn:; one of:;  \"1\";  \"2\", self[kind]: 0..9",
        "u: 2..5, v: 1..3, edges: 1..3;tree(u);a[u]: 1..9;b[v]: 1..9;c[edges]: 1..9",
    ];

    /// Every part alone, and then random rows of parts, half of them in a block of tests.
    fn sources(parts: &[&str]) -> Vec<String> {
        let mut rng = Rng::new(1);
        let mut sources: Vec<String> =
            parts.iter().chain(&WHOLES).map(|part| part.replace('@', "")).collect();
        for round in 0..60 {
            let row: Vec<String> =
                (0..3).map(|at| rng.pick(parts).replace('@', &at.to_string())).collect();
            let row = row.join(";");
            sources.push(if round % 2 == 0 {
                row
            } else {
                format!("t: 1..3;repeat t:; {}", row.replace(';', "; "))
            });
        }
        sources
    }

    /// One program has the code of every shape, and runs the one that its argument numbers. It gets
    /// every other input with CRLF.
    fn check_reading(
        library: Library,
        sources: &[String],
        dependency: &str,
        [opening, is_done]: [&str; 2],
    ) {
        let mut program = String::from("#![allow(unused)]\nfn main() {\n");
        program +=
            &format!("{opening}\nmatch std::env::args().nth(1).unwrap().parse().unwrap() {{\n");
        for (number, source) in sources.iter().enumerate() {
            let code =
                shape(source).reading_code(library).unwrap_or_else(|it| panic!("{source}: {it}"));
            program += &format!(
                "{number} => {{ // {source}\n{}\n{}}}\n",
                code.import.unwrap_or_default(),
                code.body
            );
        }
        program +=
            &format!("_ => unreachable!(),\n}}\nassert!({is_done}, \"input is left\");\n}}\n");

        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let package = "[package]\nname = 'reader'\nedition = '2021'\n[[bin]]\nname = 'reader'\npath = 'main.rs'";
        fs::write(
            path("Cargo.toml"),
            format!("[workspace]\n{package}\n[dependencies]\n{dependency}\n"),
        )
        .unwrap();
        fs::write(path("main.rs"), program).unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        let built = cargo
            .args(["build", "--quiet", "--target-dir", "target"])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));

        for (number, source) in sources.iter().enumerate() {
            for (seed, size) in [(1, 1), (2, 30), (3, 60), (4, 100)] {
                let input = String::from_utf8(shape(source).generate(seed, size).unwrap().text);
                let line_end = if seed % 2 == 0 { "\r\n" } else { "\n" };
                fs::write(path("input"), input.unwrap().replace('\n', line_end)).unwrap();
                let mut reader = Command::new(path("target/debug/reader"));
                let ran = reader
                    .arg(number.to_string())
                    .stdin(fs::File::open(path("input")).unwrap())
                    .output()
                    .unwrap();
                assert!(
                    ran.status.success(),
                    "{source}, seed {seed}: {}",
                    String::from_utf8_lossy(&ran.stderr)
                );
            }
        }
    }

    #[test]
    fn the_code_reads_every_input_to_its_last_token() {
        let common = format!(
            "common = {{ path = '{}/../../../crates/common' }}",
            env!("CARGO_MANIFEST_DIR")
        );
        let frame = ["let mut io = common::io::Io::stdio();", "io.try_read::<String>().is_none()"];
        let mut sources = sources(&[&PARTS[..], &LINES, &[MAY_BE_EMPTY]].concat());
        let is_refused = |source: &String| {
            let refusal = shape(source).reading_code(Library::Common).err();
            refusal.is_some_and(|refusal| refusal.message.contains("may have empty lines"))
        };
        let alone = PARTS.len() + LINES.len();
        assert!(!sources[..alone].iter().any(is_refused));
        sources.retain(|source| !is_refused(source));
        check_reading(Library::Common, &sources, &common, frame);
    }

    #[test]
    fn so_does_the_standalone_code() {
        let opening = format!("{STANDALONE_READER}\nlet input = &mut words(std::io::stdin());");
        let sources = sources(&[&PARTS[..], &[MAY_BE_EMPTY]].concat());
        check_reading(Library::Standalone, &sources, "", [&opening, "input.next().is_none()"]);
    }

    #[test]
    #[ignore = "downloads proconio"]
    fn so_does_the_code_for_proconio() {
        check_reading(
            Library::Proconio,
            &sources(&PARTS),
            "proconio = '0.5'",
            ["", "proconio::is_stdin_empty()"],
        );
    }
}
