//! One HTTP connection, and what each of its requests goes through before it reaches its handler.

use std::convert::Infallible;
use std::io;
use std::pin::pin;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::Request;
use axum::http::header::{CACHE_CONTROL, CONNECTION, WWW_AUTHENTICATE, X_CONTENT_TYPE_OPTIONS};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use futures_util::future::BoxFuture;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tower_service::Service;
use wshla_fedpro::Framing;

use super::{Listener, guard};
use crate::admin::{self, console, metrics};
use crate::binding::Bindings;
use crate::http::api::Api;
use crate::http::{Connection, Context, Refusal, is_upgrade, upgrade};
use crate::runtime::{Peer, Stream, stop_following};

pub fn router(bindings: &Bindings) -> Router {
    let mut api = Api::new();
    admin::routes(&mut api);
    bindings
        .router(api)
        .route("/", get(root))
        .route("/console/{file}", get(console::file))
        .route("/metrics", get(metrics::serve))
        .fallback(async || Refusal(StatusCode::NOT_FOUND, "there is no such path; see /openapi.json".into()))
        .method_not_allowed_fallback(async |method: Method| {
            Refusal(StatusCode::METHOD_NOT_ALLOWED, format!("this path takes no {method}; see /openapi.json"))
        })
        .with_state(())
}

/// The console, or with a WebSocket upgrade the Federate Protocol.
async fn root(bindings: Extension<Arc<Bindings>>, context: Context, request: Request) -> Result<Response, Refusal> {
    if !is_upgrade(request.headers()) {
        return Ok(console::page(&context.server.config));
    }
    let Context { server, info, .. } = context.clone();
    upgrade(&context, request, |stream| async move {
        bindings.fedpro.serve(&server, stream, Framing::WebSocket, info).await
    })
}

impl Listener {
    /// The future is boxed, so that the task of a connection that is not HTTP stays small.
    pub fn serve_http(
        self: Arc<Self>,
        stream: impl Stream + 'static,
        peer: Arc<Peer>,
    ) -> BoxFuture<'static, io::Result<()>> {
        Box::pin(async move {
            let connection = Arc::<Connection>::default();
            let ended = self.serve_requests(stream, peer, Arc::clone(&connection)).await;
            connection.close().await;
            ended
        })
    }

    async fn serve_requests(
        self: Arc<Self>,
        stream: impl Stream + 'static,
        peer: Arc<Peer>,
        connection: Arc<Connection>,
    ) -> io::Result<()> {
        let (this, from, runtime) = (Arc::clone(&self), Arc::clone(&peer), &self.server.runtime);
        let service = hyper::service::service_fn(move |request| {
            Arc::clone(&this).answer(Arc::clone(&from), Arc::clone(&connection), request.map(Body::new))
        });
        let mut builder = http1::Builder::new();
        builder.timer(TokioTimer::new()).header_read_timeout(self.server.config.idle_timeout).max_buf_size(128 << 10);
        let mut serving = pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
        let _delays_shutdown = runtime.shutdown_tasks.token();
        let ended = match runtime.shutdown.run_until_cancelled(serving.as_mut()).await {
            Some(ended) => ended,
            None => {
                serving.as_mut().graceful_shutdown();
                serving.await
            }
        };
        ended.inspect_err(|_| peer.fail_response()).map_err(io::Error::other)
    }

    async fn answer(
        self: Arc<Self>,
        peer: Arc<Peer>,
        connection: Arc<Connection>,
        mut request: Request,
    ) -> Result<Response, Infallible> {
        strip_prefix(self.server.config.prefix(), request.uri_mut());
        // SOAP toolkits answer only a Basic challenge. On other paths, that would make a browser ask for a password.
        let challenge = if request.uri().path() == "/soap" { r#"Basic realm="wshla""# } else { "Bearer" };
        let is_for_operators =
            ["/metrics", "/v1/federations"].iter().any(|path| request.uri().path().starts_with(path));
        let is_suspend = request.uri().path() == "/v1/suspend";
        let mut response = match guard::check_origin(&self.server.config, request.headers()) {
            Err(refusal) => refusal.into_response(),
            Ok(origin) => {
                let mut response = match origin.is_some() && request.method() == Method::OPTIONS {
                    true => StatusCode::NO_CONTENT.into_response(),
                    false => self.route(peer, connection, request).await.into_response(),
                };
                origin.into_iter().for_each(|origin| guard::allow(origin, response.headers_mut()));
                response
            }
        };
        // The next request may be about another federation, which must not wait for this one.
        if is_for_operators {
            stop_following();
        }
        // Nothing else may leave by the one connection that a suspended server still writes to.
        if is_suspend {
            response.headers_mut().insert(CONNECTION, HeaderValue::from_static("close"));
        }
        if response.status() == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static(challenge));
        }
        response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
        response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        Ok(response)
    }

    async fn route(&self, peer: Arc<Peer>, connection: Arc<Connection>, request: Request) -> Result<Response, Refusal> {
        let (mut head, body) = request.into_parts();
        let mut info = guard::identify(&self.server, peer, &head.headers).await?;
        info.binding = binding_of(&head);
        let context = Context { server: Arc::clone(&self.server), info, connection };
        if let Some(node) = context.node_of_request(&head).await? {
            return Box::pin(async {
                context.forward(node, &head, context.read(&head.headers, body, |_| true).await?).await
            })
            .await;
        }
        head.extensions.insert(context);
        head.extensions.insert(Arc::clone(&self.bindings));
        let Ok(response) = self.router.clone().call(Request::from_parts(head, body)).await;
        Ok(response)
    }
}

/// The name of the binding that a request is for, should it open a session.
fn binding_of(request: &Parts) -> &'static str {
    match request.uri.path() {
        "/" => "ws",
        "/soap" => "soap",
        "/v1/tunnel/open" => "http",
        _ if request.method == Method::GET => "json-ws",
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
