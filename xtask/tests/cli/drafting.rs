//! `draft`: what it writes, what it leaves alone, and where it gets the page.

use crate::fixture::Folder;

const PAGE: &str = r"<html><body><div>Home Contests Help</div>
<h3>Problem Statement</h3><p>Add up the weights of some crates.</p>
<h3>Input</h3>
<p>The first line contains an integer \(n\) (\(1 \le n \le 2 \cdot 10^5\)).</p>
<p>The second line contains <var>n</var> integers \(w_1, \ldots, w_n\) (\(|w_i| \le 10^9\)).</p>
<h3>Output</h3>
<p>Print the sum, or EMPTY. You may print it in any case. An absolute error of 10<sup>-6</sup> is allowed.</p>
<h3>Sample Input 1</h3><pre>3
5 -1 7
</pre><h3>Sample Output 1</h3><pre>11</pre></body></html>";
const SHAPE: &str = "n: 1..2*10^5\nw[n]: -10^9..10^9\n";
const CODE: &str = "    let n: usize = io.read();\n    let w: Vec<i64> = io.read_vec(n);\n";
const SHAPE_FILE: &str = "crates/crates/jury/input.shape";
const MAIN: &str = "crates/crates/src/main.rs";

/// The problem `crates`, as `new` leaves it, and its page. It has no display.
fn workspace() -> Folder {
    let folder = Folder::workspace_with_common().env("DISPLAY", "");
    folder.run("new crates").gives(0, &[]);
    folder.case("testdata/crates/sample-1", "3\n5 -1 7\n", "11\n");
    folder.write("page.html", PAGE);
    folder
}

#[test]
fn a_page_leads_to_a_counterexample() {
    let folder = workspace();
    folder.run("draft crates --statement page.html").gives(0, &["w[n]", "io.read_vec(n)"]);
    assert_eq!(folder.read(SHAPE_FILE), SHAPE);
    let manifest = folder.read("crates/crates/Cargo.toml");
    assert!(manifest.contains("compare = \"absolute:1e-6\"\nignore-case = true"), "{manifest}");

    let main = folder.read(MAIN);
    let answer = |code: &str| format!("{CODE}    io.write_line({code});\n");
    folder.write(MAIN, main.replace(CODE, &answer("w.iter().sum::<i64>().max(0)")));
    folder.run("add crates rival brute --reference").gives(0, &[]);
    let rival = folder.read("crates/crates/rivals/brute.rs");
    assert!(main.contains(CODE) && rival.contains(CODE), "{main}{rival}");
    folder.write(
        "crates/crates/rivals/brute.rs",
        rival.replace("(solve())", "(w.iter().sum::<i64>())"),
    );
    folder.run("stress crates --no-save").gives(1, &["expected -1, got 0"]);
}

#[test]
fn only_what_the_tool_wrote_is_replaced() {
    let folder = workspace();
    folder.run("add crates shape").gives(0, &[]);
    folder.run("draft crates --no-statement").gives(0, &["# check:", "see to each"]);
    folder.run("draft crates --statement page.html").gives(0, &[]);
    assert_eq!(folder.read(SHAPE_FILE), SHAPE);
    assert!(folder.read(MAIN).contains(CODE));

    folder.write(SHAPE_FILE, "count: 1..9\nheights[count]: -9..9\n");
    folder.append(MAIN, "// an idea\n");
    let before = [SHAPE_FILE, MAIN].map(|file| folder.read(file));
    folder
        .run("draft crates --statement page.html")
        .gives(0, &["input.shape is yours", "main is yours", "w[n]"]);
    assert_eq!([SHAPE_FILE, MAIN].map(|file| folder.read(file)), before);
    folder
        .run("draft crates --print code")
        .gives(0, &["let heights: Vec<i64> = io.read_vec(count);"]);
}

#[test]
fn a_comment_in_the_starting_shape_makes_it_the_users() {
    let folder = workspace();
    folder.run("add crates shape").gives(0, &[]);
    folder.append(SHAPE_FILE, "#   n may be 0\n");
    folder.run("draft crates --statement page.html").gives(0, &["input.shape is yours"]);
    assert!(folder.read(SHAPE_FILE).ends_with("n may be 0\n"));
}

#[test]
fn the_code_follows_a_mended_shape_and_has_the_modulus() {
    let folder = workspace();
    folder.write("page.html", PAGE.replace("the sum", r"the sum modulo \(10^9 + 7\)"));
    folder.write(MAIN, format!("//! My note.\n{}", folder.read(MAIN)));
    folder.run("draft crates --statement page.html").gives(0, &[]);
    folder.write(SHAPE_FILE, "n: 1..9\nheights[n]: -9..9\n");
    folder.run("draft crates --statement page.html").gives(0, &[]);
    let main = folder.read(MAIN);
    assert!(main.starts_with("//! My note.") && !main.contains("let w"), "{main}");
    assert!(main.contains("let heights"), "{main}");
    assert!(main.contains("const MOD: i64 = 1_000_000_007;\n\nfn main"), "{main}");
}

#[test]
fn a_problem_without_cases_takes_its_samples_and_limits_from_the_page() {
    let folder = workspace();
    folder.run("new bare --memory-limit 1GB").gives(0, &[]);
    let limits = "<p>Time Limit: 3 sec / Memory Limit: 64 MB</p><h3>Problem";
    folder.write("page.html", PAGE.replace("<h3>Problem", limits));
    folder.run("draft bare --statement page.html").gives(0, &["1 sample from the page"]);
    assert_eq!(folder.read("testdata/bare/sample-1.in"), "3\n5 -1 7\n");
    assert_eq!(folder.read("testdata/bare/sample-1.out"), "11\n");
    folder.run("set bare").gives(0, &["time-limit=3s", "memory-limit=1024MiB"]);
}

#[test]
fn a_contests_page_drafts_each_of_its_problems() {
    let folder = workspace();
    folder.run("new pair").gives(0, &[]);
    folder.case("testdata/pair/sample-1", "10 20 30\n", "60\n");
    let part = |input: &str, sample: &str| {
        format!(
            "Title\ntime limit per test\n2 seconds\nInput\n{input}\nOutput\nA sum.\n\
             Example\nInput\n{sample}\nOutput\n1\n"
        )
    };
    let crates = part(
        "The first line has $n$ ($1 ≤ n ≤ 5$). The next line has $n$ integers $w_i$ ($|w_i| ≤ 9$).",
        "3\n5 -1 7",
    );
    let pair = part("One line has $a$, $b$ and $c$ ($1 ≤ a, b, c ≤ 99$).", "10 20 30");
    folder.write("contest.txt", pair + &crates);
    folder.run("draft --statement contest.txt").gives(0, &["taking pair, crates"]);
    assert_eq!(folder.read(SHAPE_FILE), "n: 1..5\nw[n]: -9..9\n");
    assert_eq!(folder.read("crates/pair/jury/input.shape"), "a: 1..99, b: 1..99, c: 1..99\n");

    // A problem with no cases yet is known by its title.
    folder.run("new lone").gives(0, &[]);
    let lone = part("One line has $k$ ($1 ≤ k ≤ 7$).", "6").replace("Title", "C. Lone Number");
    folder.append("contest.txt", &lone);
    folder.run("draft lone --statement contest.txt").gives(2, &["set lone title="]);
    folder.run("set lone 'title=C. Lone Number'").gives(0, &[]);
    folder.run("draft --statement contest.txt").gives(0, &["taking pair, crates, lone"]);
    assert_eq!(folder.read("testdata/lone/sample-1.in"), "6\n");
}

#[test]
fn what_is_not_plain_about_the_judge_is_not_set() {
    let folder = workspace();
    let output =
        "Print how many weights have an error that exceeds 0.05, in case-insensitive order";
    let start = PAGE.find("Print the sum").unwrap();
    let end = PAGE.find(" is allowed").unwrap() + " is allowed".len();
    folder.write("page.html", PAGE.replace(&PAGE[start..end], output));
    let manifest = folder.read("crates/crates/Cargo.toml");
    let offers = ["set crates compare=absolute:5e-2", "set crates ignore-case=true"];
    folder.run("draft crates --statement page.html").gives(0, &offers);
    assert_eq!(folder.read("crates/crates/Cargo.toml"), manifest);
}

#[test]
fn each_line_can_be_traced_to_its_sentence_and_rule() {
    let reason = "    formula, layout: \"The first line contains an integer n";
    workspace().run("draft crates --statement page.html -v").gives(0, &[reason]);
}

#[test]
fn printing_needs_no_workspace() {
    let folder = Folder::with_case("3\n5 -1 7\n", "11\n");
    folder.write("page.html", PAGE);
    let ran = folder.run("draft --statement page.html --tests tests --print shape");
    assert_eq!(ran.gives(0, &[]).stdout, SHAPE);
    folder
        .run("draft --statement page.html --tests tests --print code")
        .gives(0, &["fn main() {", CODE]);
}

#[test]
fn the_page_picks_the_problem_by_its_samples() {
    let folder = workspace();
    folder.run("new later").gives(0, &[]);
    folder.case("testdata/later/sample-1", "2\n4 4\n", "8\n");
    folder.run("draft --statement page.html").gives(0, &["taking crates"]);
    assert_eq!(folder.read(SHAPE_FILE), SHAPE);
    assert!(!folder.path("crates/later/jury").exists());
}

#[test]
fn what_cannot_be_drafted_from_is_refused_and_nothing_is_written() {
    let folder = workspace();
    let main = folder.read(MAIN);
    folder.write("empty.txt", " \n");
    folder.write("news.html", "<p>It rained on 3 days in May.</p>");
    folder.write("huge.txt", " ".repeat((16 << 20) + 1));
    folder.write("game.html", PAGE.replace("Add up", "This is an interactive problem. Add up"));
    folder.write("other.html", PAGE.replace("5 -1 7", "5 -1 8"));
    folder.write("kattis.txt", "Input\nTwo integers a and b.\nOutput\nTheir sum.\n# 1\n4 5\n9\n");
    folder.write("latin.html", [PAGE.as_bytes(), b"caf\xe9"].concat());
    folder.case("odd/sample-1", "1\n5 é\n", "");
    for (flags, complaint) in [
        ("--statement empty.txt", "empty.txt has no text"),
        ("--statement news.html", "nothing that describes a problem's input"),
        ("--statement huge.txt", "16 MiB"),
        ("--statement game.html", "is interactive"),
        ("--no-statement --tests odd", "line 2 of odd/sample-1.in"),
        ("--statement other.html", "other.html shows none of the samples"),
        ("--statement kattis.txt", "kattis.txt shows none of the samples"),
        ("--statement latin.html", "not UTF-8"),
    ] {
        folder.run(&format!("draft crates {flags}")).gives(2, &[complaint]);
    }
    assert!(!folder.path(SHAPE_FILE).exists());
    assert_eq!(folder.read(MAIN), main);
}

#[test]
fn a_statements_text_stays_text() {
    let folder = workspace();
    let promise = "<p>It is guaranteed that \u{1b}[2J\u{202e}stacks&#10;x: 1..9&#13;y: 1..9&#x2028;topple.</p>";
    let page = PAGE.replace(
        "<h3>Output</h3>",
        &format!("{promise}<h3>Output</h3><p>Print any \u{1b}[2J of them.</p>"),
    );
    folder.write("page.html", page);
    let ran =
        folder.run("draft crates --statement page.html").gives(0, &["topple", "add crates check"]);
    let shape = folder.read(SHAPE_FILE);
    let comment = shape.strip_prefix(SHAPE).unwrap();
    assert!(comment.starts_with("# check:") && comment.lines().count() == 1, "{shape}");
    for text in [shape, ran.stdout, ran.stderr] {
        assert!(!text.contains(['\u{1b}', '\u{202e}', '\u{2028}', '\r']), "{text:?}");
    }
}

#[cfg(target_os = "linux")]
mod clipboard {
    use super::{PAGE, SHAPE, SHAPE_FILE, workspace};
    use crate::fixture::{Folder, Running, eventually, lacks};
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    /// An X server of the test's own, and the name of its display.
    fn start_display() -> (Running, String) {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"]);
        let mut server =
            Running(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        (server, format!(":{}", number.trim()))
    }

    /// The text is on the clipboard for as long as the result lives.
    fn copy(folder: &Folder, display: &str, flavour: &str, text: &str) -> Running {
        let xclip = || {
            let mut xclip = Command::new("xclip");
            xclip.args(["-display", display, "-selection", "clipboard", "-target", flavour]);
            xclip.stderr(Stdio::null());
            xclip
        };
        folder.write("copied", text);
        let owner = Running(xclip().arg("-quiet").arg(folder.path("copied")).spawn().unwrap());
        assert!(eventually(|| xclip().arg("-out").output().unwrap().stdout == text.as_bytes()));
        owner
    }

    #[test]
    fn without_a_display_the_other_ways_are_named() {
        workspace().run("draft crates").gives(2, &["no clipboard", "--statement FILE"]);
    }

    #[test]
    fn on_wayland_the_page_is_asked_of_wl_paste_as_html() {
        let folder = workspace().env("WAYLAND_DISPLAY", "wayland-9");
        folder.write("copied", PAGE);
        folder.script(
            "bin/wl-paste",
            "case \"$*\" in *text/html) cat copied ;; *) echo text ;; esac",
        );
        folder.run("draft crates").gives(0, &[]);
        assert_eq!(folder.read(SHAPE_FILE), SHAPE);
    }

    #[test]
    fn the_copied_page_is_used_if_it_is_this_problems() {
        if lacks("Xvfb") || lacks("xclip") {
            return;
        }
        let (mut server, display) = start_display();
        let folder = workspace().env("DISPLAY", &display);
        folder.run("draft crates").gives(2, &["the clipboard has no text"]);
        for (text, complaint) in [
            ("<p>Two eggs and some milk.</p>", "nothing that describes"),
            (&PAGE.replace("5 -1 7", "1 2 3"), "none of the samples"),
        ] {
            let _owner = copy(&folder, &display, "text/html", text);
            folder.run("draft crates").gives(2, &[complaint]);
        }
        assert!(!folder.path(SHAPE_FILE).exists());

        let _owner = copy(&folder, &display, "text/html", PAGE);
        folder.run("draft").gives(0, &[]);
        assert_eq!(folder.read(SHAPE_FILE), SHAPE);

        let text = "Input\nThe first line has n\n (1≤n≤105\n).\nThe second line has n\n integers wi\n (−50≤wi≤100\n).\n";
        let _owner = copy(&folder, &display, "UTF8_STRING", text);
        folder.run("draft").gives(0, &[]);
        assert_eq!(folder.read(SHAPE_FILE), "n: 1..10^5\nw[n]: -50..100\n");
        // Only then does it remove its socket.
        server.signal("TERM");
        server.exit_code();
    }
}
