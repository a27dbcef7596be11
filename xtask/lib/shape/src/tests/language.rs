//! What shapes mean, and what is said about wrong shapes and wrong inputs.

use super::{fault, mistake, shape};
use crate::Shape;

/// `marked` has the characters to underline between `«` and `»`.
fn check_mistake(marked: &str, message: &str) {
    let marked = marked.replace(';', "\n");
    let found = mistake(&marked.replace(['«', '»'], ""));
    let (line, text) = (1..).zip(marked.lines()).find(|(_, text)| text.contains('«')).unwrap();
    let column = |mark| text.chars().position(|other| other == mark).unwrap();
    let columns = column('«')..(column('»') - 1).max(column('«') + 1);
    assert_eq!((found.line, found.columns, &*found.message), (line, columns, message), "{marked}");
}

#[test]
fn a_mistake_is_underlined() {
    check_mistake("n «1»..9", "expected `:`, found `1`");
    check_mistake("n: 1..«»", "expected a number or a name, found the end of the line");
    check_mistake("n: 1..«=»9", "expected a number, found `=`");
    check_mistake("n: 1-9«»", "expected `..`, found the end of the line");
    check_mistake("n: 1..9 «k»: 1..9", "expected the end of the line, found `k`");
    check_mistake("개수: 1..9;a[«n»]: 1..9", "there is no `n` before this");
    check_mistake("n: 1..9, «n»: 1..9", "`n` is already in use");
    check_mistake("«n: 9..1»", "this range is empty");
    check_mistake("n: 1..«10^100»", "this has no value that a shape can hold");
    check_mistake("n: 1..«2n»", "`2n` is not a number that a shape can hold");
    check_mistake("x: 0.0..1.0;a[«x»]: 1..9", "this is not an integer");
    check_mistake("a[3]: 1..9;k: 1..«a»", "`a` is an array, not one value");
    check_mistake("repeat 3:; n: 1..9;k: 1..«n»", "`n` belongs to another block");
    check_mistake("«repeat 3:»;n: 1..9", "this block is empty");
    check_mistake("n: 1..9; «k»: 1..9", "this line's indentation matches no block");
    check_mistake("s: «[z-a]»{3}", "a range of letters runs backwards");
    check_mistake("s: [a-z]«+»", "expected a length in braces, found `+`");
    check_mistake(
        "«s: [a ]{3}», n: 1..9",
        "a word that may be empty or have spaces must end its line",
    );
    check_mistake("c: W | «W»", "`W` is listed twice");
    check_mistake("c: «1..5» | X", "`|` joins either words, or numbers and ranges");
    check_mistake("c: W | S;require c == «E»", "`c` is never `E`");
    check_mistake("s: [ab]{3};require count(s, «\"c\"») == 1", "`c` is no letter of `s`");
    check_mistake("n: 1..9;require n «=» 1", "expected a comparison, found `=`");
    check_mistake("n: 1..9;require «n + 1»", "this is not a condition");
    check_mistake("repeat 3:; n: 1..9;k: 1..9;require sum(«m») < 9", "there is no `m` before this");
    check_mistake(
        "repeat 3:; x: 1..9; require «distinct(x»)",
        "`distinct` sees only one value here",
    );
    check_mistake("n: 1..9;directed «tree»(n)", "expected `graph`, found `tree`");
}

#[test]
fn a_shape_that_no_input_fits_is_refused() {
    let message = "found no input that meets this";
    check_mistake("n: 1..9;require «n > 9»", message);
    check_mistake("«p[5]: distinct 1..4»", message);
    check_mistake("n: 1..3, m: 4..9;«graph(n, m)»", message);
    check_mistake("n: 5..10^5;a[n]: 1..9;require «sum(a) < 5»", message);
    check_mistake("n: 1..10^5;a[n]: 2 | 4;require «sum(a) % 2 == 1»", message);
}

#[test]
fn a_shape_past_a_limit_is_refused() {
    let too_long = "the largest input passes 256 MiB";
    let nested: String = (0..18).map(|depth| " ".repeat(depth) + "repeat 1:\n").collect();
    for (source, message) in [
        ("t: 1..10^4\nrepeat t:\n n: 1..2*10^4\n a[n]: 1..10^9".to_owned(), too_long),
        ("n: 1..10^18\ns: [ab]{n}".to_owned(), too_long),
        ("repeat 10^6:\n repeat 10^3:\n  \"x\"".to_owned(), too_long),
        (nested, "blocks are nested more than 16 deep"),
        (format!("n: {}", "(".repeat(9999)), "this expression is nested more than 32 deep"),
        (format!("n: 1{}", "+1".repeat(9999)), "this expression has more than 100 operands"),
        ((0..501).map(|i| format!("x{i}: 1..2\n")).collect(), "the shape has more than 500 values"),
        ("#".repeat(70_000), "the shape is longer than 64 KiB"),
    ] {
        assert_eq!(mistake(&source).message, message);
    }
}

#[test]
fn expressions_follow_the_usual_rules() {
    for (expression, value) in [
        ("-10^2", "-100"),
        ("2^3^2", "512"),
        ("2 + 3 * 4 - 6 / 4", "13"),
        ("-7 % 3", "-1"),
        ("2e5 + 1_000", "201000"),
        ("2.5e3", "2500"),
        ("1e-3 - 1", "-0.999"),
        ("0.5 * 0.5", "0.25"),
        ("1.00 / 3", "0.33"),
        ("max(1, 5, abs(2 - 9)) + min(0.5, 1)", "7.5"),
        ("2^64 - 1", "18446744073709551615"),
    ] {
        let input = shape(&format!("x: {expression}..{expression}")).generate(0, 1).unwrap().text;
        assert_eq!(input, format!("{value}\n").as_bytes());
    }
}

#[test]
fn a_shape_reads_alike_however_it_was_saved() {
    let plain = shape("n: 1..9;repeat n:; s: [#a]{2}, \"#\"").generate(1, 50);
    for source in [
        "\u{feff}n: 1..9\r\nrepeat n:\r\n\ts: [#a]{2}, \"#\"\r\n",
        "# note\n\n  n:1 .. 9 # note\n  repeat n : # note\n\n      s : [#a]{ 2 },'#' # note",
    ] {
        assert_eq!(Shape::parse(source).unwrap().generate(1, 50), plain);
    }
}

#[test]
fn whitespace_in_an_input_does_not_matter() {
    let shape = shape("n: 1..9;a[n]: 1..9;\"\";s: [a-z]{2}");
    for input in
        ["2\n1 2\n\nab\n", "\u{feff}2\r\n1  2 \r\n\r\nab", "2 1\t2 ab", "\n2\n1\n2\nab\n\n"]
    {
        assert_eq!(shape.validate(input.as_bytes()), Ok(()), "{input:?}");
    }
}

fn check_misfit(source: &str, input: &str, lines: [usize; 2], message: &str) {
    let misfit = shape(source)
        .validate(input.replace(';', "\n").as_bytes())
        .map_err(fault)
        .expect_err(source);
    assert_eq!(([misfit.line, misfit.shape_line], &*misfit.message), (lines, message), "{source}");
}

#[test]
fn a_misfit_names_both_lines() {
    let array = "n: 1..9;a[n]: 1..5";
    check_misfit(array, "2;1 6", [2, 2], "expected `a` in 1..5, found `6`");
    check_misfit(array, "2;1 02", [2, 2], "expected `a` in 1..5, found `02`");
    check_misfit(array, "2;1;", [2, 2], "expected `a` in 1..5, found the end of the input");
    check_misfit(array, "1;1;;7", [4, 2], "expected the end of the input, found `7`");
    check_misfit("x: 0.0..1.0", "0.25", [1, 1], "expected `x` in 0.0..1.0, found `0.25`");
    check_misfit("a[2]: distinct 1..5", "3 3", [1, 1], "`a` has a value twice");
    check_misfit("a[2]: sorted [a-z]{1..3}", "b ab", [1, 1], "`a` is not in order");
    check_misfit("c: W | S", "E", [1, 1], "expected `c` as one of `W | S`, found `E`");
    check_misfit("s: [ab]{3}", "abc", [1, 1], "`c` is no letter of `s`, in `abc`");
    check_misfit("s: [ab]{3}", "ab", [1, 1], "expected `s` of length 3, found `ab`");
    check_misfit("a: 1..9;b: 1..9;require a != b", "1;1", [2, 3], "`a != b` does not hold");
    let points = "repeat 3:; x: 1..9;require distinct(x)";
    check_misfit(points, "1;1;2", [2, 2], "this `x` repeats what must be distinct");
    let queries = "repeat 1..9:; one of:;  \"1\", x: 1..9;  \"2\";\"0\"";
    check_misfit(queries, "2;1 10;0", [2, 3], "expected `x` in 1..9, found `10`");
    check_misfit(queries, "2;3;0", [2, 2], "expected one of the options, found `3`");
    check_misfit("tree(4)", "1 2;2 1;3 4", [2, 1], "this edge closes a cycle");
    check_misfit("graph(3, 2)", "1 2;2 1", [2, 1], "this edge is repeated");
    check_misfit("graph(3, 1)", "2 2", [1, 1], "this edge is a loop");
    check_misfit("connected graph(4, 3)", "1 2;2 3;3 1", [3, 1], "the graph is not connected");
    check_misfit("directed acyclic graph(3, 2)", "1 2;2 1", [2, 1], "the graph has a cycle");
}

#[test]
fn a_sketch_shows_the_sample_and_is_only_comments() {
    let sketch = Shape::sketch(&format!("2\r\n1 2\rn: 1..9\n{}", "7\n".repeat(99)));
    assert!(sketch.contains("#   2\n#   1 2 n: 1..9\n") && sketch.lines().count() < 40);
    assert_eq!(mistake(&sketch).message, "the shape is empty, or has only comments");
    assert!(Shape::parse(&(sketch + "n: 1..9")).is_ok());
}
