//! What takes a real terminal. Each test has a tmux server of its own.

use crate::fixture::{Folder, Ran, SUM, eventually, lacks};
use std::process::Command;

/// A session with one pane, in the folder and the environment that the tool would get.
struct Terminal<'a>(&'a Folder);

impl<'a> Terminal<'a> {
    fn start(folder: &'a Folder, program: &str) -> Self {
        let terminal = Self(folder);
        terminal.tmux(&["-f", "/dev/null", "new-session", "-d", program]).gives(0, &[]);
        terminal
    }

    fn tmux(&self, arguments: &[&str]) -> Ran {
        let tool = self.0.command("");
        let mut tmux = Command::new("tmux");
        tmux.args(["-S", "socket"]).args(arguments).current_dir(self.0.path(""));
        tmux.envs(tool.get_envs().filter_map(|(name, value)| Some((name, value?))));
        Ran::of(tmux.env_remove("TMUX").env_remove("CARGO_TARGET_DIR"))
    }

    #[track_caller]
    fn type_and_await(&self, keys: &str, text: &str) {
        self.tmux(&["send-keys", "-l", "--", keys]).gives(0, &[]);
        let screen = || self.tmux(&["capture-pane", "-p", "-J"]).stdout;
        assert!(eventually(|| screen().contains(text)), "`{text}` is not in:\n{}", screen());
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
fn inside_tmux_a_bundle_reaches_its_clipboard() {
    if lacks("tmux") {
        return;
    }
    let folder = Folder::workspace();
    folder.problem("sum", "", SUM);
    for program in ["clip.exe", "pbcopy", "wl-copy", "xclip", "xsel"] {
        folder.script(&format!("bin/{program}"), "exit 1");
    }
    let terminal = Terminal::start(&folder, "sh");
    terminal.type_and_await("xtask bundle sum --copy --no-verify\n", "not verified");
    assert_eq!(terminal.tmux(&["show-buffer"]).stdout, SUM);
}

#[test]
fn zsh_completes_a_problem_and_a_path_after_an_equals_sign() {
    if lacks("tmux") || lacks("zsh") {
        return;
    }
    let folder = Folder::workspace();
    folder.problem("summing", "", SUM);
    let terminal = Terminal::start(&folder, "zsh -f");
    let setup =
        "autoload compinit; compinit -u -D; source <(xtask completions zsh); echo $((6 * 7))";
    terminal.type_and_await(&format!("{setup}\n"), "\n42");
    terminal.type_and_await("xtask judge su\t", "judge summing");
    terminal.type_and_await("--tests=testd\t", "--tests=testdata/");
}

#[test]
fn accept_asks_about_each_wrong_answer() {
    if lacks("tmux") {
        return;
    }
    let folder = crate::accepting::workspace();
    folder.case("testdata/p/zero", "0\n", "0 0\n");
    let terminal = Terminal::start(&folder, "sh");
    let tool = env!("CARGO_BIN_EXE_xtask");
    terminal.type_and_await(&format!("'{tool}' accept; echo status=$?\n"), "[y/N]");
    terminal.type_and_await("y\n", "0 0");
    terminal.type_and_await("\n", "status=1");
    let verdicts = folder.run("judge --format json").column("verdict");
    assert_eq!(verdicts, "AC WA");
}
