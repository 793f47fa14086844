//! Takes callbacks from the RTI. One waiting caller at a time does that for all, until its own wait is over.

use std::time::{Duration, Instant};

use wshla_client::generic::Wait;
use wshla_client::*;

use super::{BATCH_LEN, Guard, JoinedFederate};
use crate::state::{Awaited, State};
use crate::{Event, Object};

impl<W: Wait> JoinedFederate<W> {
    #[inline]
    pub async fn next_event(&self, timeout: Duration) -> Result<Option<Event>> {
        self.until(timeout, |state| state.backlog.pop_front()).await
    }

    /// Makes a call that a callback answers, and gives the answer unless the timeout passes.
    pub(crate) async fn request(&self, call: Call, awaited: Awaited, timeout: Duration) -> Result<Option<usize>> {
        Ok(self.request_all(vec![call], &[awaited], timeout).await?.and_then(|mut answers| answers.pop()))
    }

    /// As [`Self::request`], for several calls in one round trip. What they await must differ.
    pub(super) async fn request_all(
        &self,
        calls: Vec<Call>,
        awaited: &[Awaited],
        timeout: Duration,
    ) -> Result<Option<Vec<usize>>> {
        // Two callers may ask the same thing. The answers look alike, so they ask in turn.
        self.until(Duration::MAX, |state| {
            let is_free = awaited.iter().all(|one| !state.awaited.contains_key(one));
            is_free.then(|| state.awaited.extend(awaited.iter().map(|one| (one.clone(), None))))
        })
        .await?;
        let _guard = Guard(&self.shared, |state| awaited.iter().for_each(|one| _ = state.awaited.remove(one)));
        let restores = self.state().saves.restores;
        self.rti.call_all_and_wait::<()>(calls).await?.into_iter().collect::<Result<()>>()?;
        let undone = || Err(exception!(RestoreInProgress, "a restore has undone this call"));
        let mut answers = Vec::new();
        let all_answered = |state: &mut State| {
            answers.extend(awaited[answers.len()..].iter().map_while(|one| state.awaited[one]));
            (answers.len() == awaited.len())
                .then_some(Ok(()))
                .or_else(|| (state.saves.restores != restores).then(undone))
        };
        Ok(self.until(timeout, all_answered).await?.transpose()?.map(|()| answers))
    }

    /// Takes callbacks until `ready` gives a value. `None` means that the timeout passed. A wait that meets a save
    /// or a restore lasts until that is over, since the caller could make no call before then.
    #[inline]
    pub(crate) async fn until<T>(
        &self,
        timeout: Duration,
        mut ready: impl FnMut(&mut State) -> Option<T>,
    ) -> Result<Option<T>> {
        self.rti.check_process()?;
        let deadline = (timeout != Duration::MAX).then(|| Instant::now().checked_add(timeout)).flatten();
        let mut left = timeout;
        loop {
            let access = {
                let state = &mut *self.state();
                if state.saves.is_suspended {
                    left = Duration::MAX;
                } else if let Some(failure) = state.saves.failure.take() {
                    return Err(failure.into());
                } else if let Some(value) = ready(state) {
                    return Ok(Some(value));
                }
                state.end.clone().map_or(Ok(()), Err)?;
                if std::mem::replace(&mut state.is_taking_callbacks, true) {
                    Err(self.shared.changed.listen())
                } else {
                    Ok((state.current_callback.clone(), state.backlog.is_empty()))
                }
            };
            match access {
                Ok((mut callback, may_await_event)) => {
                    let _guard = Guard(&self.shared, |state| state.is_taking_callbacks = false);
                    if callback.is_none() {
                        callback = self.rti.next_callback(left).await?;
                    }
                    let Some(callback) = callback else { return Ok(None) };
                    let is_reflection = callback.kind() == CallbackKind::ReflectAttributeValues;
                    self.take(callback).await?;
                    if is_reflection && !may_await_event {
                        self.take_reflections()?;
                    }
                }
                Err(_) if left.is_zero() => return Ok(None),
                Err(changed) => self.wait.for_reader(changed, deadline.filter(|_| left != Duration::MAX)).await,
            }
            left = deadline.map_or(left, |deadline| deadline.saturating_duration_since(Instant::now()));
        }
    }

    #[inline]
    async fn take(&self, mut callback: Callback) -> Result<()> {
        {
            let state = &mut *self.state();
            if !state.needs_calls(&callback) {
                state.current_callback = None;
                return Ok(state.apply(callback)?);
            }
            state.current_callback = Some(callback.clone());
        }
        let is_event = match Box::pin(self.prepare(&mut callback)).await {
            Err(earlier @ Error::Earlier { .. }) => return Err(earlier),
            // The callback then reaches the federate as it is.
            Err(Error::Refused(_)) => true,
            Ok(is_event) => is_event,
        };
        let state = &mut *self.state();
        state.current_callback = None;
        Ok(if is_event { state.apply(callback) } else { Ok(()) }?)
    }

    /// Takes a batch of the reflections that have arrived, for a caller that waits for something else.
    fn take_reflections(&self) -> Result<()> {
        let (state, mut count, mut outcome) = (&mut *self.state(), 0, Ok(()));
        let take = |callback| {
            if state.needs_calls(&callback) {
                state.current_callback = Some(callback);
                return false;
            }
            (count, outcome) = (count + 1, state.apply(callback));
            count < BATCH_LEN && outcome.is_ok()
        };
        self.rti.take_callbacks_while(|kind| kind == CallbackKind::ReflectAttributeValues, take)?;
        Ok(outcome?)
    }

    /// Makes the calls that a callback needs. Returns whether the callback is still to be applied.
    async fn prepare(&self, callback: &mut Callback) -> Result<bool> {
        match callback {
            Callback::DiscoverObjectInstance { object, class, .. } => {
                let known = self.state().object_classes.by_handle.get(class).cloned();
                let class = match known {
                    Some(class) => class,
                    None => self.object_class_of(*class).await?,
                };
                if !self.state().extensions.current_values {
                    self.request_values(*object, class.without_privilege(class.handles(&[""; 0])?)).await?;
                }
            }
            Callback::AttributesInScope { object, attributes } => {
                let known = self.state().objects.get(object).cloned();
                let mut missed = known.map(|known| known.with_scope(|scope| scope.outside.clone())).unwrap_or_default();
                missed.retain(|attribute| attributes.contains(attribute));
                self.request_values(*object, missed).await?;
            }
            Callback::ReflectAttributeValues { object, .. } => {
                let known = self.state().objects.get(object).map(Object::class);
                match known {
                    Some(class) => _ = self.object_class_at(class.name()).await?,
                    None => _ = self.look_up(*object).await?,
                }
            }
            Callback::ReceiveInteraction { class, .. } | Callback::ReceiveDirectedInteraction { class, .. } => {
                let name = self.rti.call_and_wait::<String>(Call::GetInteractionClassName { class: *class }).await?;
                self.interaction_class(&name).await?;
            }
            Callback::ProvideAttributeValueUpdate { object, attributes, .. } => {
                return self.provide(*object, attributes).await;
            }
            _ => return self.take_part(callback).await,
        }
        Ok(true)
    }

    /// Adds an object whose discovery this layer has not seen.
    pub(super) async fn look_up(&self, object: ObjectInstanceHandle) -> Result<Object> {
        let name = self.rti.call_and_wait::<String>(Call::GetObjectInstanceName { object }).await?;
        let class = self.rti.call_and_wait::<ObjectClassHandle>(Call::GetKnownObjectClassHandle { object }).await?;
        let object = Object::new(object, &name, self.object_class_of(class).await?, false);
        self.state().add(&object);
        Ok(object)
    }
}
