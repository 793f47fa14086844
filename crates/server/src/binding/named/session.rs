//! The session of a federate that has no lasting connection. It ends when the federate has been absent for too long.

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::Instant;
use wshla_api::{Edition, Result, exception};
use wshla_engine::SessionInput;
use wshla_fedpro::link_report::LinkClosure;

use crate::backend::SessionHandle;
use crate::http::Context;
use crate::proxy::Proxy;
use crate::runtime::{Peer, SHUTTING_DOWN};
use crate::state::ServerState;

/// The least time for which a lost federate can still fetch its `connectionLost`.
const KEPT_AFTER_LOSS: Duration = Duration::from_secs(60);

/// The key under which a session keeps its id.
const ID: &str = "id";

/// The sessions of one binding, each with that binding's own state `T`.
pub struct Sessions<T>(Arc<Mutex<HashMap<u128, Arc<NamedSession<T>>>>>);

pub struct NamedSession<T> {
    id: u128,
    /// The session's state in its engine, with the send queue.
    pub engine: Arc<SessionHandle>,
    /// Held while a call runs, so that calls run in turn. Fetching callbacks does not need it.
    pub proxy: tokio::sync::Mutex<Proxy>,
    pub state: T,
    presence: Mutex<Presence>,
    timeout_shortened: Notify,
}

struct Presence {
    guards: usize,
    /// When the last guard was dropped, and how long the federate may be absent from then.
    left: Instant,
    timeout: Duration,
    is_ended: bool,
    /// Set from the end of a [`CallbackConnection`] until the next request, with whether the peer has closed it.
    closed_by_peer: Option<bool>,
}

/// Keeps a session alive during a request, a stream of events or a WebSocket.
pub struct SessionGuard<T> {
    pub(super) session: Arc<NamedSession<T>>,
    /// How long the federate may be absent after this is dropped.
    timeout: Duration,
}

/// A connection on which the federate waits for callbacks: a WebSocket, a stream of events or a long poll. If this is
/// dropped and no request follows, the federate's link counts as closed.
pub struct CallbackConnection<T> {
    session: SessionGuard<T>,
    /// `None` once a long poll has ended as it should.
    peer: Option<Arc<Peer>>,
}

impl<T> Drop for CallbackConnection<T> {
    fn drop(&mut self) {
        if let Some(peer) = &self.peer {
            self.session.presence.lock().closed_by_peer = Some(!peer.is_unreachable());
        }
    }
}

impl<T> Default for Sessions<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> Clone for Sessions<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T: Send + Sync + 'static> Sessions<T> {
    /// Makes a session that is not yet connected. Unless it connects, it must be [ended](NamedSession::end).
    pub fn open(&self, context: &Context, edition: Edition, state: T, timeout: Duration) -> Result<SessionGuard<T>> {
        let (server, limits) = (Arc::clone(&context.server), &context.server.config.limits);
        if self.0.lock().len() >= limits.connections {
            return Err(exception!(ConnectionFailed, "this server has its limit of {} sessions", limits.connections));
        }
        let id = server.backend.new_session_id();
        let id = id.map_err(|cause| exception!(ConnectionFailed, "no random session id: {cause}"))?;
        let session = wshla_engine::Session::for_names(limits.of_session());
        let proxy = Proxy::new(Arc::clone(&server), session, edition, context.info.clone());
        proxy.session.keep(ID, &id);
        Ok(SessionGuard::new(self.add(id, proxy, state, timeout, None), timeout))
    }

    /// Has a recovered session wait for a request, unless there is one with its id already.
    pub(super) fn add_recovered(&self, proxy: Proxy, state: T) -> Option<Arc<NamedSession<T>>> {
        let id = proxy.session.kept(ID).filter(|id| !self.0.lock().contains_key(id))?;
        let config = &proxy.server.config;
        let timeout = if proxy.origin().binding == "json-ws" { config.resume_window } else { config.idle_timeout };
        proxy.session.await_resume(timeout);
        Some(self.add(id, proxy, state, timeout, Some(false)))
    }

    fn add(
        &self,
        id: u128,
        proxy: Proxy,
        state: T,
        timeout: Duration,
        closed_by_peer: Option<bool>,
    ) -> Arc<NamedSession<T>> {
        let (server, engine) = (Arc::clone(&proxy.server), Arc::clone(&proxy.session));
        let presence = Presence { guards: 0, left: Instant::now(), timeout, is_ended: false, closed_by_peer }.into();
        let session = Arc::new(NamedSession {
            id,
            engine,
            proxy: proxy.into(),
            state,
            presence,
            timeout_shortened: Notify::new(),
        });
        self.0.lock().insert(id, Arc::clone(&session));
        let (expiring, all) = (Arc::clone(&session), self.clone());
        Arc::clone(&server).runtime.spawn(async move {
            expiring.expire(&server).await;
            all.0.lock().remove(&id);
        });
        session
    }

    pub async fn find(&self, context: &Context, id: Option<&str>, timeout: Duration) -> Result<SessionGuard<T>> {
        let id = id.ok_or_else(|| exception!(NotConnected, "the request names no session; call connect first"))?;
        let ended = || exception!(NotConnected, "the session has ended, or never was; call connect");
        let session = self.get(id).ok_or_else(ended)?;
        session.engine.enter().await;
        if context.info.peer.is_unauthenticated() && session.is_alive() {
            context.info.peer.set_authenticated();
        }
        Ok(SessionGuard::new(session, timeout))
    }

    fn get(&self, id: &str) -> Option<Arc<NamedSession<T>>> {
        let session = u128::from_str_radix(id.trim(), 16).ok().and_then(|id| self.0.lock().get(&id).cloned());
        session.filter(|session| !session.is_ended())
    }

    /// Tells whether a session stands for a token, and if so, counts the peer as authenticated. This never waits.
    pub fn authenticate(&self, context: &Context, id: &str) -> bool {
        let session = self.get(id).filter(|session| !session.engine.is_known_closed());
        session.inspect(|_| context.info.peer.set_authenticated()).is_some()
    }
}

impl<T> NamedSession<T> {
    /// The secret by which the federate names its session.
    pub fn id(&self) -> String {
        format!("{:032x}", self.id)
    }

    /// Forgets a session that is no longer connected.
    pub fn end(&self) {
        self.presence.lock().is_ended = true;
        self.engine.close("it has disconnected");
        self.timeout_shortened.notify_one();
    }

    /// Starts the time anew for which the federate may be absent, and leaves its link as it is.
    pub(super) fn note_presence(&self) {
        self.presence.lock().left = Instant::now();
    }

    /// A session that has been lost or revoked can still fetch the reason, but no longer stands for a token.
    pub fn is_alive(&self) -> bool {
        !self.engine.is_closed()
    }

    pub fn is_ended(&self) -> bool {
        self.presence.lock().is_ended
    }

    /// Returns when the session can be forgotten.
    async fn expire(&self, server: &ServerState) {
        let reason = match server.runtime.shutdown.run_until_cancelled(self.time_out()).await {
            Some(Some(timeout)) => format!("it stayed away for {timeout:?}"),
            Some(None) => return,
            None => SHUTTING_DOWN.into(),
        };
        let mut proxy = self.proxy.lock().await;
        self.engine.enter().await;
        proxy.close(&reason);
        drop(proxy);
        tokio::time::sleep(server.config.idle_timeout.max(KEPT_AFTER_LOSS)).await;
    }

    /// Waits until the federate has been absent for its timeout, and gives that. `None` if the session was ended first.
    async fn time_out(&self) -> Option<Duration> {
        loop {
            let left = match *self.presence.lock() {
                Presence { is_ended: true, .. } => return None,
                Presence { guards: 0, left, timeout, .. } if left.elapsed() >= timeout => return Some(timeout),
                Presence { guards: 0, left, timeout, .. } => timeout.saturating_sub(left.elapsed()),
                Presence { timeout, .. } => timeout.max(Duration::from_millis(10)),
            };
            _ = tokio::time::timeout(left, self.timeout_shortened.notified()).await;
        }
    }
}

impl<T> SessionGuard<T> {
    pub(super) fn new(session: Arc<NamedSession<T>>, timeout: Duration) -> Self {
        let mut presence = session.presence.lock();
        if presence.closed_by_peer.take().is_some() {
            _ = session.engine.handle(SessionInput::Link(None));
        }
        presence.guards += 1;
        drop(presence);
        Self { session, timeout }
    }

    pub fn callback_connection(&self, context: &Context) -> CallbackConnection<T> {
        CallbackConnection { session: self.clone(), peer: Some(Arc::clone(&context.info.peer)) }
    }

    /// Waits up to a time for a callback that follows the one with this number. It fails if the connection has closed,
    /// since callbacks must not be fetched for a response that nobody reads.
    pub async fn wait_for_callback(&self, context: &Context, after: u64, wait: Duration) -> Result<()> {
        let (mut connection, closed) = (self.callback_connection(context), &context.connection.closed);
        if !wait.is_zero() {
            closed.run_until_cancelled(tokio::time::timeout(wait, self.engine.wait_for_callback(after))).await;
        }
        if closed.is_cancelled() {
            return Err(exception!(NotConnected, "the HTTP connection has closed"));
        }
        connection.peer = None;
        Ok(())
    }
}

impl<T> Clone for SessionGuard<T> {
    fn clone(&self) -> Self {
        Self::new(Arc::clone(&self.session), self.timeout)
    }
}

impl<T> Deref for SessionGuard<T> {
    type Target = NamedSession<T>;

    fn deref(&self) -> &NamedSession<T> {
        &self.session
    }
}

impl<T> Drop for SessionGuard<T> {
    fn drop(&mut self) {
        let mut presence = self.session.presence.lock();
        (presence.guards, presence.left) = (presence.guards - 1, Instant::now());
        if std::mem::replace(&mut presence.timeout, self.timeout) > self.timeout {
            self.session.timeout_shortened.notify_one();
        }
        if let Some(is_by_peer) = presence.closed_by_peer.filter(|_| presence.guards == 0) {
            let closure = LinkClosure { resume_window: self.timeout, is_by_peer };
            _ = self.session.engine.handle(SessionInput::Link(Some(closure)));
        }
    }
}
