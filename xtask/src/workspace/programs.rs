//! What lies in a problem's `jury/` and `rivals/`, and which of it can be run.

use super::cargo::{Kind, Package};
use super::source_file::{is_header, read_text};
use super::{Languages, Source, SourceFile};
use crate::model::SolutionName;
use crate::terminal;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use xtask_base::files::is_hidden_or_backup;
use xtask_base::text::show_path;
use xtask_judge::Role;

/// Notes and input shapes, which are kept beside programs.
const COMPANION_EXTENSIONS: [&str; 3] = ["md", "txt", "shape"];

#[derive(Clone, Default)]
pub(super) struct Programs {
    pub found: Vec<Found>,
    /// Each file that is in a known language, whether or not it is a program.
    sources: Vec<SourceFile>,
    strays: Vec<StrayFile>,
}

/// A file that is no program.
#[derive(Clone)]
struct StrayFile {
    path: PathBuf,
    reason: StrayReason,
}

#[derive(Clone, Copy)]
struct StrayReason {
    cause: &'static str,
    fix: &'static str,
}

const UNKNOWN_LANGUAGE: StrayReason = StrayReason {
    cause: "no language has its extension",
    fix: "add one in [workspace.metadata.judge.languages.NAME]",
};
const UNKNOWN_ROLE: StrayReason = StrayReason {
    cause: "its name is no role of the jury",
    fix: "name it gen, check, validate or interact",
};
const NAMED_MAIN: StrayReason = StrayReason {
    cause: "a rival cannot be named `main`",
    fix: "name it for its method, such as `brute`",
};

#[derive(Clone)]
pub(super) struct Found {
    pub seat: Seat,
    pub path: PathBuf,
    /// `None` for Rust that needs the crate's dependencies, and is not in the manifest.
    pub source: Option<Source>,
}

/// What a program is there for.
#[derive(Clone, PartialEq)]
pub(crate) enum Seat {
    Jury(Role),
    Rival(String),
}

impl Programs {
    pub(crate) fn find(package: &Package, languages: &Languages) -> Self {
        let jury = package.folder().join("jury");
        let rivals = package.folder().join("rivals");
        let mut programs = Self::default();
        let examples: Vec<_> =
            package.targets.iter().filter(|target| target.is(Kind::Example)).collect();
        for &target in &examples {
            let path = &target.src_path;
            let seat = match path.strip_prefix(&rivals) {
                // It may be `rivals/NAME/main.rs`.
                Ok(inside) => inside.iter().next().map(|top| Seat::Rival(stem(top.as_ref()))),
                Err(_) if path.parent() == Some(&jury) => role_of(path).map(Seat::Jury),
                Err(_) => None,
            };
            let source = Some(Source::Target(target.clone()));
            programs.found.extend(seat.map(|seat| Found { seat, path: path.clone(), source }));
        }

        for path in visible_files(&jury).into_iter().chain(visible_files(&rivals)) {
            let Some(language) = languages.of(&path) else {
                if !is_header(&path) && !is_companion(&path) {
                    programs.strays.push(StrayFile { path, reason: UNKNOWN_LANGUAGE });
                }
                continue;
            };
            let file = SourceFile { path: path.clone(), language: language.clone() };
            programs.sources.push(file.clone());
            if examples.iter().any(|target| target.src_path == path) {
                continue;
            }
            let seat = if path.starts_with(&jury) {
                role_of(&path).map(Seat::Jury).ok_or(UNKNOWN_ROLE)
            } else if SolutionName::parse(&stem(&path)) == SolutionName::Main {
                Err(NAMED_MAIN)
            } else {
                Ok(Seat::Rival(stem(&path)))
            };
            match seat {
                Ok(seat) => {
                    let source = (!needs_crate(&path, package)).then_some(Source::File(file));
                    programs.found.push(Found { seat, path, source });
                }
                Err(reason) => programs.strays.push(StrayFile { path, reason }),
            }
        }
        programs
    }

    /// Warns of the files that are no program, and that no program mentions.
    pub(crate) fn mention_strays(&self, folder: &Path) {
        let strays: Vec<_> =
            self.strays.iter().filter(|stray| stray.path.starts_with(folder)).collect();
        if strays.is_empty() {
            return;
        }
        let mentioned = self.mentioned_files();
        let mentioned: Vec<_> = mentioned.iter().flat_map(|path| path.canonicalize()).collect();
        let is_mentioned =
            |path: &Path| path.canonicalize().is_ok_and(|it| mentioned.contains(&it));
        let strays = strays.into_iter().filter(|stray| !is_mentioned(&stray.path));
        let describe = |StrayFile { path, reason: StrayReason { cause, fix } }: &StrayFile| {
            let file = show_path(path);
            format!(
                "{file} is not used: {cause}\nhelp: {fix}, or put `_` before its name to set it aside"
            )
        };
        terminal::warnings(&Vec::from_iter(strays.map(describe)), "file");
    }

    fn mentioned_files(&self) -> BTreeSet<PathBuf> {
        let is_program = |file: &&SourceFile| self.found.iter().any(|it| it.path == file.path);
        self.sources.iter().filter(is_program).flat_map(SourceFile::mentioned_files).collect()
    }
}

/// Sorted, and without editors' litter or the modules that a leading `_` marks.
fn visible_files(folder: &Path) -> Vec<PathBuf> {
    let is_visible = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        !is_hidden_or_backup(&name) && !name.starts_with('_')
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().filter(is_visible);
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(|it| !it.is_dir()).collect();
    files.sort();
    files
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// In any letter case, since Java's files are written `Check.java`.
fn role_of(path: &Path) -> Option<Role> {
    Role::IN_JURY_FOLDER.into_iter().find(|role| role.stem().eq_ignore_ascii_case(&stem(path)))
}

fn is_companion(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    COMPANION_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether it is Rust that names one of the crate's dependencies, which only Cargo can link.
fn needs_crate(path: &Path, package: &Package) -> bool {
    if path.extension().is_none_or(|extension| extension != "rs") {
        return false;
    }
    let text = read_text(path);
    let names = package.dependencies.iter().map(|dependency| dependency.name.replace('-', "_"));
    names.map(|name| name + "::").any(|prefix| text.contains(&prefix))
}
