//! A language's command lines, with `{placeholders}` for what is known only later.

use anyhow::{Context, Result};
use std::ffi::OsString;
use xtask_base::text;

/// What a placeholder stands for. `docs/languages.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Source,
    Program,
    Folder,
    Origin,
    Root,
    Depfile,
    Flags,
    PublicClass,
    MainClass,
    HeapMib,
    StackKib,
    RustcStack,
}

const SLOTS: [(&str, Slot); 12] = [
    ("source", Slot::Source),
    ("program", Slot::Program),
    ("folder", Slot::Folder),
    ("origin", Slot::Origin),
    ("root", Slot::Root),
    ("depfile", Slot::Depfile),
    ("flags", Slot::Flags),
    ("public-class", Slot::PublicClass),
    ("main-class", Slot::MainClass),
    ("heap-mib", Slot::HeapMib),
    ("stack-kib", Slot::StackKib),
    ("rustc-stack", Slot::RustcStack),
];

/// `NAME=VALUE… TOOL ARGUMENT…`
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Line {
    pub environment: Vec<(String, Word)>,
    /// Written `g++|clang++`. The first that is installed is used.
    pub tools: Vec<Word>,
    pub arguments: Vec<Word>,
}

/// One argument. It stays one, whatever is put in its slots.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Word(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Piece {
    Text(String),
    Slot(Slot),
}

impl Line {
    /// `None` if there are no words.
    pub(super) fn parse(words: &[String]) -> Result<Option<Self>> {
        if words.is_empty() {
            return Ok(None);
        }
        let mut environment = Vec::new();
        for (name, value) in words.iter().map_while(|word| text::assignment(word)) {
            environment.push((name.to_owned(), Word::parse(value)?));
        }
        let (tools, arguments) =
            words[environment.len()..].split_first().context("the line names no program")?;
        let tools = tools.split('|').map(Word::parse).collect::<Result<_>>()?;
        Ok(Some(Self { environment, tools, arguments: Word::parse_all(arguments)? }))
    }

    pub(super) fn program_alone() -> Self {
        let tools = vec![Word(vec![Piece::Slot(Slot::Program)])];
        Self { environment: Vec::new(), tools, arguments: Vec::new() }
    }

    pub(crate) fn has(&self, slot: Slot) -> bool {
        self.tools.iter().chain(&self.arguments).any(|word| word.has(slot))
    }
}

impl Word {
    /// Braces around anything but a lower-case name are text.
    pub(super) fn parse(word: &str) -> Result<Self> {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c == '-')
        };
        let mut parts = word.split('{');
        let mut pieces = vec![Piece::Text(parts.next().unwrap_or_default().into())];
        for part in parts {
            match part.split_once('}') {
                Some((name, rest)) if is_name(name) => {
                    let slot = text::choose("placeholder", name, &SLOTS)?;
                    pieces.extend([Piece::Slot(slot), Piece::Text(rest.into())]);
                }
                _ => pieces.push(Piece::Text(format!("{{{part}"))),
            }
        }
        Ok(Self(pieces))
    }

    pub(super) fn parse_all(words: &[String]) -> Result<Vec<Self>> {
        words.iter().map(|word| Self::parse(word)).collect()
    }

    pub(crate) fn has(&self, slot: Slot) -> bool {
        self.0.contains(&Piece::Slot(slot))
    }

    pub(crate) fn fill(&self, value: impl Fn(Slot) -> OsString) -> OsString {
        let mut word = OsString::new();
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => word.push(text),
                Piece::Slot(slot) => word.push(value(*slot)),
            }
        }
        word
    }
}
