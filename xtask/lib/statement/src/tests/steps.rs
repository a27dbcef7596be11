//! Each step alone.

use super::read;
use crate::binding::Evidence;
use crate::expr::Names;
use crate::structure::{self, Glossary, Layout, Passes, Step, Unexplained, Width};

#[test]
fn formulas_and_phrases_become_comparisons() {
    for (sentence, meant) in [
        (r"$1 \le l, r < n$", "l >= 1; r >= 1; l < n; r < n"),
        (r"$1 \le a, b \le n, a \ne b$", "a >= 1; b >= 1; a <= n; b <= n; a != b"),
        (r"$n \ge m \ge 2$", "m >= 2; m <= n"),
        (r"$m \le \frac{n(n-1)}{2}$", "m <= n * (n - 1) / 2"),
        (r"$x \le 200\,000$", "x <= 2*10^5"),
        ("$n$ is at most 50.", "n <= 50"),
        ("The length of $s$ is between 2 and 9.", "len(s) >= 2; len(s) <= 9"),
        ("N은 1 이상 1,000 이하이다.", "N >= 1; N <= 1000"),
        ("N は 3 以上 99 以下である。", "N >= 3; N <= 99"),
    ] {
        let comparisons = read(sentence).claims.comparisons(Evidence::Implied);
        let shown: Vec<String> = comparisons.iter().map(|it| it.show(&Names::default())).collect();
        assert_eq!(shown.join("; "), meant, "{sentence}");
    }
}

fn layout(statement: &str, samples: &[&str]) -> Result<Layout, Unexplained> {
    let statement = read(statement);
    let samples: Vec<_> = samples.iter().map(|sample| structure::lines(sample)).collect();
    let stated = statement.claims.comparisons(Evidence::Stated);
    let glossary = Glossary::new(&statement.reading.outline, stated, Vec::new());
    structure::find(&samples, &glossary).map(|found| found.layout)
}

#[test]
fn samples_show_which_value_counts_what() {
    // Slots are shown by their numbers.
    let slots = (0..9).map(|slot| format!("#{slot}")).collect();
    let numbers = Names { slots, ..Names::default() };
    for (samples, meant) in [
        (["7 3\n5 5 5\n", "9 4\n6 6 6 6\n"], "_ _; [#1]"),
        (["3\n8 9\n9 8\n", "4\n7 9\n9 7\n8 8\n"], "_; repeat #0 - 1; _ _; end"),
        (["2\n3\n7 7 7\n1\n9\n", "1\n4\n8 8 8 8\n"], "_; repeat #0; _; [#1]; end"),
    ] {
        let layout = layout("", &samples).unwrap();
        let slot = |slot: usize| match &layout.slots[slot].width {
            Width::Array(count) => format!("[{}]", count.show(&numbers)),
            _ => "_".into(),
        };
        let steps = layout.steps.iter().map(|step| match step {
            Step::Line(slots) => slots.clone().map(slot).collect::<Vec<_>>().join(" "),
            Step::Open(Passes::Counted(count)) => format!("repeat {}", count.show(&numbers)),
            Step::Close => "end".into(),
            other => format!("{other:?}"),
        });
        assert_eq!(steps.collect::<Vec<_>>().join("; "), meant);
    }
}

#[test]
fn the_search_gives_up_on_lines_that_nothing_explains() {
    let ragged = |seed: usize| -> String {
        (1..60).map(|line| "7 ".repeat(line * seed % 11 + 1) + "\n").collect()
    };
    let with_text = |layout: Layout| layout.slots.iter().any(|slot| slot.width == Width::Text);
    assert!(layout("", &[&ragged(3), &ragged(7)]).map_or(true, with_text));
}

#[test]
fn names_go_in_order_of_mention_where_their_ranges_allow() {
    let statement = r"The only line contains, for a board of side $s$ ($50 \le s \le 60$), two integers $x$ and $y$.";
    let slots = layout(statement, &["3 4\n"]).unwrap().slots;
    let names: Vec<String> = slots.into_iter().map(|slot| slot.name.unwrap().base).collect();
    assert_eq!(names, ["x", "y"]);
}
