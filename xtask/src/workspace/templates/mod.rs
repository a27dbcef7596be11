//! The starting files: the workspace's own, or else those built in.

mod built_in;

use super::{Problem, Solution, Source, Workspace, reading_code};
use crate::model::{Settings, SolutionName};
use anyhow::{Context, Result};
use built_in::DEFAULTS;
use std::path::Path;
use xtask_base::encoding::{self, LineEnds};
use xtask_base::rust::{Edition, Version};
use xtask_base::text::{self, show_path};
use xtask_judge::Rules;

/// What the placeholders stand for.
pub(crate) struct Values<'a> {
    pub name: &'a str,
    pub settings: &'a Settings,
    pub site: &'a str,
    pub edition: Edition,
    pub rust_version: Option<Version>,
}

/// The template of a main that uses only `std`, and that of its rivals.
pub(crate) const STANDALONE: &str = "standalone.rs";
pub(crate) const STANDALONE_RIVAL: &str = "standalone-rival.rs";
/// The template of a main that reads with `proconio`.
pub(crate) const PROCONIO: &str = "proconio.rs";

/// Whether the user has a version of their own of this template, for the site or for all.
pub(crate) fn is_edited(workspace_root: &Path, file: &str, site: &str) -> Result<bool> {
    Ok(find(workspace_root, file, site)? != text::choose("template", file, &DEFAULTS)?)
}

pub(crate) fn render(workspace_root: &Path, file: &str, values: &Values) -> Result<String> {
    Ok(fill(&find(workspace_root, file, values.site)?, values))
}

impl Problem {
    /// Whether the solution has no code but the tool's: that of its template, the workspace's or the
    /// default, and perhaps reading code.
    pub(crate) fn is_untouched(&self, workspace: &Workspace, solution: &Solution) -> bool {
        let Source::Target(target) = &solution.source else { return false };
        let Ok(source) = encoding::read_text(&target.src_path) else { return false };
        let files: &[&str] = match solution.name {
            SolutionName::Main => &["main.rs", STANDALONE, PROCONIO],
            _ => &["rival.rs", STANDALONE_RIVAL],
        };
        let own = files.iter().filter_map(|file| find(&workspace.root, file, &self.site.name).ok());
        let defaults = DEFAULTS.iter().filter(|it| files.contains(&it.0)).map(|it| it.1.into());
        let blanks: Vec<_> = own.chain(defaults).map(|it| fill(&it, &Values::of(self))).collect();
        let shape = reading_code::own_shape(self);
        let reading =
            blanks.iter().filter_map(|blank| reading_code::placed(blank, shape.as_ref()?, self));
        // The shape may have been mended since its code was written.
        let written = workspace.last_written(&target.src_path);
        let written = written.and_then(|bytes| String::from_utf8(bytes).ok());
        let code = code_of(&source);
        blanks.iter().cloned().chain(written).chain(reading).any(|text| code_of(&text) == code)
    }
}

/// Without its layout and commas, which an editor may have formatted, and without the tool's own
/// comments, which hold a title that may have been changed since. So may the streams that it opens,
/// and a flush or a modulus alone solves nothing.
fn code_of(source: &str) -> String {
    const IDLE: [&str; 5] =
        ["let mut io =", "let input =", "let mut out =", "io.flush();", reading_code::MODULUS];
    let is_idle = |line: &str| {
        IDLE.iter().any(|start| line.trim_start().starts_with(start))
            && line.matches(';').count() <= 1
    };
    let lines = source.lines().filter(|line| !line.starts_with("//!") && !is_idle(line));
    lines.flat_map(str::chars).filter(|&it| !it.is_whitespace() && it != ',').collect()
}

/// The site's own template, or else the user's, or else the default.
fn find(root: &Path, file: &str, site: &str) -> Result<String> {
    let default = text::choose("template", file, &DEFAULTS)?;
    let templates = root.join("templates");
    // An unknown site is named by whatever its URL has for a host.
    let is_folder_name = !site.starts_with('.') && !site.contains(['/', '\\']);
    if is_folder_name && let Some(own) = read(&templates.join(site).join(file))? {
        return Ok(own);
    }
    if let Some(own) = read(&templates.join(file))?
        && own != default
    {
        return Ok(own);
    }
    // The first release had its users edit them there.
    Ok(read(&root.join("xtask/templates").join(file))?.unwrap_or_else(|| default.into()))
}

/// `None` if there is no such file.
fn read(path: &Path) -> Result<Option<String>> {
    if !path.exists() {
        return Ok(None);
    }
    let bytes = std::fs::read(path).and_then(|bytes| encoding::plain_bytes(&bytes, LineEnds::Unix));
    let text = bytes.map_err(anyhow::Error::from).and_then(|bytes| Ok(String::from_utf8(bytes)?));
    text.map(Some).with_context(|| format!("cannot read {}", show_path(path)))
}

fn open(call: &str, name: &str) -> String {
    format!("std::fs::File::{call}({name:?}).unwrap()")
}

/// One pass, so that a title which looks like a placeholder stays a title.
fn fill(template: &str, values: &Values) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in template.lines() {
        let in_comment = line.trim_start().starts_with("//") || line.trim_start().starts_with("# ");
        let mut pieces = line.split("{{");
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece
                .split_once("}}")
                .and_then(|(key, rest)| Some((values.get(key, in_comment)?, rest)))
            {
                Some((value, rest)) => filled += &(value + rest),
                None => filled += &format!("{{{{{piece}"),
            }
        }
        // A missing URL must not leave a gap in a doc comment.
        let filled = filled.trim_end();
        if !(filled == "//!" && lines.last().is_some_and(|last| last == filled)) {
            lines.push(filled.into());
        }
    }
    lines.join("\n") + "\n"
}

impl<'a> Values<'a> {
    pub(crate) fn of(problem: &'a Problem) -> Self {
        Self {
            name: &problem.name,
            settings: &problem.settings,
            site: &problem.site.name,
            edition: problem.site.editions[0],
            rust_version: problem.site.rust_version,
        }
    }
    fn get(&self, key: &str, in_comment: bool) -> Option<String> {
        let text = match key {
            "name" => self.name,
            "title" => self.settings.title.as_deref().unwrap_or(self.name),
            "url" => self.settings.url.as_deref().unwrap_or_default(),
            "site" => self.site,
            "edition" => &self.edition.0.to_string(),
            "rust-version" => &self.rust_version.map(|own| own.to_string()).unwrap_or_default(),
            "io" => return Some(self.io()),
            "std-input" => return Some(self.std_input()),
            "std-output" => return Some(self.std_output()),
            "std-reader" => return Some(xtask_shape::STANDALONE_READER.into()),
            _ => return None,
        };
        let line = text::escape(text.split_whitespace().collect::<Vec<_>>().join(" "));
        // Outside a line comment it may be in a string or a block comment, and must end neither.
        let inert = || {
            line.replace('\\', "\\\\")
                .replace('"', "\\\"")
                .replace("*/", "* /")
                .replace("/*", "/ *")
        };
        Some(if in_comment { line.clone() } else { inert() })
    }

    fn std_input(&self) -> String {
        match &self.settings.rules().input_file {
            Some(name) => open("open", name),
            None => "std::io::stdin()".into(),
        }
    }

    /// In a dialogue it has no buffer of ours, so each line goes out as it ends.
    fn std_output(&self) -> String {
        match &self.settings.rules().output_file {
            Some(name) => format!("std::io::BufWriter::new({})", open("create", name)),
            None if self.settings.is_interactive() => "std::io::stdout().lock()".into(),
            None => "std::io::BufWriter::new(std::io::stdout().lock())".into(),
        }
    }

    /// The expression that opens the problem's input and output.
    fn io(&self) -> String {
        let Rules { input_file, output_file, .. } = &self.settings.rules();
        match (input_file, output_file) {
            (None, None) => "Io::stdio()".into(),
            (Some(input), Some(output)) => format!("Io::files({input:?}, {output:?})"),
            (Some(input), None) => format!("Io::new({}, std::io::stdout())", open("open", input)),
            (None, Some(output)) => {
                format!("Io::new(std::io::stdin(), {})", open("create", output))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text_wherever_it_is_put() {
        let title = "a\"b\\ */ {{url}}\nfn x() {}\u{202E}";
        let values = Values {
            name: "p",
            settings: &Settings { title: Some(title.into()), ..Settings::default() },
            site: "boj",
            edition: Edition(2021),
            rust_version: None,
        };
        let filled =
            fill("//! {{title}}\n/* {{title}} */ const T: &str = \"{{title}}\"; // {{x}}", &values);
        assert!(
            filled.starts_with("//! a\"b\\ */ {{url}} fn x() {}\\u{202e}\n")
                && filled.ends_with("// {{x}}\n")
        );
        let code = filled.lines().skip(1).collect::<String>();
        // `const T : & str = "…" ;`
        assert_eq!(code.parse::<proc_macro2::TokenStream>().unwrap().into_iter().count(), 8);
    }
}
