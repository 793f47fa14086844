//! Calls, responses and callbacks as protobuf, derived from the catalogue.

mod decode;
mod encode;
mod field;
mod record;

pub use decode::{CallForm, call_service, callback_kind, decode_call, decode_callback, decode_response};
pub use encode::Encoded;

/// A `CallbackResponse` that holds `callbackSucceeded`.
pub const CALLBACK_SUCCEEDED: &[u8] = &[0x0A, 0];

/// How a `CallbackRequest` that holds `connectionLost` starts.
pub const CONNECTION_LOST: &[u8] = &[0x0A];

/// No message has more fields.
const MAX_FIELDS: usize = 10;
