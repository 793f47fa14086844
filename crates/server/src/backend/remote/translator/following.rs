//! The FOM of a federation on another RTI, and the hidden subscription that brings it.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use wshla_api::*;
use wshla_engine::Naming;
use wshla_fom::{Counts, FddSubscription, Fom};
use wshla_net::HttpClient;
use wshla_net::http::Request;

use super::HandleTranslator;
use super::name_cache::NameCache;
use crate::backend::{Namespace, cast};
use crate::cluster::ForwardedIdentity;

/// How long the other RTI may take to send the FOM.
const FOM_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Following {
    federation: String,
    subscription: FddSubscription,
    /// The discovery of the MOM's federation object, which is kept back until the federate subscribes to the class itself.
    discovery: Option<Callback>,
    /// The federate has itself subscribed to the attribute.
    shows_fdd: bool,
}

fn size(fom: &Fom) -> usize {
    let Counts { object_classes, attributes, interaction_classes, parameters } = fom.counts();
    object_classes + attributes + interaction_classes + parameters + fom.dimensions().len()
}

impl HandleTranslator {
    /// Gets the FOM of a federation that has just been joined. If the MOM does not give it, the modules stand for it.
    pub async fn follow(&self, federation: &str, modules: Vec<FomModule>) -> Result<()> {
        let Err(cause) = self.follow_mom(federation).await else { return Ok(()) };
        if modules.is_empty() {
            let remedy = "join with all of the federation's modules";
            return Err(exception!(RtiInternalError, "the upstream RTI does not give its FOM, so {remedy}: {cause}"));
        }
        let fom =
            self.connector.foms.merge(federation, self.connector.modules.read(modules).await?, self.edition).await?;
        self.fom.send_replace(Some(Ok(fom)));
        Ok(())
    }

    async fn follow_mom(&self, federation: &str) -> Result<()> {
        let class = cast(self.get_handle(Namespace::ObjectClasses, FddSubscription::CLASS).await?);
        let subscription = FddSubscription::new(
            class,
            cast(self.get_handle(Namespace::Attributes(class), FddSubscription::ATTRIBUTE).await?),
        );
        let calls = subscription.calls();
        *self.following.lock() =
            Some(Following { federation: federation.into(), subscription, discovery: None, shows_fdd: false });
        self.upstream.call_all(calls.into_iter()).await.into_iter().try_for_each(|result| result.map(drop))?;
        let mut fom = self.fom.subscribe();
        match tokio::time::timeout(FOM_TIMEOUT, fom.wait_for(Option::is_some)).await {
            Ok(Ok(_)) => Ok(()),
            _ => Err(exception!(RtiInternalError, "its MOM has not sent {}", FddSubscription::ATTRIBUTE)),
        }?;
        self.current_fom().map(drop)
    }

    /// Until the federation's own FOM has come, only the MOM's classes can be named.
    pub(super) fn current_fom(&self) -> Result<Arc<Fom>> {
        static STANDARD: LazyLock<Arc<Fom>> = LazyLock::new(|| Arc::new(Fom::standard().clone()));
        self.fom.borrow().clone().unwrap_or_else(|| Ok(Arc::clone(&STANDARD)))
    }

    /// Looks for modules that have joined since. Returns whether the FOM has grown.
    ///
    /// The MOM's update reaches a constrained federate only while it advances, so a node of the cluster is asked
    /// through its JSON API.
    pub async fn refresh(&self, known: &Fom) -> bool {
        let federation = self.following.lock().as_ref().map(|following| following.federation.clone());
        match (&self.json_api, federation) {
            (Some((route, identity)), Some(federation)) => {
                let year = if self.edition == Edition::Evolved { 2010 } else { 2025 };
                let path = format!(
                    "/v1/federations/{}/fom?edition={year}",
                    utf8_percent_encode(&federation, NON_ALPHANUMERIC)
                );
                let (mut http, request) =
                    (HttpClient::new(route.clone()), Request::builder().header(ForwardedIdentity::HEADER, identity));
                let answer = tokio::time::timeout(FOM_TIMEOUT, http.send(request, &path, Default::default())).await;
                if let Some(response) =
                    answer.ok().and_then(Result::ok).filter(|response| response.status().is_success())
                {
                    self.adopt(&federation, String::from_utf8_lossy(response.body()).into()).await;
                }
            }
            _ => self.catch_up().await,
        }
        self.current_fom().is_ok_and(|fom| size(&fom) > size(known))
    }

    /// A FOM only grows, so one that is smaller than the known one is out of date.
    async fn adopt(&self, federation: &str, fdd: String) {
        let loaded = Box::pin(self.connector.foms.load_fdd(federation, fdd, self.edition)).await;
        self.fom.send_modify(|fom| {
            if !matches!((&*fom, &loaded), (Some(Ok(known)), Ok(new)) if size(new) < size(known)) {
                *fom = Some(loaded);
            }
        });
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
        let (is_shown, news) = {
            let mut following = self.following.lock();
            let Some(Following { federation, subscription, discovery, shows_fdd }) = &mut *following else {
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
            (is_shown, fdd.map(|fdd| (federation.clone(), fdd)))
        };
        if let Some((federation, fdd)) = news {
            self.adopt(&federation, fdd).await;
        }
        is_shown
    }

    /// Subscribes again after a restore, which may have undone the subscription and changed the MOM object's handle.
    pub(super) async fn follow_again(&self, outdated: &NameCache) {
        let calls = self.following.lock().as_mut().map(|Following { subscription, discovery, .. }| {
            let name = subscription.object.and_then(|object| outdated.object_name(object));
            subscription.object = name.and_then(|name| self.cache.lock().handle(Namespace::Objects, &name)).map(cast);
            if let (Some(Callback::DiscoverObjectInstance { object: kept, .. }), Some(object)) =
                (discovery, subscription.object)
            {
                *kept = object;
            }
            subscription.calls()
        });
        self.upstream.call_all(calls.into_iter().flatten().take(1)).await;
    }
}
