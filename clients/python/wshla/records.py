"""What services take and return. `clients/generate` writes this file from the service catalogue."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from wshla._native import AttributeHandle, DimensionHandle, FederateHandle, RegionHandle

OrderType: TypeAlias = Literal["Receive", "TimeStamp"]
ResignAction: TypeAlias = Literal[
    "UnconditionallyDivestAttributes",
    "DeleteObjects",
    "CancelPendingOwnershipAcquisitions",
    "DeleteObjectsThenDivest",
    "CancelThenDeleteThenDivest",
    "NoAction",
]
ServiceGroup: TypeAlias = Literal[
    "FederationManagement",
    "DeclarationManagement",
    "ObjectManagement",
    "OwnershipManagement",
    "TimeManagement",
    "DataDistributionManagement",
    "SupportServices",
]
SynchronizationPointFailureReason: TypeAlias = Literal[
    "SynchronizationPointLabelNotUnique", "SynchronizationSetMemberNotJoined"
]
SaveFailureReason: TypeAlias = Literal[
    "RTIUnableToSave",
    "FederateReportedFailureDuringSave",
    "FederateResignedDuringSave",
    "RTIDetectedFailureDuringSave",
    "SaveTimeCannotBeHonored",
    "SaveAborted",
]
RestoreFailureReason: TypeAlias = Literal[
    "RTIUnableToRestore",
    "FederateReportedFailureDuringRestore",
    "FederateResignedDuringRestore",
    "RTIDetectedFailureDuringRestore",
    "RestoreAborted",
]
SaveStatus: TypeAlias = Literal[
    "NoSaveInProgress", "FederateInstructedToSave", "FederateSaving", "FederateWaitingForFederationToSave"
]
RestoreStatus: TypeAlias = Literal[
    "NoRestoreInProgress",
    "FederateRestoreRequestPending",
    "FederateWaitingForRestoreToBegin",
    "FederatePreparedToRestore",
    "FederateRestoring",
    "FederateWaitingForFederationToRestore",
]
SettingsResult: TypeAlias = Literal["Ignored", "FailedToParse", "Applied"]


@dataclass(frozen=True, slots=True)
class RtiConfiguration:
    name: str = ""
    address: str = ""
    settings: str = ""


@dataclass(frozen=True, slots=True)
class ConfigurationResult:
    configuration_used: bool
    address_used: bool
    settings: SettingsResult
    message: str


@dataclass(frozen=True, slots=True)
class Credentials:
    kind: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Joined:
    federate: FederateHandle
    time_type: str


@dataclass(frozen=True, slots=True)
class FederationInfo:
    name: str
    time_implementation: str


@dataclass(frozen=True, slots=True)
class MemberInfo:
    name: str
    federate_type: str


@dataclass(frozen=True, slots=True)
class FederateSaveStatus:
    federate: FederateHandle
    status: SaveStatus


@dataclass(frozen=True, slots=True)
class FederateRestoreStatus:
    before: FederateHandle
    after: FederateHandle
    status: RestoreStatus


@dataclass(frozen=True, slots=True)
class RangeBounds:
    lower: int
    upper: int


@dataclass(frozen=True, slots=True)
class DimensionRange:
    dimension: DimensionHandle
    bounds: RangeBounds


@dataclass(frozen=True, slots=True)
class AttributeRegions:
    attributes: Iterable[AttributeHandle | str]
    regions: Iterable[RegionHandle]
