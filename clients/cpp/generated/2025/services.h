// Written by clients/generate. Do not edit.
#pragma once

#include "conversions/arguments.h"
#include "conversions/results.h"
#include "status.h"
#include <RTI/RTIambassador.h>

namespace rti1516_2025 {

/// The services that only convert their arguments and results.
class Services : public RTIambassador {
protected:
    explicit Services(wshla_ambassador* rti) : rti_(rti) {}

    wshla_ambassador* const rti_;

public:
    void disconnect() override {
        check(wshla_disconnect(rti_));
    }

    void createFederationExecution(
        std::wstring const& federation,
        std::wstring const& module,
        std::wstring const& timeImplementation) override {
        Arguments in;
        check(wshla_create_federation_execution(
            rti_,
            in(federation),
            in.list<wshla_texts>(std::array{module}),
            {},
            in.unless_empty(timeImplementation)));
    }

    void createFederationExecution(
        std::wstring const& federation,
        std::vector<std::wstring> const& modules,
        std::wstring const& timeImplementation) override {
        Arguments in;
        check(wshla_create_federation_execution(
            rti_,
            in(federation),
            in.list<wshla_texts>(modules),
            {},
            in.unless_empty(timeImplementation)));
    }

    void createFederationExecutionWithMIM(
        std::wstring const& federation,
        std::vector<std::wstring> const& modules,
        std::wstring const& mim,
        std::wstring const& timeImplementation) override {
        Arguments in;
        check(wshla_create_federation_execution(
            rti_,
            in(federation),
            in.list<wshla_texts>(modules),
            in.unless_empty(mim),
            in.unless_empty(timeImplementation)));
    }

    void destroyFederationExecution(std::wstring const& federation) override {
        Arguments in;
        check(wshla_destroy_federation_execution(rti_, in(federation)));
    }

    void listFederationExecutions() override {
        check(wshla_list_federation_executions(rti_));
    }

    void listFederationExecutionMembers(std::wstring const& federation) override {
        Arguments in;
        check(wshla_list_federation_execution_members(rti_, in(federation)));
    }

    FederateHandle joinFederationExecution(
        std::wstring const& federateType,
        std::wstring const& federation,
        std::vector<std::wstring> const& modules) override {
        Arguments in;
        wshla_joined out{};
        check(wshla_join_federation_execution(
            rti_,
            {},
            in(federateType),
            in(federation),
            in.list<wshla_texts>(modules),
            &out));
        return from_c<FederateHandle>(out);
    }

    FederateHandle joinFederationExecution(
        std::wstring const& name,
        std::wstring const& federateType,
        std::wstring const& federation,
        std::vector<std::wstring> const& modules) override {
        Arguments in;
        wshla_joined out{};
        check(wshla_join_federation_execution(
            rti_,
            in(name),
            in(federateType),
            in(federation),
            in.list<wshla_texts>(modules),
            &out));
        return from_c<FederateHandle>(out);
    }

    void resignFederationExecution(ResignAction action) override {
        Arguments in;
        check(wshla_resign_federation_execution(rti_, in(action)));
    }

    void registerFederationSynchronizationPoint(std::wstring const& label, VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_register_federation_synchronization_point(rti_, in(label), in(tag), {}));
    }

    void registerFederationSynchronizationPoint(
        std::wstring const& label,
        VariableLengthData const& tag,
        FederateHandleSet const& federates) override {
        Arguments in;
        check(wshla_register_federation_synchronization_point(
            rti_,
            in(label),
            in(tag),
            in.pointer(in.list<wshla_handles>(federates))));
    }

    void synchronizationPointAchieved(std::wstring const& label, bool successfully) override {
        Arguments in;
        check(wshla_synchronization_point_achieved(rti_, in(label), successfully));
    }

    void requestFederationSave(std::wstring const& label) override {
        Arguments in;
        check(wshla_request_federation_save(rti_, in(label), {}));
    }

    void requestFederationSave(std::wstring const& label, LogicalTime const& time) override {
        Arguments in;
        check(wshla_request_federation_save(rti_, in(label), in(time)));
    }

    void federateSaveBegun() override {
        check(wshla_federate_save_begun(rti_));
    }

    void federateSaveComplete() override {
        check(wshla_federate_save_complete(rti_));
    }

    void federateSaveNotComplete() override {
        check(wshla_federate_save_not_complete(rti_));
    }

    void abortFederationSave() override {
        check(wshla_abort_federation_save(rti_));
    }

    void queryFederationSaveStatus() override {
        check(wshla_query_federation_save_status(rti_));
    }

    void requestFederationRestore(std::wstring const& label) override {
        Arguments in;
        check(wshla_request_federation_restore(rti_, in(label)));
    }

    void federateRestoreComplete() override {
        check(wshla_federate_restore_complete(rti_));
    }

    void federateRestoreNotComplete() override {
        check(wshla_federate_restore_not_complete(rti_));
    }

    void abortFederationRestore() override {
        check(wshla_abort_federation_restore(rti_));
    }

    void queryFederationRestoreStatus() override {
        check(wshla_query_federation_restore_status(rti_));
    }

    void publishObjectClassAttributes(
        ObjectClassHandle const& classHandle,
        AttributeHandleSet const& attributes) override {
        Arguments in;
        check(wshla_publish_object_class_attributes(rti_, in(classHandle), in.list<wshla_handles>(attributes)));
    }

    void unpublishObjectClass(ObjectClassHandle const& classHandle) override {
        Arguments in;
        check(wshla_unpublish_object_class_attributes(rti_, in(classHandle), {}));
    }

    void unpublishObjectClassAttributes(
        ObjectClassHandle const& classHandle,
        AttributeHandleSet const& attributes) override {
        Arguments in;
        check(wshla_unpublish_object_class_attributes(
            rti_,
            in(classHandle),
            in.pointer(in.list<wshla_handles>(attributes))));
    }

    void publishInteractionClass(InteractionClassHandle const& classHandle) override {
        Arguments in;
        check(wshla_publish_interaction_class(rti_, in(classHandle)));
    }

    void unpublishInteractionClass(InteractionClassHandle const& classHandle) override {
        Arguments in;
        check(wshla_unpublish_interaction_class(rti_, in(classHandle)));
    }

    void publishObjectClassDirectedInteractions(
        ObjectClassHandle const& classHandle,
        InteractionClassHandleSet const& interactions) override {
        Arguments in;
        check(wshla_publish_object_class_directed_interactions(
            rti_,
            in(classHandle),
            in.list<wshla_handles>(interactions)));
    }

    void unpublishObjectClassDirectedInteractions(ObjectClassHandle const& classHandle) override {
        Arguments in;
        check(wshla_unpublish_object_class_directed_interactions(rti_, in(classHandle), {}));
    }

    void unpublishObjectClassDirectedInteractions(
        ObjectClassHandle const& classHandle,
        InteractionClassHandleSet const& interactions) override {
        Arguments in;
        check(wshla_unpublish_object_class_directed_interactions(
            rti_,
            in(classHandle),
            in.pointer(in.list<wshla_handles>(interactions))));
    }

    void subscribeObjectClassAttributes(
        ObjectClassHandle const& classHandle,
        AttributeHandleSet const& attributes,
        bool active,
        std::wstring const& rate) override {
        Arguments in;
        check(wshla_subscribe_object_class_attributes(
            rti_,
            in(classHandle),
            in.list<wshla_handles>(attributes),
            in.unless_empty(rate),
            !active));
    }

    void unsubscribeObjectClass(ObjectClassHandle const& classHandle) override {
        Arguments in;
        check(wshla_unsubscribe_object_class_attributes(rti_, in(classHandle), {}));
    }

    void unsubscribeObjectClassAttributes(
        ObjectClassHandle const& classHandle,
        AttributeHandleSet const& attributes) override {
        Arguments in;
        check(wshla_unsubscribe_object_class_attributes(
            rti_,
            in(classHandle),
            in.pointer(in.list<wshla_handles>(attributes))));
    }

    void subscribeInteractionClass(InteractionClassHandle const& classHandle, bool active) override {
        Arguments in;
        check(wshla_subscribe_interaction_class(rti_, in(classHandle), !active));
    }

    void unsubscribeInteractionClass(InteractionClassHandle const& classHandle) override {
        Arguments in;
        check(wshla_unsubscribe_interaction_class(rti_, in(classHandle)));
    }

    void subscribeObjectClassDirectedInteractions(
        ObjectClassHandle const& classHandle,
        InteractionClassHandleSet const& interactions,
        bool universally) override {
        Arguments in;
        check(wshla_subscribe_object_class_directed_interactions(
            rti_,
            in(classHandle),
            in.list<wshla_handles>(interactions),
            universally));
    }

    void unsubscribeObjectClassDirectedInteractions(ObjectClassHandle const& classHandle) override {
        Arguments in;
        check(wshla_unsubscribe_object_class_directed_interactions(rti_, in(classHandle), {}));
    }

    void unsubscribeObjectClassDirectedInteractions(
        ObjectClassHandle const& classHandle,
        InteractionClassHandleSet const& interactions) override {
        Arguments in;
        check(wshla_unsubscribe_object_class_directed_interactions(
            rti_,
            in(classHandle),
            in.pointer(in.list<wshla_handles>(interactions))));
    }

    void reserveObjectInstanceName(std::wstring const& name) override {
        Arguments in;
        check(wshla_reserve_object_instance_name(rti_, in(name)));
    }

    void releaseObjectInstanceName(std::wstring const& name) override {
        Arguments in;
        check(wshla_release_object_instance_name(rti_, in(name)));
    }

    void reserveMultipleObjectInstanceNames(std::set<std::wstring> const& names) override {
        Arguments in;
        check(wshla_reserve_multiple_object_instance_names(rti_, in.list<wshla_texts>(names)));
    }

    void releaseMultipleObjectInstanceNames(std::set<std::wstring> const& names) override {
        Arguments in;
        check(wshla_release_multiple_object_instance_names(rti_, in.list<wshla_texts>(names)));
    }

    ObjectInstanceHandle registerObjectInstance(ObjectClassHandle const& classHandle) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_register_object_instance(rti_, in(classHandle), {}, &out));
        return from_c<ObjectInstanceHandle>(out);
    }

    ObjectInstanceHandle registerObjectInstance(
        ObjectClassHandle const& classHandle,
        std::wstring const& name) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_register_object_instance(rti_, in(classHandle), in(name), &out));
        return from_c<ObjectInstanceHandle>(out);
    }

    void updateAttributeValues(
        ObjectInstanceHandle const& object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_update_attribute_values(rti_, in(object), in.list<wshla_values>(values), in(tag), {}, nullptr));
    }

    MessageRetractionHandle updateAttributeValues(
        ObjectInstanceHandle const& object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag,
        LogicalTime const& time) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_update_attribute_values(rti_, in(object), in.list<wshla_values>(values), in(tag), in(time), &out));
        return from_c<MessageRetractionHandle>(out);
    }

    void sendInteraction(
        InteractionClassHandle const& classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_send_interaction(rti_, in(classHandle), in.list<wshla_values>(values), in(tag), {}, nullptr));
    }

    MessageRetractionHandle sendInteraction(
        InteractionClassHandle const& classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        LogicalTime const& time) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_send_interaction(rti_, in(classHandle), in.list<wshla_values>(values), in(tag), in(time), &out));
        return from_c<MessageRetractionHandle>(out);
    }

    void sendDirectedInteraction(
        InteractionClassHandle const& classHandle,
        ObjectInstanceHandle const& object,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_send_directed_interaction(
            rti_,
            in(classHandle),
            in(object),
            in.list<wshla_values>(values),
            in(tag),
            {},
            nullptr));
    }

    MessageRetractionHandle sendDirectedInteraction(
        InteractionClassHandle const& classHandle,
        ObjectInstanceHandle const& object,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        LogicalTime const& time) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_send_directed_interaction(
            rti_,
            in(classHandle),
            in(object),
            in.list<wshla_values>(values),
            in(tag),
            in(time),
            &out));
        return from_c<MessageRetractionHandle>(out);
    }

    void deleteObjectInstance(ObjectInstanceHandle const& object, VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_delete_object_instance(rti_, in(object), in(tag), {}, nullptr));
    }

    MessageRetractionHandle deleteObjectInstance(
        ObjectInstanceHandle const& object,
        VariableLengthData const& tag,
        LogicalTime const& time) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_delete_object_instance(rti_, in(object), in(tag), in(time), &out));
        return from_c<MessageRetractionHandle>(out);
    }

    void localDeleteObjectInstance(ObjectInstanceHandle const& object) override {
        Arguments in;
        check(wshla_local_delete_object_instance(rti_, in(object)));
    }

    void requestAttributeValueUpdate(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_request_instance_attribute_value_update(
            rti_,
            in(object),
            in.list<wshla_handles>(attributes),
            in(tag)));
    }

    void requestAttributeValueUpdate(
        ObjectClassHandle const& classHandle,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_request_class_attribute_value_update(
            rti_,
            in(classHandle),
            in.list<wshla_handles>(attributes),
            in(tag)));
    }

    void requestAttributeTransportationTypeChange(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        TransportationTypeHandle const& transportation) override {
        Arguments in;
        check(wshla_request_attribute_transportation_type_change(
            rti_,
            in(object),
            in.list<wshla_handles>(attributes),
            in(transportation)));
    }

    void changeDefaultAttributeTransportationType(
        ObjectClassHandle const& classHandle,
        AttributeHandleSet const& attributes,
        TransportationTypeHandle const& transportation) override {
        Arguments in;
        check(wshla_change_default_attribute_transportation_type(
            rti_,
            in(classHandle),
            in.list<wshla_handles>(attributes),
            in(transportation)));
    }

    void queryAttributeTransportationType(
        ObjectInstanceHandle const& object,
        AttributeHandle const& attribute) override {
        Arguments in;
        check(wshla_query_attribute_transportation_type(rti_, in(object), in(attribute)));
    }

    void requestInteractionTransportationTypeChange(
        InteractionClassHandle const& classHandle,
        TransportationTypeHandle const& transportation) override {
        Arguments in;
        check(wshla_request_interaction_transportation_type_change(rti_, in(classHandle), in(transportation)));
    }

    void queryInteractionTransportationType(
        FederateHandle const& federate,
        InteractionClassHandle const& classHandle) override {
        Arguments in;
        check(wshla_query_interaction_transportation_type(rti_, in(federate), in(classHandle)));
    }

    void unconditionalAttributeOwnershipDivestiture(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_unconditional_attribute_ownership_divestiture(
            rti_,
            in(object),
            in.list<wshla_handles>(attributes),
            in(tag)));
    }

    void negotiatedAttributeOwnershipDivestiture(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_negotiated_attribute_ownership_divestiture(
            rti_,
            in(object),
            in.list<wshla_handles>(attributes),
            in(tag)));
    }

    void confirmDivestiture(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_confirm_divestiture(rti_, in(object), in.list<wshla_handles>(attributes), in(tag)));
    }

    void attributeOwnershipAcquisition(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_attribute_ownership_acquisition(rti_, in(object), in.list<wshla_handles>(attributes), in(tag)));
    }

    void attributeOwnershipAcquisitionIfAvailable(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_attribute_ownership_acquisition_if_available(
            rti_,
            in(object),
            in.list<wshla_handles>(attributes),
            in(tag)));
    }

    void attributeOwnershipReleaseDenied(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_attribute_ownership_release_denied(rti_, in(object), in.list<wshla_handles>(attributes), in(tag)));
    }

    void attributeOwnershipDivestitureIfWanted(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag,
        AttributeHandleSet& result) override {
        Arguments in;
        wshla_handles out{};
        check(wshla_attribute_ownership_divestiture_if_wanted(
            rti_,
            in(object),
            in.list<wshla_handles>(attributes),
            in(tag),
            &out));
        result = from_c<AttributeHandleSet>(out);
    }

    void cancelNegotiatedAttributeOwnershipDivestiture(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes) override {
        Arguments in;
        check(wshla_cancel_negotiated_attribute_ownership_divestiture(
            rti_,
            in(object),
            in.list<wshla_handles>(attributes)));
    }

    void cancelAttributeOwnershipAcquisition(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes) override {
        Arguments in;
        check(wshla_cancel_attribute_ownership_acquisition(rti_, in(object), in.list<wshla_handles>(attributes)));
    }

    void queryAttributeOwnership(ObjectInstanceHandle const& object, AttributeHandleSet const& attributes) override {
        Arguments in;
        check(wshla_query_attribute_ownership(rti_, in(object), in.list<wshla_handles>(attributes)));
    }

    bool isAttributeOwnedByFederate(ObjectInstanceHandle const& object, AttributeHandle const& attribute) override {
        Arguments in;
        bool out{};
        check(wshla_is_attribute_owned_by_federate(rti_, in(object), in(attribute), &out));
        return out;
    }

    void enableTimeRegulation(LogicalTimeInterval const& lookahead) override {
        Arguments in;
        check(wshla_enable_time_regulation(rti_, in(lookahead)));
    }

    void disableTimeRegulation() override {
        check(wshla_disable_time_regulation(rti_));
    }

    void enableTimeConstrained() override {
        check(wshla_enable_time_constrained(rti_));
    }

    void disableTimeConstrained() override {
        check(wshla_disable_time_constrained(rti_));
    }

    void timeAdvanceRequest(LogicalTime const& time) override {
        Arguments in;
        check(wshla_time_advance_request(rti_, in(time)));
    }

    void timeAdvanceRequestAvailable(LogicalTime const& time) override {
        Arguments in;
        check(wshla_time_advance_request_available(rti_, in(time)));
    }

    void nextMessageRequest(LogicalTime const& time) override {
        Arguments in;
        check(wshla_next_message_request(rti_, in(time)));
    }

    void nextMessageRequestAvailable(LogicalTime const& time) override {
        Arguments in;
        check(wshla_next_message_request_available(rti_, in(time)));
    }

    void flushQueueRequest(LogicalTime const& time) override {
        Arguments in;
        check(wshla_flush_queue_request(rti_, in(time)));
    }

    void enableAsynchronousDelivery() override {
        check(wshla_enable_asynchronous_delivery(rti_));
    }

    void disableAsynchronousDelivery() override {
        check(wshla_disable_asynchronous_delivery(rti_));
    }

    bool queryGALT(LogicalTime& result) override {
        wshla_time out{};
        check(wshla_query_galt(rti_, &out));
        return store_result(result, out);
    }

    void queryLogicalTime(LogicalTime& result) override {
        wshla_time out{};
        check(wshla_query_logical_time(rti_, &out));
        store_result(result, out);
    }

    bool queryLITS(LogicalTime& result) override {
        wshla_time out{};
        check(wshla_query_lits(rti_, &out));
        return store_result(result, out);
    }

    void modifyLookahead(LogicalTimeInterval const& lookahead) override {
        Arguments in;
        check(wshla_modify_lookahead(rti_, in(lookahead)));
    }

    void queryLookahead(LogicalTimeInterval& result) override {
        wshla_time out{};
        check(wshla_query_lookahead(rti_, &out));
        store_result(result, out);
    }

    void retract(MessageRetractionHandle const& retraction) override {
        Arguments in;
        check(wshla_retract(rti_, in(retraction)));
    }

    void changeAttributeOrderType(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        OrderType order) override {
        Arguments in;
        check(wshla_change_attribute_order_type(rti_, in(object), in.list<wshla_handles>(attributes), in(order)));
    }

    void changeDefaultAttributeOrderType(
        ObjectClassHandle const& classHandle,
        AttributeHandleSet const& attributes,
        OrderType order) override {
        Arguments in;
        check(wshla_change_default_attribute_order_type(
            rti_,
            in(classHandle),
            in.list<wshla_handles>(attributes),
            in(order)));
    }

    void changeInteractionOrderType(InteractionClassHandle const& classHandle, OrderType order) override {
        Arguments in;
        check(wshla_change_interaction_order_type(rti_, in(classHandle), in(order)));
    }

    RegionHandle createRegion(DimensionHandleSet const& dimensions) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_create_region(rti_, in.list<wshla_handles>(dimensions), &out));
        return from_c<RegionHandle>(out);
    }

    void commitRegionModifications(RegionHandleSet const& regions) override {
        Arguments in;
        check(wshla_commit_region_modifications(rti_, in.list<wshla_handles>(regions)));
    }

    void deleteRegion(RegionHandle const& region) override {
        Arguments in;
        check(wshla_delete_region(rti_, in(region)));
    }

    ObjectInstanceHandle registerObjectInstanceWithRegions(
        ObjectClassHandle const& classHandle,
        AttributeHandleSetRegionHandleSetPairVector const& regions) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_register_object_instance_with_regions(
            rti_,
            in(classHandle),
            in.list<wshla_attribute_regions_list>(regions),
            {},
            &out));
        return from_c<ObjectInstanceHandle>(out);
    }

    ObjectInstanceHandle registerObjectInstanceWithRegions(
        ObjectClassHandle const& classHandle,
        AttributeHandleSetRegionHandleSetPairVector const& regions,
        std::wstring const& name) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_register_object_instance_with_regions(
            rti_,
            in(classHandle),
            in.list<wshla_attribute_regions_list>(regions),
            in(name),
            &out));
        return from_c<ObjectInstanceHandle>(out);
    }

    void associateRegionsForUpdates(
        ObjectInstanceHandle const& object,
        AttributeHandleSetRegionHandleSetPairVector const& regions) override {
        Arguments in;
        check(wshla_associate_regions_for_updates(rti_, in(object), in.list<wshla_attribute_regions_list>(regions)));
    }

    void unassociateRegionsForUpdates(
        ObjectInstanceHandle const& object,
        AttributeHandleSetRegionHandleSetPairVector const& regions) override {
        Arguments in;
        check(wshla_unassociate_regions_for_updates(rti_, in(object), in.list<wshla_attribute_regions_list>(regions)));
    }

    void subscribeObjectClassAttributesWithRegions(
        ObjectClassHandle const& classHandle,
        AttributeHandleSetRegionHandleSetPairVector const& regions,
        bool active,
        std::wstring const& rate) override {
        Arguments in;
        check(wshla_subscribe_object_class_attributes_with_regions(
            rti_,
            in(classHandle),
            in.list<wshla_attribute_regions_list>(regions),
            !active,
            in.unless_empty(rate)));
    }

    void unsubscribeObjectClassAttributesWithRegions(
        ObjectClassHandle const& classHandle,
        AttributeHandleSetRegionHandleSetPairVector const& regions) override {
        Arguments in;
        check(wshla_unsubscribe_object_class_attributes_with_regions(
            rti_,
            in(classHandle),
            in.list<wshla_attribute_regions_list>(regions)));
    }

    void subscribeInteractionClassWithRegions(
        InteractionClassHandle const& classHandle,
        RegionHandleSet const& regions,
        bool active) override {
        Arguments in;
        check(wshla_subscribe_interaction_class_with_regions(
            rti_,
            in(classHandle),
            !active,
            in.list<wshla_handles>(regions)));
    }

    void unsubscribeInteractionClassWithRegions(
        InteractionClassHandle const& classHandle,
        RegionHandleSet const& regions) override {
        Arguments in;
        check(wshla_unsubscribe_interaction_class_with_regions(rti_, in(classHandle), in.list<wshla_handles>(regions)));
    }

    void sendInteractionWithRegions(
        InteractionClassHandle const& classHandle,
        ParameterHandleValueMap const& values,
        RegionHandleSet const& regions,
        VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_send_interaction_with_regions(
            rti_,
            in(classHandle),
            in.list<wshla_values>(values),
            in.list<wshla_handles>(regions),
            in(tag),
            {},
            nullptr));
    }

    MessageRetractionHandle sendInteractionWithRegions(
        InteractionClassHandle const& classHandle,
        ParameterHandleValueMap const& values,
        RegionHandleSet const& regions,
        VariableLengthData const& tag,
        LogicalTime const& time) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_send_interaction_with_regions(
            rti_,
            in(classHandle),
            in.list<wshla_values>(values),
            in.list<wshla_handles>(regions),
            in(tag),
            in(time),
            &out));
        return from_c<MessageRetractionHandle>(out);
    }

    void requestAttributeValueUpdateWithRegions(
        ObjectClassHandle const& classHandle,
        AttributeHandleSetRegionHandleSetPairVector const& regions,
        VariableLengthData const& tag) override {
        Arguments in;
        check(wshla_request_attribute_value_update_with_regions(
            rti_,
            in(classHandle),
            in.list<wshla_attribute_regions_list>(regions),
            in(tag)));
    }

    FederateHandle getFederateHandle(std::wstring const& name) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_get_federate_handle(rti_, in(name), &out));
        return from_c<FederateHandle>(out);
    }

    std::wstring getFederateName(FederateHandle const& federate) override {
        Arguments in;
        const char* out{};
        check(wshla_get_federate_name(rti_, in(federate), &out));
        return from_c<std::wstring>(out);
    }

    ObjectClassHandle getObjectClassHandle(std::wstring const& name) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_get_object_class_handle(rti_, in(name), &out));
        return from_c<ObjectClassHandle>(out);
    }

    std::wstring getObjectClassName(ObjectClassHandle const& classHandle) override {
        Arguments in;
        const char* out{};
        check(wshla_get_object_class_name(rti_, in(classHandle), &out));
        return from_c<std::wstring>(out);
    }

    ObjectClassHandle getKnownObjectClassHandle(ObjectInstanceHandle const& object) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_get_known_object_class_handle(rti_, in(object), &out));
        return from_c<ObjectClassHandle>(out);
    }

    ObjectInstanceHandle getObjectInstanceHandle(std::wstring const& name) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_get_object_instance_handle(rti_, in(name), &out));
        return from_c<ObjectInstanceHandle>(out);
    }

    std::wstring getObjectInstanceName(ObjectInstanceHandle const& object) override {
        Arguments in;
        const char* out{};
        check(wshla_get_object_instance_name(rti_, in(object), &out));
        return from_c<std::wstring>(out);
    }

    AttributeHandle getAttributeHandle(ObjectClassHandle const& classHandle, std::wstring const& name) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_get_attribute_handle(rti_, in(classHandle), in(name), &out));
        return from_c<AttributeHandle>(out);
    }

    std::wstring getAttributeName(ObjectClassHandle const& classHandle, AttributeHandle const& attribute) override {
        Arguments in;
        const char* out{};
        check(wshla_get_attribute_name(rti_, in(classHandle), in(attribute), &out));
        return from_c<std::wstring>(out);
    }

    double getUpdateRateValue(std::wstring const& rate) override {
        Arguments in;
        double out{};
        check(wshla_get_update_rate_value(rti_, in(rate), &out));
        return out;
    }

    double getUpdateRateValueForAttribute(
        ObjectInstanceHandle const& object,
        AttributeHandle const& attribute) override {
        Arguments in;
        double out{};
        check(wshla_get_update_rate_value_for_attribute(rti_, in(object), in(attribute), &out));
        return out;
    }

    InteractionClassHandle getInteractionClassHandle(std::wstring const& name) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_get_interaction_class_handle(rti_, in(name), &out));
        return from_c<InteractionClassHandle>(out);
    }

    std::wstring getInteractionClassName(InteractionClassHandle const& classHandle) override {
        Arguments in;
        const char* out{};
        check(wshla_get_interaction_class_name(rti_, in(classHandle), &out));
        return from_c<std::wstring>(out);
    }

    ParameterHandle getParameterHandle(InteractionClassHandle const& classHandle, std::wstring const& name) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_get_parameter_handle(rti_, in(classHandle), in(name), &out));
        return from_c<ParameterHandle>(out);
    }

    std::wstring getParameterName(
        InteractionClassHandle const& classHandle,
        ParameterHandle const& parameter) override {
        Arguments in;
        const char* out{};
        check(wshla_get_parameter_name(rti_, in(classHandle), in(parameter), &out));
        return from_c<std::wstring>(out);
    }

    OrderType getOrderType(std::wstring const& name) override {
        Arguments in;
        wshla_order_type out{};
        check(wshla_get_order_type(rti_, in(name), &out));
        return from_c<OrderType>(out);
    }

    std::wstring getOrderName(OrderType order) override {
        Arguments in;
        const char* out{};
        check(wshla_get_order_name(rti_, in(order), &out));
        return from_c<std::wstring>(out);
    }

    TransportationTypeHandle getTransportationTypeHandle(std::wstring const& name) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_get_transportation_type_handle(rti_, in(name), &out));
        return from_c<TransportationTypeHandle>(out);
    }

    std::wstring getTransportationTypeName(TransportationTypeHandle const& transportation) override {
        Arguments in;
        const char* out{};
        check(wshla_get_transportation_type_name(rti_, in(transportation), &out));
        return from_c<std::wstring>(out);
    }

    DimensionHandleSet getAvailableDimensionsForObjectClass(ObjectClassHandle const& classHandle) override {
        Arguments in;
        wshla_handles out{};
        check(wshla_get_available_dimensions_for_object_class(rti_, in(classHandle), &out));
        return from_c<DimensionHandleSet>(out);
    }

    DimensionHandleSet getAvailableDimensionsForInteractionClass(InteractionClassHandle const& classHandle) override {
        Arguments in;
        wshla_handles out{};
        check(wshla_get_available_dimensions_for_interaction_class(rti_, in(classHandle), &out));
        return from_c<DimensionHandleSet>(out);
    }

    DimensionHandle getDimensionHandle(std::wstring const& name) override {
        Arguments in;
        wshla_handle out{};
        check(wshla_get_dimension_handle(rti_, in(name), &out));
        return from_c<DimensionHandle>(out);
    }

    std::wstring getDimensionName(DimensionHandle const& dimension) override {
        Arguments in;
        const char* out{};
        check(wshla_get_dimension_name(rti_, in(dimension), &out));
        return from_c<std::wstring>(out);
    }

    unsigned long getDimensionUpperBound(DimensionHandle const& dimension) override {
        Arguments in;
        uint32_t out{};
        check(wshla_get_dimension_upper_bound(rti_, in(dimension), &out));
        return out;
    }

    DimensionHandleSet getDimensionHandleSet(RegionHandle const& region) override {
        Arguments in;
        wshla_handles out{};
        check(wshla_get_dimension_handle_set(rti_, in(region), &out));
        return from_c<DimensionHandleSet>(out);
    }

    RangeBounds getRangeBounds(RegionHandle const& region, DimensionHandle const& dimension) override {
        Arguments in;
        wshla_range_bounds out{};
        check(wshla_get_range_bounds(rti_, in(region), in(dimension), &out));
        return from_c<RangeBounds>(out);
    }

    void setRangeBounds(
        RegionHandle const& region,
        DimensionHandle const& dimension,
        RangeBounds const& bounds) override {
        Arguments in;
        check(wshla_set_range_bounds(rti_, in(region), in(dimension), in(bounds)));
    }

    unsigned long normalizeServiceGroup(ServiceGroup group) override {
        Arguments in;
        uint32_t out{};
        check(wshla_normalize_service_group(rti_, in(group), &out));
        return out;
    }

    unsigned long normalizeFederateHandle(FederateHandle const& federate) override {
        Arguments in;
        uint32_t out{};
        check(wshla_normalize_federate_handle(rti_, in(federate), &out));
        return out;
    }

    unsigned long normalizeObjectClassHandle(ObjectClassHandle const& classHandle) override {
        Arguments in;
        uint32_t out{};
        check(wshla_normalize_object_class_handle(rti_, in(classHandle), &out));
        return out;
    }

    unsigned long normalizeInteractionClassHandle(InteractionClassHandle const& classHandle) override {
        Arguments in;
        uint32_t out{};
        check(wshla_normalize_interaction_class_handle(rti_, in(classHandle), &out));
        return out;
    }

    unsigned long normalizeObjectInstanceHandle(ObjectInstanceHandle const& object) override {
        Arguments in;
        uint32_t out{};
        check(wshla_normalize_object_instance_handle(rti_, in(object), &out));
        return out;
    }

    bool getObjectClassRelevanceAdvisorySwitch() const override {
        bool out{};
        check(wshla_get_object_class_relevance_advisory_switch(rti_, &out));
        return out;
    }

    void setObjectClassRelevanceAdvisorySwitch(bool value) override {
        check(wshla_set_object_class_relevance_advisory_switch(rti_, value));
    }

    bool getAttributeRelevanceAdvisorySwitch() const override {
        bool out{};
        check(wshla_get_attribute_relevance_advisory_switch(rti_, &out));
        return out;
    }

    void setAttributeRelevanceAdvisorySwitch(bool value) override {
        check(wshla_set_attribute_relevance_advisory_switch(rti_, value));
    }

    bool getAttributeScopeAdvisorySwitch() const override {
        bool out{};
        check(wshla_get_attribute_scope_advisory_switch(rti_, &out));
        return out;
    }

    void setAttributeScopeAdvisorySwitch(bool value) override {
        check(wshla_set_attribute_scope_advisory_switch(rti_, value));
    }

    bool getInteractionRelevanceAdvisorySwitch() const override {
        bool out{};
        check(wshla_get_interaction_relevance_advisory_switch(rti_, &out));
        return out;
    }

    void setInteractionRelevanceAdvisorySwitch(bool value) override {
        check(wshla_set_interaction_relevance_advisory_switch(rti_, value));
    }

    bool getConveyRegionDesignatorSetsSwitch() const override {
        bool out{};
        check(wshla_get_convey_region_designator_sets_switch(rti_, &out));
        return out;
    }

    void setConveyRegionDesignatorSetsSwitch(bool value) override {
        check(wshla_set_convey_region_designator_sets_switch(rti_, value));
    }

    ResignAction getAutomaticResignDirective() override {
        wshla_resign_action out{};
        check(wshla_get_automatic_resign_directive(rti_, &out));
        return from_c<ResignAction>(out);
    }

    void setAutomaticResignDirective(ResignAction value) override {
        Arguments in;
        check(wshla_set_automatic_resign_directive(rti_, in(value)));
    }

    bool getServiceReportingSwitch() const override {
        bool out{};
        check(wshla_get_service_reporting_switch(rti_, &out));
        return out;
    }

    void setServiceReportingSwitch(bool value) override {
        check(wshla_set_service_reporting_switch(rti_, value));
    }

    bool getExceptionReportingSwitch() const override {
        bool out{};
        check(wshla_get_exception_reporting_switch(rti_, &out));
        return out;
    }

    void setExceptionReportingSwitch(bool value) override {
        check(wshla_set_exception_reporting_switch(rti_, value));
    }

    bool getSendServiceReportsToFileSwitch() const override {
        bool out{};
        check(wshla_get_send_service_reports_to_file_switch(rti_, &out));
        return out;
    }

    void setSendServiceReportsToFileSwitch(bool value) override {
        check(wshla_set_send_service_reports_to_file_switch(rti_, value));
    }

    bool getAutoProvideSwitch() const override {
        bool out{};
        check(wshla_get_auto_provide_switch(rti_, &out));
        return out;
    }

    bool getDelaySubscriptionEvaluationSwitch() const override {
        bool out{};
        check(wshla_get_delay_subscription_evaluation_switch(rti_, &out));
        return out;
    }

    bool getAdvisoriesUseKnownClassSwitch() const override {
        bool out{};
        check(wshla_get_advisories_use_known_class_switch(rti_, &out));
        return out;
    }

    bool getAllowRelaxedDDMSwitch() const override {
        bool out{};
        check(wshla_get_allow_relaxed_ddm_switch(rti_, &out));
        return out;
    }

    bool getNonRegulatedGrantSwitch() const override {
        bool out{};
        check(wshla_get_non_regulated_grant_switch(rti_, &out));
        return out;
    }

    FederateHandle decodeFederateHandle(VariableLengthData const& encoded) const override {
        return from_c<FederateHandle>(decode_handle(encoded));
    }

    ObjectClassHandle decodeObjectClassHandle(VariableLengthData const& encoded) const override {
        return from_c<ObjectClassHandle>(decode_handle(encoded));
    }

    InteractionClassHandle decodeInteractionClassHandle(VariableLengthData const& encoded) const override {
        return from_c<InteractionClassHandle>(decode_handle(encoded));
    }

    ObjectInstanceHandle decodeObjectInstanceHandle(VariableLengthData const& encoded) const override {
        return from_c<ObjectInstanceHandle>(decode_handle(encoded));
    }

    AttributeHandle decodeAttributeHandle(VariableLengthData const& encoded) const override {
        return from_c<AttributeHandle>(decode_handle(encoded));
    }

    ParameterHandle decodeParameterHandle(VariableLengthData const& encoded) const override {
        return from_c<ParameterHandle>(decode_handle(encoded));
    }

    DimensionHandle decodeDimensionHandle(VariableLengthData const& encoded) const override {
        return from_c<DimensionHandle>(decode_handle(encoded));
    }

    MessageRetractionHandle decodeMessageRetractionHandle(VariableLengthData const& encoded) const override {
        return from_c<MessageRetractionHandle>(decode_handle(encoded));
    }

    RegionHandle decodeRegionHandle(VariableLengthData const& encoded) const override {
        return from_c<RegionHandle>(decode_handle(encoded));
    }
};

} // namespace rti1516_2025
