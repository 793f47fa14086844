//! The other nodes, and how one proves itself to them.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;
use wshla_api::{Credentials, Result, exception};
use wshla_engine::Origin;
use wshla_net::Route;

use super::Cluster;
use crate::auth::Principal;
use crate::storage::sha256_hex;

/// The value of a node's lease key.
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
    /// The cluster's password.
    password: String,
    pub url: String,
    pub route: Route,
    pub gone: CancellationToken,
}

/// What a node tells another about the client whose session or request it passes on.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ForwardedIdentity {
    password: String,
    /// The id of the token that was shown.
    #[serde(rename = "pass")]
    pub token_id: Option<String>,
    binding: String,
    is_secure: bool,
    address: Option<SocketAddr>,
    /// The URL at which the client has reached the first node.
    pub base_url: String,
    /// The client's connection has failed, so it may lack the last response.
    pub has_failed: bool,
}

impl ForwardedIdentity {
    /// The type of the credentials that hold one.
    pub const KIND: &str = "wshla.node";
    pub const HEADER: &str = "wshla-node";

    pub fn of(principal: Option<&Principal>, Origin { binding, is_secure, address }: Origin) -> Self {
        let token_id = principal.map(|principal| principal.id.clone());
        Self { token_id, binding: binding.into(), is_secure, address: Some(address), ..Self::default() }
    }

    /// For what [`Node::sign`] has given.
    pub fn credentials(signed: &[u8]) -> Credentials {
        Credentials { kind: Self::KIND.into(), data: signed.to_vec().into() }
    }

    pub fn origin(&self) -> Option<Origin> {
        let binding = Origin::binding_named(&self.binding);
        Some(Origin { binding, is_secure: self.is_secure, address: self.address? })
    }
}

impl Node {
    /// Adds the proof that the identity comes from a node of the cluster.
    pub fn sign(&self, identity: ForwardedIdentity) -> String {
        serde_json::to_string(&ForwardedIdentity { password: self.password.clone(), ..identity })
            .expect("it is plain data")
    }
}

impl Cluster {
    pub fn verify(&self, signed: &[u8]) -> Result<ForwardedIdentity> {
        let is_ours =
            |identity: &ForwardedIdentity| sha256_hex(&identity.password) == sha256_hex(&self.secrets.password);
        let identity = serde_json::from_slice(signed).ok().filter(is_ours);
        identity.ok_or_else(|| exception!(InvalidCredentials, "this is no node of the cluster"))
    }

    /// Adds the nodes that the cache of the leases has, and drops those that it lacks.
    pub(super) fn note_nodes(&self) {
        let mut nodes = self.nodes.lock();
        let leases = self.leases.all_cached::<Address>("");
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
                    let (password, gone) = (self.secrets.password.clone(), CancellationToken::new());
                    nodes.push(Arc::new(Node { lease, tag, address, password, url, route, gone }))
                }
                Err(cause) => tracing::warn!(address, "a node's address is of no use: {cause}"),
            }
        }
    }

    /// NATS tells nobody when it drops a lease, so those that have been quiet are asked about.
    pub(super) async fn review_nodes(&self) -> io::Result<()> {
        for (lease, _, age) in self.leases.all_cached::<Address>("") {
            if age > self.term / 2 && self.leases.get::<Address>(&lease).await?.1.is_none() {
                self.leases.forget(&lease);
            }
        }
        self.note_nodes();
        Ok(())
    }

    /// The other nodes, including any that has only just joined.
    pub async fn nodes(&self) -> Vec<Arc<Node>> {
        _ = self.leases.try_catch_up().await;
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
    pub async fn node_of_session(&self, session: &str) -> Option<Arc<Node>> {
        let tag = self.tag_of(session)?;
        self.find_node(|node| node.tag == tag).await
    }

    /// Whether [`Self::node_of_session`] is known to give one.
    pub fn is_session_elsewhere(&self, session: &str) -> bool {
        self.tag_of(session).is_some_and(|tag| self.nodes.lock().iter().any(|node| node.tag == tag))
    }
}
