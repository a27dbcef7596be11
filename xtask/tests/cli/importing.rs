//! Which imports are the same problem.

use crate::creating::{import, payload};
use crate::fixture::Folder;
use serde_json::json;

fn import_list(folder: &Folder, url: &str, titles: &[&str]) -> String {
    let list: Vec<_> = titles.iter().map(|title| payload(url, json!({"name": title}))).collect();
    folder.write("list.json", format!("[{}]", list.join(",")));
    folder.run("new --from list.json").gives(0, &[]).stdout
}

#[test]
fn problems_that_share_a_url_are_told_apart_by_title() {
    for (url, titles, names) in [
        ("https://codeforces.com/contest/9100/problems", ["A. X", "B. Y"], "cf-9100-a cf-9100-b"),
        ("https://oj.example/7/problems", ["A. X", "B. Y"], "oj-7-a oj-7-b"),
        ("https://oj.example/7", ["Sums", "Big Trees"], "oj-7 oj-7-big-trees"),
        ("https://oj.example/7", ["합", "나무"], "oj-7 oj-7-2"),
    ] {
        let folder = Folder::workspace_with_common();
        import_list(&folder, url, &titles);
        assert_eq!(folder.list("testdata").join(" "), names);
        let again = import_list(&folder, url, &[titles[1], titles[0]]);
        assert_eq!(again.matches("nothing was changed").count(), 2, "{again}");
    }
}

#[test]
fn a_lone_problem_is_known_under_another_title_only_if_nothing_tells_them_apart() {
    let folder = Folder::workspace_with_common();
    let url = "https://oj.example/7";
    folder.run(&format!("new --url {url} --title Mine")).gives(0, &[]);
    import(&folder, url, json!({"name": "Sums"})).gives(0, &["already here; added 1 sample"]);
    import(&folder, url, json!({"name": "합"})).gives(0, &["nothing was changed"]);
    let other = json!({"name": "Trees", "tests": [{"input": "1 2", "output": "3"}]});
    import(&folder, url, other).gives(0, &["created crates/oj-7-trees"]);

    import(&folder, "https://oj.example/8", json!({"name": "A. Sums"})).gives(0, &["created"]);
    import(&folder, "https://oj.example/8", json!({"name": "B. Sums"})).gives(0, &["oj-8-b"]);
}

#[test]
fn a_list_is_imported_only_if_all_of_it_can_be_read() {
    let folder = Folder::workspace_with_common();
    let good = payload("https://oj.example/1", json!({}));
    let crowded = payload("https://oj.example/2", json!({"tests": vec![json!({}); 10_001]}));
    for (list, flags, cause) in [
        ("[]".into(), "", "empty"),
        (format!("[{good}, 7]"), "", "item 2"),
        (format!("[{good}, {crowded}]"), "", "more than 10000 samples"),
        (format!("[{}0]", "0,".repeat(1000)), "", "more than 1000 problems"),
        (format!("[{good}, {good}]"), "mine", "cannot share one name"),
    ] {
        folder.write("list.json", list);
        folder.run(&format!("new --from list.json {flags}")).gives(2, &[cause, "help:"]);
    }
    assert_eq!(folder.list("crates"), ["common"]);
}

#[cfg(target_os = "linux")]
#[test]
fn json_of_many_small_values_takes_a_few_times_its_size() {
    let folder = Folder::workspace_with_common();
    let junk = r#"{"a":1},"#.repeat(1 << 18);
    folder.write("big.json", format!(r#"{{"name": "A", "languages": [{junk}0]}}"#));
    // As a tree, these 2 MiB take over 150 MiB.
    let here = folder.path(".");
    let tool = env!("CARGO_BIN_EXE_xtask");
    folder.write("import.sh", format!("cd {here:?}; exec {tool:?} new --from big.json >&2"));
    folder.case("tests/1", "", "");
    let line =
        "judge --tests tests --command 'sh import.sh' --memory-limit 100MiB --time-limit 60s";
    folder.run(line).gives(0, &["1 passed"]);
    assert_eq!(folder.list("crates"), ["a", "common"]);
}

#[test]
fn a_kattis_problem_is_compared_as_kattis_does() {
    let folder = Folder::workspace_with_common();
    let tests = json!({"tests": [{"input": "", "output": "  YES\n"}]});
    import(&folder, "https://open.kattis.com/problems/hello", tests).gives(0, &[]);
    folder.run("judge kattis-hello --command 'actor say=Yes'").gives(0, &["1 passed"]);
}

#[test]
fn a_workspaces_own_site_names_its_problems() {
    let folder = Folder::workspace_with_common();
    let site = "domains = ['oj.example']\nrust-version = '1.80'\nnames.'show/{id}' = 'club-{id}'";
    folder.append("Cargo.toml", &format!("[workspace.metadata.judge.sites.club]\n{site}"));
    import(&folder, "https://oj.example/a/show/7", json!({})).gives(0, &["crates/club-7"]);
    import(&folder, "https://oj.example/b/show/7?x", json!({})).gives(0, &["already here"]);
}

#[test]
fn an_archived_problem_is_found_and_keeps_its_name() {
    let folder = Folder::workspace_with_common();
    let url = "https://oj.example/7";
    import(&folder, url, json!({})).gives(0, &[]);
    folder.run("archive oj-7").gives(0, &[]);
    let whereabouts = ["oj-7 is archived, in archive/crates/oj-7", "archive --restore oj-7"];
    import(&folder, url, json!({})).gives(0, &whereabouts);
    folder.run(&format!("new --url {url}")).gives(2, &whereabouts);
    folder.run("new oj-7").gives(2, &whereabouts);
    import(&folder, "https://oj.example/p/7", json!({})).gives(0, &[]);
    assert_eq!(folder.list("crates"), ["common", "oj-7-2"]);
}

#[test]
fn samples_that_came_only_in_part_are_completed() {
    let folder = Folder::workspace_with_common();
    folder.write("testdata/oj-1/sample-1.out", "5\n");
    import(&folder, "https://oj.example/1", json!({})).gives(0, &["with 1 sample"]);
    assert_eq!(folder.read("testdata/oj-1/sample-1.in"), "5\n");

    folder.case("testdata/oj-2/sample-1", "mine", "mine");
    import(&folder, "https://oj.example/2", json!({})).gives(0, &["other samples"]);
    assert_eq!(folder.read("testdata/oj-2/sample-1.in"), "mine");
}

#[test]
fn a_list_asks_cargo_no_more_often_for_being_long() {
    let calls_for = |count: usize| {
        let folder = Folder::workspace_with_common();
        let cargo = which::which("cargo").unwrap();
        folder.script("bin/counted", &format!("echo $1 >> calls; exec {cargo:?} \"$@\""));
        let counted = folder.path("bin/counted");
        let folder = folder.env("CARGO", counted.to_str().unwrap());
        let list = (0..count).map(|number| payload(&format!("oj.example/{number}"), json!({})));
        folder.write("list.json", format!("[{}]", Vec::from_iter(list).join(",")));
        folder.run("new --from list.json").gives(0, &[]);
        folder.run("new --from list.json").gives(0, &["already here"]);
        assert_eq!(folder.list("testdata").len(), count);
        folder.read("calls").matches("metadata").count()
    };
    assert_eq!(calls_for(2), calls_for(12));
}

#[test]
fn an_old_task_that_comes_again_follows_the_running_contest() {
    let folder = Folder::workspace_with_common();
    let url = |contest| format!("https://atcoder.jp/contests/{contest}/tasks/abc9_b");
    import(&folder, &url("abc9"), json!({"name": "B - Echo"})).gives(0, &[]);
    import(&folder, &url("daily"), json!({"name": "C - Echo"}))
        .gives(0, &["is already here; set url"]);
    folder.run("set c").gives(0, &[&url("daily"), "C - Echo"]);
    import(&folder, &url("daily"), json!({"name": "C - Echo"})).gives(0, &["nothing was changed"]);
}

#[test]
fn the_first_problem_of_codeforces_has_one_name() {
    let folder = Folder::workspace_with_common();
    let url = |index| format!("https://codeforces.com/contest/7/problem/{index}");
    import(&folder, &url("0"), json!({"name": "A1. Echo"})).gives(0, &["cf-7-a1"]);
    import(&folder, &url("A1"), json!({"name": "A1. Echo"})).gives(0, &["nothing was changed"]);
    folder.run("set a1").gives(0, &[&url("A1")]);
}
