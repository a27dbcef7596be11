//! A crate as the settings name it: `NAME`, `NAME@VERSION`, and either with `+FEATURE`s.

use anyhow::Result;
use std::str::FromStr;
use xtask_base::error::fixable;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Requirement {
    pub name: String,
    pub version: Option<String>,
    pub features: Vec<String>,
}

impl Requirement {
    /// Cargo takes `a_b` for `a-b`.
    pub(crate) fn names(&self, package: &str) -> bool {
        self.name.replace('_', "-") == package.replace('_', "-")
    }

    /// The `cargo add` that gives the problem these crates of its site, at exactly its versions.
    pub(crate) fn command_to_add(crates: &[Self], problem: &str) -> String {
        let mut command = format!("cargo add -p {problem}");
        for Self { name, version, features } in crates {
            let spec =
                version.as_ref().map_or(name.clone(), |version| format!("{name}@={version}"));
            // Among several crates, Cargo finds a feature's by the very word that adds it.
            let owner = if crates.len() > 1 { format!("{spec}/") } else { String::new() };
            command += &format!(" {spec}");
            command.extend(features.iter().map(|feature| format!(" -F {owner}{feature}")));
        }
        command
    }
}

impl FromStr for Requirement {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut parts = text.split('+');
        let named = parts.next().unwrap_or_default();
        let features: Vec<_> = parts.map(String::from).collect();
        let (name, version) = match named.split_once('@') {
            Some((name, version)) => (name, Some(version)),
            None => (named, None),
        };
        let is_understood = name.starts_with(char::is_alphabetic)
            && is_word(name)
            && version.is_none_or(is_version)
            && features.iter().all(|feature| is_word(feature));
        if !is_understood {
            let help = "write it like \"itertools\", \"itertools@0.14\" or \"proconio@0.5+derive\"";
            return Err(fixable(format!("`{text}` is not a crate"), help));
        }
        Ok(Self { name: name.into(), version: version.map(String::from), features })
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
}

/// Such as `0.14`, `=1.0.0-rc.1` or `>=1, <3`.
fn is_version(text: &str) -> bool {
    text.split(',').all(|bound| {
        let number = bound.trim().trim_start_matches(['=', '^', '~', '<', '>', ' ']);
        number.starts_with(|c: char| c.is_ascii_digit() || c == '*')
            && number.chars().all(|c| c.is_ascii_alphanumeric() || ".-*".contains(c))
    })
}

/// The versions that Cargo takes for one another: `1.2.3` gives `1`, and `0.2.3` gives `0.2`.
pub(crate) fn range_of(version: &str) -> &str {
    let ends = version.match_indices('.').map(|(end, _)| &version[..end]);
    ends.into_iter().find(|start| !["0", "0.0"].contains(start)).unwrap_or(version)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_requirement_carries_features_and_what_is_not_understood_is_refused() {
        let read = |text: &str| text.parse::<Requirement>().ok();
        let features = vec!["a".to_owned(), "b_c".to_owned()];
        let both = Requirement { name: "x".into(), version: Some("0.5".into()), features };
        assert_eq!(read("x@0.5+a+b_c"), Some(both));
        assert!(["x+a", "x@=1.0.0-rc.1", "x@>=1, <3"].map(read).iter().all(Option::is_some));
        for unfit in ["x@", "x+", "x/a", "x[a]", "x@0.5/a", "x@0.5 -F a", "x@latest", "x@1,y", "-x"]
        {
            assert_eq!(read(unfit), None, "{unfit}");
        }
    }
}
