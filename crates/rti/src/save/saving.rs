//! The steps of a save.

use std::collections::BTreeMap;

use wshla_api::SaveStatus::*;
use wshla_api::*;

use super::{Activity, Save, SaveRequest, Snapshot, label_for};
use crate::federation::TrackedCallback;
use crate::time::TimeKey;
use crate::{Event, Federation, MemberId, refuse};

const NEXT_SAVE: &[&str] = &["HLAnextSaveName", "HLAnextSaveTime"];

impl Federation {
    /// Starts a save for an operator, who is no member and so takes no part in it.
    pub fn order_save(&mut self, label: String) -> Result<()> {
        if self.members.len() == 0 {
            refuse!(FederateNotExecutionMember, "no federate is joined, so there is nothing to save");
        }
        self.request_save(MemberId::RTI, label, None)?;
        self.propagate();
        Ok(())
    }

    pub(crate) fn request_save(&mut self, member: MemberId, label: String, time: Option<LogicalTime>) -> Result<()> {
        self.saves.check_idle()?;
        let time = time.map(|time| self.save_time(member, time)).transpose()?;
        let id = format!("{:016x}-{}", self.saves.seed, self.saves.last_number + 1);
        self.saves.last_number += 1;
        (self.saves.scheduled, self.saves.since) = (Some(SaveRequest { label, time, id }), self.clock);
        self.federation_changed(NEXT_SAVE);
        self.members.ids().into_iter().for_each(|member| self.reindex(member));
        self.must_propagate = true;
        Ok(())
    }

    /// A time that no constrained member has passed.
    fn save_time(&self, member: MemberId, time: LogicalTime) -> Result<TimeKey> {
        let time_key = self.time.accept(time)?;
        if time_key < self.members[member].time.now {
            refuse!(LogicalTimeAlreadyPassed, "this federate has passed {time}; save at a later time");
        }
        // Under a pause or a pace, another member may be past this one's GALT.
        let galt = self.galt(member).map(|galt| galt.max(self.progress_of_others(member).1));
        match (self.check_timestamp(member, time_key)?, galt) {
            (false, None) => refuse!(
                FederateUnableToUseTime,
                "a save at a time needs a regulator, and there is none; enable regulation, or give no time"
            ),
            (false, Some(galt)) if time_key <= galt => refuse!(
                LogicalTimeAlreadyPassed,
                "others may have passed {time}; save later than this federate's GALT, {}",
                self.time.logical(galt)
            ),
            _ => Ok(time_key),
        }
    }

    /// If a member is still to be told of a save, that save's time.
    #[inline]
    pub(crate) fn save_awaiting(&self, member: MemberId) -> Option<Option<TimeKey>> {
        match &self.saves.activity {
            Activity::Idle => self.saves.scheduled.as_ref().map(|request| request.time),
            Activity::Saving(save) if !save.statuses.contains_key(&member) => Some(save.request.time),
            _ => None,
        }
    }

    /// Tells the unconstrained members to save, once every constrained one has been told.
    pub(crate) fn instruct_unconstrained(&mut self) {
        if !(self.saves.is_under_way() || self.saves.scheduled.is_some() && self.time.constrained == 0) {
            return;
        }
        let mut awaited = self.members.ids();
        awaited.retain(|member| self.save_awaiting(*member).is_some());
        if !awaited.is_empty() && awaited.iter().all(|member| !self.members[*member].time.is_constrained()) {
            self.instruct_to_save(&awaited);
        }
    }

    pub(crate) fn instruct_to_save(&mut self, members: &[MemberId]) {
        if let Some(request) = self.saves.scheduled.take() {
            request.time.inspect(|_| self.saves.since = self.clock);
            self.federation_changed(NEXT_SAVE);
            self.saves.activity =
                Activity::Saving(Save { request, statuses: BTreeMap::new(), snapshot: Snapshot::NotTaken });
        }
        let Activity::Saving(Save { request, statuses, .. }) = &mut self.saves.activity else { return };
        statuses.extend(members.iter().map(|member| (*member, FederateInstructedToSave)));
        let (request, time) = (request.clone(), request.time.map(|time| self.time.logical(time)));
        for &member in members {
            let label = label_for(&self.members[member], &request.label, &request.id);
            self.tell(member, Callback::InitiateFederateSave { label, time });
        }
        self.suspend(members);
        self.must_propagate = true;
    }

    /// Moves a member on from one status to the next. Tells whether every member is then past the first.
    fn take_step(&mut self, member: MemberId, from: SaveStatus, to: SaveStatus) -> Option<bool> {
        let Activity::Saving(Save { statuses, .. }) = &mut self.saves.activity else { return None };
        *statuses.get_mut(&member).filter(|status| **status == from)? = to;
        Some(statuses.len() == self.members.len() && statuses.values().all(|status| *status > from))
    }

    pub(crate) fn begin_saving(&mut self, member: MemberId) -> Result<()> {
        let Some(all_have_begun) = self.take_step(member, FederateInstructedToSave, FederateSaving) else {
            let cause = "this federate has no save to begin; wait for initiateFederateSave";
            return self.out_of_turn(member, ExceptionKind::SaveNotInitiated, cause);
        };
        self.infer_seen(member, TrackedCallback::Suspension);
        if all_have_begun {
            self.finish_sweeps();
            self.finish_backlogs_for_save();
            self.report_callbacks();
            let Activity::Saving(Save { request, .. }) = &self.saves.activity else { return Ok(()) };
            let taken = Snapshot::Taken(self.capture(request));
            if let Activity::Saving(save) = &mut self.saves.activity {
                save.snapshot = taken;
            }
        }
        Ok(())
    }

    pub(crate) fn finish_saving(&mut self, member: MemberId, successfully: bool) -> Result<()> {
        let Some(all_are_done) = self.take_step(member, FederateSaving, FederateWaitingForFederationToSave) else {
            let cause = "this federate is not saving; call federateSaveBegun first";
            return self.out_of_turn(member, ExceptionKind::FederateHasNotBegunSave, cause);
        };
        if !successfully {
            self.fail_save(SaveFailureReason::FederateReportedFailureDuringSave);
        } else if all_are_done
            && let Activity::Saving(save) = &mut self.saves.activity
            && let Snapshot::Taken(snapshot) = std::mem::replace(&mut save.snapshot, Snapshot::WithHost)
        {
            let label = save.request.label.clone();
            self.events.push_back(Event::Store { ticket: self.saves.new_ticket(), label, snapshot });
        }
        Ok(())
    }

    /// Gives the outcome of an [`Event::Store`].
    pub fn stored(&mut self, ticket: u64, outcome: Result<(), String>) {
        let Activity::Saving(Save { request, snapshot: Snapshot::WithHost, .. }) = &self.saves.activity else { return };
        if ticket != self.saves.last_ticket {
            return;
        }
        if outcome.is_ok() {
            self.saves.last = Some(request.clone());
            self.resume(Callback::FederationSaved {});
            self.federation_changed(&["HLAlastSaveName", "HLAlastSaveTime"]);
        } else {
            self.fail_save(SaveFailureReason::RtiUnableToSave);
        }
        self.propagate();
    }

    pub(super) fn fail_save(&mut self, reason: SaveFailureReason) {
        self.resume(Callback::FederationNotSaved { reason });
    }

    pub(crate) fn abort_save(&mut self, member: MemberId) -> Result<()> {
        let Activity::Saving(save) = &self.saves.activity else {
            let cause = "no save is running, so none can be aborted";
            return self.out_of_turn(member, ExceptionKind::SaveNotInProgress, cause);
        };
        // A snapshot that the host has is already replacing the one before, so the outcome is that of storing it.
        if !matches!(save.snapshot, Snapshot::WithHost) {
            self.fail_save(SaveFailureReason::SaveAborted);
        }
        Ok(())
    }

    pub(crate) fn report_save_status(&mut self, asker: MemberId) {
        let statuses = self.members.iter().map(|(id, member)| {
            let status = if let Activity::Saving(save) = &self.saves.activity { save.statuses.get(&id) } else { None };
            FederateSaveStatus {
                federate: member.federate.handle(),
                status: status.copied().unwrap_or(NoSaveInProgress),
            }
        });
        self.tell(asker, Callback::FederationSaveStatusResponse { statuses: statuses.collect() });
    }
}
