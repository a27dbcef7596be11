//! Telling when a solution fails to compile for want of a well-known crate.

use super::Built;
use crate::model::{Hint, MissingCrate};
use crate::workspace::Problem;

/// Packages that solutions use on any site, since they can be bundled.
const WELL_KNOWN: [&str; 3] = ["ac-library-rs", "proconio", "itertools"];
/// How rustc starts its errors for an import, a path and an `extern crate` that lead nowhere.
const UNRESOLVED: [&str; 3] = ["error[E0432]", "error[E0433]", "error[E0463]"];

/// Names the first crate that rustc missed, if it is well known or the problem's site has it.
pub fn missing_crate(built: &Built, problem: &Problem) -> Option<Hint> {
    let Built::Failed(errors) = built else {
        return None;
    };
    let site = &problem.site;
    let known = || WELL_KNOWN.into_iter().chain(site.provides.iter().map(String::as_str));
    let package = errors.lines().filter_map(unresolved_crate).find_map(|missed| {
        known().find(|package| library_name(package) == missed && !problem.depends_on(package))
    })?;
    Some(Hint::AddDependency(Box::new(MissingCrate {
        problem: problem.name.clone(),
        package: package.into(),
        version: site.crate_versions.get(package).cloned(),
    })))
}

/// The first word of the path that such an error quotes.
fn unresolved_crate(line: &str) -> Option<&str> {
    let message = UNRESOLVED.iter().find_map(|start| line.strip_prefix(start))?;
    message.split('`').nth(1)?.split("::").next()
}

/// What source code calls the package.
fn library_name(package: &str) -> String {
    if package == "ac-library-rs" { "ac_library".into() } else { package.replace('-', "_") }
}
