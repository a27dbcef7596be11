//! Telling whether two texts are the same program, by the code that rustc generates for them.

use crate::compiler::{Invocation, SOURCE_NAME};
use anyhow::Result;

/// The lines of a program's LLVM IR, less what a cut changes in any case: their order, the names
/// that rustc makes up, and the places that panics report. Each function and each call keeps its
/// comment, which spells the function's path and its types.
#[derive(PartialEq)]
pub(crate) struct Behaviour(Vec<String>);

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
fn without_names(line: &str) -> String {
    let mut kept = String::new();
    let mut rest = line;
    while let Some(sign) = rest.find(['@', '%', '!', '#']) {
        kept += &rest[..=sign];
        rest = &rest[sign + 1..];
        rest = match rest.strip_prefix('"').and_then(|quoted| quoted.split_once('"')) {
            Some((_, after)) => after,
            None => rest.trim_start_matches(|c: char| c.is_alphanumeric() || "_.$".contains(c)),
        };
    }
    kept + rest
}
