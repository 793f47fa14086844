//! What all HTTP handlers share: who is asking, request bodies, errors, and the description of each route.

pub mod api;
mod body;
mod context;
mod failure;
mod resource;
mod reverse_proxy;
pub mod schemas;
mod upgrade;
pub mod webhook;

use std::convert::Infallible;

use axum::body::Body;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::http::{HeaderName, HeaderValue};
use axum::response::{IntoResponse, Response};
pub use body::{json_text, xml_text};
pub use context::{Connection, Context, waiting_time};
pub use failure::{Failure, Fault, Refusal, excerpt, excerpt_of, not_found};
use futures_util::{Stream, StreamExt};
pub use resource::{EditionQuery, InPath, InQuery, Year};
pub use upgrade::{is_upgrade, upgrade};

/// The header that names a JSON session.
pub const SESSION: HeaderName = HeaderName::from_static("wshla-session");
/// The media type of server-sent events.
pub const EVENT_STREAM: &str = "text/event-stream";

pub fn json_response(text: impl Into<Body>) -> Response {
    ([(CONTENT_TYPE, HeaderValue::from_static(api::JSON))], text.into()).into_response()
}

/// For content that a user has supplied. A browser must not run anything in it as a page of this server.
pub fn document_response(content_type: &'static str, content: impl Into<Body>) -> Response {
    ([(CONTENT_TYPE, content_type), (CONTENT_SECURITY_POLICY, "sandbox")], content.into()).into_response()
}

/// A response that no reverse proxy is to buffer.
pub fn stream_response(
    content_type: &'static str,
    pieces: impl Stream<Item: Into<bytes::Bytes> + 'static> + Send + 'static,
) -> Response {
    let head = [(CONTENT_TYPE, content_type), (HeaderName::from_static("x-accel-buffering"), "no")];
    (head, Body::from_stream(pieces.map(Ok::<_, Infallible>))).into_response()
}

/// Server-sent events. A comment goes first, or some clients would not hand over the head of the response.
pub fn event_stream_response(events: impl Stream<Item = Vec<u8>> + Send + 'static) -> Response {
    stream_response(EVENT_STREAM, futures_util::stream::iter([b":\n\n".into()]).chain(events))
}
