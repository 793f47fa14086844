// `clients/generate` writes this file. Change clients/generator/java instead.
package wshla.rti1516_2025;

import hla.rti1516_2025.*;
import hla.rti1516_2025.exceptions.*;
import hla.rti1516_2025.time.*;
import java.util.Set;
import wshla.Overloads;
import wshla.Receiver;
import wshla.Refusal;
import wshla.Response;
import wshla.Session;

/** Reads each callback's arguments, and runs the overload that the federate has for it. */
final class Dispatcher implements Receiver {
    private static final String[] NAMES = {"connectionLost", "reportFederationExecutions",
            "reportFederationExecutionMembers", "reportFederationExecutionDoesNotExist", "federateResigned",
            "synchronizationPointRegistrationSucceeded", "synchronizationPointRegistrationFailed",
            "announceSynchronizationPoint", "federationSynchronized", "initiateFederateSave", "federationSaved",
            "federationNotSaved", "federationSaveStatusResponse", "requestFederationRestoreSucceeded",
            "requestFederationRestoreFailed", "federationRestoreBegun", "initiateFederateRestore", "federationRestored",
            "federationNotRestored", "federationRestoreStatusResponse", "startRegistrationForObjectClass",
            "stopRegistrationForObjectClass", "turnInteractionsOn", "turnInteractionsOff",
            "objectInstanceNameReservationSucceeded", "objectInstanceNameReservationFailed",
            "multipleObjectInstanceNameReservationSucceeded", "multipleObjectInstanceNameReservationFailed",
            "discoverObjectInstance", "reflectAttributeValues", "receiveInteraction", "receiveDirectedInteraction",
            "removeObjectInstance", "attributesInScope", "attributesOutOfScope", "provideAttributeValueUpdate",
            "turnUpdatesOnForObjectInstance", "turnUpdatesOffForObjectInstance",
            "confirmAttributeTransportationTypeChange", "reportAttributeTransportationType",
            "confirmInteractionTransportationTypeChange", "reportInteractionTransportationType",
            "requestAttributeOwnershipAssumption", "requestDivestitureConfirmation",
            "attributeOwnershipAcquisitionNotification", "attributeOwnershipUnavailable",
            "requestAttributeOwnershipRelease", "confirmAttributeOwnershipAcquisitionCancellation",
            "informAttributeOwnership", "attributeIsNotOwned", "attributeIsOwnedByRTI", "timeRegulationEnabled",
            "timeConstrainedEnabled", "flushQueueGrant", "timeAdvanceGrant", "requestRetraction"};

    private final FederateAmbassador ambassador;
    private final Session session;
    private final int[] initiateFederateSaveOverloads;
    private final int[] reflectAttributeValuesOverloads;
    private final int[] receiveInteractionOverloads;
    private final int[] receiveDirectedInteractionOverloads;
    private final int[] removeObjectInstanceOverloads;
    private final int[] turnUpdatesOnForObjectInstanceOverloads;

    Dispatcher(FederateAmbassador ambassador, Session session) {
        this.ambassador = ambassador;
        this.session = session;
        Overloads overloads = new Overloads(ambassador.getClass(), NullFederateAmbassador.class);
        initiateFederateSaveOverloads = overloads.choose("initiateFederateSave", new Class<?>[] {String.class},
                new Class<?>[] {String.class, LogicalTime.class});
        reflectAttributeValuesOverloads = overloads.choose("reflectAttributeValues",
                new Class<?>[] {ObjectInstanceHandle.class, AttributeHandleValueMap.class, byte[].class,
                TransportationTypeHandle.class, FederateHandle.class, RegionHandleSet.class},
                new Class<?>[] {ObjectInstanceHandle.class, AttributeHandleValueMap.class, byte[].class,
                TransportationTypeHandle.class, FederateHandle.class, RegionHandleSet.class, LogicalTime.class,
                OrderType.class, OrderType.class, MessageRetractionHandle.class});
        receiveInteractionOverloads = overloads.choose("receiveInteraction",
                new Class<?>[] {InteractionClassHandle.class, ParameterHandleValueMap.class, byte[].class,
                TransportationTypeHandle.class, FederateHandle.class, RegionHandleSet.class},
                new Class<?>[] {InteractionClassHandle.class, ParameterHandleValueMap.class, byte[].class,
                TransportationTypeHandle.class, FederateHandle.class, RegionHandleSet.class, LogicalTime.class,
                OrderType.class, OrderType.class, MessageRetractionHandle.class});
        receiveDirectedInteractionOverloads = overloads.choose("receiveDirectedInteraction",
                new Class<?>[] {InteractionClassHandle.class, ObjectInstanceHandle.class, ParameterHandleValueMap.class,
                byte[].class, TransportationTypeHandle.class, FederateHandle.class},
                new Class<?>[] {InteractionClassHandle.class, ObjectInstanceHandle.class, ParameterHandleValueMap.class,
                byte[].class, TransportationTypeHandle.class, FederateHandle.class, LogicalTime.class, OrderType.class,
                OrderType.class, MessageRetractionHandle.class});
        removeObjectInstanceOverloads = overloads.choose("removeObjectInstance",
                new Class<?>[] {ObjectInstanceHandle.class, byte[].class, FederateHandle.class},
                new Class<?>[] {ObjectInstanceHandle.class, byte[].class, FederateHandle.class, LogicalTime.class,
                OrderType.class, OrderType.class, MessageRetractionHandle.class});
        turnUpdatesOnForObjectInstanceOverloads = overloads.choose("turnUpdatesOnForObjectInstance",
                new Class<?>[] {ObjectInstanceHandle.class, AttributeHandleSet.class},
                new Class<?>[] {ObjectInstanceHandle.class, AttributeHandleSet.class, String.class});
    }

    @Override
    public String nameOf(int kind) {
        return NAMES[kind];
    }

    @Override
    public void receive(int kind, Response in) throws FederateInternalError, Refusal {
        switch (kind) {
            case 0:
                connectionLost(in);
                break;
            case 1:
                reportFederationExecutions(in);
                break;
            case 2:
                reportFederationExecutionMembers(in);
                break;
            case 3:
                reportFederationExecutionDoesNotExist(in);
                break;
            case 4:
                federateResigned(in);
                break;
            case 5:
                synchronizationPointRegistrationSucceeded(in);
                break;
            case 6:
                synchronizationPointRegistrationFailed(in);
                break;
            case 7:
                announceSynchronizationPoint(in);
                break;
            case 8:
                federationSynchronized(in);
                break;
            case 9:
                initiateFederateSave(in);
                break;
            case 10:
                federationSaved(in);
                break;
            case 11:
                federationNotSaved(in);
                break;
            case 12:
                federationSaveStatusResponse(in);
                break;
            case 13:
                requestFederationRestoreSucceeded(in);
                break;
            case 14:
                requestFederationRestoreFailed(in);
                break;
            case 15:
                federationRestoreBegun(in);
                break;
            case 16:
                initiateFederateRestore(in);
                break;
            case 17:
                federationRestored(in);
                break;
            case 18:
                federationNotRestored(in);
                break;
            case 19:
                federationRestoreStatusResponse(in);
                break;
            case 20:
                startRegistrationForObjectClass(in);
                break;
            case 21:
                stopRegistrationForObjectClass(in);
                break;
            case 22:
                turnInteractionsOn(in);
                break;
            case 23:
                turnInteractionsOff(in);
                break;
            case 24:
                objectInstanceNameReservationSucceeded(in);
                break;
            case 25:
                objectInstanceNameReservationFailed(in);
                break;
            case 26:
                multipleObjectInstanceNameReservationSucceeded(in);
                break;
            case 27:
                multipleObjectInstanceNameReservationFailed(in);
                break;
            case 28:
                discoverObjectInstance(in);
                break;
            case 29:
                reflectAttributeValues(in);
                break;
            case 30:
                receiveInteraction(in);
                break;
            case 31:
                receiveDirectedInteraction(in);
                break;
            case 32:
                removeObjectInstance(in);
                break;
            case 33:
                attributesInScope(in);
                break;
            case 34:
                attributesOutOfScope(in);
                break;
            case 35:
                provideAttributeValueUpdate(in);
                break;
            case 36:
                turnUpdatesOnForObjectInstance(in);
                break;
            case 37:
                turnUpdatesOffForObjectInstance(in);
                break;
            case 38:
                confirmAttributeTransportationTypeChange(in);
                break;
            case 39:
                reportAttributeTransportationType(in);
                break;
            case 40:
                confirmInteractionTransportationTypeChange(in);
                break;
            case 41:
                reportInteractionTransportationType(in);
                break;
            case 42:
                requestAttributeOwnershipAssumption(in);
                break;
            case 43:
                requestDivestitureConfirmation(in);
                break;
            case 44:
                attributeOwnershipAcquisitionNotification(in);
                break;
            case 45:
                attributeOwnershipUnavailable(in);
                break;
            case 46:
                requestAttributeOwnershipRelease(in);
                break;
            case 47:
                confirmAttributeOwnershipAcquisitionCancellation(in);
                break;
            case 48:
                informAttributeOwnership(in);
                break;
            case 49:
                attributeIsNotOwned(in);
                break;
            case 50:
                attributeIsOwnedByRTI(in);
                break;
            case 51:
                timeRegulationEnabled(in);
                break;
            case 52:
                timeConstrainedEnabled(in);
                break;
            case 53:
                flushQueueGrant(in);
                break;
            case 54:
                timeAdvanceGrant(in);
                break;
            case 55:
                requestRetraction(in);
                break;
            default:
                // This edition has no such callback.
                break;
        }
    }

    private LogicalTime<?, ?> initialTime() throws Refusal {
        return Results.timeFactory(session).makeInitial();
    }

    private void connectionLost(Response in) throws FederateInternalError, Refusal {
        String reason = in.text();
        session.awaitRequests();
        ambassador.connectionLost(reason);
    }

    private void reportFederationExecutions(Response in) throws FederateInternalError, Refusal {
        FederationExecutionInformationSet federations = Results.federationExecutionInformationSet(in);
        session.awaitRequests();
        ambassador.reportFederationExecutions(federations);
    }

    private void reportFederationExecutionMembers(Response in) throws FederateInternalError, Refusal {
        String federation = in.text();
        FederationExecutionMemberInformationSet members = Results.federationExecutionMemberInformationSet(in);
        session.awaitRequests();
        ambassador.reportFederationExecutionMembers(federation, members);
    }

    private void reportFederationExecutionDoesNotExist(Response in) throws FederateInternalError, Refusal {
        String federation = in.text();
        session.awaitRequests();
        ambassador.reportFederationExecutionDoesNotExist(federation);
    }

    private void federateResigned(Response in) throws FederateInternalError, Refusal {
        String reason = in.text();
        session.awaitRequests();
        ambassador.federateResigned(reason);
    }

    private void synchronizationPointRegistrationSucceeded(Response in) throws FederateInternalError, Refusal {
        String label = in.text();
        session.awaitRequests();
        ambassador.synchronizationPointRegistrationSucceeded(label);
    }

    private void synchronizationPointRegistrationFailed(Response in) throws FederateInternalError, Refusal {
        String label = in.text();
        SynchronizationPointFailureReason reason
                = Results.SYNCHRONIZATION_POINT_FAILURE_REASON[(int) in.words[in.next++]];
        session.awaitRequests();
        ambassador.synchronizationPointRegistrationFailed(label, reason);
    }

    private void announceSynchronizationPoint(Response in) throws FederateInternalError, Refusal {
        String label = in.text();
        byte[] tag = in.bytes();
        session.awaitRequests();
        ambassador.announceSynchronizationPoint(label, tag);
    }

    private void federationSynchronized(Response in) throws FederateInternalError, Refusal {
        String label = in.text();
        FederateHandleSet failed = Results.federateHandleSet(in);
        session.awaitRequests();
        ambassador.federationSynchronized(label, failed);
    }

    private void initiateFederateSave(Response in) throws FederateInternalError, Refusal {
        String label = in.text();
        LogicalTime<?, ?> time = in.words[in.next++] != 0 ? Results.logicalTime(in) : null;
        session.awaitRequests();
        int overload = initiateFederateSaveOverloads[time != null ? 1 : 0];
        if (overload == 0) {
            ambassador.initiateFederateSave(label);
        } else {
            ambassador.initiateFederateSave(label, time == null ? initialTime() : time);
        }
    }

    private void federationSaved(Response in) throws FederateInternalError, Refusal {
        session.awaitRequests();
        ambassador.federationSaved();
    }

    private void federationNotSaved(Response in) throws FederateInternalError, Refusal {
        SaveFailureReason reason = Results.SAVE_FAILURE_REASON[(int) in.words[in.next++]];
        session.awaitRequests();
        ambassador.federationNotSaved(reason);
    }

    private void federationSaveStatusResponse(Response in) throws FederateInternalError, Refusal {
        FederateHandleSaveStatusPair[] statuses = Results.federateHandleSaveStatusPairArray(in);
        session.awaitRequests();
        ambassador.federationSaveStatusResponse(statuses);
    }

    private void requestFederationRestoreSucceeded(Response in) throws FederateInternalError, Refusal {
        String label = in.text();
        session.awaitRequests();
        ambassador.requestFederationRestoreSucceeded(label);
    }

    private void requestFederationRestoreFailed(Response in) throws FederateInternalError, Refusal {
        String label = in.text();
        session.awaitRequests();
        ambassador.requestFederationRestoreFailed(label);
    }

    private void federationRestoreBegun(Response in) throws FederateInternalError, Refusal {
        session.awaitRequests();
        ambassador.federationRestoreBegun();
    }

    private void initiateFederateRestore(Response in) throws FederateInternalError, Refusal {
        String label = in.text();
        String name = in.text();
        FederateHandle federate = Results.federateHandle(in);
        session.awaitRequests();
        ambassador.initiateFederateRestore(label, name, federate);
    }

    private void federationRestored(Response in) throws FederateInternalError, Refusal {
        session.awaitRequests();
        ambassador.federationRestored();
    }

    private void federationNotRestored(Response in) throws FederateInternalError, Refusal {
        RestoreFailureReason reason = Results.RESTORE_FAILURE_REASON[(int) in.words[in.next++]];
        session.awaitRequests();
        ambassador.federationNotRestored(reason);
    }

    private void federationRestoreStatusResponse(Response in) throws FederateInternalError, Refusal {
        FederateRestoreStatus[] statuses = Results.federateRestoreStatusArray(in);
        session.awaitRequests();
        ambassador.federationRestoreStatusResponse(statuses);
    }

    private void startRegistrationForObjectClass(Response in) throws FederateInternalError, Refusal {
        ObjectClassHandle objectClass = new Handles.ObjectClassHandleImpl(in.words[in.next++]);
        session.awaitRequests();
        ambassador.startRegistrationForObjectClass(objectClass);
    }

    private void stopRegistrationForObjectClass(Response in) throws FederateInternalError, Refusal {
        ObjectClassHandle objectClass = new Handles.ObjectClassHandleImpl(in.words[in.next++]);
        session.awaitRequests();
        ambassador.stopRegistrationForObjectClass(objectClass);
    }

    private void turnInteractionsOn(Response in) throws FederateInternalError, Refusal {
        InteractionClassHandle interactionClass = new Handles.InteractionClassHandleImpl(in.words[in.next++]);
        session.awaitRequests();
        ambassador.turnInteractionsOn(interactionClass);
    }

    private void turnInteractionsOff(Response in) throws FederateInternalError, Refusal {
        InteractionClassHandle interactionClass = new Handles.InteractionClassHandleImpl(in.words[in.next++]);
        session.awaitRequests();
        ambassador.turnInteractionsOff(interactionClass);
    }

    private void objectInstanceNameReservationSucceeded(Response in) throws FederateInternalError, Refusal {
        String name = in.text();
        session.awaitRequests();
        ambassador.objectInstanceNameReservationSucceeded(name);
    }

    private void objectInstanceNameReservationFailed(Response in) throws FederateInternalError, Refusal {
        String name = in.text();
        session.awaitRequests();
        ambassador.objectInstanceNameReservationFailed(name);
    }

    private void multipleObjectInstanceNameReservationSucceeded(Response in) throws FederateInternalError, Refusal {
        Set<String> names = Results.names(in);
        session.awaitRequests();
        ambassador.multipleObjectInstanceNameReservationSucceeded(names);
    }

    private void multipleObjectInstanceNameReservationFailed(Response in) throws FederateInternalError, Refusal {
        Set<String> names = Results.names(in);
        session.awaitRequests();
        ambassador.multipleObjectInstanceNameReservationFailed(names);
    }

    private void discoverObjectInstance(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        ObjectClassHandle objectClass = new Handles.ObjectClassHandleImpl(in.words[in.next++]);
        String name = in.text();
        FederateHandle producer = in.words[in.next++] != 0 ? Results.federateHandle(in) : null;
        ambassador.discoverObjectInstance(object, objectClass, name, producer);
    }

    private void reflectAttributeValues(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleValueMap values = Results.attributeHandleValueMap(in);
        byte[] tag = in.bytes();
        TransportationTypeHandle transportation = new Handles.TransportationTypeHandleImpl(in.words[in.next++]);
        FederateHandle producer = in.words[in.next++] != 0 ? Results.federateHandle(in) : null;
        RegionHandleSet regions = in.words[in.next++] != 0 ? Results.regionHandleSet(in) : null;
        LogicalTime<?, ?> time = in.words[in.next++] != 0 ? Results.logicalTime(in) : null;
        OrderType sentOrder = Results.ORDER_TYPE[(int) in.words[in.next++]];
        OrderType receivedOrder = Results.ORDER_TYPE[(int) in.words[in.next++]];
        MessageRetractionHandle retraction
                = in.words[in.next++] != 0 ? new Handles.MessageRetractionHandleImpl(in.words[in.next++]) : null;
        if (in.isForgotten(object)) {
            return;
        }
        int overload = reflectAttributeValuesOverloads[time != null ? 1 : 0];
        if (overload == 0) {
            ambassador.reflectAttributeValues(object, values, tag, transportation, producer, regions);
        } else {
            ambassador.reflectAttributeValues(object, values, tag, transportation, producer, regions,
                    time == null ? initialTime() : time, sentOrder, receivedOrder, retraction);
        }
    }

    private void receiveInteraction(Response in) throws FederateInternalError, Refusal {
        InteractionClassHandle interactionClass = new Handles.InteractionClassHandleImpl(in.words[in.next++]);
        ParameterHandleValueMap values = Results.parameterHandleValueMap(in);
        byte[] tag = in.bytes();
        TransportationTypeHandle transportation = new Handles.TransportationTypeHandleImpl(in.words[in.next++]);
        FederateHandle producer = in.words[in.next++] != 0 ? Results.federateHandle(in) : null;
        RegionHandleSet regions = in.words[in.next++] != 0 ? Results.regionHandleSet(in) : null;
        LogicalTime<?, ?> time = in.words[in.next++] != 0 ? Results.logicalTime(in) : null;
        OrderType sentOrder = Results.ORDER_TYPE[(int) in.words[in.next++]];
        OrderType receivedOrder = Results.ORDER_TYPE[(int) in.words[in.next++]];
        MessageRetractionHandle retraction
                = in.words[in.next++] != 0 ? new Handles.MessageRetractionHandleImpl(in.words[in.next++]) : null;
        int overload = receiveInteractionOverloads[time != null ? 1 : 0];
        if (overload == 0) {
            ambassador.receiveInteraction(interactionClass, values, tag, transportation, producer, regions);
        } else {
            ambassador.receiveInteraction(interactionClass, values, tag, transportation, producer, regions,
                    time == null ? initialTime() : time, sentOrder, receivedOrder, retraction);
        }
    }

    private void receiveDirectedInteraction(Response in) throws FederateInternalError, Refusal {
        InteractionClassHandle interactionClass = new Handles.InteractionClassHandleImpl(in.words[in.next++]);
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        ParameterHandleValueMap values = Results.parameterHandleValueMap(in);
        byte[] tag = in.bytes();
        TransportationTypeHandle transportation = new Handles.TransportationTypeHandleImpl(in.words[in.next++]);
        FederateHandle producer = in.words[in.next++] != 0 ? Results.federateHandle(in) : null;
        LogicalTime<?, ?> time = in.words[in.next++] != 0 ? Results.logicalTime(in) : null;
        OrderType sentOrder = Results.ORDER_TYPE[(int) in.words[in.next++]];
        OrderType receivedOrder = Results.ORDER_TYPE[(int) in.words[in.next++]];
        MessageRetractionHandle retraction
                = in.words[in.next++] != 0 ? new Handles.MessageRetractionHandleImpl(in.words[in.next++]) : null;
        if (in.isForgotten(object)) {
            return;
        }
        int overload = receiveDirectedInteractionOverloads[time != null ? 1 : 0];
        if (overload == 0) {
            ambassador.receiveDirectedInteraction(interactionClass, object, values, tag, transportation, producer);
        } else {
            ambassador.receiveDirectedInteraction(interactionClass, object, values, tag, transportation, producer,
                    time == null ? initialTime() : time, sentOrder, receivedOrder, retraction);
        }
    }

    private void removeObjectInstance(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        byte[] tag = in.bytes();
        FederateHandle producer = in.words[in.next++] != 0 ? Results.federateHandle(in) : null;
        LogicalTime<?, ?> time = in.words[in.next++] != 0 ? Results.logicalTime(in) : null;
        OrderType sentOrder = Results.ORDER_TYPE[(int) in.words[in.next++]];
        OrderType receivedOrder = Results.ORDER_TYPE[(int) in.words[in.next++]];
        MessageRetractionHandle retraction
                = in.words[in.next++] != 0 ? new Handles.MessageRetractionHandleImpl(in.words[in.next++]) : null;
        int overload = removeObjectInstanceOverloads[time != null ? 1 : 0];
        try {
            if (overload == 0) {
                ambassador.removeObjectInstance(object, tag, producer);
            } else {
                ambassador.removeObjectInstance(object, tag, producer, time == null ? initialTime() : time, sentOrder,
                        receivedOrder, retraction);
            }
        } finally {
            session.rti().endRemoval();
        }
    }

    private void attributesInScope(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        session.awaitRequests();
        ambassador.attributesInScope(object, attributes);
    }

    private void attributesOutOfScope(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        session.awaitRequests();
        ambassador.attributesOutOfScope(object, attributes);
    }

    private void provideAttributeValueUpdate(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        byte[] tag = in.bytes();
        session.awaitRequests();
        ambassador.provideAttributeValueUpdate(object, attributes, tag);
    }

    private void turnUpdatesOnForObjectInstance(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        String rate = in.words[in.next++] != 0 ? in.text() : null;
        session.awaitRequests();
        int overload = turnUpdatesOnForObjectInstanceOverloads[rate != null ? 1 : 0];
        if (overload == 0) {
            ambassador.turnUpdatesOnForObjectInstance(object, attributes);
        } else {
            ambassador.turnUpdatesOnForObjectInstance(object, attributes, rate == null ? "" : rate);
        }
    }

    private void turnUpdatesOffForObjectInstance(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        session.awaitRequests();
        ambassador.turnUpdatesOffForObjectInstance(object, attributes);
    }

    private void confirmAttributeTransportationTypeChange(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        TransportationTypeHandle transportation = new Handles.TransportationTypeHandleImpl(in.words[in.next++]);
        session.awaitRequests();
        ambassador.confirmAttributeTransportationTypeChange(object, attributes, transportation);
    }

    private void reportAttributeTransportationType(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandle attribute = new Handles.AttributeHandleImpl(in.words[in.next++]);
        TransportationTypeHandle transportation = new Handles.TransportationTypeHandleImpl(in.words[in.next++]);
        session.awaitRequests();
        ambassador.reportAttributeTransportationType(object, attribute, transportation);
    }

    private void confirmInteractionTransportationTypeChange(Response in) throws FederateInternalError, Refusal {
        InteractionClassHandle interactionClass = new Handles.InteractionClassHandleImpl(in.words[in.next++]);
        TransportationTypeHandle transportation = new Handles.TransportationTypeHandleImpl(in.words[in.next++]);
        session.awaitRequests();
        ambassador.confirmInteractionTransportationTypeChange(interactionClass, transportation);
    }

    private void reportInteractionTransportationType(Response in) throws FederateInternalError, Refusal {
        FederateHandle federate = Results.federateHandle(in);
        InteractionClassHandle interactionClass = new Handles.InteractionClassHandleImpl(in.words[in.next++]);
        TransportationTypeHandle transportation = new Handles.TransportationTypeHandleImpl(in.words[in.next++]);
        session.awaitRequests();
        ambassador.reportInteractionTransportationType(federate, interactionClass, transportation);
    }

    private void requestAttributeOwnershipAssumption(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        byte[] tag = in.bytes();
        session.awaitRequests();
        ambassador.requestAttributeOwnershipAssumption(object, attributes, tag);
    }

    private void requestDivestitureConfirmation(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        byte[] tag = in.bytes();
        session.awaitRequests();
        ambassador.requestDivestitureConfirmation(object, attributes, tag);
    }

    private void attributeOwnershipAcquisitionNotification(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        byte[] tag = in.bytes();
        session.awaitRequests();
        ambassador.attributeOwnershipAcquisitionNotification(object, attributes, tag);
    }

    private void attributeOwnershipUnavailable(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        byte[] tag = in.bytes();
        session.awaitRequests();
        ambassador.attributeOwnershipUnavailable(object, attributes, tag);
    }

    private void requestAttributeOwnershipRelease(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        byte[] tag = in.bytes();
        session.awaitRequests();
        ambassador.requestAttributeOwnershipRelease(object, attributes, tag);
    }

    private void confirmAttributeOwnershipAcquisitionCancellation(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        session.awaitRequests();
        ambassador.confirmAttributeOwnershipAcquisitionCancellation(object, attributes);
    }

    private void informAttributeOwnership(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        FederateHandle federate = Results.federateHandle(in);
        session.awaitRequests();
        ambassador.informAttributeOwnership(object, attributes, federate);
    }

    private void attributeIsNotOwned(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        session.awaitRequests();
        ambassador.attributeIsNotOwned(object, attributes);
    }

    private void attributeIsOwnedByRTI(Response in) throws FederateInternalError, Refusal {
        ObjectInstanceHandle object = new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        AttributeHandleSet attributes = Results.attributeHandleSet(in);
        session.awaitRequests();
        ambassador.attributeIsOwnedByRTI(object, attributes);
    }

    private void timeRegulationEnabled(Response in) throws FederateInternalError, Refusal {
        LogicalTime<?, ?> time = Results.logicalTime(in);
        session.awaitRequests();
        ambassador.timeRegulationEnabled(time);
    }

    private void timeConstrainedEnabled(Response in) throws FederateInternalError, Refusal {
        LogicalTime<?, ?> time = Results.logicalTime(in);
        session.awaitRequests();
        ambassador.timeConstrainedEnabled(time);
    }

    private void flushQueueGrant(Response in) throws FederateInternalError, Refusal {
        LogicalTime<?, ?> time = Results.logicalTime(in);
        LogicalTime<?, ?> optimisticTime = Results.logicalTime(in);
        session.awaitRequests();
        ambassador.flushQueueGrant(time, optimisticTime);
    }

    private void timeAdvanceGrant(Response in) throws FederateInternalError, Refusal {
        LogicalTime<?, ?> time = Results.logicalTime(in);
        session.awaitRequests();
        ambassador.timeAdvanceGrant(time);
    }

    private void requestRetraction(Response in) throws FederateInternalError, Refusal {
        MessageRetractionHandle retraction = new Handles.MessageRetractionHandleImpl(in.words[in.next++]);
        session.awaitRequests();
        ambassador.requestRetraction(retraction);
    }
}
