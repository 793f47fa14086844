//! The one form that every format is read into: a tree of elements, each with a tag of IEEE 1516.2 and a text.
//!
//! An XML attribute is a child like any other, so `<attribute name="A"/>` (1516-2000) and
//! `<attribute><name>A</name></attribute>` (since 2010) are the same tree.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::{Error, ErrorKind, Module, Place, Warning, limits};

/// Elements in document order, with all their tags and texts in one string.
#[derive(Default)]
pub(crate) struct Tree {
    elements: Vec<Element>,
    strings: String,
    open: Vec<u32>,
    pub bounds: limits::Bounds,
}

struct Element {
    tag: Range<u32>,
    text: Range<u32>,
    /// The index after this element's last descendant.
    end: u32,
    /// Where the element starts in the module's text.
    offset: u32,
}

impl Tree {
    pub fn within(bounds: limits::Bounds) -> Self {
        Self { bounds, ..Self::default() }
    }

    pub fn open(&mut self, tag: &str, offset: usize) -> Result<(), String> {
        if self.open.len() >= self.bounds.nesting {
            return Err(format!("elements are nested more than {} deep", self.bounds.nesting));
        }
        if self.elements.len() >= limits::MODULE_ELEMENTS {
            return Err(format!("the module has more than {} elements", limits::MODULE_ELEMENTS));
        }
        // Converting to UTF-8 at most triples the size. Only a FED file grows more: each use of a routing space
        // repeats its dimensions.
        if self.strings.len() > 3 * self.bounds.bytes {
            return Err(format!("the module expands to more than {} MiB", (3 * self.bounds.bytes) >> 20));
        }
        let start = self.strings.len() as u32;
        self.strings.push_str(tag);
        let end = self.strings.len() as u32;
        self.open.push(self.elements.len() as u32);
        self.elements.push(Element { tag: start..end, text: 0..0, end: 0, offset: offset as u32 });
        Ok(())
    }

    /// Adds to the open element's text. If a child has come since the element's text began, the new text is dropped.
    pub fn text(&mut self, text: &str) {
        let Some(&index) = self.open.last() else { return };
        let (range, end) = (&mut self.elements[index as usize].text, self.strings.len() as u32);
        let text = if range.start == range.end { text.trim_ascii_start() } else { text };
        if range.start == range.end {
            *range = end..end;
        }
        if range.end == end {
            self.strings.push_str(text);
            range.end = self.strings.len() as u32;
        }
    }

    pub fn close(&mut self) {
        if let Some(index) = self.open.pop() {
            self.elements[index as usize].end = self.elements.len() as u32;
        }
    }

    pub fn leaf(&mut self, tag: &str, text: &str, offset: usize) -> Result<(), String> {
        self.open(tag, offset)?;
        self.text(text);
        self.close();
        Ok(())
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn is_empty(&self) -> bool {
        self.elements.is_empty()
    }

    /// The tag of the innermost open element.
    pub fn current(&self) -> Option<&str> {
        self.open.last().map(|&index| self.string(&self.elements[index as usize].tag))
    }

    /// Whether any open element has one of these tags.
    pub fn is_within(&self, tags: &[&str]) -> bool {
        self.open.iter().any(|&index| tags.contains(&self.string(&self.elements[index as usize].tag)))
    }

    fn string(&self, range: &Range<u32>) -> &str {
        &self.strings[range.start as usize..range.end as usize]
    }
}

/// An element of a module.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub module: &'a Module,
    pub index: u32,
}

impl<'a> Node<'a> {
    fn element(self) -> &'a Element {
        &self.module.tree().elements[self.index as usize]
    }

    pub fn tag(self) -> &'a str {
        self.module.tree().string(&self.element().tag)
    }

    pub fn text(self) -> &'a str {
        self.module.tree().string(&self.element().text).trim()
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index| (index < self.element().end).then_some(Self { index, ..self });
        std::iter::successors(within(self.index + 1), move |child| within(child.element().end))
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.element().end).map(move |index| Self { index, ..self })
    }

    pub fn all(self, tag: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    /// The rows of a table, such as each `dimension` of `dimensions`.
    pub fn rows(self, table: &str, row: &str) -> impl Iterator<Item = Self> {
        self.all(table).flat_map(move |table| table.all(row))
    }

    /// The text of a child, unless it is missing or blank.
    pub fn get(self, tag: &str) -> Option<&'a str> {
        self.all(tag).map(Self::text).find(|text| !text.is_empty())
    }

    /// Like [`Self::get`], but `NA` also counts as missing.
    pub fn given(self, tag: &str) -> Option<&'a str> {
        self.get(tag).filter(|text| !is_na(text))
    }

    pub fn name(self) -> Result<&'a str, Error> {
        let name = self.get("name").ok_or_else(|| self.invalid(format!("this {} has no name", self.tag())))?;
        self.check_name(name).map(|()| name)
    }

    pub fn check_name(self, name: &str) -> Result<(), Error> {
        if name.len() > limits::NAME_BYTES {
            Err(self.invalid(format!("the name of this {} is over {} bytes", self.tag(), limits::NAME_BYTES)))
        } else if name.contains(char::is_control) {
            Err(self.invalid(format!("the name {name:?} holds a control character")))
        } else {
            Ok(())
        }
    }

    /// Whether this row has a name. Nothing can refer to one that has none, so that is left out, with a warning.
    pub fn is_named(self, warnings: &mut Vec<Warning>) -> bool {
        let is_named = self.get("name").is_some();
        warnings.extend((!is_named).then(|| self.warning(format!("this {} has no name, and is left out", self.tag()))));
        is_named
    }

    /// The notes that this row, or one of its cells, refers to.
    pub fn notes(self) -> impl Iterator<Item = Self> {
        let is_reference =
            |cell: &Self| matches!(cell.tag(), "notes" | "noteReferences") || cell.tag().ends_with("Notes");
        let in_cells = self.children().filter(|cell| !cell.text().is_empty()).flat_map(Self::children);
        let labels =
            self.children().chain(in_cells).filter(is_reference).flat_map(|cell| cell.text().split_whitespace());
        labels.filter_map(|label| self.module.note(label))
    }

    pub fn place(self) -> Place {
        Place { file: self.module.name().into(), line: self.module.line(self.element().offset as usize) }
    }

    pub fn invalid(self, cause: String) -> Error {
        Error::at(ErrorKind::Invalid, self.place(), cause)
    }

    pub fn conflict(self, other: &Source, cause: String) -> Error {
        Error { other: Some(other.node().place().into()), ..Error::at(ErrorKind::Inconsistent, self.place(), cause) }
    }

    pub fn warning(self, message: String) -> Warning {
        Warning { place: self.place(), message }
    }

    pub fn source(self) -> Source {
        Source { module: self.module.clone(), index: self.index }
    }
}

pub(crate) fn is_na(text: &str) -> bool {
    text.eq_ignore_ascii_case("NA") || text.eq_ignore_ascii_case("N/A")
}

/// The element that defined something. It gives errors their lines, and the writer its documentation.
#[derive(Clone)]
pub(crate) struct Source {
    pub module: Module,
    index: u32,
}

impl Source {
    pub fn node(&self) -> Node<'_> {
        Node { module: &self.module, index: self.index }
    }
}

/// All sources are equal, so that comparing two definitions ignores where they stand.
impl PartialEq for Source {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.node().place())
    }
}

pub(crate) type Name = Arc<str>;
