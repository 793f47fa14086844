//! The settings of a federate, and the calls that connect it and join it.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use wshla_client::generic::{Blocking, CallMode, Core, Wait, Yielding, block};
use wshla_client::*;
use wshla_fom::{FddSubscription, Fom, Module, module_subscription};

use crate::saves::SaveConfig;
use crate::state::{Awaited, State};
use crate::{AsyncFederate, Federate, JoinedFederate, Model};

const DEFAULT_TYPE: &str = "wshla";
/// How long the RTI's MOM may take to send the FOM.
const MOM_TIMEOUT: Duration = Duration::from_secs(30);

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
    /// Get the FOM from the RTI, and follow its changes. Otherwise the modules are all that the federate knows.
    pub follows_fom: bool,
    pub(crate) save_config: SaveConfig,
    unreadable: Option<Error>,
    /// Tokens that are meant for another server. [`Self::options`] ignores them.
    withheld: Vec<String>,
}

impl Join {
    pub fn new(federation: &str) -> Self {
        Self {
            federation: federation.into(),
            url: default_url(),
            options: Options::default(),
            name: None,
            federate_type: DEFAULT_TYPE.into(),
            modules: Vec::new(),
            time_type: TimeType::default(),
            step: None,
            lookahead: None,
            follows_fom: true,
            save_config: SaveConfig::default(),
            unreadable: None,
            withheld: Vec::new(),
        }
    }

    pub fn url(self, url: &str) -> Self {
        Self { url: url.into(), ..self }
    }

    /// Sets a URL that the caller has not chosen, and so removes the token.
    pub(crate) fn on_other_server(mut self, url: &str) -> Self {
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

    /// Adds the FOM module in a file, or those in a folder. If that cannot be read, connecting fails.
    pub fn module(mut self, path: impl AsRef<Path>) -> Self {
        match modules(path) {
            Ok(modules) => self.modules.extend(modules),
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
        self.save_config.folder = Some(folder.as_ref().into());
        self
    }

    /// The program's own state, to be saved and restored too. A `Mutex` of any type that serde reads and writes will do.
    pub fn state(mut self, model: Arc<dyn Model>) -> Self {
        self.save_config.model = Some(model);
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
        self.save_config.is_typed = self.federate_type != DEFAULT_TYPE;
        if self.save_config.folder.is_some() && self.name.is_none() && !self.save_config.is_typed {
            let reason = "a federate with `saves` needs a name or a federate type, by which a restore finds its part";
            return Err(exception!(RtiInternalError, "{reason}").into());
        }
        let fom = if self.follows_fom { Fom::standard().clone() } else { self.own_fom()? };
        let wanted = Extensions {
            current_values: true,
            provide_values: true,
            keep_regions: true,
            save_ids: true,
            step: self.step,
            ..Extensions::default()
        };
        let (rti, extensions) = self.open_with(wait.clone(), wanted).await?;
        let joined = match self.modules.is_empty() {
            true => self.join_existing(&rti).await.map_err(|error| self.add_remedy(error))?,
            false => self.join_or_create(&rti, None).await?.0,
        };
        let federate = JoinedFederate::new(rti, wait, State::new(Arc::new(fom), joined, extensions), &self);
        let prepared = self.prepare(&federate).await;
        if prepared.is_err() {
            _ = federate.close().await;
        }
        prepared.map(|()| federate)
    }

    fn own_fom(&self) -> Result<Fom, Exception> {
        let modules: Result<Vec<_>, _> = self.modules.iter().map(read).collect();
        Ok(Fom::new(None, Edition::Hla4, modules?.concat())?)
    }

    /// Opens a session, and connects as a standard federate.
    pub async fn open<W: Wait>(&self, wait: W) -> Result<Core<W>> {
        Ok(self.open_with(wait, Extensions::default()).await?.0)
    }

    /// As [`Self::open`], and asks for some extensions. Also returns those that the RTI has applied.
    pub async fn open_with<W: Wait>(&self, wait: W, wanted: Extensions) -> Result<(Core<W>, Extensions)> {
        let rti = Core::open(wait, &self.url, &self.options).await?;
        // Only the layer itself asks for current values, and it lists members only to count them.
        let members = wanted.current_values.then(|| format!("{}=true", extensions::GATEWAY_MEMBERS));
        let settings = Vec::from_iter(wanted.settings().chain(members)).join("\n");
        let configuration = (!settings.is_empty()).then(|| RtiConfiguration { settings, ..Default::default() });
        let reply = rti.call_any(Call::Connect { configuration, credentials: None }).await?;
        Ok((rti, Extensions::parse(&ConfigurationResult::from_reply(reply).unwrap_or_default().message)))
    }

    /// Joins on a session from [`Self::open`]. It neither follows the FOM nor enables time management.
    pub async fn join_existing(&self, rti: &Core<impl Wait>) -> Result<Joined> {
        let Self { federation, name, federate_type, modules, .. } = self.clone();
        rti.call_and_wait::<Joined>(Call::JoinFederationExecution { name, federate_type, federation, modules }).await
    }

    /// As [`Self::join_existing`], after creating the federation if there is none. Also returns whether it did that.
    pub async fn join_or_create(&self, rti: &Core<impl Wait>, mim: Option<FomModule>) -> Result<(Joined, bool)> {
        let mut has_created = false;
        // Others may create or destroy the federation between any two calls.
        loop {
            match self.join_existing(rti).await {
                Err(error) if error.kind() == ExceptionKind::FederationExecutionDoesNotExist => {}
                joined => return Ok((joined?, has_created)),
            }
            let (federation, modules, mim) = (self.federation.clone(), self.modules.clone(), mim.clone());
            let time_implementation = Some(self.time_type.name().into());
            let create = Call::CreateFederationExecution { federation, modules, mim, time_implementation };
            has_created = match rti.call_and_wait::<()>(create).await {
                Err(error) if error.kind() != ExceptionKind::FederationExecutionAlreadyExists => return Err(error),
                created => created.is_ok(),
            };
        }
    }

    fn add_remedy(&self, error: Error) -> Error {
        if error.kind() != ExceptionKind::FederationExecutionDoesNotExist || error.to_string().contains("did you mean")
        {
            return error;
        }
        let (federation, remedy) = (&self.federation, "give FOM modules to create it");
        exception!(FederationExecutionDoesNotExist, "there is no federation {federation:?}; {remedy}").into()
    }

    async fn prepare(&self, federate: &JoinedFederate<impl Wait>) -> Result<()> {
        let name = &mut Call::GetFederateName { federate: federate.handle() };
        let name = federate.rti().call::<String>(name, CallMode::Awaited).await?;
        if self.follows_fom {
            self.fetch_fom(federate).await?;
        }
        let name = federate.rti().wait(name).await?;
        federate.state().name = name;
        let time_type = federate.state().clock.time_type;
        let grid = self.step.map(|step| StepGrid::new(time_type, step)).transpose()?;
        if let Some(lookahead) = self.lookahead.or(grid.map(StepGrid::lookahead)) {
            let lookahead = time_type.accept_lookahead(lookahead)?;
            federate.request(Call::EnableTimeRegulation { lookahead }, Awaited::TimeRole, Duration::MAX).await?;
            federate.request(Call::EnableTimeConstrained {}, Awaited::TimeRole, Duration::MAX).await?;
            let clock = &mut federate.state().clock;
            (clock.grid, clock.lookahead) = (grid, Some(lookahead));
        }
        Ok(())
    }

    /// Gets the FOM, and subscribes to its changes. If the RTI has no MOM, the federate's modules stand for the FOM.
    async fn fetch_fom(&self, federate: &JoinedFederate<impl Wait>) -> Result<()> {
        let has_come = match fom_follower(federate.rti()).await? {
            Some(subscription) => self.wait_for_fom(federate, subscription).await?,
            None => false,
        };
        if !has_come && self.modules.is_empty() {
            let remedy = "give all the FOM's modules";
            return Err(exception!(RtiInternalError, "the RTI has no MOM that sends HLAcurrentFDD; {remedy}").into());
        } else if !has_come {
            federate.state().fom = self.own_fom()?.into();
        }
        Ok(())
    }

    /// Returns whether the FOM has come.
    async fn wait_for_fom(&self, federate: &JoinedFederate<impl Wait>, subscription: FddSubscription) -> Result<bool> {
        let [subscribe, request] = federate.state().subscription.insert(subscription).calls();
        if federate.state().extensions.fom_modules {
            let held = Vec::from_iter(self.modules.iter().flat_map(read).flatten());
            let request = module_subscription::request(&held);
            federate.state().held_modules = held;
            return Ok(federate.request(request, Awaited::Fom, MOM_TIMEOUT).await?.is_some());
        }
        federate.call(subscribe).await?;
        let before = Arc::clone(&federate.state().fom);
        let has_come = |state: &State| !Arc::ptr_eq(&state.fom, &before);
        let has_mom = |state: &State| state.subscription.as_ref().is_some_and(FddSubscription::has_mom);
        federate.request(request, Awaited::Fom, FddSubscription::discovery_timeout(!self.modules.is_empty())).await?;
        federate.until(MOM_TIMEOUT, |state| (has_come(state) || !has_mom(state)).then_some(())).await?;
        Ok(has_come(&federate.state()))
    }
}

fn read(module: &FomModule) -> Result<Vec<Module>, Exception> {
    match module {
        FomModule::File { name, content } => Ok(Module::read(name, content)?),
        FomModule::Zipped(archive) => Ok(Module::read("archive", archive)?),
        FomModule::Designator(name) => {
            Err(exception!(CouldNotOpenFom, "a federate that does not follow the FOM needs {name:?} as a file"))
        }
    }
}

/// Looks up the MOM's attribute that holds the FOM, if the RTI has it. It does not yet subscribe to it.
pub async fn fom_follower(rti: &Core<impl Wait>) -> Result<Option<FddSubscription>> {
    let look_up = async {
        let class = Call::GetObjectClassHandle { name: FddSubscription::CLASS.into() };
        let class = rti.call_and_wait::<ObjectClassHandle>(class).await?;
        let fdd = Call::GetAttributeHandle { class, name: FddSubscription::ATTRIBUTE.into() };
        Result::<_>::Ok(FddSubscription::new(class, rti.call_and_wait::<AttributeHandle>(fdd).await?))
    };
    match look_up.await {
        Err(error) if error.kind() == ExceptionKind::NameNotFound => Ok(None),
        found => found.map(Some),
    }
}
