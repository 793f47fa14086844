//! A server with no port and no threads, whose connections are pipes in memory. It is for the targets in `fuzz/`.

use std::net::Ipv4Addr;
use std::sync::Arc;

use tokio::io::{DuplexStream, duplex};
use wshla_fedpro::Framing;

use crate::config::Config;
use crate::error::Error;
use crate::listener::Listener;
use crate::runtime::{Peer, Runtime, Shard, User};
use crate::state::ServerState;
use crate::storage::DataDir;

const PIPE_BYTES: usize = 64 << 20;

pub struct InMemory(Arc<Listener>);

impl InMemory {
    /// It runs on the caller's runtime, which must be single-threaded.
    pub fn start(config: Config) -> Result<Self, Error> {
        let (runtime, address) = (Runtime::new(vec![Shard::current()]), (Ipv4Addr::LOCALHOST, 0).into());
        let data_dir = DataDir::open(config.data_dir.as_deref())?;
        Ok(Self(Listener::new(ServerState::open(config, runtime, data_dir, address)?.0)))
    }

    fn peer(&self) -> Arc<Peer> {
        self.0.server.peers.add((Ipv4Addr::LOCALHOST, 0).into(), User::Own)
    }

    pub fn http(&self) -> DuplexStream {
        let (near, far) = duplex(PIPE_BYTES);
        tokio::spawn(Arc::clone(&self.0).serve_http(far, self.peer()));
        near
    }

    /// A connection for the Federate Protocol, past any WebSocket handshake.
    pub fn frames(&self, framing: Framing) -> DuplexStream {
        let ((near, far), listener, peer) = (duplex(PIPE_BYTES), Arc::clone(&self.0), self.peer());
        tokio::spawn(async move { listener.serve_frames(Box::new(far), framing, peer).await });
        near
    }

    pub async fn close(self) {
        self.0.server.shut_down().await;
    }
}
