//! Updating one object, or many at once.

use std::borrow::Borrow;
use std::ops::Range;
use std::sync::Arc;

use wshla_client::generic::{CallMode, Wait};
use wshla_client::*;

use super::{BATCH_LEN, JoinedFederate};
use crate::state::State;
use crate::values::ValueBuffer;
use crate::{Encoder, Object, ObjectClass, Payload, Stamp};

/// One of the updates of [`JoinedFederate::update_all`], once it has been encoded.
struct EncodedUpdate {
    /// A position in the list of classes.
    class: usize,
    /// Positions in the [`ValueBuffer`].
    values: Range<usize>,
}

/// Notes an update that has been sent, and takes the values out of its call.
#[inline]
fn note_sent(state: &mut State, (object, class): (&Object, &Arc<ObjectClass>), call: &mut Call, outcome: Pending<()>) {
    if let Call::UpdateAttributeValues { values, time, .. } = call
        && object.note_sent(class, std::mem::take(values), (*time, state.clock.now), outcome)
    {
        state.retractions.unindexed.insert(object.handle());
    }
}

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
        target: (&Object, &Arc<ObjectClass>),
        call: &mut Call,
        mode: CallMode,
    ) -> Result<Pending<Retraction>> {
        let pending = self.rti.call(call, mode).await?;
        note_sent(&mut self.state(), target, call, pending.untyped());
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

    /// `encode` is called once for each object, in order, and gives its values.
    pub async fn update_all(
        &self,
        objects: &[impl Borrow<Object>],
        mut encode: impl FnMut(&mut Encoder<'_, AttributeHandle>) -> Result<(), Exception>,
        Stamp { time, tag }: Stamp,
    ) -> Result<()> {
        // The RTI is idle until all updates have been checked, so whatever can wait is left until they are sent.
        let (mut buffer, mut encoded) = (ValueBuffer::default(), Vec::with_capacity(objects.len()));
        // `classes` has one for each run of objects of the same class.
        let (mut classes, mut unverified) = (Vec::<Arc<ObjectClass>>::new(), Vec::new());
        for chunk in objects.chunks(BATCH_LEN) {
            let first = encoded.len();
            for object in chunk {
                let object: &Object = object.borrow();
                self.check_known(object)?;
                if classes.last().is_none_or(|class| class.handle() != object.class_handle()) {
                    classes.push(self.class_of(object).await?);
                }
                let (class, start) = (classes.len() - 1, buffer.len());
                encode(&mut buffer.encoder(&classes[class])).map_err(|fault| of_object(object, &fault))?;
                encoded.push(EncodedUpdate { class, values: start..buffer.len() });
            }
            self.rti.batch(|batch| {
                for (object, EncodedUpdate { values, .. }) in chunk.iter().map(Borrow::borrow).zip(&encoded[first..]) {
                    if !batch.can_update(&Object::handle(object), buffer.handles(values.clone())) {
                        unverified.extend(buffer.handles(values.clone()).map(|attribute| (object, attribute)));
                    }
                }
            })?;
        }
        self.check_owned(&unverified).await?;

        let time = self.time_for(time)?;
        objects.iter().take(1).try_for_each(|object| self.check_time(object.borrow(), time))?;

        let target = |index: usize| -> (&Object, _) { (objects[index].borrow(), &classes[encoded[index].class]) };
        let call = |index: usize| {
            let (object, values) = (target(index).0.handle(), buffer.packed(encoded[index].values.clone()));
            Call::UpdateAttributeValues { object, values, tag: tag.clone(), time }
        };
        let (mut next, mut earlier) = (0, None);
        while next < objects.len() {
            let end = objects.len().min(next + BATCH_LEN);
            {
                let state = &mut *self.state();
                self.rti.batch(|batch| {
                    while next < end {
                        let mut call = call(next);
                        let Some(outcome) = batch.try_send(&call) else { break };
                        note_sent(state, target(next), &mut call, outcome);
                        next += 1;
                    }
                })?;
            }
            if next < end {
                // The first update raises whatever else is wrong with them all. The rest then need not wait.
                let mut call = call(next);
                let mode =
                    if next == 0 || self.rti.will_succeed(&call) { CallMode::Checked } else { CallMode::Pipelined };
                match self.send_update(target(next), &mut call, mode).await {
                    Ok(_) => next += 1,
                    Err(failure @ Error::Earlier { .. }) if next > 0 => _ = earlier.get_or_insert(failure),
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
