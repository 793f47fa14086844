//! The parts of a running server that requests need, put together from its settings.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;
use wshla_engine::Input;
use wshla_journal::Journals;

use crate::auth::{TokenFile, TokenStore, Tokens, tls};
use crate::backend::{Backend, ClusterNode, Gateway, Local};
use crate::cluster::Cluster;
use crate::config::Config;
use crate::error::Error;
use crate::registry::RegistryStore;
use crate::runtime::{Peers, Runtime, SHUTTING_DOWN, Shards};
use crate::storage::{DataDir, Library, ModuleLoader};

/// How long a server that shuts down waits for its last messages to be written.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(2);

/// The folder in the data directory.
pub const JOURNALS: &str = "journals";

pub struct ServerState {
    pub config: Arc<Config>,
    pub runtime: Runtime,
    pub peers: Arc<Peers>,
    pub data_dir: Arc<DataDir>,
    pub modules: Arc<ModuleLoader>,
    pub tokens: Arc<Tokens>,
    pub authority: tls::Authority,
    pub registry: RegistryStore,
    pub backend: Arc<dyn Backend>,
    /// Cancelled once the server has been suspended, and has only to shut down.
    pub suspended: CancellationToken,
}

impl ServerState {
    /// This is the one place that chooses between a local server, a gateway and a node. A node also gets the thread that
    /// keeps it in its cluster.
    pub fn open(
        mut config: Config,
        runtime: Runtime,
        data_dir: DataDir,
        address: SocketAddr,
    ) -> Result<(Arc<Self>, Option<Shards>), Error> {
        let unusable = |path: PathBuf| move |cause| Error::File { path, cause };
        if let Some(path) = &mut config.fom_dir {
            *path = path.canonicalize().map_err(unusable(path.clone()))?;
        }
        let (data_dir, config) = (Arc::new(data_dir), Arc::new(config));
        let joined = config.cluster.is_some().then(|| Cluster::join(&config, address, &data_dir));
        let (cluster, cluster_thread) = joined.transpose().map_err(Error::Cluster)?.unzip();
        let (token_store, library, authority): (Box<dyn TokenStore>, Box<dyn Library>, _) = match &cluster {
            Some(cluster) => {
                let authority = tls::Authority::of_cluster(cluster.secrets.authority_key.clone());
                (Box::new(Arc::clone(cluster)), Box::new(Arc::clone(cluster)), authority)
            }
            None => {
                let tokens = TokenFile::open(Arc::clone(&data_dir)).map_err(unusable(data_dir.path("")))?;
                (Box::new(tokens), Box::new(Arc::clone(&data_dir)), tls::Authority::default())
            }
        };
        let (tokens, modules) = (Tokens::new(token_store), ModuleLoader::new(Arc::clone(&config), library));
        let journals = Journals::new(data_dir.path(JOURNALS), config.journal_mode()).map_err(Error::Thread)?;
        let peers = Peers::new(&config.limits, Arc::clone(&journals.gate));
        let local =
            Local::new(config.clone(), runtime.clone(), tokens.clone(), modules.clone(), data_dir.clone(), journals);
        let backend: Arc<dyn Backend> = match &cluster {
            Some(cluster) => ClusterNode::start(local, Arc::clone(cluster)),
            None if config.is_gateway() => Arc::new(Gateway::new(local).map_err(Error::Setting)?),
            None => Arc::new(local),
        };
        let (registry, suspended) = (RegistryStore::new(cluster, config.limits.listings), CancellationToken::new());
        let state = Self { config, runtime, peers, data_dir, modules, tokens, authority, registry, backend, suspended };
        Ok((Arc::new(state), cluster_thread))
    }

    /// Leaves the federations to the next start, and gives their number. If it fails, they go on here. This blocks.
    pub fn suspend(&self) -> Result<usize, Error> {
        let count = self.backend.local().suspend().map_err(Error::Suspend)?;
        tracing::info!(federations = count, "suspended");
        self.suspended.cancel();
        Ok(count)
    }

    /// Finishes the saves that are being written, and then tells every federate, unless the server has been suspended.
    pub async fn shut_down(&self) {
        self.data_dir.finish().await;
        for execution in self.backend.local().executions() {
            _ = execution.handle(Input::End { reason: SHUTTING_DOWN });
        }
        self.runtime.shutdown.cancel();
        self.backend.close().await;
        self.runtime.shutdown_tasks.close();
        _ = tokio::time::timeout(SHUTDOWN_TIMEOUT, self.runtime.shutdown_tasks.wait()).await;
        self.backend.local().journals.finish();
    }
}
