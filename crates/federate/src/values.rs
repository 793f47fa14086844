//! Encodes and decodes attribute and parameter values by name.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use smallvec::SmallVec;
use wshla_client::*;
use wshla_fom::{ByteStrings, Codec, Container, Value, ValueError, ValueTree};

use crate::{Class, Field, FieldHandle};

pub type Attributes = Named<AttributeHandle>;
pub type Parameters = Named<ParameterHandle>;

/// The values of an update or an interaction.
///
/// It is anything that serializes as a map from names to the FOM's typed JSON, such as `json!({...})` or a type from
/// `wshla fom codegen`; or [`Raw`] bytes; or [`Named`] values, which may come from another federation.
pub trait Payload<P: FieldHandle> {
    fn encode(&self, encoder: &mut Encoder<'_, P>) -> Result<(), Exception>;
}

/// Values that are encoded already, by name.
pub struct Raw<'a>(pub &'a [(&'a str, &'a [u8])]);

/// The time and tag of a message that is to be sent.
#[derive(Clone, Debug, Default)]
pub struct Stamp {
    /// Without one, a federate that has a step or a lookahead uses the earliest that it may.
    pub time: Option<LogicalTime>,
    pub tag: Tag,
}

impl Stamp {
    pub fn at(time: impl Into<LogicalTime>) -> Self {
        Self { time: Some(time.into()), tag: Tag::default() }
    }
}

/// The encoded values of one or more messages, in one buffer.
#[derive(Default)]
pub(crate) struct ValueBuffer<P> {
    bytes: Vec<u8>,
    /// Each value's handle, and its end in `bytes`.
    values: SmallVec<[(P, usize); 4]>,
}

impl<P: FieldHandle> ValueBuffer<P> {
    /// The number of values.
    #[inline]
    pub fn len(&self) -> usize {
        self.values.len()
    }

    #[inline]
    pub fn encoder<'a>(&'a mut self, class: &'a Class<P>) -> Encoder<'a, P> {
        Encoder { class, buffer: self }
    }

    #[inline]
    pub fn handles(&self, values: Range<usize>) -> impl Iterator<Item = P> {
        self.values[values].iter().map(|(handle, _)| *handle)
    }

    /// Some of the values, as a standard service takes them.
    #[inline]
    pub fn packed(&self, values: Range<usize>) -> Values<P> {
        let mut start = self.values[..values.start].last().map_or(0, |(_, end)| *end);
        let pair = |&(handle, end): &(P, usize)| (handle, &self.bytes[std::mem::replace(&mut start, end)..end]);
        match &self.values[values] {
            [only] => [*only].each_ref().map(pair).into(),
            several => several.iter().map(pair).collect(),
        }
    }
}

/// Collects the values of one message.
pub struct Encoder<'a, P: FieldHandle> {
    class: &'a Class<P>,
    buffer: &'a mut ValueBuffer<P>,
}

impl<P: FieldHandle> Encoder<'_, P> {
    /// Adds the value that `write` appends.
    #[inline]
    pub fn typed(
        &mut self,
        name: &str,
        write: impl FnOnce(Codec<'_>, &mut Vec<u8>) -> Result<(), ValueError>,
    ) -> Result<(), Exception> {
        let (field, ValueBuffer { bytes, values }) = (self.class.field(name)?, &mut *self.buffer);
        let start = bytes.len();
        write(field.codec(), bytes).inspect_err(|_| bytes.truncate(start)).map_err(|fault| fault.within(name))?;
        values.push((field.handle, bytes.len()));
        Ok(())
    }

    #[inline]
    pub fn raw(&mut self, name: &str, value: &[u8]) -> Result<(), Exception> {
        let (field, ValueBuffer { bytes, values }) = (self.class.field(name)?, &mut *self.buffer);
        bytes.extend_from_slice(value);
        values.push((field.handle, bytes.len()));
        Ok(())
    }
}

impl<P: FieldHandle> Class<P> {
    /// The values as a standard service takes them.
    #[inline]
    pub fn encode(&self, payload: &(impl Payload<P> + ?Sized)) -> Result<Values<P>, Exception> {
        let mut buffer = ValueBuffer { bytes: Vec::with_capacity(128), values: SmallVec::new() };
        payload.encode(&mut buffer.encoder(self))?;
        Ok(buffer.packed(0..buffer.len()))
    }
}

impl<P: FieldHandle, T: Serialize + ?Sized> Payload<P> for T {
    fn encode(&self, encoder: &mut Encoder<'_, P>) -> Result<(), Exception> {
        let tree = ValueTree::from_serialize(self).map_err(|cause| exception!(CouldNotEncode, "{cause}"))?;
        let Value::Container(Container::Record, items) = tree.root() else {
            let found = tree.root().to_string();
            return Err(exception!(CouldNotEncode, "values must be a map or a struct, by name; found {found:.40}"));
        };
        // Sorted, so that a message does not depend on a map's hash order. Of two with one name, the last counts.
        let mut values = SmallVec::<[_; 4]>::from_iter(items.entries());
        values.reverse();
        values.sort_by_key(|(name, _)| *name);
        values.dedup_by_key(|(name, _)| *name);
        values.iter().try_for_each(|&(name, value)| {
            encoder.typed(name, |codec, bytes| codec.encode_value(value, ByteStrings::Base64, bytes))
        })
    }
}

impl<P: FieldHandle> Payload<P> for Raw<'_> {
    fn encode(&self, encoder: &mut Encoder<'_, P>) -> Result<(), Exception> {
        self.0.iter().try_for_each(|(name, value)| encoder.raw(name, value))
    }
}

impl<P: FieldHandle> Payload<P> for Named<P> {
    fn encode(&self, encoder: &mut Encoder<'_, P>) -> Result<(), Exception> {
        self.iter().try_for_each(|(field, value)| encoder.raw(field.name, value))
    }
}

/// [`Attributes`] or [`Parameters`]: encoded values, which are decoded when they are asked for.
#[derive(Clone)]
pub struct Named<P: FieldHandle> {
    pub class: Arc<Class<P>>,
    pub encoded: Values<P>,
}

impl<P: FieldHandle> Named<P> {
    pub fn iter(&self) -> impl Iterator<Item = (Field<'_, P>, &[u8])> {
        self.encoded.iter().filter_map(|(handle, value)| Some((self.class.field_of(handle)?, value)))
    }

    /// `None` if the class has this field, but it is not among the values.
    pub fn raw(&self, name: &str) -> Result<Option<&[u8]>> {
        Ok(self.encoded.get(self.class.field(name)?.handle))
    }

    /// One value, as a type that takes its typed JSON. `None` as for [`Self::raw`].
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let field = self.class.field(name)?;
        self.encoded.get(field.handle).map(|value| decode(field, value)).transpose()
    }

    /// All the values, as a map or as a type from `wshla fom codegen`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        let mut tree = ValueTree::default();
        tree.open(Container::Record);
        for (field, value) in self.iter() {
            tree.push(Value::Text(field.name));
            field.codec().decode_value_or_raw(value, &mut tree);
        }
        tree.close();
        parse(self.class.name(), &tree)
    }

    /// One JSON object. A value that does not decode is `{"$base64": "...", "$error": "..."}`.
    pub fn json(&self) -> String {
        let mut json = vec![b'{'];
        for (field, value) in self.iter() {
            serde_json::to_writer(&mut json, field.name).expect("a vector takes any write");
            json.push(b':');
            field.codec().decode_or_raw(value, &mut json);
            json.push(b',');
        }
        json.pop_if(|last| *last == b',');
        json.push(b'}');
        String::from_utf8(json).expect("JSON is UTF-8")
    }
}

pub(crate) fn decode<T: DeserializeOwned>(field: Field<'_, impl FieldHandle>, value: &[u8]) -> Result<T> {
    let mut tree = ValueTree::default();
    field.codec().decode_value(value, &mut tree).map_err(|fault| Exception::from(fault.within(field.name)))?;
    parse(field.name, &tree)
}

fn parse<T: DeserializeOwned>(name: &str, tree: &ValueTree) -> Result<T> {
    let wanted = std::any::type_name::<T>();
    Ok(T::deserialize(tree.root()).map_err(|cause| exception!(CouldNotDecode, "{name} is no {wanted}: {cause}"))?)
}

impl<P: FieldHandle> std::fmt::Debug for Named<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.class.name(), self.json())
    }
}
