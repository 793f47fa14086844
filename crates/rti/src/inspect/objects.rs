//! The objects that exist, with their owners and their latest values.

use std::collections::BTreeMap;

use wshla_api::*;

use crate::Federation;
use crate::id::{ClassId, Id, ObjectId};

/// Which objects to list.
pub struct Search<'a> {
    /// With its subclasses.
    pub class: Option<&'a str>,
    /// A part of the name, in either case of ASCII.
    pub text: &'a str,
    /// The `last` of an earlier listing. With this, nothing beyond the page is counted.
    pub after: Option<u32>,
    pub offset: usize,
    pub limit: usize,
}

pub struct Listing {
    /// How many match.
    pub total: usize,
    /// How many objects each class has, whether they match or not.
    pub classes: BTreeMap<String, usize>,
    /// In the order of their handles.
    pub objects: Vec<Object>,
    pub last: u32,
}

pub struct Object {
    pub name: String,
    pub class: String,
    pub registered_by: String,
    /// Those that have an owner or a value.
    pub attributes: Vec<Attribute>,
}

pub struct Attribute {
    pub handle: AttributeHandle,
    pub owner: Option<String>,
    pub value: Option<Vec<u8>>,
}

impl Federation {
    pub fn list_objects(&self, search: &Search<'_>) -> Result<Listing> {
        let fom = &self.model.fom;
        let mut is_wanted = vec![search.class.is_none(); fom.object_classes().len() + 1];
        if let Some(class) = search.class {
            let subtree = self.model.subtree(ClassId::of(fom.object_class_named(class)?.handle()));
            subtree.iter().for_each(|class| is_wanted[class.index()] = true);
        }
        let text = search.text.to_ascii_lowercase();
        let has_text = |id| self.objects.name(id).to_ascii_lowercase().contains(&text);
        let (mut counts, mut total, mut objects) = (vec![0; is_wanted.len()], 0, Vec::new());
        let mut last = search.after.unwrap_or(0);
        for id in self.tapped_objects(last) {
            if search.after.is_some() && objects.len() == search.limit {
                break;
            }
            let class = self.objects[id].routing.class.index();
            counts[class] += 1;
            if is_wanted[class] && (search.text.is_empty() || has_text(id)) {
                if total >= search.offset && objects.len() < search.limit {
                    objects.push(self.show_object(id));
                    last = id.0;
                }
                total += 1;
            }
        }
        let classes = fom.object_classes().iter().zip(&counts[1..]).filter(|(_, count)| **count > 0);
        let classes = classes.map(|(class, count)| (class.path().into(), *count)).collect();
        Ok(Listing { total, classes, objects, last })
    }

    pub fn object_with_name(&self, name: &str) -> Result<Object> {
        self.live_object(name).map(|id| self.show_object(id))
    }

    pub(super) fn live_object(&self, name: &str) -> Result<ObjectId> {
        let live = self.objects.named(name).find(|id| self.objects[*id].routing.is_live());
        live.ok_or_else(|| exception!(ObjectInstanceNotKnown, "there is no object {name:?}"))
    }

    fn show_object(&self, id: ObjectId) -> Object {
        let object = &self.objects[id];
        let class = self.model.class(object.routing.class);
        let values = self.latest_values(id);
        let attribute = |&handle: &AttributeHandle| {
            let bit = self.model.bit(object.routing.class, handle)?;
            let ownership = object.routing.ownerships.iter().find(|(_, held)| held.contains(bit));
            let owner = ownership.map(|(ownership, _)| self.name_of(ownership.owner).into());
            let value = values.iter().find(|(kept, _)| *kept == handle).map(|(_, value)| value.to_vec());
            (owner.is_some() || value.is_some()).then_some(Attribute { handle, owner, value })
        };
        Object {
            name: self.objects.name(id),
            class: class.path().into(),
            registered_by: self.federate_names().name(object.producer.handle()).unwrap_or("RTI").into(),
            attributes: class.attributes().iter().filter_map(attribute).collect(),
        }
    }
}
