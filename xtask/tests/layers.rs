//! What Cargo cannot check: the order of the parts in `xtask/src`, cycles among a folder's files,
//! and that the tool's crates are set up alike. `docs/architecture.md` has the table of parts.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

/// Small modules that every part may use.
const LEAVES: [&str; 4] = ["clipboard", "model", "terminal", "url"];

/// Each part, and the others that it may use.
const PARTS: [(&str, &[&str]); 6] = [
    ("commands", &["report", "testbed", "scaffold", "build", "workspace"]),
    ("report", &[]),
    ("testbed", &["build", "workspace"]),
    ("scaffold", &["workspace"]),
    ("build", &["workspace"]),
    ("workspace", &[]),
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

/// The names that a file takes from its parent, which it calls `parent`, outside its tests.
fn names_from_parent<'a>(source: &'a str, parent: &str) -> Vec<&'a str> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let prefix = format!("{parent}::");
    let paths = code.split(&prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| words(path).next()).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Each module in the folder, and the siblings that it imports, directly or through `mod.rs`.
fn sibling_imports(folder: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let is_root = folder.ends_with("src");
    let parent = fs::read_to_string(folder.join(if is_root { "lib.rs" } else { "mod.rs" }));
    let parent = parent.unwrap_or_default().replace("pub(crate) use", "pub use");
    let mut homes = BTreeMap::new();
    for export in parent.split("\npub use ").skip(1) {
        let path: Vec<_> = words(export.split(';').next().unwrap()).collect();
        homes.extend(path[1..].iter().map(|item| (*item, path[0])));
    }
    let mut imports = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let file = if path.is_dir() { path.join("mod.rs") } else { path };
        let source = fs::read_to_string(file).unwrap_or_default();
        let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        let source = code.collect::<Vec<_>>().join("\n");
        let home = |name| homes.get(name).map_or(name, |home| *home).to_owned();
        let used = names_from_parent(&source, if is_root { "crate" } else { "super" });
        let siblings = used.into_iter().map(home).filter(|used| *used != name).collect();
        imports.insert(name, siblings);
    }
    imports
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let tool = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = ["src", "lib"].into_iter().flat_map(|folder| WalkDir::new(tool.join(folder)));
    let entries = entries.map(Result::unwrap);
    let mut circles = Vec::new();
    let mut links = 0;
    for folder in entries.filter(|entry| entry.file_type().is_dir()) {
        let mut left = sibling_imports(folder.path());
        links += left.values().flatten().filter(|used| left.contains_key(*used)).count();
        // What imports nothing that is left, or is imported by nothing, lies on no circle.
        while let Some(end) = left.keys().find(|&name| {
            let imports = left[name].iter().any(|used| left.contains_key(used));
            !imports || !left.values().any(|used| used.contains(name))
        }) {
            left.remove(&end.clone());
        }
        if !left.is_empty() {
            circles.push(format!("{}: {:?}", folder.path().display(), left.keys()));
        }
    }
    assert!(links > 100, "the imports were not found");
    assert!(circles.is_empty(), "{circles:#?}");
}

/// Cargo could share these through the root manifest, but `cargo new` would then hand them to each
/// crate of the user's.
#[test]
fn the_tools_crates_have_the_same_lints_and_version() {
    let tool = Path::new(env!("CARGO_MANIFEST_DIR"));
    let manifest = |folder: &Path| -> toml_edit::DocumentMut {
        fs::read_to_string(folder.join("Cargo.toml")).unwrap().parse().unwrap()
    };
    let shared = |manifest: toml_edit::DocumentMut| {
        let package = ["version", "edition", "rust-version"].map(|key| &manifest["package"][key]);
        (package.map(ToString::to_string), manifest["lints"]["rust"].to_string())
    };
    let libraries: Vec<_> = fs::read_dir(tool.join("lib")).unwrap().map(Result::unwrap).collect();
    assert!(!libraries.is_empty());
    for library in libraries {
        assert_eq!(shared(manifest(&library.path())), shared(manifest(tool)), "{library:?}");
    }
}
