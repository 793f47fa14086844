//! Values: HLA's bytes to JSON or a program's own values and back, by the FOM's data types.
//!
//! All the types of a model are compiled together, the first time one is needed, into a table of [`Layout`]s that refer
//! to each other by position. [`decode`] walks a layout and the bytes, and hands the parts to a [`Sink`]. [`encode`] walks
//! a layout and a [`source`], and writes bytes. JSON text is read and written directly. Rust's types go by way of a
//! [`ValueTree`], and so do another language's values when they are encoded.

mod codegen;
mod compile;
mod decode;
mod deserialize;
mod encode;
mod json_source;
mod layout;
mod number;
mod packed;
mod propagate;
mod schema;
mod serialize;
mod sink;
mod source;
mod value;
mod value_source;

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
use wshla_api::{AttributeHandle, Edition, Exception, ExceptionKind, ParameterHandle};

pub use self::codegen::Language;
use self::json_source::JsonSource;
pub(crate) use self::layout::Layouts;
use self::layout::{Form, Id, Layout};
pub use self::number::{NumberKind, NumberType, Numbers};
pub use self::packed::PackedType;
pub use self::sink::Sink;
use self::sink::{Json, Tree, raw_record};
pub use self::value::{Container, Items, Value, ValueTree};
use crate::error::OneLine;
use crate::table::Numbered;
use crate::{Fom, Warning};

/// The JSON key for raw bytes.
const RAW: &str = "$base64";
/// The JSON key for the reason why raw bytes were not decoded.
const REASON: &str = "$error";
/// The largest integer that is safe in JavaScript: `Number.MAX_SAFE_INTEGER`.
const SAFE_INTEGER: i128 = (1 << 53) - 1;

/// How a [`Value`] gives an array of octets, or the bytes of a type that is not understood.
#[derive(Clone, Copy, PartialEq)]
pub enum ByteStrings {
    /// As typed JSON does.
    Base64,
    /// As [`Value::Bytes`], for a language that has a type for them. Text is then refused.
    Bytes,
}

/// Converts the values of one data type.
#[derive(Clone, Copy)]
pub struct Codec<'a> {
    layouts: &'a Layouts,
    id: Id,
}

impl Fom {
    fn layouts(&self, edition: Edition) -> &Layouts {
        self.layouts[edition as usize].get_or_init(|| compile::all(self, edition).into())
    }

    /// The codec of a data type, as a federate of this edition sees it.
    pub fn codec(&self, data_type: &str, edition: Edition) -> Option<Codec<'_>> {
        Some(Codec { id: self.data_types.position(data_type)?, layouts: self.layouts(edition) })
    }

    /// `None` only if the handle is no attribute's. One without a known type takes raw bytes.
    pub fn attribute_codec(&self, attribute: AttributeHandle, edition: Edition) -> Option<Codec<'_>> {
        let layouts = self.layouts(edition);
        Some(Codec { layouts, id: *layouts.attributes.get(attribute.index())? })
    }

    /// `None` only if the handle is no parameter's. One without a known type takes raw bytes.
    pub fn parameter_codec(&self, parameter: ParameterHandle, edition: Edition) -> Option<Codec<'_>> {
        let layouts = self.layouts(edition);
        Some(Codec { layouts, id: *layouts.parameters.get(parameter.index())? })
    }

    /// One warning for each data type whose values stay raw bytes. Finding them compiles every type, so they are not
    /// among [`Self::warnings`].
    pub fn raw_type_warnings(&self, edition: Edition) -> impl Iterator<Item = Warning> {
        self.data_types(edition).filter_map(move |data_type| {
            let why = self.codec(&data_type.name, edition)?.why_raw()?;
            Some(data_type.source.node().warning(format!("{} is raw bytes, because {why}", data_type.name)))
        })
    }
}

impl<'a> Codec<'a> {
    fn layout(self) -> &'a Layout {
        &self.layouts.all[self.id]
    }

    pub fn type_name(self) -> &'a str {
        &self.layout().name
    }

    /// Why the type cannot be understood, if it cannot. Its values are then `{"$base64": "..."}`.
    pub fn why_raw(self) -> Option<&'a str> {
        if let Form::Raw(why) = &self.layout().form { Some(why) } else { None }
    }

    /// Appends the value as JSON text. If it fails, `json` is as it was.
    pub fn decode(self, bytes: &[u8], json: &mut Vec<u8>) -> Result<(), ValueError> {
        or_truncate(json, |json| decode::value(self, bytes, &mut Json(json)))
    }

    /// Hands the parts of the value to a sink. If it fails, the sink has some of them.
    pub fn decode_into(self, bytes: &[u8], sink: &mut impl Sink) -> Result<(), ValueError> {
        decode::value(self, bytes, sink)
    }

    /// Appends the value as JSON text, or `{"$base64": "...", "$error": "..."}` if the bytes do not decode.
    pub fn decode_or_raw(self, bytes: &[u8], json: &mut Vec<u8>) {
        if let Err(error) = self.decode(bytes, json) {
            raw_record(&mut Json(json), bytes, Some(&error.to_string()));
        }
    }

    /// As [`Self::decode`], into a tree. Its values are `serde` deserializers.
    pub fn decode_value(self, bytes: &[u8], tree: &mut ValueTree) -> Result<(), ValueError> {
        let before = tree.end();
        decode::value(self, bytes, &mut Tree(tree)).inspect_err(|_| tree.truncate(before))
    }

    /// As [`Self::decode_or_raw`], into a tree.
    pub fn decode_value_or_raw(self, bytes: &[u8], tree: &mut ValueTree) {
        if let Err(error) = self.decode_value(bytes, tree) {
            raw_record(&mut Tree(tree), bytes, Some(&error.to_string()));
        }
    }

    /// Appends the bytes of a value given as JSON text. Every type also takes `{"$base64": "..."}`. If it fails,
    /// `bytes` is as it was.
    pub fn encode(self, json: &str, bytes: &mut Vec<u8>) -> Result<(), ValueError> {
        or_truncate(bytes, |bytes| {
            encode::value::<JsonSource<'_>>(self, json, ByteStrings::Base64, bytes, |rest| rest.finish())
        })
    }

    /// As [`Self::encode`], for a value in memory. Every type also takes [`Value::Raw`].
    pub fn encode_value(
        self,
        value: Value<'_>,
        byte_strings: ByteStrings,
        bytes: &mut Vec<u8>,
    ) -> Result<(), ValueError> {
        if let Value::Raw(raw) = value {
            bytes.extend_from_slice(raw);
            return Ok(());
        }
        or_truncate(bytes, |bytes| encode::value::<Value<'_>>(self, value, byte_strings, bytes, |_| Ok(())))
    }

    /// [`Self::decode`] into a new string.
    pub fn to_json(self, bytes: &[u8]) -> Result<String, ValueError> {
        let mut json = Vec::new();
        self.decode(bytes, &mut json).map(|()| String::from_utf8(json).expect("JSON is UTF-8"))
    }

    /// [`Self::encode`] into a new vector.
    pub fn to_bytes(self, json: &str) -> Result<Vec<u8>, ValueError> {
        let mut bytes = Vec::with_capacity(json.len() / 2 + 16);
        self.encode(json, &mut bytes).map(|()| bytes)
    }
}

fn or_truncate(
    out: &mut Vec<u8>,
    write: impl FnOnce(&mut Vec<u8>) -> Result<(), ValueError>,
) -> Result<(), ValueError> {
    let before = out.len();
    write(out).inspect_err(|_| out.truncate(before))
}

fn to_base64(bytes: &[u8], json: &mut Vec<u8>) {
    let start = json.len() + 1;
    json.resize(start + bytes.len().div_ceil(3) * 4 + 1, b'"');
    BASE64.encode_slice(bytes, &mut json[start..]).expect("there is room");
}

/// Why a value was not converted, and where in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueError(Box<(ExceptionKind, String, String)>);

impl ValueError {
    #[cold]
    fn new(kind: ExceptionKind, cause: String) -> Self {
        Self(Box::new((kind, String::new(), cause)))
    }

    /// Such as `SpatialFPW.WorldLocation.X` or `Route[3]`. Empty if the value as a whole is wrong.
    pub fn path(&self) -> &str {
        &self.0.1
    }

    pub fn cause(&self) -> &str {
        &self.0.2
    }

    /// Puts a name in front of the path, such as that of the attribute.
    #[cold]
    pub fn within(mut self, name: &str) -> Self {
        let dot = if self.path().is_empty() || self.path().starts_with('[') { "" } else { "." };
        self.0.1 = format!("{name}{dot}{}", self.path());
        self
    }

    #[cold]
    fn at(self, index: usize) -> Self {
        self.within(&format!("[{index}]"))
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.path().is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", OneLine(self.path()), OneLine(self.cause()))
    }
}

impl std::error::Error for ValueError {}

/// CouldNotEncode or CouldNotDecode.
impl From<ValueError> for Exception {
    fn from(error: ValueError) -> Self {
        Self::new(error.0.0, error.to_string())
    }
}
