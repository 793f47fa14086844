//! Federation management, and the interface through which the host drives a federation.

mod acknowledgement;
mod dispatch;
mod member;
mod membership;
mod names;
mod output;
mod synchronization;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

pub use acknowledgement::CallbackSeq;
pub(crate) use acknowledgement::{AckState, TrackedCallback};
pub(crate) use member::{Member, Members};
pub use names::FederateNames;
pub use output::Delivery;
use output::OutputQueue;
use serde::{Deserialize, Serialize};
pub(crate) use synchronization::{Point, Points};
use wshla_api::*;
use wshla_fom::{Fom, Module};

use crate::MemberId;
use crate::current::CurrentValues;
use crate::ddm::Regions;
use crate::declaration::Declarations;
use crate::lease::Leases;
use crate::model::Model;
use crate::mom::Mom;
use crate::object::{LastUpdateRoute, Objects, Recipients, TapSnapshot};
use crate::save::Saves;
use crate::switches::Switches;
use crate::time::Time;

/// What it costs to visit an item, such as an object, in units of what each of its receivers adds to that.
const ITEM_COST: usize = 16;
/// A federation is large from about 1,700 objects among 3 members on, or from 170 members with their MOM objects.
const LARGE_COST: usize = 32 << 10;
const LARGE_BYTES: usize = 2 << 20;

/// One federation execution. It can be serialized for a [checkpoint](wshla_checkpoint) once all deliveries and events have
/// been taken out.
#[derive(Serialize, Deserialize)]
pub struct Federation {
    pub(crate) name: String,
    pub(crate) limits: Limits,
    pub(crate) model: Model,
    pub(crate) switches: Switches,
    pub(crate) members: Members,
    pub(crate) points: Points,
    pub(crate) declarations: Declarations,
    pub(crate) objects: Objects,
    pub(crate) current: CurrentValues,
    pub(crate) time: Time,
    pub(crate) regions: Regions,
    pub(crate) leases: Leases,
    pub(crate) saves: Saves,
    pub(crate) mom: Mom,
    #[serde(skip)]
    pub(crate) recipients: Recipients,
    /// Set if the last input was an update whose route the next may reuse.
    #[serde(skip)]
    pub(crate) last_route: Option<LastUpdateRoute>,
    pub(crate) output: OutputQueue,
    #[serde(skip)]
    pub(crate) events: VecDeque<Event>,
    pub(crate) taps: Vec<MemberId>,
    /// The taps that want interactions only.
    pub(crate) interaction_taps: Vec<MemberId>,
    /// The snapshots that taps have not been given in full.
    pub(crate) tap_snapshots: Vec<TapSnapshot>,
    pub(crate) clock: Duration,
    /// Set by a handler whose change may affect other members, so that [`Self::propagate`] runs.
    pub(crate) must_propagate: bool,
}

/// How much memory a federation may spend on messages.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// The most that may wait for one member, for its time to come or for a save to end. A member that passes this is
    /// resigned. It is also the most that the histories of all objects may take.
    pub held_bytes: usize,
    /// How many messages one member can retract, beyond as many as wait in queues. Past this its earliest are final.
    pub retractable_messages: usize,
    /// The longest attribute value that is kept.
    pub cached_value_bytes: usize,
    /// The most that all final values may take. Owners are asked for those that are not kept.
    pub cache_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            held_bytes: 1 << 30,
            retractable_messages: 100_000,
            cached_value_bytes: usize::MAX,
            cache_bytes: 512 << 20,
        }
    }
}

/// A federate that asks to join.
#[derive(Default, Serialize, Deserialize)]
pub struct JoinRequest {
    pub name: Option<String>,
    pub federate_type: String,
    pub edition: Edition,
    pub extensions: Extensions,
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

    /// Sets the number from which the ids of this federation's saves are made. It should be random.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.saves.seed = seed;
        self
    }

    /// An empty federation, without the MOM's objects.
    pub(crate) fn bare(name: String, model: Model, time_type: TimeType, limits: Limits) -> Self {
        let mut federation = Self {
            name,
            limits,
            switches: Switches::new(&model),
            members: Members::default(),
            points: Points::default(),
            declarations: Declarations::default(),
            objects: Objects::default(),
            current: CurrentValues::default(),
            time: Time::new(time_type),
            regions: Regions::default(),
            leases: Leases::default(),
            saves: Saves::default(),
            mom: Mom::new(&model),
            recipients: Recipients::default(),
            last_route: None,
            output: OutputQueue::default(),
            events: VecDeque::new(),
            taps: Vec::new(),
            interaction_taps: Vec::new(),
            tap_snapshots: Vec::new(),
            clock: Duration::ZERO,
            must_propagate: false,
            model,
        };
        federation.resize_for_model();
        federation
    }

    /// Makes room for the classes that the FOM has gained.
    fn resize_for_model(&mut self) {
        self.declarations.resize_for(&self.model);
        self.objects.resize_for(&self.model);
        self.mom.resize_for(&self.model);
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn is_restoring(&self) -> bool {
        self.saves.is_restoring()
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

    /// Whether the federation is so large that one input could take more than a few milliseconds. The longest, such as a
    /// save or a resign, visit each object, region, name or queued message, with its members or its bytes.
    #[inline]
    pub fn is_large(&self) -> bool {
        let items = self.objects.table.len() + self.regions.table.len() + self.objects.names.len();
        let items = items + self.time.held.len() + self.time.retractable.len() + self.points.len();
        let receivers = self.members.len() + self.taps.len();
        items * (ITEM_COST + receivers) > LARGE_COST || self.objects.cached_bytes + self.time.held_bytes > LARGE_BYTES
    }

    /// Runs any service that needs membership. A `Call` is large, so it may be passed as `&mut`, and its arguments are
    /// then moved out of it.
    #[inline(always)]
    pub fn call(&mut self, member: MemberId, mut call: impl std::borrow::BorrowMut<Call>) -> Result<Reply> {
        let call = call.borrow_mut();
        if self.repeat_update(member, call) {
            return Ok(Reply::Done(()));
        }
        self.last_route = None;
        let reply = self.invoke(member, call);
        if self.must_propagate {
            self.propagate();
        }
        reply
    }

    #[inline]
    pub fn next_event(&mut self) -> Option<Event> {
        let event = self.events.pop_front()?;
        if let Event::Left(member) = event {
            self.members.free_slot(member);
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
            self.serve_backlogs();
            self.send_periodic_attributes();
            self.propagate();
        }
    }

    /// When [`Self::set_clock`] next has work to do. This may be at once: a long job is done in slices.
    #[inline]
    pub fn next_timer(&self) -> Option<Duration> {
        match (self.mom.next_timer(), self.time.control.next_timer(self.time.kind)) {
            _ if self.objects.is_sweeping() || self.has_backlog_to_serve() => Some(self.clock),
            (Some(mom), Some(pace)) => Some(mom.min(pace)),
            (mom, pace) => mom.or(pace),
        }
    }

    /// Carries out what an input means for the other members: evictions, grants, save instructions and service reports.
    /// Every input that can affect them ends with this.
    pub(crate) fn propagate(&mut self) {
        self.last_route = None;
        while std::mem::take(&mut self.must_propagate) {
            self.evict_overfull();
            self.grant_what_is_safe();
            self.fold_history();
            self.instruct_unconstrained();
            self.report_callbacks();
        }
    }
}
