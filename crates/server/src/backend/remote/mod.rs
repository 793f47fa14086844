//! Federations on another RTI: a gateway's upstream, or another node of the cluster.
//!
//! An [`Upstream`] is one federate's session there. A federate on the Federate Protocol gets that RTI's handles as they
//! are. For one that uses names, a [`HandleTranslator`] stands between.

mod foms;
mod membership;
mod receive;
mod translator;
mod upstream;

use std::ops::Deref;
use std::sync::Arc;

use foms::RemoteFoms;
use futures_util::future::join;
pub use membership::{Remote, StartedCall};
use tokio::sync::mpsc;
use tokio_util::sync::{CancellationToken, DropGuard};
use translator::HandleTranslator;
use upstream::UpstreamSession;
use wshla_api::extensions::EVOLVED_SETTING;
use wshla_api::*;
use wshla_client::Options;
use wshla_client::generic::PassthroughSession;
use wshla_engine::{Session, Settings};
use wshla_fedpro::link_report::LinkClosure;
use wshla_fedpro::{lazy, link_report};

use super::{Local, SessionHandle};
use crate::runtime::Runtime;
use crate::storage::ModuleLoader;

const NODE_GONE: &str = "the node that had the federation has left the cluster";

/// Where an RTI is, and what it is told at `connect`.
#[derive(Clone)]
pub struct Target {
    pub url: String,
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
}

/// Dropping this ends the session. The RTI then resigns a federate that has not, and reports it as lost.
pub struct Upstream {
    session: Arc<UpstreamSession>,
    translator: Option<Arc<HandleTranslator>>,
    /// Those that the RTI has applied. This server asks for some that the federate has not.
    pub extensions: Extensions,
    _stop: DropGuard,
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
        Arc::new(Self { runtime, limits, modules: Arc::clone(&local.modules), foms: RemoteFoms::default() })
    }

    /// Connects for a federate. The callbacks go to its session here, which is closed if the other is lost.
    pub async fn open(
        self: &Arc<Self>,
        target: Target,
        downstream: &Arc<SessionHandle>,
        Settings { edition, is_lazy, extensions, .. }: Settings,
    ) -> Result<Arc<Upstream>> {
        let Target { url, options, mut configuration, credentials, gone, is_node } = target;
        let opened = gone.run_until_cancelled(PassthroughSession::open(&url, &options)).await;
        let client = opened.ok_or_else(|| exception!(ConnectionFailed, "{NODE_GONE}"))?;
        let session = UpstreamSession::new(client.map_err(|error| error.exception().clone())?, Arc::clone(downstream));
        let translator = || HandleTranslator::new(Arc::clone(self), Arc::clone(&session), edition);
        let (translator, stop) = (downstream.uses_names.then(translator), CancellationToken::new());
        let run = run(Arc::clone(&session), translator.clone(), stop.clone(), gone, is_node);
        self.runtime.spawn(self.runtime.shutdown_tasks.track_future(run));
        let mut upstream = Upstream { session, translator, extensions, _stop: stop.drop_guard() };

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
        let reply = upstream.call(&Call::Connect { configuration: Some(configuration), credentials }).await?;
        upstream.extensions = Extensions::parse(&ConfigurationResult::from_reply(reply).unwrap_or_default().message);
        Ok(Arc::new(upstream))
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
    stop: CancellationToken,
    gone: CancellationToken,
    is_node: bool,
) {
    let (sender, callbacks) = mpsc::unbounded_channel();
    let receive = async {
        let reason = session.receive(translator.is_some().then_some(sender)).await;
        session.end(&reason);
        reason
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
        (reason, ()) = join(receive, translate) => Some(format!("the link to the upstream RTI was lost: {reason}")),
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
