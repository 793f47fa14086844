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

use super::{Context, Refusal};
use crate::binding::json;
use crate::cluster::{Cluster, Node, Voucher};
use crate::proxy::Origin;

/// The connection to another node that stands for a client's connection.
#[derive(Default)]
pub struct Onward(tokio::sync::Mutex<Option<Hop>>);

/// With a flag that is set if the client's connection fails before its next request.
type Hop = (Arc<Node>, HttpClient, Arc<AtomicBool>);

impl Onward {
    /// Tells the other node if the client may lack the last response, so that it queues evoked callbacks again.
    pub async fn finish(&self, cluster: &Cluster) {
        if let Some((node, mut web, _)) =
            self.0.lock().await.take_if(|(.., has_failed)| has_failed.load(Ordering::Relaxed))
        {
            let mut voucher = Voucher::default();
            voucher.has_failed = true;
            let request = Request::builder().header(Voucher::HEADER, cluster.sign(voucher));
            node.gone.run_until_cancelled(web.send(request, "/healthz", Bytes::new())).await;
        }
    }
}

fn session_in(request: &Request) -> Option<&str> {
    let header = |name| request.headers().get(name)?.to_str().ok();
    match request.uri().path() {
        "/v1/tunnel/send" | "/v1/tunnel/receive" => header("wshla-tunnel"),
        path if path.starts_with("/v1/rti/") || path == "/v1/rpc" && !super::is_upgrade(request.headers()) => {
            header(json::SESSION.as_str())
        }
        "/v1/callbacks" => header(json::SESSION.as_str())
            .or_else(|| request.uri().query()?.split('&').find_map(|pair| pair.strip_prefix("session="))),
        _ => None,
    }
}

impl Context {
    /// `None` also for a request that another node has passed on, which must go no further.
    pub fn cluster(&self) -> Option<&Cluster> {
        self.bindings.host.cluster.as_deref().filter(|_| self.forwarded_to.is_none())
    }

    /// Lets another node answer a request, or gives it back. SOAP finds its own sessions, which may be in the body.
    pub(super) async fn pass_on(&self, request: Request) -> Result<Result<Response, Request>, Refusal> {
        let Some(cluster) = self.cluster() else { return Ok(Err(request)) };
        let federation = request.uri().path().strip_prefix("/v1/federations/").and_then(|rest| rest.split('/').next());
        let federation = federation.map(|name| percent_decode_str(name).decode_utf8_lossy().into_owned());
        let node = match (session_in(&request).map(String::from), &federation) {
            (Some(session), _) => cluster.node_of(&session).await,
            (_, Some(federation)) if self.pass()?.covers(federation) => self
                .bindings
                .host
                .home_of(federation)
                .await
                .map_err(|cause| Refusal(StatusCode::BAD_GATEWAY, cause.message().into()))?,
            _ => None,
        };
        let Some(node) = node else { return Ok(Err(request)) };
        let (head, body) = request.into_parts();
        self.forward(node, &head, self.read(body, |_| true).await?).await.map(Ok)
    }

    pub fn voucher(&self, headers: &HeaderMap) -> String {
        let Some(cluster) = self.cluster() else { return String::new() };
        let mut voucher = Voucher::of(self.introduction.pass.as_deref(), &Origin::of(&self.introduction));
        voucher.base_url = self.base_url(headers);
        cluster.sign(voucher)
    }

    pub async fn forward(&self, node: Arc<Node>, head: &Parts, body: Bytes) -> Result<Response, Refusal> {
        let is_passed = |name: &HeaderName| {
            [ACCEPT, CONTENT_TYPE, COOKIE].contains(name)
                || name == "last-event-id"
                || name.as_str().starts_with("wshla-")
        };
        let request = Request::builder().method(&head.method).header(Voucher::HEADER, self.voucher(&head.headers));
        let passed = head.headers.iter().filter(|(name, _)| is_passed(name));
        let request = passed.fold(request, |request, (name, value)| request.header(name, value));
        let (peer, mut onward) = (&self.introduction.peer, self.onward.0.lock().await);
        let mut web = match onward.take() {
            Some((last, web, _)) if Arc::ptr_eq(&last, &node) => web,
            _ => HttpClient::new(node.route.clone()),
        };
        // Only the other node can tell whether the session is a real one.
        peer.admit();
        let path = head.uri.path_and_query().map_or("/", |path| path.as_str());
        let answered = node.gone.run_until_cancelled(web.stream(request, path, body)).await;
        let unreached =
            |cause| Refusal(StatusCode::BAD_GATEWAY, format!("another node of the cluster does not answer: {cause}"));
        let response = answered.unwrap_or_else(|| Err(std::io::Error::other("it has left"))).map_err(unreached);
        if !response.as_ref().is_ok_and(|response| response.status().is_success()) {
            self.introduction.start_probation();
        }
        let (mut head, body) = response?.into_parts();
        [CONNECTION, TRANSFER_ENCODING].into_iter().for_each(|name| _ = head.headers.remove(name));
        let body = futures_util::StreamExt::take_until(
            Body::new(body).into_data_stream(),
            node.gone.clone().cancelled_owned(),
        );
        *onward = Some((node, web, peer.doubt()));
        Ok(Response::from_parts(head, Body::from_stream(body)))
    }
}
