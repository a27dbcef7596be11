//! One crate as one text: its module files and included files inlined, and its tests gone.

mod branches;
mod cfg;
mod extent;
pub(crate) mod features;
mod file;
mod include;

pub(crate) use cfg::Cfg;
pub(crate) use file::read_source;

use crate::refusal::refuse;
use crate::{Crate, Script, Site};
use anyhow::{Result, ensure};
use branches::{Branches, Need};
use include::{Inclusion, Variables};
use std::path::{Path, PathBuf};
use xtask_base::text::show_path;
use xtask_syntax::{
    Attribute, Item, ItemKind, Position, Splice, Tokens, attribute_at, attributes_from, item_at,
    items, lex, macro_call,
};

/// Files nested deeper than this must be including each other.
const MOST_DEPTH: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Solution,
    /// It also loses its docs and its lint levels.
    Library,
    /// Only its files are wanted, so nothing is switched off.
    Surveyed,
}

pub(crate) struct Loaded {
    pub text: String,
    pub cfg: Cfg,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

pub(crate) fn load(krate: &Crate, script: &Script, site: &Site, role: Role) -> Result<Loaded> {
    let mut loader = Loader::new(Variables { krate, script }, Some(site), role);
    let text = loader.module_file(&krate.root, parent(&krate.root))?.unwrap_or_default();
    Ok(Loaded { text, cfg: loader.cfg, files: loader.files })
}

/// The files that the crate with this root reads, up to any that cannot be read.
pub fn files_of(root: &Path, package_folder: &Path) -> Vec<PathBuf> {
    let krate = &Crate { folder: package_folder.to_owned(), ..Crate::default() };
    let script = &Script::default();
    let mut loader = Loader::new(Variables { krate, script }, None, Role::Surveyed);
    _ = loader.module_file(root, parent(root));
    loader.files
}

struct Loader<'a> {
    variables: Variables<'a>,
    cfg: Cfg,
    /// With what the site sets. Its own tests stay as they are written, unless they fail.
    cfg_on_site: Cfg,
    role: Role,
    files: Vec<PathBuf>,
    depth: usize,
}

impl<'a> Loader<'a> {
    fn new(variables: Variables<'a>, site: Option<&Site>, role: Role) -> Self {
        let Variables { krate, script } = variables;
        let cfg = Cfg::new(&krate.features, &script.cfgs);
        let cfg_on_site = site.map_or_else(|| cfg.clone(), |site| cfg.on(site));
        Self { variables, cfg, cfg_on_site, role, files: Vec::new(), depth: 0 }
    }

    /// `None` if the whole file is for tests. `children` is the folder of its `mod x;` files.
    fn module_file(&mut self, path: &Path, children: &Path) -> Result<Option<String>> {
        self.file(path, &read_source(path)?, children)
    }

    fn file(&mut self, path: &Path, text: &str, children: &Path) -> Result<Option<String>> {
        ensure!(self.depth < MOST_DEPTH, "{} includes itself", show_path(path));
        self.files.push(path.to_owned());
        let mut splice = Splice::new(text).map_err(|error| file::place(&error, text, path))?;
        let tokens = splice.tokens.clone();
        let is_library_root = self.depth == 0 && self.role == Role::Library;
        for attribute in attributes_from(&tokens, 0).iter().filter(|each| each.is_inner) {
            if self.switches_off(attribute) {
                return Ok(None);
            }
            // In a module, `no_std` and its like mean nothing.
            if is_library_root && !attribute.meta.is(0, "cfg") {
                splice.cut(attribute.bytes.clone());
            }
        }
        let folders = Folders { modules: children.to_owned(), paths: parent(path).to_owned() };
        self.depth += 1;
        let mut branches = Branches::default();
        if self.role != Role::Surveyed && text.contains("cfg") {
            branches = Branches::of(&tokens, &self.cfg_on_site);
        }
        let mut inliner = Inliner { loader: self, splice, folder: parent(path), folders, branches };
        let visited = inliner.code(&tokens);
        let text = inliner.splice.finish();
        self.depth -= 1;
        visited.map(|()| Some(text))
    }

    /// Whether the code that the attribute governs is not to be compiled.
    fn switches_off(&self, attribute: &Attribute) -> bool {
        let meta = &attribute.meta;
        let is_test = meta.end() == 1 && meta.is_any(0, &["test", "bench"]);
        let fails = meta.is(0, "cfg") && holds(attribute, &self.cfg_on_site) == Some(false);
        (is_test || fails) && self.role != Role::Surveyed
    }

    fn is_needless(&self, attribute: &Attribute) -> bool {
        match attribute.meta.word(0) {
            _ if attribute.meta.is(1, "::") => false,
            Some("cfg") => holds(attribute, &self.cfg) == Some(true),
            Some("cfg_attr") => holds(attribute, &self.cfg) == Some(false),
            Some("path") => true,
            Some("doc" | "warn" | "deny" | "forbid" | "must_use") => self.role == Role::Library,
            _ => false,
        }
    }
}

/// Whether the condition of a `cfg` or a `cfg_attr` does.
fn holds(attribute: &Attribute, cfg: &Cfg) -> Option<bool> {
    cfg.decide(attribute.meta.inside(1)?.arguments().first()?)
}

/// Where a module's children live.
struct Folders {
    /// For `mod x;`.
    modules: PathBuf,
    /// For `#[path = "..."] mod x;`.
    paths: PathBuf,
}

/// The files that a module's attributes name.
#[derive(Default)]
struct Paths {
    /// Those that the site will choose among, each after its condition.
    conditional: Vec<(String, String)>,
    otherwise: Option<String>,
}

/// What a macro's brackets hold.
#[derive(Clone, Copy, PartialEq)]
enum MacroPart {
    Rules,
    /// Here a doc comment is an argument, which the macro may turn into anything.
    Arguments,
}

/// Edits one file.
struct Inliner<'a, 'b> {
    loader: &'a mut Loader<'b>,
    splice: Splice<'a>,
    /// The file's own, where `include!` looks.
    folder: &'a Path,
    folders: Folders,
    branches: Branches,
}

impl Inliner<'_, '_> {
    fn code(&mut self, tokens: &Tokens) -> Result<()> {
        let mut at = 0;
        while at < tokens.end() {
            at = self.step(tokens, at)?;
        }
        Ok(())
    }

    /// Deals with what starts at `start`, and gives the position after it.
    fn step(&mut self, tokens: &Tokens, start: Position) -> Result<Position> {
        if let Some(attribute) = attribute_at(tokens, start).filter(|each| each.is_inner) {
            self.attribute(&attribute)?;
            return Ok(attribute.end);
        }
        let attributes = attributes_from(tokens, start);
        let at = attributes.last().map_or(start, |last| last.end);
        if attributes.iter().any(|attribute| self.loader.switches_off(attribute)) {
            let Some(end) = extent::governed_end(tokens, at) else {
                return Ok(extent::least_governed_end(tokens, at));
            };
            self.splice.cut_with_comments(tokens.bytes(start, end - 1));
            return Ok(end);
        }
        for attribute in &attributes {
            self.attribute(attribute)?;
        }
        if tokens.is_any(at, &["pub", "mod"])
            && let Some(module) = item_at(tokens, start)
            && module.kind == ItemKind::Module
        {
            self.module(&module)?;
            return Ok(start + module.tokens.end());
        }
        if let Some(end) = self.include(tokens, at)? {
            return Ok(end);
        }
        match tokens.inside(at) {
            Some(_) if tokens.is_stringified(at) => {}
            Some(inside) if tokens.is(at - 3, "macro_rules") => {
                self.macro_part(inside, MacroPart::Rules)?;
            }
            Some(inside) if macro_call(tokens, at - 2).is_some() => {
                self.macro_part(inside, MacroPart::Arguments)?;
            }
            Some(inside) => self.code(inside)?,
            None => {}
        }
        Ok(at + 1)
    }

    fn attribute(&mut self, attribute: &Attribute) -> Result<()> {
        if self.loader.is_needless(attribute) {
            self.splice.cut(attribute.bytes.clone());
            return Ok(());
        }
        self.macro_part(&attribute.meta, MacroPart::Arguments)
    }

    /// Nothing is known about what a macro does with its tokens, so no code is cut from them. But no
    /// file is inlined for code that is switched off.
    fn macro_part(&mut self, tokens: &Tokens, part: MacroPart) -> Result<()> {
        let mut switched_off = 0..0;
        for at in tokens.positions() {
            if let Some(attribute) = attribute_at(tokens, at)
                && self.loader.switches_off(&attribute)
            {
                switched_off = at..extent::least_governed_end(tokens, attribute.end);
            }
            let bytes = tokens.bytes(at, at);
            let is_doc_comment = tokens.is(at, "#") && self.splice.text[bytes.clone()] != *"#";
            if is_doc_comment && part == MacroPart::Rules && self.loader.role == Role::Library {
                self.splice.cut(bytes);
            } else if switched_off.contains(&at) {
                continue;
            } else if tokens.is(at, "mod")
                && tokens.is(at + 2, ";")
                && !self.branches.is_dead(bytes.start)
                && let Some(name) = tokens.word(at + 1)
                && let Ok(Some(body)) = self.module_body(name, None)
            {
                self.splice.replace(tokens.bytes(at + 2, at + 2), &body);
            } else if let Some(inside) = tokens.inside(at)
                && !tokens.is_stringified(at)
            {
                self.macro_part(inside, part)?;
            } else {
                self.include(tokens, at)?;
            }
        }
        Ok(())
    }

    fn module(&mut self, module: &Item) -> Result<()> {
        let name = module.name().unwrap_or_default();
        let paths = self.paths(module);
        let Some(body) = module.body() else { return self.inline_module(module, name, paths) };
        if module.attributes().iter().any(|attribute| self.loader.switches_off(attribute)) {
            self.splice.cut_with_comments(module.bytes());
            return Ok(());
        }
        let folder = match paths.otherwise {
            Some(path) => self.folders.paths.join(path),
            None => self.folders.modules.join(file_stem(name)),
        };
        let inner = Folders { modules: folder.clone(), paths: folder };
        let outer = std::mem::replace(&mut self.folders, inner);
        let visited = self.code(body);
        self.folders = outer;
        visited
    }

    fn paths(&self, module: &Item) -> Paths {
        let path_in = |meta: &Tokens| if meta.is(0, "path") { meta.string(2) } else { None };
        let mut paths = Paths::default();
        for attribute in module.attributes() {
            if let Some(path) = path_in(&attribute.meta) {
                paths.otherwise = Some(path);
            } else if attribute.meta.is(0, "cfg_attr")
                && let Some(parts) = attribute.meta.inside(1).map(Tokens::arguments)
                && let Some(path) = parts.iter().skip(1).find_map(path_in)
            {
                let condition = self.splice.text[parts[0].extent()].to_owned();
                match self.loader.cfg_on_site.decide(&parts[0]) {
                    Some(true) => paths.otherwise = Some(path),
                    Some(false) => {}
                    None => paths.conditional.push((condition, path)),
                }
            }
            if paths.otherwise.is_some() {
                break;
            }
        }
        paths
    }

    fn inline_module(&mut self, module: &Item, name: &str, paths: Paths) -> Result<()> {
        let body = self.module_body(name, paths.otherwise.as_deref());
        if !paths.conditional.is_empty() {
            let variants = self.module_variants(module, paths.conditional, body.ok().flatten())?;
            self.splice.replace(module.bytes(), &variants);
            return Ok(());
        }
        let end = module.bytes().end;
        match body {
            Ok(Some(body)) => self.splice.replace(end - ";".len()..end, &body),
            Ok(None) => self.splice.cut_with_comments(module.bytes()),
            // The site may not want the missing file either, and says so if it does.
            Err(error) if error.is::<std::io::Error>() && module.attribute("cfg").is_some() => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// The braces and content of the module in a file, or `None` if it is only for tests.
    fn module_body(&mut self, name: &str, path: Option<&str>) -> Result<Option<String>> {
        let folder = self.folders.modules.join(file_stem(name));
        let text = match path.map(|path| self.folders.paths.join(path)) {
            Some(file) => self.loader.module_file(&file, parent(&file))?,
            None if folder.join("mod.rs").is_file() => {
                self.loader.module_file(&folder.join("mod.rs"), &folder)?
            }
            None => self.loader.module_file(&folder.with_extension("rs"), &folder)?,
        };
        Ok(text.map(|text| format!(" {{\n{}\n}}", text.trim_end())))
    }

    /// One copy of a module for each file that the site's platform might choose.
    fn module_variants(
        &mut self,
        module: &Item,
        conditional: Vec<(String, String)>,
        otherwise: Option<String>,
    ) -> Result<String> {
        let header = self.splice.text[module.bytes()].trim_end_matches(';');
        let mut text = String::new();
        let mut earlier = Vec::new();
        for (condition, path) in conditional {
            if let Some(body) = self.module_body("", Some(&path))? {
                let unless = earlier.join(", ");
                text += &format!("#[cfg(all({condition}, not(any({unless}))))]\n{header}{body}\n");
            }
            earlier.push(condition);
        }
        if let Some(body) = otherwise {
            text += &format!("#[cfg(not(any({})))]\n{header}{body}", earlier.join(", "));
        }
        Ok(text)
    }

    /// Inlines the `include!` or the like whose name is at `at`, and gives the position after it.
    fn include(&mut self, tokens: &Tokens, at: Position) -> Result<Option<Position>> {
        let Some((inclusion, first)) =
            include::find(tokens, at, self.folder, self.loader.variables)
        else {
            return Ok(None);
        };
        let mut last = at + 2;
        let need = self.branches.need(tokens, at, self.splice.text);
        let text = match inclusion {
            Inclusion::Expression(code) => code,
            Inclusion::Text(_) if need == Need::Needless => r#""""#.into(),
            Inclusion::Bytes(_) if need == Need::Needless => r#"b"""#.into(),
            Inclusion::Code(_) if need == Need::Needless => "unreachable!()".into(),
            Inclusion::Text(path) | Inclusion::Bytes(path)
                if need == Need::Unknown && self.loader.role == Role::Solution =>
            {
                return Err(refuse(
                    format!(
                        "{} would be pasted, though a `cfg!` may switch its use off",
                        show_path(&path)
                    ),
                    "put `#[cfg(…)]` on the code in place of `cfg!`, or include the file inside the branch",
                ));
            }
            Inclusion::Text(path) => {
                self.loader.files.push(path.clone());
                format!("{:?}", file::as_text(&file::read_bytes(&path)?, &path)?)
            }
            Inclusion::Bytes(path) => {
                self.loader.files.push(path.clone());
                format!("b\"{}\"", file::read_bytes(&path)?.escape_ascii())
            }
            Inclusion::Code(path) => {
                let code = self.loader.file(&path, &read_source(&path)?, parent(&path))?;
                let code = code.unwrap_or_default();
                if is_expression(&code)? {
                    format!("({}\n)", code.trim_end())
                } else {
                    if tokens.is(last + 1, ";") {
                        last += 1;
                    }
                    format!("{}\n", code.trim_end())
                }
            }
        };
        self.splice.replace(tokens.bytes(first, last), &text);
        Ok(Some(last + 1))
    }
}

fn is_expression(code: &str) -> Result<bool> {
    let tokens = lex(code)?;
    let is_part_of_expression = |item: &Item| match item.kind {
        ItemKind::Unknown => true,
        ItemKind::MacroCall => !code[item.bytes()].ends_with([';', '}']),
        _ => false,
    };
    Ok(items(&tokens).iter().any(is_part_of_expression))
}

fn file_stem(module: &str) -> &str {
    module.trim_start_matches("r#")
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
