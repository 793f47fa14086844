//! The one port: accepting connections, and telling the protocols apart.

mod guard;
mod http;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;
use wshla_fedpro::{Frame, FrameType, Framing, SessionStatus};
use wshla_net::CloseOnFork;

use crate::binding::Bindings;
use crate::proxy::ConnectionInfo;
use crate::runtime::{Peer, Socket, Stream, User, close_gracefully};
use crate::state::ServerState;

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

pub struct Listener {
    pub server: Arc<ServerState>,
    bindings: Arc<Bindings>,
    router: axum::Router,
}

impl Listener {
    pub fn new(server: Arc<ServerState>) -> Arc<Self> {
        let bindings = Arc::<Bindings>::default();
        Arc::new(Self { server, router: http::router(&bindings), bindings })
    }

    /// Recovers the federations in the data directory, and has the bindings wait for their sessions to resume. This blocks.
    pub fn recover(&self) -> io::Result<()> {
        let sessions = self.server.backend.local().recover()?;
        sessions.into_iter().for_each(|session| self.bindings.adopt(&self.server, session));
        Ok(())
    }

    /// Accepts connections until the server shuts down, and gives them to the shards in turn.
    pub async fn accept(self: Arc<Self>, listener: TcpListener, tls: TlsAcceptor) {
        let listener = tokio::net::TcpListener::from_std(listener).expect("a shard has a reactor");
        let _close_on_fork = CloseOnFork::new(&listener);
        let ServerState { config, runtime, peers, .. } = &*self.server;
        for shard in runtime.shards.iter().cycle() {
            let Some(accepted) = runtime.shutdown.run_until_cancelled(listener.accept()).await else { return };
            match accepted.and_then(|(socket, address)| Ok((socket.into_std()?, address))) {
                Ok((socket, address)) => {
                    let user = if config.tokens { User::Unknown } else { User::of_peer(&socket) };
                    let (this, tls, peer) = (Arc::clone(&self), tls.clone(), peers.add(address, user));
                    shard.spawn(async move {
                        if let Err(cause) = this.serve(socket, peer, tls).await {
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
    async fn serve(self: Arc<Self>, socket: std::net::TcpStream, peer: Arc<Peer>, tls: TlsAcceptor) -> io::Result<()> {
        let config = &self.server.config;
        let is_one_too_many = self.server.peers.count() > config.limits.connections;
        if config.tokens || is_one_too_many {
            peer.require_authentication();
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
            return self.serve_http(stream, peer).await;
        }
        peer.uses_nagle.store(true, Ordering::Relaxed);
        self.serve_frames(stream, Framing::Plain, peer).await
    }

    pub async fn serve_frames(&self, stream: Box<dyn Stream>, framing: Framing, peer: Arc<Peer>) -> io::Result<()> {
        let info = ConnectionInfo::direct(&self.server.config, peer);
        self.bindings.fedpro.serve(&self.server, stream, framing, info).await
    }
}

/// Refuses a connection in the protocol that starts with this byte.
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
    close_gracefully(stream, 1 << 20).await?;
    Err(io::Error::other(reason))
}
