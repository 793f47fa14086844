// Written by clients/generate. Do not edit.
#pragma once

#include "calls.h"
#include <RTI/FederateAmbassador.h>

namespace rti1516e {

/// Hands each callback to the C library.
class Federate final : public FederateAmbassador {
public:
    void connectionLost(std::wstring const& reason) override {
        wshla_callback callback{WSHLA_CONNECTION_LOST, {}};
        Arguments in;
        auto& out = callback.as.connection_lost = {};
        out.reason = in(reason);
        deliver(callback);
    }

    void reportFederationExecutions(FederationExecutionInformationVector const& federations) override {
        wshla_callback callback{WSHLA_REPORT_FEDERATION_EXECUTIONS, {}};
        Arguments in;
        auto& out = callback.as.report_federation_executions = {};
        out.federations = in.list<wshla_federation_info_list>(federations);
        deliver(callback);
    }

    void synchronizationPointRegistrationSucceeded(std::wstring const& label) override {
        wshla_callback callback{WSHLA_SYNCHRONIZATION_POINT_REGISTRATION_SUCCEEDED, {}};
        Arguments in;
        auto& out = callback.as.synchronization_point_registration_succeeded = {};
        out.label = in(label);
        deliver(callback);
    }

    void synchronizationPointRegistrationFailed(
        std::wstring const& label,
        SynchronizationPointFailureReason reason) override {
        wshla_callback callback{WSHLA_SYNCHRONIZATION_POINT_REGISTRATION_FAILED, {}};
        Arguments in;
        auto& out = callback.as.synchronization_point_registration_failed = {};
        out.label = in(label);
        out.reason = in(reason);
        deliver(callback);
    }

    void announceSynchronizationPoint(std::wstring const& label, VariableLengthData const& tag) override {
        wshla_callback callback{WSHLA_ANNOUNCE_SYNCHRONIZATION_POINT, {}};
        Arguments in;
        auto& out = callback.as.announce_synchronization_point = {};
        out.label = in(label);
        out.tag = in(tag);
        deliver(callback);
    }

    void federationSynchronized(std::wstring const& label, FederateHandleSet const& failed) override {
        wshla_callback callback{WSHLA_FEDERATION_SYNCHRONIZED, {}};
        Arguments in;
        auto& out = callback.as.federation_synchronized = {};
        out.label = in(label);
        out.failed = in.list<wshla_handles>(failed);
        deliver(callback);
    }

    void initiateFederateSave(std::wstring const& label) override {
        wshla_callback callback{WSHLA_INITIATE_FEDERATE_SAVE, {}};
        Arguments in;
        auto& out = callback.as.initiate_federate_save = {};
        out.label = in(label);
        deliver(callback);
    }

    void initiateFederateSave(std::wstring const& label, LogicalTime const& time) override {
        wshla_callback callback{WSHLA_INITIATE_FEDERATE_SAVE, {}};
        Arguments in;
        auto& out = callback.as.initiate_federate_save = {};
        out.label = in(label);
        out.time = in(time);
        deliver(callback);
    }

    void federationSaved() override {
        wshla_callback callback{WSHLA_FEDERATION_SAVED, {}};
        deliver(callback);
    }

    void federationNotSaved(SaveFailureReason reason) override {
        wshla_callback callback{WSHLA_FEDERATION_NOT_SAVED, {}};
        Arguments in;
        auto& out = callback.as.federation_not_saved = {};
        out.reason = in(reason);
        deliver(callback);
    }

    void federationSaveStatusResponse(FederateHandleSaveStatusPairVector const& statuses) override {
        wshla_callback callback{WSHLA_FEDERATION_SAVE_STATUS_RESPONSE, {}};
        Arguments in;
        auto& out = callback.as.federation_save_status_response = {};
        out.statuses = in.list<wshla_federate_save_status_list>(statuses);
        deliver(callback);
    }

    void requestFederationRestoreSucceeded(std::wstring const& label) override {
        wshla_callback callback{WSHLA_REQUEST_FEDERATION_RESTORE_SUCCEEDED, {}};
        Arguments in;
        auto& out = callback.as.request_federation_restore_succeeded = {};
        out.label = in(label);
        deliver(callback);
    }

    void requestFederationRestoreFailed(std::wstring const& label) override {
        wshla_callback callback{WSHLA_REQUEST_FEDERATION_RESTORE_FAILED, {}};
        Arguments in;
        auto& out = callback.as.request_federation_restore_failed = {};
        out.label = in(label);
        deliver(callback);
    }

    void federationRestoreBegun() override {
        wshla_callback callback{WSHLA_FEDERATION_RESTORE_BEGUN, {}};
        deliver(callback);
    }

    void initiateFederateRestore(
        std::wstring const& label,
        std::wstring const& name,
        FederateHandle federate) override {
        wshla_callback callback{WSHLA_INITIATE_FEDERATE_RESTORE, {}};
        Arguments in;
        auto& out = callback.as.initiate_federate_restore = {};
        out.label = in(label);
        out.name = in(name);
        out.federate = in(federate);
        deliver(callback);
    }

    void federationRestored() override {
        wshla_callback callback{WSHLA_FEDERATION_RESTORED, {}};
        deliver(callback);
    }

    void federationNotRestored(RestoreFailureReason reason) override {
        wshla_callback callback{WSHLA_FEDERATION_NOT_RESTORED, {}};
        Arguments in;
        auto& out = callback.as.federation_not_restored = {};
        out.reason = in(reason);
        deliver(callback);
    }

    void federationRestoreStatusResponse(FederateRestoreStatusVector const& statuses) override {
        wshla_callback callback{WSHLA_FEDERATION_RESTORE_STATUS_RESPONSE, {}};
        Arguments in;
        auto& out = callback.as.federation_restore_status_response = {};
        out.statuses = in.list<wshla_federate_restore_status_list>(statuses);
        deliver(callback);
    }

    void startRegistrationForObjectClass(ObjectClassHandle classHandle) override {
        wshla_callback callback{WSHLA_START_REGISTRATION_FOR_OBJECT_CLASS, {}};
        Arguments in;
        auto& out = callback.as.start_registration_for_object_class = {};
        out.class_handle = in(classHandle);
        deliver(callback);
    }

    void stopRegistrationForObjectClass(ObjectClassHandle classHandle) override {
        wshla_callback callback{WSHLA_STOP_REGISTRATION_FOR_OBJECT_CLASS, {}};
        Arguments in;
        auto& out = callback.as.stop_registration_for_object_class = {};
        out.class_handle = in(classHandle);
        deliver(callback);
    }

    void turnInteractionsOn(InteractionClassHandle classHandle) override {
        wshla_callback callback{WSHLA_TURN_INTERACTIONS_ON, {}};
        Arguments in;
        auto& out = callback.as.turn_interactions_on = {};
        out.class_handle = in(classHandle);
        deliver(callback);
    }

    void turnInteractionsOff(InteractionClassHandle classHandle) override {
        wshla_callback callback{WSHLA_TURN_INTERACTIONS_OFF, {}};
        Arguments in;
        auto& out = callback.as.turn_interactions_off = {};
        out.class_handle = in(classHandle);
        deliver(callback);
    }

    void objectInstanceNameReservationSucceeded(std::wstring const& name) override {
        wshla_callback callback{WSHLA_OBJECT_INSTANCE_NAME_RESERVATION_SUCCEEDED, {}};
        Arguments in;
        auto& out = callback.as.object_instance_name_reservation_succeeded = {};
        out.name = in(name);
        deliver(callback);
    }

    void objectInstanceNameReservationFailed(std::wstring const& name) override {
        wshla_callback callback{WSHLA_OBJECT_INSTANCE_NAME_RESERVATION_FAILED, {}};
        Arguments in;
        auto& out = callback.as.object_instance_name_reservation_failed = {};
        out.name = in(name);
        deliver(callback);
    }

    void multipleObjectInstanceNameReservationSucceeded(std::set<std::wstring> const& names) override {
        wshla_callback callback{WSHLA_MULTIPLE_OBJECT_INSTANCE_NAME_RESERVATION_SUCCEEDED, {}};
        Arguments in;
        auto& out = callback.as.multiple_object_instance_name_reservation_succeeded = {};
        out.names = in.list<wshla_texts>(names);
        deliver(callback);
    }

    void multipleObjectInstanceNameReservationFailed(std::set<std::wstring> const& names) override {
        wshla_callback callback{WSHLA_MULTIPLE_OBJECT_INSTANCE_NAME_RESERVATION_FAILED, {}};
        Arguments in;
        auto& out = callback.as.multiple_object_instance_name_reservation_failed = {};
        out.names = in.list<wshla_texts>(names);
        deliver(callback);
    }

    void discoverObjectInstance(
        ObjectInstanceHandle object,
        ObjectClassHandle classHandle,
        std::wstring const& name) override {
        wshla_callback callback{WSHLA_DISCOVER_OBJECT_INSTANCE, {}};
        Arguments in;
        auto& out = callback.as.discover_object_instance = {};
        out.object = in(object);
        out.class_handle = in(classHandle);
        out.name = in(name);
        deliver(callback);
    }

    void discoverObjectInstance(
        ObjectInstanceHandle object,
        ObjectClassHandle classHandle,
        std::wstring const& name,
        FederateHandle producer) override {
        wshla_callback callback{WSHLA_DISCOVER_OBJECT_INSTANCE, {}};
        Arguments in;
        auto& out = callback.as.discover_object_instance = {};
        out.object = in(object);
        out.class_handle = in(classHandle);
        out.name = in(name);
        out.producer = in(producer);
        deliver(callback);
    }

    void reflectAttributeValues(
        ObjectInstanceHandle object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        SupplementalReflectInfo info) override {
        wshla_callback callback{WSHLA_REFLECT_ATTRIBUTE_VALUES, {}};
        Arguments in;
        auto& out = callback.as.reflect_attribute_values = {};
        out.object = in(object);
        out.values = in.list<wshla_values>(values);
        out.tag = in(tag);
        out.sent_order = in(sentOrder);
        out.transportation = in(transportation);
        if (info.hasProducingFederate) out.producer = in(info.producingFederate);
        if (info.hasSentRegions) out.regions = in.pointer(in.list<wshla_handles>(info.sentRegions));
        deliver(callback);
    }

    void reflectAttributeValues(
        ObjectInstanceHandle object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        LogicalTime const& time,
        OrderType receivedOrder,
        SupplementalReflectInfo info) override {
        wshla_callback callback{WSHLA_REFLECT_ATTRIBUTE_VALUES, {}};
        Arguments in;
        auto& out = callback.as.reflect_attribute_values = {};
        out.object = in(object);
        out.values = in.list<wshla_values>(values);
        out.tag = in(tag);
        out.sent_order = in(sentOrder);
        out.transportation = in(transportation);
        out.time = in(time);
        out.received_order = in(receivedOrder);
        if (info.hasProducingFederate) out.producer = in(info.producingFederate);
        if (info.hasSentRegions) out.regions = in.pointer(in.list<wshla_handles>(info.sentRegions));
        deliver(callback);
    }

    void reflectAttributeValues(
        ObjectInstanceHandle object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        LogicalTime const& time,
        OrderType receivedOrder,
        MessageRetractionHandle retraction,
        SupplementalReflectInfo info) override {
        wshla_callback callback{WSHLA_REFLECT_ATTRIBUTE_VALUES, {}};
        Arguments in;
        auto& out = callback.as.reflect_attribute_values = {};
        out.object = in(object);
        out.values = in.list<wshla_values>(values);
        out.tag = in(tag);
        out.sent_order = in(sentOrder);
        out.transportation = in(transportation);
        out.time = in(time);
        out.received_order = in(receivedOrder);
        out.retraction = in(retraction);
        if (info.hasProducingFederate) out.producer = in(info.producingFederate);
        if (info.hasSentRegions) out.regions = in.pointer(in.list<wshla_handles>(info.sentRegions));
        deliver(callback);
    }

    void receiveInteraction(
        InteractionClassHandle classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        SupplementalReceiveInfo info) override {
        wshla_callback callback{WSHLA_RECEIVE_INTERACTION, {}};
        Arguments in;
        auto& out = callback.as.receive_interaction = {};
        out.class_handle = in(classHandle);
        out.values = in.list<wshla_values>(values);
        out.tag = in(tag);
        out.sent_order = in(sentOrder);
        out.transportation = in(transportation);
        if (info.hasProducingFederate) out.producer = in(info.producingFederate);
        if (info.hasSentRegions) out.regions = in.pointer(in.list<wshla_handles>(info.sentRegions));
        deliver(callback);
    }

    void receiveInteraction(
        InteractionClassHandle classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        LogicalTime const& time,
        OrderType receivedOrder,
        SupplementalReceiveInfo info) override {
        wshla_callback callback{WSHLA_RECEIVE_INTERACTION, {}};
        Arguments in;
        auto& out = callback.as.receive_interaction = {};
        out.class_handle = in(classHandle);
        out.values = in.list<wshla_values>(values);
        out.tag = in(tag);
        out.sent_order = in(sentOrder);
        out.transportation = in(transportation);
        out.time = in(time);
        out.received_order = in(receivedOrder);
        if (info.hasProducingFederate) out.producer = in(info.producingFederate);
        if (info.hasSentRegions) out.regions = in.pointer(in.list<wshla_handles>(info.sentRegions));
        deliver(callback);
    }

    void receiveInteraction(
        InteractionClassHandle classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        OrderType sentOrder,
        TransportationType transportation,
        LogicalTime const& time,
        OrderType receivedOrder,
        MessageRetractionHandle retraction,
        SupplementalReceiveInfo info) override {
        wshla_callback callback{WSHLA_RECEIVE_INTERACTION, {}};
        Arguments in;
        auto& out = callback.as.receive_interaction = {};
        out.class_handle = in(classHandle);
        out.values = in.list<wshla_values>(values);
        out.tag = in(tag);
        out.sent_order = in(sentOrder);
        out.transportation = in(transportation);
        out.time = in(time);
        out.received_order = in(receivedOrder);
        out.retraction = in(retraction);
        if (info.hasProducingFederate) out.producer = in(info.producingFederate);
        if (info.hasSentRegions) out.regions = in.pointer(in.list<wshla_handles>(info.sentRegions));
        deliver(callback);
    }

    void removeObjectInstance(
        ObjectInstanceHandle object,
        VariableLengthData const& tag,
        OrderType sentOrder,
        SupplementalRemoveInfo info) override {
        wshla_callback callback{WSHLA_REMOVE_OBJECT_INSTANCE, {}};
        Arguments in;
        auto& out = callback.as.remove_object_instance = {};
        out.object = in(object);
        out.tag = in(tag);
        out.sent_order = in(sentOrder);
        if (info.hasProducingFederate) out.producer = in(info.producingFederate);
        deliver(callback);
    }

    void removeObjectInstance(
        ObjectInstanceHandle object,
        VariableLengthData const& tag,
        OrderType sentOrder,
        LogicalTime const& time,
        OrderType receivedOrder,
        SupplementalRemoveInfo info) override {
        wshla_callback callback{WSHLA_REMOVE_OBJECT_INSTANCE, {}};
        Arguments in;
        auto& out = callback.as.remove_object_instance = {};
        out.object = in(object);
        out.tag = in(tag);
        out.sent_order = in(sentOrder);
        out.time = in(time);
        out.received_order = in(receivedOrder);
        if (info.hasProducingFederate) out.producer = in(info.producingFederate);
        deliver(callback);
    }

    void removeObjectInstance(
        ObjectInstanceHandle object,
        VariableLengthData const& tag,
        OrderType sentOrder,
        LogicalTime const& time,
        OrderType receivedOrder,
        MessageRetractionHandle retraction,
        SupplementalRemoveInfo info) override {
        wshla_callback callback{WSHLA_REMOVE_OBJECT_INSTANCE, {}};
        Arguments in;
        auto& out = callback.as.remove_object_instance = {};
        out.object = in(object);
        out.tag = in(tag);
        out.sent_order = in(sentOrder);
        out.time = in(time);
        out.received_order = in(receivedOrder);
        out.retraction = in(retraction);
        if (info.hasProducingFederate) out.producer = in(info.producingFederate);
        deliver(callback);
    }

    void attributesInScope(ObjectInstanceHandle object, AttributeHandleSet const& attributes) override {
        wshla_callback callback{WSHLA_ATTRIBUTES_IN_SCOPE, {}};
        Arguments in;
        auto& out = callback.as.attributes_in_scope = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(attributes);
        deliver(callback);
    }

    void attributesOutOfScope(ObjectInstanceHandle object, AttributeHandleSet const& attributes) override {
        wshla_callback callback{WSHLA_ATTRIBUTES_OUT_OF_SCOPE, {}};
        Arguments in;
        auto& out = callback.as.attributes_out_of_scope = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(attributes);
        deliver(callback);
    }

    void provideAttributeValueUpdate(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override {
        wshla_callback callback{WSHLA_PROVIDE_ATTRIBUTE_VALUE_UPDATE, {}};
        Arguments in;
        auto& out = callback.as.provide_attribute_value_update = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(attributes);
        out.tag = in(tag);
        deliver(callback);
    }

    void turnUpdatesOnForObjectInstance(ObjectInstanceHandle object, AttributeHandleSet const& attributes) override {
        wshla_callback callback{WSHLA_TURN_UPDATES_ON_FOR_OBJECT_INSTANCE, {}};
        Arguments in;
        auto& out = callback.as.turn_updates_on_for_object_instance = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(attributes);
        deliver(callback);
    }

    void turnUpdatesOnForObjectInstance(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        std::wstring const& rate) override {
        wshla_callback callback{WSHLA_TURN_UPDATES_ON_FOR_OBJECT_INSTANCE, {}};
        Arguments in;
        auto& out = callback.as.turn_updates_on_for_object_instance = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(attributes);
        out.rate = in(rate);
        deliver(callback);
    }

    void turnUpdatesOffForObjectInstance(ObjectInstanceHandle object, AttributeHandleSet const& attributes) override {
        wshla_callback callback{WSHLA_TURN_UPDATES_OFF_FOR_OBJECT_INSTANCE, {}};
        Arguments in;
        auto& out = callback.as.turn_updates_off_for_object_instance = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(attributes);
        deliver(callback);
    }

    void confirmAttributeTransportationTypeChange(
        ObjectInstanceHandle object,
        AttributeHandleSet attributes,
        TransportationType transportation) override {
        wshla_callback callback{WSHLA_CONFIRM_ATTRIBUTE_TRANSPORTATION_TYPE_CHANGE, {}};
        Arguments in;
        auto& out = callback.as.confirm_attribute_transportation_type_change = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(attributes);
        out.transportation = in(transportation);
        deliver(callback);
    }

    void reportAttributeTransportationType(
        ObjectInstanceHandle object,
        AttributeHandle attribute,
        TransportationType transportation) override {
        wshla_callback callback{WSHLA_REPORT_ATTRIBUTE_TRANSPORTATION_TYPE, {}};
        Arguments in;
        auto& out = callback.as.report_attribute_transportation_type = {};
        out.object = in(object);
        out.attribute = in(attribute);
        out.transportation = in(transportation);
        deliver(callback);
    }

    void confirmInteractionTransportationTypeChange(
        InteractionClassHandle classHandle,
        TransportationType transportation) override {
        wshla_callback callback{WSHLA_CONFIRM_INTERACTION_TRANSPORTATION_TYPE_CHANGE, {}};
        Arguments in;
        auto& out = callback.as.confirm_interaction_transportation_type_change = {};
        out.class_handle = in(classHandle);
        out.transportation = in(transportation);
        deliver(callback);
    }

    void reportInteractionTransportationType(
        FederateHandle federate,
        InteractionClassHandle classHandle,
        TransportationType transportation) override {
        wshla_callback callback{WSHLA_REPORT_INTERACTION_TRANSPORTATION_TYPE, {}};
        Arguments in;
        auto& out = callback.as.report_interaction_transportation_type = {};
        out.federate = in(federate);
        out.class_handle = in(classHandle);
        out.transportation = in(transportation);
        deliver(callback);
    }

    void requestAttributeOwnershipAssumption(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override {
        wshla_callback callback{WSHLA_REQUEST_ATTRIBUTE_OWNERSHIP_ASSUMPTION, {}};
        Arguments in;
        auto& out = callback.as.request_attribute_ownership_assumption = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(attributes);
        out.tag = in(tag);
        deliver(callback);
    }

    void requestDivestitureConfirmation(ObjectInstanceHandle object, AttributeHandleSet const& attributes) override {
        wshla_callback callback{WSHLA_REQUEST_DIVESTITURE_CONFIRMATION, {}};
        Arguments in;
        auto& out = callback.as.request_divestiture_confirmation = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(attributes);
        deliver(callback);
    }

    void attributeOwnershipAcquisitionNotification(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override {
        wshla_callback callback{WSHLA_ATTRIBUTE_OWNERSHIP_ACQUISITION_NOTIFICATION, {}};
        Arguments in;
        auto& out = callback.as.attribute_ownership_acquisition_notification = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(attributes);
        out.tag = in(tag);
        deliver(callback);
    }

    void attributeOwnershipUnavailable(ObjectInstanceHandle object, AttributeHandleSet const& attributes) override {
        wshla_callback callback{WSHLA_ATTRIBUTE_OWNERSHIP_UNAVAILABLE, {}};
        Arguments in;
        auto& out = callback.as.attribute_ownership_unavailable = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(attributes);
        deliver(callback);
    }

    void requestAttributeOwnershipRelease(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override {
        wshla_callback callback{WSHLA_REQUEST_ATTRIBUTE_OWNERSHIP_RELEASE, {}};
        Arguments in;
        auto& out = callback.as.request_attribute_ownership_release = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(attributes);
        out.tag = in(tag);
        deliver(callback);
    }

    void confirmAttributeOwnershipAcquisitionCancellation(
        ObjectInstanceHandle object,
        AttributeHandleSet const& attributes) override {
        wshla_callback callback{WSHLA_CONFIRM_ATTRIBUTE_OWNERSHIP_ACQUISITION_CANCELLATION, {}};
        Arguments in;
        auto& out = callback.as.confirm_attribute_ownership_acquisition_cancellation = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(attributes);
        deliver(callback);
    }

    void informAttributeOwnership(
        ObjectInstanceHandle object,
        AttributeHandle attribute,
        FederateHandle federate) override {
        wshla_callback callback{WSHLA_INFORM_ATTRIBUTE_OWNERSHIP, {}};
        Arguments in;
        auto& out = callback.as.inform_attribute_ownership = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(std::array{attribute});
        out.federate = in(federate);
        deliver(callback);
    }

    void attributeIsNotOwned(ObjectInstanceHandle object, AttributeHandle attribute) override {
        wshla_callback callback{WSHLA_ATTRIBUTE_IS_NOT_OWNED, {}};
        Arguments in;
        auto& out = callback.as.attribute_is_not_owned = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(std::array{attribute});
        deliver(callback);
    }

    void attributeIsOwnedByRTI(ObjectInstanceHandle object, AttributeHandle attribute) override {
        wshla_callback callback{WSHLA_ATTRIBUTE_IS_OWNED_BY_RTI, {}};
        Arguments in;
        auto& out = callback.as.attribute_is_owned_by_rti = {};
        out.object = in(object);
        out.attributes = in.list<wshla_handles>(std::array{attribute});
        deliver(callback);
    }

    void timeRegulationEnabled(LogicalTime const& time) override {
        wshla_callback callback{WSHLA_TIME_REGULATION_ENABLED, {}};
        Arguments in;
        auto& out = callback.as.time_regulation_enabled = {};
        out.time = in(time);
        deliver(callback);
    }

    void timeConstrainedEnabled(LogicalTime const& time) override {
        wshla_callback callback{WSHLA_TIME_CONSTRAINED_ENABLED, {}};
        Arguments in;
        auto& out = callback.as.time_constrained_enabled = {};
        out.time = in(time);
        deliver(callback);
    }

    void timeAdvanceGrant(LogicalTime const& time) override {
        wshla_callback callback{WSHLA_TIME_ADVANCE_GRANT, {}};
        Arguments in;
        auto& out = callback.as.time_advance_grant = {};
        out.time = in(time);
        deliver(callback);
    }

    void requestRetraction(MessageRetractionHandle retraction) override {
        wshla_callback callback{WSHLA_REQUEST_RETRACTION, {}};
        Arguments in;
        auto& out = callback.as.request_retraction = {};
        out.retraction = in(retraction);
        deliver(callback);
    }
};

} // namespace rti1516e
