//! Joining crates into one: each library becomes a module after the solution, and paths follow.
//!
//! A library is inlined only if something names it. It takes the name that the solution uses for
//! it, so `main.rs` seldom needs any change at all.

mod layout;
mod macros;
mod outline;
mod rewrite;
mod sources;

use super::builds::Builds;
use super::load::features;
use super::refusal::{cannot_inline, refuse};
use crate::{Crate, CrateId, SOLUTION, Site};
use anyhow::Result;
use layout::Layout;
use sources::Sources;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use xtask_base::rust::Edition;
use xtask_syntax::{Position, Tokens, indent_modules, lex, macro_call};

pub(crate) struct Linked {
    pub text: String,
    /// Where the solution ends and the libraries begin. No later step moves it.
    pub library_start: usize,
    /// The inlined libraries, by the names of their modules at the root.
    pub libraries: BTreeMap<String, CrateId>,
    /// Those of them that are of an older edition than the bundle, with that edition.
    pub older_libraries: BTreeMap<String, Edition>,
    /// The site's own crates that it imports.
    pub imports: BTreeSet<CrateId>,
    /// The files that it was made from.
    pub files: Vec<PathBuf>,
    /// The procedural macros, and whose they are. The text has an empty macro in the place of
    /// each, which is enough for imports.
    stand_ins: BTreeMap<String, CrateId>,
}

/// `edition` is the one that the site compiles with.
pub(crate) fn link(
    crates: &[Crate],
    site: &Site,
    edition: Edition,
    builds: &dyn Builds,
) -> Result<Linked> {
    let mut linker = Linker {
        edition,
        layout: Layout { crates, ..Layout::default() },
        sources: Sources::new(crates, site, builds),
        stand_ins: BTreeMap::new(),
    };
    let mut text = linker.rewritten(SOLUTION)?.trim_end().to_owned() + "\n";
    if linker.sources.files().len() > 1 {
        text = indent_modules(&text)?;
    }
    text = without_how_to_paste(&text);
    let library_start = text.len();
    let mut bodies = Vec::new();
    // Rewriting one library may name more.
    while let Some(module) = linker.layout.modules.get(bodies.len()) {
        bodies.push(linker.rewritten(module.id)?);
    }
    linker.check_shared_macros()?;

    let Linker { layout, sources, stand_ins, .. } = linker;
    let mut libraries = BTreeMap::new();
    for (module, body) in layout.modules.iter().zip(bodies) {
        text += &indent_modules(&module.wrap(&crates[module.id], &body))?;
        libraries.insert(module.outer_name().to_owned(), module.id);
    }
    for (name, item) in &layout.root_items {
        if !layout.taken.contains(name) {
            text += &format!("\n{item}\n");
        }
    }
    let older = libraries.iter().filter(|&(_, &id)| crates[id].edition < edition);
    let older_libraries = older.map(|(name, &id)| (name.clone(), crates[id].edition)).collect();
    let files = sources.files();
    Ok(Linked {
        text,
        library_start,
        libraries,
        older_libraries,
        imports: layout.imports,
        files,
        stand_ins,
    })
}

/// Without the line of the header that tells the author how to paste it, and the gap above that.
pub(crate) fn without_how_to_paste(main: &str) -> String {
    let mut lines: Vec<_> = main.split_inclusive('\n').collect();
    let mut header =
        lines.iter().take_while(|line| line.trim_start_matches('\u{FEFF}').starts_with("//"));
    if let Some(at) = header.position(|line| line.starts_with("//! To paste: `")) {
        let has_gap = at > 0 && lines[at - 1].trim_end() == "//!";
        lines.drain(at - usize::from(has_gap)..=at);
    }
    lines.concat()
}

impl Linked {
    /// Fails if `text`, which is what the solution needs of ours, calls a procedural macro.
    pub(crate) fn check_no_procedural_macro(&self, text: &str, crates: &[Crate]) -> Result<()> {
        if self.stand_ins.is_empty() {
            return Ok(());
        }
        let mut invoked = Vec::new();
        lex(text)?.walk(&mut |tokens, at| invoked.extend(invoked_at(tokens, at)));
        match invoked.into_iter().find_map(|name| self.stand_ins.get_key_value(name)) {
            Some((name, &id)) => {
                Err(cannot_inline(crates, id, &format!("`{name}` is a procedural macro")))
            }
            None => Ok(()),
        }
    }
}

/// The names of the macro, the attribute or the derives that are called at `at`.
fn invoked_at<'a>(tokens: &Tokens<'a>, at: Position) -> Vec<&'a str> {
    if let Some(call) = macro_call(tokens, at) {
        return vec![call.name];
    }
    let last_name = |path: &Tokens<'a>| {
        let last = path.positions().find(|&at| path.word(at).is_some() && !path.is(at + 1, "::"));
        path.word(last?)
    };
    match tokens.inside(at + 1) {
        Some(meta) if tokens.is(at, "#") => last_name(meta).into_iter().collect(),
        Some(list) if tokens.is(at, "derive") => {
            list.arguments().iter().filter_map(last_name).collect()
        }
        _ => Vec::new(),
    }
}

struct Linker<'a> {
    edition: Edition,
    layout: Layout<'a>,
    sources: Sources<'a>,
    stand_ins: BTreeMap<String, CrateId>,
}

impl Linker<'_> {
    fn rewritten(&mut self, id: CrateId) -> Result<String> {
        let text = if self.layout.crates[id].is_proc_macro {
            self.stand_in_for(id)?
        } else {
            let own = self.sources.get(id)?;
            let solution = self.sources.get(SOLUTION)?;
            features::settle(&own.text, &own.cfg, (id != SOLUTION).then_some(&solution.cfg))?
        };
        rewrite::rewrite(id, &text, self.edition, &mut self.layout, &mut self.sources)
    }

    fn stand_in_for(&mut self, id: CrateId) -> Result<String> {
        let mut names = self.sources.exported_macros(id)?;
        names.append(&mut self.layout.module(id).named);
        let mut text = String::new();
        for name in names {
            text += &format!("#[macro_export]\nmacro_rules! {name} {{ () => {{}} }}\n");
            self.stand_ins.insert(name, id);
        }
        Ok(text)
    }

    /// An exported macro is settled for the solution and for its own crate, but not for a third.
    fn check_shared_macros(&mut self) -> Result<()> {
        let crates = self.layout.crates;
        let inlined = self.layout.modules.iter().map(|module| module.id);
        let inlined: BTreeSet<_> = inlined.filter(|&id| !crates[id].is_proc_macro).collect();
        let solution = self.sources.get(SOLUTION)?;
        for &caller_id in &inlined {
            let caller = self.sources.get(caller_id)?;
            for owner_id in
                crates[caller_id].dependencies.values().filter(|id| inlined.contains(id))
            {
                let owner = self.sources.get(*owner_id)?;
                let names = features::macros_that_differ(&owner.text, &caller.cfg, &solution.cfg)?;
                if !names.is_empty() && features::calls_any(&lex(&caller.text)?, &names) {
                    let cause = format!(
                        "a macro of `{}` depends on the crate that calls it, by a plain `crate::` or \
                         by a feature, and `{}` calls it",
                        crates[*owner_id].package, crates[caller_id].package,
                    );
                    let help = "write `$crate::`; give the caller the solution's features, \
                                or test them outside the macro";
                    return Err(refuse(cause, help));
                }
            }
        }
        Ok(())
    }
}
