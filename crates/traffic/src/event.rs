//! One event, and its protobuf form. [`descriptor_set`](crate::descriptor_set) gives the same fields to other tools.

use prost::encoding::{WireType, encode_key, encode_varint};
use serde::Serialize;
use smallvec::SmallVec;
use wshla_api::LogicalTime;
use wshla_api::protobuf::{Content, Malformed, delimited_size, fields, items, put_delimited, put_head, take_field};

/// Recordings store these numbers, so they never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    #[default]
    Update = 0,
    Interaction = 1,
    Discover = 2,
    /// The values that an object had when the tap first saw it.
    State = 3,
    Remove = 4,
    Retract = 5,
    /// The federation has gone back to a save. Every object is removed, and those of the save are discovered.
    Restore = 6,
}

impl Kind {
    /// Indexed by number.
    pub const ALL: [Self; 7] =
        [Self::Update, Self::Interaction, Self::Discover, Self::State, Self::Remove, Self::Retract, Self::Restore];

    pub fn name(self) -> &'static str {
        ["update", "interaction", "discover", "state", "remove", "retract", "restore"][self as usize]
    }
}

/// A text field that does not apply to the event's kind is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Event<'a> {
    pub kind: Kind,
    /// When the server read it, in nanoseconds since 1970.
    pub at: u64,
    pub class: &'a str,
    /// The object's name. For a directed interaction, that of its target.
    pub object: &'a str,
    /// The sender.
    pub federate: &'a str,
    pub values: SmallVec<[(&'a str, &'a [u8]); 4]>,
    pub tag: &'a [u8],
    pub time: Option<LogicalTime>,
    pub is_timestamp_ordered: bool,
    pub transportation: &'a str,
    pub regions: Vec<Region<'a>>,
    /// The number by which a retraction refers to this message, or 0.
    pub retraction: u64,
    /// Its causal depth: the length of the chain of messages with the same timestamp that led to it.
    pub depth: u32,
}

pub type Region<'a> = Vec<Range<'a>>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Range<'a> {
    pub dimension: &'a str,
    pub lower: u32,
    pub upper: u32,
}

#[inline(always)]
fn put_number(out: &mut Vec<u8>, field: u32, number: u64) {
    if number != 0 {
        encode_key(field, WireType::Varint, out);
        encode_varint(number, out);
    }
}

#[inline(always)]
fn put_fixed(out: &mut Vec<u8>, field: u32, bits: u64) {
    encode_key(field, WireType::SixtyFourBit, out);
    out.extend_from_slice(&bits.to_le_bytes());
}

#[inline(always)]
fn put_bytes(out: &mut Vec<u8>, field: u32, bytes: &[u8]) {
    if !bytes.is_empty() {
        put_delimited(out, field, bytes);
    }
}

#[inline]
fn text(content: Content<'_>) -> Result<&str, Malformed> {
    str::from_utf8(content.bytes()?).map_err(|_| Malformed("a name is not UTF-8"))
}

impl<'a> Event<'a> {
    #[inline]
    pub fn encode(&self, out: &mut Vec<u8>) {
        put_number(out, 1, self.kind as u64);
        put_fixed(out, 2, self.at);
        put_bytes(out, 3, self.class.as_bytes());
        put_bytes(out, 4, self.object.as_bytes());
        put_bytes(out, 5, self.federate.as_bytes());
        for (name, value) in &self.values {
            put_head(out, 6, delimited_size(1, name.len()) + delimited_size(2, value.len()));
            put_delimited(out, 1, name.as_bytes());
            put_delimited(out, 2, value);
        }
        put_bytes(out, 7, self.tag);
        match self.time {
            Some(LogicalTime::Float(real)) => put_fixed(out, 8, real.to_bits()),
            Some(LogicalTime::Integer(whole)) => put_fixed(out, 9, whole as u64),
            None => {}
        }
        put_number(out, 10, self.is_timestamp_ordered.into());
        put_bytes(out, 11, self.transportation.as_bytes());
        for region in &self.regions {
            let mut ranges = Vec::new();
            for Range { dimension, lower, upper } in region {
                let mut range = Vec::new();
                put_bytes(&mut range, 1, dimension.as_bytes());
                put_number(&mut range, 2, (*lower).into());
                put_number(&mut range, 3, (*upper).into());
                put_delimited(&mut ranges, 1, &range);
            }
            put_delimited(out, 12, &ranges);
        }
        put_number(out, 13, self.retraction);
        put_number(out, 14, self.depth.into());
    }

    pub fn decode(mut message: &'a [u8]) -> Result<Self, Malformed> {
        let mut event = Self::default();
        while !message.is_empty() {
            let (field, content) = take_field(&mut message)?;
            match field {
                1 => event.kind = kind(content)?,
                2 => event.at = content.number()?,
                3 => event.class = text(content)?,
                4 => event.object = text(content)?,
                5 => event.federate = text(content)?,
                6 => {
                    let [name, value] = fields(content.bytes()?)?;
                    event.values.push((text(name)?, value.bytes()?));
                }
                7 => event.tag = content.bytes()?,
                8 => event.time = Some(LogicalTime::Float(f64::from_bits(content.number()?))),
                9 => event.time = Some(LogicalTime::Integer(content.number()? as i64)),
                10 => event.is_timestamp_ordered = content.number()? != 0,
                11 => event.transportation = text(content)?,
                12 => event.regions.push(items(content.bytes()?).map(|item| range(item?)).collect::<Result<_, _>>()?),
                13 => event.retraction = content.number()?,
                14 => event.depth = content.number()? as u32,
                _ => {}
            }
        }
        Ok(event)
    }

    /// Decodes only the first three fields: `kind`, `at` and `class`.
    #[inline]
    pub fn peek(mut message: &'a [u8]) -> Result<(Kind, u64, &'a str), Malformed> {
        let mut head = (Kind::default(), 0, "");
        while !message.is_empty() {
            match take_field(&mut message)? {
                (1, content) => head.0 = kind(content)?,
                (2, content) => head.1 = content.number()?,
                (3, content) => return Ok((head.0, head.1, text(content)?)),
                _ => break,
            }
        }
        Ok(head)
    }
}

#[inline]
fn kind(content: Content<'_>) -> Result<Kind, Malformed> {
    Kind::ALL.get(content.number()? as usize).copied().ok_or(Malformed("an event is of an unknown kind"))
}

fn range(content: Content<'_>) -> Result<Range<'_>, Malformed> {
    let [dimension, lower, upper] = fields(content.bytes()?)?;
    Ok(Range { dimension: text(dimension)?, lower: lower.number()? as u32, upper: upper.number()? as u32 })
}
