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

use crate::access::{Pass, Role};
use crate::cluster::Cluster;
use crate::host::sha256_hex;

const USUAL_LEASE: Duration = Duration::from_secs(60);
const LONGEST_LEASE: Duration = Duration::from_secs(600);

pub struct Board {
    cluster: Option<Arc<Cluster>>,
    own: Mutex<BTreeMap<String, Notice<Value>>>,
    /// Held through a change of `own`.
    turn: Mutex<()>,
    changed: watch::Sender<()>,
    /// Of each kind.
    most: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Notice<T> {
    /// The id of the token that has put it up.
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

impl<T> Notice<T> {
    pub fn new(pass: &Pass, lease: Duration, content: T) -> Self {
        Self { owner: pass.id.clone(), until: SystemTime::now() + lease, content }
    }

    fn has_lapsed(&self) -> bool {
        self.until < SystemTime::now()
    }

    pub fn is_of(&self, pass: &Pass) -> bool {
        self.owner == pass.id
    }

    pub fn check_owner(&self, pass: &Pass) -> Result<()> {
        if self.is_of(pass) { Ok(()) } else { pass.check(Role::Admin, None, "change what another token has listed") }
    }

    fn converted<U: DeserializeOwned>(&self) -> Option<Notice<U>>
    where
        T: Serialize,
    {
        serde_json::to_value(self).and_then(serde_json::from_value).ok()
    }
}

impl Board {
    pub fn new(cluster: Option<Arc<Cluster>>, most: usize) -> Self {
        Self { cluster, own: Mutex::default(), turn: Mutex::default(), changed: watch::Sender::new(()), most }
    }

    pub fn changes(&self) -> watch::Receiver<()> {
        self.cluster.as_ref().map_or(&self.changed, |cluster| &cluster.board.changed).subscribe()
    }

    fn known<T: DeserializeOwned>(&self, kind: &str) -> Vec<Notice<T>> {
        let Some(cluster) = &self.cluster else {
            let mut own = self.own.lock();
            own.retain(|_, notice| !notice.has_lapsed());
            let read = |Notice { owner, until, content }: &Notice<Value>| {
                Some(Notice { owner: owner.clone(), until: *until, content: T::deserialize(content).ok()? })
            };
            return own
                .iter()
                .filter(|(key, _)| key.starts_with(kind))
                .filter_map(|(_, notice)| read(notice))
                .collect();
        };
        let all = cluster.board.all_known::<Notice<T>>(kind).into_iter().map(|(_, notice, _)| notice);
        all.filter(|notice| !notice.has_lapsed()).collect()
    }

    pub async fn all<T: DeserializeOwned>(&self, kind: &str) -> Vec<T> {
        if let Some(cluster) = &self.cluster {
            _ = cluster.board.glance().await;
        }
        self.known(kind).into_iter().map(|notice| notice.content).collect()
    }

    /// Lets `change` edit a notice, or put one up or take it down. Nothing changes if that fails.
    pub async fn change<T: Serialize + DeserializeOwned + Clone + PartialEq, R>(
        &self,
        kind: &str,
        name: &str,
        mut change: impl FnMut(&mut Option<Notice<T>>) -> Result<R>,
    ) -> Result<R> {
        let key = format!("{kind}.{}", sha256_hex(name));
        let mut checked = |stored: &mut Option<Notice<T>>| {
            let mut notice = stored.clone().filter(|notice| !notice.has_lapsed());
            let (is_new, outcome) = (notice.is_none(), change(&mut notice)?);
            if is_new && notice.is_some() && self.count(kind) >= self.most {
                return Err(exception!(RtiInternalError, "the registry has its limit of {} {kind}", self.most));
            }
            *stored = notice;
            Ok(outcome)
        };
        if let Some(cluster) = &self.cluster {
            return cluster
                .board
                .change(&key, checked)
                .await
                .map_err(|cause| exception!(RtiInternalError, "{cause}"))?;
        }
        let _turn = self.turn.lock();
        let before = self.own.lock().get(&key).and_then(Notice::converted);
        let mut notice = before.clone();
        let outcome = checked(&mut notice)?;
        if notice != before {
            let mut own = self.own.lock();
            own.remove(&key);
            own.extend(notice.and_then(|notice| Some((key, notice.converted()?))));
            self.changed.send_replace(());
        }
        Ok(outcome)
    }

    /// Returns whether there was such a notice.
    pub async fn take_down<T: Serialize + DeserializeOwned + Clone + PartialEq>(
        &self,
        kind: &str,
        name: &str,
        pass: &Pass,
    ) -> Result<bool> {
        let take = |notice: &mut Option<Notice<T>>| notice.take().map(|old| old.check_owner(pass)).transpose();
        Ok(self.change(kind, name, take).await?.is_some())
    }

    fn count(&self, kind: &str) -> usize {
        self.known::<serde::de::IgnoredAny>(kind).len()
    }
}
