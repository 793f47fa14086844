//! Registering, updating and deleting objects, and sending interactions.

use std::sync::Arc;
use std::time::Duration;

use wshla_client::generic::{CallMode, Wait};
use wshla_client::*;

use super::JoinedFederate;
use super::regions::is_invalid_context;
use crate::region::Purpose;
use crate::state::Awaited;
use crate::{Object, ObjectClass, Payload, Region, Stamp};

impl<W: Wait> JoinedFederate<W> {
    pub async fn register(&self, class: &str, name: Option<&str>, region: Option<Region<'_>>) -> Result<Object> {
        let named = self.object_class(class).await?;
        if !self.state().published_objects.contains_key(named.name()) {
            self.publish_objects(class, &[""; 0]).await?;
        }
        let Some(region) = region else { return self.create(named, name, None).await };
        named.check_region(region)?;
        let published = named.handles(self.state().published_objects.get(named.name()).map_or(&[], Vec::as_slice))?;
        let mut managed = self.new_region(region).await?;
        let within = AttributeRegions { attributes: named.without_privilege(published), regions: vec![managed.handle] };
        let refusal = match self.create(Arc::clone(&named), name, Some(within)).await {
            Ok(object) => {
                managed.associated = Some(Vec::new());
                self.state().regions.used.insert(Purpose::Object(object.handle()), managed);
                return Ok(object);
            }
            Err(refusal) => refusal,
        };
        self.state().regions.spare.push(managed);
        if !is_invalid_context(&refusal) {
            return Err(refusal);
        }
        // Where some attributes lack the dimensions, their subscribers discover the object wherever it is.
        let object = self.create(named, name, None).await?;
        self.place(&object, region).await.map(|()| object)
    }

    async fn create(
        &self,
        named: Arc<ObjectClass>,
        name: Option<&str>,
        within: Option<AttributeRegions>,
    ) -> Result<Object> {
        if let Some(name) = name {
            let reserve = Call::ReserveObjectInstanceName { name: name.into() };
            self.request(reserve, Awaited::Reservation(name.into()), Duration::MAX).await?;
        }
        // A name that could not be reserved may be one that this federate holds already, so the RTI decides.
        let (class, reserved) = (named.handle(), name.map(String::from));
        let register = match within {
            Some(pair) => Call::RegisterObjectInstanceWithRegions { class, regions: vec![pair], name: reserved },
            None => Call::RegisterObjectInstance { class, name: reserved },
        };
        let object = match (self.rti.call_and_wait::<ObjectInstanceHandle>(register).await, name) {
            (Err(error), Some(name)) if error.kind() == ExceptionKind::ObjectInstanceNameNotReserved => {
                return Err(exception!(ObjectInstanceNameInUse, "another federate holds the name {name:?}").into());
            }
            (handle, _) => handle?,
        };
        let name = match name {
            Some(name) => name.into(),
            None => self.rti.call_and_wait::<String>(Call::GetObjectInstanceName { object }).await?,
        };
        let object = Object::new(object, &name, named, true);
        let state = &mut *self.state();
        state.default_orders.get(&class).inspect(|defaults| object.with_orders(|orders| orders.clone_from(defaults)));
        state.add(&object);
        Ok(object)
    }

    #[inline]
    pub(super) fn time_for(&self, given: Option<LogicalTime>) -> Result<Option<LogicalTime>, Exception> {
        let clock = &self.state().clock;
        given.map_or_else(|| clock.earliest_timestamp(), |time| clock.time_type.accept(time).map(Some))
    }

    /// Handles mean nothing outside their federation, so an object is checked before its handle is used.
    pub(super) fn check_known(&self, object: &Object) -> Result<(), Exception> {
        match self.state().objects.get(&object.handle()) {
            Some(known) if known == object => Ok(()),
            _ if object.exists() => {
                Err(exception!(ObjectInstanceNotKnown, "{:?} is another federate's view of an object", object.name()))
            }
            _ => Err(exception!(ObjectInstanceNotKnown, "{:?} has been deleted", object.name())),
        }
    }

    #[inline]
    pub async fn update(
        &self,
        object: &Object,
        values: &(impl Payload<AttributeHandle> + ?Sized),
        Stamp { time, tag }: Stamp,
    ) -> Result<Pending<Retraction>> {
        self.check_known(object)?;
        let class = self.state().object_classes.by_handle.get(&object.class_handle()).cloned();
        let class = match class {
            Some(class) => class,
            None => self.object_class_at(object.class().name()).await?,
        };
        let (values, time) = (class.encode(values)?, self.time_for(time)?);
        let mut call = Call::UpdateAttributeValues { object: object.handle(), values, tag, time };
        let pending = self.rti.call(&mut call, CallMode::Checked).await?;
        if let Call::UpdateAttributeValues { values, .. } = &call {
            let state = &mut *self.state();
            if object.note_sent(&class, values, (time, state.clock.now), pending.untyped()) && object.exists() {
                state.retractions.unindexed.insert(object.handle());
            }
        }
        Ok(pending)
    }

    pub async fn delete(&self, object: &Object, Stamp { time, tag }: Stamp) -> Result<()> {
        self.check_known(object)?;
        let time = self.time_for(time)?;
        self.call(Call::DeleteObjectInstance { object: object.handle(), tag, time }).await?;
        self.state().remove(object.handle());
        Ok(())
    }

    #[inline]
    pub async fn send(
        &self,
        class: &str,
        values: &(impl Payload<ParameterHandle> + ?Sized),
        Stamp { time, tag }: Stamp,
    ) -> Result<Pending<Retraction>> {
        let class = self.interaction_class(class).await?;
        let (class, values) = (class.handle(), class.encode(values)?);
        self.publish_interactions(class).await?;
        let time = self.time_for(time)?;
        self.rti.call(&mut Call::SendInteraction { class, values, tag, time }, CallMode::Checked).await
    }
}
