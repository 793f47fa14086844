//! The Federate Protocol over plain HTTP requests, for networks that refuse WebSocket.
//!
//! A tunnel is one link. It repeats nothing: any request that fails closes it, and the session resumes through another.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use foldhash::HashMap;
use parking_lot::Mutex;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, ReadHalf, WriteHalf};
use tokio::sync::Notify;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use wshla_fedpro::Framing;

use super::Sessions;
use crate::http::{Context, Refusal};
use crate::proxy::ConnectionInfo;

const PIPE_BYTES: usize = 512 << 10;

struct Tunnels {
    open: Mutex<HashMap<String, Arc<Tunnel>>>,
    sessions: Arc<Sessions>,
}

struct Tunnel {
    /// Each with the number of bytes that have passed.
    up: tokio::sync::Mutex<(WriteHalf<DuplexStream>, usize)>,
    down: tokio::sync::Mutex<(ReadHalf<DuplexStream>, usize)>,
    polled: Notify,
    closed: CancellationToken,
    info: ConnectionInfo,
}

pub fn routes(sessions: Arc<Sessions>) -> Router {
    Router::new()
        .route("/v1/tunnel/open", post(open))
        .route("/v1/tunnel/send", post(send))
        .route("/v1/tunnel/receive", post(receive))
        .with_state(Arc::new(Tunnels { open: Mutex::default(), sessions }))
}

fn gone() -> Refusal {
    Refusal(StatusCode::GONE, "the tunnel is closed; resume through a new one".into())
}

async fn open(State(tunnels): State<Arc<Tunnels>>, context: Context) -> Result<String, Refusal> {
    let Context { server, info: ConnectionInfo { peer, identity, binding }, .. } = context;
    if server.peers.count() >= server.config.limits.connections {
        return Err(Refusal(StatusCode::SERVICE_UNAVAILABLE, "this server has its limit of connections".into()));
    }
    // The tunnel is a connection of its own, which outlives those of its requests.
    let info = ConnectionInfo { peer: server.peers.add(peer.address, peer.user), identity, binding };
    info.peer.is_secure.store(peer.is_secure.load(Relaxed), Relaxed);
    info.require_authentication();
    let id = server
        .backend
        .new_session_id()
        .map(|id| format!("{id:032x}"))
        .map_err(|cause| Refusal(StatusCode::SERVICE_UNAVAILABLE, cause.to_string()))?;
    let (near, far) = tokio::io::duplex(PIPE_BYTES);
    let ((down, up), (polled, closed)) = (tokio::io::split(near), Default::default());
    let tunnel = Arc::new(Tunnel { up: (up, 0).into(), down: (down, 0).into(), polled, closed, info: info.clone() });
    tunnels.open.lock().insert(id.clone(), Arc::clone(&tunnel));
    let (key, sessions, for_link) = (id.clone(), Arc::clone(&tunnels.sessions), Arc::clone(&server));
    server.runtime.spawn(async move { _ = sessions.serve(&for_link, Box::new(far), Framing::Plain, info).await });
    let idle_timeout = server.config.idle_timeout.saturating_add(server.config.ping_interval);
    server.runtime.spawn(async move {
        tokio::select! {
            () = async { while timeout(idle_timeout, tunnel.polled.notified()).await.is_ok() {} } => {
                tunnel.info.peer.set_unreachable();
            }
            _ = tunnel.info.peer.authentication_timeout() => {}
            () = tunnel.closed.cancelled() => {}
        }
        tunnel.closed.cancel();
        tunnels.open.lock().remove(&key);
    });
    Ok(id)
}

/// Gives the tunnel that a request names, and the offset that it gives.
fn find(tunnels: &Tunnels, context: &Context, headers: &HeaderMap) -> Result<(Arc<Tunnel>, Option<usize>), Refusal> {
    let header = |name| headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let tunnel = tunnels.open.lock().get(header("wshla-tunnel")).cloned().ok_or_else(gone)?;
    if !tunnel.info.peer.is_unauthenticated() {
        context.info.peer.set_authenticated();
    }
    Ok((tunnel, header("wshla-offset").parse().ok()))
}

async fn send(State(tunnels): State<Arc<Tunnels>>, context: Context, request: Request) -> Result<StatusCode, Refusal> {
    let (tunnel, offset) = find(&tunnels, &context, request.headers())?;
    let guard = tunnel.closed.clone().drop_guard();
    let (head, body) = request.into_parts();
    let body = context.read(&head.headers, body, |_| !tunnel.info.peer.is_unauthenticated()).await?;
    tunnel.info.peer.count_read(body.len()).map_err(|_| gone())?;
    let (pipe, passed) = &mut *tunnel.up.lock().await;
    if offset != Some(*passed)
        || !matches!(tunnel.closed.run_until_cancelled(pipe.write_all(&body)).await, Some(Ok(())))
    {
        return Err(gone());
    }
    *passed += body.len();
    guard.disarm();
    Ok(StatusCode::NO_CONTENT)
}

async fn receive(
    State(tunnels): State<Arc<Tunnels>>,
    context: Context,
    headers: HeaderMap,
) -> Result<Vec<u8>, Refusal> {
    let (tunnel, offset) = find(&tunnels, &context, &headers)?;
    let guard = tunnel.closed.clone().drop_guard();
    tunnel.polled.notify_one();
    let (pipe, passed) = &mut *tunnel.down.lock().await;
    if offset != Some(*passed) {
        return Err(gone());
    }
    let mut bytes = Vec::with_capacity(PIPE_BYTES);
    match tunnel
        .closed
        .run_until_cancelled(timeout(context.server.config.ping_interval, pipe.read_buf(&mut bytes)))
        .await
    {
        Some(Ok(Ok(1..)) | Err(_)) => *passed += bytes.len(),
        _ => return Err(gone()),
    }
    guard.disarm();
    Ok(bytes)
}
