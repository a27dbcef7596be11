//! Where a library's source is published. Some sites demand that a submission says so.

use super::Workspace;
use super::cargo::Package;
use crate::url::{Url, WebAddress};
use std::process::Command;
use xtask_base::text;

impl Workspace {
    /// Its manifest's `repository`, or else, for a member, the workspace's.
    pub(crate) fn repository_of(&self, package: &Package) -> Option<WebAddress> {
        let own = package.repository.as_deref().and_then(|url| url.parse().ok());
        match own {
            None if self.has_member(&package.name) && package.source.is_none() => {
                self.settings.repository.clone()
            }
            own => own,
        }
    }

    pub(crate) fn has_member(&self, package: &str) -> bool {
        self.packages().iter().any(|member| member.name == package)
    }

    /// The help for a member that lacks a repository. Git's remote is only ever suggested, since
    /// nothing tells whether it is public.
    pub(crate) fn how_to_cite(&self) -> String {
        let set = text::set_command("--workspace", "repository", "");
        match self.git_remote() {
            Some(url) => format!("if it is public at Git's remote, run `{set}{url}`"),
            None => format!("publish this workspace before the contest, and run `{set}URL`"),
        }
    }

    fn git_remote(&self) -> Option<WebAddress> {
        let mut git = Command::new("git");
        git.args(["config", "--get", "remote.origin.url"]).current_dir(&self.root);
        web_page_of(String::from_utf8(git.output().ok()?.stdout).ok()?.trim())
    }
}

/// It keeps the host and the path alone, so no user name or token.
fn web_page_of(remote: &str) -> Option<WebAddress> {
    let remote = match remote.split_once("://") {
        Some(("file", _)) => return None,
        Some((_, rest)) => rest.to_owned(),
        // The short form for SSH, `git@host:path`.
        None => remote.split_once(':').map(|(host, path)| format!("{host}/{path}"))?,
    };
    let Url { host, segments, .. } = Url::parse(&remote)?;
    let path = segments.join("/");
    // A password with a slash in it ends up in the path.
    if !host.contains('.') || remote.split_once('/')?.1.contains('@') {
        return None;
    }
    format!("https://{host}/{}", path.trim_end_matches(".git")).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::web_page_of;

    #[test]
    fn a_remote_is_suggested_without_its_secrets() {
        for remote in [
            "https://me:secret@code.example/me/cp.git",
            "https://secret@code.example/me/cp?token=secret",
            "git@code.example:me/cp.git",
            "ssh://git@code.example:2222/me/cp",
        ] {
            assert_eq!(web_page_of(remote).unwrap().to_string(), "https://code.example/me/cp");
        }
        for remote in
            ["", "/srv/cp", "../a.b/cp", r"C:\cp", "file:///a.b/c", "https://a.b:se/cret@c.d/e"]
        {
            assert_eq!(web_page_of(remote), None, "{remote}");
        }
    }
}
