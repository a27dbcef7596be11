//! That a bundle holds what is used and no more. Whatever should go has `gone` in its name.

use crate::bundling::{PRINT_ANSWER, add_dependency, bundle, workspace};
use crate::large_library;

#[track_caller]
fn check(main: &str, library: &str, answer: &str) {
    let text = bundle(&workspace(main, library, answer));
    assert!(!text.to_lowercase().contains("gone"), "{text}");
}

#[test]
fn unused_items_methods_impls_macros_and_docs_go() {
    let library = "
        //! Gone docs.
        pub mod gone_module { pub fn f() {} }
        pub struct Gone;
        impl Default for Gone { fn default() -> Self { Gone } }
        pub trait GoneTrait { fn gone(&self) {} }
        impl GoneTrait for Used {}
        #[macro_export] macro_rules! gone_macro { () => {} }
        /// Gone docs.
        pub struct Used;
        impl Used {
            pub fn get(&self) -> i32 { 1 }
            // A gone comment.
            pub fn gone_method(&self) -> i32 { GONE }
        }
        const GONE: i32 = 2;
        pub use gone_module::f as gone_alias;";
    check("fn main() { println!(\"{}\", lib::Used.get()); }", library, "1");
}

#[test]
fn sharing_a_name_with_something_used_keeps_nothing() {
    let library = r#"
        pub mod a {
            pub struct A;
            impl A { pub fn new() -> Self { A } pub fn len(&self) -> &str { "gone" } }
        }
        pub mod b {
            pub trait Gone { fn new() -> Self; }
            macro_rules! size { () => { "gone" } }
        }"#;
    let main = r#"fn main() { let (_a, size) = (lib::a::A::new(), "ab".len()); let n = size; println!("{n}"); }"#;
    check(main, library, "2");
}

#[test]
fn items_whose_use_is_out_of_sight_are_kept() {
    let library = r#"
        pub struct Guard;
        impl Drop for Guard { fn drop(&mut self) { print!("dropped "); } }
        pub struct Wrapper(pub Vec<i32>);
        impl std::ops::Deref for Wrapper {
            type Target = Vec<i32>;
            fn deref(&self) -> &Vec<i32> { &self.0 }
        }
        pub mod prelude {
            pub trait Shadow { fn len(&self) -> usize { 99 } }
            impl Shadow for super::Wrapper {}
        }
        const WIDTH: usize = 3;
        const FILL: i32 = 7;
        pub fn padded() -> String { format!("{FILL:0WIDTH$}") }
        macro_rules! define { ($name:ident) => { pub fn $name() -> i32 { helper() } } }
        macro_rules! apply { ($callee:ident) => { $callee!(made); } }
        apply!(define);
        fn helper() -> i32 { 5 }
        #[no_mangle] pub extern "C" fn linked() -> i32 { 6 }"#;
    let main = r#"
        use lib::prelude::*;
        extern "C" { #[link_name = "linked"] fn by_symbol() -> i32; }
        fn main() {
            let _ = lib::Guard;
            let length = lib::Wrapper(vec![]).len();
            println!("{length} {} {} {}", lib::padded(), lib::made(), unsafe { by_symbol() });
        }"#;
    check(main, library, "dropped 99 007 5 6");
}

#[test]
fn a_glob_keeps_only_the_traits_that_it_brings() {
    let library = "
        pub mod hidden { pub trait Gone { fn new() -> Self; } }
        mod shown { pub trait Twice { fn twice(&self) -> i32; } impl Twice for i32 { fn twice(&self) -> i32 { self * 2 } } }
        pub use shown::*;
        pub enum Way { Up, Down }
        pub use Way::*;
        pub fn gone() {}";
    let main = "use lib::*;\nfn main() { println!(\"{}\", (String::new().len() as i32 + Down as i32).twice()); }";
    check(main, library, "2");
}

#[test]
fn a_traits_unused_methods_go_unless_an_impl_has_them() {
    let library = "
        pub trait Many { fn used(&self) -> i32 { 1 } fn replaced(&self) {} fn gone(&self) { gone_helper() } }
        fn gone_helper() {}
        impl Many for i32 { fn replaced(&self) {} }";
    check("use lib::Many;\nfn main() { println!(\"{}\", 0.used()); }", library, "1");
}

#[test]
fn operators_and_write_keep_what_they_call_unnamed() {
    let library = r#"
        pub mod monoid { pub struct Add; }
        pub mod number {
            use std::ops::*;
            pub struct N(pub i32);
            impl Add for N { type Output = N; fn add(self, other: N) -> N { N(self.0 + other.0) } }
            impl N { pub fn write_fmt(&self, text: std::fmt::Arguments) { print!("{}{text}", self.0) } }
        }"#;
    let main = "use lib::number::N;\nfn main() { writeln!(N(1) + N(2), \"!\"); }";
    bundle(&workspace(main, library, "3!"));
}

#[test]
fn the_solutions_own_unused_code_keeps_what_it_calls() {
    let main = "fn spare() -> i32 { lib::called() }\nfn main() {}";
    check(main, "pub fn called() -> i32 { 1 }\npub fn gone() {}", "");
}

#[test]
fn a_library_that_is_never_named_is_left_out() {
    assert_eq!(bundle(&workspace("fn main() {}\n", "pub fn f() {}", "")), "fn main() {}\n");
}

#[test]
fn a_macro_call_stays_only_for_what_it_makes_that_is_used() {
    let library = r#"
        macro_rules! with_label { ($name:ident) => {
            pub struct $name;
            impl $name { pub fn label() -> &'static str { gone_label() } }
        } }
        with_label!(Gone);
        macro_rules! taking { ($t:ty, $name:ident) => { pub fn $name(_: $t) { gone_label(); } } }
        taking!(i64, gone_function);
        fn gone_label() -> &'static str { "" }

        macro_rules! constants { ($($name:ident = $value:expr),*) => {
            $(pub const $name: i64 = $value;)*
            pub fn gone_beside() {}
        } }
        constants!(GONE_FIRST = 1, USED = 42, GONE_LAST = 3);
        pub fn answer() -> i64 { USED }"#;
    check(PRINT_ANSWER, library, "42");
}

#[test]
fn a_macro_keeps_the_rules_that_its_calls_match() {
    let library = r#"
        #[macro_export] macro_rules! first {
            ($($test:expr => $value:expr,)*) => { 0 };
            ($($test:expr => $value:expr,)* else => $other:expr) => { $(if $test { $value } else)* { $other } };
            (gone) => { $crate::gone() };
        }
        pub fn gone() {}
        #[macro_export] macro_rules! entry { ($body:expr) => { fn main() { println!("{}", $body) } } }"#;
    check("lib::entry!(lib::first!(1 > 2 => 1, else => 42));", library, "42");
}

#[test]
fn types_of_one_name_do_not_keep_each_other() {
    let library = r#"
        pub mod list { pub struct Node(pub u32); }
        pub mod tree {
            pub struct Node;
            impl Drop for Node { fn drop(&mut self) { println!("gone") } }
        }
        pub mod both { pub use crate::tree::*; pub use crate::list::Node; }"#;
    check("fn main() { println!(\"{}\", lib::both::Node(42).0); }", library, "42");
}

#[test]
fn a_module_of_impls_stays_for_the_types_that_are_used() {
    let library = r#"
        pub struct Used;
        pub struct Gone;
        type Alias = Used;
        mod impls {
            impl Drop for crate::Alias { fn drop(&mut self) { print!("dropped ") } }
            impl super::Used { pub fn get(&self) -> u32 { 42 } }
        }
        mod gone_impls { impl Drop for crate::Gone { fn drop(&mut self) {} } }
        pub fn answer() -> u32 { let used = Used; used.get() }"#;
    check(PRINT_ANSWER, library, "dropped 42");
}

#[test]
fn dead_code_that_has_to_stay_keeps_its_methods_and_their_traits() {
    let steps: String =
        (0..12).map(|n| format!("fn step{n}(&self) -> u32 {{ self.step{}() }}\n", n + 1)).collect();
    let library = format!(
        r#"
        pub mod extension {{
            pub trait Double {{ fn double(&self) -> u32 {{ 2 }} }}
            impl Double for u32 {{}}
        }}
        use extension::Double;
        pub struct Square(pub u32);
        impl Square {{ {steps} fn step12(&self) -> u32 {{ self.0.double() }} }}
        pub trait Area {{ fn area(&self) -> u32; }}
        impl Area for Square {{ fn area(&self) -> u32 {{ self.step0() }} }}
        macro_rules! pair {{ () => {{
            pub fn side(square: Square) -> u32 {{ square.0 }}
            pub fn gone(_: impl Area) {{}}
        }} }}
        pair!();
        pub mod other {{ pub fn side() -> &'static str {{ "gone" }} }}"#
    );
    let main = "fn main() { println!(\"{}\", lib::side(lib::Square(42))); }";
    check(main, &library, "42");
    let never_called = "fn spare(square: lib::Square) -> u32 { lib::Area::area(&square) }";
    check(&format!("{main}\n{never_called}"), &library, "42");
}

#[test]
fn impls_for_standard_types_go_unless_the_program_reaches_them() {
    let library = r#"
        pub trait Show { fn show(&self) -> String; }
        macro_rules! plain { ($($t:ty),*) => {$(
            impl Show for $t { fn show(&self) -> String { self.to_string() } }
        )*} }
        plain!(u128, usize, char);
        impl<A: Show, B: Show> Show for (A, B) {
            fn show(&self) -> String { self.0.show() + &self.1.show() }
        }
        impl<A, B, C> Show for (A, B, C) { fn show(&self) -> String { "gone".into() } }
        impl<T, const N: usize> Show for [T; N] { fn show(&self) -> String { "gone".into() } }
        impl<T> Show for [T] { fn show(&self) -> String { "gone".into() } }
        impl<T> Show for Vec<T> { fn show(&self) -> String { "vector".into() } }"#;
    // No type is spelt out, and without the impl for `Vec` the one for slices would serve.
    let main = r#"use lib::Show;
        fn main() { println!("{} {}", ("ab".len(), 'c').show(), vec![()].show()); }"#;
    let text = bundle(&workspace(main, library, "2c vector"));
    assert!(!text.contains("gone") && text.contains("plain!(usize, char);"), "{text}");
}

#[test]
fn an_impl_that_is_never_called_stays_if_the_types_need_it() {
    let library = r#"
        pub trait Small { fn get(&self) -> i64; }
        impl Small for i32 { fn get(&self) -> i64 { 0 } }
        impl Small for u8 { fn get(&self) -> i64 { 1 } }
        pub fn width<T: Small>(_: T) -> usize { std::mem::size_of::<T>() }

        pub trait Marked { fn mark(&self); }
        impl Marked for char { fn mark(&self) {} }
        pub trait Fast { fn way(&self) -> &str { "fast" } }
        pub trait Slow { fn way(&self) -> &str { "slow" } }
        pub struct Pick<T>(pub T);
        impl<T: Marked> Fast for Pick<T> {}
        impl<T> Slow for &Pick<T> {}

        pub trait Named { fn name(&self); }
        impl Named for bool { fn name(&self) {} }
        pub fn require(_: impl Named) {}"#;
    let main = r#"use lib::*;
        fn main() {
            require(true);
            fn spare(it: impl Marked + Named) { it.mark(); it.name() }
            println!("{} {} {} {}", 1u8.get(), width(1), (&Pick('a')).way(), (&Pick(0.5)).way());
        }"#;
    check(main, library, "1 4 fast slow");
}

#[test]
fn no_cut_changes_which_type_is_inferred() {
    let library = "
        pub trait Float: std::ops::Div<Output = Self> + Sized { fn zero() -> Self; }
        type Real = f64;
        impl Float for Real { fn zero() -> Self { 0.0 } }
        impl Float for f32 { fn zero() -> Self { 0.0 } }
        pub fn div<T: Float>(a: T, b: T) -> T { a / b }
        pub struct Held<T: Float>(pub T);
        pub fn gone() {}";
    for (third, answer) in [
        ("lib::div(1.0, 3.0)", "0 0.3333333333333333"),
        // Here no call shows the type.
        (
            "(lib::Held(1.0).0 / 3.0 * 3e9) as u64 + (lib::Held(16777217.0).0 as u64)",
            "0 1016777217",
        ),
    ] {
        let main = format!(
            "fn main() {{ println!(\"{{}} {{}}\", <f32 as lib::Float>::zero(), {third}); }}"
        );
        check(&main, library, answer);
    }
}

#[test]
fn no_cut_changes_which_method_is_called() {
    let library = r#"
        pub trait Base { fn base(&self); }
        impl Base for char { fn base(&self) {} }
        pub trait Middle { fn middle(&self); }
        impl<T: Base> Middle for T { fn middle(&self) { self.base() } }
        pub struct Pick<T>(pub T);
        pub trait Fast { fn way(&self) -> &str { "fast" } }
        pub trait Slow { fn way(&self) -> &str { "slow" } }
        impl<T: Middle> Fast for Pick<T> {}
        impl<T> Slow for &Pick<T> {}"#;
    let main = r#"use lib::*;
        fn spare(it: impl Middle) { it.middle() }
        fn main() { println!("{} {}", (&Pick('a')).way(), (&Pick(true)).way()); }"#;
    check(main, library, "fast slow");
}

#[test]
fn an_impl_inside_an_unused_item_stays_unless_its_type_is_there_too() {
    let library = r#"
        pub struct A; pub struct B; pub struct C; pub struct D;
        #[macro_export] macro_rules! noisy { ($t:ident) => {
            impl Drop for $t { fn drop(&mut self) { print!("{} ", stringify!($t)) } }
        } }
        fn written() { impl Drop for A { fn drop(&mut self) { print!("A ") } } }
        mod unused { pub fn made() { use crate::{B, noisy as renamed}; renamed!(B); } }
        pub struct Host;
        impl Host { fn method() { if true { noisy!(C); } } }
        static TABLE: u8 = { noisy!(D); 0 };
        fn gone(_: &(impl Sized + Copy)) -> impl Sized { struct Local; noisy!(Local); }"#;
    let main = "fn main() { lib::A; lib::B; lib::C; lib::D; }";
    check(main, library, "A B C D");
}

#[test]
fn what_another_platform_needs_stays_even_if_the_bundle_is_then_too_large() {
    let library = format!(
        r#"
        pub struct Clock;
        impl Clock {{
            fn elsewhere(&self) -> usize {{ "{}".len() }}
            pub fn count(&self) -> &str {{ "gone" }}
        }}
        #[cfg(windows)] pub fn answer() -> usize {{ Clock.elsewhere() }}
        #[cfg(not(windows))] pub fn answer() -> usize {{ 42 }}"#,
        "long".repeat(500)
    );
    let main = "fn main() { println!(\"{}\", lib::answer() + (0..0).count()); }";
    let folder = workspace(main, &library, "42");
    let text = bundle(&folder);
    assert!(text.contains("fn elsewhere") && !text.contains("gone"), "{text}");
    folder.append("Cargo.toml", "[workspace.metadata.judge.sites.boj]\nsource-limit = \"1KiB\"\n");
    folder.run("bundle app").gives(1, &["at most 1024"]);
}

#[test]
fn to_fit_the_limit_a_library_loses_its_comments_but_no_body_that_another_std_may_call() {
    let library = format!(
        r#"// Copyright stays.
        // {}
        pub struct Count;
        impl Iterator for Count {{
            type Item = &'static str;
            fn next(&mut self) -> Option<&'static str> {{ Some("a
                b") }}
            fn size_hint(&self) -> (usize, Option<usize>) {{ (ballast().len(), None) }}
        }}
        fn ballast() -> &'static str {{ "{}" }}
        pub fn answer() -> usize {{ Count.next().unwrap().len() }}"#,
        "remark ".repeat(300),
        "x".repeat(2000),
    );
    let folder = workspace(PRINT_ANSWER, &library, "19");
    folder.append("Cargo.toml", "[workspace.metadata.judge.sites]\n");
    folder.append("Cargo.toml", "tight.source-limit = \"3KiB\"\ntighter.source-limit = \"1KiB\"\n");
    let text = folder.run("bundle app --site tight").gives(0, &["Copyright", "judged on 1"]).stdout;
    assert!(text.contains("ballast") && !text.contains("remark"), "{text}");
    folder.run("bundle app --site tighter").gives(1, &["at most 1024"]);
}

#[test]
fn a_cut_that_breaks_the_build_gives_a_larger_file_and_a_warning() {
    // What a macro of the site's crate makes is not known, so the pruner misses the impl.
    let library = "
        pub struct Unit;
        fn hideout() { dep::give!(Unit); }
        pub fn answer() -> u32 { Unit::get() }
        pub mod gone { pub fn f() {} }";
    let folder = workspace(PRINT_ANSWER, library, "42");
    let give =
        "#[macro_export] macro_rules! give { ($t:ty) => { impl $t { fn get() -> u32 { 42 } } } }";
    add_dependency(&folder, "", give);
    folder.append("Cargo.toml", "[workspace.metadata.judge.sites.boj]\nprovides = [\"dep\"]\n");
    let ran = folder.run("bundle app").gives(0, &["a larger one is used", "judged on 1 case"]);
    assert!(!ran.stdout.contains("gone"), "{}", ran.stdout);
}

#[test]
fn a_large_library_adds_only_what_is_used() {
    let folder = workspace("", "", "");
    let files = large_library::files();
    assert_eq!(files.len(), large_library::FILES);
    for (path, text) in files {
        folder.write(&format!("crates/lib/src/{path}"), text);
    }
    for solution in large_library::SOLUTIONS {
        folder.write("crates/app/src/main.rs", solution.main);
        folder.case("testdata/app/small", solution.input, solution.answer);
        let ran = folder.run("bundle app --site codeforces").gives(0, &["judged on 1 case"]);
        let is_small = ran.stdout.len() <= 25_000 && !ran.stdout.contains(large_library::UNUSED);
        assert!(is_small && !ran.stderr.contains("warning"), "{}: {ran:#?}", solution.name);
    }
}
