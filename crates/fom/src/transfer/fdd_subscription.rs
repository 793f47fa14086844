//! Fetches the FOM of a running federation through the MOM, because the Federate Protocol does not send it.

use std::time::Duration;

use wshla_api::*;

use crate::{Error, Fom, Module};

/// Subscribes to the MOM attribute `HLAcurrentFDD` on a federate's behalf, and recognizes the callbacks that this
/// subscription causes, so that they can be hidden from the federate.
pub struct FddSubscription {
    pub class: ObjectClassHandle,
    pub fdd: AttributeHandle,
    pub object: Option<ObjectInstanceHandle>,
    /// Once the federate has subscribed to the class itself, nothing is hidden.
    federate_is_subscribed: bool,
    /// The attribute has come, and holds no FOM. CERTI's has the names of files.
    pub is_unusable: bool,
}

impl FddSubscription {
    pub const CLASS: &str = "HLAobjectRoot.HLAmanager.HLAfederation";
    pub const ATTRIBUTE: &str = "HLAcurrentFDD";

    /// Takes the RTI's handles for [`Self::CLASS`] and [`Self::ATTRIBUTE`].
    pub fn new(class: ObjectClassHandle, fdd: AttributeHandle) -> Self {
        Self { class, fdd, object: None, federate_is_subscribed: false, is_unusable: false }
    }

    /// The calls that make the RTI send the FOM, now and whenever it changes.
    pub fn calls(&self) -> [Call; 2] {
        let (class, attributes) = (self.class, vec![self.fdd]);
        [
            Call::SubscribeObjectClassAttributes { class, attributes: attributes.clone(), rate: None, passive: false },
            Call::RequestClassAttributeValueUpdate { class, attributes, tag: Tag::default() },
        ]
    }

    /// How long to wait for the MOM's [`Self::object`] once [`Self::calls`] have been answered. Some RTIs have the MOM's
    /// classes, and no MOM. A federate with modules of its own can go on with those, and take the FOM if it comes after all.
    pub fn discovery_timeout(has_modules: bool) -> Duration {
        Duration::from_millis(if has_modules { 250 } else { 3000 })
    }

    /// Whether the RTI has shown a MOM that can tell the FOM.
    pub fn has_mom(&self) -> bool {
        self.object.is_some() && !self.is_unusable
    }

    /// Records the federate's own subscription. Returns the MOM object if its hidden discovery must now be delivered.
    pub fn reveal(&mut self, class: ObjectClassHandle) -> Option<ObjectInstanceHandle> {
        let is_first = class == self.class && !std::mem::replace(&mut self.federate_is_subscribed, true);
        self.object.filter(|_| is_first)
    }

    /// Whether the callback came only because of the subscription to `HLAcurrentFDD`.
    #[inline]
    pub fn hides(&self, callback: &Callback) -> bool {
        match callback {
            _ if self.federate_is_subscribed => false,
            Callback::DiscoverObjectInstance { class, .. } => *class == self.class,
            Callback::ReflectAttributeValues { object, values, .. } => {
                self.object == Some(*object) && values.handles().all(|attribute| attribute == self.fdd)
            }
            Callback::AttributesInScope { object, .. } | Callback::AttributesOutOfScope { object, .. } => {
                self.object == Some(*object)
            }
            _ => false,
        }
    }

    /// The text for [`Self::load`], if the callback carries it.
    #[inline]
    pub fn fdd_in(&mut self, callback: &Callback) -> Option<String> {
        match callback {
            Callback::DiscoverObjectInstance { object, class, .. } if *class == self.class => {
                self.object = Some(*object);
                None
            }
            Callback::ReflectAttributeValues { object, values, .. } if self.object == Some(*object) => {
                let fdd = unicode::decode(values.get(self.fdd)?).filter(|text| text.contains('<'));
                self.is_unusable = fdd.is_none();
                fdd
            }
            _ => None,
        }
    }

    /// Parses a value of `HLAcurrentFDD`. The resulting handles may differ from the RTI's, so match the two by name.
    pub fn load(fdd: &str, edition: Edition) -> Result<Fom, Error> {
        Fom::new(None, edition, vec![Self::module(fdd)?])
    }

    pub fn module(fdd: &str) -> Result<Module, Error> {
        Module::from_text(Self::ATTRIBUTE, fdd)
    }
}

#[test]
fn a_mom_whose_fdd_is_no_document_counts_as_none() {
    let (class, fdd) = (ObjectClassHandle::from_number(1), AttributeHandle::from_number(2));
    let (object, producer) = (ObjectInstanceHandle::from_number(3), None);
    let cases = [
        (unicode::encode("<objectModel/>"), true),
        (unicode::encode("road.xml"), false),
        (b"\x08\0\0\0road.xml".to_vec(), false),
    ];
    for (value, has_mom) in cases {
        let mut subscription = FddSubscription::new(class, fdd);
        subscription.fdd_in(&Callback::DiscoverObjectInstance { object, class, name: "it".into(), producer });
        let reflection = Callback::ReflectAttributeValues {
            object,
            values: [(fdd, value)].into(),
            tag: Tag::default(),
            transportation: TransportationTypeHandle::RELIABLE,
            producer,
            regions: None,
            time: None,
            sent_order: OrderType::Receive,
            received_order: OrderType::Receive,
            retraction: None,
        };
        assert_eq!((subscription.fdd_in(&reflection).is_some(), subscription.has_mom()), (has_mom, has_mom));
    }
}
