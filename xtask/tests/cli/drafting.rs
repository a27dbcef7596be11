//! `draft`: what it writes, what it leaves alone, and where it gets the page.

use crate::fixture::Folder;

const PAGE: &str = r"<html><body><div>Home Contests Help</div>
<h3>Problem Statement</h3><p>Add up the weights of some crates.</p>
<h3>Input</h3>
<p>The first line contains an integer \(n\) (\(1 \le n \le 2 \cdot 10^5\)).</p>
<p>The second line contains <var>n</var> integers \(w_1, \ldots, w_n\) (\(|w_i| \le 10^9\)).</p>
<h3>Output</h3>
<p>Print the sum, or EMPTY in any case. An absolute error of 10<sup>-6</sup> is allowed.</p>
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
    assert!(manifest.contains("ignore-case = true") && manifest.contains("1e-6"), "{manifest}");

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
    folder.case("odd/sample-1", "1\n5 é\n", "");
    for (flags, complaint) in [
        ("--statement empty.txt", "empty.txt has no text"),
        ("--statement news.html", "nothing that describes a problem's input"),
        ("--statement huge.txt", "16 MiB"),
        ("--statement game.html", "is interactive"),
        ("--statement page.html --tests odd", "line 2 of odd/sample-1.in"),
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
        folder.run("draft crates --statement page.html").gives(0, &["topple", "needs a checker"]);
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
