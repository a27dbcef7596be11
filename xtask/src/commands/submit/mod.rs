//! `submit`: testing a bundle and handing it over. The tool itself contacts no site.

mod browser;
mod command;
mod cph;

use super::bundle::{self, Choice, Order, Ready};
use crate::terminal;
use crate::url::{Url, WebAddress};
use crate::workspace::submit::{self, Submit};
use crate::workspace::{Problem, Site, Workspace};
use anyhow::{Context, Result};
use std::ops::ControlFlow;
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::text;
use xtask_judge::Status;

/// Test the bundle, and hand it to the clipboard and the site's page, a command, or cph-submit
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} submit                                        copy it, and open the submit page
  {tool} set --workspace 'submit=submitter {url} rust {file}'    from now on, run this command
  {tool} set --workspace sites.codeforces.submit=cph-submit      or use that browser extension")]
pub(crate) struct Args {
    /// The port that cph-submit polls
    #[arg(long, value_name = "N", default_value_t = cph::PORT)]
    port: u16,
    #[command(flatten)]
    choice: Choice,
}

/// The way to the site. It is settled before anything is built, so that a mistake costs no time.
enum Route {
    /// With the page to open.
    Clipboard(Option<WebAddress>),
    Command {
        words: Vec<String>,
        url: Option<WebAddress>,
    },
    Cph(cph::Task),
}

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    let mut order = Order::new(&args.choice)?;
    let file = order.vacate_file()?;
    let route = route(&order.workspace, &order.problem)?;
    // Whatever the setting `site` says, it is the URL's site that gets the file.
    let is_demanded = host(&order.workspace, &order.problem).is_some_and(|host| host.cites_sources);
    order.problem.site.cites_sources |= is_demanded;

    let Ready { bundle, verification } = match order.make(cancel)? {
        ControlFlow::Continue(ready) => ready,
        ControlFlow::Break(status) => return Ok(status),
    };
    let title = order.problem.settings.title.as_deref().map(|title| text::clip(title, 80));
    title.into_iter().for_each(|title| terminal::say(text::escape(title)));
    terminal::say(&verification);
    if bundle.is_broken || bundle.oversize.is_some() || verification.meant_failure().is_some() {
        let help = format!("`{} bundle --copy` copies it all the same", text::invocation());
        terminal::error(&fixable("nothing was sent, since it is known to fail", help));
        return Ok(Status::SolutionFailed);
    }
    bundle::write(&file, &bundle.text, cancel)?;
    match route {
        Route::Clipboard(page) => {
            bundle::copy(&bundle.text, &file)?;
            open(page, &order.problem);
        }
        Route::Command { words, url } => {
            command::run(&words, url.as_ref(), &file, &order.workspace.root, cancel)?;
        }
        Route::Cph(task) => cph::hand_over(&task, &bundle, args.port, cancel)?,
    }
    Ok(Status::Success)
}

fn route(workspace: &Workspace, problem: &Problem) -> Result<Route> {
    let name = &problem.name;
    let own_page = || match &problem.settings.url {
        Some(url) => url.parse::<WebAddress>().with_context(|| format!("{name}'s `url`")),
        None => Err(fixable(format!("{name} has no URL to submit to"), how_to_give_url(problem))),
    };
    let url = problem.settings.url.as_deref().and_then(Url::parse);
    let host = host(workspace, problem);
    Ok(match workspace.settings.submit_for(&problem.site) {
        Submit::Clipboard => {
            let submit_page = host.zip(url).and_then(|(host, url)| host.submit_page(&url));
            Route::Clipboard(submit_page.or_else(|| own_page().ok()))
        }
        Submit::Command(words) => {
            let needs_url = words.iter().any(|word| word.contains(submit::URL));
            Route::Command { url: needs_url.then(own_page).transpose()?, words }
        }
        Submit::Cph => {
            let page = own_page()?;
            let task = host.zip(url).and_then(|(host, url)| cph::Task::at(&host.name, &url));
            Route::Cph(task.ok_or_else(|| beyond_cph(&page, problem))?)
        }
    })
}

/// The site that has the problem's URL.
fn host<'w>(workspace: &'w Workspace, problem: &Problem) -> Option<&'w Site> {
    workspace.settings.sites.hosting(&Url::parse(problem.settings.url.as_deref()?)?)
}

fn beyond_cph(page: &WebAddress, problem: &Problem) -> anyhow::Error {
    let cause = format!("cph-submit takes one problem of Codeforces or CSES, and {page} is none");
    if cph::SITES.contains(&problem.site.name.as_str()) {
        return fixable(cause, how_to_give_url(problem));
    }
    let set = |key, value| text::set_command("--workspace", key, value);
    let help = format!(
        "to keep it for Codeforces alone, run `{} sites.codeforces.submit=cph-submit`",
        set("submit", "")
    );
    fixable(cause, help)
}

fn how_to_give_url(problem: &Problem) -> String {
    format!("`{}` gives it the problem's own page", text::set_command(&problem.name, "url", "URL"))
}

/// The bundle is on the clipboard by now, so a page that does not open is no failure.
fn open(page: Option<WebAddress>, problem: &Problem) {
    let Some(page) = page else {
        terminal::note(format!("{} has no http or https URL, so no page was opened", problem.name));
        return terminal::help(how_to_give_url(problem));
    };
    if browser::open(&page) {
        terminal::say(format!("paste it at {page}, which is opening in the browser"));
    } else {
        terminal::say(format!("paste it at {page}; no browser could be started"));
    }
}
