//! Names that Cargo, Rust and every file system accept, and names for the problems at URLs.

use crate::url::Url;
use crate::workspace::{Sites, label};
use anyhow::Result;
use xtask_base::error::fixable;

const MOST_LETTERS: usize = 50;

/// Rust's own crates, folders in Cargo's output, and words that `add` would take for its own.
const RESERVED: &str = "std core alloc test proc-macro build deps examples incremental target \
    common xtask gen case cases shape check validate interact rival help";

const KEYWORDS: &str = "_ abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for if impl in let loop macro match mod move mut override priv \
    pub ref return self Self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

/// Words in a URL that say nothing about which problem it is.
const FILLER: &str = "problem problems problemset contest contests task tasks p view show \
    challenge challenges practice statement description index en ru ko ja old page \
    showproblem viewproblem detail details question questions submit solve judge onlinejudge";
const PAGE_ENDINGS: &str = "php asp aspx htm html jsp cgi do action pdf";

/// Refuses what cannot be both a file's stem and part of a Cargo target's name.
pub(crate) fn checked_word(word: &str) -> Result<&str> {
    let plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    let fit = word.chars().all(plain) && word.starts_with(|c: char| c.is_ascii_alphanumeric());
    let example = Some(slug(word)).filter(|slug| !slug.is_empty()).unwrap_or("two-sum".into());
    if !fit || word.len() > MOST_LETTERS {
        return Err(fixable(
            format!("`{}` cannot be a name", xtask_base::text::clip(word, 80)),
            format!("use up to {MOST_LETTERS} ASCII letters, digits and `-`, as in `{example}`"),
        ));
    }
    if is_device(word) {
        let cause = format!("`{word}` is a reserved file name on Windows");
        return Err(fixable(cause, format!("choose another, such as `p-{word}`")));
    }
    Ok(word)
}

fn is_device(name: &str) -> bool {
    let name = name.to_lowercase();
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul"].contains(&&*name)
        || port.is_some_and(|number| matches!(number.as_bytes(), [b'0'..=b'9']))
}

pub(super) fn is_reserved(name: &str) -> bool {
    let is_keyword = KEYWORDS.split_whitespace().any(|word| word == name);
    is_keyword || is_device(name) || RESERVED.split_whitespace().any(|word| word == fold(name))
}

/// Cargo takes `a_b` for `a-b`, and some file systems take `A` for `a`.
pub(crate) fn fold(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

/// A name from the URL, or failing that from the title. It may still be taken.
pub(crate) fn suggest(url: Option<&str>, title: Option<&str>, sites: &Sites) -> String {
    let from_url = url.and_then(Url::parse).map(|url| {
        let general = general_name(&url);
        site_name(&url, title, sites).unwrap_or(if is_contest_page(&url) {
            with_title(&general, title)
        } else {
            general
        })
    });
    let mut names = from_url.into_iter().chain(title.map(slug));
    names.find(|name| !name.is_empty()).unwrap_or("problem".into())
}

/// The name of one problem among several that share a page.
pub(crate) fn with_title(page: &str, title: Option<&str>) -> String {
    let title = title.unwrap_or_default();
    slug(&format!("{page} {}", label(title).as_deref().unwrap_or(title)))
}

pub(super) fn site_name(url: &Url, title: Option<&str>, sites: &Sites) -> Option<String> {
    let name = sites.hosting(url)?.names.name(url, title.and_then(label).as_deref())?;
    Some(slug(&name))
}

/// Whether the URL ends in a word such as `problems`, with nothing after it to pick one.
fn is_contest_page(url: &Url) -> bool {
    let last = url.segments.last().map(|segment| stem(segment).to_lowercase());
    let is_list = last.is_some_and(|last| ["problems", "tasks", "statements"].contains(&&*last));
    is_list && url.fragment.is_empty() && ids(url).is_empty()
}

/// The site's name, and then whatever in the URL seems to pick the problem.
fn general_name(url: &Url) -> String {
    let mut labels = url.host.rsplit('.').skip(usize::from(url.host.contains('.')));
    let site = labels.find(|label| !["com", "co", "org", "net", "edu", "ac"].contains(label));
    let segments = url.segments.iter().copied().chain(url.fragment.split('/')).map(stem);
    let is_filler =
        |word: &str| FILLER.split_whitespace().any(|own| own.eq_ignore_ascii_case(word));
    let is_telling = |part: &&str| !part.contains('%') && !words(part).all(is_filler);
    let parts: Vec<_> = segments.chain(ids(url)).filter(is_telling).collect();
    let end = parts[parts.len().saturating_sub(2)..].join(" ");
    slug(&format!("{} {end}", site.unwrap_or_default()))
}

/// The values in the query that seem to pick a problem.
fn ids<'a>(url: &Url<'a>) -> Vec<&'a str> {
    let id = |&(key, value): &(&'a str, &'a str)| {
        let name = key.to_lowercase();
        let is_id = name.ends_with("id") || ["num", "no", "p", "problem", "task"].contains(&&*name);
        if value.is_empty() { Some(key) } else { is_id.then_some(value) }
    };
    url.query.iter().filter_map(id).collect()
}

/// A path segment without an ending such as `.php`.
fn stem(segment: &str) -> &str {
    let is_page = |ending: &str| PAGE_ENDINGS.split_whitespace().any(|own| own == ending);
    segment.rsplit_once('.').filter(|(_, ending)| is_page(ending)).map_or(segment, |(stem, _)| stem)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// The text's ASCII words, in lower case and joined by `-`. A long one loses its middle, since the
/// start tells the site, and the end tells problems apart.
pub(crate) fn slug(text: &str) -> String {
    /// Room is left for a prefix and a number.
    const HALF: usize = (MOST_LETTERS - 8) / 2;
    let mut slug = String::new();
    for word in words(text) {
        slug += if slug.is_empty() { "" } else { "-" };
        slug += &word.to_lowercase();
    }
    if slug.len() <= 2 * HALF + 2 {
        return slug;
    }
    let (start, end) = (&slug[..HALF], &slug[slug.len() - HALF..]);
    let start = start.rsplit_once('-').map_or(start, |(whole_words, _)| whole_words);
    let end = end.split_once('-').map_or(end, |(_, whole_words)| whole_words);
    format!("{start}-{end}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_come_from_urls() {
        let sites = Sites::built_in();
        for (url, name) in [
            ("https://www.acmicpc.net/problem/1008", "boj-1008"),
            ("https://www.acmicpc.net/contest/problem/9/2", "boj-9-2"),
            ("https://boj.kr/1008", "boj-1008"),
            ("https://codeforces.com/contest/954/problem/G?locale=ru", "cf-954-g"),
            ("https://codeforces.com/group/aB1/contest/5/problem/C2", "cf-5-c2"),
            ("https://codeforces.net/contest/9100/problems", "cf-9100-b"),
            ("https://atcoder.jp/contests/abc300/tasks/abc300_a", "abc300-a"),
            ("https://open.kattis.com/contests/x/problems/hello", "kattis-hello"),
            ("https://cses.fi/problemset/task/1068/", "cses-1068"),
            ("http://usaco.org/index.php?page=viewproblem2&cpid=77", "usaco-77"),
            ("https://acm.timus.ru/problem.aspx?space=1&num=1027", "timus-1027"),
            ("https://www.codechef.com/problems-old/ZOZ", "codechef-zoz"),
            ("https://oj.example/view?1027", "oj-1027"),
            ("https://oj.example/contest/7/problems", "oj-7-b"),
            (
                "https://oj.example/the-longest-increasing-subsequence-of-them-all/part-2",
                "oj-the-longest-of-them-all-part-2",
            ),
            ("https://www.judge.co.example/problems/../../etc", "judge-etc"),
            ("https://acmicpc.net.other.example/problem/1", "other-1"),
            ("https://oj.example/%ED%95%9C", "oj"),
        ] {
            assert_eq!(suggest(Some(url), Some("B. 제목"), &sites), name);
        }
        assert_eq!(suggest(None, Some("A. Two Sums!"), &sites), "a-two-sums");
        assert_eq!(suggest(None, Some("제목"), &sites), "problem");
    }
}
