//! Just enough of a URL to tell which site and which problem it names.

use std::fmt::{self, Write};
use std::str::FromStr;
use xtask_base::error::fixable;

pub(crate) struct Url<'a> {
    /// In lower case, without a port or `www.`.
    pub host: String,
    pub segments: Vec<&'a str>,
    /// A key with no `=` has an empty value.
    pub query: Vec<(&'a str, &'a str)>,
    /// Some sites keep their real path here.
    pub fragment: &'a str,
}

impl<'a> Url<'a> {
    /// The scheme may be left out.
    pub(crate) fn parse(url: &'a str) -> Option<Self> {
        let url = url.trim();
        let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let host = authority.rsplit('@').next()?.split(':').next()?.to_lowercase();
        let pairs = query.split('&').filter(|pair| !pair.is_empty());
        (!host.is_empty()).then(|| Self {
            host: host.trim_start_matches("www.").to_owned(),
            segments: path.split('/').filter(|segment| !segment.is_empty()).collect(),
            query: pairs.map(|pair| pair.split_once('=').unwrap_or((pair, ""))).collect(),
            fragment,
        })
    }

    /// Whether the host is `domain` or one of its subdomains.
    pub(crate) fn is_under(&self, domain: &str) -> bool {
        self.host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }
}

/// An address that is fit to be published, opened, or handed to another program: it is http or
/// https, has no user name or token, and holds nothing that could end a line or a quotation.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WebAddress(String);

impl FromStr for WebAddress {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        const HELP: &str = "write it like \"https://example.org/path\"";
        let (scheme, rest) = text.trim().split_once("://").unwrap_or_default();
        let scheme = scheme.to_lowercase();
        let (authority, path) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        if authority.contains('@') {
            return Err(fixable("the URL holds a user name or a token", HELP));
        }
        let is_host = authority.starts_with(|c: char| c.is_ascii_alphanumeric())
            && authority.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:".contains(c));
        if !is_host || !matches!(scheme.as_str(), "http" | "https") {
            return Err(fixable(format!("`{text}` is not an http or https URL"), HELP));
        }
        let mut address = format!("{scheme}://{authority}");
        for byte in path.bytes() {
            if byte.is_ascii_alphanumeric() || b"-._~:/?#@&=+,%".contains(&byte) {
                address.push(byte.into());
            } else {
                write!(address, "%{byte:02X}")?;
            }
        }
        Ok(Self(address))
    }
}

impl fmt::Display for WebAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::WebAddress;

    #[test]
    fn a_web_address_is_http_without_secrets_and_stays_one_word() {
        let read = |text: &str| text.parse::<WebAddress>().ok().map(|address| address.0);
        assert_eq!(read(" HTTPS://a.example/b?c=1#d ").unwrap(), "https://a.example/b?c=1#d");
        assert_eq!(read("http://a/$(b)\n\"é").unwrap(), "http://a/%24%28b%29%0A%22%C3%A9");
        for unfit in
            ["file:///etc", "a.example", "-x://a", "https://me:key@a", "https://", "http://a b"]
        {
            assert_eq!(read(unfit), None, "{unfit}");
        }
    }
}
