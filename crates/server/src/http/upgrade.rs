//! The WebSocket handshake.

use std::io;

use axum::body::Body;
use axum::extract::Request;
use axum::http::header::UPGRADE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use hyper_util::rt::TokioIo;
use tungstenite::handshake::server::create_response_with_body;

use super::{Context, Refusal};
use crate::runtime::Stream;

pub fn is_upgrade(headers: &HeaderMap) -> bool {
    headers.get(UPGRADE).is_some_and(|protocol| protocol.as_bytes().eq_ignore_ascii_case(b"websocket"))
}

/// Accepts a WebSocket, and hands the bare connection to `serve` in a task of its own.
pub fn upgrade<F: Future<Output = io::Result<()>> + Send>(
    context: &Context,
    request: Request,
    serve: impl FnOnce(Box<dyn Stream>) -> F + Send + 'static,
) -> Result<Response, Refusal> {
    let response = create_response_with_body(&request, Body::empty)
        .map_err(|cause| Refusal(StatusCode::BAD_REQUEST, format!("this path needs a WebSocket: {cause}")))?;
    context.info.require_authentication();
    context.server.runtime.spawn(async move {
        let Ok(upgraded) = hyper::upgrade::on(request).await else { return };
        if let Err(cause) = serve(Box::new(TokioIo::new(upgraded))).await {
            tracing::debug!("a WebSocket ended: {cause}");
        }
    });
    Ok(response)
}
