//! Which template a new problem's main starts from.

use super::Blueprint;
use super::dependencies::names;
use crate::terminal;
use crate::workspace::templates::{self, PROCONIO, STANDALONE};
use crate::workspace::{Site, Workspace};
use anyhow::Result;
use std::sync::Once;
use toml_edit::DocumentMut;

const USUAL: &str = "main.rs";

/// `manifest` has all the problem's dependencies. It says, once, what the site's rules mean for it.
pub(super) fn choose(
    workspace: &Workspace,
    site: &Site,
    blueprint: &Blueprint,
    manifest: &DocumentMut,
) -> Result<&'static str> {
    static MENTIONED: Once = Once::new();
    let standalone = workspace.settings.standalone_for(site);
    if blueprint.is_standalone || standalone == Some(true) {
        return Ok(STANDALONE);
    }
    let is_edited = templates::is_edited(&workspace.root, USUAL, &site.name)?;
    let settings = &blueprint.settings;
    let uses_stdio = settings.input_file.is_none() && settings.output_file.is_none();
    // `proconio` reads all of its input at once, unless it is told otherwise.
    let suits_proconio = names(manifest, "proconio") && uses_stdio && !settings.is_interactive();

    let mut libraries = workspace.users_packages().filter(|member| names(manifest, &member.name));
    let uncited =
        libraries.find(|member| site.cites_sources && workspace.repository_of(member).is_none());
    let template = if is_edited {
        USUAL
    } else if suits_proconio {
        PROCONIO
    } else if uncited.is_some() && standalone.is_none() {
        STANDALONE
    } else {
        USUAL
    };

    if let Some(library) = uncited {
        MENTIONED.call_once(|| {
            let rule = format!(
                "{} demands the URL of each pasted library, and `{}` has none",
                site.name, library.name
            );
            if template == USUAL {
                terminal::warning(format!(
                    "{rule}, so a solution that uses it cannot be bundled yet"
                ));
            } else {
                terminal::note(format!("{rule}, so main.rs starts without it"));
            }
            terminal::help(format!("to use it, {}", workspace.how_to_cite()));
        });
    }
    Ok(template)
}
