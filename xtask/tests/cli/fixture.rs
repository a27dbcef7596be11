//! Throwaway folders, and running the tool in them.

use serde_json::Value;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Prints the sum of the numbers in its input.
pub(crate) const SUM: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", input.split_whitespace().map(|n| n.parse::<i32>().unwrap()).sum::<i32>());
}
"#;

/// Holds `fixtures/actor.rs` as the program `actor`, and is put on the tool's PATH.
static BIN: LazyLock<PathBuf> = LazyLock::new(|| {
    let bin = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bin");
    fs::create_dir_all(&bin).unwrap();
    let staging = tempfile::tempdir_in(&bin).unwrap();
    let name = format!("actor{}", std::env::consts::EXE_SUFFIX);
    // Under Wine there is no rustc, so the actor comes ready made.
    if let Some(built) = std::env::var_os("XTASK_TEST_ACTOR") {
        fs::copy(built, staging.path().join(&name)).unwrap();
    } else {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/actor.rs");
        let mut rustc = Command::new("rustc");
        rustc.args([source, "-O", "--edition=2024"]).current_dir(&staging);
        assert!(rustc.status().unwrap().success());
    }
    fs::rename(staging.path().join(&name), bin.join(&name)).unwrap();
    std::path::absolute(bin).unwrap()
});

/// A time limit that is soon over. Under Wine the wall clock is judged, and a start is slow.
pub(crate) const QUICK: &str = if cfg!(windows) { "--time-limit 1s" } else { "--time-limit 100ms" };

/// How the message of a TLE names its clock.
pub(crate) fn clock() -> &'static str {
    if is_wine() { "wall-clock" } else { "CPU time" }
}

/// Wine reports no CPU time, and no memory once a process has ended.
pub(crate) fn is_wine() -> bool {
    cfg!(windows) && std::env::var_os("WINEPREFIX").is_some()
}

/// Ends a test that this machine cannot run. In CI, where nothing may be missing, it fails.
#[track_caller]
pub(crate) fn skip(reason: &str) {
    const NO_SKIPS: &str = "XTASK_TEST_NO_SKIPS";
    assert!(std::env::var_os(NO_SKIPS).is_none(), "{reason}, and {NO_SKIPS} is set");
    let thread = std::thread::current();
    // Unlike `eprintln!`, this is shown for a test that passes.
    _ = writeln!(std::io::stderr(), "skipped {}: {reason}", thread.name().unwrap_or_default());
}

/// Whether a program is missing, so that the test must end. See [`skip`].
#[track_caller]
pub(crate) fn lacks(program: &str) -> bool {
    // macOS has stand-ins for `javac` and `g++`, which only say how to install them.
    let works = || Command::new(program).arg("--version").output().unwrap().status.success();
    let is_there = which::which(program).is_ok() && (!cfg!(target_os = "macos") || works());
    if !is_there {
        skip(&format!("`{program}` is not installed"));
    }
    !is_there
}

pub(crate) struct Folder {
    root: TempDir,
    environment: Vec<(&'static str, String)>,
}

impl Folder {
    pub(crate) fn new() -> Self {
        let root = tempfile::Builder::new().prefix("my problems ").tempdir().unwrap();
        let folder = Self { root, environment: Vec::new() };
        fs::create_dir(folder.path(".tmp")).unwrap();
        folder
    }

    /// With one case, `tests/1`.
    pub(crate) fn with_case(input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.case("tests/1", input, answer);
        folder
    }

    pub(crate) fn workspace() -> Self {
        let folder = Self::new();
        folder.write("Cargo.toml", "[workspace]\nmembers = [\"crates/*\"]\nresolver = \"2\"\n");
        folder
    }

    /// A workspace with a copy of `common`, which the templates use.
    pub(crate) fn workspace_with_common() -> Self {
        let folder = Self::workspace();
        folder.manifest("common", "");
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/common/src");
        for entry in walkdir::WalkDir::new(&sources).into_iter().map(Result::unwrap) {
            if let Ok(text) = fs::read(entry.path()) {
                let name = entry.path().strip_prefix(&sources).unwrap().display();
                folder.write(&format!("crates/common/src/{name}"), text);
            }
        }
        folder
    }

    pub(crate) fn env(mut self, name: &'static str, value: &str) -> Self {
        self.environment.push((name, value.into()));
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name.replace('/', std::path::MAIN_SEPARATOR_STR))
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// An executable shell script.
    #[cfg(unix)]
    pub(crate) fn script(&self, name: &str, body: &str) {
        // Another test's fork could hold a file that we write open, and it could then not be run.
        self.write(".script", format!("#!/bin/sh\n{body}\n"));
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        let mut install = Command::new("install");
        assert!(install.arg(self.path(".script")).arg(self.path(name)).status().unwrap().success());
    }

    pub(crate) fn append(&self, name: &str, more: &str) {
        self.write(name, self.read(name) + more);
    }

    #[track_caller]
    pub(crate) fn read(&self, name: &str) -> String {
        match fs::read_to_string(self.path(name)) {
            Ok(text) => text,
            Err(error) => panic!("cannot read {name}: {error}"),
        }
    }

    /// The file's text, once some program has written a whole line to it.
    #[track_caller]
    pub(crate) fn await_line(&self, name: &str) -> String {
        let has_line = || fs::read(self.path(name)).is_ok_and(|text| text.contains(&b'\n'));
        assert!(eventually(has_line), "nothing was written to {name}");
        self.read(name)
    }

    /// Whether the actor whose id is in this file still runs.
    #[cfg(unix)]
    pub(crate) fn is_running(&self, name: &str) -> bool {
        is_alive(&self.read(name))
    }

    /// Windows soon gives an id to another process, so this asks if the file is still open.
    #[cfg(windows)]
    pub(crate) fn is_running(&self, name: &str) -> bool {
        use std::os::windows::fs::OpenOptionsExt;
        assert!(!self.read(name).is_empty(), "no id was written to {name}");
        File::options().read(true).share_mode(0).open(self.path(name)).is_err()
    }

    /// The names in a folder, sorted.
    #[track_caller]
    pub(crate) fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap().map(Result::unwrap);
        let mut names: Vec<_> = entries.map(|e| e.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub(crate) fn case(&self, stem: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
        self.write(&format!("{stem}.in"), input);
        self.write(&format!("{stem}.out"), answer);
    }

    /// `more` follows the `[package]` table.
    pub(crate) fn manifest(&self, name: &str, more: &str) {
        let head = format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"");
        self.write(&format!("crates/{name}/Cargo.toml"), format!("{head}\n{more}\n"));
    }

    /// A problem whose one case, `small`, asks for the sum of 1 and 2.
    pub(crate) fn problem(&self, name: &str, settings: &str, main: &str) {
        self.manifest(name, &format!("[package.metadata.judge]\n{settings}"));
        self.write(&format!("crates/{name}/src/main.rs"), main);
        self.case(&format!("testdata/{name}/small"), "1 2\n", "3\n");
    }

    /// Writes and registers `file`, such as `rivals/slow`.
    pub(crate) fn example(&self, problem: &str, file: &str, source: &str) {
        let stem = file.rsplit('/').next().unwrap();
        let entry = format!("[[example]]\nname = \"{problem}-{stem}\"\npath = \"{file}.rs\"\n");
        self.append(&format!("crates/{problem}/Cargo.toml"), &entry);
        self.write(&format!("crates/{problem}/{file}.rs"), source);
    }

    /// The tool with the words of `line`, where `$HERE` is this folder.
    pub(crate) fn command(&self, line: &str) -> Command {
        let here = self.root.path().to_str().unwrap();
        let words = shlex::split(line).unwrap().into_iter().map(|word| word.replace("$HERE", here));
        let tool = std::path::absolute(env!("CARGO_BIN_EXE_xtask")).unwrap();
        let mut command = Command::new(&tool);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::arg0(&mut command, "xtask");
        command.args(words).current_dir(here).stdin(Stdio::null());
        for name in ["BROWSER", "CARGO_PKG_NAME", "CARGO_TARGET_DIR", "CLICOLOR_FORCE", "NO_COLOR"]
        {
            command.env_remove(name);
        }
        let path = std::env::var("PATH").unwrap();
        let folders = [self.path("bin"), BIN.clone(), tool.parent().unwrap().into()]
            .into_iter()
            .chain(std::env::split_paths(&path));
        command.env("PATH", std::env::join_paths(folders).unwrap());
        command.env("XDG_CACHE_HOME", self.path(".cache"));
        command
            .env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, self.path(".tmp"))
            .envs(self.environment.clone());
        command
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(line))
    }

    /// Judges the actor on `tests/`, and gives the only row.
    pub(crate) fn act(&self, steps: &str, flags: &str) -> Row {
        let line = format!("judge --tests tests --command \"actor {steps}\" {flags}");
        let ran = self.run(&format!("{line} --format json"));
        let [row] = &ran.rows()[..] else { panic!("{ran:#?}") };
        row.clone()
    }

    /// Leaves the tool running, with all its output going to the file `.log`.
    pub(crate) fn start(&self, line: &str) -> Running {
        let log = File::create(self.path(".log")).unwrap();
        Running(self.command(line).stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap())
    }

    #[track_caller]
    pub(crate) fn await_log(&self, text: &str, times: usize) {
        let arrived = eventually(|| self.read(".log").matches(text).count() >= times);
        assert!(arrived, "`{text}` is not {times} times in:\n{}", self.read(".log"));
    }
}

/// Killed when dropped.
pub(crate) struct Running(pub Child);

impl Running {
    pub(crate) fn signal(&self, name: &str) {
        assert!(kill(name, &self.0.id().to_string()));
    }

    /// Waits for the tool to end. `None` if a signal ended it.
    #[track_caller]
    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        assert!(eventually(|| self.0.try_wait().unwrap().is_some()), "the tool did not end");
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub(crate) fn is_alive(pid: &str) -> bool {
    let pid = pid.trim();
    assert!(pid.parse::<u32>().is_ok(), "`{pid}` is not a process id");
    kill("0", pid)
}

fn kill(signal: &str, pid: &str) -> bool {
    let script = format!("kill -{signal} {pid}");
    Command::new("sh").args(["-c", &script]).output().unwrap().status.success()
}

/// Whether `condition` comes true. The wait is long, since a busy machine is no failure.
pub(crate) fn eventually(mut condition: impl FnMut() -> bool) -> bool {
    let started = Instant::now();
    while started.elapsed() < Duration::from_secs(60) {
        if condition() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    false
}

#[derive(Debug)]
pub(crate) struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Self { status: output.status.code(), stdout, stderr }
    }

    /// Asserts the exit status, and that each text is somewhere in the output.
    #[track_caller]
    pub(crate) fn gives(self, status: i32, texts: &[&str]) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, Some(status), "\n{all}");
        for text in texts {
            assert!(all.contains(text), "`{text}` is not in:\n{all}");
        }
        self
    }

    /// What follows a label such as `rerun:` in the report.
    #[track_caller]
    pub(crate) fn field(&self, label: &str) -> &str {
        let value = self.stdout.lines().find_map(|line| line.trim().strip_prefix(label));
        value.unwrap_or_else(|| panic!("{self:#?}")).trim()
    }

    pub(crate) fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub(crate) fn rows(&self) -> Vec<Row> {
        self.json().into_iter().filter(|row| row["type"] == "case").map(Row).collect()
    }

    /// One field of each row, joined by spaces.
    pub(crate) fn column(&self, key: &str) -> String {
        let cell = |row: &Row| row.0[key].as_str().unwrap_or("null").to_owned();
        self.rows().iter().map(cell).collect::<Vec<_>>().join(" ")
    }
}

/// One case of `--format json`.
#[derive(Clone, Debug)]
pub(crate) struct Row(pub Value);

impl Row {
    /// Asserts the verdict, and that the message holds `text`.
    #[track_caller]
    pub(crate) fn is(self, verdict: &str, text: &str) -> Self {
        let message = self.0["message"].as_str().unwrap_or_default();
        assert!(self.0["verdict"] == verdict && message.contains(text), "{}", self.0);
        self
    }

    pub(crate) fn number(&self, key: &str) -> f64 {
        self.0[key].as_f64().unwrap()
    }
}

pub(crate) fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
