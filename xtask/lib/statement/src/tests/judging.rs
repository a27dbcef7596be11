//! What a statement says of the judge.

use super::read;
use crate::Judging;
use xtask_base::tolerance::Tolerance;

fn of_output(output: &str) -> Judging {
    read(&format!("Input\nAn error code below 0.1.\nOutput\n{output}")).judging()
}

#[test]
fn a_tolerance_goes_no_further_than_its_sentence() {
    use Tolerance::*;
    for (output, meant) in [
        (
            "Print the ratio as a decimal, like 0.125, with an error of at most $10^{-6}$.",
            Absolute(1e-6),
        ),
        ("The absolute error may be at most $10^{-3}$.", Absolute(1e-3)),
        ("The relative error may be at most $10^{-9}$.", Relative(1e-9)),
        ("Your answer may have an error of 0.1%.", Relative(1e-3)),
        ("Print the area with an error of 0.7 percent.", Relative(7e-3)),
        ("It is accepted if its absolute or relative error does not exceed 1e-6.", Either(1e-6)),
        ("An answer within 0.001 of the jury's answer is accepted.", Absolute(1e-3)),
        (
            "Print the expected number of steps with an absolute error of at most 0.01.",
            Absolute(0.01),
        ),
        ("An absolute error of 0.01 or a relative error of 0.0001 is allowed.", Either(1e-4)),
        ("절대/상대 오차는 $10^{-6}$까지 허용한다.", Either(1e-6)),
        ("絶対誤差が $10^{-5}$ 以下であれば正解とみなされる。", Absolute(1e-5)),
    ] {
        assert_eq!(of_output(output).tolerance, Some(meant), "{output}");
    }
}

#[test]
fn an_error_that_the_task_is_about_is_no_tolerance() {
    for output in [
        "Print the area.",
        "Print how many readings have an error that exceeds 0.05.",
        "Print how many readings have an absolute error of at most 0.05.",
        "Print the number of sensors with relative error below 0.2.",
        "Print YES if the error is at most 0.01, and NO otherwise.",
        "Print the least error. For example, an error of 0.25 is printed as 1/4.",
        "Both the absolute and the relative error must be at most 0.001.",
        "No error of at most 0.01 is allowed.",
    ] {
        assert_eq!(of_output(output).tolerance, None, "{output}");
    }
    let likely = of_output("Mind the precision, which is about 0.001 here.").likely_tolerance;
    assert_eq!(likely.unwrap().0, Tolerance::Absolute(1e-3));
}

#[test]
fn letter_case_is_ignored_only_on_a_plain_word() {
    for output in [
        "Print YES or NO, in any case.",
        "You can output each letter in any case (upper or lower).",
        "The answer is not case-sensitive.",
        "Each letter may be printed in either case.",
    ] {
        assert!(of_output(output).ignores_case, "{output}");
    }
    for output in [
        "Turn each letter to uppercase or lowercase.",
        "Print the words in case-insensitive order.",
        "In any case, print the length first.",
        "Print NO in any case where the walk fails.",
        "You may not print the letters in any case.",
        "The checker is not case-insensitive.",
    ] {
        assert!(!of_output(output).ignores_case, "{output}");
    }
}

#[test]
fn several_right_answers_are_noticed_in_the_story_too() {
    for output in ["If there are several tours, print any.", "Print a possible sequence."] {
        assert!(of_output(output).several_answers.is_some(), "{output}");
    }
    let story = "Statement\nFind any such array.\nInput\nA number.\nOutput\nPrint it.";
    assert!(read(story).judging().several_answers.is_some());
    assert_eq!(of_output("Print the sum.").several_answers, None);
}

#[test]
fn a_problem_is_interactive_only_if_it_says_so_of_itself() {
    let is_interactive =
        |story: &str| read(&format!("{story}\nInput\nA number.")).judging().is_interactive;
    assert!(is_interactive("This is an interactive problem."));
    assert!(!is_interactive("Unlike the last, it is not an interactive problem."));
    assert!(!is_interactive("Polycarp likes to solve an interactive problem before breakfast."));
}

#[test]
fn the_modulus_is_found() {
    assert_eq!(of_output("Print it modulo $10^9 + 7$.").modulus, Some(1_000_000_007));
    assert_eq!(
        of_output("Print $n \\bmod 2$ and the sum modulo $998\\,244\\,353$.").modulus,
        Some(998_244_353)
    );
    assert_eq!(of_output("Print it modulo $2$.").modulus, None);
}
