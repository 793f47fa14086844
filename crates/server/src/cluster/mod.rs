//! Several servers that act as one, on NATS JetStream.
//!
//! NATS decides everything that the nodes must agree on, by compare-and-swap on one key. No federation's traffic goes
//! through it: nodes reach each other on their own ports.

mod bucket;
mod lease;
mod library;
mod nodes;
mod objects;
mod placement;
mod streams;
mod tokens;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub use bucket::Bucket;
pub use lease::{LAPSED, Lease};
pub use nodes::{ForwardedIdentity, Node};
use objects::Objects;
use parking_lot::Mutex;
pub use placement::Claim;
use serde::{Deserialize, Serialize};
use streams::Streams;

use crate::auth::tls;
use crate::config::Config;
use crate::runtime::{Shard, Shards};
use crate::storage::{DataDir, random_hex};

/// The version of the format of all that the buckets hold.
const VERSION: u32 = 1;
/// How long a new node waits for NATS to be ready.
const START_TIMEOUT: Duration = Duration::from_secs(30);
/// How long a deleted key is remembered. A node that has missed so much has lost its lease, and reads all anew.
const TOMBSTONE_AGE: Duration = Duration::from_secs(900);

pub struct Cluster {
    /// Tells this process from the other nodes. It is the start of its sessions' ids.
    pub tag: u32,
    /// Which node has each federation, the listings, tokens and the FOM library's names.
    pub state: Bucket,
    /// What others have published to the registry.
    pub registry: Bucket,
    pub secrets: Secrets,
    leases: Bucket,
    objects: Objects,
    /// How long NATS keeps a lease that is not renewed.
    term: Duration,
    address: String,
    /// How this node connects to the others.
    pub network: wshla_net::Network,
    lease: Mutex<Arc<Lease>>,
    is_leaving: AtomicBool,
    /// The other nodes.
    nodes: Mutex<Vec<Arc<Node>>>,
    shard: Shard,
}

/// The first node generates these, and the others read them.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Secrets {
    version: u32,
    /// Nodes show it to each other.
    password: String,
    /// The key of the certificate authority, as PEM.
    pub authority_key: String,
}

fn failed(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("NATS: {cause}"))
}

/// Waits for a task. Unlike `block_on`, this is allowed on any thread.
fn block<T: Send + 'static>(
    shard: &Shard,
    work: impl Future<Output = io::Result<T>> + Send + 'static,
) -> io::Result<T> {
    let (sender, done) = std::sync::mpsc::channel();
    shard.spawn(async move { _ = sender.send(work.await) });
    done.recv().map_err(io::Error::other)?
}

impl Cluster {
    /// Joins the cluster. It gets a thread of its own, so that a busy federation cannot cost the node its lease.
    pub fn join(config: &Config, listening: SocketAddr, data_dir: &Arc<DataDir>) -> io::Result<(Arc<Self>, Shards)> {
        let thread = Shards::start(NonZeroUsize::MIN)?;
        let shard = thread.all()[0].clone();
        let cluster = block(&shard, Self::connect(config.clone(), listening, Arc::clone(data_dir), shard.clone()))?;
        shard.spawn(Arc::clone(&cluster).renew_lease_forever());
        shard.spawn(Arc::clone(&cluster).follow());
        Ok((cluster, thread))
    }

    async fn connect(
        config: Config,
        listening: SocketAddr,
        data_dir: Arc<DataDir>,
        shard: Shard,
    ) -> io::Result<Arc<Self>> {
        let streams = Arc::new(Streams::connect(&config).await?);
        let about = streams.context.client().server_info();
        let is_far = about.client_ip.parse().is_ok_and(|seen: IpAddr| !seen.is_loopback());
        if is_far && listening.ip().is_loopback() && config.advertise.is_none() {
            return Err(io::Error::other(
                "nodes on other machines cannot reach a loopback address; give --listen or --advertise",
            ));
        }
        // A new stream answers nothing until it has a leader.
        let start = Instant::now();
        loop {
            match Self::open(&streams, &config, listening, &data_dir, shard.clone()).await {
                Err(cause) if start.elapsed() < START_TIMEOUT && cause.kind() != io::ErrorKind::Unsupported => {
                    tracing::warn!("the cluster is not ready: {cause}");
                    tokio::time::sleep(Duration::from_millis(500)).await;
                }
                outcome => return outcome,
            }
        }
    }

    async fn open(
        streams: &Arc<Streams>,
        config: &Config,
        listening: SocketAddr,
        data_dir: &DataDir,
        shard: Shard,
    ) -> io::Result<Arc<Self>> {
        let about = streams.context.client().server_info();
        let bucket = |name, age| Bucket::open(streams, name, age);
        let (state, registry) =
            (bucket("wshla-state", Duration::ZERO).await?, bucket("wshla-board", TOMBSTONE_AGE).await?);
        let leases = bucket("wshla-leases", config.lease).await?;
        if leases.age() != config.lease {
            tracing::warn!("the cluster's first node has set its lease to {:?}, which holds for all", leases.age());
        }
        let objects = Objects::open(streams).await?;
        let secrets = secrets(&state).await?;
        tls::write_authority(data_dir, tls::CLUSTER_AUTHORITY, &secrets.authority_key).map_err(failed)?;
        let (ca, server_name) = (Some(data_dir.path(tls::CLUSTER_AUTHORITY)), Some(tls::NODE_NAME.into()));
        let address = config.advertise.clone().unwrap_or_else(|| match about.client_ip.parse::<IpAddr>() {
            _ if !listening.ip().is_unspecified() => listening.to_string(),
            Ok(seen) if !seen.is_loopback() => SocketAddr::new(seen, listening.port()).to_string(),
            _ => format!("{}:{}", gethostname::gethostname().to_string_lossy(), listening.port()),
        });
        let cluster = Arc::new(Self {
            tag: getrandom::u32().map_err(io::Error::other)?,
            term: leases.age(),
            network: wshla_net::Network { ca, server_name, proxy: None },
            lease: Mutex::default(),
            is_leaving: false.into(),
            nodes: Mutex::default(),
            state,
            registry,
            secrets,
            leases,
            objects,
            address,
            shard,
        });
        cluster.take_lease().await?;
        for stream in
            [cluster.state.stream(), cluster.registry.stream(), cluster.leases.stream(), &cluster.objects.stream]
        {
            let (streams, stream) = (Arc::clone(streams), stream.clone());
            cluster.shard.spawn(async move { streams.add_replica(&stream).await });
        }
        Ok(cluster)
    }

    /// Runs a future on the cluster's thread. This blocks.
    pub fn block<T: Send + 'static, F: Future<Output = io::Result<T>> + Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(Arc<Self>) -> F,
    ) -> io::Result<T> {
        block(&self.shard, work(Arc::clone(self)))
    }

    /// How often the lease is renewed, and the buckets are read.
    pub fn tick(&self) -> Duration {
        (self.term / 10).min(Duration::from_secs(1))
    }

    async fn follow(self: Arc<Self>) {
        loop {
            tokio::time::sleep(self.tick()).await;
            let round = async {
                for bucket in [&self.state, &self.registry, &self.leases] {
                    bucket.catch_up().await?;
                    bucket.sweep(TOMBSTONE_AGE).await?;
                }
                self.review_nodes().await
            };
            _ = round.await.inspect_err(|cause| tracing::debug!("{cause}"));
        }
    }
}

async fn secrets(state: &Bucket) -> io::Result<Secrets> {
    loop {
        match state.get::<Secrets>("secrets").await? {
            (_, Some(secrets @ Secrets { version: VERSION, .. })) => return Ok(secrets),
            (_, Some(Secrets { version, .. })) => {
                return Err(io::Error::new(
                    io::ErrorKind::Unsupported,
                    format!("a later wshla uses it, in format {version}"),
                ));
            }
            (revision, None) => {
                let secrets =
                    Secrets { version: VERSION, password: random_hex::<32>()?, authority_key: tls::new_key()? };
                state.swap("secrets", revision, Some(&secrets)).await?;
            }
        }
    }
}
