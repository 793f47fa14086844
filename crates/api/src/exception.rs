//! The exceptions of both editions, under their 2025 names.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Edition;

pub type Result<T, E = Exception> = std::result::Result<T, E>;

/// Why the RTI refused a call: a standard exception, and a sentence that names the thing, the cause and the remedy.
#[derive(Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[error("{}: {}", self.kind().name(), self.message())]
pub struct Exception(Box<(ExceptionKind, String)>);

/// Makes an [`Exception`] from its kind and a format string.
#[macro_export]
macro_rules! exception {
    ($kind:ident, $($message:tt)+) => { $crate::Exception::new($crate::ExceptionKind::$kind, format!($($message)+)) };
}

impl Exception {
    #[cold]
    pub fn new(kind: ExceptionKind, message: impl Into<String>) -> Self {
        Self(Box::new((kind, message.into())))
    }

    pub fn kind(&self) -> ExceptionKind {
        self.0.0
    }

    pub fn message(&self) -> &str {
        &self.0.1
    }
}

impl fmt::Debug for Exception {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl ExceptionKind {
    /// The name that a federate of this edition knows. Where 2010 lacks the exception, it is the nearest that 2010 has.
    pub fn name_in(self, edition: Edition) -> &'static str {
        match (edition, self) {
            (Edition::Evolved, Self::CouldNotOpenFom) => "CouldNotOpenFDD",
            (Edition::Evolved, Self::ErrorReadingFom | Self::InvalidFom) => "ErrorReadingFDD",
            (Edition::Evolved, Self::InconsistentFom) => "InconsistentFDD",
            (Edition::Evolved, Self::InvalidTransportationTypeHandle) => "InvalidTransportationType",
            (Edition::Evolved, Self::InvalidMim) => Self::ErrorReadingMim.name(),
            (Edition::Evolved, Self::Unauthorized | Self::InvalidCredentials) => Self::ConnectionFailed.name(),
            _ => self.name(),
        }
    }

    /// The exception with this name in either edition.
    pub fn named(name: &str) -> Option<Self> {
        let find = |edition| Self::ALL.iter().copied().find(|kind| kind.name_in(edition) == name);
        find(Edition::Hla4).or_else(|| find(Edition::Evolved))
    }
}

macro_rules! exceptions {
    ($($kind:ident $(= $spelt:literal)?,)*) => {
        /// A standard exception.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum ExceptionKind { $($kind,)* }

        impl ExceptionKind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            /// The name in the 2025 API.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => [$($spelt,)? stringify!($kind)][0],)* }
            }
        }
    };
}

exceptions! {
    AlreadyConnected, AsynchronousDeliveryAlreadyDisabled, AsynchronousDeliveryAlreadyEnabled,
    AttributeAcquisitionWasNotRequested, AttributeAlreadyBeingAcquired, AttributeAlreadyBeingChanged,
    AttributeAlreadyBeingDivested, AttributeAlreadyOwned, AttributeDivestitureWasNotRequested, AttributeNotDefined,
    AttributeNotOwned, AttributeNotPublished, AttributeRelevanceAdvisorySwitchIsOff,
    AttributeRelevanceAdvisorySwitchIsOn, AttributeScopeAdvisorySwitchIsOff, AttributeScopeAdvisorySwitchIsOn,
    CallNotAllowedFromWithinCallback, ConnectionFailed, CouldNotCreateLogicalTimeFactory, CouldNotDecode,
    CouldNotEncode, CouldNotOpenFom = "CouldNotOpenFOM", CouldNotOpenMim = "CouldNotOpenMIM", DeletePrivilegeNotHeld,
    DesignatorIsHlaStandardMim = "DesignatorIsHLAstandardMIM", ErrorReadingFom = "ErrorReadingFOM",
    ErrorReadingMim = "ErrorReadingMIM", FederateAlreadyExecutionMember, FederateHandleNotKnown,
    FederateHasNotBegunSave, FederateInternalError, FederateIsExecutionMember, FederateNameAlreadyInUse,
    FederateNotExecutionMember, FederateOwnsAttributes, FederatesCurrentlyJoined,
    FederateServiceInvocationsAreBeingReportedViaMom = "FederateServiceInvocationsAreBeingReportedViaMOM",
    FederateUnableToUseTime, FederationExecutionAlreadyExists, FederationExecutionDoesNotExist, IllegalName,
    IllegalTimeArithmetic, InconsistentFom = "InconsistentFOM", InteractionClassAlreadyBeingChanged,
    InteractionClassNotDefined, InteractionClassNotPublished, InteractionParameterNotDefined,
    InteractionRelevanceAdvisorySwitchIsOff, InteractionRelevanceAdvisorySwitchIsOn, InTimeAdvancingState,
    InvalidAttributeHandle, InvalidCredentials, InvalidDimensionHandle, InvalidFederateHandle,
    InvalidFom = "InvalidFOM", InvalidInteractionClassHandle, InvalidLocalSettingsDesignator, InvalidLogicalTime,
    InvalidLogicalTimeInterval, InvalidLookahead, InvalidMessageRetractionHandle, InvalidMim = "InvalidMIM",
    InvalidObjectClassHandle, InvalidObjectInstanceHandle, InvalidOrderName, InvalidOrderType, InvalidParameterHandle,
    InvalidRangeBound, InvalidRegion, InvalidRegionContext, InvalidResignAction, InvalidServiceGroup,
    InvalidTransportationName, InvalidTransportationTypeHandle, InvalidUpdateRateDesignator, LogicalTimeAlreadyPassed,
    MessageCanNoLongerBeRetracted, NameNotFound, NameSetWasEmpty, NoAcquisitionPending, NotConnected,
    ObjectClassNotDefined, ObjectClassNotPublished, ObjectClassRelevanceAdvisorySwitchIsOff,
    ObjectClassRelevanceAdvisorySwitchIsOn, ObjectInstanceNameInUse, ObjectInstanceNameNotReserved,
    ObjectInstanceNotKnown, OwnershipAcquisitionPending, RegionDoesNotContainSpecifiedDimension,
    RegionInUseForUpdateOrSubscription, RegionNotCreatedByThisFederate, ReportServiceInvocationsAreSubscribed,
    RequestForTimeConstrainedPending, RequestForTimeRegulationPending, RestoreInProgress, RestoreNotInProgress,
    RestoreNotRequested, RtiInternalError = "RTIinternalError", SaveInProgress, SaveNotInitiated, SaveNotInProgress,
    SynchronizationPointLabelNotAnnounced, TimeConstrainedAlreadyEnabled, TimeConstrainedIsNotEnabled,
    TimeRegulationAlreadyEnabled, TimeRegulationIsNotEnabled, Unauthorized, UnsupportedCallbackModel,
}
