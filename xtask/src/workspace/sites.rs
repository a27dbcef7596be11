//! All that differs from one online judge to the next. `sites.toml` describes the built-in sites,
//! and the same reader takes a workspace's changes to them.

use super::Requirement;
use super::submit::Submit;
use super::table::{self, Table};
use super::url_names::UrlNames;
use crate::url::{Url, WebAddress};
use anyhow::Result;
use xtask_base::rust::{Edition, Version};
use xtask_base::text;
use xtask_base::units::Bytes;
use xtask_judge::Compare;

use std::str::FromStr;

const BUILT_IN: &str = include_str!("sites.toml");
/// The site of a problem that has no URL.
const DEFAULT: &str = "boj";

/// Each edition, and the first compiler that has it.
const EDITIONS: [(Edition, Version); 3] = [
    (Edition(2018), Version(1, 31)),
    (Edition(2021), Version(1, 56)),
    (Edition(2024), Version(1, 85)),
];

#[derive(Clone, Debug)]
pub(crate) struct Site {
    /// The URL's host, for a site that nobody has described.
    pub name: String,
    /// `None` if it is not known. The compiler at hand then stands in.
    pub rust_version: Option<Version>,
    /// A solution gets its own edition if that is listed, or else the first.
    pub editions: Vec<Edition>,
    pub flags: Vec<String>,
    pub source_limit: Option<Bytes>,
    /// Without one, the stack may grow to the memory limit.
    pub stack_limit: Option<Bytes>,
    /// The crates that submissions may import, with their versions and features where known.
    pub provides: Vec<Requirement>,
    /// The crates that its new problems get, beside the workspace's.
    pub(super) dependencies: Vec<Requirement>,
    /// Whether a submission must give the URL of each library that is pasted into it.
    pub cites_sources: bool,
    /// How it compares outputs. New problems get these as settings.
    pub compare: Option<Compare>,
    pub ignore_case: bool,
    pub names: UrlNames,
    /// These two take the place of the workspace's.
    pub(super) submit: Option<Submit>,
    pub(super) standalone: Option<bool>,
    submit_pages: UrlNames,
    domains: Vec<String>,
    /// Whether some table has its name.
    is_listed: bool,
}

/// Of two that claim a URL, the later has it.
pub(crate) struct Sites(Vec<Site>);

impl Sites {
    pub(crate) fn built_in() -> Self {
        let document: toml_edit::DocumentMut = BUILT_IN.parse().expect("sites.toml is TOML");
        let metadata = serde_json::json!({ "judge": table::to_json(document.as_item()) });
        let mut sites = Self(Vec::new());
        let read = Table::judge("workspace", &metadata).and_then(|mut all| sites.read(&mut all));
        read.expect("sites.toml has only valid keys");
        sites
    }

    /// Takes in the tables under `sites`. Each changes the site of its name, or adds one.
    pub(super) fn read(&mut self, judge: &mut Table) -> Result<()> {
        for (name, table) in judge.tables("sites")? {
            let old = self.0.iter().position(|site| site.name == name);
            let mut site = old.map_or_else(|| Site::undescribed(name), |old| self.0.remove(old));
            site.read(table)?;
            self.0.push(site);
        }
        Ok(())
    }

    pub(crate) fn named(&self, name: &str) -> Result<&Site> {
        let sites: Vec<_> = self.0.iter().map(|site| (site.name.as_str(), site)).collect();
        text::choose("site", name, &sites)
    }

    /// The site that is named, or else the one that has the URL.
    pub(crate) fn of(&self, name: Option<&str>, url: Option<&str>) -> Result<Site> {
        Ok(match (name, url.and_then(Url::parse)) {
            (Some(name), _) => self.named(name)?.clone(),
            (None, Some(url)) => {
                self.hosting(&url).cloned().unwrap_or_else(|| Site::undescribed(&url.host))
            }
            (None, None) => self.named(DEFAULT)?.clone(),
        })
    }

    pub(crate) fn with_dependencies(&self) -> impl Iterator<Item = &Site> {
        self.0.iter().filter(|site| !site.dependencies.is_empty())
    }

    pub(crate) fn hosting(&self, url: &Url) -> Option<&Site> {
        self.0.iter().rev().find(|site| site.domains.iter().any(|domain| url.is_under(domain)))
    }
}

/// A page that is only a path is on the problem's own host, which may be a mirror.
fn on_host(host: &str, page: &str) -> String {
    if page.starts_with('/') { format!("https://{host}{page}") } else { page.into() }
}

impl Site {
    /// It takes whatever the compiler at hand does.
    fn undescribed(name: &str) -> Self {
        Self {
            name: name.into(),
            rust_version: None,
            editions: vec![Edition(2021), Edition(2024), Edition(2018)],
            flags: vec!["-O".into()],
            source_limit: None,
            stack_limit: None,
            provides: Vec::new(),
            dependencies: Vec::new(),
            cites_sources: false,
            compare: None,
            ignore_case: false,
            names: UrlNames::default(),
            submit: None,
            standalone: None,
            submit_pages: UrlNames::default(),
            domains: Vec::new(),
            is_listed: false,
        }
    }

    /// A key that is left out keeps its value.
    fn read(&mut self, mut table: Table) -> Result<()> {
        self.is_listed = true;
        self.rust_version = table.get("rust-version")?.or(self.rust_version);
        self.source_limit = table.get("source-limit")?.or(self.source_limit);
        self.stack_limit = table.get("stack-limit")?.or(self.stack_limit);
        self.compare = table.get("compare")?.or(self.compare);
        self.ignore_case = table.flag("ignore-case")?.unwrap_or(self.ignore_case);
        self.cites_sources = table.flag("cite-sources")?.unwrap_or(self.cites_sources);
        self.standalone = table.flag("standalone")?.or(self.standalone);
        if let Some(domains) = table.words("domains")? {
            self.domains = domains;
        }
        if let Some(flags) = table.words("flags")? {
            self.flags = flags;
        }
        if let Some(editions) = table.each("edition", edition)?
            && !editions.is_empty()
        {
            self.editions = editions;
        }
        if let Some(crates) = table.each("provides", Requirement::from_str)? {
            // A bare name keeps what was known of the crate.
            let completed = |new: Requirement| match self.provided(&new.name) {
                Some(old) if new.version.is_none() && new.features.is_empty() => old.clone(),
                _ => new,
            };
            self.provides = crates.into_iter().map(completed).collect();
        }
        if let Some(crates) = table.each("dependencies", Requirement::from_str)? {
            self.dependencies = crates;
        }
        table.pairs("names", |path, name| self.names.add(path, name))?;
        self.submit = Submit::read(&mut table)?.or(self.submit.take());
        table.pairs("submit-pages", |path, page| {
            on_host("example.org", page).parse::<WebAddress>()?;
            self.submit_pages.add(path, page)
        })?;
        table.finish()
    }

    /// Where a solution is submitted to the problem at this URL, which must be the site's.
    pub(crate) fn submit_page(&self, problem: &Url) -> Option<WebAddress> {
        on_host(&problem.host, &self.submit_pages.exactly(problem)?).parse().ok()
    }

    pub(crate) fn provided(&self, package: &str) -> Option<&Requirement> {
        self.provides.iter().find(|each| each.names(package))
    }

    /// The help for a site whose compiler is not known.
    pub(crate) fn how_to_describe(&self) -> String {
        let tool = text::invocation();
        if self.is_listed {
            let key = text::quote(&format!("sites.{}.rust-version=1.85", self.name));
            return format!("give its version, as in `{tool} set --workspace {key}`");
        }
        let domain = text::quote(&format!("sites.NAME.domains={}", self.name));
        format!("describe it, as in `{tool} set --workspace {domain} sites.NAME.rust-version=1.85`")
    }

    /// What its flags pass to `--cfg`, such as `ONLINE_JUDGE` or `judge="x"`.
    pub(crate) fn cfgs(&self) -> Vec<String> {
        let mut cfgs = Vec::new();
        let mut flags = self.flags.iter();
        while let Some(flag) = flags.next() {
            if flag == "--cfg" {
                cfgs.extend(flags.next().cloned());
            } else if let Some(cfg) = flag.strip_prefix("--cfg=") {
                cfgs.push(cfg.into());
            }
        }
        cfgs
    }

    /// The edition for a new crate that `compiler` must be able to build.
    pub(crate) fn edition_for(&self, compiler: Version) -> Edition {
        let known = EDITIONS.iter().filter(|(_, since)| *since <= compiler);
        let known: Vec<_> = known.map(|(edition, _)| *edition).collect();
        let own = self.editions.iter().find(|edition| known.contains(edition));
        *own.or(known.last()).unwrap_or(&self.editions[0])
    }
}

/// What tells rustc's `--check-cfg` that `cfg` is no slip.
pub(crate) fn cfg_declaration(cfg: &str) -> String {
    match cfg.split_once('=') {
        Some((name, value)) => format!("cfg({name}, values({value}))"),
        None => format!("cfg({cfg})"),
    }
}

fn edition(year: &str) -> Result<Edition> {
    let years = EDITIONS.map(|(edition, _)| (edition.0.to_string(), edition));
    text::choose("edition", year, &years.each_ref().map(|(year, edition)| (&**year, *edition)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(url: &str) -> Site {
        Sites::built_in().of(None, Some(url)).unwrap()
    }

    #[test]
    fn a_url_picks_its_site_and_an_unknown_one_gets_no_other_sites_compiler() {
        for (url, name) in [
            ("https://m1.codeforces.com/contest/1/problem/A", "codeforces"),
            ("https://codeforces.net/contest/1/problem/A", "codeforces"),
            ("https://codeforces.ml/contest/1/problem/A", "codeforces"),
            ("https://codeforc.es/contest/1/problem/A", "codeforces"),
            ("https://yukicoder.me/problems/no/1", "yukicoder"),
            ("https://www.oj.example/1", "oj.example"),
            ("", "boj"),
        ] {
            assert_eq!(at(url).name, name);
        }
        assert_eq!(at("https://oj.example/1").rust_version, None);
    }

    #[test]
    fn a_problems_url_leads_to_its_submit_page() {
        let page = |url: &str| Some(at(url).submit_page(&Url::parse(url)?)?.to_string());
        for (problem, expected) in [
            ("codeforces.com/contest/7/problem/B1?locale=ru", "codeforces.com/contest/7/submit/B1"),
            ("codeforces.com/problemset/problem/7/B", "codeforces.com/problemset/submit/7/B"),
            ("codeforces.com/gym/100/problem/B", "codeforces.com/gym/100/submit"),
            (
                "codeforces.com/group/Gx/contest/7/problem/B",
                "codeforces.com/group/Gx/contest/7/submit",
            ),
            ("m2.codeforces.com/contest/7/problem/B", "m2.codeforces.com/contest/7/submit/B"),
            (
                "club.contest.codeforces.com/gym/1/problem/B",
                "club.contest.codeforces.com/gym/1/submit",
            ),
            ("cses.fi/problemset/task/1068/", "cses.fi/problemset/submit/1068/"),
            (
                "atcoder.jp/contests/abc1/tasks/abc1_a",
                "atcoder.jp/contests/abc1/submit?taskScreenName=abc1_a",
            ),
        ] {
            assert_eq!(page(problem), Some(format!("https://{expected}")));
        }
        assert_eq!(page("codeforces.com/edu/course/2/practice/contest/7/problem/B"), None);
    }

    #[test]
    fn atcoder_has_its_cfg_and_its_crates() {
        let atcoder = at("https://atcoder.jp");
        assert_eq!(atcoder.cfgs(), ["atcoder"]);
        assert_eq!(atcoder.source_limit, Some(Bytes::kib(512)));
        assert_eq!(atcoder.provides.len(), 68);
        assert_eq!(atcoder.provided("proconio"), "proconio@0.5.0+derive".parse().ok().as_ref());
        assert!(atcoder.cites_sources && !at("codeforces.com").cites_sources);
    }

    #[test]
    fn yukicoder_and_kattis_compile_as_their_notes_say() {
        let yukicoder = at("yukicoder.me");
        assert_eq!(yukicoder.rust_version, Some(Version(1, 97)));
        assert_eq!(yukicoder.editions, [Edition(2024)]);
        assert_eq!(yukicoder.source_limit, Some(Bytes::kib(128)));
        assert!(yukicoder.provided("itertools").and(yukicoder.provided("ac_library_rs")).is_some());
        assert!(at("open.kattis.com").flags.contains(&"target-cpu=native".into()));
    }

    #[test]
    fn a_new_crate_gets_the_sites_edition_if_the_compiler_has_it() {
        assert_eq!(at("atcoder.jp").edition_for(Version(1, 85)), Edition(2024));
        assert_eq!(at("atcoder.jp").edition_for(Version(1, 84)), Edition(2021));
        assert_eq!(at("codeforces.com").edition_for(Version(1, 89)), Edition(2021));
    }
}
