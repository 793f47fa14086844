//! HTTP: the paths, and what all requests go through.

pub mod api;
mod body;
mod console;
mod guard;
mod metrics;
mod onward;
pub mod schemas;
mod upgrade;

use std::convert::Infallible;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use api::{Api, Json};
use axum::Router;
use axum::body::Body;
use axum::extract::{FromRequestParts, Request};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, WWW_AUTHENTICATE, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
pub use body::text;
use futures_util::future::BoxFuture;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use onward::Onward;
use schemas::ErrorBody;
use tower_service::Service;
pub use upgrade::{is_upgrade, upgrade};
use wshla_fedpro::Framing;

use super::{Bindings, fedpro, json, observe, registry, soap};
use crate::access::{Pass, Role};
use crate::net::{Peer, Stream};
use crate::proxy::Introduction;

/// What a handler knows beyond the request itself.
#[derive(Clone)]
pub struct Context {
    pub bindings: Arc<Bindings>,
    pub introduction: Introduction,
    /// If another node has passed the request on, the URL at which the client reached that one.
    forwarded_to: Option<String>,
    onward: Arc<Onward>,
}

impl<S: Sync> FromRequestParts<S> for Context {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(parts.extensions.remove().expect("every request is given a context"))
    }
}

/// A request that is refused as a whole.
#[derive(Debug)]
pub struct Refusal(pub StatusCode, pub String);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json::new(ErrorBody { exception: None, message: &self.1 })).into_response()
    }
}

pub fn json_response(text: impl Into<Body>) -> Response {
    ([(CONTENT_TYPE, HeaderValue::from_static("application/json"))], text.into()).into_response()
}

/// What a user has supplied. A browser must not run anything in it as a page of this server.
pub fn document_response(content_type: &'static str, content: impl Into<Body>) -> Response {
    ([(CONTENT_TYPE, content_type), (CONTENT_SECURITY_POLICY, "sandbox")], content.into()).into_response()
}

pub fn router() -> Router {
    let not_found = async || Refusal(StatusCode::NOT_FOUND, "there is no such path; see /openapi.json".into());
    let mut api = Api::new();
    api.tag = "Server";
    api.route("GET /healthz", "health", health)
        .summary("Tells that the server is up.")
        .returns::<String>("text/plain")
        .status(503, "This node has lost its lease in the cluster.");
    observe::routes(&mut api);
    registry::routes(&mut api);
    json::router(api)
        .route("/", get(root))
        .route("/console/{file}", get(console::file))
        .route("/metrics", get(metrics::serve))
        .merge(fedpro::routes())
        .merge(soap::routes())
        .fallback(not_found)
        .method_not_allowed_fallback(async |method: Method| {
            Refusal(StatusCode::METHOD_NOT_ALLOWED, format!("this path takes no {method}; see /openapi.json"))
        })
        .with_state(())
}

async fn health(context: Context) -> Result<Response, Refusal> {
    match &context.bindings.host.cluster {
        Some(cluster) if !cluster.lease().holds() => {
            Err(Refusal(StatusCode::SERVICE_UNAVAILABLE, "this node has lost its lease in the cluster".into()))
        }
        _ => Ok("ok\n".into_response()),
    }
}

async fn root(context: Context, request: Request) -> Result<Response, Refusal> {
    if !is_upgrade(request.headers()) {
        return Ok(console::page(&context.bindings.host.config));
    }
    let Context { bindings, introduction, .. } = context.clone();
    upgrade(
        &context,
        request,
        |stream| async move { bindings.serve_frames(stream, Framing::WebSocket, introduction).await },
    )
}

impl Bindings {
    /// The future is boxed, so that the task of a connection that is not HTTP stays small.
    pub fn serve_http(
        self: Arc<Self>,
        stream: impl Stream + 'static,
        peer: Arc<Peer>,
    ) -> BoxFuture<'static, io::Result<()>> {
        Box::pin(async move {
            let onward = Arc::<Onward>::default();
            let ended = Arc::clone(&self).converse(stream, peer, Arc::clone(&onward)).await;
            if let Some(cluster) = &self.host.cluster {
                Box::pin(onward.finish(cluster)).await;
            }
            ended
        })
    }

    async fn converse(
        self: Arc<Self>,
        stream: impl Stream + 'static,
        peer: Arc<Peer>,
        onward: Arc<Onward>,
    ) -> io::Result<()> {
        let (this, from) = (Arc::clone(&self), Arc::clone(&peer));
        let service = hyper::service::service_fn(move |request| {
            Arc::clone(&this).answer(Arc::clone(&from), Arc::clone(&onward), request.map(Body::new))
        });
        let mut builder = http1::Builder::new();
        builder.timer(TokioTimer::new()).header_read_timeout(self.host.config.idle_timeout).max_buf_size(128 << 10);
        let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
        let _speaking = self.host.speakers.token();
        let ended = match self.host.closing.run_until_cancelled(connection.as_mut()).await {
            Some(ended) => ended,
            None => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        };
        ended.inspect_err(|_| peer.fail()).map_err(io::Error::other)
    }

    async fn answer(
        self: Arc<Self>,
        peer: Arc<Peer>,
        onward: Arc<Onward>,
        request: Request,
    ) -> Result<Response, Infallible> {
        let mut response = match guard::check_origin(&self.host.config, request.headers()) {
            Err(refusal) => refusal.into_response(),
            Ok(None) => self.route(peer, onward, request).await.into_response(),
            Ok(Some(origin)) => {
                let mut response = match *request.method() {
                    Method::OPTIONS => StatusCode::NO_CONTENT.into_response(),
                    _ => self.route(peer, onward, request).await.into_response(),
                };
                guard::allow(origin, response.headers_mut());
                response
            }
        };
        if response.status() == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
        response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        Ok(response)
    }

    async fn route(
        self: Arc<Self>,
        peer: Arc<Peer>,
        onward: Arc<Onward>,
        mut request: Request,
    ) -> Result<Response, Refusal> {
        let (mut introduction, forwarded_to) = guard::introduce(&self.host, peer, request.headers()).await?;
        strip_prefix(self.host.config.prefix(), request.uri_mut());
        introduction.binding = binding_of(&request);
        let mut router = self.router.clone();
        let context = Context { bindings: self, introduction, forwarded_to, onward };
        if context.cluster().is_some() {
            match Box::pin(context.pass_on(request)).await? {
                Ok(response) => return Ok(response),
                Err(own) => request = own,
            }
        }
        request.extensions_mut().insert(context);
        let Ok(response) = router.call(request).await;
        Ok(response)
    }
}

/// The name of the binding that a request is for, should it open a session.
fn binding_of(request: &Request) -> &'static str {
    match request.uri().path() {
        "/" => "ws",
        "/soap" => "soap",
        "/v1/tunnel/open" => "http",
        _ if request.method() == Method::GET => "json-ws",
        _ => "json-http",
    }
}

/// A reverse proxy may pass the prefix on, or take it off.
fn strip_prefix(prefix: &str, uri: &mut Uri) {
    let rest = uri.path_and_query().and_then(|target| target.as_str().strip_prefix(prefix));
    if let Some(rest) = rest.filter(|rest| !prefix.is_empty() && (rest.is_empty() || rest.starts_with(['/', '?']))) {
        *uri = format!("/{}", rest.trim_start_matches('/')).parse().unwrap_or_default();
    }
}

impl Context {
    /// The URL at which the client has reached this server.
    pub fn base_url(&self, headers: &HeaderMap) -> String {
        if let Some(url) = &self.forwarded_to {
            return url.clone();
        }
        if let Some(url) = &self.bindings.host.config.public_url {
            return url.to_string().trim_end_matches('/').into();
        }
        let scheme = if self.introduction.peer.is_secure.load(Ordering::Relaxed) { "https" } else { "http" };
        format!("{scheme}://{}", headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or("localhost"))
    }

    /// Runs calls to their end even if the connection fails meanwhile, so that a retry finds their answers. Only a server
    /// that relays calls waits in the middle of one.
    pub async fn to_the_end<T: Send + 'static>(&self, calls: impl Future<Output = T> + Send + 'static) -> T {
        if !self.bindings.host.relays() {
            return calls.await;
        }
        match tokio::spawn(calls).await {
            Ok(outcome) => outcome,
            Err(fault) if fault.is_panic() => std::panic::resume_unwind(fault.into_panic()),
            Err(_) => std::future::pending().await,
        }
    }

    pub fn pass(&self) -> Result<&Pass, Refusal> {
        let missing = || {
            Refusal(
                StatusCode::UNAUTHORIZED,
                "this needs a token, in WSHLA_TOKEN or the header Authorization: Bearer TOKEN".into(),
            )
        };
        self.introduction.pass.as_deref().ok_or_else(missing)
    }

    /// See [`Pass::check`].
    pub fn check(&self, role: Role, federation: Option<&str>, action: &str) -> Result<(), Refusal> {
        self.pass()?
            .check(role, federation, action)
            .map_err(|refusal| Refusal(StatusCode::FORBIDDEN, refusal.message().into()))
    }
}
