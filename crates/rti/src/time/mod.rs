//! Time management.
//!
//! Each waiting member has an *aim*: the time that it asked for or, in a next-message request, its earliest queued
//! message if that comes first. Each regulator has a *bound*: the least timestamp that it could send once it stands at
//! its aim, or at its present time if it is not waiting. Call the least of all bounds the *frontier*. A member is
//! granted its aim when the frontier is past it, or at it for the "available" requests.
//!
//! **This is safe.** A regulator can send below its bound only if a message first lowers its aim. That message comes
//! from some regulator, so by induction it lies at or past the frontier, and so does the lowered bound, since a bound
//! is never below its aim. A new regulator starts past everything that has been granted. So nothing is ever sent
//! below the frontier. Calls take effect in the order that they arrive, so no message is in transit.
//!
//! **This cannot deadlock.** Take the regulator whose bound is the frontier. If it is waiting, its own bound already
//! meets what its request needs, so it is granted. Otherwise it is running, and the federation waits for its model.
//!
//! **This holds nobody back needlessly.** The frontier is the GALT of every member but that one regulator, whose grant
//! does not depend on its GALT. So two rankings decide every grant in logarithmic time, for all kinds of request.

mod advance;
mod control;
mod instant;
mod queue;
mod ranking;
mod retraction;
mod roles;
mod stamp;

pub(crate) use control::Control;
pub use control::{TimeCommand, TimeControl};
pub(crate) use instant::Instant;
pub(crate) use queue::{Held, Queue};
use ranking::Ranking;
pub(crate) use retraction::{Effect, Retractable, Sent};
use slab::Slab;
pub(crate) use stamp::Stamp;
use wshla_api::*;

use crate::{Federation, MemberId};

/// The requests whose aim, and so whose bound, a message can lower.
const INTERRUPTIBLE: [Advance; 2] = [Advance::NextMessage, Advance::NextMessageAvailable];

pub(crate) struct Time {
    pub kind: TimeType,
    /// How many members are constrained.
    pub constrained: usize,
    /// Each regulator, by its bound.
    bounds: Ranking,
    /// Each member that waits, by the frontier at which there is something to do for it.
    waiters: Ranking,
    /// The regulators whose bound a message can still lower, by their lookahead: for each of [`INTERRUPTIBLE`].
    interruptible: [Ranking; 2],
    pub control: Control,
    /// The messages in members' queues. Each is stored once, however many wait for it.
    pub held: Slab<Held>,
    /// How many messages have been held.
    pub last_held: u64,
    /// Held messages that have been taken from queues and are about to be delivered.
    released: Vec<usize>,
    /// Empty lists of receivers.
    spare_lists: Vec<Vec<MemberId>>,
    /// The number in the latest retraction handle.
    pub last_sent: u64,
    pub retractable: Retractable,
}

impl Time {
    pub fn new(kind: TimeType) -> Self {
        Self {
            kind,
            constrained: 0,
            bounds: Ranking::default(),
            waiters: Ranking::default(),
            interruptible: Default::default(),
            control: Control::running(),
            held: Slab::new(),
            last_held: 0,
            released: Vec::new(),
            spare_lists: Vec::new(),
            last_sent: 0,
            retractable: Retractable::default(),
        }
    }

    fn frontier(&self) -> Instant {
        self.bounds.first().map_or(Instant::NEVER, |(bound, _)| bound)
    }

    #[inline]
    pub fn accept(&self, time: LogicalTime) -> Result<Instant> {
        self.kind.accept(time).map(Instant::of)
    }

    #[inline]
    pub fn logical(&self, instant: Instant) -> LogicalTime {
        instant.logical(self.kind)
    }
}

/// Where one member stands in time.
#[derive(Default)]
pub(crate) struct Standing {
    pub now: Instant,
    /// Its time before the latest callback that moved it.
    pub before: Instant,
    /// The least time that it may ask for. A flush can put this past `now`.
    pub optimistic: Instant,
    pub regulation: Option<Regulation>,
    pub constraint: Constraint,
    pub asynchronous: bool,
    pub request: Option<Request>,
    /// The least timestamp that it may still be sent, while it is constrained.
    pub promised: Instant,
    /// The timestamp of the latest message that it received in timestamp order, and the greatest causal depth there.
    pub cause: Option<(Instant, u32)>,
    /// Its keys in [`Time::bounds`] and [`Time::waiters`].
    pub bound: Option<Instant>,
    pub wake: Option<Instant>,
    /// Which of [`Time::interruptible`] it is in. Its lookahead cannot change meanwhile.
    pub interruptible: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Constraint {
    #[default]
    Off,
    Requested,
    On,
}

#[derive(Clone, Copy)]
pub(crate) struct Regulation {
    /// The lookahead that was last asked for.
    pub lookahead: Instant,
    /// The greatest time plus lookahead so far. It never falls, which is how a smaller lookahead phases in.
    pub horizon: Instant,
    /// The instant after the last time that the member gave up for good.
    pub closed: Instant,
}

#[derive(Clone, Copy)]
pub(crate) struct Request {
    pub kind: Advance,
    pub time: Instant,
}

/// Saves hold these numbers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Advance {
    Time = 0,
    TimeAvailable = 1,
    NextMessage = 2,
    NextMessageAvailable = 3,
    Flush = 4,
}

impl Advance {
    /// The frontier that a grant of this time needs.
    pub fn needs(self, time: Instant) -> Instant {
        if matches!(self, Self::Time | Self::NextMessage) { time.next() } else { time }
    }

    fn stops_at_messages(self) -> bool {
        !matches!(self, Self::Time | Self::TimeAvailable)
    }
}

impl Regulation {
    /// The least timestamp that may be sent.
    fn floor(self) -> Instant {
        self.horizon.max(self.closed)
    }

    /// As it will be once the member is granted a time.
    fn granted(self, advance: Advance, time: Instant, kind: TimeType) -> Self {
        let horizon = self.horizon.max(time.plus(self.lookahead, kind));
        Self { horizon, closed: self.closed.max(advance.needs(time)), ..self }
    }
}

impl Standing {
    #[inline]
    pub fn is_constrained(&self) -> bool {
        self.constraint == Constraint::On
    }

    /// Whether a message that was sent in this order must wait in the member's queue.
    #[inline]
    pub fn holds(&self, order: OrderType) -> bool {
        self.is_constrained() && (order == OrderType::Timestamp || !self.asynchronous && self.request.is_none())
    }

    /// The regulation that the member's sends must keep to: while it advances, that of the time it asked for.
    fn sending(&self, kind: TimeType) -> Option<Regulation> {
        let regulation = self.regulation?;
        Some(self.request.map_or(regulation, |request| regulation.granted(request.kind, request.time, kind)))
    }
}

impl Federation {
    /// Whether another member's grant waits for this one to advance.
    pub fn holds_time_back(&self, id: MemberId) -> bool {
        let wanted = self.time.waiters.first().map_or(Instant::ZERO, |(wake, _)| wake);
        let running = self.members.get(id).filter(|member| member.time.request.is_none());
        running.and_then(|member| member.time.bound).is_some_and(|bound| bound < wanted)
    }

    /// Files a member under its present bound and wake-up.
    pub(crate) fn refile(&mut self, id: MemberId) {
        let is_deferred = self.time.control.is_on() && self.defer(id);
        let (bound, wake) = (self.bound_at(id, Instant::NEVER), if is_deferred { None } else { self.wake(id) });
        let standing = &mut self.members[id].time;
        let files =
            [(&mut self.time.bounds, &mut standing.bound, bound), (&mut self.time.waiters, &mut standing.wake, wake)];
        for (ranking, key, new) in files {
            if *key != new {
                *key = new;
                ranking.set(id, new);
                self.unsettled = true;
            }
        }
        let request = standing.request.filter(|_| standing.is_constrained() && standing.regulation.is_some());
        let kind = request.and_then(|request| INTERRUPTIBLE.iter().position(|kind| *kind == request.kind));
        if standing.interruptible != kind {
            let lookahead = standing.regulation.map(|regulation| regulation.lookahead);
            std::mem::replace(&mut standing.interruptible, kind)
                .inspect(|old| self.time.interruptible[*old].set(id, None));
            kind.inspect(|new| self.time.interruptible[*new].set(id, lookahead));
        }
    }

    /// Where a request would take the member if it were granted now.
    pub(crate) fn aim(&self, id: MemberId, request: Request) -> Instant {
        match self.members[id].queue.first() {
            Some(first) if request.kind.stops_at_messages() => request.time.min(first),
            _ => request.time,
        }
    }

    /// A regulator's bound, supposing that it may yet be sent a message with the timestamp `incoming`.
    fn bound_at(&self, id: MemberId, incoming: Instant) -> Option<Instant> {
        let standing = &self.members[id].time;
        let regulation = standing.regulation?;
        let Some(request) = standing.request.filter(|request| request.kind != Advance::Flush) else {
            return Some(regulation.floor());
        };
        let stops = request.kind.stops_at_messages() && standing.is_constrained();
        let aim = if stops { self.aim(id, request).min(incoming) } else { request.time };
        Some(regulation.granted(request.kind, aim, self.time.kind).floor())
    }

    /// The greatest available logical time. A pause or a pace lowers it, so that a federate that follows its GALT, as a
    /// bridge does, is held back too. It never falls below what the member has been promised.
    pub(crate) fn galt(&self, id: MemberId) -> Option<Instant> {
        let (galt, control) = (self.least_bound_of_others(id), &self.time.control);
        if !control.is_on() || galt.is_none() && !self.switches.non_regulated_grant {
            return galt;
        }
        Some(control.ceiling.next().max(self.members[id].time.promised).min(galt.unwrap_or(Instant::NEVER)))
    }

    /// The least timestamp that another member could still send.
    fn least_bound_of_others(&self, id: MemberId) -> Option<Instant> {
        match self.time.bounds.first()? {
            (frontier, first) if first == id => {
                // The least is another's bound as it stands, or as a message from this member would lower it.
                let (mut least, bound) = (None, |other| self.bound_at(other, frontier).filter(|_| other != id));
                self.time.bounds.search(&mut least, &|bound| bound, &bound);
                for (ranking, request) in self.time.interruptible.iter().zip(INTERRUPTIBLE) {
                    let floor = |lookahead| frontier.plus(lookahead, self.time.kind).max(request.needs(frontier));
                    ranking.search(&mut least, &floor, &bound);
                }
                least
            }
            (frontier, _) => Some(frontier),
        }
    }

    /// The least incoming timestamp.
    pub(crate) fn lits(&self, id: MemberId) -> Option<Instant> {
        self.galt(id).into_iter().chain(self.first_deliverable(id)).min()
    }

    /// The lookahead in force.
    pub(crate) fn lookahead(&self, id: MemberId) -> Option<Instant> {
        let Standing { now, regulation, .. } = self.members[id].time;
        let Regulation { lookahead, horizon, .. } = regulation?;
        let phasing_in = horizon > now.plus(lookahead, self.time.kind);
        Some(if phasing_in { horizon.since(now, self.time.kind) } else { lookahead })
    }

    pub(crate) fn leave_time(&mut self, id: MemberId) {
        self.discard_queue(id);
        self.expire_retractions(id, Instant::NEVER);
        let standing = &mut self.members[id].time;
        self.time.constrained -= usize::from(standing.is_constrained());
        (standing.regulation, standing.constraint, standing.request) = (None, Constraint::Off, None);
        self.refile(id);
    }
}
