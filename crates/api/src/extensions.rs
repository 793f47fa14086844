//! What a federate can ask of wshla's RTI beyond the standard, in the `additionalSettings` of `connect`. A server repeats
//! in its message the settings that it applies. `docs/federate-protocol.md` lists them.

use serde::{Deserialize, Serialize};

use crate::{AttributeHandle, Handle, LogicalTime, ObjectClassHandle, ObjectInstanceHandle, object_name};

/// The tag of a reflection which says that its attributes have no value, since their only updates were retracted.
pub const RETRACTED_TAG: &[u8] = b"wshla.retracted";

/// Parts a save's id from its label, for a federate with [`Extensions::save_ids`].
pub const SAVE_ID_SEPARATOR: char = ':';

/// The bits of a retraction handle's last four bytes that count the sender's timestamped messages.
pub const RETRACTION_COUNT_MASK: u32 = u32::MAX >> 1;

/// The setting by which a federate of the 2010 edition makes itself known, as Pitch's HLA Evolved adapters do.
pub const EVOLVED_SETTING: &str = "API.version=IEEE 1516-2010";

/// The setting for [`Extensions::unreserved_names`].
pub const UNRESERVED_NAMES: &str = "wshla.unreservedNames";

/// With this setting, a gateway whose upstream RTI cannot list a federation's members lists those that have joined
/// through the gateway.
pub const GATEWAY_MEMBERS: &str = "wshla.gatewayMembers";

/// The key under which a server that gives lazy responses states the size of the largest call that it takes.
pub const MESSAGE_BYTES: &str = "wshla.messageBytes";

const LEASED_HANDLES: &str = "wshla.leasedHandles";
const EXACT_ACKNOWLEDGEMENTS: &str = "wshla.exactAcknowledgements";
const COUNTED_RETRACTIONS: &str = "wshla.countedRetractions";
const ATTRIBUTE_DIMENSIONS: &str = "wshla.attributeDimensions";
const CURRENT_VALUES: &str = "wshla.currentValues";
const PROVIDE_VALUES: &str = "wshla.provideValues";
const KEEP_REGIONS: &str = "wshla.keepRegions";
const SAVE_IDS: &str = "wshla.saveIds";
const FOM_NAMES: &str = "wshla.fomNames";
const FOM_MODULES: &str = "wshla.fomModules";
pub const STEP: &str = "wshla.step";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extensions {
    /// The federate is sent the value of each attribute that comes into its scope.
    pub current_values: bool,
    /// The RTI answers requests for the federate's attributes in its place.
    pub provide_values: bool,
    /// The attributes that the federate acquires stay in their regions until it associates its own.
    pub keep_regions: bool,
    /// The label in `initiateFederateSave` and `initiateFederateRestore` starts with the save's id.
    pub save_ids: bool,
    /// The RTI gives its table of the FOM's names and handles on request.
    pub fom_names: bool,
    /// The RTI takes compressed modules and references to its own, and sends its modules on request.
    pub fom_modules: bool,
    /// The federate advances in steps of this length. It needs `current_values`.
    pub step: Option<LogicalTime>,
    /// The federate may register an object under a free name without reserving it.
    pub unreserved_names: bool,
    /// The federate acknowledges a callback before any call that follows it. So one that it has not acknowledged is
    /// unseen, and the request that the callback answers is still pending.
    pub exact_acknowledgements: bool,
    /// Changes nothing. An RTI that repeats it promises that a retraction handle is four bytes that name the sender, and
    /// four that count its timestamped updates, interactions and deletions within [`RETRACTION_COUNT_MASK`].
    pub counted_retractions: bool,
    /// Changes nothing. An RTI that repeats it takes a [`class_attribute`] in `getAvailableDimensionsForObjectClass`.
    pub attribute_dimensions: bool,
    /// The federate may choose the handles of its objects and regions from a [`lease`](crate::lease).
    pub leased_handles: bool,
}

/// The first byte of a [`class_attribute`].
const CLASS_ATTRIBUTE: u8 = 0xA0;

/// One handle for a class and one of its attributes, whose handles must be equally long. HLA 4's protocol has no other
/// way to ask for an attribute's dimensions, as 2010 federates do.
pub fn class_attribute(class: ObjectClassHandle, attribute: AttributeHandle) -> Option<ObjectClassHandle> {
    let class = class.number().map_or(class, ObjectClassHandle::from_number);
    let attribute = attribute.number().map_or(attribute, AttributeHandle::from_number);
    let (class, attribute) = (class.as_bytes(), attribute.as_bytes());
    Handle::from_bytes(&[&[CLASS_ATTRIBUTE][..], class, attribute].concat()).filter(|_| class.len() == attribute.len())
}

/// The inverse of [`class_attribute`].
pub fn split_class_attribute(both: ObjectClassHandle) -> Option<(ObjectClassHandle, AttributeHandle)> {
    let both = both.as_bytes().strip_prefix(&[CLASS_ATTRIBUTE]).filter(|both| both.len().is_multiple_of(2))?;
    let (class, attribute) = both.split_at(both.len() / 2);
    Handle::from_bytes(class).zip(Handle::from_bytes(attribute))
}

/// The value of one of the `key=value` settings, which are parted by lines, commas or semicolons.
pub fn setting<'a>(settings: &'a str, key: &str) -> Option<&'a str> {
    let mut settings = settings.split(['\n', ',', ';']).filter_map(|setting| setting.split_once('='));
    settings.find(|(given, _)| given.trim() == key).map(|(_, value)| value.trim())
}

impl Extensions {
    pub fn parse(settings: &str) -> Self {
        let is_on = |key| setting(settings, key) == Some("true");
        let time = |text: &str| text.parse::<i64>().map(Into::into).or(text.parse::<f64>().map(Into::into)).ok();
        Self {
            current_values: is_on(CURRENT_VALUES),
            provide_values: is_on(PROVIDE_VALUES),
            keep_regions: is_on(KEEP_REGIONS),
            save_ids: is_on(SAVE_IDS),
            fom_names: is_on(FOM_NAMES),
            fom_modules: is_on(FOM_MODULES),
            step: setting(settings, STEP).filter(|_| is_on(CURRENT_VALUES)).and_then(time),
            unreserved_names: is_on(UNRESERVED_NAMES),
            exact_acknowledgements: is_on(EXACT_ACKNOWLEDGEMENTS),
            counted_retractions: is_on(COUNTED_RETRACTIONS),
            attribute_dimensions: is_on(ATTRIBUTE_DIMENSIONS),
            leased_handles: is_on(LEASED_HANDLES),
        }
    }

    /// The name of an object that the federate has registered without one, if these extensions tell it.
    pub fn name_of(self, object: ObjectInstanceHandle) -> Option<String> {
        let number = object.number().filter(|_| self.leased_handles && self.step.is_none())?;
        Some(format!("{}{number}", object_name::PREFIX))
    }

    /// Whether the key is that of an extension which is `true` or `false`.
    pub fn is_flag(key: &str) -> bool {
        Self::default().flags().iter().any(|(flag, _)| *flag == key)
    }

    /// Those of some settings that turn an extension off.
    pub fn declined(settings: &str) -> impl Iterator<Item = String> {
        let keys = Self::default().flags().into_iter().map(|(key, _)| key);
        keys.filter(|key| setting(settings, key) == Some("false")).map(|key| format!("{key}=false"))
    }

    fn flags(self) -> [(&'static str, bool); 11] {
        [
            (CURRENT_VALUES, self.current_values),
            (PROVIDE_VALUES, self.provide_values),
            (KEEP_REGIONS, self.keep_regions),
            (SAVE_IDS, self.save_ids),
            (FOM_NAMES, self.fom_names),
            (FOM_MODULES, self.fom_modules),
            (UNRESERVED_NAMES, self.unreserved_names),
            (EXACT_ACKNOWLEDGEMENTS, self.exact_acknowledgements),
            (COUNTED_RETRACTIONS, self.counted_retractions),
            (ATTRIBUTE_DIMENSIONS, self.attribute_dimensions),
            (LEASED_HANDLES, self.leased_handles),
        ]
    }

    /// The settings that ask for these extensions.
    pub fn settings(self) -> impl Iterator<Item = String> {
        let flags = self.flags().into_iter().filter(|(_, is_on)| *is_on).map(|(key, _)| format!("{key}=true"));
        flags.chain(self.step.map(|step| format!("{STEP}={step}")))
    }
}

#[test]
fn extensions_survive_their_settings() {
    for step in [None, Some(0.1.into()), Some(1e-300.into()), Some(i64::MAX.into())] {
        let all = Extensions {
            current_values: true,
            provide_values: true,
            keep_regions: true,
            save_ids: true,
            fom_names: true,
            fom_modules: true,
            step,
            unreserved_names: true,
            exact_acknowledgements: true,
            counted_retractions: true,
            attribute_dimensions: true,
            leased_handles: true,
        };
        assert_eq!(Extensions::parse(&Vec::from_iter(all.settings()).join("; ")), all);
    }
    assert_eq!(Extensions::parse("wshla.currentValues=false,wshla.step=1"), Extensions::default());
}
