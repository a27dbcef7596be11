//! What a site's URLs tell, by rules such as `problem/{number}` → `boj-{number}`: a problem's name,
//! or its submit page.

use crate::url::Url;
use anyhow::Result;
use xtask_base::error::fixable;

/// Stands for what tells apart the problems that share a page, such as the `B` of `B. Two Sums`.
const LABEL: &str = "{label}";

/// The rule with the longest path comes first.
#[derive(Clone, Debug, Default)]
pub(crate) struct UrlNames(Vec<Rule>);

#[derive(Clone, Debug)]
struct Rule {
    /// The end of a URL's host and path. A segment in braces fits any.
    path: Vec<String>,
    name: String,
}

impl UrlNames {
    /// It comes before any older rule whose path is as long.
    pub(super) fn add(&mut self, path: &str, name: &str) -> Result<()> {
        let segments = path.split('/').filter(|segment| !segment.is_empty());
        let rule = Rule { path: segments.map(String::from).collect(), name: name.into() };
        let blanks = rule.path.iter().map(String::as_str).filter(|segment| is_blank(segment));
        let rest = blanks.chain([LABEL]).fold(name.to_owned(), |rest, one| rest.replace(one, ""));
        if rest == name || rest.contains(['{', '}']) {
            return Err(fixable(
                format!("`{name}` must be made of parts that `{path}` has in braces"),
                "write it like \"problem/{number}\" = \"club-{number}\"",
            ));
        }
        self.0.insert(0, rule);
        self.0.sort_by_key(|rule| std::cmp::Reverse(rule.path.len()));
        Ok(())
    }

    /// What the site calls the problem, in lower case. It may not be fit for a crate yet.
    pub(crate) fn name(&self, url: &Url, label: Option<&str>) -> Option<String> {
        let whole: Vec<_> = [url.host.as_str()].into_iter().chain(url.segments.clone()).collect();
        Some(self.0.iter().find_map(|rule| rule.apply(&whole, label))?.to_lowercase())
    }

    /// What the rule for the URL's whole path makes of it.
    pub(super) fn exactly(&self, url: &Url) -> Option<String> {
        let mut whole = self.0.iter().filter(|rule| rule.path.len() == url.segments.len());
        whole.find_map(|rule| rule.apply(&url.segments, None))
    }
}

impl Rule {
    fn apply(&self, whole: &[&str], label: Option<&str>) -> Option<String> {
        let end = &whole[whole.len().checked_sub(self.path.len())?..];
        let mut name = self.name.clone();
        for (wanted, found) in self.path.iter().zip(end) {
            if is_blank(wanted) {
                name = name.replace(wanted, found);
            } else if wanted != found {
                return None;
            }
        }
        if name.contains(LABEL) {
            name = name.replace(LABEL, label?);
        }
        Some(name)
    }
}

fn is_blank(segment: &str) -> bool {
    segment.starts_with('{') && segment.ends_with('}')
}
