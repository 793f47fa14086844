//! Requests that another node of the cluster must answer, since it has their session or their federation.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::body::Body;
use axum::extract::Request;
use axum::http::header::{ACCEPT, CONNECTION, CONTENT_TYPE, COOKIE, TRANSFER_ENCODING};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::Response;
use bytes::Bytes;
use percent_encoding::percent_decode_str;
use wshla_net::HttpClient;

use super::{Context, Refusal, SESSION};
use crate::cluster::{ForwardedIdentity, Node};

/// The connection to another node that stands for a client's connection.
#[derive(Default)]
pub struct ReverseProxy(tokio::sync::Mutex<Option<Hop>>);

/// The flag is set if the client's connection fails before its next request.
type Hop = (Arc<Node>, HttpClient, Arc<AtomicBool>);

impl ReverseProxy {
    /// Tells the other node if the client may lack the last response, so that it queues evoked callbacks again.
    pub async fn close(&self) {
        if let Some((node, mut http, _)) =
            self.0.lock().await.take_if(|(.., has_failed)| has_failed.load(Ordering::Relaxed))
        {
            let mut identity = ForwardedIdentity::default();
            identity.has_failed = true;
            let request = Request::builder().header(ForwardedIdentity::HEADER, node.sign(identity));
            node.gone.run_until_cancelled(http.send(request, "/healthz", Bytes::new())).await;
        }
    }
}

fn session_in(request: &Parts) -> Option<&str> {
    let header = |name| request.headers.get(name)?.to_str().ok();
    match request.uri.path() {
        "/v1/tunnel/send" | "/v1/tunnel/receive" => header("wshla-tunnel"),
        path if path.starts_with("/v1/rti/") || path == "/v1/rpc" && !super::is_upgrade(&request.headers) => {
            header(SESSION.as_str())
        }
        "/v1/callbacks" => header(SESSION.as_str())
            .or_else(|| request.uri.query()?.split('&').find_map(|pair| pair.strip_prefix("session="))),
        _ => None,
    }
}

impl Context {
    /// The other node that has a session. A request that a node has passed on goes no further.
    pub async fn node_of_session(&self, id: &str) -> Option<Arc<Node>> {
        if self.info.identity.forwarded.is_none() { self.server.backend.node_of_session(id).await } else { None }
    }

    /// The other node that must answer a request. SOAP finds its own sessions, which may be named in the body.
    pub async fn node_of_request(&self, request: &Parts) -> Result<Option<Arc<Node>>, Refusal> {
        if let Some(session) = session_in(request) {
            return Ok(self.node_of_session(session).await);
        }
        let federation = request.uri.path().strip_prefix("/v1/federations/").and_then(|rest| rest.split('/').next());
        let may_ask =
            |name: &str| self.info.identity.forwarded.is_none() && self.principal().is_ok_and(|it| it.covers(name));
        match federation.map(|name| percent_decode_str(name).decode_utf8_lossy()).filter(|name| may_ask(name)) {
            Some(name) => self.server.backend.node_of_federation(&name).await,
            None => Ok(None),
        }
        .map_err(|cause| Refusal(StatusCode::BAD_GATEWAY, cause.message().into()))
    }

    /// What another node is told about the client.
    pub fn forwarded_identity(&self, headers: &HeaderMap) -> ForwardedIdentity {
        let mut identity = ForwardedIdentity::of(self.info.identity.principal.as_deref(), self.info.origin());
        identity.base_url = self.base_url(headers);
        identity
    }

    pub async fn forward(&self, node: Arc<Node>, head: &Parts, body: Bytes) -> Result<Response, Refusal> {
        let is_passed = |name: &HeaderName| {
            [ACCEPT, CONTENT_TYPE, COOKIE].contains(name)
                || name == "last-event-id"
                || name.as_str().starts_with("wshla-")
        };
        let request = Request::builder()
            .method(&head.method)
            .header(ForwardedIdentity::HEADER, node.sign(self.forwarded_identity(&head.headers)));
        let passed = head.headers.iter().filter(|(name, _)| is_passed(name));
        let request = passed.fold(request, |request, (name, value)| request.header(name, value));
        let (peer, mut hop) = (&self.info.peer, self.connection.reverse_proxy.0.lock().await);
        let mut http = match hop.take() {
            Some((last, http, _)) if Arc::ptr_eq(&last, &node) => http,
            _ => HttpClient::new(node.route.clone()),
        };
        // Only the other node can tell whether the session is a real one.
        peer.set_authenticated();
        let path = head.uri.path_and_query().map_or("/", |path| path.as_str());
        let asking = node.gone.run_until_cancelled(http.stream(request, path, body));
        let answered = self.connection.closed.run_until_cancelled(asking).await.flatten();
        let unanswered =
            |cause| Refusal(StatusCode::BAD_GATEWAY, format!("another node of the cluster does not answer: {cause}"));
        let response = answered.unwrap_or_else(|| Err(std::io::Error::other("it has left"))).map_err(unanswered);
        if !response.as_ref().is_ok_and(|response| response.status().is_success()) {
            self.info.require_authentication();
        }
        let (mut head, body) = response?.into_parts();
        [CONNECTION, TRANSFER_ENCODING].into_iter().for_each(|name| _ = head.headers.remove(name));
        let body = futures_util::StreamExt::take_until(
            Body::new(body).into_data_stream(),
            node.gone.clone().cancelled_owned(),
        );
        *hop = Some((node, http, peer.track_response()));
        Ok(Response::from_parts(head, Body::from_stream(body)))
    }
}
