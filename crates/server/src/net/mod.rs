//! The one port, and the threads that serve it.

mod liveness;
mod peer;
mod shard;
mod socket;
pub mod tls;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

pub use peer::{Peer, Peers};
pub use shard::{Shard, Shards, note_input};
use socket::Socket;
use socket2::SockRef;
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use wshla_fedpro::{Frame, FrameType, Framing, SessionStatus};
pub use wshla_net::Stream;

use crate::binding::Bindings;
use crate::proxy::Introduction;

const ACCEPT_QUEUE: i32 = 4096;
/// A session opens with a small frame, whose size starts with a zero.
const FIRST_OF_FRAME: u8 = 0;
const FIRST_OF_TLS: u8 = 0x16;

pub fn bind(address: &str) -> io::Result<(TcpListener, SocketAddr)> {
    let listener = TcpListener::bind(address)?;
    SockRef::from(&listener).listen(ACCEPT_QUEUE)?;
    listener.set_nonblocking(true)?;
    listener.local_addr().map(|address| (listener, address))
}

/// Accepts connections until the server closes, and deals them out to the shards.
pub async fn accept(listener: TcpListener, bindings: Arc<Bindings>, tls: TlsAcceptor) {
    let listener = tokio::net::TcpListener::from_std(listener).expect("a shard has a reactor");
    let host = &bindings.host;
    for shard in host.shards.iter().cycle() {
        let Some(accepted) = host.closing.run_until_cancelled(listener.accept()).await else { return };
        match accepted.and_then(|(socket, address)| Ok((socket.into_std()?, address))) {
            Ok((socket, address)) => {
                let (bindings, tls, peer) = (Arc::clone(&bindings), tls.clone(), host.peers.add(address));
                shard.spawn(async move {
                    if let Err(cause) = serve(socket, peer, bindings, tls).await {
                        tracing::debug!(%address, "a connection ended: {cause}");
                    }
                });
            }
            Err(cause) => {
                // Most likely there is no file descriptor left, and trying again at once would spin.
                tracing::warn!("cannot accept a connection: {cause}");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

/// Tells the protocols apart by their first byte.
async fn serve(
    socket: std::net::TcpStream,
    peer: Arc<Peer>,
    bindings: Arc<Bindings>,
    tls: TlsAcceptor,
) -> io::Result<()> {
    let config = &bindings.host.config;
    let is_one_too_many = bindings.host.peers.count() > config.limits.connections;
    if config.tokens || is_one_too_many {
        peer.suspect();
    }
    let mut socket = Socket::new(socket, Arc::clone(&peer), config.link_timeout)?;
    let opening = async {
        let first = socket.peek().await?;
        if first != FIRST_OF_TLS {
            return io::Result::Ok((first, Box::new(socket) as Box<dyn Stream>));
        }
        // The library asks for a few kilobytes at a time.
        let mut secure = Box::pin(tls.accept(BufReader::with_capacity(32 << 10, socket))).await?;
        peer.is_secure.store(true, Ordering::Relaxed);
        let first = tokio::io::AsyncBufReadExt::fill_buf(&mut secure).await?.first().copied();
        Ok((first.unwrap_or_default(), Box::new(secure)))
    };
    let (first, stream) = timeout(config.limits.handshake_time, opening).await??;
    if is_one_too_many {
        let reason = format!("this server has its limit of {} connections", config.limits.connections);
        return refuse(stream, first, SessionStatus::OutOfResources, "503 Service Unavailable", reason).await;
    }
    if !config.plaintext && !peer.is_secure.load(Ordering::Relaxed) {
        let reason = "this server takes TLS only; use https://, wss:// or tls://, or start it with --plaintext";
        return refuse(stream, first, SessionStatus::Other, "426 Upgrade Required", reason.into()).await;
    }
    if first != FIRST_OF_FRAME {
        return bindings.serve_http(stream, peer).await;
    }
    peer.awaits_acks.store(true, Ordering::Relaxed);
    let introduction = Introduction::unforwarded(config, peer);
    bindings.serve_frames(stream, Framing::Plain, introduction).await
}

/// Says no in the protocol that starts with this byte.
async fn refuse(
    mut stream: Box<dyn Stream>,
    first: u8,
    frame: SessionStatus,
    http: &'static str,
    reason: String,
) -> io::Result<()> {
    let body = serde_json::json!({ "message": reason }).to_string();
    let answer = match first {
        FIRST_OF_FRAME => Frame::unnumbered(FrameType::NewSessionStatus, 0, &[frame as u32]),
        _ => format!("HTTP/1.1 {http}\r\ncontent-type: application/json\r\ncontent-length: {}\r\nconnection: close\r\n\r\n{body}", body.len()).into(),
    };
    stream.write_all(&answer).await?;
    hang_up(stream, 1 << 20).await?;
    Err(io::Error::other(reason))
}

/// Ends a connection whose peer may still be sending, and discards up to so many bytes of that. Closing with input
/// unread would reset the connection, and the peer might never see what it was last told.
pub async fn hang_up(mut stream: impl Stream, most: u64) -> io::Result<()> {
    let parting = async {
        stream.shutdown().await?;
        tokio::io::copy(&mut stream.take(most), &mut tokio::io::sink()).await.map(drop)
    };
    timeout(Duration::from_secs(2), parting).await?
}
