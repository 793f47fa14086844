//! Finds the modules in a folder or a ZIP archive.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::{check_size, decode, size_text};
use crate::error::with_causes;
use crate::limits::{self, Bounds};
use crate::{Error, ErrorKind, Module};

const NO_MODULE: &str = "it holds no module in a .xml, .fdd or .fed file";

/// Reads a file, or each module that lies directly in a folder, in the order of their names.
///
/// A folder's file is read only if `may_read` allows it. A file of more than `most_bytes` is an error.
pub fn read_files(
    path: &Path,
    most_bytes: usize,
    may_read: impl Fn(&Path) -> bool,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
    let bounds = Bounds { bytes: most_bytes, ..Bounds::default() };
    if !path.is_dir() {
        return Ok(vec![(path.into(), read_file(path, bounds)?)]);
    }
    let entries = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = entries.map_err(|cause| unopened(path, cause))?;
    paths.retain(|path| has_module_name(&path.to_string_lossy()) && !path.is_dir() && may_read(path));
    paths.sort();
    let mut files = Vec::new();
    for path in paths {
        let content = read_file(&path, bounds)?;
        if !is_other_xml(&path.to_string_lossy(), &content, bounds) {
            files.push((path, content));
        }
    }
    if files.is_empty() { Err(unopened(path, NO_MODULE)) } else { Ok(files) }
}

fn unopened(path: &Path, cause: impl ToString) -> Error {
    Error::new(ErrorKind::CouldNotOpen, &path.to_string_lossy(), cause.to_string())
}

fn read_file(path: &Path, bounds: Bounds) -> Result<Vec<u8>, Error> {
    let (mut content, most) = (Vec::new(), (bounds.bytes as u64).saturating_add(1));
    let read = File::open(path).and_then(|file| -> io::Result<_> {
        content.reserve(file.metadata()?.len().min(most) as usize);
        file.take(most).read_to_end(&mut content)
    });
    check_size(&path.to_string_lossy(), read.map_err(|cause| unopened(path, cause))?, bounds).map(|()| content)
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
        if entry.is_dir() || !(alone || has_module_name(&path)) {
            continue;
        }
        let mut content = Vec::new();
        entry
            .take(bytes_left as u64 + 1)
            .read_to_end(&mut content)
            .map_err(|error| fail(&format_args!("{path}: {error}")))?;
        bytes_left = (bytes_left.checked_sub(content.len()))
            .ok_or_else(|| fail(&format_args!("it unpacks to more than {}", size_text(bounds.bytes))))?;
        if alone || !is_other_xml(&path, &content, bounds) {
            modules.push(Module::parse_within(&path, &content, bounds)?);
        }
    }
    if modules.is_empty() { Err(fail(&NO_MODULE)) } else { Ok(modules) }
}

/// A folder also holds licences, schemas and the hidden files of macOS.
fn has_module_name(path: &str) -> bool {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path).to_ascii_lowercase();
    !file.starts_with('.') && [".xml", ".fdd", ".fed"].iter().any(|extension| file.ends_with(extension))
}

/// Whether a file is XML of another kind, such as a build file. A module that was cut short is not, and nor is a web page
/// that a failed download has left, so that those get their errors.
fn is_other_xml(path: &str, content: &[u8], bounds: Bounds) -> bool {
    let is_whole = |text: &str| {
        text.ends_with("/>") || text.ends_with('>') && text.rsplit('<').next().is_some_and(|tag| tag.starts_with('/'))
    };
    let is_other = |text: &str| !text.contains("objectModel") && !text.to_ascii_lowercase().contains("<html");
    let is_xml = |text: &str| text.starts_with('<') && is_whole(text) && is_other(text);
    decode(path, content, bounds).is_ok_and(|decoded| is_xml(decoded.text.trim()))
}
