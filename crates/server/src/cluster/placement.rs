//! Which node has each federation, and its saves.
//!
//! One key holds both. A node that takes a federation over changes the key's revision, so the node that had it can no
//! longer publish a save, however late its request arrives.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Cluster, LAPSED, Lease, Node};
use crate::storage::sha256_hex;

const PLACEMENTS: &str = "homes.";
const LISTINGS: &str = "listings.";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Placement {
    name: String,
    /// The federation exists for as long as this lease does.
    lease: Option<String>,
    /// For the SHA-256 of each label, the name of the save in the object store.
    saves: BTreeMap<String, String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Listed<T> {
    lease: String,
    listing: T,
}

/// This node's exclusive right to run the federation of a name.
#[derive(Clone)]
pub struct Claim {
    cluster: Arc<Cluster>,
    name: String,
    pub lease: Arc<Lease>,
}

fn key(prefix: &str, federation: &str) -> String {
    format!("{prefix}{}", sha256_hex(federation))
}

impl Cluster {
    /// `None` if another node has the federation. This node must not have it running.
    pub async fn claim(self: &Arc<Self>, name: &str) -> io::Result<Option<Claim>> {
        let (key, lease) = (key(PLACEMENTS, name), self.lease());
        loop {
            let (revision, placement) = self.state.get::<Placement>(&key).await?;
            let placement = placement.unwrap_or_default();
            if !lease.holds() {
                return Err(io::Error::other("this node has lost its lease in the cluster"));
            }
            if let Some(other) = placement.lease.as_ref().filter(|other| **other != lease.key)
                && !self.has_lapsed(other).await?
            {
                return Ok(None);
            }
            let placement = Placement { name: name.into(), lease: Some(lease.key.clone()), ..placement };
            if self.state.swap(&key, revision, Some(&placement)).await?.is_some() {
                return Ok(Some(Claim { cluster: Arc::clone(self), name: name.into(), lease }));
            }
        }
    }

    pub async fn has_saves(&self, federation: &str) -> io::Result<bool> {
        let (_, placement) = self.state.get::<Placement>(&key(PLACEMENTS, federation)).await?;
        Ok(placement.is_some_and(|placement| !placement.saves.is_empty()))
    }

    /// Gives up each name that this node holds and has no use for, and drops the listings of federations that are gone.
    pub async fn release(&self, is_running: impl Fn(&str) -> bool) -> io::Result<()> {
        self.state.catch_up().await?;
        let own = Some(self.lease().key.clone());
        for (hash, placement, _) in self.state.all_cached::<Placement>(PLACEMENTS) {
            let is_free = match &placement.lease {
                None => false,
                lease if *lease == own => !is_running(&placement.name),
                Some(other) => {
                    self.leases.cached::<super::nodes::Address>(other).is_none() && self.has_lapsed(other).await?
                }
            };
            if !is_free {
                continue;
            }
            let unlist = |listed: &mut Option<Listed<serde_json::Value>>| {
                _ = listed.take_if(|listed| placement.lease.as_ref() == Some(&listed.lease))
            };
            self.state.change(&format!("{LISTINGS}{hash}"), unlist).await?;
            let vacate = |now: &mut Option<Placement>| {
                now.iter_mut().filter(|now| now.lease == placement.lease).for_each(|now| now.lease = None);
                now.take_if(|now| now.lease.is_none() && now.saves.is_empty());
            };
            self.state.change(&format!("{PLACEMENTS}{hash}"), vacate).await?;
        }
        Ok(())
    }

    /// The other node that has a federation. Without NATS, only those that were known before can be found.
    pub async fn node_of_federation(&self, federation: &str) -> io::Result<Option<Arc<Node>>> {
        let caught_up = self.state.try_catch_up().await;
        match self.state.cached::<Placement>(&key(PLACEMENTS, federation)).and_then(|placement| placement.lease) {
            Some(lease) => match self.find_node(|node| node.lease == lease).await {
                Some(node) if node.address == self.address => Err(io::Error::other("its node has been restarted")),
                node => Ok(node),
            },
            None => caught_up.map(|()| None),
        }
    }

    /// The federations of the other nodes.
    pub async fn listings<T: DeserializeOwned>(&self) -> Vec<T> {
        _ = self.state.try_catch_up().await;
        self.nodes().await;
        self.cached_listings()
    }

    /// As [`Self::listings`], from what this node has heard so far.
    pub fn cached_listings<T: DeserializeOwned>(&self) -> Vec<T> {
        self.note_nodes();
        let (nodes, all) = (self.nodes.lock().clone(), self.state.all_cached::<Listed<T>>(LISTINGS).into_iter());
        all.filter_map(|(_, Listed { lease, listing }, _)| {
            nodes.iter().any(|node| node.lease == lease).then_some(listing)
        })
        .collect()
    }
}

impl Claim {
    pub async fn list<T: Serialize + DeserializeOwned + Clone + PartialEq>(&self, listing: T) -> io::Result<()> {
        let listed = Listed { lease: self.lease.key.clone(), listing };
        let list = |value: &mut Option<Listed<T>>| _ = self.lease.holds().then(|| *value = Some(listed.clone()));
        self.cluster.state.change(&key(LISTINGS, &self.name), list).await
    }

    /// The earlier save of this label stays whole until the new one is. This blocks.
    pub fn put_save(&self, label: &str, snapshot: Vec<u8>) -> io::Result<()> {
        let (Self { name, lease, .. }, label) = (self.clone(), sha256_hex(label));
        self.cluster.block(|cluster| async move {
            let object = cluster.put_object(&snapshot).await?;
            let mut replaced = None;
            let mut publish = |placement: &mut Option<Placement>| {
                let placement = placement
                    .as_mut()
                    .filter(|placement| placement.lease.as_ref() == Some(&lease.key) && lease.holds())?;
                replaced = placement
                    .saves
                    .insert(label.clone(), object.clone())
                    .filter(|old| *old != object)
                    .or(replaced.take());
                Some(())
            };
            // A swap that has had no answer may yet take effect, so the save is tried again until the lease lapses.
            while lease.holds() {
                if let Ok(Some(())) = cluster.state.change(&key(PLACEMENTS, &name), &mut publish).await {
                    cluster.remove_object(replaced).await;
                    return Ok(());
                }
                tokio::time::sleep(cluster.tick() / 10).await;
            }
            Err(io::Error::other(LAPSED))
        })
    }

    /// This blocks.
    pub fn save(&self, label: &str) -> io::Result<Option<Vec<u8>>> {
        let (key, label) = (key(PLACEMENTS, &self.name), sha256_hex(label));
        self.cluster.block(|cluster| async move {
            cluster.object(&key, |mut placement: Placement| placement.saves.remove(&label)).await
        })
    }
}
