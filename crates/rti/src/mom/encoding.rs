//! The MOM's data types, as bytes. All those that are made of others align to four bytes.

pub(super) use wshla_api::unicode::encode as text;
use wshla_api::*;

/// One encoded value.
pub(super) type Value = Vec<u8>;

pub(super) fn integer(number: u32) -> Value {
    number.to_be_bytes().into()
}

/// An `HLAcount`, which stops at the greatest that it can hold.
pub(super) fn count(number: impl TryInto<i32>) -> Value {
    number.try_into().unwrap_or(i32::MAX).to_be_bytes().into()
}

/// An `HLAboolean` or `HLAswitch`.
pub(super) fn flag(on: bool) -> Value {
    integer(on.into())
}

pub(super) fn opaque(bytes: &[u8]) -> Value {
    [&count(bytes.len()), bytes].concat()
}

pub(super) fn handle(handle: impl Handle) -> Value {
    opaque(handle.as_bytes())
}

pub(super) fn record(fields: impl IntoIterator<Item = Value>) -> Value {
    fields.into_iter().fold(Vec::new(), |mut record, field| {
        record.resize(record.len().next_multiple_of(4), 0);
        record.extend(field);
        record
    })
}

pub(super) fn array(items: impl IntoIterator<Item = Value>) -> Value {
    let items: Vec<_> = items.into_iter().collect();
    record([count(items.len())].into_iter().chain(items))
}

pub(super) fn handles<H: Handle>(handles: impl IntoIterator<Item = H>) -> Value {
    array(handles.into_iter().map(handle))
}

/// The edition of 2010 numbers the resign actions from 1, and that of 2025 from 0.
pub(super) fn resign_action(action: ResignAction, edition: Edition) -> Value {
    integer(action.number() as u32 + u32::from(edition == Edition::Evolved))
}

/// A value that is being decoded. Each method gives `None` if the bytes do not fit.
pub(super) struct Input<'a> {
    pub rest: &'a [u8],
    is_array: bool,
}

impl<'a> Input<'a> {
    /// Decodes a whole value. Zeros may follow an array or a string, but not a number, which may be of another width.
    pub fn decode<T>(value: &'a [u8], decode: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut input = Self { rest: value, is_array: false };
        decode(&mut input).filter(|_| input.rest.iter().all(|&byte| input.is_array && byte == 0))
    }

    /// The number of elements that an array starts with.
    fn count(&mut self) -> Option<u32> {
        self.is_array = true;
        self.integer()
    }

    pub fn integer(&mut self) -> Option<u32> {
        let number = i32::from_be_bytes(self.rest.split_off(..4)?.try_into().ok()?);
        number.try_into().ok()
    }

    pub fn flag(&mut self) -> Option<bool> {
        self.integer().filter(|number| *number <= 1).map(|number| number == 1)
    }

    /// An array of units of some size, and any padding after it.
    fn units(&mut self, size: usize) -> Option<&'a [u8]> {
        let length = (self.count()? as usize).checked_mul(size)?;
        let units = self.rest.split_off(..length)?;
        self.rest = self.rest.get(length.next_multiple_of(4) - length..).unwrap_or_default();
        Some(units)
    }

    /// An array of bytes, or just the bytes if the value has their size: federates send both.
    fn bare_or_counted(&mut self, size: usize) -> Option<&'a [u8]> {
        if self.rest.len() == size { self.rest.split_off(..size) } else { self.opaque() }
    }

    pub fn opaque(&mut self) -> Option<&'a [u8]> {
        self.units(1)
    }

    pub fn text(&mut self) -> Option<String> {
        unicode::decode(self.rest).filter(|_| self.units(2).is_some())
    }

    pub fn handle<H: Handle>(&mut self) -> Option<H> {
        H::from_bytes(self.bare_or_counted(4)?)
    }

    pub fn handles<H: Handle>(&mut self) -> Option<Vec<H>> {
        (0..self.count()?).map(|_| H::from_bytes(self.opaque()?)).collect()
    }

    pub fn time(&mut self, time_type: TimeType) -> Option<LogicalTime> {
        Some(time_type.decode(self.bare_or_counted(8)?.try_into().ok()?))
    }

    fn enumerated<E: Enumeration>(&mut self, first: u32) -> Option<E> {
        E::ALL.get(self.integer()?.checked_sub(first)? as usize).copied()
    }

    pub fn resign_action(&mut self, edition: Edition) -> Option<ResignAction> {
        self.enumerated((edition == Edition::Evolved).into())
    }

    /// The edition of 2010 numbers the order types from 0, and that of 2025 from 1.
    pub fn order(&mut self, edition: Edition) -> Option<OrderType> {
        self.enumerated((edition == Edition::Hla4).into())
    }
}
