// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/FederateAmbassador.h>

namespace rti1516_2025 {

/// Ignores every callback. Where a callback has several overloads, it is enough to override one: the library calls the
/// nearest that you have overridden.
class RTI_EXPORT NullFederateAmbassador : public FederateAmbassador {
public:
    NullFederateAmbassador();
    ~NullFederateAmbassador() noexcept override;

    void connectionLost(std::wstring const& reason) override;
    void reportFederationExecutions(FederationExecutionInformationVector const& federations) override;
    void reportFederationExecutionMembers(
        std::wstring const& federation,
        FederationExecutionMemberInformationVector const& members) override;
    void reportFederationExecutionDoesNotExist(std::wstring const& federation) override;
    void federateResigned(std::wstring const& reason) override;
    void synchronizationPointRegistrationSucceeded(std::wstring const& label) override;
    void synchronizationPointRegistrationFailed(
        std::wstring const& label,
        SynchronizationPointFailureReason reason) override;
    void announceSynchronizationPoint(std::wstring const& label, VariableLengthData const& tag) override;
    void federationSynchronized(std::wstring const& label, FederateHandleSet const& failed) override;
    void initiateFederateSave(std::wstring const& label) override;
    void initiateFederateSave(std::wstring const& label, LogicalTime const& time) override;
    void federationSaved() override;
    void federationNotSaved(SaveFailureReason reason) override;
    void federationSaveStatusResponse(FederateHandleSaveStatusPairVector const& statuses) override;
    void requestFederationRestoreSucceeded(std::wstring const& label) override;
    void requestFederationRestoreFailed(std::wstring const& label) override;
    void federationRestoreBegun() override;
    void initiateFederateRestore(
        std::wstring const& label,
        std::wstring const& name,
        FederateHandle const& federate) override;
    void federationRestored() override;
    void federationNotRestored(RestoreFailureReason reason) override;
    void federationRestoreStatusResponse(FederateRestoreStatusVector const& statuses) override;
    void startRegistrationForObjectClass(ObjectClassHandle const& classHandle) override;
    void stopRegistrationForObjectClass(ObjectClassHandle const& classHandle) override;
    void turnInteractionsOn(InteractionClassHandle const& classHandle) override;
    void turnInteractionsOff(InteractionClassHandle const& classHandle) override;
    void objectInstanceNameReservationSucceeded(std::wstring const& name) override;
    void objectInstanceNameReservationFailed(std::wstring const& name) override;
    void multipleObjectInstanceNameReservationSucceeded(std::set<std::wstring> const& names) override;
    void multipleObjectInstanceNameReservationFailed(std::set<std::wstring> const& names) override;
    void discoverObjectInstance(
        ObjectInstanceHandle const& object,
        ObjectClassHandle const& classHandle,
        std::wstring const& name,
        FederateHandle const& producer) override;
    void reflectAttributeValues(
        ObjectInstanceHandle const& object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag,
        TransportationTypeHandle const& transportation,
        FederateHandle const& producer,
        RegionHandleSet const* regions) override;
    void reflectAttributeValues(
        ObjectInstanceHandle const& object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag,
        TransportationTypeHandle const& transportation,
        FederateHandle const& producer,
        RegionHandleSet const* regions,
        LogicalTime const& time,
        OrderType sentOrder,
        OrderType receivedOrder,
        MessageRetractionHandle const* retraction) override;
    void receiveInteraction(
        InteractionClassHandle const& classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        TransportationTypeHandle const& transportation,
        FederateHandle const& producer,
        RegionHandleSet const* regions) override;
    void receiveInteraction(
        InteractionClassHandle const& classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        TransportationTypeHandle const& transportation,
        FederateHandle const& producer,
        RegionHandleSet const* regions,
        LogicalTime const& time,
        OrderType sentOrder,
        OrderType receivedOrder,
        MessageRetractionHandle const* retraction) override;
    void receiveDirectedInteraction(
        InteractionClassHandle const& classHandle,
        ObjectInstanceHandle const& object,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        TransportationTypeHandle const& transportation,
        FederateHandle const& producer) override;
    void receiveDirectedInteraction(
        InteractionClassHandle const& classHandle,
        ObjectInstanceHandle const& object,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        TransportationTypeHandle const& transportation,
        FederateHandle const& producer,
        LogicalTime const& time,
        OrderType sentOrder,
        OrderType receivedOrder,
        MessageRetractionHandle const* retraction) override;
    void removeObjectInstance(
        ObjectInstanceHandle const& object,
        VariableLengthData const& tag,
        FederateHandle const& producer) override;
    void removeObjectInstance(
        ObjectInstanceHandle const& object,
        VariableLengthData const& tag,
        FederateHandle const& producer,
        LogicalTime const& time,
        OrderType sentOrder,
        OrderType receivedOrder,
        MessageRetractionHandle const* retraction) override;
    void attributesInScope(ObjectInstanceHandle const& object, AttributeHandleSet const& attributes) override;
    void attributesOutOfScope(ObjectInstanceHandle const& object, AttributeHandleSet const& attributes) override;
    void provideAttributeValueUpdate(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override;
    void turnUpdatesOnForObjectInstance(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes) override;
    void turnUpdatesOnForObjectInstance(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        std::wstring const& rate) override;
    void turnUpdatesOffForObjectInstance(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes) override;
    void confirmAttributeTransportationTypeChange(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        TransportationTypeHandle const& transportation) override;
    void reportAttributeTransportationType(
        ObjectInstanceHandle const& object,
        AttributeHandle const& attribute,
        TransportationTypeHandle const& transportation) override;
    void confirmInteractionTransportationTypeChange(
        InteractionClassHandle const& classHandle,
        TransportationTypeHandle const& transportation) override;
    void reportInteractionTransportationType(
        FederateHandle const& federate,
        InteractionClassHandle const& classHandle,
        TransportationTypeHandle const& transportation) override;
    void requestAttributeOwnershipAssumption(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override;
    void requestDivestitureConfirmation(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override;
    void attributeOwnershipAcquisitionNotification(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override;
    void attributeOwnershipUnavailable(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override;
    void requestAttributeOwnershipRelease(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override;
    void confirmAttributeOwnershipAcquisitionCancellation(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes) override;
    void informAttributeOwnership(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        FederateHandle const& federate) override;
    void attributeIsNotOwned(ObjectInstanceHandle const& object, AttributeHandleSet const& attributes) override;
    void attributeIsOwnedByRTI(ObjectInstanceHandle const& object, AttributeHandleSet const& attributes) override;
    void timeRegulationEnabled(LogicalTime const& time) override;
    void timeConstrainedEnabled(LogicalTime const& time) override;
    void flushQueueGrant(LogicalTime const& time, LogicalTime const& optimisticTime) override;
    void timeAdvanceGrant(LogicalTime const& time) override;
    void requestRetraction(MessageRetractionHandle const& retraction) override;
};

} // namespace rti1516_2025
