//! `set`.

use crate::fixture::{Folder, SUM};

const MANIFEST: &str = "crates/sum/Cargo.toml";

fn sum(settings: &str) -> Folder {
    let folder = Folder::workspace();
    folder.problem("sum", settings, SUM);
    folder
}

#[test]
fn comments_order_and_line_ends_are_kept() {
    let folder = sum("time-limit = '1s' # tight\n# why\ncompare = 'tokens' # beside\ntitle = 'T'");
    let saved = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let before = folder.read(MANIFEST);
    folder.write(MANIFEST, saved(&before));
    folder.run("set sum time-limit=3s compare= ignore-case=true 'url=a \"b\" # c'").gives(0, &[]);
    let expected = before.replace("'1s'", "\"3s\"").replace("compare = 'tokens' ", "")
        + "ignore-case = true\nurl = 'a \"b\" # c'\n";
    assert_eq!(folder.read(MANIFEST), saved(&expected));
    let shown = folder.run("set").gives(0, &[]).stdout;
    assert_eq!(shown, "time-limit=3s\ntitle=T\nignore-case=true\nurl='a \"b\" # c'\n");
}

#[test]
fn a_list_keeps_its_comments_and_dotted_keys_their_order() {
    let folder = sum("");
    let root = folder.read("Cargo.toml");
    let with = |list: &str, version: &str| {
        format!(
            "{root}\n[workspace.metadata.judge]\nsites.cses.rust-version = '1.80'\n{list}\n\
             # the club\nsites.boj.rust-version = {version}\nsites.cses.edition = '2021'\n"
        )
    };
    let old = "dependencies = [ # mine\n  # fast\n  'a', # first\n  'b', # second\n  # end\n]";
    let new = "dependencies = [ # mine\n    \"c\",\n    # fast\n    \"a\", # first\n    # second\n    # end\n]";
    folder.write("Cargo.toml", with(old, "'1.70'"));
    folder.run("set --workspace dependencies=c,a sites.boj.rust-version=1.75").gives(0, &[]);
    assert_eq!(folder.read("Cargo.toml"), with(new, "\"1.75\""));

    folder.run("set --workspace dependencies=").gives(0, &[]);
    for comment in ["# mine", "# fast", "# first", "# second", "# end"] {
        assert!(folder.read("Cargo.toml").contains(comment), "{comment}");
    }
}

#[test]
fn a_wrong_key_or_value_changes_nothing() {
    let folder = sum("");
    let before = [folder.read(MANIFEST), folder.read("Cargo.toml")];
    for (pairs, complaint) in [
        ("sum title=Fine time-limt=3s", "did you mean `time-limit`?"),
        ("sum time-limt=", "did you mean `time-limit`?"),
        ("sum time-limit=soon", "soon"),
        ("sum ignore-case=maybe", "true or false"),
        ("sum site=atcodr", "did you mean `atcoder`?"),
        ("sum reference=brute", "no rival named `brute`"),
        ("sum time-limit 3s", "is not KEY=VALUE"),
        ("time-limit", "time-limit=VALUE"),
        ("--workspace sites.atcoder.rust-version=new", "new"),
        ("--workspace time-limit=1s", "no key named `time-limit`"),
    ] {
        folder.run(&format!("set {pairs}")).gives(2, &[complaint]);
    }
    assert_eq!([folder.read(MANIFEST), folder.read("Cargo.toml")], before);
}

#[test]
fn broken_settings_can_be_mended_one_by_one() {
    let folder = sum("time-limit = 'soon'\nmemry-limit = '1GiB'");
    folder.append("Cargo.toml", "[workspace.metadata.judge]\neditr = 'vi'\n");
    folder.run("set --workspace editr= sites.club.domains=a.example,b.example").gives(0, &[]);
    let shown = folder.run("set --workspace").gives(0, &[]).stdout;
    assert_eq!(shown, "sites.club.domains=a.example,b.example\n");
    folder.run("set sum time-limit=1s").gives(0, &["warning", "memry-limit"]);
    folder.run("set sum memry-limit= site=club title=true").gives(0, &[]);
    folder.run("list").gives(0, &["true"]);
}

#[test]
fn a_hint_gives_the_command_that_mends_it() {
    let folder = sum("");
    folder.case("testdata/sum/small", "1 2\n", "\n3\n");
    let ran = folder.run("judge").gives(1, &[]);
    let command = ran.field("hint:").split('`').nth(1).unwrap();
    assert_eq!(command, "xtask set sum compare=tokens");
    folder.run(command.trim_start_matches("xtask ")).gives(0, &[]);
    folder.run("judge").gives(0, &["1 passed"]);
}
