//! Asking Clippy what an older compiler lacks. It knows since when each standard item is stable.

use super::{Diagnostic, Invocation, diagnostic, executable, temporary_folder};
use anyhow::Result;
use std::fs;
use xtask_base::rust::Version;

const LINT: &str = "clippy::incompatible_msrv";

impl Invocation {
    /// The uses of the standard library that `version` would reject. `None` without Clippy.
    pub(crate) fn too_new_for(
        &self,
        version: Version,
        source: &str,
    ) -> Result<Option<Vec<Diagnostic>>> {
        let clippy = self.compiler.path.with_file_name(executable("clippy-driver"));
        if !clippy.is_file() {
            return Ok(None);
        }
        let folder = temporary_folder()?;
        fs::write(folder.path().join("clippy.toml"), format!("msrv = \"{version}\"\n"))?;
        let mut command = self.command(&clippy, source, folder.path())?;
        command.args(["--emit=metadata", "--error-format=json", "--cap-lints=allow"]);
        command.args(["--force-warn", LINT]).env("CLIPPY_CONF_DIR", folder.path());
        let output = self.cancel.output(&mut command)?;
        let mut lints = diagnostic::parse(&output.stderr);
        lints.retain(|lint| lint.code == LINT);
        Ok(output.status.success().then_some(lints))
    }
}
