//! Reading the list of inputs that a compiler writes in Make's syntax.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The files that the first rule depends on.
pub(crate) fn prerequisites(rules: &str) -> BTreeSet<PathBuf> {
    let rules = rules.replace("\r\n", "\n").replace("\\\n", " ");
    rustcs_prerequisites(&rules.replace("\\#", "#").replace("$$", "$"))
}

/// The rules with one more file in the first, which is the one that Cargo reads.
pub(crate) fn with_prerequisite(rules: &str, file: &Path) -> String {
    let (first, rest) = rules.split_once('\n').unwrap_or((rules, ""));
    format!("{} {}\n{rest}", first.trim_end(), file.to_string_lossy().replace(' ', "\\ "))
}

/// rustc escapes nothing but blanks.
pub(crate) fn rustcs_prerequisites(rules: &str) -> BTreeSet<PathBuf> {
    // A drive's colon has no blank after it.
    let (_, list) = rules.lines().next().unwrap_or_default().split_once(": ").unwrap_or_default();
    // NUL cannot be in a path, so it can stand in for a blank that is part of one.
    let list = list.replace("\\ ", "\0");
    let words = list.split(' ').filter(|word| !word.is_empty());
    words.map(|word| word.replace('\0', " ").into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(rules: &str, expected: &[&str]) {
        assert_eq!(prerequisites(rules), expected.iter().map(PathBuf::from).collect());
    }

    #[test]
    fn escapes_and_continued_lines_are_undone() {
        check("out: /my\\ files/a.cpp \\\n /x/\\#$$.h\n", &["/my files/a.cpp", "/x/#$.h"]);
        check("C:\\t\\out: C:\\s\\a.rs \\\r\n b.rs\r\n\r\nb.rs:\r\n", &["C:\\s\\a.rs", "b.rs"]);
        check("", &[]);
    }
}
