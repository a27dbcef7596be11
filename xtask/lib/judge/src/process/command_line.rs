//! Reading a command as its user means it: typed in one folder, to be run in another.

use super::lookup;
use anyhow::{Context, Result, bail};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use xtask_base::error::fixable;
use xtask_base::text;

const SHELLS: [&str; 5] = ["sh", "bash", "dash", "zsh", "ksh"];
const OPERATORS: [&str; 7] = ["|", "||", "&&", ";", "<", ">", ">>"];
/// The flags of Java and its kin that take a list of paths.
const PATH_LIST_FLAGS: [&str; 4] = ["-cp", "-classpath", "--class-path", "--module-path"];
pub(crate) const SCRIPT_EXTENSIONS: [&str; 10] =
    ["py", "js", "rb", "pl", "sh", "lua", "php", "jar", "java", "go"];

/// A command as the user typed it, taken apart.
#[derive(Default)]
pub struct CommandLine {
    /// The variables that it starts with.
    pub environment: Vec<(String, String)>,
    /// Its first word after those.
    pub executable: OsString,
    /// The words that follow.
    pub arguments: Vec<OsString>,
    /// Files that are named inside a word.
    pub mentioned: Vec<PathBuf>,
}

/// Whatever names something in the folder `here` becomes an absolute path.
fn parse(command: &str, here: &Path) -> Result<CommandLine> {
    // The shell has already taken the quotes off a path such as `Div 2/a.c`.
    let words = if here.join(command).is_file() {
        vec![command.to_owned()]
    } else {
        split(command, Backslash::ON_THIS_SYSTEM)?
    };
    let mut line = CommandLine::default();
    for (name, value) in words.iter().map_while(|word| text::assignment(word)) {
        let value = if name.ends_with("PATH") {
            line.anchor_list(value, here)?.to_string_lossy().into_owned()
        } else {
            value.to_owned()
        };
        line.environment.push((name.into(), value));
    }
    let words = &words[line.environment.len()..];
    let Some(first) = words.first().filter(|first| !first.is_empty()) else {
        bail!("the command is empty");
    };
    // cmd.exe looks in the current folder first.
    let is_here = cfg!(windows) && lookup::find_program(here.join(first)).is_some();
    line.executable = if is_spelled_as_path(first) || is_here {
        anchor(first, here)?.into()
    } else {
        first.into()
    };

    let name = Path::new(first).file_stem().unwrap_or_default();
    let is_shell = SHELLS.iter().any(|&shell| name == shell);
    for (before, word) in words.iter().zip(&words[1..]) {
        let argument = if is_shell && before == "-c" {
            line.anchor_script(word, here)?.into()
        } else if PATH_LIST_FLAGS.contains(&before.as_str()) {
            line.anchor_list(word, here)?
        } else {
            anchor_argument(before, word, here)?
        };
        line.arguments.push(argument);
    }
    // `java Main` names no file, and looks for its classes in the working folder.
    if name == "java" && env::var_os("CLASSPATH").is_none() {
        line.environment.insert(0, ("CLASSPATH".into(), here.to_string_lossy().into()));
    }
    Ok(line)
}

impl CommandLine {
    /// As it is meant in the current folder.
    pub fn parse(command: &str) -> Result<Self> {
        parse(command, &env::current_dir()?)
    }

    /// For a list such as `.:lib/x.jar`.
    fn anchor_list(&mut self, list: &str, here: &Path) -> Result<OsString> {
        let paths = env::split_paths(list).map(|path| anchor(path, here));
        let paths = paths.collect::<Result<Vec<_>>>()?;
        self.mentioned.extend(paths.iter().filter(|path| path.is_file()).cloned());
        env::join_paths(paths).with_context(|| format!("cannot make `{list}` absolute"))
    }

    /// For the text after `sh -c`. Only a plain word is touched, and never one that is written to.
    fn anchor_script(&mut self, script: &str, here: &Path) -> Result<String> {
        let mut anchored = String::new();
        for piece in pieces(script) {
            let is_written = anchored.trim_end().ends_with('>');
            let is_relative_name = piece.contains(['.', '/']) && Path::new(piece).is_relative();
            if is_relative_name && !is_written && here.join(piece).is_file() {
                let file = anchor(piece, here)?;
                anchored += &shlex::try_quote(&file.to_string_lossy())?;
                self.mentioned.push(file);
            } else {
                anchored += piece;
            }
        }
        Ok(anchored)
    }
}

fn anchor_argument(before: &str, word: &str, here: &Path) -> Result<OsString> {
    let path = here.join(word);
    if !path.exists() && is_script(word) {
        let help = "check the spelling and the current folder";
        return Err(fixable(format!("there is no file `{word}` here"), help));
    }
    let is_local = if path.is_dir() {
        !word.is_empty() && (is_spelled_as_path(word) || before.starts_with('-'))
    } else {
        path.is_file() && word.parse::<u64>().is_err()
    };
    Ok(if is_local { anchor(word, here)?.into() } else { word.into() })
}

fn anchor(path: impl AsRef<Path>, here: &Path) -> Result<PathBuf> {
    Ok(std::path::absolute(here.join(path))?)
}

fn is_spelled_as_path(word: &str) -> bool {
    word.contains(std::path::is_separator) || word.starts_with('.')
}

/// An interpreter would report a missing script as the solution's own crash.
fn is_script(word: &str) -> bool {
    let extension = word.rsplit_once('.').map_or("", |(_, extension)| extension);
    SCRIPT_EXTENSIONS.contains(&extension) && !word.contains([' ', '=']) && !word.starts_with('-')
}

/// Cuts a shell's script into its words and the single characters between them.
fn pieces(script: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    let mut open_quote = None;
    let mut characters = script.char_indices();
    while let Some((at, c)) = characters.next() {
        match open_quote {
            Some(quote) if c == quote => open_quote = None,
            None | Some('"') if c == '\\' => _ = characters.next(),
            None if c == '\'' || c == '"' => open_quote = Some(c),
            None if c.is_ascii_whitespace() || "|&;()<>".contains(c) => {
                pieces.extend([&script[start..at], &script[at..=at]]);
                start = at + 1;
            }
            _ => {}
        }
    }
    pieces.push(&script[start..]);
    pieces
}

#[derive(Clone, Copy)]
enum Backslash {
    Escapes,
    SeparatesFolders,
}

impl Backslash {
    const ON_THIS_SYSTEM: Self = if cfg!(windows) { Self::SeparatesFolders } else { Self::Escapes };
}

fn split(command: &str, backslash: Backslash) -> Result<Vec<String>> {
    // NUL cannot be in a command, so it can stand in for what must stay literal.
    let masked = match backslash {
        Backslash::Escapes => command.to_owned(),
        Backslash::SeparatesFolders => command.replace('\\', "\0"),
    };
    let words = shlex::split(&masked).context("the command has an unclosed quote")?;
    let mut bare = command.split_whitespace().filter(|word| OPERATORS.contains(word));
    if let Some(operator) = bare.find(|operator| words.iter().any(|word| word == operator)) {
        return Err(fixable(
            format!("commands run without a shell, so `{operator}` has no effect"),
            if cfg!(windows) {
                "put the line in a .bat file"
            } else {
                // The word after the script is its `$0`, and without one the seed would be.
                r#"write it as sh -c '…' sh, with "$@" where any arguments go"#
            },
        ));
    }
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_split_as_in_a_shell() {
        let words = split(r#"a\ b 'c | d' "$e""#, Backslash::Escapes).unwrap();
        assert_eq!(words, ["a b", "c | d", "$e"]);
        for wrong in ["", "  ", "''", "A=1", "a 'b", "a < in.txt", "a && b"] {
            assert!(parse(wrong, Path::new(".")).is_err(), "{wrong}");
        }
    }

    #[test]
    fn backslashes_are_folders_on_windows() {
        let words = split(r#"py .\a.py "C:\My Files\" \\host\share"#, Backslash::SeparatesFolders);
        assert_eq!(words.unwrap(), ["py", r".\a.py", r"C:\My Files\", r"\\host\share"]);
    }

    /// In a folder `@` that holds `s.sh`, `cat` and `lib/x.jar`. The variables come first.
    #[cfg(unix)]
    #[track_caller]
    fn check(command: &str, expected: &[&str]) {
        let folder = tempfile::tempdir().unwrap();
        let here = folder.path();
        std::fs::create_dir(here.join("lib")).unwrap();
        for name in ["s.sh", "cat", "lib/x.jar"] {
            std::fs::write(here.join(name), "").unwrap();
        }
        let line = parse(command, here).unwrap();
        let variables = line.environment.iter().map(|(name, value)| format!("{name}={value}"));
        let words = [&line.executable].into_iter().chain(&line.arguments);
        let all = variables.chain(words.map(|word| word.to_string_lossy().into_owned()));
        let all: Vec<_> = all.map(|word| word.replace(here.to_str().unwrap(), "@")).collect();
        assert_eq!(all, expected);
    }

    #[test]
    #[cfg(unix)]
    fn each_part_of_a_class_path_is_made_absolute() {
        check("kotlin -cp .:lib/x.jar Main", &["kotlin", "-cp", "@:@/lib/x.jar", "Main"]);
        check(
            "kotlin -classpath 'lib/*:/y.jar' M",
            &["kotlin", "-classpath", "@/lib/*:/y.jar", "M"],
        );
    }

    #[test]
    #[cfg(unix)]
    fn leading_assignments_set_variables() {
        check("LC_ALL=C A= ./a.out n=3", &["LC_ALL=C", "A=", "@/a.out", "n=3"]);
        check("PYTHONPATH=lib run s.sh", &["PYTHONPATH=@/lib", "run", "@/s.sh"]);
        check("./a=b", &["@/a=b"]);
    }

    #[test]
    #[cfg(unix)]
    fn a_shells_script_finds_the_files_that_it_reads() {
        check("sh -c 'sh s.sh | cat'", &["sh", "-c", "sh @/s.sh | cat"]);
        check("bash -c '(./s.sh&)<lib/x.jar'", &["bash", "-c", "(@/s.sh&)<@/lib/x.jar"]);
        for untouched in ["echo > s.sh", r#"echo "a \" s.sh b" é\ s.sh"#, "cat . other.sh"] {
            check(&format!("sh -c '{untouched}'"), &["sh", "-c", untouched]);
        }
    }
}
