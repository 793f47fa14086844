//! Placing objects, interactions and subscriptions in regions.

use std::ops::Range;
use std::sync::Arc;

use wshla_client::generic::{CallMode, Wait};
use wshla_client::*;

use super::{Guard, JoinedFederate};
use crate::region::{ManagedRegion, Purpose, check};
use crate::state::State;
use crate::{Object, ObjectClass, Payload, Region, Stamp};

/// Whether the RTI refused a region because the class or an attribute lacks its dimensions.
pub(super) fn is_invalid_context(error: &Error) -> bool {
    matches!(error, Error::Refused(cause) if cause.kind() == ExceptionKind::InvalidRegionContext)
}

fn dimension_names(region: Region<'_>) -> Vec<String> {
    region.iter().map(|(name, _)| (*name).into()).collect()
}

impl<W: Wait> JoinedFederate<W> {
    /// Waits for the exclusive right to send an interaction in a region.
    async fn lock_region_send(&self) -> Guard<'_, impl Fn(&mut State)> {
        loop {
            let changed = {
                let mut state = self.state();
                if !std::mem::replace(&mut state.is_sending_in_region, true) {
                    return Guard(&self.shared, |state: &mut State| state.is_sending_in_region = false);
                }
                self.shared.changed.listen()
            };
            self.wait.for_reader(changed, None).await;
        }
    }

    async fn dimension(&self, name: &str) -> Result<DimensionHandle> {
        if let Some(handle) = self.state().dimensions.get(name) {
            return Ok(*handle);
        }
        let handle = self.rti.call_and_wait::<DimensionHandle>(Call::GetDimensionHandle { name: name.into() }).await?;
        // With the upper bound, the client can tell that ranges will be accepted.
        self.rti.call_and_wait::<u32>(Call::GetDimensionUpperBound { dimension: handle }).await?;
        self.state().dimensions.insert(name.into(), handle);
        Ok(handle)
    }

    /// Sets and commits a region's ranges. It does not wait, since a federate may move thousands of regions in each
    /// step.
    async fn commit(&self, handle: RegionHandle, region: Region<'_>) -> Result<()> {
        for &(name, Range { start: lower, end: upper }) in region {
            let (dimension, bounds) = (self.dimension(name).await?, RangeBounds { lower, upper });
            self.call_pipelined(Call::SetRangeBounds { region: handle, dimension, bounds }).await?;
        }
        self.call_pipelined(Call::CommitRegionModifications { regions: vec![handle] }).await
    }

    /// A committed region that has no purpose yet.
    pub(super) async fn new_region(&self, region: Region<'_>) -> Result<ManagedRegion> {
        let spare = self.state().regions.take_spare(region);
        let mut managed = match spare {
            Some(managed) => managed,
            None => {
                let mut dimensions = Vec::new();
                for (name, _) in region {
                    dimensions.push(self.dimension(name).await?);
                }
                let handle = self.rti.call_and_wait::<RegionHandle>(Call::CreateRegion { dimensions }).await?;
                ManagedRegion::new(handle, region)
            }
        };
        self.commit(managed.handle, region).await?;
        managed.move_to(region);
        Ok(managed)
    }

    /// Makes or moves the region for a purpose. Gives its handle, and [`ManagedRegion::associated`].
    async fn set_region(&self, purpose: &Purpose, region: Region<'_>) -> Result<(RegionHandle, Option<Vec<String>>)> {
        let known = {
            let state = self.state();
            check(&state.fom, region)?;
            let managed = state.regions.used.get(purpose);
            managed.map(|managed| (managed.handle, managed.associated.clone(), managed.is_at(region)))
        };
        let Some((handle, associated, is_in_place)) = known else {
            let managed = Box::pin(self.new_region(region)).await?;
            let handle = managed.handle;
            self.state().regions.used.insert(purpose.clone(), managed);
            return Ok((handle, None));
        };
        if !is_in_place? {
            self.commit(handle, region).await?;
            self.state().regions.used.get_mut(purpose).into_iter().for_each(|managed| managed.move_to(region));
        }
        Ok((handle, associated))
    }

    /// Records the outcome of associating a region. If its dimensions were refused, the purpose may try other ones.
    fn record_association<T>(&self, purpose: &Purpose, attributes: Vec<String>, outcome: Result<T>) -> Result<T> {
        let regions = &mut self.state().regions;
        match regions.used.get_mut(purpose) {
            Some(managed) if outcome.is_ok() => managed.associated = Some(attributes),
            Some(ManagedRegion { associated: None, .. }) if outcome.as_ref().is_err_and(is_invalid_context) => {
                regions.spare.extend(regions.used.remove(purpose))
            }
            _ => {}
        }
        outcome
    }

    /// Associates a region with those attributes that have its dimensions, and returns them. Neither a service nor the
    /// MOM's FOM tells which they are, so after a refusal each attribute is tried alone.
    async fn associate_where_possible(
        &self,
        region: RegionHandle,
        attributes: &[AttributeHandle],
        call: impl Fn(Vec<AttributeRegions>) -> Call,
    ) -> Result<Vec<AttributeHandle>> {
        let associate = |attributes| self.call(call(vec![AttributeRegions { attributes, regions: vec![region] }]));
        let refusal = match associate(attributes.into()).await {
            Err(refusal) if is_invalid_context(&refusal) => refusal,
            outcome => return outcome.map(|()| attributes.into()),
        };
        let mut associated = Vec::new();
        for &attribute in attributes {
            match associate(vec![attribute]).await {
                Err(refusal) if is_invalid_context(&refusal) => {}
                outcome => associated.push(outcome.map(|()| attribute)?),
            }
        }
        if associated.is_empty() { Err(refusal) } else { Ok(associated) }
    }

    /// The attributes of a class that have a region's dimensions, if an association has shown that.
    pub(super) fn placeable(&self, class: &ObjectClass, region: Region<'_>) -> Option<Vec<AttributeHandle>> {
        self.state().placeable.get(&(class.handle(), dimension_names(region))).cloned()
    }

    async fn associate(&self, object: &Object, handle: RegionHandle, region: Region<'_>) -> Result<()> {
        let (class, object) = (self.object_class_at(object.class().name()).await?, object.handle());
        let attributes = match self.placeable(&class, region) {
            Some(placeable) => placeable,
            None => class.without_privilege(class.handles(&[""; 0])?),
        };
        let associate = |regions| Call::AssociateRegionsForUpdates { object, regions };
        let placeable = self.associate_where_possible(handle, &attributes, associate).await?;
        let state = &mut *self.state();
        if Arc::ptr_eq(class.fom(), &state.fom) {
            state.placeable.insert((class.handle(), dimension_names(region)), placeable);
        }
        Ok(())
    }

    pub async fn place(&self, object: &Object, region: Region<'_>) -> Result<()> {
        self.check_known(object)?;
        let purpose = Purpose::Object(object.handle());
        let (handle, None) = self.set_region(&purpose, region).await? else { return Ok(()) };
        let outcome = Box::pin(self.associate(object, handle, region)).await;
        self.record_association(&purpose, Vec::new(), outcome)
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
        let attributes = class.without_privilege(class.handles(&names)?);
        let purpose = Purpose::SubscribedObjects(class.name().into());
        let (handle, associated) = self.set_region(&purpose, region).await?;
        if associated.as_ref() == Some(&names) {
            return Ok(());
        }
        let outcome = self.subscribe_in_region(&class, handle, attributes).await;
        self.record_association(&purpose, names, outcome)
    }

    async fn subscribe_in_region(
        &self,
        named: &ObjectClass,
        region: RegionHandle,
        mut outside: Vec<AttributeHandle>,
    ) -> Result<()> {
        if !self.rti.call_and_wait::<bool>(Call::GetAttributeScopeAdvisorySwitch {}).await? {
            self.state().hides_advisories = true;
            self.call(Call::SetAttributeScopeAdvisorySwitch { value: true }).await?;
        }
        let (class, tag, passive) = (named.handle(), Tag::default, false);
        let subscribe =
            |regions| Call::SubscribeObjectClassAttributesWithRegions { class, regions, passive, rate: None };
        let within = self.associate_where_possible(region, &outside, subscribe).await?;
        outside.retain(|attribute| !within.contains(attribute));
        // A plain subscription beside it would match everything.
        let plain = [named.privilege()].into_iter().chain(within.iter().copied()).collect();
        self.call(Call::UnsubscribeObjectClassAttributes { class, attributes: Some(plain) }).await?;
        let regions = vec![AttributeRegions { attributes: within, regions: vec![region] }];
        self.request_subscribed(Call::RequestAttributeValueUpdateWithRegions { class, regions, tag: tag() }).await?;
        if outside.is_empty() {
            return Ok(());
        }
        self.call(Call::SubscribeObjectClassAttributes { class, attributes: outside.clone(), rate: None, passive })
            .await?;
        self.request_subscribed(Call::RequestClassAttributeValueUpdate { class, attributes: outside, tag: tag() }).await
    }

    pub async fn subscribe_interactions_in(&self, class: &str, region: Region<'_>) -> Result<()> {
        let named = self.interaction_class(class).await?;
        let (class, purpose) = (named.handle(), Purpose::SubscribedInteractions(named.name().into()));
        let (handle, None) = self.set_region(&purpose, region).await? else { return Ok(()) };
        let subscribe = Call::SubscribeInteractionClassWithRegions { class, passive: false, regions: vec![handle] };
        let outcome = self.call(subscribe).await;
        self.record_association(&purpose, Vec::new(), outcome)?;
        self.call(Call::UnsubscribeInteractionClass { class }).await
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
        let _guard = self.lock_region_send().await;
        let purpose = Purpose::SentInteractions(named.name().into());
        let (regions, time) = (vec![self.set_region(&purpose, region).await?.0], self.time_for(time)?);
        let mut call = Call::SendInteractionWithRegions { class, values, regions, tag, time };
        let outcome = self.rti.call(&mut call, CallMode::Checked).await;
        self.record_association(&purpose, Vec::new(), outcome)
    }
}
