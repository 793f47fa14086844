//! A decoded [`Value`] to Rust's values, as `serde_json` would read its typed JSON. Where that has a string for a number,
//! a type that asks for a number gets the number itself.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, Error as _, IntoDeserializer, Unexpected, Visitor};
use serde_json::{Error, Result};

use super::SAFE_INTEGER;
use super::number::{float_word, narrow, widen};
use super::serialize::JSON_TEXT;
use super::value::{Container, Items, Value};

impl<'de> IntoDeserializer<'de, Error> for Value<'de> {
    type Deserializer = Self;

    #[inline]
    fn into_deserializer(self) -> Self {
        self
    }
}

#[inline]
fn map<'de>(items: Items<'de>) -> MapDeserializer<'de, impl Iterator<Item = (Value<'de>, Value<'de>)>, Error> {
    MapDeserializer::new(items.entries().map(|(key, value)| (Value::Text(key), value)))
}

#[inline]
fn visit_integer<'de, V: Visitor<'de>>(number: i128, visitor: V) -> Result<V::Value> {
    match (number.try_into(), number.try_into()) {
        (Ok(unsigned), _) => visitor.visit_u64(unsigned),
        (_, Ok(signed)) => visitor.visit_i64(signed),
        _ => visitor.visit_i128(number),
    }
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        #[inline]
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            match self {
                Self::Integer(number) => visit_integer(number, visitor),
                _ => self.deserialize_any(visitor),
            }
        }
    )*};
}

impl<'de> Deserializer<'de> for Value<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Self::Null => visitor.visit_unit(),
            Self::Boolean(truth) => visitor.visit_bool(truth),
            Self::Integer(number) if number.unsigned_abs() > SAFE_INTEGER as u128 => {
                visitor.visit_string(number.to_string())
            }
            Self::Integer(number) => visit_integer(number, visitor),
            Self::Single(number) => Self::Double(widen(number)).deserialize_any(visitor),
            Self::Double(number) => match float_word(number) {
                Some(word) => visitor.visit_borrowed_str(word),
                None => visitor.visit_f64(number),
            },
            Self::Text(text) => visitor.visit_borrowed_str(text),
            Self::Bytes(bytes) | Self::Raw(bytes) => visitor.visit_borrowed_bytes(bytes),
            Self::Numbers(numbers) => SeqDeserializer::new(numbers).deserialize_any(visitor),
            Self::Container(Container::List, items) => SeqDeserializer::new(items).deserialize_any(visitor),
            Self::Container(_, items) => map(items).deserialize_any(visitor),
        }
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    #[inline]
    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Self::Single(number) => visitor.visit_f64(number.into()),
            Self::Double(number) => {
                visitor.visit_f64(narrow(number).ok_or_else(|| Error::custom("number out of range"))?.into())
            }
            _ => self.deserialize_any(visitor),
        }
    }

    #[inline]
    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Self::Single(number) => visitor.visit_f64(widen(number)),
            Self::Double(number) => visitor.visit_f64(number),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Self::Text(text) => visitor.visit_borrowed_bytes(text.as_bytes()),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_bytes(visitor)
    }

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if let Self::Null = self { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        if !name.starts_with(JSON_TEXT) {
            return visitor.visit_newtype_struct(self);
        }
        let json = format!("{self:#}");
        serde_json::Deserializer::from_reader(json.as_bytes()).deserialize_newtype_struct(name, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        match self {
            Self::Text(variant) => visitor.visit_enum(variant.into_deserializer()),
            Self::Container(Container::Record, items) if items.entries().count() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(map(items)))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    /// A number would be taken for the position of a variant or a field.
    #[inline]
    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self {
            Self::Text(name) => visitor.visit_borrowed_str(name),
            _ => Err(Error::invalid_type(Unexpected::Other(&format!("{:.40}", self.to_string())), &visitor)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        bool char str string unit unit_struct seq tuple tuple_struct map struct
    }
}
