//! JSON-RPC 2.0: one request or a batch, in the body of a POST or in a WebSocket message.

use std::borrow::Cow;
use std::sync::Arc;

use axum::Extension;
use axum::extract::Request;
use axum::response::Response;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;
use serde_json::value::RawValue;
use wshla_api::{ExceptionKind, Service};

use super::callbacks::Poll;
use super::caller::{Caller, Options, service_named};
use super::split::{self, Unsplit};
use super::{respond, write};
use crate::binding::Bindings;
use crate::http::{self, Context, Failure, Fault, InQuery, Refusal, excerpt, excerpt_of};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
/// The code of every HLA exception. Its name is in the error's data.
const REFUSED: i32 = 1516;

const MOST_FAILURES: usize = 1000;
const ANSWER_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Rpc<'a> {
    /// As JSON text. Only a request that has none is a notification: `null` is an id.
    id: Option<&'a str>,
    pub method: Cow<'a, str>,
    params: Option<&'a str>,
    /// Makes the call run once, however often it is sent.
    sequence: Option<u64>,
}

impl<'a> Rpc<'a> {
    /// The id is read first, so that the refusal of anything else can have it.
    fn read(&mut self, text: &'a str) -> Result<(), (i32, String)> {
        let members = split::members(text).map_err(unsplit)?;
        let not_json = |cause| unsplit(Unsplit::NotJson(cause));
        if let Some(&(_, id)) = members.iter().find(|(name, _)| name == "id") {
            if id.starts_with(['{', '[', 't', 'f']) {
                return Err((INVALID_REQUEST, "the id must be a string, a number or null".into()));
            }
            self.id = Some(serde_json::from_str::<&RawValue>(id).map_err(not_json)?.get());
        }
        let mut method = None;
        for (index, &(ref name, value)) in members.iter().enumerate() {
            let invalid = |cause: &str| (INVALID_REQUEST, format!("the member {:?} {cause}", excerpt(name)));
            match &**name {
                _ if members[..index].iter().any(|(earlier, _)| earlier == name) => {
                    return Err(invalid("is given twice"));
                }
                "jsonrpc" if split::text(value).as_deref() != Some("2.0") => return Err(invalid(r#"must be "2.0""#)),
                "jsonrpc" | "id" => {}
                "method" => method = Some(split::text(value).ok_or_else(|| invalid("must be a string"))?),
                "params" => match value.strip_prefix('[').map(str::trim_ascii_start) {
                    Some("]") => {}
                    None if value == "null" => {}
                    None if !value.starts_with('{') => return Err(invalid("must be an object")),
                    _ => self.params = Some(value),
                },
                "sequence" => {
                    self.sequence = serde_json::from_str(value).map_err(|_| invalid("must be a whole number"))?
                }
                _ => return Err(invalid("is unknown; a request has jsonrpc, id, method, params and sequence")),
            }
        }
        method.map(|method| self.method = method).ok_or_else(|| (INVALID_REQUEST, "the request has no method".into()))
    }

    /// The service, parameters and sequence number of a request that will reach [`Caller::call`].
    pub fn as_call(text: &'a str) -> Option<(Service, Option<&'a str>, Option<u64>)> {
        let mut rpc = Self::default();
        rpc.read(text).ok().filter(|()| !rpc.has_positional_params())?;
        Some((service_named(&rpc.method)?, rpc.params, rpc.sequence))
    }

    fn has_positional_params(&self) -> bool {
        self.params.is_some_and(|params| params.starts_with('['))
    }

    /// The parameters of a method that is no HLA service.
    pub fn parse<T: Deserialize<'a>>(&self) -> Result<T, Fault> {
        let parsed = serde_json::from_str(self.params.unwrap_or("{}"));
        parsed.map_err(|cause| Fault::Malformed(format!("{}: {}", self.method, excerpt_of(&cause))))
    }

    /// Runs it as an HLA service.
    pub async fn call(&self, caller: &mut Caller, out: &mut Vec<u8>) -> Result<(), Fault> {
        caller.call(&self.method, self.params, self.sequence, out).await
    }
}

/// Runs requests. It appends the result of each that succeeds.
pub trait Methods: Send {
    fn run(&mut self, rpc: &Rpc<'_>, out: &mut Vec<u8>) -> impl Future<Output = Result<(), Fault>> + Send;

    fn caller(&mut self) -> &mut Caller;
}

fn is_batch(text: &str) -> bool {
    text.trim_start().starts_with('[')
}

/// The requests in a message. A batch that will be refused as a whole gives one that is no call.
fn requests_in(text: &str) -> Vec<&str> {
    let batch = is_batch(text).then(|| split::items(text).ok().filter(|batch| !batch.is_empty()));
    batch.flatten().unwrap_or_else(|| vec![text])
}

/// Has the caller run ahead through these requests and those of the `later` messages, if that saves round trips.
async fn run_ahead(caller: &mut Caller, requests: &[&str], later: &[&str]) {
    if requests.len() + later.len() > 1 && caller.outcomes.is_empty() && caller.is_remote() {
        let later = later.iter().copied().flat_map(requests_in);
        Box::pin(caller.run_ahead(&mut requests.iter().copied().chain(later))).await;
    }
}

/// Runs a request or a batch in order, and gives the response. That is empty for notifications that succeed. One that
/// fails is answered with a null id, since no error may be hidden. The `later` messages must be answered next.
pub async fn answer(text: &str, later: &[&str], methods: &mut impl Methods) -> Vec<u8> {
    let mut out = Vec::new();
    if !is_batch(text) {
        run_ahead(methods.caller(), &[text], later).await;
        answer_one(text, methods, &mut out).await;
        return out;
    }
    match split::items(text) {
        Err(fault) => refuse(&mut out, None, unsplit(fault)),
        Ok(batch) if batch.is_empty() => refuse(&mut out, None, (INVALID_REQUEST, "the batch is empty".into())),
        Ok(batch) => {
            let mut failures = 0;
            for (index, request) in batch.iter().enumerate() {
                let start = out.len();
                out.push(if start == 0 { b'[' } else { b',' });
                if (failures >= MOST_FAILURES || start > ANSWER_BYTES) && methods.caller().outcomes.is_empty() {
                    let limits = format!("{MOST_FAILURES} failures or {ANSWER_BYTES} bytes of responses");
                    refuse(
                        &mut out,
                        None,
                        (
                            INVALID_REQUEST,
                            format!("a batch stops after {limits}; from request {index} on, none was run"),
                        ),
                    );
                    break;
                }
                run_ahead(methods.caller(), &batch[index..], later).await;
                failures += usize::from(!answer_one(request, methods, &mut out).await);
                if out.len() == start + 1 {
                    out.pop();
                }
                if index % 1024 == 1023 {
                    tokio::task::yield_now().await;
                }
            }
            if !out.is_empty() {
                out.push(b']');
            }
        }
    }
    out
}

/// Returns whether it succeeded.
async fn answer_one(text: &str, methods: &mut impl Methods, out: &mut Vec<u8>) -> bool {
    let mut rpc = Rpc::default();
    if let Err(fault) = rpc.read(text) {
        refuse(out, rpc.id, syntax_error(text).unwrap_or(fault));
        return false;
    }
    let start = out.len();
    open(out, rpc.id, "result");
    let outcome = match rpc.has_positional_params() {
        true => Err(Fault::Malformed("params must be an object that names each argument, not an array".into())),
        false => methods.run(&rpc, out).await,
    };
    out.push(b'}');
    if outcome.is_err() || rpc.id.is_none() {
        out.truncate(start);
    }
    let Err(fault) = outcome else { return true };
    let (code, message, exception) = match &fault {
        Fault::Malformed(message) => (INVALID_PARAMS, message.as_str(), None),
        Fault::Unknown(message) => (METHOD_NOT_FOUND, message.as_str(), None),
        Fault::Refused(refusal) => {
            let code = if refusal.kind() == ExceptionKind::CouldNotEncode { INVALID_PARAMS } else { REFUSED };
            (code, refusal.message(), Some(refusal.kind().name_in(methods.caller().edition())))
        }
    };
    let code = if code != REFUSED && syntax_error(text).is_some() { PARSE_ERROR } else { code };
    let data = json!({ "method": excerpt(&rpc.method), "exception": exception });
    error(out, rpc.id, json!({ "code": code, "message": message, "data": data }));
    false
}

/// For speed, the parts of a request are checked only as they are read. So a request that has failed may not be JSON.
fn syntax_error(text: &str) -> Option<(i32, String)> {
    serde_json::from_str::<IgnoredAny>(text).err().map(|cause| unsplit(Unsplit::NotJson(cause)))
}

/// The response to bytes that are not text.
pub fn parse_error(cause: String) -> Vec<u8> {
    let mut out = Vec::new();
    refuse(&mut out, None, (PARSE_ERROR, cause));
    out
}

fn unsplit(fault: Unsplit) -> (i32, String) {
    match fault {
        Unsplit::NotJson(cause) => (PARSE_ERROR, excerpt_of(&cause)),
        Unsplit::OtherKind => (INVALID_REQUEST, "a request must be an object".into()),
        Unsplit::TooMany => (INVALID_REQUEST, format!("a batch may have {} requests", split::MOST_PARTS)),
    }
}

fn refuse(out: &mut Vec<u8>, id: Option<&str>, (code, message): (i32, String)) {
    error(out, id, json!({ "code": code, "message": message }));
}

fn open(out: &mut Vec<u8>, id: Option<&str>, member: &str) {
    for part in [r#"{"jsonrpc":"2.0","id":"#, id.unwrap_or("null"), ",\"", member, "\":"] {
        out.extend_from_slice(part.as_bytes());
    }
}

fn error(out: &mut Vec<u8>, id: Option<&str>, error: serde_json::Value) {
    open(out, id, "error");
    write::plain(out, &error);
    out.push(b'}');
}

/// Over plain HTTP, a batch can end by waiting for callbacks, so that a time step takes one request.
impl Methods for Caller {
    async fn run(&mut self, rpc: &Rpc<'_>, out: &mut Vec<u8>) -> Result<(), Fault> {
        match &*rpc.method {
            "callbacks" => Ok(rpc.parse::<Poll>()?.answer(&self.context, self.session()?, out).await?),
            _ => rpc.call(self, out).await,
        }
    }

    fn caller(&mut self) -> &mut Caller {
        self
    }
}

pub async fn post(
    Extension(bindings): Extension<Arc<Bindings>>,
    context: Context,
    options: InQuery<Options>,
    request: Request,
) -> Result<Response, Failure> {
    let (head, body) = request.into_parts();
    let mut caller = Caller::for_request(bindings, context.clone(), options?.0, &head.headers).await;
    let body = caller.read(&head.headers, body).await?;
    let calls = async move {
        let body = match http::json_text(&body) {
            Ok(text) => answer(&text, &[], &mut caller).await,
            Err(Refusal(_, cause)) => parse_error(cause),
        };
        Ok(respond(caller, body).await)
    };
    context.run_to_end(calls).await
}
