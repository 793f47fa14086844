//! Which callbacks each member has seen.
//!
//! The RTI runs ahead of its federates, so a call may cross a callback on the wire. A callback that is not yet
//! *sent* is surely unseen, one that is *acknowledged* is surely seen, and in between the federate gets the benefit
//! of the doubt. Nothing waits for an acknowledgement, because some never come. A member with
//! [`Extensions::exact_acknowledgements`] leaves no doubt, and a callback counts as sent once it is acknowledged.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wshla_api::*;

use super::{Federation, Member};
use crate::MemberId;
use crate::id::ObjectId;

/// Numbers the callbacks for which the RTI must know when the receiver has seen them. It rises through a federation's
/// life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CallbackSeq(u64);

impl CallbackSeq {
    pub(super) fn advance(&mut self) -> Self {
        self.0 += 1;
        *self
    }

    pub(super) fn is_due(callback: &Callback) -> bool {
        TrackedCallback::of(callback).is_some()
            || matches!(
                callback,
                Callback::RemoveObjectInstance { .. }
                    | Callback::AttributeOwnershipAcquisitionNotification { .. }
                    | Callback::ConfirmAttributeTransportationTypeChange { .. }
                    | Callback::ConfirmInteractionTransportationTypeChange { .. }
            )
    }
}

/// A kind of callback of which only the latest is tracked.
#[derive(Clone, Copy)]
pub(crate) enum TrackedCallback {
    Grant,
    Regulation,
    Constraint,
    /// The start of a save or restore.
    Suspension,
    /// The failure of a save or restore.
    Failure,
    Saved,
    Restored,
}

impl TrackedCallback {
    fn of(callback: &Callback) -> Option<Self> {
        match callback {
            Callback::TimeAdvanceGrant { .. } | Callback::FlushQueueGrant { .. } => Some(Self::Grant),
            Callback::TimeRegulationEnabled { .. } => Some(Self::Regulation),
            Callback::TimeConstrainedEnabled { .. } => Some(Self::Constraint),
            Callback::InitiateFederateSave { .. } | Callback::FederationRestoreBegun {} => Some(Self::Suspension),
            Callback::FederationNotSaved { .. } | Callback::FederationNotRestored { .. } => Some(Self::Failure),
            Callback::FederationSaved {} => Some(Self::Saved),
            Callback::FederationRestored {} => Some(Self::Restored),
            _ => None,
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct AckState {
    sent: CallbackSeq,
    acknowledged: CallbackSeq,
    latest: [CallbackSeq; 7],
    /// Unacknowledged removes.
    removals: VecDeque<(CallbackSeq, ObjectId)>,
    /// Unacknowledged acquisition notifications.
    acquisitions: VecDeque<(CallbackSeq, ObjectId, Vec<AttributeHandle>)>,
    /// Confirmations of transportation changes, which take effect as they are sent.
    changes: VecDeque<(CallbackSeq, Callback)>,
}

impl AckState {
    pub(super) fn expect(&mut self, seq: CallbackSeq, callback: &Callback) {
        match (TrackedCallback::of(callback), callback) {
            (Some(tracked), _) => self.latest[tracked as usize] = seq,
            (_, Callback::RemoveObjectInstance { object, .. }) => {
                self.removals.push_back((seq, ObjectId::of(*object)));
            }
            (_, Callback::AttributeOwnershipAcquisitionNotification { object, attributes, .. }) => {
                self.acquisitions.push_back((seq, ObjectId::of(*object), attributes.clone()));
            }
            _ => self.changes.push_back((seq, callback.clone())),
        }
    }

    /// Marks a callback as unseen while a save withholds it. It gets its number when it is sent.
    pub fn postpone(&mut self, callback: &Callback) {
        if let Some(tracked) = TrackedCallback::of(callback) {
            self.latest[tracked as usize] = CallbackSeq(u64::MAX);
        }
    }

    #[inline]
    pub fn may_have_seen(&self, tracked: TrackedCallback) -> bool {
        self.latest[tracked as usize] <= self.sent
    }

    pub fn has_seen(&self, tracked: TrackedCallback) -> bool {
        self.latest[tracked as usize] <= self.acknowledged
    }

    /// An object whose acquisition notification has not yet been sent to the member.
    pub fn unannounced_acquisition(&self) -> Option<ObjectId> {
        self.acquisitions.back().filter(|(seq, ..)| *seq > self.sent).map(|(_, object, _)| *object)
    }
}

impl Member {
    /// The success of a save or a restore that the member has certainly yet to see.
    #[inline]
    pub fn unseen_success(&self) -> Option<TrackedCallback> {
        let is_unseen =
            |tracked: &TrackedCallback| self.extensions.exact_acknowledgements && !self.acks.has_seen(*tracked);
        [TrackedCallback::Saved, TrackedCallback::Restored].into_iter().find(is_unseen)
    }

    /// Whether it is certain that the member has yet to see an acquisition notification.
    #[inline]
    pub fn awaits_acquisition(&self) -> bool {
        self.extensions.exact_acknowledgements && !self.acks.acquisitions.is_empty()
    }

    /// The attributes of an object that the member may not know to be its own yet.
    pub fn unseen_acquisitions(&self, id: ObjectId) -> impl Iterator<Item = AttributeHandle> {
        let sent = self.acks.acquisitions.iter().filter(move |(_, object, _)| *object == id);
        let withheld = self.withheld.iter().flatten().filter_map(move |callback| match callback {
            Callback::AttributeOwnershipAcquisitionNotification { object, attributes, .. } => {
                (*object == id.handle()).then_some(attributes)
            }
            _ => None,
        });
        sent.map(|(_, _, attributes)| attributes).chain(withheld).flatten().copied()
    }

    /// Callbacks that the member has not been sent, among them each confirmation of a transportation change.
    pub fn pending_changes(&self) -> impl Iterator<Item = &Callback> {
        self.acks.changes.iter().map(|(_, confirmation)| confirmation).chain(self.withheld.iter().flatten())
    }
}

impl Federation {
    /// Reports the last callback that a member may have seen, and the last that it has surely seen. Call this before
    /// passing on the calls that the member has made since.
    #[inline]
    pub fn acknowledge(&mut self, member: MemberId, sent: CallbackSeq, acknowledged: CallbackSeq) {
        let Some(Member { acks: seen, extensions, .. }) = self.members.get_mut(member) else { return };
        seen.acknowledged = seen.acknowledged.max(acknowledged);
        seen.sent =
            seen.sent.max(if extensions.exact_acknowledgements { acknowledged } else { sent.max(acknowledged) });
        if !(seen.removals.is_empty() && seen.acquisitions.is_empty() && seen.changes.is_empty()) {
            self.act_on_progress(member);
        }
    }

    /// Marks a tracked callback, and all before it, as seen, because the member has made the call that answers it.
    pub(crate) fn infer_seen(&mut self, member: MemberId, tracked: TrackedCallback) {
        let seq = self.members[member].acks.latest[tracked as usize];
        self.acknowledge(member, seq, seq);
    }

    fn act_on_progress(&mut self, member: MemberId) {
        self.last_route = None;
        let AckState { sent, acknowledged, ref mut acquisitions, .. } = self.members[member].acks;
        acquisitions.drain(..acquisitions.partition_point(|(seq, ..)| *seq <= acknowledged));
        while let Some(&(seq, object)) = self.members[member].acks.removals.front()
            && seq <= acknowledged
        {
            self.members[member].acks.removals.pop_front();
            self.saw_removal(member, object);
        }
        let changes = &mut self.members[member].acks.changes;
        let due: Vec<_> = changes.drain(..changes.partition_point(|(seq, _)| *seq <= sent)).collect();
        for (_, confirmation) in due {
            self.change_transportation(member, confirmation);
        }
    }
}
