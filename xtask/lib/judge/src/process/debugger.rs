//! Starting a program under gdb or lldb, stopped at the top of `main`.

use super::{Program, find_program};
use anyhow::Result;
use std::path::Path;
use xtask_base::error::fixable;
use xtask_base::text;

#[derive(Clone, Copy)]
enum Debugger {
    Gdb,
    Lldb,
}

/// The debugger's own command. The program gets `stdin` on every `run` inside it.
pub fn under_debugger(program: &Program, stdin: Option<&Path>) -> Result<Program> {
    let mut choices = [Debugger::Gdb, Debugger::Lldb];
    if !cfg!(target_os = "linux") {
        choices.reverse();
    }
    let Some(debugger) = choices.into_iter().find(|debugger| is_installed(debugger.name())) else {
        return Err(fixable("there is no debugger on the PATH", "install gdb or lldb"));
    };
    // Rust's wrappers teach a debugger to print a `Vec` or a `String`. On Windows rustup has
    // files of their names, which only fail.
    let wrapper = format!("rust-{}", debugger.name());
    let has_wrapper = !cfg!(windows) && is_installed(&wrapper);
    let mut call = Program::new(if has_wrapper { &wrapper } else { debugger.name() });
    let stdin = stdin.map(|path| text::quote(&path.to_string_lossy()));
    for command in debugger.opening_commands(stdin) {
        call = call.arg(debugger.command_flag()).arg(command);
    }
    call = match debugger {
        Debugger::Gdb => call.arg("--quiet"),
        Debugger::Lldb => call.arg("--"),
    };
    Ok(call.arg(program.executable()))
}

impl Debugger {
    fn name(self) -> &'static str {
        match self {
            Self::Gdb => "gdb",
            Self::Lldb => "lldb",
        }
    }

    fn command_flag(self) -> &'static str {
        match self {
            Self::Gdb => "-ex",
            Self::Lldb => "--one-line",
        }
    }

    /// They redirect stdin, stop at a panic, and run as far as `main`.
    fn opening_commands(self, stdin: Option<String>) -> Vec<String> {
        let (redirect, rest) = match self {
            Self::Gdb => ("set args <", ["break rust_panic", "start"].as_slice()),
            Self::Lldb => (
                "settings set target.input-path",
                [
                    "breakpoint set --name rust_panic",
                    "breakpoint set --func-regex ^[a-z0-9_]+::main(::h[0-9a-f]+)?$",
                    "run",
                ]
                .as_slice(),
            ),
        };
        let redirect = stdin.map(|path| format!("{redirect} {path}"));
        redirect.into_iter().chain(rest.iter().map(|command| command.to_string())).collect()
    }
}

fn is_installed(name: &str) -> bool {
    find_program(name).is_some()
}
