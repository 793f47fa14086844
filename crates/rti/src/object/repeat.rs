//! The fast path for a run of similar updates.
//!
//! An update's receivers depend only on its object's routing state. Suppose that the last input was an update of the
//! same attributes by the same member, of any object with the same routing state. Then this update goes to the same
//! receivers, and reuses that callback. No HLA rule is applied here: an update that differs in anything takes the
//! normal path.

use std::sync::Arc;

use wshla_api::*;

use super::Object;
use crate::attribute_set::AttributeSet;
use crate::id::{ClassId, ObjectId, TransportationId};
use crate::mom::Count;
use crate::{Federation, MemberId};

/// The route of an update that was delivered whole and at once, as one delivery, and changed only the cache and the
/// counts.
pub(crate) struct LastUpdateRoute {
    pub(super) sender: MemberId,
    pub(super) version: Version,
    /// The registered class.
    pub(super) class: ClassId,
    pub(super) attributes: AttributeSet,
    pub(super) transportation: TransportationId,
}

/// Identifies an object's routing state. It is valid only until some routing state changes.
#[derive(PartialEq)]
pub(super) struct Version {
    routing: usize,
    epoch: u32,
}

impl Object {
    #[inline(always)]
    pub(super) fn version(&self) -> Version {
        Version { routing: Arc::as_ptr(&self.routing).addr(), epoch: self.epoch }
    }
}

impl Federation {
    /// Sends an update along the last route if that fits it, and tells whether it did.
    #[inline(always)]
    pub(crate) fn repeat_update(&mut self, member: MemberId, call: &mut Call) -> bool {
        let (Some(route), Call::UpdateAttributeValues { object: handle, values, tag, time: None }) =
            (&self.last_route, call)
        else {
            return false;
        };
        let Some(object) = self.objects.table.get_mut(ObjectId::of(*handle)) else { return false };
        if route.sender != member
            || route.version != object.version()
            || object.history.is_some()
            || !self.output.is_empty()
            || !self.model.set_in(route.class, values).is_ok_and(|attributes| attributes == route.attributes)
        {
            return false;
        }
        object.cache.store(values, &self.limits, &mut self.objects.cached_bytes);
        let receivers = self.output.repeat(ObjectId::of(*handle), values, tag);
        self.mom.counters.add_messages(&[member], Count::Updates, route.transportation, route.class.0);
        self.mom.counters.add_messages(receivers, Count::Reflections, route.transportation, route.class.0);
        true
    }
}
