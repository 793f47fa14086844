//! Updating one object, or many at once.

use std::sync::Arc;

use wshla_client::generic::{CallMode, Wait};
use wshla_client::*;

use super::JoinedFederate;
use crate::{Object, ObjectClass, Payload, Stamp};

impl<W: Wait> JoinedFederate<W> {
    /// The object's class, as the current FOM has it.
    #[inline]
    async fn class_of(&self, object: &Object) -> Result<Arc<ObjectClass>> {
        let cached = self.state().object_classes.by_handle.get(&object.class_handle()).cloned();
        match cached {
            Some(class) => Ok(class),
            None => Box::pin(self.object_class_at(object.class().name())).await,
        }
    }

    /// If it succeeds, it takes the values out of the call.
    #[inline]
    async fn send_update(
        &self,
        (object, class): (&Object, &Arc<ObjectClass>),
        call: &mut Call,
        mode: CallMode,
    ) -> Result<Pending<Retraction>> {
        let pending = self.rti.call(call, mode).await?;
        if let Call::UpdateAttributeValues { values, time, .. } = call {
            let (state, values) = (&mut *self.state(), std::mem::take(values));
            if object.note_sent(class, values, (*time, state.clock.now), pending.untyped()) {
                state.retractions.unindexed.insert(object.handle());
            }
        }
        Ok(pending)
    }

    #[inline]
    pub async fn update(
        &self,
        object: &Object,
        values: &(impl Payload<AttributeHandle> + ?Sized),
        Stamp { time, tag }: Stamp,
    ) -> Result<Pending<Retraction>> {
        self.check_known(object)?;
        let class = self.class_of(object).await?;
        let (values, time) = (class.encode(values)?, self.time_for(time)?);
        let mut call = Call::UpdateAttributeValues { object: object.handle(), values, tag, time };
        self.send_update((object, &class), &mut call, CallMode::Checked).await
    }

    pub async fn update_all(
        &self,
        updates: &[(Object, impl Payload<AttributeHandle>)],
        Stamp { time, tag }: Stamp,
    ) -> Result<()> {
        let (mut encoded, mut unverified) = (Vec::with_capacity(updates.len()), Vec::new());
        // One for each run of objects of the same class.
        let mut classes = Vec::<Arc<ObjectClass>>::new();
        for (object, values) in updates {
            self.check_known(object)?;
            if classes.last().is_none_or(|class| class.handle() != object.class_handle()) {
                classes.push(self.class_of(object).await?);
            }
            let class = classes.len() - 1;
            let values = classes[class].encode(values).map_err(|fault| of_object(object, &fault))?;
            // Without a time, only ownership can be in doubt.
            let call = Call::UpdateAttributeValues { object: object.handle(), values, tag: Tag::default(), time: None };
            let is_verified = self.rti.will_succeed(&call);
            let Call::UpdateAttributeValues { values, .. } = call else { unreachable!("it is an update") };
            if !is_verified {
                unverified.extend(values.handles().map(|attribute| (object, attribute)));
            }
            encoded.push((class, values));
        }
        self.check_owned(&unverified).await?;

        let time = self.time_for(time)?;
        updates.iter().take(1).try_for_each(|(object, _)| self.check_time(object, time))?;

        // The first update raises whatever else is wrong with them all. The rest then need not wait.
        let (mut mode, mut earlier) = (CallMode::Checked, None);
        for (index, ((object, _), (class, values))) in updates.iter().zip(encoded).enumerate() {
            let mut call = Call::UpdateAttributeValues { object: object.handle(), values, tag: tag.clone(), time };
            if index == 1 && !(unverified.is_empty() && self.rti.will_succeed(&call)) {
                mode = CallMode::Pipelined;
            }
            loop {
                match self.send_update((object, &classes[class]), &mut call, mode).await {
                    Ok(_) => break,
                    Err(failure @ Error::Earlier { .. }) if index > 0 => _ = earlier.get_or_insert(failure),
                    Err(error) => return Err(error),
                }
            }
        }
        let Some(Error::Earlier { service, exception }) = earlier else { return Ok(()) };
        let (service, cause) = (service.name(), exception.message());
        Err(Exception::new(
            exception.kind(),
            format!("the updates were sent, but an earlier {service} failed: {cause}"),
        )
        .into())
    }

    /// The RTI checks a time only in timestamp order, so it might take some of the updates and refuse the rest.
    fn check_time(&self, object: &Object, time: Option<LogicalTime>) -> Result<(), Exception> {
        let Some((time, bound)) = time.zip(self.state().clock.bound()?) else { return Ok(()) };
        // The program may have shortened its lookahead through the standard services.
        let (object, values, tag) = (object.handle(), Values::default(), Tag::default());
        match time < bound
            && !self.rti.will_succeed(&Call::UpdateAttributeValues { object, values, tag, time: Some(time) })
        {
            true => Err(exception!(InvalidLogicalTime, "{time} is too early; the earliest timestamp is {bound}")),
            false => Ok(()),
        }
    }

    /// Asks the RTI, in one round trip.
    async fn check_owned(&self, attributes: &[(&Object, AttributeHandle)]) -> Result<()> {
        let query = |&(object, attribute): &(&Object, _)| Call::IsAttributeOwnedByFederate {
            object: object.handle(),
            attribute,
        };
        let answers = self.rti.call_all_and_wait::<bool>(attributes.iter().map(query).collect()).await?;
        for (&(object, attribute), is_owned) in attributes.iter().zip(answers) {
            if !is_owned? {
                let name = object.class().names(&[attribute]).concat();
                return Err(
                    of_object(object, &exception!(AttributeNotOwned, "this federate does not own {name}")).into()
                );
            }
        }
        Ok(())
    }
}

fn of_object(object: &Object, fault: &Exception) -> Exception {
    Exception::new(fault.kind(), format!("{:?}: {}", object.name(), fault.message()))
}
