//! The JSON API: a resource for each service, callbacks by long poll or as events, and JSON-RPC 2.0.

mod callbacks;
mod caller;
mod openapi;
mod pipeline;
mod read;
mod rpc;
mod schemas;
mod socket;
mod splice;
mod split;
mod write;

use std::sync::Arc;

use axum::extract::{Path, Request};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
pub use caller::State;
use caller::{Caller, Options};
use schemas::OneOrBatch;

use super::Bindings;
use crate::http::api::{Api, JSON};
use crate::http::{self, Context, EVENT_STREAM, Failure, Fault, InPath, InQuery, SESSION, json_response};

const SEQUENCE: HeaderName = HeaderName::from_static("wshla-sequence");

/// Adds this binding's routes to the API, and serves the document that describes them all.
pub fn router(mut api: Api) -> Router {
    api.tag = "Callbacks";
    api.route("GET /v1/callbacks", "callbacks", callbacks::serve)
        .summary(
            "Waits for callbacks. With Accept: text/event-stream it streams them, each as an event whose id is its \
             number.",
        )
        .parameter("header", "Wshla-Session", openapi::session_header())
        .returns::<schemas::Callbacks>(JSON)
        .returns::<String>(EVENT_STREAM);

    api.tag = "JSON-RPC";
    let requests = api.schema::<OneOrBatch<schemas::Request>>();
    api.route("POST /v1/rpc", "rpc", rpc::post)
        .summary(
            "Runs one JSON-RPC 2.0 request, or a batch in order. The methods are the services, and callbacks. A \
             WebSocket to this path takes the same services, and pushes the callbacks.",
        )
        .parameter("header", "Wshla-Session", openapi::session_header())
        .body(JSON, true, requests)
        .returns::<OneOrBatch<schemas::Response>>(JSON)
        .status(204, "All were notifications, and succeeded.");

    openapi::serve(api).route("/v1/rti/{service}", post(service)).route("/v1/rpc", get(socket::open))
}

fn header<'a>(headers: &'a HeaderMap, name: &HeaderName) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn number_in(headers: &HeaderMap, name: &HeaderName) -> Result<Option<u64>, Fault> {
    let number = header(headers, name).map(str::parse).transpose();
    number.map_err(|_| Fault::Malformed(format!("the header {name} must be a whole number")))
}

/// Responds once back-pressure allows it, and names a session that has just been opened.
async fn respond(caller: Caller, body: Vec<u8>) -> Response {
    caller.wait_for_receivers().await;
    let mut response = if body.is_empty() { StatusCode::NO_CONTENT.into_response() } else { json_response(body) };
    if let Some(id) = caller.opened() {
        response.headers_mut().insert(SESSION, HeaderValue::try_from(id).expect("it is hexadecimal"));
    }
    response
}

async fn service(
    Extension(bindings): Extension<Arc<Bindings>>,
    context: Context,
    name: InPath<String>,
    options: InQuery<Options>,
    request: Request,
) -> Result<Response, Failure> {
    let (Path(name), (head, body)) = (name?, request.into_parts());
    let sequence = number_in(&head.headers, &SEQUENCE)?;
    let mut caller = Caller::for_request(bindings, context.clone(), options?.0, &head.headers).await;
    let body = caller.read(&head.headers, body).await?;
    let call = async move {
        let (text, mut result) = (http::json_text(&body)?, Vec::new());
        match caller.call(&name, Some(text.trim()).filter(|text| !text.is_empty()), sequence, &mut result).await {
            Ok(()) => Ok(respond(caller, result).await),
            Err(fault) => Err(Failure::Fault(fault, caller.edition())),
        }
    };
    context.run_to_end(call).await
}
