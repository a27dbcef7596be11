//! Problems that run twice.

use crate::fixture::{Folder, Ran};

/// Under Kattis's protocol. It keeps the secret in its folder, and asks for a second pass.
const VALIDATOR: &str = r#"read reply
if [ -e "$3secret" ]; then
    [ -e "$3nextpass.in" ] && exit 1
    [ "$reply" = "$(cat "$3secret")" ] && exit 42
    echo "not the secret" >> "$3judgemessage.txt"; exit 43
fi
cut -d' ' -f2 "$1" > "$3secret"; echo "decode $reply" > "$3nextpass.in"; exit 42"#;
const RIGHT: &str = "read step n; [ $step = encode ] && echo $((n + 5)) || echo $((n - 5))";

fn judge(role: &str, solution: &str, flags: &str) -> Ran {
    let folder = Folder::with_case("encode 7\n", "");
    folder.case("tests/2", "encode 8\n", "");
    let opening = if role == "interactor" { "cat \"$1\"" } else { "" };
    folder.script("bin/jury", &format!("{opening}\n{VALIDATOR}"));
    folder.script("bin/solution", solution);
    folder.run(&format!(
        "judge --tests tests --command solution --{role} jury --protocol kattis -j 1 {flags}"
    ))
}

#[test]
fn a_checker_or_an_interactor_starts_another_pass_and_a_failure_names_it() {
    for role in ["checker", "interactor"] {
        judge(role, RIGHT, "--passes 2").gives(0, &["2 passed"]);
        let ran = judge(role, "read step n; echo $((n + 1))", "--passes 2")
            .gives(1, &["pass 2: not the secret"]);
        assert_eq!(["input:", "input 2:"].map(|label| ran.field(label)), ["encode 7", "decode 8"]);
        judge(role, RIGHT, "").gives(2, &["FAIL", "pass --passes 2"]);
    }
}

#[test]
fn each_pass_gets_an_empty_folder_and_the_limits_anew() {
    let cheat = "read step n; [ $step = encode ] && { echo $n > note; echo 0; } || cat note";
    judge("checker", cheat, "--passes 2").gives(1, &["RE", "pass 2: exit code 1"]);
    let talkative = format!("{RIGHT}; head -c 700 /dev/zero | tr '\\0' ' '");
    judge("checker", &talkative, "--passes 2 --output-limit 1KiB").gives(0, &[]);
}

#[test]
fn a_rejection_with_a_next_input_is_the_jurys_fault_and_so_is_no_jury() {
    let folder = Folder::with_case("", "");
    folder.script("bin/jury", "touch \"$3nextpass.in\"; exit 43");
    let judge = "judge --tests tests --command 'actor echo' --passes 2";
    folder.run(&format!("{judge} --checker jury --protocol kattis")).gives(2, &["and yet wrote"]);
    folder.run(judge).gives(2, &["no checker or interactor"]);
}

#[test]
fn a_checker_in_rust_serves_every_command() {
    let checker = r#"fn main() {
        common::jury::checker(|input, output, _answer| {
            let (step, n): (String, u32) = (input.read()?, input.read()?);
            let reply: u32 = output.read()?;
            if step == "encode" {
                std::fs::write("secret", n.to_string()).unwrap();
                return common::jury::next_pass(format!("decode {reply}"));
            }
            let secret = std::fs::read_to_string("secret").unwrap();
            if reply.to_string() == secret { Ok(()) } else { common::jury::reject("lost") }
        })
    }"#;
    let main = |decoded: &str| {
        format!(
            r#"fn main() {{
                let mut io = common::io::Io::stdio();
                let (step, n): (String, u32) = io.read();
                io.write_line(if step == "encode" {{ 2 * n }} else {{ {decoded} }});
            }}"#
        )
    };
    let folder = Folder::workspace_with_common();
    folder.run("new p").gives(0, &[]);
    folder.run("add p check").gives(0, &[]);
    folder.run("set p passes=2").gives(0, &[]);
    folder.write("crates/p/jury/check.rs", checker);
    folder.write("crates/p/jury/input.shape", "\"encode\", n: 1..60");
    folder.write("testdata/p/sample-1.in", "encode 4\n");
    folder.write("crates/p/src/main.rs", main("n / 2"));
    for command in ["judge p", "judge p --protocol kattis", "stress p", "probe p", "bundle p"] {
        folder.run(command).gives(0, &[]);
    }
    folder.write("crates/p/src/main.rs", main("n / 2 % 50"));
    folder.run("probe p").gives(1, &["pass 2: lost"]);
    assert_eq!(folder.run("stress p").gives(1, &["pass 2: lost"]).field("input:"), "encode 50");
    folder.run("bundle p").gives(1, &["pass 2: lost"]);

    // What is left unread is a wrong answer, even once the next pass has been asked for.
    folder.write("crates/p/src/main.rs", "fn main() { println!(\"8 8\") }");
    folder.run("judge p").gives(1, &["WA", "pass 1: "]);
}
