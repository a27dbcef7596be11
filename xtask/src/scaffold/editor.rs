//! Opening new problems with the command in the workspace's setting `editor`.

use crate::terminal;
use crate::workspace::Workspace;
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};
use xtask_base::cancel::Cancel;
use xtask_base::text::show_path;

/// How long one command holds up the next. An editor that lasts longer has opened its file by then.
const PATIENCE: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(10);

/// Runs the commands one after another, beside the imports, so that they open in order.
pub(crate) struct Editor(Sender<Command>);

impl Editor {
    pub(crate) fn start<'s>(scope: &'s Scope<'s, '_>, cancel: &'s Cancel) -> Self {
        let (sender, commands) = mpsc::channel();
        scope.spawn(move || {
            while let Ok(mut command) = cancel.receive(&commands) {
                if let Some(ended) = run_detached(&mut command).transpose() {
                    mention_failure(&command, ended);
                }
            }
        });
        Self(sender)
    }

    pub(crate) fn open(&self, workspace: &Workspace, file: &Path) {
        if let Some(command) = command(workspace, file) {
            _ = self.0.send(command);
        }
    }
}

/// Gives the editor the terminal, and waits for it, as `vim` needs.
pub(crate) fn open_in_terminal(workspace: &Workspace, file: &Path) {
    if let Some(mut command) = command(workspace, file) {
        let ended = command.status();
        mention_failure(&command, ended);
    }
}

fn command(workspace: &Workspace, file: &Path) -> Option<Command> {
    let (program, arguments) = workspace.settings.editor.split_first()?;
    // On Windows `code` is a batch file, which the standard library does not find by that name.
    let found = which::which_in(program, std::env::var_os("PATH"), &workspace.root);
    let mut command = Command::new(found.unwrap_or_else(|_| program.into()));
    command.args(arguments).arg(file).current_dir(&workspace.root);
    Some(command)
}

/// `None` if it is still running.
fn run_detached(command: &mut Command) -> io::Result<Option<ExitStatus>> {
    // Ctrl-C on the listener must not close the editor.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let mut child: Child =
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(POLL);
    }
    thread::spawn(move || child.wait());
    Ok(None)
}

fn mention_failure(command: &Command, ended: io::Result<ExitStatus>) {
    let reason = match ended {
        Ok(status) if status.success() => return,
        Ok(status) => status.to_string(),
        Err(error) => error.to_string(),
    };
    let program = show_path(command.get_program().as_ref());
    terminal::warning(format!("the editor `{program}` failed: {reason}"));
    terminal::help("check `editor` under [workspace.metadata.judge] in the root Cargo.toml");
}
