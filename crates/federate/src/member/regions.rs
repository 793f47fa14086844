//! Placing objects, interactions and subscriptions in regions.

use wshla_client::generic::{CallMode, Wait};
use wshla_client::*;

use super::{JoinedFederate, Shared, ask, ask_all, tell};
use crate::region::{Kept, Purpose, check};
use crate::{Object, ObjectClass, Payload, Region, Stamp};

/// Whether the FOM does not give a region's dimensions to what it was to be tied to.
pub(super) fn is_misfit(error: &Error) -> bool {
    matches!(error, Error::Refused(cause) if cause.kind() == ExceptionKind::InvalidRegionContext)
}

/// The turn to send an interaction in a region.
struct Sender<'a>(&'a Shared);

impl Drop for Sender<'_> {
    fn drop(&mut self) {
        self.0.state.lock().has_sender = false;
        self.0.news.notify(usize::MAX);
    }
}

impl<W: Wait> JoinedFederate<W> {
    async fn turn_to_send(&self) -> Sender<'_> {
        loop {
            let news = {
                let mut state = self.state();
                if !std::mem::replace(&mut state.has_sender, true) {
                    return Sender(&self.shared);
                }
                self.shared.news.listen()
            };
            self.wait.for_reader(news, None).await;
        }
    }

    async fn dimension(&self, name: &str) -> Result<DimensionHandle> {
        if let Some(handle) = self.state().dimensions.get(name) {
            return Ok(*handle);
        }
        let handle = ask::<DimensionHandle>(&self.rti, Call::GetDimensionHandle { name: name.into() }).await?;
        self.state().dimensions.insert(name.into(), handle);
        Ok(handle)
    }

    /// Does not wait, since a federate may move thousands of regions in each step.
    async fn commit(&self, handle: RegionHandle, region: Region<'_>) -> Result<()> {
        for (name, range) in region {
            let (dimension, bounds) =
                (self.dimension(name).await?, RangeBounds { lower: range.start, upper: range.end });
            self.rti
                .call::<()>(&mut Call::SetRangeBounds { region: handle, dimension, bounds }, CallMode::Pipelined)
                .await?;
        }
        self.rti
            .call::<()>(&mut Call::CommitRegionModifications { regions: vec![handle] }, CallMode::Pipelined)
            .await?;
        Ok(())
    }

    /// A committed region that has no purpose yet.
    pub(super) async fn new_region(&self, region: Region<'_>) -> Result<Kept> {
        let spare = self.state().regions.take_spare(region);
        let mut kept = match spare {
            Some(kept) => kept,
            None => {
                let mut dimensions = Vec::new();
                for (name, _) in region {
                    dimensions.push(self.dimension(name).await?);
                }
                Kept::new(ask::<RegionHandle>(&self.rti, Call::CreateRegion { dimensions }).await?, region)
            }
        };
        self.commit(kept.handle, region).await?;
        kept.move_to(region);
        Ok(kept)
    }

    /// Makes or moves the region for a purpose. Gives its handle, and [`Kept::tied`].
    async fn fit(&self, purpose: &Purpose, region: Region<'_>) -> Result<(RegionHandle, Option<Vec<String>>)> {
        let known = {
            let state = self.state();
            check(&state.fom, region)?;
            state.regions.used.get(purpose).map(|kept| (kept.handle, kept.tied.clone(), kept.is_at(region)))
        };
        let Some((handle, tied, is_there)) = known else {
            let kept = Box::pin(self.new_region(region)).await?;
            let handle = kept.handle;
            self.state().regions.used.insert(purpose.clone(), kept);
            return Ok((handle, None));
        };
        if !is_there? {
            self.commit(handle, region).await?;
            self.state().regions.used.get_mut(purpose).into_iter().for_each(|kept| kept.move_to(region));
        }
        Ok((handle, tied))
    }

    /// Notes the outcome of tying a region. After a refusal of its dimensions, the purpose may take others.
    fn tied<T>(&self, purpose: &Purpose, attributes: Vec<String>, outcome: Result<T>) -> Result<T> {
        let regions = &mut self.state().regions;
        match regions.used.get_mut(purpose) {
            Some(kept) if outcome.is_ok() => kept.tied = Some(attributes),
            Some(Kept { tied: None, .. }) if outcome.as_ref().is_err_and(is_misfit) => {
                regions.spare.extend(regions.used.remove(purpose))
            }
            _ => {}
        }
        outcome
    }

    /// Ties a region to those attributes that have its dimensions, and gives them. No service tells which they are, and
    /// neither does the MOM's FOM, so after a refusal each is tried alone.
    async fn tie_where_possible(
        &self,
        region: RegionHandle,
        attributes: &[AttributeHandle],
        call: impl Fn(Vec<AttributeRegions>) -> Call,
    ) -> Result<Vec<AttributeHandle>> {
        let tie = |attributes| tell(&self.rti, call(vec![AttributeRegions { attributes, regions: vec![region] }]));
        let refusal = match tie(attributes.into()).await {
            Err(refusal) if is_misfit(&refusal) => refusal,
            outcome => return outcome.map(|()| attributes.into()),
        };
        let mut tied = Vec::new();
        for &attribute in attributes {
            match tie(vec![attribute]).await {
                Err(refusal) if is_misfit(&refusal) => {}
                outcome => tied.push(outcome.map(|()| attribute)?),
            }
        }
        if tied.is_empty() { Err(refusal) } else { Ok(tied) }
    }

    async fn associate(&self, object: &Object, region: RegionHandle) -> Result<()> {
        let (class, object) = (self.object_class(object.class().name()).await?, object.handle());
        let attributes = class.with_values(class.handles(&[""; 0])?);
        let associate = |regions| Call::AssociateRegionsForUpdates { object, regions };
        self.tie_where_possible(region, &attributes, associate).await.map(drop)
    }

    pub async fn place(&self, object: &Object, region: Region<'_>) -> Result<()> {
        self.check_known(object)?;
        let purpose = Purpose::Object(object.handle());
        let (handle, None) = self.fit(&purpose, region).await? else { return Ok(()) };
        let outcome = Box::pin(self.associate(object, handle)).await;
        self.tied(&purpose, Vec::new(), outcome)
    }

    pub async fn subscribe_objects_in(
        &self,
        class: &str,
        attributes: &[impl AsRef<str>],
        region: Region<'_>,
    ) -> Result<()> {
        let class = self.object_class(class).await?;
        class.check_region(region)?;
        let names = Vec::from_iter(attributes.iter().map(|name| name.as_ref().to_owned()));
        let attributes = class.with_values(class.handles(&names)?);
        let purpose = Purpose::SubscribedObjects(class.name().into());
        let (handle, tied) = self.fit(&purpose, region).await?;
        if tied.as_ref() == Some(&names) {
            return Ok(());
        }
        let outcome = self.narrow(&class, handle, attributes).await;
        self.tied(&purpose, names, outcome)
    }

    async fn narrow(&self, named: &ObjectClass, region: RegionHandle, mut outside: Vec<AttributeHandle>) -> Result<()> {
        let (class, tag, passive) = (named.handle(), Tag::default, false);
        let subscribe =
            |regions| Call::SubscribeObjectClassAttributesWithRegions { class, regions, passive, rate: None };
        let within = self.tie_where_possible(region, &outside, subscribe).await?;
        outside.retain(|attribute| !within.contains(attribute));
        let plain = [named.privilege()].into_iter().chain(within.iter().copied()).collect();
        let regions = vec![AttributeRegions { attributes: within, regions: vec![region] }];
        let mut calls = vec![
            // A plain subscription beside it would match everything.
            Call::UnsubscribeObjectClassAttributes { class, attributes: Some(plain) },
            Call::RequestAttributeValueUpdateWithRegions { class, regions, tag: tag() },
        ];
        if !outside.is_empty() {
            calls.push(Call::SubscribeObjectClassAttributes {
                class,
                attributes: outside.clone(),
                rate: None,
                passive,
            });
            calls.push(Call::RequestClassAttributeValueUpdate { class, attributes: outside, tag: tag() });
        }
        if !ask::<bool>(&self.rti, Call::GetAttributeScopeAdvisorySwitch {}).await? {
            self.state().stale.hides_advisories = true;
            calls.push(Call::SetAttributeScopeAdvisorySwitch { value: true });
        }
        for call in calls {
            tell(&self.rti, call).await?;
        }
        Ok(())
    }

    /// Asks for the values that were sent while objects were outside this federate's regions.
    pub(super) async fn ask_for_stale(&self, all: bool) -> Result<()> {
        let requests = self.state().stale.requests(all);
        // One that is refused is of an object that has gone meanwhile.
        ask_all::<()>(&self.rti, requests).await.map(drop)
    }

    pub async fn subscribe_interactions_in(&self, class: &str, region: Region<'_>) -> Result<()> {
        let named = self.interaction_class(class).await?;
        let (class, purpose) = (named.handle(), Purpose::SubscribedInteractions(named.name().into()));
        let (handle, None) = self.fit(&purpose, region).await? else { return Ok(()) };
        let subscribe = Call::SubscribeInteractionClassWithRegions { class, passive: false, regions: vec![handle] };
        let outcome = tell(&self.rti, subscribe).await;
        self.tied(&purpose, Vec::new(), outcome)?;
        tell(&self.rti, Call::UnsubscribeInteractionClass { class }).await
    }

    pub async fn send_in(
        &self,
        class: &str,
        values: &(impl Payload<ParameterHandle> + ?Sized),
        region: Region<'_>,
        Stamp { time, tag }: Stamp,
    ) -> Result<Pending<Retraction>> {
        let named = self.interaction_class(class).await?;
        let (class, values) = (named.handle(), named.encode(values)?);
        self.publish_interactions(class).await?;
        // The class has one region, which must stay where it is until the send is queued.
        let _turn = self.turn_to_send().await;
        let purpose = Purpose::SentInteractions(named.name().into());
        let (regions, time) = (vec![self.fit(&purpose, region).await?.0], self.time_for(time)?);
        let mut call = Call::SendInteractionWithRegions { class, values, regions, tag, time };
        let outcome = self.rti.call(&mut call, CallMode::Checked).await;
        self.tied(&purpose, Vec::new(), outcome)
    }
}
