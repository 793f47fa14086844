//! Indented XML text.

use quick_xml::escape::{escape, partial_escape};

use super::OTHER_EDITION_PREFIX;

#[derive(Default)]
pub(super) struct XmlWriter {
    pub text: String,
    open: Vec<&'static str>,
}

impl XmlWriter {
    fn tag<'a>(&mut self, start: [&str; 3], attributes: impl IntoIterator<Item = (&'a str, &'a str)>, end: &str) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n(' ', 2 * self.open.len()));
        self.text.extend(start);
        for (key, value) in attributes {
            self.text.extend([" ", key, "=\"", &escape(value), "\""]);
        }
        self.text.push_str(end);
    }

    pub fn open(&mut self, tag: &'static str, attribute: Option<(&str, &str)>) {
        self.tag(["<", "", tag], attribute, ">");
        self.open.push(tag);
    }

    pub fn close(&mut self) {
        let tag = self.open.pop().unwrap_or_default();
        self.tag(["</", "", tag], None, ">");
    }

    /// An element that holds text, or nothing if there is no text.
    pub fn leaf<'a>(&mut self, tag: &str, text: impl Into<Option<&'a str>>) {
        let Some(text) = text.into() else { return };
        let forbidden = |c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(forbidden, "\u{fffd}");
        self.tag(["<", "", tag], None, ">");
        self.text.extend([&partial_escape(text), "</", tag, ">"]);
    }

    pub fn empty(&mut self, tag: &str, attribute: (&str, &str)) {
        self.tag(["<", "", tag], [attribute], "/>");
    }

    /// An empty element that the edition's schema has no place for. See [`OTHER_EDITION_PREFIX`].
    pub fn other_edition_element<'a>(&mut self, tag: &str, attributes: impl IntoIterator<Item = (&'a str, &'a str)>) {
        self.tag(["<?", OTHER_EDITION_PREFIX, tag], attributes, "?>");
    }
}
