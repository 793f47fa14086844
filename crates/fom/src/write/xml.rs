//! The kinds of XML element that a document is made of.

use quick_xml::escape::partial_escape;
use quick_xml::events::{BytesEnd, BytesPI, BytesStart, BytesText, Event};

use super::{OTHER_EDITION_PREFIX, Writer};

impl Writer<'_> {
    pub(super) fn write(&mut self, event: Event<'_>) {
        self.out.write_event(event).expect("a vector takes any write");
    }

    pub(super) fn element(&mut self, tag: &str, attribute: Option<(&str, &str)>, content: impl FnOnce(&mut Self)) {
        self.write(Event::Start(BytesStart::new(tag).with_attributes(attribute)));
        content(self);
        self.write(Event::End(BytesEnd::new(tag)));
    }

    /// An element that holds text, or nothing if there is no text.
    pub(super) fn leaf<'t>(&mut self, tag: &str, text: impl Into<Option<&'t str>>) {
        let Some(text) = text.into() else { return };
        let forbidden = |c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(forbidden, "\u{fffd}");
        self.element(tag, None, |this| this.write(Event::Text(BytesText::from_escaped(partial_escape(text)))));
    }

    pub(super) fn empty(&mut self, tag: &str, attribute: (&str, &str)) {
        self.write(Event::Empty(BytesStart::new(tag).with_attributes([attribute])));
    }

    /// An empty element that the edition's schema has no place for. See [`OTHER_EDITION_PREFIX`].
    pub(super) fn other_edition_element(&mut self, tag: &str, attributes: &[(&str, &str)]) {
        let element = BytesStart::new(format!("{OTHER_EDITION_PREFIX}{tag}"));
        self.write(Event::PI(BytesPI::new(&*element.with_attributes(attributes.iter().copied()))));
    }
}
