//! `warm`: building beforehand the libraries that a site's first problem would wait for.
//!
//! Cargo reuses a build only if every version, feature and flag is the same. The sure way to that
//! is to make a problem of the site, build it as the other commands would, and take it away again.

use crate::build::Profile;
use crate::model::SolutionName;
use crate::report::Format;
use crate::scaffold;
use crate::terminal;
use crate::testbed::{self, Needs, Overrides, Recipe, Setup};
use crate::workspace::{Placeholder, Site, Workspace};
use anyhow::Result;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;
use xtask_base::cancel::Cancel;
use xtask_base::units::show_duration;
use xtask_judge::Status;

/// Build now the libraries that a site's first problem would wait for
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} set --workspace sites.atcoder.dependencies=proconio,itertools
  {tool} warm atcoder")]
pub(crate) struct Args {
    /// Such as atcoder or codeforces [default: each site that has problems or dependencies here]
    site: Option<String>,
}

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    let workspace = Workspace::find()?;
    let sites = match &args.site {
        Some(name) => vec![workspace.settings.sites.named(name)?.clone()],
        None => sites_in_use(&workspace)?,
    };
    for site in sites {
        let status = warm(&workspace, &site, cancel)?;
        if status != Status::Success {
            return Ok(status);
        }
    }
    Ok(Status::Success)
}

/// The default site, if there is no other.
fn sites_in_use(workspace: &Workspace) -> Result<Vec<Site>> {
    let all = &workspace.settings.sites;
    let problems = workspace.select_all().problems().into_iter().flatten();
    let sites = problems.map(|problem| problem.site).chain(all.with_dependencies().cloned());
    let described = sites.filter(|site| all.named(&site.name).is_ok());
    let by_name: BTreeMap<_, _> = described.map(|site| (site.name.clone(), site)).collect();
    Ok(if by_name.is_empty() { vec![all.of(None, None)?] } else { by_name.into_values().collect() })
}

fn warm(workspace: &Workspace, site: &Site, cancel: &Cancel) -> Result<Status> {
    let started = Instant::now();
    let _placeholder = scaffold::placeholder(workspace, site, cancel)?;
    let workspace = Arc::new(workspace.reload()?);
    let problem = workspace.problem(Placeholder::NAME)?;
    let setup = Arc::new(Setup::of(&workspace, problem, &Overrides::default())?);

    // For `judge`, then `probe`, `stress` and the jury, and then `run` and `bundle`.
    let recipes = [
        Recipe::AsOnSite(Profile::Release),
        Recipe::AsOnSite(Profile::Overflow),
        Recipe::Local(Profile::Release),
    ];
    let plan = |recipe| {
        Needs { solutions: &[SolutionName::Main], recipe, ..Needs::default() }.plan(&setup)
    };
    let plans = recipes.into_iter().map(plan).collect::<Result<_>>()?;
    for testbed in testbed::build_all(plans, cancel)? {
        if let Some(obstacle) = testbed.obstacle(&testbed.solutions[0]) {
            terminal::warning(format!("a new problem of {} would not compile", site.name));
            return Format::Human.give_up(&obstacle);
        }
    }
    terminal::result(format!(
        "{} is ready, after {}",
        site.name,
        show_duration(started.elapsed())
    ))?;
    Ok(Status::Success)
}
