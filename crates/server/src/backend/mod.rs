//! Where federations are: in this server ([`Local`]), behind it on another RTI ([`Gateway`]), or on any node of a cluster
//! ([`ClusterNode`]). The layers above see only a [`Backend`], and for each joined federate a [`Membership`].

mod gateway;
mod local;
mod membership;
mod node;
mod publisher;
mod remote;
mod session;
mod suggestion;

use std::io;
use std::sync::Arc;

use async_trait::async_trait;
pub use gateway::Gateway;
pub use local::{Execution, Local, RecordingId, TapItem, Watcher};
pub use membership::{AnyHandle, KnownObject, Membership, Namespace, cast};
pub use node::ClusterNode;
pub use publisher::Publisher;
use remote::Upstream;
pub use session::SessionHandle;
pub use suggestion::with_suggestion;
use tokio::sync::oneshot;
use wshla_api::*;
use wshla_engine::{CallId, Denied, Filter, Origin, Privilege, Request, Settings};
use wshla_fom::Fom;

use crate::auth::{Principal, Role};
use crate::cluster::{ForwardedIdentity, Node};
use crate::registry::Listing;

/// A federate that has connected.
pub struct Federate {
    pub session: Arc<SessionHandle>,
    pub identity: Identity,
    pub origin: Origin,
    pub settings: Settings,
    pub configuration: Option<RtiConfiguration>,
    /// A gateway's session for it with the upstream RTI. It is opened anew after each resign.
    upstream: Option<Arc<Upstream>>,
}

/// Who has sent a request or connected.
#[derive(Clone, Default)]
pub struct Identity {
    /// `None` if it has shown no token, and needs one.
    pub principal: Option<Arc<Principal>>,
    /// Credentials that are not for this server, but for a gateway's upstream RTI.
    pub upstream_credentials: Option<Arc<Credentials>>,
    /// Set if another node of the cluster has passed it on, in which case it must go no further.
    pub forwarded: Option<Arc<ForwardedIdentity>>,
}

impl Federate {
    /// `origin` gives way to the one that another node has forwarded.
    pub fn new(
        session: Arc<SessionHandle>,
        identity: Identity,
        origin: Origin,
        settings: Settings,
        configuration: Option<RtiConfiguration>,
    ) -> Self {
        let origin = identity.forwarded.as_ref().and_then(|forwarded| forwarded.origin()).unwrap_or(origin);
        Self { session, identity, origin, settings, configuration, upstream: None }
    }

    /// Lets go of what the backend has opened for the last membership.
    pub fn end_membership(&mut self) {
        self.upstream = None;
    }

    pub fn principal(&self) -> &Principal {
        self.identity.principal.as_ref().expect("connect refuses a federate that has none")
    }
}

/// The arguments of `createFederationExecution`.
pub struct Create {
    pub federation: String,
    pub modules: Vec<FomModule>,
    pub mim: Option<FomModule>,
    pub time_implementation: Option<String>,
}

/// The arguments of `joinFederationExecution`.
#[derive(Clone)]
pub struct Join {
    pub name: Option<String>,
    pub federate_type: String,
    pub federation: String,
    pub modules: Vec<FomModule>,
    /// On the Federate Protocol, the request that a successful join must answer before any callback is queued.
    pub request: Option<Request>,
    /// On SOAP and JSON, the call if it is numbered.
    pub id: Option<CallId>,
}

/// Each default is what a server does that has all of its federations itself. The caller has checked the token's role.
#[async_trait]
pub trait Backend: Send + Sync {
    /// The federations that run in this server.
    fn local(&self) -> &Local;

    /// Checks credentials. `known` is who the sender is without them.
    async fn authenticate(&self, credentials: Credentials, _known: &Identity) -> Result<Identity> {
        if credentials.kind == ForwardedIdentity::KIND {
            return Err(exception!(InvalidCredentials, "this server is in no cluster"));
        }
        Ok(Identity { principal: Some(self.local().tokens.find(&credentials.secret())?), ..Identity::default() })
    }

    /// Learns of the tokens that other nodes have issued or revoked a moment ago.
    async fn refresh_tokens(&self) {}

    async fn connect(&self, _: &mut Federate) -> Result<()> {
        Ok(())
    }

    async fn create(&self, federate: &mut Federate, create: Create) -> Result<()>;

    async fn destroy(&self, federate: &mut Federate, federation: String) -> Result<()>;

    async fn join(&self, federate: &mut Federate, join: Join) -> Result<(Reply, Membership)>;

    async fn list_federations(&self, _: &mut Federate) -> Result<Vec<FederationInfo>> {
        let info = |Listing { name, time_implementation, .. }| FederationInfo { name, time_implementation };
        Ok(self.listings(&Identity::default()).await?.into_iter().map(info).collect())
    }

    /// Gives the callback that answers `listFederationExecutionMembers`.
    async fn list_members(&self, federate: &mut Federate, federation: String) -> Result<Callback>;

    /// The federations that can be joined through this server, by name.
    async fn listings(&self, viewer: &Identity) -> Result<Vec<Listing>>;

    async fn listing(&self, federation: &str, _viewer: &Identity) -> Result<Listing> {
        self.find(federation)?.listing()
    }

    /// The names of the federations that this server knows of without asking another.
    fn known_federations(&self) -> Vec<String> {
        self.local().executions().iter().map(|execution| execution.name.clone()).collect()
    }

    /// The names that a federate may have meant by one that does not exist.
    async fn joinable_federations(&self, _: &mut Federate) -> Vec<String> {
        self.known_federations()
    }

    /// A federation for an operator to look at or steer.
    fn find(&self, federation: &str) -> Result<Arc<Execution>> {
        self.local().find(federation)
    }

    fn fom(&self, federation: &str) -> Result<Arc<Fom>> {
        Ok(self.find(federation)?.summary()?.fom)
    }

    /// Taps a federation for a recorder: at once, or as it is created and before anyone can join.
    fn record(&self, federation: &str, filter: Filter) -> Result<oneshot::Receiver<Result<Watcher>>> {
        Ok(self.local().record(federation, filter))
    }

    /// Destroying, describing, saving and restoring are for an admin, and for the token that created the federation.
    fn check_creator(&self, principal: &Principal, federation: &str, action: &str) -> Result<()> {
        principal.check(Role::Federate, Some(federation), action)?;
        match self.find(federation)?.creator == principal.id {
            true => Ok(()),
            false => principal.check(Role::Admin, Some(federation), &format!("{action} that another token created")),
        }
    }

    /// The privileges that a token lacks as a member of a federation.
    fn denied(&self, principal: &Principal, federation: &str) -> Denied {
        Denied::by(|privilege| match privilege {
            Privilege::ControlOthers => principal.check(Role::Admin, Some(federation), privilege.action()),
            Privilege::Save | Privilege::Restore => self.check_creator(principal, federation, privilege.action()),
        })
    }

    /// Tells the other nodes that a federation of this one has changed.
    async fn announce(&self) {}

    /// The other node that has a federation.
    async fn node_of_federation(&self, _federation: &str) -> Result<Option<Arc<Node>>> {
        Ok(None)
    }

    /// The other node that has made the id of a session or a tunnel.
    async fn node_of_session(&self, _id: &str) -> Option<Arc<Node>> {
        None
    }

    /// Whether [`Self::node_of_session`] is known to give one, without asking the cluster.
    fn is_session_elsewhere(&self, _id: &str) -> bool {
        false
    }

    async fn other_nodes(&self) -> Vec<Arc<Node>> {
        Vec::new()
    }

    /// A secret id for a session or a tunnel.
    fn new_session_id(&self) -> io::Result<u128> {
        let mut id = [0; 16];
        getrandom::fill(&mut id).map(|()| u128::from_be_bytes(id)).map_err(io::Error::other)
    }

    /// Fails with the reason why the server can serve no federation now.
    fn check_health(&self) -> Result<(), &'static str> {
        Ok(())
    }

    /// Runs last when the server shuts down.
    async fn close(&self) {}
}

/// The value of one of the settings of `connect`.
pub fn setting<'a>(configuration: Option<&'a RtiConfiguration>, key: &str) -> Option<&'a str> {
    extensions::setting(&configuration?.settings, key)
}
