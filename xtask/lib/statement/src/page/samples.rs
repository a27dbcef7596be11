//! The samples that a page shows.

use super::FENCE;
use super::sections::{BUTTONS, Heading, Section};

/// So few words may stand on any page by chance.
const FEW_WORDS: usize = 2;
/// No more than this stands between an input and its answer.
const LONGEST_HEADINGS: usize = 60;

/// An input, with its answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// Each line with its line end.
    pub input: String,
    /// `None` if it is not known, or if plain text does not show where it ends.
    pub answer: Option<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Samples {
    pub list: Vec<Sample>,
    /// Whether the page seems to have some, even if none could be read.
    pub are_present: bool,
    /// The whole page, as `lined` gives it.
    lines: String,
}

impl Samples {
    pub(crate) fn read(text: &str, sections: &[Section]) -> Samples {
        let mut list: Vec<Sample> = Vec::new();
        for (at, section) in sections.iter().enumerate() {
            let blocks = fenced(section.body);
            match (section.heading, &blocks[..]) {
                (Heading::SampleInput, [input, ..]) => {
                    list.push(Sample { input: input.clone(), answer: None })
                }
                (Heading::SampleInput, []) => {
                    list.push(Sample { input: plain(section.body), answer: None })
                }
                (Heading::SampleOutput, _) => {
                    let awaited =
                        list.last_mut().filter(|it| it.answer.is_none() && !it.input.is_empty());
                    match (awaited, &blocks[..]) {
                        (Some(sample), [answer, ..]) => sample.answer = Some(answer.clone()),
                        (Some(sample), []) if at + 1 < sections.len() => {
                            sample.answer = plain_answer(section.body)
                        }
                        (None, [input, answer, ..]) => {
                            list.push(Sample {
                                input: input.clone(),
                                answer: Some(answer.clone()),
                            });
                        }
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        list.retain(|sample| !sample.input.is_empty());
        Samples {
            are_present: !list.is_empty() || seems_to_have_some(text),
            list,
            lines: lined(text),
        }
    }

    /// A short input counts only with its answer, unless it stands under a known heading.
    pub(crate) fn include(&self, sample: &Sample) -> bool {
        let input = lined(&sample.input);
        if sample.input.split_whitespace().count() > FEW_WORDS {
            return self.lines.contains(&input);
        }
        let answer = sample.answer.as_deref().map(lined);
        let agrees = |own: &Sample| {
            let answers = own.answer.as_deref().map(lined).zip(answer.as_ref());
            lined(&own.input) == input && answers.is_none_or(|(own, other)| own == *other)
        };
        if !self.list.is_empty() {
            return self.list.iter().any(agrees);
        }
        self.lines.match_indices(&input).any(|(at, _)| {
            let after = &self.lines[at + input.len() - 1..];
            answer
                .as_ref()
                .is_none_or(|it| after.find(it).is_some_and(|gap| gap <= LONGEST_HEADINGS))
        })
    }
}

/// The text between each two fences.
fn fenced(body: &str) -> Vec<String> {
    let inside = body.split(FENCE).skip(1).step_by(2);
    inside.filter_map(|block| Some(trimmed(block.split_once('\n')?.1))).collect()
}

/// What stands under a heading, without the site's button or the marks of code.
fn plain(body: &str) -> String {
    let lines =
        body.lines().skip_while(|line| line.trim().is_empty() || BUTTONS.contains(&line.trim()));
    trimmed(lines.collect::<Vec<_>>().join("\n").trim().trim_matches('`'))
}

/// An explanation may follow an answer, and no answer is better than one with a line of that.
fn plain_answer(body: &str) -> Option<String> {
    let is_prose = |line: &str| {
        line.split_whitespace().count() > FEW_WORDS && line.contains(char::is_lowercase)
    };
    let text = plain(body);
    let (answer, rest) = text.split_once("\n\n").unwrap_or((&text, ""));
    let is_whole = rest.is_empty() || rest.lines().next().is_some_and(is_prose);
    (is_whole && !answer.lines().any(is_prose)).then(|| trimmed(answer))
}

/// Each line with its line end, and with no blanks before that. Empty lines at either end go.
fn trimmed(text: &str) -> String {
    let text = text.replace('\u{a0}', " ");
    text.trim_end()
        .trim_start_matches('\n')
        .lines()
        .map(|line| format!("{}\n", line.trim_end()))
        .collect()
}

/// Whether there is a heading such as "Example 1", or a line of nothing but numbers.
fn seems_to_have_some(text: &str) -> bool {
    const MOST_WORDS_OF_HEADING: usize = 6;
    text.lines().map(str::trim).any(|line| {
        let words = || line.split_whitespace();
        let start = line.trim_start_matches(['#', '*', ' ']).to_lowercase();
        let is_heading = ["sample", "example", "예제", "入力例", "пример"]
            .iter()
            .any(|it| start.starts_with(it))
            && words().count() <= MOST_WORDS_OF_HEADING
            && !line.ends_with('.');
        is_heading || words().count() > 1 && words().all(|word| word.parse::<i64>().is_ok())
    })
}

/// The lines that are not empty, each between line ends, with single spaces between their words.
/// The cells of a table are lines too. Backticks go, since they may be markup.
fn lined(text: &str) -> String {
    let mut result = String::from("\n");
    for line in text.replace('`', "").split(['\n', '\t']) {
        let words: Vec<&str> = line.split_whitespace().collect();
        if !words.is_empty() {
            result += &(words.join(" ") + "\n");
        }
    }
    result
}
