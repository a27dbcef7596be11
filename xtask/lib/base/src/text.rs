//! Showing other people's text safely, and suggesting what they meant.

use crate::error::fixable;
use anyhow::Result;
use std::fmt::Write;
use std::path::Path;

/// Marks where text was left out.
pub const CUT: &str = "…";

/// The name of the tool's own package, and of its program.
const TOOL: &str = "xtask";

/// One printable line: invalid UTF-8, control characters and invisible ones become escapes.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            let invisible = matches!(c, '\u{A0}' | '\u{FEFF}' | '\u{200B}'..='\u{200F}')
                || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{2069}');
            if c.is_control() || invisible {
                text.extend(c.escape_default());
            } else {
                text.push(c);
            }
        }
        for byte in chunk.invalid() {
            _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Like [`escape`], but line ends stay line ends.
pub fn escape_lines(text: &str) -> String {
    text.lines().map(escape).collect::<Vec<_>>().join("\n")
}

/// The path as the user would type it from the current folder.
pub fn show_path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let short = path.strip_prefix(here).ok().filter(|short| !short.as_os_str().is_empty());
    escape(short.unwrap_or(path).as_os_str().as_encoded_bytes())
}

/// At most `width` characters, and a mark if there were more.
pub fn clip(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some((end, _)) => format!("{}{CUT}", &text[..end]),
        None => text.to_owned(),
    }
}

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A word as it must be typed in this platform's shell.
pub fn quote(word: &str) -> String {
    let plain = |c: char| {
        c.is_alphanumeric()
            || "-_./:=+".contains(c)
            || (c == ',' && cfg!(unix))
            || std::path::is_separator(c)
    };
    if !word.is_empty() && word.chars().all(plain) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{}\"", word.replace('"', "\\\""))
    } else if escape(word) == word {
        shlex::try_quote(word).map_or_else(|_| escape(word), String::from)
    } else {
        spell_out(word)
    }
}

/// In the shell's `$'…'` form, which can name a character that must not be printed.
fn spell_out(word: &str) -> String {
    let mut quoted = String::from("$'");
    for c in word.chars() {
        let alone = c.to_string();
        match c {
            '\\' | '\'' | '\t' | '\n' => quoted.extend(c.escape_default()),
            _ if escape(&alone) == alone => quoted.push(c),
            _ => alone.bytes().for_each(|byte| _ = write!(quoted, "\\x{byte:02x}")),
        }
    }
    quoted + "'"
}

/// The name and the value, if the word sets an environment variable as it would in a shell.
pub fn assignment(word: &str) -> Option<(&str, &str)> {
    let (name, value) = word.split_once('=')?;
    let starts_well = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    let is_name = starts_well && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    is_name.then_some((name, value))
}

/// The tool's name as the user typed it, for the commands that hints suggest.
pub fn invocation() -> String {
    // `cargo run`, which the alias stands for, tells the program its own package's name.
    if std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == TOOL) {
        return "cargo xtask".into();
    }
    let typed = std::env::args_os().next().unwrap_or_else(|| TOOL.into());
    if cfg!(windows) && Path::new(&typed).is_absolute() {
        return powershell_call(Path::new(&typed));
    }
    quote(&typed.to_string_lossy())
}

/// Such as `50,069`.
pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// The command that changes a setting. `owner` is a problem's name, or `--workspace`.
pub fn set_command(owner: &str, key: &str, value: &str) -> String {
    let value = if value.is_empty() { String::new() } else { quote(value) };
    format!("{} set {owner} {key}={value}", invocation())
}

/// Says how to get a setting: by `set`, or by its flag where there is no problem to keep it.
pub fn how_to_set(problem: Option<&str>, key: &str, value: &str) -> String {
    match problem {
        Some(problem) => format!("run `{}`", set_command(problem, key, value)),
        None if value == "true" => format!("pass --{key}"),
        None => format!("pass --{key} {value}"),
    }
}

/// PowerShell tells a program its full path, whatever was typed, and takes a quoted path for a
/// command only after `&`.
fn powershell_call(program: &Path) -> String {
    let name = match program.file_stem() {
        Some(stem) if which::which(stem).is_ok_and(|found| found == program) => {
            quote(&stem.to_string_lossy())
        }
        _ => quote(&program.to_string_lossy()),
    };
    if name.starts_with('"') { format!("& {name}") } else { name }
}

/// PowerShell's `rm` wants commas between its files.
pub fn remove_command(files: impl IntoIterator<Item = impl AsRef<Path>>) -> String {
    let files: Vec<_> = files.into_iter().map(|file| quote(&show_path(file.as_ref()))).collect();
    format!("rm {}", files.join(if cfg!(windows) { ", " } else { " " }))
}

/// The choice that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = clip(&word.to_lowercase(), 100);
    let distance = |choice: &str| strsim::osa_distance(&word, &choice.to_lowercase());
    let near = choices.into_iter().map(|choice| (distance(choice), choice));
    near.filter(|&(distance, choice)| distance <= choice.len().div_ceil(3))
        .min_by_key(|&(distance, choice)| (distance, choice.len().abs_diff(word.len())))
        .map(|(_, choice)| choice)
}

/// The error for a name that is not among `choices`, with the likeliest fix.
pub fn unknown<'a>(
    noun: &str,
    name: &str,
    choices: impl IntoIterator<Item = &'a str>,
) -> anyhow::Error {
    let choices: Vec<_> = choices.into_iter().collect();
    let part = || choices.iter().copied().find(|choice| name.len() > 2 && choice.contains(name));
    let help = match closest(name, choices.iter().copied()).or_else(part) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None if choices.is_empty() => format!("there is no {noun} yet"),
        None => format!("choose from {}", clip(&choices.join(", "), 400)),
    };
    fixable(format!("no {noun} named `{}`", clip(name, 100)), help)
}

/// The value that `name` stands for, in any letter case.
pub fn choose<T: Copy>(noun: &str, name: &str, choices: &[(&str, T)]) -> Result<T> {
    match choices.iter().find(|(choice, _)| choice.eq_ignore_ascii_case(name.trim())) {
        Some(&(_, value)) => Ok(value),
        None => Err(unknown(noun, name, choices.iter().map(|&(choice, _)| choice))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_could_mislead_a_terminal_is_escaped() {
        assert_eq!(escape(b"a\x1b[2J\xff\r"), r"a\u{1b}[2J\xff\r");
        assert_eq!(escape("숨바꼭질 \"3\"\u{202E}"), r#"숨바꼭질 "3"\u{202e}"#);
    }

    #[test]
    #[cfg(unix)]
    fn a_shell_reads_a_printed_word_back_as_it_was() {
        for word in ["a b", "a\tb", "it's\n\\t \"$x\"", "\u{1b}[2Jb", "숨\u{A0}a"] {
            let script = format!("printf %s {}", escape(quote(word)));
            let output = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
            assert_eq!(String::from_utf8(output.stdout).unwrap(), word);
        }
    }

    #[test]
    fn a_slip_gets_a_suggestion_and_a_stranger_gets_the_list() {
        let error =
            |name| crate::error::with_help(&unknown("problem", name, ["dslr", "variant-hanoi"]));
        assert_eq!(error("dlsr"), "no problem named `dlsr`\nhelp: did you mean `dslr`?");
        assert!(error("hanoi").ends_with("did you mean `variant-hanoi`?"));
        assert!(error("zzz").ends_with("choose from dslr, variant-hanoi"));
    }
}
