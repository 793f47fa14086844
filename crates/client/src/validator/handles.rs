//! The FOM's handles that look-ups have shown to be valid. A FOM only grows, so they stay valid during a membership.

use foldhash::{HashMap, HashSet};
use wshla_api::*;

#[derive(Default)]
pub struct ValidHandles {
    classes: HashMap<ObjectClassHandle, HashSet<AttributeHandle>>,
    /// Without the MOM's, since a switch can forbid subscribing to one of those.
    interactions: HashSet<InteractionClassHandle>,
    /// The handle of `HLAprivilegeToDeleteObject`, which in wshla's RTI is the same for every class.
    pub privilege: Option<AttributeHandle>,
}

impl ValidHandles {
    pub fn has_attributes(&self, class: &ObjectClassHandle, attributes: &[AttributeHandle]) -> bool {
        self.classes.get(class).is_some_and(|valid| attributes.iter().all(|attribute| valid.contains(attribute)))
    }

    pub fn has_interaction(&self, class: &InteractionClassHandle) -> bool {
        self.interactions.contains(class)
    }

    pub fn on_success(&mut self, call: &Call, reply: &Reply) {
        match (call, reply) {
            (Call::GetObjectClassHandle { .. }, Reply::ObjectClass(class)) => {
                _ = self.classes.entry(*class).or_default()
            }
            (Call::GetAttributeHandle { class, name }, Reply::Attribute(attribute)) => {
                self.classes.entry(*class).or_default().insert(*attribute);
                self.privilege = self.privilege.or((name == "HLAprivilegeToDeleteObject").then_some(*attribute));
            }
            (Call::GetInteractionClassHandle { name }, Reply::InteractionClass(class)) => {
                let is_predefined = name.rsplit('.').next().is_some_and(|last| last.starts_with("HLA"));
                self.interactions.extend((!is_predefined).then_some(*class));
            }
            _ => {}
        }
    }
}
