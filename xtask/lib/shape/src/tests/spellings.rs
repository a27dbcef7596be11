//! A shape as people type it has one meaning, or gets an error that shows the likely spelling.

use super::{mistake, shape};
use crate::{Bound, Shape};

#[test]
fn what_has_one_meaning_is_understood() {
    for (typed, plain) in [
        ("n: 1..2.5*10^5", "n: 1..250000"),
        ("n: 1..2×10^5", "n: 1..200000"),
        ("n: 1..2·10⁵", "n: 1..200000"),
        ("n: −10..10", "n: -10..10"),
        ("n: 1..1,000,000, k: 1..9", "n: 1..1000000, k: 1..9"),
        ("a: 1..9, b: 1..9;require a ≤ b and a ≠ 3", "a: 1..9, b: 1..9;require a <= b and a != 3"),
        (r"s: [\d]{5}", "s: [0-9]{5}"),
        ("“a b”, n: 1..9", "\"a b\", n: 1..9"),
        ("x: 0 | 10^9", "x: 0..0 | 1000000000..1000000000"),
        ("n: 5..9, x: 1 | n", "n: 5..9, x: 1..1 | n..n"),
    ] {
        for seed in 0..20 {
            assert_eq!(shape(typed).generate(seed, 90), shape(plain).generate(seed, 90), "{typed}");
        }
    }
}

#[test]
fn what_may_mean_something_else_is_refused_with_the_likely_spelling() {
    for (typed, spelling) in [
        ("n: [1..100]", "`1..100`"),
        ("n: [1-100]", "`1..100`"),
        ("n: [1, 10]", "`1..100`"),
        ("s: [a..z]{5}", "`[a-z]`"),
        ("s: [0|1]{5}", "`0 | 1`"),
        ("s: ['.', '#']{5}", "`[.#]`"),
        ("s: [^a]{5}", "list the letters"),
        (r"s: [\!-\~]{5}", "`[!-~]`"),
        ("a[5]: 0/1", "`0 | 1`"),
        ("n: 1~100", "`1..100`"),
    ] {
        let help = mistake(typed).help;
        assert!(help.contains(spelling), "{typed}: {help}");
    }
}

#[test]
fn a_point_that_may_separate_thousands_gets_a_warning() {
    let doubtful = shape("n: 1..200.000");
    assert_eq!(doubtful.warnings()[0].message, "this range holds decimals, such as 1.500");
    assert_eq!(shape("x: 0.000..200.000").warnings(), []);
}

#[test]
fn a_bound_narrows_a_name() {
    let within = |bound: &str| {
        let bounds: [Bound; 1] = [bound.parse().unwrap()];
        Shape::within("n: 1..10^5\ns: [a]{1..50}", &bounds)
    };
    let largest = |bound| within(bound).unwrap().in_pattern(crate::Pattern::Random, 1, 100);
    assert!(largest("s=2..3").unwrap().text.ends_with(b"\naaa\n"));
    assert!(largest("n=7").unwrap().text.starts_with(b"7\n"));
    assert_eq!(within("m=1..8").unwrap_err().help, "the names are n, s");
    assert!(within("n=-5..0").unwrap_err().message.contains("no value of this range"));
}
