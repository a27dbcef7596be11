//! Telling whether a problem is here already.
//!
//! A problem is known by its whole URL. Where several share one, their titles tell them apart.

use super::{Blueprint, names, samples};
use crate::url::Url;
use crate::workspace::{Sites, Workspace, label};
use std::path::PathBuf;
use xtask_base::error::fixable;
use xtask_base::text::{self, show_path};

/// What is known of a stored problem without reading all its settings.
pub(crate) struct Stored {
    pub name: String,
    title: Option<String>,
    address: Option<Address>,
    /// The address without what the title adds to it.
    page: Option<Address>,
    tests: PathBuf,
    /// Its crate's folder, if it is archived.
    pub archived_in: Option<PathBuf>,
}

impl Stored {
    pub(crate) fn new(
        workspace: &Workspace,
        name: &str,
        url: Option<&str>,
        title: Option<&str>,
    ) -> Self {
        let sites = &workspace.settings.sites;
        Self {
            name: name.into(),
            title: title.map(String::from),
            address: url.map(|url| address(url, title, sites)),
            page: url.map(|url| address(url, None, sites)),
            tests: workspace.tests_folder(name),
            archived_in: None,
        }
    }
    /// The error for making it a second time.
    pub(crate) fn refusal(&self) -> anyhow::Error {
        let name = &self.name;
        match &self.archived_in {
            Some(folder) => fixable(
                format!("{name} is archived, in {}", show_path(folder)),
                format!("`{} archive --restore {name}` brings it back", text::invocation()),
            ),
            None => fixable(
                format!("that problem is already here as {name}"),
                "give a name to make a second crate for it",
            ),
        }
    }
}

/// Those in the workspace, even if their other settings are broken, and then those archived.
pub(crate) fn stored(workspace: &Workspace) -> Vec<Stored> {
    let describe = |(name, judge): (&str, &serde_json::Value)| {
        Stored::new(workspace, name, judge["url"].as_str(), judge["title"].as_str())
    };
    let archived = workspace.archived().into_iter().map(|problem| Stored {
        tests: workspace.archive_folder().join("testdata").join(&problem.name),
        archived_in: Some(problem.folder),
        ..Stored::new(workspace, &problem.name, problem.url.as_deref(), problem.title.as_deref())
    });
    workspace.unread_settings().map(describe).chain(archived).collect()
}

/// Equal for all the URLs of one page.
#[derive(Debug, PartialEq)]
enum Address {
    /// The site's rules name the problem, so nothing else need agree.
    Problem { site: String, name: String },
    /// It may hold one problem or many.
    Page(String),
}

/// The stored problem that the blueprint describes. `siblings` are the problems that came before
/// it in its contest, so only the very same title can make it one of them.
pub(crate) fn find<'a>(
    stored: &'a [Stored],
    blueprint: &Blueprint,
    siblings: &[String],
    sites: &Sites,
) -> Option<&'a Stored> {
    let title = blueprint.settings.title.as_deref();
    let wanted = address(blueprint.settings.url.as_ref()?, title, sites);
    let is_there = |problem: &&Stored| match (&problem.address, &wanted) {
        (Some(own), _) => *own == wanted,
        (None, Address::Problem { name, .. }) => problem.name == names::slug(name),
        (None, Address::Page(_)) => false,
    };
    let there: Vec<_> = stored.iter().filter(is_there).collect();
    if title.is_none() || matches!(wanted, Address::Problem { .. }) {
        return there.first().copied();
    }
    let titled = there.iter().find(|problem| problem.title.as_deref() == title);
    let mut others = there.iter().filter(|problem| !siblings.contains(&problem.name));
    titled.or_else(|| others.find(|problem| is_retitled(problem, blueprint))).copied()
}

/// Whether another problem has the blueprint's URL.
pub(crate) fn shares_page(stored: &[Stored], blueprint: &Blueprint, sites: &Sites) -> bool {
    let page = blueprint.settings.url.as_ref().map(|url| address(url, None, sites));
    page.is_some() && stored.iter().any(|problem| problem.page == page)
}

/// Whether it is the same problem under another title, be that the user's or a translation.
fn is_retitled(problem: &Stored, blueprint: &Blueprint) -> bool {
    let labels = [&problem.title, &blueprint.settings.title].map(|title| label(title.as_ref()?));
    if matches!(&labels, [Some(one), Some(other)] if one != other) {
        return false;
    }
    samples::agree(&problem.tests, &blueprint.samples)
        .unwrap_or(problem.title.is_none() || !blueprint.samples.is_empty())
}

fn address(url: &str, title: Option<&str>, sites: &Sites) -> Address {
    let Some(url) = Url::parse(url) else { return Address::Page(url.into()) };
    if let Some(site) = sites.hosting(&url)
        && let Some(name) = site.names.name(&url, title.and_then(label).as_deref())
    {
        return Address::Problem { site: site.name.clone(), name };
    }
    let matters = |(key, _): &&(&str, &str)| {
        !["locale", "lang", "language"].contains(key) && !key.starts_with("utm_")
    };
    let mut query: Vec<_> = url.query.iter().filter(matters).collect();
    query.sort();
    Address::Page(format!("{} {:?} {query:?} {}", url.host, url.segments, url.fragment))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_are_equal_only_if_they_lead_to_one_page() {
        let sites = Sites::built_in();
        let long = |end| format!("open.kattis.com/problems/{}{end}", "x".repeat(60));
        for (left, right, is_same) in [
            ("codeforces.com/contest/1/problem/A", "codeforc.es/problemset/problem/1/a", true),
            ("acmicpc.net/problem/1000", "boj.kr/1000", true),
            ("https://www.oj.example/p/1/?lang=en", "http://oj.example/p/1", true),
            ("oj.example/view?c=1&p=2", "oj.example/view?p=2&c=1", true),
            ("oj.example/view?id=1", "oj.example/view?id=2", false),
            ("oj.example/view?1", "oj.example/view?2", false),
            ("oj.example/#/p/1", "oj.example/#/p/2", false),
            ("judge.yosupo.jp/problem/a_b", "judge.yosupo.jp/problem/a-b", false),
            (&long(1), &long(2), false),
        ] {
            let same = address(left, None, &sites) == address(right, None, &sites);
            assert_eq!(same, is_same, "{left} and {right}");
        }
    }
}
