//! The proxy, which stands for one federate on the server, whatever its binding.
//!
//! It runs the services that need no membership, after checking the federate's token. A member's calls go to its
//! [`Membership`], or on the Federate Protocol straight to the engine.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};

use serde::{Deserialize, Serialize};
use wshla_api::extensions::{EVOLVED_SETTING, MESSAGE_BYTES};
use wshla_api::*;
use wshla_engine::{CallId, Names, Origin, Request, Session, SessionInput, Settings};
use wshla_fedpro::{lazy, link_report};

use crate::auth::{Principal, Role};
use crate::backend::{Create, Federate, Identity, Join, Membership, SessionHandle, setting, with_suggestion};
use crate::config::Config;
use crate::runtime::Peer;
use crate::state::ServerState;

/// What is known of a client from its connection and its HTTP headers, before it calls `connect`.
#[derive(Clone)]
pub struct ConnectionInfo {
    pub peer: Arc<Peer>,
    pub identity: Identity,
    /// Such as `tcp` or `soap`.
    pub binding: &'static str,
}

impl ConnectionInfo {
    /// For a peer that has come straight to the server, with no token.
    pub fn direct(config: &Config, peer: Arc<Peer>) -> Self {
        let principal = (!config.tokens && peer.address.ip().is_loopback()).then(|| Principal::of_user(peer.user));
        Self { identity: Identity { principal, ..Identity::default() }, peer, binding: "tcp" }
    }

    pub fn origin(&self) -> Origin {
        Origin {
            binding: self.binding,
            is_secure: self.peer.is_secure.load(Ordering::Relaxed),
            address: self.peer.address,
        }
    }

    /// For a connection that from now on carries one federate, which must soon show a token if it has not.
    pub fn require_authentication(&self) {
        if self.identity.principal.is_none() {
            self.peer.require_authentication();
        }
    }
}

/// What a session keeps of its `connect`, under the key [`CONNECTED`].
#[derive(Serialize, Deserialize)]
struct Connected {
    /// The id of its token.
    principal: String,
    origin: Origin,
}

const CONNECTED: &str = "connected";

pub struct Proxy {
    pub server: Arc<ServerState>,
    pub session: Arc<SessionHandle>,
    pub settings: Settings,
    /// The connection that the session was opened on, and what the client showed there.
    first_peer: Weak<Peer>,
    first_identity: Identity,
    origin: Origin,
    /// Set while the federate is connected.
    federate: Option<Federate>,
    /// Set from a join until a resign. The RTI may have resigned the federate meanwhile.
    pub membership: Option<Membership>,
}

impl Proxy {
    pub fn new(server: Arc<ServerState>, session: Box<Session>, edition: Edition, info: ConnectionInfo) -> Self {
        let (session, settings) = (SessionHandle::new(session), Settings { edition, ..Settings::default() });
        let (first_peer, origin, first_identity) = (Arc::downgrade(&info.peer), info.origin(), info.identity);
        Self { server, session, settings, first_peer, first_identity, origin, federate: None, membership: None }
    }

    /// For a session of a recovered federation. `None` if it is not connected, or its token is no longer accepted.
    pub fn recovered(server: Arc<ServerState>, session: Arc<SessionHandle>) -> Option<Self> {
        let Connected { principal, origin } = session.kept(CONNECTED)?;
        let user = Principal::of_user_with_id(&principal).filter(|_| !server.config.tokens);
        let Some(principal) = user.or_else(|| server.tokens.with_id(&principal).ok()) else {
            session.close("its token is no longer accepted");
            return None;
        };
        principal.add_session(Arc::downgrade(&session) as _).ok()?;
        let (settings, identity) =
            (session.read(Session::settings), Identity { principal: Some(principal), ..Identity::default() });
        let federate = Federate::new(Arc::clone(&session), identity, origin, settings, None);
        let (membership, (first_peer, first_identity)) = (Membership::recovered(&federate), Default::default());
        Some(Self {
            server,
            session,
            settings,
            first_peer,
            first_identity,
            origin,
            federate: Some(federate),
            membership,
        })
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// Whether the federate has connected, and not disconnected. Its session may have been closed since.
    pub fn has_connected(&self) -> bool {
        self.federate.is_some()
    }

    pub fn is_connected(&self) -> bool {
        self.has_connected() && !self.session.is_closed()
    }

    pub fn membership(&self) -> Result<&Membership> {
        self.membership.as_ref().ok_or_else(|| self.not_joined())
    }

    /// Why a service that needs membership is refused.
    #[cold]
    pub fn not_joined(&self) -> Exception {
        match self.has_connected() || self.session.is_closed() {
            true => self.session.read(Session::not_joined),
            false => exception!(NotConnected, "call connect first"),
        }
    }

    /// Runs a call of SOAP or JSON. Gives its result with the names for the handles in that. If it is numbered,
    /// the session may have its [answer](SessionHandle::answer) afterwards.
    pub async fn call_named(&mut self, call: Call, id: Option<CallId>) -> Result<(Reply, Names)> {
        let service = call.service();
        if let Some(membership) = self.membership.as_mut().filter(|_| service.needs_membership()) {
            return membership.call_named(call, id).await.inspect(|_| self.note_success(service));
        }
        let reply = Box::pin(self.run(call, None, id)).await?;
        match &self.membership {
            Some(membership) if service == Service::JoinFederationExecution => membership.name_joined(reply).await,
            _ => Ok((reply, Names::default())),
        }
    }

    /// Runs a call. If it succeeds, the request is answered, ahead of any callback that the call causes.
    pub async fn call(&mut self, call: Call, request: Option<Request>) -> Result<Reply> {
        self.run(call, request, None).await
    }

    async fn run(&mut self, call: Call, request: Option<Request>, id: Option<CallId>) -> Result<Reply> {
        let service = call.service();
        let report = match call {
            Call::Connect { configuration, credentials } => {
                let result = Ok(self.connect(configuration, credentials).await?.into());
                self.session.respond(request, &result);
                return result;
            }
            Call::Disconnect {} => self.disconnect().map(|()| None)?,
            _ if !self.is_connected() => return Err(self.not_joined()),
            Call::JoinFederationExecution { name, federate_type, federation, modules } => {
                let join = Join { name, federate_type, federation: federation.clone(), modules, request, id };
                let joined = self.join(join).await;
                return self.suggest_federation(joined, &federation).await;
            }
            _ if service.needs_membership() => {
                let Some(membership) = &mut self.membership else { return Err(self.not_joined()) };
                return membership.call(call, request).await.inspect(|_| self.note_success(service));
            }
            _ => self.manage_federations(call).await?,
        };
        _ = self.session.handle(SessionInput::Done { request, id, report: report.map(Box::new) });
        Ok(().into())
    }

    fn note_success(&mut self, service: Service) {
        if service == Service::ResignFederationExecution {
            self.end_membership();
        }
    }

    fn end_membership(&mut self) {
        if let (Some(_), Some(federate)) = (self.membership.take(), &mut self.federate) {
            federate.end_membership();
        }
    }

    fn configure(&mut self, settings: Settings) {
        self.settings = settings;
        _ = self.session.handle(SessionInput::Configure(settings));
    }

    async fn connect(
        &mut self,
        configuration: Option<RtiConfiguration>,
        credentials: Option<Credentials>,
    ) -> Result<ConfigurationResult> {
        if let Some(reason) = self.session.read(|session| session.close_reason().map(String::from)) {
            return Err(exception!(ConnectionFailed, "this session is over, so open a new one: {reason}"));
        }
        if self.has_connected() {
            return Err(exception!(AlreadyConnected, "this session is connected already"));
        }
        let given = |key| setting(configuration.as_ref(), key);
        let has = |wanted: &&'static str| wanted.split_once('=').is_some_and(|(key, value)| given(key) == Some(value));
        let known: Vec<_> = [EVOLVED_SETTING, lazy::SETTING, link_report::SETTING].into_iter().filter(has).collect();
        let edition = if known.contains(&EVOLVED_SETTING) { Edition::Evolved } else { self.settings.edition };
        let extensions = configuration.as_ref().map(|given| Extensions::parse(&given.settings)).unwrap_or_default();
        self.configure(Settings { edition, is_lazy: known.contains(&lazy::SETTING), extensions, ..self.settings });
        let credentials = credentials.filter(|given| !given.secret().is_empty());
        let identity =
            self.authenticate(credentials.or_else(|| given("wshla.token").map(Credentials::password))).await?;
        let (settings, configuration_used) = (self.settings, configuration.is_some());
        let mut federate = Federate::new(Arc::clone(&self.session), identity, self.origin, settings, configuration);
        self.server.backend.connect(&mut federate).await?;
        let limit = settings.is_lazy.then(|| format!("{MESSAGE_BYTES}={}", self.server.config.limits.message_bytes));
        let applied: Vec<_> =
            known.into_iter().map(String::from).chain(federate.settings.extensions.settings()).chain(limit).collect();
        self.session.keep(CONNECTED, &Connected { principal: federate.principal().id.clone(), origin: self.origin });
        self.federate = Some(federate);
        // Only wshla's clients ask for lazy responses, and they turn Nagle's algorithm off.
        if let Some(peer) = self.first_peer.upgrade().filter(|_| settings.is_lazy) {
            peer.uses_nagle.store(false, Ordering::Relaxed);
        }
        Ok(ConfigurationResult {
            configuration_used,
            address_used: false,
            settings: if applied.is_empty() { SettingsResult::Ignored } else { SettingsResult::Applied },
            message: applied.join("\n"),
        })
    }

    /// A token in the call itself comes before one in an HTTP header.
    async fn authenticate(&self, credentials: Option<Credentials>) -> Result<Identity> {
        let identity = match credentials {
            Some(credentials) => self.server.backend.authenticate(credentials, &self.first_identity).await?,
            None => Identity { forwarded: None, ..self.first_identity.clone() },
        };
        let Some(principal) = &identity.principal else {
            let ways =
                "as the password of the credentials, as the setting wshla.token=TOKEN, or in an Authorization header";
            return Err(exception!(
                Unauthorized,
                "this server needs a token; give wshla's clients one in WSHLA_TOKEN, or else give it {ways}"
            ));
        };
        principal.add_session(Arc::downgrade(&self.session) as _)?;
        self.first_peer.upgrade().inspect(|peer| peer.set_authenticated());
        Ok(identity)
    }

    fn disconnect(&mut self) -> Result<()> {
        if let Some(joined) = self.membership.as_ref().and_then(Membership::federation) {
            return Err(exception!(FederateIsExecutionMember, "resign from {joined:?} first"));
        }
        (self.federate, self.membership) = (None, None);
        _ = self.session.handle(SessionInput::Note { key: CONNECTED, text: None });
        Ok(())
    }

    async fn join(&mut self, join: Join) -> Result<Reply> {
        if let Some(joined) = self.membership.as_ref().and_then(Membership::federation) {
            return Err(exception!(FederateAlreadyExecutionMember, "resign from {joined:?} first"));
        }
        self.end_membership();
        let federate = self.federate.as_mut().expect("it is connected");
        federate.principal().check(Role::Federate, Some(&join.federation), "join")?;
        let (reply, membership) = self.server.backend.join(federate, join).await?;
        self.membership = Some(membership);
        self.configure(Settings { time_type: Joined::from_reply(reply.clone())?.time_type, ..self.settings });
        Ok(reply)
    }

    /// Creates, destroys or lists federations. Gives the callback that answers a request for a list.
    async fn manage_federations(&mut self, call: Call) -> Result<Option<Callback>> {
        let (backend, federate) = (&self.server.backend, self.federate.as_mut().expect("it is connected"));
        match call {
            Call::CreateFederationExecution { federation, modules, mim, time_implementation } => {
                federate.principal().check(Role::Federate, Some(&federation), "create a federation")?;
                backend.create(federate, Create { federation, modules, mim, time_implementation }).await.map(|()| None)
            }
            Call::DestroyFederationExecution { federation } => {
                federate.principal().check(Role::Federate, Some(&federation), "destroy a federation")?;
                let destroyed = backend.destroy(federate, federation.clone()).await.map(|()| None);
                self.suggest_federation(destroyed, &federation).await
            }
            Call::ListFederationExecutionMembers { federation } if federate.principal().covers(&federation) => {
                backend.list_members(federate, federation).await.map(Some)
            }
            Call::ListFederationExecutionMembers { federation } => {
                Ok(Some(Callback::ReportFederationExecutionDoesNotExist { federation }))
            }
            Call::ListFederationExecutions {} => {
                let mut federations = backend.list_federations(federate).await?;
                federations.retain(|found| federate.principal().covers(&found.name));
                Ok(Some(Callback::ReportFederationExecutions { federations }))
            }
            other => unreachable!("{} needs membership", other.service().name()),
        }
    }

    /// Adds the nearest name to the exception for a federation that does not exist.
    async fn suggest_federation<T>(&mut self, result: Result<T>, federation: &str) -> Result<T> {
        match (result, &mut self.federate) {
            (Err(refusal), Some(federate)) if refusal.kind() == ExceptionKind::FederationExecutionDoesNotExist => {
                let names = self.server.backend.joinable_federations(federate).await;
                Err(with_suggestion(refusal, federation, federate.principal(), &names))
            }
            (result, _) => result,
        }
    }

    /// Ends the connection from this side. A joined federate is resigned by its directive and reported as lost.
    pub fn close(&mut self, reason: &str) {
        self.session.close(reason);
        (self.federate, self.membership) = (None, None);
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.close("it ended its session without resigning");
    }
}
