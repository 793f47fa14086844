//! One file of an object model.

use std::borrow::Cow;
use std::fmt;
use std::hash::BuildHasher;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock, Weak};

use foldhash::HashMap;
use parking_lot::Mutex;
use sha2::{Digest as _, Sha256};
use wshla_api::Edition;

use crate::limits::Bounds;
use crate::read::{self, Decoded, Format};
use crate::tree::{Node, Tree};
use crate::{Error, ErrorKind, Place, Warning, gzip, limits, read_files};

/// The SHA-256 of a module's [text](Module::text).
pub type Digest = [u8; 32];

/// A well-formed FOM module, MIM or FED file. Cloning it is cheap.
#[derive(Clone)]
pub struct Module(Arc<Named>);

struct Named {
    name: String,
    document: Arc<Document>,
    /// A fault in the file's bytes, which its text no longer shows.
    warning: Option<Warning>,
}

#[derive(Default)]
struct Document {
    text: String,
    tree: Tree,
    format: OnceLock<Format>,
    line_starts: OnceLock<Vec<u32>>,
    notes: OnceLock<HashMap<String, u32>>,
    digest: OnceLock<Digest>,
    compressed: OnceLock<Vec<u8>>,
}

/// The documents that are in use, by the hash of their text. Every federate of a large federation may send the same
/// modules, and only the first should pay for parsing them.
static IN_USE: LazyLock<Mutex<HashMap<u64, Weak<Document>>>> = LazyLock::new(Mutex::default);

impl Module {
    /// Reads XML of 1516-2025, 1516-2010 or 1516-2000, or an HLA 1.3 FED file. `name` is for messages and the MOM.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::parse_within(name, bytes, Bounds::default())
    }

    /// Like [`Self::parse`], for text that is already decoded, whatever encoding it declares.
    pub fn from_text(name: &str, text: &str) -> Result<Self, Error> {
        Self::parse(name, format!("\u{FEFF}{}", text.trim_start_matches('\u{FEFF}')).as_bytes())
    }

    pub(crate) fn parse_within(name: &str, bytes: &[u8], bounds: Bounds) -> Result<Self, Error> {
        let Decoded { text, invalid_in } = read::decode(name, bytes, bounds)?;
        let module = Self::parse_decoded(name, text, bounds)?;
        let Some(encoding) = invalid_in else { return Ok(module) };
        let warning = read::check_invalid_bytes(module.root(), encoding)?;
        Ok(Self(Arc::new(Named { name: name.into(), document: Arc::clone(&module.0.document), warning })))
    }

    pub(crate) fn parse_decoded(name: &str, text: Cow<'_, str>, bounds: Bounds) -> Result<Self, Error> {
        let hash = foldhash::quality::FixedState::default().hash_one(&text);
        let known = IN_USE.lock().get(&hash).and_then(Weak::upgrade);
        if let Some(document) =
            known.filter(|document| document.text == text && document.tree.bounds.nesting <= bounds.nesting)
        {
            return Ok(Self::of(name, document));
        }
        let tree = read::parse(&text, bounds).map_err(|(offset, cause)| {
            let place = Place { file: name.into(), line: Some(line_of(&line_starts(&text), offset)) };
            Error::at(ErrorKind::ErrorReading, place, cause)
        })?;
        let module = Self::new(name, text.into_owned(), tree);
        module.root_is_a_model()?;
        let mut in_use = IN_USE.lock();
        in_use.retain(|_, document| document.strong_count() > 0);
        in_use.insert(hash, Arc::downgrade(&module.0.document));
        Ok(module)
    }

    /// Like [`Self::parse`], but the bytes may also be a ZIP archive of modules, which are named after its entries.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<Self>, Error> {
        Self::read_within(name, bytes, Bounds::default())
    }

    /// Like [`Self::read`], with other limits.
    pub fn read_within(name: &str, bytes: &[u8], bounds: Bounds) -> Result<Vec<Self>, Error> {
        let Bounds { bytes: most_bytes, nesting } = Bounds::WIDEST;
        let bounds = Bounds { bytes: bounds.bytes.min(most_bytes), nesting: bounds.nesting.min(nesting) };
        if bytes.starts_with(b"PK") {
            read::files::unzip(name, bytes, bounds)
        } else {
            Ok(vec![Self::parse_within(name, bytes, bounds)?])
        }
    }

    /// Like [`Self::read`], from a file or from each module in a folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Vec<Self>, Error> {
        let files = read_files(path.as_ref(), limits::MODULE_BYTES, |_| true)?;
        let modules = files.iter().map(|(path, content)| Self::read(&path.to_string_lossy(), content));
        Ok(modules.collect::<Result<Vec<_>, _>>()?.concat())
    }

    pub(crate) fn new(name: &str, text: String, tree: Tree) -> Self {
        Self::of(name, Arc::new(Document { text, tree, ..Document::default() }))
    }

    fn of(name: &str, document: Arc<Document>) -> Self {
        Self(Arc::new(Named { name: name.into(), document, warning: None }))
    }

    fn root_is_a_model(&self) -> Result<(), Error> {
        let cause = match self.root().tag() {
            "objectModel" => return Ok(()),
            tag if tag.eq_ignore_ascii_case("BOM") => {
                "this is a Base Object Model (SISO-STD-003), which is not supported; export it as a FOM module".into()
            }
            tag => format!("this is no FOM module: its top element is <{tag}>, not <objectModel>"),
        };
        Err(Error::at(ErrorKind::ErrorReading, self.root().place(), cause))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn renamed(&self, name: &str) -> Self {
        Self::of(name, Arc::clone(&self.0.document))
    }

    pub(crate) fn warning(&self) -> Option<Warning> {
        self.0.warning.clone()
    }

    /// The description in the module's identification table.
    pub fn description(&self) -> Option<&str> {
        self.root().all("modelIdentification").find_map(|about| about.given("description"))
    }

    /// The edition whose merging rules the module follows. Formats older than 2010 follow those of 2010.
    pub fn edition(&self) -> Edition {
        if self.format() == Format::Omt2025 { Edition::Hla4 } else { Edition::Evolved }
    }

    /// The file's text, converted to UTF-8. Its XML declaration is changed to match.
    pub fn text(&self) -> &str {
        &self.0.document.text
    }

    pub fn digest(&self) -> &Digest {
        self.0.document.digest.get_or_init(|| Sha256::digest(self.text()).into())
    }

    /// The [digest](Self::digest) of the module in a file, without parsing it.
    pub(crate) fn digest_of(content: &[u8]) -> Digest {
        let text = read::decode("", content, Bounds::WIDEST).map(|decoded| decoded.text);
        Sha256::digest(text.as_deref().map_or(content, str::as_bytes)).into()
    }

    pub(crate) fn compressed(&self) -> &[u8] {
        self.0.document.compressed.get_or_init(|| gzip::compress(self.text().as_bytes()))
    }

    /// Does the slow part of sending the module to a federate, so that a federation's thread need not.
    pub fn prepare_to_send(&self) {
        _ = (self.digest(), self.compressed());
    }

    pub fn is_ready_to_send(&self) -> bool {
        self.0.document.compressed.get().is_some()
    }

    pub(crate) fn format(&self) -> Format {
        *self.0.document.format.get_or_init(|| Format::of(self.root()))
    }

    /// Whether this is one of the two standard MIMs, which have no file.
    pub(crate) fn is_built_in(&self) -> bool {
        self.text().is_empty()
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.0.document.tree
    }

    pub(crate) fn root(&self) -> Node<'_> {
        Node { module: self, index: 0 }
    }

    pub(crate) fn note(&self, label: &str) -> Option<Node<'_>> {
        let labelled = |note: Node<'_>| Some((note.get("label").or(note.get("name"))?.into(), note.index));
        let notes =
            self.0.document.notes.get_or_init(|| self.root().rows("notes", "note").filter_map(labelled).collect());
        notes.get(label).map(|&index| Node { module: self, index })
    }

    pub(crate) fn line(&self, offset: usize) -> Option<usize> {
        let starts = self.0.document.line_starts.get_or_init(|| line_starts(self.text()));
        (!self.is_built_in()).then(|| line_of(starts, offset))
    }
}

fn line_starts(text: &str) -> Vec<u32> {
    let bytes = text.as_bytes();
    let ends_line = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n');
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(ends_line).map(|at| at as u32 + 1).collect()
}

fn line_of(starts: &[u32], offset: usize) -> usize {
    starts.partition_point(|&start| start as usize <= offset) + 1
}

/// Modules are equal if their texts are, whatever their names.
impl PartialEq for Module {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.document, &other.0.document) || self.text() == other.text()
    }
}

impl Eq for Module {}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Module").field(&self.name()).finish()
    }
}
