//! rustc's errors and lints, from its JSON.

use super::SOURCE_NAME;
use serde::Deserialize;
use std::ops::Range;

#[derive(Clone)]
pub(crate) struct Diagnostic {
    pub is_error: bool,
    /// A lint's name or an error's number. Some have none.
    pub code: String,
    /// With its labels and notes.
    pub message: String,
    /// The bytes that it blames.
    pub places: Vec<Range<usize>>,
    /// Each is a set of edits that rustc is sure would mend it.
    pub remedies: Vec<Vec<Fix>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fix {
    pub start: usize,
    pub end: usize,
    pub replacement: String,
}

impl Diagnostic {
    pub(crate) fn is_within(&self, bytes: &Range<usize>) -> bool {
        self.places.iter().any(|place| bytes.contains(&place.start))
    }

    /// The line of the bundle that it blames: its number, and what is on it.
    pub(crate) fn quote(&self, bundle: &str) -> Option<String> {
        Some(format!(
            "line {} of the bundle, `{}`",
            self.earlier_lines(bundle)? + 1,
            self.line(bundle)?
        ))
    }

    pub(crate) fn line(&self, bundle: &str) -> Option<String> {
        const MOST_SHOWN: usize = 100;
        let line = bundle.lines().nth(self.earlier_lines(bundle)?)?;
        Some(xtask_base::text::clip(line.trim(), MOST_SHOWN).to_string())
    }

    fn earlier_lines(&self, bundle: &str) -> Option<usize> {
        Some(bundle.get(..self.places.first()?.start)?.matches('\n').count())
    }
}

pub(crate) fn parse(stderr: &[u8]) -> Vec<Diagnostic> {
    let lines = stderr.split(|&byte| byte == b'\n');
    let messages = lines.filter_map(|line| serde_json::from_slice::<Message>(line).ok());
    messages.map(Message::into_diagnostic).collect()
}

#[derive(Deserialize)]
struct Message {
    level: Level,
    message: String,
    code: Option<Code>,
    spans: Vec<Span>,
    children: Vec<Message>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Level {
    Error,
    Note,
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    is_primary: bool,
    label: Option<String>,
    suggested_replacement: Option<String>,
    suggestion_applicability: Option<Applicability>,
}

#[derive(Deserialize, PartialEq)]
enum Applicability {
    MachineApplicable,
    #[serde(other)]
    Doubtful,
}

impl Message {
    fn into_diagnostic(self) -> Diagnostic {
        let notes = self.children.iter().filter(|child| child.level == Level::Note);
        let mut texts = vec![self.message.as_str()];
        texts.extend(self.spans.iter().filter_map(|span| span.label.as_deref()));
        texts.extend(notes.map(|note| note.message.as_str()));
        let blamed = self.spans.iter().filter(|it| it.is_primary && it.file_name == SOURCE_NAME);
        let remedy = |help: &Message| help.spans.iter().filter_map(Span::fix).collect::<Vec<_>>();
        Diagnostic {
            is_error: self.level == Level::Error,
            message: texts.join("\n"),
            places: blamed.map(|span| span.byte_start..span.byte_end).collect(),
            remedies: self.children.iter().map(remedy).filter(|it| !it.is_empty()).collect(),
            code: self.code.map(|code| code.code).unwrap_or_default(),
        }
    }
}

impl Span {
    fn fix(&self) -> Option<Fix> {
        let is_sure = self.suggestion_applicability == Some(Applicability::MachineApplicable);
        if !is_sure || self.file_name != SOURCE_NAME {
            return None;
        }
        let replacement = self.suggested_replacement.clone()?;
        Some(Fix { start: self.byte_start, end: self.byte_end, replacement })
    }
}
