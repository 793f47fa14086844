//! Federations on another RTI: a gateway's upstream, or another node of the cluster.
//!
//! An [`Upstream`] is one federate's session there. A federate on the Federate Protocol gets that RTI's handles as they
//! are. For one that uses names, a [`HandleTranslator`] stands between.

mod adapter;
mod foms;
mod given;
mod membership;
mod module_files;
mod receive;
mod translator;
mod upstream;

use std::ops::Deref;
use std::sync::Arc;

use adapter::Adapter;
pub use adapter::VendorLibrary;
use foms::RemoteFoms;
use futures_util::future::{OptionFuture, join};
use given::{GivenByFederation, GivenModules};
pub use membership::{Remote, StartedCall};
use module_files::ModuleFiles;
use parking_lot::Mutex;
use tokio::sync::mpsc;
use tokio_util::sync::{CancellationToken, DropGuard};
use translator::{HandleTranslator, standard_fom};
use upstream::UpstreamSession;
use wshla_api::extensions::EVOLVED_SETTING;
use wshla_api::*;
use wshla_client::Options;
use wshla_client::generic::PassthroughSession;
use wshla_engine::{Session, Settings};
use wshla_fedpro::link_report::LinkClosure;
use wshla_fedpro::{lazy, link_report};
use wshla_fom::{Fom, Module};

use super::{Local, SessionHandle};
use crate::runtime::{Runtime, run_blocking};
use crate::storage::ModuleLoader;

const NODE_GONE: &str = "the node that had the federation has left the cluster";

#[derive(Clone)]
pub enum Location {
    Url(String),
    Library(Arc<VendorLibrary>),
}

/// Where an RTI is, and what it is told at `connect`.
#[derive(Clone)]
pub struct Target {
    pub location: Location,
    pub options: Options,
    pub configuration: RtiConfiguration,
    pub credentials: Option<Credentials>,
    /// Cancelled once the RTI is known to be gone for good.
    pub gone: CancellationToken,
    /// The RTI is another node of the cluster.
    pub is_node: bool,
}

/// Opens sessions with other RTIs.
pub struct Connector {
    runtime: Runtime,
    limits: wshla_engine::Limits,
    modules: Arc<ModuleLoader>,
    pub foms: RemoteFoms,
    pub given: GivenByFederation,
}

/// Dropping this ends the session. The RTI then resigns a federate that has not, and reports it as lost.
pub struct Upstream {
    session: Arc<UpstreamSession>,
    translator: Option<Arc<HandleTranslator>>,
    /// Those that the RTI has applied. This server asks for some that the federate has not.
    pub extensions: Extensions,
    /// The RTI is behind an adapter.
    takes_files: bool,
    /// Keeps the modules of the federations that this session has created or joined.
    given: Mutex<foldhash::HashMap<String, Arc<GivenModules>>>,
    _stop: DropGuard,
}

/// The modules of a create or a join, as an RTI takes them.
pub struct SentModules {
    pub modules: Vec<FomModule>,
    /// For an RTI that takes files: the modules, which had to be read for that, and the files.
    written: Option<(Vec<Module>, ModuleFiles)>,
}

impl Deref for Upstream {
    type Target = UpstreamSession;

    fn deref(&self) -> &UpstreamSession {
        &self.session
    }
}

impl Upstream {
    pub fn note_created(&self, modules: Vec<FomModule>) {
        self.translator.as_ref().inspect(|translator| translator.note_created(modules));
    }
}

impl Connector {
    pub fn new(local: &Local) -> Arc<Self> {
        let (runtime, limits) = (local.runtime.clone(), local.config.limits.of_session());
        Arc::new(Self {
            runtime,
            limits,
            modules: Arc::clone(&local.modules),
            foms: RemoteFoms::default(),
            given: GivenByFederation::default(),
        })
    }

    /// Connects for a federate. The callbacks go to its session here, which is closed if the other is lost.
    pub async fn open(
        self: &Arc<Self>,
        target: Target,
        downstream: &Arc<SessionHandle>,
        Settings { edition, is_lazy, extensions, .. }: Settings,
    ) -> Result<Arc<Upstream>> {
        let Target { location, options, mut configuration, credentials, gone, is_node } = target;
        let (client, adapter) = match location {
            Location::Url(url) => {
                let opened = gone.run_until_cancelled(PassthroughSession::open(&url, &options)).await;
                let client = opened.ok_or_else(|| exception!(ConnectionFailed, "{NODE_GONE}"))?;
                (client.map_err(|error| error.exception().clone())?, None)
            }
            Location::Library(library) => {
                configuration.address.clone_from(&library.settings);
                library.open(&self.runtime, options).await.map(|(client, adapter)| (client, Some(adapter)))?
            }
        };
        let session = UpstreamSession::new(client, Arc::clone(downstream), adapter.is_some());
        let translator = || HandleTranslator::new(Arc::clone(self), Arc::clone(&session), edition);
        let (translator, stop) = (downstream.uses_names.then(translator), CancellationToken::new());
        let run = run(Arc::clone(&session), translator.clone(), adapter.clone(), stop.clone(), gone, is_node);
        self.runtime.spawn(self.runtime.shutdown_tasks.track_future(run));
        let (takes_files, given) = (adapter.is_some(), Mutex::default());
        let mut upstream = Upstream { session, translator, extensions, takes_files, given, _stop: stop.drop_guard() };

        let own = [
            (edition == Edition::Evolved, EVOLVED_SETTING),
            (is_lazy || downstream.uses_names, lazy::SETTING),
            (true, link_report::SETTING),
        ];
        let given = configuration.settings.lines().filter(|line| !line.is_empty());
        let lines = given.chain(own.iter().filter(|(holds, _)| *holds).map(|(_, line)| *line)).map(String::from);
        let fom_modules = extensions.fom_modules || downstream.uses_names;
        let wanted = Extensions { fom_names: true, fom_modules, ..extensions };
        configuration.settings = Vec::from_iter(lines.chain(wanted.settings())).join("\n");
        let reply =
            match (upstream.call(&Call::Connect { configuration: Some(configuration), credentials }).await, adapter) {
                (Err(refusal), Some(adapter)) if refusal.kind() == ExceptionKind::NotConnected => {
                    return Err(adapter.explain(refusal).await);
                }
                (reply, _) => reply?,
            };
        upstream.extensions = Extensions::parse(&ConfigurationResult::from_reply(reply).unwrap_or_default().message);
        Ok(Arc::new(upstream))
    }

    pub async fn prepare_modules(&self, upstream: &Upstream, modules: Vec<FomModule>) -> Result<SentModules> {
        self.prepare(upstream, modules, |loader, modules| Ok(loader.open(modules, Fom::standard())?)).await
    }

    pub async fn prepare_mim(&self, upstream: &Upstream, mim: Option<FomModule>) -> Result<SentModules> {
        self.prepare(upstream, Vec::from_iter(mim), |loader, mut mim| Ok(Vec::from_iter(loader.open_mim(mim.pop())?)))
            .await
    }

    /// An adapter gets only files that this server has written, so that no federate can have another one opened.
    async fn prepare(
        &self,
        upstream: &Upstream,
        modules: Vec<FomModule>,
        read: fn(&ModuleLoader, Vec<FomModule>) -> Result<Vec<Module>>,
    ) -> Result<SentModules> {
        if !upstream.takes_files || modules.is_empty() {
            return Ok(SentModules { modules: self.modules.for_upstream(modules).await?, written: None });
        }
        let loader = Arc::clone(&self.modules);
        run_blocking(move || {
            let read = read(&loader, modules)?;
            let files = ModuleFiles::write(&read)?;
            Ok(SentModules { modules: files.paths.clone(), written: Some((read, files)) })
        })
        .await
    }

    /// Reads the modules whose content is known.
    async fn read_sent(&self, sent: &SentModules) -> Vec<Module> {
        if let Some((modules, _)) = &sent.written {
            return modules.clone();
        }
        let contents = sent.modules.iter().filter(|module| !matches!(module, FomModule::Designator(_)));
        self.modules.read(contents.cloned().collect(), standard_fom()).await.unwrap_or_default()
    }

    /// Notes the modules of a create or a join that has succeeded, unless the RTI would send them on request.
    pub async fn note_given(&self, upstream: &Upstream, federation: &str, sent: &SentModules) {
        if !upstream.extensions.fom_modules {
            let given = self.given.of(federation);
            given.add(self.read_sent(sent).await);
            upstream.given.lock().insert(federation.into(), given);
        }
    }

    /// Call this when a federation is known to have ended.
    pub fn forget_given(&self, upstream: &Upstream, federation: &str) {
        self.given.forget(federation);
        upstream.given.lock().remove(federation);
    }

    /// Connects for the server's own calls, with no federate behind.
    pub async fn open_control(self: &Arc<Self>, target: Target) -> Result<Arc<Upstream>> {
        self.open(target, &SessionHandle::new(Session::for_names(self.limits)), Settings::default()).await
    }
}

/// Serves a session with another RTI until either side ends.
async fn run(
    session: Arc<UpstreamSession>,
    translator: Option<Arc<HandleTranslator>>,
    adapter: Option<Adapter>,
    stop: CancellationToken,
    gone: CancellationToken,
    is_node: bool,
) {
    let (sender, callbacks) = mpsc::unbounded_channel();
    let receive = async {
        let reason = session.receive(translator.is_some().then_some(sender)).await;
        let failure = OptionFuture::from(adapter.as_ref().map(Adapter::failure)).await.flatten();
        session.end(failure.as_ref().unwrap_or(&reason));
        failure.unwrap_or_else(|| format!("the link to the upstream RTI was lost: {reason}"))
    };
    let translate = async {
        if let Some(translator) = &translator {
            translator.run(callbacks).await;
        }
    };
    let write = async {
        loop {
            session.unwritten.notified().await;
            session.write();
        }
    };
    let downstream = &session.downstream;
    let report_link = async {
        let (mut reported, closure) = (None, |session: &Session| session.closed_link().map(|link| link.closure));
        loop {
            downstream.wait_until(|session| session.is_closed() || closure(session) != reported).await;
            let Some(now) = downstream.read(|session| (!session.is_closed()).then(|| closure(session))) else {
                return downstream.read(|session| session.close_reason().map(String::from));
            };
            reported = now;
            // A gateway's federates may share one upstream token, so only the gateway can tell who may replace one.
            session.client.report_link(now.map(|it| LinkClosure { is_by_peer: it.is_by_peer && is_node, ..it }));
            session.write();
        }
    };
    let loss = tokio::select! {
        biased;
        () = stop.cancelled() => None,
        () = write => None,
        (reason, ()) = join(receive, translate) => Some(reason),
        () = gone.cancelled() => Some(NODE_GONE.into()),
        close_reason = report_link => close_reason,
    };
    translator.iter().for_each(|translator| translator.stop());
    session.end(loss.as_deref().unwrap_or("it has resigned"));
    loss.filter(|_| !session.state.lock().is_terminating).inspect(|reason| downstream.close(reason));
    if !session.is_member() {
        _ = session.client.send(&Call::Disconnect {});
    }
    session.client.close().await;
}
