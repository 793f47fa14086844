//! Runs the calls of one JSON client, whether they come by HTTP or by WebSocket.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use axum::body::Body;
use axum::http::HeaderMap;
use bytes::Bytes;
use foldhash::HashMap;
use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;
use wshla_api::{Call, Edition, Enumeration, ExceptionKind, Reply, Result, Service, exception};
use wshla_engine::{CallId, Names, Session, can_flood};

use super::{header, read, write};
use crate::backend::{Membership, SessionHandle};
use crate::binding::Bindings;
use crate::binding::named::{SessionGuard, View, datum_of_reply, resolve, result_shape, unknown};
use crate::http::{Context, Fault, Refusal, SESSION, Year};
use crate::proxy::Proxy;

static SERVICES: LazyLock<HashMap<&str, Service>> =
    LazyLock::new(|| Service::ALL.iter().map(|service| (service.name(), *service)).collect());

pub fn service_named(name: &str) -> Option<Service> {
    SERVICES.get(name).copied()
}

/// A call's result as JSON, or why it has failed.
pub type Outcome = Result<Box<[u8]>, Fault>;

/// How a session is to be opened. These come in the query of the request that connects.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The form of attribute and parameter values in a new session: typed by the FOM, or raw as base64.
    #[schemars(extend("default" = "typed"))]
    pub values: ValueForm,
    #[serde(with = "Year")]
    pub edition: Edition,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ValueForm {
    #[default]
    Typed,
    Raw,
}

/// The state of a JSON session, beside its proxy.
pub struct State {
    pub options: Options,
    /// Ends the event stream or WebSocket that now carries the callbacks.
    stream: Mutex<CancellationToken>,
    /// The federate says what it has taken from a WebSocket. Otherwise what has been written counts as taken.
    acknowledges: AtomicBool,
}

/// The key under which a session keeps its options and `acknowledges`.
const KEPT: &str = "json";

/// The statuses under which a session keeps the result of a call, and a fault.
const RESULT: u16 = 200;
const FAULT: u16 = 400;

impl SessionGuard<State> {
    pub fn acknowledges(&self) -> bool {
        self.state.acknowledges.load(Ordering::Relaxed)
    }

    pub fn set_acknowledges(&self, acknowledges: bool) {
        if self.state.acknowledges.swap(acknowledges, Ordering::Relaxed) != acknowledges {
            self.keep_state();
        }
    }

    fn keep_state(&self) {
        let Options { values, edition } = self.state.options;
        self.engine.keep(KEPT, &(values, edition, self.acknowledges()));
    }
}

impl State {
    fn new(options: Options, acknowledges: bool) -> Self {
        Self { options, stream: Mutex::default(), acknowledges: acknowledges.into() }
    }

    /// `None` if the session is not one of JSON.
    pub fn recovered(session: &SessionHandle) -> Option<Self> {
        session.kept(KEPT).map(|(values, edition, acknowledges)| Self::new(Options { values, edition }, acknowledges))
    }

    /// Takes the callbacks over from any earlier stream, which may not know that it is dead.
    pub fn take_over(&self) -> CancellationToken {
        let token = CancellationToken::new();
        std::mem::replace(&mut *self.stream.lock(), token.clone()).cancel();
        token
    }
}

pub struct Caller {
    bindings: Arc<Bindings>,
    pub context: Context,
    options: Options,
    /// How long the federate may be absent after this is dropped.
    timeout: Duration,
    pub session: Result<SessionGuard<State>>,
    /// Those of the next calls, which have been [run ahead](Self::run_ahead).
    pub outcomes: VecDeque<Outcome>,
    has_opened: bool,
    /// One of these calls can flood a receiver, so back-pressure applies to their response.
    has_sent: bool,
}

impl Caller {
    pub fn new(bindings: Arc<Bindings>, context: Context, options: Options, timeout: Duration) -> Self {
        let (session, outcomes) = (Err(no_session()), VecDeque::new());
        Self { bindings, context, options, timeout, session, outcomes, has_opened: false, has_sent: false }
    }

    pub async fn for_request(bindings: Arc<Bindings>, context: Context, options: Options, headers: &HeaderMap) -> Self {
        let timeout = context.server.config.idle_timeout;
        let mut caller = Self::new(bindings, context, options, timeout);
        if let Some(session) = header(headers, &SESSION) {
            caller.use_session(session).await;
        }
        caller
    }

    pub async fn read(&self, headers: &HeaderMap, body: Body) -> Result<Bytes, Refusal> {
        let has_session = self.session.as_ref().is_ok_and(|session| session.is_alive());
        self.context.read(headers, body, |_| has_session).await
    }

    pub async fn use_session(&mut self, session: &str) {
        self.session = self.bindings.json.find(&self.context, Some(session), self.timeout).await;
    }

    pub fn session(&self) -> Result<&SessionGuard<State>> {
        self.session.as_ref().map_err(Clone::clone)
    }

    pub fn edition(&self) -> Edition {
        self.session.as_ref().map_or(self.options, |session| session.state.options).edition
    }

    /// The id of the session, if one of these calls opened it.
    pub fn opened(&self) -> Option<String> {
        self.session.as_ref().ok().filter(|_| self.has_opened).map(|session| session.id())
    }

    /// Whether back-pressure holds the federate's responses back.
    pub fn is_blocked(&self) -> bool {
        self.has_sent && self.session.as_ref().is_ok_and(|session| session.engine.read(Session::is_blocked))
    }

    pub async fn wait_for_receivers(&self) {
        if let (Ok(session), true) = (&self.session, self.has_sent) {
            session.engine.wait_for_receivers().await;
        }
    }

    /// Whether the federate has joined a federation on another RTI, and no call of it is running.
    pub fn is_remote(&self) -> bool {
        let proxy = self.session.as_ref().ok().and_then(|session| session.proxy.try_lock().ok());
        proxy.is_some_and(|proxy| is_remote(&proxy))
    }

    /// Appends the attributes of an object class, each with its order type in the FOM.
    pub async fn describe_object_class(&self, name: &str, out: &mut Vec<u8>) -> Result<()> {
        let proxy = self.session()?.proxy.lock().await;
        let (edition, membership) = (proxy.settings.edition, proxy.membership()?);
        let mut fom = membership.latest_fom()?;
        if fom.object_class_named(name).is_err() && membership.refresh_fom().await {
            fom = membership.latest_fom()?;
        }
        let class = fom.object_class_named(name)?;
        let attributes = class.attributes().iter().filter_map(|attribute| fom.attribute(*attribute));
        let attributes = attributes.filter(|attribute| attribute.in_edition(edition));
        let orders = Vec::from_iter(attributes.map(|attribute| (attribute.name(), attribute.order().name())));
        write::plain(out, &orders);
        Ok(())
    }

    /// Runs a service, and appends its result. A call with a sequence number that has been seen is not run again.
    pub async fn call(
        &mut self,
        name: &str,
        json: Option<&str>,
        sequence: Option<u64>,
        out: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let unknown = || Fault::Unknown(unknown("service", name, SERVICES.keys().copied()));
        let service = service_named(name).ok_or_else(unknown)?;
        self.call_once(service, json, sequence, out).await.map_err(|fault| match fault {
            // A typed value that does not fit the FOM is a fault of the request, which no standard API can have.
            Fault::Refused(refusal) if refusal.kind() != ExceptionKind::CouldNotEncode => {
                refusal.as_declared(service, self.edition()).into()
            }
            other => other,
        })
    }

    async fn call_once(
        &mut self,
        service: Service,
        json: Option<&str>,
        sequence: Option<u64>,
        out: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        self.has_sent |= can_flood(service);
        if let Some(outcome) = self.outcomes.pop_front() {
            return outcome.map(|result| out.extend_from_slice(&result));
        }
        if service == Service::Connect && !self.session.as_ref().is_ok_and(|session| session.is_alive()) {
            let state = State::new(self.options, false);
            self.session = self.bindings.json.open(&self.context, self.options.edition, state, self.timeout);
            self.session.iter().for_each(SessionGuard::keep_state);
            self.has_opened = true;
        }
        let session = match &self.session {
            Ok(session) => session,
            Err(_) if service == Service::Disconnect => {
                out.extend_from_slice(b"null");
                return Ok(());
            }
            Err(gone) => return Err(gone.clone().into()),
        };
        let mut proxy = session.proxy.lock().await;
        let id = sequence.map(|sequence| call_id(sequence, service, json));
        if let Some(id) = id
            && let Some(answer) = session.engine.answer(id)?
        {
            match answer.into_result() {
                Ok(result) => write_result(session, &proxy, service, result?, out),
                Err((RESULT, result)) => out.extend_from_slice(&result),
                Err((_, fault)) => return Err(serde_json::from_slice(&fault).expect("it was written below")),
            }
            return Ok(());
        }
        let start = out.len();
        let outcome = run(session, &mut proxy, service, json, id, out).await;
        id.inspect(|id| remember(session, *id, outcome.as_ref().map(|()| &out[start..])));
        if matches!(service, Service::Connect | Service::Disconnect) && !proxy.is_connected() {
            session.end();
            drop(proxy);
            self.session = Err(no_session());
        }
        outcome
    }
}

pub fn is_remote(proxy: &Proxy) -> bool {
    proxy.membership.as_ref().is_some_and(Membership::is_remote)
}

fn no_session() -> wshla_api::Exception {
    exception!(NotConnected, "call connect first; over HTTP, send its session in the header Wshla-Session")
}

async fn run(
    session: &SessionGuard<State>,
    proxy: &mut Proxy,
    service: Service,
    json: Option<&str>,
    id: Option<CallId>,
    out: &mut Vec<u8>,
) -> Result<(), Fault> {
    let call = read_call(session, proxy, service, json).await?;
    let result = session.call(proxy, call, id).await?;
    write_result(session, proxy, service, result, out);
    Ok(())
}

pub async fn read_call(
    session: &SessionGuard<State>,
    proxy: &mut Proxy,
    service: Service,
    json: Option<&str>,
) -> Result<Call, Fault> {
    let form = session.state.options.values;
    resolve(proxy, service, || read::arguments(service, json, form).map_err(Fault::Malformed)).await
}

pub fn call_id(sequence: u64, service: Service, json: Option<&str>) -> CallId {
    CallId::new(sequence, |add| [service.name(), json.unwrap_or("{}")].into_iter().for_each(add))
}

/// Keeps an outcome for a repeat of its call.
pub fn remember(session: &SessionGuard<State>, id: CallId, outcome: Result<&[u8], &Fault>) {
    session.engine.remember(id, None, || match outcome {
        Ok(result) => (RESULT, Bytes::copy_from_slice(result)),
        Err(fault) => (FAULT, serde_json::to_vec(fault).expect("it is plain text").into()),
    });
}

pub fn write_result(
    session: &SessionGuard<State>,
    proxy: &Proxy,
    service: Service,
    (reply, names): (Reply, Names),
    out: &mut Vec<u8>,
) {
    write::datum(
        out,
        result_shape(service),
        &datum_of_reply(&reply, View { names: &names, edition: proxy.settings.edition }),
        session.state.options.values,
    );
    if service == Service::Connect {
        out.pop();
        out.extend_from_slice(format!(r#","session":"{}"}}"#, session.id()).as_bytes());
    }
}
