//! `stress` claims only what it has checked.

use crate::fixture::{Folder, SUM, lacks};

fn workspace(main: &str, reference: &str) -> Folder {
    let folder = Folder::workspace();
    folder.problem("p", "reference = \"brute\"", main);
    folder.example("p", "rivals/brute", reference);
    folder.write("crates/p/jury/input.shape", "a: 1..9, b: 1..9");
    folder
}

#[test]
fn a_program_is_not_compared_with_itself() {
    let folder = workspace(SUM, &format!("// To be made naive.\n{SUM}"));
    folder.run("stress p").gives(2, &["the same program"]);
    folder.write("crates/p/src/main.rs", "fn main() { println!(\"3\") }");
    folder.run("stress p --solution brute").gives(2, &["the same program"]);
}

#[test]
fn a_file_and_a_command_that_runs_it_are_one_program() {
    if lacks("python3") {
        return;
    }
    let folder = Folder::new();
    folder.write("input.shape", "a: 1..9");
    folder.write("a.py", "import sys\nprint(len(sys.argv) > 2)");
    let stress =
        |programs| folder.run(&format!("stress --shape input.shape --rounds 3 {programs}"));
    stress("--command 'python3 a.py' --reference a.py").gives(2, &["the same program"]);
    stress("--command a.py --reference 'python3 -O ./a.py'").gives(2, &["the same program"]);
    stress("--command 'python3 a.py fast' --reference 'python3 a.py slow'").gives(0, &[]);
}

#[test]
fn a_checker_that_never_ran_earns_no_pass() {
    let folder = Folder::new();
    folder.write("input.shape", "a: 1..9");
    let stress = "stress --shape input.shape --rounds 3 --command 'actor echo'";
    let ways_out = ["the checker never ran", "pass --reference", "pass --answer-optional"];
    folder.run(&format!("{stress} --checker 'actor exit=0'")).gives(2, &ways_out);
    folder.run(&format!("{stress} --checker 'actor exit=0' --answer-optional")).gives(0, &[]);
    let unheard = "--interactor 'actor exit=0' --reference 'actor say=1'";
    folder.run(&format!("{stress} {unheard}")).gives(2, &["the reference would never run"]);
}

#[test]
fn a_failed_sample_comes_before_any_search() {
    let folder = workspace(SUM, &SUM.replace("i32", "i64"));
    folder.case("testdata/p/other", "2 2\n", "5\n");
    folder.run("stress p").gives(1, &["failed on other\n", "expected 5, got 4"]);
    assert_eq!(folder.list("testdata/p").len(), 4);
}

#[test]
fn a_brute_force_with_a_table_for_every_value_is_no_broken_reference() {
    let table = r#"fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        let [a, b]: [usize; 2] = Vec::from_iter(input.split_whitespace().map(|n| n.parse().unwrap())).try_into().unwrap();
        println!("{}", std::hint::black_box(vec![1_u64; a + b]).len());
    }"#;
    let folder = workspace(&SUM.replace("i32", "i64"), table);
    folder.write("crates/p/jury/input.shape", "a: 1..10^18, b: 1..10^18");
    for seed in [0, 1000, 2000] {
        folder
            .run(&format!("stress p --seed {seed} --rounds 40"))
            .gives(0, &["answers were compared in"]);
    }
    folder.write("crates/p/rivals/brute.rs", "fn main() { panic!() }");
    folder.run("stress p").gives(2, &["the reference failed"]);
}

#[test]
fn answers_that_are_all_empty_compare_nothing() {
    let programs =
        "--command 'actor save-input=answer.txt' --reference 'actor hear save-input=answer.txt'";
    Folder::new()
        .run(&format!("stress --generator 'actor say-operand=0' {programs} --rounds 10"))
        .gives(2, &["was empty", "output-file"]);
}

#[test]
fn a_generator_that_ignores_its_seed_gets_a_warning() {
    let folder = Folder::new();
    folder.write("unseeded.sh", "echo $$");
    let stress = |generator: &str, command: &str| {
        folder.run(&format!("stress --generator '{generator}' --command '{command}' --rounds 5"))
    };
    stress("actor say=1", "cat").gives(0, &["inputs repeat", "only 1 different input"]);
    let failed = stress("sh unseeded.sh", "actor abort").gives(1, &["do not replay"]);
    assert!(!failed.stdout.contains("replay:"), "{}", failed.stdout);
}

#[test]
fn a_slow_reference_goes_on_comparing_when_the_generator_ignores_the_size() {
    let folder = Folder::new();
    folder.write("gen.sh", "echo $(($1 % 10))");
    folder.write("brute.sh", "read x; [ $x = 3 ] && exec actor spin; echo $x");
    folder.write("main.sh", "read x; [ $x = 8 ] && x=0; echo $x");
    folder
        .run("stress --generator 'sh gen.sh' --command 'sh main.sh' --reference 'sh brute.sh' --seed 0 --rounds 60")
        .gives(1, &["expected 8, got 0"]);
}

#[test]
fn an_overflow_with_no_reference_says_that_no_answer_was_checked() {
    let folder = Folder::workspace();
    folder.problem("p", "", &SUM.replace(".sum::<i32>()", ".fold(0, |a, b| a + b)"));
    folder.write("crates/p/jury/input.shape", "a: 1..2*10^9, b: 1..2*10^9");
    folder
        .run("stress p --seed 1 --rounds 200")
        .gives(0, &["with overflow", "no answer was checked on that input"]);
}

#[test]
fn the_advice_for_a_pipe_passes_the_seed_on() {
    let folder = Folder::new();
    folder.script("g.sh", "echo $1");
    let refused = folder.run("gen --generator './g.sh | cat'").gives(2, &["sh -c '", "' sh"]);
    assert!(refused.stderr.contains("\"$@\""), "{}", refused.stderr);
    let advised = r#"gen --seed 41 --generator "sh -c './g.sh \"\$@\" | cat' sh""#;
    assert_eq!(folder.run(advised).stdout, "41\n");
}

#[test]
fn the_same_seed_gives_the_same_inputs_whatever_the_rounds_and_jobs() {
    let folder = Folder::new();
    folder.write("input.shape", "x: 1..10^9");
    let inputs = |log: &str, flags: &str| {
        folder.write(log, "");
        let command = format!("--command 'tee -a {log}'");
        folder.run(&format!("stress --shape input.shape {command} --seed 3 {flags}")).gives(0, &[]);
        folder.read(log)
    };
    let few = inputs("few", "--rounds 20 -j 1");
    let many = inputs("many", "--rounds 80 -j 3");
    assert!(
        few.lines().take(20).all(|input| many.lines().any(|other| other == input)),
        "{few}\n{many}"
    );
}
