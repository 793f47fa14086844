//! Requests to advance, and their grants.

use smallvec::SmallVec;
use wshla_api::*;

use super::{Advance, Constraint, Request, TimeKey};
use crate::federation::TrackedCallback;
use crate::{Federation, MemberId, refuse};

/// A grant whose callback is still to be sent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Grant {
    time: TimeKey,
    /// Set if the callback is `flushQueueGrant`.
    optimistic: Option<TimeKey>,
}

impl Federation {
    pub(crate) fn request_advance(&mut self, id: MemberId, kind: Advance, time: LogicalTime) -> Result<()> {
        self.check_not_advancing(id)?;
        let member = &self.members[id];
        if !member.acks.may_have_seen(TrackedCallback::Regulation) {
            refuse!(RequestForTimeRegulationPending, "regulation has not started yet; wait for timeRegulationEnabled");
        }
        if member.time.constraint == Constraint::Requested || !member.acks.may_have_seen(TrackedCallback::Constraint) {
            refuse!(
                RequestForTimeConstrainedPending,
                "constraint has not started yet; wait for timeConstrainedEnabled"
            );
        }
        let time = self.time.accept(time)?;
        if time < member.time.optimistic {
            let [time, least] = [time, member.time.optimistic].map(|time| self.time.logical(time));
            refuse!(LogicalTimeAlreadyPassed, "this federate has passed {time}; ask for {least} or later");
        }
        let state = &mut self.members[id].time;
        state.request = Some(Request { kind, time });
        state.while_advancing = state.sending(self.time.kind);
        self.note_time_state(id);
        self.deliver_receive_ordered(id);
        self.serve_at_advance(id);
        self.reindex(id);
        Ok(())
    }

    /// The LBTS at which there is something to do for a member.
    pub(super) fn wake(&self, id: MemberId) -> Option<TimeKey> {
        let member = &self.members[id];
        let Some(request) = member.time.request else {
            return (member.time.constraint == Constraint::Requested).then_some(member.time.now);
        };
        if !member.backlog.is_empty() {
            return None;
        } else if !member.time.is_constrained() || request.kind == Advance::Flush {
            return Some(TimeKey::ZERO);
        }
        let needed = request.kind.needs(self.target(id, request));
        let first_message = member.queue.first().map_or(TimeKey::NEVER, TimeKey::next);
        Some(needed.min(first_message).min(self.save_stop(id, needed).unwrap_or(TimeKey::NEVER)))
    }

    /// If a grant that needs this LBTS would take a member past a save, the LBTS that the save needs.
    fn save_stop(&self, id: MemberId, needed: TimeKey) -> Option<TimeKey> {
        let stop = self.save_awaiting(id)?.map_or(TimeKey::ZERO, TimeKey::next);
        (needed >= stop).then_some(stop)
    }

    /// Whether a member waits for a regulator to appear, because the FOM turns `nonRegulatedGrant` off.
    pub(crate) fn lacks_regulator(&self, id: MemberId) -> bool {
        let state = &self.members[id].time;
        !self.switches.non_regulated_grant
            && state.is_constrained()
            && state.request.is_some_and(|request| request.kind != Advance::Flush && request.time > state.now)
            && self.time.bounds.len() == usize::from(state.bound.is_some())
            && self.save_awaiting(id) != Some(None)
    }

    /// The earliest waiter that the LBTS has reached.
    fn next_to_serve(&self) -> Option<MemberId> {
        let is_reached = |(wake, _): &(TimeKey, MemberId)| *wake <= self.time.lbts();
        match self.time.waiters.first().filter(is_reached)? {
            (_, first) if !self.lacks_regulator(first) => Some(first),
            _ => {
                Some(self.time.waiters.iter().filter(is_reached).filter(|(_, id)| !self.lacks_regulator(*id)).min()?.1)
            }
        }
    }

    /// Serves every waiter that the LBTS has reached. Those that get the same message or grant get it together.
    pub(crate) fn grant_what_is_safe(&mut self) {
        let mut grants = SmallVec::<[(Grant, MemberId); 8]>::new();
        while let Some(id) = self.next_to_serve() {
            grants.extend(self.serve(id).map(|grant| (grant, id)));
            self.reindex(id);
        }
        // Folding first lets the delivery move each message instead of copying it. But members that are served current
        // values need the history during the delivery.
        if self.current.members == 0 {
            self.fold_history();
        }
        self.deliver_released();
        grants.sort_unstable();
        for same in grants.chunk_by(|(a, _), (b, _)| a == b) {
            let time = self.time.logical(same[0].0.time);
            let callback = match same[0].0.optimistic {
                Some(optimistic) => Callback::FlushQueueGrant { time, optimistic_time: self.time.logical(optimistic) },
                None => Callback::TimeAdvanceGrant { time },
            };
            self.tell_all(same.iter().map(|(_, id)| *id), callback);
        }
        for (_, id) in grants {
            self.note_time_state(id);
            if let Some(regulation) = self.members[id].time.regulation {
                self.expire_retractions(id, regulation.lookahead_end);
            }
        }
    }

    /// Does the next thing for a waiter that the LBTS has reached: starts its constraint or its save, releases
    /// messages, or grants its request.
    fn serve(&mut self, id: MemberId) -> Option<Grant> {
        let state = &self.members[id].time;
        let Some(request) = state.request else {
            self.start_constraint(id);
            return None;
        };
        if !state.is_constrained() {
            return Some(self.grant(id, request.kind, request.time, request.time));
        }
        if request.kind == Advance::Flush {
            return Some(self.flush(id, request));
        }

        let (target, ceiling) = (self.target(id, request), self.time.control.ceiling);
        let lbts = self.time.deliverable_before();
        let needed = request.kind.needs(target);
        if let Some(stop) = self.save_stop(id, needed).filter(|stop| *stop <= lbts) {
            if self.release_before(id, stop).is_some() && request.kind.stops_at_messages() {
                self.members[id].time.request = Some(Request { time: target, ..request });
            }
            let least_incoming = &mut self.members[id].time.least_incoming;
            *least_incoming = stop.max(*least_incoming);
            self.deliver_released();
            self.instruct_to_save(&[id]);
            None
        } else if needed <= lbts && target <= ceiling {
            // If every message at the target was retracted or is no longer wanted, the request goes on.
            if self.release_before(id, target.next()).is_some() || target == request.time {
                return Some(self.grant(id, request.kind, target, target));
            }
            // A change that it reaches may queue the next one, which must count before anyone is granted more.
            if self.members[id].is_stepped() {
                self.deliver_released();
            }
            None
        } else {
            // A long advance gets its messages as they become safe, and not all at its end.
            self.release_before(id, lbts);
            let least_incoming = &mut self.members[id].time.least_incoming;
            *least_incoming = lbts.max(*least_incoming);
            None
        }
    }

    fn flush(&mut self, id: MemberId, request: Request) -> Grant {
        let optimistic = self.first_deliverable(id).map_or(request.time, |first| first.min(request.time));
        let time = self.galt(id).map_or(optimistic, |galt| galt.min(optimistic));
        let time = time.min(self.time.control.ceiling).max(self.members[id].time.now);
        if self.save_stop(id, time).is_some() {
            self.instruct_to_save(&[id]);
        }
        self.release_before(id, TimeKey::NEVER);
        self.grant(id, Advance::Flush, time, optimistic.max(time))
    }

    fn grant(&mut self, id: MemberId, kind: Advance, time: TimeKey, optimistic: TimeKey) -> Grant {
        let member = &mut self.members[id];
        if self.time.control.is_on() && member.time.is_constrained() {
            self.time.control.note_grant(time, self.clock, self.time.kind);
        }
        member.time.request = None;
        member.time.move_to(time, kind.needs(time));
        member.time.regulation = member.time.regulation.map(|old| old.granted(kind, time, self.time.kind));
        // A federate of 2010 is not told the optimistic time, so it cannot be held to it.
        let optimistic = (kind == Advance::Flush && member.edition == Edition::Hla4).then_some(optimistic);
        member.time.optimistic = optimistic.unwrap_or(time);
        Grant { time, optimistic }
    }
}
