// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/Enums.h>
#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/Typedefs.h>

namespace rti1516e {

class LogicalTime;

/// The callbacks that a federate receives. Their arguments are valid until they return. Derive from
/// NullFederateAmbassador to override only some.
class RTI_EXPORT FederateAmbassador {
protected:
    FederateAmbassador();

public:
    virtual ~FederateAmbassador() noexcept = 0;

    /// The session is over, and the federate is no longer connected.
    virtual void connectionLost(std::wstring const& reason) = 0;

    /// Lists the federations.
    virtual void reportFederationExecutions(FederationExecutionInformationVector const& federations) = 0;

    /// The point that this federate asked for is registered.
    virtual void synchronizationPointRegistrationSucceeded(std::wstring const& label) = 0;

    /// The point that this federate asked for is not registered.
    virtual void synchronizationPointRegistrationFailed(
        std::wstring const& label,
        SynchronizationPointFailureReason reason) = 0;

    /// This federate is to achieve a point.
    virtual void announceSynchronizationPoint(std::wstring const& label, VariableLengthData const& tag) = 0;

    /// Every federate of a point has achieved it, those listed without success.
    virtual void federationSynchronized(std::wstring const& label, FederateHandleSet const& failed) = 0;

    /// This federate is to save its state.
    virtual void initiateFederateSave(std::wstring const& label) = 0;
    virtual void initiateFederateSave(std::wstring const& label, LogicalTime const& time) = 0;

    /// The save succeeded.
    virtual void federationSaved() = 0;

    /// The save failed.
    virtual void federationNotSaved(SaveFailureReason reason) = 0;

    /// Lists how far each federate has come in the save.
    virtual void federationSaveStatusResponse(FederateHandleSaveStatusPairVector const& statuses) = 0;

    /// The restore that this federate asked for will start.
    virtual void requestFederationRestoreSucceeded(std::wstring const& label) = 0;

    /// The restore that this federate asked for cannot start.
    virtual void requestFederationRestoreFailed(std::wstring const& label) = 0;

    /// A restore has started.
    virtual void federationRestoreBegun() = 0;

    /// This federate is to restore its state, and takes a saved federate's name and handle.
    virtual void initiateFederateRestore(
        std::wstring const& label,
        std::wstring const& name,
        FederateHandle federate) = 0;

    /// The restore succeeded.
    virtual void federationRestored() = 0;

    /// The restore failed.
    virtual void federationNotRestored(RestoreFailureReason reason) = 0;

    /// Lists how far each federate has come in the restore.
    virtual void federationRestoreStatusResponse(FederateRestoreStatusVector const& statuses) = 0;

    /// Another federate wants objects of a published class.
    virtual void startRegistrationForObjectClass(ObjectClassHandle classHandle) = 0;

    /// Nobody wants objects of a published class any longer.
    virtual void stopRegistrationForObjectClass(ObjectClassHandle classHandle) = 0;

    /// Another federate wants interactions of a published class.
    virtual void turnInteractionsOn(InteractionClassHandle classHandle) = 0;

    /// Nobody wants interactions of a published class any longer.
    virtual void turnInteractionsOff(InteractionClassHandle classHandle) = 0;

    /// This federate holds the name.
    virtual void objectInstanceNameReservationSucceeded(std::wstring const& name) = 0;

    /// The name is taken.
    virtual void objectInstanceNameReservationFailed(std::wstring const& name) = 0;

    /// This federate holds these names.
    virtual void multipleObjectInstanceNameReservationSucceeded(std::set<std::wstring> const& names) = 0;

    /// This federate did not get these names.
    virtual void multipleObjectInstanceNameReservationFailed(std::set<std::wstring> const& names) = 0;

    /// An object of a subscribed class exists.
    virtual void discoverObjectInstance(
        ObjectInstanceHandle object,
        ObjectClassHandle classHandle,
        std::wstring const& name) = 0;
    virtual void discoverObjectInstance(
        ObjectInstanceHandle object,
        ObjectClassHandle classHandle,
        std::wstring const& name,
        FederateHandle producer) = 0;

    /// Attributes of a known object have new values.
    virtual void reflectAttributeValues(
        ObjectInstanceHandle object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        SupplementalReflectInfo info) = 0;
    virtual void reflectAttributeValues(
        ObjectInstanceHandle object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        LogicalTime const& time,
        OrderType receivedOrder,
        SupplementalReflectInfo info) = 0;
    virtual void reflectAttributeValues(
        ObjectInstanceHandle object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        LogicalTime const& time,
        OrderType receivedOrder,
        MessageRetractionHandle retraction,
        SupplementalReflectInfo info) = 0;

    /// An interaction of a subscribed class was sent.
    virtual void receiveInteraction(
        InteractionClassHandle classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        SupplementalReceiveInfo info) = 0;
    virtual void receiveInteraction(
        InteractionClassHandle classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        LogicalTime const& time,
        OrderType receivedOrder,
        SupplementalReceiveInfo info) = 0;
    virtual void receiveInteraction(
        InteractionClassHandle classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        LogicalTime const& time,
        OrderType receivedOrder,
        MessageRetractionHandle retraction,
        SupplementalReceiveInfo info) = 0;

    /// A known object was deleted.
    virtual void removeObjectInstance(
        ObjectInstanceHandle object,
        VariableLengthData const& tag,
        OrderType sentOrder,
        SupplementalRemoveInfo info) = 0;
    virtual void removeObjectInstance(
        ObjectInstanceHandle object,
        VariableLengthData const& tag,
        OrderType sentOrder,
        LogicalTime const& time,
        OrderType receivedOrder,
        SupplementalRemoveInfo info) = 0;
    virtual void removeObjectInstance(
        ObjectInstanceHandle object,
        VariableLengthData const& tag,
        OrderType sentOrder,
        LogicalTime const& time,
        OrderType receivedOrder,
        MessageRetractionHandle retraction,
        SupplementalRemoveInfo info) = 0;

    /// Updates of these attributes now reach this federate.
    virtual void attributesInScope(ObjectInstanceHandle object, AttributeHandleSet const& attributes) = 0;

    /// Updates of these attributes no longer reach this federate.
    virtual void attributesOutOfScope(ObjectInstanceHandle object, AttributeHandleSet const& attributes) = 0;

    /// Another federate asks for the values of owned attributes.
    virtual void provideAttributeValueUpdate(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) = 0;

    /// Another federate wants updates of owned attributes, at most at a named rate.
    virtual void turnUpdatesOnForObjectInstance(ObjectInstanceHandle object, AttributeHandleSet const& attributes) = 0;
    virtual void turnUpdatesOnForObjectInstance(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        std::wstring const& rate) = 0;

    /// Nobody wants updates of these owned attributes any longer.
    virtual void turnUpdatesOffForObjectInstance(ObjectInstanceHandle object, AttributeHandleSet const& attributes) = 0;

    /// Attributes now travel as was asked.
    virtual void confirmAttributeTransportationTypeChange(
        ObjectInstanceHandle object,
        AttributeHandleSet attributes,
        TransportationType transportation) = 0;

    /// Tells how an attribute travels.
    virtual void reportAttributeTransportationType(
        ObjectInstanceHandle object,
        AttributeHandle attribute,
        TransportationType transportation) = 0;

    /// Interactions now travel as was asked.
    virtual void confirmInteractionTransportationTypeChange(
        InteractionClassHandle classHandle,
        TransportationType transportation) = 0;

    /// Tells how a federate's interactions of a class travel.
    virtual void reportInteractionTransportationType(
        FederateHandle federate,
        InteractionClassHandle classHandle,
        TransportationType transportation) = 0;

    /// Attributes are on offer.
    virtual void requestAttributeOwnershipAssumption(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) = 0;

    /// Offered attributes have a taker.
    virtual void requestDivestitureConfirmation(ObjectInstanceHandle object, AttributeHandleSet const& attributes) = 0;

    /// This federate now owns these attributes.
    virtual void attributeOwnershipAcquisitionNotification(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) = 0;

    /// This federate does not get these attributes.
    virtual void attributeOwnershipUnavailable(ObjectInstanceHandle object, AttributeHandleSet const& attributes) = 0;

    /// Another federate asks for owned attributes.
    virtual void requestAttributeOwnershipRelease(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) = 0;

    /// The request for these attributes is cancelled.
    virtual void confirmAttributeOwnershipAcquisitionCancellation(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes) = 0;

    /// Tells which federate owns attributes.
    virtual void informAttributeOwnership(
        ObjectInstanceHandle object,
        AttributeHandle attribute,
        FederateHandle federate) = 0;

    /// Nobody owns these attributes.
    virtual void attributeIsNotOwned(ObjectInstanceHandle object, AttributeHandle attribute) = 0;

    /// The RTI owns these attributes.
    virtual void attributeIsOwnedByRTI(ObjectInstanceHandle object, AttributeHandle attribute) = 0;

    /// This federate now regulates, and stands at this time.
    virtual void timeRegulationEnabled(LogicalTime const& time) = 0;

    /// This federate is now constrained, and stands at this time.
    virtual void timeConstrainedEnabled(LogicalTime const& time) = 0;

    /// Ends an advance: this federate stands at this time.
    virtual void timeAdvanceGrant(LogicalTime const& time) = 0;

    /// A message that this federate has received was taken back.
    virtual void requestRetraction(MessageRetractionHandle retraction) = 0;
};

} // namespace rti1516e
