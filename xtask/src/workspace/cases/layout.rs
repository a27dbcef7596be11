//! What a file's name says about the case that it belongs to.

use std::collections::HashSet;
use std::path::Path;

/// The extensions of what often lies among cases: programs, statements, pictures and backups.
const OTHER_FILES: &str = "rs c cc cpp cxx h hpp py pyc java class jar kt go js ts cs rb hs pas \
    sh bat ps1 exe o d md html pdf tex desc hint interaction yaml yml toml json xml cfg log \
    png jpg jpeg gif svg zip bak orig swp tmp statement download accepted";

/// Those of a Kattis package that test its validators, and an archiver's own.
const NOT_CASES: &str = "invalid_input invalid_inputs invalid_output invalid_outputs \
    invalid_answer invalid_answers valid_output __MACOSX";

/// What a file is to its case. Of two answers, the later kind wins.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Part {
    Input,
    /// A solution or a compiler may have left it.
    Output,
    /// An answer under a rarer extension, such as `sol`.
    Result,
    Answer,
}

/// Whether a file or folder is hidden, or is known to hold no cases.
pub(crate) fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    // In a Kattis package, `X.files` has what the solution finds beside it on the case `X`.
    let is_for_solution = path.extension().is_some_and(|it| it == "files");
    // Library Checker keeps the inputs of its samples among its generators too.
    let has_generators = name == "gen" && path.with_file_name("info.toml").exists();
    name.as_encoded_bytes().starts_with(b".")
        || NOT_CASES.split_whitespace().any(|own| name == own)
        || is_for_solution
        || has_generators
}

/// Like [`classify`], but an answer that has no input takes `NAME`, `NAME.dat` or `NAME.txt` for one.
pub(crate) fn classify_all<'a>(
    paths: impl Iterator<Item = &'a str> + Clone,
) -> Vec<Option<(String, Part)>> {
    let mut parts: Vec<_> = paths.clone().map(classify).collect();
    let mut lacking: HashSet<_> = parts.iter().flatten().map(|(name, _)| name.clone()).collect();
    for (name, _) in parts.iter().flatten().filter(|(_, part)| *part == Part::Input) {
        lacking.remove(name);
    }
    for (path, part) in paths.zip(&mut parts).filter(|(_, part)| part.is_none()) {
        let name = match path.rsplit_once('.') {
            Some((stem, "dat" | "DAT" | "txt" | "TXT")) => stem,
            _ => path,
        };
        *part = lacking.take(name).map(|name| (name, Part::Input));
    }
    parts
}

/// The case that a file belongs to, from its `/`-separated path inside the folder.
pub(crate) fn classify(path: &str) -> Option<(String, Part)> {
    let mut folders: Vec<_> = path.split('/').collect();
    let file = folders.pop()?;
    let mut by_folder = folders.iter().rev().find_map(|folder| part_named(folder));
    folders.retain(|folder| part_named(folder).is_none());
    // `test_in/X` and `test_out/X`, where the file's name says nothing itself.
    if let Some(folder) = folders.last_mut()
        && let Some((start, word)) = folder.rsplit_once('_')
        && by_folder.is_none()
        && classify(file).is_none_or(|(name, _)| name == file)
    {
        by_folder = part_named(word).inspect(|_| *folder = start);
    }

    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let by_extension = part_of_extension(extension).map(|part| (stem.to_owned(), part));
    let (name, part) = match by_extension.or_else(|| numbered_by_extension(stem, extension)) {
        Some(known) => known,
        // Polygon: `01` and `01.a`.
        None if extension == "a" && is_number(stem) => (stem.to_owned(), Part::Answer),
        None if extension.eq_ignore_ascii_case("txt") => {
            without_part_word(stem).or_else(|| Some((stem.to_owned(), by_folder?)))?
        }
        // COCI: `task.in.1a`.
        None if extension.is_empty() || extension.starts_with(|c: char| c.is_ascii_digit()) => {
            let unmarked = by_folder.or(is_number(file).then_some(Part::Input));
            without_part_word(file).or_else(|| Some((file.to_owned(), unmarked?)))?
        }
        None => return None,
    };
    // A lone `input.txt` takes the name of its folder.
    folders.extend(Some(name.as_str()).filter(|name| !name.is_empty()));
    Some((if folders.is_empty() { "case".into() } else { folders.join("/") }, part))
}

/// Takes the last word such as `input` out of a name such as `a_input_3`.
fn without_part_word(name: &str) -> Option<(String, Part)> {
    let mut end = name.len();
    for word in name.as_bytes().rsplit(|byte| !byte.is_ascii_alphabetic()) {
        let start = end - word.len();
        if let Some(part) = str::from_utf8(word).ok().and_then(part_named) {
            let joints = ['.', '-', '_', ' '];
            let (before, after) = (name[..start].trim_end_matches(joints), &name[end..]);
            return Some((format!("{before}{after}").trim_matches(joints).to_owned(), part));
        }
        end = start.saturating_sub(1);
    }
    None
}

fn part_named(word: &str) -> Option<Part> {
    match word.to_ascii_lowercase().as_str() {
        "in" | "input" | "inputs" => Some(Part::Input),
        "out" | "output" | "outputs" => Some(Part::Output),
        "ans" | "answer" | "answers" | "expect" | "expected" => Some(Part::Answer),
        _ => None,
    }
}

/// These words mean a part only as an extension: `input-ok.txt` is an input.
fn part_of_extension(extension: &str) -> Option<Part> {
    match extension.to_ascii_lowercase().as_str() {
        "inp" => Some(Part::Input),
        "sol" | "ok" | "res" | "diff" => Some(Part::Result),
        other => part_named(other),
    }
}

/// `A.in1`, `A.ans1`, `I.1` and `O.1`.
fn numbered_by_extension(stem: &str, extension: &str) -> Option<(String, Part)> {
    let (word, number) = extension.split_at(extension.find(|c: char| c.is_ascii_digit())?);
    if !number.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return None;
    }
    match (stem, word) {
        ("I" | "i", "") => Some((number.into(), Part::Input)),
        ("O" | "o", "") => Some((number.into(), Part::Output)),
        _ => Some((format!("{stem}.{number}"), part_of_extension(word)?)),
    }
}

/// Whether a file that [`classify`] does not know might still be meant as a case: it is numbered,
/// or a folder or an inner extension names a part, as in `a.in.gz`.
pub(crate) fn resembles_case(path: &str) -> bool {
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    let extension = file.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_other = OTHER_FILES.split_whitespace().any(|own| own.eq_ignore_ascii_case(extension));
    if is_other || file.starts_with('#') || file.ends_with('~') {
        return false;
    }
    let mut words = folders.split('/').chain(file.split('.').skip(1));
    file.contains(|c: char| c.is_ascii_digit()) || words.any(|word| part_named(word).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_layouts_pair_up() {
        for (input, answer, name) in [
            ("sample-1.in", "sample-1.out", "sample-1"),
            ("data/secret/g1/07.in", "data/secret/g1/07.ans", "data/secret/g1/07"),
            ("A.IN", "A.OUT", "A"),
            ("in-order.in", "in-order.out", "in-order"),
            ("in/1.txt", "out/1.txt", "1"),
            ("input/input00.txt", "output/output00.txt", "00"),
            ("a_input_3.txt", "a_output_3.txt", "a_3"),
            ("1.in.txt", "1.out.txt", "1"),
            ("5/input.txt", "5/output.txt", "5"),
            ("task.in.1a", "task.out.1a", "task.1a"),
            ("01", "01.a", "01"),
            ("예제in1.txt", "예제out1.txt", "예제1"),
            ("I.1", "O.1", "1"),
            ("day2/i.10a", "day2/o.10a", "day2/10a"),
            ("a.in", "a.sol", "a"),
            ("a.in", "a.OK", "a"),
            ("A.in1", "A.ans1", "A.1"),
            ("A.in12b", "A.sol12b", "A.12b"),
            ("Test01/sum.inp", "Test01/sum.out", "Test01/sum"),
            ("input-ok.txt", "output-ok.txt", "ok"),
            ("test_in/small", "test_out/small", "test/small"),
            ("test_in/1", "test_out/1", "test/1"),
            ("test_in/a.txt", "test_out/a.txt", "test/a"),
            ("log_in/1.in", "log_in/1.out", "log_in/1"),
            ("x.in", "x.diff", "x"),
            ("grader.in.1", "grader.expect.1", "grader.1"),
        ] {
            assert_eq!(classify(input), Some((name.into(), Part::Input)));
            let (paired, part) = classify(answer).unwrap();
            assert!(paired == name && part != Part::Input, "{answer}");
        }
        for other in ["README.md", "main.py", "notes.txt", "input.py", "1.in~", "Makefile"] {
            assert_eq!(classify(other), None, "{other}");
            assert!(!resembles_case(other), "{other}");
        }
    }

    #[test]
    fn an_unmarked_file_is_an_input_only_beside_an_answer_that_lacks_one() {
        let files = ["001.dat", "001.ans", "A1", "A1.ans", "2.dat", "3.dat", "3.in", "3.out"];
        let parts = classify_all(files.into_iter());
        let inputs =
            files.iter().zip(parts).filter(|(_, part)| matches!(part, Some((_, Part::Input))));
        assert_eq!(Vec::from_iter(inputs.map(|(file, _)| *file)), ["001.dat", "A1", "3.in"]);
    }

    #[test]
    fn what_might_be_a_case_is_told_from_what_lies_beside_cases() {
        for suspect in ["1.dat", "test3.txt", "t07", "a.in.gz", "in/a.dat", "X.1"] {
            assert!(classify(suspect).is_none() && resembles_case(suspect), "{suspect}");
        }
        for other in ["1.desc", "2.PNG", "gen2.py", "#1.in#", "1.in.bak", "A.in1~", "g1/notes"] {
            assert!(classify(other).is_none() && !resembles_case(other), "{other}");
        }
    }
}
