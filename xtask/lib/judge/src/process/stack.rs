//! A deep stack for Rust programs, on the systems where only the linker can give one.

/// 256 MiB, by a part of the target's name.
const LINK_ARGUMENTS: [(&str, &str); 3] = [
    ("windows-msvc", "-Clink-arg=/STACK:268435456"),
    ("windows-gnu", "-Clink-arg=-Wl,--stack,268435456"),
    ("apple-darwin", "-Clink-arg=-Wl,-stack_size,0x10000000"),
];

/// Enough of the name of the tool's own target to choose the argument by.
pub const OWN_TARGET: &str = if cfg!(target_env = "msvc") {
    "pc-windows-msvc"
} else if cfg!(windows) {
    "pc-windows-gnu"
} else if cfg!(target_os = "macos") {
    "apple-darwin"
} else {
    "unknown-linux"
};

/// The argument with which rustc gives an executable for this target a deep stack, if it takes one.
pub fn stack_link_argument(target: &str) -> Option<&'static str> {
    LINK_ARGUMENTS.iter().find(|(system, _)| target.contains(system)).map(|&(_, flag)| flag)
}

#[cfg(test)]
mod tests {
    use super::stack_link_argument as argument;

    #[test]
    fn each_linker_is_asked_in_its_own_words() {
        assert_eq!(argument("x86_64-pc-windows-msvc"), Some("-Clink-arg=/STACK:268435456"));
        assert_eq!(argument("x86_64-pc-windows-gnu"), Some("-Clink-arg=-Wl,--stack,268435456"));
        assert_eq!(argument("aarch64-apple-darwin"), Some("-Clink-arg=-Wl,-stack_size,0x10000000"));
        assert_eq!(argument("x86_64-unknown-linux-gnu"), None);
    }
}
