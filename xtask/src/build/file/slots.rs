//! What the placeholders in a language's lines stand for, for one file.

use crate::workspace::{Classes, Line, Slot, SourceFile, Word};
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use xtask_base::units::Bytes;
use xtask_judge::Rules;
use xtask_judge::process::{OWN_TARGET, stack_link_argument};

/// What a virtual machine such as Java's or Node's holds beside its heap.
const RUNTIME_OVERHEAD: Bytes = Bytes::mib(48);
/// A virtual machine refuses to start with much less of either.
const LEAST_HEAP: Bytes = Bytes::mib(16);
const LEAST_STACK: Bytes = Bytes::mib(1);
/// Java takes no more.
const LARGEST_STACK: Bytes = Bytes::mib(1024);

#[derive(Clone)]
pub(crate) struct Slots {
    /// Holds the copies and what the compiler makes.
    pub folder: PathBuf,
    /// Of the copy, within the folder.
    pub place: PathBuf,
    pub source: PathBuf,
    pub origin: PathBuf,
    pub root: PathBuf,
    pub classes: Classes,
    pub memory: Bytes,
}

impl Slots {
    /// With no folder yet.
    pub(crate) fn new(file: &SourceFile, text: &[u8]) -> Self {
        let mut slots = Self {
            folder: PathBuf::new(),
            place: file.path.file_name().unwrap_or_default().into(),
            source: file.path.clone(),
            origin: file.folder().into(),
            root: file.language.root.clone(),
            classes: Classes::of(&String::from_utf8_lossy(text)),
            memory: Rules::default().memory_limit,
        };
        if let Some(name) = &file.language.file_name {
            // Only the last part counts, so that the copy cannot land on a file of the user's.
            let name = PathBuf::from(slots.fill(name));
            slots.place = name.file_name().map_or(slots.place, PathBuf::from);
        }
        slots
    }

    pub(crate) fn in_folder(&self, folder: &Path) -> Self {
        Self { folder: folder.into(), source: folder.join(&self.place), ..self.clone() }
    }

    /// For a compiler that is started in the folder. MinGW cannot write to a path that is not
    /// ASCII, as that of the user's cache may be, so on Windows it is given relative ones.
    pub(crate) fn for_compiler(&self) -> Self {
        if cfg!(windows) { Self { folder: ".".into(), ..self.clone() } } else { self.clone() }
    }

    pub(crate) fn program(&self) -> PathBuf {
        self.folder.join(format!("program{EXE_SUFFIX}"))
    }

    pub(crate) fn depfile(&self) -> PathBuf {
        self.folder.join("program.deps")
    }

    pub(crate) fn fill(&self, word: &Word) -> OsString {
        word.fill(|slot| self.value(slot))
    }

    /// A word that comes out empty is left out.
    pub(crate) fn fill_all<'a>(&self, words: impl IntoIterator<Item = &'a Word>) -> Vec<OsString> {
        words.into_iter().map(|word| self.fill(word)).filter(|word| !word.is_empty()).collect()
    }

    /// The line's variables, but for those that the user has set.
    pub(crate) fn environment(&self, line: &Line) -> impl Iterator<Item = (String, String)> {
        let unset = line.environment.iter().filter(|(name, _)| env::var_os(name).is_none());
        unset.map(|(name, value)| (name.clone(), self.fill(value).to_string_lossy().into()))
    }

    fn value(&self, slot: Slot) -> OsString {
        let Bytes(memory) = self.memory;
        match slot {
            Slot::Source => self.source.clone().into(),
            Slot::Program => self.program().into(),
            Slot::Folder => self.folder.clone().into(),
            Slot::Origin => self.origin.clone().into(),
            Slot::Root => self.root.clone().into(),
            Slot::Depfile => self.depfile().into(),
            // It stands for several words, and only in `compile`.
            Slot::Flags => OsString::new(),
            Slot::PublicClass => self.classes.public.clone().into(),
            Slot::MainClass => self.classes.main.clone().into(),
            Slot::HeapMib => {
                let heap = memory.saturating_sub(RUNTIME_OVERHEAD.0).max(LEAST_HEAP.0);
                (heap / Bytes::mib(1).0).to_string().into()
            }
            Slot::StackKib => {
                let stack = (memory / 2).clamp(LEAST_STACK.0, LARGEST_STACK.0);
                (stack / Bytes::kib(1).0).to_string().into()
            }
            Slot::RustcStack => stack_link_argument(OWN_TARGET).unwrap_or_default().into(),
        }
    }
}
