//! Another RTI behind a proxy: a gateway's upstream, or the node of a cluster that has the federation.
//!
//! An [`Upstream`] is one federate's session there. A federate on the Federate Protocol gets that RTI's handles as they
//! are. For one that reads names, an [`Interpreter`] stands between.

mod dictionary;
mod gateway;
mod interpreter;
mod link;
mod pump;
mod translation;

use std::ops::Deref;
use std::sync::Arc;

pub use dictionary::Section;
use futures_util::future::join;
pub use gateway::Gateway;
pub use interpreter::{Glossary, Interpreter};
pub use link::{Link, Ticket};
use tokio::sync::mpsc;
use tokio_util::sync::{CancellationToken, DropGuard};
use wshla_api::*;
use wshla_client::Options;
use wshla_client::generic::PassthroughSession;
use wshla_fedpro::lazy;
use wshla_net::Route;

use crate::host::Host;
use crate::proxy::{EVOLVED_SETTING, Mailbox, Reader};

/// Where an RTI is, and what it is told at `connect`.
#[derive(Clone)]
pub struct Target {
    pub url: String,
    pub options: Options,
    pub configuration: RtiConfiguration,
    pub credentials: Option<Credentials>,
    /// Cancelled once it is known to be gone for good.
    pub gone: CancellationToken,
    /// For a node of the cluster, the way to its JSON API and the voucher for that.
    pub node: Option<(Route, String)>,
}

/// Dropping this ends the session. The RTI then resigns a federate that has not, and reports it as lost.
pub struct Upstream {
    link: Arc<Link>,
    pub interpreter: Option<Arc<Interpreter>>,
    _stop: DropGuard,
}

impl Deref for Upstream {
    type Target = Link;

    fn deref(&self) -> &Link {
        &self.link
    }
}

impl Upstream {
    /// Connects. The callbacks go to the mailbox, which closes if the session is lost.
    pub async fn open(
        host: &Arc<Host>,
        target: Target,
        mailbox: &Arc<Mailbox>,
        edition: Edition,
        is_lazy: bool,
    ) -> Result<Arc<Self>> {
        let Target { url, options, mut configuration, credentials, gone, node } = target;
        let opened = gone.run_until_cancelled(PassthroughSession::open(&url, &options)).await;
        let conduit = opened.ok_or_else(|| exception!(ConnectionFailed, "{GONE}"))?;
        let link = Link::new(conduit.map_err(|error| error.exception().clone())?, Arc::clone(mailbox));
        let reads_names = mailbox.reader == Reader::Letters;
        let interpreter = reads_names.then(|| Interpreter::new(Arc::clone(host), Arc::clone(&link), edition, node));
        let stop = CancellationToken::new();
        let run = run(Arc::clone(&link), interpreter.clone(), stop.clone(), gone);
        host.this_shard().spawn(host.speakers.track_future(run));
        let upstream = Arc::new(Self { link, interpreter, _stop: stop.drop_guard() });

        let own = [(edition == Edition::Evolved, EVOLVED_SETTING), (is_lazy || reads_names, lazy::SETTING)];
        let given = configuration.settings.lines().filter(|line| !line.is_empty());
        configuration.settings =
            Vec::from_iter(given.chain(own.iter().filter(|(holds, _)| *holds).map(|(_, line)| *line))).join("\n");
        upstream.ask(&Call::Connect { configuration: Some(configuration), credentials }).await?;
        Ok(upstream)
    }

    /// A session that no federate stands behind.
    pub async fn open_aside(host: &Arc<Host>, target: Target) -> Result<Arc<Self>> {
        Self::open(host, target, &Mailbox::for_letters(&host.config.limits), Edition::Hla4, true).await
    }
}

const GONE: &str = "the node that had the federation has left the cluster";

async fn run(link: Arc<Link>, interpreter: Option<Arc<Interpreter>>, stop: CancellationToken, gone: CancellationToken) {
    let (sender, callbacks) = mpsc::unbounded_channel();
    let pump = async {
        let reason = link.pump(interpreter.is_some().then_some(sender)).await;
        link.end(&reason);
        reason
    };
    let interpret = async {
        if let Some(interpreter) = &interpreter {
            interpreter.run(callbacks).await;
        }
    };
    let write = async {
        loop {
            link.unwritten.notified().await;
            link.write();
        }
    };
    let loss = tokio::select! {
        biased;
        () = stop.cancelled() => None,
        () = write => None,
        (reason, ()) = join(pump, interpret) => Some(format!("the link to the upstream RTI was lost: {reason}")),
        () = gone.cancelled() => Some(GONE.into()),
        () = link.mailbox.passed(u64::MAX) => link.mailbox.why_closed(),
    };
    interpreter.iter().for_each(|interpreter| interpreter.stop());
    link.end(loss.as_deref().unwrap_or("it has resigned"));
    loss.filter(|_| !link.state.lock().is_leaving).inspect(|reason| link.mailbox.close(reason));
    if !link.is_member() {
        _ = link.conduit.send(&Call::Disconnect {});
    }
    link.conduit.close().await;
}
