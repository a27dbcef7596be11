//! Each step alone.

use super::super::Statement;
use super::super::page::{Document, Part};
use super::super::reading::Claim;
use super::super::structure::{self, Glossary, Layout, Passes, Step, Unexplained, Width};
use std::time::{Duration, Instant};

/// The text of one part, without spaces.
fn part_of(page: &str, part: Part) -> String {
    let paragraphs = Document::read(page).paragraphs.into_iter().filter(|it| it.part == part);
    paragraphs.map(|it| it.text.replace(char::is_whitespace, "")).collect()
}

#[test]
fn every_form_of_a_formula_gets_one_spelling() {
    let mathml = "<math><mn>1</mn><mo>≤</mo><msub><mi>a</mi><mi>i</mi></msub><mo>≤</mo>\
                  <mn>2</mn><mo>⋅</mo><msup><mn>10</mn><mn>5</mn></msup></math>";
    let tex = r"1 \le a_{i} \leq 2 \cdot 10^{5}";
    for page in [
        format!("${tex}$"),
        format!("<p>$$${tex}$$$</p>"),
        format!(r"<p>\({tex}\)</p>"),
        format!("<p><var>{tex}</var></p>"),
        "<p>1 &le; a<sub>i</sub> &lt;= 2&times;10<sup>5</sup></p>".into(),
        "1 ≤ aᵢ ≤ 2·10⁵".into(),
        format!("<span>{mathml}<span class='katex-html'>1≤ai≤2⋅105</span></span>"),
        format!("<span data-mathml='{mathml}'><nobr>1≤ai≤2⋅105</nobr></span>"),
        "1≤ai≤2⋅105\n".into(),
        "1\n≤\na\ni\n≤\n2\n×\n10\n5\n1≤a \ni\n\u{200b}\n ≤2×10 \n5\n ".into(),
    ] {
        assert_eq!(part_of(&page, Part::Input).replace('$', ""), "1≤a_{i}≤2*10^{5}", "{page}");
    }
}

#[test]
fn copied_text_gets_back_only_the_exponents_that_it_lost() {
    for (copied, meant) in
        [("105", "10^{5}"), ("1018", "10^{18}"), ("100", "100"), ("1000", "1000")]
    {
        assert_eq!(part_of(&format!("n≤{copied}\n"), Part::Input), format!("$n≤{meant}$"));
    }
}

#[test]
fn menus_samples_and_a_japanese_twin_are_no_part_of_the_input() {
    let page = "<div>Top 10 ≤ users</div><h3>問題文</h3><p>甲</p><h3>入力</h3><p>乙</p>\
                <h3>Problem Statement</h3><p>Story.</p><h3>Input</h3><p>Lines.</p>\
                <script>var n = 1;</script><h3>Output</h3><p>Answer.</p>\
                <h3>Sample Input 1 <span>Copy</span></h3><pre>1 2\n3\n</pre>";
    assert_eq!([Part::Legend, Part::Input].map(|part| part_of(page, part)), ["Story.", "Lines."]);
    let document = Document::read(page);
    assert!(document.shows("1 2\r\n3\r\n") && !document.shows("1 2\n"));
}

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
        let claims = Statement::read(sentence).reading.claims;
        let shown: Vec<String> =
            claims.iter().filter_map(Claim::as_comparison).map(|it| it.show(&[])).collect();
        assert_eq!(shown.join("; "), meant, "{sentence}");
    }
}

#[test]
fn the_output_section_gives_the_settings() {
    let judging = |output: &str| {
        Statement::read(&format!("Input\nAn error code below 0.1.\nOutput\n{output}"))
            .reading
            .judging
    };
    assert_eq!(judging("Print the area."), Default::default());
    assert_eq!(judging("The relative error may be at most $10^{-9}$.").tolerance, Some(1e-9));
    assert!(judging("Print YES or NO, in any case.").ignores_case);
    assert!(judging("If there are several tours, print any.").several_answers.is_some());
}

fn layout(statement: &str, samples: &[&str], time: Duration) -> Result<Layout, Unexplained> {
    let reading = Statement::read(statement).reading;
    let samples: Vec<_> = samples.iter().map(|sample| structure::lines(sample)).collect();
    let glossary = Glossary::new(&reading.outline, &reading.claims);
    structure::find(&samples, &glossary, Instant::now() + time).map(|found| found.layout)
}

const AMPLE: Duration = Duration::from_secs(60);

#[test]
fn samples_show_which_value_counts_what() {
    // Slots are shown by their numbers.
    let numbers: Vec<String> = (0..9).map(|slot| format!("#{slot}")).collect();
    for (samples, meant) in [
        (["7 3\n5 5 5\n", "9 4\n6 6 6 6\n"], "_ _; [#1]"),
        (["3\n8 9\n9 8\n", "4\n7 9\n9 7\n8 8\n"], "_; repeat #0 - 1; _ _; end"),
        (["2\n3\n7 7 7\n1\n9\n", "1\n4\n8 8 8 8\n"], "_; repeat #0; _; [#1]; end"),
    ] {
        let layout = layout("", &samples, AMPLE).unwrap();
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
fn the_search_ends_at_its_deadline() {
    assert!(layout("", &["1\n"], Duration::ZERO).is_err());
}

#[test]
fn names_go_in_order_of_mention_where_their_ranges_allow() {
    let statement = r"The only line contains, for a board of side $s$ ($50 \le s \le 60$), two integers $x$ and $y$.";
    let slots = layout(statement, &["3 4\n"], AMPLE).unwrap().slots;
    let names: Vec<String> = slots.into_iter().map(|slot| slot.name.unwrap().base).collect();
    assert_eq!(names, ["x", "y"]);
}
