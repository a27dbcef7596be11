//! `judge --watch`: doing a job again whenever its files change.
//!
//! It polls names, sizes and times. That sees an editor's save-by-rename like any other change,
//! and works alike on every platform and on mounted folders.

use crate::cancel::{Cancel, is_cancelled};
use crate::files::is_written_by_hand;
use crate::model::Status;
use crate::terminal;
use crate::text;
use crate::text::show_path;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};
use walkdir::{DirEntry, WalkDir};

const POLL: Duration = Duration::from_millis(25);
/// Looking takes at most one part in this many of the time, however large the folders are.
const IDLE_PARTS: u32 = 20;

type Snapshot = BTreeMap<PathBuf, (u64, Option<SystemTime>)>;

/// What a job has yet to take into account.
pub enum Changes {
    /// No job has run to its end yet.
    Everything,
    Files(BTreeSet<PathBuf>),
}

/// Ends only when interrupted, or if `paths` fails the first time.
pub fn run(
    paths: impl Fn() -> Result<Vec<PathBuf>>,
    job: impl Fn(&Changes, &Cancel) -> Result<Status> + Sync,
    cancel: &Cancel,
) -> Result<Status> {
    let mut watched = paths()?;
    let mut changes = Changes::Everything;
    let mut before = snapshot(&watched);
    loop {
        let cancel = cancel.child();
        let (after, has_finished) = std::thread::scope(|scope| {
            let running = scope.spawn(|| finish(&job, &changes, &cancel));
            let after = wait_for_change(&watched, &before, &cancel);
            cancel.set();
            (after, running.join().expect("no job panics"))
        });
        let after = after?;
        let differs = |path: &&PathBuf| after.get(*path) != before.get(*path);
        let changed: BTreeSet<_> =
            after.keys().chain(before.keys()).filter(differs).cloned().collect();
        announce(&changed);
        match &mut changes {
            _ if has_finished => changes = Changes::Files(changed),
            Changes::Files(earlier) => earlier.extend(changed),
            Changes::Everything => {}
        }
        // While a manifest is broken, the old list still covers the file that will mend it.
        let earlier = watched.clone();
        watched = paths().unwrap_or(watched);
        // What was watched keeps its last look, so that a save since then counts as a change.
        let is_under =
            |file: &PathBuf, roots: &[PathBuf]| roots.iter().any(|root| file.starts_with(root));
        before = after;
        if watched != earlier {
            before.retain(|file, _| is_under(file, &watched));
            before.extend(
                snapshot(&watched).into_iter().filter(|(file, _)| !is_under(file, &earlier)),
            );
        }
    }
}

fn announce(changed: &BTreeSet<PathBuf>) {
    terminal::clear_screen();
    let Some(first) = changed.first().map(|file| show_path(file)) else { return };
    terminal::say(match changed.len() - 1 {
        0 => format!("{first} changed"),
        others => format!("{first} and {} changed", text::count(others, "other file")),
    });
}

/// Whether the job came to its end before it was cancelled.
fn finish(
    job: impl Fn(&Changes, &Cancel) -> Result<Status>,
    changes: &Changes,
    cancel: &Cancel,
) -> bool {
    match job(changes, cancel) {
        Err(error) if is_cancelled(&error) => return false,
        Err(error) => terminal::error(&error),
        Ok(_) => {}
    }
    terminal::say("watching for changes; Ctrl-C stops");
    true
}

/// Gives the files as they are, once the changes have stopped coming.
fn wait_for_change(paths: &[PathBuf], before: &Snapshot, cancel: &Cancel) -> Result<Snapshot> {
    let mut latest = before.clone();
    let mut pause = POLL;
    loop {
        std::thread::sleep(pause);
        cancel.check()?;
        let started = Instant::now();
        let now = snapshot(paths);
        pause = POLL.max(started.elapsed() * IDLE_PARTS);
        if now != latest {
            latest = now;
            pause = POLL;
        } else if now != *before {
            return Ok(now);
        }
    }
}

fn snapshot(paths: &[PathBuf]) -> Snapshot {
    let matters = |entry: &DirEntry| entry.depth() == 0 || is_written_by_hand(entry);
    let walk = |path| WalkDir::new(path).follow_links(true).into_iter().filter_entry(matters);
    let stamp = |entry: DirEntry| {
        let metadata = entry.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some((entry.into_path(), (metadata.len(), metadata.modified().ok())))
    };
    paths.iter().flat_map(walk).flatten().filter_map(stamp).collect()
}
