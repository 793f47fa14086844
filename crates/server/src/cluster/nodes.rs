//! The other nodes, and how one proves itself to them.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;
use wshla_api::{Credentials, Result, RtiConfiguration, exception};
use wshla_client::Options;
use wshla_net::Route;

use super::Cluster;
use crate::access::Pass;
use crate::host::sha256_hex;
use crate::proxy::Origin;
use crate::upstream::Target;

const BINDINGS: [&str; 6] = ["tcp", "ws", "http", "soap", "json-ws", "json-http"];

/// What a lease holds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Address {
    pub tag: u32,
    pub address: String,
}

/// Another node, for as long as one lease of its lasts.
pub struct Node {
    pub(super) lease: String,
    tag: u32,
    pub(super) address: String,
    url: String,
    pub route: Route,
    pub gone: CancellationToken,
}

/// What a node says of a federate or a request that it passes on.
#[derive(Default, Serialize, Deserialize)]
pub struct Voucher {
    password: String,
    /// The id of the token that was shown.
    pub pass: Option<String>,
    binding: String,
    is_secure: bool,
    pub address: Option<SocketAddr>,
    /// The URL at which the client has reached the first node.
    pub base_url: String,
    /// The client's connection has failed, so it may lack the last response.
    pub has_failed: bool,
}

impl Voucher {
    /// That of the credentials which hold one.
    pub const KIND: &str = "wshla.node";
    pub const HEADER: &str = "wshla-node";

    pub fn of(pass: Option<&Pass>, &Origin { binding, is_secure, address, .. }: &Origin) -> Self {
        Self { pass: pass.map(|pass| pass.id.clone()), binding: binding.into(), is_secure, address, ..Self::default() }
    }

    pub fn origin(&self) -> Origin {
        let binding = BINDINGS.into_iter().find(|known| *known == self.binding).unwrap_or_default();
        Origin { binding, is_secure: self.is_secure, address: self.address, name: String::new() }
    }
}

impl Cluster {
    pub fn sign(&self, voucher: Voucher) -> String {
        serde_json::to_string(&Voucher { password: self.secrets.password.clone(), ..voucher })
            .expect("it is plain data")
    }

    pub fn verify(&self, signed: &[u8]) -> Result<Voucher> {
        let is_ours = |voucher: &Voucher| sha256_hex(&voucher.password) == sha256_hex(&self.secrets.password);
        let voucher = serde_json::from_slice(signed).ok().filter(is_ours);
        voucher.ok_or_else(|| exception!(InvalidCredentials, "this is no node of the cluster"))
    }

    pub fn target(&self, node: &Node, voucher: Voucher, resume_window: Duration) -> Target {
        let (ca, server_name) = (self.network.ca.clone(), self.network.server_name.clone());
        let signed = self.sign(voucher);
        Target {
            url: node.url.clone(),
            options: Options { token: None, ca, server_name, proxy: None, resume_window },
            configuration: RtiConfiguration::default(),
            credentials: Some(Credentials { kind: Voucher::KIND.into(), data: signed.clone().into() }),
            gone: node.gone.clone(),
            node: Some((node.route.clone(), signed)),
        }
    }

    /// Adds the nodes that the copy of the leases has, and drops those that it lacks.
    pub(super) fn note_nodes(&self) {
        let mut nodes = self.nodes.lock();
        let leases = self.leases.all_known::<Address>("");
        let is_gone = |node: &mut Arc<Node>| leases.iter().all(|(lease, ..)| *lease != node.lease);
        nodes.extract_if(.., is_gone).for_each(|node| node.gone.cancel());
        for (lease, Address { tag, address }, _) in leases {
            if tag == self.tag || nodes.iter().any(|node| node.lease == lease) {
                continue;
            }
            let is_local = address.parse().is_ok_and(|address: SocketAddr| address.ip().is_loopback());
            let url = format!("{}://{address}", if is_local { "tcp" } else { "tls" });
            match Route::new(&url, &self.network) {
                Ok(route) => {
                    nodes.push(Arc::new(Node { lease, tag, address, url, route, gone: CancellationToken::new() }))
                }
                Err(cause) => tracing::warn!(address, "a node's address is of no use: {cause}"),
            }
        }
    }

    /// NATS tells nobody when it drops a lease, so those that have been quiet are asked about.
    pub(super) async fn review_nodes(&self) -> io::Result<()> {
        for (lease, _, age) in self.leases.all_known::<Address>("") {
            if age > self.term / 2 && self.leases.get::<Address>(&lease).await?.1.is_none() {
                self.leases.forget(&lease);
            }
        }
        self.note_nodes();
        Ok(())
    }

    /// The other nodes, with any that has only just come.
    pub async fn nodes(&self) -> Vec<Arc<Node>> {
        _ = self.leases.glance().await;
        self.note_nodes();
        self.nodes.lock().clone()
    }

    pub(super) async fn find_node(&self, is_wanted: impl Fn(&Node) -> bool) -> Option<Arc<Node>> {
        let known = self.nodes.lock().iter().rfind(|node| is_wanted(node)).cloned();
        match known {
            Some(node) => Some(node),
            None => self.nodes().await.into_iter().rfind(|node| is_wanted(node)),
        }
    }

    fn tag_of(&self, session: &str) -> Option<u32> {
        u128::from_str_radix(session.trim(), 16).ok().map(|id| (id >> 96) as u32).filter(|tag| *tag != self.tag)
    }

    /// The other node that has made the id of a session or a tunnel.
    pub async fn node_of(&self, session: &str) -> Option<Arc<Node>> {
        let tag = self.tag_of(session)?;
        self.find_node(|node| node.tag == tag).await
    }

    /// Whether [`Self::node_of`] is known to give one.
    pub fn is_elsewhere(&self, session: &str) -> bool {
        self.tag_of(session).is_some_and(|tag| self.nodes.lock().iter().any(|node| node.tag == tag))
    }
}
