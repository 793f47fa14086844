//! What others have put in the registry, each under a lease. It is in memory, or in a cluster's bucket.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::watch;
use wshla_api::{Result, exception};

use crate::auth::{Principal, Role};
use crate::cluster::Cluster;
use crate::storage::sha256_hex;

const USUAL_LEASE: Duration = Duration::from_secs(60);
const LONGEST_LEASE: Duration = Duration::from_secs(600);

pub struct RegistryStore {
    cluster: Option<Arc<Cluster>>,
    in_memory: Mutex<BTreeMap<String, Entry<Value>>>,
    /// Held through a change of `in_memory`.
    changing: Mutex<()>,
    changed: watch::Sender<()>,
    /// The limit on the entries of each kind.
    most: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry<T> {
    /// The id of the token that has added it.
    owner: String,
    until: SystemTime,
    pub content: T,
}

/// For how many seconds the listing lasts unless it is renewed.
#[derive(JsonSchema)]
#[schemars(extend("exclusiveMinimum" = 0, "maximum" = LONGEST_LEASE.as_secs(), "default" = USUAL_LEASE.as_secs()))]
#[expect(dead_code, reason = "only its schema is used")]
pub struct Lease(f64);

/// The time that a request asks for, in seconds.
pub fn lease(seconds: Option<f64>) -> Result<Duration, String> {
    let lease = seconds.map_or(Some(USUAL_LEASE), |seconds| Duration::try_from_secs_f64(seconds).ok());
    let refusal = || format!("a lease lasts more than 0 and at most {} seconds", LONGEST_LEASE.as_secs());
    lease.filter(|lease| !lease.is_zero() && *lease <= LONGEST_LEASE).ok_or_else(refusal)
}

impl<T> Entry<T> {
    pub fn new(principal: &Principal, lease: Duration, content: T) -> Self {
        Self { owner: principal.id.clone(), until: SystemTime::now() + lease, content }
    }

    fn has_lapsed(&self) -> bool {
        self.until < SystemTime::now()
    }

    pub fn is_owned_by(&self, principal: &Principal) -> bool {
        self.owner == principal.id
    }

    pub fn check_owner(&self, principal: &Principal) -> Result<()> {
        if self.is_owned_by(principal) {
            Ok(())
        } else {
            principal.check(Role::Admin, None, "change what another token has listed")
        }
    }

    fn converted<U: DeserializeOwned>(&self) -> Option<Entry<U>>
    where
        T: Serialize,
    {
        serde_json::to_value(self).and_then(serde_json::from_value).ok()
    }
}

impl RegistryStore {
    pub fn new(cluster: Option<Arc<Cluster>>, most: usize) -> Self {
        Self { cluster, in_memory: Mutex::default(), changing: Mutex::default(), changed: watch::Sender::new(()), most }
    }

    pub fn changes(&self) -> watch::Receiver<()> {
        self.cluster.as_ref().map_or(&self.changed, |cluster| &cluster.registry.changed).subscribe()
    }

    fn known<T: DeserializeOwned>(&self, kind: &str) -> Vec<Entry<T>> {
        let Some(cluster) = &self.cluster else {
            let mut in_memory = self.in_memory.lock();
            in_memory.retain(|_, entry| !entry.has_lapsed());
            let read = |Entry { owner, until, content }: &Entry<Value>| {
                Some(Entry { owner: owner.clone(), until: *until, content: T::deserialize(content).ok()? })
            };
            return in_memory
                .iter()
                .filter(|(key, _)| key.starts_with(kind))
                .filter_map(|(_, entry)| read(entry))
                .collect();
        };
        let all = cluster.registry.all_cached::<Entry<T>>(kind).into_iter().map(|(_, entry, _)| entry);
        all.filter(|entry| !entry.has_lapsed()).collect()
    }

    pub async fn all<T: DeserializeOwned>(&self, kind: &str) -> Vec<T> {
        if let Some(cluster) = &self.cluster {
            _ = cluster.registry.try_catch_up().await;
        }
        self.known(kind).into_iter().map(|entry| entry.content).collect()
    }

    /// Lets `change` edit an entry, or add or remove one. Nothing changes if that fails.
    pub async fn change<T: Serialize + DeserializeOwned + Clone + PartialEq, R>(
        &self,
        kind: &str,
        name: &str,
        mut change: impl FnMut(&mut Option<Entry<T>>) -> Result<R>,
    ) -> Result<R> {
        let key = format!("{kind}.{}", sha256_hex(name));
        let mut checked = |stored: &mut Option<Entry<T>>| {
            let mut entry = stored.clone().filter(|entry| !entry.has_lapsed());
            let (is_new, outcome) = (entry.is_none(), change(&mut entry)?);
            if is_new && entry.is_some() && self.count(kind) >= self.most {
                return Err(exception!(RtiInternalError, "the registry has its limit of {} {kind}", self.most));
            }
            *stored = entry;
            Ok(outcome)
        };
        if let Some(cluster) = &self.cluster {
            return cluster
                .registry
                .change(&key, checked)
                .await
                .map_err(|cause| exception!(RtiInternalError, "{cause}"))?;
        }
        let _changing = self.changing.lock();
        let before = self.in_memory.lock().get(&key).and_then(Entry::converted);
        let mut entry = before.clone();
        let outcome = checked(&mut entry)?;
        if entry != before {
            let mut in_memory = self.in_memory.lock();
            in_memory.remove(&key);
            in_memory.extend(entry.and_then(|entry| Some((key, entry.converted()?))));
            self.changed.send_replace(());
        }
        Ok(outcome)
    }

    /// Returns whether there was such an entry.
    pub async fn remove<T: Serialize + DeserializeOwned + Clone + PartialEq>(
        &self,
        kind: &str,
        name: &str,
        principal: &Principal,
    ) -> Result<bool> {
        let take = |entry: &mut Option<Entry<T>>| entry.take().map(|old| old.check_owner(principal)).transpose();
        Ok(self.change(kind, name, take).await?.is_some())
    }

    fn count(&self, kind: &str) -> usize {
        self.known::<serde::de::IgnoredAny>(kind).len()
    }
}
