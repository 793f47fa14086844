//! Rust's values to a [`ValueTree`], in the forms that `serde_json` gives them. Unlike there, a float that is not finite
//! stays a float.

use jiter::{Jiter, JiterResult, Peek};
use serde::Serialize;
use serde::ser::{self, Error as _};
use serde_json::{Error, Result};

use super::value::{Container, Value, ValueTree};
use crate::limits;

/// The start of the names of the structs by which `serde_json`'s `RawValue` and exact `Number` pass their JSON text.
pub(super) const JSON_TEXT: &str = "$serde_json::";

impl ValueTree {
    pub fn from_serialize(value: &(impl Serialize + ?Sized)) -> Result<Self> {
        let mut tree = Self::default();
        value.serialize(Serializer(&mut tree))?;
        Ok(tree)
    }

    /// Keeps the order of keys, and any that repeats.
    fn push_json(&mut self, json: &mut Jiter<'_>, next: Peek, depth: usize) -> JiterResult<()> {
        match next {
            // The encoder refuses a value before it gets this deep.
            _ if depth > limits::NESTING => json.known_skip(next).map(|()| self.push(Value::Null))?,
            Peek::Null => json.known_null().map(|()| self.push(Value::Null))?,
            Peek::True | Peek::False => self.push(Value::Boolean(json.known_bool(next)?)),
            Peek::String => self.push(Value::Text(json.known_str()?)),
            Peek::Array => {
                self.open(Container::List);
                let mut element = json.known_array()?;
                while let Some(next) = element {
                    self.push_json(json, next, depth + 1)?;
                    element = json.array_step()?;
                }
                self.close();
            }
            Peek::Object => {
                self.open(Container::Record);
                let mut key = json.known_object()?;
                while let Some(name) = key {
                    self.push(Value::Text(name));
                    json.peek().and_then(|next| self.push_json(json, next, depth + 1))?;
                    key = json.next_key()?;
                }
                self.close();
            }
            _ => {
                let digits = str::from_utf8(json.known_number_bytes(next)?).unwrap_or_default();
                let integer = digits.parse().ok().filter(|_| digits != "-0").map(Value::Integer);
                let double = || digits.parse().ok().filter(|it: &f64| it.is_finite()).map(Value::Double);
                self.push(integer.or_else(double).unwrap_or(Value::Null));
            }
        }
        Ok(())
    }
}

struct Serializer<'a>(&'a mut ValueTree);

impl<'a> Serializer<'a> {
    #[inline(always)]
    fn push(self, value: Value<'_>) -> Result<()> {
        self.0.push(value);
        Ok(())
    }

    /// The content of an enum's variant lies in a record whose only key is the variant's name.
    #[inline]
    fn open(self, container: Container, variant: Option<&str>) -> Result<Compound<'a>> {
        if let Some(variant) = variant {
            self.0.open(Container::Record);
            self.0.push(Value::Text(variant));
        }
        self.0.open(container);
        Ok(Compound { tree: self.0, open: 1 + usize::from(variant.is_some()) })
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty) $form:ident,)*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Result<()> {
            self.push(Value::$form(value.into()))
        }
    )*};
}

impl<'a> ser::Serializer for Serializer<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Compound<'a>;
    type SerializeTuple = Compound<'a>;
    type SerializeTupleStruct = Compound<'a>;
    type SerializeTupleVariant = Compound<'a>;
    type SerializeMap = Compound<'a>;
    type SerializeStruct = Compound<'a>;
    type SerializeStructVariant = Compound<'a>;

    scalars! {
        serialize_bool(bool) Boolean, serialize_f32(f32) Single, serialize_f64(f64) Double, serialize_str(&str) Text,
        serialize_i8(i8) Integer, serialize_i16(i16) Integer, serialize_i32(i32) Integer, serialize_i64(i64) Integer,
        serialize_u8(u8) Integer, serialize_u16(u16) Integer, serialize_u32(u32) Integer, serialize_u64(u64) Integer,
        serialize_i128(i128) Integer,
    }

    fn serialize_u128(self, value: u128) -> Result<()> {
        self.push(value.try_into().map_or(Value::Double(value as f64), Value::Integer))
    }

    fn serialize_char(self, value: char) -> Result<()> {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_bytes(self, value: &[u8]) -> Result<()> {
        self.collect_seq(value)
    }

    fn serialize_none(self) -> Result<()> {
        self.push(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<()> {
        self.push(Value::Null)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<()> {
        self.push(Value::Null)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<()> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, variant: &str, value: &T) -> Result<()> {
        self.collect_map([(variant, value)])
    }

    #[inline]
    fn serialize_seq(self, length: Option<usize>) -> Result<Compound<'a>> {
        self.0.reserve(1 + length.unwrap_or(0));
        self.open(Container::List, None)
    }

    fn serialize_tuple(self, length: usize) -> Result<Compound<'a>> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Result<Compound<'a>> {
        self.serialize_seq(Some(length))
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Compound<'a>> {
        self.open(Container::List, Some(variant))
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Compound<'a>> {
        self.open(Container::Record, None)
    }

    #[inline]
    fn serialize_struct(self, name: &str, _: usize) -> Result<Compound<'a>> {
        if name.starts_with(JSON_TEXT) { Ok(Compound { tree: self.0, open: 0 }) } else { self.serialize_map(None) }
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Compound<'a>> {
        self.open(Container::Record, Some(variant))
    }
}

struct Compound<'a> {
    tree: &'a mut ValueTree,
    /// How many containers it closes at its end. A struct that holds JSON text has opened none.
    open: usize,
}

impl Compound<'_> {
    #[inline]
    fn item(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        value.serialize(Serializer(self.tree))
    }

    #[inline]
    fn field(&mut self, key: &str, value: &(impl Serialize + ?Sized)) -> Result<()> {
        if self.open > 0 {
            self.tree.push(Value::Text(key));
            return self.item(value);
        }
        match ValueTree::from_serialize(value)?.root() {
            Value::Text(text) => {
                let mut json = Jiter::new(text.as_bytes());
                json.peek().and_then(|next| self.tree.push_json(&mut json, next, 0)).map_err(Error::custom)
            }
            _ => Err(Error::custom("expected JSON text")),
        }
    }

    #[inline]
    fn key(&mut self, key: &(impl Serialize + ?Sized)) -> Result<()> {
        let position = self.tree.end();
        self.item(key)?;
        let text = match self.tree.at(position) {
            Value::Text(_) => return Ok(()),
            key @ (Value::Boolean(_) | Value::Integer(_) | Value::Single(_) | Value::Double(_)) => key.to_string(),
            _ => return Err(Error::custom("key must be a string")),
        };
        self.tree.truncate(position);
        self.item(&text)
    }
}

macro_rules! compounds {
    ($($trait:ident { $($method:ident($($key:ident)?) $add:ident),* })*) => {$(
        impl ser::$trait for Compound<'_> {
            type Ok = ();
            type Error = Error;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Result<()> {
                self.$add($($key,)? value)
            })*

            #[inline]
            fn end(self) -> Result<()> {
                (0..self.open).for_each(|_| self.tree.close());
                Ok(())
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() item }
    SerializeTuple { serialize_element() item }
    SerializeTupleStruct { serialize_field() item }
    SerializeTupleVariant { serialize_field() item }
    SerializeMap { serialize_key() key, serialize_value() item }
    SerializeStruct { serialize_field(key) field }
    SerializeStructVariant { serialize_field(key) field }
}
