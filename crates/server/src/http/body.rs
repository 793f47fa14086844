//! Request bodies.

use std::borrow::Cow;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE, TRANSFER_ENCODING};
use axum::http::{HeaderMap, StatusCode};
use bytes::Bytes;
use data_url::mime::Mime;
use encoding_rs::{Encoding, UTF_8};
use http_body_util::BodyExt;

use super::{Context, Refusal, excerpt};

/// The most that is read of a request that has shown neither a token nor a session.
const UNAUTHENTICATED_BYTES: usize = 32 << 10;

impl Context {
    /// Reads a whole body. One that is past the limit is refused as soon as that is known. `has_session` is asked, with
    /// the start of the body, if that is long and the request has no token.
    pub async fn read(
        &self,
        headers: &HeaderMap,
        body: Body,
        has_session: impl Fn(&[u8]) -> bool,
    ) -> Result<Bytes, Refusal> {
        self.read_within(headers, body, usize::MAX, has_session).await
    }

    pub async fn read_within(
        &self,
        headers: &HeaderMap,
        mut body: Body,
        limit: usize,
        has_session: impl Fn(&[u8]) -> bool,
    ) -> Result<Bytes, Refusal> {
        if let Err(cause) = check_plain(headers) {
            return Err(refuse_unread(body, StatusCode::UNSUPPORTED_MEDIA_TYPE, cause));
        }
        let limit = limit.min(self.server.config.limits.message_bytes);
        let (mut is_known, mut whole) = (self.info.identity.principal.is_some(), Vec::new());
        loop {
            if whole.len() as u64 + body.size_hint().lower() > limit as u64 {
                let cause = format!("the body is over the limit of {limit} bytes");
                return Err(refuse_unread(body, StatusCode::PAYLOAD_TOO_LARGE, cause));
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

/// Closing with input unread would reset the connection, and the client might never see the answer.
fn refuse_unread(mut body: Body, status: StatusCode, cause: String) -> Refusal {
    let discard = async move { while let Some(Ok(_)) = body.frame().await {} };
    tokio::spawn(tokio::time::timeout(Duration::from_secs(2), discard));
    Refusal(status, cause)
}

fn content_type(headers: &HeaderMap) -> &str {
    headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// Refuses a body that is compressed, or wrapped in MIME parts.
fn check_plain(headers: &HeaderMap) -> Result<(), String> {
    for name in [CONTENT_ENCODING, TRANSFER_ENCODING] {
        let codings = headers.get_all(&name).into_iter().filter_map(|line| line.to_str().ok());
        let is_plain = |coding: &str| ["", "identity", "chunked"].iter().any(|it| coding.eq_ignore_ascii_case(it));
        if let Some(coding) = codings.flat_map(|line| line.split(',')).map(str::trim).find(|coding| !is_plain(coding)) {
            return Err(format!("the body has the {name} {:?}; send it uncompressed", excerpt(coding)));
        }
    }
    match content_type(headers).split_once('/') {
        Some((kind, _)) if kind.eq_ignore_ascii_case("multipart") => {
            Err("the body is multipart, as MTOM, attachments and forms are; send the content as the whole body".into())
        }
        _ => Ok(()),
    }
}

/// An XML body as text. Its byte-order mark gives the encoding, or else the `charset` of its `Content-Type`, or else it is
/// UTF-8. An unknown charset is refused with 415, and bytes that are not valid with 400.
pub fn xml_text<'a>(headers: &HeaderMap, body: &'a [u8]) -> Result<Cow<'a, str>, Refusal> {
    let media_type = content_type(headers).parse::<Mime>().ok();
    let encoding = match media_type.as_ref().and_then(|media_type| media_type.get_parameter("charset")) {
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            let cause = format!("the charset {:?} is unknown; send UTF-8", excerpt(label));
            Refusal(StatusCode::UNSUPPORTED_MEDIA_TYPE, cause)
        })?,
        None => UTF_8,
    };
    decode(encoding, body)
}

/// A JSON body as text. It is UTF-8 unless it has a byte-order mark, since JSON's media type has no `charset`.
pub fn json_text(body: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    decode(UTF_8, body)
}

fn decode<'a>(encoding: &'static Encoding, body: &'a [u8]) -> Result<Cow<'a, str>, Refusal> {
    match encoding.decode(body) {
        (text, _, false) => Ok(text),
        (_, encoding, true) => {
            let cause = format!("the body is not valid {}; send UTF-8", encoding.name());
            Err(Refusal(StatusCode::BAD_REQUEST, cause))
        }
    }
}
