// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/FederateAmbassador.h>

namespace rti1516e {

/// Ignores every callback. Where a callback has several overloads, it is enough to override one: the library calls the
/// nearest that you have overridden.
class RTI_EXPORT NullFederateAmbassador : public FederateAmbassador {
public:
    NullFederateAmbassador();
    ~NullFederateAmbassador() noexcept override;

    void connectionLost(std::wstring const& reason) override;
    void reportFederationExecutions(FederationExecutionInformationVector const& federations) override;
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
    void initiateFederateRestore(std::wstring const& label, std::wstring const& name, FederateHandle federate) override;
    void federationRestored() override;
    void federationNotRestored(RestoreFailureReason reason) override;
    void federationRestoreStatusResponse(FederateRestoreStatusVector const& statuses) override;
    void startRegistrationForObjectClass(ObjectClassHandle classHandle) override;
    void stopRegistrationForObjectClass(ObjectClassHandle classHandle) override;
    void turnInteractionsOn(InteractionClassHandle classHandle) override;
    void turnInteractionsOff(InteractionClassHandle classHandle) override;
    void objectInstanceNameReservationSucceeded(std::wstring const& name) override;
    void objectInstanceNameReservationFailed(std::wstring const& name) override;
    void multipleObjectInstanceNameReservationSucceeded(std::set<std::wstring> const& names) override;
    void multipleObjectInstanceNameReservationFailed(std::set<std::wstring> const& names) override;
    void discoverObjectInstance(
        ObjectInstanceHandle object,
        ObjectClassHandle classHandle,
        std::wstring const& name) override;
    void discoverObjectInstance(
        ObjectInstanceHandle object,
        ObjectClassHandle classHandle,
        std::wstring const& name,
        FederateHandle producer) override;
    void reflectAttributeValues(
        ObjectInstanceHandle object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        SupplementalReflectInfo info) override;
    void reflectAttributeValues(
        ObjectInstanceHandle object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        LogicalTime const& time,
        OrderType receivedOrder,
        SupplementalReflectInfo info) override;
    void reflectAttributeValues(
        ObjectInstanceHandle object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        LogicalTime const& time,
        OrderType receivedOrder,
        MessageRetractionHandle retraction,
        SupplementalReflectInfo info) override;
    void receiveInteraction(
        InteractionClassHandle classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        SupplementalReceiveInfo info) override;
    void receiveInteraction(
        InteractionClassHandle classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        LogicalTime const& time,
        OrderType receivedOrder,
        SupplementalReceiveInfo info) override;
    void receiveInteraction(
        InteractionClassHandle classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        LogicalTime const& time,
        OrderType receivedOrder,
        MessageRetractionHandle retraction,
        SupplementalReceiveInfo info) override;
    void removeObjectInstance(
        ObjectInstanceHandle object,
        VariableLengthData const& tag,
        OrderType sentOrder,
        SupplementalRemoveInfo info) override;
    void removeObjectInstance(
        ObjectInstanceHandle object,
        VariableLengthData const& tag,
        OrderType sentOrder,
        LogicalTime const& time,
        OrderType receivedOrder,
        SupplementalRemoveInfo info) override;
    void removeObjectInstance(
        ObjectInstanceHandle object,
        VariableLengthData const& tag,
        OrderType sentOrder,
        LogicalTime const& time,
        OrderType receivedOrder,
        MessageRetractionHandle retraction,
        SupplementalRemoveInfo info) override;
    void attributesInScope(ObjectInstanceHandle object, AttributeHandleSet const& attributes) override;
    void attributesOutOfScope(ObjectInstanceHandle object, AttributeHandleSet const& attributes) override;
    void provideAttributeValueUpdate(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override;
    void turnUpdatesOnForObjectInstance(ObjectInstanceHandle object, AttributeHandleSet const& attributes) override;
    void turnUpdatesOnForObjectInstance(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        std::wstring const& rate) override;
    void turnUpdatesOffForObjectInstance(ObjectInstanceHandle object, AttributeHandleSet const& attributes) override;
    void confirmAttributeTransportationTypeChange(
        ObjectInstanceHandle object,
        AttributeHandleSet attributes,
        TransportationType transportation) override;
    void reportAttributeTransportationType(
        ObjectInstanceHandle object,
        AttributeHandle attribute,
        TransportationType transportation) override;
    void confirmInteractionTransportationTypeChange(
        InteractionClassHandle classHandle,
        TransportationType transportation) override;
    void reportInteractionTransportationType(
        FederateHandle federate,
        InteractionClassHandle classHandle,
        TransportationType transportation) override;
    void requestAttributeOwnershipAssumption(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override;
    void requestDivestitureConfirmation(ObjectInstanceHandle object, AttributeHandleSet const& attributes) override;
    void attributeOwnershipAcquisitionNotification(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override;
    void attributeOwnershipUnavailable(ObjectInstanceHandle object, AttributeHandleSet const& attributes) override;
    void requestAttributeOwnershipRelease(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override;
    void confirmAttributeOwnershipAcquisitionCancellation(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes) override;
    void informAttributeOwnership(
        ObjectInstanceHandle object,
        AttributeHandle attribute,
        FederateHandle federate) override;
    void attributeIsNotOwned(ObjectInstanceHandle object, AttributeHandle attribute) override;
    void attributeIsOwnedByRTI(ObjectInstanceHandle object, AttributeHandle attribute) override;
    void timeRegulationEnabled(LogicalTime const& time) override;
    void timeConstrainedEnabled(LogicalTime const& time) override;
    void timeAdvanceGrant(LogicalTime const& time) override;
    void requestRetraction(MessageRetractionHandle retraction) override;
};

} // namespace rti1516e
