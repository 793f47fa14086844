//! A joined federate. Its methods are written once, for blocking and async callers alike.

mod callbacks;
mod classes;
mod objects;
mod ownership;
mod regions;
mod registration;
mod requests;
mod saves;
mod time;
mod updates;

use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};
use wshla_client::generic::{CallMode, Core, Wait};
use wshla_client::*;
use wshla_fom::Fom;

use crate::saves::SaveConfig;
use crate::state::State;
use crate::{Join, Object};

/// The most updates or reflections that are handled under one lock. Other threads cannot use the federate meanwhile.
const BATCH_LEN: usize = 256;

/// The implementation of [`Federate`](crate::Federate) and [`AsyncFederate`](crate::AsyncFederate), where its methods
/// are described, and of the bindings to other languages. Dropping one of its futures loses no event.
pub struct JoinedFederate<W> {
    rti: Core<W>,
    /// The same session, for the program. The layer follows the calls that are made through it.
    observed: Core<W>,
    wait: W,
    shared: Arc<Shared>,
}

struct Shared {
    state: Mutex<State>,
    /// A copy of [`State::number`], which can be read without the lock.
    number: u64,
    /// Notified when the state changes, or when another caller may take callbacks.
    changed: event_listener::Event,
    save_config: SaveConfig,
    federation: String,
    /// Whether to destroy the federation on closing, if nobody else is joined.
    destroys: bool,
}

/// Changes the state when it is dropped, which also happens if its caller is cancelled.
struct Guard<'a, F: Fn(&mut State)>(&'a Shared, F);

impl<F: Fn(&mut State)> Drop for Guard<'_, F> {
    fn drop(&mut self) {
        self.1(&mut self.0.state.lock());
        self.0.changed.notify(usize::MAX);
    }
}

/// Resigns if the federate is joined, tries to destroy a federation if one is named, disconnects, and ends the session.
/// It returns the first failure, which may be that of a pipelined call.
pub async fn leave(rti: &Core<impl Wait>, destroy: Option<&str>) -> Result<()> {
    use ExceptionKind::*;
    let expected = [
        NotConnected,
        FederateNotExecutionMember,
        FederationExecutionDoesNotExist,
        FederatesCurrentlyJoined,
        Unauthorized,
    ];
    let calls = [
        Some(Call::ResignFederationExecution { action: ResignAction::CancelThenDeleteThenDivest }),
        destroy.map(|federation| Call::DestroyFederationExecution { federation: federation.into() }),
        Some(Call::Disconnect {}),
    ];
    let mut outcome = Ok(());
    for call in calls.into_iter().flatten() {
        // The client holds a resignation back until all earlier calls are answered, so it learns how each has ended.
        while let Err(error) = rti.call_and_wait::<()>(call.clone()).await {
            let was_made = matches!(error, Error::Refused(_));
            if !(was_made && expected.contains(&error.exception().original_kind())) {
                outcome = outcome.and(Err(error));
            }
            if was_made {
                break;
            }
        }
    }
    rti.close().await;
    outcome
}

impl<W: Wait> JoinedFederate<W> {
    pub(crate) fn new(rti: Core<W>, wait: W, state: State, join: &Join) -> Self {
        let number = state.number;
        let (state, changed, save_config) = (Mutex::new(state), event_listener::Event::new(), join.save_config.clone());
        let (federation, destroys) = (join.federation.clone(), !join.modules.is_empty());
        let shared = Arc::new(Shared { state, number, changed, save_config, federation, destroys });
        let weak = Arc::downgrade(&shared);
        let observe = move |call: &Call, outcome| {
            weak.upgrade().map(|shared| shared.state.lock().observe(call, outcome)).unwrap_or_default()
        };
        Self { observed: rti.observed_by(Arc::new(observe)), rti, wait, shared }
    }

    /// The same federate, with another way to wait.
    pub fn waiting<V: Wait>(&self, wait: V) -> JoinedFederate<V> {
        let (rti, observed) = (self.rti.waiting(wait.clone()), self.observed.waiting(wait.clone()));
        JoinedFederate { rti, observed, wait, shared: Arc::clone(&self.shared) }
    }

    #[inline]
    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.shared.state.lock()
    }

    /// Makes a call whose result is not needed. It waits only if the client cannot tell that the call will succeed.
    pub(crate) async fn call(&self, mut call: Call) -> Result<()> {
        self.rti.call::<()>(&mut call, CallMode::Checked).await.map(drop)
    }

    async fn call_pipelined(&self, mut call: Call) -> Result<()> {
        self.rti.call::<()>(&mut call, CallMode::Pipelined).await.map(drop)
    }

    #[expect(clippy::misnamed_getters, reason = "the layer must see the calls that the program makes")]
    pub fn rti(&self) -> &Core<W> {
        &self.observed
    }

    pub fn name(&self) -> String {
        self.state().name.clone()
    }

    pub fn handle(&self) -> FederateHandle {
        self.state().handle
    }

    pub fn fom(&self) -> Arc<Fom> {
        Arc::clone(&self.state().fom)
    }

    pub fn object(&self, name: &str) -> Option<Object> {
        self.state().objects_by_name.get(name).cloned()
    }

    pub fn objects(&self) -> Vec<Object> {
        self.state().objects_by_name.values().cloned().collect()
    }

    pub fn object_count(&self) -> usize {
        self.state().objects_by_name.len()
    }

    /// Whether [`Self::close`] has been called.
    pub fn is_closed(&self) -> bool {
        self.state().is_closed
    }

    pub async fn close(&self) -> Result<()> {
        // A forked process leaves the federate to its parent.
        if self.rti.check_process().is_err() || std::mem::replace(&mut self.state().is_closed, true) {
            return Ok(());
        }
        self.state().end = Some(exception!(NotConnected, "this federate has been closed"));
        let flushed = self.rti.flush().await.and(self.check_saved());
        self.delete_in_order().await;
        flushed.and(leave(&self.rti, self.shared.destroys.then_some(&self.shared.federation)).await)
    }

    /// Resigning deletes objects at once, ahead of updates that wait for a slower receiver's time, which would be lost.
    /// So they are first deleted with a timestamp. Those for which that fails are left to the resign.
    async fn delete_in_order(&self) {
        let Ok(Some(earliest)) = self.state().clock.earliest_timestamp() else { return };
        for object in self.objects().into_iter().filter(Object::may_delete) {
            let time = Some(object.time_at_least(earliest));
            let delete = Call::DeleteObjectInstance { object: object.handle(), tag: Tag::default(), time };
            while let Err(Error::Earlier { .. }) = self.call_pipelined(delete.clone()).await {}
        }
        while let Err(Error::Earlier { .. }) = self.rti.flush().await {}
    }
}
