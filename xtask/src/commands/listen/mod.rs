//! `listen`: importing whatever the browser extension posts.

mod server;

use crate::scaffold::companion::{self, Payload};
use crate::scaffold::{Catalogue, Contest, Editor};
use crate::terminal;
use crate::workspace::Workspace;
use anyhow::{Result, anyhow};
use server::{Listener, Post};
use std::collections::HashMap;
use std::thread;
use xtask_base::cancel::Cancel;
use xtask_judge::Status;

/// Receive problems and contests from the Competitive Companion browser extension
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  {tool} listen           then click the extension's button on any number of pages
  {tool} listen --once    for one problem or one whole contest")]
pub(crate) struct Args {
    /// One of the ports that the extension posts to
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
    /// Stop after one problem, or one whole contest
    #[arg(long)]
    once: bool,
}

pub(crate) fn run(args: &Args, cancel: &Cancel) -> Result<Status> {
    Workspace::find()?;
    let Listener { port, posts } = server::listen(args.port)?;
    terminal::say(format!(
        "listening on localhost:{port}; click Competitive Companion on a problem or a contest"
    ));
    thread::scope(|scope| {
        let editor = Editor::start(scope, cancel);
        let mut unfinished: HashMap<String, Contest> = HashMap::new();
        loop {
            let parsed = match cancel.receive(&posts)? {
                Post::Body(body) => companion::parse(&body),
                Post::Refused(refusal) => Err(anyhow!(refusal.reason)),
            };
            let Payload { blueprint, batch } = match parsed {
                Ok(payload) => payload,
                Err(error) => {
                    terminal::error(&error.context("a request was not imported"));
                    continue;
                }
            };
            let (id, size) = batch.unwrap_or_default();
            let mut contest = unfinished.remove(&id).unwrap_or_else(|| Contest::of(size));
            // The workspace is read anew, since the user changes it between clicks.
            match Catalogue::find() {
                Ok(mut catalogue) => contest.take(&mut catalogue, &blueprint, &editor, cancel)?,
                Err(error) => contest.lose(error)?,
            }
            if !contest.is_complete() {
                unfinished.insert(id, contest);
            } else if args.once {
                return Ok(contest.status());
            }
        }
    })
}
