//! Sizes and patterns give what they promise.

use super::{Input, shape};
use crate::Pattern::{self, *};
use crate::{Design, value_cap};
use std::collections::HashSet;

const TESTS: &str = "t: 1..100;repeat t:; n: 1..1000; a[n]: 1..10^9;require sum(n) <= 2000";

fn text(source: &str, pattern: Pattern) -> Vec<u8> {
    let shape = shape(source);
    assert!(shape.patterns().contains(&pattern), "{pattern} for {source}");
    shape.in_pattern(pattern, 1, 100).unwrap().text
}

fn lengths(text: &[u8]) -> Vec<usize> {
    let mut input = Input::new(text);
    (0..input.int()).map(|_| input.counted().len()).collect()
}

#[test]
fn sizes_run_from_the_least_to_the_largest() {
    let shape = shape(TESTS);
    let totals = |size| {
        let total = |seed| lengths(&shape.generate(seed, size).unwrap().text).iter().sum();
        (0..20).map(total).collect::<Vec<usize>>()
    };
    assert_eq!(totals(1), [1; 20]);
    assert!(totals(10).iter().all(|&total| total <= 40));
    assert!(totals(100).contains(&2000));
}

#[test]
fn a_value_that_a_count_must_reach_follows_the_size() {
    for start in ["k: 1..999, n: k..999", "k: 1..999, n: 1..999;require n >= k"] {
        let shape = shape(&format!("{start};s: [a]{{n}}"));
        assert!(
            (0..20).all(|seed| shape.generate(seed, 1).unwrap().text == b"1 1\na\n"),
            "{start}"
        );
    }
}

#[test]
fn only_patterns_that_apply_are_listed() {
    assert_eq!(shape("a: 1..9, b: 1..9").patterns(), [Random, AllLargest, AllSmallest]);
    let of_trees =
        [Random, Path, NearPath, Star, BinaryTree, Caterpillar, ReversedPath, AntiUnionFind];
    assert_eq!(shape("n: 1..9;tree(n)").patterns(), of_trees);
    assert_eq!(shape("repeat 9:; one of:;  \"a\";  \"b\"").patterns(), [Random, Only(1), Only(2)]);
}

#[test]
fn a_pattern_is_read_by_its_name() {
    let shape = shape("t: 1..9;repeat t:; n: 1..9; tree(n); one of:;  l: 1..n, r: l..n");
    assert_eq!(shape.patterns().len(), 19);
    for pattern in shape.patterns() {
        assert_eq!(pattern.to_string().parse(), Ok(pattern));
    }
    assert_eq!("only-0".parse::<Pattern>(), Err(()));
}

#[test]
fn values_follow_the_pattern_in_arrays_and_across_lines() {
    for source in ["a[1000]: -5..10^9", "repeat 1000:; a: -5..10^9"] {
        let values = |pattern| -> Vec<i64> {
            let text = String::from_utf8(text(source, pattern)).unwrap();
            text.split_whitespace().map(super::integer).collect()
        };
        let kinds = |pattern| values(pattern).iter().collect::<HashSet<_>>().len();
        assert_eq!(values(AllLargest), [1_000_000_000; 1000]);
        assert_eq!(values(AllSmallest), [-5; 1000]);
        assert_eq!(values(Alternating), [1_000_000_000, -5].repeat(500));
        assert!(values(Sorted).is_sorted_by(|a, b| a < b));
        assert!(values(Reversed).is_sorted_by(|a, b| a > b));
        assert!(kinds(FewDistinct) == 3 && kinds(Random) > 990);
        assert_eq!(values(LongRuns).chunk_by(|a, b| a == b).count(), 8);
    }
}

#[test]
fn tests_are_one_big_or_many_small() {
    assert_eq!(lengths(&text(TESTS, Random)), [1000; 2]);
    assert_eq!(lengths(&text(TESTS, OneBig)), [1000]);
    assert_eq!(lengths(&text(TESTS, ManySmall)), [20; 100]);
}

#[test]
fn a_limited_product_is_square_or_thin() {
    let source = "n: 1..10^4, m: 1..10^4;require n * m <= 10^4;repeat n:; s: [ab]{m}";
    assert_eq!(Input::new(&text(source, Random)).ints(), [100, 100]);
}

#[test]
fn a_maze_is_all_floor_or_all_wall_but_for_its_start() {
    let source = "repeat 9:; row: [.#S]{9};require count(row, \"S\") == 1";
    for (pattern, letter) in [(AllSmallest, '.'), (AllLargest, '#')] {
        let maze = String::from_utf8(text(source, pattern)).unwrap();
        assert_eq!(maze.replace([letter, '\n'], ""), "S");
    }
}

#[test]
fn trees_take_their_form() {
    for (pattern, leaves, highest) in [(Path, 2, 2), (Star, 99, 99), (Caterpillar, 50, 3)] {
        let text = text("n: 1..100;tree(n) from 0", pattern);
        let mut input = Input::new(&text);
        let mut degrees = vec![0; input.int() as usize];
        input.rows::<2>(99).iter().flatten().for_each(|&end| degrees[end as usize] += 1);
        assert_eq!(degrees.iter().filter(|&&degree| degree == 1).count(), leaves);
        assert_eq!(degrees.iter().max(), Some(&highest));
    }
}

#[test]
fn queries_come_alone_or_wide() {
    let source = "repeat 50:; one of:;  \"1\", i: 1..99, x: 0..9;  \"2\", l: 1..99, r: l..99";
    let queries = |pattern| Input::new(&text(source, pattern)).rows::<3>(50);
    assert!(queries(Only(2)).iter().all(|query| query[0] == 2));
    assert!(queries(WideRanges).iter().all(|[kind, l, r]| *kind == 1 || r - l > 90));
}

#[test]
fn the_governing_count_grows_with_the_size() {
    let shape = shape(TESTS);
    for (pattern, name, largest) in [(Sorted, "n", 1000), (ManySmall, "t", 100)] {
        let count = |size| shape.in_pattern(pattern, 1, size).unwrap().count.unwrap();
        assert_eq!(count(100), (name.to_owned(), largest));
        assert!(count(50).1.abs_diff(largest.isqrt()) <= 2);
    }
    assert_eq!(super::shape("a: 1..9").in_pattern(Random, 1, 100).unwrap().count, None);
}

#[test]
fn a_parent_array_takes_the_form_of_a_tree() {
    let parents = |pattern| Input::new(&text("p[6 as i]: 1..i", pattern)).list();
    assert_eq!(parents(Path), [1, 2, 3, 4, 5, 6]);
    assert_eq!(parents(Star), [1; 6]);
    assert_eq!(parents(BinaryTree), [1, 1, 2, 2, 3, 3]);
    assert!(parents(NearPath).iter().zip(1..).all(|(parent, i)| i - parent <= 2));
}

#[test]
fn a_permutation_has_one_cycle_and_a_grid_one_corridor() {
    let p = Input::new(&text("n: 1..500;p[n]: distinct 1..n", OneCycle)).counted();
    let walk = std::iter::successors(Some(1), |&at| Some(p[at as usize - 1]));
    assert_eq!(walk.take(500).collect::<HashSet<_>>().len(), 500);
    assert_eq!(text("repeat 5:; s: [.#]{3}", Corridor), b"...\n##.\n...\n.##\n...\n");
    assert_eq!(text("repeat 2:; a[3]: 0..1", InverseCorridor), b"1 1 1\n0 0 1\n");
}

#[test]
fn a_lone_number_takes_both_parities_and_its_largest_prime() {
    assert_eq!(text("n: 1..10^12", OtherParity), b"999999999999\n");
    assert_eq!(text("n: 1..10^12", LargestPrime), b"999999999989\n");
}

#[test]
fn the_corners_of_a_few_names_are_all_tried() {
    let shape = shape("a: 1..9, b: 1..9, c: 1..9");
    let designs = shape.corners().into_iter().chain([AllLargest.into()]);
    let inputs: HashSet<_> = designs.map(|it| shape.in_pattern(it, 1, 100).unwrap().text).collect();
    assert_eq!(inputs.len(), 8);
    assert!(inputs.iter().all(|text| text.iter().all(|byte| b"19 \n".contains(byte))));
}

#[test]
fn few_and_large_elements_use_up_a_sum() {
    let shape = shape("n: 1..100;a[n]: 1..10^4;require sum(a) <= 10^4");
    let design = Design::from(AllLargest).except("n", SquareRoot);
    assert_eq!(design.to_string(), "all-largest,n=square-root");
    let sample = shape.in_pattern(design, 1, 100).unwrap();
    assert_eq!(Input::new(&sample.text).counted(), [1000; 10]);
    assert_eq!(shape.describe(&sample.extent), "n = 10");
}

#[test]
fn a_condition_that_chance_hardly_meets_is_met_at_full_size_or_owned_up_to() {
    let sample = |condition: &str| {
        let shape = shape(&format!("n: 1..3000;a[n]: 1..10^9;require {condition}"));
        shape.in_pattern(Random, 1, 100).unwrap()
    };
    let a = Input::new(&sample("sum(a) % n == 0").text).counted();
    assert!(a.len() == 3000 && a.iter().sum::<i64>() % 3000 == 0);
    let hard = sample("n < 4 or sum(a) * sum(a) % 10^9 == 2");
    assert!(hard.is_short && Input::new(&hard.text).counted().len() < 4);
}

#[test]
fn a_name_that_is_held_at_one_end_leaves_the_rest_to_the_others() {
    for rest in ["", ";repeat n:; s: [ab]{m}"] {
        let shape = shape(&format!("n: 1..10^4, m: 1..10^4;require n * m <= 10^4{rest}"));
        for (name, end, expected) in [
            ("m", AllSmallest, [10_000, 1]),
            ("m", AllLargest, [1, 10_000]),
            ("n", AllSmallest, [1, 10_000]),
            ("n", AllLargest, [10_000, 1]),
        ] {
            let sample = shape.in_pattern(Design::from(AllLargest).except(name, end), 1, 100);
            assert_eq!(Input::new(&sample.unwrap().text).ints(), expected, "{name}={end}{rest}");
        }
    }
}

#[test]
fn values_that_only_chance_kept_tiny_are_owned_up_to() {
    let is_short = |condition: &str| {
        let source = format!("a: 1..10^9, b: 1..10^9, c: 1..10^9;require {condition}");
        shape(&source).in_pattern(Random, 1, 100).unwrap().is_short
    };
    assert!(is_short("a * a + b * b == c * c"));
    for easy in ["a + b + c <= 20", "a * b <= c", "a < b and b < c", "gcd(a, b) == 1"] {
        assert!(!is_short(easy), "{easy}");
    }
}

#[test]
fn a_second_word_or_array_is_made_of_the_first() {
    for source in ["s: [a-z]{1..99};t: [a-z]{1..99}", "n: 1..99;a[n]: 1..9;m: 1..99;b[m]: 1..9"] {
        let both = |pattern| {
            let text = String::from_utf8(text(source, pattern)).unwrap().replace(' ', "");
            let lines: Vec<_> =
                text.lines().filter(|line| line.len() > 2).map(String::from).collect();
            <[String; 2]>::try_from(lines).unwrap()
        };
        let reversed = |word: &str| word.chars().rev().collect::<String>();
        assert!(matches!(both(Copy), [s, t] if s == t && s != reversed(&s)));
        assert!(matches!(both(NearCopy), [s, t] if s != t && s[..98] == t[..98]));
        assert!(matches!(both(ReversedCopy), [s, t] if s != t && s == reversed(&t)));
        assert!(matches!(both(PartCopy), [s, t] if t.len() == 49 && s.ends_with(&t)));
        assert!(matches!(both(Palindrome), [s, t] if s != t && s == reversed(&s)));
        assert!(matches!(both(LastDiffers), [s, t] if s.find(&t) == Some(50)));
    }
    let word = text("s: [a-z]{99}", NearPalindrome);
    assert_eq!((0..99).filter(|&at| word[at] != word[98 - at]).count(), 2);
}

#[test]
fn queries_may_all_ask_the_same() {
    let text = text("n: 1..999;repeat 50:; l: 1..n, r: l..n", SameQueries);
    let mut input = Input::new(&text);
    assert_eq!(input.int(), 999);
    assert_eq!(input.rows::<2>(50).into_iter().collect::<HashSet<_>>().len(), 1);
}

#[test]
fn the_edges_of_words_and_the_usual_moduli_come_up() {
    let shape = shape("x: -2^63..2^63");
    let values = (0..3000).map(|seed| String::from_utf8(shape.generate(seed, 50).unwrap().text));
    let values: HashSet<i128> = values.map(|text| text.unwrap().trim().parse().unwrap()).collect();
    for wanted in [1 << 31, (1 << 31) - 1, -(1 << 31), 1 << 32, (1 << 53) + 1, 998_244_353] {
        assert!(values.contains(&wanted), "{wanted}");
    }
    assert!(values.iter().any(|&value| value > 1 << 40 && value % 1_000_000_007 == 0));
}

#[test]
fn a_good_share_of_stress_inputs_have_only_small_values() {
    let shape = shape("a: 1..10^12, b: -10^12..10^12, c: 5..10^12");
    let mut small = 0;
    for seed in 0..300 {
        let sample = shape.generate(seed, 10).unwrap();
        let largest = Input::new(&sample.text).list().into_iter().map(i64::abs).max().unwrap();
        assert_eq!(shape.scale(&sample.extent).value, largest as u128);
        assert!(value_cap(seed, 10).is_none_or(|cap| largest as u128 <= cap + 5));
        small += usize::from(largest < 200);
    }
    assert!(small > 120, "{small}");
}
