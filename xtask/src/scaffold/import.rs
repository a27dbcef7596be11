//! Making problems from what is known of them, unless they are here already.

use super::companion::{self, Payload};
use super::editor::{self, Editor};
use super::identity;
use super::listener::{self, Listener, Post};
use super::names::{self, Namespace};
use super::{Blueprint, create, samples, staging};
use crate::cancel::is_cancelled;
use crate::error::fixable;
use crate::files;
use crate::model::{Caller, Event, ScaffoldEvent, Settings, Status};
use crate::terminal;
use crate::text::show_path;
use crate::units::duration_setting;
use crate::workspace::{HOW_TO_DESCRIBE, Problem, Workspace};
use anyhow::{Context, Result, anyhow};
use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::thread;

/// Makes one problem, or each in the list that the file `from` holds. What `given` says comes
/// before what the file does.
pub fn new_problem(
    name: Option<&str>,
    given: &Settings,
    from: Option<&Path>,
    caller: &Caller,
) -> Result<Status> {
    let workspace = Workspace::find()?;
    staging::sweep(&workspace);
    let mut blueprints = match from {
        Some(file) => read(file)?,
        None => vec![Blueprint::default()],
    };
    if blueprints.len() > 1 && (name.is_some() || given.url.is_some() || given.title.is_some()) {
        let cause = format!("{} problems cannot share one name, URL or title", blueprints.len());
        return Err(fixable(cause, "leave it out, and each gets its own"));
    }
    blueprints
        .iter_mut()
        .for_each(|blueprint| blueprint.settings = blueprint.settings.under(given));
    let [blueprint] = &blueprints[..] else { return import_all(&blueprints, caller) };

    let mut contest = Contest::default();
    let stored = identity::stored(&workspace);
    if let Some(wanted) = name {
        let name =
            Namespace::of(&workspace, &stored).admit(wanted, blueprint.settings.url.as_deref())?;
        if name != wanted {
            terminal::note(format!(
                "a crate's name starts with a letter and is in lower case, so it is `{name}`"
            ));
        }
        contest.create(&workspace, &name, blueprint, caller)?;
    } else if from.is_none()
        && let Some(known) = identity::find(&stored, blueprint, &[], &workspace.settings.sites)
    {
        return Err(known.refusal());
    } else {
        contest.import(&workspace, blueprint, caller)?;
    }
    match contest.mains.first() {
        Some(main) if io::stdin().is_terminal() => editor::open_in_terminal(&workspace, main),
        Some(main) => thread::scope(|scope| Editor::start(scope, caller).open(&workspace, main)),
        None => {}
    }
    Ok(Status::Success)
}

fn read(file: &Path) -> Result<Vec<Blueprint>> {
    let json = files::read_plain(file, companion::MOST_BYTES, crate::encoding::LineEnds::Keep)?;
    let payloads = companion::parse_all(&json);
    let payloads = payloads.with_context(|| format!("cannot import {}", show_path(file)))?;
    Ok(payloads.into_iter().map(|payload| payload.blueprint).collect())
}

fn import_all(blueprints: &[Blueprint], caller: &Caller) -> Result<Status> {
    thread::scope(|scope| {
        let editor = Editor::start(scope, caller);
        let mut contest = Contest::of(blueprints.len() as u64);
        for blueprint in blueprints {
            contest.take(blueprint, &editor, caller)?;
        }
        Ok(contest.status())
    })
}

/// When `listen` ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    Interrupted,
    /// After one problem, or one whole contest.
    FirstBatch,
}

/// Imports whatever the browser extension posts.
pub fn listen(port: u16, until: Until, caller: &Caller) -> Result<Status> {
    staging::sweep(&Workspace::find()?);
    let Listener { port, posts } = listener::listen(port)?;
    terminal::say(format!(
        "listening on localhost:{port}; click Competitive Companion on a problem or a contest"
    ));
    thread::scope(|scope| {
        let editor = Editor::start(scope, caller);
        let mut unfinished: HashMap<String, Contest> = HashMap::new();
        loop {
            let parsed = match caller.cancel.receive(&posts)? {
                Post::Body(body) => companion::parse(&body),
                Post::Refused(refusal) => Err(anyhow!(refusal.reason)),
            };
            let Payload { blueprint, batch } = match parsed {
                Ok(payload) => payload,
                Err(error) => {
                    caller.tell(Event::Error(error.context("a request was not imported")));
                    continue;
                }
            };
            let (id, size) = batch.unwrap_or_default();
            let mut contest = unfinished.remove(&id).unwrap_or_else(|| Contest::of(size));
            contest.take(&blueprint, &editor, caller)?;
            if contest.arrived < contest.size {
                unfinished.insert(id, contest);
            } else if until == Until::FirstBatch {
                return Ok(contest.status());
            }
        }
    })
}

/// Problems that come together, or one that comes alone.
#[derive(Default)]
struct Contest {
    size: u64,
    arrived: u64,
    /// The problems so far, be they new or found.
    names: Vec<String>,
    /// The main files of the new ones.
    mains: Vec<PathBuf>,
    has_failed: bool,
}

impl Contest {
    fn of(size: u64) -> Self {
        Self { size, ..Self::default() }
    }

    fn status(&self) -> Status {
        if self.has_failed { Status::CouldNotJudge } else { Status::Success }
    }

    /// Imports and opens the next problem. Its failure stops no other, so only a cancel is an error.
    fn take(&mut self, blueprint: &Blueprint, editor: &Editor, caller: &Caller) -> Result<()> {
        self.arrived += 1;
        let opened = self.mains.len();
        // The workspace is read anew, since each import and the user both change it.
        let imported = Workspace::find().and_then(|workspace| {
            let imported = self.import(&workspace, blueprint, caller);
            self.mains[opened..].iter().for_each(|main| editor.open(&workspace, main));
            // The first is opened once more, to bring it to the front.
            if self.arrived == self.size && self.mains.len() > 1 {
                editor.open(&workspace, &self.mains[0]);
            }
            imported
        });
        match imported {
            Err(error) if is_cancelled(&error) => return Err(error),
            Err(error) => {
                caller.tell(Event::Error(error));
                self.has_failed = true;
            }
            Ok(()) => {}
        }
        if self.size > 1 {
            terminal::say(format!("{} of the contest's {} problems", self.arrived, self.size));
        }
        Ok(())
    }

    /// Makes the problem under a name from its URL, unless it is here already.
    fn import(&mut self, workspace: &Workspace, new: &Blueprint, caller: &Caller) -> Result<()> {
        let sites = &workspace.settings.sites;
        let stored = identity::stored(workspace);
        if let Some(known) = identity::find(&stored, new, &self.names, sites) {
            self.names.push(known.name.clone());
            if let Some(folder) = known.archived_in.clone() {
                let name = known.name.clone();
                caller.tell(Event::Scaffold(ScaffoldEvent::InArchive { name, folder }));
                return Ok(());
            }
            return revisit(&workspace.problem(&known.name)?, new, caller);
        }
        let mut name =
            names::suggest(new.settings.url.as_deref(), new.settings.title.as_deref(), sites);
        let namespace = Namespace::of(workspace, &stored);
        if !namespace.is_free(&name) && identity::shares_page(&stored, new, sites) {
            name = names::with_title(&name, new.settings.title.as_deref());
        }
        self.create(workspace, &namespace.free(&name), new, caller)
    }

    fn create(
        &mut self,
        workspace: &Workspace,
        name: &str,
        blueprint: &Blueprint,
        caller: &Caller,
    ) -> Result<()> {
        let site = workspace.settings.sites.of(None, blueprint.settings.url.as_deref())?;
        let problem = create::create(workspace, name, blueprint, &site, caller)?;
        self.names.push(name.into());
        self.mains.push(problem.folder.join("src").join("main.rs"));
        if site.rust_version.is_none() && self.mains.len() == 1 {
            terminal::note(format!(
                "{}'s compiler is not known, so yours stands in for it",
                site.name
            ));
            terminal::help(HOW_TO_DESCRIBE);
        }
        caller.tell(Event::Scaffold(ScaffoldEvent::Created(problem)));
        Ok(())
    }
}

/// Adds the samples that the problem lacks, and changes nothing else.
fn revisit(problem: &Problem, blueprint: &Blueprint, caller: &Caller) -> Result<()> {
    let mut samples = 0;
    if let Some(missing) = samples::missing(&problem.tests, &blueprint.samples, &caller.cancel)? {
        samples = missing.count;
        missing.change.commit()?;
    }
    caller
        .tell(Event::Scaffold(ScaffoldEvent::AlreadyHere { name: problem.name.clone(), samples }));
    let stored = problem.settings.rules();
    let page = problem.settings.under(&blueprint.settings).rules();
    let mention = |key: &str, value: String| {
        let manifest = show_path(&problem.manifest());
        terminal::warning(format!("the page says {key} = \"{value}\", unlike {manifest}"));
    };
    if page.time_limit != stored.time_limit {
        mention("time-limit", duration_setting(page.time_limit));
    }
    if page.memory_limit != stored.memory_limit {
        mention("memory-limit", page.memory_limit.setting());
    }
    Ok(())
}
