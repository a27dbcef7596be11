//! `judge --watch`: doing a job again whenever its files change.
//!
//! It polls names, sizes and times. That sees an editor's save-by-rename like any other change,
//! and works alike on every platform and on mounted folders.

use crate::build::{Inputs, last_change};
use crate::terminal;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant, SystemTime};
use walkdir::{DirEntry, WalkDir};
use xtask_base::cancel::{Cancel, is_cancelled};
use xtask_base::files::is_written_by_hand;
use xtask_base::text::{self, show_path};
use xtask_judge::Status;

const POLL: Duration = Duration::from_millis(8);
/// How long the files must stay as they are for a save to count as complete.
const QUIET: Duration = Duration::from_millis(4);
/// Looking at an area takes at most one part in this many of the time, however large it is.
const IDLE_PARTS: u32 = 25;

/// What a job has yet to take into account.
#[derive(Default)]
pub(crate) struct Changes {
    /// Empty if everything is to be done.
    pub files: BTreeSet<PathBuf>,
    /// Whether a manifest has changed, or a file has come or gone, so that Cargo must be asked anew.
    pub may_alter_workspace: bool,
}

/// The job tells it what to look at.
#[derive(Default)]
pub(crate) struct Watch(Mutex<Watched>);

#[derive(Default)]
struct Watched {
    named: Area,
    /// What the compilers read. With a system's headers it is large, and so is looked at less often.
    read: Area,
    /// By problem.
    inputs: BTreeMap<String, Inputs>,
    unreported: Changes,
}

/// Files and folders, each with what it held at the last look.
#[derive(Default)]
struct Area {
    roots: BTreeMap<PathBuf, Snapshot>,
    next_look: Option<Instant>,
}

type Snapshot = BTreeMap<PathBuf, (u64, [Option<SystemTime>; 2])>;

impl Watch {
    /// Ends only when interrupted, or if the job fails before it has named anything to watch.
    pub(crate) fn run(
        &self,
        job: impl Fn(&Changes, &Cancel) -> Result<Status> + Sync,
        cancel: &Cancel,
    ) -> Result<Status> {
        let mut changes = Changes::default();
        loop {
            let cancel = cancel.child();
            let (news, has_finished) = std::thread::scope(|scope| {
                let running = scope.spawn(|| self.finish(&job, &changes, &cancel));
                let news = self.wait_for_change(&cancel);
                cancel.set();
                (news, running.join().expect("no job panics"))
            });
            let (has_finished, news) = (has_finished?, news?);
            announce(&news.files);
            changes.may_alter_workspace = news.may_alter_workspace;
            if has_finished {
                changes.files = news.files;
            } else if !changes.files.is_empty() {
                changes.files.extend(news.files);
            }
        }
    }

    /// Call it before any of them is read.
    pub(crate) fn cover(&self, paths: Vec<PathBuf>) {
        self.watched().named.cover(paths.into_iter().collect());
    }

    /// Takes what the compilers have read for each problem.
    pub(crate) fn cover_inputs(&self, inputs: impl Iterator<Item = (String, Inputs)>) {
        let watched = &mut *self.watched();
        // Earlier ones stay, since a build that fails may not get as far as the broken file's name.
        for (problem, inputs) in inputs {
            watched.inputs.entry(problem).or_default().add(&inputs);
        }
        let mut all = Inputs::default();
        watched.inputs.values().for_each(|inputs| all.add(inputs));
        // One that was not watched yet may have been saved since it was read.
        let added = watched.read.cover(all.files().cloned().collect());
        watched.unreported.files.extend(added.into_iter().filter(|file| all.is_outdated_by(file)));
    }

    pub(crate) fn is_input_of(&self, problem: &str, file: &Path) -> bool {
        self.watched().inputs.get(problem).is_some_and(|inputs| inputs.has(file))
    }

    fn watched(&self) -> MutexGuard<'_, Watched> {
        self.0.lock().expect("no job panics")
    }

    /// Whether the job came to its end before it was cancelled.
    fn finish(
        &self,
        job: impl Fn(&Changes, &Cancel) -> Result<Status>,
        changes: &Changes,
        cancel: &Cancel,
    ) -> Result<bool> {
        match job(changes, cancel) {
            Err(error) if is_cancelled(&error) => return Ok(false),
            Err(error) if self.watched().named.roots.is_empty() => {
                cancel.set();
                return Err(error);
            }
            // While a manifest is broken, the old paths still cover the file that will mend it.
            Err(error) => terminal::error(&error),
            Ok(_) => {}
        }
        terminal::say("watching for changes; Ctrl-C stops");
        Ok(true)
    }

    /// Gives the changes once they have stopped coming.
    fn wait_for_change(&self, cancel: &Cancel) -> Result<Changes> {
        let mut is_settling = false;
        loop {
            std::thread::sleep(if is_settling { QUIET } else { POLL });
            cancel.check()?;
            let Watched { named, read, unreported, .. } = &mut *self.watched();
            let mut has_news = false;
            for area in [named, read] {
                if is_settling || area.next_look.is_none_or(|time| time <= Instant::now()) {
                    has_news |= area.look(unreported);
                }
            }
            if is_settling && !has_news {
                return Ok(std::mem::take(unreported));
            }
            is_settling = !unreported.files.is_empty();
        }
    }
}

impl Area {
    /// Gives the roots that are new. The others keep their last look.
    fn cover(&mut self, mut roots: BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
        self.roots.retain(|root, _| roots.remove(root));
        self.roots.extend(roots.iter().map(|root| (root.clone(), snapshot(root))));
        roots
    }

    /// Adds what has changed since the last look, and tells whether anything has.
    fn look(&mut self, changes: &mut Changes) -> bool {
        let started = Instant::now();
        let mut has_news = false;
        for (root, before) in &mut self.roots {
            let now = snapshot(root);
            if now != *before {
                let differs = |file: &&PathBuf| now.get(*file) != before.get(*file);
                changes.files.extend(now.keys().chain(before.keys()).filter(differs).cloned());
                changes.may_alter_workspace |= !now.keys().eq(before.keys())
                    || changes.files.iter().any(|file| file.ends_with("Cargo.toml"));
                has_news = true;
                *before = now;
            }
        }
        self.next_look = Some(started + started.elapsed() * IDLE_PARTS);
        has_news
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

fn snapshot(root: &Path) -> Snapshot {
    let matters = |entry: &DirEntry| entry.depth() == 0 || is_written_by_hand(entry);
    let stamp = |entry: DirEntry| {
        let file = entry.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some((entry.into_path(), (file.len(), [file.modified().ok(), last_change(&file)])))
    };
    let entries = WalkDir::new(root).follow_links(true).into_iter().filter_entry(matters);
    entries.flatten().filter_map(stamp).collect()
}
