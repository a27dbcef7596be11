//! Commands cut short, such as `j` for `judge`.
//!
//! clap can do this only at every level, where it would take the problem in `add c gen` for `case`.

use anyhow::Result;
use std::ffi::OsString;
use xtask_base::error::fixable;

/// Each of these wins over another command that starts alike.
const FAVOURED: [&str; 1] = ["stress"];

/// Spells out the command among the program's arguments. What fits no command is left to clap.
pub(crate) fn expand(mut words: Vec<OsString>, tool: &clap::Command) -> Result<Vec<OsString>> {
    let place = if words.get(1).is_some_and(|word| word == "help") { 2 } else { 1 };
    let Some(start) = words.get(place).and_then(|word| word.to_str()) else { return Ok(words) };
    if start.is_empty() || tool.find_subcommand(start).is_some() {
        return Ok(words);
    }
    let commands = tool.get_subcommands().filter(|command| !command.is_hide_set());
    let names = commands.map(clap::Command::get_name);
    let mut names: Vec<_> = names.filter(|name| name.starts_with(start)).collect();
    if names.iter().any(|name| FAVOURED.contains(name)) {
        names.retain(|name| FAVOURED.contains(name));
    }
    match names[..] {
        [] => {}
        [name] => words[place] = name.into(),
        ref several => {
            let cause = format!("`{start}` could be `{}`", several.join("` or `"));
            return Err(fixable(cause, "type more of the command"));
        }
    }
    Ok(words)
}
