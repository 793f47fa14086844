//! What a handler knows beyond the request itself.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::header::HOST;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use tokio_util::sync::CancellationToken;

use super::Refusal;
use super::reverse_proxy::ReverseProxy;
use crate::auth::{Principal, Role};
use crate::proxy::ConnectionInfo;
use crate::runtime::Runtime;
use crate::state::ServerState;

#[derive(Clone)]
pub struct Context {
    pub server: Arc<ServerState>,
    pub info: ConnectionInfo,
    pub connection: Arc<Connection>,
}

/// What the requests of one HTTP connection share.
#[derive(Default)]
pub struct Connection {
    pub closed: CancellationToken,
    pub(super) reverse_proxy: ReverseProxy,
}

impl Connection {
    pub async fn close(&self) {
        self.closed.cancel();
        Box::pin(self.reverse_proxy.close()).await;
    }
}

impl<S: Sync> FromRequestParts<S> for Context {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(parts.extensions.remove().expect("every request is given a context"))
    }
}

/// How long a request waits when it asks for this many seconds.
pub fn waiting_time(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.min(300.0)).unwrap_or_default()
}

/// If this is dropped while it has a future, that goes on in a task of its own.
struct FinishOnDrop<'a, F: Future + Send + 'static>(Option<Pin<Box<F>>>, &'a Runtime);

impl<F: Future + Send + 'static> Drop for FinishOnDrop<'_, F> {
    fn drop(&mut self) {
        if let Some(rest) = self.0.take().filter(|_| !std::thread::panicking()) {
            self.1.spawn(async { _ = rest.await });
        }
    }
}

impl Context {
    /// The URL at which the client has reached this server, or the node that passed its request on.
    pub fn base_url(&self, headers: &HeaderMap) -> String {
        if let Some(forwarded) = &self.info.identity.forwarded {
            return forwarded.base_url.clone();
        }
        if let Some(url) = &self.server.config.public_url {
            return url.to_string().trim_end_matches('/').into();
        }
        let scheme = if self.info.peer.is_secure.load(Ordering::Relaxed) { "https" } else { "http" };
        format!("{scheme}://{}", headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or("localhost"))
    }

    /// Runs calls to their end even if the connection fails meanwhile, so that a retry finds their responses.
    pub fn run_to_end<F: Future + Send + 'static>(&self, calls: F) -> impl Future<Output = F::Output> {
        let mut calls = FinishOnDrop(Some(Box::pin(calls)), &self.server.runtime);
        async move {
            let output = calls.0.as_mut().expect("it has just been set").await;
            drop(calls.0.take());
            output
        }
    }

    pub fn principal(&self) -> Result<&Arc<Principal>, Refusal> {
        let missing = "this needs a token, in WSHLA_TOKEN or the header Authorization: Bearer TOKEN";
        self.info.identity.principal.as_ref().ok_or_else(|| Refusal(StatusCode::UNAUTHORIZED, missing.into()))
    }

    /// See [`Principal::check`].
    pub fn check(&self, role: Role, federation: Option<&str>, action: &str) -> Result<(), Refusal> {
        let checked = self.principal()?.check(role, federation, action);
        checked.map_err(|refusal| Refusal(StatusCode::FORBIDDEN, refusal.message().into()))
    }
}
