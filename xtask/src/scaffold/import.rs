//! Making problems from what is known of them, unless they are here already.

use super::editor::{self, Editor};
use super::settings::{self, Assignment};
use super::{Blueprint, Catalogue, announce, companion, create, identity, names, samples};
use crate::model::Settings;
use crate::terminal;
use crate::url::Url;
use crate::workspace::{Owner, Problem, Workspace, label};
use anyhow::{Context, Result};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::thread;
use xtask_base::cancel::{Cancel, is_cancelled};
use xtask_base::error::fixable;
use xtask_base::files;
use xtask_base::text::{self, show_path};
use xtask_base::units::duration_setting;
use xtask_judge::Status;

/// Makes one problem, or each in the list that the file `from` holds. What `given` says comes
/// before what the file does.
pub(crate) fn new_problem(
    name: Option<&str>,
    given: &Settings,
    is_standalone: bool,
    from: Option<&Path>,
    cancel: &Cancel,
) -> Result<Status> {
    let mut catalogue = Catalogue::find()?;
    let mut blueprints = match from {
        Some(file) => read(file)?,
        None => vec![Blueprint::default()],
    };
    if blueprints.len() > 1 && (name.is_some() || given.url.is_some() || given.title.is_some()) {
        let cause = format!("{} problems cannot share one name, URL or title", blueprints.len());
        return Err(fixable(cause, "leave it out, and each gets its own"));
    }
    for blueprint in &mut blueprints {
        blueprint.settings = blueprint.settings.under(given);
        blueprint.is_standalone = is_standalone;
        blueprint.name_first_problem();
    }
    let [blueprint] = &blueprints[..] else {
        return import_all(&mut catalogue, &blueprints, cancel);
    };

    let mut contest = Contest::default();
    let sites = &catalogue.workspace.settings.sites;
    if let Some(wanted) = name {
        let name = catalogue.admit(wanted, blueprint.settings.url.as_deref())?;
        if name != wanted {
            terminal::note(format!(
                "a crate's name starts with a letter and is in lower case, so it is `{name}`"
            ));
        }
        contest.create(&mut catalogue, &name, blueprint, cancel)?;
    } else if from.is_none()
        && let Some(known) = identity::find(&catalogue.stored, blueprint, &[], sites)
    {
        return Err(known.refusal());
    } else {
        contest.import(&mut catalogue, blueprint, cancel)?;
    }
    let workspace = catalogue.workspace;
    match contest.mains.first() {
        Some(main) if io::stdin().is_terminal() => editor::open_in_terminal(&workspace, main),
        Some(main) => thread::scope(|scope| Editor::start(scope, cancel).open(&workspace, main)),
        None => {}
    }
    Ok(Status::Success)
}

fn read(file: &Path) -> Result<Vec<Blueprint>> {
    let json =
        files::read_plain(file, companion::MOST_BYTES, xtask_base::encoding::LineEnds::Keep)?;
    let payloads = companion::parse_all(&json);
    let payloads = payloads.with_context(|| format!("cannot import {}", show_path(file)))?;
    Ok(payloads.into_iter().map(|payload| payload.blueprint).collect())
}

fn import_all(
    catalogue: &mut Catalogue,
    blueprints: &[Blueprint],
    cancel: &Cancel,
) -> Result<Status> {
    thread::scope(|scope| {
        let editor = Editor::start(scope, cancel);
        let mut contest = Contest::of(blueprints.len() as u64);
        for blueprint in blueprints {
            contest.take(catalogue, blueprint, &editor, cancel)?;
        }
        Ok(contest.status())
    })
}

/// Problems that come together, or one that comes alone.
#[derive(Default)]
pub(crate) struct Contest {
    size: u64,
    arrived: u64,
    /// The problems so far, be they new or found.
    names: Vec<String>,
    /// The main files of the new ones.
    mains: Vec<PathBuf>,
    accepted: create::Accepted,
    has_failed: bool,
}

impl Contest {
    pub(crate) fn of(size: u64) -> Self {
        Self { size, ..Self::default() }
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.arrived >= self.size
    }

    pub(crate) fn status(&self) -> Status {
        if self.has_failed { Status::CouldNotJudge } else { Status::Success }
    }

    /// Imports and opens the next problem. Its failure stops no other, so only a cancel is an error.
    pub(crate) fn take(
        &mut self,
        catalogue: &mut Catalogue,
        blueprint: &Blueprint,
        editor: &Editor,
        cancel: &Cancel,
    ) -> Result<()> {
        let opened = self.mains.len();
        let imported = self.import(catalogue, blueprint, cancel);
        self.mains[opened..].iter().for_each(|main| editor.open(&catalogue.workspace, main));
        // The first is opened once more, to bring it to the front.
        if self.arrived + 1 == self.size && self.mains.len() > 1 {
            editor.open(&catalogue.workspace, &self.mains[0]);
        }
        match imported {
            Ok(()) => self.count(),
            Err(error) => self.lose(error)?,
        }
        Ok(())
    }

    /// Goes on without the next problem, unless the error is a cancel.
    pub(crate) fn lose(&mut self, error: anyhow::Error) -> Result<()> {
        if is_cancelled(&error) {
            return Err(error);
        }
        terminal::error(&error);
        self.has_failed = true;
        self.count();
        Ok(())
    }

    fn count(&mut self) {
        self.arrived += 1;
        if self.size > 1 {
            terminal::say(format!("{} of the contest's {} problems", self.arrived, self.size));
        }
    }

    /// Makes the problem under a name from its URL, unless it is here already.
    fn import(
        &mut self,
        catalogue: &mut Catalogue,
        new: &Blueprint,
        cancel: &Cancel,
    ) -> Result<()> {
        let Catalogue { workspace, stored, .. } = &*catalogue;
        let sites = &workspace.settings.sites;
        if let Some(known) = identity::find(stored, new, &self.names, sites) {
            self.names.push(known.name.clone());
            if let Some(folder) = known.archived_in.as_deref().map(show_path) {
                let name = &known.name;
                terminal::result(format!("{name} is archived, in {folder}; nothing was changed"))?;
                terminal::help(format!(
                    "`{} archive --restore {name}` brings it back",
                    text::invocation()
                ));
                return Ok(());
            }
            // A list may name a problem twice, and Cargo has then not seen it yet.
            let problem = workspace
                .problem(&known.name)
                .or_else(|_| workspace.reload()?.problem(&known.name));
            return revisit(workspace, &problem?, new, cancel);
        }
        let mut name =
            names::suggest(new.settings.url.as_deref(), new.settings.title.as_deref(), sites);
        if !catalogue.is_free(&name) && identity::shares_page(stored, new, sites) {
            name = names::with_title(&name, new.settings.title.as_deref());
        }
        let name = catalogue.free(&name);
        self.create(catalogue, &name, new, cancel)
    }

    fn create(
        &mut self,
        catalogue: &mut Catalogue,
        name: &str,
        blueprint: &Blueprint,
        cancel: &Cancel,
    ) -> Result<()> {
        let workspace = &catalogue.workspace;
        let site = workspace.settings.sites.of(None, blueprint.settings.url.as_deref())?;
        let problem =
            create::create(workspace, name, blueprint, &site, &mut self.accepted, cancel)?;
        catalogue.add(name, &blueprint.settings);
        self.names.push(name.into());
        self.mains.push(problem.folder.join("src").join("main.rs"));
        if site.rust_version.is_none() && self.mains.len() == 1 {
            terminal::note(format!(
                "{}'s compiler is not known, so yours stands in for it",
                site.name
            ));
            terminal::help(site.how_to_describe());
        }
        announce::created(&problem)?;
        if self.mains.len() == 1 { announce::usual_steps(&problem) } else { Ok(()) }
    }
}

/// The settings that change if the problem is now to be submitted elsewhere: an old task may come
/// again in a running contest, and a contest may move to a mirror.
fn new_place(workspace: &Workspace, old: &Settings, new: &Settings) -> Vec<Assignment> {
    let submit_page = |settings: &Settings| {
        let url = Url::parse(settings.url.as_deref()?)?;
        workspace.settings.sites.hosting(&url)?.submit_page(&url)
    };
    let has_moved = submit_page(new).is_some_and(|page| Some(page) != submit_page(old));
    let letter = |settings: &Settings| settings.title.as_deref().and_then(label);
    let title = new.title.as_ref().filter(|_| letter(new).is_some() && letter(new) != letter(old));
    let changes = [("url", new.url.as_ref()), ("title", title)].into_iter().filter(|_| has_moved);
    changes.filter_map(|(key, value)| Some(Assignment::new(key, value?))).collect()
}

/// Adds the samples that the problem lacks, and follows it to its new page.
fn revisit(
    workspace: &Workspace,
    problem: &Problem,
    blueprint: &Blueprint,
    cancel: &Cancel,
) -> Result<()> {
    let mut changes = Vec::new();
    let moves = new_place(workspace, &problem.settings, &blueprint.settings);
    if !moves.is_empty() {
        settings::change(workspace, Owner::Problem(&problem.name), &moves, cancel)?;
        changes.extend(moves.iter().map(|assignment| format!("set {assignment}")));
    }
    let _turn = workspace.take_turn_at(problem, cancel)?;
    if let Ok(tests) = problem.own_tests()
        && let Some(missing) = samples::missing(tests, &blueprint.samples, cancel)?
    {
        let added = format!("added {}", text::count(missing.count, "sample"));
        changes.extend((missing.count > 0).then_some(added));
        missing.change.commit_with_journal(&workspace.root)?;
    }
    let change = if changes.is_empty() { "nothing was changed".into() } else { changes.join(", ") };
    terminal::result(format!("{} is already here; {change}", problem.name))?;
    let stored = problem.settings.rules();
    let page = problem.settings.under(&blueprint.settings).rules();
    let mention = |key: &str, value: String| {
        terminal::warning(format!("the page says {key} = \"{value}\", unlike the problem"));
        terminal::help(format!("`{}` takes it", text::set_command(&problem.name, key, &value)));
    };
    if page.time_limit != stored.time_limit {
        mention("time-limit", duration_setting(page.time_limit));
    }
    if page.memory_limit != stored.memory_limit {
        mention("memory-limit", page.memory_limit.setting());
    }
    Ok(())
}
