//! Puts a shape's reading code into a program, for `draft` and for a new rival.

use super::Problem;
use anyhow::Result;
use xtask_base::encoding;
use xtask_base::error::fixable;
use xtask_shape::{Code, Library, STANDALONE_READER, Shape};

const INDENT: &str = "    ";
const OPENS_IO: &str = "let mut io = ";
const IMPORTS_IO: &str = "use common::io::Io;";
/// How a standalone main opens its input, and its output.
const OPENS_INPUT: &str = "let input = &mut words(";
const OPENS_OUTPUT: &str = "let mut out = ";
pub(super) const MODULUS: &str = "const MOD: i64 = ";

/// Whether its main reads as the standalone template does.
pub(crate) fn is_standalone(problem: &Problem) -> bool {
    let main = problem.main_file().and_then(|file| encoding::read_text(file).ok());
    main.is_some_and(|main| main.contains(OPENS_INPUT))
}

/// In the dialect of the problem's main. That is `proconio` if the problem depends on it, and it
/// can read this input.
pub(crate) fn lines(shape: &Shape, problem: Option<&Problem>) -> Result<Code> {
    let has_proconio = problem.is_some_and(|problem| {
        problem.settings.input_file.is_none()
            && problem.dependencies.iter().any(|it| it.name == "proconio")
    });
    let code = if problem.is_some_and(is_standalone) {
        shape.reading_code(Library::Standalone)
    } else if has_proconio {
        shape.reading_code(Library::Proconio).or_else(|_| shape.reading_code(Library::Common))
    } else {
        shape.reading_code(Library::Common)
    };
    code.map_err(|mistake| fixable(format!("there is no reading code for {mistake}"), mistake.help))
}

/// A whole program that only reads.
pub(crate) fn program(shape: &Shape, problem: Option<&Problem>) -> Result<String> {
    let code = lines(shape, problem)?;
    let blank = match code.library {
        Library::Standalone => format!(
            "fn main() {{\n{INDENT}{OPENS_INPUT}std::io::stdin());\n}}\n\n{STANDALONE_READER}"
        ),
        Library::Common | Library::Proconio => "fn main() {\n}\n".into(),
    };
    Ok(insert(&blank, &code).unwrap_or_default())
}

/// The source with the code at the start of `main`. None if it has no `main`, if it reads already,
/// or if the shape has no reading code.
pub(crate) fn placed(source: &str, shape: &Shape, problem: &Problem) -> Option<String> {
    insert(source, &lines(shape, Some(problem)).ok()?)
}

/// The same with the problem's shape, if it has a sound one.
pub(crate) fn placed_from_own_shape(source: &str, problem: &Problem) -> Option<String> {
    placed(source, &own_shape(problem)?, problem)
}

pub(crate) fn own_shape(problem: &Problem) -> Option<Shape> {
    if !problem.has_shape() {
        return None;
    }
    Shape::parse(&encoding::read_text(&problem.shape_file()).ok()?).ok()
}

/// The source with a constant above its `main`, unless it has a `MOD` already.
pub(crate) fn with_modulus(source: String, modulus: Option<u64>) -> String {
    let mut lines: Vec<&str> = source.lines().collect();
    let main = lines.iter().position(|line| line.starts_with("fn main("));
    let is_new = !xtask_syntax::inspect::words(&source).contains(&"MOD");
    let Some((modulus, main)) = modulus.zip(main).filter(|_| is_new) else { return source };
    let is_its_own = |line: &&&str| line.starts_with("#[") || line.starts_with("///");
    let start = main - lines[..main].iter().rev().take_while(is_its_own).count();
    let mut digits = modulus.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, '_');
    }
    let constant = format!("{MODULUS}{digits};\n");
    lines.insert(start, &constant);
    lines.join("\n") + "\n"
}

fn insert(source: &str, code: &Code) -> Option<String> {
    let mut lines: Vec<String> = source.lines().map(String::from).collect();
    if code.library == Library::Proconio {
        remove_idle_io(&mut lines);
    }
    let start = lines
        .iter()
        .position(|line| line.contains("fn main(") && line.trim_end().ends_with('{'))?;
    let end = start + lines[start..].iter().position(|line| line.starts_with('}'))?;
    let reads = |line: &String| {
        !line.trim_start().starts_with("//")
            && [".read(", ".read::", ".read_", "input!", "read(input)"]
                .iter()
                .any(|call| line.contains(call))
    };
    if lines[start..end].iter().any(reads) {
        return None;
    }

    let mut body = code.body.clone();
    let mut import = code.import.clone();
    let opens = |line: &str| {
        let starts = [OPENS_IO, OPENS_INPUT, OPENS_OUTPUT];
        starts.iter().any(|start| line.trim_start().starts_with(start))
            && line.trim_end().ends_with(';')
    };
    let opening = match code.library {
        Library::Standalone => Some((start..end).rfind(|&at| opens(&lines[at]))?),
        _ => (start..end).find(|&at| opens(&lines[at]) && lines[at].contains(OPENS_IO)),
    };
    if code.library == Library::Common && opening.is_none() {
        body = format!("{OPENS_IO}Io::stdio();\n{body}");
        import = Some(IMPORTS_IO.into());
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

/// Takes `Io` out of a source that does no more than open it, and perhaps flush it.
fn remove_idle_io(lines: &mut Vec<String>) {
    let is_idle = |line: &String| {
        let line = line.trim();
        [IMPORTS_IO, "let mut io = Io::stdio();", "io.flush();"].contains(&line)
    };
    let rest = lines.iter().filter(|line| !is_idle(line)).cloned().collect::<Vec<_>>().join("\n");
    let words = xtask_syntax::inspect::words(&rest);
    if words.contains(&"Io") || words.windows(2).any(|pair| pair[1] == "io" && pair[0] != "::") {
        return;
    }
    lines.retain(|line| !is_idle(line));
    lines.dedup_by(|line, above| line.is_empty() && (above.is_empty() || above.ends_with('{')));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(library: Library, source: &str, expected: Option<&str>) {
        let code = Shape::parse("n: 1..9").unwrap().reading_code(library).unwrap();
        assert_eq!(insert(source, &code).as_deref(), expected);
    }

    #[test]
    fn the_code_follows_the_line_that_opens_the_input() {
        check(
            Library::Common,
            "fn main() {\n\tlet mut io = open();\n\tio.flush();\n}\n",
            Some(
                "fn main() {\n\tlet mut io = open();\n\tlet n: usize = io.read();\n\tio.flush();\n}\n",
            ),
        );
    }

    #[test]
    fn an_import_goes_below_the_header_and_comes_once() {
        let main = "fn main() {\n    input! {\n        n: usize,\n    }\n}\n";
        let expected = format!("//! Title\n\nuse proconio::input;\n\n{main}");
        check(Library::Proconio, "//! Title\n\nfn main() {\n}\n", Some(&expected));
        check(
            Library::Proconio,
            "//! Title\n\nuse proconio::input;\n\nfn main() {\n}\n",
            Some(&expected),
        );
    }

    #[test]
    fn the_modulus_goes_above_main_and_its_attributes() {
        let with = |source: &str| with_modulus(source.into(), Some(998_244_353));
        let done = "use a;\n\nconst MOD: i64 = 998_244_353;\n\n#[fastout]\nfn main() {}\n";
        assert_eq!(with("use a;\n\n#[fastout]\nfn main() {}\n"), done);
        assert_eq!(with(done), done);
    }

    #[test]
    fn a_program_that_reads_already_is_left_alone() {
        check(Library::Common, "fn main() {\n    let t: usize = io.read();\n}\n", None);
    }
}
