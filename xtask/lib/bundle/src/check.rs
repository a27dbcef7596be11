//! Type-checking a bundle, and mending what a library's older edition allowed.

use super::compiler::{Diagnostic, Fix, Invocation};
use super::link::Linked;
use super::modules::library_modules;
use anyhow::Result;
use std::collections::BTreeSet;
use xtask_syntax::Splice;

/// rustc stops after the first stage that finds errors, so mending may take a few turns.
const MOST_MENDS: usize = 3;
/// The error for a trait object without `dyn`.
const BARE_TRAIT: &str = "E0782";
/// The errors for spellings that an edition took away. The second is for `...` in a pattern, and
/// those for a needless `ref` and an attribute without `unsafe` have no code.
const EDITION_ERRORS: [&str; 3] = [BARE_TRAIT, "E0783", ""];

#[derive(Clone)]
pub(crate) struct Checked {
    pub text: String,
    pub compiles: bool,
    /// The lints if it compiles, and otherwise the errors.
    pub diagnostics: Vec<Diagnostic>,
}

/// `text` is some cut of `linked`.
pub(crate) fn check(mut text: String, linked: &Linked, rustc: &Invocation) -> Result<Checked> {
    let mut mends = 0;
    loop {
        let report = rustc.check(&text)?;
        let mut diagnostics = report.diagnostics;
        diagnostics.retain(|diagnostic| report.compiles || diagnostic.is_error);
        let mended = mend(&text, linked, &diagnostics)?;
        if mended == text || mends == MOST_MENDS {
            return Ok(Checked { text, compiles: report.compiles, diagnostics });
        }
        text = mended;
        mends += 1;
    }
}

/// Makes the edits that rustc is sure of, as `cargo fix --edition` would.
fn mend(text: &str, linked: &Linked, diagnostics: &[Diagnostic]) -> Result<String> {
    let is_about_edition = |it: &&Diagnostic| it.is_error && EDITION_ERRORS.contains(&&*it.code);
    let fixes: BTreeSet<_> =
        diagnostics.iter().filter(is_about_edition).flat_map(faithful_fixes).collect();
    if fixes.is_empty() {
        return Ok(text.to_owned());
    }
    let mut splice = Splice::new(text)?;
    for module in library_modules(&splice.tokens, linked.library_start) {
        if linked.older_libraries.contains_key(module.name().unwrap_or_default()) {
            for fix in fixes.iter().filter(|fix| module.bytes().contains(&fix.start)) {
                splice.replace(fix.start..fix.end, &fix.replacement);
            }
        }
    }
    Ok(splice.finish())
}

/// The edits that keep the code's meaning. For a bare trait, rustc also offers to make it generic.
fn faithful_fixes(error: &Diagnostic) -> &[Fix] {
    let adds_dyn = |fixes: &&Vec<Fix>| fixes.iter().any(|fix| fix.replacement.contains("dyn "));
    match &error.remedies[..] {
        several if error.code == BARE_TRAIT => {
            several.iter().find(adds_dyn).map_or(&[], Vec::as_slice)
        }
        [only] => only,
        _ => &[],
    }
}

impl Checked {
    /// The text, with each library's remaining lints allowed: they are not the solution's concern.
    pub(crate) fn silenced(&self, library_start: usize) -> Result<String> {
        let mut splice = Splice::new(&self.text)?;
        for module in library_modules(&splice.tokens, library_start) {
            let is_within = |lint: &&Diagnostic| lint.is_within(&module.bytes());
            let lints = self.diagnostics.iter().filter(|lint| !lint.is_error).filter(is_within);
            let mut codes: BTreeSet<_> = lints.map(|lint| lint.code.as_str()).collect();
            codes.remove("");
            if !codes.is_empty() {
                let allow = format!("#[allow({})]\n", Vec::from_iter(codes).join(", "));
                splice.insert(module.bytes().start, &allow);
            }
        }
        Ok(splice.finish().trim_end().to_owned() + "\n")
    }
}
