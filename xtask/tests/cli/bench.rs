//! `bench`.

use crate::fixture::{Folder, SUM};

#[test]
fn right_programs_are_ranked_and_the_others_are_marked() {
    let folder = Folder::workspace();
    folder.problem("sum", "time-limit = \"200ms\"\nrivals.greedy.expect = \"WA\"", SUM);
    folder.example("sum", "rivals/brute", SUM);
    folder.example("sum", "rivals/greedy", "fn main() {}");
    let against = "--against 'actor say=3' --against 'actor say=4' --against 'actor spin'";
    let ran = folder.run(&format!("bench sum --runs 3 {against}"));
    let ran = ran.gives(0, &["median of 3 runs", "not ranked: WA", "over the limit: TLE"]);
    let ranked = |name: &str| ran.stdout.lines().any(|l| l.contains(name) && l.ends_with('█'));
    assert_eq!(["main", "brute", "say=3"].map(ranked), [true; 3]);
    assert_eq!(["greedy", "say=4", "spin"].map(ranked), [false; 3]);

    folder.write("crates/sum/src/main.rs", "fn main() {}");
    folder.run("bench sum --runs 1").gives(1, &["not ranked: WA", "brute"]);
}
