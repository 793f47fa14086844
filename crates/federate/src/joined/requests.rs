//! Requests for values. wshla's RTI serves values and answers requests itself, so these are needed only on another RTI,
//! and for the values that wshla has had no room for.

use wshla_client::generic::{CallMode, Wait};
use wshla_client::*;

use super::JoinedFederate;
use crate::Object;
use crate::own_updates::Outcome;

impl<W: Wait> JoinedFederate<W> {
    /// Asks an object's owners for values. It does not wait: the RTI refuses only if the object has been deleted since.
    pub(super) async fn request_values(
        &self,
        object: ObjectInstanceHandle,
        attributes: Vec<AttributeHandle>,
    ) -> Result<()> {
        if !attributes.is_empty() {
            let mut call = Call::RequestInstanceAttributeValueUpdate { object, attributes, tag: Tag::default() };
            self.rti.call::<()>(&mut call, CallMode::Awaited).await?;
        }
        Ok(())
    }

    /// Asks for the values of attributes that have just been subscribed, unless the RTI serves them. An object that is
    /// still to be discovered is asked then.
    pub(super) async fn request_subscribed(&self, request: Call) -> Result<()> {
        let must_ask = !self.state().extensions.current_values && self.object_count() > 0;
        if must_ask { self.call(request).await } else { Ok(()) }
    }

    /// Answers a request. Attributes that have no value stay in it, for the program to answer. Returns whether any does.
    pub(super) async fn provide(
        &self,
        handle: ObjectInstanceHandle,
        attributes: &mut Vec<AttributeHandle>,
    ) -> Result<bool> {
        let Some(object) = self.state().objects.get(&handle).cloned() else { return Ok(true) };
        if object.with_own_updates(|updates| updates.iter().any(|update| !update.is_answered())) {
            self.rti.flush().await?;
        }
        object.with_scope(|scope| attributes.retain(|attribute| !scope.released.contains(attribute)));
        let (mut with_values, without): (Vec<_>, _) = attributes.iter().partition(|it| object.encoded(**it).is_some());
        // An answer that was sent after this request had arrived has answered it too.
        let (taken, arrived) = self.rti.callback_progress();
        with_values.retain(|it| self.state().provided.get(&(handle, *it)).is_none_or(|then| *then < taken));
        self.send_answer(&object, &with_values).await?;
        let state = &mut *self.state();
        if std::mem::replace(&mut state.last_provided, arrived) < taken {
            state.provided.clear();
        }
        state.provided.extend(with_values.into_iter().map(|attribute| ((handle, attribute), arrived)));
        *attributes = without;
        Ok(!attributes.is_empty())
    }

    /// Sends the values that are final, and then each later update again. So no subscriber's value changes.
    async fn send_answer(&self, object: &Object, attributes: &[AttributeHandle]) -> Result<()> {
        let bound = self.state().clock.bound()?;
        let update =
            |values, time| Call::UpdateAttributeValues { object: object.handle(), values, tag: Tag::default(), time };
        let values = Vec::from_iter(attributes.iter().filter_map(|it| Some((*it, object.encoded_at(*it, bound)?))));
        for values in AttributeValues::in_parts(&values) {
            self.call(update(values, bound)).await?;
        }
        for later in object.parts().2.into_iter().filter(|later| bound.is_some() && later.due() > bound) {
            let values = later.values.filtered(|attribute| attributes.contains(&attribute));
            if !values.is_empty() {
                let copy = self.rti.call::<()>(&mut update(values, later.time), CallMode::Awaited).await?;
                object.with_own_updates(|updates| {
                    let original = updates.iter_mut().filter(|update| update.retraction() == later.retraction());
                    original.for_each(|update| update.copies.push(Outcome::Response(copy.clone())));
                });
            }
        }
        Ok(())
    }
}
