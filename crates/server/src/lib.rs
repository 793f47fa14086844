//! The RTI side of wshla. [`Server::start`] opens one port, on which federates of every binding meet.
//!
//! A connection is accepted in `net` and handed to a `binding`, which only translates bytes. Each federate has a
//! `proxy`, which holds its state and its numbered callbacks. The `host` holds the federations and their storage.
//! A federation on another RTI is reached through `upstream`, the `cluster` says which node has it, and the `registry` lists it.

mod access;
mod binding;
mod cluster;
mod config;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzzing;
mod host;
mod net;
mod proxy;
mod registry;
mod upstream;

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

pub use config::{Config, Limits};
pub use host::{Batch, TapItem, Watcher};

use crate::access::{Grant, Pass, Role};
use crate::host::{Host, Interest};
use crate::net::Shards;

/// Why a server did not start.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: String, cause: io::Error },
    #[error("{0}")]
    Setting(String),
    #[error("cannot use {}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("another server is using {}; stop it, or give this one its own --data-dir", .0.display())]
    Locked(PathBuf),
    #[error("cannot join the cluster: {0}")]
    Cluster(io::Error),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
}

/// A running server, on threads of its own. Dropping it tells the federates, finishes any save and stops it.
pub struct Server {
    address: SocketAddr,
    host: Arc<Host>,
    shards: Shards,
    _cluster_thread: Option<Shards>,
}

impl Server {
    pub fn start(mut config: Config) -> Result<Self, Error> {
        let (listener, address) =
            net::bind(&config.listen).map_err(|cause| Error::Listen { address: config.listen.clone(), cause })?;
        config.check().map_err(Error::Setting)?;
        config.tokens |= !address.ip().is_loopback() || config.public_url.is_some();
        config.plaintext |= address.ip().is_loopback();
        let shards = Shards::start(config.threads).map_err(Error::Thread)?;
        let (host, _cluster_thread) = Host::open(config, shards.all().to_vec(), address)?;
        let server = Self { address, host, shards, _cluster_thread };
        let (host, shard) = (&server.host, &server.shards.all()[0]);
        let tls = net::tls::acceptor(host)?;
        if let Some(publisher) = registry::Publisher::new(host, server.url()).map_err(Error::Setting)? {
            shard.spawn(host.speakers.track_future(publisher.run()));
        }
        shard.spawn(net::accept(listener, binding::Bindings::new(host), tls));
        Ok(server)
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Such as `http://127.0.0.1:15164`.
    pub fn url(&self) -> String {
        format!("{}://{}", if self.host.config.plaintext { "http" } else { "https" }, self.address)
    }

    /// The file that clients need in order to trust a certificate that the server has made itself.
    pub fn certificate_authority(&self) -> Option<PathBuf> {
        self.host.config.tls_cert.is_none().then(|| net::tls::authority(&self.host))
    }

    /// Whether tokens are needed, and none has the right to issue others.
    pub fn lacks_admin(&self) -> bool {
        let is_admin = |pass: &Arc<Pass>| pass.check(Role::Admin, None, "").is_ok();
        self.host.config.tokens && !self.host.tokens.all().iter().any(is_admin)
    }

    /// Issues a token that may do everything.
    pub fn issue_admin_token(&self) -> Result<String, Error> {
        let issued = self.host.tokens.issue(Grant { name: "admin".into(), role: Role::Admin, federations: None });
        issued.map(|(token, _)| token).map_err(|cause| Error::File { path: self.host.store.path(""), cause })
    }

    /// Follows a federation's objects and interactions without joining it.
    pub fn watch(&self, federation: &str) -> wshla_api::Result<Watcher> {
        Watcher::open(&self.host.find(federation)?, Interest::default(), &self.host.config.limits)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let (host, (done, closed)) = (Arc::clone(&self.host), std::sync::mpsc::channel());
        self.shards.all()[0].spawn(async move {
            host.close().await;
            _ = done.send(());
        });
        _ = closed.recv();
    }
}
