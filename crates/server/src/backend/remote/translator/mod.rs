//! Names and typed values for a federate whose federation is on another RTI, which knows only handles and bytes.
//!
//! The FOM comes from that RTI, as its modules or through its MOM, and each name from its support services, when it is first needed.

mod following;
mod name_cache;
mod translation;

use std::collections::VecDeque;
use std::sync::Arc;

use following::Following;
pub use following::standard_fom;
use parking_lot::Mutex;
use tokio::sync::{mpsc, watch};
use wshla_api::*;
use wshla_engine::{NamedCallback, Names, Naming, Session};
use wshla_fom::Fom;

use self::name_cache::{Lookup, NameCache, handle_in};
pub use self::translation::Subject;
use self::translation::Translation;
use super::Connector;
use super::upstream::UpstreamSession;
use crate::backend::remote::GivenModules;
use crate::backend::{AnyHandle, KnownObject, Namespace, cast};

pub struct HandleTranslator {
    connector: Arc<Connector>,
    upstream: Arc<UpstreamSession>,
    edition: Edition,
    cache: Mutex<NameCache>,
    following: Mutex<Option<Following>>,
    created_with: Mutex<Vec<FomModule>>,
    /// Set while the federation's given modules stand for its FOM.
    given: Mutex<Option<(String, Arc<GivenModules>)>>,
    fom: watch::Sender<Option<Result<Arc<Fom>>>>,
    /// How many callbacks have been dealt with.
    translated: watch::Sender<u64>,
}

/// The handles for the names in one call. A binding cannot wait while it reads a call, so they are looked up before.
pub struct ResolvedNames {
    pub fom: Arc<Fom>,
    pub object: Result<KnownObject>,
    pub federates: Vec<(String, Result<FederateHandle>)>,
}

pub fn deleted_by(call: &Call) -> Option<ObjectInstanceHandle> {
    match call {
        Call::DeleteObjectInstance { object, .. } | Call::LocalDeleteObjectInstance { object } => Some(*object),
        _ => None,
    }
}

impl Naming for NameCache {
    fn object_name(&self, object: ObjectInstanceHandle) -> Option<String> {
        self.name(Namespace::Objects, cast(object)).map(String::from)
    }

    fn federate_name(&self, federate: FederateHandle) -> Option<&str> {
        self.name(Namespace::Federates, federate)
    }
}

impl HandleTranslator {
    pub(super) fn new(connector: Arc<Connector>, upstream: Arc<UpstreamSession>, edition: Edition) -> Arc<Self> {
        let (cache, following, created_with, given, fom, translated) = Default::default();
        Arc::new(Self { connector, upstream, edition, cache, following, created_with, given, fom, translated })
    }

    pub async fn get_handle(&self, namespace: Namespace, name: &str) -> Result<AnyHandle> {
        handle_in(self.upstream.call(&Lookup::Handle(namespace, name.into()).call()).await?)
    }

    /// Repeats a translation until the cache has all the names that it needs.
    async fn translate<T>(
        &self,
        fom: &Fom,
        is_to_federate: bool,
        subject: Subject,
        mut attempt: impl FnMut(&mut Translation<'_>) -> T,
    ) -> Result<T> {
        loop {
            let lookups = {
                let (cache, lookups) = (&self.cache.lock(), Vec::new());
                let mut translation = Translation { cache, fom, is_to_federate, subject, lookups, fault: None };
                let outcome = attempt(&mut translation);
                if translation.lookups.is_empty() {
                    return translation.fault.map_or(Ok(outcome), Err);
                }
                translation.lookups
            };
            let answers = Box::pin(self.upstream.call_all(lookups.iter().map(Lookup::call))).await;
            let mut cache = self.cache.lock();
            lookups.into_iter().zip(answers).try_for_each(|(lookup, answer)| cache.learn(lookup, answer))?;
        }
    }

    /// Looks up the object and the federates that a call names.
    pub async fn resolve(&self, object: Option<&str>, federates: Vec<String>) -> Result<ResolvedNames> {
        let fom = self.current_fom()?;
        let find = |translation: &mut Translation<'_>| {
            let object = translation.handle(Namespace::Objects, object?)?;
            let class = translation.known_class(object)?;
            Some((object, translation.own_object_class(class)?.handle()))
        };
        let object = self.translate(&fom, false, Subject::default(), find).await.map(Option::unwrap_or_default);
        let mut resolved = ResolvedNames { fom, object, federates: Vec::new() };
        // These are asked for each time, since another federate can take the name of one that has resigned.
        for name in federates {
            let found = self.get_handle(Namespace::Federates, &name).await;
            resolved.federates.push((name, found));
        }
        Ok(resolved)
    }

    /// Puts the other RTI's handles in a call.
    pub async fn translate_call(&self, fom: &Fom, call: &Call) -> Result<(Call, Subject)> {
        let attempt = |translation: &mut Translation<'_>| {
            let mut call = self.keep_fdd_subscribed(fom, call.clone());
            call.edit(translation);
            (call, translation.subject)
        };
        let (call, subject) = self.translate(fom, false, Subject::default(), attempt).await?;
        if let Some(discovery) = self.reveal(&call) {
            Box::pin(self.deliver(&discovery)).await;
        }
        Ok((call, subject))
    }

    /// Notes that a translated call is about to be sent, and returns what must be done as soon as its response comes.
    ///
    /// A registration or a deletion may give a name another meaning. Until it is answered, the name is therefore asked
    /// for upstream, behind that call. And a new object must be known before the callbacks about it are translated.
    pub fn note_start(self: &Arc<Self>, call: &Call) -> impl FnOnce(&Reply) + Send + use<> {
        let (mut cache, mut registration) = (self.cache.lock(), None);
        let name = match call {
            Call::RegisterObjectInstance { class, name }
            | Call::RegisterObjectInstanceWithRegions { class, name, .. } => {
                registration = Some((Arc::clone(self), *class, name.clone()));
                name.clone()
            }
            _ => deleted_by(call).and_then(|object| cache.object_name(object)),
        };
        name.inspect(|name| cache.unbind_object_name(name));
        move |reply| {
            if let (Some((translator, class, name)), Reply::Object(object)) = (registration, reply) {
                translator.cache.lock().insert_object(*object, class, name.as_deref());
            }
        }
    }

    pub fn forget_object(&self, object: ObjectInstanceHandle) {
        self.cache.lock().forget_object(object);
    }

    /// Puts this server's handles in a result, and finds their names.
    pub async fn translate_reply(&self, mut fom: Arc<Fom>, subject: Subject, reply: Reply) -> Result<(Reply, Names)> {
        if matches!(reply, Reply::Done(()) | Reply::Retraction(_)) {
            return Ok((reply, Names::default()));
        }
        loop {
            let attempt = |translation: &mut Translation<'_>| {
                let mut reply = reply.clone();
                reply.edit(translation);
                let names = Names::of_reply(&reply, &fom, translation.cache);
                (reply, names)
            };
            match self.translate(&fom, true, subject, attempt).await {
                Err(_) if Box::pin(self.refresh(&fom)).await => fom = self.current_fom()?,
                outcome => return outcome,
            }
        }
    }

    /// Delivers callbacks until they end, and acknowledges those that the federate has taken.
    pub(super) async fn run(&self, mut callbacks: mpsc::UnboundedReceiver<(u32, Callback)>) {
        // An object keeps its name until the federate has taken its removal.
        let (downstream, mut removals) = (&self.upstream.downstream, VecDeque::new());
        loop {
            let due = self.upstream.state.lock().unacknowledged.front().map(|(number, _)| *number);
            tokio::select! {
                biased;
                next = callbacks.recv() => {
                    let Some((number, mut callback)) = next else { return };
                    if self.learn_from(&mut callback).await {
                        self.deliver(&callback).await;
                    }
                    let queued = self.upstream.owe_acknowledgement(number);
                    self.translated.send_modify(|count| *count += 1);
                    if let Callback::RemoveObjectInstance { object, .. } = callback {
                        removals.push_back((queued, object));
                    }
                }
                () = downstream.wait_until(|session| session.is_closed() || due.is_some_and(|due| session.last_taken() >= due)) => {
                    if downstream.is_closed() {
                        return;
                    }
                    self.upstream.forward_acknowledgements();
                    self.upstream.write();
                }
            }
            while let Some((_, object)) =
                removals.pop_front_if(|(queued, _)| *queued <= downstream.read(Session::last_taken))
            {
                self.cache.lock().forget_object(object);
            }
        }
    }

    /// Learns from a callback. Returns whether anything of it is for the federate.
    async fn learn_from(&self, callback: &mut Callback) -> bool {
        match callback {
            Callback::DiscoverObjectInstance { object, class, name, .. } => {
                self.cache.lock().insert_object(*object, *class, Some(name));
            }
            // Its removal must arrive even if its name cannot be had.
            Callback::RemoveObjectInstance { object, .. } if self.cache.lock().object_name(*object).is_none() => {
                let name = self.get_name(Namespace::Objects, cast(*object)).await.unwrap_or_else(|| object.to_string());
                self.cache.lock().insert(Namespace::Objects, &name, cast(*object));
            }
            Callback::FederationRestored {} => Box::pin(self.reload_after_restore()).await,
            _ => {}
        }
        self.hide_following(callback).await
    }

    /// A restore brings back the handles of the save. The objects are asked for now, while the RTI still knows them.
    async fn reload_after_restore(&self) {
        let outdated = std::mem::take(&mut *self.cache.lock());
        let lookups = Vec::from_iter(outdated.objects().map(|name| Lookup::Handle(Namespace::Objects, name.into())));
        let answers = self.upstream.call_all(lookups.iter().map(Lookup::call)).await;
        lookups.into_iter().zip(answers).for_each(|(lookup, answer)| _ = self.cache.lock().learn(lookup, answer));
        self.follow_again(&outdated).await;
    }

    /// Waits until all that the other RTI has had to say so far is queued for the federate.
    pub async fn catch_up(&self) {
        _ = self.upstream.call(&Call::GetOrderName { order: OrderType::Receive }).await;
        self.drain().await;
    }

    /// Waits until all that has arrived from the other RTI is queued for the federate.
    pub async fn drain(&self) {
        let due = self.upstream.state.lock().given_to_translator;
        _ = self.translated.subscribe().wait_for(|count| *count >= due).await;
    }

    pub(super) fn stop(&self) {
        self.translated.send_replace(u64::MAX);
    }

    async fn deliver(&self, callback: &Callback) {
        let named = async {
            let fom = self.current_fom()?;
            let attempt = |translation: &mut Translation<'_>| {
                let mut callback = callback.clone();
                callback.edit(translation);
                NamedCallback::new(callback, Some((&fom, translation.cache)))
            };
            self.translate(&fom, true, Subject::default(), attempt).await
        };
        let cause = match named.await {
            Ok(named) => return self.upstream.deliver_named(&named),
            Err(cause) => cause,
        };
        match cause.kind() {
            // The federate has resigned since, or the object has been deleted and its removal follows.
            ExceptionKind::FederateNotExecutionMember | ExceptionKind::ObjectInstanceNotKnown => {}
            _ if self.upstream.is_over() => {}
            // CERTI asks for attributes that do not exist. The federate could not answer, so it misses nothing.
            ExceptionKind::AttributeNotDefined if callback.kind() == CallbackKind::ProvideAttributeValueUpdate => {}
            _ => self
                .upstream
                .downstream
                .close(&format!("a {} has no names in the FOM: {cause}", callback.kind().name())),
        }
    }

    pub async fn get_name(&self, namespace: Namespace, handle: AnyHandle) -> Option<String> {
        self.upstream.call(&Lookup::Name(namespace, handle).call()).await.and_then(String::from_reply).ok()
    }
}
