//! The tool as Cargo's wrapper of rustc. There it adds a site's cfgs, the checks and a deep stack,
//! and records what rustc has read.
//!
//! Cargo takes rustflags from only one of four places, so ours would replace the user's or be
//! replaced by them. What the wrapper adds comes last, and so holds whatever those say.

use super::records::{Records, Unit};
use super::{Cfgs, Profile};
use crate::workspace::{Workspace, cfg_declaration};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::SystemTime;
use std::{env, fs};
use xtask_judge::process::stack_link_argument;

/// Holds the [`Wrapper`], and so tells the tool that it is one.
const ORDERS: &str = "XTASK_RUSTC_WRAPPER";

/// Asked for once, since the system gives another path after the tool has been rebuilt.
static TOOL: LazyLock<Option<PathBuf>> = LazyLock::new(|| env::current_exe().ok());

#[derive(Serialize, Deserialize)]
pub(super) struct Wrapper {
    cfgs: Cfgs,
    profile: Profile,
    /// The wrapper that the user's environment names, such as sccache. Ours calls it in turn.
    inner: Option<OsString>,
    folder: PathBuf,
    pub records: Records,
}

/// Does rustc's work and exits, if Cargo started this process as the wrapper.
pub(crate) fn serve_if_wrapper() {
    let Ok(orders) = env::var(ORDERS) else {
        LazyLock::force(&TOOL);
        return;
    };
    let serve = || serde_json::from_str::<Wrapper>(&orders)?.compile(&Call::of_this_process());
    std::process::exit(serve().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        1
    }));
}

impl Wrapper {
    /// Cargo does not see what is added, so each kind of build has a target folder of its own. So
    /// has each workspace, since Cargo takes two clones that share a folder for one.
    pub(crate) fn new(workspace: &Workspace, profile: Profile, cfgs: &Cfgs) -> Self {
        let kind = (&workspace.root, cfgs, profile.checks(), profile.linking());
        let name = format!("{:08x}", super::inputs::digest(kind) >> 32);
        let folder = workspace.output_folder("built").join(name);
        Self {
            cfgs: cfgs.clone(),
            profile,
            inner: env::var_os("RUSTC_WRAPPER").filter(|wrapper| !wrapper.is_empty()),
            records: Records(folder.join("records")),
            folder,
        }
    }

    pub(crate) fn apply(&self, cargo: &mut Command) -> Result<()> {
        cargo.env("CARGO_TARGET_DIR", &self.folder).env("CARGO_BUILD_BUILD_DIR", &self.folder);
        cargo.env("RUSTC_WRAPPER", TOOL.as_ref().context("cannot find the tool's own file")?);
        // The records go by content already, and have no checksum that Cargo could compare.
        cargo.env("CARGO_UNSTABLE_CHECKSUM_FRESHNESS", "false");
        cargo.env("CARGO_BUILD_FINGERPRINT", "mtime");
        cargo.env(ORDERS, serde_json::to_string(self)?);
        Ok(())
    }

    /// Gives rustc's exit code.
    fn compile(&self, call: &Call) -> Result<i32> {
        let mut rustc = command(self.inner.iter().chain(&call.words));
        for cfg in self.cfgs.each() {
            rustc.args(["--cfg", cfg]);
            // One declaration would turn the check on, and a compiler before 1.80 has none.
            if call.value("--check-cfg").is_some() {
                rustc.args(["--check-cfg", &cfg_declaration(cfg)]);
            }
        }
        rustc.args(self.profile.checks());
        if call.links_executable() {
            rustc.args(self.profile.linking()).args(stack_link_argument(&call.target()?));
        }

        let unit = call.unit();
        let status = rustc.status();
        let status = status.with_context(|| format!("cannot run {:?}", rustc.get_program()))?;
        if let Some(unit) = unit {
            self.records.write(&unit).context("cannot record what rustc has read")?;
        }
        status.code().with_context(|| format!("rustc ended with {status}"))
    }
}

/// What Cargo asks of the wrapper.
struct Call {
    /// rustc, perhaps behind the user's wrapper for the workspace, and then its arguments.
    words: Vec<OsString>,
    /// The same, with those that Cargo has put in a file because they were too long.
    arguments: Vec<String>,
}

impl Call {
    fn of_this_process() -> Self {
        let words: Vec<_> = env::args_os().skip(1).collect();
        let mut arguments = Vec::new();
        for word in words.iter().map(|word| word.to_string_lossy()) {
            match word.strip_prefix('@').and_then(|file| fs::read_to_string(file).ok()) {
                Some(lines) => arguments.extend(lines.lines().map(String::from)),
                None => arguments.push(word.into()),
            }
        }
        Self { words, arguments }
    }

    fn value(&self, flag: &str) -> Option<&str> {
        self.arguments.windows(2).find(|pair| pair[0] == flag).map(|pair| pair[1].as_str())
    }

    fn joined_value(&self, prefix: &str) -> Option<&str> {
        self.arguments.iter().find_map(|argument| argument.strip_prefix(prefix))
    }

    /// Cargo also names the type when it only asks rustc about itself.
    fn links_executable(&self) -> bool {
        self.value("--crate-type") == Some("bin") && self.value("--out-dir").is_some()
    }

    /// Enough of its name to choose a linker's argument by.
    fn target(&self) -> Result<String> {
        if let Some(target) = self.value("--target") {
            return Ok(target.into());
        }
        // Only on Windows does the argument depend on the toolchain.
        if !cfg!(windows) {
            return Ok(xtask_judge::process::OWN_TARGET.into());
        }
        let is_program = |word: &&OsString| !word.to_string_lossy().starts_with(['-', '@']);
        let about = command(self.words.iter().take_while(is_program)).arg("-vV").output()?;
        let about = String::from_utf8_lossy(&about.stdout);
        Ok(about.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default().into())
    }

    /// `None` for a question, and for a downloaded crate, which never changes.
    fn unit(&self) -> Option<Unit<'_>> {
        if is_downloaded() || !self.joined_value("--emit=")?.contains("dep-info") {
            return None;
        }
        let crate_name = self.value("--crate-name")?;
        let suffix = self.joined_value("extra-filename=").unwrap_or_default();
        Some(Unit {
            crate_name,
            is_executable: self.links_executable(),
            depfile: Path::new(self.value("--out-dir")?).join(format!("{crate_name}{suffix}.d")),
            started: SystemTime::now(),
        })
    }
}

/// Whether the crate at hand lies in Cargo's store of those from registries and from Git.
fn is_downloaded() -> bool {
    let Some(package) = env::var_os("CARGO_MANIFEST_DIR") else { return false };
    let usual = || Some(env::home_dir()?.join(".cargo"));
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(usual);
    let is_in =
        |store| home.as_ref().is_some_and(|home| Path::new(&package).starts_with(home.join(store)));
    is_in("registry") || is_in("git")
}

fn command<'a>(mut words: impl Iterator<Item = &'a OsString>) -> Command {
    let mut command = Command::new(words.next().cloned().unwrap_or_default());
    command.args(words).env_remove(ORDERS);
    command
}
