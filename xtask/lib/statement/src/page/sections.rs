//! Cuts a page's text at its headings. They are known by their words alone, since copied text has
//! no markup.

use super::{FENCE, Part};

/// What sites put beside a sample's heading.
pub(crate) const BUTTONS: [&str; 3] = ["Copy", "복사", "Скопировать"];

pub(crate) const TIME_LIMIT: &str = "time limit";
const LONGEST_HEADING: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Part(Part),
    SampleInput,
    /// It has the input too, if that stood beside it in a table.
    SampleOutput,
    /// Notes, subtasks, or the site's own matter.
    Other,
}

pub(crate) struct Section<'a> {
    pub heading: Heading,
    pub body: &'a str,
    is_english: bool,
}

impl Section<'_> {
    pub(crate) fn is(&self, part: Part) -> bool {
        self.heading == Heading::Part(part)
    }
}

/// The sections of one statement: the English one, if the page has it in two languages.
pub(crate) fn cut(text: &str) -> Vec<Section<'_>> {
    let mut sections = at_headings(text);
    // Codeforces has "input" and "output" above the legend too, each with the name of a file.
    for section in &mut sections {
        if (section.is(Part::Input) || section.is(Part::Output)) && names_a_file(section.body) {
            section.heading = Heading::Part(Part::Legend);
        }
    }
    if sections.iter().any(|section| section.is(Part::Input) && section.is_english) {
        sections.retain(|section| section.is_english);
    }
    // Once the output is described, "Input" and "Output" are a sample's.
    let mut has_input = false;
    let mut is_described = false;
    for section in &mut sections {
        match section.heading {
            Heading::Part(Part::Input) if is_described => section.heading = Heading::SampleInput,
            Heading::Part(Part::Output) if is_described => section.heading = Heading::SampleOutput,
            Heading::Part(Part::Legend) if is_described => section.heading = Heading::Other,
            Heading::Part(Part::Input) => has_input = true,
            Heading::Part(Part::Output | Part::Interaction) => is_described = has_input,
            _ => {}
        }
    }
    // What comes before the last heading of a legend is the site's menu.
    let legend = sections.iter().rposition(|section| section.is(Part::Legend));
    sections.split_off(legend.unwrap_or(0))
}

/// The problems of a page that may hold a whole contest. Each starts with its title, which stands
/// above its time limit.
pub(crate) fn problems(text: &str) -> Vec<&str> {
    let mut starts = Vec::new();
    let mut title = 0;
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        let opening = line.trim_start().get(..TIME_LIMIT.len()).unwrap_or_default();
        if opening.eq_ignore_ascii_case(TIME_LIMIT) {
            starts.push(title);
        } else if !line.trim().is_empty() {
            title = at;
        }
        at += line.len();
    }
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let mut problems: Vec<&str> =
        starts.iter().zip(ends).map(|(&start, end)| &text[start..end]).collect();
    problems.retain(|problem| at_headings(problem).iter().any(|section| section.is(Part::Input)));
    if problems.len() > 1 { problems } else { vec![text] }
}

fn at_headings(text: &str) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    let mut open = Section { heading: Heading::Part(Part::Legend), body: text, is_english: true };
    let mut rest = text;
    let mut is_fenced = false;
    for line in text.split_inclusive('\n') {
        is_fenced ^= line.starts_with(FENCE);
        let after = &rest[line.len()..];
        if !is_fenced && let Some(heading) = heading(line) {
            sections.push(Section { body: &open.body[..open.body.len() - rest.len()], ..open });
            let is_english = line.contains(|c: char| c.is_ascii_lowercase())
                && !line.contains(|c: char| c.is_alphabetic() && !c.is_ascii());
            open = Section { heading, body: after, is_english };
        }
        rest = after;
    }
    sections.push(open);
    sections
}

fn names_a_file(body: &str) -> bool {
    let first = body.trim_start().lines().next().unwrap_or_default().trim_end();
    ["standard input", "standard output", "stdin", "stdout", "input.txt", "output.txt"]
        .contains(&first)
}

fn heading(line: &str) -> Option<Heading> {
    let line = line.trim();
    if !(4..=LONGEST_HEADING).contains(&line.len()) || line.ends_with('.') {
        return None;
    }
    let line = BUTTONS.iter().fold(line, |line, button| line.trim_end_matches(button));
    let letters = line.chars().take_while(|&c| c != '(').filter(|c| c.is_alphabetic());
    let title: String = letters.flat_map(char::to_lowercase).collect();
    Some(match title.as_str() {
        "problemstatement"
        | "statement"
        | "description"
        | "outputstandardoutput"
        | "문제"
        | "問題文" => Heading::Part(Part::Legend),
        "input"
        | "inputs"
        | "inputformat"
        | "inputspecification"
        | "inputandoutput"
        | "입력"
        | "入力"
        | "入出力"
        | "входныеданные" => Heading::Part(Part::Input),
        "constraints" | "constraint" | "constrains" | "limits" | "제한" | "制約" => {
            Heading::Part(Part::Constraints)
        }
        "output"
        | "outputs"
        | "outputformat"
        | "outputspecification"
        | "출력"
        | "出力"
        | "выходныеданные" => Heading::Part(Part::Output),
        "interaction" | "interactionprotocol" | "인터랙션" => Heading::Part(Part::Interaction),
        "sampleinput" | "exampleinput" | "inputexample" | "예제입력" | "入力例" => {
            Heading::SampleInput
        }
        "sampleoutput"
        | "exampleoutput"
        | "outputexample"
        | "sampleinputsampleoutput"
        | "예제출력"
        | "出力例" => Heading::SampleOutput,
        "sample" | "samples" | "example" | "examples" | "note" | "notes" | "explanation"
        | "scoring" | "subtask" | "subtasks" | "partialscore" | "partialscores" | "subscore"
        | "subscores" | "hacks" | "힌트" | "노트" | "출처" | "서브태스크" | "部分点" | "注記"
        | "注意" | "пример" | "примеры" => Heading::Other,
        _ => return None,
    })
}
