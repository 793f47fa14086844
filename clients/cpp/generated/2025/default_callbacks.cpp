// Written by clients/generate. Do not edit.

#include <RTI/NullFederateAmbassador.h>

namespace rti1516_2025 {

FederateAmbassador::FederateAmbassador() = default;
FederateAmbassador::~FederateAmbassador() noexcept = default;

NullFederateAmbassador::NullFederateAmbassador() = default;
NullFederateAmbassador::~NullFederateAmbassador() noexcept = default;

void NullFederateAmbassador::connectionLost(std::wstring const&) {}
void NullFederateAmbassador::reportFederationExecutions(FederationExecutionInformationVector const&) {}
void NullFederateAmbassador::reportFederationExecutionMembers(
    std::wstring const&,
    FederationExecutionMemberInformationVector const&) {}
void NullFederateAmbassador::reportFederationExecutionDoesNotExist(std::wstring const&) {}
void NullFederateAmbassador::federateResigned(std::wstring const&) {}
void NullFederateAmbassador::synchronizationPointRegistrationSucceeded(std::wstring const&) {}
void NullFederateAmbassador::synchronizationPointRegistrationFailed(
    std::wstring const&,
    SynchronizationPointFailureReason) {}
void NullFederateAmbassador::announceSynchronizationPoint(std::wstring const&, VariableLengthData const&) {}
void NullFederateAmbassador::federationSynchronized(std::wstring const&, FederateHandleSet const&) {}
void NullFederateAmbassador::initiateFederateSave(std::wstring const&) {}
void NullFederateAmbassador::initiateFederateSave(std::wstring const&, LogicalTime const&) {}
void NullFederateAmbassador::federationSaved() {}
void NullFederateAmbassador::federationNotSaved(SaveFailureReason) {}
void NullFederateAmbassador::federationSaveStatusResponse(FederateHandleSaveStatusPairVector const&) {}
void NullFederateAmbassador::requestFederationRestoreSucceeded(std::wstring const&) {}
void NullFederateAmbassador::requestFederationRestoreFailed(std::wstring const&) {}
void NullFederateAmbassador::federationRestoreBegun() {}
void NullFederateAmbassador::initiateFederateRestore(std::wstring const&, std::wstring const&, FederateHandle const&) {}
void NullFederateAmbassador::federationRestored() {}
void NullFederateAmbassador::federationNotRestored(RestoreFailureReason) {}
void NullFederateAmbassador::federationRestoreStatusResponse(FederateRestoreStatusVector const&) {}
void NullFederateAmbassador::startRegistrationForObjectClass(ObjectClassHandle const&) {}
void NullFederateAmbassador::stopRegistrationForObjectClass(ObjectClassHandle const&) {}
void NullFederateAmbassador::turnInteractionsOn(InteractionClassHandle const&) {}
void NullFederateAmbassador::turnInteractionsOff(InteractionClassHandle const&) {}
void NullFederateAmbassador::objectInstanceNameReservationSucceeded(std::wstring const&) {}
void NullFederateAmbassador::objectInstanceNameReservationFailed(std::wstring const&) {}
void NullFederateAmbassador::multipleObjectInstanceNameReservationSucceeded(std::set<std::wstring> const&) {}
void NullFederateAmbassador::multipleObjectInstanceNameReservationFailed(std::set<std::wstring> const&) {}
void NullFederateAmbassador::discoverObjectInstance(
    ObjectInstanceHandle const&,
    ObjectClassHandle const&,
    std::wstring const&,
    FederateHandle const&) {}
void NullFederateAmbassador::reflectAttributeValues(
    ObjectInstanceHandle const&,
    AttributeHandleValueMap const&,
    VariableLengthData const&,
    TransportationTypeHandle const&,
    FederateHandle const&,
    RegionHandleSet const*) {}
void NullFederateAmbassador::reflectAttributeValues(
    ObjectInstanceHandle const&,
    AttributeHandleValueMap const&,
    VariableLengthData const&,
    TransportationTypeHandle const&,
    FederateHandle const&,
    RegionHandleSet const*,
    LogicalTime const&,
    OrderType,
    OrderType,
    MessageRetractionHandle const*) {}
void NullFederateAmbassador::receiveInteraction(
    InteractionClassHandle const&,
    ParameterHandleValueMap const&,
    VariableLengthData const&,
    TransportationTypeHandle const&,
    FederateHandle const&,
    RegionHandleSet const*) {}
void NullFederateAmbassador::receiveInteraction(
    InteractionClassHandle const&,
    ParameterHandleValueMap const&,
    VariableLengthData const&,
    TransportationTypeHandle const&,
    FederateHandle const&,
    RegionHandleSet const*,
    LogicalTime const&,
    OrderType,
    OrderType,
    MessageRetractionHandle const*) {}
void NullFederateAmbassador::receiveDirectedInteraction(
    InteractionClassHandle const&,
    ObjectInstanceHandle const&,
    ParameterHandleValueMap const&,
    VariableLengthData const&,
    TransportationTypeHandle const&,
    FederateHandle const&) {}
void NullFederateAmbassador::receiveDirectedInteraction(
    InteractionClassHandle const&,
    ObjectInstanceHandle const&,
    ParameterHandleValueMap const&,
    VariableLengthData const&,
    TransportationTypeHandle const&,
    FederateHandle const&,
    LogicalTime const&,
    OrderType,
    OrderType,
    MessageRetractionHandle const*) {}
void NullFederateAmbassador::removeObjectInstance(
    ObjectInstanceHandle const&,
    VariableLengthData const&,
    FederateHandle const&) {}
void NullFederateAmbassador::removeObjectInstance(
    ObjectInstanceHandle const&,
    VariableLengthData const&,
    FederateHandle const&,
    LogicalTime const&,
    OrderType,
    OrderType,
    MessageRetractionHandle const*) {}
void NullFederateAmbassador::attributesInScope(ObjectInstanceHandle const&, AttributeHandleSet const&) {}
void NullFederateAmbassador::attributesOutOfScope(ObjectInstanceHandle const&, AttributeHandleSet const&) {}
void NullFederateAmbassador::provideAttributeValueUpdate(
    ObjectInstanceHandle const&,
    AttributeHandleSet const&,
    VariableLengthData const&) {}
void NullFederateAmbassador::turnUpdatesOnForObjectInstance(ObjectInstanceHandle const&, AttributeHandleSet const&) {}
void NullFederateAmbassador::turnUpdatesOnForObjectInstance(
    ObjectInstanceHandle const&,
    AttributeHandleSet const&,
    std::wstring const&) {}
void NullFederateAmbassador::turnUpdatesOffForObjectInstance(ObjectInstanceHandle const&, AttributeHandleSet const&) {}
void NullFederateAmbassador::confirmAttributeTransportationTypeChange(
    ObjectInstanceHandle const&,
    AttributeHandleSet const&,
    TransportationTypeHandle const&) {}
void NullFederateAmbassador::reportAttributeTransportationType(
    ObjectInstanceHandle const&,
    AttributeHandle const&,
    TransportationTypeHandle const&) {}
void NullFederateAmbassador::confirmInteractionTransportationTypeChange(
    InteractionClassHandle const&,
    TransportationTypeHandle const&) {}
void NullFederateAmbassador::reportInteractionTransportationType(
    FederateHandle const&,
    InteractionClassHandle const&,
    TransportationTypeHandle const&) {}
void NullFederateAmbassador::requestAttributeOwnershipAssumption(
    ObjectInstanceHandle const&,
    AttributeHandleSet const&,
    VariableLengthData const&) {}
void NullFederateAmbassador::requestDivestitureConfirmation(
    ObjectInstanceHandle const&,
    AttributeHandleSet const&,
    VariableLengthData const&) {}
void NullFederateAmbassador::attributeOwnershipAcquisitionNotification(
    ObjectInstanceHandle const&,
    AttributeHandleSet const&,
    VariableLengthData const&) {}
void NullFederateAmbassador::attributeOwnershipUnavailable(
    ObjectInstanceHandle const&,
    AttributeHandleSet const&,
    VariableLengthData const&) {}
void NullFederateAmbassador::requestAttributeOwnershipRelease(
    ObjectInstanceHandle const&,
    AttributeHandleSet const&,
    VariableLengthData const&) {}
void NullFederateAmbassador::confirmAttributeOwnershipAcquisitionCancellation(
    ObjectInstanceHandle const&,
    AttributeHandleSet const&) {}
void NullFederateAmbassador::informAttributeOwnership(
    ObjectInstanceHandle const&,
    AttributeHandleSet const&,
    FederateHandle const&) {}
void NullFederateAmbassador::attributeIsNotOwned(ObjectInstanceHandle const&, AttributeHandleSet const&) {}
void NullFederateAmbassador::attributeIsOwnedByRTI(ObjectInstanceHandle const&, AttributeHandleSet const&) {}
void NullFederateAmbassador::timeRegulationEnabled(LogicalTime const&) {}
void NullFederateAmbassador::timeConstrainedEnabled(LogicalTime const&) {}
void NullFederateAmbassador::flushQueueGrant(LogicalTime const&, LogicalTime const&) {}
void NullFederateAmbassador::timeAdvanceGrant(LogicalTime const&) {}
void NullFederateAmbassador::requestRetraction(MessageRetractionHandle const&) {}

} // namespace rti1516_2025
