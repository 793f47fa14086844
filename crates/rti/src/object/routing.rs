//! Who knows, owns and wants an object.

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use super::{Knowledge, Viewer, Viewers};
use crate::MemberId;
use crate::attribute_set::{AttributeSet, Groups};
use crate::id::ClassId;
use crate::model::{Qos, Rate};
use crate::time::TimeKey;

/// Who owns, knows, subscribes to and wants an object's attributes. Most objects of a class are alike in this, and
/// share one copy.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct RoutingState {
    /// The registered class.
    pub class: ClassId,
    pub lifecycle: Lifecycle,
    /// The attributes that have an owner.
    pub ownerships: Groups<Ownership>,
    /// The attributes that have ever had one.
    pub ever_owned: AttributeSet,
    /// The attributes whose last owner was stepped. Before they have one, their registrant counts.
    pub stepped: AttributeSet,
    /// The attributes whose owners the RTI has asked for values that it lacks, and that they have not updated since.
    pub asked: AttributeSet,
    /// The attributes of each update region that is in effect. Sorted, and each set once.
    pub in_regions: Vec<AttributeSet>,
    /// With their scopes, these are the routes of the object's updates.
    pub viewers: Viewers,
    /// The attributes whose owners were told to turn updates on, by the rate that they were told.
    pub advised: Groups<Option<Rate>>,
    /// The attributes on offer, by the offer's tag: divested ones, and those whose owner is negotiating.
    pub offers: Groups<Bytes>,
    /// Who has been told of which offers.
    pub offered: Groups<MemberId>,
    /// Offered attributes whose owner has been asked to confirm.
    pub confirming: AttributeSet,
    /// Pending acquisitions, oldest first.
    pub acquisitions: Groups<AcquisitionRequest>,
}

/// Saves hold these numbers, and those of [`Knowledge`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Lifecycle {
    #[default]
    Live = 0,
    /// Deleted by a message that may yet be retracted.
    Deleting = 1,
    Deleted = 2,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Ownership {
    pub owner: MemberId,
    pub qos: Qos,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct AcquisitionRequest {
    pub acquirer: MemberId,
    pub if_available: bool,
    pub tag: Bytes,
    /// The time from which it counts, if it is from one stepped member to another.
    pub due: Option<TimeKey>,
    /// Whether the owner has been asked.
    pub is_announced: bool,
}

impl RoutingState {
    pub fn new(class: ClassId) -> Self {
        Self { class, ..Self::default() }
    }

    #[inline]
    pub fn is_live(&self) -> bool {
        self.lifecycle == Lifecycle::Live
    }

    #[inline]
    pub fn viewer(&self, member: MemberId) -> Option<&Viewer> {
        self.viewers.get(member)
    }

    /// The viewers that know the object and have not been sent its removal, not sorted by member.
    pub fn knowers(&self) -> impl Iterator<Item = MemberId> {
        self.viewers
            .by_state()
            .filter(|(viewer, _)| viewer.knowledge == Knowledge::Known)
            .flat_map(|(_, members)| members)
    }

    /// The class at which a member knows the object, if it is among those.
    pub fn known_class(&self, member: MemberId) -> Option<ClassId> {
        self.viewer(member).filter(|viewer| viewer.knowledge == Knowledge::Known).map(|viewer| viewer.class)
    }

    pub fn owned_by(&self, member: MemberId) -> AttributeSet {
        self.ownerships.select(|ownership| ownership.owner == member)
    }

    /// The transportation and order of some attributes, if the member owns them all and they agree in transportation,
    /// order and regions, as they nearly always do.
    #[inline(always)]
    pub fn common_qos(&self, member: MemberId, attributes: &AttributeSet) -> Option<Qos> {
        let (ownership, _) = self.ownerships.iter().find(|(_, held)| attributes.is_subset(held))?;
        let in_same_regions =
            self.in_regions.iter().all(|set| attributes.is_subset(set) || !attributes.intersects(set));
        (ownership.owner == member && in_same_regions && !attributes.is_empty()).then_some(ownership.qos)
    }

    pub fn wanted_by(&self, member: MemberId) -> AttributeSet {
        self.acquisitions.select(|acquisition| acquisition.acquirer == member)
    }

    /// The owners of some attributes.
    pub fn owners(&self, attributes: &AttributeSet) -> Groups<MemberId> {
        self.ownerships.among(attributes).map(|(ownership, share)| (ownership.owner, share)).collect()
    }

    /// Sets whether the owner has been asked, for some attributes of the requests that pass a test.
    pub fn mark_announced(
        &mut self,
        set: &AttributeSet,
        is_announced: bool,
        test: impl Fn(&AcquisitionRequest) -> bool,
    ) {
        for (request, wanted) in std::mem::take(&mut self.acquisitions) {
            let marked = if test(&request) { &wanted & set } else { AttributeSet::EMPTY };
            self.acquisitions.add(AcquisitionRequest { is_announced, ..request.clone() }, &marked);
            self.acquisitions.add(request, &(&wanted - &marked));
        }
    }

    /// Marks some viewers as no longer knowing the object, and ends their scopes and requests.
    pub fn end_knowledge(&mut self, members: &[MemberId], knowledge: Knowledge) {
        self.viewers.edit(members, |_, viewer| (viewer.knowledge, viewer.scope) = (knowledge, AttributeSet::EMPTY));
        self.acquisitions.retain(|request| !members.contains(&request.acquirer));
    }

    pub fn disown(&mut self, attributes: &AttributeSet) {
        self.ownerships.remove(attributes);
        self.advised.remove(attributes);
        self.asked -= attributes;
        self.confirming -= attributes;
    }

    pub fn end_offers(&mut self, attributes: &AttributeSet) {
        self.offers.remove(attributes);
        self.offered.remove(attributes);
        self.confirming -= attributes;
    }
}
