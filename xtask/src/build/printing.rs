//! Noticing how a solution prints, where that can explain a failure.

use std::path::Path;
use xtask_syntax::inspect::words;

/// Whether the source asks for one of the cfgs, and prints to stderr.
pub(crate) fn prints_under(source: &Path, cfgs: &[impl AsRef<str>]) -> bool {
    let text = std::fs::read_to_string(source).unwrap_or_default();
    cfgs.iter().any(|cfg| text.contains(cfg.as_ref()) && is_conditional(&text, cfg.as_ref()))
}

fn is_conditional(source: &str, cfg: &str) -> bool {
    let words = words(source);
    words.contains(&cfg) && calls_macro(&words, &["eprint", "eprintln", "dbg"])
}

/// `println!` goes out at once and an `Io` is buffered, so their lines change places.
pub(crate) fn mixes_outputs(source: &Path) -> bool {
    std::fs::read_to_string(source).is_ok_and(|text| is_mixed(&text))
}

fn is_mixed(source: &str) -> bool {
    let words = words(source);
    let uses_macro = calls_macro(&words, &["print", "println"]);
    let calls_write = words.windows(2).any(|pair| pair[0] == "." && pair[1].starts_with("write"));
    uses_macro && calls_write && words.contains(&"Io")
}

fn calls_macro(words: &[&str], names: &[&str]) -> bool {
    words.windows(2).any(|pair| names.contains(&pair[0]) && pair[1] == "!")
}

#[cfg(test)]
mod tests {
    use super::{is_conditional, is_mixed};

    #[test]
    fn a_cfg_counts_only_in_code_that_prints_to_stderr() {
        assert!(is_conditional("#[cfg(not(atcoder))] eprintln!(\"{n}\");", "atcoder"));
        assert!(!is_conditional("// https://atcoder.jp\neprintln!(\"{n}\");", "atcoder"));
        assert!(!is_conditional("#[cfg(atcoder)] use fast::read;", "atcoder"));
    }

    #[test]
    fn only_printing_both_ways_counts() {
        let check =
            |body: &str| is_mixed(&format!("fn main() {{ let mut io = Io::stdio(); {body} }}"));
        assert!(check("io.write_line(1); if x { println!(\"2\") }"));
        assert!(!check("println!(\"{}\", io.read::<u8>())"));
        assert!(!check("io.write_line(1); eprintln!(\"println!\"); // println!()\n"));
    }
}
