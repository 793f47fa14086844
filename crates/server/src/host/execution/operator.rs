//! What an operator does to a running federation.

use std::sync::Arc;
use std::time::Duration;

use wshla_api::*;
use wshla_rti::inspect::Status;
use wshla_rti::{Federation, MemberId, TimeCommand, TimeControl};

use super::{Execution, State};
use crate::host::tap::Tap;
use crate::host::{aside, does_not_exist};
use crate::proxy::Origin;

/// How a federate is connected.
pub struct Link {
    pub origin: Origin,
    /// The callbacks that it has not taken.
    pub backlog_bytes: usize,
}

impl Execution {
    /// As [`Self::enter`], with the clock set, so that ages are right.
    fn operate<T>(self: &Arc<Self>, work: impl FnOnce(&mut State) -> Result<T>) -> Result<T> {
        let outcome = self.enter(|state| {
            state.federation.set_clock(self.started.elapsed());
            self.follow_up(state);
            work(state)
        });
        outcome.unwrap_or_else(|| Err(does_not_exist(&self.name)))
    }

    /// Looks at the federation, and at the link of any federate by its name.
    pub fn inspect<T>(
        self: &Arc<Self>,
        look: impl FnOnce(&Federation, &dyn Fn(&str) -> Option<Link>) -> Result<T>,
    ) -> Result<T> {
        self.operate(|State { federation, seats, .. }| {
            look(federation, &|name| {
                let mailbox = seats.mailbox(federation.member_named(name)?)?;
                Some(Link { backlog_bytes: mailbox.backlog_bytes(), origin: mailbox.origin.lock().clone() })
            })
        })
    }

    pub fn status(self: &Arc<Self>) -> Result<Status> {
        self.inspect(|federation, _| Ok(federation.status(self.now())))
    }

    /// The present reading of the federation's clock.
    pub fn now(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn control_time(self: &Arc<Self>, command: TimeCommand) -> Result<TimeControl> {
        self.operate(|State { federation, .. }| federation.control_time(command).map(|()| federation.time_control()))
    }

    pub fn watchers(self: &Arc<Self>) -> usize {
        self.state.lock().as_ref().map_or(0, |state| state.seats.taps.len())
    }

    pub(in crate::host) fn open_tap(self: &Arc<Self>, tap: &Arc<Tap>) -> Result<MemberId> {
        self.operate(|state| state.seats.taps.open(tap, &mut state.federation))
    }

    pub(in crate::host) fn close_tap(self: &Arc<Self>, id: MemberId) {
        self.enter(|state| state.seats.taps.close(id, &mut state.federation));
    }

    pub fn evict(self: &Arc<Self>, name: &str) -> Result<()> {
        self.operate(|State { federation, .. }| {
            let unknown = || exception!(NameNotFound, "no federate {name:?} is joined to {:?}", self.name);
            let member = federation.member_named(name).ok_or_else(unknown)?;
            federation.evict(member, "an admin has evicted this federate".into());
            Ok(())
        })
    }

    /// Starts a save.
    pub fn save(self: &Arc<Self>, label: String) -> Result<()> {
        self.operate(|state| state.federation.order_save(label))
    }

    /// Starts a restore.
    pub async fn restore(self: Arc<Self>, label: String) -> Result<()> {
        aside(move || {
            let unreadable = |cause| exception!(RestoreNotRequested, "the save {label:?} cannot be read: {cause}");
            let snapshot = self.read_save(&label).map_err(unreadable)?;
            let missing = || exception!(NameNotFound, "{:?} has no save {label:?}", self.name);
            let snapshot = snapshot.ok_or_else(missing)?;
            self.operate(|state| state.federation.order_restore(label, snapshot))
        })
        .await
    }
}
