//! A joined federate, written once for every way to wait.

mod callbacks;
mod classes;
mod ownership;
mod regions;
mod saving;
mod sharing;
mod time;

use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};
use wshla_client::generic::{CallMode, Core, Wait};
use wshla_client::*;
use wshla_fom::Fom;

use crate::saves::Keeping;
use crate::state::State;
use crate::{Join, Object};

/// What [`Federate`](crate::Federate) and [`AsyncFederate`](crate::AsyncFederate) wrap, and bindings to other languages
/// too. Its methods are described there. Dropping one of its futures loses no event.
pub struct JoinedFederate<W> {
    rti: Core<W>,
    wait: W,
    shared: Arc<Shared>,
    keeping: Keeping,
    federation: String,
    destroys: bool,
}

struct Shared {
    state: Mutex<State>,
    /// The state has changed, or the turn to take callbacks is free.
    news: event_listener::Event,
}

/// Makes a call that is no send, and waits for its result.
pub(crate) async fn ask<T: Returned>(rti: &Core<impl Wait>, mut call: Call) -> Result<T::Value> {
    rti.wait(rti.call::<T>(&mut call, CallMode::Checked).await?).await
}

/// Makes a call whose result is not needed.
pub(crate) async fn tell(rti: &Core<impl Wait>, mut call: Call) -> Result<()> {
    rti.call::<()>(&mut call, CallMode::Checked).await.map(drop)
}

/// Resigns if the federate is joined, tries to destroy a federation if one is named, disconnects, and ends the session.
/// It returns the first failure, which may be that of a pipelined call.
pub async fn leave(rti: &Core<impl Wait>, destroy: Option<&str>) -> Result<()> {
    use ExceptionKind::*;
    let mut outcome = Ok(());
    while let Err(error) = rti.flush().await {
        let is_over = matches!(error, Error::Refused(_));
        outcome = outcome.and(Err(error));
        if is_over {
            break;
        }
    }
    let calls = [
        Some(Call::ResignFederationExecution { action: ResignAction::CancelThenDeleteThenDivest }),
        destroy.map(|federation| Call::DestroyFederationExecution { federation: federation.into() }),
        Some(Call::Disconnect {}),
    ];
    for call in calls.into_iter().flatten() {
        if let Err(error) = tell(rti, call).await
            && !matches!(
                error.kind(),
                NotConnected
                    | FederateNotExecutionMember
                    | FederatesCurrentlyJoined
                    | FederationExecutionDoesNotExist
                    | Unauthorized
            )
        {
            outcome = outcome.and(Err(error));
        }
    }
    rti.close().await;
    outcome
}

impl<W: Wait> JoinedFederate<W> {
    pub(crate) fn new(rti: Core<W>, wait: W, state: State, join: &Join) -> Self {
        let shared = Arc::new(Shared { state: Mutex::new(state), news: event_listener::Event::new() });
        let (federation, destroys) = (join.federation.clone(), !join.modules.is_empty());
        Self { rti, wait, shared, keeping: join.keeping.clone(), federation, destroys }
    }

    /// The same federate, with another way to wait.
    pub fn waiting<V: Wait>(&self, wait: V) -> JoinedFederate<V> {
        let (rti, shared) = (self.rti.waiting(wait.clone()), Arc::clone(&self.shared));
        let (keeping, federation) = (self.keeping.clone(), self.federation.clone());
        JoinedFederate { rti, wait, shared, keeping, federation, destroys: self.destroys }
    }

    #[inline]
    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.shared.state.lock()
    }

    pub fn rti(&self) -> &Core<W> {
        &self.rti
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
        if std::mem::replace(&mut self.state().is_closed, true) {
            return Ok(());
        }
        self.state().end = Some(exception!(NotConnected, "this federate has been closed"));
        let flushed = self.rti.flush().await.and(self.check_saved());
        self.delete_in_order().await;
        flushed.and(leave(&self.rti, self.destroys.then_some(&self.federation)).await)
    }

    /// Resigning deletes objects at once, ahead of updates that wait for a slower receiver's time, which would be lost.
    /// So they are first deleted with a timestamp. Those for which that fails are left to the resign.
    async fn delete_in_order(&self) {
        let Ok(Some(earliest)) = self.state().clock.stamp() else { return };
        for object in self.objects().into_iter().filter(Object::may_delete) {
            let time = object.time().filter(|last| *last > earliest).or(Some(earliest));
            let mut delete = Call::DeleteObjectInstance { object: object.handle(), tag: Tag::default(), time };
            while let Err(Error::Earlier { .. }) = self.rti.call::<Retraction>(&mut delete, CallMode::Pipelined).await {
            }
        }
        while let Err(Error::Earlier { .. }) = self.rti.flush().await {}
    }
}

/// Makes calls in one round trip. Each is waited for, so that no failure is left over for a later call to report.
async fn ask_all<T: Returned>(rti: &Core<impl Wait>, calls: Vec<Call>) -> Result<Vec<Result<T::Value>>> {
    let (mut asked, mut answers) = (Vec::new(), Vec::new());
    for mut call in calls {
        asked.push(rti.call::<T>(&mut call, CallMode::Pipelined).await?);
    }
    for pending in asked {
        answers.push(rti.wait(pending).await);
    }
    Ok(answers)
}
