//! Regulation, constraint, lookahead and asynchronous delivery.

use wshla_api::*;

use super::{Constraint, Instant, Regulation, Standing};
use crate::federation::Milestone;
use crate::{Federation, MemberId, refuse};

impl Federation {
    pub(crate) fn enable_regulation(&mut self, id: MemberId, lookahead: LogicalTimeInterval) -> Result<()> {
        let member = &self.members[id];
        if member.time.regulation.is_some() {
            if member.sight.has_seen(Milestone::Regulation) {
                refuse!(TimeRegulationAlreadyEnabled, "this federate already regulates; use modifyLookahead instead");
            }
            refuse!(
                RequestForTimeRegulationPending,
                "regulation was already asked for; wait for timeRegulationEnabled"
            );
        }
        self.check_not_advancing(id)?;
        let kind = self.time.kind;
        let lookahead = Instant::of(kind.accept_lookahead(lookahead)?.0);

        // It stays where it is, or else joins the foremost constrained member, so that it cannot send into any past.
        let (foremost, promised) = self.progress_of_others(id);
        let safe = [member.time.now, foremost].into_iter().find(|time| time.plus(lookahead, kind) >= promised);
        let now = safe.unwrap_or(promised).min(Instant::last(kind));
        if now > member.time.now {
            self.release_before(id, now.next());
            self.deliver_released();
        }

        let standing = &mut self.members[id].time;
        let horizon = now.plus(lookahead, kind);
        standing.regulation = Some(Regulation { lookahead, horizon, closed: promised });
        standing.move_to(now, now);
        self.refile(id);
        self.tell(id, Callback::TimeRegulationEnabled { time: self.time.logical(now) });
        self.federate_changed(id, &["HLAtimeRegulating"]);
        Ok(())
    }

    /// Among the other constrained members, the latest time and the latest promise.
    pub(crate) fn progress_of_others(&self, id: MemberId) -> (Instant, Instant) {
        let others = self.members.iter().filter(|(other, member)| *other != id && member.time.is_constrained());
        others.fold((Instant::ZERO, Instant::ZERO), |(now, promised), (_, other)| {
            (now.max(other.time.now), promised.max(other.time.promised))
        })
    }

    pub(crate) fn disable_regulation(&mut self, id: MemberId) -> Result<()> {
        self.check_regulating(id)?;
        self.members[id].time.regulation = None;
        self.expire_retractions(id, Instant::NEVER);
        self.refile(id);
        self.federate_changed(id, &["HLAtimeRegulating"]);
        Ok(())
    }

    pub(crate) fn enable_constraint(&mut self, id: MemberId) -> Result<()> {
        let member = &self.members[id];
        if member.time.is_constrained() && member.sight.has_seen(Milestone::Constraint) {
            refuse!(TimeConstrainedAlreadyEnabled, "this federate is already constrained");
        } else if member.time.constraint != Constraint::Off {
            refuse!(
                RequestForTimeConstrainedPending,
                "constraint was already asked for; wait for timeConstrainedEnabled"
            );
        }
        self.check_not_advancing(id)?;
        self.members[id].time.constraint = Constraint::Requested;
        self.refile(id);
        Ok(())
    }

    pub(super) fn start_constraint(&mut self, id: MemberId) {
        let standing = &mut self.members[id].time;
        (standing.constraint, standing.promised) = (Constraint::On, standing.now);
        self.time.constrained += 1;
        let time = self.time.logical(standing.now);
        self.tell(id, Callback::TimeConstrainedEnabled { time });
        self.federate_changed(id, &["HLAtimeConstrained"]);
    }

    pub(crate) fn disable_constraint(&mut self, id: MemberId) -> Result<()> {
        let member = &mut self.members[id];
        if !(member.time.is_constrained() && member.sight.may_have_seen(Milestone::Constraint)) {
            refuse!(TimeConstrainedIsNotEnabled, "this federate is not constrained, so there is nothing to disable");
        }
        member.time.constraint = Constraint::Off;
        self.time.constrained -= 1;
        self.deliver_receive_ordered(id);
        self.release_before(id, Instant::NEVER);
        self.deliver_released_as(OrderType::Receive);
        self.refile(id);
        self.unsettled = true;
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
        let lookahead = Instant::of(self.time.kind.accept_lookahead(lookahead)?.0);
        let standing = &mut self.members[id].time;
        let horizon = regulation.horizon.max(standing.now.plus(lookahead, self.time.kind));
        standing.regulation = Some(Regulation { lookahead, horizon, ..regulation });
        self.refile(id);
        Ok(())
    }

    pub(crate) fn query_lookahead(&self, id: MemberId) -> Result<LogicalTimeInterval> {
        self.check_regulating(id)?;
        Ok(LogicalTimeInterval(self.time.logical(self.lookahead(id).unwrap_or_default())))
    }

    pub(crate) fn query_logical_time(&self, id: MemberId) -> LogicalTime {
        let member = &self.members[id];
        let told = member.sight.may_have_seen(Milestone::Grant) && member.sight.may_have_seen(Milestone::Regulation);
        self.time.logical(if told { member.time.now } else { member.time.before })
    }

    /// The regulation that the member's sends must keep to. The role starts with its callback.
    #[inline]
    pub(super) fn regulation(&self, id: MemberId) -> Option<Regulation> {
        let member = &self.members[id];
        member.time.sending(self.time.kind).filter(|_| member.sight.may_have_seen(Milestone::Regulation))
    }

    pub(super) fn check_regulating(&self, id: MemberId) -> Result<Regulation> {
        self.regulation(id).ok_or_else(|| {
            exception!(TimeRegulationIsNotEnabled, "this federate does not regulate; call enableTimeRegulation first")
        })
    }

    pub(super) fn check_not_advancing(&self, id: MemberId) -> Result<()> {
        let member = &self.members[id];
        if member.time.request.is_some() || !member.sight.may_have_seen(Milestone::Grant) {
            refuse!(InTimeAdvancingState, "this federate's last advance is not granted yet; wait for the grant");
        }
        Ok(())
    }
}

impl Standing {
    pub(super) fn move_to(&mut self, now: Instant, promised: Instant) {
        self.before = std::mem::replace(&mut self.now, now);
        self.optimistic = self.optimistic.max(now);
        self.promised = self.promised.max(promised);
    }
}
