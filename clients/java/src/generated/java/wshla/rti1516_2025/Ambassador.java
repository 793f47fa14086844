// `clients/generate` writes this file. Change clients/generator/java instead.
package wshla.rti1516_2025;

import hla.rti1516_2025.*;
import hla.rti1516_2025.auth.Credentials;
import hla.rti1516_2025.exceptions.*;
import hla.rti1516_2025.time.*;
import java.util.Set;
import wshla.Refusal;
import wshla.Request;
import wshla.Response;
import wshla.Session;

/** wshla's RTIambassador. Its methods throw what the interface declares. */
public final class Ambassador implements RTIambassador {
    private final Session session;

    Ambassador(Session session) {
        this.session = session;
    }

    @Override
    public ConfigurationResult connect(FederateAmbassador federate, CallbackModel model) {
        return connect(federate, model, false, null, false, null);
    }

    @Override
    public ConfigurationResult connect(FederateAmbassador federate, CallbackModel model,
            RtiConfiguration configuration) {
        return connect(federate, model, true, configuration, false, null);
    }

    @Override
    public ConfigurationResult connect(FederateAmbassador federate, CallbackModel model, Credentials credentials) {
        return connect(federate, model, false, null, true, credentials);
    }

    @Override
    public ConfigurationResult connect(FederateAmbassador federate, CallbackModel model, RtiConfiguration configuration,
            Credentials credentials) {
        return connect(federate, model, true, configuration, true, credentials);
    }

    private ConfigurationResult connect(FederateAmbassador federate, CallbackModel model, boolean hasConfiguration,
            RtiConfiguration configuration, boolean hasCredentials, Credentials credentials) {
        try {
            Request request = new Request(0, "connect");
            request.flag(hasConfiguration);
            if (hasConfiguration) {
                request.given(configuration, "configuration");
                request.text(configuration.configurationName(), "the configuration's name");
                request.text(configuration.rtiAddress(), "the configuration's rtiAddress");
                request.text(configuration.additionalSettings(), "the configuration's additionalSettings");
            }
            request.flag(hasCredentials);
            if (hasCredentials) {
                request.text(request.given(credentials, "credentials").getType(), "the credentials' type");
                request.bytes(credentials.getData());
            }
            return Results.configurationResult(connect(request, federate, model));
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    private Response connect(Request request, FederateAmbassador federate, CallbackModel model) throws Refusal {
        Dispatcher dispatcher = new Dispatcher(request.given(federate, "federate"), session);
        return session.connect(request, dispatcher, request.given(model, "model") == CallbackModel.HLA_IMMEDIATE);
    }

    @Override
    public boolean evokeCallback(double seconds) {
        return evoke("evokeCallback", seconds, 0);
    }

    @Override
    public boolean evokeMultipleCallbacks(double leastSeconds, double mostSeconds) {
        return evoke("evokeMultipleCallbacks", leastSeconds, mostSeconds);
    }

    private boolean evoke(String method, double least, double most) {
        try {
            return session.evoke(method, least, most);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void enableCallbacks() {
        enableCallbacks(true);
    }

    @Override
    public void disableCallbacks() {
        enableCallbacks(false);
    }

    private void enableCallbacks(boolean enabled) {
        try {
            session.enableCallbacks(enabled);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public String getHLAversion() {
        return "IEEE 1516-2025";
    }

    @Override
    public LogicalTimeFactory<?, ?> getTimeFactory() {
        try {
            return Results.timeFactory(session);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void disconnect() {
        try {
            Request request = new Request(1, "disconnect");
            session.disconnect(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void createFederationExecution(String federation, String module) {
        try {
            Request request = new Request(2, "createFederationExecution");
            request.text(federation, "federation");
            request.count(1);
            request.module(module, "module", "FOM");
            request.flag(false);
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void createFederationExecution(String federation, String[] modules) {
        try {
            Request request = new Request(2, "createFederationExecution");
            request.text(federation, "federation");
            request.modules(modules, "modules", "FOM");
            request.flag(false);
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void createFederationExecution(String federation, String[] modules, String timeImplementation) {
        try {
            Request request = new Request(2, "createFederationExecution");
            request.text(federation, "federation");
            request.modules(modules, "modules", "FOM");
            request.flag(false);
            request.flag(true);
            request.text(timeImplementation, "timeImplementation");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void createFederationExecution(String federation, String module, String timeImplementation) {
        try {
            Request request = new Request(2, "createFederationExecution");
            request.text(federation, "federation");
            request.count(1);
            request.module(module, "module", "FOM");
            request.flag(false);
            request.flag(true);
            request.text(timeImplementation, "timeImplementation");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void createFederationExecutionWithMIM(String federation, String[] modules, String mim) {
        try {
            Request request = new Request(2, "createFederationExecutionWithMIM");
            request.text(federation, "federation");
            request.modules(modules, "modules", "FOM");
            request.flag(true);
            request.module(mim, "mim", "MIM");
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void createFederationExecutionWithMIM(String federation, String[] modules, String mim,
            String timeImplementation) {
        try {
            Request request = new Request(2, "createFederationExecutionWithMIM");
            request.text(federation, "federation");
            request.modules(modules, "modules", "FOM");
            request.flag(true);
            request.module(mim, "mim", "MIM");
            request.flag(true);
            request.text(timeImplementation, "timeImplementation");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void destroyFederationExecution(String federation) {
        try {
            Request request = new Request(3, "destroyFederationExecution");
            request.text(federation, "federation");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void listFederationExecutions() {
        try {
            Request request = new Request(4, "listFederationExecutions");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void listFederationExecutionMembers(String federation) {
        try {
            Request request = new Request(5, "listFederationExecutionMembers");
            request.text(federation, "federation");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public FederateHandle joinFederationExecution(String federateType, String federation) {
        try {
            Request request = new Request(6, "joinFederationExecution");
            request.flag(false);
            request.text(federateType, "federateType");
            request.text(federation, "federation");
            request.count(0);
            Response in = session.join(request);
            return Results.federateHandle(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public FederateHandle joinFederationExecution(String federateType, String federation, String[] modules) {
        try {
            Request request = new Request(6, "joinFederationExecution");
            request.flag(false);
            request.text(federateType, "federateType");
            request.text(federation, "federation");
            request.modules(modules, "modules", "FOM");
            Response in = session.join(request);
            return Results.federateHandle(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public FederateHandle joinFederationExecution(String name, String federateType, String federation) {
        try {
            Request request = new Request(6, "joinFederationExecution");
            request.flag(true);
            request.text(name, "name");
            request.text(federateType, "federateType");
            request.text(federation, "federation");
            request.count(0);
            Response in = session.join(request);
            return Results.federateHandle(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public FederateHandle joinFederationExecution(String name, String federateType, String federation,
            String[] modules) {
        try {
            Request request = new Request(6, "joinFederationExecution");
            request.flag(true);
            request.text(name, "name");
            request.text(federateType, "federateType");
            request.text(federation, "federation");
            request.modules(modules, "modules", "FOM");
            Response in = session.join(request);
            return Results.federateHandle(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void resignFederationExecution(ResignAction action) {
        try {
            Request request = new Request(7, "resignFederationExecution");
            request.enumeration(action, "action");
            session.resign(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void registerFederationSynchronizationPoint(String label, byte[] tag) {
        try {
            Request request = new Request(8, "registerFederationSynchronizationPoint");
            request.text(label, "label");
            request.bytes(tag);
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void registerFederationSynchronizationPoint(String label, byte[] tag, FederateHandleSet federates) {
        try {
            Request request = new Request(8, "registerFederationSynchronizationPoint");
            request.text(label, "label");
            request.bytes(tag);
            request.flag(true);
            request.handles(federates, "federates");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void synchronizationPointAchieved(String label) {
        try {
            Request request = new Request(9, "synchronizationPointAchieved");
            request.text(label, "label");
            request.flag(true);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void synchronizationPointAchieved(String label, boolean successfully) {
        try {
            Request request = new Request(9, "synchronizationPointAchieved");
            request.text(label, "label");
            request.flag(successfully);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void requestFederationSave(String label) {
        try {
            Request request = new Request(10, "requestFederationSave");
            request.text(label, "label");
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void requestFederationSave(String label, LogicalTime<?, ?> time) {
        try {
            Request request = new Request(10, "requestFederationSave");
            request.text(label, "label");
            request.flag(true);
            Arguments.time(request, time, "time", session);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void federateSaveBegun() {
        try {
            Request request = new Request(11, "federateSaveBegun");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void federateSaveComplete() {
        try {
            Request request = new Request(12, "federateSaveComplete");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void federateSaveNotComplete() {
        try {
            Request request = new Request(13, "federateSaveNotComplete");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void abortFederationSave() {
        try {
            Request request = new Request(14, "abortFederationSave");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void queryFederationSaveStatus() {
        try {
            Request request = new Request(15, "queryFederationSaveStatus");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void requestFederationRestore(String label) {
        try {
            Request request = new Request(16, "requestFederationRestore");
            request.text(label, "label");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void federateRestoreComplete() {
        try {
            Request request = new Request(17, "federateRestoreComplete");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void federateRestoreNotComplete() {
        try {
            Request request = new Request(18, "federateRestoreNotComplete");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void abortFederationRestore() {
        try {
            Request request = new Request(19, "abortFederationRestore");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void queryFederationRestoreStatus() {
        try {
            Request request = new Request(20, "queryFederationRestoreStatus");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void publishObjectClassAttributes(ObjectClassHandle objectClass, AttributeHandleSet attributes) {
        try {
            Request request = new Request(21, "publishObjectClassAttributes");
            request.handle(objectClass, "objectClass");
            request.handles(attributes, "attributes");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void unpublishObjectClass(ObjectClassHandle objectClass) {
        try {
            Request request = new Request(22, "unpublishObjectClass");
            request.handle(objectClass, "objectClass");
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void unpublishObjectClassAttributes(ObjectClassHandle objectClass, AttributeHandleSet attributes) {
        try {
            Request request = new Request(22, "unpublishObjectClassAttributes");
            request.handle(objectClass, "objectClass");
            request.flag(true);
            request.handles(attributes, "attributes");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void publishInteractionClass(InteractionClassHandle interactionClass) {
        try {
            Request request = new Request(23, "publishInteractionClass");
            request.handle(interactionClass, "interactionClass");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void unpublishInteractionClass(InteractionClassHandle interactionClass) {
        try {
            Request request = new Request(24, "unpublishInteractionClass");
            request.handle(interactionClass, "interactionClass");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void publishObjectClassDirectedInteractions(ObjectClassHandle objectClass,
            InteractionClassHandleSet interactions) {
        try {
            Request request = new Request(25, "publishObjectClassDirectedInteractions");
            request.handle(objectClass, "objectClass");
            request.handles(interactions, "interactions");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void unpublishObjectClassDirectedInteractions(ObjectClassHandle objectClass) {
        try {
            Request request = new Request(26, "unpublishObjectClassDirectedInteractions");
            request.handle(objectClass, "objectClass");
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void unpublishObjectClassDirectedInteractions(ObjectClassHandle objectClass,
            InteractionClassHandleSet interactions) {
        try {
            Request request = new Request(26, "unpublishObjectClassDirectedInteractions");
            request.handle(objectClass, "objectClass");
            request.flag(true);
            request.handles(interactions, "interactions");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void subscribeObjectClassAttributes(ObjectClassHandle objectClass, AttributeHandleSet attributes) {
        try {
            Request request = new Request(27, "subscribeObjectClassAttributes");
            request.handle(objectClass, "objectClass");
            request.handles(attributes, "attributes");
            request.flag(false);
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void subscribeObjectClassAttributesPassively(ObjectClassHandle objectClass, AttributeHandleSet attributes) {
        try {
            Request request = new Request(27, "subscribeObjectClassAttributesPassively");
            request.handle(objectClass, "objectClass");
            request.handles(attributes, "attributes");
            request.flag(false);
            request.flag(true);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void subscribeObjectClassAttributes(ObjectClassHandle objectClass, AttributeHandleSet attributes,
            String rate) {
        try {
            Request request = new Request(27, "subscribeObjectClassAttributes");
            request.handle(objectClass, "objectClass");
            request.handles(attributes, "attributes");
            request.flag(true);
            request.text(rate, "rate");
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void subscribeObjectClassAttributesPassively(ObjectClassHandle objectClass, AttributeHandleSet attributes,
            String rate) {
        try {
            Request request = new Request(27, "subscribeObjectClassAttributesPassively");
            request.handle(objectClass, "objectClass");
            request.handles(attributes, "attributes");
            request.flag(true);
            request.text(rate, "rate");
            request.flag(true);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void unsubscribeObjectClass(ObjectClassHandle objectClass) {
        try {
            Request request = new Request(28, "unsubscribeObjectClass");
            request.handle(objectClass, "objectClass");
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void unsubscribeObjectClassAttributes(ObjectClassHandle objectClass, AttributeHandleSet attributes) {
        try {
            Request request = new Request(28, "unsubscribeObjectClassAttributes");
            request.handle(objectClass, "objectClass");
            request.flag(true);
            request.handles(attributes, "attributes");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void subscribeInteractionClass(InteractionClassHandle interactionClass) {
        try {
            Request request = new Request(29, "subscribeInteractionClass");
            request.handle(interactionClass, "interactionClass");
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void subscribeInteractionClassPassively(InteractionClassHandle interactionClass) {
        try {
            Request request = new Request(29, "subscribeInteractionClassPassively");
            request.handle(interactionClass, "interactionClass");
            request.flag(true);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void unsubscribeInteractionClass(InteractionClassHandle interactionClass) {
        try {
            Request request = new Request(30, "unsubscribeInteractionClass");
            request.handle(interactionClass, "interactionClass");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void subscribeObjectClassDirectedInteractions(ObjectClassHandle objectClass,
            InteractionClassHandleSet interactions) {
        try {
            Request request = new Request(31, "subscribeObjectClassDirectedInteractions");
            request.handle(objectClass, "objectClass");
            request.handles(interactions, "interactions");
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void subscribeObjectClassDirectedInteractionsUniversally(ObjectClassHandle objectClass,
            InteractionClassHandleSet interactions) {
        try {
            Request request = new Request(31, "subscribeObjectClassDirectedInteractionsUniversally");
            request.handle(objectClass, "objectClass");
            request.handles(interactions, "interactions");
            request.flag(true);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void unsubscribeObjectClassDirectedInteractions(ObjectClassHandle objectClass) {
        try {
            Request request = new Request(32, "unsubscribeObjectClassDirectedInteractions");
            request.handle(objectClass, "objectClass");
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void unsubscribeObjectClassDirectedInteractions(ObjectClassHandle objectClass,
            InteractionClassHandleSet interactions) {
        try {
            Request request = new Request(32, "unsubscribeObjectClassDirectedInteractions");
            request.handle(objectClass, "objectClass");
            request.flag(true);
            request.handles(interactions, "interactions");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void reserveObjectInstanceName(String name) {
        try {
            Request request = new Request(33, "reserveObjectInstanceName");
            request.text(name, "name");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void releaseObjectInstanceName(String name) {
        try {
            Request request = new Request(34, "releaseObjectInstanceName");
            request.text(name, "name");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void reserveMultipleObjectInstanceNames(Set<String> names) {
        try {
            Request request = new Request(35, "reserveMultipleObjectInstanceNames");
            request.texts(names, "names");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void releaseMultipleObjectInstanceNames(Set<String> names) {
        try {
            Request request = new Request(36, "releaseMultipleObjectInstanceNames");
            request.texts(names, "names");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public ObjectInstanceHandle registerObjectInstance(ObjectClassHandle objectClass) {
        try {
            Request request = new Request(37, "registerObjectInstance");
            request.handle(objectClass, "objectClass");
            request.flag(false);
            Response in = session.request(request);
            return new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public ObjectInstanceHandle registerObjectInstance(ObjectClassHandle objectClass, String name) {
        try {
            Request request = new Request(37, "registerObjectInstance");
            request.handle(objectClass, "objectClass");
            request.flag(true);
            request.text(name, "name");
            Response in = session.request(request);
            return new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void updateAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag) {
        try {
            Request request = new Request(38, "updateAttributeValues");
            request.handle(object, "object");
            request.values(values, "values");
            request.bytes(tag);
            request.flag(false);
            session.rti().call(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public MessageRetractionReturn updateAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values,
            byte[] tag, LogicalTime<?, ?> time) {
        try {
            Request request = new Request(38, "updateAttributeValues");
            request.handle(object, "object");
            request.values(values, "values");
            request.bytes(tag);
            request.flag(true);
            Arguments.time(request, time, "time", session);
            Response in = session.rti().call(request);
            return Results.messageRetractionReturn(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void sendInteraction(InteractionClassHandle interactionClass, ParameterHandleValueMap values, byte[] tag) {
        try {
            Request request = new Request(39, "sendInteraction");
            request.handle(interactionClass, "interactionClass");
            request.values(values, "values");
            request.bytes(tag);
            request.flag(false);
            session.rti().call(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public MessageRetractionReturn sendInteraction(InteractionClassHandle interactionClass,
            ParameterHandleValueMap values, byte[] tag, LogicalTime<?, ?> time) {
        try {
            Request request = new Request(39, "sendInteraction");
            request.handle(interactionClass, "interactionClass");
            request.values(values, "values");
            request.bytes(tag);
            request.flag(true);
            Arguments.time(request, time, "time", session);
            Response in = session.rti().call(request);
            return Results.messageRetractionReturn(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void sendDirectedInteraction(InteractionClassHandle interactionClass, ObjectInstanceHandle object,
            ParameterHandleValueMap values, byte[] tag) {
        try {
            Request request = new Request(40, "sendDirectedInteraction");
            request.handle(interactionClass, "interactionClass");
            request.handle(object, "object");
            request.values(values, "values");
            request.bytes(tag);
            request.flag(false);
            session.rti().call(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public MessageRetractionReturn sendDirectedInteraction(InteractionClassHandle interactionClass,
            ObjectInstanceHandle object, ParameterHandleValueMap values, byte[] tag, LogicalTime<?, ?> time) {
        try {
            Request request = new Request(40, "sendDirectedInteraction");
            request.handle(interactionClass, "interactionClass");
            request.handle(object, "object");
            request.values(values, "values");
            request.bytes(tag);
            request.flag(true);
            Arguments.time(request, time, "time", session);
            Response in = session.rti().call(request);
            return Results.messageRetractionReturn(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void deleteObjectInstance(ObjectInstanceHandle object, byte[] tag) {
        try {
            Request request = new Request(41, "deleteObjectInstance");
            request.handle(object, "object");
            request.bytes(tag);
            request.flag(false);
            session.rti().call(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public MessageRetractionReturn deleteObjectInstance(ObjectInstanceHandle object, byte[] tag, LogicalTime<?,
            ?> time) {
        try {
            Request request = new Request(41, "deleteObjectInstance");
            request.handle(object, "object");
            request.bytes(tag);
            request.flag(true);
            Arguments.time(request, time, "time", session);
            Response in = session.rti().call(request);
            return Results.messageRetractionReturn(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void localDeleteObjectInstance(ObjectInstanceHandle object) {
        try {
            Request request = new Request(42, "localDeleteObjectInstance");
            request.handle(object, "object");
            session.localDelete(request, object);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void requestAttributeValueUpdate(ObjectInstanceHandle object, AttributeHandleSet attributes, byte[] tag) {
        try {
            Request request = new Request(43, "requestAttributeValueUpdate");
            request.handle(object, "object");
            request.handles(attributes, "attributes");
            request.bytes(tag);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void requestAttributeValueUpdate(ObjectClassHandle objectClass, AttributeHandleSet attributes, byte[] tag) {
        try {
            Request request = new Request(44, "requestAttributeValueUpdate");
            request.handle(objectClass, "objectClass");
            request.handles(attributes, "attributes");
            request.bytes(tag);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void requestAttributeTransportationTypeChange(ObjectInstanceHandle object, AttributeHandleSet attributes,
            TransportationTypeHandle transportation) {
        try {
            Request request = new Request(45, "requestAttributeTransportationTypeChange");
            request.handle(object, "object");
            request.handles(attributes, "attributes");
            request.handle(transportation, "transportation");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void changeDefaultAttributeTransportationType(ObjectClassHandle objectClass, AttributeHandleSet attributes,
            TransportationTypeHandle transportation) {
        try {
            Request request = new Request(46, "changeDefaultAttributeTransportationType");
            request.handle(objectClass, "objectClass");
            request.handles(attributes, "attributes");
            request.handle(transportation, "transportation");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void queryAttributeTransportationType(ObjectInstanceHandle object, AttributeHandle attribute) {
        try {
            Request request = new Request(47, "queryAttributeTransportationType");
            request.handle(object, "object");
            request.handle(attribute, "attribute");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void requestInteractionTransportationTypeChange(InteractionClassHandle interactionClass,
            TransportationTypeHandle transportation) {
        try {
            Request request = new Request(48, "requestInteractionTransportationTypeChange");
            request.handle(interactionClass, "interactionClass");
            request.handle(transportation, "transportation");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void queryInteractionTransportationType(FederateHandle federate, InteractionClassHandle interactionClass) {
        try {
            Request request = new Request(49, "queryInteractionTransportationType");
            request.handle(federate, "federate");
            request.handle(interactionClass, "interactionClass");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void unconditionalAttributeOwnershipDivestiture(ObjectInstanceHandle object, AttributeHandleSet attributes,
            byte[] tag) {
        try {
            Request request = new Request(50, "unconditionalAttributeOwnershipDivestiture");
            request.handle(object, "object");
            request.handles(attributes, "attributes");
            request.bytes(tag);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void negotiatedAttributeOwnershipDivestiture(ObjectInstanceHandle object, AttributeHandleSet attributes,
            byte[] tag) {
        try {
            Request request = new Request(51, "negotiatedAttributeOwnershipDivestiture");
            request.handle(object, "object");
            request.handles(attributes, "attributes");
            request.bytes(tag);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void confirmDivestiture(ObjectInstanceHandle object, AttributeHandleSet attributes, byte[] tag) {
        try {
            Request request = new Request(52, "confirmDivestiture");
            request.handle(object, "object");
            request.handles(attributes, "attributes");
            request.bytes(tag);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void attributeOwnershipAcquisition(ObjectInstanceHandle object, AttributeHandleSet attributes, byte[] tag) {
        try {
            Request request = new Request(53, "attributeOwnershipAcquisition");
            request.handle(object, "object");
            request.handles(attributes, "attributes");
            request.bytes(tag);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void attributeOwnershipAcquisitionIfAvailable(ObjectInstanceHandle object, AttributeHandleSet attributes,
            byte[] tag) {
        try {
            Request request = new Request(54, "attributeOwnershipAcquisitionIfAvailable");
            request.handle(object, "object");
            request.handles(attributes, "attributes");
            request.bytes(tag);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void attributeOwnershipReleaseDenied(ObjectInstanceHandle object, AttributeHandleSet attributes,
            byte[] tag) {
        try {
            Request request = new Request(55, "attributeOwnershipReleaseDenied");
            request.handle(object, "object");
            request.handles(attributes, "attributes");
            request.bytes(tag);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public AttributeHandleSet attributeOwnershipDivestitureIfWanted(ObjectInstanceHandle object,
            AttributeHandleSet attributes, byte[] tag) {
        try {
            Request request = new Request(56, "attributeOwnershipDivestitureIfWanted");
            request.handle(object, "object");
            request.handles(attributes, "attributes");
            request.bytes(tag);
            Response in = session.rti().call(request);
            return Results.attributeHandleSet(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void cancelNegotiatedAttributeOwnershipDivestiture(ObjectInstanceHandle object,
            AttributeHandleSet attributes) {
        try {
            Request request = new Request(57, "cancelNegotiatedAttributeOwnershipDivestiture");
            request.handle(object, "object");
            request.handles(attributes, "attributes");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void cancelAttributeOwnershipAcquisition(ObjectInstanceHandle object, AttributeHandleSet attributes) {
        try {
            Request request = new Request(58, "cancelAttributeOwnershipAcquisition");
            request.handle(object, "object");
            request.handles(attributes, "attributes");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void queryAttributeOwnership(ObjectInstanceHandle object, AttributeHandleSet attributes) {
        try {
            Request request = new Request(59, "queryAttributeOwnership");
            request.handle(object, "object");
            request.handles(attributes, "attributes");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public boolean isAttributeOwnedByFederate(ObjectInstanceHandle object, AttributeHandle attribute) {
        try {
            Request request = new Request(60, "isAttributeOwnedByFederate");
            request.handle(object, "object");
            request.handle(attribute, "attribute");
            Response in = session.rti().call(request);
            return in.flag();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void enableTimeRegulation(LogicalTimeInterval<?> lookahead) {
        try {
            Request request = new Request(61, "enableTimeRegulation");
            Arguments.interval(request, lookahead, "lookahead", session);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void disableTimeRegulation() {
        try {
            Request request = new Request(62, "disableTimeRegulation");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void enableTimeConstrained() {
        try {
            Request request = new Request(63, "enableTimeConstrained");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void disableTimeConstrained() {
        try {
            Request request = new Request(64, "disableTimeConstrained");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void timeAdvanceRequest(LogicalTime<?, ?> time) {
        try {
            Request request = new Request(65, "timeAdvanceRequest");
            Arguments.time(request, time, "time", session);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void timeAdvanceRequestAvailable(LogicalTime<?, ?> time) {
        try {
            Request request = new Request(66, "timeAdvanceRequestAvailable");
            Arguments.time(request, time, "time", session);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void nextMessageRequest(LogicalTime<?, ?> time) {
        try {
            Request request = new Request(67, "nextMessageRequest");
            Arguments.time(request, time, "time", session);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void nextMessageRequestAvailable(LogicalTime<?, ?> time) {
        try {
            Request request = new Request(68, "nextMessageRequestAvailable");
            Arguments.time(request, time, "time", session);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void flushQueueRequest(LogicalTime<?, ?> time) {
        try {
            Request request = new Request(69, "flushQueueRequest");
            Arguments.time(request, time, "time", session);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void enableAsynchronousDelivery() {
        try {
            Request request = new Request(70, "enableAsynchronousDelivery");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void disableAsynchronousDelivery() {
        try {
            Request request = new Request(71, "disableAsynchronousDelivery");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public TimeQueryReturn queryGALT() {
        try {
            Request request = new Request(72, "queryGALT");
            Response in = session.rti().call(request);
            return Results.timeQueryReturn(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public LogicalTime<?, ?> queryLogicalTime() {
        try {
            Request request = new Request(73, "queryLogicalTime");
            Response in = session.rti().call(request);
            return Results.logicalTime(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public TimeQueryReturn queryLITS() {
        try {
            Request request = new Request(74, "queryLITS");
            Response in = session.rti().call(request);
            return Results.timeQueryReturn(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void modifyLookahead(LogicalTimeInterval<?> lookahead) {
        try {
            Request request = new Request(75, "modifyLookahead");
            Arguments.interval(request, lookahead, "lookahead", session);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public LogicalTimeInterval<?> queryLookahead() {
        try {
            Request request = new Request(76, "queryLookahead");
            Response in = session.rti().call(request);
            return Results.logicalTimeInterval(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void retract(MessageRetractionHandle retraction) {
        try {
            Request request = new Request(77, "retract");
            request.handle(retraction, "retraction");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void changeAttributeOrderType(ObjectInstanceHandle object, AttributeHandleSet attributes, OrderType order) {
        try {
            Request request = new Request(78, "changeAttributeOrderType");
            request.handle(object, "object");
            request.handles(attributes, "attributes");
            request.enumeration(order, "order");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void changeDefaultAttributeOrderType(ObjectClassHandle objectClass, AttributeHandleSet attributes,
            OrderType order) {
        try {
            Request request = new Request(79, "changeDefaultAttributeOrderType");
            request.handle(objectClass, "objectClass");
            request.handles(attributes, "attributes");
            request.enumeration(order, "order");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void changeInteractionOrderType(InteractionClassHandle interactionClass, OrderType order) {
        try {
            Request request = new Request(80, "changeInteractionOrderType");
            request.handle(interactionClass, "interactionClass");
            request.enumeration(order, "order");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public RegionHandle createRegion(DimensionHandleSet dimensions) {
        try {
            Request request = new Request(81, "createRegion");
            request.handles(dimensions, "dimensions");
            Response in = session.rti().call(request);
            return new Handles.RegionHandleImpl(in.words[in.next++]);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void commitRegionModifications(RegionHandleSet regions) {
        try {
            Request request = new Request(82, "commitRegionModifications");
            request.handles(regions, "regions");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void deleteRegion(RegionHandle region) {
        try {
            Request request = new Request(83, "deleteRegion");
            request.handle(region, "region");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public ObjectInstanceHandle registerObjectInstanceWithRegions(ObjectClassHandle objectClass,
            AttributeSetRegionSetPairList regions) {
        try {
            Request request = new Request(84, "registerObjectInstanceWithRegions");
            request.handle(objectClass, "objectClass");
            Arguments.pairs(request, regions, "regions");
            request.flag(false);
            Response in = session.request(request);
            return new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public ObjectInstanceHandle registerObjectInstanceWithRegions(ObjectClassHandle objectClass,
            AttributeSetRegionSetPairList regions, String name) {
        try {
            Request request = new Request(84, "registerObjectInstanceWithRegions");
            request.handle(objectClass, "objectClass");
            Arguments.pairs(request, regions, "regions");
            request.flag(true);
            request.text(name, "name");
            Response in = session.request(request);
            return new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void associateRegionsForUpdates(ObjectInstanceHandle object, AttributeSetRegionSetPairList regions) {
        try {
            Request request = new Request(85, "associateRegionsForUpdates");
            request.handle(object, "object");
            Arguments.pairs(request, regions, "regions");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void unassociateRegionsForUpdates(ObjectInstanceHandle object, AttributeSetRegionSetPairList regions) {
        try {
            Request request = new Request(86, "unassociateRegionsForUpdates");
            request.handle(object, "object");
            Arguments.pairs(request, regions, "regions");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void subscribeObjectClassAttributesWithRegions(ObjectClassHandle objectClass,
            AttributeSetRegionSetPairList regions) {
        try {
            Request request = new Request(87, "subscribeObjectClassAttributesWithRegions");
            request.handle(objectClass, "objectClass");
            Arguments.pairs(request, regions, "regions");
            request.flag(false);
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void subscribeObjectClassAttributesPassivelyWithRegions(ObjectClassHandle objectClass,
            AttributeSetRegionSetPairList regions) {
        try {
            Request request = new Request(87, "subscribeObjectClassAttributesPassivelyWithRegions");
            request.handle(objectClass, "objectClass");
            Arguments.pairs(request, regions, "regions");
            request.flag(true);
            request.flag(false);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void subscribeObjectClassAttributesWithRegions(ObjectClassHandle objectClass,
            AttributeSetRegionSetPairList regions, String rate) {
        try {
            Request request = new Request(87, "subscribeObjectClassAttributesWithRegions");
            request.handle(objectClass, "objectClass");
            Arguments.pairs(request, regions, "regions");
            request.flag(false);
            request.flag(true);
            request.text(rate, "rate");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void subscribeObjectClassAttributesPassivelyWithRegions(ObjectClassHandle objectClass,
            AttributeSetRegionSetPairList regions, String rate) {
        try {
            Request request = new Request(87, "subscribeObjectClassAttributesPassivelyWithRegions");
            request.handle(objectClass, "objectClass");
            Arguments.pairs(request, regions, "regions");
            request.flag(true);
            request.flag(true);
            request.text(rate, "rate");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void unsubscribeObjectClassAttributesWithRegions(ObjectClassHandle objectClass,
            AttributeSetRegionSetPairList regions) {
        try {
            Request request = new Request(88, "unsubscribeObjectClassAttributesWithRegions");
            request.handle(objectClass, "objectClass");
            Arguments.pairs(request, regions, "regions");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void subscribeInteractionClassWithRegions(InteractionClassHandle interactionClass, RegionHandleSet regions) {
        try {
            Request request = new Request(89, "subscribeInteractionClassWithRegions");
            request.handle(interactionClass, "interactionClass");
            request.flag(false);
            request.handles(regions, "regions");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void subscribeInteractionClassPassivelyWithRegions(InteractionClassHandle interactionClass,
            RegionHandleSet regions) {
        try {
            Request request = new Request(89, "subscribeInteractionClassPassivelyWithRegions");
            request.handle(interactionClass, "interactionClass");
            request.flag(true);
            request.handles(regions, "regions");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void unsubscribeInteractionClassWithRegions(InteractionClassHandle interactionClass,
            RegionHandleSet regions) {
        try {
            Request request = new Request(90, "unsubscribeInteractionClassWithRegions");
            request.handle(interactionClass, "interactionClass");
            request.handles(regions, "regions");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void sendInteractionWithRegions(InteractionClassHandle interactionClass, ParameterHandleValueMap values,
            RegionHandleSet regions, byte[] tag) {
        try {
            Request request = new Request(91, "sendInteractionWithRegions");
            request.handle(interactionClass, "interactionClass");
            request.values(values, "values");
            request.handles(regions, "regions");
            request.bytes(tag);
            request.flag(false);
            session.rti().call(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public MessageRetractionReturn sendInteractionWithRegions(InteractionClassHandle interactionClass,
            ParameterHandleValueMap values, RegionHandleSet regions, byte[] tag, LogicalTime<?, ?> time) {
        try {
            Request request = new Request(91, "sendInteractionWithRegions");
            request.handle(interactionClass, "interactionClass");
            request.values(values, "values");
            request.handles(regions, "regions");
            request.bytes(tag);
            request.flag(true);
            Arguments.time(request, time, "time", session);
            Response in = session.rti().call(request);
            return Results.messageRetractionReturn(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void requestAttributeValueUpdateWithRegions(ObjectClassHandle objectClass,
            AttributeSetRegionSetPairList regions, byte[] tag) {
        try {
            Request request = new Request(92, "requestAttributeValueUpdateWithRegions");
            request.handle(objectClass, "objectClass");
            Arguments.pairs(request, regions, "regions");
            request.bytes(tag);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public FederateHandle getFederateHandle(String name) {
        try {
            Request request = new Request(93, "getFederateHandle");
            request.text(name, "name");
            Response in = session.rti().call(request);
            return Results.federateHandle(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public String getFederateName(FederateHandle federate) {
        try {
            Request request = new Request(94, "getFederateName");
            request.handle(federate, "federate");
            Response in = session.rti().call(request);
            return in.text();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public ObjectClassHandle getObjectClassHandle(String name) {
        try {
            Request request = new Request(95, "getObjectClassHandle");
            request.text(name, "name");
            Response in = session.rti().call(request);
            return new Handles.ObjectClassHandleImpl(in.words[in.next++]);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public String getObjectClassName(ObjectClassHandle objectClass) {
        try {
            Request request = new Request(96, "getObjectClassName");
            request.handle(objectClass, "objectClass");
            Response in = session.rti().call(request);
            return in.text();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public ObjectClassHandle getKnownObjectClassHandle(ObjectInstanceHandle object) {
        try {
            Request request = new Request(97, "getKnownObjectClassHandle");
            request.handle(object, "object");
            Response in = session.rti().call(request);
            return new Handles.ObjectClassHandleImpl(in.words[in.next++]);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public ObjectInstanceHandle getObjectInstanceHandle(String name) {
        try {
            Request request = new Request(98, "getObjectInstanceHandle");
            request.text(name, "name");
            Response in = session.rti().call(request);
            return new Handles.ObjectInstanceHandleImpl(in.words[in.next++]);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public String getObjectInstanceName(ObjectInstanceHandle object) {
        try {
            Request request = new Request(99, "getObjectInstanceName");
            request.handle(object, "object");
            Response in = session.rti().call(request);
            return in.text();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public AttributeHandle getAttributeHandle(ObjectClassHandle objectClass, String name) {
        try {
            Request request = new Request(100, "getAttributeHandle");
            request.handle(objectClass, "objectClass");
            request.text(name, "name");
            Response in = session.rti().call(request);
            return new Handles.AttributeHandleImpl(in.words[in.next++]);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public String getAttributeName(ObjectClassHandle objectClass, AttributeHandle attribute) {
        try {
            Request request = new Request(101, "getAttributeName");
            request.handle(objectClass, "objectClass");
            request.handle(attribute, "attribute");
            Response in = session.rti().call(request);
            return in.text();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public double getUpdateRateValue(String rate) {
        try {
            Request request = new Request(102, "getUpdateRateValue");
            request.text(rate, "rate");
            Response in = session.rti().call(request);
            return in.real();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public double getUpdateRateValueForAttribute(ObjectInstanceHandle object, AttributeHandle attribute) {
        try {
            Request request = new Request(103, "getUpdateRateValueForAttribute");
            request.handle(object, "object");
            request.handle(attribute, "attribute");
            Response in = session.rti().call(request);
            return in.real();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public InteractionClassHandle getInteractionClassHandle(String name) {
        try {
            Request request = new Request(104, "getInteractionClassHandle");
            request.text(name, "name");
            Response in = session.rti().call(request);
            return new Handles.InteractionClassHandleImpl(in.words[in.next++]);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public String getInteractionClassName(InteractionClassHandle interactionClass) {
        try {
            Request request = new Request(105, "getInteractionClassName");
            request.handle(interactionClass, "interactionClass");
            Response in = session.rti().call(request);
            return in.text();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public ParameterHandle getParameterHandle(InteractionClassHandle interactionClass, String name) {
        try {
            Request request = new Request(106, "getParameterHandle");
            request.handle(interactionClass, "interactionClass");
            request.text(name, "name");
            Response in = session.rti().call(request);
            return new Handles.ParameterHandleImpl(in.words[in.next++]);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public String getParameterName(InteractionClassHandle interactionClass, ParameterHandle parameter) {
        try {
            Request request = new Request(107, "getParameterName");
            request.handle(interactionClass, "interactionClass");
            request.handle(parameter, "parameter");
            Response in = session.rti().call(request);
            return in.text();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public OrderType getOrderType(String name) {
        try {
            Request request = new Request(108, "getOrderType");
            request.text(name, "name");
            Response in = session.rti().call(request);
            return Results.ORDER_TYPE[(int) in.words[in.next++]];
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public String getOrderName(OrderType order) {
        try {
            Request request = new Request(109, "getOrderName");
            request.enumeration(order, "order");
            Response in = session.rti().call(request);
            return in.text();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public TransportationTypeHandle getTransportationTypeHandle(String name) {
        try {
            Request request = new Request(110, "getTransportationTypeHandle");
            request.text(name, "name");
            Response in = session.rti().call(request);
            return new Handles.TransportationTypeHandleImpl(in.words[in.next++]);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public String getTransportationTypeName(TransportationTypeHandle transportation) {
        try {
            Request request = new Request(111, "getTransportationTypeName");
            request.handle(transportation, "transportation");
            Response in = session.rti().call(request);
            return in.text();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public DimensionHandleSet getAvailableDimensionsForObjectClass(ObjectClassHandle objectClass) {
        try {
            Request request = new Request(112, "getAvailableDimensionsForObjectClass");
            request.handle(objectClass, "objectClass");
            Response in = session.rti().call(request);
            return Results.dimensionHandleSet(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public DimensionHandleSet getAvailableDimensionsForInteractionClass(InteractionClassHandle interactionClass) {
        try {
            Request request = new Request(113, "getAvailableDimensionsForInteractionClass");
            request.handle(interactionClass, "interactionClass");
            Response in = session.rti().call(request);
            return Results.dimensionHandleSet(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public DimensionHandle getDimensionHandle(String name) {
        try {
            Request request = new Request(114, "getDimensionHandle");
            request.text(name, "name");
            Response in = session.rti().call(request);
            return new Handles.DimensionHandleImpl(in.words[in.next++]);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public String getDimensionName(DimensionHandle dimension) {
        try {
            Request request = new Request(115, "getDimensionName");
            request.handle(dimension, "dimension");
            Response in = session.rti().call(request);
            return in.text();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public long getDimensionUpperBound(DimensionHandle dimension) {
        try {
            Request request = new Request(116, "getDimensionUpperBound");
            request.handle(dimension, "dimension");
            Response in = session.rti().call(request);
            return in.number();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public DimensionHandleSet getDimensionHandleSet(RegionHandle region) {
        try {
            Request request = new Request(117, "getDimensionHandleSet");
            request.handle(region, "region");
            Response in = session.rti().call(request);
            return Results.dimensionHandleSet(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public RangeBounds getRangeBounds(RegionHandle region, DimensionHandle dimension) {
        try {
            Request request = new Request(118, "getRangeBounds");
            request.handle(region, "region");
            request.handle(dimension, "dimension");
            Response in = session.rti().call(request);
            return Results.rangeBounds(in);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void setRangeBounds(RegionHandle region, DimensionHandle dimension, RangeBounds bounds) {
        try {
            Request request = new Request(119, "setRangeBounds");
            request.handle(region, "region");
            request.handle(dimension, "dimension");
            Arguments.bounds(request, bounds, "bounds");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public long normalizeServiceGroup(ServiceGroup group) {
        try {
            Request request = new Request(120, "normalizeServiceGroup");
            request.enumeration(group, "group");
            Response in = session.rti().call(request);
            return in.number();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public long normalizeFederateHandle(FederateHandle federate) {
        try {
            Request request = new Request(121, "normalizeFederateHandle");
            request.handle(federate, "federate");
            Response in = session.rti().call(request);
            return in.number();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public long normalizeObjectClassHandle(ObjectClassHandle objectClass) {
        try {
            Request request = new Request(122, "normalizeObjectClassHandle");
            request.handle(objectClass, "objectClass");
            Response in = session.rti().call(request);
            return in.number();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public long normalizeInteractionClassHandle(InteractionClassHandle interactionClass) {
        try {
            Request request = new Request(123, "normalizeInteractionClassHandle");
            request.handle(interactionClass, "interactionClass");
            Response in = session.rti().call(request);
            return in.number();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public long normalizeObjectInstanceHandle(ObjectInstanceHandle object) {
        try {
            Request request = new Request(124, "normalizeObjectInstanceHandle");
            request.handle(object, "object");
            Response in = session.rti().call(request);
            return in.number();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public boolean getObjectClassRelevanceAdvisorySwitch() {
        try {
            Request request = new Request(125, "getObjectClassRelevanceAdvisorySwitch");
            Response in = session.rti().call(request);
            return in.flag();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void setObjectClassRelevanceAdvisorySwitch(boolean value) {
        try {
            Request request = new Request(126, "setObjectClassRelevanceAdvisorySwitch");
            request.flag(value);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public boolean getAttributeRelevanceAdvisorySwitch() {
        try {
            Request request = new Request(127, "getAttributeRelevanceAdvisorySwitch");
            Response in = session.rti().call(request);
            return in.flag();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void setAttributeRelevanceAdvisorySwitch(boolean value) {
        try {
            Request request = new Request(128, "setAttributeRelevanceAdvisorySwitch");
            request.flag(value);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public boolean getAttributeScopeAdvisorySwitch() {
        try {
            Request request = new Request(129, "getAttributeScopeAdvisorySwitch");
            Response in = session.rti().call(request);
            return in.flag();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void setAttributeScopeAdvisorySwitch(boolean value) {
        try {
            Request request = new Request(130, "setAttributeScopeAdvisorySwitch");
            request.flag(value);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public boolean getInteractionRelevanceAdvisorySwitch() {
        try {
            Request request = new Request(131, "getInteractionRelevanceAdvisorySwitch");
            Response in = session.rti().call(request);
            return in.flag();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void setInteractionRelevanceAdvisorySwitch(boolean value) {
        try {
            Request request = new Request(132, "setInteractionRelevanceAdvisorySwitch");
            request.flag(value);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public boolean getConveyRegionDesignatorSetsSwitch() {
        try {
            Request request = new Request(133, "getConveyRegionDesignatorSetsSwitch");
            Response in = session.rti().call(request);
            return in.flag();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void setConveyRegionDesignatorSetsSwitch(boolean value) {
        try {
            Request request = new Request(134, "setConveyRegionDesignatorSetsSwitch");
            request.flag(value);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public ResignAction getAutomaticResignDirective() {
        try {
            Request request = new Request(135, "getAutomaticResignDirective");
            Response in = session.rti().call(request);
            return Results.RESIGN_ACTION[(int) in.words[in.next++]];
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void setAutomaticResignDirective(ResignAction value) {
        try {
            Request request = new Request(136, "setAutomaticResignDirective");
            request.enumeration(value, "value");
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public boolean getServiceReportingSwitch() {
        try {
            Request request = new Request(137, "getServiceReportingSwitch");
            Response in = session.rti().call(request);
            return in.flag();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void setServiceReportingSwitch(boolean value) {
        try {
            Request request = new Request(138, "setServiceReportingSwitch");
            request.flag(value);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public boolean getExceptionReportingSwitch() {
        try {
            Request request = new Request(139, "getExceptionReportingSwitch");
            Response in = session.rti().call(request);
            return in.flag();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void setExceptionReportingSwitch(boolean value) {
        try {
            Request request = new Request(140, "setExceptionReportingSwitch");
            request.flag(value);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public boolean getSendServiceReportsToFileSwitch() {
        try {
            Request request = new Request(141, "getSendServiceReportsToFileSwitch");
            Response in = session.rti().call(request);
            return in.flag();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public void setSendServiceReportsToFileSwitch(boolean value) {
        try {
            Request request = new Request(142, "setSendServiceReportsToFileSwitch");
            request.flag(value);
            session.request(request);
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public boolean getAutoProvideSwitch() {
        try {
            Request request = new Request(143, "getAutoProvideSwitch");
            Response in = session.rti().call(request);
            return in.flag();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public boolean getDelaySubscriptionEvaluationSwitch() {
        try {
            Request request = new Request(144, "getDelaySubscriptionEvaluationSwitch");
            Response in = session.rti().call(request);
            return in.flag();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public boolean getAdvisoriesUseKnownClassSwitch() {
        try {
            Request request = new Request(145, "getAdvisoriesUseKnownClassSwitch");
            Response in = session.rti().call(request);
            return in.flag();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public boolean getAllowRelaxedDDMSwitch() {
        try {
            Request request = new Request(146, "getAllowRelaxedDDMSwitch");
            Response in = session.rti().call(request);
            return in.flag();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public boolean getNonRegulatedGrantSwitch() {
        try {
            Request request = new Request(147, "getNonRegulatedGrantSwitch");
            Response in = session.rti().call(request);
            return in.flag();
        } catch (Refusal refusal) {
            throw Factory.raise(refusal);
        }
    }

    @Override
    public AttributeHandleFactory getAttributeHandleFactory() {
        return (source, offset) -> new Handles.AttributeHandleImpl(Handles.decode(source, offset));
    }

    @Override
    public AttributeHandleSetFactory getAttributeHandleSetFactory() {
        return Containers.AttributeHandleSetImpl::new;
    }

    @Override
    public AttributeHandleValueMapFactory getAttributeHandleValueMapFactory() {
        return Containers.AttributeHandleValueMapImpl::new;
    }

    @Override
    public AttributeSetRegionSetPairListFactory getAttributeSetRegionSetPairListFactory() {
        return Containers.AttributeSetRegionSetPairListImpl::new;
    }

    @Override
    public DimensionHandleFactory getDimensionHandleFactory() {
        return (source, offset) -> new Handles.DimensionHandleImpl(Handles.decode(source, offset));
    }

    @Override
    public DimensionHandleSetFactory getDimensionHandleSetFactory() {
        return Containers.DimensionHandleSetImpl::new;
    }

    @Override
    public FederateHandleFactory getFederateHandleFactory() {
        return (source, offset) -> new Handles.FederateHandleImpl(Handles.decode(source, offset));
    }

    @Override
    public FederateHandleSetFactory getFederateHandleSetFactory() {
        return Containers.FederateHandleSetImpl::new;
    }

    @Override
    public InteractionClassHandleFactory getInteractionClassHandleFactory() {
        return (source, offset) -> new Handles.InteractionClassHandleImpl(Handles.decode(source, offset));
    }

    @Override
    public InteractionClassHandleSetFactory getInteractionClassHandleSetFactory() {
        return Containers.InteractionClassHandleSetImpl::new;
    }

    @Override
    public MessageRetractionHandleFactory getMessageRetractionHandleFactory() {
        return (source, offset) -> new Handles.MessageRetractionHandleImpl(Handles.decode(source, offset));
    }

    @Override
    public ObjectClassHandleFactory getObjectClassHandleFactory() {
        return (source, offset) -> new Handles.ObjectClassHandleImpl(Handles.decode(source, offset));
    }

    @Override
    public ObjectInstanceHandleFactory getObjectInstanceHandleFactory() {
        return (source, offset) -> new Handles.ObjectInstanceHandleImpl(Handles.decode(source, offset));
    }

    @Override
    public ParameterHandleFactory getParameterHandleFactory() {
        return (source, offset) -> new Handles.ParameterHandleImpl(Handles.decode(source, offset));
    }

    @Override
    public ParameterHandleValueMapFactory getParameterHandleValueMapFactory() {
        return Containers.ParameterHandleValueMapImpl::new;
    }

    @Override
    public RegionHandleFactory getRegionHandleFactory() {
        return (source, offset) -> new Handles.RegionHandleImpl(Handles.decode(source, offset));
    }

    @Override
    public RegionHandleSetFactory getRegionHandleSetFactory() {
        return Containers.RegionHandleSetImpl::new;
    }

    @Override
    public TransportationTypeHandleFactory getTransportationTypeHandleFactory() {
        return new Handles.TransportationTypes();
    }
}
