//! Where `bundle -o` may write.

use crate::fixture::{Folder, SUM};
use crate::interrupted_writes::visible_files;
use std::os::unix::fs::symlink;

fn workspace() -> Folder {
    let folder = Folder::workspace();
    folder.problem("sum", "", SUM);
    folder.problem("other", "", "mod part; fn main() {}");
    folder.write("crates/other/src/part.rs", "");
    folder
}

#[test]
fn a_bundle_goes_nowhere_that_would_harm_the_workspace() {
    let folder = workspace();
    symlink("testdata/sum/small.in", folder.path("link.rs")).unwrap();
    symlink("crates/typo/x.rs", folder.path("dangling.rs")).unwrap();
    for snippet in ["linked", "named", "child"] {
        folder.write(&format!("snippets/{snippet}.rs"), "");
    }
    symlink("../../../snippets/linked.rs", folder.path("crates/other/src/linked.rs")).unwrap();
    let modules = "mod linked; #[cfg(test)] #[path = \"../../../snippets/named.rs\"] mod named;";
    folder.append("crates/other/src/main.rs", modules);
    folder.write("snippets/named.rs", "mod child;");
    folder.run("bundle sum --no-verify").gives(0, &[]);
    let before = visible_files(&folder);
    for (file, reason) in [
        ("crates/typo/x.rs", "stops Cargo"),
        ("missing/../crates/typo/x.rs", "stops Cargo"),
        ("testdata/sum/small.in", "among the cases"),
        ("testdata/other/new.out", "among the cases"),
        ("link.rs", "among the cases"),
        ("dangling.rs", "leads nowhere"),
        ("crates/other/src/part.rs", "source files"),
        ("snippets/linked.rs", "source files"),
        ("snippets/named.rs", "source files"),
        ("snippets/child.rs", "source files"),
        ("crates/sum/build.rs", "source files"),
        ("crates/sum/rivals/new.rs", "source files"),
        ("Cargo.lock", "own files"),
        ("crates/sum/Cargo.toml", "own files"),
        (".cargo/config", "own files"),
        ("archive/crates/old/src/main.rs", "own files"),
        ("crates", "is a folder"),
    ] {
        folder.run(&format!("bundle sum --no-verify -o {file}")).gives(2, &[file, reason]);
        assert_eq!(visible_files(&folder), before, "{file}");
    }
    assert_eq!(folder.list("crates"), ["other", "sum"]);
}

#[test]
fn a_bundle_replaces_an_older_one_and_goes_through_a_link_or_a_device() {
    let folder = workspace();
    folder.write("crates/sum/submit.rs", "older");
    folder.write("kept/real.txt", "older");
    symlink("kept/real.txt", folder.path("link.rs")).unwrap();
    for (file, place) in [
        ("crates/sum/submit.rs", "crates/sum/submit.rs"),
        ("link.rs", "kept/real.txt"),
        ("crates/typo/../../new/a.rs", "new/a.rs"),
    ] {
        folder.run(&format!("bundle sum --no-verify -o {file}")).gives(0, &[]);
        assert_eq!(folder.read(place), SUM);
    }
    assert!(folder.path("link.rs").is_symlink() && !folder.path("crates/typo").exists());
    assert_eq!(folder.run("bundle sum --no-verify -o /dev/stdout").gives(0, &[]).stdout, SUM);
}
