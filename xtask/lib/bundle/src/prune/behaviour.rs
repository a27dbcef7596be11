//! Telling whether two texts are the same program, by the code that rustc generates for them.

use crate::compiler::{Invocation, SOURCE_NAME};
use anyhow::Result;

/// The lines of a program's LLVM IR, less what a cut changes in any case: their order, the names
/// that rustc makes up, and the places that panics report. Each function and each call keeps its
/// comment, which spells the function's path and its types.
#[derive(PartialEq)]
pub(crate) struct Behaviour(Vec<Vec<u8>>);

impl Behaviour {
    /// `None` if the text does not compile.
    pub(crate) fn of(text: &str, rustc: &Invocation) -> Result<Option<Self>> {
        Ok(rustc.generate(text)?.map(|code| Self::of_code(&code)))
    }

    fn of_code(code: &str) -> Self {
        let file_name = format!("c\"{SOURCE_NAME}");
        let definition = code.lines().find(|line| line.contains(&file_name));
        let pointer = definition.and_then(|line| Some(format!("ptr {},", line.split_once(' ')?.0)));
        let is_place = |line: &str| {
            line.starts_with('@') && pointer.as_ref().is_some_and(|pointer| line.contains(pointer))
        };
        // Metadata, on the lines that start with `!`, holds places too.
        let lines = code.lines().filter(|line| !is_place(line) && !line.starts_with('!'));
        let mut lines: Vec<_> = lines.map(without_names).collect();
        lines.sort_unstable();
        Self(lines)
    }
}

/// A name follows a sign, and may be quoted: `@alloc_1f`, `%"{closure@main.rs:3:9}"`, `!7`, `#2`.
///
/// This crate is not optimised, and megabytes pass through here, so the loop calls next to nothing.
fn without_names(line: &str) -> Vec<u8> {
    enum Place {
        Code,
        AfterSign,
        Name,
        QuotedName,
    }
    let mut kept = Vec::with_capacity(line.len());
    let mut place = Place::Code;
    for &byte in line.as_bytes() {
        let fits_name =
            matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'.' | b'$');
        place = match (place, byte) {
            (Place::AfterSign, b'"') => Place::QuotedName,
            (Place::QuotedName, b'"') => Place::Code,
            (Place::QuotedName, _) => Place::QuotedName,
            (Place::AfterSign | Place::Name, _) if fits_name => Place::Name,
            _ => {
                kept.push(byte);
                if matches!(byte, b'@' | b'%' | b'!' | b'#') {
                    Place::AfterSign
                } else {
                    Place::Code
                }
            }
        };
    }
    kept
}
