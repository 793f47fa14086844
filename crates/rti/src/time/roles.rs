//! Regulation, constraint, lookahead and asynchronous delivery.

use wshla_api::*;

use super::{Constraint, Regulation, TimeKey, TimeState};
use crate::federation::TrackedCallback;
use crate::{Federation, MemberId, refuse};

impl Federation {
    pub(crate) fn enable_regulation(&mut self, id: MemberId, lookahead: LogicalTimeInterval) -> Result<()> {
        let member = &self.members[id];
        if member.time.regulation.is_some() {
            if member.acks.has_seen(TrackedCallback::Regulation) {
                refuse!(TimeRegulationAlreadyEnabled, "this federate already regulates; use modifyLookahead instead");
            }
            refuse!(
                RequestForTimeRegulationPending,
                "regulation was already asked for; wait for timeRegulationEnabled"
            );
        }
        self.check_not_advancing(id)?;
        let kind = self.time.kind;
        let lookahead = TimeKey::of(kind.accept_lookahead(lookahead)?.0);

        // It keeps its time if that is safe, or else moves up to the latest constrained member, so that it cannot send
        // into another's past.
        let (latest, least_incoming) = self.progress_of_others(id);
        let safe = [member.time.now, latest].into_iter().find(|time| time.plus(lookahead, kind) >= least_incoming);
        let now = safe.unwrap_or(least_incoming).min(TimeKey::last(kind));
        if now > member.time.now {
            self.release_before(id, now.next());
            self.deliver_released();
        }

        let state = &mut self.members[id].time;
        let lookahead_end = now.plus(lookahead, kind);
        state.regulation = Some(Regulation { lookahead, lookahead_end, closed: least_incoming });
        state.move_to(now, now);
        self.reindex(id);
        self.tell(id, Callback::TimeRegulationEnabled { time: self.time.logical(now) });
        self.reconsider_all_views(id);
        self.federate_changed(id, &["HLAtimeRegulating"]);
        Ok(())
    }

    /// Among the other constrained members, the latest time and the latest `least_incoming`.
    pub(crate) fn progress_of_others(&self, id: MemberId) -> (TimeKey, TimeKey) {
        let others = self.members.iter().filter(|(other, member)| *other != id && member.time.is_constrained());
        others.fold((TimeKey::ZERO, TimeKey::ZERO), |(now, least_incoming), (_, other)| {
            (now.max(other.time.now), least_incoming.max(other.time.least_incoming))
        })
    }

    pub(crate) fn disable_regulation(&mut self, id: MemberId) -> Result<()> {
        self.check_regulating(id)?;
        self.members[id].time.regulation = None;
        self.expire_retractions(id, TimeKey::NEVER);
        self.reindex(id);
        self.reconsider_all_views(id);
        self.federate_changed(id, &["HLAtimeRegulating"]);
        Ok(())
    }

    pub(crate) fn enable_constraint(&mut self, id: MemberId) -> Result<()> {
        let member = &self.members[id];
        if member.time.is_constrained() && member.acks.has_seen(TrackedCallback::Constraint) {
            refuse!(TimeConstrainedAlreadyEnabled, "this federate is already constrained");
        } else if member.time.constraint != Constraint::Off {
            refuse!(
                RequestForTimeConstrainedPending,
                "constraint was already asked for; wait for timeConstrainedEnabled"
            );
        }
        self.check_not_advancing(id)?;
        self.members[id].time.constraint = Constraint::Requested;
        self.reindex(id);
        Ok(())
    }

    pub(super) fn start_constraint(&mut self, id: MemberId) {
        let state = &mut self.members[id].time;
        (state.constraint, state.least_incoming, state.released) = (Constraint::On, state.now, TimeKey::ZERO);
        self.time.constrained += 1;
        let time = self.time.logical(state.now);
        self.tell(id, Callback::TimeConstrainedEnabled { time });
        if self.members[id].extensions.current_values {
            self.queue_known_updates(id);
            self.reconsider_all_views(id);
        }
        self.federate_changed(id, &["HLAtimeConstrained"]);
    }

    pub(crate) fn disable_constraint(&mut self, id: MemberId) -> Result<()> {
        let member = &mut self.members[id];
        if !(member.time.is_constrained() && member.acks.may_have_seen(TrackedCallback::Constraint)) {
            refuse!(TimeConstrainedIsNotEnabled, "this federate is not constrained, so there is nothing to disable");
        }
        member.time.constraint = Constraint::Off;
        self.time.constrained -= 1;
        self.deliver_receive_ordered(id);
        // A change that it reaches may queue more.
        while self.members[id].queue.first().is_some() {
            self.release_before(id, TimeKey::NEVER);
            self.deliver_released_as(OrderType::Receive);
        }
        self.reindex(id);
        self.reconsider_all_views(id);
        self.must_propagate = true;
        self.federate_changed(id, &["HLAtimeConstrained"]);
        Ok(())
    }

    pub(crate) fn set_asynchronous_delivery(&mut self, id: MemberId, on: bool) -> Result<()> {
        match (std::mem::replace(&mut self.members[id].time.asynchronous, on), on) {
            (true, true) => refuse!(AsynchronousDeliveryAlreadyEnabled, "asynchronous delivery is already on"),
            (false, false) => refuse!(AsynchronousDeliveryAlreadyDisabled, "asynchronous delivery is already off"),
            (false, true) => self.deliver_receive_ordered(id),
            (true, false) => {}
        }
        self.federate_changed(id, &["HLAasynchronousDelivery"]);
        Ok(())
    }

    pub(crate) fn modify_lookahead(&mut self, id: MemberId, lookahead: LogicalTimeInterval) -> Result<()> {
        let regulation = self.check_regulating(id)?;
        self.check_not_advancing(id)?;
        let lookahead = TimeKey::of(self.time.kind.accept_lookahead(lookahead)?.0);
        let state = &mut self.members[id].time;
        let lookahead_end = regulation.lookahead_end.max(state.now.plus(lookahead, self.time.kind));
        state.regulation = Some(Regulation { lookahead, lookahead_end, ..regulation });
        self.reindex(id);
        Ok(())
    }

    pub(crate) fn query_lookahead(&self, id: MemberId) -> Result<LogicalTimeInterval> {
        self.check_regulating(id)?;
        Ok(LogicalTimeInterval(self.time.logical(self.lookahead(id).unwrap_or_default())))
    }

    pub(crate) fn query_logical_time(&self, id: MemberId) -> LogicalTime {
        let member = &self.members[id];
        let told =
            member.acks.may_have_seen(TrackedCallback::Grant) && member.acks.may_have_seen(TrackedCallback::Regulation);
        self.time.logical(if told { member.time.now } else { member.time.before })
    }

    /// The limits on the member's timestamps, or `None` until it may have seen `timeRegulationEnabled`.
    #[inline]
    pub(super) fn regulation(&self, id: MemberId) -> Option<Regulation> {
        let member = &self.members[id];
        let present =
            member.time.sending(self.time.kind).filter(|_| member.acks.may_have_seen(TrackedCallback::Regulation))?;
        let is_advancing = member.extensions.exact_acknowledgements && !member.acks.has_seen(TrackedCallback::Grant);
        Some(member.time.while_advancing.filter(|_| is_advancing).unwrap_or(present))
    }

    pub(super) fn check_regulating(&self, id: MemberId) -> Result<Regulation> {
        self.regulation(id).ok_or_else(|| {
            exception!(TimeRegulationIsNotEnabled, "this federate does not regulate; call enableTimeRegulation first")
        })
    }

    pub(super) fn check_not_advancing(&self, id: MemberId) -> Result<()> {
        let member = &self.members[id];
        if member.time.request.is_some() || !member.acks.may_have_seen(TrackedCallback::Grant) {
            refuse!(InTimeAdvancingState, "this federate's last advance is not granted yet; wait for the grant");
        }
        Ok(())
    }
}

impl TimeState {
    pub(super) fn move_to(&mut self, now: TimeKey, least_incoming: TimeKey) {
        self.before = std::mem::replace(&mut self.now, now);
        self.optimistic = self.optimistic.max(now);
        self.least_incoming = self.least_incoming.max(least_incoming);
    }
}
