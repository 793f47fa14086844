//! Federation management, and the face that a federation shows to its host.

mod dispatch;
mod member;
mod membership;
mod outbox;
mod roll;
mod sight;
mod synchronization;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use member::{Member, Members};
pub use outbox::Delivery;
use outbox::Outbox;
pub use roll::FederateNames;
pub use sight::CallbackSeq;
pub(crate) use sight::{Milestone, Sight};
pub(crate) use synchronization::{Point, Points};
use wshla_api::*;
use wshla_fom::{Fom, Module};

use crate::MemberId;
use crate::ddm::Regions;
use crate::declaration::Declarations;
use crate::model::Model;
use crate::mom::Mom;
use crate::object::{Audience, Objects, Precedent};
use crate::save::Saves;
use crate::switches::Switches;
use crate::time::Time;

/// One federation execution.
pub struct Federation {
    pub(crate) name: String,
    pub(crate) limits: Limits,
    pub(crate) model: Model,
    pub(crate) switches: Switches,
    pub(crate) members: Members,
    pub(crate) points: Points,
    pub(crate) declarations: Declarations,
    pub(crate) objects: Objects,
    pub(crate) time: Time,
    pub(crate) regions: Regions,
    pub(crate) saves: Saves,
    pub(crate) mom: Mom,
    pub(crate) audience: Audience,
    /// Set while the last input was an update that can be repeated.
    pub(crate) precedent: Option<Precedent>,
    pub(crate) outbox: Outbox,
    pub(crate) events: VecDeque<Event>,
    pub(crate) taps: Vec<MemberId>,
    /// The taps that want interactions only.
    pub(crate) listeners: Vec<MemberId>,
    pub(crate) clock: Duration,
    /// Set by a handler that leaves work for [`Self::settle`].
    pub(crate) unsettled: bool,
}

/// How much memory a federation may spend on messages.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The most that may wait for one member, for its time to come or for a save to end. A member that passes this is
    /// resigned.
    pub held_bytes: usize,
    /// How many messages one member can retract, beyond as many as wait in queues. Past this its earliest are final.
    pub retractable_messages: usize,
    /// The longest attribute value that is kept for taps.
    pub cached_value_bytes: usize,
    /// The most that all values kept for taps may take. Further values are not kept.
    pub cache_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { held_bytes: 1 << 30, retractable_messages: 100_000, cached_value_bytes: 1 << 10, cache_bytes: 128 << 20 }
    }
}

/// A federate that asks to join.
pub struct Joiner {
    pub name: Option<String>,
    pub federate_type: String,
    pub edition: Edition,
    pub modules: Vec<Module>,
}

/// Something that the host must act on.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The member is no longer joined.
    Left(MemberId),
    /// Store these bytes durably under the federation's name and the label, then call [`Federation::stored`].
    Store { ticket: u64, label: String, snapshot: Vec<u8> },
    /// Fetch what was stored under the label, then call [`Federation::loaded`].
    Load { ticket: u64, label: String },
    /// Write down a service report of a federate whose `sendServiceReportsToFile` is on.
    Report { federate: String, service: &'static str, arguments: String, outcome: String },
}

impl Federation {
    pub fn new(name: String, fom: Fom, time_type: TimeType, limits: Limits) -> Self {
        let mut federation = Self::bare(name, Model::new(fom), time_type, limits);
        federation.register_federation_object();
        federation
    }

    /// A federation that lacks even the MOM's objects.
    pub(crate) fn bare(name: String, model: Model, time_type: TimeType, limits: Limits) -> Self {
        let mut federation = Self {
            name,
            limits,
            switches: Switches::new(&model),
            members: Members::default(),
            points: Points::default(),
            declarations: Declarations::default(),
            objects: Objects::default(),
            time: Time::new(time_type),
            regions: Regions::default(),
            saves: Saves::default(),
            mom: Mom::new(&model),
            audience: Audience::default(),
            precedent: None,
            outbox: Outbox::default(),
            events: VecDeque::new(),
            taps: Vec::new(),
            listeners: Vec::new(),
            clock: Duration::ZERO,
            unsettled: false,
            model,
        };
        federation.fit_model();
        federation
    }

    /// Makes room for the classes that the FOM has gained.
    fn fit_model(&mut self) {
        self.declarations.fit(&self.model);
        self.objects.fit(&self.model);
        self.mom.fit(&self.model);
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn time_type(&self) -> TimeType {
        self.time.kind
    }

    pub fn fom(&self) -> &Arc<Fom> {
        &self.model.fom
    }

    pub fn members(&self) -> Vec<MemberInfo> {
        let info = |member: &Member| MemberInfo { name: member.name.to_string(), federate_type: member.kind.clone() };
        self.members.iter().map(|(_, member)| info(member)).collect()
    }

    /// Runs any service that needs membership. A call is large, so it may be lent, and is then used up where it lies.
    #[inline(always)]
    pub fn call(&mut self, member: MemberId, mut call: impl std::borrow::BorrowMut<Call>) -> Result<Reply> {
        let call = call.borrow_mut();
        if self.repeat_update(member, call) {
            return Ok(Reply::Done(()));
        }
        self.precedent = None;
        let reply = self.invoke(member, call);
        if self.unsettled {
            self.settle();
        }
        reply
    }

    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        let event = self.events.pop_front()?;
        if let Event::Left(member) = event {
            self.members.vacate(member);
        }
        Some(event)
    }

    /// Tells the federation how long the host has run, and does the work that is due by then.
    pub fn set_clock(&mut self, now: Duration) {
        self.clock = self.clock.max(now);
        if self.time.control.is_on() {
            self.follow_pace();
        }
        if self.next_timer().is_some_and(|due| due <= self.clock) {
            self.continue_sweeps();
            self.send_periodic_attributes();
            self.settle();
        }
    }

    /// When [`Self::set_clock`] next has work to do. This may be at once: a long job is done in slices.
    #[inline]
    pub fn next_timer(&self) -> Option<Duration> {
        match (self.mom.next_timer(), self.time.control.next_timer(self.time.kind)) {
            _ if self.objects.is_sweeping() => Some(self.clock),
            (Some(mom), Some(pace)) => Some(mom.min(pace)),
            (mom, pace) => mom.or(pace),
        }
    }

    /// Draws the consequences of an input for the other members. Every input that has any ends with this.
    pub(crate) fn settle(&mut self) {
        self.precedent = None;
        while std::mem::take(&mut self.unsettled) {
            self.evict_overfull();
            self.grant_what_is_safe();
            self.spread_save();
            self.report_callbacks();
        }
    }
}
