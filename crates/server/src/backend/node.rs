//! A node of a cluster. It runs some federations itself, and reaches the others on their nodes.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use wshla_api::*;
use wshla_client::Options;
use wshla_engine::Denied;

use super::local::{already_exists, check_not_blank};
use super::remote::{Connector, Location, Target, Upstream};
use super::{Backend, Create, Federate, Identity, Join, Local, Membership};
use crate::auth::{Principal, Tokens};
use crate::cluster::{Cluster, ForwardedIdentity, Node};
use crate::registry::Listing;

pub struct ClusterNode {
    local: Local,
    cluster: Arc<Cluster>,
    connector: Arc<Connector>,
    /// The revision of each federation that the cluster's listings show. It is held while a name is claimed or given up.
    listed: tokio::sync::Mutex<BTreeMap<String, u64>>,
}

fn unreachable_federation(federation: &str, cause: impl std::fmt::Display) -> Exception {
    let remedy = "if its node has died, it can be created again once that node's lease has lapsed";
    exception!(RtiInternalError, "the cluster cannot reach {federation:?} ({cause}); {remedy}")
}

impl ClusterNode {
    pub fn start(local: Local, cluster: Arc<Cluster>) -> Arc<Self> {
        let node = Arc::new(Self { connector: Connector::new(&local), local, cluster, listed: Default::default() });
        node.local.runtime.spawn(Arc::clone(&node).synchronize());
        node
    }

    /// Keeps the cluster's listings, and this node's tokens, up to date.
    async fn synchronize(self: Arc<Self>) {
        let tick = self.cluster.tick();
        let (mut own, mut shared) = (self.local.changes.subscribe(), self.cluster.state.changed.subscribe());
        let listing = async {
            loop {
                if self.update_listings().await {
                    _ = tokio::time::timeout(tick * 30, own.changed()).await;
                }
                tokio::time::sleep(tick / 10).await;
            }
        };
        let reloading = async {
            while shared.changed().await.is_ok() {
                self.local.tokens.reload();
                tokio::time::sleep(tick / 10).await;
            }
        };
        tokio::select! { () = self.local.runtime.shutdown.cancelled() => {}, () = reloading => {}, _ = listing => {} }
    }

    /// Writes how this node's federations stand to the cluster, and tells whether that has succeeded.
    async fn update_listings(&self) -> bool {
        let mut listed = self.listed.lock().await;
        listed.retain(|name, _| self.local.find(name).is_ok());
        let mut is_written = self.cluster.release(|name| self.local.find(name).is_ok()).await.is_ok();
        for execution in self.local.executions() {
            let revision = execution.revision();
            if is_written
                && listed.get(&execution.name) != Some(&revision)
                && let (Some(claim), Ok(listing)) = (&execution.claim, execution.listing())
            {
                // A FOM can have more classes than NATS takes in one value.
                is_written = claim.list(listing.clone()).await.is_ok() || claim.list(listing.brief()).await.is_ok();
                listed.extend(is_written.then(|| (execution.name.clone(), revision)));
            }
        }
        is_written
    }

    /// Finds a token, even one that another node has issued a moment ago.
    async fn find_token(&self, find: impl Fn(&Tokens) -> Result<Arc<Principal>>) -> Result<Arc<Principal>> {
        if let Ok(principal) = find(&self.local.tokens) {
            return Ok(principal);
        }
        self.refresh_tokens().await;
        find(&self.local.tokens)
    }

    /// How a federate reaches a federation, unless this node must answer for it.
    async fn target(&self, federate: &Federate, federation: &str) -> Result<Option<Target>> {
        if federate.identity.forwarded.is_some() {
            return Ok(None);
        }
        let Some(node) = self.node_of_federation(federation).await? else { return Ok(None) };
        let signed = node.sign(ForwardedIdentity::of(Some(federate.principal()), federate.origin));
        let wshla_net::Network { ca, server_name, .. } = self.cluster.network.clone();
        Ok(Some(Target {
            location: Location::Url(node.url.clone()),
            options: Options {
                token: None,
                ca,
                server_name,
                proxy: None,
                resume_window: self.local.config.resume_window,
                response_timeout: self.local.config.response_timeout,
            },
            configuration: RtiConfiguration::default(),
            credentials: Some(ForwardedIdentity::credentials(signed.as_bytes())),
            gone: node.gone.clone(),
            is_node: true,
        }))
    }

    /// A session for one call to the other node that has a federation.
    async fn open_control(&self, federate: &Federate, federation: &str) -> Result<Option<Arc<Upstream>>> {
        let Some(target) = self.target(federate, federation).await? else { return Ok(None) };
        let opened = self.connector.open_control(target).await;
        opened.map(Some).map_err(|cause| unreachable_federation(federation, cause.message()))
    }
}

#[async_trait]
impl Backend for ClusterNode {
    fn local(&self) -> &Local {
        &self.local
    }

    async fn authenticate(&self, credentials: Credentials, _: &Identity) -> Result<Identity> {
        if credentials.kind != ForwardedIdentity::KIND {
            let principal = self.find_token(|tokens| tokens.find(&credentials.secret())).await?;
            return Ok(Identity { principal: Some(principal), ..Identity::default() });
        }
        let forwarded = self.cluster.verify(&credentials.data)?;
        let principal = match &forwarded.token_id {
            Some(id) => match Principal::of_user_with_id(id) {
                None => Some(self.find_token(|tokens| tokens.with_id(id)).await?),
                user => user,
            },
            None => None,
        };
        Ok(Identity { principal, forwarded: Some(forwarded.into()), upstream_credentials: None })
    }

    async fn refresh_tokens(&self) {
        _ = self.cluster.state.try_catch_up().await;
        self.local.tokens.reload();
    }

    async fn create(&self, federate: &mut Federate, create: Create) -> Result<()> {
        let failed = |cause| exception!(RtiInternalError, "the cluster cannot agree on a new federation now: {cause}");
        let has_saves = async { self.cluster.has_saves(&create.federation).await.map_err(failed) };
        check_not_blank(&create.federation, has_saves).await?;
        let federation = self.local.load(create, federate.settings.edition).await?;
        let (listed, name) = (self.listed.lock().await, federation.name());
        self.local.check_can_create(name)?;
        let claim = self.cluster.claim(name).await.map_err(failed)?.ok_or_else(|| already_exists(name))?;
        self.local.start(federation, federate, Some(claim)).await?;
        drop(listed);
        self.announce().await;
        Ok(())
    }

    async fn destroy(&self, federate: &mut Federate, federation: String) -> Result<()> {
        if let Some(upstream) = self.open_control(federate, &federation).await? {
            return upstream.call(&Call::DestroyFederationExecution { federation }).await.map(drop);
        }
        self.local.destroy(federate, federation).await?;
        self.announce().await;
        Ok(())
    }

    async fn join(&self, federate: &mut Federate, join: Join) -> Result<(Reply, Membership)> {
        let Some(target) = self.target(federate, &join.federation).await? else {
            return self.local.join(federate, join).await;
        };
        federate.session.move_to(None);
        let opened = self.connector.open(target, &federate.session, federate.settings).await;
        let upstream = opened.map_err(|cause| unreachable_federation(&join.federation, cause.message()))?;
        // The other node is told whose token this is, and checks each call itself.
        self.connector.join(upstream, federate, join, Denied::default()).await
    }

    async fn list_members(&self, federate: &mut Federate, federation: String) -> Result<Callback> {
        match self.open_control(federate, &federation).await? {
            Some(upstream) => upstream.report(&Call::ListFederationExecutionMembers { federation }).await,
            None => self.local.list_members(federate, federation).await,
        }
    }

    async fn listings(&self, viewer: &Identity) -> Result<Vec<Listing>> {
        let mut all = self.local.listings(viewer).await?;
        all.extend(self.cluster.listings::<Listing>().await);
        all.sort_by(|a, b| a.name.cmp(&b.name));
        all.dedup_by(|a, b| a.name == b.name);
        Ok(all)
    }

    fn known_federations(&self) -> Vec<String> {
        let elsewhere = self.cluster.cached_listings::<Listing>().into_iter().map(|listing| listing.name);
        self.local.known_federations().into_iter().chain(elsewhere).collect()
    }

    /// If NATS is slow, the caller goes on, and the cluster hears later.
    async fn announce(&self) {
        _ = tokio::time::timeout(Duration::from_secs(2), self.update_listings()).await;
    }

    async fn node_of_federation(&self, federation: &str) -> Result<Option<Arc<Node>>> {
        if self.local.find(federation).is_ok() {
            return Ok(None);
        }
        self.cluster.node_of_federation(federation).await.map_err(|cause| unreachable_federation(federation, cause))
    }

    async fn node_of_session(&self, id: &str) -> Option<Arc<Node>> {
        self.cluster.node_of_session(id).await
    }

    fn is_session_elsewhere(&self, id: &str) -> bool {
        self.cluster.is_session_elsewhere(id)
    }

    async fn other_nodes(&self) -> Vec<Arc<Node>> {
        self.cluster.nodes().await
    }

    /// Its first four bytes say which node has made it.
    fn new_session_id(&self) -> io::Result<u128> {
        Ok(u128::from(self.cluster.tag) << 96 | self.local.new_session_id()? >> 32)
    }

    fn check_health(&self) -> Result<(), &'static str> {
        self.cluster.lease().holds().then_some(()).ok_or("this node has lost its lease in the cluster")
    }

    async fn close(&self) {
        self.cluster.leave().await;
    }
}
