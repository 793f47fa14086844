//! The JSON API: a resource for each service, callbacks by long poll or as events, and JSON-RPC 2.0.

mod callbacks;
mod caller;
mod library;
mod openapi;
mod read;
mod resource;
mod rpc;
mod schemas;
mod socket;
mod splice;
mod split;
mod tokens;
mod write;

use axum::Router;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, Request};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use caller::Caller;
pub use caller::{Options, State};
pub use resource::{Asked, EditionQuery, Named, not_found};
use schemas::OneOrBatch;
use wshla_api::{Edition, ExceptionKind};

use super::http::api::{Api, JSON, Json};
use super::http::schemas::ErrorBody;
use super::http::{self, Context, Refusal, json_response};
use super::named::Fault;

pub const SESSION: HeaderName = HeaderName::from_static("wshla-session");
const SEQUENCE: HeaderName = HeaderName::from_static("wshla-sequence");

/// Adds this binding's routes to the API, and serves the document that describes them all.
pub fn router(mut api: Api) -> Router {
    library::routes(&mut api);
    tokens::routes(&mut api);

    api.tag = "Callbacks";
    api.route("GET /v1/callbacks", "callbacks", callbacks::serve)
        .summary(
            "Waits for callbacks. With Accept: text/event-stream it streams them, each as an event whose id is its \
             number.",
        )
        .parameter("header", "Wshla-Session", openapi::session_header())
        .returns::<schemas::Callbacks>(JSON)
        .returns::<String>("text/event-stream");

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

/// Why a request failed, in any of the ways that it can.
pub enum Failure {
    Fault(Fault, Edition),
    Refusal(Refusal),
}

impl<F: Into<Fault>> From<F> for Failure {
    fn from(fault: F) -> Self {
        Self::Fault(fault.into(), Edition::Hla4)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refusal(refusal)
    }
}

impl From<QueryRejection> for Fault {
    fn from(rejection: QueryRejection) -> Self {
        Self::Malformed(rejection.body_text())
    }
}

impl From<PathRejection> for Fault {
    fn from(rejection: PathRejection) -> Self {
        Self::Malformed(rejection.body_text())
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let (fault, edition) = match self {
            Self::Fault(fault, edition) => (fault, edition),
            Self::Refusal(refusal) => return refusal.into_response(),
        };
        let status = match &fault {
            Fault::Malformed(_) => StatusCode::BAD_REQUEST,
            Fault::Unknown(_) => StatusCode::NOT_FOUND,
            Fault::Refused(refusal) => match refusal.kind() {
                ExceptionKind::CouldNotEncode => StatusCode::BAD_REQUEST,
                ExceptionKind::InvalidCredentials => StatusCode::UNAUTHORIZED,
                ExceptionKind::Unauthorized => StatusCode::FORBIDDEN,
                _ => StatusCode::CONFLICT,
            },
        };
        let (exception, message) = match &fault {
            Fault::Malformed(message) | Fault::Unknown(message) => (None, message.as_str()),
            Fault::Refused(refusal) => (Some(refusal.kind().name_in(edition)), refusal.message()),
        };
        (status, Json::new(ErrorBody { exception, message })).into_response()
    }
}

fn header<'a>(headers: &'a HeaderMap, name: &HeaderName) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn number_in(headers: &HeaderMap, name: &HeaderName) -> Result<Option<u64>, Fault> {
    let number = header(headers, name).map(str::parse).transpose();
    number.map_err(|_| Fault::Malformed(format!("the header {name} must be a whole number")))
}

/// Answers, once any brake has been released, and names a session that has just been opened.
async fn respond(mut caller: Caller, body: Vec<u8>) -> Response {
    caller.wait_for_receivers().await;
    let mut response = if body.is_empty() { StatusCode::NO_CONTENT.into_response() } else { json_response(body) };
    if let Some(id) = caller.opened() {
        response.headers_mut().insert(SESSION, HeaderValue::try_from(id).expect("it is hexadecimal"));
    }
    response
}

async fn service(
    context: Context,
    name: Result<Path<String>, PathRejection>,
    options: Result<Query<Options>, QueryRejection>,
    request: Request,
) -> Result<Response, Failure> {
    let (Path(name), (head, body)) = (name?, request.into_parts());
    let sequence = number_in(&head.headers, &SEQUENCE)?;
    let mut caller = Caller::for_request(context.clone(), options?.0, &head.headers);
    let body = caller.read(body).await?;
    let call = async move {
        let (text, mut result) = (http::text(&body).map_err(Fault::Malformed)?, Vec::new());
        match caller.call(&name, Some(text.trim()).filter(|text| !text.is_empty()), sequence, &mut result).await {
            Ok(()) => Ok(respond(caller, result).await),
            Err(fault) => Err(Failure::Fault(fault, caller.edition())),
        }
    };
    context.to_the_end(call).await
}
