//! Making one Rust file out of a solution and the crates it uses.
//!
//! `load` turns each crate into one text, `link` joins the texts, and `prune` cuts what is not
//! used. Each finds its places by tokens and splices the original text, so the user's comments and
//! layout survive and nothing is rewritten for merely looking like code.
//!
//! ```
//! use xtask_base::{cancel::Cancel, rust::Edition};
//! use xtask_bundle::{BuiltBundle, Compilers, Crate, Request, Site};
//! # use xtask_bundle::{Library, Script};
//! # struct NoBuilds;
//! # impl xtask_bundle::Builds for NoBuilds {
//! #     fn script(&self, _: &Crate) -> anyhow::Result<Script> { anyhow::bail!("no script") }
//! #     fn library(&self, _: &Crate) -> anyhow::Result<Library> { anyhow::bail!("no build") }
//! # }
//!
//! let folder = tempfile::tempdir()?;
//! let root = folder.path().join("main.rs");
//! std::fs::write(&root, "mod answer;\nfn main() {}\n")?;
//! std::fs::write(folder.path().join("answer.rs"), "pub const IT: u8 = 42;\n")?;
//!
//! let cancel = &Cancel::default();
//! let built = xtask_bundle::make(&Request {
//!     crates: &[Crate { root, edition: Edition(2021), ..Crate::default() }],
//!     site: &Site { editions: vec![Edition(2021)], ..Site::default() },
//!     compilers: &Compilers::find(cancel)?,
//!     builds: &NoBuilds,
//!     cancel,
//! })?;
//! assert!(matches!(built, BuiltBundle::Ready(bundle) if bundle.text.contains("u8 = 42")));
//! # anyhow::Ok(())
//! ```

mod builds;
mod check;
mod compiler;
mod editions;
mod given;
mod link;
mod load;
mod modules;
mod prune;
mod refusal;
mod remark;

pub use builds::{Builds, Library, Script};
pub use compiler::{Compiled, Compilers};
pub use given::{Crate, CrateId, SOLUTION, Site};
pub use load::files_of;
pub use refusal::Refusal;
pub use remark::Remark;

use anyhow::Result;
use check::Checked;
use compiler::{Compiler, Diagnostic, Invocation};
use editions::Unmended;
use link::Linked;
use modules::{largest_item, library_modules, oversize};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use xtask_base::cancel::Cancel;
use xtask_base::rust::{Edition, Version};
use xtask_syntax::inspect::{self, NewSyntax};
use xtask_syntax::{Splice, lex, macro_call, macro_definitions};

/// No cut divides a table. If one is this many bytes over the limit, rustc is spared the long
/// time that it would take.
const HOPELESS_EXCESS: u64 = 256 << 10;

/// All that it takes to make one bundle.
pub struct Request<'a> {
    /// The solution, and all that it may use.
    pub crates: &'a [Crate],
    /// Where it is to be compiled.
    pub site: &'a Site,
    /// Those that may check it.
    pub compilers: &'a Compilers,
    /// What only a build by Cargo can tell.
    pub builds: &'a dyn Builds,
    /// Stops the compilers.
    pub cancel: &'a Cancel,
}

/// A failure of the tool itself is an `Err` instead.
pub enum BuiltBundle {
    /// It has been cut and type-checked, but not run.
    Ready(Box<Bundle>),
    /// It cannot be made so that it means what its crate means.
    Refused(Refusal),
}

/// One file that holds a solution and its libraries.
pub struct Bundle {
    /// What is pasted.
    pub text: String,
    /// The source files that it was made from.
    pub files: Vec<PathBuf>,
    /// What the user should hear of it.
    pub notes: Vec<Remark>,
    /// The packages that are pasted into it with no URL of their source.
    pub uncited: Vec<String>,
    /// The site's own crates, which it imports.
    pub imports: Vec<CrateId>,
    /// The site's Rust version, if another is used, and what would change that.
    sites_compiler: Option<SitesCompiler>,
    /// What to say, if it is too long for the site.
    pub oversize: Option<String>,
    /// Whether rustc was seen to reject it. It may not have been asked.
    pub is_broken: bool,
    rustc: Invocation,
}

/// The site's compiler, where another stands in for it.
struct SitesCompiler {
    version: Version,
    /// Says so, and why.
    note: String,
}

/// What is known of whether the site's compiler will take a bundle that another has checked.
#[derive(Default)]
pub struct VersionCheck {
    /// There are none if nothing suggests that the version matters.
    pub remarks: Vec<Remark>,
    /// Whether it was seen to use what the site's older compiler lacks.
    pub is_too_new: bool,
}

/// Makes the bundle of the first of the request's crates.
pub fn make(request: &Request) -> Result<BuiltBundle> {
    match request.bundle() {
        Ok(bundle) => Ok(BuiltBundle::Ready(Box::new(bundle))),
        Err(error) => Ok(BuiltBundle::Refused(error.downcast()?)),
    }
}

impl Bundle {
    /// Compiles it as the site would, in an empty folder, with one more argument for the linker.
    pub fn compile(&self, folder: &Path, link_argument: Option<&str>) -> Result<Compiled> {
        self.rustc.build(&self.text, folder, link_argument)
    }

    /// Looks for what needs a newer Rust than the site has, if a newer one has checked it.
    pub fn check_version(&self) -> Result<VersionCheck> {
        const MOST_SHOWN: usize = 5;
        let Some(SitesCompiler { version, note }) = &self.sites_compiler else {
            return Ok(VersionCheck::default());
        };
        let noting = |remark| Ok(VersionCheck { remarks: vec![remark], is_too_new: false });
        if *version > self.rust_version() {
            return Ok(VersionCheck::default());
        }
        let Some(lints) = self.rustc.too_new_for(*version, &self.text)? else {
            return noting(Remark::note(note));
        };
        if lints.is_empty() {
            return match inspect::newest_syntax(&self.text) {
                Some(NewSyntax { name, minor }) if Version(1, minor) > *version => {
                    let warning =
                        format!("the bundle seems to use {name}, which needs Rust 1.{minor}");
                    noting(Remark::warning(warning).with_help(note))
                }
                _ => Ok(VersionCheck::default()),
            };
        }
        let describe = |lint: &Diagnostic| {
            let since = lint.message.split('`').nth(3)?;
            Some(Remark::warning(format!(
                "the site's Rust {version} will not compile {}, which needs {since}",
                lint.quote(&self.text)?
            )))
        };
        let mut remarks = vec![Remark::note(note)];
        remarks.extend(lints.iter().filter_map(describe).take(MOST_SHOWN));
        Ok(VersionCheck { remarks, is_too_new: true })
    }

    /// If the site's Rust is newer than the one that is used, a note that may explain an error.
    pub fn older_compiler(&self) -> Option<Remark> {
        let SitesCompiler { version, note } = self.sites_compiler.as_ref()?;
        (*version > self.rust_version()).then(|| Remark::note(note))
    }

    /// The version of the compiler that checks it.
    pub fn rust_version(&self) -> Version {
        self.rustc.compiler.version
    }

    /// The edition that it is compiled in.
    pub fn edition(&self) -> Edition {
        self.rustc.edition
    }
}

impl Request<'_> {
    fn bundle(&self) -> Result<Bundle> {
        let linked = link::link(self.crates, self.site, self.edition(), self.builds)?;
        let start = linked.library_start;
        let mut notes = Vec::new();
        let (compiler, sites_compiler) = self.compiler(&linked);
        let rustc = Invocation {
            compiler,
            edition: self.edition(),
            flags: self.flags(&linked)?,
            cancel: self.cancel.clone(),
        };
        let has_libraries = start < linked.text.len();
        let mut text = if has_libraries { prune::first_cut(&linked)? } else { linked.text.clone() };
        linked.check_no_procedural_macro(&text, self.crates)?;

        let mut is_broken = false;
        let mut out_of_step = Vec::new();
        if self.crates[SOLUTION].edition != self.edition() {
            out_of_step.push(SOLUTION);
        }
        if has_libraries && !self.is_hopeless(&text, start)? {
            let pruned = prune::prune(&linked, text, &rustc)?;
            if pruned.fell_back {
                notes.push(Remark::warning(format!(
                    "{}: the smallest bundle did not compile, so a larger one is used",
                    self.crates[SOLUTION].own_name
                )));
            }
            is_broken = !pruned.checked.compiles;
            out_of_step.extend(self.rejected_for_edition(&pruned.checked, &linked)?);
            text = self.finish(&pruned.checked, start)?;
        }
        // An older compiler may not know what a newer edition has changed.
        let linter = Invocation { compiler: self.compilers.current.clone(), ..rustc.clone() };
        for krate in self.unmended(&linked, &text)? {
            editions::check_unmended(&text, &krate, &linter)?;
        }
        notes.extend(out_of_step.into_iter().map(|id| self.edition_note(id)));
        notes.extend(leftover_dbg(&text, start)?);
        let oversize = oversize(&text, start, self.site)?;
        Ok(Bundle {
            uncited: self.uncited(&linked, &text)?,
            sites_compiler,
            text: self.as_it_is(&linked)?.unwrap_or(text),
            files: linked.files,
            imports: linked.imports.into_iter().collect(),
            notes,
            oversize,
            is_broken,
            rustc,
        })
    }

    /// The solution's own file, if the site can take that in place of the linked text.
    fn as_it_is(&self, linked: &Linked) -> Result<Option<String>> {
        let solution = &self.crates[SOLUTION];
        let stands_alone = linked.files.len() == 1 && linked.imports.is_empty();
        if !stands_alone || linked.library_start < linked.text.len() || solution.has_build_script {
            return Ok(None);
        }
        let file = std::fs::read_to_string(&solution.root)?;
        let asks_cargo =
            |pair: &[&str]| matches!(pair, ["env" | "option_env", "!"] | ["feature", "="]);
        let fits = self.site.source_limit.is_none_or(|limit| file.len() as u64 <= limit.0);
        let needs_no_edit = fits && !inspect::words(&file).windows(2).any(asks_cargo);
        Ok(needs_no_edit.then(|| link::without_how_to_paste(&file)))
    }

    fn uncited(&self, linked: &Linked, text: &str) -> Result<Vec<String>> {
        let modules = library_modules(&lex(text)?, linked.library_start);
        let pasted = modules.iter().filter_map(|module| linked.libraries.get(module.name()?));
        let is_uncited = |library: &&Crate| {
            let is_own = library.package == self.crates[SOLUTION].package;
            library.repository.is_none() && !library.is_proc_macro && !is_own
        };
        let uncited = pasted.map(|&id| &self.crates[id]).filter(is_uncited);
        Ok(uncited.map(|library| library.package.clone()).collect())
    }

    fn edition(&self) -> Edition {
        let own = self.crates[SOLUTION].edition;
        if self.site.editions.contains(&own) { own } else { self.site.editions[0] }
    }

    /// The site's version if that can be used, or else the current one and what it stands in for.
    fn compiler(&self, linked: &Linked) -> (Compiler, Option<SitesCompiler>) {
        let current = &self.compilers.current;
        let site = &self.site.name;
        let used = current.version;
        let Some(wanted) = self.site.rust_version else { return (current.clone(), None) };
        let installed = self.compilers.of_version(wanted);
        // Only the compiler that built the site's crates can link them.
        if let Some(compiler) = installed
            && (linked.imports.is_empty() || wanted == current.version)
        {
            return (compiler.clone(), None);
        }
        let age = if used > wanted { "newer" } else { "older" };
        let reason = match installed {
            Some(_) => "Cargo built the site's crates with that".into(),
            None => format!("`rustup toolchain install {wanted}` adds the site's"),
        };
        let note = format!("{site} has Rust {wanted}, but the {age} {used} is used; {reason}");
        (current.clone(), Some(SitesCompiler { version: wanted, note }))
    }

    /// The site's, and those that lend rustc our own builds of the crates that the site provides.
    fn flags(&self, linked: &Linked) -> Result<Vec<OsString>> {
        let mut flags: Vec<_> = self.site.flags.iter().map(OsString::from).collect();
        if !linked.imports.is_empty() {
            // Cargo leaves out of its libraries what link-time optimisation would need.
            flags.push("-Clto=off".into());
        }
        let mut folders = BTreeSet::new();
        for &id in &linked.imports {
            let library = self.builds.library(&self.crates[id])?;
            // Newer Cargos keep a library's metadata in a file of its own.
            let metadata = library.file.with_extension("rmeta");
            for file in [library.file].into_iter().chain(metadata.is_file().then_some(metadata)) {
                let mut named = OsString::from(format!("--extern={}=", self.crates[id].own_name));
                named.push(file);
                flags.push(named);
            }
            folders.extend(library.folders);
        }
        flags.extend(folders.into_iter().flat_map(|folder| ["-L".into(), folder.into()]));
        Ok(flags)
    }

    /// The text to hand over. The libraries keep their layout and comments if there is room.
    fn finish(&self, checked: &Checked, library_start: usize) -> Result<String> {
        let text = checked.silenced(library_start)?;
        if self.site.source_limit.is_none_or(|limit| text.len() as u64 <= limit.0) {
            return Ok(text);
        }
        let (solution, libraries) = text.split_at(library_start);
        Ok(solution.to_owned() + &Splice::new(libraries)?.compact())
    }

    fn is_hopeless(&self, text: &str, library_start: usize) -> Result<bool> {
        let Some(limit) = self.site.source_limit else { return Ok(false) };
        let largest = library_start.max(largest_item(&lex(&text[library_start..])?));
        Ok(largest as u64 > limit.0 + HOPELESS_EXCESS)
    }

    /// The crates in `text` that are of another edition than the bundle, and have not been mended.
    fn unmended(&self, linked: &Linked, text: &str) -> Result<Vec<Unmended<'_>>> {
        let mut parts = vec![(SOLUTION, 0..linked.library_start)];
        let is_newer = |id: &&CrateId| self.crates[**id].edition > self.edition();
        if linked.libraries.values().any(|id| is_newer(&id)) {
            for module in library_modules(&lex(text)?, linked.library_start) {
                let id = linked.libraries.get(module.name().unwrap_or_default());
                parts.extend(id.filter(is_newer).map(|&id| (id, module.bytes())));
            }
        }
        let unmended = parts.into_iter().map(|(id, bytes)| {
            let Crate { package, edition, .. } = &self.crates[id];
            Unmended { package, edition: *edition, bytes }
        });
        Ok(unmended.filter(|krate| krate.edition != self.edition()).collect())
    }

    /// The libraries of another edition than the bundle's in which rustc has found errors.
    fn rejected_for_edition(&self, checked: &Checked, linked: &Linked) -> Result<Vec<CrateId>> {
        let mut rejected = Vec::new();
        for module in library_modules(&lex(&checked.text)?, linked.library_start) {
            let mut errors = checked.diagnostics.iter().filter(|each| each.is_error);
            if errors.any(|error| error.is_within(&module.bytes()))
                && let Some(&id) = linked.libraries.get(module.name().unwrap_or_default())
                && self.crates[id].edition != self.edition()
            {
                rejected.push(id);
            }
        }
        Ok(rejected)
    }

    fn edition_note(&self, id: CrateId) -> Remark {
        let Crate { package, edition: Edition(own), .. } = &self.crates[id];
        let site = &self.site.name;
        let Edition(used) = self.edition();
        Remark::note(format!(
            "{package} is written in edition {own}, but {site} compiles it as {used}"
        ))
    }
}

/// A note if the solution calls the standard `dbg!`, which prints in a release build too.
fn leftover_dbg(text: &str, library_start: usize) -> Result<Option<Remark>> {
    if !text[..library_start].contains("dbg") {
        return Ok(None);
    }
    let tokens = lex(text)?;
    let is_replaced = tokens.anywhere(&|tokens, at| {
        tokens.is(at, "dbg") && (tokens.is(at - 2, "macro_rules") || tokens.is(at - 1, "as"))
    });
    let definitions = macro_definitions(&tokens);
    let mut calls = Vec::new();
    tokens.walk(&mut |tokens, at| {
        let bytes = tokens.bytes(at, at);
        if macro_call(tokens, at).is_some_and(|call| call.name == "dbg")
            && bytes.start < library_start
            && !definitions.iter().any(|definition| definition.bytes().contains(&bytes.start))
        {
            calls.push(tokens.bytes(at, at + 2));
        }
    });
    if is_replaced || calls.is_empty() {
        return Ok(None);
    }
    let first = text[calls[0].clone()].lines().next().unwrap_or_default();
    let others = match calls.len() - 1 {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let warning = Remark::warning(format!("the solution still has `{first}`{others}"));
    Ok(Some(warning.with_help("`dbg!` prints on the site too, which can cost the time limit")))
}
