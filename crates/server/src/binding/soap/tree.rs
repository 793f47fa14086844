//! A request as a tree of elements. Below the envelope, only local names count.

use std::borrow::Cow;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::http::excerpt;

const ELEMENTS: usize = 1_000_000;

#[derive(Default)]
pub struct Element<'a> {
    pub name: &'a str,
    /// It is resolved only for the envelope.
    pub namespace: Option<String>,
    pub is_nil: bool,
    pub must_understand: bool,
    pub text: Cow<'a, str>,
    pub children: Vec<Element<'a>>,
}

impl<'a> Element<'a> {
    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// `source` starts with the element's `<`.
    fn open(start: &BytesStart<'_>, source: &'a str, is_root: bool) -> Result<Self, String> {
        let qualified = &source[1..][..start.name().0.len()];
        let (prefix, name) = qualified.split_once(':').map_or((None, qualified), |(prefix, name)| (Some(prefix), name));
        let mut element = Self { name, ..Self::default() };
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(|cause| cause.to_string())?;
            let is_true = matches!(attribute.value.trim(), "true" | "1");
            match attribute.key.0.split_once(':').map_or((attribute.key.0, None), |(first, last)| (first, Some(last))) {
                ("xmlns", declared) if is_root && declared == prefix => {
                    element.namespace = Some(attribute.value.into())
                }
                (_, Some("nil")) => element.is_nil = is_true,
                (_, Some("mustUnderstand")) => element.must_understand = is_true,
                _ => {}
            }
        }
        Ok(element)
    }

    fn add_text(&mut self, text: Cow<'a, str>) {
        if self.text.is_empty() {
            self.text = text;
        } else if self.children.is_empty() {
            self.text.to_mut().push_str(&text);
        }
    }
}

fn resolve(reference: &BytesRef<'_>) -> Result<Cow<'static, str>, String> {
    match reference.resolve_char_ref().map_err(|cause| cause.to_string())? {
        Some(character) => Ok(character.to_string().into()),
        None => {
            resolve_xml_entity(reference).map(Cow::from).ok_or_else(|| format!("&{}; is unknown", excerpt(reference)))
        }
    }
}

pub fn parse(source: &str, nesting: usize) -> Result<Element<'_>, String> {
    let mut reader = Reader::from_str(source);
    // The first element on the stack stands for the document.
    let mut open = vec![Element::default()];
    // Dropping a deeper tree could overflow the stack.
    let (mut count, nesting) = (0, nesting.min(256));
    loop {
        let offset = reader.buffer_position() as usize;
        let malformed =
            |cause: String| format!("the envelope is not well-formed XML, at byte {offset}: {}", excerpt(&cause));
        let event = reader.read_event().map_err(|cause| malformed(cause.to_string()))?;
        if let Event::Start(start) | Event::Empty(start) = &event {
            count += 1;
            if open.len() > nesting || count > ELEMENTS {
                return Err(format!("an envelope may have {ELEMENTS} elements, nested {nesting} deep"));
            }
            open.push(Element::open(start, &source[offset..], open.len() == 1).map_err(malformed)?);
        }
        let closed = open.pop_if(|_| matches!(event, Event::End(_) | Event::Empty(_)));
        let depth = open.len();
        let current = open.last_mut().expect("the reader refuses an end without a start");
        current.children.extend(closed);
        match event {
            Event::Text(text) => current.add_text(text.xml_content(XmlVersion::Implicit1_0)),
            Event::CData(text) => current.add_text(text.xml_content(XmlVersion::Implicit1_0)),
            Event::GeneralRef(reference) => current.add_text(resolve(&reference).map_err(malformed)?),
            Event::DocType(_) => return Err("SOAP allows no DOCTYPE".into()),
            Event::Eof if depth > 1 => return Err(malformed(format!("it ends inside <{}>", current.name))),
            Event::Eof if current.children.len() == 1 => return Ok(current.children.remove(0)),
            Event::Eof => return Err(malformed("it must have one top element".into())),
            _ => {}
        }
    }
}
