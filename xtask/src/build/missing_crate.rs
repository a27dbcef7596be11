//! Telling when a solution fails to compile for want of a well-known crate, of one of its features,
//! or of a library of the workspace.

use crate::workspace::cargo::Kind;
use crate::workspace::{Problem, Requirement, Source, Workspace};
use std::collections::BTreeSet;
use xtask_base::text;
use xtask_judge::Hint;
use xtask_syntax::inspect;

/// Packages that solutions use on any site, since they can be bundled.
const WELL_KNOWN: [&str; 3] = ["ac-library-rs", "proconio", "itertools"];
/// How rustc starts its errors for an import, a path and an `extern crate` that lead nowhere.
const UNRESOLVED: [&str; 3] = ["error[E0432]", "error[E0433]", "error[E0463]"];

/// Gives the one command that adds all that rustc missed, as the problem's site has it.
pub(crate) fn missing_crates(
    errors: &str,
    problem: &Problem,
    workspace: &Workspace,
) -> Option<Hint> {
    let site = &problem.site;
    let mut known = site.provides.clone();
    let members = workspace.users_packages().filter(|package| package.name != problem.name);
    let libraries = members.filter(|package| package.targets.iter().any(|it| it.is(Kind::Lib)));
    let others = libraries.map(|package| package.name.as_str()).chain(WELL_KNOWN);
    let others =
        BTreeSet::from_iter(others.filter(|name| site.provided(name).is_none())).into_iter();
    known.extend(others.map(|name| Requirement { name: name.into(), ..Requirement::default() }));
    known.retain(|package| is_lacking(problem, package));

    let blamed: BTreeSet<_> = errors.lines().flat_map(unresolved_names).collect();
    let is_blamed = |package: &Requirement| blamed.contains(library_name(package).as_str());
    if !known.iter().any(is_blamed) {
        return None;
    }
    // After a glob import that leads nowhere, rustc keeps quiet about other paths.
    let Source::Target(main) = &problem.main.source else { return None };
    let source = std::fs::read_to_string(&main.src_path).unwrap_or_default();
    let words = inspect::words(&source);
    known.retain(|package| is_blamed(package) || only_starts_paths(&words, &library_name(package)));

    let command = Requirement::command_to_add(&known, &problem.name);
    let mut advice = format!("add what is missing with `{command}`");
    for effect in known.iter().filter_map(|package| workspace.effect_of_pinning(package)) {
        advice += &format!("\n{effect}");
    }
    let usual = workspace.settings.dependencies_for(site);
    if usual.is_empty() && known.iter().all(|package| site.provided(&package.name).is_some()) {
        let names: Vec<_> = known.iter().map(|package| package.name.as_str()).collect();
        let key = format!("sites.{}.dependencies", site.name);
        let command = text::set_command("--workspace", &key, &names.join(","));
        advice += &format!("\nnew problems get the same after `{command}`");
    }
    Some(Hint::AddDependencies(advice))
}

/// Whether the manifest lacks the crate, or one of the features that the site gives it.
fn is_lacking(problem: &Problem, package: &Requirement) -> bool {
    match problem.dependencies.iter().find(|own| package.names(&own.name)) {
        Some(own) => package.features.iter().any(|feature| !own.features.contains(feature)),
        None => true,
    }
}

/// The first word of each path that such an error quotes.
fn unresolved_names(line: &str) -> impl Iterator<Item = &str> {
    let message = UNRESOLVED.iter().find_map(|start| line.strip_prefix(start)).unwrap_or_default();
    message.split('`').skip(1).step_by(2).filter_map(|path| path.split("::").next())
}

/// If so, the name is no module that the source declares or imports.
fn only_starts_paths(words: &[&str], name: &str) -> bool {
    let mut mentions = words.windows(3).filter(|around| around[1] == name).peekable();
    mentions.peek().is_some() && mentions.all(|around| around[0] != "::" && around[2] == "::")
}

/// What source code calls the package.
fn library_name(package: &Requirement) -> String {
    if package.names("ac-library-rs") {
        "ac_library".into()
    } else {
        package.name.replace('-', "_")
    }
}
