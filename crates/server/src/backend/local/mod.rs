//! The federations that run in this server.

mod execution;
mod recording;
mod recovery;
mod spool;
mod watcher;

use std::collections::BTreeMap;
use std::sync::Arc;

use async_trait::async_trait;
pub use execution::Execution;
use parking_lot::Mutex;
pub use recording::RecordingId;
use recording::Recordings;
pub use recovery::not_resumed;
use tokio::sync::{oneshot, watch};
pub use watcher::{TapItem, Watcher};
use wshla_api::*;
use wshla_engine::{Engine, Filter, Input, Output, SessionInput, Settings, does_not_exist};
use wshla_fom::{Fom, Module};
use wshla_journal::{Journal, Journals};
use wshla_rti::{Federation, JoinRequest};

use super::{Backend, Create, Federate, Identity, Join, Membership};
use crate::auth::Tokens;
use crate::cluster::Claim;
use crate::config::Config;
use crate::registry::Listing;
use crate::runtime::{Runtime, Shard, run_blocking};
use crate::storage::{DataDir, ModuleLoader};

/// The longest name of a federation.
const NAME_BYTES: usize = 1024;

type Executions = BTreeMap<String, Arc<Execution>>;

pub struct Local {
    pub(super) config: Arc<Config>,
    pub(super) runtime: Runtime,
    pub(super) tokens: Arc<Tokens>,
    pub(super) modules: Arc<ModuleLoader>,
    data_dir: Arc<DataDir>,
    pub journals: Arc<Journals>,
    /// Held while a federation is given its journal, so that no name ever has two.
    creating: tokio::sync::Mutex<()>,
    /// Counts the changes to the listings of these federations.
    pub(super) changes: watch::Sender<u64>,
    executions: Mutex<Executions>,
    /// The recorders that wait for a federation to be created.
    recorders: Arc<Recorders>,
    recordings: Recordings,
}

type Recorders = Mutex<Vec<(String, Filter, oneshot::Sender<Result<Watcher>>)>>;

fn attach_recorders(recorders: &Recorders, execution: &Arc<Execution>, config: &Arc<Config>) {
    for (_, filter, sender) in recorders.lock().extract_if(.., |(name, ..)| *name == execution.name) {
        let config = Arc::clone(config);
        execution.run_soon(move |execution| _ = sender.send(Watcher::open(execution, filter, &config.limits)));
    }
}

pub(super) fn already_exists(name: &str) -> Exception {
    exception!(FederationExecutionAlreadyExists, "the federation {name:?} exists; join it instead")
}

/// Refuses an empty or blank name for a new federation. The first release took them, and only a federation of the same
/// name can restore a save, so a name that has saves is still taken.
pub(super) async fn check_not_blank(name: &str, has_saves: impl Future<Output = Result<bool>>) -> Result<()> {
    match !name.trim().is_empty() || has_saves.await? {
        true => Ok(()),
        false => Err(exception!(RtiInternalError, "a federation's name must not be empty or blank, as {name:?} is")),
    }
}

/// Compresses modules on another thread than their federation's.
async fn prepare_to_send(modules: impl Iterator<Item = &Module>) -> Result<()> {
    let unready = Vec::from_iter(modules.filter(|module| !module.is_ready_to_send()).cloned());
    if unready.is_empty() {
        return Ok(());
    }
    run_blocking(move || {
        unready.iter().for_each(Module::prepare_to_send);
        Ok(())
    })
    .await
}

impl Local {
    pub fn new(
        config: Arc<Config>,
        runtime: Runtime,
        tokens: Arc<Tokens>,
        modules: Arc<ModuleLoader>,
        data_dir: Arc<DataDir>,
        journals: Arc<Journals>,
    ) -> Self {
        let (creating, changes, executions, recorders, recordings) = Default::default();
        Self {
            config,
            runtime,
            tokens,
            modules,
            data_dir,
            journals,
            creating,
            changes,
            executions,
            recorders,
            recordings,
        }
    }

    /// Reads the modules of a new federation.
    pub(super) async fn load(&self, create: Create, edition: Edition) -> Result<Federation> {
        let Create { federation: name, modules, mim, time_implementation } = create;
        let time_type = TimeType::named(time_implementation.as_deref().unwrap_or_default())?;
        self.check_can_create(&name)?;
        let loader = Arc::clone(&self.modules);
        let merge = move || Ok(Fom::new(loader.open_mim(mim)?, edition, loader.open(modules, Fom::standard())?)?);
        let fom = run_blocking(merge).await?;
        fom.warnings().iter().for_each(|warning| tracing::debug!(federation = name, "{warning}"));
        let seed = getrandom::u64().map_err(|cause| exception!(RtiInternalError, "no random number: {cause}"))?;
        Ok(Federation::new(name, fom, time_type, self.config.limits.of_federation()).with_seed(seed))
    }

    /// Runs a new federation.
    pub(super) async fn start(&self, federation: Federation, creator: &Federate, claim: Option<Claim>) -> Result<()> {
        let (name, warnings) = (String::from(federation.name()), federation.fom().warnings().len());
        let _creating = self.creating.lock().await;
        self.check_room(&mut self.executions.lock(), &name, false)?;
        let (engine, journals) = (Execution::new_engine(federation, creator.principal()), Arc::clone(&self.journals));
        let (journal, engine) = run_blocking(move || Ok((journals.start(&engine), engine))).await?;
        tracing::info!(federation = name, warnings, "created");
        let mut executions = self.executions.lock();
        let execution = self.run(&mut executions, engine, journal, claim);
        attach_recorders(&self.recorders, &execution, &self.config);
        Ok(())
    }

    /// Runs an engine on the shard that has the fewest.
    fn run(
        &self,
        executions: &mut Executions,
        engine: Engine,
        journal: Option<Journal>,
        claim: Option<Claim>,
    ) -> Arc<Execution> {
        let load =
            |shard: &&Shard| executions.values().filter(|execution| execution.placement.shard().is(shard)).count();
        let shard = self.runtime.shards.iter().min_by_key(load).expect("there is a shard").clone();
        let execution =
            Execution::start(engine, journal, shard, claim, Arc::clone(&self.data_dir), self.changes.clone());
        executions.insert(execution.name.clone(), Arc::clone(&execution));
        execution
    }

    pub(super) fn check_can_create(&self, name: &str) -> Result<()> {
        self.check_room(&mut self.executions.lock(), name, true)
    }

    /// With `may_replace`, a federation that awaits a resume is not in the way.
    fn check_room(&self, executions: &mut Executions, name: &str, may_replace: bool) -> Result<()> {
        executions.retain(|_, execution| !execution.is_over());
        let limit = self.config.limits.federations;
        if name.len() > NAME_BYTES {
            Err(exception!(RtiInternalError, "a federation's name may have {NAME_BYTES} bytes, not {}", name.len()))
        } else if let Some(existing) = executions.get(name) {
            if may_replace && existing.awaits_resume() { Ok(()) } else { Err(already_exists(name)) }
        } else if executions.len() >= limit {
            Err(exception!(RtiInternalError, "this server has its limit of {limit} federations; destroy one first"))
        } else {
            Ok(())
        }
    }

    pub fn find(&self, name: &str) -> Result<Arc<Execution>> {
        let found = self.executions.lock().get(name).filter(|execution| !execution.is_over()).cloned();
        found.ok_or_else(|| does_not_exist(name))
    }

    /// In the order of their names.
    pub fn executions(&self) -> Vec<Arc<Execution>> {
        self.executions.lock().values().filter(|execution| !execution.is_over()).cloned().collect()
    }

    pub(super) fn record(&self, name: &str, filter: Filter) -> oneshot::Receiver<Result<Watcher>> {
        let (executions, (sender, receiver)) = (self.executions.lock(), oneshot::channel());
        self.recorders.lock().push((name.into(), filter, sender));
        self.recorders.lock().retain(|(.., sender)| !sender.is_closed());
        let running = executions.get(name).filter(|found| !found.is_over() && !found.awaits_resume());
        running.inspect(|found| attach_recorders(&self.recorders, found, &self.config));
        receiver
    }
}

#[async_trait]
impl Backend for Local {
    fn local(&self) -> &Local {
        self
    }

    async fn create(&self, federate: &mut Federate, create: Create) -> Result<()> {
        check_not_blank(&create.federation, async { Ok(self.data_dir.has_saves(&create.federation)) }).await?;
        let unresumed = self.wait_for_resume(&create.federation).await;
        let federation = self.load(create, federate.settings.edition).await?;
        if let Some(execution) = unresumed {
            execution.enter().await;
            _ = execution.handle(Input::EndUnlessResumed { reason: recovery::CREATED_ANEW });
            federate.session.enter().await;
        }
        self.start(federation, federate, None).await
    }

    async fn destroy(&self, federate: &mut Federate, federation: String) -> Result<()> {
        self.check_creator(federate.principal(), &federation, "destroy a federation")?;
        let execution = self.find(&federation)?;
        execution.enter().await;
        let destroyed = execution.handle(Input::Destroy).map(drop);
        federate.session.enter().await;
        destroyed?;
        self.executions.lock().retain(|_, execution| !execution.is_over());
        tracing::info!(federation, "destroyed");
        Ok(())
    }

    async fn join(&self, federate: &mut Federate, join: Join) -> Result<(Reply, Membership)> {
        let Join { name, federate_type, federation, modules, request, id } = join;
        if self.wait_for_resume(&federation).await.is_some() {
            return Err(not_resumed(&federation));
        }
        let (execution, denied) = (self.find(&federation)?, self.denied(federate.principal(), &federation));
        let fom = execution.summary()?.fom;
        let modules = self.modules.read(modules, Arc::clone(&fom)).await?;
        let Settings { edition, extensions, .. } = federate.settings;
        if extensions.fom_modules {
            prepare_to_send(fom.mim().into_iter().chain(fom.modules()).chain(&modules)).await?;
        }
        let joiner = JoinRequest { name, federate_type, edition, extensions, modules };
        if federate.session.is_in(&execution) {
            execution.enter().await;
        } else {
            if execution.placement.is_isolated() {
                // The session leaves its former federation first, while this task is still on that one's shard.
                federate.session.move_to(None);
                execution.enter().await;
            }
            federate.session.move_to(Some(&execution));
        }
        let principal = federate.principal().id.clone();
        let join = wshla_engine::JoinInput { joiner, origin: federate.origin, principal, denied, request, id };
        let Output::Reply(reply) = federate.session.handle(SessionInput::Join(join.into()))? else { unreachable!() };
        Ok((reply, Membership::new(federate, federation, None)))
    }

    async fn list_members(&self, _: &mut Federate, federation: String) -> Result<Callback> {
        let members = self.find(&federation).and_then(|found| found.summary()).map(|summary| summary.members.to_vec());
        Ok(match members {
            Ok(members) => Callback::ReportFederationExecutionMembers { federation, members },
            Err(_) => Callback::ReportFederationExecutionDoesNotExist { federation },
        })
    }

    async fn listings(&self, _: &Identity) -> Result<Vec<Listing>> {
        Ok(self.executions().iter().filter_map(|execution| execution.listing().ok()).collect())
    }
}
