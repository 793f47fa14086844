//! What is wrong with a module, and where.

use std::fmt;

use wshla_api::{Exception, ExceptionKind};

/// A file, and a line in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    /// Counted from 1. `None` if the file as a whole is meant.
    pub line: Option<usize>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", OneLine(&self.file))?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))
    }
}

/// Text from a user's file, shown so that it cannot start a new line in a log or send escape codes to a terminal.
pub(crate) struct OneLine<'a>(pub &'a str);

impl fmt::Display for OneLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 1_000;
        let mut chars = self.0.chars();
        for c in chars.by_ref().take(SHOWN) {
            if c.is_control() { write!(f, "{}", c.escape_default()) } else { write!(f, "{c}") }?;
        }
        chars.next().map_or(Ok(()), |_| f.write_str("..."))
    }
}

/// A library's error with all its causes.
pub(crate) fn with_causes(error: impl std::error::Error) -> String {
    let causes = std::iter::successors(error.source(), |cause| cause.source());
    causes.fold(error.to_string(), |text, cause| format!("{text}: {cause}"))
}

/// The kind of fault in a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// It could not be opened or fetched.
    CouldNotOpen,
    /// It is neither well-formed XML nor a FED file.
    ErrorReading,
    /// It is well-formed, but no usable model.
    Invalid,
    /// It contradicts another definition.
    Inconsistent,
}

/// Why modules were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {}{}", OneLine(cause), other.as_ref().map(|other| format!(" (see {other})")).unwrap_or_default())]
pub struct Error {
    pub kind: ErrorKind,
    /// Whether the module at fault was given as the MIM.
    pub in_mim: bool,
    pub place: Place,
    pub cause: String,
    /// The other definition in a conflict.
    pub other: Option<Box<Place>>,
}

impl Error {
    /// A fault of a file as a whole.
    pub fn new(kind: ErrorKind, file: &str, cause: impl Into<String>) -> Self {
        Self::at(kind, Place { file: file.into(), line: None }, cause)
    }

    pub(crate) fn at(kind: ErrorKind, place: Place, cause: impl Into<String>) -> Self {
        Self { kind, in_mim: false, place, cause: cause.into(), other: None }
    }

    /// The same fault, in a module that was given as the MIM.
    pub fn in_mim(self) -> Self {
        Self { in_mim: true, ..self }
    }
}

impl From<Error> for Exception {
    fn from(error: Error) -> Self {
        let kind = match (error.kind, error.in_mim) {
            (ErrorKind::CouldNotOpen, false) => ExceptionKind::CouldNotOpenFom,
            (ErrorKind::CouldNotOpen, true) => ExceptionKind::CouldNotOpenMim,
            (ErrorKind::ErrorReading, false) => ExceptionKind::ErrorReadingFom,
            (ErrorKind::ErrorReading, true) => ExceptionKind::ErrorReadingMim,
            (ErrorKind::Invalid, false) => ExceptionKind::InvalidFom,
            (ErrorKind::Inconsistent, false) => ExceptionKind::InconsistentFom,
            (ErrorKind::Invalid | ErrorKind::Inconsistent, true) => ExceptionKind::InvalidMim,
        };
        Self::new(kind, error.to_string())
    }
}

/// A problem that did not keep a module from loading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub place: Place,
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, OneLine(&self.message))
    }
}
