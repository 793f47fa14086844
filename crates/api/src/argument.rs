//! The enumerations and records that services take and return.

use std::fmt;

use bytes::Bytes;
use serde::{Deserialize, Serialize};

use crate::{
    AttributeHandle, DimensionHandle, ExceptionKind, FederateHandle, LogicalTime, MessageRetractionHandle,
    RegionHandle, TimeType, unicode,
};

/// An edition of IEEE 1516. Each federate and each FOM module has its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Edition {
    /// IEEE 1516-2010.
    Evolved,
    /// IEEE 1516-2025.
    #[default]
    Hla4,
}

/// Implemented by every enumeration of the standard.
pub trait Enumeration: Copy + PartialEq + 'static {
    /// The type's name.
    const NAME: &'static str;
    /// Every value, at the position that is its number in the Federate Protocol.
    const ALL: &'static [Self];
    /// The exception for a name or number that is none of the values.
    const INVALID: ExceptionKind;

    /// The value's name in SOAP and JSON.
    fn name(self) -> &'static str;

    fn number(self) -> usize;

    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.name() == name)
    }
}

macro_rules! enumerations {
    ($($(#[$doc:meta])* $name:ident else $invalid:ident { $($value:ident $(= $spelt:literal)?),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $name { $($value),* }

        impl Enumeration for $name {
            const NAME: &'static str = stringify!($name);
            const ALL: &'static [Self] = &[$(Self::$value),*];
            const INVALID: ExceptionKind = ExceptionKind::$invalid;

            fn name(self) -> &'static str {
                match self { $(Self::$value => [$($spelt,)? stringify!($value)][0]),* }
            }

            #[inline]
            fn number(self) -> usize {
                self as usize
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }
    )*};
}

enumerations! {
    /// Whether a message is delivered as it arrives, or in the order of timestamps.
    OrderType else InvalidOrderType { Receive, Timestamp = "TimeStamp" }
    /// What happens to a federate's objects, attributes and acquisitions when it resigns.
    ResignAction else InvalidResignAction {
        UnconditionallyDivestAttributes, DeleteObjects, CancelPendingOwnershipAcquisitions, DeleteObjectsThenDivest,
        CancelThenDeleteThenDivest, NoAction,
    }
    /// A chapter of the standard's services.
    ServiceGroup else InvalidServiceGroup {
        FederationManagement, DeclarationManagement, ObjectManagement, OwnershipManagement, TimeManagement,
        DataDistributionManagement, SupportServices,
    }
    /// Why a synchronization point was not registered.
    SynchronizationPointFailureReason else RtiInternalError {
        SynchronizationPointLabelNotUnique, SynchronizationSetMemberNotJoined,
    }
    /// Why a save failed.
    SaveFailureReason else RtiInternalError {
        RtiUnableToSave = "RTIUnableToSave", FederateReportedFailureDuringSave, FederateResignedDuringSave,
        RtiDetectedFailureDuringSave = "RTIDetectedFailureDuringSave", SaveTimeCannotBeHonored, SaveAborted,
    }
    /// Why a restore failed.
    RestoreFailureReason else RtiInternalError {
        RtiUnableToRestore = "RTIUnableToRestore", FederateReportedFailureDuringRestore, FederateResignedDuringRestore,
        RtiDetectedFailureDuringRestore = "RTIDetectedFailureDuringRestore", RestoreAborted,
    }
    /// How far a federate has come in a save.
    SaveStatus else RtiInternalError {
        NoSaveInProgress, FederateInstructedToSave, FederateSaving, FederateWaitingForFederationToSave,
    }
    /// How far a federate has come in a restore.
    RestoreStatus else RtiInternalError {
        NoRestoreInProgress, FederateRestoreRequestPending, FederateWaitingForRestoreToBegin, FederatePreparedToRestore,
        FederateRestoring, FederateWaitingForFederationToRestore,
    }
    /// Whether the RTI used the additional settings given to `connect`.
    SettingsResult else RtiInternalError { Ignored, FailedToParse, Applied }
}

/// The settings given to `connect`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RtiConfiguration {
    pub name: String,
    pub address: String,
    /// `key=value` entries, one a line.
    pub settings: String,
}

/// What the RTI did with an [`RtiConfiguration`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ConfigurationResult {
    pub configuration_used: bool,
    pub address_used: bool,
    pub settings: SettingsResult,
    pub message: String,
}

/// Proof of who a federate is.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Credentials {
    /// Such as `HLAplainTextPassword`.
    pub kind: String,
    pub data: Bytes,
}

impl Credentials {
    const PASSWORD: &str = "HLAplainTextPassword";

    /// The standard's password, which is an `HLAunicodeString`.
    pub fn password(text: &str) -> Self {
        Self { kind: Self::PASSWORD.into(), data: unicode::encode(text).into() }
    }

    /// The secret as text. Data that is no `HLAunicodeString` is taken as UTF-8.
    pub fn secret(&self) -> String {
        let whole = unicode::split(&self.data).filter(|(_, rest)| rest.iter().all(|&byte| byte == 0));
        whole.map_or_else(|| String::from_utf8_lossy(&self.data).into(), |(text, _)| text)
    }
}

impl fmt::Debug for Credentials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Credentials").field("kind", &self.kind).finish_non_exhaustive()
    }
}

/// A FOM module, as a federate hands it to the RTI.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FomModule {
    /// The module's own bytes, with a name for error messages.
    File { name: String, content: Bytes },
    /// A ZIP archive that holds the module.
    Zipped(Bytes),
    /// A name that the RTI resolves, or a `data:` URL.
    Designator(String),
}

impl Default for FomModule {
    fn default() -> Self {
        Self::Designator(String::new())
    }
}

/// The result of a join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Joined {
    pub federate: FederateHandle,
    pub time_type: TimeType,
}

/// The result of a send: a handle if anything was sent in timestamp order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Retraction(pub Option<MessageRetractionHandle>);

/// The result of `queryGALT` and `queryLITS`: a time, unless it is undefined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TimeQuery(pub Option<LogicalTime>);

/// A federation execution in a listing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FederationInfo {
    pub name: String,
    pub time_implementation: String,
}

/// A joined federate in a listing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MemberInfo {
    pub name: String,
    pub federate_type: String,
}

/// One federate's progress in a save.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FederateSaveStatus {
    pub federate: FederateHandle,
    pub status: SaveStatus,
}

/// One federate's progress in a restore.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FederateRestoreStatus {
    pub before: FederateHandle,
    /// Empty until the federate has been matched to a saved one.
    pub after: FederateHandle,
    pub status: RestoreStatus,
}

/// The range `lower..upper` of one dimension.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RangeBounds {
    pub lower: u32,
    pub upper: u32,
}

/// One range of a [`ConveyedRegion`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DimensionRange {
    pub dimension: DimensionHandle,
    pub bounds: RangeBounds,
}

/// A region that a message was sent with, as it was at that moment.
pub type ConveyedRegion = Vec<DimensionRange>;

/// Some attributes, and the regions that go with each of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AttributeRegions {
    pub attributes: Vec<AttributeHandle>,
    pub regions: Vec<RegionHandle>,
}
