//! HTTP requests, one at a time, on a connection that is kept for as long as the other side allows.

use std::io;

use bytes::Bytes;
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::Incoming;
use hyper::client::conn::http1::{self, SendRequest};
use hyper::header::{HOST, PROXY_AUTHORIZATION};
use hyper::http::request::Builder;
use hyper::{Response, StatusCode};
use hyper_util::rt::TokioIo;

use crate::Route;

const RESPONSE_BYTES: usize = 128 << 20;

/// An HTTP/1.1 client for one server. It follows no redirect and repeats no request.
pub struct HttpClient {
    pub route: Route,
    connection: Option<SendRequest<Full<Bytes>>>,
}

impl HttpClient {
    pub fn new(route: Route) -> Self {
        Self { route, connection: None }
    }

    /// Sends a request for a path, which starts with a slash.
    pub async fn send(&mut self, request: Builder, path: &str, body: Bytes) -> io::Result<Response<Bytes>> {
        let (head, body) = self.stream(request, path, body).await?.into_parts();
        // A connection is kept only once its response has been read to the end.
        let connection = self.connection.take();
        let body = Limited::new(body, RESPONSE_BYTES).collect().await.map_err(io::Error::other)?.to_bytes();
        self.connection = connection;
        Ok(Response::from_parts(head, body))
    }

    /// As [`Self::send`], for a response that is read as it comes.
    pub async fn stream(&mut self, request: Builder, path: &str, body: Bytes) -> io::Result<Response<Incoming>> {
        let mut connection = self.connection().await?;
        let Route { authority, proxy, tls, .. } = &self.route;
        // Without TLS, the proxy is asked to forward the request, which works even where it refuses CONNECT.
        let proxy = proxy.as_ref().filter(|_| tls.is_none());
        let mut request =
            request.header(HOST, authority).uri(proxy.map_or(path.into(), |_| format!("http://{authority}{path}")));
        if let Some(credentials) = proxy.and_then(|proxy| proxy.credentials.as_ref()) {
            request = request.header(PROXY_AUTHORIZATION, credentials);
        }
        let request = request.body(Full::new(body)).map_err(io::Error::other)?;
        let (head, body) = connection.send_request(request).await.map_err(io::Error::other)?.into_parts();
        if let (Some(proxy), StatusCode::PROXY_AUTHENTICATION_REQUIRED) = (proxy, head.status) {
            return Err(proxy.refusal(head.status.as_u16()));
        }
        self.connection = Some(connection);
        Ok(Response::from_parts(head, body))
    }

    async fn connection(&mut self) -> io::Result<SendRequest<Full<Bytes>>> {
        if let Some(mut kept) = self.connection.take()
            && kept.ready().await.is_ok()
        {
            return Ok(kept);
        }
        let stream = self.route.open().await?;
        let (sender, connection) = http1::handshake(TokioIo::new(stream)).await.map_err(io::Error::other)?;
        tokio::spawn(connection);
        Ok(sender)
    }
}
