//! Data types, as the FOM declares them. They refer to each other by name.

use std::sync::Arc;

use crate::tree::Source;

/// A cell of a data type's table, or `None` if no module filled it in.
pub type Cell = Option<Arc<str>>;

/// A named data type.
#[derive(Clone, Debug, PartialEq)]
pub struct DataType {
    pub name: Arc<str>,
    pub shape: Shape,
    /// One module defines it in two ways. Its shape is then blank, so its values are raw bytes.
    pub(crate) is_contradictory: bool,
    pub(crate) source: Source,
}

/// What kind of type it is, and its parts.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Basic { size: Cell, endian: Cell },
    Simple { representation: Cell },
    Reference { representation: Cell },
    Enumerated { representation: Cell, enumerators: Vec<Enumerator> },
    Array { element: Cell, cardinality: Cell, encoding: Cell },
    FixedRecord { encoding: Cell, fields: Vec<Field> },
    VariantRecord { discriminant: Cell, discriminant_type: Cell, encoding: Cell, alternatives: Vec<Alternative> },
}

/// A named value of an enumeration.
#[derive(Clone, Debug, PartialEq)]
pub struct Enumerator {
    pub name: Box<str>,
    /// Nearly always one number. Several are separated by commas, and the first is the one that is sent.
    pub values: Box<str>,
    pub(crate) source: Source,
}

/// A part of a fixed record.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: Arc<str>,
    pub data_type: Cell,
    pub(crate) source: Source,
}

/// One choice of a variant record.
#[derive(Clone, Debug, PartialEq)]
pub struct Alternative {
    /// What selects it. Each is an enumerator, a range `[A..B]` of them, or `HLAother`.
    pub enumerators: Vec<Arc<str>>,
    pub name: Cell,
    pub data_type: Cell,
    pub(crate) source: Source,
}

impl DataType {
    /// The FOM's description of the type.
    pub fn semantics(&self) -> Option<&str> {
        self.source.node().given("semantics")
    }

    /// The names of the types that this one is made of.
    pub fn parts(&self) -> Vec<&str> {
        match &self.shape {
            Shape::Basic { .. } => Vec::new(),
            Shape::Simple { representation: part }
            | Shape::Reference { representation: part }
            | Shape::Enumerated { representation: part, .. }
            | Shape::Array { element: part, .. } => part.as_deref().into_iter().collect(),
            Shape::FixedRecord { fields, .. } => fields.iter().filter_map(|field| field.data_type.as_deref()).collect(),
            Shape::VariantRecord { discriminant_type, alternatives, .. } => {
                let chosen = alternatives.iter().map(|alternative| &alternative.data_type);
                [discriminant_type].into_iter().chain(chosen).filter_map(Option::as_deref).collect()
            }
        }
    }
}

impl Field {
    /// The FOM's description of the field.
    pub fn semantics(&self) -> Option<&str> {
        self.source.node().given("semantics")
    }
}

impl Enumerator {
    /// Its values as numbers, in decimal or with `0x`. `None` for one that is no whole number.
    pub fn numbers(&self) -> impl Iterator<Item = Option<i128>> {
        self.values.split(',').map(|value| match value.strip_prefix("0x").or(value.strip_prefix("0X")) {
            Some(hex) => i128::from_str_radix(hex, 16).ok(),
            None => value.parse().ok(),
        })
    }
}
