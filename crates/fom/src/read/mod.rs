//! From bytes to a [`Tree`].

mod fed;
pub(crate) mod mim;
mod xml;

use std::borrow::Cow;
use std::io::{Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use quick_xml::encoding::{DetectedEncoding, detect_encoding};

use crate::error::with_causes;
use crate::limits::Bounds;
use crate::tree::{Node, Tree};
use crate::{Error, ErrorKind, Module, Place, limits};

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

/// Converts to UTF-8, and changes the XML declaration to match, so that the text can be stored and read again.
pub(crate) fn decode<'a>(name: &str, bytes: &'a [u8], bounds: Bounds) -> Result<Cow<'a, str>, Error> {
    check_size(name, bytes.len(), bounds)?;
    let declared = match (detect_encoding(bytes), xml::declared_encoding(bytes)) {
        (Some(DetectedEncoding::Utf16LeLike), _) => UTF_16LE,
        (Some(DetectedEncoding::Utf16BeLike), _) => UTF_16BE,
        (_, None) => UTF_8,
        // A declaration that can be read as ASCII is not in UTF-16, whatever it says: hence `output_encoding`.
        (_, Some(label)) => {
            Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding::output_encoding).ok_or_else(|| {
                let cause = format!("the encoding {label:?} is not known; save the file as UTF-8");
                Error::new(ErrorKind::ErrorReading, name, cause)
            })?
        }
    };
    let (text, encoding, malformed) = declared.decode(bytes);
    if malformed {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().map(|before| before.split('\n').count());
        let cause = format!("the text is not valid {}; save it as UTF-8 or declare its encoding", encoding.name());
        return Err(Error::at(ErrorKind::ErrorReading, Place { file: name.into(), line }, cause));
    }
    Ok(match xml::declared_encoding(text.as_bytes()) {
        Some(label) if !label.is_empty() && !label.eq_ignore_ascii_case("UTF-8") => {
            text.replacen(&label, "UTF-8", 1).into()
        }
        _ => text,
    })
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

pub(crate) fn unzip(name: &str, bytes: &[u8], bounds: Bounds) -> Result<Vec<Module>, Error> {
    let fail =
        |cause: &dyn std::fmt::Display| Error::new(ErrorKind::ErrorReading, name, format!("ZIP archive: {cause}"));
    check_size(name, bytes.len(), bounds)?;
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| fail(&with_causes(error)))?;
    if archive.len() > limits::ZIP_ENTRIES {
        return Err(fail(&format_args!("it has more than {} entries", limits::ZIP_ENTRIES)));
    }
    let (mut modules, mut bytes_left, alone) = (Vec::new(), bounds.bytes, archive.len() == 1);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| fail(&with_causes(error)))?;
        let path = entry.name().map_err(|error| fail(&with_causes(error)))?.into_owned();
        if entry.is_dir() || !(alone || is_module_file(&path)) {
            continue;
        }
        let mut content = Vec::new();
        entry
            .take(bytes_left as u64 + 1)
            .read_to_end(&mut content)
            .map_err(|error| fail(&format_args!("{path}: {error}")))?;
        bytes_left = (bytes_left.checked_sub(content.len()))
            .ok_or_else(|| fail(&format_args!("it unpacks to more than {}", size_text(bounds.bytes))))?;
        modules.push(Module::parse_within(&path, &content, bounds)?);
    }
    if modules.is_empty() { Err(fail(&"it holds no .xml, .fdd or .fed file")) } else { Ok(modules) }
}

/// A zipped folder also holds licences, schemas and the hidden files of macOS.
fn is_module_file(path: &str) -> bool {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase();
    !file.starts_with('.') && [".xml", ".fdd", ".fed"].iter().any(|extension| file.ends_with(extension))
}

fn size_text(bytes: usize) -> String {
    if bytes.is_multiple_of(1 << 20) { format!("{} MiB", bytes >> 20) } else { format!("{bytes} bytes") }
}
