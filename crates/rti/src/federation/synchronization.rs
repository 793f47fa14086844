//! Synchronization points.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use wshla_api::SynchronizationPointFailureReason::*;
use wshla_api::*;

use super::Federation;
use crate::id::FederateId;
use crate::{MemberId, refuse};

/// The pending points, by label.
pub(crate) type Points = BTreeMap<String, Point>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Point {
    pub tag: Tag,
    /// Whether late joiners take part.
    pub open: bool,
    /// When it was registered.
    pub since: std::time::Duration,
    pub moving: BTreeSet<MemberId>,
    /// Those that have achieved the point, and whether with success.
    pub waiting: BTreeMap<MemberId, bool>,
}

impl Federation {
    pub(super) fn register_point(
        &mut self,
        member: MemberId,
        label: String,
        tag: Tag,
        federates: &[FederateHandle],
    ) -> Result<()> {
        let federates =
            federates.iter().map(|federate| self.federate(*federate)).collect::<Result<Vec<FederateId>>>()?;
        let open = federates.is_empty();
        let set: Option<BTreeSet<_>> = match open {
            true => Some(self.members.ids().into_iter().collect()),
            false => federates.iter().map(|federate| self.members.with_handle(*federate)).collect(),
        };
        let reason = match set {
            _ if self.points.contains_key(&label) => SynchronizationPointLabelNotUnique,
            None => SynchronizationSetMemberNotJoined,
            Some(moving) => {
                self.tell(member, Callback::SynchronizationPointRegistrationSucceeded { label: label.clone() });
                let announcement = Callback::AnnounceSynchronizationPoint { label: label.clone(), tag: tag.clone() };
                self.tell_after_backlogs(moving.iter().copied().collect(), announcement);
                self.points.insert(label, Point { tag, open, since: self.clock, moving, waiting: BTreeMap::new() });
                return Ok(());
            }
        };
        self.tell(member, Callback::SynchronizationPointRegistrationFailed { label, reason });
        Ok(())
    }

    pub(super) fn achieve_point(&mut self, member: MemberId, label: String, successfully: bool) -> Result<()> {
        let takes_part = |point: &&mut Point| point.moving.contains(&member) || point.waiting.contains_key(&member);
        let Some(point) = self.points.get_mut(&label).filter(takes_part) else {
            refuse!(
                SynchronizationPointLabelNotAnnounced,
                "no pending point {label:?} was announced to this federate; wait for announceSynchronizationPoint"
            );
        };
        point.moving.remove(&member);
        point.waiting.insert(member, successfully);
        self.complete_point_after_sweeps(label);
        Ok(())
    }

    pub(super) fn announce_points_to(&mut self, joiner: MemberId) {
        let open = self.points.iter_mut().filter(|(_, point)| point.open).map(|(label, point)| {
            point.moving.insert(joiner);
            Callback::AnnounceSynchronizationPoint { label: label.clone(), tag: point.tag.clone() }
        });
        for announcement in open.collect::<Vec<_>>() {
            self.tell(joiner, announcement);
        }
    }

    pub(super) fn leave_points(&mut self, member: MemberId) {
        for point in self.points.values_mut() {
            point.moving.remove(&member);
            point.waiting.remove(&member);
        }
        for label in self.points.keys().cloned().collect::<Vec<_>>() {
            self.complete_point_after_sweeps(label);
        }
    }

    /// Federates use points to be sure that they have discovered each other's objects.
    fn complete_point_after_sweeps(&mut self, label: String) {
        if self.points.get(&label).is_some_and(|point| point.moving.is_empty()) {
            self.objects.synchronize_after_sweeps(label);
            self.continue_sweeps();
        }
    }

    pub(crate) fn complete_point(&mut self, label: String) {
        if self.points.get(&label).is_some_and(|point| point.moving.is_empty())
            && let Some(Point { waiting, .. }) = self.points.remove(&label)
        {
            let failed = waiting.iter().filter(|(_, successfully)| !**successfully);
            let failed = failed.map(|(member, _)| self.members[*member].federate.handle()).collect();
            self.complete_changes(|member| waiting.contains_key(&member));
            self.tell_after_backlogs(waiting.into_keys().collect(), Callback::FederationSynchronized { label, failed });
        }
    }
}
