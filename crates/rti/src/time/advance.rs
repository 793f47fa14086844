//! Requests to advance, and their grants.

use smallvec::SmallVec;
use wshla_api::*;

use super::{Advance, Constraint, Instant, Request};
use crate::federation::Milestone;
use crate::{Federation, MemberId, refuse};

/// A grant whose callback is still to be sent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Grant {
    time: Instant,
    /// Set if the callback is `flushQueueGrant`.
    optimistic: Option<Instant>,
}

impl Federation {
    pub(crate) fn request_advance(&mut self, id: MemberId, kind: Advance, time: LogicalTime) -> Result<()> {
        self.check_not_advancing(id)?;
        let member = &self.members[id];
        if !member.sight.may_have_seen(Milestone::Regulation) {
            refuse!(RequestForTimeRegulationPending, "regulation has not started yet; wait for timeRegulationEnabled");
        }
        if member.time.constraint == Constraint::Requested || !member.sight.may_have_seen(Milestone::Constraint) {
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
        self.members[id].time.request = Some(Request { kind, time });
        self.note_time_state(id);
        self.deliver_receive_ordered(id);
        self.refile(id);
        Ok(())
    }

    /// The frontier at which there is something to do for a member.
    pub(super) fn wake(&self, id: MemberId) -> Option<Instant> {
        let member = &self.members[id];
        let Some(request) = member.time.request else {
            return (member.time.constraint == Constraint::Requested).then_some(member.time.now);
        };
        if !member.time.is_constrained() || request.kind == Advance::Flush {
            return Some(Instant::ZERO);
        }
        let needed = request.kind.needs(self.aim(id, request));
        let first_message = member.queue.first().map_or(Instant::NEVER, Instant::next);
        Some(needed.min(first_message).min(self.save_stop(id, needed).unwrap_or(Instant::NEVER)))
    }

    /// If a grant that needs this frontier would take a member past a save, the frontier that the save needs.
    fn save_stop(&self, id: MemberId, needed: Instant) -> Option<Instant> {
        let stop = self.save_awaiting(id)?.map_or(Instant::ZERO, Instant::next);
        (needed >= stop).then_some(stop)
    }

    /// Whether a member waits for a regulator to appear, because the FOM turns `nonRegulatedGrant` off.
    pub(crate) fn lacks_regulator(&self, id: MemberId) -> bool {
        let standing = &self.members[id].time;
        !self.switches.non_regulated_grant
            && standing.is_constrained()
            && standing.request.is_some_and(|request| request.kind != Advance::Flush && request.time > standing.now)
            && self.time.bounds.len() == usize::from(standing.bound.is_some())
            && self.save_awaiting(id) != Some(None)
    }

    /// The earliest waiter that the frontier has reached.
    fn next_to_serve(&self) -> Option<MemberId> {
        let is_reached = |(wake, _): &(Instant, MemberId)| *wake <= self.time.frontier();
        match self.time.waiters.first().filter(is_reached)? {
            (_, first) if !self.lacks_regulator(first) => Some(first),
            _ => {
                Some(self.time.waiters.iter().filter(is_reached).filter(|(_, id)| !self.lacks_regulator(*id)).min()?.1)
            }
        }
    }

    /// Serves every waiter that the frontier has reached. Those that get the same message or grant get it together.
    pub(crate) fn grant_what_is_safe(&mut self) {
        let mut grants = SmallVec::<[(Grant, MemberId); 8]>::new();
        while let Some(id) = self.next_to_serve() {
            grants.extend(self.serve(id).map(|grant| (grant, id)));
            self.refile(id);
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
                self.expire_retractions(id, regulation.horizon);
            }
        }
    }

    /// Takes one step for a member that the frontier has woken.
    fn serve(&mut self, id: MemberId) -> Option<Grant> {
        let standing = &self.members[id].time;
        let Some(request) = standing.request else {
            self.start_constraint(id);
            return None;
        };
        if !standing.is_constrained() {
            return Some(self.grant(id, request.kind, request.time, request.time));
        }
        if request.kind == Advance::Flush {
            return Some(self.flush(id, request));
        }

        let (aim, ceiling) = (self.aim(id, request), self.time.control.ceiling);
        let frontier = self.time.frontier().min(ceiling.next());
        let needed = request.kind.needs(aim);
        if let Some(stop) = self.save_stop(id, needed).filter(|stop| *stop <= frontier) {
            if self.release_before(id, stop).is_some() && request.kind.stops_at_messages() {
                self.members[id].time.request = Some(Request { time: aim, ..request });
            }
            let promised = &mut self.members[id].time.promised;
            *promised = stop.max(*promised);
            self.deliver_released();
            self.instruct_to_save(&[id]);
            None
        } else if needed <= frontier && aim <= ceiling {
            // If every message at the aim was retracted or is no longer wanted, the request goes on.
            let delivered = self.release_before(id, aim.next()).is_some();
            (delivered || aim == request.time).then(|| self.grant(id, request.kind, aim, aim))
        } else {
            // A long advance gets its messages as they become safe, and not all at its end.
            self.release_before(id, frontier);
            let promised = &mut self.members[id].time.promised;
            *promised = frontier.max(*promised);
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
        self.release_before(id, Instant::NEVER);
        self.grant(id, Advance::Flush, time, optimistic.max(time))
    }

    fn grant(&mut self, id: MemberId, kind: Advance, time: Instant, optimistic: Instant) -> Grant {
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
