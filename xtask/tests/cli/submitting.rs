//! Handing a bundle over, to stand-ins for the clipboard, the browser, a command and cph-submit.

use crate::fixture::{Folder, Ran, SUM, utf16};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::process::CommandExt;

const CLIPBOARDS: [&str; 6] = ["clip.exe", "pbcopy", "wl-copy", "xclip", "xsel", "tmux"];
const BROWSERS: [&str; 3] = ["xdg-open", "open", "powershell.exe"];

/// Only `xclip` works in it. That writes to the file `clipboard`, and the browser to `opened`.
fn sum(settings: &str) -> Folder {
    let folder = Folder::workspace_with_common();
    folder.problem("sum", settings, SUM);
    for program in CLIPBOARDS {
        folder.script(&format!("bin/{program}"), "exit 1");
    }
    folder.script("bin/xclip", "cat > clipboard");
    for program in BROWSERS {
        folder.script(&format!("bin/{program}"), "echo \"$@\" >> opened");
    }
    folder
}

/// Gives the file that `sum` was bundled to.
fn waiting_file(folder: &Folder) -> Option<String> {
    std::fs::read_to_string(folder.path("target/bundle/sum.rs")).ok()
}

#[test]
#[cfg(target_os = "linux")]
fn it_is_copied_and_the_submit_page_is_opened_unless_it_fails() {
    let folder = sum("url = 'https://codeforces.com/contest/7/problem/B'\ntitle = 'B. Sum'");
    let page = "https://codeforces.com/contest/7/submit/B";
    folder.run("submit").gives(0, &["B. Sum\nsum: ", "judged on 1 case", page]);
    assert_eq!(folder.read("clipboard"), SUM);
    assert_eq!(folder.await_line("opened").trim(), page);

    folder.write("crates/sum/src/main.rs", "fn main() { println!(\"4\") }");
    folder.run("submit").gives(1, &["WA"]);
    assert_eq!((folder.read("clipboard"), waiting_file(&folder)), (SUM.into(), None));

    folder.run("set sum url=file:///etc/passwd").gives(0, &[]);
    folder.run("submit --no-verify").gives(0, &["not verified", "no page was opened"]);
    folder.run("set sum url=https://oj.example/p/1").gives(0, &[]);
    folder.run("submit --no-verify").gives(0, &["paste it at https://oj.example/p/1"]);
    assert!(crate::fixture::eventually(|| folder.read("opened").lines().count() == 2));
    assert_eq!(folder.read("opened"), format!("{page}\nhttps://oj.example/p/1\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn the_first_command_of_browser_that_starts_opens_the_page() {
    for (browser, expected) in [
        ("mine", "https://oj.example/1"),
        ("absent:mine --tab", "--tab https://oj.example/1"),
        ("mine --url=%s last", "--url=https://oj.example/1 last"),
    ] {
        let folder = sum("url = 'https://oj.example/1'").env("BROWSER", browser);
        folder.script("bin/mine", "echo \"$@\" > chosen");
        folder.run("submit --no-verify").gives(0, &["opening in the browser"]);
        assert_eq!(folder.await_line("chosen").trim(), expected);
        assert!(!folder.path("opened").exists());
    }
}

#[test]
fn what_is_untouched_or_meant_to_fail_is_never_handed_over() {
    let folder = sum("rivals.four.expect = 'WA'");
    folder.example("sum", "rivals/four", "fn main() { println!(\"4\") }");
    folder.run("new later").gives(0, &[]);
    for line in ["submit later", "bundle later --copy --no-verify", "bundle later"] {
        assert_eq!(folder.run(line).gives(2, &["later is still its template"]).stdout, "");
    }
    folder.run("submit sum --solution four").gives(1, &["it gets WA", "nothing was sent"]);
    assert!(!folder.path("clipboard").exists());
    folder.run("bundle --copy --no-verify").gives(0, &["sum: "]);
    assert_eq!(folder.read("clipboard"), SUM);
}

#[test]
fn reading_code_alone_is_never_handed_over() {
    let folder = sum("");
    folder.run("new drafted --compare none").gives(0, &[]);
    folder.case("testdata/drafted/sample-1", "2\n4 5\n", "9\n");
    folder.run("draft drafted --no-statement").gives(0, &["io.read_vec"]);
    let refuse = || folder.run("submit drafted").gives(2, &["is still its template"]);
    refuse();

    let shape = "crates/drafted/jury/input.shape";
    let drafted = folder.read(shape);
    folder.write(shape, "count: 1..9\nheights[count]: 1..9\n");
    refuse();
    folder.write(shape, drafted);
    std::fs::remove_dir_all(folder.path("target/written")).unwrap();
    refuse();
}

#[test]
fn a_command_gets_the_url_and_the_file_as_one_argument_each() {
    let folder = sum("");
    folder.script("bin/send", "printf '%s\\n' \"$#\" \"$1\" >> sent; cat \"$3\" >> sent");
    folder.run("set --workspace 'submit=send {url} rust {file}'").gives(0, &[]);
    folder.run("submit").gives(2, &["has no URL", "set sum url=URL"]);
    folder.run("set sum 'url=https://oj.example/1?a=b c&d=$(id)'").gives(0, &[]);
    folder.run("submit").gives(0, &["sum: ", "running send"]);
    assert_eq!(
        folder.read("sent"),
        format!("3\nhttps://oj.example/1?a=b%20c&d=%24%28id%29\n{SUM}")
    );

    folder.run("set sum site=kattis").gives(0, &[]);
    folder.run("set --workspace 'sites.kattis.submit=false {file}'").gives(0, &[]);
    folder.run("submit --no-verify").gives(2, &["`false` failed"]);
}

#[test]
fn cph_submit_gets_the_job_once_and_nobody_else_does() {
    let folder = sum("url = 'https://codeforces.com/contest/7/problems'");
    folder.run("set --workspace submit=cph-submit").gives(0, &[]);
    folder.run("submit --port 0").gives(2, &["contest/7/problems is none", "set sum url=URL"]);
    folder.run("set sum url=http://m1.codeforces.com/contest/7/problem/B").gives(0, &[]);

    let mut tool = folder.start("submit --port 0");
    folder.await_log("waiting for cph-submit on localhost:", 1);
    let port: u16 = folder.read(".log").rsplit(':').next().unwrap().trim().parse().unwrap();
    let connect = || TcpStream::connect(("127.0.0.1", port)).unwrap();
    let ask = |mut client: TcpStream, headers: &str| {
        let mut reply = String::new();
        _ = write!(client, "GET /getSubmit HTTP/1.1\r\n{headers}\r\n\r\n");
        _ = client.read_to_string(&mut reply);
        reply
    };
    for headers in [
        "Host: localhost",
        "Host: localhost\r\ncph-submit: true\r\nOrigin: https://page.example",
        "Host: page.example:27121\r\ncph-submit: true",
    ] {
        assert!(ask(connect(), headers).starts_with("HTTP/1.1 403"), "{headers}");
    }
    let poll = format!("Host: localhost:{port}\r\ncph-submit: true\r\nOrigin: moz-extension://a");
    let [first, second] = [connect(), connect()].map(|client| ask(client, &poll));
    let job: serde_json::Value =
        serde_json::from_str(first.split_once("\r\n\r\n").unwrap().1).unwrap();
    let expected = serde_json::json!({
        "empty": false,
        "url": "https://codeforces.com/contest/7/problem/B",
        "problemName": "7B",
        "sourceCode": SUM,
        "languageId": 75,
    });
    assert_eq!((job, second.as_str(), tool.exit_code()), (expected, "", Some(0)));
}

#[test]
fn atcoder_gets_no_library_without_its_url() {
    let folder = sum("");
    let git = "git init -q && git remote add origin https://me:secret@code.example/me/cp.git";
    Ran::of(std::process::Command::new("sh").args(["-c", git]).current_dir(folder.path("")));
    let suggestion = "set --workspace repository=https://code.example/me/cp`";
    let new = "new a --url https://atcoder.jp/contests/x/tasks/x_a";
    folder.run(new).gives(0, &["`common` has none", suggestion]);
    let main = "fn main() { common::io::Io::stdio().write_line(3) }";
    folder.write("crates/a/src/main.rs", main);
    for line in ["submit a", "bundle a --no-verify", "bundle a -o a.rs"] {
        let ran = folder.run(line).gives(2, &["`common` has none", suggestion]);
        assert!(ran.stdout.is_empty() && !ran.stderr.contains("secret"), "{ran:#?}");
    }
    folder.run("set a site=kattis").gives(0, &[]);
    folder.run("submit a --no-verify").gives(2, &["`common` has none"]);
    assert!(!folder.path("clipboard").exists() && !folder.path("a.rs").exists());
    let elsewhere = folder.run("bundle a --no-verify").gives(0, &[]);
    assert!(!elsewhere.stdout.contains("code.example"));
    folder.run("bundle sum --site atcoder --no-verify").gives(0, &[]);

    folder.run("set --workspace repository=https://me:secret@a.example").gives(2, &["a token"]);
    // The limit is so tight that the comments go.
    let settings = "repository=https://a.example/cp sites.atcoder.source-limit=300B";
    folder.run(&format!("set --workspace {settings}")).gives(0, &[]);
    let ran = folder.run("bundle a --site atcoder --no-verify").gives(0, &["at most 300"]);
    assert!(ran.stdout.contains("\n// common, source: https://a.example/cp\n"), "{}", ran.stdout);
    folder.manifest("common", "repository = 'https://b.example/own'");
    folder.run("bundle a --no-verify").gives(0, &["// common, source: https://b.example/own\n"]);
}

#[test]
fn the_clipboard_that_reaches_the_user_is_tried_first_and_none_is_a_failure() {
    let folder = sum("");
    let copy = |tmux: Option<&str>| {
        let mut command = folder.command("bundle sum --copy --no-verify");
        command.env_remove("TMUX").envs(tmux.map(|value| ("TMUX", value)));
        // SAFETY: `setsid` is safe to call between `fork` and `exec`. It leaves the terminal behind.
        #[allow(unsafe_code, reason = "only a system call can leave the terminal")]
        unsafe {
            command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?))
        };
        Ran::of(&mut command)
    };
    folder.script("bin/clip.exe", "cat > windows");
    copy(None).gives(0, &["copied with clip.exe"]);
    assert_eq!(std::fs::read(folder.path("windows")).unwrap(), utf16(SUM));

    for program in ["bin/clip.exe", "bin/xclip"] {
        folder.script(program, "exit 1");
    }
    copy(None).gives(2, &["not copied", "target/bundle/sum.rs"]);
    assert_eq!(waiting_file(&folder).as_deref(), Some(SUM));
    folder.script("bin/tmux", "echo \"$@\" > asked; cat >> asked");
    copy(Some("stand-in")).gives(0, &["the terminal was asked"]);
    assert_eq!(folder.read("asked"), format!("load-buffer -w -\n{SUM}"));

    folder.write("crates/sum/src/main.rs", "fn main() {");
    copy(None).gives(1, &["no bundle was made"]);
    assert_eq!(waiting_file(&folder), None);
}
