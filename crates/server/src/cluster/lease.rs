//! A node's right to serve federations.
//!
//! A lease is a key that NATS drops unless it is renewed within its term. The node counts a shorter time, from before it
//! sent the renewal, so it has always stopped by then. A renewal is a swap on the last revision, which fails once the key
//! has gone: a lease that has lapsed never comes back, and the node takes a new one, under which it has no federations.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::nodes::Address;
use super::{Cluster, failed};
use crate::storage::random_hex;

/// The reason that a federation's members are given when the lease lapses.
pub const LAPSED: &str = "the node has lost its lease in the cluster, and with it the federation";

#[derive(Default)]
pub struct Lease {
    pub(super) key: String,
    /// On the clock of [`now`]. Once it has passed, it is set to zero, so that a late renewal cannot extend it.
    deadline: AtomicU64,
    revision: AtomicU64,
    pub lapsed: CancellationToken,
}

/// Nanoseconds on a clock that goes on while the machine is suspended.
#[cfg(target_os = "linux")]
#[inline]
fn now() -> u64 {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::Boottime);
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

#[cfg(not(target_os = "linux"))]
fn now() -> u64 {
    crate::runtime::wall_clock()
}

impl Lease {
    #[inline]
    pub fn holds(&self) -> bool {
        let holds = now() < self.deadline.load(Ordering::Relaxed);
        if !holds {
            self.lapse();
        }
        holds
    }

    #[cold]
    fn lapse(&self) {
        self.deadline.store(0, Ordering::Relaxed);
        self.lapsed.cancel();
    }

    fn extend(&self, deadline: u64, revision: u64) {
        self.revision.store(revision, Ordering::Relaxed);
        _ = self.deadline.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |old| (old != 0).then_some(deadline));
    }
}

impl Cluster {
    pub fn lease(&self) -> Arc<Lease> {
        Arc::clone(&self.lease.lock())
    }

    /// Writes this node's address under a lease. Gives the deadline and the revision, unless the swap has lost.
    async fn write_lease(&self, key: &str, revision: u64) -> io::Result<Option<(u64, u64)>> {
        let deadline = now() + (self.term * 4 / 5).as_nanos() as u64;
        let address = Address { tag: self.tag, address: self.address.clone() };
        Ok(self.leases.swap(key, revision, Some(&address)).await?.map(|revision| (deadline, revision)))
    }

    pub(super) async fn take_lease(&self) -> io::Result<()> {
        if self.state.get("secrets").await?.1.as_ref() != Some(&self.secrets) {
            return Err(failed("it has lost what it held of this cluster; restart this node"));
        }
        for bucket in [&self.state, &self.registry, &self.leases] {
            bucket.reload().await?;
        }
        let key = random_hex::<12>()?;
        let (deadline, revision) = self.write_lease(&key, 0).await?.ok_or_else(|| failed("the lease is taken"))?;
        let (deadline, revision, lapsed) = (deadline.into(), revision.into(), CancellationToken::new());
        *self.lease.lock() = Arc::new(Lease { key, deadline, revision, lapsed });
        self.note_nodes();
        tracing::info!(address = self.address, "this node is in the cluster");
        Ok(())
    }

    async fn renew(&self, lease: &Lease) -> io::Result<()> {
        while lease.holds() {
            if let Some((deadline, revision)) =
                self.write_lease(&lease.key, lease.revision.load(Ordering::Relaxed)).await?
            {
                lease.extend(deadline, revision);
                break;
            }
            match self.leases.get::<Address>(&lease.key).await? {
                // An earlier renewal has arrived, but its answer has not.
                (revision, Some(_)) => lease.revision.store(revision, Ordering::Relaxed),
                (_, None) => lease.lapse(),
            }
        }
        Ok(())
    }

    pub(super) async fn renew_lease_forever(self: Arc<Self>) {
        loop {
            let lease = self.lease();
            while lease.holds() {
                let is_renewed = matches!(timeout(self.term / 5, self.renew(&lease)).await, Ok(Ok(())));
                sleep(if is_renewed { self.tick() } else { self.tick() / 20 }).await;
            }
            if self.is_leaving.load(Ordering::Relaxed) {
                return;
            }
            tracing::error!("this node has lost its lease in the cluster, and ends its federations");
            let mut logged = String::new();
            while let Err(cause) = self.take_lease().await {
                if std::mem::replace(&mut logged, cause.to_string()) != logged {
                    tracing::error!("this node cannot join the cluster again: {cause}");
                }
                sleep(self.tick()).await;
            }
        }
    }

    /// Whether a lease is over. One that NATS has dropped is written as ended, so that the answer cannot be a stale read.
    pub(super) async fn has_lapsed(&self, key: &str) -> io::Result<bool> {
        loop {
            match self.leases.get::<Address>(key).await? {
                (0, None) if self.leases.swap(key, 0, None::<&Address>).await?.is_none() => {}
                (_, address) => return Ok(address.is_none()),
            }
        }
    }

    /// Ends the lease, so that the names of this node's federations are free at once.
    pub async fn leave(&self) {
        self.is_leaving.store(true, Ordering::Relaxed);
        let lease = self.lease();
        lease.lapse();
        _ = timeout(Duration::from_secs(1), self.leases.change::<Address, _>(&lease.key, Option::take)).await;
    }
}
