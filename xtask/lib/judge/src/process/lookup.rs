//! Finding a program by its name, as the system's shell would.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

/// How cmd.exe, and the Microsoft Store's stand-in for Python, say that there is no such program.
pub(super) const WINDOWS_NOT_FOUND: i32 = 9009;
/// Python's own installer for Windows makes only the last two.
const PYTHONS: [&str; 3] = ["python3", "python", "py"];

/// The program that a name on the PATH, or a path, stands for. Links are not followed: the Store's
/// programs are links of a kind that cannot be.
pub fn find_program(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    let name = name.as_ref();
    let mut found = which::which_all(name).ok()?;
    if !cfg!(windows) {
        return found.next();
    }
    found.find(|file| windows_can_start(file) && !(is_python(name) && is_store_stub(file)))
}

/// The name under which the standard library starts what a shell would start. That differs only
/// on Windows, where the library finds no batch file by its bare name.
pub(super) fn resolve(name: OsString) -> OsString {
    if !cfg!(windows) {
        return name;
    }
    let mut found = find_program(&name);
    if found.is_none() && is_python(&name) {
        found = PYTHONS.into_iter().find_map(find_program);
    }
    found.map_or(name, PathBuf::into_os_string)
}

/// `which` also finds what only a shell can open, such as `main.js`.
fn windows_can_start(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default();
    ["com", "exe", "bat", "cmd"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

fn is_python(name: &OsStr) -> bool {
    PYTHONS.iter().any(|&python| name == python)
}

/// Windows comes with a `python3` that only advertises the Store. A Python from the Store has the
/// same path, so it takes a run to tell them apart.
fn is_store_stub(file: &Path) -> bool {
    let finds_nothing = || {
        let output = Command::new(file).arg("--version").output();
        output.is_ok_and(|output| output.status.code() == Some(WINDOWS_NOT_FOUND))
    };
    file.parent().is_some_and(|folder| folder.ends_with("WindowsApps")) && finds_nothing()
}
