//! Spells reads in each dialect, and lays out the lines.

use super::Code;

const INDENT: &str = "    ";

/// What a program reads its input with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Library {
    /// The workspace's `common::io`.
    Common,
    /// The crate that most AtCoder solutions use.
    Proconio,
    /// Nothing but `std`, and the functions in [`STANDALONE_READER`].
    Standalone,
}

/// The functions that standalone reading code calls. `input` is a `&mut` of what `words` gives.
pub const STANDALONE_READER: &str = r#"fn read<T: std::str::FromStr>(input: &mut impl Iterator<Item = &'static str>) -> T {
    let word = input.next().expect("the input has ended");
    word.parse().unwrap_or_else(|_| panic!("cannot read {word:?}"))
}

/// Takes whole lines as they arrive, so it suits an interactive problem too.
fn words(source: impl std::io::Read) -> impl Iterator<Item = &'static str> {
    use std::io::BufRead;
    let mut source = std::io::BufReader::with_capacity(1 << 16, source);
    let next_lines = move || {
        let mut text = source.fill_buf().unwrap().to_vec();
        source.consume(text.len());
        if *text.last()? != b'\n' {
            source.read_until(b'\n', &mut text).unwrap();
        }
        Some(&*String::from_utf8(text).unwrap().leak())
    };
    std::iter::from_fn(next_lines).flat_map(str::split_ascii_whitespace)
}"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    /// A count, or a position among what is counted.
    Index,
    Integer,
    Unsigned,
    Huge,
    Decimal,
    Letter,
    /// A word that a solution looks into.
    Letters,
    Text,
}

impl Type {
    pub(crate) fn name(self, library: Library) -> &'static str {
        match self {
            Type::Index => "usize",
            Type::Integer => "i64",
            Type::Unsigned => "u64",
            Type::Huge => "i128",
            Type::Decimal => "f64",
            Type::Letter => "char",
            Type::Letters if library == Library::Proconio => "Chars",
            Type::Letters => "Vec<u8>",
            Type::Text => "String",
        }
    }

    /// Whether the token is a literal of this type.
    pub(crate) fn holds(self, token: &str) -> bool {
        let number = token.parse::<i32>().ok().filter(|number| number.to_string() == token);
        match self {
            Type::Index | Type::Unsigned => number.is_some_and(|number| number >= 0),
            Type::Integer | Type::Huge => number.is_some(),
            _ => false,
        }
    }
}

/// A variable, or a part of a tuple.
#[derive(Clone)]
pub(crate) struct Read {
    pub name: String,
    pub kind: Type,
    /// Whether it is an index whose first value is 1.
    pub is_from_one: bool,
}

/// How much is read. The counts are Rust expressions.
#[derive(PartialEq)]
pub(crate) enum Source {
    Tokens,
    Many(String),
    /// Many tuples, under one name.
    Rows {
        name: String,
        count: String,
    },
    Table {
        height: String,
        width: String,
    },
    /// A table of letters, with one token to a row.
    Grid {
        height: String,
        width: String,
    },
    Line,
    TokenUnlessZero(String),
}

pub(crate) struct Printer {
    pub library: Library,
    body: String,
    depth: usize,
    /// The lines of an `input!` that is not yet written.
    inputs: Vec<String>,
}

impl Read {
    pub(crate) fn new(name: &str, kind: Type) -> Read {
        Read { name: name.into(), kind, is_from_one: false }
    }
}

fn tuple<T: AsRef<str>>(parts: impl Iterator<Item = T>) -> String {
    let parts: Vec<String> = parts.map(|part| part.as_ref().into()).collect();
    if let [only] = &parts[..] { only.clone() } else { format!("({})", parts.join(", ")) }
}

/// Says what a tuple holds, and which values count from 1.
fn remark(reads: &[Read], source: &Source) -> String {
    let mut remarks = Vec::new();
    let names = || reads.iter().map(|read| &*read.name);
    if matches!(source, Source::Rows { name, .. } if *name != names().collect::<String>()) {
        remarks.push(tuple(names()));
    }
    let from_one: Vec<&str> =
        reads.iter().filter(|read| read.is_from_one).map(|read| &*read.name).collect();
    match &from_one[..] {
        [] => {}
        [only] => remarks.push(format!("{only} counts from 1")),
        [others @ .., last] => {
            remarks.push(format!("{} and {last} count from 1", others.join(", ")))
        }
    }
    if remarks.is_empty() { String::new() } else { format!(" // {}", remarks.join("; ")) }
}

/// The type and the expression of a read, where each pass gives a `kind`.
fn standalone(reads: &[Read], kind: &str, source: Source) -> (String, String) {
    let one = tuple(reads.iter().map(|read| match read.kind {
        Type::Letters => "read::<String>(input).into_bytes()",
        _ => "read(input)",
    }));
    let many = |count: &str, each: &str| format!("(0..{count}).map(|_| {each}).collect()");
    match source {
        Source::Tokens | Source::Line => (kind.into(), one),
        Source::Many(count) | Source::Rows { count, .. } | Source::Grid { height: count, .. } => {
            (format!("Vec<{kind}>"), many(&count, &one))
        }
        Source::Table { height, width } => {
            (format!("Vec<Vec<{kind}>>"), many(&height, &many(&width, &one)))
        }
        Source::TokenUnlessZero(length) => {
            (kind.into(), format!("if {length} > 0 {{ {one} }} else {{ Vec::new() }}"))
        }
    }
}

impl Printer {
    pub(crate) fn new(library: Library) -> Printer {
        Printer { library, body: String::new(), depth: 0, inputs: Vec::new() }
    }

    pub(crate) fn finish(mut self) -> Code {
        self.end_input();
        let import = match self.library {
            Library::Common | Library::Standalone => None,
            Library::Proconio if self.body.contains("Chars") => {
                Some("use proconio::{input, marker::Chars};")
            }
            Library::Proconio => Some("use proconio::input;"),
        };
        Code { library: self.library, import: import.map(String::from), body: self.body }
    }

    pub(crate) fn is_outermost(&self) -> bool {
        self.depth == 0
    }

    pub(crate) fn line(&mut self, line: &str) {
        self.end_input();
        self.body += &format!("{}{line}\n", INDENT.repeat(self.depth));
    }

    fn end_input(&mut self) {
        let inputs = std::mem::take(&mut self.inputs);
        if !inputs.is_empty() {
            self.open("input!");
            inputs.iter().for_each(|input| self.line(input));
            self.close();
        }
    }

    pub(crate) fn open(&mut self, head: &str) {
        self.line(&format!("{head} {{"));
        self.depth += 1;
    }

    pub(crate) fn close(&mut self) {
        self.end_input();
        self.depth -= 1;
        if self.body.ends_with("{\n") {
            self.body.insert(self.body.len() - 1, '}');
        } else {
            self.line("}");
        }
    }

    fn kind(&self, reads: &[Read]) -> String {
        tuple(reads.iter().map(|read| read.kind.name(self.library)))
    }

    pub(crate) fn read(&mut self, reads: &[Read], source: Source) {
        let (kind, remark) = (self.kind(reads), remark(reads, &source));
        let name = match &source {
            Source::Rows { name, .. } => name.clone(),
            _ => tuple(reads.iter().map(|read| &read.name)),
        };
        if self.library == Library::Proconio {
            let input = match source {
                Source::Many(count)
                | Source::Rows { count, .. }
                | Source::Grid { height: count, .. } => {
                    format!("{name}: [{kind}; {count}],")
                }
                Source::Table { height, width } => {
                    format!("{name}: [[{kind}; {width}]; {height}],")
                }
                _ => {
                    let each = reads
                        .iter()
                        .map(|read| format!("{}: {},", read.name, read.kind.name(self.library)));
                    each.collect::<Vec<_>>().join(" ")
                }
            };
            return self.inputs.push(input + &remark);
        }
        if self.library == Library::Standalone {
            let (kind, value) = standalone(reads, &kind, source);
            return self.line(&format!("let {name}: {kind} = {value};{remark}"));
        }
        let rest = match source {
            Source::Tokens => format!(": {kind} = io.read()"),
            Source::Many(count) | Source::Rows { count, .. } => {
                format!(": Vec<{kind}> = io.read_vec({count})")
            }
            Source::Table { height, width } => {
                format!(" = io.read_rows::<{kind}>({height}, {width})")
            }
            Source::Grid { height, width } => format!(" = io.read_grid({height}, {width})"),
            Source::Line => " = io.read_line()".into(),
            Source::TokenUnlessZero(length) => {
                format!(": {kind} = if {length} > 0 {{ io.read() }} else {{ Vec::new() }}")
            }
        };
        self.line(&format!("let {name}{rest};{remark}"));
    }

    /// Takes a value from a token that is in a variable.
    pub(crate) fn parsed(&mut self, read: &Read, token: &str) {
        let name = &read.name;
        self.line(&match (read.kind, self.library) {
            (Type::Letters, Library::Common | Library::Standalone) => {
                format!("let {name} = {token}.as_bytes().to_vec();")
            }
            (Type::Letters, Library::Proconio) => {
                format!("let {name}: Vec<char> = {token}.chars().collect();")
            }
            (Type::Text, _) => format!("let {name} = {token}.to_string();"),
            (kind, library) => {
                format!("let {name}: {} = {token}.parse().unwrap();", kind.name(library))
            }
        });
    }

    pub(crate) fn open_while_read(&mut self, reads: &[Read]) {
        let names = tuple(reads.iter().map(|read| &read.name));
        self.open(&format!("while let Some({names}) = io.try_read::<{}>()", self.kind(reads)));
    }

    pub(crate) fn break_at(&mut self, reads: &[Read], values: impl Iterator<Item = String>) {
        let tests: Vec<String> = reads
            .iter()
            .zip(values)
            .map(|(read, value)| format!("{} == {value}", read.name))
            .collect();
        self.open(&format!("if {}", tests.join(" && ")));
        self.line("break;");
        self.close();
    }
}
