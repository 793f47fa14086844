// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e;

import hla.rti1516e.exceptions.*;
import hla.rti1516e.time.*;
import java.util.Set;

/** The callbacks, which the RTI makes and a federate implements. Of several overloads, a message reaches one. */
@SuppressWarnings("rawtypes")
public interface FederateAmbassador {
    /** The session is over, and the federate is no longer connected. */
    void connectionLost(String reason) throws FederateInternalError;

    /** Lists the federations. */
    void reportFederationExecutions(FederationExecutionInformationSet federations) throws FederateInternalError;

    /** The point that this federate asked for is registered. */
    void synchronizationPointRegistrationSucceeded(String label) throws FederateInternalError;

    /** The point that this federate asked for is not registered. */
    void synchronizationPointRegistrationFailed(String label, SynchronizationPointFailureReason reason)
            throws FederateInternalError;

    /** This federate is to achieve a point. */
    void announceSynchronizationPoint(String label, byte[] tag) throws FederateInternalError;

    /** Every federate of a point has achieved it, those listed without success. */
    void federationSynchronized(String label, FederateHandleSet failed) throws FederateInternalError;

    /** This federate is to save its state. */
    void initiateFederateSave(String label) throws FederateInternalError;

    /** This federate is to save its state. */
    void initiateFederateSave(String label, LogicalTime time) throws FederateInternalError;

    /** The save succeeded. */
    void federationSaved() throws FederateInternalError;

    /** The save failed. */
    void federationNotSaved(SaveFailureReason reason) throws FederateInternalError;

    /** Lists how far each federate has come in the save. */
    void federationSaveStatusResponse(FederateHandleSaveStatusPair[] statuses) throws FederateInternalError;

    /** The restore that this federate asked for will start. */
    void requestFederationRestoreSucceeded(String label) throws FederateInternalError;

    /** The restore that this federate asked for cannot start. */
    void requestFederationRestoreFailed(String label) throws FederateInternalError;

    /** A restore has started. */
    void federationRestoreBegun() throws FederateInternalError;

    /** This federate is to restore its state, and takes a saved federate's name and handle. */
    void initiateFederateRestore(String label, String name, FederateHandle federate) throws FederateInternalError;

    /** The restore succeeded. */
    void federationRestored() throws FederateInternalError;

    /** The restore failed. */
    void federationNotRestored(RestoreFailureReason reason) throws FederateInternalError;

    /** Lists how far each federate has come in the restore. */
    void federationRestoreStatusResponse(FederateRestoreStatus[] statuses) throws FederateInternalError;

    /** Another federate wants objects of a published class. */
    void startRegistrationForObjectClass(ObjectClassHandle objectClass) throws FederateInternalError;

    /** Nobody wants objects of a published class any longer. */
    void stopRegistrationForObjectClass(ObjectClassHandle objectClass) throws FederateInternalError;

    /** Another federate wants interactions of a published class. */
    void turnInteractionsOn(InteractionClassHandle interactionClass) throws FederateInternalError;

    /** Nobody wants interactions of a published class any longer. */
    void turnInteractionsOff(InteractionClassHandle interactionClass) throws FederateInternalError;

    /** This federate holds the name. */
    void objectInstanceNameReservationSucceeded(String name) throws FederateInternalError;

    /** The name is taken. */
    void objectInstanceNameReservationFailed(String name) throws FederateInternalError;

    /** This federate holds these names. */
    void multipleObjectInstanceNameReservationSucceeded(Set<String> names) throws FederateInternalError;

    /** This federate did not get these names. */
    void multipleObjectInstanceNameReservationFailed(Set<String> names) throws FederateInternalError;

    /** An object of a subscribed class exists. */
    void discoverObjectInstance(ObjectInstanceHandle object, ObjectClassHandle objectClass, String name)
            throws FederateInternalError;

    /** An object of a subscribed class exists. */
    void discoverObjectInstance(ObjectInstanceHandle object, ObjectClassHandle objectClass, String name,
            FederateHandle producer) throws FederateInternalError;

    /** Attributes of a known object have new values. */
    void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
            OrderType sentOrder, TransportationTypeHandle transportation, SupplementalReflectInfo info)
            throws FederateInternalError;

    /** Attributes of a known object have new values. */
    void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
            OrderType sentOrder, TransportationTypeHandle transportation, LogicalTime time, OrderType receivedOrder,
            SupplementalReflectInfo info) throws FederateInternalError;

    /** Attributes of a known object have new values. */
    void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
            OrderType sentOrder, TransportationTypeHandle transportation, LogicalTime time, OrderType receivedOrder,
            MessageRetractionHandle retraction, SupplementalReflectInfo info) throws FederateInternalError;

    /** An interaction of a subscribed class was sent. */
    void receiveInteraction(InteractionClassHandle interactionClass, ParameterHandleValueMap values, byte[] tag,
            OrderType sentOrder, TransportationTypeHandle transportation, SupplementalReceiveInfo info)
            throws FederateInternalError;

    /** An interaction of a subscribed class was sent. */
    void receiveInteraction(InteractionClassHandle interactionClass, ParameterHandleValueMap values, byte[] tag,
            OrderType sentOrder, TransportationTypeHandle transportation, LogicalTime time, OrderType receivedOrder,
            SupplementalReceiveInfo info) throws FederateInternalError;

    /** An interaction of a subscribed class was sent. */
    void receiveInteraction(InteractionClassHandle interactionClass, ParameterHandleValueMap values, byte[] tag,
            OrderType sentOrder, TransportationTypeHandle transportation, LogicalTime time, OrderType receivedOrder,
            MessageRetractionHandle retraction, SupplementalReceiveInfo info) throws FederateInternalError;

    /** A known object was deleted. */
    void removeObjectInstance(ObjectInstanceHandle object, byte[] tag, OrderType sentOrder, SupplementalRemoveInfo info)
            throws FederateInternalError;

    /** A known object was deleted. */
    void removeObjectInstance(ObjectInstanceHandle object, byte[] tag, OrderType sentOrder, LogicalTime time,
            OrderType receivedOrder, SupplementalRemoveInfo info) throws FederateInternalError;

    /** A known object was deleted. */
    void removeObjectInstance(ObjectInstanceHandle object, byte[] tag, OrderType sentOrder, LogicalTime time,
            OrderType receivedOrder, MessageRetractionHandle retraction, SupplementalRemoveInfo info)
            throws FederateInternalError;

    /** Updates of these attributes now reach this federate. */
    void attributesInScope(ObjectInstanceHandle object, AttributeHandleSet attributes) throws FederateInternalError;

    /** Updates of these attributes no longer reach this federate. */
    void attributesOutOfScope(ObjectInstanceHandle object, AttributeHandleSet attributes) throws FederateInternalError;

    /** Another federate asks for the values of owned attributes. */
    void provideAttributeValueUpdate(ObjectInstanceHandle object, AttributeHandleSet attributes, byte[] tag)
            throws FederateInternalError;

    /** Another federate wants updates of owned attributes, at most at a named rate. */
    void turnUpdatesOnForObjectInstance(ObjectInstanceHandle object, AttributeHandleSet attributes)
            throws FederateInternalError;

    /** Another federate wants updates of owned attributes, at most at a named rate. */
    void turnUpdatesOnForObjectInstance(ObjectInstanceHandle object, AttributeHandleSet attributes, String rate)
            throws FederateInternalError;

    /** Nobody wants updates of these owned attributes any longer. */
    void turnUpdatesOffForObjectInstance(ObjectInstanceHandle object, AttributeHandleSet attributes)
            throws FederateInternalError;

    /** Attributes now travel as was asked. */
    void confirmAttributeTransportationTypeChange(ObjectInstanceHandle object, AttributeHandleSet attributes,
            TransportationTypeHandle transportation) throws FederateInternalError;

    /** Tells how an attribute travels. */
    void reportAttributeTransportationType(ObjectInstanceHandle object, AttributeHandle attribute,
            TransportationTypeHandle transportation) throws FederateInternalError;

    /** Interactions now travel as was asked. */
    void confirmInteractionTransportationTypeChange(InteractionClassHandle interactionClass,
            TransportationTypeHandle transportation) throws FederateInternalError;

    /** Tells how a federate's interactions of a class travel. */
    void reportInteractionTransportationType(FederateHandle federate, InteractionClassHandle interactionClass,
            TransportationTypeHandle transportation) throws FederateInternalError;

    /** Attributes are on offer. */
    void requestAttributeOwnershipAssumption(ObjectInstanceHandle object, AttributeHandleSet attributes, byte[] tag)
            throws FederateInternalError;

    /** Offered attributes have a taker. */
    void requestDivestitureConfirmation(ObjectInstanceHandle object, AttributeHandleSet attributes)
            throws FederateInternalError;

    /** This federate now owns these attributes. */
    void attributeOwnershipAcquisitionNotification(ObjectInstanceHandle object, AttributeHandleSet attributes,
            byte[] tag) throws FederateInternalError;

    /** This federate does not get these attributes. */
    void attributeOwnershipUnavailable(ObjectInstanceHandle object, AttributeHandleSet attributes)
            throws FederateInternalError;

    /** Another federate asks for owned attributes. */
    void requestAttributeOwnershipRelease(ObjectInstanceHandle object, AttributeHandleSet attributes, byte[] tag)
            throws FederateInternalError;

    /** The request for these attributes is cancelled. */
    void confirmAttributeOwnershipAcquisitionCancellation(ObjectInstanceHandle object, AttributeHandleSet attributes)
            throws FederateInternalError;

    /** Tells which federate owns attributes. */
    void informAttributeOwnership(ObjectInstanceHandle object, AttributeHandle attribute, FederateHandle federate)
            throws FederateInternalError;

    /** Nobody owns these attributes. */
    void attributeIsNotOwned(ObjectInstanceHandle object, AttributeHandle attribute) throws FederateInternalError;

    /** The RTI owns these attributes. */
    void attributeIsOwnedByRTI(ObjectInstanceHandle object, AttributeHandle attribute) throws FederateInternalError;

    /** This federate now regulates, and stands at this time. */
    void timeRegulationEnabled(LogicalTime time) throws FederateInternalError;

    /** This federate is now constrained, and stands at this time. */
    void timeConstrainedEnabled(LogicalTime time) throws FederateInternalError;

    /** Ends an advance: this federate stands at this time. */
    void timeAdvanceGrant(LogicalTime time) throws FederateInternalError;

    /** A message that this federate has received was taken back. */
    void requestRetraction(MessageRetractionHandle retraction) throws FederateInternalError;

    /** What else is known of a reflection. */
    interface SupplementalReflectInfo {
        boolean hasProducingFederate();

        FederateHandle getProducingFederate();

        boolean hasSentRegions();

        RegionHandleSet getSentRegions();
    }

    /** What else is known of an interaction. */
    interface SupplementalReceiveInfo {
        boolean hasProducingFederate();

        FederateHandle getProducingFederate();

        boolean hasSentRegions();

        RegionHandleSet getSentRegions();
    }

    /** What else is known of a removal. */
    interface SupplementalRemoveInfo {
        boolean hasProducingFederate();

        FederateHandle getProducingFederate();
    }
}
