//! Why a request has failed, and the response that says so.

use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use wshla_api::{Edition, Exception, ExceptionKind};

use super::api::Json;
use super::schemas::ErrorBody;

/// A request that is refused as a whole, with an HTTP status.
#[derive(Debug)]
pub struct Refusal(pub StatusCode, pub String);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json::new(ErrorBody { exception: None, message: &self.1 })).into_response()
    }
}

/// Why one call was not carried out. Each binding reports it in its own way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Fault {
    /// It is not what the API describes.
    Malformed(String),
    /// It names a service or a resource that does not exist.
    Unknown(String),
    Refused(Exception),
}

impl From<Exception> for Fault {
    fn from(refusal: Exception) -> Self {
        Self::Refused(refusal)
    }
}

/// Turns the exception for an unknown name into a missing resource.
pub fn not_found(refusal: Exception) -> Fault {
    use ExceptionKind::*;
    match refusal.kind() {
        NameNotFound | ObjectInstanceNotKnown | FederationExecutionDoesNotExist => {
            Fault::Unknown(refusal.message().into())
        }
        _ => refusal.into(),
    }
}

/// A [`Fault`] or a [`Refusal`], as the JSON API reports it.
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
            Fault::Refused(refusal) => match refusal.original_kind() {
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

/// The start of a client's text, for a message. It ends before the secret of any token.
pub fn excerpt(text: &str) -> &str {
    let start = &text[..text.floor_char_boundary(100)];
    start.split_inclusive("wshla_").next().unwrap_or_default()
}

/// A JSON error's message, which may quote any amount of the client's text, cut short.
pub fn excerpt_of(cause: &serde_json::Error) -> String {
    let message = cause.to_string();
    match message.floor_char_boundary(300) {
        all if all == message.len() => message,
        some => format!("{}... at line {} column {}", &message[..some], cause.line(), cause.column()),
    }
}
