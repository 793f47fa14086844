//! Which federates regulate on one side, and whether they wait for a grant, according to the MOM.

use foldhash::HashMap;
use wshla_client::*;

use super::NAME;
use super::rti::Rti;

const CLASS: &str = "HLAobjectRoot.HLAmanager.HLAfederate";
const ATTRIBUTES: [&str; 4] = ["HLAfederateType", "HLAtimeRegulating", "HLAtimeConstrained", "HLAtimeManagerState"];

#[derive(Clone)]
struct Federate {
    is_bridge: bool,
    regulates: bool,
    is_constrained: bool,
    is_advancing: bool,
}

/// The default is empty and stays so. [`Self::follow`] gives one that tracks the MOM.
#[derive(Clone, Default)]
pub struct Regulators {
    pub class: Option<ObjectClassHandle>,
    attributes: Vec<AttributeHandle>,
    /// By their objects in the MOM.
    federates: HashMap<ObjectInstanceHandle, Federate>,
    /// How often a constrained regulator other than a bridge has started or ended an advance.
    pub moves: u64,
}

impl Regulators {
    pub async fn follow(rti: &Rti) -> Result<Self> {
        let class = rti.call_and_wait::<ObjectClassHandle>(Call::GetObjectClassHandle { name: CLASS.into() }).await?;
        let calls = ATTRIBUTES.map(|name| Call::GetAttributeHandle { class, name: name.into() });
        let attributes = rti.call_all_and_wait::<AttributeHandle>(calls.into()).await?;
        let regulators = Self { class: Some(class), attributes: attributes.clone(), ..Self::default() };
        rti.call(Call::SubscribeObjectClassAttributes { class, attributes, rate: None, passive: false }).await?;
        Ok(regulators)
    }

    #[inline]
    pub fn has(&self, object: ObjectInstanceHandle) -> bool {
        self.federates.contains_key(&object)
    }

    /// Until its values come, a federate counts as a regulator that may send at any moment.
    pub async fn add(&mut self, rti: &Rti, object: ObjectInstanceHandle) -> Result<()> {
        let unknown = Federate { is_bridge: false, regulates: true, is_constrained: false, is_advancing: false };
        self.federates.insert(object, unknown);
        let (attributes, tag) = (self.attributes.clone(), Tag::default());
        rti.call(Call::RequestInstanceAttributeValueUpdate { object, attributes, tag }).await
    }

    pub fn remove(&mut self, object: ObjectInstanceHandle) {
        self.federates.remove(&object);
    }

    pub fn update(&mut self, object: ObjectInstanceHandle, values: &AttributeValues) {
        let Some(one) = self.federates.get_mut(&object) else { return };
        if let Some(kind) = values.get(self.attributes[0]).and_then(unicode::decode) {
            one.is_bridge = kind == NAME;
        }
        let flags = [&mut one.regulates, &mut one.is_constrained, &mut one.is_advancing];
        for (flag, attribute) in flags.into_iter().zip(&self.attributes[1..]) {
            *flag = values.get(*attribute).map_or(*flag, |value| value.iter().any(|byte| *byte != 0));
        }
        self.moves += u64::from(one.regulates && one.is_constrained && !one.is_bridge);
    }

    fn regulating(&self, are_bridges: bool) -> impl Iterator<Item = &Federate> {
        self.federates.values().filter(move |one| one.regulates && one.is_bridge == are_bridges)
    }

    /// Bridges do not count.
    pub fn has_regulator(&self) -> bool {
        self.regulating(false).next().is_some()
    }

    /// Whether every regulator but the bridges waits for a grant.
    pub fn all_wait(&self) -> bool {
        self.regulating(false).all(|one| one.is_advancing)
    }

    pub fn has_other_timed_bridge(&self) -> bool {
        self.regulating(true).count() > 1
    }
}
