//! Work on all the objects of a class, done in slices.

use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::Arc;

use wshla_api::*;

use super::{Objects, Selection};
use crate::attribute_set::AttributeSet;
use crate::ddm::Ranges;
use crate::id::{ClassId, FederateId, Id, ObjectId};
use crate::model::ClassAttributes;
use crate::{Federation, MemberId};

/// The size of a slice, in objects and their viewers. It takes a millisecond at most.
const SLICE: usize = 4096;

/// From this many objects on, a change is applied by a sweep and not at once.
pub(crate) const MANY: usize = SLICE / 4;

pub(super) enum Job {
    Sweep(Sweep),
    /// Completes a synchronization point, after the sweeps that came before it.
    Synchronize(String),
}

/// Refreshes the stale objects of a class.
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

struct ValueRequest {
    requester: FederateId,
    wanted: Vec<Wanted>,
    tag: Tag,
    /// Objects registered after this one are not asked.
    last: ObjectId,
}

impl Objects {
    /// Notes that the routing states of a class's objects must be recomputed.
    pub fn mark_stale(&mut self, class: ClassId) {
        let instances = &mut self.classes[class.index()];
        instances.epoch = instances.epoch.wrapping_add(1);
        let is_waiting =
            |job: &Job| matches!(job, Job::Sweep(sweep) if sweep.class == class && sweep.done == BEFORE_ALL);
        if !instances.ids.is_empty() && !self.jobs.iter().any(is_waiting) {
            self.jobs.push_back(Job::Sweep(Sweep { class, done: BEFORE_ALL, request: None }));
        }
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
    pub(crate) fn reconsider_classes(&mut self, classes: Vec<ClassId>) {
        classes.into_iter().for_each(|class| self.objects.mark_stale(class));
        self.continue_sweeps();
    }

    /// Refreshes objects whose regions' overlaps have changed. With [`MANY`] or more, it sweeps every class that has
    /// dimensions.
    pub(crate) fn reconsider_objects(&mut self, objects: BTreeSet<ObjectId>) {
        if objects.len() < MANY {
            objects.into_iter().for_each(|id| self.refresh(id));
        } else {
            let classes = self.model.fom.object_classes().iter().filter(|class| !class.dimensions().is_empty());
            self.reconsider_classes(classes.map(|class| ClassId::of(class.handle())).collect());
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
                    let next = self.objects.classes[class.index()].ids.range((Excluded(*done), Unbounded)).next();
                    next.map(|id| (*id, request.clone())).inspect(|(id, _)| *done = *id)
                }
                Job::Synchronize(_) => None,
            };
            let Some((id, request)) = next else {
                if let Some(Job::Synchronize(label)) = self.objects.jobs.pop_front() {
                    self.complete_point(label);
                }
                continue;
            };
            self.refresh_if_stale(id);
            work += 1 + self.objects[id].routing.viewers.len();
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
