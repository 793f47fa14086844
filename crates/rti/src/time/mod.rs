//! Time management.
//!
//! Each waiting member has a *target*: the time that it asked for or, in a next-message request, its earliest queued
//! message if that comes first. Each regulator has a *bound*: the least timestamp that it could send once it is at its
//! target, or at its present time if it is not waiting. The least of all bounds is the *LBTS* (lower bound on
//! timestamps). A member is granted its target when the LBTS is past it, or at it for the "available" requests. An
//! operator can delay grants further: see [`control`].
//!
//! **This is safe.** A regulator can send below its bound only if a message first lowers its target. That message comes
//! from some regulator, so by induction it lies at or past the LBTS, and so does the lowered bound, since a bound is
//! never below its target. A new regulator starts past everything that has been granted. So nothing is ever sent below
//! the LBTS. Calls take effect in the order that they arrive, so no message is in transit.
//!
//! **This cannot deadlock.** Take the regulator whose bound is the LBTS. If it is waiting, its own bound already meets
//! what its request needs, so it is granted. Otherwise it is running, and the federation waits for its model.
//!
//! **This holds nobody back needlessly.** The LBTS is the GALT of every member but that one regulator, whose grant does
//! not depend on its GALT. So two tournament trees decide every grant in logarithmic time, for all kinds of request.

mod advance;
mod control;
mod key;
mod queue;
mod release;
mod retractable;
mod retraction;
mod roles;
mod stamp;
mod time_queue;
mod tournament;

pub(crate) use control::Control;
pub use control::{TimeCommand, TimeControl, TimeSchema};
pub(crate) use key::TimeKey;
pub(crate) use queue::{Held, Queue};
use release::Released;
pub(crate) use retractable::{Effect, Retractable, Sent};
use serde::{Deserialize, Serialize};
pub(crate) use stamp::Stamp;
pub(crate) use time_queue::TimeQueue;
use tournament::TournamentTree;
use wshla_api::*;
use wshla_checkpoint::Slab;

use crate::{Federation, MemberId};

/// The requests whose target, and so whose bound, a message can lower.
const INTERRUPTIBLE: [Advance; 2] = [Advance::NextMessage, Advance::NextMessageAvailable];

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Time {
    pub kind: TimeType,
    /// How many members are constrained.
    pub constrained: usize,
    /// Each regulator, by its bound.
    bounds: TournamentTree,
    /// Each member that waits, by the LBTS at which there is something to do for it.
    waiters: TournamentTree,
    /// The regulators whose bound a message can still lower, by their lookahead: for each of [`INTERRUPTIBLE`].
    interruptible: [TournamentTree; 2],
    /// The constrained members that have asked for current values, by the earliest entry that each may still need.
    horizons: TournamentTree,
    pub control: Control,
    /// The messages in members' queues. Each is stored once, however many wait for it.
    pub held: Slab<Held>,
    /// The memory that they take.
    pub held_bytes: usize,
    /// How many messages have been held.
    pub last_held: u64,
    #[serde(skip)]
    released: Released,
    #[serde(skip)]
    pub is_delivering: bool,
    /// An empty list, kept for its capacity.
    #[serde(skip)]
    spare_receivers: Vec<MemberId>,
    /// How many messages the RTI has sent in timestamp order in an owner's place.
    pub answers: u64,
    pub retractable: Retractable,
}

impl Time {
    pub fn new(kind: TimeType) -> Self {
        Self { kind, ..Self::default() }
    }

    pub fn lbts(&self) -> TimeKey {
        self.bounds.first().map_or(TimeKey::NEVER, |(bound, _)| bound)
    }

    /// The time before which messages may be delivered.
    fn deliverable_before(&self) -> TimeKey {
        self.lbts().min(self.control.ceiling.next())
    }

    /// The time before which all messages are final, and no member needs the history.
    pub fn reached_by_all(&self) -> TimeKey {
        self.deliverable_before().min(self.horizons.first().map_or(TimeKey::NEVER, |(horizon, _)| horizon))
    }

    /// The number for a message that the RTI sends in an owner's place. It differs from those of the owner's own.
    pub fn next_answer_number(&mut self) -> u32 {
        self.answers += 1;
        self.answers as u32 | !extensions::RETRACTION_COUNT_MASK
    }

    #[inline]
    pub fn accept(&self, time: LogicalTime) -> Result<TimeKey> {
        self.kind.accept(time).map(TimeKey::of)
    }

    #[inline]
    pub fn logical(&self, time_key: TimeKey) -> LogicalTime {
        time_key.logical(self.kind)
    }
}

/// One member's time state.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct TimeState {
    pub now: TimeKey,
    /// Its time before the latest callback that moved it.
    pub before: TimeKey,
    /// The least time that it may ask for. A flush can put this past `now`.
    pub optimistic: TimeKey,
    pub regulation: Option<Regulation>,
    pub constraint: Constraint,
    pub asynchronous: bool,
    pub request: Option<Request>,
    /// The limits on its timestamps during its latest request, which hold until it has seen the grant.
    pub while_advancing: Option<Regulation>,
    /// The least timestamp that it may still be sent, while it is constrained.
    pub least_incoming: TimeKey,
    /// Its queue has been emptied up to this time.
    pub released: TimeKey,
    /// The timestamp of the latest message that it received in timestamp order, and the greatest causal depth there.
    pub cause: Option<(TimeKey, u32)>,
    /// Its keys in [`Time::bounds`] and [`Time::waiters`].
    pub bound: Option<TimeKey>,
    pub wake: Option<TimeKey>,
    /// Which of [`Time::interruptible`] it is in. Its lookahead cannot change meanwhile.
    pub interruptible: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Constraint {
    #[default]
    Off,
    Requested,
    On,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Regulation {
    /// The lookahead that was last asked for.
    pub lookahead: TimeKey,
    /// The greatest time plus lookahead so far. It never falls, which is how a smaller lookahead phases in.
    pub lookahead_end: TimeKey,
    /// The time just after the last one at which the member has promised not to send again.
    pub closed: TimeKey,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Request {
    pub kind: Advance,
    pub time: TimeKey,
}

/// Saves hold these numbers.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Advance {
    Time = 0,
    TimeAvailable = 1,
    NextMessage = 2,
    NextMessageAvailable = 3,
    Flush = 4,
}

impl Advance {
    /// The LBTS that a grant of this time needs.
    pub fn needs(self, time: TimeKey) -> TimeKey {
        if matches!(self, Self::Time | Self::NextMessage) { time.next() } else { time }
    }

    fn stops_at_messages(self) -> bool {
        !matches!(self, Self::Time | Self::TimeAvailable)
    }
}

impl Regulation {
    /// The least timestamp that may be sent.
    fn floor(self) -> TimeKey {
        self.lookahead_end.max(self.closed)
    }

    /// This regulation after the member is granted a time.
    fn granted(self, advance: Advance, time: TimeKey, kind: TimeType) -> Self {
        let lookahead_end = self.lookahead_end.max(time.plus(self.lookahead, kind));
        Self { lookahead_end, closed: self.closed.max(advance.needs(time)), ..self }
    }
}

impl TimeState {
    #[inline]
    pub fn is_constrained(&self) -> bool {
        self.constraint == Constraint::On
    }

    /// The time before which it has been sent every message that is meant for it.
    pub fn horizon(&self) -> TimeKey {
        if self.is_constrained() { self.released.max(self.now.next()) } else { TimeKey::NEVER }
    }

    /// Whether a message that was sent in this order must wait in the member's queue.
    #[inline]
    pub fn holds(&self, order: OrderType) -> bool {
        self.is_constrained() && (order == OrderType::Timestamp || !self.asynchronous && self.request.is_none())
    }

    /// The limits on the member's timestamps. While it advances, they are those of the time that it asked for.
    fn sending(&self, kind: TimeType) -> Option<Regulation> {
        let regulation = self.regulation?;
        Some(self.request.map_or(regulation, |request| regulation.granted(request.kind, request.time, kind)))
    }
}

impl Federation {
    /// Whether another member's grant waits for this one to advance.
    pub(crate) fn holds_time_back(&self, id: MemberId) -> bool {
        let wanted = self.time.waiters.first().map_or(TimeKey::ZERO, |(wake, _)| wake);
        let running = self.members.get(id).filter(|member| member.time.request.is_none());
        running.and_then(|member| member.time.bound).is_some_and(|bound| bound < wanted)
    }

    /// Updates a member's entries in the trees of bounds and waiters, after a change to its time state or its queue.
    pub(crate) fn reindex(&mut self, id: MemberId) {
        let is_deferred = self.time.control.is_on() && self.defer(id);
        let (bound, wake) = (self.bound_at(id, TimeKey::NEVER), if is_deferred { None } else { self.wake(id) });
        if self.members[id].extensions.current_values {
            let horizon = self.members[id].time.is_constrained().then(|| self.next_horizon(id));
            self.time.horizons.set(id, horizon);
            self.must_propagate = true;
        }
        let state = &mut self.members[id].time;
        let files = [(&mut self.time.bounds, &mut state.bound, bound), (&mut self.time.waiters, &mut state.wake, wake)];
        for (tree, key, new) in files {
            if *key != new {
                *key = new;
                tree.set(id, new);
                self.must_propagate = true;
            }
        }
        let request = state.request.filter(|_| state.is_constrained() && state.regulation.is_some());
        let kind = request.and_then(|request| INTERRUPTIBLE.iter().position(|kind| *kind == request.kind));
        if state.interruptible != kind {
            let lookahead = state.regulation.map(|regulation| regulation.lookahead);
            std::mem::replace(&mut state.interruptible, kind)
                .inspect(|old| self.time.interruptible[*old].set(id, None));
            kind.inspect(|new| self.time.interruptible[*new].set(id, lookahead));
        }
    }

    /// How far a member's horizon can rise with nothing more being delivered to it. That is up to its next message if it
    /// only waits for a grant.
    fn next_horizon(&self, id: MemberId) -> TimeKey {
        let member = &self.members[id];
        let request = member.time.request.filter(|_| member.backlog.is_empty());
        let next = request.map(|request| request.time.min(member.queue.first().unwrap_or(TimeKey::NEVER)));
        member.time.horizon().max(next.unwrap_or_default())
    }

    /// Raises the horizon of a waiting member as far as is safe. Others may have been granted that time, so no earlier
    /// message may be added to its queue.
    pub(crate) fn raise_horizon(&mut self, id: MemberId) {
        if self.members[id].time.request.is_some() && self.members[id].time.is_constrained() {
            let horizon = self.next_horizon(id).min(self.time.deliverable_before());
            let state = &mut self.members[id].time;
            (state.released, state.least_incoming) = (state.released.max(horizon), state.least_incoming.max(horizon));
        }
    }

    /// The least timestamp that a regulating member may send.
    pub(crate) fn earliest_timestamp(&self, id: MemberId) -> Option<TimeKey> {
        Some(self.members[id].time.sending(self.time.kind)?.floor())
    }

    /// Where a request would take the member if it were granted now.
    pub(crate) fn target(&self, id: MemberId, request: Request) -> TimeKey {
        match self.members[id].queue.first() {
            Some(first) if request.kind.stops_at_messages() => request.time.min(first),
            _ => request.time,
        }
    }

    /// A regulator's bound, supposing that it may yet be sent a message with the timestamp `incoming`.
    fn bound_at(&self, id: MemberId, incoming: TimeKey) -> Option<TimeKey> {
        let state = &self.members[id].time;
        let regulation = state.regulation?;
        let Some(request) = state.request.filter(|request| request.kind != Advance::Flush) else {
            return Some(regulation.floor());
        };
        let stops = request.kind.stops_at_messages() && state.is_constrained();
        // Serving its backlog may queue any message from its horizon on.
        let incoming = if self.members[id].backlog.is_empty() { incoming } else { incoming.min(state.horizon()) };
        let target = if stops { self.target(id, request).min(incoming) } else { request.time };
        Some(regulation.granted(request.kind, target, self.time.kind).floor())
    }

    /// The greatest available logical time. A pause or a pace lowers it, so that a federate that follows its GALT, as a
    /// bridge does, is held back too. It never falls below the member's `least_incoming`.
    pub(crate) fn galt(&self, id: MemberId) -> Option<TimeKey> {
        let (galt, control) = (self.least_bound_of_others(id), &self.time.control);
        if !control.is_on() || galt.is_none() && !self.switches.non_regulated_grant {
            return galt;
        }
        Some(control.ceiling.next().max(self.members[id].time.least_incoming).min(galt.unwrap_or(TimeKey::NEVER)))
    }

    /// The least timestamp that another member could still send.
    fn least_bound_of_others(&self, id: MemberId) -> Option<TimeKey> {
        match self.time.bounds.first()? {
            (lbts, first) if first == id => {
                // The least is another's bound as it stands, or as a message from this member would lower it.
                let (mut least, bound) = (None, |other| self.bound_at(other, lbts).filter(|_| other != id));
                self.time.bounds.search(&mut least, &|bound| bound, &bound);
                for (tree, request) in self.time.interruptible.iter().zip(INTERRUPTIBLE) {
                    let floor = |lookahead| lbts.plus(lookahead, self.time.kind).max(request.needs(lbts));
                    tree.search(&mut least, &floor, &bound);
                }
                least
            }
            (lbts, _) => Some(lbts),
        }
    }

    /// The least incoming timestamp.
    pub(crate) fn lits(&self, id: MemberId) -> Option<TimeKey> {
        self.galt(id).into_iter().chain(self.first_deliverable(id)).min()
    }

    /// The lookahead in force.
    pub(crate) fn lookahead(&self, id: MemberId) -> Option<TimeKey> {
        let TimeState { now, regulation, .. } = self.members[id].time;
        let Regulation { lookahead, lookahead_end, .. } = regulation?;
        let phasing_in = lookahead_end > now.plus(lookahead, self.time.kind);
        Some(if phasing_in { lookahead_end.since(now, self.time.kind) } else { lookahead })
    }

    pub(crate) fn leave_time(&mut self, id: MemberId) {
        self.discard_queue(id);
        let state = &mut self.members[id].time;
        self.time.constrained -= usize::from(state.is_constrained());
        (state.regulation, state.constraint, state.request) = (None, Constraint::Off, None);
        self.reindex(id);
    }
}
