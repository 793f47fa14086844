//! Deleting objects, and sending interactions.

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
    #[inline]
    pub(super) fn check_known(&self, object: &Object) -> Result<(), Exception> {
        let is_known = object.holder() == self.shared.number;
        match is_known {
            true => Ok(()),
            false if object.exists() => {
                Err(exception!(ObjectInstanceNotKnown, "{:?} is another federate's view of an object", object.name()))
            }
            false => Err(exception!(ObjectInstanceNotKnown, "{:?} has been deleted", object.name())),
        }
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
