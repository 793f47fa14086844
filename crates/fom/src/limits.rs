//! The limits past which input is refused.

/// Bytes in one file, and in all the entries of one ZIP archive once unpacked.
pub const MODULE_BYTES: usize = 32 << 20;
/// The limits on a module that a server's operator can set.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// In place of [`MODULE_BYTES`]. Capped at 1 GiB.
    pub bytes: usize,
    /// In place of [`NESTING`], for a module's elements. Capped at 256.
    pub nesting: usize,
}

impl Bounds {
    /// These keep offsets within 32 bits, and recursion over a module's tree within the stack.
    pub(crate) const WIDEST: Self = Self { bytes: 1 << 30, nesting: 256 };
}

impl Default for Bounds {
    fn default() -> Self {
        Self { bytes: MODULE_BYTES, nesting: NESTING }
    }
}

/// Elements and XML attributes in one module.
pub const MODULE_ELEMENTS: usize = 2_000_000;
/// Bytes in the modules, or the table of names, that an RTI sends in one message, once unpacked.
pub const UNPACKED_BYTES: usize = 256 << 20;
/// Entries in one ZIP archive.
pub const ZIP_ENTRIES: usize = 1_000;
/// Levels of nesting in a module, and in a value.
pub const NESTING: usize = 64;
/// Bytes in the name of anything that a module defines, but for an enumerator.
pub const NAME_BYTES: usize = 256;
/// Bytes in an enumerator's name, past which values show its number instead.
pub const ENUMERATOR_BYTES: usize = 4_096;
/// Different modules in a merged model. Federates that each bring a slightly different text would pile them up.
pub const MODULES: usize = 2_000;

/// Classes in each of the two trees of a merged model.
pub const CLASSES: usize = 50_000;
/// Attributes, parameters, dimensions and directed interactions in each of the two trees of a merged model, counted
/// again in each class that inherits them.
pub const INHERITED: usize = 2_000_000;
/// Dimensions in a merged model.
pub const DIMENSIONS: usize = 1_000;
/// Enumerators, fields and alternatives in the data types that the modules of one call define again, counted at each
/// repetition.
pub const REPEATED_PARTS: usize = 2_000_000;
/// A decoder visits at most [`NESTING`] parts for each byte of a value, plus this many. Only parts that take no bytes
/// can exceed that.
pub const EMPTY_PARTS: usize = 65_536;
/// Bytes in a value that is encoded from its typed form.
pub const VALUE_BYTES: usize = 64 << 20;
