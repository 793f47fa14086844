//! The steps of a restore.

use std::collections::BTreeSet;
use std::mem::{replace, swap, take};

use serde::{Deserialize, Serialize};
use wshla_api::RestoreStatus::*;
use wshla_api::*;

use super::{Activity, Loading, label_for};
use crate::federation::TrackedCallback;
use crate::{Event, Federation, MemberId, refuse};

#[derive(Serialize, Deserialize)]
pub(super) struct Restore {
    pub label: String,
    /// The saved federation, with the present members in its slots. It replaces this one only when all have completed.
    restored: Box<Federation>,
    pub completed: BTreeSet<MemberId>,
}

impl Federation {
    /// Starts a restore for an operator, from the snapshot of an [`Event::Store`]. A refusal changes nothing.
    pub fn order_restore(&mut self, label: String, snapshot: Vec<u8>) -> Result<()> {
        self.saves.check_idle()?;
        let unreadable = |cause| exception!(RestoreNotRequested, "the save {label:?} cannot be read: {cause}");
        let saved = super::file::decode(snapshot).map_err(unreadable)?;
        let mut then: Vec<_> = self.saved_federates(&saved).iter().map(|member| &member.federate_type).collect();
        let mut now: Vec<_> = self.members.iter().map(|(_, member)| &member.kind).collect();
        then.sort_unstable();
        now.sort_unstable();
        if then != now {
            refuse!(RestoreNotRequested, "the save has federates of the types {then:?}, but {now:?} are joined");
        }
        let refused = |cause| exception!(RestoreNotRequested, "{}", self.restore_refusal(&label, cause));
        let restored = self.rebuild(saved).map_err(refused)?;
        self.saves.since = self.clock;
        if self.members.len() == 0 {
            self.become_restored(*restored);
        } else {
            self.begin_restore(MemberId::RTI, label, restored);
        }
        self.propagate();
        Ok(())
    }

    fn restore_refusal(&self, label: &str, cause: String) -> String {
        format!("the save {label:?} of {:?} cannot be restored: {cause}", self.name)
    }

    pub(crate) fn request_restore(&mut self, requester: MemberId, label: String) -> Result<()> {
        self.saves.check_idle()?;
        let ticket = self.saves.new_ticket();
        self.events.push_back(Event::Load { ticket, label: label.clone() });
        (self.saves.loading, self.saves.since) = (Some(Loading { ticket, requester, label }), self.clock);
        Ok(())
    }

    /// Gives the outcome of an [`Event::Load`]. If the restore cannot start, this returns why, for the operator: the
    /// callback that tells the federate has no room for a reason.
    pub fn loaded(&mut self, ticket: u64, snapshot: Result<Vec<u8>, String>) -> Option<String> {
        let Loading { requester, label, .. } = self.saves.loading.take_if(|loading| loading.ticket == ticket)?;
        let snapshot = if self.saves.is_under_way() { Err("a save has started meanwhile".into()) } else { snapshot };
        let refusal = match snapshot.and_then(super::file::decode).and_then(|snapshot| self.rebuild(snapshot)) {
            Ok(mut restored) => {
                // A federate cannot end an operator's pause or pace by restoring a save that has none.
                if !restored.time.control.is_on() {
                    restored.time.control = self.time.control.restarted_at(restored.latest_grant());
                }
                self.begin_restore(requester, label, restored);
                None
            }
            Err(cause) => {
                let refusal = self.restore_refusal(&label, cause);
                self.tell(requester, Callback::RequestFederationRestoreFailed { label });
                Some(refusal)
            }
        };
        self.propagate();
        refusal
    }

    fn begin_restore(&mut self, requester: MemberId, label: String, restored: Box<Federation>) {
        let members = self.members.ids();
        let requester = (requester != MemberId::RTI).then_some(requester);
        self.tell_all(requester, Callback::RequestFederationRestoreSucceeded { label: label.clone() });
        self.tell_all(members.iter().copied(), Callback::FederationRestoreBegun {});
        for &member in &members {
            let (name, federate) =
                (restored.members[member].name.to_string(), restored.members[member].federate.handle());
            let label = label_for(&self.members[member], &label, &restored.saves.restored_ids[&member]);
            self.tell(member, Callback::InitiateFederateRestore { label, name, federate });
        }
        self.saves.activity = Activity::Restoring(Restore { label, restored, completed: BTreeSet::new() });
        self.suspend(&members);
    }

    pub(crate) fn finish_restoring(&mut self, member: MemberId, successfully: bool) -> Result<()> {
        let restore = if let Activity::Restoring(restore) = &mut self.saves.activity { Some(restore) } else { None };
        let Some(completed) =
            restore.and_then(|restore| restore.completed.insert(member).then_some(restore.completed.len()))
        else {
            let cause = "this federate has nothing to restore; wait for initiateFederateRestore";
            return self.out_of_turn(member, ExceptionKind::RestoreNotRequested, cause);
        };
        self.infer_seen(member, TrackedCallback::Suspension);
        if !successfully {
            self.fail_restore(RestoreFailureReason::FederateReportedFailureDuringRestore);
        } else if completed == self.members.len()
            && let Activity::Restoring(restore) = take(&mut self.saves.activity)
        {
            self.become_restored(*restore.restored);
        }
        Ok(())
    }

    fn become_restored(&mut self, restored: Federation) {
        self.clear_taps();
        let mut before = replace(self, restored);
        swap(&mut self.output, &mut before.output);
        self.members.copy_free_slots(&before.members);
        self.continue_leases(&before.leases);
        (self.events, self.taps, self.clock) = (before.events, before.taps, before.clock);
        (self.saves.last_ticket, self.interaction_taps) = (before.saves.last_ticket, before.interaction_taps);
        (self.saves.seed, self.saves.last_number) = (before.saves.seed, before.saves.last_number);
        self.points.values_mut().for_each(|point| point.since = self.clock);
        self.taps.clone().into_iter().for_each(|tap| self.start_snapshot(tap));
        for member in self.members.ids() {
            let (record, old) = (&mut self.members[member].record, &mut before.members[member].record);
            (record.host, record.modules, record.since) = (take(&mut old.host), take(&mut old.modules), self.clock);
            self.set_period(member, self.members[member].record.period);
            self.members[member].gets_modules = before.members[member].gets_modules;
        }
        self.send_later_modules(before.model.fom.modules().len());
        self.resume(Callback::FederationRestored {});
        self.resume_current_values();
        let changed = ["HLAlastSaveName", "HLAlastSaveTime", "HLAFOMmoduleDesignatorList", "HLAcurrentFDD"];
        let is_same_fom = std::sync::Arc::ptr_eq(&self.model.fom, &before.model.fom);
        self.federation_changed(if is_same_fom { &changed[..2] } else { &changed });
        self.must_propagate = true;
    }

    pub(super) fn fail_restore(&mut self, reason: RestoreFailureReason) {
        self.resume(Callback::FederationNotRestored { reason });
        self.must_propagate = true;
    }

    pub(crate) fn abort_restore(&mut self, member: MemberId) -> Result<()> {
        if !self.saves.is_restoring() {
            let cause = "no restore is running, so none can be aborted";
            return self.out_of_turn(member, ExceptionKind::RestoreNotInProgress, cause);
        }
        self.fail_restore(RestoreFailureReason::RestoreAborted);
        Ok(())
    }

    pub(crate) fn report_restore_status(&mut self, asker: MemberId) {
        let statuses = self.members.iter().map(|(id, member)| {
            let (after, status) = match &self.saves.activity {
                _ if self.saves.loading.as_ref().is_some_and(|loading| loading.requester == id) => {
                    (None, FederateRestoreRequestPending)
                }
                Activity::Restoring(Restore { restored, completed, .. }) => {
                    let status =
                        if completed.contains(&id) { FederateWaitingForFederationToRestore } else { FederateRestoring };
                    (Some(restored.members[id].federate.handle()), status)
                }
                _ => (None, NoRestoreInProgress),
            };
            FederateRestoreStatus { before: member.federate.handle(), after: after.unwrap_or_default(), status }
        });
        self.tell(asker, Callback::FederationRestoreStatusResponse { statuses: statuses.collect() });
    }
}
