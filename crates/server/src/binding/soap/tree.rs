//! A request as a tree of elements. Inside the body and the header entries, only an element's local name counts.

use std::borrow::Cow;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::name::{NamespaceResolver, ResolveResult};
use quick_xml::{NsReader, XmlVersion};

use super::{ENVELOPE, HEADERS};
use crate::http::excerpt;

const ELEMENTS: usize = 1_000_000;
/// The depth of the header entries, counting the envelope as 1. Deeper elements' namespaces are not resolved.
const HEADER_DEPTH: usize = 3;
const SCHEMA_INSTANCE: &str = "http://www.w3.org/2001/XMLSchema-instance";
/// The actor that stands for whoever receives the message.
const NEXT_ACTOR: &str = "http://schemas.xmlsoap.org/soap/actor/next";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Namespace {
    Envelope,
    Headers,
    SchemaInstance,
    #[default]
    Other,
}

#[derive(Default)]
pub struct Element<'a> {
    pub name: &'a str,
    pub namespace: Namespace,
    pub is_nil: bool,
    pub must_understand: bool,
    pub is_for_another_actor: bool,
    pub text: Cow<'a, str>,
    pub children: Vec<Element<'a>>,
}

impl Namespace {
    fn of(resolved: ResolveResult<'_>) -> Result<Self, String> {
        match resolved {
            ResolveResult::Bound(uri) if uri.0 == ENVELOPE => Ok(Self::Envelope),
            ResolveResult::Bound(uri) if uri.0 == HEADERS => Ok(Self::Headers),
            ResolveResult::Bound(uri) if uri.0 == SCHEMA_INSTANCE => Ok(Self::SchemaInstance),
            ResolveResult::Bound(_) | ResolveResult::Unbound => Ok(Self::Other),
            ResolveResult::Unknown(prefix) => Err(format!("the prefix {prefix} is not declared")),
        }
    }
}

impl<'a> Element<'a> {
    /// Gives texts that stay the same if a toolkit writes the element again with other prefixes or indentation.
    pub fn describe(&self, add: &mut dyn FnMut(&str)) {
        add(if self.is_nil { "nil" } else { "start" });
        add(self.name);
        add(if self.children.is_empty() { &self.text } else { "" });
        self.children.iter().for_each(|child| child.describe(add));
        add("end");
    }

    pub fn is(&self, namespace: Namespace, name: &str) -> bool {
        self.namespace == namespace && self.name == name
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// `source` starts with the element's `<`.
    fn open(start: &BytesStart<'_>, source: &'a str, names: &NamespaceResolver, depth: usize) -> Result<Self, String> {
        let qualified = &source[1..][..start.name().0.len()];
        let mut element =
            Self { name: qualified.split_once(':').map_or(qualified, |(_, name)| name), ..Self::default() };
        if depth <= HEADER_DEPTH {
            element.namespace = Namespace::of(names.resolve_element(start.name()).0)?;
        }
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(|cause| cause.to_string())?;
            let ((namespace, name), value) = (names.resolve_attribute(attribute.key), attribute.value.trim());
            match (Namespace::of(namespace)?, name.into_inner()) {
                (Namespace::SchemaInstance, "nil") => element.is_nil = matches!(value, "true" | "1"),
                (Namespace::Envelope, "mustUnderstand") => element.must_understand = matches!(value, "true" | "1"),
                (Namespace::Envelope, "actor") => element.is_for_another_actor = !matches!(value, "" | NEXT_ACTOR),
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
    let mut reader = NsReader::from_str(source);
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
            open.push(Element::open(start, &source[offset..], reader.resolver(), open.len()).map_err(malformed)?);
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
