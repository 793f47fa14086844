//! Rows that are found by name or by handle in constant time. A handle's number is the row's position plus one.

use foldhash::HashMap;
use wshla_api::{
    AttributeHandle, DimensionHandle, Handle, InteractionClassHandle, ObjectClassHandle, ParameterHandle,
    TransportationTypeHandle,
};

use crate::suggest::did_you_mean_path;
use crate::tree::Name;

/// A handle that is a position in a table.
pub trait Numbered: Handle {
    /// The word for this kind of thing in error messages, such as "attribute".
    const NOUN: &'static str;

    fn at(index: usize) -> Self;

    /// For a handle that no model issued, this is past the end of any table.
    fn index(self) -> usize;
}

macro_rules! numbered {
    ($($handle:ident $noun:literal,)*) => {$(
        impl Numbered for $handle {
            const NOUN: &'static str = $noun;

            #[inline]
            fn at(index: usize) -> Self {
                Self::from_number(index as u32 + 1)
            }

            #[inline]
            fn index(self) -> usize {
                (self.number().unwrap_or(0) as usize).wrapping_sub(1)
            }
        }
    )*};
}

numbered! {
    ObjectClassHandle "object class",
    AttributeHandle "attribute",
    InteractionClassHandle "interaction class",
    ParameterHandle "parameter",
    DimensionHandle "dimension",
    TransportationTypeHandle "transportation",
}

#[derive(Clone)]
pub(crate) struct Table<T> {
    pub rows: Vec<T>,
    positions: HashMap<Name, usize>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), positions: HashMap::default() }
    }
}

impl<T> Table<T> {
    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    pub fn named(&self, name: &str) -> Option<&T> {
        self.position(name).map(|index| &self.rows[index])
    }

    /// The position of the row with this name. If there is none, it is made from its position and name.
    pub fn ensure(&mut self, name: &str, new: impl FnOnce(usize, Name) -> T) -> usize {
        self.position(name).unwrap_or_else(|| {
            let (index, name) = (self.rows.len(), Name::from(name));
            self.positions.insert(name.clone(), index);
            self.rows.push(new(index, name));
            index
        })
    }

    /// The row with this name, or a message that says there is none.
    pub fn find(&self, noun: &str, name: &str) -> Result<&T, String> {
        self.named(name).ok_or_else(|| {
            let mut names: Vec<_> = self.positions.iter().map(|(name, index)| (index, &**name)).collect();
            names.sort_unstable();
            format!(
                "the FOM has no {noun} {name:?}{}",
                did_you_mean_path(name, names.into_iter().map(|(_, name)| name))
            )
        })
    }
}
