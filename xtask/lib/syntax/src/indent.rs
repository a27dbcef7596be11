//! Laying out modules whose files have been pasted between their braces.

use crate::lexer::LexError;
use crate::splice::Splice;
use crate::tokens::Delimiter;

const STEP: usize = 4;

/// Indents each module whose body is not indented yet, as rustfmt would, and sets it off from what
/// follows. The lines that move get spaces for tabs. No line inside a literal moves.
pub fn indent_modules(text: &str) -> Result<String, LexError> {
    let mut splice = Splice::new(text)?;
    // From each of these offsets on, lines move by so many more columns.
    let mut shifts: Vec<(usize, isize)> = Vec::new();
    splice.tokens.clone().walk(&mut |tokens, at| {
        if !tokens.is(at, "mod") || !tokens.is_group(at + 2, Delimiter::Brace) {
            return;
        }
        let braces = tokens.bytes(at + 2, at + 2);
        let inside = &text[braces.start + 1..braces.end - 1];
        let first = braces.end - 1 - inside.trim_start().len();
        let own = indentation(text, braces.start);
        if !inside.starts_with('\n') || inside.trim().is_empty() || indentation(text, first) > own {
            return;
        }
        let last_line = line_start(text, braces.end - 1);
        let of_brace = own.saturating_sub(indentation(text, last_line)) as isize;
        let of_body = (own + STEP - indentation(text, first)) as isize;
        shifts.extend([(braces.start, of_body), (last_line, of_brace - of_body)]);
        shifts.push((braces.end, -of_brace));
        let next_line = text[braces.end..].strip_prefix('\n').and_then(|rest| rest.lines().next());
        if at + 3 < tokens.end() && next_line.is_some_and(|line| !line.trim().is_empty()) {
            splice.insert(braces.end, "\n");
        }
    });
    shifts.sort_unstable();

    let mut shifts = shifts.into_iter().peekable();
    let mut shift = 0;
    for pair in splice.lexemes.clone().windows(2) {
        let gap = pair[0].end..pair[1].start;
        for (newline, _) in text[gap.clone()].match_indices('\n') {
            let start = gap.start + newline + 1;
            while let Some((_, more)) = shifts.next_if(|&(offset, _)| offset <= start) {
                shift += more;
            }
            let code = text[start..].trim_start_matches([' ', '\t']);
            if shift > 0 && !code.starts_with('\n') {
                let spaces = " ".repeat(indentation(text, start) + shift as usize);
                splice.replace(start..text.len() - code.len(), &spaces);
            }
        }
    }
    Ok(splice.finish())
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

/// In columns, of the line that holds `offset`.
fn indentation(text: &str, offset: usize) -> usize {
    let blanks = text[line_start(text, offset)..].bytes().take_while(|byte| b" \t".contains(byte));
    blanks.map(|blank| if blank == b'\t' { STEP } else { 1 }).sum()
}

#[cfg(test)]
mod tests {
    use super::indent_modules;

    #[test]
    fn pasted_modules_are_indented_and_literals_are_not() {
        let pasted = "mod a {\nmod b {\nfn f() {\n\tg(\"x\n y\");\n}\n\n// c\n}\nuse b::f;\n}\n";
        let laid_out = "mod a {\n    mod b {\n        fn f() {\n            g(\"x\n y\");\n        }\n\n        \
            // c\n    }\n\n    use b::f;\n}\n";
        assert_eq!(indent_modules(pasted).unwrap(), laid_out);
        assert_eq!(indent_modules(laid_out).unwrap(), laid_out);
    }

    #[test]
    fn a_file_that_is_pasted_into_an_indented_module_follows_it() {
        let pasted = "mod a {\n  mod b {\nfn f() {}\n}\n}\n";
        assert_eq!(
            indent_modules(pasted).unwrap(),
            "mod a {\n  mod b {\n      fn f() {}\n  }\n}\n"
        );
    }
}
