//! Work stays in proportion to the input, ends when interrupted, and is refused when too large.

use super::{Input, fault, mistake, shape};
use crate::{Halt, Pattern, Trial};

const TOO_LONG: &str = "the largest input passes 256 MiB";

#[test]
fn a_limit_on_a_total_counts_however_it_is_written() {
    for limit in [
        "c + sum(k) <= LIMIT",
        "sum(k) + c <= LIMIT",
        "LIMIT >= c + sum(k)",
        "sum(k) <= LIMIT - c",
        "sum(k + 1) <= LIMIT",
        "2 * (c + sum(k)) - 1 < 2 * LIMIT",
    ] {
        let source =
            format!("c: 1..LIMIT/10;repeat c:; k: 1..LIMIT, g[k]: 1..1000;require {limit}");
        if limit.starts_with('c') {
            assert_eq!(shape(&source.replace("LIMIT", "10^6")).check(), Ok(()));
        }
        let shape = shape(&source.replace("LIMIT", "5000"));
        for pattern in [Pattern::Random, Pattern::ManySmall] {
            let text = shape.in_pattern(pattern, 1, 100).unwrap().text;
            let mut input = Input::new(&text);
            let total: i64 = (0..input.int()).map(|_| 1 + input.list()[0]).sum();
            assert!((4900..=5000).contains(&total), "{limit}, {pattern}: {total}");
        }
    }
}

#[test]
fn what_cannot_fit_is_refused_before_it_is_made() {
    for source in [
        "n: 1..10^8\ntree(n)",
        "n: 1..10^5, m: 1..10^8\ngraph(n, m)",
        "n: 1..10^8\np[n]: distinct 1..n",
        "n: 1..3*10^7\na[n]: 1..10^9",
        "n: 1..3*10^7\nrepeat n:\n a: 1..10^9",
        "t: 1..200\nrepeat t:\n n: 1..2*10^5\n a[n]: 1..10^9",
        "t: 1..10^4\nrepeat t:\n n: 1..2*10^5\n a[n]: 1..10^9\nrequire sum(n) <= 10^8",
    ] {
        assert_eq!(mistake(source).message, TOO_LONG, "{source}");
    }
    for source in ["n: 1..5*10^7\na[n]: sorted 0..1", "m: 1..5*10^7\nmulti graph(9, m)"] {
        assert_eq!(
            mistake(source).message,
            "this needs more than 25000000 values in memory at once"
        );
    }
}

#[test]
fn a_check_does_not_make_a_large_input() {
    // Each takes minutes to make in a test build.
    for source in ["a[2*10^7]: increasing 1..10^9", "repeat 10^4:; s: [ab]{10^4}"] {
        assert_eq!(shape(source).check(), Ok(()), "{source}");
    }
}

#[test]
fn a_small_input_does_not_wait_for_the_largest() {
    let shape = shape(
        "repeat 1..10^5:; n: 1..1000, k: 1..10^6; a[n]: increasing 1..10^6; require count(a, k) == 1",
    );
    assert_eq!(shape.check(), Ok(()));
    let text = shape.generate(1, 1).unwrap().text;
    let mut input = Input::new(&text);
    let [n, k] = input.ints();
    assert_eq!((n, input.list()), (1, vec![k]));
    assert_eq!(fault(shape.in_pattern(Pattern::Random, 1, 100).unwrap_err()).message, TOO_LONG);
}

#[test]
fn an_interrupt_is_no_mistake() {
    for source in [
        "a[10^7]: 1..9",
        "a[10^7]: sorted 1..9",
        "s: [ab]{10^8}",
        "repeat 10^7:; x: 1..9",
        "graph(10^5, 10^7)",
        "n: 1..9;require n * n == 50",
    ] {
        let shape = shape(source);
        shape.cancel.set();
        assert_eq!(shape.generate(1, 100), Err(Halt::Interrupted), "{source}");
        assert_eq!(shape.validate(b"1"), Err(Halt::Interrupted), "{source}");
    }
}

#[test]
fn an_interrupt_ends_shrinking() {
    let shape = shape("n: 1..99;a[n]: 1..99");
    let mut runs = 0;
    let shrunk = shape.shrink(b"4\n10 20 30 40\n", 100, &mut |_| {
        runs += 1;
        shape.cancel.set();
        Trial::Passes
    });
    assert_eq!((shrunk, runs), (Err(Halt::Interrupted), 1));
}
