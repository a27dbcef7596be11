//! Handing a bundle to cph-submit, a browser extension that polls loopback every three seconds.
//!
//! It presses Submit for each job that it is given, so a job is given once. Only the URL picks the
//! problem, and with one that it cannot read it submits with none chosen.

use crate::build::Bundle;
use crate::commands::http::{self, Head, Refusal, Request};
use crate::terminal;
use crate::url::Url;
use anyhow::{Context, Result, bail};
use std::io::{self, BufReader};
use std::net::TcpStream;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use xtask_base::cancel::Cancel;
use xtask_base::error::fixable;
use xtask_base::rust::Edition;

pub(crate) const PORT: u16 = 27121;
pub(crate) const SITES: [&str; 2] = ["codeforces", "cses"];
const PATIENCE: Duration = Duration::from_secs(15);
/// How often an interrupt is looked for.
const GLANCE: Duration = Duration::from_millis(50);
/// Codeforces' numbers for its compilers.
const LANGUAGES: [(Edition, u32); 2] = [(Edition(2021), 75), (Edition(2024), 98)];

/// A problem, as the extension must be told of it.
#[derive(Debug, PartialEq)]
pub(crate) struct Task {
    /// On the site's main host, since the extension has no permission for mirrors.
    url: String,
    name: String,
}

impl Task {
    /// `None` unless the URL, which is `site`'s, is of one problem and in a form that it reads.
    pub(crate) fn at(site: &str, url: &Url) -> Option<Self> {
        let is_number = |text: &str| text.chars().all(|c| c.is_ascii_digit());
        let is_plain = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric());
        let (contest, index) = match (site, &url.segments[..]) {
            ("cses", ["problemset", "task", number]) if is_number(number) => {
                let url = format!("https://cses.fi/problemset/task/{number}");
                return Some(Self { url, name: (*number).into() });
            }
            (
                "codeforces",
                ["contest" | "gym", contest, "problem", index]
                | ["problemset", "problem", contest, index]
                | ["group", _, "contest", contest, "problem", index],
            ) => (contest, index.to_uppercase()),
            _ => return None,
        };
        let is_understood = is_number(contest)
            && index.starts_with(char::is_alphabetic)
            && url.segments.iter().all(|segment| is_plain(segment));
        let folder = url.segments[..url.segments.len() - 1].join("/");
        is_understood.then(|| Self {
            url: format!("https://codeforces.com/{folder}/{index}"),
            name: format!("{contest}{index}"),
        })
    }
}

pub(crate) fn hand_over(task: &Task, bundle: &Bundle, port: u16, cancel: &Cancel) -> Result<()> {
    let Some((_, language)) = LANGUAGES.iter().find(|(edition, _)| *edition == bundle.edition())
    else {
        bail!("nothing was sent: cph-submit has no compiler for edition {}", bundle.edition().0);
    };
    let job = serde_json::json!({
        "empty": false,
        "url": task.url,
        "problemName": task.name,
        "sourceCode": bundle.text,
        "languageId": language,
    });
    let (sender, polls) = mpsc::channel();
    let served = http::serve(port, move |client, stranger| screen(client, stranger, &sender));
    let port = served.map_err(|error| {
        fixable(
            format!("nothing was sent: cannot listen on port {port}: {error}"),
            "VS Code's cph holds that port; disable it, or close its window",
        )
    })?;
    terminal::say(format!("waiting for cph-submit on localhost:{port}"));
    let Some(extension) = first_poll(&polls, PATIENCE, cancel)? else {
        return Err(fixable(
            format!("nothing was sent: cph-submit did not ask within {} s", PATIENCE.as_secs()),
            "open the browser in which that extension is installed",
        ));
    };
    extension.set_write_timeout(Some(PATIENCE))?;
    http::respond(&extension, "200 OK", &job.to_string())
        .context("cph-submit hung up; see the site before you send again")?;
    terminal::say(format!("handed to cph-submit for {}; the verdict is in the browser", task.url));
    Ok(())
}

fn first_poll<T>(polls: &Receiver<T>, patience: Duration, cancel: &Cancel) -> Result<Option<T>> {
    let started = Instant::now();
    while started.elapsed() < patience {
        let poll = polls.recv_timeout(GLANCE);
        cancel.check()?;
        if let Ok(poll) = poll {
            return Ok(Some(poll));
        }
    }
    Ok(None)
}

/// Passes the extension's poll on, unanswered, and turns away all else.
fn screen(
    client: TcpStream,
    stranger: Option<Refusal>,
    polls: &Sender<TcpStream>,
) -> io::Result<()> {
    let refusal = match http::read_request(&mut BufReader::new(&client))? {
        Request::Refused(refusal) => Some(refusal),
        Request::Admitted(head) if is_poll(&head) => stranger,
        Request::Admitted(_) => {
            Some(Refusal { status: "403 Forbidden", reason: "it is not cph-submit's poll".into() })
        }
    };
    match refusal {
        Some(refusal) => http::respond(&client, refusal.status, &refusal.reason),
        None => polls.send(client).map_err(io::Error::other),
    }
}

/// A page whose own name leads to loopback sends no origin with a GET, but that name is its host.
fn is_poll(head: &Head) -> bool {
    let is_loopback = |host: &str| {
        let name = host.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(':');
        matches!(name.unwrap_or(host), "localhost" | "127.0.0.1" | "[::1]")
    };
    head.method == "GET"
        && head.path == "/getSubmit"
        && head.values("cph-submit").eq(["true"])
        && head.values("Host").all(is_loopback)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(site: &str, url: &str) -> Option<String> {
        Some(Task::at(site, &Url::parse(url)?)?.url)
    }

    #[test]
    fn only_a_url_that_picks_one_problem_is_sent() {
        for path in [
            "contest/7/problem/B1",
            "gym/100/problem/B",
            "group/Gx/contest/7/problem/B",
            "problemset/problem/7/B",
        ] {
            let mirror = format!("http://m1.codeforces.com/{path}?locale=ru");
            assert_eq!(sent("codeforces", &mirror), Some(format!("https://codeforces.com/{path}")));
        }
        for path in [
            "contest/7/problems",
            "contest/7/problem/0",
            "contest/x/problem/A",
            "edu/contest/7/problem/A",
            "",
        ] {
            assert_eq!(sent("codeforces", &format!("codeforces.com/{path}")), None, "{path}");
        }
        let task = "https://cses.fi/problemset/task/1068";
        assert_eq!(sent("cses", task).as_deref(), Some(task));
        assert_eq!(sent("club", "club.example/contest/7/problem/A"), None);
    }

    #[test]
    fn it_gives_up_if_nobody_polls() {
        let (_sender, polls) = mpsc::channel::<()>();
        assert_eq!(first_poll(&polls, GLANCE, &Cancel::default()).unwrap(), None);
    }
}
