// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e;

import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.*;
import java.util.Set;

/** A FederateAmbassador that does nothing. Extend it, and override the callbacks that you need. */
@SuppressWarnings("rawtypes")
public class NullFederateAmbassador implements FederateAmbassador {
    @Override
    public void connectionLost(String reason) throws FederateInternalError {
    }

    @Override
    public void reportFederationExecutions(FederationExecutionInformationSet federations) throws FederateInternalError {
    }

    @Override
    public void synchronizationPointRegistrationSucceeded(String label) throws FederateInternalError {
    }

    @Override
    public void synchronizationPointRegistrationFailed(String label, SynchronizationPointFailureReason reason)
            throws FederateInternalError {
    }

    @Override
    public void announceSynchronizationPoint(String label, byte[] tag) throws FederateInternalError {
    }

    @Override
    public void federationSynchronized(String label, FederateHandleSet failed) throws FederateInternalError {
    }

    @Override
    public void initiateFederateSave(String label) throws FederateInternalError {
    }

    @Override
    public void initiateFederateSave(String label, LogicalTime time) throws FederateInternalError {
    }

    @Override
    public void federationSaved() throws FederateInternalError {
    }

    @Override
    public void federationNotSaved(SaveFailureReason reason) throws FederateInternalError {
    }

    @Override
    public void federationSaveStatusResponse(FederateHandleSaveStatusPair[] statuses) throws FederateInternalError {
    }

    @Override
    public void requestFederationRestoreSucceeded(String label) throws FederateInternalError {
    }

    @Override
    public void requestFederationRestoreFailed(String label) throws FederateInternalError {
    }

    @Override
    public void federationRestoreBegun() throws FederateInternalError {
    }

    @Override
    public void initiateFederateRestore(String label, String name, FederateHandle federate)
            throws FederateInternalError {
    }

    @Override
    public void federationRestored() throws FederateInternalError {
    }

    @Override
    public void federationNotRestored(RestoreFailureReason reason) throws FederateInternalError {
    }

    @Override
    public void federationRestoreStatusResponse(FederateRestoreStatus[] statuses) throws FederateInternalError {
    }

    @Override
    public void startRegistrationForObjectClass(ObjectClassHandle objectClass) throws FederateInternalError {
    }

    @Override
    public void stopRegistrationForObjectClass(ObjectClassHandle objectClass) throws FederateInternalError {
    }

    @Override
    public void turnInteractionsOn(InteractionClassHandle interactionClass) throws FederateInternalError {
    }

    @Override
    public void turnInteractionsOff(InteractionClassHandle interactionClass) throws FederateInternalError {
    }

    @Override
    public void objectInstanceNameReservationSucceeded(String name) throws FederateInternalError {
    }

    @Override
    public void objectInstanceNameReservationFailed(String name) throws FederateInternalError {
    }

    @Override
    public void multipleObjectInstanceNameReservationSucceeded(Set<String> names) throws FederateInternalError {
    }

    @Override
    public void multipleObjectInstanceNameReservationFailed(Set<String> names) throws FederateInternalError {
    }

    @Override
    public void discoverObjectInstance(ObjectInstanceHandle object, ObjectClassHandle objectClass, String name)
            throws FederateInternalError {
    }

    @Override
    public void discoverObjectInstance(ObjectInstanceHandle object, ObjectClassHandle objectClass, String name,
            FederateHandle producer) throws FederateInternalError {
    }

    @Override
    public void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
            OrderType sentOrder, TransportationTypeHandle transportation, SupplementalReflectInfo info)
            throws FederateInternalError {
    }

    @Override
    public void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
            OrderType sentOrder, TransportationTypeHandle transportation, LogicalTime time, OrderType receivedOrder,
            SupplementalReflectInfo info) throws FederateInternalError {
    }

    @Override
    public void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
            OrderType sentOrder, TransportationTypeHandle transportation, LogicalTime time, OrderType receivedOrder,
            MessageRetractionHandle retraction, SupplementalReflectInfo info) throws FederateInternalError {
    }

    @Override
    public void receiveInteraction(InteractionClassHandle interactionClass, ParameterHandleValueMap values, byte[] tag,
            OrderType sentOrder, TransportationTypeHandle transportation, SupplementalReceiveInfo info)
            throws FederateInternalError {
    }

    @Override
    public void receiveInteraction(InteractionClassHandle interactionClass, ParameterHandleValueMap values, byte[] tag,
            OrderType sentOrder, TransportationTypeHandle transportation, LogicalTime time, OrderType receivedOrder,
            SupplementalReceiveInfo info) throws FederateInternalError {
    }

    @Override
    public void receiveInteraction(InteractionClassHandle interactionClass, ParameterHandleValueMap values, byte[] tag,
            OrderType sentOrder, TransportationTypeHandle transportation, LogicalTime time, OrderType receivedOrder,
            MessageRetractionHandle retraction, SupplementalReceiveInfo info) throws FederateInternalError {
    }

    @Override
    public void removeObjectInstance(ObjectInstanceHandle object, byte[] tag, OrderType sentOrder,
            SupplementalRemoveInfo info) throws FederateInternalError {
    }

    @Override
    public void removeObjectInstance(ObjectInstanceHandle object, byte[] tag, OrderType sentOrder, LogicalTime time,
            OrderType receivedOrder, SupplementalRemoveInfo info) throws FederateInternalError {
    }

    @Override
    public void removeObjectInstance(ObjectInstanceHandle object, byte[] tag, OrderType sentOrder, LogicalTime time,
            OrderType receivedOrder, MessageRetractionHandle retraction, SupplementalRemoveInfo info)
            throws FederateInternalError {
    }

    @Override
    public void attributesInScope(ObjectInstanceHandle object, AttributeHandleSet attributes)
            throws FederateInternalError {
    }

    @Override
    public void attributesOutOfScope(ObjectInstanceHandle object, AttributeHandleSet attributes)
            throws FederateInternalError {
    }

    @Override
    public void provideAttributeValueUpdate(ObjectInstanceHandle object, AttributeHandleSet attributes, byte[] tag)
            throws FederateInternalError {
    }

    @Override
    public void turnUpdatesOnForObjectInstance(ObjectInstanceHandle object, AttributeHandleSet attributes)
            throws FederateInternalError {
    }

    @Override
    public void turnUpdatesOnForObjectInstance(ObjectInstanceHandle object, AttributeHandleSet attributes, String rate)
            throws FederateInternalError {
    }

    @Override
    public void turnUpdatesOffForObjectInstance(ObjectInstanceHandle object, AttributeHandleSet attributes)
            throws FederateInternalError {
    }

    @Override
    public void confirmAttributeTransportationTypeChange(ObjectInstanceHandle object, AttributeHandleSet attributes,
            TransportationTypeHandle transportation) throws FederateInternalError {
    }

    @Override
    public void reportAttributeTransportationType(ObjectInstanceHandle object, AttributeHandle attribute,
            TransportationTypeHandle transportation) throws FederateInternalError {
    }

    @Override
    public void confirmInteractionTransportationTypeChange(InteractionClassHandle interactionClass,
            TransportationTypeHandle transportation) throws FederateInternalError {
    }

    @Override
    public void reportInteractionTransportationType(FederateHandle federate, InteractionClassHandle interactionClass,
            TransportationTypeHandle transportation) throws FederateInternalError {
    }

    @Override
    public void requestAttributeOwnershipAssumption(ObjectInstanceHandle object, AttributeHandleSet attributes,
            byte[] tag) throws FederateInternalError {
    }

    @Override
    public void requestDivestitureConfirmation(ObjectInstanceHandle object, AttributeHandleSet attributes)
            throws FederateInternalError {
    }

    @Override
    public void attributeOwnershipAcquisitionNotification(ObjectInstanceHandle object, AttributeHandleSet attributes,
            byte[] tag) throws FederateInternalError {
    }

    @Override
    public void attributeOwnershipUnavailable(ObjectInstanceHandle object, AttributeHandleSet attributes)
            throws FederateInternalError {
    }

    @Override
    public void requestAttributeOwnershipRelease(ObjectInstanceHandle object, AttributeHandleSet attributes, byte[] tag)
            throws FederateInternalError {
    }

    @Override
    public void confirmAttributeOwnershipAcquisitionCancellation(ObjectInstanceHandle object,
            AttributeHandleSet attributes) throws FederateInternalError {
    }

    @Override
    public void informAttributeOwnership(ObjectInstanceHandle object, AttributeHandle attribute,
            FederateHandle federate) throws FederateInternalError {
    }

    @Override
    public void attributeIsNotOwned(ObjectInstanceHandle object, AttributeHandle attribute)
            throws FederateInternalError {
    }

    @Override
    public void attributeIsOwnedByRTI(ObjectInstanceHandle object, AttributeHandle attribute)
            throws FederateInternalError {
    }

    @Override
    public void timeRegulationEnabled(LogicalTime time) throws FederateInternalError {
    }

    @Override
    public void timeConstrainedEnabled(LogicalTime time) throws FederateInternalError {
    }

    @Override
    public void timeAdvanceGrant(LogicalTime time) throws FederateInternalError {
    }

    @Override
    public void requestRetraction(MessageRetractionHandle retraction) throws FederateInternalError {
    }
}
