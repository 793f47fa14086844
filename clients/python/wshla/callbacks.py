"""Every callback. `clients/generate` writes this file from the service catalogue."""

from dataclasses import dataclass

from wshla._native import (
    AttributeHandle,
    FederateHandle,
    InteractionClassHandle,
    MessageRetractionHandle,
    ObjectClassHandle,
    ObjectInstanceHandle,
    ParameterHandle,
    TransportationTypeHandle,
)
from wshla._types import Time
from wshla.records import (
    DimensionRange,
    FederateRestoreStatus,
    FederateSaveStatus,
    FederationInfo,
    MemberInfo,
    OrderType,
    RestoreFailureReason,
    SaveFailureReason,
    SynchronizationPointFailureReason,
)


class Callback:
    """What the RTI tells a federate."""

    __slots__ = ()


@dataclass(slots=True)
class ConnectionLost(Callback):
    """The session is over, and the federate is no longer connected."""

    reason: str


@dataclass(slots=True)
class ReportFederationExecutions(Callback):
    """Lists the federations."""

    federations: list[FederationInfo]


@dataclass(slots=True)
class ReportFederationExecutionMembers(Callback):
    """Lists a federation's members."""

    federation: str
    members: list[MemberInfo]


@dataclass(slots=True)
class ReportFederationExecutionDoesNotExist(Callback):
    """The federation whose members were asked for does not exist."""

    federation: str


@dataclass(slots=True)
class FederateResigned(Callback):
    """The RTI has resigned this federate, which stays connected."""

    reason: str


@dataclass(slots=True)
class SynchronizationPointRegistrationSucceeded(Callback):
    """The point that this federate asked for is registered."""

    label: str


@dataclass(slots=True)
class SynchronizationPointRegistrationFailed(Callback):
    """The point that this federate asked for is not registered."""

    label: str
    reason: SynchronizationPointFailureReason


@dataclass(slots=True)
class AnnounceSynchronizationPoint(Callback):
    """This federate is to achieve a point."""

    label: str
    tag: bytes


@dataclass(slots=True)
class FederationSynchronized(Callback):
    """Every federate of a point has achieved it, those listed without success."""

    label: str
    failed: list[FederateHandle]


@dataclass(slots=True)
class InitiateFederateSave(Callback):
    """This federate is to save its state."""

    label: str
    time: Time | None


@dataclass(slots=True)
class FederationSaved(Callback):
    """The save succeeded."""


@dataclass(slots=True)
class FederationNotSaved(Callback):
    """The save failed."""

    reason: SaveFailureReason


@dataclass(slots=True)
class FederationSaveStatusResponse(Callback):
    """Lists how far each federate has come in the save."""

    statuses: list[FederateSaveStatus]


@dataclass(slots=True)
class RequestFederationRestoreSucceeded(Callback):
    """The restore that this federate asked for will start."""

    label: str


@dataclass(slots=True)
class RequestFederationRestoreFailed(Callback):
    """The restore that this federate asked for cannot start."""

    label: str


@dataclass(slots=True)
class FederationRestoreBegun(Callback):
    """A restore has started."""


@dataclass(slots=True)
class InitiateFederateRestore(Callback):
    """This federate is to restore its state, and takes a saved federate's name and handle."""

    label: str
    name: str
    federate: FederateHandle


@dataclass(slots=True)
class FederationRestored(Callback):
    """The restore succeeded."""


@dataclass(slots=True)
class FederationNotRestored(Callback):
    """The restore failed."""

    reason: RestoreFailureReason


@dataclass(slots=True)
class FederationRestoreStatusResponse(Callback):
    """Lists how far each federate has come in the restore."""

    statuses: list[FederateRestoreStatus]


@dataclass(slots=True)
class StartRegistrationForObjectClass(Callback):
    """Another federate wants objects of a published class."""

    class_: ObjectClassHandle


@dataclass(slots=True)
class StopRegistrationForObjectClass(Callback):
    """Nobody wants objects of a published class any longer."""

    class_: ObjectClassHandle


@dataclass(slots=True)
class TurnInteractionsOn(Callback):
    """Another federate wants interactions of a published class."""

    class_: InteractionClassHandle


@dataclass(slots=True)
class TurnInteractionsOff(Callback):
    """Nobody wants interactions of a published class any longer."""

    class_: InteractionClassHandle


@dataclass(slots=True)
class ObjectInstanceNameReservationSucceeded(Callback):
    """This federate holds the name."""

    name: str


@dataclass(slots=True)
class ObjectInstanceNameReservationFailed(Callback):
    """The name is taken."""

    name: str


@dataclass(slots=True)
class MultipleObjectInstanceNameReservationSucceeded(Callback):
    """This federate holds these names."""

    names: list[str]


@dataclass(slots=True)
class MultipleObjectInstanceNameReservationFailed(Callback):
    """This federate did not get these names."""

    names: list[str]


@dataclass(slots=True)
class DiscoverObjectInstance(Callback):
    """An object of a subscribed class exists."""

    object: ObjectInstanceHandle
    class_: ObjectClassHandle
    name: str
    producer: FederateHandle | None


@dataclass(slots=True)
class ReflectAttributeValues(Callback):
    """Attributes of a known object have new values."""

    object: ObjectInstanceHandle
    values: dict[AttributeHandle, bytes]
    tag: bytes
    transportation: TransportationTypeHandle
    producer: FederateHandle | None
    regions: list[list[DimensionRange]] | None
    time: Time | None
    sent_order: OrderType
    received_order: OrderType
    retraction: MessageRetractionHandle | None


@dataclass(slots=True)
class ReceiveInteraction(Callback):
    """An interaction of a subscribed class was sent."""

    class_: InteractionClassHandle
    values: dict[ParameterHandle, bytes]
    tag: bytes
    transportation: TransportationTypeHandle
    producer: FederateHandle | None
    regions: list[list[DimensionRange]] | None
    time: Time | None
    sent_order: OrderType
    received_order: OrderType
    retraction: MessageRetractionHandle | None


@dataclass(slots=True)
class ReceiveDirectedInteraction(Callback):
    """An interaction was aimed at a known object."""

    class_: InteractionClassHandle
    object: ObjectInstanceHandle
    values: dict[ParameterHandle, bytes]
    tag: bytes
    transportation: TransportationTypeHandle
    producer: FederateHandle | None
    time: Time | None
    sent_order: OrderType
    received_order: OrderType
    retraction: MessageRetractionHandle | None


@dataclass(slots=True)
class RemoveObjectInstance(Callback):
    """A known object was deleted."""

    object: ObjectInstanceHandle
    tag: bytes
    producer: FederateHandle | None
    time: Time | None
    sent_order: OrderType
    received_order: OrderType
    retraction: MessageRetractionHandle | None


@dataclass(slots=True)
class AttributesInScope(Callback):
    """Updates of these attributes now reach this federate."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]


@dataclass(slots=True)
class AttributesOutOfScope(Callback):
    """Updates of these attributes no longer reach this federate."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]


@dataclass(slots=True)
class ProvideAttributeValueUpdate(Callback):
    """Another federate asks for the values of owned attributes."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]
    tag: bytes


@dataclass(slots=True)
class TurnUpdatesOnForObjectInstance(Callback):
    """Another federate wants updates of owned attributes, at most at a named rate."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]
    rate: str | None


@dataclass(slots=True)
class TurnUpdatesOffForObjectInstance(Callback):
    """Nobody wants updates of these owned attributes any longer."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]


@dataclass(slots=True)
class ConfirmAttributeTransportationTypeChange(Callback):
    """Attributes now travel as was asked."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]
    transportation: TransportationTypeHandle


@dataclass(slots=True)
class ReportAttributeTransportationType(Callback):
    """Tells how an attribute travels."""

    object: ObjectInstanceHandle
    attribute: AttributeHandle
    transportation: TransportationTypeHandle


@dataclass(slots=True)
class ConfirmInteractionTransportationTypeChange(Callback):
    """Interactions now travel as was asked."""

    class_: InteractionClassHandle
    transportation: TransportationTypeHandle


@dataclass(slots=True)
class ReportInteractionTransportationType(Callback):
    """Tells how a federate's interactions of a class travel."""

    federate: FederateHandle
    class_: InteractionClassHandle
    transportation: TransportationTypeHandle


@dataclass(slots=True)
class RequestAttributeOwnershipAssumption(Callback):
    """Attributes are on offer."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]
    tag: bytes


@dataclass(slots=True)
class RequestDivestitureConfirmation(Callback):
    """Offered attributes have a taker."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]
    tag: bytes


@dataclass(slots=True)
class AttributeOwnershipAcquisitionNotification(Callback):
    """This federate now owns these attributes."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]
    tag: bytes


@dataclass(slots=True)
class AttributeOwnershipUnavailable(Callback):
    """This federate does not get these attributes."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]
    tag: bytes


@dataclass(slots=True)
class RequestAttributeOwnershipRelease(Callback):
    """Another federate asks for owned attributes."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]
    tag: bytes


@dataclass(slots=True)
class ConfirmAttributeOwnershipAcquisitionCancellation(Callback):
    """The request for these attributes is cancelled."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]


@dataclass(slots=True)
class InformAttributeOwnership(Callback):
    """Tells which federate owns attributes."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]
    federate: FederateHandle


@dataclass(slots=True)
class AttributeIsNotOwned(Callback):
    """Nobody owns these attributes."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]


@dataclass(slots=True)
class AttributeIsOwnedByRti(Callback):
    """The RTI owns these attributes."""

    object: ObjectInstanceHandle
    attributes: list[AttributeHandle]


@dataclass(slots=True)
class TimeRegulationEnabled(Callback):
    """This federate now regulates, and stands at this time."""

    time: Time


@dataclass(slots=True)
class TimeConstrainedEnabled(Callback):
    """This federate is now constrained, and stands at this time."""

    time: Time


@dataclass(slots=True)
class FlushQueueGrant(Callback):
    """Ends `flushQueueRequest`. No later request may lie below the optimistic time."""

    time: Time
    optimistic_time: Time


@dataclass(slots=True)
class TimeAdvanceGrant(Callback):
    """Ends an advance: this federate stands at this time."""

    time: Time


@dataclass(slots=True)
class RequestRetraction(Callback):
    """A message that this federate has received was taken back."""

    retraction: MessageRetractionHandle
