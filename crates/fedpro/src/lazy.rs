//! Lazy responses: a setting by which a client says that it does not wait for the responses to its sends.
//!
//! The server then holds those responses until it has something else to write, which spares both sides a
//! write, a read and a wake-up for each step. The frames are the standard ones; only their timing changes. A client
//! that does want such a response sends a heartbeat after the call. Exceptions are never delayed.
//!
//! The client in turn may acknowledge a run of callbacks by acknowledging the last of them.

use wshla_api::Service;

/// The line of `additionalSettings` that asks for lazy responses. A server that agrees repeats it in its message.
pub const SETTING: &str = "wshla.lazyResponses=true";

/// Whether the response to a successful call of this service may be delayed.
#[inline]
pub fn applies_to(service: Service) -> bool {
    service.is_send() || service.is_advance()
}
