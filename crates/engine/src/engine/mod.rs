//! The engine, and the inputs that concern its federation as a whole.

mod links;
mod members;
mod protocol;
mod recovery;
mod snapshots;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

pub use links::REPLACED;
use recovery::StorageRequest;
use serde::{Deserialize, Serialize};
use wshla_api::{MemberInfo, Result, exception};
use wshla_rti::Federation;

use crate::backpressure::Backpressure;
use crate::delivery::{DeliveryTable, Stats};
use crate::input::{Event, Input, Output};
use crate::session::{Notes, Session};
use crate::session_table::{SessionId, SessionTable};
use crate::tap::{TapId, Taps};

/// The default engine has no federation.
#[derive(Default, Serialize, Deserialize)]
pub struct Engine {
    name: String,
    /// `None` also once it has ended. Sessions and taps outlive it, so that they can still be read.
    federation: Option<Box<Federation>>,
    /// Why the federation has ended, unless it was destroyed.
    failure: Option<String>,
    sessions: SessionTable,
    delivery: DeliveryTable,
    backpressure: Backpressure,
    taps: Taps,
    #[serde(skip)]
    events: VecDeque<Event>,
    now: Duration,
    call_count: u64,
    lost_count: u64,
    notes: Notes,
    /// What has been asked of storage and not been answered, by its ticket.
    storage: BTreeMap<u64, StorageRequest>,
    awaits_resume: bool,
}

#[cold]
pub fn does_not_exist(name: &str) -> wshla_api::Exception {
    exception!(FederationExecutionDoesNotExist, "there is no federation {name:?}; create it first")
}

impl Engine {
    pub fn new(federation: Federation) -> Self {
        Self { name: federation.name().into(), federation: Some(Box::new(federation)), ..Self::default() }
    }

    /// Takes an input at the time `now`, which counts from the creation of the engine.
    #[inline]
    pub fn handle(&mut self, now: Duration, input: Input<'_>) -> Result<Output> {
        self.now = self.now.max(now);
        let output = self.dispatch(input);
        self.deliver_until_idle();
        output
    }

    #[inline]
    fn dispatch(&mut self, input: Input<'_>) -> Result<Output> {
        match input {
            Input::Session(id, input) => return self.handle_session(id, input),
            Input::Attach(session) => return Ok(Output::Attached(self.sessions.insert(session))),
            Input::Detach(id) => return Ok(Output::Detached(self.detach(id))),
            Input::Timer => {
                self.backpressure.check_stalls(self.now, &mut self.sessions);
                self.set_clock();
            }
            Input::Stored { ticket, result } => {
                self.storage.remove(&ticket);
                self.federation_now()?.stored(ticket, result);
            }
            Input::Loaded { ticket, result } => {
                self.storage.remove(&ticket);
                self.finish_recorders_snapshots();
                if let Some(refusal) = self.federation_now()?.loaded(ticket, result.map(Vec::from)) {
                    return Err(exception!(RestoreNotRequested, "{refusal}"));
                }
            }
            Input::Evict { federate } => {
                let federation = self.federation_now()?;
                let unknown =
                    || exception!(NameNotFound, "no federate {federate:?} is joined to {:?}", federation.name());
                let member = federation.member_named(federate).ok_or_else(unknown)?;
                federation.evict(member, "an admin has evicted this federate".into());
            }
            Input::Save { label } => self.federation_now()?.order_save(label)?,
            Input::Restore { label, snapshot } => {
                self.finish_recorders_snapshots();
                self.federation_now()?.order_restore(label, snapshot.into())?;
            }
            Input::ControlTime(command) => self.federation_now()?.control_time(command)?,
            Input::Destroy => self.destroy()?,
            Input::ForceDestroy if self.federation.is_some() => {
                self.finish_recorders_snapshots();
                self.end("an admin has destroyed the federation");
            }
            Input::EndUnlessResumed { .. } if !self.awaits_resume => {}
            Input::End { reason } | Input::EndUnlessResumed { reason } if self.federation.is_some() => {
                self.failure = Some(reason.into());
                self.end(reason);
            }
            Input::ForceDestroy | Input::End { .. } | Input::EndUnlessResumed { .. } => {}
            Input::Note { key, text } => _ = self.notes.insert(key.into(), text.into()),
            Input::Recovered { wall_clock } => self.recover(wall_clock),
            Input::OpenTap { filter, limit, wall_clock } => {
                return self.open_tap(&filter, limit, wall_clock).map(Output::TapOpened);
            }
            Input::ReadTap { tap, with_held_updates } => return Ok(self.read_tap(tap, with_held_updates)),
            Input::ConfirmTap { tap, offset } => self.taps.buffer(tap).unconfirmed.confirm(offset),
            Input::CloseTap(tap) => self.taps.close(tap, self.federation.as_deref_mut()),
        }
        Ok(Output::None)
    }

    /// Has the RTI do the work that is due by now.
    #[inline]
    fn set_clock(&mut self) {
        if let Some(federation) = &mut self.federation {
            federation.set_clock(self.now);
            self.deliver_until_idle();
        }
    }

    /// The federation, with its clock set.
    fn federation_now(&mut self) -> Result<&mut Federation> {
        self.set_clock();
        self.federation.as_deref_mut().ok_or_else(|| does_not_exist(&self.name))
    }

    fn destroy(&mut self) -> Result<()> {
        let members = self.federation()?.members();
        if let Some(MemberInfo { name, .. }) = members.first() {
            let (federation, count) = (&self.name, members.len());
            return Err(exception!(
                FederatesCurrentlyJoined,
                "{federation:?} still has {count} joined, such as {name:?}; all must resign first"
            ));
        }
        self.finish_recorders_snapshots();
        self.end("the federation was destroyed");
        Ok(())
    }

    fn end(&mut self, reason: &str) {
        (self.federation, self.awaits_resume) = (None, false);
        for id in std::mem::take(&mut self.delivery).sessions() {
            let session = self.sessions.mark_changed(id);
            session.membership = None;
            session.queue.close(reason);
            self.backpressure.unblock_senders_of(id, &mut self.sessions);
        }
        self.taps.end();
        self.events.push_back(Event::Ended);
    }

    /// Must be called until it gives `None`, after every input.
    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        let changed = self.sessions.next_changed().map(Event::SessionChanged);
        changed.or_else(|| self.taps.take_changed().then_some(Event::TapChanged)).or_else(|| self.events.pop_front())
    }

    /// When [`Input::Timer`] is next due. This may be at once: a long job is done in slices.
    #[inline]
    pub fn next_timer(&self) -> Option<Duration> {
        let of_federation = self.federation.as_ref().and_then(|federation| federation.next_timer());
        of_federation.into_iter().chain(self.backpressure.next_timer()).min()
    }

    #[inline]
    pub fn federation(&self) -> Result<&Federation> {
        self.federation.as_deref().ok_or_else(|| does_not_exist(&self.name))
    }

    /// Also true of an engine that never had a federation.
    #[inline]
    pub fn has_ended(&self) -> bool {
        self.federation.is_none()
    }

    /// See [`Federation::is_large`].
    #[inline]
    pub fn is_large(&self) -> bool {
        self.federation.as_ref().is_some_and(|federation| federation.is_large())
    }

    /// Why the federation was cut short, if it was ended without being destroyed.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// The time of the last input.
    pub fn now(&self) -> Duration {
        self.now
    }

    pub fn note(&self, key: &str) -> Option<&str> {
        self.notes.get(key).map(String::as_str)
    }

    pub fn session_ids(&self) -> Vec<SessionId> {
        self.sessions.ids()
    }

    #[inline]
    pub fn session(&self, id: SessionId) -> &Session {
        &self.sessions[id]
    }

    /// The session of the joined federate with this name.
    pub fn session_of(&self, federate: &str) -> Option<&Session> {
        Some(&self.sessions[self.delivery.get(self.federation.as_ref()?.member_named(federate)?)?])
    }

    /// Whether reading the tap would give nothing new.
    pub fn is_tap_idle(&self, tap: TapId) -> bool {
        self.taps.is_idle(tap)
    }

    pub fn stats(&self) -> Stats {
        Stats {
            members: self.delivery.sessions().count() as u64,
            backlog_bytes: self.delivery.sessions().map(|id| self.sessions[id].backlog_bytes() as u64).sum(),
            calls: self.call_count,
            callbacks: self.delivery.callback_count,
            lost: self.lost_count,
            taps: self.taps.len() as u64,
        }
    }
}
