//! The starting file of a shape.

const MOST_LINES: usize = 12;
const MOST_COLUMNS: usize = 80;

const SYNTAX: &str = r#"# Describe the input below, line for line. Ranges include both ends.
#
#   n: 1..2*10^5, k: 1..n       two integers
#   x: -1.00..1.00              a decimal with two places
#   c: W | S, y: -1 | 1..n      one of these words; one of these numbers or ranges
#   s: [a-z]{1..50}             a word of these letters and this length
#   p: prime 2..10^9            a prime; also `s: balanced [()]{2 * n}`
#   a[n]: -10^9..10^9           n values; also `distinct 1..n`, and in order: `sorted …`,
#                               `increasing …`, `descending …`, `decreasing …`
#   p[n - 1 as i]: 1..i         i is the position, from 1; also `a[i]`, `s[1]`, `prev(p)`, `max(a)`
#   "0 0"                       this text; `h: 1..12 ~ ":" ~ m: 10..59` has no spaces
#   tree(n), w: 1..10^9         n - 1 lines `u v w`; `tree(n) from 0` starts at vertex 0
#   connected graph(n, m)       m lines `u v`; also `directed`, `acyclic`, `multi`, `increasing` (u < v)
#   repeat n as i:              the indented block n times; `repeat 1..100:` if n is not printed
#     t: increasing 1..10^9     an order, or `distinct`, down the passes
#     d[n]: symmetric 0..9      the rows of a table that equals its transpose
#     one of:                   one of the lines under it
#       "1", v: 1..n
#       "2", l: 1..n, r: l..n
#   require sum(n) <= 2*10^5    a condition; also `distinct(x, y)`, `count(s, "a") == 1`,
#                               and `count("2") >= 1` for the lines of a `one of` that start so

"#;

pub(crate) fn sketch(sample: &str) -> String {
    let sample = sample.trim_start_matches('\u{feff}').trim_end();
    if sample.is_empty() {
        return SYNTAX.to_owned();
    }
    let mut sketch = String::from("# The first sample:\n#\n");
    for line in sample.lines().take(MOST_LINES) {
        let shown: String = line.chars().take(MOST_COLUMNS).collect();
        let more = if shown.len() < line.len() { " …" } else { "" };
        sketch += format!("#   {}{more}", shown.replace(char::is_control, " ")).trim_end();
        sketch.push('\n');
    }
    if sample.lines().nth(MOST_LINES).is_some() {
        sketch += "#   …\n";
    }
    sketch + "#\n" + SYNTAX
}
