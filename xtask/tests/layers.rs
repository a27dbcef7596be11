//! Holds the `crate::` paths in the sources to the table of parts in `docs/architecture.md`.

use std::fs;
use std::path::Path;
use walkdir::WalkDir;

/// Small modules that every part may use, as it may `model`.
const LEAVES: [&str; 10] = [
    "clipboard",
    "model",
    "terminal",
    "cancel",
    "encoding",
    "error",
    "files",
    "text",
    "units",
    "url",
];

/// Each part, and the others that it may use.
const PARTS: [(&str, &[&str]); 10] = [
    ("commands", &["report", "testbed", "scaffold", "build", "workspace", "shape"]),
    ("report", &[]),
    ("testbed", &["build", "verdict", "workspace", "shape", "process"]),
    ("scaffold", &["workspace"]),
    ("build", &["bundle", "workspace", "process"]),
    ("bundle", &["workspace", "process"]),
    ("verdict", &["process"]),
    ("workspace", &[]),
    ("shape", &[]),
    ("process", &[]),
];

/// The modules that a file's `crate::` paths lead to, outside its tests and comments.
fn used_modules(source: &str) -> Vec<&str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut used = Vec::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        if let Some(group) = line.strip_prefix("use crate::{") {
            used.extend(group.trim_end_matches("};").split(", "));
        }
        let paths = line.split("crate::").skip(1);
        used.extend(paths.filter_map(|path| path.split(|c: char| !c.is_alphanumeric()).next()));
    }
    used
}

#[test]
fn each_part_uses_only_those_below_it() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let is_part = |name: &str| PARTS.iter().any(|(part, _)| *part == name);
    let mut trespasses = Vec::new();
    let mut uses = 0;
    for entry in WalkDir::new(&sources).into_iter().map(Result::unwrap) {
        let file = entry.path().strip_prefix(&sources).unwrap();
        if file.extension().is_none_or(|extension| extension != "rs")
            || file == Path::new("main.rs")
        {
            continue;
        }
        let own = Path::new(file.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
        assert!(is_part(own) || LEAVES.contains(&own), "`{own}` is not in the table");
        let allowed =
            PARTS.iter().find(|(part, _)| *part == own).map_or(&[][..], |(_, below)| below);
        let source = fs::read_to_string(entry.path()).unwrap();
        for used in used_modules(&source).into_iter().filter(|used| is_part(used)) {
            uses += 1;
            if used != own && !allowed.contains(&used) {
                trespasses.push(format!("{} uses {used}", file.display()));
            }
        }
    }
    assert!(uses > 20, "the paths were not found");
    assert!(trespasses.is_empty(), "{trespasses:#?}");
}
