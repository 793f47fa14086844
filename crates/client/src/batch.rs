//! Many sends under one lock of the session.

use wshla_api::{AttributeHandle, Call, ObjectInstanceHandle};

use crate::Pending;
use crate::session::Session;

/// A locked session. See [`Core::batch`](crate::generic::Core::batch).
pub struct Batch<'a>(pub(crate) &'a mut Session);

impl Batch<'_> {
    /// Whether the client can tell that the RTI would accept an update of these attributes without a timestamp.
    #[inline]
    pub fn can_update(&self, object: &ObjectInstanceHandle, attributes: impl Iterator<Item = AttributeHandle>) -> bool {
        self.0.can_update(object, attributes)
    }

    /// Queues an update or an interaction, unless that call could wait or fail, or the queue is due to be written.
    #[inline]
    pub fn try_send(&mut self, call: &Call) -> Option<Pending<()>> {
        self.0.try_send(call)
    }
}
