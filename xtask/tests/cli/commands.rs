//! Commands as people type them.

use crate::fixture::Folder;

fn folder() -> Folder {
    Folder::with_case("", "ok\n")
}

#[track_caller]
fn check(folder: &Folder, command: &str, status: i32, texts: &[&str]) {
    let mut tool = folder.command("judge --tests tests --command");
    crate::fixture::Ran::of(tool.arg(command)).gives(status, texts);
}

#[test]
fn a_command_that_cannot_start_is_not_the_solutions_fault() {
    let folder = folder();
    check(&folder, "no-such-program", 2, &["no-such-program"]);
    check(&folder, "actor < in", 2, &["without a shell"]);
    check(&folder, "python3 mian.py", 2, &["no file `mian.py`"]);
    folder.write("main.txt", "");
    check(&folder, "./main.txt", 2, &["interpreter"]);
}

#[test]
fn leading_assignments_reach_the_program() {
    check(&folder(), "LC_ALL=C WORD=ok actor say-variable=WORD", 0, &["AC"]);
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::fixture::Ran;

    #[test]
    fn a_shells_script_finds_the_files_here() {
        let folder = folder();
        folder.write("s.sh", "echo ok");
        check(&folder, "sh -c 'sh s.sh | cat'", 0, &["AC"]);
    }

    #[test]
    fn a_class_path_is_found_from_the_scratch_folder() {
        let folder = folder();
        folder.write("Main.class", "o");
        folder.write("lib/x.jar", "k");
        folder.write("java.sh", r#"cat "${2%%:*}/$3.class" "${2#*:}""#);
        check(&folder, "sh java.sh -cp .:lib/x.jar Main", 0, &["AC"]);
    }

    #[test]
    fn a_rerun_line_keeps_a_tab() {
        let folder = Folder::with_case("", "a\tb\n");
        folder.case("tests/2", "", "other\n");
        let ran = folder.run("judge --tests tests --command \"actor 'say=a\tb'\"").gives(1, &[]);
        let arguments = ran.field("rerun:").strip_prefix("xtask").unwrap();
        let mut shell = std::process::Command::new("bash");
        let words = Ran::of(shell.args(["-c", &format!("printf '%s\\n' {arguments}")])).stdout;
        assert!(words.lines().any(|word| word == "actor 'say=a\tb'"), "{words}");
    }
}

#[cfg(windows)]
mod windows {
    use super::*;

    #[test]
    fn a_batch_file_is_found_by_its_bare_name() {
        let folder = folder();
        folder.write("bin/on-path.cmd", "@echo ok\r\n");
        folder.write("here.bat", "@echo ok\r\n");
        for command in ["on-path", "here", r".\here", "here.bat"] {
            check(&folder, command, 0, &["AC"]);
        }
    }

    #[test]
    fn the_stores_stand_in_for_python_is_passed_over() {
        let folder = folder();
        let folders = [folder.path("WindowsApps"), folder.path("Python")];
        let folder = folder.env("PATH", std::env::join_paths(folders).unwrap().to_str().unwrap());
        folder.write("main.py", "");
        folder.write("WindowsApps/python3.bat", "@exit 9009\r\n");
        check(&folder, "python3 main.py", 2, &["python3", "help:"]);
        check(&folder, r".\WindowsApps\python3 main.py", 2, &["not installed"]);
        folder.write("Python/python.bat", "@echo ok\r\n");
        check(&folder, "python3 main.py", 0, &["AC"]);
    }

    #[test]
    fn the_exit_code_of_abort_is_a_rejection_by_bojs_protocol() {
        folder().act("say=ok", "--checker 'actor exit=3' --protocol boj").is("WA", "");
        folder().act("say=ok", "--checker 'actor exit=3' --protocol testlib").is("FAIL", "");
    }

    #[test]
    fn a_rerun_line_starts_as_powershell_needs() {
        let start = |folder: Folder, place: &str| {
            let tool = folder.path(place);
            folder.write(place, std::fs::read(env!("CARGO_BIN_EXE_xtask")).unwrap());
            let model = folder.command("judge --tests tests --command actor");
            let mut copy = std::process::Command::new(tool);
            copy.args(model.get_args()).current_dir(folder.path("."));
            copy.envs(model.get_envs().filter_map(|(name, value)| Some((name, value?))));
            let ran = crate::fixture::Ran::of(copy.env_remove("CARGO_PKG_NAME"));
            ran.field("rerun:").to_owned()
        };
        assert!(start(folder(), "bin/xtask.exe").starts_with("xtask judge"));
        assert!(start(folder(), "elsewhere/xtask.exe").starts_with("& \""));
    }
}
