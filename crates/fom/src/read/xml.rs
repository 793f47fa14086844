//! XML, without regard to namespace prefixes, which people forget to declare. A DOCTYPE is skipped unread.

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::SyntaxError;
use crate::error::with_causes;
use crate::tree::Tree;
use crate::write::OTHER_EDITION_PREFIX;

/// The elements that only describe. An entity in one stays as it is written.
const PROSE: [&str; 2] = ["semantics", "modelIdentification"];

pub(super) fn declared_encoding(bytes: &[u8]) -> Option<String> {
    let start = bytes.trim_ascii_start();
    match Reader::from_reader(start.starts_with(b"<?").then_some(start)?).read_event() {
        Ok(Event::Decl(declaration)) => Some(declaration.encoding()?.ok()?.into_owned()),
        _ => None,
    }
}

pub(super) fn parse(text: &str, bounds: crate::limits::Bounds) -> Result<Tree, SyntaxError> {
    let (mut reader, mut tree) = (Reader::from_str(text), Tree::within(bounds));
    loop {
        let offset = reader.buffer_position() as usize;
        let here = |cause| (offset, cause);
        match reader.read_event().map_err(|error| (offset.max(reader.error_position() as usize), with_causes(error)))? {
            Event::Start(start) => open(&mut tree, &start, offset).map_err(here)?,
            Event::Empty(start) => {
                open(&mut tree, &start, offset).map_err(here)?;
                tree.close();
            }
            Event::End(_) => tree.close(),
            Event::Text(text) => tree.text(&text),
            Event::CData(text) => tree.text(&text),
            Event::GeneralRef(reference) => resolve(&mut tree, &reference).map_err(here)?,
            Event::PI(instruction) => {
                if let Some(element) = instruction.strip_prefix(OTHER_EDITION_PREFIX) {
                    let tag_length = instruction.target().len() - OTHER_EDITION_PREFIX.len();
                    open(&mut tree, &BytesStart::from_content(element, tag_length), offset).map_err(here)?;
                    tree.close();
                }
            }
            Event::Eof => {
                return match tree.current() {
                    Some(tag) => Err(here(format!("the file ends inside <{tag}>"))),
                    None if tree.is_empty() => Err(here("the file holds no XML element".into())),
                    None => Ok(tree),
                };
            }
            _ => {}
        }
    }
}

fn open(tree: &mut Tree, start: &BytesStart<'_>, offset: usize) -> Result<(), String> {
    let (tag, prefix) = start.name().decompose();
    if tree.depth() == 0 && !tree.is_empty() {
        return Err(format!("<{}> follows the top element; give each module a file of its own", tag.as_ref()));
    }
    tree.open(tag.as_ref(), offset)?;
    // The check for repeated attributes takes quadratic time, and the tree only ever reads the first.
    for attribute in start.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| format!("in <{}>: {error}", tag.as_ref()))?;
        let key = attribute.key.0;
        let value = match attribute.normalized_value(XmlVersion::Implicit1_0) {
            Err(_) if PROSE.contains(&key) || tree.is_within(&PROSE) => attribute.value.clone(),
            value => value.map_err(with_causes)?,
        };
        let names_own_namespace = prefix.is_some_and(|prefix| key.strip_prefix("xmlns:") == Some(prefix.as_ref()));
        tree.leaf(if names_own_namespace { "xmlns" } else { key }, &value, offset)?;
    }
    Ok(())
}

fn resolve(tree: &mut Tree, reference: &BytesRef<'_>) -> Result<(), String> {
    match reference.resolve_char_ref().map_err(with_causes)? {
        Some(character) => tree.text(character.encode_utf8(&mut [0; 4])),
        None => match (resolve_xml_entity(reference), &**reference) {
            (Some(text), _) => tree.text(text),
            (None, name) if tree.is_within(&PROSE) => tree.text(&format!("&{name};")),
            (None, name) => {
                return Err(format!(
                    "the entity &{name}; is not one of XML's own, and no DTD is ever read; write out its text"
                ));
            }
        },
    }
    Ok(())
}
