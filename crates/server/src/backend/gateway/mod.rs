//! A server that runs no federation itself, and stands in front of another RTI.

mod members;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use foldhash::HashMap;
use members::{Member, Members};
use parking_lot::Mutex;
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;
use wshla_api::*;
use wshla_client::Options;
use wshla_engine::Denied;
use wshla_fom::Fom;
use wshla_net::Route;

use super::remote::{Connector, Location, Target, Upstream, VendorLibrary};
use super::{Backend, Create, Execution, Federate, Identity, Join, Local, Membership, Watcher, setting};
use crate::auth::{Principal, Role};
use crate::registry::Listing;
use crate::storage::one_mim;

/// The setting that counts the gateways which a session has come through.
const HOPS: &str = "wshla.hops";
const MOST_HOPS: u8 = 8;
const LISTING_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Gateway {
    /// It stays empty.
    local: Local,
    connector: Arc<Connector>,
    target: Target,
    /// The session through which the registry lists the upstream RTI's federations.
    control: tokio::sync::Mutex<Option<Arc<Upstream>>>,
    members: Members,
    /// If it needs no tokens, the user that has created each federation through it.
    creators: Mutex<HashMap<String, String>>,
}

fn only_upstream() -> Exception {
    exception!(RtiInternalError, "this server is a gateway; only its upstream RTI can do that")
}

impl Gateway {
    pub fn new(local: Local) -> Result<Self, String> {
        let config = &local.config;
        let location = match (&config.upstream_library, config.upstream.clone().unwrap_or_default()) {
            (Some(file), _) => Location::Library(VendorLibrary::new(file, config)?.into()),
            (None, url) => {
                Route::new(&url, &config.network()).map_err(|cause| format!("--upstream: {cause}"))?;
                Location::Url(url)
            }
        };
        let (ca, proxy, response_timeout) = (config.ca.clone(), config.proxy.clone(), config.response_timeout);
        let options = Options { token: None, ca, proxy, response_timeout, ..Options::default() };
        let credentials = config.upstream_token.as_deref().map(|token| Credentials::password(token.trim()));
        let (configuration, gone) = (RtiConfiguration::default(), CancellationToken::new());
        let target = Target { location, options, configuration, credentials, gone, is_node: false };
        Ok(Self {
            connector: Connector::new(&local),
            local,
            target,
            control: Default::default(),
            members: Members::default(),
            creators: Mutex::default(),
        })
    }

    /// The 2010 API has no credentials, and no list of a federation's members.
    fn has_library(&self) -> bool {
        matches!(self.target.location, Location::Library(_))
    }

    /// Settings that are meant for wshla are not passed on.
    fn target(&self, configuration: Option<RtiConfiguration>, identity: &Identity) -> Result<Target> {
        let hops = setting(configuration.as_ref(), HOPS).and_then(|hops| hops.parse().ok()).unwrap_or(0u8);
        if hops >= MOST_HOPS {
            return Err(exception!(ConnectionFailed, "{MOST_HOPS} gateways lead to no RTI; is one its own upstream?"));
        }
        let mut configuration = RtiConfiguration { address: String::new(), ..configuration.unwrap_or_default() };
        let is_ours = |setting: &&str| ["wshla.", "API.version"].iter().any(|key| setting.trim().starts_with(key));
        let others: String =
            configuration.settings.split_inclusive(['\n', ',', ';']).filter(|one| !is_ours(one)).collect();
        configuration.settings = format!("{}\n{HOPS}={}", others.trim_end_matches([',', ';']), hops + 1);
        let credentials = identity.upstream_credentials.as_deref().or(self.target.credentials.as_ref()).cloned();
        Ok(Target { configuration, credentials, ..self.target.clone() })
    }

    /// The federate's session with the upstream RTI.
    async fn upstream(&self, federate: &mut Federate) -> Result<Arc<Upstream>> {
        if let Some(upstream) = &federate.upstream {
            return Ok(Arc::clone(upstream));
        }
        let target = self.target(federate.configuration.clone(), &federate.identity)?;
        let upstream = self.connector.open(target, &federate.session, federate.settings).await?;
        Ok(Arc::clone(federate.upstream.insert(upstream)))
    }

    /// Gives a restarted federate its name back, as wshla's own RTI does. Tells whether the refused join can be repeated.
    async fn free_name(&self, federation: &str, name: &str, joiner: &Principal, refusal: ExceptionKind) -> bool {
        use ExceptionKind::*;
        // A save or a restore may be waiting for the old member.
        let is_in_the_way = matches!(refusal, FederateNameAlreadyInUse | SaveInProgress | RestoreInProgress);
        let is_admin = joiner.check(Role::Admin, Some(federation), "").is_ok();
        match self.members.holder(federation, name) {
            Some((holder, old)) if is_in_the_way && (is_admin || holder == joiner.id) => old.end_if_abandoned().await,
            _ => false,
        }
    }

    /// `may_be_partial` accepts only this gateway's members from an RTI that cannot list any.
    async fn report_members(&self, upstream: &Upstream, federation: String, may_be_partial: bool) -> Result<Callback> {
        match self.has_library() && may_be_partial {
            true => {
                Ok(Callback::ReportFederationExecutionMembers { members: self.members.of(&federation), federation })
            }
            false => upstream.report(&Call::ListFederationExecutionMembers { federation }).await,
        }
    }

    async fn list_through(&self, upstream: &Upstream) -> Result<Vec<Listing>> {
        let mut all = Vec::new();
        for info in federations(upstream).await? {
            let report = self.report_members(upstream, info.name.clone(), true).await?;
            if let Callback::ReportFederationExecutionMembers { members, .. } = report {
                let fom = self.connector.foms.get(&info.name);
                all.push(Listing::new(info, members, fom.as_deref(), None));
            }
        }
        all.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(all)
    }
}

async fn federations(upstream: &Upstream) -> Result<Vec<FederationInfo>> {
    match upstream.report(&Call::ListFederationExecutions {}).await? {
        Callback::ReportFederationExecutions { federations } => Ok(federations),
        other => Err(exception!(RtiInternalError, "the upstream RTI has answered with {}", other.kind().name())),
    }
}

#[async_trait]
impl Backend for Gateway {
    fn local(&self) -> &Local {
        &self.local
    }

    /// A gateway that needs no tokens keeps the credentials of a program on its machine for the upstream RTI, unless
    /// they are one of its own tokens or that RTI takes none.
    async fn authenticate(&self, credentials: Credentials, known: &Identity) -> Result<Identity> {
        let is_own =
            self.has_library() || self.local.config.tokens || self.local.tokens.find(&credentials.secret()).is_ok();
        match known.principal.is_some() && !is_own {
            true => Ok(Identity { upstream_credentials: Some(credentials.into()), ..known.clone() }),
            false => self.local.authenticate(credentials, known).await,
        }
    }

    /// A federate has only those extensions that the upstream RTI gives it.
    async fn connect(&self, federate: &mut Federate) -> Result<()> {
        let (asked, applied) = (federate.settings.extensions, self.upstream(federate).await?.extensions);
        let (fom_names, fom_modules) = (asked.fom_names && applied.fom_names, asked.fom_modules && applied.fom_modules);
        federate.settings.extensions = Extensions { fom_names, fom_modules, ..applied };
        Ok(())
    }

    async fn create(&self, federate: &mut Federate, create: Create) -> Result<()> {
        let Create { federation, modules, mim, time_implementation } = create;
        let time_type = TimeType::named(time_implementation.as_deref().unwrap_or_default())?;
        // Each vendor's library has a default of its own.
        let time_implementation = if self.has_library() { Some(time_type.name().into()) } else { time_implementation };
        let upstream = self.upstream(federate).await?;
        let sent = self.connector.prepare_modules(&upstream, modules).await?;
        let sent_mim = self.connector.prepare_mim(&upstream, mim).await?;
        let (name, modules, mim) = (federation.clone(), sent.modules.clone(), one_mim(sent_mim.modules.clone())?);
        upstream.note_created(modules.clone());
        upstream.call(&Call::CreateFederationExecution { federation, modules, mim, time_implementation }).await?;
        self.connector.forget_given(&upstream, &name);
        self.connector.note_given(&upstream, &name, &sent).await;
        self.creators.lock().extend((!self.local.config.tokens).then(|| (name, federate.principal().id.clone())));
        Ok(())
    }

    async fn destroy(&self, federate: &mut Federate, federation: String) -> Result<()> {
        if federate.identity.upstream_credentials.is_none() {
            self.check_creator(federate.principal(), &federation, "destroy a federation")?;
        }
        let call = Call::DestroyFederationExecution { federation: federation.clone() };
        let upstream = self.upstream(federate).await?;
        upstream.call(&call).await?;
        self.creators.lock().remove(&federation);
        self.connector.forget_given(&upstream, &federation);
        Ok(())
    }

    async fn join(&self, federate: &mut Federate, join: Join) -> Result<(Reply, Membership)> {
        // The upstream RTI knows nothing of this server's tokens and users, but judges a federate's own credentials.
        let denied = match federate.identity.upstream_credentials {
            Some(_) => Denied::default(),
            None => self.denied(federate.principal(), &join.federation),
        };
        let upstream = self.upstream(federate).await?;
        let (name, principal) = (join.name.clone().filter(|name| !name.is_empty()), federate.principal().id.clone());
        let mut joined = self.connector.join(Arc::clone(&upstream), federate, join.clone(), denied.clone()).await;
        if let (Err(refusal), Some(name)) = (&joined, &name)
            && self.free_name(&join.federation, name, federate.principal(), refusal.kind()).await
        {
            joined = self.connector.join(Arc::clone(&upstream), federate, join.clone(), denied).await;
        }
        let (reply, membership) = joined?;
        let name = match (name, &reply) {
            (None, &Reply::Joined(Joined { federate, .. })) if self.has_library() => {
                upstream.call(&Call::GetFederateName { federate }).await.and_then(String::from_reply)?
            }
            (name, _) => name.unwrap_or_default(),
        };
        let (info, upstream) = (MemberInfo { name, federate_type: join.federate_type }, Arc::downgrade(&upstream));
        self.members.insert(Member { federation: join.federation, info, principal, upstream });
        Ok((reply, membership))
    }

    async fn list_federations(&self, federate: &mut Federate) -> Result<Vec<FederationInfo>> {
        federations(&*self.upstream(federate).await?).await
    }

    async fn list_members(&self, federate: &mut Federate, federation: String) -> Result<Callback> {
        let may_be_partial = setting(federate.configuration.as_ref(), extensions::GATEWAY_MEMBERS) == Some("true");
        self.report_members(&*self.upstream(federate).await?, federation, may_be_partial).await
    }

    async fn listings(&self, viewer: &Identity) -> Result<Vec<Listing>> {
        let open = async || self.connector.open_control(self.target(None, viewer)?).await;
        let listing = async {
            if viewer.upstream_credentials.is_some() {
                return self.list_through(&*open().await?).await;
            }
            let mut control = self.control.lock().await;
            // A session that has failed or been too slow is not kept.
            let upstream = match control.take().filter(|upstream| !upstream.is_over()) {
                Some(upstream) => upstream,
                None => open().await?,
            };
            self.list_through(&upstream).await.inspect(|_| *control = Some(upstream))
        };
        let silent =
            |_| exception!(ConnectionFailed, "the upstream RTI has not listed its federations in {LISTING_TIMEOUT:?}");
        tokio::time::timeout(LISTING_TIMEOUT, listing).await.map_err(silent)?
    }

    async fn listing(&self, federation: &str, viewer: &Identity) -> Result<Listing> {
        let found = self.listings(viewer).await?.into_iter().find(|found| found.name == federation);
        found.ok_or_else(|| wshla_engine::does_not_exist(federation))
    }

    async fn joinable_federations(&self, federate: &mut Federate) -> Vec<String> {
        let listed = tokio::time::timeout(LISTING_TIMEOUT, self.list_federations(federate)).await;
        listed.into_iter().flatten().flatten().map(|found| found.name).collect()
    }

    fn find(&self, _: &str) -> Result<Arc<Execution>> {
        Err(only_upstream())
    }

    fn fom(&self, federation: &str) -> Result<Arc<Fom>> {
        let unknown =
            || exception!(NameNotFound, "a gateway has a FOM only while a SOAP or JSON federate is joined through it");
        self.connector.foms.get(federation).ok_or_else(unknown)
    }

    fn record(&self, _: &str, _: wshla_engine::Filter) -> Result<oneshot::Receiver<Result<Watcher>>> {
        Err(only_upstream())
    }

    /// With tokens, only an admin may, because the standard services cannot tell a federation from a later one of the same
    /// name. Without tokens that risk is taken, so that every user of the machine can run a federation to its end.
    fn check_creator(&self, principal: &Principal, federation: &str, action: &str) -> Result<()> {
        principal.check(Role::Federate, Some(federation), action)?;
        if self.creators.lock().get(federation) == Some(&principal.id) {
            return Ok(());
        }
        principal.check(Role::Admin, Some(federation), &format!("{action} through a gateway"))
    }

    async fn close(&self) {
        self.control.try_lock().into_iter().for_each(|mut control| *control = None);
    }
}
