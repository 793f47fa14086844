//! Keeps the callbacks that were on their way from reaching a federate that has called `localDeleteObjectInstance`.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;
use parking_lot::Mutex;
use wshla_client::*;

#[derive(Default)]
pub struct LocalDeletions {
    /// The objects that have not been discovered again, and whether the call has succeeded.
    objects: Mutex<HashMap<ObjectInstanceHandle, bool>>,
    has_been_used: AtomicBool,
}

impl LocalDeletions {
    /// Runs the call. Another thread may deliver the object's next discovery before it returns.
    pub fn during<T>(
        &self,
        object: ObjectInstanceHandle,
        call: impl FnOnce() -> Result<T, Exception>,
    ) -> Result<T, Exception> {
        self.has_been_used.store(true, Relaxed);
        self.objects.lock().entry(object).or_insert(false);
        let result = call();
        let mut objects = self.objects.lock();
        match objects.get_mut(&object) {
            Some(is_deleted) if result.is_ok() => *is_deleted = true,
            Some(false) => _ = objects.remove(&object),
            _ => {}
        }
        result
    }

    /// Whether a callback is about an object that the federate has forgotten. It must be shown every callback, in order.
    #[inline]
    pub fn hides(&self, callback: &Callback) -> bool {
        use Callback::*;
        if !self.has_been_used.load(Relaxed) {
            return false;
        }
        let mut objects = self.objects.lock();
        match callback {
            DiscoverObjectInstance { object, .. } => _ = objects.remove(object),
            FederationRestored {} => objects.clear(),
            ReflectAttributeValues { object, .. }
            | ReceiveDirectedInteraction { object, .. }
            | RemoveObjectInstance { object, .. }
            | AttributesInScope { object, .. }
            | AttributesOutOfScope { object, .. }
            | RequestAttributeOwnershipAssumption { object, .. } => return objects.get(object) == Some(&true),
            _ => {}
        }
        false
    }

    pub fn clear(&self) {
        self.objects.lock().clear();
    }
}
