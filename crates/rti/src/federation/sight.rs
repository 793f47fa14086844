//! What each member has seen.
//!
//! The RTI runs ahead of its federates, so a call may cross a callback on the wire. A callback that is not yet
//! *offered* is surely unseen, one that is *acknowledged* is surely seen, and in between the federate gets the benefit
//! of the doubt. Nothing waits for an acknowledgement, because some never come.

use std::collections::VecDeque;

use wshla_api::*;

use super::{Federation, Member};
use crate::MemberId;
use crate::id::ObjectId;

/// Marks a callback whose being seen matters. Receipts rise through a federation's life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallbackSeq(u64);

impl CallbackSeq {
    pub(super) fn advance(&mut self) -> Self {
        self.0 += 1;
        *self
    }

    pub(super) fn is_due(callback: &Callback) -> bool {
        Milestone::of(callback).is_some()
            || matches!(
                callback,
                Callback::RemoveObjectInstance { .. }
                    | Callback::AttributeOwnershipAcquisitionNotification { .. }
                    | Callback::ConfirmAttributeTransportationTypeChange { .. }
                    | Callback::ConfirmInteractionTransportationTypeChange { .. }
            )
    }
}

/// A callback of which only the latest counts.
#[derive(Clone, Copy)]
pub(crate) enum Milestone {
    Grant,
    Regulation,
    Constraint,
    /// The start of a save or restore.
    Suspension,
    /// The failure of a save or restore.
    Failure,
}

impl Milestone {
    fn of(callback: &Callback) -> Option<Self> {
        match callback {
            Callback::TimeAdvanceGrant { .. } | Callback::FlushQueueGrant { .. } => Some(Self::Grant),
            Callback::TimeRegulationEnabled { .. } => Some(Self::Regulation),
            Callback::TimeConstrainedEnabled { .. } => Some(Self::Constraint),
            Callback::InitiateFederateSave { .. } | Callback::FederationRestoreBegun {} => Some(Self::Suspension),
            Callback::FederationNotSaved { .. } | Callback::FederationNotRestored { .. } => Some(Self::Failure),
            _ => None,
        }
    }
}

#[derive(Default)]
pub(crate) struct Sight {
    offered: CallbackSeq,
    acknowledged: CallbackSeq,
    milestones: [CallbackSeq; 5],
    /// Unacknowledged removes.
    removals: VecDeque<(CallbackSeq, ObjectId)>,
    /// Unacknowledged acquisition notifications.
    acquisitions: VecDeque<(CallbackSeq, ObjectId, Vec<AttributeHandle>)>,
    /// Confirmations of transportation changes, which take effect as they are offered.
    changes: VecDeque<(CallbackSeq, Callback)>,
}

impl Sight {
    pub(super) fn expect(&mut self, receipt: CallbackSeq, callback: &Callback) {
        match (Milestone::of(callback), callback) {
            (Some(milestone), _) => self.milestones[milestone as usize] = receipt,
            (_, Callback::RemoveObjectInstance { object, .. }) => {
                self.removals.push_back((receipt, ObjectId::of(*object)));
            }
            (_, Callback::AttributeOwnershipAcquisitionNotification { object, attributes, .. }) => {
                self.acquisitions.push_back((receipt, ObjectId::of(*object), attributes.clone()));
            }
            _ => self.changes.push_back((receipt, callback.clone())),
        }
    }

    /// Notes a callback that waits for the end of a save, and has no receipt until then.
    pub fn postpone(&mut self, callback: &Callback) {
        if let Some(milestone) = Milestone::of(callback) {
            self.milestones[milestone as usize] = CallbackSeq(u64::MAX);
        }
    }

    #[inline]
    pub fn may_have_seen(&self, milestone: Milestone) -> bool {
        self.milestones[milestone as usize] <= self.offered
    }

    pub fn has_seen(&self, milestone: Milestone) -> bool {
        self.milestones[milestone as usize] <= self.acknowledged
    }

    /// An object that the member has acquired attributes of, and surely does not know it yet.
    pub fn unannounced_acquisition(&self) -> Option<ObjectId> {
        self.acquisitions.back().filter(|(receipt, ..)| *receipt > self.offered).map(|(_, object, _)| *object)
    }
}

impl Member {
    /// The attributes of an object that the member may not know to be its own yet.
    pub fn unseen_acquisitions(&self, id: ObjectId) -> impl Iterator<Item = AttributeHandle> {
        let sent = self.sight.acquisitions.iter().filter(move |(_, object, _)| *object == id);
        let paused = self.paused.iter().flatten().filter_map(move |callback| match callback {
            Callback::AttributeOwnershipAcquisitionNotification { object, attributes, .. } => {
                (*object == id.handle()).then_some(attributes)
            }
            _ => None,
        });
        sent.map(|(_, _, attributes)| attributes).chain(paused).flatten().copied()
    }

    /// Callbacks that the member has not been offered, among them each confirmation of a transportation change.
    pub fn pending_changes(&self) -> impl Iterator<Item = &Callback> {
        self.sight.changes.iter().map(|(_, confirmation)| confirmation).chain(self.paused.iter().flatten())
    }
}

impl Federation {
    /// Gives the highest receipt that a member may have seen, and the highest that it has surely seen. Call it before
    /// the calls that the member has made since.
    #[inline]
    pub fn progress(&mut self, member: MemberId, offered: CallbackSeq, acknowledged: CallbackSeq) {
        let Some(seen) = self.members.get_mut(member).map(|member| &mut member.sight) else { return };
        seen.acknowledged = seen.acknowledged.max(acknowledged);
        seen.offered = seen.offered.max(offered).max(acknowledged);
        if !(seen.removals.is_empty() && seen.acquisitions.is_empty() && seen.changes.is_empty()) {
            self.act_on_progress(member);
        }
    }

    /// Takes a call that answers a milestone as proof that the member has seen everything up to it.
    pub(crate) fn infer_seen(&mut self, member: MemberId, milestone: Milestone) {
        let receipt = self.members[member].sight.milestones[milestone as usize];
        self.progress(member, receipt, receipt);
    }

    fn act_on_progress(&mut self, member: MemberId) {
        self.precedent = None;
        let Sight { offered, acknowledged, ref mut acquisitions, .. } = self.members[member].sight;
        acquisitions.drain(..acquisitions.partition_point(|(receipt, ..)| *receipt <= acknowledged));
        while let Some(&(receipt, object)) = self.members[member].sight.removals.front()
            && receipt <= acknowledged
        {
            self.members[member].sight.removals.pop_front();
            self.saw_removal(member, object);
        }
        let changes = &mut self.members[member].sight.changes;
        let due: Vec<_> = changes.drain(..changes.partition_point(|(receipt, _)| *receipt <= offered)).collect();
        for (_, confirmation) in due {
            self.change_transportation(member, confirmation);
        }
    }
}
