//! A joined federate's way to its federation, whether that runs in this server or on another RTI.

use std::sync::Arc;

use wshla_api::*;
use wshla_engine::{CallId, Names, Output, Request, SessionInput};
use wshla_fom::Fom;
use wshla_rti::{Federation, MemberId};

use super::remote::{Remote, StartedCall};
use super::{Federate, SessionHandle};

/// An object, and the class at which a federate knows it.
pub type KnownObject = (ObjectInstanceHandle, ObjectClassHandle);

/// A handle of any kind.
pub type AnyHandle = FederateHandle;

pub fn cast<H: Handle>(handle: impl Handle) -> H {
    H::from_bytes(handle.as_bytes()).expect("all handles have the same room")
}

/// A set of handles in which each name is unique.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    ObjectClasses,
    InteractionClasses,
    Attributes(ObjectClassHandle),
    Parameters(InteractionClassHandle),
    Dimensions,
    Transportations,
    Objects,
    Federates,
}

pub struct Membership {
    federation: String,
    session: Arc<SessionHandle>,
    /// `None` if the federation runs in this server.
    remote: Option<Box<Remote>>,
}

impl Membership {
    pub(super) fn new(federate: &Federate, federation: String, remote: Option<Remote>) -> Self {
        Self { federation, session: Arc::clone(&federate.session), remote: remote.map(Box::new) }
    }

    /// That of a recovered session, unless its federate is not joined.
    pub fn recovered(federate: &Federate) -> Option<Self> {
        let name = federate.session.read_engine(|engine, session| {
            session.member().and(engine.federation().ok()).map(|federation| federation.name().into())
        });
        name.map(|name| Self::new(federate, name, None))
    }

    /// The federation's name, unless the RTI has resigned the federate.
    pub fn federation(&self) -> Option<&str> {
        let is_joined = match &self.remote {
            Some(remote) => remote.upstream.is_member(),
            None => self.session.read(|session| session.member().is_some()),
        };
        is_joined.then_some(&self.federation)
    }

    #[inline]
    fn read_local<T>(&self, look: impl FnOnce(&Federation, MemberId) -> T) -> Result<T> {
        self.session.read_engine(|engine, session| {
            let member = session.member().ok_or_else(|| session.not_joined())?;
            Ok(look(engine.federation()?, member))
        })
    }
}

/// For the Federate Protocol. The engine has run all that it can, so a local federation leaves nothing to do here.
impl Membership {
    /// Passes a call on without waiting, unless it must be given to [`Self::call`]. Tells which.
    #[inline]
    pub fn try_forward(&self, call: &Call, request: Request) -> bool {
        self.remote.as_ref().is_some_and(|remote| remote.try_forward(call, request))
    }

    /// Answers the request if the call succeeds.
    pub async fn call(&mut self, call: Call, request: Option<Request>) -> Result<Reply> {
        match &mut self.remote {
            Some(remote) => Box::pin(remote.call(call, request)).await,
            None => Err(self.session.read(|session| session.not_joined())),
        }
    }

    /// Has a heartbeat answered behind all that the RTI has to say, and tells whether that needs another RTI.
    pub fn try_forward_heartbeat(&self, number: u32) -> bool {
        self.remote.as_ref().is_some_and(|remote| remote.upstream.forward_heartbeat(number))
    }

    pub fn forward_acknowledgements(&self) {
        self.remote.iter().for_each(|remote| remote.upstream.forward_acknowledgements());
    }

    /// Writes all that has been forwarded.
    pub fn flush(&self) {
        self.forward_acknowledgements();
        self.remote.iter().for_each(|remote| remote.upstream.write());
    }

    /// Whether more calls can be forwarded. If not, the federate's link must not be read.
    pub fn has_room(&self) -> bool {
        self.remote.as_ref().is_none_or(|remote| remote.upstream.has_room())
    }

    /// Waits until all forwarded calls have been answered, for a federate that ends its session.
    pub async fn terminate(&self) {
        if let Some(remote) = &self.remote {
            remote.upstream.terminate().await;
        }
    }
}

/// For SOAP and JSON, which use names in place of handles.
impl Membership {
    /// Must come before the names of a call are resolved. `names` gives the object and the federates among them.
    pub async fn prepare_names<'a>(&mut self, names: impl FnOnce() -> (Option<&'a str>, Vec<String>)) -> Result<()> {
        let Some(remote) = &mut self.remote else { return Ok(()) };
        let (object, federates) = names();
        Box::pin(remote.prepare_names(object, federates)).await
    }

    /// Looks for FOM modules that have joined unnoticed, and tells whether there are any.
    pub async fn refresh_fom(&self) -> bool {
        let Some(remote) = &self.remote else { return false };
        Box::pin(remote.translator().refresh(&remote.names().fom)).await
    }

    #[inline]
    pub fn fom(&self) -> Result<Arc<Fom>> {
        match &self.remote {
            Some(remote) => Ok(Arc::clone(&remote.names().fom)),
            None => self.read_local(|federation, _| Arc::clone(federation.fom())),
        }
    }

    /// As [`Self::fom`], but outside a call, so without [`Self::prepare_names`].
    pub fn latest_fom(&self) -> Result<Arc<Fom>> {
        self.remote.as_ref().map_or_else(|| self.fom(), |remote| remote.translator().current_fom())
    }

    /// The FOM, and the object of this name if the federate knows one.
    #[inline]
    pub fn object_named(&self, name: &str) -> Result<(Arc<Fom>, Result<KnownObject>)> {
        match &self.remote {
            Some(remote) => Ok((Arc::clone(&remote.names().fom), remote.names().object.clone())),
            None => self.read_local(|rti, member| (Arc::clone(rti.fom()), rti.directory().object_named(member, name))),
        }
    }

    pub fn federate_named(&self, name: &str) -> Result<Result<FederateHandle>> {
        match self.remote.iter().flat_map(|remote| &remote.names().federates).find(|(known, _)| known == name) {
            Some((_, found)) => Ok(found.clone()),
            None => self.read_local(|federation, _| federation.directory().federate_named(name)),
        }
    }

    /// Runs a call, and gives its result with the names for the handles in that. A federation in this server keeps
    /// the answer to a numbered one.
    pub async fn call_named(&mut self, mut call: Call, id: Option<CallId>) -> Result<(Reply, Names)> {
        if let Some(remote) = &mut self.remote {
            return Box::pin(remote.call_named(call)).await;
        }
        let Output::Reply(reply) = self.session.handle(SessionInput::Call(&mut call, id))? else { unreachable!() };
        Ok(self.name_local(reply))
    }

    /// Whether the federation runs on another RTI, so that [`Self::start_named`] can be used.
    pub fn is_remote(&self) -> bool {
        self.remote.is_some()
    }

    /// Sends a call to the other RTI, without waiting for its response.
    pub async fn start_named(&mut self, call: Call) -> Result<StartedCall> {
        self.remote.as_mut().expect("the federation is on another RTI").start_named(call).await
    }

    /// Gives the results of the calls that have been started, as [`Self::call_named`] does.
    pub async fn finish_named(&self, calls: Vec<Result<StartedCall>>) -> Vec<Result<(Reply, Names)>> {
        self.remote.as_ref().expect("the federation is on another RTI").finish_named(calls).await
    }

    /// Adds the names to the result of the join that made this membership.
    pub async fn name_joined(&self, reply: Reply) -> Result<(Reply, Names)> {
        match &self.remote {
            Some(remote) => Box::pin(remote.name_joined(reply)).await,
            None => Ok(self.name_local(reply)),
        }
    }

    fn name_local(&self, reply: Reply) -> (Reply, Names) {
        let find = || self.read_local(|rti, _| Names::of_reply(&reply, rti.fom(), &rti.directory())).ok();
        let names = Names::are_needed_for(&reply).then(find).flatten().unwrap_or_default();
        (reply, names)
    }

    /// The RTI's own handle for a name, which federates on the Federate Protocol know it by. The inner error says that
    /// there is no such name.
    pub async fn rti_handle(&self, namespace: Namespace, name: &str) -> Result<Result<AnyHandle>> {
        if let Some(remote) = &self.remote {
            return Ok(Box::pin(remote.translator().get_handle(namespace, name)).await);
        }
        self.read_local(|federation, member| {
            let (fom, directory) = (federation.fom(), federation.directory());
            Ok(match namespace {
                Namespace::ObjectClasses => cast(fom.object_class_named(name)?.handle()),
                Namespace::InteractionClasses => cast(fom.interaction_class_named(name)?.handle()),
                Namespace::Attributes(class) => cast(fom.object_class(class).expect(FOUND).attribute_named(name)?),
                Namespace::Parameters(class) => cast(fom.interaction_class(class).expect(FOUND).parameter_named(name)?),
                Namespace::Dimensions => cast(fom.dimension_named(name)?.handle()),
                Namespace::Transportations => cast(fom.transportation_named(name)?.handle()),
                Namespace::Objects => cast(directory.object_named(member, name)?.0),
                Namespace::Federates => directory.federate_named(name)?,
            })
        })
    }

    /// The reverse of [`Self::rti_handle`].
    pub async fn name_of_rti_handle(&self, namespace: Namespace, handle: AnyHandle) -> Result<Option<String>> {
        if let Some(remote) = &self.remote {
            return Ok(Box::pin(remote.translator().get_name(namespace, handle)).await);
        }
        self.read_local(|federation, _| {
            let (fom, directory) = (federation.fom(), federation.directory());
            Some(match namespace {
                Namespace::ObjectClasses => fom.object_class(cast(handle))?.full_name().into(),
                Namespace::InteractionClasses => fom.interaction_class(cast(handle))?.full_name().into(),
                Namespace::Attributes(class) => {
                    fom.object_class(class)?.slot(cast(handle)).and(fom.attribute(cast(handle)))?.name().into()
                }
                Namespace::Parameters(class) => {
                    let class = fom.interaction_class(class)?;
                    fom.parameter(cast(handle)).filter(|found| class.has_parameter(found.handle()))?.name().into()
                }
                Namespace::Dimensions => fom.dimension(cast(handle))?.name().into(),
                Namespace::Transportations => fom.transportation(cast(handle))?.name().into(),
                Namespace::Objects => directory.object_name(cast(handle))?,
                Namespace::Federates => directory.federate_name(handle)?.into(),
            })
        })
    }
}

const FOUND: &str = "the class was looked up by its name";
