//! The federations of one server, and what they keep on disk.

mod execution;
mod membership;
mod modules;
mod node;
mod seats;
mod secrets;
mod store;
mod tap;
mod watcher;

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

pub use execution::Execution;
pub use membership::Membership;
pub use node::unreached;
use parking_lot::Mutex;
pub use seats::Tally;
pub use secrets::{hex, random_hex, sha256_hex};
pub use store::{Library, Store};
pub use tap::{Batch, Interest, Only, wall_clock};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
pub use watcher::{TapItem, Watcher};
use wshla_api::*;
use wshla_fom::Fom;
use wshla_rti::Federation;

use crate::access::{Pass, Role, Tokens};
use crate::cluster::Cluster;
use crate::net::{Peers, Shard, Shards};
use crate::registry::Board;
use crate::upstream::Gateway;
use crate::{Config, Error};

/// The longest name of a federation.
const NAME_BYTES: usize = 1024;
/// How long a closing server waits for its last words to be written.
const FAREWELL: Duration = Duration::from_secs(2);

pub struct Host {
    pub config: Config,
    pub shards: Vec<Shard>,
    pub store: Arc<Store>,
    pub tokens: Tokens,
    pub peers: Arc<Peers>,
    pub gateway: Option<Gateway>,
    pub cluster: Option<Arc<Cluster>>,
    pub board: Board,
    /// Cancelled when the server starts to close.
    pub closing: CancellationToken,
    /// The tasks that have something to tell their federates when it does.
    pub speakers: TaskTracker,
    /// Counts the changes to what the registry says of this server's federations.
    pub changes: watch::Sender<u64>,
    executions: Mutex<BTreeMap<String, Arc<Execution>>>,
    recorders: Mutex<watcher::Recorders>,
    /// Held while a federation is created, or its name is given up. It has the revisions that the cluster's listings show.
    claims: tokio::sync::Mutex<BTreeMap<String, u64>>,
    foreign_foms: Mutex<modules::ForeignFoms>,
}

/// Runs disk work or parsing away from the shards.
pub async fn aside<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|fault| exception!(RtiInternalError, "{fault}"))?
}

impl Host {
    pub fn open(
        mut config: Config,
        shards: Vec<Shard>,
        address: SocketAddr,
    ) -> Result<(Arc<Self>, Option<Shards>), Error> {
        if let Some(path) = &mut config.fom_dir {
            *path = path.canonicalize().map_err(|cause| Error::File { path: path.clone(), cause })?;
        }
        let gateway =
            config.upstream.as_ref().map(|url| Gateway::new(url, &config)).transpose().map_err(Error::Setting)?;
        let store = Arc::new(Store::open(config.data_dir.as_deref())?);
        let joined = config.cluster.is_some().then(|| Cluster::join(&config, address, &store));
        let (cluster, thread) = joined.transpose().map_err(Error::Cluster)?.unzip();
        let tokens = Tokens::open(Arc::clone(&store), cluster.clone());
        let tokens = tokens.map_err(|cause| Error::File { path: store.path(""), cause })?;
        let (peers, board) = (Peers::new(&config.limits), Board::new(cluster.clone(), config.limits.listings));
        let (closing, speakers, executions, recorders, changes, claims, foreign_foms) = Default::default();
        let host = Arc::new(Self {
            config,
            shards,
            store,
            tokens,
            peers,
            gateway,
            cluster,
            board,
            closing,
            speakers,
            changes,
            executions,
            recorders,
            claims,
            foreign_foms,
        });
        if host.cluster.is_some() {
            host.shards[0].spawn(Arc::clone(&host).keep_in_step());
        }
        Ok((host, thread))
    }

    /// Whether a federate's federation can be on another RTI.
    pub fn relays(&self) -> bool {
        self.cluster.is_some() || self.gateway.is_some()
    }

    pub fn library(&self) -> &dyn Library {
        self.cluster.as_ref().map_or(&*self.store, |cluster| cluster)
    }

    /// A secret name for a session or a tunnel. In a cluster, its start says which node has made it.
    pub fn session_id(&self) -> io::Result<u128> {
        let mut id = [0; 16];
        getrandom::fill(&mut id).map_err(io::Error::other)?;
        self.cluster.iter().for_each(|cluster| id[..4].copy_from_slice(&cluster.tag.to_be_bytes()));
        Ok(u128::from_be_bytes(id))
    }

    /// Destroying, describing, saving and restoring are for an admin, and for the token that created the federation.
    pub fn check_steward(&self, pass: &Pass, federation: &str, action: &str) -> Result<()> {
        pass.check(Role::Federate, Some(federation), action)?;
        match &self.gateway {
            // Standard services cannot tell a federation from a later one of the same name.
            Some(_) => pass.check(Role::Admin, Some(federation), &format!("{action} through a gateway")),
            None if self.find(federation)?.creator == pass.id => Ok(()),
            None => pass.check(Role::Admin, Some(federation), &format!("{action} that another token created")),
        }
    }

    pub fn this_shard(&self) -> &Shard {
        self.shards.iter().find(|shard| shard.is_running()).unwrap_or(&self.shards[0])
    }

    pub async fn create(
        self: &Arc<Self>,
        name: String,
        modules: Vec<FomModule>,
        mim: Option<FomModule>,
        time_type: TimeType,
        edition: Edition,
        creator: String,
    ) -> Result<()> {
        self.check_room(&mut self.executions.lock(), &name)?;
        let host = Arc::clone(self);
        let fom = aside(move || Ok(Fom::new(host.open_mim(mim)?, edition, host.open_modules(modules)?)?)).await?;
        let turn = self.claims.lock().await;
        self.check_room(&mut self.executions.lock(), &name)?;
        let claim = self.claim(&name).await?;
        fom.warnings().iter().for_each(|warning| tracing::debug!(federation = name, "{warning}"));
        tracing::info!(federation = name, warnings = fom.warnings().len(), "created");
        let federation = Federation::new(name.clone(), fom, time_type, self.config.limits.of_federation());
        {
            let mut executions = self.executions.lock();
            let load = |shard: &&Shard| executions.values().filter(|execution| execution.shard.is(shard)).count();
            let shard = self.shards.iter().min_by_key(load).expect("there is a shard").clone();
            let execution = Execution::start(federation, creator, shard, self, claim);
            self.attach_recorders(&execution);
            executions.insert(name, execution);
        }
        drop(turn);
        self.announce().await;
        Ok(())
    }

    fn check_room(&self, executions: &mut BTreeMap<String, Arc<Execution>>, name: &str) -> Result<()> {
        executions.retain(|_, execution| !execution.is_over());
        let limit = self.config.limits.federations;
        if name.len() > NAME_BYTES {
            Err(exception!(RtiInternalError, "a federation's name may have {NAME_BYTES} bytes, not {}", name.len()))
        } else if executions.contains_key(name) {
            Err(exists(name))
        } else if executions.len() >= limit {
            Err(exception!(RtiInternalError, "this server has its limit of {limit} federations; destroy one first"))
        } else {
            Ok(())
        }
    }

    pub async fn destroy(&self, name: &str) -> Result<()> {
        self.find(name)?.destroy()?;
        self.executions.lock().retain(|_, execution| !execution.is_over());
        tracing::info!(federation = name, "destroyed");
        self.announce().await;
        Ok(())
    }

    pub fn find(&self, name: &str) -> Result<Arc<Execution>> {
        let found = self.executions.lock().get(name).filter(|execution| !execution.is_over()).cloned();
        found.ok_or_else(|| match self.gateway {
            Some(_) => exception!(RtiInternalError, "this server is a gateway; only its upstream RTI can do that"),
            None => does_not_exist(name),
        })
    }

    /// In the order of their names.
    pub fn executions(&self) -> Vec<Arc<Execution>> {
        self.executions.lock().values().filter(|execution| !execution.is_over()).cloned().collect()
    }

    /// Finishes the saves that are being written, and then tells every federate.
    pub async fn close(&self) {
        self.store.finish().await;
        self.executions().iter().for_each(|execution| execution.end(CLOSING));
        self.closing.cancel();
        self.gateway.iter().for_each(Gateway::close);
        if let Some(cluster) = &self.cluster {
            cluster.leave().await;
        }
        self.speakers.close();
        _ = tokio::time::timeout(FAREWELL, self.speakers.wait()).await;
    }
}

/// What federates are told when the server closes.
pub const CLOSING: &str = "the server is shutting down";

fn exists(name: &str) -> Exception {
    exception!(FederationExecutionAlreadyExists, "the federation {name:?} exists; join it instead")
}

pub fn does_not_exist(name: &str) -> Exception {
    exception!(FederationExecutionDoesNotExist, "there is no federation {name:?}; create it first")
}
