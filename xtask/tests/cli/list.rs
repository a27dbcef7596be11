//! `list`.

use crate::fixture::{Ran, SUM};
use crate::naming::contest;
use serde_json::json;
use unicode_width::UnicodeWidthStr;

#[test]
fn it_takes_names_and_gives_json() {
    let folder = contest();
    let settings = "title = 'A/\"B\"'\nurl = 'https://oj.example/1'\ntime-limit = '500ms'";
    folder.problem("boj-1008", settings, SUM);
    folder.example("boj-1008", "rivals/brute", SUM);
    folder.example("boj-1008", "jury/gen", SUM);
    folder.write("crates/boj-1008/jury/input.shape", "");
    let rows = folder.run("list 1008 'abc*' --format json").gives(0, &[]).json();
    let path = |name| folder.path(name).canonicalize().unwrap();
    let first = json!({
        "type": "problem", "problem": "boj-1008", "title": "A/\"B\"", "url": "https://oj.example/1",
        "folder": path("crates/boj-1008"), "tests": path("testdata/boj-1008"),
        "time_limit_ms": 500.0, "memory_limit_kib": 262_144, "cases": 1,
        "jury": ["gen", "shape"], "rivals": ["brute"],
    });
    assert_eq!(rows[0], first);
    let names: Vec<_> = rows.iter().map(|row| &row["problem"]).collect();
    assert_eq!(names, ["boj-1008", "abc096-c", "abc096-d"]);
}

#[test]
fn the_table_fits_the_terminal() {
    let folder = contest();
    folder.problem("boj-1008", "title = '숨바꼭질과 아주 길고 긴 제목'", SUM);
    for rival in ["bidirectional", "closed-form", "dijkstra"] {
        folder.example("boj-1008", &format!("rivals/{rival}"), SUM);
    }
    let table = |columns: usize| {
        Ran::of(folder.command("list 1008").env("COLUMNS", columns.to_string()))
            .gives(0, &[])
            .stdout
    };
    for columns in [8, 25, 45, 60, 80] {
        let table = table(columns);
        assert!(table.lines().all(|line| line.width() <= columns), "{columns}:\n{table}");
        assert!(table.contains("boj-1008"));
    }
    assert!(table(80).contains("bidirectional"));
    assert!(table(200).contains("긴 제목") && table(200).contains("dijkstra"));
}
