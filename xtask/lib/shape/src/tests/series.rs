//! Positions, elements, unions, orders and forms: what is generated or shrunk is legal by a check
//! that shares no code with the module, and what is illegal is not read.

use super::legal::check;
use super::{Input, integer, shape};
use crate::{Pattern, Trial};
use std::collections::HashSet;

#[test]
fn a_parent_comes_before_its_child() {
    check("n: 2..40;p[n - 1 as i]: 1..i", |input| {
        let n = input.int();
        let parents = input.list();
        assert_eq!(parents.len() as i64, n - 1);
        assert!(parents.iter().zip(2..).all(|(&parent, child)| 1 <= parent && parent < child));
    });
    check("n: 1..9;repeat n as i:; row[i]: 0..i", |input| {
        for i in 1..=input.int() {
            let row = input.list();
            assert!(row.len() as i64 == i && row.iter().all(|x| (0..=i).contains(x)));
        }
    });
}

#[test]
fn an_increasing_edge_names_its_lower_vertex_first() {
    check("n: 1..30;increasing tree(n)", |input| {
        let n = input.int();
        let edges = input.rows::<2>(n - 1);
        assert!(edges.iter().all(|&[u, v]| 1 <= u && u < v && v <= n));
        let mut reached = HashSet::from([1]);
        for &[u, v] in edges.iter().cycle().take(edges.len().pow(2)) {
            if reached.contains(&u) || reached.contains(&v) {
                reached.extend([u, v]);
            }
        }
        assert_eq!(reached.len() as i64, n);
    });
}

#[test]
fn elements_bound_later_values() {
    check("n: 1..30;a[n]: 1..50;b[n as i]: a[i]..50;m: a[n]..max(b) + min(a)", |input| {
        let a = input.counted();
        let b = input.list();
        assert!(a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| 1 <= *a && a <= b && *b <= 50));
        let most = b.iter().max().unwrap() + a.iter().min().unwrap();
        assert!((a[a.len() - 1]..=most).contains(&input.int()));
    });
}

#[test]
fn one_element_or_letter_can_be_required() {
    check("n: 2..30;a[n]: increasing 1..99;require a[1] == 1 and a[n] == 99", |input| {
        let a = input.counted();
        assert!(a[0] == 1 && a[a.len() - 1] == 99 && a.is_sorted_by(|x, y| x < y));
    });
    check("s: [0-9]{1..30};require s[1] != \"0\"", |input| {
        assert!(!input.word().starts_with('0'));
    });
}

#[test]
fn prev_is_the_value_one_position_earlier() {
    check("n: 1..20;repeat n:; l: prev(r) + 1..60, r: l..60", |input| {
        let n = input.int();
        let rows = input.rows::<2>(n);
        assert!(rows.iter().all(|&[l, r]| 1 <= l && l <= r && r <= 60));
        assert!(rows.windows(2).all(|pair| pair[0][1] < pair[1][0]));
    });
    check("n: 1..30;a[n]: 1..3;k: 1..3;require count(a, k) == 1", |input| {
        let a = input.counted();
        let k = input.int();
        assert_eq!(a.iter().filter(|&&x| x == k).count(), 1);
    });
}

#[test]
fn a_union_holds_only_its_parts_and_each_comes_up() {
    let source = "n: 3..30;a[n]: -1 | 2..10^9;y: 0 | n";
    check(source, |input| {
        let a = input.counted();
        assert!(a.iter().all(|&x| x == -1 || (2..=1_000_000_000).contains(&x)));
        assert!([0, a.len() as i64].contains(&input.int()));
    });
    let text = shape(source).in_pattern(Pattern::Random, 1, 100).unwrap().text;
    let signs: HashSet<_> = Input::new(&text).counted().iter().map(|x| x.signum()).collect();
    assert_eq!(signs.len(), 2);
}

#[test]
fn orders_hold_along_an_array_and_down_a_repeat() {
    check("n: 1..30;a[n]: descending 1..9;b[n]: decreasing 1..30", |input| {
        assert!(input.counted().is_sorted_by(|x, y| x >= y));
        assert!(input.list().is_sorted_by(|x, y| x > y));
    });
    let source = "n: 1..30;repeat n:; a: sorted 1..9, b: increasing 1..30, c: descending 1..9, \
                  d: decreasing 1..40, e: distinct 1..n";
    check(source, |input| {
        let n = input.int();
        let rows = input.rows::<5>(n);
        assert!(
            rows.is_sorted_by(|x, y| x[0] <= y[0] && x[1] < y[1] && x[2] >= y[2] && x[3] > y[3])
        );
        assert!(rows.iter().all(|row| row[1] <= 30 && row[3] >= 1));
        assert_eq!(rows.iter().map(|row| row[4]).collect::<HashSet<_>>(), (1..=n).collect());
    });
}

#[test]
fn a_prime_has_no_divisor() {
    check(
        "p: prime 2..10^9;q[3]: prime 90..130;a: 1..99, b: 1..99;require gcd(a, b) == 1",
        |input| {
            let is_prime = |p: i64| p > 1 && (2..=p.isqrt()).all(|d| p % d != 0);
            assert!(is_prime(input.int()));
            assert!(input.ints::<3>().iter().all(|&q| is_prime(q) && (90..=130).contains(&q)));
            let [a, b] = input.ints();
            assert!((2..100).all(|d| a % d != 0 || b % d != 0));
        },
    );
}

#[test]
fn a_symmetric_table_equals_its_transpose() {
    fn is_symmetric<T: PartialEq>(rows: &[Vec<T>], diagonal: T) -> bool {
        let mirrored = |i: usize| (0..rows.len()).all(|j| rows[i][j] == rows[j][i]);
        (0..rows.len())
            .all(|i| rows[i].len() == rows.len() && mirrored(i) && rows[i][i] == diagonal)
    }
    check("n: 1..8;repeat n as i:; d[n]: symmetric 0..9; require d[i] == 0", |input| {
        let rows: Vec<_> = (0..input.int()).map(|_| input.list()).collect();
        assert!(is_symmetric(&rows, 0));
    });
    check("n: 1..8;repeat n as i:; row: symmetric [NY]{n}; require row[i] == \"N\"", |input| {
        let rows: Vec<_> = (0..input.int()).map(|_| input.word().as_bytes().to_vec()).collect();
        assert!(is_symmetric(&rows, b'N'));
    });
}

#[test]
fn balanced_brackets_cancel() {
    check(r"n: 1..20;s: balanced [()\[\]]{2 * n}", |input| {
        let n = input.int();
        let mut word = input.word().to_owned();
        assert_eq!(word.len() as i64, 2 * n);
        for _ in 0..n {
            word = word.replace("()", "").replace("[]", "");
        }
        assert_eq!(word, "");
    });
}

#[test]
fn joined_items_have_no_space_between_them() {
    check("h: 10..23 ~ \":\" ~ m: 10..59, c: [a-h] ~ r: 1..12", |input| {
        let [time, square] = input.words()[..] else { panic!("expected two words") };
        let (h, m) = time.split_once(':').unwrap();
        assert!((10..=23).contains(&integer(h)) && (10..=59).contains(&integer(m)));
        assert!(("a"..="h").contains(&&square[..1]) && (1..=12).contains(&integer(&square[1..])));
    });
}

#[test]
fn what_breaks_one_of_these_rules_is_a_misfit() {
    for (source, legal, illegal) in [
        ("p[3 as i]: 1..i", "1 2 3", "1 3 3"),
        ("a[2]: 1..9;b[2 as i]: a[i]..9", "3 5;3 5", "3 5;4 4"),
        ("repeat 3:; x: prev(x)..9", "2;2;5", "2;5;4"),
        ("x: -1 | 1..9", "-1", "0"),
        ("increasing graph(3, 2)", "1 2;2 3", "1 2;3 2"),
        ("a[3]: decreasing 1..9", "3 2 1", "3 3 1"),
        ("repeat 2:; x: distinct 1..9", "2;1", "2;2"),
        ("p: prime 2..10^10", "3215031767", "3215031751"),
        ("repeat 2:; a[2]: symmetric 0..9", "1 2;2 3", "1 2;3 3"),
        ("repeat 2:; a: symmetric [ab]{2}", "ab;bb", "ab;ab"),
        (r"s: balanced [()\[\]]{4}", "([])", "([)]"),
        ("h: 1..23 ~ \":\" ~ m: 1..59", "3:15", "3: 15"),
    ] {
        let fits =
            |input: &str| shape(source).validate(input.replace(';', "\n").as_bytes()).is_ok();
        assert!(fits(legal) && !fits(illegal), "{source}");
    }
}

/// Each fails if the last number is at least 3, or the last word is at least 4 letters long.
#[test]
fn the_largest_input_shrinks_to_the_least_that_fails() {
    for (source, least) in [
        ("n: 2..2000;p[n - 1 as i]: 1..i", "4;1 1 3"),
        ("n: 1..2000;repeat n:; x: increasing 1..10^9", "1;3"),
        ("n: 1..2000;a[n]: -1 | 2..10^9", "1;3"),
        ("n: 1..2000;a[n]: prime 2..10^9", "1;3"),
        ("n: 1..40;repeat n:; a[n]: symmetric 0..10^9", "1;3"),
        ("n: 1..2000;s: balanced [()]{2 * n}", "2;(())"),
    ] {
        let fails = |text: &[u8]| {
            let last = str::from_utf8(text).unwrap().split_whitespace().last().unwrap();
            last.parse().map_or(last.len() >= 4, |number: i64| number >= 3)
        };
        let shape = shape(source);
        let input = shape.in_pattern(Pattern::AllLargest, 1, 100).unwrap().text;
        let mut run = |text: &[u8]| if fails(text) { Trial::Fails } else { Trial::Passes };
        let shrunk = shape.shrink(&input, 2000, &mut run).unwrap();
        assert_eq!(String::from_utf8(shrunk).unwrap(), least.replace(';', "\n") + "\n", "{source}");
    }
}

#[test]
fn a_kind_of_query_can_be_counted() {
    let source = r#"q: 1..30;repeat q:; one of:;  "1", x: 1..9;  "2";require count("2") >= 1"#;
    check(source, |input| {
        let queries = input.int();
        let lines: Vec<_> = (0..queries).map(|_| input.list()).collect();
        assert!(lines.contains(&vec![2]));
    });
    assert!(shape(source).validate(b"2\n1 5\n2\n").is_ok());
    assert!(shape(source).validate(b"2\n1 5\n1 2\n").is_err());
}
