//! Threads, sockets and clocks. Nothing here knows HLA.

mod liveness;
mod peer;
mod placement;
mod shard;
mod socket;
mod user;

use std::io;
use std::time::{Duration, SystemTime};

pub use peer::{Peer, Peers};
pub use placement::{Placement, stop_following};
pub use shard::{Shard, Shards, note_input, yield_after_input};
pub use socket::{Socket, is_reset};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, Interval, MissedTickBehavior};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
pub use user::User;
use wshla_api::{Result, exception};
pub use wshla_net::Stream;

/// What federates are told when the server shuts down.
pub const SHUTTING_DOWN: &str = "the server is shutting down";

/// Where a server's tasks run, and how they learn that it shuts down.
#[derive(Clone)]
pub struct Runtime {
    pub shards: Vec<Shard>,
    /// Cancelled when the server starts to shut down.
    pub shutdown: CancellationToken,
    /// The tasks that the server then waits for, because they must tell their federates.
    pub shutdown_tasks: TaskTracker,
}

impl Runtime {
    pub fn new(shards: Vec<Shard>) -> Self {
        Self { shards, shutdown: CancellationToken::new(), shutdown_tasks: TaskTracker::new() }
    }

    /// Starts a task on the caller's shard. It follows the federation that the caller follows.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.shards.iter().find(|shard| shard.is_running()).unwrap_or(&self.shards[0]).spawn_beside_caller(task);
    }
}

/// Runs disk work or parsing away from the shards.
pub async fn run_blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|fault| exception!(RtiInternalError, "{fault}"))?
}

/// Waits for a future, or for ever if there is none.
pub async fn maybe<T>(future: Option<impl Future<Output = T>>) -> T {
    match future {
        Some(future) => future.await,
        None => std::future::pending().await,
    }
}

/// Ticks once in each period, starting after the first.
pub fn every(period: Duration) -> Interval {
    let mut interval = tokio::time::interval_at(Instant::now() + period, period);
    interval.set_missed_tick_behavior(MissedTickBehavior::Delay);
    interval
}

/// Nanoseconds since 1970.
pub fn wall_clock() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64
}

/// Ends a connection whose peer may still be sending, and discards up to so many bytes of that. Closing with input
/// unread would reset the connection, and the peer might never see what it was last told.
pub async fn close_gracefully(mut stream: impl Stream, most: u64) -> io::Result<()> {
    let closing = async {
        stream.shutdown().await?;
        tokio::io::copy(&mut stream.take(most), &mut tokio::io::sink()).await.map(drop)
    };
    tokio::time::timeout(Duration::from_secs(2), closing).await?
}
