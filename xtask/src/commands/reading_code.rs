//! Puts a shape's reading code into a program, for `draft` and for a new rival.

use crate::error::fixable;
use crate::shape::{Code, Library, Shape};
use crate::workspace::Problem;
use anyhow::Result;

const INDENT: &str = "    ";
const OPENS_IO: &str = "let mut io = ";

/// With `proconio` if the problem depends on it, and it can read this input.
pub fn lines(shape: &Shape, problem: Option<&Problem>) -> Result<Code> {
    let has_proconio = problem.is_some_and(|problem| {
        problem.settings.input_file.is_none()
            && problem.dependencies.iter().any(|it| it.name == "proconio")
    });
    let preferred = has_proconio.then(|| shape.reading_code(Library::Proconio).ok()).flatten();
    preferred
        .map_or_else(|| shape.reading_code(Library::Common), Ok)
        .map_err(|mistake| fixable(format!("there is no reading code for {mistake}"), mistake.help))
}

/// A whole program that only reads.
pub fn program(shape: &Shape, problem: Option<&Problem>) -> Result<String> {
    Ok(insert("fn main() {\n}\n", &lines(shape, problem)?).unwrap_or_default())
}

/// The source with the code at the start of `main`. None if it has no `main`, or reads already.
pub fn placed(source: &str, shape: &Shape, problem: &Problem) -> Result<Option<String>> {
    Ok(insert(source, &lines(shape, Some(problem))?))
}

fn insert(source: &str, code: &Code) -> Option<String> {
    let mut lines: Vec<String> = source.lines().map(String::from).collect();
    let start = lines
        .iter()
        .position(|line| line.contains("fn main(") && line.trim_end().ends_with('{'))?;
    let end = start + lines[start..].iter().position(|line| line.starts_with('}'))?;
    let reads = |line: &String| {
        !line.trim_start().starts_with("//")
            && [".read(", ".read::", ".read_", "input!"].iter().any(|call| line.contains(call))
    };
    if lines[start..end].iter().any(reads) {
        return None;
    }

    let mut body = code.body.clone();
    let mut import = code.import.clone();
    let opening = (start..end).find(|&at| {
        lines[at].trim_start().starts_with(OPENS_IO) && lines[at].trim_end().ends_with(';')
    });
    if code.library == Library::Common && opening.is_none() {
        body = format!("{OPENS_IO}Io::stdio();\n{body}");
        import = Some("use common::io::Io;".into());
    }
    let after = opening.unwrap_or(start);
    let margin = lines[after].len() - lines[after].trim_start().len();
    let indent = if opening.is_some() { lines[after][..margin].to_owned() } else { INDENT.into() };
    lines.splice(after + 1..after + 1, body.lines().map(|line| format!("{indent}{line}")));

    // A name that is imported twice is an error, and one that `main` imports itself hides none.
    let is_use = |line: &String| line.starts_with("use ");
    let path = import.as_deref().and_then(|import| import.split("::").next()).unwrap_or("use");
    let is_imported = lines.iter().any(|line| line.starts_with(path));
    match (import, lines[..start].iter().rposition(|line| is_use(line) && line.ends_with(';'))) {
        (None, _) => {}
        (Some(import), _) if lines.contains(&import) => {}
        (Some(import), _) if is_imported => lines.insert(start + 1, format!("{INDENT}{import}")),
        (Some(import), Some(last)) => lines.insert(last + 1, import),
        (Some(import), None) => {
            let header = lines.iter().take_while(|line| {
                line.starts_with("//!") || line.starts_with("#![") || line.is_empty()
            });
            lines.insert(header.count(), import + "\n");
        }
    }
    Some(lines.join("\n") + "\n")
}
