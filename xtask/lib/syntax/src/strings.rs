//! The values of string literals.

/// What a literal stands for, if it is a string.
pub(crate) fn string_value(literal: &str) -> Option<String> {
    let (opening, rest) = literal.split_once('"')?;
    let (mut rest, _) = rest.rsplit_once('"')?;
    if !opening.is_empty() {
        return opening.starts_with('r').then(|| rest.to_owned());
    }
    let numbered = |hex: &str| char::from_u32(u32::from_str_radix(&hex.replace('_', ""), 16).ok()?);
    let mut value = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        value += plain;
        let (kind, after) = escape.split_at_checked(1)?;
        rest = after;
        match kind {
            "\n" => rest = rest.trim_start(),
            "n" => value.push('\n'),
            "r" => value.push('\r'),
            "t" => value.push('\t'),
            "0" => value.push('\0'),
            "x" | "u" => {
                let digits;
                (digits, rest) =
                    if kind == "x" { rest.split_at_checked(2)? } else { rest.split_once('}')? };
                value.push(numbered(digits.trim_start_matches('{'))?);
            }
            itself => value += itself,
        }
    }
    Some(value + rest)
}

#[cfg(test)]
mod tests {
    use super::string_value;

    #[test]
    fn a_string_has_the_value_that_rustc_gives_it() {
        macro_rules! check {
            ($($text:literal)*) => { $(assert_eq!(string_value(stringify!($text)).unwrap(), $text);)* };
        }
        check!("" "a/한.rs" "..\\n\"\'\n\r\t\0" "\x41\u{D5_5C}1" r"a\n" r#""b""# "a\
                b");
        assert_eq!([r#"b"a""#, r#"'"'"#, "1"].map(string_value), [None, None, None]);
    }
}
