//! The FOM of a federation on another RTI, and the hidden subscription that brings it.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use futures_util::future::OptionFuture;
use wshla_api::*;
use wshla_engine::Naming;
use wshla_fom::{FddSubscription, Fom, Module, module_subscription};

use super::HandleTranslator;
use super::name_cache::NameCache;
use crate::backend::remote::SentModules;
use crate::backend::{Namespace, cast};

/// How long the other RTI may take to send the FOM.
const FOM_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Following {
    federation: String,
    /// An RTI that sends its modules is not asked for `HLAcurrentFDD`, but a restore can bring that subscription back.
    subscription: FddSubscription,
    /// Set if the RTI sends its modules. At first it has those that this server holds already.
    held_modules: Option<Vec<Module>>,
    /// The discovery of the MOM's federation object, which is kept back until the federate subscribes to the class itself.
    discovery: Option<Callback>,
    /// The federate has itself subscribed to the attribute.
    shows_fdd: bool,
}

pub fn standard_fom() -> Arc<Fom> {
    static STANDARD: LazyLock<Arc<Fom>> = LazyLock::new(|| Arc::new(Fom::standard().clone()));
    Arc::clone(&STANDARD)
}

impl HandleTranslator {
    /// Gets the FOM of a federation that has just been joined. If the RTI does not give it, the modules that were given
    /// through this server stand for it, until it does.
    pub async fn follow(&self, federation: &str, sent: &SentModules, applied: Extensions) -> Result<()> {
        let held = OptionFuture::from(applied.fom_modules.then(|| self.held_modules(federation, sent))).await;
        let given = self.connector.given.of(federation);
        given.add(held.clone().unwrap_or_default());
        let has_modules = !given.get().is_empty();
        let Err(cause) = self.subscribe(federation, held, has_modules).await else { return Ok(()) };
        if !has_modules {
            let remedy = "join with all of the federation's modules";
            return Err(exception!(RtiInternalError, "the upstream RTI does not give its FOM, so {remedy}: {cause}"));
        }
        if !matches!(*self.fom.borrow(), Some(Ok(_))) {
            *self.given.lock() = Some((federation.into(), given));
        }
        self.merge_given().await
    }

    /// Takes the FOM from the given modules, if they stand for it.
    async fn merge_given(&self) -> Result<()> {
        let Some((federation, given)) = self.given.lock().clone() else { return Ok(()) };
        let fom = self.connector.foms.merge(&federation, given.get(), self.edition).await?;
        if self.given.lock().is_some() {
            self.fom.send_replace(Some(Ok(fom)));
        }
        Ok(())
    }

    fn take_rtis_fom(&self, fom: Result<Arc<Fom>>) {
        *self.given.lock() = None;
        self.fom.send_replace(Some(fom));
    }

    /// Keeps the modules of the federate's latest create until it joins.
    pub fn note_created(&self, modules: Vec<FomModule>) {
        *self.created_with.lock() = modules;
    }

    /// The modules that the RTI need not send: those that other federates here use, or else the federate's own.
    async fn held_modules(&self, federation: &str, joined_with: &SentModules) -> Vec<Module> {
        let mut modules = std::mem::take(&mut *self.created_with.lock());
        if let Some(fom) = self.connector.foms.get(federation) {
            return fom.modules().into();
        }
        modules.extend_from_slice(&joined_with.modules);
        self.connector.read_sent(&SentModules { modules, written: None }).await
    }

    /// With `held_modules`, it asks for the other modules, and without them for the MOM's attribute.
    async fn subscribe(&self, federation: &str, held_modules: Option<Vec<Module>>, has_modules: bool) -> Result<()> {
        let class = cast(self.get_handle(Namespace::ObjectClasses, FddSubscription::CLASS).await?);
        let subscription = FddSubscription::new(
            class,
            cast(self.get_handle(Namespace::Attributes(class), FddSubscription::ATTRIBUTE).await?),
        );
        let (federation, uses_mom) = (federation.into(), held_modules.is_none());
        let calls = match &held_modules {
            Some(held) => vec![module_subscription::request(held)],
            None => subscription.calls().into(),
        };
        *self.following.lock() =
            Some(Following { federation, subscription, held_modules, discovery: None, shows_fdd: false });
        self.upstream.call_all(calls.into_iter()).await.into_iter().try_for_each(|result| result.map(drop))?;
        let holds = |test: fn(&FddSubscription) -> bool| {
            self.following.lock().as_ref().is_some_and(|following| test(&following.subscription))
        };
        let wait = async |time| {
            let is_answered = |fom: &Option<_>| fom.is_some() || holds(|subscription| subscription.is_unusable);
            _ = tokio::time::timeout(time, self.fom.subscribe().wait_for(is_answered)).await;
        };
        if uses_mom {
            wait(FddSubscription::discovery_timeout(has_modules)).await;
        }
        if !uses_mom || holds(FddSubscription::has_mom) {
            wait(FOM_TIMEOUT).await;
        }
        if self.fom.borrow().is_none() {
            return Err(exception!(RtiInternalError, "it has no MOM that sends {}", FddSubscription::ATTRIBUTE));
        }
        self.current_fom().map(drop)
    }

    /// Until the federation's own FOM has come, only the MOM's classes can be named.
    pub fn current_fom(&self) -> Result<Arc<Fom>> {
        self.fom.borrow().clone().unwrap_or_else(|| Ok(standard_fom()))
    }

    /// Waits for modules that have joined since. Returns whether the FOM has grown.
    pub async fn refresh(&self, known: &Arc<Fom>) -> bool {
        self.catch_up().await;
        _ = self.merge_given().await;
        self.current_fom().is_ok_and(|fom| !Arc::ptr_eq(&fom, known))
    }

    /// Keeps the server's own subscription out of a call that unsubscribes.
    pub(super) fn keep_fdd_subscribed(&self, fom: &Fom, mut call: Call) -> Call {
        if let Call::UnsubscribeObjectClassAttributes { class, attributes } = &mut call
            && let Some(class) = fom.object_class(*class).filter(|class| class.full_name() == FddSubscription::CLASS)
            && let Some(following) = &mut *self.following.lock()
        {
            let in_edition = |handle: &_| fom.attribute(*handle).is_some_and(|found| found.in_edition(self.edition));
            let all = || class.attributes().iter().copied().filter(in_edition).collect();
            let (attributes, fdd) =
                (attributes.get_or_insert_with(all), class.attribute_named(FddSubscription::ATTRIBUTE));
            following.shows_fdd &= attributes.extract_if(.., |attribute| Ok(*attribute) == fdd).count() == 0;
        }
        call
    }

    /// Gives the discovery that was kept back, once the federate subscribes to the class itself.
    pub(super) fn reveal(&self, call: &Call) -> Option<Callback> {
        let Call::SubscribeObjectClassAttributes { class, attributes, .. } = call else { return None };
        let mut following = self.following.lock();
        let Following { subscription, discovery, shows_fdd, .. } = following.as_mut()?;
        *shows_fdd |= *class == subscription.class && attributes.contains(&subscription.fdd);
        subscription.reveal(*class).and_then(|_| discovery.take())
    }

    /// Takes the FOM out of a callback. Returns whether anything of it is for the federate.
    pub(super) async fn hide_following(&self, callback: &mut Callback) -> bool {
        if let Some(records) = module_subscription::records_in(callback) {
            let merged = Box::pin(self.merge_modules(records.into())).await;
            self.take_rtis_fom(merged);
            return false;
        }
        let (is_shown, is_unusable, news) = {
            let mut following = self.following.lock();
            let Some(Following { federation, subscription, held_modules, discovery, shows_fdd }) = &mut *following
            else {
                return true;
            };
            let (mut is_shown, fdd) = (!subscription.hides(callback), subscription.fdd_in(callback));
            match callback {
                Callback::DiscoverObjectInstance { .. } if !is_shown => *discovery = Some(callback.clone()),
                Callback::ReflectAttributeValues { values, .. } if fdd.is_some() && !*shows_fdd => {
                    *values = values.filtered(|attribute| attribute != subscription.fdd);
                    is_shown = !values.is_empty();
                }
                _ => {}
            }
            (
                is_shown,
                subscription.is_unusable,
                fdd.filter(|_| held_modules.is_none()).map(|fdd| (federation.clone(), fdd)),
            )
        };
        if is_unusable && self.fom.borrow().is_none() {
            // This ends the wait for the FOM.
            self.fom.send_modify(|_| {});
        }
        if let Some((federation, fdd)) = news {
            let loaded = Box::pin(self.connector.foms.load_fdd(&federation, fdd, self.edition)).await;
            self.take_rtis_fom(loaded);
        }
        is_shown
    }

    async fn merge_modules(&self, records: Vec<u8>) -> Result<Arc<Fom>> {
        let (federation, held) = match &mut *self.following.lock() {
            Some(Following { federation, held_modules: Some(held), .. }) => (federation.clone(), std::mem::take(held)),
            _ => return Err(exception!(RtiInternalError, "the upstream RTI has sent modules unasked")),
        };
        self.connector.foms.extend(&federation, self.current_fom()?, records, held, self.edition).await
    }

    /// Subscribes again after a restore, which may have undone the subscription and changed the MOM object's handle.
    pub(super) async fn follow_again(&self, outdated: &NameCache) {
        let calls =
            self.following.lock().as_mut().map(|Following { subscription, discovery, held_modules, .. }| {
                let name = subscription.object.and_then(|object| outdated.object_name(object));
                subscription.object =
                    name.and_then(|name| self.cache.lock().handle(Namespace::Objects, &name)).map(cast);
                if let (Some(Callback::DiscoverObjectInstance { object: kept, .. }), Some(object)) =
                    (discovery, subscription.object)
                {
                    *kept = object;
                }
                held_modules.is_none().then(|| subscription.calls())
            });
        self.upstream.call_all(calls.flatten().into_iter().flatten().take(1)).await;
    }
}
