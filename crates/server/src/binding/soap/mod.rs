//! The IEEE 1516.1-2010 Web Services API.

mod envelope;
mod evoke;
mod helper;
mod irregular;
mod operation;
mod read;
mod run;
mod tree;
mod write;
mod wsdl;

use std::sync::Arc;

use axum::extract::Request;
use axum::http::header::{CONTENT_TYPE, COOKIE, SET_COOKIE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use bytes::Bytes;
use envelope::{Headers, Unreadable};
use operation::{Action, Operation};
use parking_lot::Mutex;
use tree::Element;
use wshla_api::{Edition, ExceptionKind, RtiConfiguration};
use wshla_engine::{Answer, CallId, NamedCallback, can_flood};

use super::Bindings;
use super::named::{Pushed, SessionGuard};
use crate::backend::{SessionHandle, setting};
use crate::http::{self, Context, Fault, Refusal};

const NAMESPACE: &str = "http://standards.ieee.org/IEEE1516-2010/WSDL/v1";
const ENVELOPE: &str = "http://schemas.xmlsoap.org/soap/envelope/";
/// The namespace of the headers `session`, `sequence` and `wait`.
const HEADERS: &str = "urn:wshla:soap";
const COOKIE_NAME: &str = "wshla-session";
const XML: HeaderValue = HeaderValue::from_static("text/xml; charset=utf-8");

/// The state of a SOAP session, beside its proxy.
#[derive(Default)]
pub struct State {
    evoked: Mutex<evoke::Evoked>,
    /// Held through a numbered call, so that its retry waits for its answer.
    running: tokio::sync::Mutex<()>,
}

impl State {
    pub fn recovered(session: &SessionHandle) -> Self {
        Self { evoked: evoke::Evoked::recovered(session).into(), ..Self::default() }
    }
}

pub fn routes() -> Router {
    Router::new().route("/soap", get(describe).post(serve))
}

async fn describe(context: Context, headers: HeaderMap) -> Response {
    ([(CONTENT_TYPE, XML)], wsdl::document(&format!("{}/soap", context.base_url(&headers)))).into_response()
}

async fn serve(Extension(bindings): Extension<Arc<Bindings>>, context: Context, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let body =
        match context.read(&head.headers, body, |start| has_session(&bindings, &context, &head.headers, start)).await {
            Ok(body) => body,
            Err(refusal) => return failure(refusal),
        };
    let for_call = context.clone();
    let answered = context.run_to_end(async move { answer(&bindings, &for_call, &head, &body).await }).await;
    answered.unwrap_or_else(|(code, message)| {
        respond((StatusCode::INTERNAL_SERVER_ERROR, write::fault(code, &message, None)))
    })
}

fn respond((status, envelope): (StatusCode, Bytes)) -> Response {
    (status, [(CONTENT_TYPE, XML)], envelope).into_response()
}

fn failure(Refusal(status, message): Refusal) -> Response {
    let code = if status.is_server_error() { "Server" } else { "Client" };
    respond((status, write::fault(code, &message, None)))
}

/// Whether the cookie, or some text at the start of the envelope, is the id of a session.
fn has_session(bindings: &Bindings, context: &Context, head: &HeaderMap, start: &[u8]) -> bool {
    let (server, start) = (&context.server, String::from_utf8_lossy(start).replace('\0', ""));
    let mut candidates = cookie(head).into_iter().chain(start.split(['<', '>']).filter(|text| text.trim().len() == 32));
    candidates.any(|id| server.backend.is_session_elsewhere(id) || bindings.soap.authenticate(context, id))
}

impl Pushed for State {
    const CONTENT_TYPE: &str = "text/xml; charset=utf-8";

    fn push_body(&self, after: u64, callbacks: &[Arc<NamedCallback>], pending: u64) -> Bytes {
        let mut content = Vec::new();
        write::evoked(&mut content, callbacks, pending);
        let numbers = [("after", after), ("last", after + callbacks.len() as u64)]
            .map(|(name, number)| (name, number.to_string()));
        write::response("evokeMultipleCallbacks", &numbers, &content)
    }
}

async fn answer(bindings: &Bindings, context: &Context, head: &Parts, body: &Bytes) -> Result<Response, Unreadable> {
    let text = match http::xml_text(&head.headers, body) {
        Ok(text) => text,
        Err(Refusal(StatusCode::BAD_REQUEST, cause)) => return Err(("Client", cause)),
        Err(refusal) => return Ok(failure(refusal)),
    };
    let envelope = tree::parse(&text, context.server.config.limits.nesting).map_err(|cause| ("Client", cause))?;
    let (headers, request) = envelope::open(&envelope)?;
    let operation = Operation::named(request.name).map_err(|cause| ("Client", cause))?;
    let (id, timeout) = (headers.session.or_else(|| cookie(&head.headers)), context.server.config.idle_timeout);
    let mut session = bindings.soap.find(context, id, timeout).await;
    if let Some(id) = id.filter(|_| session.is_err())
        && let Some(node) = context.node_of_session(id).await
    {
        return Ok(Box::pin(context.forward(node, head, body.clone())).await.unwrap_or_else(failure));
    }
    let is_new =
        matches!(operation.action, Action::Connect) && !session.as_ref().is_ok_and(|session| session.is_alive());
    if is_new {
        session = bindings.soap.open(context, Edition::Evolved, State::default(), timeout);
    }
    let session = match session {
        Ok(session) => session,
        Err(_) if operation.name == "disconnect" => {
            return Ok(respond((StatusCode::OK, write::response(&operation.name, &[], b""))));
        }
        Err(gone) => return Ok(respond(refuse(operation, gone.into()))),
    };
    let id = headers.sequence.map(|sequence| CallId::new(sequence, |add| request.describe(add)));
    let call = Call { context, session: &session, operation, headers: &headers, id };
    let mut response = respond(call.once(request).await);
    if (is_new || operation.name == "disconnect") && !session.proxy.lock().await.is_connected() {
        session.end();
    } else if is_new {
        let secure = if context.base_url(&head.headers).starts_with("https") { "; Secure" } else { "" };
        let cookie = format!("{COOKIE_NAME}={}; HttpOnly; SameSite=Strict{secure}", session.id());
        response.headers_mut().insert(SET_COOKIE, cookie.try_into().expect("it is plain text"));
    }
    Ok(response)
}

fn cookie(head: &HeaderMap) -> Option<&str> {
    let cookies =
        head.get_all(COOKIE).into_iter().filter_map(|line| line.to_str().ok()).flat_map(|line| line.split(';'));
    cookies
        .filter_map(|cookie| cookie.trim().strip_prefix(COOKIE_NAME)?.strip_prefix('='))
        .next()
        .map(|id| id.trim_matches('"'))
}

fn refuse(operation: &Operation, fault: Fault) -> (StatusCode, Bytes) {
    let envelope = match fault {
        Fault::Malformed(message) | Fault::Unknown(message) => {
            write::fault("Client", &format!("{}: {message}", operation.name), None)
        }
        Fault::Refused(refusal) => {
            let refusal = refusal.among(|name| operation.faults.contains(&name), Edition::Evolved);
            let (name, message) = (refusal.kind().name_in(Edition::Evolved), refusal.message());
            write::fault("Server", &format!("{name}: {message}"), Some((name, message)))
        }
    };
    (StatusCode::INTERNAL_SERVER_ERROR, envelope)
}

/// One request of a session.
#[derive(Clone, Copy)]
struct Call<'a> {
    context: &'a Context,
    session: &'a SessionGuard<State>,
    operation: &'static Operation,
    headers: &'a Headers<'a>,
    /// Set if it is numbered.
    id: Option<CallId>,
}

impl Call<'_> {
    /// Runs the operation, unless its sequence number says that it has run.
    async fn once(self, request: &Element<'_>) -> (StatusCode, Bytes) {
        let (state, mut result) = (&self.session.state, Vec::new());
        let (mut running, mut known) = (None, None);
        if let Some(id) = self.id {
            running = Some(state.running.lock().await);
            match self.session.engine.answer(id).map(|answer| answer.map(Answer::into_result)) {
                Ok(Some(Err((status, envelope)))) => return (status.try_into().expect("it was kept below"), envelope),
                Ok(answer) => known = answer.and_then(Result::ok),
                Err(refusal) => return refuse(self.operation, refusal.into()),
            }
        }
        let outcome = match known {
            Some(known) => known.map(|known| self.write_result(known, &mut result)).map_err(Fault::from),
            None => self.run(request, &mut result).await,
        };
        let answer = match outcome {
            Ok(()) => {
                let names_session = self.headers.session.is_some() || matches!(self.operation.action, Action::Connect);
                (
                    StatusCode::OK,
                    write::response(
                        &self.operation.name,
                        names_session.then(|| ("session", self.session.id())).as_slice(),
                        &result,
                    ),
                )
            }
            // An evoke that fails has taken no callback, and may only have lost its connection. Its retry must run.
            Err(fault) if matches!(self.operation.action, Action::Evoke) => return refuse(self.operation, fault),
            Err(fault) if self.lacks_token(request, &fault) => {
                (StatusCode::UNAUTHORIZED, refuse(self.operation, fault).1)
            }
            Err(fault) => refuse(self.operation, fault),
        };
        let last_callback = matches!(self.operation.action, Action::Evoke).then(|| state.evoked.lock().last());
        self.id
            .inspect(|id| self.session.engine.remember(*id, last_callback, || (answer.0.as_u16(), answer.1.clone())));
        drop(running);
        if matches!(self.operation.action, Action::Service(service, _) if can_flood(service)) {
            self.session.engine.wait_for_receivers().await;
        }
        answer
    }

    /// Whether `connect` was refused because it showed no token. Many clients send a password only after a 401.
    fn lacks_token(self, request: &Element<'_>, fault: &Fault) -> bool {
        let settings = || request.children.iter().map(|child| &*child.text).collect();
        matches!(self.operation.action, Action::Connect)
            && matches!(fault, Fault::Refused(refusal) if refusal.kind() == ExceptionKind::Unauthorized)
            && self.context.principal().is_err()
            && setting(Some(&RtiConfiguration { settings: settings(), ..Default::default() }), "wshla.token").is_none()
    }
}
