//! The parts that SOAP and JSON share: names in place of handles, and sessions that outlive their connections.
//!
//! Every argument type has a [`Shape`], and converts to and from a [`Datum`] of that shape. A binding reads, writes and
//! describes shapes, and so needs no code for any single service.

mod argument;
mod push;
mod resolve;
mod scope;
mod session;
mod shape;

use std::borrow::Cow;

pub use argument::{Argument, arguments_of_callback, call_shapes, callback_shapes, datum_of_reply, result_shape};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT as BASE64;
pub use push::Pushed;
pub use resolve::resolve;
pub use scope::{Scope, View};
pub use session::{CallbackConnection, SessionGuard, Sessions};
pub use shape::{Datum, Field, List, Pairs, Payload, Record, Shape};

pub fn from_base64<'a>(text: &str) -> Result<Cow<'a, [u8]>, String> {
    BASE64.decode(text).map(Cow::Owned).map_err(|cause| format!("bad base64: {cause}"))
}

pub fn put_base64(out: &mut Vec<u8>, bytes: &[u8]) {
    let start = out.len();
    out.resize(start + bytes.len().div_ceil(3) * 4, 0);
    BASE64.encode_slice(bytes, &mut out[start..]).expect("there is room");
}

/// Says that a name is unknown, and suggests the nearest.
pub fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let name = crate::http::excerpt(name);
    let nearest = known.map(|known| (strsim::levenshtein(known, name), known)).min();
    match nearest.filter(|(distance, known)| *distance * 3 <= known.len()) {
        Some((_, nearest)) => format!("there is no {what} {name:?}; did you mean {nearest:?}?"),
        None => format!("there is no {what} {name:?}"),
    }
}
