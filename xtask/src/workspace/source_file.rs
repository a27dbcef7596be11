//! A program that is one source file, and the files that it mentions.

use super::{Classes, Language, Slot};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use xtask_base::encoding::{self, LineEnds};
use xtask_base::units::Bytes;

/// A larger file that a source names is most likely a case, and no part of the program.
const LARGEST_DATA: Bytes = Bytes::mib(1);

/// The stems of the files that are loaded when their folder is imported.
const ENTRIES: [&str; 2] = ["index", "__init__"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct SourceFile {
    /// Absolute.
    pub path: PathBuf,
    pub language: Arc<Language>,
}

impl SourceFile {
    /// Far above what any site takes.
    pub(crate) const LARGEST: Bytes = Bytes::mib(16);

    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Its folder, spelt as those of its [mentioned files](Self::mentioned_files) are.
    pub(crate) fn plain_folder(&self) -> PathBuf {
        without_dots(self.folder())
    }

    /// The files that it may include or import, and those that they may in turn. Then what its
    /// language looks for in the folders above it, which may be folders.
    ///
    /// It goes by words and knows no syntax, so it may find too many. A file counts if its
    /// relative path is in the text. One in the same language also counts if its stem is, and it
    /// lies beside the source or in a folder that the text names.
    pub(crate) fn mentioned_files(&self) -> BTreeSet<PathBuf> {
        let own_folder = self.plain_folder();
        let mut roots = vec![own_folder.as_path()];
        if self.language.run.has(Slot::MainClass) {
            let package = Classes::of(&read_text(&self.path)).package_folder();
            if own_folder.ends_with(&package) {
                roots.extend(own_folder.ancestors().nth(package.iter().count()));
            }
        }

        let mut found = BTreeSet::new();
        let mut seen: HashSet<_> = self.path.canonicalize().into_iter().collect();
        let mut listings = Listings::default();
        let mut unread = vec![own_folder.join(self.path.file_name().unwrap_or_default())];
        while let Some(file) = unread.pop() {
            let starts = roots.iter().copied().chain(file.parent()).collect();
            for other in self.mentions(&read_text(&file), &starts, &mut listings) {
                let is_code = self.language.claims(&other) || is_header(&other);
                let largest = if is_code { Self::LARGEST } else { LARGEST_DATA };
                if is_file_within(&other, largest)
                    && other.canonicalize().is_ok_and(|real| seen.insert(real))
                {
                    found.insert(other.clone());
                    if is_code {
                        unread.push(other);
                    }
                }
            }
        }

        let folders: BTreeSet<_> = found.iter().flat_map(|file| file.ancestors().skip(1)).collect();
        let folders = own_folder.ancestors().chain(folders);
        let above = folders
            .flat_map(|folder| self.language.found_above.iter().map(|name| folder.join(name)));
        let above: Vec<_> = above.filter(|path| path.exists()).collect();
        found.extend(above);
        found
    }

    /// The files that the text may mean, if its paths start from one of these folders.
    fn mentions(
        &self,
        text: &str,
        starts: &BTreeSet<&Path>,
        listings: &mut Listings,
    ) -> BTreeSet<PathBuf> {
        let in_name = |c: char| c.is_alphanumeric() || c == '_';
        let paths: HashSet<_> = text.split(|c| !in_name(c) && !"-+./".contains(c)).collect();
        let mut words: HashSet<_> = text.split(|c| !in_name(c)).collect();
        words.extend(paths.iter().flat_map(|path| path.split('/')));

        let mut mentioned = BTreeSet::new();
        let mut folders: BTreeSet<_> = starts.iter().map(PathBuf::from).collect();
        for path in paths.into_iter().filter(|path| !path.starts_with('/')) {
            // `a.b` is also how Python and Java write `a/b`.
            let separator = if path.contains('/') { '/' } else { '.' };
            for &start in starts {
                if path.contains(['.', '/']) {
                    let reached = listings.follow(start, path.split('/')).pop();
                    mentioned.extend(
                        reached.filter(|file| file.file_name() == Path::new(path).file_name()),
                    );
                }
                folders.extend(listings.follow(start, path.split(separator)));
            }
        }
        for folder in folders {
            let mut modules =
                listings.of(&folder).iter().map(|name| folder.join(name)).collect::<Vec<_>>();
            modules.retain(|file| self.language.claims(file));
            let stem = |file: &PathBuf| {
                file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
            };
            // A package is taken whole, since it may load its parts by any means.
            let is_package = !starts.contains(folder.as_path())
                && modules.iter().any(|file| ENTRIES.contains(&stem(file).as_str()));
            mentioned.extend(
                modules
                    .into_iter()
                    .filter(|file| is_package || words.contains(stem(file).as_str())),
            );
        }
        mentioned
    }
}

/// The names in folders, each read once.
#[derive(Default)]
struct Listings(HashMap<PathBuf, HashSet<String>>);

impl Listings {
    /// Empty for what is no folder.
    fn of(&mut self, folder: &Path) -> &HashSet<String> {
        self.0.entry(folder.into()).or_insert_with(|| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
        })
    }

    /// What each of the steps leads to, as far as that exists.
    fn follow<'a>(&mut self, start: &Path, steps: impl Iterator<Item = &'a str>) -> Vec<PathBuf> {
        let mut reached = Vec::new();
        let mut path = start.to_owned();
        for step in steps {
            match step {
                "" | "." => continue,
                ".." => _ = path.pop(),
                name if self.of(&path).contains(name) => path.push(name),
                _ => break,
            }
            reached.push(path.clone());
        }
        reached
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

pub(super) fn is_header(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["h", "hh", "hpp"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Empty if the file is no source that can be read.
pub(super) fn read_text(file: &Path) -> String {
    if !is_file_within(file, SourceFile::LARGEST) {
        return String::new();
    }
    let plain = fs::read(file).and_then(|bytes| encoding::plain_bytes(&bytes, LineEnds::Unix));
    String::from_utf8_lossy(&plain.unwrap_or_default()).into_owned()
}

fn is_file_within(path: &Path, largest: Bytes) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() <= largest.0)
}
