//! The small tables of a model: dimensions, transportations, update rates and switches.

use wshla_api::{DimensionHandle, Edition, RangeBounds, TransportationTypeHandle};

use crate::tree::{Name, Source};

/// An optional property, with the element that first stated it.
#[derive(Clone, Debug)]
pub(crate) struct Stated<T>(pub Option<(T, Source)>);

impl<T> Default for Stated<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy> Stated<T> {
    #[inline]
    pub fn get(&self) -> Option<T> {
        self.0.as_ref().map(|(value, _)| *value)
    }
}

/// Which editions have something. Only parts of the standard MIMs can be missing from an edition.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Editions([bool; 2]);

impl Editions {
    pub fn has(self, edition: Edition) -> bool {
        self.0[edition as usize]
    }

    /// Records that `module` defines it. Something new in a user's module is in both editions. Repeating a part of one
    /// edition's MIM does not add it to the other edition.
    pub fn add_definition(&mut self, module: &crate::Module) {
        if module.is_built_in() {
            self.0[module.edition() as usize] = true;
        } else if self.0 == [false; 2] {
            self.0 = [true; 2];
        }
    }
}

/// An axis along which regions are laid out.
#[derive(Clone, Debug)]
pub struct Dimension {
    pub(crate) handle: DimensionHandle,
    pub(crate) name: Name,
    pub(crate) upper_bound: Stated<u32>,
    pub(crate) default_range: Stated<Option<RangeBounds>>,
    pub(crate) editions: Editions,
    pub(crate) source: Source,
}

impl Dimension {
    pub fn handle(&self) -> DimensionHandle {
        self.handle
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// If the FOM gives none, 2^31 - 1, which every language binding can hold.
    pub fn upper_bound(&self) -> u32 {
        self.upper_bound.get().unwrap_or(i32::MAX as u32)
    }

    /// The range of a region that leaves this dimension out. `None` means Excluded.
    pub fn default_range(&self) -> Option<RangeBounds> {
        self.default_range.get().flatten()
    }

    pub fn in_edition(&self, edition: Edition) -> bool {
        self.editions.has(edition)
    }
}

/// A way of carrying messages.
#[derive(Clone, Debug)]
pub struct Transportation {
    pub(crate) handle: TransportationTypeHandle,
    pub(crate) name: Name,
    pub(crate) reliable: Stated<bool>,
    pub(crate) source: Source,
}

impl Transportation {
    pub fn handle(&self) -> TransportationTypeHandle {
        self.handle
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// True unless the FOM says otherwise.
    pub fn is_reliable(&self) -> bool {
        self.reliable.get().unwrap_or(true)
    }
}

/// A rate that a subscriber can ask for by name.
#[derive(Clone, Debug)]
pub struct UpdateRate {
    pub(crate) name: Name,
    pub(crate) rate: Stated<f64>,
    pub(crate) source: Source,
}

impl UpdateRate {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The most updates a second. Zero means no limit.
    pub fn rate(&self) -> f64 {
        self.rate.get().unwrap_or(0.0)
    }
}

macro_rules! switches {
    ($($switch:ident $name:literal,)*) => {
        /// An on/off switch of the switches table.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Switch { $($switch,)* }

        impl Switch {
            /// Every switch, in the order of the schemas.
            pub const ALL: &[Self] = &[$(Self::$switch,)*];

            /// Its element's name in a FOM.
            pub fn name(self) -> &'static str {
                match self { $(Self::$switch => $name,)* }
            }
        }
    };
}

switches! {
    AutoProvide "autoProvide",
    ConveyRegionDesignatorSets "conveyRegionDesignatorSets",
    ConveyProducingFederate "conveyProducingFederate",
    AttributeScopeAdvisory "attributeScopeAdvisory",
    AttributeRelevanceAdvisory "attributeRelevanceAdvisory",
    ObjectClassRelevanceAdvisory "objectClassRelevanceAdvisory",
    InteractionRelevanceAdvisory "interactionRelevanceAdvisory",
    ServiceReporting "serviceReporting",
    ExceptionReporting "exceptionReporting",
    DelaySubscriptionEvaluation "delaySubscriptionEvaluation",
    NonRegulatedGrant "nonRegulatedGrant",
    AllowRelaxedDdm "allowRelaxedDDM",
    AdvisoriesUseKnownClass "advisoriesUseKnownClass",
    SendServiceReportsToFile "sendServiceReportsToFile",
}

impl Switch {
    pub fn in_edition(self, edition: Edition) -> bool {
        match self {
            Self::ConveyProducingFederate => edition == Edition::Evolved,
            Self::NonRegulatedGrant
            | Self::AllowRelaxedDdm
            | Self::AdvisoriesUseKnownClass
            | Self::SendServiceReportsToFile => edition == Edition::Hla4,
            _ => true,
        }
    }
}
