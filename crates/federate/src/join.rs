//! How to join: the settings, and the calls that lead from a URL to a member.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use wshla_client::generic::{Blocking, Core, Wait, Yielding, block};
use wshla_client::*;
use wshla_fom::{Follower, Fom, Module};

use crate::clock::Grid;
use crate::member::{ask, tell};
use crate::saves::Keeping;
use crate::state::{Awaited, State};
use crate::{AsyncFederate, Federate, JoinedFederate, Model};

const USUAL_TYPE: &str = "wshla";
/// How long the RTI's MOM may take to send the FOM.
const MOM_PATIENCE: Duration = Duration::from_secs(30);

/// `WSHLA_URL`, or else where `wshla serve` listens by default.
pub fn default_url() -> String {
    std::env::var("WSHLA_URL").ok().filter(|url| !url.is_empty()).unwrap_or_else(|| "ws://127.0.0.1:15164".into())
}

/// The settings of a federate. Only the federation's name is needed.
#[derive(Clone)]
pub struct Join {
    pub federation: String,
    pub url: String,
    pub options: Options,
    /// Without one, the RTI picks a name.
    pub name: Option<String>,
    pub federate_type: String,
    /// With modules, the federate creates the federation if there is none, and destroys it if it is the last to leave.
    pub modules: Vec<FomModule>,
    /// The logical time of a federation that this federate creates.
    pub time_type: TimeType,
    /// Makes the federate regulating and constrained, for a loop of steps of this length.
    pub step: Option<LogicalTime>,
    /// Makes the federate regulating and constrained. With a step, the default is half of it, or all in integer time.
    pub lookahead: Option<LogicalTimeInterval>,
    /// Get the FOM from the RTI's MOM, and follow its changes. Otherwise the modules are all that the federate knows.
    pub follows_fom: bool,
    pub(crate) keeping: Keeping,
    unreadable: Option<Error>,
    /// Tokens for other servers, which a change of the options must not bring back.
    withheld: Vec<String>,
}

impl Join {
    pub fn new(federation: &str) -> Self {
        Self {
            federation: federation.into(),
            url: default_url(),
            options: Options::default(),
            name: None,
            federate_type: USUAL_TYPE.into(),
            modules: Vec::new(),
            time_type: TimeType::default(),
            step: None,
            lookahead: None,
            follows_fom: true,
            keeping: Keeping::default(),
            unreadable: None,
            withheld: Vec::new(),
        }
    }

    pub fn url(self, url: &str) -> Self {
        Self { url: url.into(), ..self }
    }

    /// Leads to a URL that the caller has not chosen, and so has given no token for.
    pub(crate) fn elsewhere(mut self, url: &str) -> Self {
        self.withheld.extend(self.options.token.take().into_iter().chain(Options::default().token));
        self.options.server_name = None;
        self.url(url)
    }

    pub fn options(self, mut options: Options) -> Self {
        if options.token.as_ref().is_some_and(|token| self.withheld.contains(token)) {
            options.token.clone_from(&self.options.token);
        }
        Self { options, ..self }
    }

    pub fn token(mut self, token: &str) -> Self {
        self.options.token = Some(token.into());
        self
    }

    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub fn federate_type(self, federate_type: &str) -> Self {
        Self { federate_type: federate_type.into(), ..self }
    }

    /// Adds a FOM module from a file. If that cannot be read, connecting fails.
    pub fn module(mut self, path: impl AsRef<Path>) -> Self {
        match module(path) {
            Ok(module) => self.modules.push(module),
            Err(error) => _ = self.unreadable.get_or_insert(error.into()),
        }
        self
    }

    pub fn time_type(self, time_type: TimeType) -> Self {
        Self { time_type, ..self }
    }

    pub fn step(self, step: impl Into<LogicalTime>) -> Self {
        Self { step: Some(step.into()), ..self }
    }

    pub fn lookahead(self, lookahead: impl Into<LogicalTimeInterval>) -> Self {
        Self { lookahead: Some(lookahead.into()), ..self }
    }

    pub fn follow_fom(self, follows_fom: bool) -> Self {
        Self { follows_fom, ..self }
    }

    /// The folder for this federate's part of each save. Without one, it declines saves and restores, which then fail.
    pub fn saves(mut self, folder: impl AsRef<Path>) -> Self {
        self.keeping.folder = Some(folder.as_ref().into());
        self
    }

    /// The program's own state, to be saved and restored too. A `Mutex` of any type that serde reads and writes will do.
    pub fn state(mut self, model: Arc<dyn Model>) -> Self {
        self.keeping.model = Some(model);
        self
    }

    /// Connects and joins, after creating the federation if that is needed.
    pub fn connect(self) -> Result<Federate> {
        block(self.connect_with(Blocking)).map(Federate::new)
    }

    /// As [`Self::connect`], for a Tokio runtime.
    pub async fn connect_async(self) -> Result<AsyncFederate> {
        self.connect_with(Yielding).await.map(AsyncFederate::new)
    }

    /// As [`Self::connect`], for any way to wait.
    pub async fn connect_with<W: Wait>(mut self, wait: W) -> Result<JoinedFederate<W>> {
        self.unreadable.clone().map_or(Ok(()), Err)?;
        self.keeping.is_typed = self.federate_type != USUAL_TYPE;
        if self.keeping.folder.is_some() && self.name.is_none() && !self.keeping.is_typed {
            let reason = "a federate with `saves` needs a name or a federate type, by which a restore finds its part";
            return Err(exception!(RtiInternalError, "{reason}").into());
        }
        let fom = if self.follows_fom { Fom::standard().clone() } else { self.own_fom()? };
        let rti = Core::open(wait.clone(), &self.url, &self.options).await?;
        tell(&rti, Call::Connect { configuration: None, credentials: None }).await?;
        let state = State::new(Arc::new(fom), self.create_and_join(&rti).await?);
        let member = JoinedFederate::new(rti, wait, state, &self);
        match self.prepare(&member).await {
            Ok(()) => Ok(member),
            Err(error) => {
                _ = member.close().await;
                Err(error)
            }
        }
    }

    fn own_fom(&self) -> Result<Fom, Exception> {
        let read = |module: &FomModule| match module {
            FomModule::File { name, content } => Ok(Module::read(name, content)?),
            FomModule::Zipped(archive) => Ok(Module::read("archive", archive)?),
            FomModule::Designator(name) => {
                Err(exception!(CouldNotOpenFom, "a federate that does not follow the FOM needs {name:?} as a file"))
            }
        };
        let modules: Result<Vec<_>, _> = self.modules.iter().map(read).collect();
        Ok(Fom::new(None, Edition::Hla4, modules?.concat())?)
    }

    /// Others may create or destroy the federation between any two calls.
    async fn create_and_join(&self, rti: &Core<impl Wait>) -> Result<Joined> {
        let Self { federation, name, federate_type, modules, .. } = self;
        loop {
            let (name, federate_type) = (name.clone(), federate_type.clone());
            let join = Call::JoinFederationExecution {
                name,
                federate_type,
                federation: federation.clone(),
                modules: modules.clone(),
            };
            match ask::<Joined>(rti, join).await {
                Err(error) if error.kind() == ExceptionKind::FederationExecutionDoesNotExist => {
                    if modules.is_empty() {
                        let remedy = "give FOM modules to create it";
                        return Err(exception!(
                            FederationExecutionDoesNotExist,
                            "there is no federation {federation:?}; {remedy}"
                        )
                        .into());
                    }
                }
                joined => return joined,
            }
            let time_implementation = Some(self.time_type.name().into());
            let create = Call::CreateFederationExecution {
                federation: federation.clone(),
                modules: modules.clone(),
                mim: None,
                time_implementation,
            };
            match tell(rti, create).await {
                Err(error) if error.kind() != ExceptionKind::FederationExecutionAlreadyExists => return Err(error),
                _ => {}
            }
        }
    }

    async fn prepare(&self, member: &JoinedFederate<impl Wait>) -> Result<()> {
        let name = ask::<String>(member.rti(), Call::GetFederateName { federate: member.handle() }).await?;
        member.state().name = name;
        if self.follows_fom {
            follow_fom(member).await?;
        }
        let time_type = member.state().clock.time_type;
        let grid = self.step.map(|step| Grid::new(time_type, step)).transpose()?;
        if let Some(lookahead) = self.lookahead.or(grid.map(Grid::lookahead)) {
            let lookahead = time_type.accept_lookahead(lookahead)?;
            member.request(Call::EnableTimeRegulation { lookahead }, Awaited::TimeRole, Duration::MAX).await?;
            member.request(Call::EnableTimeConstrained {}, Awaited::TimeRole, Duration::MAX).await?;
            let clock = &mut member.state().clock;
            (clock.grid, clock.lookahead) = (grid, Some(lookahead));
        }
        Ok(())
    }
}

async fn follow_fom(member: &JoinedFederate<impl Wait>) -> Result<()> {
    let rti = member.rti();
    let class = ask::<ObjectClassHandle>(rti, Call::GetObjectClassHandle { name: Follower::CLASS.into() }).await?;
    let fdd = ask::<AttributeHandle>(rti, Call::GetAttributeHandle { class, name: Follower::ATTRIBUTE.into() }).await?;
    let [subscription, request] = member.state().follower.insert(Follower::new(class, fdd)).calls();
    tell(rti, subscription).await?;
    let remedy = "turn follow_fom off, and give all the FOM's modules";
    match member.request(request, Awaited::Fom, MOM_PATIENCE).await? {
        Some(_) => Ok(()),
        None => Err(exception!(RtiInternalError, "the RTI's MOM has not sent HLAcurrentFDD; {remedy}").into()),
    }
}
