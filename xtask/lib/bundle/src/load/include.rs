//! The built-in macros that read what only this machine has: files, and Cargo's variables.

use crate::{Crate, Script};
use std::path::{Path, PathBuf};
use xtask_syntax::{Position, Tokens, macro_call};

pub(crate) enum Inclusion {
    /// `include_str!`.
    Text(PathBuf),
    /// `include_bytes!`.
    Bytes(PathBuf),
    /// `include!`.
    Code(PathBuf),
    /// What stands for an `env!` or an `option_env!`.
    Expression(String),
}

/// The variables that Cargo sets for one crate.
#[derive(Clone, Copy)]
pub(crate) struct Variables<'a> {
    pub krate: &'a Crate,
    pub script: &'a Script,
}

/// The call whose name is at `at` in a file of `folder`, and the position where its path starts.
pub(crate) fn find(
    tokens: &Tokens,
    at: Position,
    folder: &Path,
    variables: Variables,
) -> Option<(Inclusion, Position)> {
    let call = macro_call(tokens, at)?;
    let path = || Some(folder.join(variables.evaluate(&call.arguments)?));
    let name = || call.arguments.string(0);
    let inclusion = match call.name {
        "include_str" => Inclusion::Text(path()?),
        "include_bytes" => Inclusion::Bytes(path()?),
        "include" => Inclusion::Code(path()?),
        "env" => Inclusion::Expression(format!("{:?}", variables.public(&name()?)?)),
        "option_env" => Inclusion::Expression(variables.optional(&name()?)?),
        _ => return None,
    };
    if !tokens.is(at - 1, "::") {
        return Some((inclusion, at));
    }
    let first = if tokens.is(at - 3, "::") { at - 3 } else { at - 2 };
    tokens.is_any(at - 2, &["std", "core"]).then_some((inclusion, first))
}

impl Variables<'_> {
    /// The value of a path argument.
    fn evaluate(self, tokens: &Tokens) -> Option<String> {
        let Some(call) = macro_call(tokens, 0) else { return tokens.string(0) };
        match (call.name, call.arguments.string(0).as_deref()) {
            ("concat", _) => {
                call.arguments.arguments().iter().map(|part| self.evaluate(part)).collect()
            }
            ("env", Some("CARGO_MANIFEST_DIR")) => self.krate.folder.to_str().map(String::from),
            ("env", Some("OUT_DIR")) => self.script.out_dir.to_str().map(String::from),
            ("env", Some(name)) => self.public(name),
            _ => None,
        }
    }

    fn optional(self, name: &str) -> Option<String> {
        match self.public(name) {
            Some(value) => Some(format!("::core::option::Option::Some({value:?})")),
            // The crate has it and the site has not, so the bundle must not compile.
            None if name.starts_with("CARGO_PKG_") => Some(format!("Some(env!({name:?}))")),
            None => None,
        }
    }

    /// Only those that are safe to publish: never a path, nor what a build script found.
    fn public(self, name: &str) -> Option<String> {
        match name {
            "CARGO_PKG_NAME" => Some(self.krate.package.clone()),
            "CARGO_PKG_VERSION" => Some(self.krate.version.clone()),
            "CARGO_CRATE_NAME" => Some(self.krate.own_name.clone()),
            _ => None,
        }
    }
}
