//! Renames inside a workspace that all happen or none does, even if the command is killed.
//!
//! They are first listed in a journal at the root, which is locked while they are made. The next
//! command that finds a journal unlocked makes the rest. It goes forwards, as that deletes nothing.

use super::leftovers;
use super::lock::is_held_by_another;
use super::rename::{self, is_taken};
use crate::cancel::Cancel;
use crate::text::show_path;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

const JOURNAL_PREFIX: &str = ".moving-";

/// Of a file or a folder, to a place where there is nothing yet.
#[derive(Clone, Serialize, Deserialize)]
pub struct Move {
    /// Where it is.
    pub from: PathBuf,
    /// Where it goes.
    pub to: PathBuf,
}

/// Makes the moves in order, and then runs `check`. If anything fails, all are taken back.
pub fn make(
    root: &Path,
    moves: &[Move],
    check: impl FnOnce() -> Result<()>,
    cancel: &Cancel,
) -> Result<()> {
    if moves.is_empty() {
        return check();
    }
    leftovers::sweep(root);
    let journal = write_journal(root, moves);
    let _journal = journal.with_context(|| format!("cannot write {}", show_path(root)))?;
    let mut made = 0;
    let moved = moves.iter().try_for_each(|step| {
        cancel.check()?;
        step.make().inspect(|()| made += 1)
    });
    let result = moved.and_then(|()| check());
    if result.is_err() {
        moves[..made].iter().rev().try_for_each(|done| done.reversed().make())?;
    }
    result
}

/// Makes the moves that killed commands have left unmade.
pub fn finish_abandoned(root: &Path) -> Result<()> {
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        if !entry.file_name().as_encoded_bytes().starts_with(JOURNAL_PREFIX.as_bytes()) {
            continue;
        }
        let path = entry.path();
        let Ok(journal) = File::open(&path) else { continue };
        // Its command may have ended well between our opening and locking it.
        if is_held_by_another(&journal) || !path.exists() {
            continue;
        }
        let moves: Vec<Move> = match serde_json::from_reader(io::BufReader::new(&journal)) {
            Ok(moves) => moves,
            // It was cut short, so no move has been made.
            Err(error) if error.is_eof() => Vec::new(),
            Err(_) => continue,
        };
        let moves = moves.iter().filter_map(|step| step.under(root));
        let results: Vec<_> =
            moves.filter(|step| is_taken(&step.from)).map(|step| step.make()).collect();
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", show_path(&path)))?;
        let finished: Result<()> = results.into_iter().collect();
        finished.context("a command was killed, and its work cannot be finished")?;
    }
    Ok(())
}

impl Move {
    /// The move that takes this one back.
    pub fn reversed(&self) -> Self {
        Self { from: self.to.clone(), to: self.from.clone() }
    }

    fn make(&self) -> Result<()> {
        rename::to_free_place(&self.from, &self.to)
    }

    /// A move from a journal, unless it would leave the root.
    fn under(&self, root: &Path) -> Option<Self> {
        let mut parts = self.from.components().chain(self.to.components());
        let stays = parts.all(|part| matches!(part, Component::Normal(_)));
        stays.then(|| Self { from: root.join(&self.from), to: root.join(&self.to) })
    }
}

/// Its paths are relative, so that it holds if the workspace is moved. Dropping it removes it.
fn write_journal(root: &Path, moves: &[Move]) -> Result<tempfile::NamedTempFile> {
    let mut relative = Vec::new();
    for Move { from, to } in moves {
        let (from, to) = (from.strip_prefix(root)?, to.strip_prefix(root)?);
        relative.push(Move { from: from.into(), to: to.into() });
    }
    let create = |path: &Path| {
        let file = File::create_new(path)?;
        // Another command took the empty file for abandoned. This error asks for another name.
        if is_held_by_another(&file) { Err(io::ErrorKind::AlreadyExists.into()) } else { Ok(file) }
    };
    let mut journal = tempfile::Builder::new().prefix(JOURNAL_PREFIX).make_in(root, create)?;
    journal.write_all(&serde_json::to_vec(&relative)?)?;
    Ok(journal)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A root with the files `a` and `b`, and the moves that put them in `new/`.
    fn two_moves() -> (tempfile::TempDir, [Move; 2]) {
        let root = tempfile::tempdir().unwrap();
        let moves = ["a", "b"].map(|name| {
            fs::write(root.path().join(name), name).unwrap();
            Move { from: root.path().join(name), to: root.path().join("new").join(name) }
        });
        (root, moves)
    }

    #[test]
    fn a_taken_place_is_kept_and_earlier_moves_are_taken_back() {
        let (root, moves) = two_moves();
        fs::create_dir(root.path().join("new")).unwrap();
        fs::write(&moves[1].to, "theirs").unwrap();
        assert!(make(root.path(), &moves, || Ok(()), &Cancel::default()).is_err());
        assert!(moves[0].from.exists() && moves[1].from.exists() && !moves[0].to.exists());
        assert_eq!(fs::read_to_string(&moves[1].to).unwrap(), "theirs");
    }

    #[test]
    fn a_journal_is_finished_only_once_its_command_has_gone() {
        let (root, moves) = two_moves();
        let journal = write_journal(root.path(), &moves).unwrap();
        moves[0].make().unwrap();
        finish_abandoned(root.path()).unwrap();
        assert!(moves[1].from.exists());

        let (lock, path) = journal.keep().unwrap();
        drop(lock);
        // A child that another test is starting may share the lock for a moment.
        for _ in (0..1000).take_while(|_| path.exists()) {
            finish_abandoned(root.path()).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        assert!(!path.exists() && moves.iter().all(|step| step.to.exists() && !step.from.exists()));
    }
}
