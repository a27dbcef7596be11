//! That any ordinary Rust survives bundling. Each program is judged on a stated answer twice:
//! as Cargo builds it, and as one file.

use crate::fixture::Folder;

/// A workspace with the problem `app` and the library `lib`.
pub(crate) fn workspace(main: &str, library: &str, answer: &str) -> Folder {
    let folder = Folder::workspace();
    folder.problem("app", "[dependencies]\nlib = { path = \"../lib\" }", main);
    folder.manifest("lib", "");
    folder.write("crates/lib/src/lib.rs", library);
    folder.case("testdata/app/small", "", answer);
    folder
}

/// Gives `lib` the dependency `dep`. `more` follows the `[package]` table of that.
pub(crate) fn add_dependency(folder: &Folder, more: &str, source: &str) {
    folder.manifest("lib", "[dependencies]\ndep.path = \"../dep\"");
    folder.manifest("dep", more);
    folder.write("crates/dep/src/lib.rs", source);
}

pub(crate) const PRINT_ANSWER: &str = "fn main() { println!(\"{}\", lib::answer()); }";

#[track_caller]
pub(crate) fn bundle(folder: &Folder) -> String {
    folder.run("judge app").gives(0, &[]);
    let ran = folder.run("bundle app").gives(0, &["judged on 1 case"]);
    assert!(!ran.stderr.contains("warning"), "{}\n{}", ran.stderr, ran.stdout);
    ran.stdout
}

#[test]
fn every_form_of_import_compiles() {
    let library = "
        pub fn one() -> i32 { crate::a::two() - 1 }
        pub mod a {
            pub fn two() -> i32 { self::b::three() - 1 }
            pub mod b { pub fn three() -> i32 { 3 } pub(in crate::a) fn _hidden() {} }
        }
        pub mod all { pub const FOUR: i32 = 4; }";
    let main = r#"
        use lib::{a::{self, b::three as drei}, all::*};
        mod inner {
            use lib as renamed;
            use {lib::a::two, std::cmp::max};
            pub fn sum() -> i32 { renamed::one() + max(two(), lib::one()) + ::lib::one() }
        }
        fn main() {
            use lib::one;
            println!("{} {} {} {} {} {}", one(), a::two(), drei(), FOUR, inner::sum(), lib::one());
        }"#;
    bundle(&workspace(main, library, "1 2 3 4 4 1"));
}

#[test]
fn macros_work_by_import_by_path_and_through_each_other() {
    let library = "
        #[macro_use] mod private { macro_rules! seven { () => { 7 } } }
        pub fn base() -> i32 { seven!() }
        #[macro_export] macro_rules! plus { ($x:expr) => { $crate::base() + $x } }
        pub mod deep {
            #[macro_export] macro_rules! twice { ($x:expr) => { 2 * $crate::plus!($x) } }
        }
        #[macro_export(local_inner_macros)] macro_rules! once { () => { plus!(0) } }
        #[macro_export] macro_rules! mine { () => { -1 } }";
    let main = r#"
        use lib::twice;
        macro_rules! mine { () => { lib::mine!() * 5 } }
        mod inner { pub fn get() -> i32 { lib::plus!(1) + lib::once!() } }
        fn main() { println!("{} {} {}", twice!(3), inner::get(), mine!()); }"#;
    bundle(&workspace(main, library, "20 15 -5"));
    let main = "#[macro_use] extern crate lib;\nfn main() { println!(\"{}\", twice!(1)); }";
    bundle(&workspace(main, library, "16"));
}

#[test]
fn each_call_keeps_the_macro_that_it_meant() {
    let library = r#"
        pub mod early { pub fn say() { print!("plain "); } }
        mod late { #[macro_export] macro_rules! print { ($x:expr) => { eprint!($x) } } }
        #[macro_export] macro_rules! least { ($a:expr, $b:expr) => { $a.min($b) } }
        #[macro_export] macro_rules! ask { () => { callback!() } }
        pub fn shout() { println!("library {}", least!(1, 2)); }"#;
    let main = r#"
        macro_rules! println { ($($t:tt)*) => { std::println!("main: {}", format!($($t)*)) } }
        macro_rules! least { () => { 0 } }
        macro_rules! callback { () => { 9 } }
        fn main() { lib::early::say(); lib::shout(); println!("{} {}", least!(), lib::ask!()); }"#;
    bundle(&workspace(main, library, "plain library 1\nmain: 0 9"));
}

#[test]
fn macro_use_brings_what_is_passed_on_with_the_callers_features() {
    let main = r#"#[macro_use] extern crate lib;
        fn quiet() { macro_rules! dbg { () => {} } dbg!(); }
        fn main() { quiet(); dbg!(); }"#;
    let folder = workspace(main, "pub use base::*;", "true");
    folder.append("crates/app/Cargo.toml", "[features]\ndefault = [\"dev\"]\ndev = []");
    folder.manifest("lib", "[dependencies]\nbase.path = \"../base\"");
    folder.manifest("base", "");
    let base =
        r#"#[macro_export] macro_rules! dbg { () => { println!("{}", cfg!(feature = "dev")) } }"#;
    folder.write("crates/base/src/lib.rs", base);
    bundle(&folder);
}

#[test]
fn an_item_may_be_named_like_its_crate() {
    let main = "use lib::lib;\nfn main() { println!(\"{}\", lib::one()); }";
    bundle(&workspace(main, "pub mod lib { pub fn one() -> i32 { 1 } }", "1"));
    let main = "use lib::lib;\nfn main() { println!(\"{}\", lib() + lib::lib()); }";
    assert!(bundle(&workspace(main, "pub fn lib() -> i32 { 1 }", "2")).starts_with(main));
}

#[test]
fn a_library_may_do_without_std() {
    let library = "#![no_std]
        #[macro_use] extern crate alloc as heap;
        pub mod a { pub fn size() -> usize { heap::vec::Vec::len(&vec![1, 2]) } }";
    bundle(&workspace("fn main() { println!(\"{}\", lib::a::size()); }", library, "2"));
}

#[test]
fn modules_and_included_files_are_inlined_wherever_they_live() {
    let main = r#"
        mod flat; mod nested; mod inline { pub mod child; }
        #[path = "../odd place.rs"] mod odd;
        include!("items.rs");
        fn main() {
            let parts = [flat::child::N, nested::child::N, inline::child::N, odd::N, FIVE];
            println!("{parts:?} {} {}", include!("six.rs"), lib::r#type::N);
            print!("{}{:?}", include_str!("text.txt"), include_bytes!("bytes"));
        }"#;
    let folder = workspace(main, "pub mod r#type;", "[1, 2, 3, 4, 5] 6 7\n\"#\\한\n[255, 0]");
    for (file, text) in [
        ("app/src/flat.rs", "\u{FEFF}pub mod child;\r\n// no line end"),
        ("app/src/flat/child.rs", "#![allow(unused)]\npub const N: i32 = 1;"),
        ("app/src/nested/mod.rs", "pub mod child;"),
        ("app/src/nested/child/mod.rs", "pub const N: i32 = 2;"),
        ("app/src/inline/child.rs", "pub const N: i32 = 3;"),
        ("app/odd place.rs", "pub const N: i32 = 4;"),
        ("app/src/items.rs", "const FIVE: i32 = 5;"),
        ("app/src/six.rs", "2 * 3"),
        ("app/src/text.txt", "\"#\\한\n"),
        ("lib/src/type.rs", "//! Docs.\npub const N: i32 = 7;"),
    ] {
        folder.write(&format!("crates/{file}"), text);
    }
    folder.write("crates/app/src/bytes", b"\xFF\0");
    bundle(&folder);
}

#[test]
fn only_what_is_for_tests_goes_and_features_are_settled() {
    let library = r#"
        #[cfg(feature = "fastest")] pub fn speed() -> &'static str { "fastest" }
        #[cfg(not(feature = "fastest"))] pub fn speed() -> &'static str { "GONE" }
        pub fn off() -> bool { cfg!(feature = "off") }
        #[cfg(test)] mod missing_file;"#;
    let main = r#"
        struct Pair { kept: i32, #[cfg(test)] GONE: i32 }
        impl Pair { #[cfg(all(test, unix))] fn GONE() {} }
        #[cfg(not(test))] fn real() -> i32 { #[cfg(test)] return GONE; 1 }
        #[cfg(any(test, unix))] fn either() -> i32 { 2 }
        mod a { mod b { #[test] fn GONE() {} } }
        #[cfg(test)] mod tests { const GONE: i32 = 0; }
        fn main() {
            let pair = Pair { kept: real(), #[cfg(test)] GONE: 0 };
            println!("{} {} {} {}", pair.kept, either(), lib::speed(), lib::off());
        }"#;
    let folder = workspace(main, library, "1 2 fastest false");
    folder.manifest("lib", "[features]\ndefault = [\"fastest\"]\nfastest = []\noff = []");
    let text = bundle(&folder);
    assert!(!text.contains("GONE") && !text.contains("missing_file"), "{text}");
}

#[test]
fn hyphenated_renamed_and_transitive_crates_are_each_inlined_once() {
    let main = r#"mod base { pub const MINE: i32 = 100; }
        fn main() { println!("{}", lib::get().0 + short::Unit::from(lib::get()).0 + base::MINE); }"#;
    let library = "pub fn get() -> my_unit::Unit { my_unit::Unit(base::ONE) }";
    let folder = workspace(main, library, "102");
    folder.append(
        "crates/app/Cargo.toml",
        "short = { package = \"my-unit\", path = \"../my-unit\" }",
    );
    folder
        .manifest("lib", "[dependencies]\nmy-unit.path = \"../my-unit\"\nbase.path = \"../base\"");
    for (name, source) in
        [("my-unit", "pub struct Unit(pub i32);"), ("base", "pub const ONE: i32 = 1;")]
    {
        folder.manifest(name, "");
        folder.write(&format!("crates/{name}/src/lib.rs"), source);
    }
    assert_eq!(bundle(&folder).matches("struct Unit").count(), 1);
}

#[test]
fn what_merely_looks_like_code_is_untouched() {
    let library = r##"pub fn text() -> String {
    let raw = r#"crate::x #[cfg(test)] mod a;
    /// still text"#;
    format!("{raw} {}", stringify!(crate::y).replace(' ', ""))
}"##;
    let main = r#"//! My idea: use lib::text;

// mod missing; #[cfg(test)]
struct Shelf { lib: i32 }

/// 한글 docs stay.
fn main() {
    let lib = Shelf { lib: 1 }; /* lib::gone() */
    println!("{} lib::text() {}",   lib.lib, lib::text());
}
"#;
    let answer = "1 lib::text() crate::x #[cfg(test)] mod a;\n    /// still text crate::y";
    let text = bundle(&workspace(main, library, answer));
    assert!(text.starts_with(main), "{text}");
}

#[test]
fn a_library_of_another_edition_is_adapted() {
    let main = "fn main() { println!(\"{}\", lib::a::next()); }";
    let library = "fn gen() -> i32 { 1 }\npub mod a { use gen; pub fn next() -> i32 { gen() + ::gen() + <i32>::default() } }";
    let folder = workspace(main, library, "2");
    folder.write("crates/lib/Cargo.toml", "[package]\nname = \"lib\"\nedition = \"2015\"");
    folder
        .run("bundle app --site library-checker")
        .gives(0, &["judged on 1 case", "app is written in edition 2021"]);
}

/// Its solution is of edition 2024, and cannot be compiled in any other.
fn with_older_library(edition: u16, library: &str, answer: &str) -> Folder {
    let main =
        "fn main() { if let Some(_) = Some(1) && true { println!(\"{}\", lib::answer()); } }";
    let folder = workspace(main, library, answer);
    let manifest = folder.read("crates/app/Cargo.toml").replace("2021", "2024");
    folder.write("crates/app/Cargo.toml", manifest);
    folder.write(
        "crates/lib/Cargo.toml",
        format!("[package]\nname = \"lib\"\nedition = \"{edition}\""),
    );
    folder.run("judge app").gives(0, &[]);
    folder
}

const FOR_2024: &str = "bundle app --site library-checker";

#[test]
fn what_an_older_edition_allowed_is_mended() {
    let library = r#"
        extern { static environ: *const u8; }
        extern "C" { fn abs(number: i32) -> i32; }
        fn first(pair: &(i32, i32)) -> i32 { let (ref a, _) = pair; *a }
        fn call(f: &Fn() -> i32) -> i32 { f() }
        pub fn answer() -> i32 { unsafe { abs(call(&|| first(&(-42, 0)))) + environ.is_null() as i32 } }"#;
    with_older_library(2018, library, "42").run(FOR_2024).gives(0, &["judged on 1 case"]);
}

const NOISY: &str = r#"
    struct Noisy(&'static str);
    impl Drop for Noisy { fn drop(&mut self) { print!("{} ", self.0) } }
    impl Noisy { fn get(&self) -> Option<u8> { None } }"#;

#[test]
fn what_a_newer_edition_reads_differently_keeps_its_meaning() {
    let library = r#"
        fn is_reference<T>(_: T) -> bool { std::any::type_name::<T>().contains('&') }
        pub fn answer() -> String {
            let pair = (Noisy("first"), Noisy("second"));
            { let _closure = || { let _taken = pair.0; }; }
            if let Some(_) = Noisy("tested").get() {} else { print!("else ") };
            let message = std::panic::catch_unwind(|| { let m = 1; panic!("{m}") }).unwrap_err();
            let boxed: Box<[u8]> = Box::new([1]);
            let references = (is_reference([1].into_iter().next()), is_reference(boxed.into_iter().next()));
            format!("{:?} {:?}", references, message.downcast_ref::<&str>().map(|it| it.to_string()).or(message.downcast_ref().cloned()))
        }"#;
    let answer = "first second else tested (true, true) Some(\"{m}\")";
    let library = format!("{NOISY}{library}");
    let folder = with_older_library(2018, &library, answer);
    folder.run(FOR_2024).gives(0, &["judged on 1 case"]);

    // The library that calls it needs a newer edition too.
    add_dependency(&folder, "", &library);
    folder.write("crates/dep/Cargo.toml", "[package]\nname = \"dep\"\nedition = \"2018\"");
    let caller = "pub fn answer() -> String { u8::try_from(0u32).map(|_| dep::answer()).unwrap() }";
    folder.write("crates/lib/src/lib.rs", caller);
    folder.run(FOR_2024).gives(0, &["judged on 1 case"]);
}

#[test]
fn another_order_of_drops_is_refused_only_in_code_that_is_kept() {
    let library = |body: &str, attribute: &str| {
        format!(
            r#"{NOISY}
            pub struct Order;
            impl Order {{
                {attribute} fn count(&self) -> Option<u8> {{
                    let _local = Noisy("local");
                    Noisy("temporary").get()
                }}
            }}
            pub fn answer() -> usize {{ let order = Order; {body} }}"#
        )
    };
    let calling = "order.count().iter().len()";
    let folder = with_older_library(2021, &library(calling, ""), "local temporary 0");
    let texts = ["edition 2024", r#"`Noisy("temporary").get()`"#, "#[allow(tail_expr_drop_order)]"];
    assert_eq!(folder.run(FOR_2024).gives(2, &texts).stdout, "");

    for accepted in
        [library(calling, "#[allow(tail_expr_drop_order)]"), library("(0..0).count()", "")]
    {
        folder.write("crates/lib/src/lib.rs", accepted);
        folder.run(&format!("{FOR_2024} --no-verify")).gives(0, &["fn answer"]);
    }
}

#[test]
fn another_order_of_generic_drops_is_refused_if_the_program_has_a_destructor() {
    let library = "pub fn has<T: Clone>(value: &T) -> bool {
        let _local = value.clone();
        Some(value.clone()).is_some()
    }";
    let folder = with_older_library(
        2021,
        &format!("{library} pub fn answer() -> bool {{ has(&0) }}"),
        "true",
    );
    assert!(!folder.run(FOR_2024).gives(0, &[]).stderr.contains("warning"));
    let caller = r#"impl Clone for Noisy { fn clone(&self) -> Self { Noisy("x") } }
        pub fn answer() -> bool { has(&Noisy("x")) }"#;
    folder.write("crates/lib/src/lib.rs", format!("{library}{NOISY}{caller}"));
    folder.case("testdata/app/small", "", "x x x true");
    folder.run(FOR_2024).gives(2, &["another order at `Some(value.clone()).is_some()`"]);
}

#[test]
fn a_solution_or_a_newer_library_that_the_sites_edition_reads_differently_is_refused() {
    let body = r#"if let Some(_) = Noisy("tested").get() {} else { print!("else ") };"#;
    let folder = workspace(&format!("{NOISY} fn main() {{ {body} }}"), "", "else tested");
    folder.run(FOR_2024).gives(2, &["`app` may mean something else", "if let Some"]);

    let library = format!("{NOISY} pub fn answer() -> u8 {{ {body} 0 }}");
    let folder = workspace(PRINT_ANSWER, &library, "tested else 0");
    folder.write("crates/lib/Cargo.toml", "[package]\nname = \"lib\"\nedition = \"2024\"");
    folder.run("bundle app --site boj").gives(2, &["`lib` may mean something else", "\"2021\""]);
}

#[test]
fn a_name_that_may_come_from_a_glob_is_not_taken_for_a_crate() {
    let main = "mod own { pub mod lib { pub fn answer() -> u8 { 1 } } } use own::*;";
    let folder = workspace(&format!("{main}{PRINT_ANSWER}"), "pub fn answer() -> u8 { 2 }", "1");
    folder.run("judge app").gives(0, &[]);
    folder.run("bundle app --no-verify").gives(2, &["may be the crate or come from a `*` import"]);
}

#[test]
fn a_macro_may_declare_its_own_crate() {
    let library = "
        pub fn one() -> u8 { 1 }
        #[macro_export] macro_rules! two { () => {{
            extern crate lib; extern crate lib as own; lib::one() + own::one()
        }} }";
    bundle(&workspace(r#"fn main() { println!("{}", lib::two!()) }"#, library, "2"));
}

#[test]
fn a_file_that_only_a_branch_which_the_site_never_takes_includes_is_not_pasted() {
    let private = r#"eprint!("{}", include_str!("private.txt"));"#;
    let library = "#[macro_export] macro_rules! cfg_if {
        (if #[cfg($on:meta)] { $($a:tt)* } else { $($b:tt)* }) => {
            #[cfg($on)] { $($a)* } #[cfg(not($on))] { $($b)* }
        }
    }";
    let named = r#"const KEY: &str = include_str!("private.txt");"#;
    for (code, status) in [
        (format!("if cfg!(not(ONLINE_JUDGE)) {{ {private} }}"), 0),
        (format!("if !cfg!(ONLINE_JUDGE) {{ {private} }}"), 0),
        (
            format!(
                "if cfg!(ONLINE_JUDGE) {{}} else if 1 < 2 {{ {private} }} else {{ {private} }}"
            ),
            0,
        ),
        (format!("lib::cfg_if! {{ if #[cfg(ONLINE_JUDGE)] {{}} else {{ {private} }} }}"), 0),
        (format!("let local = cfg!(debug_assertions); if local {{ {private} }}"), 2),
        (format!("if cfg!(ONLINE_JUDGE) {{ return; }} {private}"), 2),
        (format!(r#"{named} if cfg!(debug_assertions) {{ eprint!("{{KEY}}") }}"#), 2),
    ] {
        let public = if status == 0 { r#"include_str!("public.txt")"# } else { r#""shown""# };
        let folder =
            workspace(&format!("fn main() {{ print!({public}); {code} }}"), library, "shown");
        folder.write("crates/app/src/private.txt", "secret");
        folder.write("crates/app/src/public.txt", "shown");
        let said = if status == 0 { "judged on 1 case" } else { "private.txt would be pasted" };
        let ran = folder.run("bundle app --site codeforces").gives(status, &[said]);
        assert!(!ran.stdout.contains("secret"), "{code}");
    }
}

#[test]
fn a_macro_may_be_passed_a_dollar_and_may_name_a_crate() {
    let library = "
        pub fn total() -> u32 { 21 }
        #[macro_export] macro_rules! define { ($d:tt) => {
            macro_rules! sum { ($d($d x:expr),*) => { $d crate::total() $d(+ $d x)* } }
        } }";
    let main = r#"
        macro_rules! imports { () => { extern crate lib as l; use l::total; } }
        imports!();
        lib::define!($);
        fn main() { println!("{}", sum!(total(), 1)); }"#;
    bundle(&workspace(main, library, "43"));
}

#[test]
fn a_plain_crate_in_an_exported_macro_is_whoever_calls_it() {
    let library = "
        const M: u32 = 7;
        #[macro_export] macro_rules! modulus { () => { crate::M } }
        #[macro_export] macro_rules! twice { () => { 2 * $crate::modulus!() } }
        pub mod own { pub fn get() -> u32 { use crate::modulus; modulus!() + crate::twice!() } }";
    let main = r#"const M: u32 = 100;
        fn main() { println!("{} {}", lib::own::get(), lib::twice!()); }"#;
    let folder = workspace(main, library, "21 200");
    bundle(&folder);

    add_dependency(&folder, "", library);
    let between = "const M: u32 = 1; pub use dep::twice; pub mod own { pub fn get() -> u32 { dep::modulus!() } }";
    folder.write("crates/lib/src/lib.rs", between);
    folder.run("bundle app").gives(2, &["a macro of `dep`", "`lib` calls it", "$crate::"]);
}

#[test]
fn a_variable_is_as_in_the_crate_or_else_missing_as_on_the_site() {
    let printing = |value: &str| format!("fn main() {{ println!(\"{{:?}}\", {value}); }}");
    let main = printing(r#"(option_env!("CARGO_PKG_NAME"), lib::NAME)"#);
    let library = r#"pub const NAME: Option<&str> = std::option_env!("CARGO_PKG_NAME");"#;
    let folder = workspace(&main, library, r#"(Some("app"), Some("lib"))"#).env("USER_X", "1");
    bundle(&folder);
    for (call, name) in [("env", "USER_X"), ("option_env", "CARGO_PKG_VERSION_MAJOR")] {
        folder.write("crates/app/src/main.rs", printing(&format!("{call}!({name:?})")));
        folder.run("bundle app").gives(1, &[&format!("`{name}` not defined")]);
    }
}

#[test]
fn what_the_site_switches_off_is_left_out() {
    let main = r#"
        #[cfg(not(ONLINE_JUDGE))] mod local;
        #[cfg(debug_assertions)] const TRACE: &str = include_str!("private.txt");
        #[cfg_attr(ONLINE_JUDGE, path = "public.rs")] #[cfg_attr(not(ONLINE_JUDGE), path = "local.rs")] mod either;
        macro_rules! debug { () => { #[cfg(not(ONLINE_JUDGE))] eprint!(include_str!("private.txt")); } }
        fn main() {
            debug!();
            #[cfg(not(ONLINE_JUDGE))] if 1 < 2 {} else { eprint!(include_str!("private.txt")) }
            #[cfg(ONLINE_JUDGE)] print!(include_str!("public.txt"));
        }"#;
    let folder = workspace(main, "", "3");
    folder.write("crates/app/src/local.rs", r#"const KEY: &str = include_str!("private.txt");"#);
    folder.write("crates/app/src/private.txt", "SECRET");
    folder.write("crates/app/src/public.rs", "");
    folder.write("crates/app/src/public.txt", "3");
    let text = folder.run("bundle app --site codeforces").gives(0, &["judged on 1"]).stdout;
    assert!(!text.contains("SECRET") && !text.contains("KEY"), "{text}");
    folder.run("bundle app --site boj --no-verify").gives(0, &["SECRET"]);
}

#[test]
fn a_crates_name_may_be_a_macros_argument() {
    let library = "
        macro_rules! pass_on { ($($name:ident),*) => { $(pub use $name::*;)* } }
        pass_on!(dep);";
    let folder = workspace(PRINT_ANSWER, library, "42");
    add_dependency(&folder, "", "pub fn answer() -> u32 { 42 }");
    bundle(&folder);
}

#[test]
fn a_feature_means_the_same_in_a_macros_arguments() {
    let library = r#"
        macro_rules! either { ($name:ident, $test:meta) => {
            #[cfg($test)] fn $name() -> u32 { 1 }
            #[cfg(not($test))] fn $name() -> u32 { 0 }
        } }
        macro_rules! has { ($name:literal) => { u32::from(cfg!(feature = $name)) } }
        either!(a, feature = "on");
        either!(b, feature = "off");
        either!(c, all(feature = "on", not(feature = "off")));
        pub fn answer() -> String { format!("{}{}{}{}{}", a(), b(), c(), has!("on"), has!("off")) }"#;
    let folder = workspace(PRINT_ANSWER, library, "10110");
    folder.manifest("lib", "[features]\ndefault = [\"on\"]\non = []\noff = []");
    bundle(&folder);
}

#[test]
fn a_build_script_may_set_cfgs_and_write_code() {
    let library = r#"
        #[cfg(probed)] pub fn answer() -> u32 { include!(concat!(env!("OUT_DIR"), "/value.rs")) }
        #[cfg(not(probed))] pub fn answer() -> u32 { 0 }"#;
    let script = r#"fn main() {
        println!("cargo:rustc-cfg=probed");
        std::fs::write(std::env::var("OUT_DIR").unwrap() + "/value.rs", "6 * 7").unwrap();
    }"#;
    let folder = workspace(PRINT_ANSWER, library, "42");
    folder.write("crates/lib/build.rs", script);
    bundle(&folder);
}

#[test]
fn a_procedural_macro_is_refused_only_if_it_is_called() {
    let folder = workspace(PRINT_ANSWER, "pub use dep::*;\npub fn answer() -> u32 { 42 }", "42");
    let attribute = "use proc_macro::TokenStream;
        #[proc_macro_attribute]
        pub fn same(_: TokenStream, item: TokenStream) -> TokenStream { item }";
    add_dependency(&folder, "[lib]\nproc-macro = true", attribute);
    assert!(!bundle(&folder).contains("same"));

    folder.write("crates/app/src/main.rs", format!("#[lib::same]\n{PRINT_ANSWER}"));
    let cause = "`dep 0.1.0`, which comes with `lib`: `same` is a procedural macro";
    assert_eq!(folder.run("bundle app").gives(2, &[cause]).stdout, "");
    folder.run("judge app --bundled").gives(1, &["CE", cause]);
}

#[test]
fn a_library_may_lie_outside_the_workspace() {
    let elsewhere = Folder::new();
    elsewhere.manifest("lib", "");
    elsewhere.write("crates/lib/src/lib.rs", "pub fn answer() -> u32 { 42 }");
    let folder = Folder::workspace();
    let dependency = format!("[dependencies]\nlib.path = {:?}", elsewhere.path("crates/lib"));
    folder.problem("app", &dependency, PRINT_ANSWER);
    folder.case("testdata/app/small", "", "42");
    bundle(&folder);
}
