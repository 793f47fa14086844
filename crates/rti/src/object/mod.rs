//! Object management.
//!
//! An object's [`RoutingState`] holds the routes of its updates. To change it, edit a [copy](Federation::copy_routing)
//! and pass that to [`Federation::reroute`], which sends the discoveries, scope changes, offers and advisories that
//! follow. A change that concerns a whole class only marks the class stale. Its objects are then refreshed in slices,
//! or before their next update, so that a late joiner stalls nobody and misses nothing.

mod cache;
mod deletion;
mod delivery;
mod interaction;
mod message;
mod names;
mod registration;
mod relevance;
mod repeat;
mod routing;
mod sweep;
mod tap;
mod transitions;
mod transportation;
mod update;
mod viewers;

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use cache::Cache;
pub(crate) use transportation::Preference;

use arcstr::ArcStr;
pub(crate) use message::{Body, Message, Recipients, View};
pub(crate) use names::Names;
pub(crate) use repeat::LastUpdateRoute;
pub(crate) use routing::{AcquisitionRequest, Lifecycle, Ownership, RoutingState};
use serde::{Deserialize, Serialize};
use sweep::Job;
pub(crate) use tap::TapSnapshot;
pub(crate) use transitions::Change;
use transitions::RoutingStates;
pub(crate) use viewers::{Knowledge, Viewer, Viewers};
use wshla_api::ExceptionKind::AttributeNotOwned;
pub(crate) use wshla_api::object_name::PREFIX as NAME_PREFIX;
use wshla_api::*;
use wshla_checkpoint::shared;

use crate::attribute_set::{AttributeSet, Groups};
use crate::current::{History, Placement};
use crate::id::{ClassId, FederateId, Id, ObjectId, RegionId};
use crate::model::Model;
use crate::object_set::ObjectSet;
use crate::table::Table;
use crate::{Federation, MemberId, refuse};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Objects {
    /// A deleted object stays until every member has seen it removed.
    pub table: Table<ObjectId, Object>,
    pub names: Names,
    /// By the number of the registered class.
    classes: Vec<Instances>,
    routings: RoutingStates,
    jobs: VecDeque<Job>,
    /// The size of all caches together.
    pub cached_bytes: usize,
}

#[derive(Default, Serialize, Deserialize)]
struct Instances {
    ids: ObjectSet,
    /// Rises when the routing states of the class go stale.
    epoch: u32,
    /// The member whose change began each of the latest epochs, newest first. The other viewers need not be looked at again.
    causes: VecDeque<MemberId>,
    has_had_offers: bool,
}

impl Instances {
    /// An epoch for an object whose whole routing state must be computed. It is far older than any of `causes`.
    fn distant_epoch(&self) -> u32 {
        self.epoch.wrapping_sub(1 << 31)
    }
}

pub(crate) struct Object {
    pub routing: Arc<RoutingState>,
    /// Its class's epoch when its routing state was last computed.
    epoch: u32,
    pub producer: FederateId,
    /// `None` if the RTI named it. An `ArcStr` is half the size of an `Arc<str>`.
    pub name: Option<ArcStr>,
    pub cache: Cache,
    pub history: Option<Box<History>>,
    rare: Option<Box<RareState>>,
}

/// A list of its fields, as by [`wshla_checkpoint::as_list`].
impl Serialize for Object {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { routing, epoch, producer, name, cache, history, rare } = self;
        (shared::Borrowed(routing), epoch, producer, name, cache, history, rare).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (shared::Owned(routing), epoch, producer, name, cache, history, rare) =
            Deserialize::deserialize(deserializer)?;
        Ok(Self { routing, epoch, producer, name, cache, history, rare })
    }
}

/// State that few objects have and few updates need. It is boxed, to keep objects small.
#[derive(Default, Serialize, Deserialize)]
struct RareState {
    regions: Groups<RegionId>,
    /// As of the last time that the object was rerouted, without the attributes in the default region.
    placement: Placement,
    last_sent: LastSent,
    /// When its attributes were last asked for or offered.
    negotiated: Duration,
}

/// Some attributes of an object, which a member has named in a call. The member knows the object and the attributes.
pub(crate) struct Selection {
    pub member: MemberId,
    pub id: ObjectId,
    pub attributes: AttributeSet,
}

/// When each viewer at a reduced rate was last sent each attribute.
type LastSent = BTreeMap<(MemberId, u32), Duration>;

impl Object {
    /// The regions that members have associated with its attributes. Only those of an attribute's owner take effect.
    pub fn regions(&self) -> &[(RegionId, AttributeSet)] {
        self.rare.as_ref().map_or(&[], |rare| &rare.regions)
    }

    #[inline]
    pub fn placement(&self) -> Option<&Placement> {
        self.rare.as_ref().map(|rare| &rare.placement).filter(|placement| !placement.is_empty())
    }

    pub fn placement_mut(&mut self) -> &mut Placement {
        &mut self.rare.get_or_insert_default().placement
    }

    pub fn negotiated(&self) -> Duration {
        self.rare.as_ref().map_or(Duration::ZERO, |rare| rare.negotiated)
    }

    pub fn note_negotiation(&mut self, now: Duration) {
        self.rare.get_or_insert_default().negotiated = now;
    }

    pub fn regions_mut(&mut self) -> &mut Groups<RegionId> {
        &mut self.rare.get_or_insert_default().regions
    }
}

impl Objects {
    pub fn resize_for(&mut self, model: &Model) {
        self.classes.resize_with(model.fom.object_classes().len() + 1, Instances::default);
    }

    /// Adds an object whose routing state is still to be computed.
    pub fn insert(&mut self, id: ObjectId, producer: FederateId, name: Option<ArcStr>, routing: Arc<RoutingState>) {
        let instances = &mut self.classes[routing.class.index()];
        instances.ids.insert(id);
        let epoch = instances.distant_epoch();
        self.table
            .insert(id, Object { routing, epoch, producer, name, cache: Cache::default(), history: None, rare: None });
    }

    fn remove(&mut self, id: ObjectId) {
        let Some(object) = self.table.remove(id) else { return };
        self.classes[object.routing.class.index()].ids.remove(id);
        self.cached_bytes -= object.cache.bytes();
        object.name.inspect(|name| self.names.detach(name, id));
        self.routings.release(object.routing);
    }

    /// The objects whose registered class this is.
    pub fn of_class(&self, class: ClassId) -> impl Iterator<Item = ObjectId> {
        self.classes[class.index()].ids.iter()
    }

    pub fn has_had_offers(&self, class: ClassId) -> bool {
        self.classes[class.index()].has_had_offers
    }

    #[inline]
    fn is_stale(&self, object: &Object) -> bool {
        object.epoch != self.classes[object.routing.class.index()].epoch
    }

    /// The objects that have this name, the newest first.
    pub fn named(&self, name: &str) -> impl Iterator<Item = ObjectId> {
        let numbered = name.strip_prefix(NAME_PREFIX).and_then(|number| number.parse().ok()).map(ObjectId);
        let candidates = self.names.objects(name).iter().rev().copied().chain(numbered);
        candidates.filter(move |id| self.table.get(*id).is_some() && self.name(*id) == name)
    }

    pub fn name(&self, id: ObjectId) -> String {
        self[id].name.as_deref().map_or_else(|| [NAME_PREFIX, itoa::Buffer::new().format(id.0)].concat(), String::from)
    }

    /// An object and a member's view of it, if the member knows the object or may not yet have seen its removal.
    #[inline(always)]
    fn view(&self, id: ObjectId, member: MemberId) -> Option<(&Object, &Viewer)> {
        let object = self.table.get(id)?;
        Some((object, object.routing.viewer(member).filter(|viewer| viewer.knowledge < Knowledge::RemovalSeen)?))
    }
}

impl Index<ObjectId> for Objects {
    type Output = Object;

    #[inline]
    fn index(&self, id: ObjectId) -> &Object {
        &self.table[id]
    }
}

impl IndexMut<ObjectId> for Objects {
    #[inline]
    fn index_mut(&mut self, id: ObjectId) -> &mut Object {
        &mut self.table[id]
    }
}

#[cold]
fn not_known(object: ObjectInstanceHandle) -> Exception {
    exception!(
        ObjectInstanceNotKnown,
        "this federate does not know object {object}; it has been removed, or is not discovered yet"
    )
}

impl Federation {
    /// An object that a member knows, and the class at which it does.
    pub(crate) fn known(&self, member: MemberId, object: ObjectInstanceHandle) -> Result<(ObjectId, ClassId)> {
        let id = ObjectId::of(object);
        Ok((id, self.objects.view(id, member).ok_or_else(|| not_known(object))?.1.class))
    }

    /// As [`Self::known`], with some attributes of that class.
    pub(crate) fn selection(
        &self,
        member: MemberId,
        object: ObjectInstanceHandle,
        list: &[AttributeHandle],
    ) -> Result<Selection> {
        let (id, class) = self.known(member, object)?;
        Ok(Selection { member, id, attributes: self.model.set(class, list.iter().copied())? })
    }

    /// Refuses a call unless the set of attributes at fault is empty. Their names replace `{}` in the cause.
    pub(crate) fn check_none(&self, id: ObjectId, set: AttributeSet, kind: ExceptionKind, cause: &str) -> Result<()> {
        if set.is_empty() {
            return Ok(());
        }
        Err(Exception::new(kind, cause.replace("{}", &self.describe(id, &set))))
    }

    pub(crate) fn check_owned(&self, member: MemberId, id: ObjectId, attributes: &AttributeSet) -> Result<()> {
        self.check_notified(member, id, attributes, AttributeNotOwned)?;
        let cause = "this federate does not own {}; publish before registering, or acquire ownership";
        self.check_none(id, attributes - &self.objects[id].routing.owned_by(member), AttributeNotOwned, cause)
    }

    pub(crate) fn object_named(&self, member: MemberId, name: &str) -> Result<ObjectInstanceHandle> {
        match self.objects.named(name).find(|id| self.objects.view(*id, member).is_some()) {
            Some(id) => Ok(id.handle()),
            None => refuse!(
                ObjectInstanceNotKnown,
                "this federate knows no object named {name:?}; subscribe to its class and wait for its discovery"
            ),
        }
    }

    /// The objects that have a member among their viewers.
    pub(crate) fn objects_known_to(&self, member: MemberId) -> Vec<ObjectId> {
        let ids = self.members[member].classes_seen.iter().flat_map(|class| self.objects.of_class(*class));
        ids.filter(|id| self.objects[*id].routing.viewer(member).is_some()).collect()
    }

    /// Names some attributes of an object, for an error message.
    pub(crate) fn describe(&self, id: ObjectId, attributes: &AttributeSet) -> String {
        format!("{} of {:?}", self.model.names(self.objects[id].routing.class, attributes), self.objects.name(id))
    }

    /// The handles of some attributes of an object.
    pub(crate) fn handles(&self, id: ObjectId, attributes: &AttributeSet) -> Vec<AttributeHandle> {
        self.model.handles(self.objects[id].routing.class, attributes)
    }

    /// A copy of an object's routing state, to edit.
    pub(crate) fn copy_routing(&self, id: ObjectId) -> RoutingState {
        RoutingState::clone(&self.objects[id].routing)
    }
}
