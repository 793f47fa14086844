//! Work on many objects, done in slices.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use wshla_api::*;

use super::{Instances, Objects, Selection};
use crate::attribute_set::AttributeSet;
use crate::ddm::Ranges;
use crate::id::{ClassId, FederateId, Id, ObjectId};
use crate::model::ClassAttributes;
use crate::{Federation, MemberId};

/// The size of a slice, in objects and the viewers that are recomputed. It takes a few milliseconds at most.
const SLICE: usize = 4096;

/// From this many objects on, a change is applied in slices and not at once.
const MANY: usize = SLICE / 4;

/// How many epochs an object may be behind, and still be refreshed only for the members that have changed.
const REMEMBERED_CAUSES: usize = 64;

#[derive(Serialize, Deserialize)]
pub(super) enum Job {
    Sweep(Sweep),
    /// Refreshes these objects, if they are still stale.
    Refresh(VecDeque<ObjectId>),
    /// Completes a synchronization point, after the sweeps that came before it.
    Synchronize(String),
}

/// Refreshes the stale objects of a class.
#[derive(Serialize, Deserialize)]
pub(super) struct Sweep {
    class: ClassId,
    /// The last object that is done.
    done: ObjectId,
    /// Set if it asks for their values too.
    request: Option<Arc<ValueRequest>>,
}

const BEFORE_ALL: ObjectId = ObjectId(0);

/// Attributes, with the region that their update regions must overlap.
type Wanted = (Option<Ranges>, AttributeSet);

#[derive(Serialize, Deserialize)]
struct ValueRequest {
    requester: FederateId,
    wanted: Vec<Wanted>,
    tag: Tag,
    /// The highest handle at the time of the request. It ends the sweep even if objects keep coming.
    last: ObjectId,
}

impl Objects {
    /// Notes that the routing states of a class's objects must be recomputed, because one member has changed its
    /// declarations or switches, or has left.
    pub fn mark_stale(&mut self, class: ClassId, cause: MemberId) {
        let instances = &mut self.classes[class.index()];
        instances.epoch = instances.epoch.wrapping_add(1);
        instances.causes.truncate(REMEMBERED_CAUSES - 1);
        instances.causes.push_front(cause);
        let is_waiting =
            |job: &Job| matches!(job, Job::Sweep(sweep) if sweep.class == class && sweep.done == BEFORE_ALL);
        if !instances.ids.is_empty() && !self.jobs.iter().any(is_waiting) {
            self.jobs.push_back(Job::Sweep(Sweep { class, done: BEFORE_ALL, request: None }));
        }
    }

    /// The members whose changes have made an object stale, sorted. `None` if they are not known.
    pub(super) fn causes_of_staleness(&self, id: ObjectId) -> Option<SmallVec<[MemberId; 4]>> {
        let Instances { epoch, causes, .. } = &self.classes[self[id].routing.class.index()];
        let behind = Some(epoch.wrapping_sub(self[id].epoch) as usize).filter(|behind| *behind <= causes.len())?;
        let mut members: SmallVec<_> = causes.range(..behind).copied().collect();
        members.sort_unstable();
        members.dedup();
        Some(members)
    }

    /// Makes some objects stale, and has them refreshed. Those that were stale already have a job.
    fn refresh_later(&mut self, mut ids: Vec<ObjectId>) {
        ids.retain(|id| {
            let object = &mut self.table[*id];
            let instances = &self.classes[object.routing.class.index()];
            std::mem::replace(&mut object.epoch, instances.distant_epoch()) == instances.epoch
        });
        ids.shrink_to_fit();
        self.jobs.extend((!ids.is_empty()).then(|| Job::Refresh(ids.into())));
    }

    pub fn synchronize_after_sweeps(&mut self, label: String) {
        self.jobs.push_back(Job::Synchronize(label));
    }

    #[inline]
    pub fn is_sweeping(&self) -> bool {
        !self.jobs.is_empty()
    }
}

impl Federation {
    pub(crate) fn reconsider_classes(&mut self, classes: Vec<ClassId>, cause: MemberId) {
        classes.into_iter().for_each(|class| self.objects.mark_stale(class, cause));
        self.continue_sweeps();
    }

    /// Refreshes the objects whose regions have moved, and those near a subscriber's changed regions. Both lists are
    /// sorted, and have no object twice.
    pub(crate) fn reconsider_objects(&mut self, moved: &[ObjectId], near: &[ObjectId], subscriber: MemberId) {
        let mut all = [moved, near].concat();
        all.sort();
        all.dedup();
        if all.len() >= MANY {
            self.objects.refresh_later(all);
            return self.continue_sweeps();
        }
        for id in all {
            if moved.binary_search(&id).is_ok() || self.objects.is_stale(&self.objects[id]) {
                self.refresh(id);
            } else {
                self.reroute_for(id, self.copy_routing(id), Some(&[subscriber]));
            }
        }
    }

    /// Does one slice.
    pub(crate) fn continue_sweeps(&mut self) {
        let mut work = 0;
        while work < SLICE
            && let Some(job) = self.objects.jobs.front_mut()
        {
            let next = match job {
                Job::Sweep(Sweep { class, done, request }) => {
                    let next = self.objects.classes[class.index()].ids.first_after(*done);
                    next.map(|id| (id, request.clone())).inspect(|(id, _)| *done = *id)
                }
                Job::Refresh(ids) => ids.pop_front().map(|id| (id, None)),
                Job::Synchronize(_) => None,
            };
            let Some((id, request)) = next else {
                if let Some(Job::Synchronize(label)) = self.objects.jobs.pop_front() {
                    self.complete_point(label);
                }
                continue;
            };
            work += 1;
            if self.objects.table.get(id).is_some_and(|object| self.objects.is_stale(object)) {
                let causes = self.objects.causes_of_staleness(id);
                self.refresh_without(id, &[]);
                work += causes.map_or(self.objects[id].routing.viewers.len(), |causes| 1 + causes.len());
            }
            if let Some(request) = request.filter(|request| id <= request.last) {
                let wanted = request.wanted.iter().map(|(ranges, attributes)| match ranges {
                    Some(ranges) => attributes & &self.attributes_within(id, ranges),
                    None => attributes.clone(),
                });
                let wanted = wanted.fold(AttributeSet::EMPTY, |all, more| &all | &more);
                self.ask_others(self.members.with_handle(request.requester), id, &wanted, &request.tag);
            }
        }
    }

    pub(crate) fn finish_sweeps(&mut self) {
        while self.objects.is_sweeping() {
            self.continue_sweeps();
        }
    }

    pub(crate) fn request_instance_values(&mut self, Selection { member, id, attributes }: Selection, tag: &Tag) {
        self.ask_others(Some(member), id, &attributes, tag);
    }

    pub(crate) fn request_class_values(&mut self, member: MemberId, (class, attributes): ClassAttributes, tag: Tag) {
        self.request_values(member, class, vec![(None, attributes)], tag);
    }

    pub(crate) fn request_values(&mut self, member: MemberId, class: ClassId, wanted: Vec<Wanted>, tag: Tag) {
        let (requester, last) = (self.members[member].federate, ObjectId(self.objects.table.issued));
        let request = Arc::new(ValueRequest { requester, wanted, tag, last });
        for &class in self.model.subtree(class) {
            self.objects.jobs.push_back(Job::Sweep(Sweep { class, done: BEFORE_ALL, request: Some(request.clone()) }));
        }
        self.continue_sweeps();
    }

    fn ask_others(&mut self, requester: Option<MemberId>, id: ObjectId, attributes: &AttributeSet, tag: &Tag) {
        let own = requester.map(|requester| self.objects[id].routing.owned_by(requester)).unwrap_or_default();
        self.ask_owners(id, &(attributes - &own), tag, &|member| Some(member) == requester);
    }
}
