//! The mirrors on one side, which are the bridge's copies of the other side's objects.

use std::rc::Rc;

use foldhash::HashMap;
use wshla_client::*;
use wshla_tool::delivery::{ChangedDeliveries, Delivery};

use super::channel::Original;
use super::routes::ObjectRoute;

#[derive(Clone)]
pub struct Mirror {
    pub object: ObjectInstanceHandle,
    pub original: Rc<Original>,
    /// The route at the time of the registration. The bridge owns only the attributes that it had then.
    pub route: Rc<ObjectRoute>,
    pub reserved: Option<String>,
    pub deliveries: ChangedDeliveries,
}

/// The mirrors that the bridge has registered, and the delivery that it has set for each interaction class.
#[derive(Clone, Default)]
pub struct Mirrors {
    /// By the handle of the original.
    pub all: HashMap<ObjectInstanceHandle, Mirror>,
    /// The handle of each mirror's original.
    originals: HashMap<ObjectInstanceHandle, ObjectInstanceHandle>,
    pub deliveries: HashMap<InteractionClassHandle, Delivery>,
}

impl Mirrors {
    /// The handle of a mirror's original, and its route.
    pub fn original_of(&self, mirror: ObjectInstanceHandle) -> Option<(ObjectInstanceHandle, &ObjectRoute)> {
        let original = self.originals.get(&mirror)?;
        Some((*original, &self.all[original].route))
    }

    pub fn insert(&mut self, mirror: Mirror) {
        self.originals.insert(mirror.object, mirror.original.object);
        self.all.insert(mirror.original.object, mirror);
    }

    pub fn remove(&mut self, original: ObjectInstanceHandle) -> Option<Mirror> {
        self.all.remove(&original).inspect(|mirror| _ = self.originals.remove(&mirror.object))
    }

    /// The name of an original that has a mirror.
    pub fn name_of(&self, original: ObjectInstanceHandle) -> Option<&str> {
        Some(&self.all.get(&original)?.original.name)
    }
}
