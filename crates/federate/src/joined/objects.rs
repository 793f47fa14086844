//! Updating and deleting objects, and sending interactions.

use wshla_client::generic::{CallMode, Wait};
use wshla_client::*;

use super::JoinedFederate;
use crate::{Object, Payload, Stamp};

impl<W: Wait> JoinedFederate<W> {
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
