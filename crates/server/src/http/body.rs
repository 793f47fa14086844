//! Request bodies.

use std::borrow::Cow;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::StatusCode;
use bytes::Bytes;
use http_body_util::BodyExt;

use super::{Context, Refusal};

/// The most that is read of a request that has shown neither a token nor a session.
const UNAUTHENTICATED_BYTES: usize = 32 << 10;

impl Context {
    /// Reads a whole body. One that is past the limit is refused as soon as that is known. `has_session` is asked, with
    /// the start of the body, if that is long and the request has no token.
    pub async fn read(&self, body: Body, has_session: impl Fn(&[u8]) -> bool) -> Result<Bytes, Refusal> {
        self.read_within(body, usize::MAX, has_session).await
    }

    pub async fn read_within(
        &self,
        mut body: Body,
        limit: usize,
        has_session: impl Fn(&[u8]) -> bool,
    ) -> Result<Bytes, Refusal> {
        let limit = limit.min(self.server.config.limits.message_bytes);
        let (mut is_known, mut whole) = (self.info.identity.principal.is_some(), Vec::new());
        loop {
            if whole.len() as u64 + body.size_hint().lower() > limit as u64 {
                // Closing with input unread would reset the connection, and the client might never see the answer.
                let discard = async move { while let Some(Ok(_)) = body.frame().await {} };
                tokio::spawn(tokio::time::timeout(Duration::from_secs(2), discard));
                return Err(Refusal(
                    StatusCode::PAYLOAD_TOO_LARGE,
                    format!("the body is over the limit of {limit} bytes"),
                ));
            }
            if !is_known && whole.len() > UNAUTHENTICATED_BYTES {
                if !has_session(&whole[..UNAUTHENTICATED_BYTES]) {
                    let reason = format!(
                        "a body of over {UNAUTHENTICATED_BYTES} bytes needs a session, or a token in its Authorization header"
                    );
                    return Err(Refusal(StatusCode::UNAUTHORIZED, reason));
                }
                is_known = true;
                self.info.peer.set_authenticated();
            }
            let Some(frame) = body.frame().await else { return Ok(whole.into()) };
            let frame =
                frame.map_err(|cause| Refusal(StatusCode::BAD_REQUEST, format!("cannot read the body: {cause}")))?;
            whole.extend_from_slice(&frame.into_data().unwrap_or_default());
        }
    }
}

/// A body as text: UTF-8, unless its byte-order mark says otherwise.
pub fn text(body: &[u8]) -> Result<Cow<'_, str>, String> {
    match encoding_rs::UTF_8.decode(body) {
        (text, _, false) => Ok(text),
        (_, encoding, true) => Err(format!("the body is not valid {}", encoding.name())),
    }
}
