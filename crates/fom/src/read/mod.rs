//! From bytes to a [`Tree`].

mod fed;
pub(crate) mod files;
pub(crate) mod mim;
mod xml;

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use quick_xml::encoding::{DetectedEncoding, detect_encoding};

use crate::limits::Bounds;
use crate::tree::{Node, Tree};
use crate::{Error, ErrorKind, Warning};

/// An offset in a text, and what is wrong there.
type SyntaxError = (usize, String);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    /// HLA 1.3 and IEEE 1516-2000, whose files each hold an obsolete MOM.
    Before2010,
    Omt2010,
    Omt2025,
}

impl Format {
    pub fn of(root: Node<'_>) -> Self {
        // Drafts of HLA 4 said 1516-202X.
        match root.get("xmlns") {
            Some(namespace) if namespace.contains("1516-202") => Self::Omt2025,
            Some(namespace) if namespace.contains("1516-2010") => Self::Omt2010,
            _ if ["DTDversion", "FEDversion", "name"].iter().any(|tag| root.get(tag).is_some()) => Self::Before2010,
            _ => Self::Omt2010,
        }
    }
}

fn check_size(name: &str, size: usize, bounds: Bounds) -> Result<(), Error> {
    if size > bounds.bytes {
        let cause = format!("the file is larger than {}", size_text(bounds.bytes));
        return Err(Error::new(ErrorKind::ErrorReading, name, cause));
    }
    Ok(())
}

/// A file's text in UTF-8, with its XML declaration changed to match, so that it can be stored and read again.
pub(crate) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// The file's encoding, if some bytes are not valid in it. The text has U+FFFD in their place.
    pub invalid_in: Option<&'static Encoding>,
}

pub(crate) fn decode<'a>(name: &str, bytes: &'a [u8], bounds: Bounds) -> Result<Decoded<'a>, Error> {
    check_size(name, bytes.len(), bounds)?;
    let declared = match detect_encoding(bytes) {
        Some(DetectedEncoding::Utf16LeLike) => UTF_16LE,
        Some(DetectedEncoding::Utf16BeLike) => UTF_16BE,
        // A declaration that can be read as ASCII is not in UTF-16, whatever it says: hence `output_encoding`.
        _ => xml::declared_encoding(bytes)
            .and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()))
            .map_or(UTF_8, Encoding::output_encoding),
    };
    let (text, encoding, malformed) = declared.decode(bytes);
    let text = match xml::declared_encoding(text.as_bytes()) {
        Some(label) if !label.is_empty() && !label.eq_ignore_ascii_case("UTF-8") => {
            text.replacen(&label, "UTF-8", 1).into()
        }
        _ => text,
    };
    Ok(Decoded { text, invalid_in: malformed.then_some(encoding) })
}

/// Judges a module whose bytes are not all valid in its encoding. They are an error in a name, which no federate could
/// then look up, and a warning in other text. A comment may hold any bytes.
pub(crate) fn check_invalid_bytes(root: Node<'_>, encoding: &'static Encoding) -> Result<Option<Warning>, Error> {
    let is_damaged = |node: &Node<'_>| node.text().contains(char::REPLACEMENT_CHARACTER);
    let tables = root.children().filter(|table| !matches!(table.tag(), "modelIdentification" | "notes"));
    let mut names = tables.flat_map(Node::descendants).filter(|cell| matches!(cell.tag(), "name" | "discriminant"));
    let cause = format!("the text is not valid {}; save it as UTF-8 or declare its encoding", encoding.name());
    match names.find(is_damaged) {
        Some(name) => Err(Error::at(ErrorKind::ErrorReading, name.place(), cause)),
        None => Ok(root.descendants().find(is_damaged).map(|prose| prose.warning(cause))),
    }
}

pub(crate) fn parse(text: &str, bounds: Bounds) -> Result<Tree, SyntaxError> {
    let start = text.trim_start();
    match start.chars().next() {
        Some('<') => xml::parse(text, bounds),
        Some('(' | ';') => fed::parse(text, bounds),
        Some(other) => {
            Err((text.len() - start.len(), format!("this is neither XML nor a FED file: it starts with {other:?}")))
        }
        None => Err((0, "the file is empty".into())),
    }
}

pub(crate) fn size_text(bytes: usize) -> String {
    if bytes.is_multiple_of(1 << 20) { format!("{} MiB", bytes >> 20) } else { format!("{bytes} bytes") }
}
