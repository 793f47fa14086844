//! The Federate Protocol over plain HTTP requests.
//!
//! The session gets one end of a loopback socket pair, and a thread relays between the other end and HTTP. If a request
//! fails twice, or the server rejects it as a repeat, the tunnel closes. The session then resumes through a new one.

use std::io;
use std::net::TcpStream;
use std::sync::mpsc;
use std::time::Duration;

use bytes::{Bytes, BytesMut};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::timeout;
use wshla_net::http::{Request, StatusCode};
use wshla_net::{HttpClient, Route, TIMEOUT, UninheritedStream, socket_pair};

/// Below the 1 MiB at which many reverse proxies refuse a body.
const REQUEST_BYTES: usize = 512 << 10;

/// Opens a tunnel, on a thread of its own, and returns the session's end of the socket pair. The session finds out
/// for itself that the RTI is silent, so `response_timeout` only has to end the thread.
pub fn open(route: &Route, response_timeout: Duration) -> io::Result<TcpStream> {
    let (near, far) = socket_pair()?;
    let route = route.clone();
    let (opened, opening) = mpsc::channel();
    let run = async move {
        let mut up = HttpClient::new(route.clone());
        let id = post(&mut up, "open", Bytes::new(), Bytes::new(), 0, TIMEOUT).await;
        _ = opened.send(id.as_ref().map(drop).map_err(|cause| io::Error::other(cause.to_string())));
        let request_timeout = response_timeout.max(TIMEOUT);
        relay(UninheritedStream::new(far)?, id?, up, HttpClient::new(route), request_timeout).await
    };
    std::thread::Builder::new()
        .name("wshla-tunnel".into())
        .spawn(move || tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(run))?;
    opening.recv().map_err(io::Error::other)?.map(|()| near)
}

/// The error for an HTTP status. It includes the server's short JSON messages, but not a proxy's HTML pages.
pub fn refusal(status: StatusCode, body: &[u8]) -> io::Error {
    let message = str::from_utf8(body).ok().filter(|text| text.starts_with('{') && text.len() < 1000);
    io::Error::other(format!("{status} {}", message.unwrap_or_default()).trim_end().to_owned())
}

/// `offset` counts the bytes carried in this direction so far, so that the server can detect a repeated request.
async fn post(
    client: &mut HttpClient,
    action: &str,
    id: Bytes,
    body: Bytes,
    offset: usize,
    request_timeout: Duration,
) -> io::Result<Bytes> {
    let request = || {
        let request = Request::builder().method("POST").header("content-length", body.len());
        request.header("wshla-tunnel", &id[..]).header("wshla-offset", offset)
    };
    let path = client.route.below(&format!("/v1/tunnel/{action}"));
    let response = match timeout(request_timeout, client.send(request(), &path, body.clone())).await? {
        // A proxy may close a connection just as it is used again.
        Err(_) if !id.is_empty() => timeout(request_timeout, client.send(request(), &path, body.clone())).await?,
        response => response,
    };
    let (head, body) = response?.into_parts();
    if head.status.is_success() { Ok(body) } else { Err(refusal(head.status, &body)) }
}

async fn relay(
    socket: UninheritedStream,
    id: Bytes,
    mut up: HttpClient,
    mut down: HttpClient,
    request_timeout: Duration,
) -> io::Result<()> {
    let (mut from_session, mut to_session) = tokio::io::split(socket);
    let send = async {
        let (mut offset, mut buffer) = (0, BytesMut::new());
        loop {
            buffer.reserve(REQUEST_BYTES / 2);
            match (&mut from_session).take(REQUEST_BYTES as u64).read_buf(&mut buffer).await? {
                0 => return Ok(()),
                len => {
                    offset += post(&mut up, "send", id.clone(), buffer.split().freeze(), offset, request_timeout)
                        .await
                        .map(|_| len)?
                }
            }
        }
    };
    let receive = async {
        let mut offset = 0;
        loop {
            let bytes = post(&mut down, "receive", id.clone(), Bytes::new(), offset, request_timeout).await?;
            offset += bytes.len();
            to_session.write_all(&bytes).await?;
        }
    };
    tokio::select! { ended = send => ended, ended = receive => ended }
}
