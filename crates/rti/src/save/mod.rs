//! Save and restore.
//!
//! A member that is told to save is *suspended*: its other callbacks are withheld until the end. Its calls are accepted
//! until it has seen `initiateFederateSave`, since they may have crossed that callback. Once all members have begun, no
//! call is in transit, so a snapshot of the federation and the withheld callbacks agrees with what each federate saves.

mod capture;
mod controller;
mod file;
mod handles;
mod progress;
mod rebuild;
mod restore;
mod saving;
mod schema;
mod validation;

use std::collections::BTreeMap;

pub(crate) use progress::{Operation, SaveProgress};
use restore::Restore;
use serde::{Deserialize, Serialize};
use wshla_api::catalogue::Precondition;
use wshla_api::extensions::SAVE_ID_SEPARATOR;
use wshla_api::*;

use crate::federation::{Member, TrackedCallback};
use crate::time::TimeKey;
use crate::{Federation, MemberId, refuse};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Saves {
    /// A save that no member has been told of yet.
    pub scheduled: Option<SaveRequest>,
    /// The last save that succeeded.
    pub last: Option<SaveRequest>,
    /// When the latest save or restore was asked for.
    since: std::time::Duration,
    activity: Activity,
    loading: Option<Loading>,
    last_ticket: u64,
    /// A save's id is made of the seed and the save's number.
    pub seed: u64,
    last_number: u64,
    /// In a federation that has been rebuilt, the id that each member had for the save.
    restored_ids: BTreeMap<MemberId, String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct SaveRequest {
    pub label: String,
    pub time: Option<TimeKey>,
    /// Tells this save from every other, whatever its label.
    id: String,
}

#[derive(Default, Serialize, Deserialize)]
enum Activity {
    #[default]
    Idle,
    Saving(Save),
    Restoring(Restore),
}

/// A restore that was asked for, whose snapshot the host is fetching. It holds nobody up yet.
#[derive(Serialize, Deserialize)]
struct Loading {
    ticket: u64,
    requester: MemberId,
    label: String,
}

#[derive(Serialize, Deserialize)]
struct Save {
    request: SaveRequest,
    /// The members that have been told to save.
    statuses: BTreeMap<MemberId, SaveStatus>,
    snapshot: Snapshot,
}

#[derive(Serialize, Deserialize)]
enum Snapshot {
    NotTaken,
    /// It is stored only when every member has succeeded, so that a failed save spares the one before it.
    Taken(#[serde(with = "serde_bytes")] Vec<u8>),
    WithHost,
}

impl Saves {
    /// Whether any member may be suspended.
    #[inline]
    pub fn is_under_way(&self) -> bool {
        matches!(self.activity, Activity::Saving(_) | Activity::Restoring(_))
    }

    pub fn is_restoring(&self) -> bool {
        matches!(self.activity, Activity::Restoring(_))
    }

    pub fn check_idle(&self) -> Result<()> {
        match (&self.activity, &self.loading) {
            (Activity::Idle, None) => Ok(()),
            (Activity::Saving(save), _) => {
                refuse!(SaveInProgress, "the save {:?} is running; wait for its outcome", save.request.label)
            }
            (Activity::Restoring(Restore { label, .. }), _) | (_, Some(Loading { label, .. })) => {
                refuse!(RestoreInProgress, "the restore of {label:?} is running; wait for its outcome")
            }
        }
    }

    fn new_ticket(&mut self) -> u64 {
        self.last_ticket += 1;
        self.last_ticket
    }
}

/// The label of a save as a member is given it.
fn label_for(member: &Member, label: &str, id: &str) -> String {
    if member.extensions.save_ids { format!("{id}{SAVE_ID_SEPARATOR}{label}") } else { label.into() }
}

/// About how much memory a callback takes.
fn memory_size(callback: &Callback) -> usize {
    size_of::<Callback>()
        + match callback {
            Callback::ReflectAttributeValues { values, tag, .. } => values.packed().len() + tag.len(),
            Callback::ReceiveInteraction { values, tag, .. }
            | Callback::ReceiveDirectedInteraction { values, tag, .. } => values.packed().len() + tag.len(),
            _ => 0,
        }
}

impl Federation {
    /// Refuses the calls that a member may not make once it has seen that a save or restore is running.
    pub(crate) fn check_not_suspended(&self, id: MemberId, call: &Call) -> Result<()> {
        let member = &self.members[id];
        let is_blocked = match (call, call.service().precondition()) {
            (Call::GetAutomaticResignDirective {} | Call::SetAutomaticResignDirective { .. }, _) => {
                member.edition == Edition::Hla4
            }
            (Call::SendInteraction { class, .. }, _) => !self.is_save_command(*class),
            (_, Precondition::NoSave) => !self.saves.is_restoring(),
            (_, Precondition::NoRestore) => self.saves.is_restoring(),
            (_, needs) => needs == Precondition::Running,
        };
        if is_blocked && member.withheld.is_some() && member.acks.has_seen(TrackedCallback::Suspension) {
            self.saves.check_idle()?;
        }
        match member.unseen_success().filter(|_| is_blocked && call.service().precondition() == Precondition::Running) {
            Some(TrackedCallback::Saved) => {
                refuse!(SaveInProgress, "this federate is still saving; take federationSaved first")
            }
            Some(_) => refuse!(RestoreInProgress, "this federate is still restoring; take federationRestored first"),
            None => Ok(()),
        }
    }

    /// Withholds a callback if its receiver is suspended, and tells whether it did.
    pub(crate) fn withhold(&mut self, receiver: MemberId, callback: &Callback) -> bool {
        use Callback::*;
        let Some(member) = self.members.get_mut(receiver) else { return false };
        let Some(withheld) = &mut member.withheld else { return false };
        let mut kept = callback.clone();
        match &mut kept {
            FederationSaveStatusResponse { .. } | FederationRestoreStatusResponse { .. } => return false,
            ReflectAttributeValues { values, .. } => *values = values.detached(),
            ReceiveInteraction { values, .. } | ReceiveDirectedInteraction { values, .. } => {
                *values = values.detached()
            }
            _ => {}
        }
        withheld.push(kept);
        member.acks.postpone(callback);
        self.count_held_bytes(receiver, memory_size(callback));
        true
    }

    /// Suspends members that have just been told to save or restore.
    fn suspend(&mut self, members: &[MemberId]) {
        members.iter().for_each(|member| self.members[*member].withheld = Some(Vec::new()));
        members.iter().for_each(|member| self.federate_changed(*member, &["HLAfederateState"]));
    }

    /// Sends every member the outcome of a save or restore, and then its withheld callbacks.
    fn resume(&mut self, outcome: Callback) {
        self.saves.activity = Activity::Idle;
        let members = self.members.ids();
        let kept: Vec<_> = members.iter().filter_map(|id| Some((*id, self.members[*id].withheld.take()?))).collect();
        self.tell_all(members.iter().copied(), outcome);
        let suspended: Vec<_> = kept.iter().map(|(member, _)| *member).collect();
        for (member, callbacks) in kept {
            for callback in callbacks {
                self.members[member].queue.bytes -= memory_size(&callback);
                self.tell(member, callback);
            }
        }
        suspended.into_iter().for_each(|member| self.federate_changed(member, &["HLAfederateState"]));
        members.into_iter().for_each(|member| self.reindex(member));
    }

    /// Refuses a call that is out of turn in a save or restore, unless it may have crossed the callback that reported a
    /// failure.
    fn out_of_turn(&self, member: MemberId, kind: ExceptionKind, cause: &str) -> Result<()> {
        if self.members[member].acks.has_seen(TrackedCallback::Failure) {
            Err(Exception::new(kind, cause))
        } else {
            Ok(())
        }
    }

    /// Ends the save or restore that a member has just left.
    pub(crate) fn leave_save(&mut self, member: MemberId) {
        match &mut self.saves.activity {
            Activity::Saving(Save { snapshot: Snapshot::WithHost, statuses, .. }) => _ = statuses.remove(&member),
            Activity::Saving(_) => self.fail_save(SaveFailureReason::FederateResignedDuringSave),
            Activity::Restoring(_) => self.fail_restore(RestoreFailureReason::FederateResignedDuringRestore),
            Activity::Idle => {}
        }
        self.saves.loading.take_if(|loading| loading.requester == member);
        if self.members.len() == 0 {
            self.saves.scheduled = None;
        }
    }
}
