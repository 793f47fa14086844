//! Protobuf fields, read in place and written without an intermediate message.
//!
//! This is not in `wshla-fedpro`, because [`Values`](crate::Values) keeps its pairs in this
//! layout.

use bytes::BufMut;
use prost::encoding::{self, WireType};

/// Why bytes are not a protobuf message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(pub &'static str);

/// The content of one field.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Content<'a> {
    /// Protobuf leaves out a field that has its default value.
    #[default]
    Absent,
    /// A varint, or a number of fixed width.
    Number(u64),
    /// A string, bytes or a message.
    Delimited(&'a [u8]),
}

impl<'a> Content<'a> {
    #[inline]
    pub fn number(self) -> Result<u64, Malformed> {
        match self {
            Self::Absent => Ok(0),
            Self::Number(number) => Ok(number),
            Self::Delimited(_) => Err(Malformed("a field holds bytes where a number is due")),
        }
    }

    #[inline]
    pub fn bytes(self) -> Result<&'a [u8], Malformed> {
        match self {
            Self::Absent => Ok(&[]),
            Self::Delimited(bytes) => Ok(bytes),
            Self::Number(_) => Err(Malformed("a field holds a number where bytes are due")),
        }
    }
}

/// Takes the next field, with its number, off the front of a message.
#[inline(always)]
pub fn take_field<'a>(message: &mut &'a [u8]) -> Result<(u32, Content<'a>), Malformed> {
    const SHORT: Malformed = Malformed("a field runs past the end of its message");
    let key = take_varint(message)?;
    let number = u32::try_from(key >> 3).ok().filter(|n| *n > 0).ok_or(Malformed("a field number is out of range"))?;
    let take = |message: &mut &'a [u8], len| message.split_off(..len).ok_or(SHORT);
    let little_endian = |bytes: &[u8]| bytes.iter().rfold(0, |number, byte| number << 8 | u64::from(*byte));
    let content = match key & 7 {
        2 => {
            let len = usize::try_from(take_varint(message)?).map_err(|_| SHORT)?;
            Content::Delimited(take(message, len)?)
        }
        0 => Content::Number(take_varint(message)?),
        1 => Content::Number(little_endian(take(message, 8)?)),
        5 => Content::Number(little_endian(take(message, 4)?)),
        _ => return Err(Malformed("a field has an unknown wire type")),
    };
    Ok((number, content))
}

#[inline(always)]
fn take_varint(message: &mut &[u8]) -> Result<u64, Malformed> {
    let (number, rest) = match **message {
        [low @ ..0x80, ref rest @ ..] => (u64::from(low), rest),
        [low, high @ ..0x80, ref rest @ ..] => (u64::from(low & 0x7F) | u64::from(high) << 7, rest),
        _ => return encoding::decode_varint(message).map_err(|_| Malformed("a number is cut short or too long")),
    };
    *message = rest;
    Ok(number)
}

/// Fields 1 to `N` of a message. Others are skipped, and the last of a repeated field wins.
#[inline(always)]
pub fn fields<const N: usize>(mut message: &[u8]) -> Result<[Content<'_>; N], Malformed> {
    let mut found = [Content::Absent; N];
    while !message.is_empty() {
        let (number, content) = take_field(&mut message)?;
        if let Some(place) = found.get_mut(number as usize - 1) {
            *place = content;
        }
    }
    Ok(found)
}

/// Each occurrence of field 1, which is where every list of the Federate Protocol keeps its items.
#[inline]
pub fn items(mut message: &[u8]) -> impl Iterator<Item = Result<Content<'_>, Malformed>> + Clone {
    std::iter::from_fn(move || {
        while !message.is_empty() {
            match take_field(&mut message) {
                Ok((1, content)) => return Some(Ok(content)),
                Ok(_) => {}
                Err(error) => {
                    message = &[];
                    return Some(Err(error));
                }
            }
        }
        None
    })
}

/// The size of a delimited field with `len` bytes of content.
#[inline]
pub fn delimited_size(number: u32, len: usize) -> usize {
    encoding::key_len(number) + encoding::encoded_len_varint(len as u64) + len
}

/// Starts a delimited field. Its `len` bytes of content must follow.
#[inline(always)]
pub fn put_head(out: &mut impl BufMut, number: u32, len: usize) {
    if number < 16 && len < 0x80 {
        return out.put_slice(&[(number << 3 | 2) as u8, len as u8]);
    }
    match (number << 3 | 2, len) {
        (key @ ..0x80, ..0x4000) => return out.put_slice(&[key as u8, len as u8 | 0x80, (len >> 7) as u8]),
        (key @ ..0x4000, ..0x80) => return out.put_slice(&[key as u8 | 0x80, (key >> 7) as u8, len as u8]),
        (key @ 0x80..0x4000, ..0x4000) => {
            return out.put_slice(&[key as u8 | 0x80, (key >> 7) as u8, len as u8 | 0x80, (len >> 7) as u8]);
        }
        _ => {}
    }
    encoding::encode_key(number, WireType::LengthDelimited, out);
    encoding::encode_varint(len as u64, out);
}

/// Writes a whole delimited field.
#[inline(always)]
pub fn put_delimited(out: &mut impl BufMut, number: u32, content: &[u8]) {
    put_head(out, number, content.len());
    out.put_slice(content);
}

/// The size of what [`put_handle`] writes.
#[inline]
pub fn handle_size(number: u32, handle: &[u8]) -> usize {
    delimited_size(number, delimited_size(1, handle.len()))
}

/// Writes a handle or a time: a message whose only field is its bytes.
#[inline(always)]
pub fn put_handle(out: &mut impl BufMut, number: u32, handle: &[u8]) {
    if let (..16, &[a, b, c, d]) = (number, handle) {
        return out.put_slice(&[(number << 3 | 2) as u8, 6, 0x0A, 4, a, b, c, d]);
    }
    put_head(out, number, delimited_size(1, handle.len()));
    put_delimited(out, 1, handle);
}

/// Reads what [`put_handle`] wrote.
#[inline(always)]
pub fn handle<H: crate::Handle>(content: Content<'_>) -> Result<H, Malformed> {
    let bytes = match content.bytes()? {
        [0x0A, 4, four @ ..] if four.len() == 4 => four,
        message => fields::<1>(message)?[0].bytes()?,
    };
    H::from_bytes(bytes).ok_or(Malformed(crate::long_handles::NO_ROOM))
}
