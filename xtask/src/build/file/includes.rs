//! Where a C compiler may have looked for headers. It lists only those that it found, but a new
//! file in any of these places would change the program too.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

const SEARCH_FLAGS: [&str; 4] = ["-I", "-iquote", "-isystem", "-idirafter"];
/// Where a library is installed so that it needs no flag.
const SYSTEM_FOLDERS: [&str; 2] = ["/usr/local/include", "/usr/include"];

/// The folders that are searched under these arguments and these values of variables.
pub(crate) fn search_folders(arguments: &[OsString], variables: &[OsString]) -> BTreeSet<PathBuf> {
    let mut folders: BTreeSet<_> = variables.iter().flat_map(env::split_paths).collect();
    let mut words = arguments.iter().map(|word| word.to_string_lossy());
    while let Some(word) = words.next() {
        match SEARCH_FLAGS.iter().find_map(|flag| word.strip_prefix(flag)) {
            Some("") => folders.extend(words.next().map(|folder| PathBuf::from(&*folder))),
            Some(folder) => _ = folders.insert(folder.into()),
            None => {}
        }
    }
    folders.retain(|folder| folder.is_absolute());
    folders
}

/// Each place for each header that the files ask for, and for its precompiled form. The user's
/// headers are followed, since a compiler does not list those behind a precompiled one.
pub(crate) fn places(files: &BTreeSet<PathBuf>, folders: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    let is_systems = |file: &Path| SYSTEM_FOLDERS.iter().any(|folder| file.starts_with(folder));
    let mut places = BTreeSet::new();
    let mut seen = BTreeSet::new();
    let mut unread = Vec::from_iter(files.iter().cloned());
    while let Some(file) = unread.pop() {
        if !file.canonicalize().is_ok_and(|real| seen.insert(real)) {
            continue;
        }
        let text = String::from_utf8_lossy(&fs::read(&file).unwrap_or_default()).into_owned();
        for (name, is_quoted) in requests(&text) {
            let mut folders: Vec<_> = folders.iter().map(PathBuf::as_path).collect();
            folders.extend(file.parent().filter(|_| is_quoted));
            if is_systems(&file) {
                places.extend(folders.iter().map(|folder| folder.join(name)));
                continue;
            }
            folders.extend(SYSTEM_FOLDERS.iter().filter(|_| cfg!(unix)).map(Path::new));
            for folder in folders {
                let place = folder.join(name);
                places.extend(["gch", "pch"].map(|ending| folder.join(format!("{name}.{ending}"))));
                places.insert(place.clone());
                if !is_systems(&place) && place.is_file() {
                    unread.push(place);
                }
            }
        }
    }
    places
}

/// The names after `#include` and in `__has_include`, and whether each is in quotes.
fn requests(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.match_indices("include").filter_map(|(start, word)| {
        let rest = &text[start + word.len()..];
        let rest = rest.trim_start_matches("_next").trim_start_matches([' ', '\t', '(']);
        let (name, _) = rest.strip_prefix(['"', '<'])?.split_once(['"', '>', '\n'])?;
        Some((name, rest.starts_with('"')))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_kinds_of_request_are_found() {
        let text = "# include <a/b.h>\n#if __has_include ( \"../include/c\" )\n#include_next<d>\ninclude it";
        let found: Vec<_> = requests(text).collect();
        assert_eq!(found, [("a/b.h", false), ("../include/c", true), ("d", false)]);
    }
}
