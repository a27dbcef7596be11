//! Keeping the meaning of a library that is written in an older edition than the bundle.
//!
//! In the older edition, rustc's migration lints flag what a newer one would read differently.

use super::compiler::Invocation;
use super::link::Linked;
use super::modules::library_modules;
use super::refusal::refuse;
use crate::Remark;
use anyhow::Result;
use std::collections::BTreeSet;
use std::iter;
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
    /// Where values are dropped in another order, which no edit can undo.
    reorderings: Vec<Reordering>,
    /// The libraries that did not compile in their own edition, or for which rustc had no edit.
    unchecked: Vec<String>,
}

struct Reordering {
    library: String,
    line: String,
    /// Whether both values have a destructor. rustc also flags generic ones, which seldom do.
    is_certain: bool,
}

/// Makes the edits that `cargo fix --edition` would. `text` is some cut of `linked`.
pub(crate) fn migrate(text: String, linked: &Linked, rustc: &Invocation) -> Result<Migrated> {
    let mut migrated = Migrated { text, reorderings: Vec::new(), unchecked: Vec::new() };
    for edition in [Edition(2018), Edition(2021)].into_iter().filter(|&it| it < rustc.edition) {
        migrated.libraries_of(edition, linked, rustc)?;
    }
    Ok(migrated)
}

impl Migrated {
    pub(crate) fn is_in_doubt(&self) -> bool {
        !self.reorderings.is_empty() || !self.unchecked.is_empty()
    }

    /// Refuses the text if it is known to have changed, and gives a warning if it may have.
    pub(crate) fn rule(&self, Edition(edition): Edition) -> Result<Option<Remark>> {
        if let Some(library) = self.unchecked.first()
            && self.reorderings.is_empty()
        {
            return Ok(Some(Remark::warning(format!(
                "`{library}` is of an older edition, and may mean something else in the site's {edition}"
            ))));
        }
        let certain = self.reorderings.iter().find(|it| it.is_certain);
        let Some(Reordering { library, line, .. }) = certain.or(self.reorderings.first()) else {
            return Ok(None);
        };
        let cause = format!(
            "the site's edition {edition} drops the values of `{library}` in another order at `{line}`"
        );
        let help = format!(
            "name the temporary value with `let`; or, if the order does not matter, put `#[allow({DROP_ORDER})]` on the function"
        );
        if certain.is_some() {
            return Err(refuse(cause, &help));
        }
        let has_destructor =
            lex(&self.text)?.anywhere(&|it, at| it.is(at, "Drop") && it.is(at + 1, "for"));
        let warning =
            Remark::warning(format!("{cause}, which matters if their types have a `Drop`"));
        Ok(has_destructor.then(|| warning.with_help(help)))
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
        let changes =
            CHANGES.iter().filter(|(since, _)| edition < *since && *since <= rustc.edition);
        let lints: Vec<_> = changes.map(|&(_, lint)| lint).collect();
        let mut report = rustc.lint(&self.text, edition, &lints)?;
        if !report.compiles {
            let alone = without_callers(&self.text, linked.library_start, &own, others);
            report = rustc.lint(&alone, edition, &lints)?;
        }
        if !report.compiles {
            self.unchecked.extend(own.iter().map(|module| name(module).to_owned()));
        }

        // A macro is flagged once for each call.
        let mut remedies = BTreeSet::new();
        for lint in report.diagnostics.iter().filter(|it| lints.contains(&it.code.as_str())) {
            let Some(module) = own.iter().find(|it| lint.is_within(&it.bytes())) else { continue };
            match lint.remedies.first() {
                Some(remedy) => _ = remedies.insert(remedy),
                None if lint.code != DROP_ORDER => self.unchecked.push(name(module).to_owned()),
                None => self.reorderings.push(Reordering {
                    library: name(module).to_owned(),
                    line: lint.line(&self.text).unwrap_or_default(),
                    is_certain: lint.message.matches("this custom destructor").count() > 1,
                }),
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
