//! Turns HTML into text that is much like Markdown, with its formulas in TeX.
//!
//! A rendered formula is in the page two or three times: as boxes, as MathML, and maybe as TeX.
//! One of them is kept. MathJax 3 copies only its boxes, which name each glyph in a class.

use super::FENCE;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

const BLOCKS: [&str; 21] = [
    "p",
    "div",
    "br",
    "li",
    "ul",
    "ol",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "tr",
    "table",
    "hr",
    "section",
    "center",
    "dt",
    "dd",
    "blockquote",
    "body",
];
const UNSEEN: [&str; 10] = [
    "script",
    "style",
    "title",
    "noscript",
    "template",
    "textarea",
    "select",
    "button",
    "svg",
    "annotation",
];
const UNSEEN_CLASSES: [&str; 3] = ["katex-html", "MathJax_Preview", "MJX_Assistive_MathML"];
const VOID: [&str; 9] = ["br", "hr", "img", "input", "meta", "link", "wbr", "col", "source"];
/// Elements deeper than this add their text, but no markup.
const MOST_DEPTH: usize = 256;

pub(crate) fn is_html(text: &str) -> bool {
    let ends = ["</p>", "</div>", "</span>", "</li>", "</pre>", "</h3>", "</body>", "</P>"];
    ends.iter().any(|end| text.contains(end))
}

pub(crate) fn to_text(html: &str) -> String {
    let mut writer = Writer::default();
    writer.read(html);
    writer.text
}

#[derive(Default)]
struct Writer {
    text: String,
    open: Vec<Element>,
    /// Whether the MathJax 3 container at hand has given its formula.
    has_formula: bool,
    /// Whether the markup at hand came from an attribute, whose own attributes are then ignored.
    in_attribute: bool,
}

#[derive(Default)]
struct Tag {
    name: String,
    attribute: Vec<u8>,
    class: String,
    mathml: Option<String>,
    is_monospace: bool,
}

#[derive(Default)]
struct Element {
    name: String,
    /// What to write when it ends.
    closers: [&'static str; 2],
    children: usize,
    is_unseen: bool,
    is_preformatted: bool,
}

impl Writer {
    fn read(&mut self, html: &str) {
        let mut tag = Tag::default();
        let mut emitter = CallbackEmitter::new(|event: CallbackEvent, _: Span<()>| {
            self.take(event, &mut tag);
            None::<()>
        });
        emitter.naively_switch_states(true);
        Tokenizer::new_with_emitter(html, emitter).for_each(drop);
    }

    fn take(&mut self, event: CallbackEvent, tag: &mut Tag) {
        let text = String::from_utf8_lossy;
        match event {
            CallbackEvent::OpenStartTag { name } => {
                *tag = Tag { name: text(name).into(), ..Tag::default() };
            }
            CallbackEvent::AttributeName { name } => name.clone_into(&mut tag.attribute),
            CallbackEvent::AttributeValue { value } => match &tag.attribute[..] {
                b"class" => tag.class = text(value).into(),
                b"data-mathml" if !self.in_attribute => tag.mathml = Some(text(value).into()),
                b"mathvariant" => tag.is_monospace = value == b"monospace",
                _ => {}
            },
            CallbackEvent::CloseStartTag { self_closing } => {
                self.start(tag);
                if self_closing || VOID.contains(&tag.name.as_str()) {
                    self.end(&tag.name);
                }
            }
            CallbackEvent::EndTag { name } => self.end(&text(name)),
            CallbackEvent::String { value } => self.write(&text(value)),
            _ => {}
        }
    }

    fn start(&mut self, tag: &Tag) {
        if self.open.len() == MOST_DEPTH {
            return;
        }
        let has_class = |class: &str| tag.class.split(' ').any(|own| own == class);
        let name = tag.name.as_str();
        let mut element = Element { name: tag.name.clone(), ..Element::default() };
        let mut place = ("", "");
        if let Some(parent) = self.open.last_mut() {
            element.is_unseen = parent.is_unseen;
            element.is_preformatted = parent.is_preformatted;
            place = operand(&parent.name, parent.children, name);
            parent.children += 1;
        }
        element.is_preformatted |= name == "pre";
        element.is_unseen |= UNSEEN.contains(&name)
            || UNSEEN_CLASSES.into_iter().any(has_class)
            || (has_class("mjx-copytext") || name == "mjx-assistive-mml") && self.has_formula;
        if !element.is_unseen {
            if let Some(mathml) = &tag.mathml {
                let mut inner = Writer { in_attribute: true, ..Writer::default() };
                inner.read(mathml);
                self.text.push_str(&inner.text);
                element.is_unseen = true;
            } else {
                let marks = match name {
                    _ if has_class("tex-font-style-tt")
                        || has_class("mjx-ty")
                        || tag.is_monospace =>
                    {
                        ("`", "`")
                    }
                    // Codeforces has a `div` for each line of a sample.
                    "div" if element.is_preformatted => ("", "\n"),
                    "br" if element.is_preformatted
                        && self.open.last().is_some_and(|it| it.name == "div") =>
                    {
                        ("", "")
                    }
                    _ if has_class("tex-span") || has_class("math") => (r"\(", r"\)"),
                    _ => marks(name, element.is_preformatted),
                };
                self.text.extend([place.0, marks.0]);
                self.text.extend(glyph(&tag.class));
                element.closers = [marks.1, place.1];
            }
            self.has_formula =
                name == "math" || name == "mjx-math" || self.has_formula && name != "mjx-container";
        }
        if name == "pre" && !element.is_unseen {
            self.text.extend([FENCE, "\n"]);
        }
        self.open.push(element);
    }

    /// Ends the element, and any in it that were left open.
    fn end(&mut self, name: &str) {
        /// A stray end tag is not sought further out than this.
        const MOST_LEFT_OPEN: usize = 32;
        let mut nearest = self.open.iter().rev().take(MOST_LEFT_OPEN);
        let Some(inside) = nearest.position(|element| element.name == name) else { return };
        for element in self.open.drain(self.open.len() - inside - 1..).rev() {
            self.text.extend(element.closers);
        }
    }

    fn write(&mut self, text: &str) {
        match self.open.last() {
            Some(Element { is_unseen: true, .. }) => {}
            Some(Element { name, .. }) if name == "mjx-c" => {}
            Some(Element { is_preformatted: true, .. }) => self.text.push_str(text),
            _ => self.text.push_str(&text.replace('\n', " ")),
        }
    }
}

/// The character of a class such as `mjx-c2264`.
fn glyph(classes: &str) -> Option<char> {
    let code = classes.split(' ').find_map(|class| class.strip_prefix("mjx-c"))?;
    char::from_u32(u32::from_str_radix(code, 16).ok()?)
}

/// What stands before and after an element's text.
fn marks(name: &str, is_preformatted: bool) -> (&'static str, &'static str) {
    match name {
        "pre" => ("\n", "\n```\n"),
        "br" => ("\n", ""),
        "td" | "th" => (" ", " "),
        "code" | "tt" | "kbd" | "samp" if !is_preformatted => ("`", "`"),
        "var" | "math" | "mjx-math" => (r"\(", r"\)"),
        "sup" => ("^{", "}"),
        "sub" => ("_{", "}"),
        "mtext" | "mjx-mtext" => (r"\text{", "}"),
        "mspace" | "mjx-mspace" => (r"\,", ""),
        "mfrac" | "mjx-mfrac" => (r"\frac", ""),
        "mjx-num" | "mjx-den" => ("{", "}"),
        "mjx-under" => ("_{", "}"),
        // It parts the exponent from the index under it.
        "mjx-spacer" => ("}_{", ""),
        "msqrt" => (r"\sqrt{", "}"),
        _ if BLOCKS.contains(&name) => ("\n", "\n"),
        _ => ("", ""),
    }
}

/// What stands around a child of a MathML element, which has its meaning by its position.
fn operand(parent: &str, position: usize, name: &str) -> (&'static str, &'static str) {
    match (parent, position) {
        ("mjx-msub" | "mjx-munder", _) if name == "mjx-script" => ("_{", "}"),
        ("mjx-msup" | "mjx-msubsup" | "mjx-munderover", _) if name == "mjx-script" => ("^{", "}"),
        ("msub" | "msubsup" | "munder" | "munderover", 1) => ("_{", "}"),
        ("msup", 1) | ("msubsup" | "munderover", 2) => ("^{", "}"),
        ("mfrac", _) => ("{", "}"),
        _ => ("", ""),
    }
}
