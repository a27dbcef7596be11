//! Finding the classes that a file must be named after and started by, as on the JVM.

use std::path::PathBuf;

/// What judges ask for, and so the best guess.
const USUAL: &str = "Main";

#[derive(Clone)]
pub(crate) struct Classes {
    /// The public class at the top level.
    pub public: String,
    /// The class that has `main`, with its package.
    pub main: String,
}

impl Classes {
    pub(crate) fn of(source: &str) -> Self {
        let tokens = tokens(source);
        let mut package = String::new();
        let mut public = None;
        let mut mains: Vec<Vec<&str>> = Vec::new();
        // For each open brace, the class that it belongs to, if it does.
        let mut scopes: Vec<Option<&str>> = Vec::new();
        let mut declared = None;
        let mut is_public = false;
        for index in 0..tokens.len() {
            match tokens[index..] {
                ["package", ref rest @ ..] => {
                    package = rest.iter().copied().take_while(|&token| token != ";").collect();
                    package.push('.');
                }
                ["public", ..] => is_public = true,
                ["class" | "interface" | "enum" | "record", name, ..]
                    if name.starts_with(in_name) =>
                {
                    declared = Some(name);
                    if is_public && scopes.is_empty() {
                        public = Some(name);
                    }
                }
                ["void", "main", "(", ..] => {
                    mains.extend(scopes.iter().copied().collect::<Option<_>>())
                }
                ["{", ..] => scopes.push(declared.take()),
                ["}", ..] => {
                    scopes.pop();
                    is_public = false;
                }
                _ => {}
            }
        }

        let public = public.unwrap_or(USUAL);
        mains.retain(|nesting| !nesting.is_empty());
        let likeliest = mains.iter().min_by_key(|nesting| (nesting[0] != public, nesting.len()));
        let main = likeliest.map_or(public.into(), |nesting| nesting.join("$"));
        Self { public: public.into(), main: package + &main }
    }

    /// Where the file belongs, from the root of its sources.
    pub(crate) fn package_folder(&self) -> PathBuf {
        let (package, _) = self.main.rsplit_once('.').unwrap_or_default();
        package.split('.').filter(|name| name.chars().all(in_name)).collect()
    }
}

fn in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Names and single marks, without comments or literals.
fn tokens(source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let quote = ["\"\"\"", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote));
        rest = if let Some(comment) = rest.strip_prefix("//") {
            comment.split_once('\n').unwrap_or_default().1
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.split_once("*/").unwrap_or_default().1
        } else if let Some(quote) = quote {
            after_literal(&rest[quote.len()..], quote)
        } else {
            let name = rest.find(|c| !in_name(c)).unwrap_or(rest.len());
            let (token, after) = rest.split_at(name.max(first.len_utf8()));
            tokens.push(token);
            after
        }
        .trim_start();
    }
    tokens
}

fn after_literal<'a>(inside: &'a str, quote: &str) -> &'a str {
    let mut characters = inside.char_indices();
    while let Some((index, c)) = characters.next() {
        if c == '\\' {
            characters.next();
        } else if let Some(after) = inside[index..].strip_prefix(quote) {
            return after;
        }
    }
    ""
}

#[cfg(test)]
mod tests {
    use super::Classes;

    /// `MAIN` stands for the method.
    #[track_caller]
    fn check(source: &str, public: &str, main: &str) {
        let found = Classes::of(&source.replace("MAIN", "public static void main(String[] a) {}"));
        assert_eq!((&*found.public, &*found.main), (public, main));
    }

    #[test]
    fn the_classes_are_found_however_the_file_is_laid_out() {
        check("public final class Sol { MAIN }", "Sol", "Sol");
        check("class Io { public int n; } class Chef { MAIN }", "Main", "Chef");
        check("package a.b; class T { MAIN } public class P { MAIN }", "P", "a.b.P");
        check("public class Lib {} class Run { MAIN }", "Lib", "Run");
        check("public class A { public static class B { MAIN } }", "A", "A$B");
        check("class A { Object c = A.class; void f() {} MAIN }", "Main", "A");
        check("void main() {}", "Main", "Main");
    }

    #[test]
    fn comments_and_literals_are_passed_over() {
        check("// public class X {\n/* class Y { MAIN */ class Z { MAIN }", "Main", "Z");
        check(r#"class A { char c = '}', d = '\''; String s = "\"}//"; MAIN }"#, "Main", "A");
        check("class A { String s = \"\"\"\n \" } \"\"\"; MAIN }", "Main", "A");
    }
}
