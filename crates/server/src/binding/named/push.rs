//! Callbacks that are posted to a web service of the federate's own.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use tokio::time::{sleep, timeout};
use wshla_api::{Call, Reply, Result};
use wshla_engine::{CallId, NamedCallback, Names, Session};
use wshla_net::{HttpClient, Route};

use super::session::{NamedSession, SessionGuard, Sessions};
use crate::backend::setting;
use crate::http::webhook;
use crate::proxy::Proxy;
use crate::state::ServerState;

/// The key under which a session keeps the URL of its service.
const URL: &str = "push";
const FIRST_PAUSE: Duration = Duration::from_millis(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// How a binding writes a push.
pub trait Pushed: Send + Sync + 'static {
    const CONTENT_TYPE: &'static str;

    /// The body for the callbacks that follow the one with this number. `pending` more wait behind them.
    fn push_body(&self, after: u64, callbacks: &[Arc<NamedCallback>], pending: u64) -> Bytes;
}

impl<T: Pushed> SessionGuard<T> {
    /// As [`Proxy::call_named`]. A `connect` with the setting `wshla.push` starts to push the callbacks to that URL.
    pub async fn call(&self, proxy: &mut Proxy, call: Call, id: Option<CallId>) -> Result<(Reply, Names)> {
        let Call::Connect { configuration, .. } = &call else { return proxy.call_named(call, id).await };
        let (url, server) =
            (setting(configuration.as_ref(), "wshla.push").map(String::from), Arc::clone(&proxy.server));
        let connected = Box::pin(proxy.call_named(call, id)).await?;
        // The URL is checked only now, so that nobody without a token can find out which hosts are listed.
        if let Some(Err(refusal)) = url.map(|url| start(Arc::clone(&self.session), server, &url, false)) {
            return Box::pin(proxy.call(Call::Disconnect {}, None)).await.and(Err(refusal));
        }
        Ok(connected)
    }
}

impl<T: Pushed> Sessions<T> {
    /// Serves a recovered session, and goes on pushing its callbacks if they were pushed.
    pub fn adopt(&self, proxy: Proxy, state: T) {
        let (server, url) = (Arc::clone(&proxy.server), proxy.session.kept::<String>(URL));
        if let Some((session, url)) = self.add_recovered(proxy, state).zip(url)
            && let Err(refusal) = start(Arc::clone(&session), server, &url, true)
        {
            session.engine.close(refusal.message());
        }
    }
}

fn start<T: Pushed>(
    session: Arc<NamedSession<T>>,
    server: Arc<ServerState>,
    url: &str,
    is_recovered: bool,
) -> Result<()> {
    let route = webhook::route(&server.config, url)?;
    session.engine.keep(URL, &url);
    Arc::clone(&server).runtime.spawn(push(session, server, route, is_recovered));
    Ok(())
}

/// Posts each batch until it is accepted, and only then the next. An accepted post counts as a request of the federate's,
/// and an empty one is made now and then, so the federate stays joined for as long as its service answers.
async fn push<T: Pushed>(session: Arc<NamedSession<T>>, server: Arc<ServerState>, route: Route, is_recovered: bool) {
    let (engine, mut http, mut after) = (&session.engine, HttpClient::new(route), 0);
    let idle_timeout = server.config.idle_timeout;
    engine.enter().await;
    // The last server's last batch may have arrived, so it is repeated as it was.
    let mut repeated = is_recovered.then(|| engine.read(|it| it.last_fetched().saturating_sub(it.last_dropped())));
    loop {
        if repeated.is_none() {
            _ = timeout(idle_timeout / 3, engine.wait_for_callback(after)).await;
        }
        let most = repeated.take().filter(|count| *count > 0).map_or(usize::MAX, |count| count as usize);
        let _delays_shutdown = server.runtime.shutdown_tasks.token();
        after = after.max(engine.read(Session::last_dropped));
        let (is_last, callbacks) = (engine.is_closed(), engine.fetch(after, most).unwrap_or_default());
        if session.is_ended() || is_last && callbacks.is_empty() {
            return;
        }
        let last = after + callbacks.len() as u64;
        let pending = engine.read(Session::last_queued).saturating_sub(last);
        let (body, mut pause) = (session.state.push_body(after, &callbacks, pending), FIRST_PAUSE);
        if server.peers.gate.pass().await.is_err() {
            return;
        }
        while let Err(cause) = webhook::post(&mut http, T::CONTENT_TYPE, &session.id(), &body).await {
            if engine.is_closed() {
                return tracing::warn!(to = http.route.authority, "callbacks were not pushed: {cause}");
            }
            sleep(pause).await;
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
        // The service may be that of a fresh run, which must not be taken for a resume of the old one.
        match engine.awaits_resume() {
            true => session.note_presence(),
            false => drop(SessionGuard::new(Arc::clone(&session), idle_timeout)),
        }
        _ = engine.acknowledge(last);
        after = last;
    }
}
