//! Deciding `cfg` conditions. Tests, features and what a build script sets are known here; the
//! rest is left for the site.

use crate::Site;
use std::collections::BTreeSet;
use xtask_syntax::{Position, Tokens};

/// What is set when Cargo compiles one crate, and will not be when the site compiles the bundle.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Cfg {
    /// Each is a name, or a key and its value.
    options: BTreeSet<(String, Option<String>)>,
    lacks_debug_assertions: bool,
}

/// One `name` or `key = "value"` whose answer is known.
pub(crate) struct Test {
    pub holds: bool,
    pub last: Position,
}

impl Cfg {
    /// `scripted` are as a build script prints them: `name`, or `key="value"`.
    pub(crate) fn new(features: &BTreeSet<String>, scripted: &[String]) -> Self {
        let mut options = BTreeSet::new();
        for feature in features {
            options.insert(("feature".to_owned(), Some(feature.clone())));
        }
        for option in scripted {
            options.insert(match option.split_once('=') {
                Some((key, value)) => {
                    (key.trim().to_owned(), Some(value.trim().trim_matches('"').to_owned()))
                }
                None => (option.clone(), None),
            });
        }
        Self { options, lacks_debug_assertions: false }
    }

    /// With what the site's flags decide.
    pub(crate) fn on(&self, site: &Site) -> Self {
        let mut options = Self::new(&BTreeSet::new(), &site.cfgs).options;
        options.extend(self.options.iter().cloned());
        Self { options, lacks_debug_assertions: site.lacks_debug_assertions() }
    }

    /// `None` if the site's compiler must decide.
    pub(crate) fn decide(&self, condition: &Tokens) -> Option<bool> {
        let Some(inside) = condition.inside(1) else {
            if condition.end() == 1 && condition.is_any(0, &["test", "doctest", "doc", "docsrs"]) {
                return Some(false);
            }
            return Some(self.test_at(condition, 0)?.holds);
        };
        let parts: Vec<_> = inside.arguments().iter().map(|part| self.decide(part)).collect();
        let is_known = !parts.contains(&None);
        match condition.word(0)? {
            "not" => Some(!(*parts.first()?)?),
            "all" if parts.contains(&Some(false)) => Some(false),
            "all" if is_known => Some(true),
            "any" if parts.contains(&Some(true)) => Some(true),
            "any" if is_known => Some(false),
            _ => None,
        }
    }

    /// The test that starts at `at`, if it is of a feature or of something that is set.
    pub(crate) fn test_at(&self, tokens: &Tokens, at: Position) -> Option<Test> {
        let key = tokens.word(at)?;
        if key == "debug_assertions" && self.lacks_debug_assertions {
            return Some(Test { holds: false, last: at });
        }
        if key != "feature" && !self.options.iter().any(|(set, _)| set == key) {
            return None;
        }
        let has_value = tokens.is(at + 1, "=");
        let value = if has_value { Some(tokens.string(at + 2)?) } else { None };
        let holds = self.options.contains(&(key.to_owned(), value));
        let is_known = holds || (key == "feature" && has_value);
        is_known.then_some(Test { holds, last: if has_value { at + 2 } else { at } })
    }

    /// The values that `key` has, such as the enabled features.
    pub(crate) fn values(&self, key: &str) -> Vec<&str> {
        let of_key = self.options.iter().filter(|(set, _)| set == key);
        of_key.filter_map(|(_, value)| value.as_deref()).collect()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.options.is_empty()
    }
}
