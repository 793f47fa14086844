//! The stream from the server to a recorder. A frame is a byte for its type, its length in four little-endian bytes,
//! and its content.

use serde::{Deserialize, Serialize};
use wshla_api::protobuf::Malformed;

use crate::Event;

pub const MEDIA_TYPE: &str = "application/vnd.wshla.traffic";
/// The reason with which a watcher's stream ends if nothing has cut it short.
pub const DESTROYED: &str = "the federation has ended";
const HEADER_BYTES: usize = 5;

#[derive(Debug, PartialEq)]
pub enum Frame<'a> {
    /// An encoded [`Event`].
    Event(&'a [u8]),
    /// Describes the federation. Only ticks can come before it.
    Header(Header),
    /// A FOM module, sent before any event that needs it.
    Module(Module),
    /// Every event up to this time of day has been sent.
    Tick(u64),
    /// The federation has ended, and nothing is missing.
    End,
    /// The stream cannot go on, for this reason.
    Failure(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    pub federation: String,
    pub time_implementation: String,
    /// The edition of the federation's creator: 2010 or 2025.
    pub edition: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Module {
    pub name: String,
    pub text: String,
    pub is_mim: bool,
}

#[inline]
fn frame(out: &mut Vec<u8>, kind: u8, content: impl FnOnce(&mut Vec<u8>)) {
    out.extend_from_slice(&[kind, 0, 0, 0, 0]);
    let start = out.len();
    content(out);
    let length = (out.len() - start) as u32;
    out[start - 4..start].copy_from_slice(&length.to_le_bytes());
}

impl Event<'_> {
    /// Appends it as a [`Frame::Event`].
    #[inline]
    pub fn write_frame(&self, out: &mut Vec<u8>) {
        frame(out, b'e', |out| self.encode(out));
    }
}

impl<'a> Frame<'a> {
    pub fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Event(event) => frame(out, b'e', |out| out.extend_from_slice(event)),
            Self::Header(header) => frame(out, b'h', |out| crate::json::append_json(out, header)),
            Self::Module(module) => frame(out, b'm', |out| crate::json::append_json(out, module)),
            Self::Tick(at) => frame(out, b't', |out| crate::json::append_json(out, at)),
            Self::End => frame(out, b'z', |_| {}),
            Self::Failure(reason) => frame(out, b'f', |out| crate::json::append_json(out, reason)),
        }
    }

    /// Takes a frame off the front, unless it is not all there.
    #[inline]
    pub fn take(stream: &mut &'a [u8]) -> Result<Option<Self>, Malformed> {
        let Some((&[kind, length @ ..], rest)) = stream.split_first_chunk::<HEADER_BYTES>() else { return Ok(None) };
        let Some((content, rest)) = rest.split_at_checked(u32::from_le_bytes(length) as usize) else { return Ok(None) };
        *stream = rest;
        let frame = match kind {
            b'e' => return Ok(Some(Self::Event(content))),
            b'h' => serde_json::from_slice(content).map(Self::Header),
            b'm' => serde_json::from_slice(content).map(Self::Module),
            b't' => serde_json::from_slice(content).map(Self::Tick),
            b'z' => Ok(Self::End),
            b'f' => serde_json::from_slice(content).map(Self::Failure),
            _ => return Err(Malformed("a frame is of an unknown type")),
        };
        frame.map(Some).map_err(|_| Malformed("a frame is not the JSON that its type calls for"))
    }
}
