//! Comparing outputs with answers, and the hints at what went wrong.

use crate::fixture::{Folder, SUM};

#[test]
fn letter_case_gets_a_hint_and_can_be_ignored_in_any_mode() {
    let folder = Folder::with_case("", "YES\n");
    folder.act("say=Yes", "").is("WA", "--ignore-case");
    for mode in ["lines", "tokens", "exact", "float:1e-6"] {
        folder.act("say=Yes", &format!("--ignore-case --compare {mode}")).is("AC", "");
    }
    folder.act("say=Yep", "--ignore-case").is("WA", "expected YES, got Yep");
}

#[test]
#[cfg_attr(windows, ignore = "needs Cargo")]
fn the_ignore_case_key_does_what_the_flag_does() {
    let folder = Folder::workspace();
    folder.problem("p", "ignore-case = true", SUM);
    folder.write("testdata/p/small.out", "YES");
    folder.run("judge p --command 'actor say=yes'").gives(0, &["1 passed"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs Cargo")]
fn with_compare_none_runs_are_unchecked_and_a_bundle_is_still_made() {
    let folder = Folder::workspace();
    folder.problem("any", "compare = \"none\"", "fn main() { println!(\"other\") }");
    folder.run("judge any").gives(2, &["UNCHECKED", "other", "`compare` is \"none\""]);
    folder.run("bundle any").gives(0, &["fn main", "run on 1 case but no output checked"]);
    folder.run("judge any --command 'actor abort'").gives(1, &["RE"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs wc")]
fn carriage_returns_never_give_a_false_verdict() {
    let line = "x".repeat(100_000);
    Folder::with_case(format!("{line}\r\nend"), "100004\n")
        .run("judge --tests tests --command 'wc -c'")
        .gives(0, &["1 passed"]);
    let folder = Folder::with_case("", "a\rb\n");
    folder.write("same", "a\rb\n");
    folder.act("'say-file=$HERE/same'", "").is("AC", "");
    #[cfg(unix)]
    {
        folder.write("equal.sh", "cmp -s \"$2\" \"$3\"");
        folder.act("'say-file=$HERE/same'", "--checker 'sh equal.sh'").is("AC", "");
    }
}

#[test]
fn what_a_web_page_or_an_old_editor_left_in_a_case_is_named() {
    let check = |answer: &[u8], said: &str, hint: &str| {
        Folder::with_case("", answer).act(&format!("say={said}"), "").is("WA", hint);
    };
    check(b"\xBF\xB9\n", "예", "not UTF-8");
    check(b"\x82\xCD\x82\xA2\n", "はい", "not UTF-8");
    check(b"1\r\n\x1A", "1", "Ctrl-Z");
    check(b"1&nbsp;2\n", "1", "`&nbsp;`");
}

#[test]
fn a_solution_that_opens_a_file_is_told_of_the_flags_that_provide_it() {
    let folder = Folder::with_case("7\n", "7\n");
    folder.act("say-file=input.txt", "").is("RE", "--input-file");
    folder.act("say-file=input.txt", "--input-file input.txt").is("AC", "");
    folder.act("save-input=out.txt", "--output-file out.txt").is("AC", "");
    folder.run("judge --tests tests --command actor --input-file ../x").gives(2, &["plain file"]);
}

#[test]
fn the_line_that_names_an_exception_is_in_the_message_however_many_frames_follow() {
    let folder = Folder::with_case("", "");
    let frames = "\tat Main.f(Main.java:1)\n".repeat(50);
    folder.write("trace", format!("Exception in thread \"main\" java.lang.Oops: why\n{frames}"));
    folder.act("grumble-files '$HERE/trace' exit=1", "").is("RE", "java.lang.Oops: why");
}

#[test]
#[cfg(unix)]
fn java_without_a_heap_limit_gets_a_hint_when_it_passes_the_memory_limit() {
    let folder = Folder::with_case("", "");
    folder.script("bin/java", "exec actor hoard");
    let judge = |command| {
        folder.run(&format!("judge --tests tests --memory-limit 32MiB --command '{command}'"))
    };
    judge("java Main").gives(1, &["MLE", "-Xmx16m"]);
    assert!(!judge("java -Xmx1g Main").gives(1, &["MLE"]).stdout.contains("hint"));
}
