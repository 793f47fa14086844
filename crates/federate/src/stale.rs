//! The values that a subscriber has missed while an object was outside its region.
//!
//! The RTI's scope advisories say which attributes have come into scope. The layer requests those for which no update
//! follows, so a value that is sent at every step never comes twice.

use std::collections::BTreeMap;

use wshla_client::*;

#[derive(Default)]
pub(crate) struct StaleValues {
    pub objects: BTreeMap<ObjectInstanceHandle, StaleAttributes>,
    /// This layer has turned the advisories on, so they are no events.
    pub hides_advisories: bool,
}

#[derive(Default)]
pub(crate) struct StaleAttributes {
    pub attributes: Vec<AttributeHandle>,
    /// A grant has come since the attributes came into scope, so any update of that step has come too.
    is_overdue: bool,
}

impl StaleValues {
    /// Returns whether the callback has been dealt with.
    #[inline]
    pub fn apply(&mut self, callback: &Callback, has_region: impl FnOnce(&ObjectInstanceHandle) -> bool) -> bool {
        match callback {
            Callback::AttributesInScope { object, attributes } => {
                if has_region(object) {
                    self.objects.entry(*object).or_default().attributes.extend(attributes);
                }
                return self.hides_advisories;
            }
            Callback::AttributesOutOfScope { object, attributes } => {
                self.remove_where(object, |attribute| attributes.contains(&attribute));
                return self.hides_advisories;
            }
            Callback::ReflectAttributeValues { object, values, .. } => {
                self.remove_where(object, |attribute| values.get(attribute).is_some());
            }
            Callback::TimeAdvanceGrant { .. } => self.objects.values_mut().for_each(|stale| stale.is_overdue = true),
            _ => {}
        }
        false
    }

    #[inline]
    fn remove_where(&mut self, object: &ObjectInstanceHandle, is_fresh: impl Fn(AttributeHandle) -> bool) {
        let Some(StaleAttributes { attributes, .. }) = self.objects.get_mut(object) else { return };
        attributes.retain(|attribute| !is_fresh(*attribute));
        if attributes.is_empty() {
            self.objects.remove(object);
        }
    }

    /// Removes all stale attributes, or only the overdue ones, and gives the calls that request their values.
    pub fn requests(&mut self, all: bool) -> Vec<Call> {
        let request = |(object, StaleAttributes { attributes, .. })| Call::RequestInstanceAttributeValueUpdate {
            object,
            attributes,
            tag: Tag::default(),
        };
        self.objects.extract_if(.., |_, stale| all || stale.is_overdue).map(request).collect()
    }
}
