//! Pages as browsers and people give them.

use super::{draft, read};
use crate::page::Part;
use crate::{Sample, Statement};
use std::time::Duration;
use xtask_base::units::Bytes;

fn shows(page: &str, input: &str, answer: Option<&str>) -> bool {
    read(page).shows(&Sample { input: input.into(), answer: answer.map(String::from) })
}

/// The text of one part, without spaces.
fn part_of(page: &str, part: Part) -> String {
    let paragraphs = read(page).document.paragraphs.into_iter().filter(|it| it.part == part);
    paragraphs.map(|it| it.text.replace(char::is_whitespace, "")).collect()
}

#[test]
fn every_form_of_a_formula_gets_one_spelling() {
    let mathml = "<math><mn>1</mn><mo>≤</mo><msub><mi>a</mi><mi>i</mi></msub><mo>≤</mo>\
                  <mn>2</mn><mo>⋅</mo><msup><mn>10</mn><mn>5</mn></msup></math>";
    let glyphs = |codes: &str| -> String {
        codes.split(' ').map(|code| format!("<mjx-c class='mjx-c{code} TEX-I'></mjx-c>")).collect()
    };
    let [start, a, i, middle, ten, five] =
        ["31 2264", "1D44E", "1D456", "2264 32 22C5", "31 30", "35"].map(glyphs);
    let boxes = format!(
        "{start}<mjx-msub>{a}<mjx-script>{i}</mjx-script></mjx-msub>{middle}\
         <mjx-msup>{ten}<mjx-script>{five}</mjx-script></mjx-msup>"
    );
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
        "1≤ai≤2×1051≤ai\u{200b}≤2×105\n".into(),
        format!("<p><mjx-container><mjx-math>{boxes}</mjx-math></mjx-container></p>"),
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
    assert!(shows(page, "1 2\r\n3\r\n", None) && !shows(page, "1 2\n", None));
}

#[test]
fn firefox_draws_a_fraction_with_its_denominator_first() {
    let copied = "0≤M≤N(N−1)20≤M≤2N(N−1)\u{200b}\n";
    assert_eq!(part_of(copied, Part::Input), "$0≤M≤(N(N-1))/(2)$");
}

#[test]
fn wrapped_text_is_drafted_as_unwrapped() {
    let wrapped = "The first line of the input contains an integer $n$ ($1 \\le\n\
                   n \\le 50$). The second line contains its list of $n$ pairwise\n\
                   distinct integers $a_1, \\ldots, a_n$, and each is between $1$\n\
                   and $99$.";
    assert_eq!(draft(wrapped, &["2\n4 5\n"]).unwrap().shape, "n: 1..50\na[n]: distinct 1..99\n");
}

#[test]
fn a_contest_has_a_statement_for_each_problem() {
    let problem = |title: &str, seconds: u8, sample: &str| {
        format!(
            "{title}\ntime limit per test\n{seconds} seconds\nmemory limit per test\n64 megabytes\n\
             Input\nOne line.\nOutput\nA sum.\nExample\nInput\nCopy\n{sample}\nOutput\nCopy\n6\nNote\nNone.\n"
        )
    };
    let statements =
        Statement::read(&(problem("A. Oak", 1, "1 2 3") + &problem("B. Elm", 3, "2 2 2")));
    let [first, second] = &statements[..] else { panic!("{} problems", statements.len()) };
    assert!(first.has_text("Oak") && !first.has_text("Elm"));
    assert_eq!(second.samples(), [Sample { input: "2 2 2\n".into(), answer: Some("6\n".into()) }]);
    assert_eq!(second.limits().time, Some(Duration::from_secs(3)));
    assert_eq!(second.limits().memory, Some(Bytes::mib(64)));
}

#[test]
fn samples_are_found_under_other_headings() {
    let start = "<h2>Input</h2><p>Two lines.</p><h2>Output</h2><p>A sum.</p>";
    for samples in [
        "<table><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr>\
         <tr><td><pre>2\n3 4\n</pre></td><td><pre>7\n</pre></td></tr></table>",
        "<h3>Sample 1:</h3><div>Input</div><div>Output</div><pre>2\n3 4\n</pre><pre>7\n</pre>",
        "<h4># 1</h4><pre>2\n3 4\n</pre><pre>7\n</pre>",
    ] {
        let page = format!("{start}{samples}");
        assert!(read(&page).has_samples(), "{page}");
        assert!(
            shows(&page, "2\n3 4\n", Some("7\n")) && !shows(&page, "2\n3 5\n", Some("8\n")),
            "{page}"
        );
    }
    assert!(!read(start).has_samples());
}

#[test]
fn a_short_sample_is_known_by_its_answer_too() {
    let page = "Input\nA number.\nOutput\nIts double.\nSample Input 1\n3\nSample Output 1\n6\nSample Input 2\n4\n";
    assert!(shows(page, "3\n", Some("6\n")) && !shows(page, "3\n", Some("9\n")));
}

#[test]
fn an_answer_that_runs_into_its_explanation_is_not_taken() {
    let page = "Input\nA number.\nOutput\nIts double.\nSample Input 1\n3\nSample Output 1\n6\n3\n\
                3 is half of that.\nSample Input 2\n4\n";
    assert_eq!(read(page).samples()[0], Sample { input: "3\n".into(), answer: None });
}
