//! Keeping the meaning of code that is written in another edition than the bundle.
//!
//! In the older edition, rustc's migration lints flag what a newer one would read differently. An
//! older library is mended where they tell how, and all else that they flag is refused.

use super::compiler::{Diagnostic, Invocation};
use super::link::Linked;
use super::modules::library_modules;
use super::refusal::refuse;
use anyhow::Result;
use std::collections::BTreeSet;
use std::iter;
use std::ops::Range;
use xtask_base::rust::Edition;
use xtask_syntax::{Item, Splice, lex};

const DROP_ORDER: &str = "tail_expr_drop_order";
/// Each lint, after the edition that changed what its code does.
const CHANGES: [(Edition, &str); 6] = [
    (Edition(2021), "array_into_iter"),
    (Edition(2021), "non_fmt_panics"),
    (Edition(2021), "rust_2021_incompatible_closure_captures"),
    (Edition(2024), "boxed_slice_into_iter"),
    (Edition(2024), "if_let_rescope"),
    (Edition(2024), DROP_ORDER),
];
/// Linking has written the paths of 2015 as this edition does, and nothing else differs in silence.
const OLDEST_LINTED: Edition = Edition(2018);

pub(crate) struct Migrated {
    pub text: String,
    /// What was not mended.
    differences: Vec<Difference>,
}

/// Code that another edition may read differently.
struct Difference {
    package: String,
    /// `None` if the crate did not compile in the older edition, so that nothing is known.
    line: Option<String>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    DropOrder,
    /// rustc also flags values of generic types, which seldom have a destructor.
    GenericDropOrder,
    Other,
}

/// A crate that is not mended: the solution, or a library of a newer edition than the bundle.
pub(crate) struct Unmended<'a> {
    pub package: &'a str,
    pub edition: Edition,
    pub bytes: Range<usize>,
}

/// Refuses `text` if that crate would mean something else in the bundle's edition.
pub(crate) fn check_unmended(text: &str, krate: &Unmended, rustc: &Invocation) -> Result<()> {
    let older = krate.edition.min(rustc.edition).max(OLDEST_LINTED);
    let lints = lints_between(older, krate.edition.max(rustc.edition));
    if lints.is_empty() {
        return Ok(());
    }
    let report = rustc.lint(text, older, &lints)?;
    let flagged = report.diagnostics.iter().filter(|it| lints.contains(&it.code.as_str()));
    let own = flagged.filter(|lint| lint.is_within(&krate.bytes));
    let mut differences: Vec<_> = own.map(|it| Difference::at(it, krate.package, text)).collect();
    // If it fails in the bundle's own edition, rustc's errors will say more.
    if !report.compiles && older != rustc.edition && rustc.check(text)?.compiles {
        differences.push(Difference::unchecked(krate.package));
    }
    Migrated { text: text.to_owned(), differences }.check(rustc.edition)
}

fn lints_between(older: Edition, newer: Edition) -> Vec<&'static str> {
    let changes = CHANGES.iter().filter(|(since, _)| older < *since && *since <= newer);
    changes.map(|&(_, lint)| lint).collect()
}

impl Difference {
    fn at(lint: &Diagnostic, package: &str, text: &str) -> Self {
        let kind = match lint.message.matches("this custom destructor").count() {
            _ if lint.code != DROP_ORDER => Kind::Other,
            0 | 1 => Kind::GenericDropOrder,
            _ => Kind::DropOrder,
        };
        Self { package: package.to_owned(), line: lint.line(text), kind }
    }

    fn unchecked(package: &str) -> Self {
        Self { package: package.to_owned(), line: None, kind: Kind::Other }
    }
}

/// Makes the edits that `cargo fix --edition` would. `text` is some cut of `linked`.
pub(crate) fn migrate(text: String, linked: &Linked, rustc: &Invocation) -> Result<Migrated> {
    let mut migrated = Migrated { text, differences: Vec::new() };
    for edition in [Edition(2018), Edition(2021)].into_iter().filter(|&it| it < rustc.edition) {
        migrated.libraries_of(edition, linked, rustc)?;
    }
    Ok(migrated)
}

impl Migrated {
    pub(crate) fn is_in_doubt(&self) -> bool {
        !self.differences.is_empty()
    }

    /// Refuses the text if it may have changed its meaning.
    pub(crate) fn check(&self, Edition(edition): Edition) -> Result<()> {
        // The order in which `common`'s `Io` is dropped matters only beside another destructor.
        let has_destructor = lex(&self.text)?.anywhere(&|tokens, at| {
            tokens.is(at, "Drop") && tokens.is(at + 1, "for") && !tokens.is(at + 2, "Io")
        });
        let matters = |it: &&Difference| it.kind != Kind::GenericDropOrder || has_destructor;
        let Some(Difference { package, line, kind }) = self.differences.iter().find(matters) else {
            return Ok(());
        };
        let place = line.as_ref().map_or(String::new(), |line| format!(" at `{line}`"));
        Err(match kind {
            Kind::DropOrder | Kind::GenericDropOrder => refuse(
                format!(
                    "the site's edition {edition} drops the values of `{package}` in another order{place}"
                ),
                &format!(
                    "name the temporary value with `let`; or, if the order does not matter, put `#[allow({DROP_ORDER})]` on the function"
                ),
            ),
            Kind::Other => refuse(
                format!(
                    "`{package}` may mean something else in the site's edition {edition}{place}"
                ),
                &format!("set `edition = \"{edition}\"` in its Cargo.toml, and judge it again"),
            ),
        })
    }

    fn libraries_of(
        &mut self,
        edition: Edition,
        linked: &Linked,
        rustc: &Invocation,
    ) -> Result<()> {
        let mut splice = Splice::new(&self.text)?;
        let modules = library_modules(&splice.tokens, linked.library_start);
        let (own, others): (Vec<_>, Vec<_>) = modules.iter().partition(|module| {
            let older = linked.older_libraries.get(name(module));
            older.is_some_and(|&older| older.max(OLDEST_LINTED) == edition)
        });
        if own.is_empty() {
            return Ok(());
        }
        let lints = lints_between(edition, rustc.edition);
        let mut report = rustc.lint(&self.text, edition, &lints)?;
        if !report.compiles {
            let alone = without_callers(&self.text, linked.library_start, &own, others);
            report = rustc.lint(&alone, edition, &lints)?;
        }
        if !report.compiles {
            self.differences.extend(own.iter().map(|module| Difference::unchecked(name(module))));
        }

        // A macro is flagged once for each call.
        let mut remedies = BTreeSet::new();
        for lint in report.diagnostics.iter().filter(|it| lints.contains(&it.code.as_str())) {
            let Some(module) = own.iter().find(|it| lint.is_within(&it.bytes())) else { continue };
            match lint.remedies.first() {
                Some(remedy) => _ = remedies.insert(remedy),
                None => self.differences.push(Difference::at(lint, name(module), &self.text)),
            }
        }
        for fix in remedies.into_iter().flatten() {
            splice.replace(fix.start..fix.end, &fix.replacement);
        }
        self.text = splice.finish();
        Ok(())
    }
}

fn name<'a>(module: &Item<'a>) -> &'a str {
    module.name().unwrap_or_default()
}

/// The text with blanks for the solution and for the `others` that no `wanted` module leads to,
/// since those may need a newer edition.
fn without_callers(
    text: &str,
    library_start: usize,
    wanted: &[&Item],
    mut others: Vec<&Item>,
) -> String {
    let mut unread = Vec::from_iter(wanted.iter().map(|module| &text[module.bytes()]));
    while let Some(code) = unread.pop() {
        let named = others.extract_if(.., |it| code.contains(&format!("crate::{}", name(it))));
        unread.extend(named.map(|module| &text[module.bytes()]));
    }
    let mut text = text.to_owned();
    for bytes in others.iter().map(|module| module.bytes()).chain(iter::once(0..library_start)) {
        text.replace_range(bytes.clone(), &" ".repeat(bytes.len()));
    }
    text
}
