// Written by clients/generate. Do not edit.

#include "calls.h"
#include "conversions/results.h"

namespace rti1516e {

void const* make_call(RTIambassador& rti, Times& times, wshla_call const& call, Arguments& out) {
    switch (call.service) {
    case WSHLA_CALL_DISCONNECT: {
        rti.disconnect();
        return nullptr;
    }
    case WSHLA_CALL_CREATE_FEDERATION_EXECUTION: {
        auto const& in = call.as.create_federation_execution;
        if (in.mim) {
            rti.createFederationExecutionWithMIM(
                from_c<std::wstring>(in.federation),
                from_c<std::vector<std::wstring>>(in.modules),
                from_c<std::wstring>(in.mim),
                from_c<std::wstring>(in.time_implementation));
            return nullptr;
        }
        rti.createFederationExecution(
            from_c<std::wstring>(in.federation),
            from_c<std::vector<std::wstring>>(in.modules),
            from_c<std::wstring>(in.time_implementation));
        return nullptr;
    }
    case WSHLA_CALL_DESTROY_FEDERATION_EXECUTION: {
        auto const& in = call.as.destroy_federation_execution;
        rti.destroyFederationExecution(from_c<std::wstring>(in.federation));
        return nullptr;
    }
    case WSHLA_CALL_LIST_FEDERATION_EXECUTIONS: {
        rti.listFederationExecutions();
        return nullptr;
    }
    case WSHLA_CALL_LIST_FEDERATION_EXECUTION_MEMBERS:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks listFederationExecutionMembers");
    case WSHLA_CALL_JOIN_FEDERATION_EXECUTION: {
        auto const& in = call.as.join_federation_execution;
        if (in.name) {
            auto const returned = rti.joinFederationExecution(
                from_c<std::wstring>(in.name),
                from_c<std::wstring>(in.federate_type),
                from_c<std::wstring>(in.federation),
                from_c<std::vector<std::wstring>>(in.modules));
            return out.pointer<wshla_joined>(joined(rti, times, returned));
        }
        auto const returned = rti.joinFederationExecution(
            from_c<std::wstring>(in.federate_type),
            from_c<std::wstring>(in.federation),
            from_c<std::vector<std::wstring>>(in.modules));
        return out.pointer<wshla_joined>(joined(rti, times, returned));
    }
    case WSHLA_CALL_RESIGN_FEDERATION_EXECUTION: {
        auto const& in = call.as.resign_federation_execution;
        rti.resignFederationExecution(from_c<ResignAction>(in.action));
        return nullptr;
    }
    case WSHLA_CALL_REGISTER_FEDERATION_SYNCHRONIZATION_POINT: {
        auto const& in = call.as.register_federation_synchronization_point;
        if (in.federates) {
            rti.registerFederationSynchronizationPoint(
                from_c<std::wstring>(in.label),
                from_c<VariableLengthData>(in.tag),
                from_c<FederateHandleSet>(*in.federates));
            return nullptr;
        }
        rti.registerFederationSynchronizationPoint(from_c<std::wstring>(in.label), from_c<VariableLengthData>(in.tag));
        return nullptr;
    }
    case WSHLA_CALL_SYNCHRONIZATION_POINT_ACHIEVED: {
        auto const& in = call.as.synchronization_point_achieved;
        rti.synchronizationPointAchieved(from_c<std::wstring>(in.label), in.successfully);
        return nullptr;
    }
    case WSHLA_CALL_REQUEST_FEDERATION_SAVE: {
        auto const& in = call.as.request_federation_save;
        if (in.time.kind) {
            rti.requestFederationSave(from_c<std::wstring>(in.label), times.time(in.time));
            return nullptr;
        }
        rti.requestFederationSave(from_c<std::wstring>(in.label));
        return nullptr;
    }
    case WSHLA_CALL_FEDERATE_SAVE_BEGUN: {
        rti.federateSaveBegun();
        return nullptr;
    }
    case WSHLA_CALL_FEDERATE_SAVE_COMPLETE: {
        rti.federateSaveComplete();
        return nullptr;
    }
    case WSHLA_CALL_FEDERATE_SAVE_NOT_COMPLETE: {
        rti.federateSaveNotComplete();
        return nullptr;
    }
    case WSHLA_CALL_ABORT_FEDERATION_SAVE: {
        rti.abortFederationSave();
        return nullptr;
    }
    case WSHLA_CALL_QUERY_FEDERATION_SAVE_STATUS: {
        rti.queryFederationSaveStatus();
        return nullptr;
    }
    case WSHLA_CALL_REQUEST_FEDERATION_RESTORE: {
        auto const& in = call.as.request_federation_restore;
        rti.requestFederationRestore(from_c<std::wstring>(in.label));
        return nullptr;
    }
    case WSHLA_CALL_FEDERATE_RESTORE_COMPLETE: {
        rti.federateRestoreComplete();
        return nullptr;
    }
    case WSHLA_CALL_FEDERATE_RESTORE_NOT_COMPLETE: {
        rti.federateRestoreNotComplete();
        return nullptr;
    }
    case WSHLA_CALL_ABORT_FEDERATION_RESTORE: {
        rti.abortFederationRestore();
        return nullptr;
    }
    case WSHLA_CALL_QUERY_FEDERATION_RESTORE_STATUS: {
        rti.queryFederationRestoreStatus();
        return nullptr;
    }
    case WSHLA_CALL_PUBLISH_OBJECT_CLASS_ATTRIBUTES: {
        auto const& in = call.as.publish_object_class_attributes;
        rti.publishObjectClassAttributes(
            from_c<ObjectClassHandle>(in.class_handle),
            from_c<AttributeHandleSet>(in.attributes));
        return nullptr;
    }
    case WSHLA_CALL_UNPUBLISH_OBJECT_CLASS_ATTRIBUTES: {
        auto const& in = call.as.unpublish_object_class_attributes;
        if (in.attributes) {
            rti.unpublishObjectClassAttributes(
                from_c<ObjectClassHandle>(in.class_handle),
                from_c<AttributeHandleSet>(*in.attributes));
            return nullptr;
        }
        rti.unpublishObjectClass(from_c<ObjectClassHandle>(in.class_handle));
        return nullptr;
    }
    case WSHLA_CALL_PUBLISH_INTERACTION_CLASS: {
        auto const& in = call.as.publish_interaction_class;
        rti.publishInteractionClass(from_c<InteractionClassHandle>(in.class_handle));
        return nullptr;
    }
    case WSHLA_CALL_UNPUBLISH_INTERACTION_CLASS: {
        auto const& in = call.as.unpublish_interaction_class;
        rti.unpublishInteractionClass(from_c<InteractionClassHandle>(in.class_handle));
        return nullptr;
    }
    case WSHLA_CALL_PUBLISH_OBJECT_CLASS_DIRECTED_INTERACTIONS:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks publishObjectClassDirectedInteractions");
    case WSHLA_CALL_UNPUBLISH_OBJECT_CLASS_DIRECTED_INTERACTIONS:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks unpublishObjectClassDirectedInteractions");
    case WSHLA_CALL_SUBSCRIBE_OBJECT_CLASS_ATTRIBUTES: {
        auto const& in = call.as.subscribe_object_class_attributes;
        rti.subscribeObjectClassAttributes(
            from_c<ObjectClassHandle>(in.class_handle),
            from_c<AttributeHandleSet>(in.attributes),
            !in.passive,
            from_c<std::wstring>(in.rate));
        return nullptr;
    }
    case WSHLA_CALL_UNSUBSCRIBE_OBJECT_CLASS_ATTRIBUTES: {
        auto const& in = call.as.unsubscribe_object_class_attributes;
        if (in.attributes) {
            rti.unsubscribeObjectClassAttributes(
                from_c<ObjectClassHandle>(in.class_handle),
                from_c<AttributeHandleSet>(*in.attributes));
            return nullptr;
        }
        rti.unsubscribeObjectClass(from_c<ObjectClassHandle>(in.class_handle));
        return nullptr;
    }
    case WSHLA_CALL_SUBSCRIBE_INTERACTION_CLASS: {
        auto const& in = call.as.subscribe_interaction_class;
        rti.subscribeInteractionClass(from_c<InteractionClassHandle>(in.class_handle), !in.passive);
        return nullptr;
    }
    case WSHLA_CALL_UNSUBSCRIBE_INTERACTION_CLASS: {
        auto const& in = call.as.unsubscribe_interaction_class;
        rti.unsubscribeInteractionClass(from_c<InteractionClassHandle>(in.class_handle));
        return nullptr;
    }
    case WSHLA_CALL_SUBSCRIBE_OBJECT_CLASS_DIRECTED_INTERACTIONS:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks subscribeObjectClassDirectedInteractions");
    case WSHLA_CALL_UNSUBSCRIBE_OBJECT_CLASS_DIRECTED_INTERACTIONS:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks unsubscribeObjectClassDirectedInteractions");
    case WSHLA_CALL_RESERVE_OBJECT_INSTANCE_NAME: {
        auto const& in = call.as.reserve_object_instance_name;
        rti.reserveObjectInstanceName(from_c<std::wstring>(in.name));
        return nullptr;
    }
    case WSHLA_CALL_RELEASE_OBJECT_INSTANCE_NAME: {
        auto const& in = call.as.release_object_instance_name;
        rti.releaseObjectInstanceName(from_c<std::wstring>(in.name));
        return nullptr;
    }
    case WSHLA_CALL_RESERVE_MULTIPLE_OBJECT_INSTANCE_NAMES: {
        auto const& in = call.as.reserve_multiple_object_instance_names;
        rti.reserveMultipleObjectInstanceName(from_c<std::set<std::wstring>>(in.names));
        return nullptr;
    }
    case WSHLA_CALL_RELEASE_MULTIPLE_OBJECT_INSTANCE_NAMES: {
        auto const& in = call.as.release_multiple_object_instance_names;
        rti.releaseMultipleObjectInstanceName(from_c<std::set<std::wstring>>(in.names));
        return nullptr;
    }
    case WSHLA_CALL_REGISTER_OBJECT_INSTANCE: {
        auto const& in = call.as.register_object_instance;
        if (in.name) {
            auto const returned = rti.registerObjectInstance(
                from_c<ObjectClassHandle>(in.class_handle),
                from_c<std::wstring>(in.name));
            return out.pointer<wshla_handle>(out(returned));
        }
        auto const returned = rti.registerObjectInstance(from_c<ObjectClassHandle>(in.class_handle));
        return out.pointer<wshla_handle>(out(returned));
    }
    case WSHLA_CALL_UPDATE_ATTRIBUTE_VALUES: {
        auto const& in = call.as.update_attribute_values;
        if (in.time.kind) {
            auto const returned = rti.updateAttributeValues(
                from_c<ObjectInstanceHandle>(in.object),
                from_c<AttributeHandleValueMap>(in.values),
                from_c<VariableLengthData>(in.tag),
                times.time(in.time));
            return out.pointer<wshla_handle>(out(returned));
        }
        rti.updateAttributeValues(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleValueMap>(in.values),
            from_c<VariableLengthData>(in.tag));
        return out.pointer<wshla_handle>(0);
    }
    case WSHLA_CALL_SEND_INTERACTION: {
        auto const& in = call.as.send_interaction;
        if (in.time.kind) {
            auto const returned = rti.sendInteraction(
                from_c<InteractionClassHandle>(in.class_handle),
                from_c<ParameterHandleValueMap>(in.values),
                from_c<VariableLengthData>(in.tag),
                times.time(in.time));
            return out.pointer<wshla_handle>(out(returned));
        }
        rti.sendInteraction(
            from_c<InteractionClassHandle>(in.class_handle),
            from_c<ParameterHandleValueMap>(in.values),
            from_c<VariableLengthData>(in.tag));
        return out.pointer<wshla_handle>(0);
    }
    case WSHLA_CALL_SEND_DIRECTED_INTERACTION:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks sendDirectedInteraction");
    case WSHLA_CALL_DELETE_OBJECT_INSTANCE: {
        auto const& in = call.as.delete_object_instance;
        if (in.time.kind) {
            auto const returned = rti.deleteObjectInstance(
                from_c<ObjectInstanceHandle>(in.object),
                from_c<VariableLengthData>(in.tag),
                times.time(in.time));
            return out.pointer<wshla_handle>(out(returned));
        }
        rti.deleteObjectInstance(from_c<ObjectInstanceHandle>(in.object), from_c<VariableLengthData>(in.tag));
        return out.pointer<wshla_handle>(0);
    }
    case WSHLA_CALL_LOCAL_DELETE_OBJECT_INSTANCE: {
        auto const& in = call.as.local_delete_object_instance;
        rti.localDeleteObjectInstance(from_c<ObjectInstanceHandle>(in.object));
        return nullptr;
    }
    case WSHLA_CALL_REQUEST_INSTANCE_ATTRIBUTE_VALUE_UPDATE: {
        auto const& in = call.as.request_instance_attribute_value_update;
        rti.requestAttributeValueUpdate(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            from_c<VariableLengthData>(in.tag));
        return nullptr;
    }
    case WSHLA_CALL_REQUEST_CLASS_ATTRIBUTE_VALUE_UPDATE: {
        auto const& in = call.as.request_class_attribute_value_update;
        rti.requestAttributeValueUpdate(
            from_c<ObjectClassHandle>(in.class_handle),
            from_c<AttributeHandleSet>(in.attributes),
            from_c<VariableLengthData>(in.tag));
        return nullptr;
    }
    case WSHLA_CALL_REQUEST_ATTRIBUTE_TRANSPORTATION_TYPE_CHANGE: {
        auto const& in = call.as.request_attribute_transportation_type_change;
        rti.requestAttributeTransportationTypeChange(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            from_c<TransportationType>(in.transportation));
        return nullptr;
    }
    case WSHLA_CALL_CHANGE_DEFAULT_ATTRIBUTE_TRANSPORTATION_TYPE:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks changeDefaultAttributeTransportationType");
    case WSHLA_CALL_QUERY_ATTRIBUTE_TRANSPORTATION_TYPE: {
        auto const& in = call.as.query_attribute_transportation_type;
        rti.queryAttributeTransportationType(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandle>(in.attribute));
        return nullptr;
    }
    case WSHLA_CALL_REQUEST_INTERACTION_TRANSPORTATION_TYPE_CHANGE: {
        auto const& in = call.as.request_interaction_transportation_type_change;
        rti.requestInteractionTransportationTypeChange(
            from_c<InteractionClassHandle>(in.class_handle),
            from_c<TransportationType>(in.transportation));
        return nullptr;
    }
    case WSHLA_CALL_QUERY_INTERACTION_TRANSPORTATION_TYPE: {
        auto const& in = call.as.query_interaction_transportation_type;
        rti.queryInteractionTransportationType(
            from_c<FederateHandle>(in.federate),
            from_c<InteractionClassHandle>(in.class_handle));
        return nullptr;
    }
    case WSHLA_CALL_UNCONDITIONAL_ATTRIBUTE_OWNERSHIP_DIVESTITURE: {
        auto const& in = call.as.unconditional_attribute_ownership_divestiture;
        rti.unconditionalAttributeOwnershipDivestiture(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes));
        return nullptr;
    }
    case WSHLA_CALL_NEGOTIATED_ATTRIBUTE_OWNERSHIP_DIVESTITURE: {
        auto const& in = call.as.negotiated_attribute_ownership_divestiture;
        rti.negotiatedAttributeOwnershipDivestiture(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            from_c<VariableLengthData>(in.tag));
        return nullptr;
    }
    case WSHLA_CALL_CONFIRM_DIVESTITURE: {
        auto const& in = call.as.confirm_divestiture;
        rti.confirmDivestiture(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            from_c<VariableLengthData>(in.tag));
        return nullptr;
    }
    case WSHLA_CALL_ATTRIBUTE_OWNERSHIP_ACQUISITION: {
        auto const& in = call.as.attribute_ownership_acquisition;
        rti.attributeOwnershipAcquisition(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            from_c<VariableLengthData>(in.tag));
        return nullptr;
    }
    case WSHLA_CALL_ATTRIBUTE_OWNERSHIP_ACQUISITION_IF_AVAILABLE: {
        auto const& in = call.as.attribute_ownership_acquisition_if_available;
        rti.attributeOwnershipAcquisitionIfAvailable(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes));
        return nullptr;
    }
    case WSHLA_CALL_ATTRIBUTE_OWNERSHIP_RELEASE_DENIED: {
        auto const& in = call.as.attribute_ownership_release_denied;
        rti.attributeOwnershipReleaseDenied(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes));
        return nullptr;
    }
    case WSHLA_CALL_ATTRIBUTE_OWNERSHIP_DIVESTITURE_IF_WANTED: {
        auto const& in = call.as.attribute_ownership_divestiture_if_wanted;
        AttributeHandleSet result;
        rti.attributeOwnershipDivestitureIfWanted(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            result);
        return out.pointer<wshla_handles>(out.list<wshla_handles>(result));
    }
    case WSHLA_CALL_CANCEL_NEGOTIATED_ATTRIBUTE_OWNERSHIP_DIVESTITURE: {
        auto const& in = call.as.cancel_negotiated_attribute_ownership_divestiture;
        rti.cancelNegotiatedAttributeOwnershipDivestiture(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes));
        return nullptr;
    }
    case WSHLA_CALL_CANCEL_ATTRIBUTE_OWNERSHIP_ACQUISITION: {
        auto const& in = call.as.cancel_attribute_ownership_acquisition;
        rti.cancelAttributeOwnershipAcquisition(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes));
        return nullptr;
    }
    case WSHLA_CALL_QUERY_ATTRIBUTE_OWNERSHIP: {
        auto const& in = call.as.query_attribute_ownership;
        for (size_t index = 0; index < in.attributes.count; ++index) {
            rti.queryAttributeOwnership(
                from_c<ObjectInstanceHandle>(in.object),
                from_c<AttributeHandle>(in.attributes.items[index]));
        }
        return nullptr;
    }
    case WSHLA_CALL_IS_ATTRIBUTE_OWNED_BY_FEDERATE: {
        auto const& in = call.as.is_attribute_owned_by_federate;
        auto const returned = rti.isAttributeOwnedByFederate(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandle>(in.attribute));
        return out.pointer<bool>(returned);
    }
    case WSHLA_CALL_ENABLE_TIME_REGULATION: {
        auto const& in = call.as.enable_time_regulation;
        rti.enableTimeRegulation(times.interval(in.lookahead));
        return nullptr;
    }
    case WSHLA_CALL_DISABLE_TIME_REGULATION: {
        rti.disableTimeRegulation();
        return nullptr;
    }
    case WSHLA_CALL_ENABLE_TIME_CONSTRAINED: {
        rti.enableTimeConstrained();
        return nullptr;
    }
    case WSHLA_CALL_DISABLE_TIME_CONSTRAINED: {
        rti.disableTimeConstrained();
        return nullptr;
    }
    case WSHLA_CALL_TIME_ADVANCE_REQUEST: {
        auto const& in = call.as.time_advance_request;
        rti.timeAdvanceRequest(times.time(in.time));
        return nullptr;
    }
    case WSHLA_CALL_TIME_ADVANCE_REQUEST_AVAILABLE: {
        auto const& in = call.as.time_advance_request_available;
        rti.timeAdvanceRequestAvailable(times.time(in.time));
        return nullptr;
    }
    case WSHLA_CALL_NEXT_MESSAGE_REQUEST: {
        auto const& in = call.as.next_message_request;
        rti.nextMessageRequest(times.time(in.time));
        return nullptr;
    }
    case WSHLA_CALL_NEXT_MESSAGE_REQUEST_AVAILABLE: {
        auto const& in = call.as.next_message_request_available;
        rti.nextMessageRequestAvailable(times.time(in.time));
        return nullptr;
    }
    case WSHLA_CALL_FLUSH_QUEUE_REQUEST: {
        auto const& in = call.as.flush_queue_request;
        rti.flushQueueRequest(times.time(in.time));
        return nullptr;
    }
    case WSHLA_CALL_ENABLE_ASYNCHRONOUS_DELIVERY: {
        rti.enableAsynchronousDelivery();
        return nullptr;
    }
    case WSHLA_CALL_DISABLE_ASYNCHRONOUS_DELIVERY: {
        rti.disableAsynchronousDelivery();
        return nullptr;
    }
    case WSHLA_CALL_QUERY_GALT: {
        auto& result = times.time();
        auto const returned = rti.queryGALT(result);
        return out.pointer(returned ? out(result) : wshla_time{});
    }
    case WSHLA_CALL_QUERY_LOGICAL_TIME: {
        auto& result = times.time();
        rti.queryLogicalTime(result);
        return out.pointer<wshla_time>(out(result));
    }
    case WSHLA_CALL_QUERY_LITS: {
        auto& result = times.time();
        auto const returned = rti.queryLITS(result);
        return out.pointer(returned ? out(result) : wshla_time{});
    }
    case WSHLA_CALL_MODIFY_LOOKAHEAD: {
        auto const& in = call.as.modify_lookahead;
        rti.modifyLookahead(times.interval(in.lookahead));
        return nullptr;
    }
    case WSHLA_CALL_QUERY_LOOKAHEAD: {
        auto& result = times.interval();
        rti.queryLookahead(result);
        return out.pointer<wshla_time>(out(result));
    }
    case WSHLA_CALL_RETRACT: {
        auto const& in = call.as.retract;
        rti.retract(from_c<MessageRetractionHandle>(in.retraction));
        return nullptr;
    }
    case WSHLA_CALL_CHANGE_ATTRIBUTE_ORDER_TYPE: {
        auto const& in = call.as.change_attribute_order_type;
        rti.changeAttributeOrderType(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            from_c<OrderType>(in.order));
        return nullptr;
    }
    case WSHLA_CALL_CHANGE_DEFAULT_ATTRIBUTE_ORDER_TYPE:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks changeDefaultAttributeOrderType");
    case WSHLA_CALL_CHANGE_INTERACTION_ORDER_TYPE: {
        auto const& in = call.as.change_interaction_order_type;
        rti.changeInteractionOrderType(from_c<InteractionClassHandle>(in.class_handle), from_c<OrderType>(in.order));
        return nullptr;
    }
    case WSHLA_CALL_CREATE_REGION: {
        auto const& in = call.as.create_region;
        auto const returned = rti.createRegion(from_c<DimensionHandleSet>(in.dimensions));
        return out.pointer<wshla_handle>(out(returned));
    }
    case WSHLA_CALL_COMMIT_REGION_MODIFICATIONS: {
        auto const& in = call.as.commit_region_modifications;
        rti.commitRegionModifications(from_c<RegionHandleSet>(in.regions));
        return nullptr;
    }
    case WSHLA_CALL_DELETE_REGION: {
        auto const& in = call.as.delete_region;
        rti.deleteRegion(from_c<RegionHandle>(in.region));
        return nullptr;
    }
    case WSHLA_CALL_REGISTER_OBJECT_INSTANCE_WITH_REGIONS: {
        auto const& in = call.as.register_object_instance_with_regions;
        if (in.name) {
            auto const returned = rti.registerObjectInstanceWithRegions(
                from_c<ObjectClassHandle>(in.class_handle),
                from_c<AttributeHandleSetRegionHandleSetPairVector>(in.regions),
                from_c<std::wstring>(in.name));
            return out.pointer<wshla_handle>(out(returned));
        }
        auto const returned = rti.registerObjectInstanceWithRegions(
            from_c<ObjectClassHandle>(in.class_handle),
            from_c<AttributeHandleSetRegionHandleSetPairVector>(in.regions));
        return out.pointer<wshla_handle>(out(returned));
    }
    case WSHLA_CALL_ASSOCIATE_REGIONS_FOR_UPDATES: {
        auto const& in = call.as.associate_regions_for_updates;
        rti.associateRegionsForUpdates(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSetRegionHandleSetPairVector>(in.regions));
        return nullptr;
    }
    case WSHLA_CALL_UNASSOCIATE_REGIONS_FOR_UPDATES: {
        auto const& in = call.as.unassociate_regions_for_updates;
        rti.unassociateRegionsForUpdates(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSetRegionHandleSetPairVector>(in.regions));
        return nullptr;
    }
    case WSHLA_CALL_SUBSCRIBE_OBJECT_CLASS_ATTRIBUTES_WITH_REGIONS: {
        auto const& in = call.as.subscribe_object_class_attributes_with_regions;
        rti.subscribeObjectClassAttributesWithRegions(
            from_c<ObjectClassHandle>(in.class_handle),
            from_c<AttributeHandleSetRegionHandleSetPairVector>(in.regions),
            !in.passive,
            from_c<std::wstring>(in.rate));
        return nullptr;
    }
    case WSHLA_CALL_UNSUBSCRIBE_OBJECT_CLASS_ATTRIBUTES_WITH_REGIONS: {
        auto const& in = call.as.unsubscribe_object_class_attributes_with_regions;
        rti.unsubscribeObjectClassAttributesWithRegions(
            from_c<ObjectClassHandle>(in.class_handle),
            from_c<AttributeHandleSetRegionHandleSetPairVector>(in.regions));
        return nullptr;
    }
    case WSHLA_CALL_SUBSCRIBE_INTERACTION_CLASS_WITH_REGIONS: {
        auto const& in = call.as.subscribe_interaction_class_with_regions;
        rti.subscribeInteractionClassWithRegions(
            from_c<InteractionClassHandle>(in.class_handle),
            from_c<RegionHandleSet>(in.regions),
            !in.passive);
        return nullptr;
    }
    case WSHLA_CALL_UNSUBSCRIBE_INTERACTION_CLASS_WITH_REGIONS: {
        auto const& in = call.as.unsubscribe_interaction_class_with_regions;
        rti.unsubscribeInteractionClassWithRegions(
            from_c<InteractionClassHandle>(in.class_handle),
            from_c<RegionHandleSet>(in.regions));
        return nullptr;
    }
    case WSHLA_CALL_SEND_INTERACTION_WITH_REGIONS: {
        auto const& in = call.as.send_interaction_with_regions;
        if (in.time.kind) {
            auto const returned = rti.sendInteractionWithRegions(
                from_c<InteractionClassHandle>(in.class_handle),
                from_c<ParameterHandleValueMap>(in.values),
                from_c<RegionHandleSet>(in.regions),
                from_c<VariableLengthData>(in.tag),
                times.time(in.time));
            return out.pointer<wshla_handle>(out(returned));
        }
        rti.sendInteractionWithRegions(
            from_c<InteractionClassHandle>(in.class_handle),
            from_c<ParameterHandleValueMap>(in.values),
            from_c<RegionHandleSet>(in.regions),
            from_c<VariableLengthData>(in.tag));
        return out.pointer<wshla_handle>(0);
    }
    case WSHLA_CALL_REQUEST_ATTRIBUTE_VALUE_UPDATE_WITH_REGIONS: {
        auto const& in = call.as.request_attribute_value_update_with_regions;
        rti.requestAttributeValueUpdateWithRegions(
            from_c<ObjectClassHandle>(in.class_handle),
            from_c<AttributeHandleSetRegionHandleSetPairVector>(in.regions),
            from_c<VariableLengthData>(in.tag));
        return nullptr;
    }
    case WSHLA_CALL_GET_FEDERATE_HANDLE: {
        auto const& in = call.as.get_federate_handle;
        auto const returned = rti.getFederateHandle(from_c<std::wstring>(in.name));
        return out.pointer<wshla_handle>(out(returned));
    }
    case WSHLA_CALL_GET_FEDERATE_NAME: {
        auto const& in = call.as.get_federate_name;
        auto const returned = rti.getFederateName(from_c<FederateHandle>(in.federate));
        return out.pointer<const char*>(out(returned));
    }
    case WSHLA_CALL_GET_OBJECT_CLASS_HANDLE: {
        auto const& in = call.as.get_object_class_handle;
        auto const returned = rti.getObjectClassHandle(from_c<std::wstring>(in.name));
        return out.pointer<wshla_handle>(out(returned));
    }
    case WSHLA_CALL_GET_OBJECT_CLASS_NAME: {
        auto const& in = call.as.get_object_class_name;
        auto const returned = rti.getObjectClassName(from_c<ObjectClassHandle>(in.class_handle));
        return out.pointer<const char*>(out(returned));
    }
    case WSHLA_CALL_GET_KNOWN_OBJECT_CLASS_HANDLE: {
        auto const& in = call.as.get_known_object_class_handle;
        auto const returned = rti.getKnownObjectClassHandle(from_c<ObjectInstanceHandle>(in.object));
        return out.pointer<wshla_handle>(out(returned));
    }
    case WSHLA_CALL_GET_OBJECT_INSTANCE_HANDLE: {
        auto const& in = call.as.get_object_instance_handle;
        auto const returned = rti.getObjectInstanceHandle(from_c<std::wstring>(in.name));
        return out.pointer<wshla_handle>(out(returned));
    }
    case WSHLA_CALL_GET_OBJECT_INSTANCE_NAME: {
        auto const& in = call.as.get_object_instance_name;
        auto const returned = rti.getObjectInstanceName(from_c<ObjectInstanceHandle>(in.object));
        return out.pointer<const char*>(out(returned));
    }
    case WSHLA_CALL_GET_ATTRIBUTE_HANDLE: {
        auto const& in = call.as.get_attribute_handle;
        auto const returned = rti.getAttributeHandle(
            from_c<ObjectClassHandle>(in.class_handle),
            from_c<std::wstring>(in.name));
        return out.pointer<wshla_handle>(out(returned));
    }
    case WSHLA_CALL_GET_ATTRIBUTE_NAME: {
        auto const& in = call.as.get_attribute_name;
        auto const returned = rti.getAttributeName(
            from_c<ObjectClassHandle>(in.class_handle),
            from_c<AttributeHandle>(in.attribute));
        return out.pointer<const char*>(out(returned));
    }
    case WSHLA_CALL_GET_UPDATE_RATE_VALUE: {
        auto const& in = call.as.get_update_rate_value;
        auto const returned = rti.getUpdateRateValue(from_c<std::wstring>(in.rate));
        return out.pointer<double>(returned);
    }
    case WSHLA_CALL_GET_UPDATE_RATE_VALUE_FOR_ATTRIBUTE: {
        auto const& in = call.as.get_update_rate_value_for_attribute;
        auto const returned = rti.getUpdateRateValueForAttribute(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandle>(in.attribute));
        return out.pointer<double>(returned);
    }
    case WSHLA_CALL_GET_INTERACTION_CLASS_HANDLE: {
        auto const& in = call.as.get_interaction_class_handle;
        auto const returned = rti.getInteractionClassHandle(from_c<std::wstring>(in.name));
        return out.pointer<wshla_handle>(out(returned));
    }
    case WSHLA_CALL_GET_INTERACTION_CLASS_NAME: {
        auto const& in = call.as.get_interaction_class_name;
        auto const returned = rti.getInteractionClassName(from_c<InteractionClassHandle>(in.class_handle));
        return out.pointer<const char*>(out(returned));
    }
    case WSHLA_CALL_GET_PARAMETER_HANDLE: {
        auto const& in = call.as.get_parameter_handle;
        auto const returned = rti.getParameterHandle(
            from_c<InteractionClassHandle>(in.class_handle),
            from_c<std::wstring>(in.name));
        return out.pointer<wshla_handle>(out(returned));
    }
    case WSHLA_CALL_GET_PARAMETER_NAME: {
        auto const& in = call.as.get_parameter_name;
        auto const returned = rti.getParameterName(
            from_c<InteractionClassHandle>(in.class_handle),
            from_c<ParameterHandle>(in.parameter));
        return out.pointer<const char*>(out(returned));
    }
    case WSHLA_CALL_GET_ORDER_TYPE: {
        auto const& in = call.as.get_order_type;
        auto const returned = rti.getOrderType(from_c<std::wstring>(in.name));
        return out.pointer<wshla_order_type>(out(returned));
    }
    case WSHLA_CALL_GET_ORDER_NAME: {
        auto const& in = call.as.get_order_name;
        auto const returned = rti.getOrderName(from_c<OrderType>(in.order));
        return out.pointer<const char*>(out(returned));
    }
    case WSHLA_CALL_GET_TRANSPORTATION_TYPE_HANDLE: {
        auto const& in = call.as.get_transportation_type_handle;
        auto const returned = rti.getTransportationType(from_c<std::wstring>(in.name));
        return out.pointer<wshla_handle>(out(returned));
    }
    case WSHLA_CALL_GET_TRANSPORTATION_TYPE_NAME: {
        auto const& in = call.as.get_transportation_type_name;
        auto const returned = rti.getTransportationName(from_c<TransportationType>(in.transportation));
        return out.pointer<const char*>(out(returned));
    }
    case WSHLA_CALL_GET_AVAILABLE_DIMENSIONS_FOR_OBJECT_CLASS:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks getAvailableDimensionsForObjectClass");
    case WSHLA_CALL_GET_AVAILABLE_DIMENSIONS_FOR_INTERACTION_CLASS: {
        auto const& in = call.as.get_available_dimensions_for_interaction_class;
        auto const returned = rti.getAvailableDimensionsForInteractionClass(
            from_c<InteractionClassHandle>(in.class_handle));
        return out.pointer<wshla_handles>(out.list<wshla_handles>(returned));
    }
    case WSHLA_CALL_GET_DIMENSION_HANDLE: {
        auto const& in = call.as.get_dimension_handle;
        auto const returned = rti.getDimensionHandle(from_c<std::wstring>(in.name));
        return out.pointer<wshla_handle>(out(returned));
    }
    case WSHLA_CALL_GET_DIMENSION_NAME: {
        auto const& in = call.as.get_dimension_name;
        auto const returned = rti.getDimensionName(from_c<DimensionHandle>(in.dimension));
        return out.pointer<const char*>(out(returned));
    }
    case WSHLA_CALL_GET_DIMENSION_UPPER_BOUND: {
        auto const& in = call.as.get_dimension_upper_bound;
        auto const returned = rti.getDimensionUpperBound(from_c<DimensionHandle>(in.dimension));
        return out.pointer<uint32_t>(returned);
    }
    case WSHLA_CALL_GET_DIMENSION_HANDLE_SET: {
        auto const& in = call.as.get_dimension_handle_set;
        auto const returned = rti.getDimensionHandleSet(from_c<RegionHandle>(in.region));
        return out.pointer<wshla_handles>(out.list<wshla_handles>(returned));
    }
    case WSHLA_CALL_GET_RANGE_BOUNDS: {
        auto const& in = call.as.get_range_bounds;
        auto const returned = rti.getRangeBounds(
            from_c<RegionHandle>(in.region),
            from_c<DimensionHandle>(in.dimension));
        return out.pointer<wshla_range_bounds>(out(returned));
    }
    case WSHLA_CALL_SET_RANGE_BOUNDS: {
        auto const& in = call.as.set_range_bounds;
        rti.setRangeBounds(
            from_c<RegionHandle>(in.region),
            from_c<DimensionHandle>(in.dimension),
            from_c<RangeBounds>(in.bounds));
        return nullptr;
    }
    case WSHLA_CALL_NORMALIZE_SERVICE_GROUP: {
        auto const& in = call.as.normalize_service_group;
        auto const returned = rti.normalizeServiceGroup(from_c<ServiceGroup>(in.group));
        return out.pointer<uint32_t>(returned);
    }
    case WSHLA_CALL_NORMALIZE_FEDERATE_HANDLE: {
        auto const& in = call.as.normalize_federate_handle;
        auto const returned = rti.normalizeFederateHandle(from_c<FederateHandle>(in.federate));
        return out.pointer<uint32_t>(returned);
    }
    case WSHLA_CALL_NORMALIZE_OBJECT_CLASS_HANDLE:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks normalizeObjectClassHandle");
    case WSHLA_CALL_NORMALIZE_INTERACTION_CLASS_HANDLE:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks normalizeInteractionClassHandle");
    case WSHLA_CALL_NORMALIZE_OBJECT_INSTANCE_HANDLE:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks normalizeObjectInstanceHandle");
    case WSHLA_CALL_GET_OBJECT_CLASS_RELEVANCE_ADVISORY_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks getObjectClassRelevanceAdvisorySwitch");
    case WSHLA_CALL_SET_OBJECT_CLASS_RELEVANCE_ADVISORY_SWITCH: {
        auto const& in = call.as.set_object_class_relevance_advisory_switch;
        if (in.value) {
            rti.enableObjectClassRelevanceAdvisorySwitch();
            return nullptr;
        }
        rti.disableObjectClassRelevanceAdvisorySwitch();
        return nullptr;
    }
    case WSHLA_CALL_GET_ATTRIBUTE_RELEVANCE_ADVISORY_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks getAttributeRelevanceAdvisorySwitch");
    case WSHLA_CALL_SET_ATTRIBUTE_RELEVANCE_ADVISORY_SWITCH: {
        auto const& in = call.as.set_attribute_relevance_advisory_switch;
        if (in.value) {
            rti.enableAttributeRelevanceAdvisorySwitch();
            return nullptr;
        }
        rti.disableAttributeRelevanceAdvisorySwitch();
        return nullptr;
    }
    case WSHLA_CALL_GET_ATTRIBUTE_SCOPE_ADVISORY_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks getAttributeScopeAdvisorySwitch");
    case WSHLA_CALL_SET_ATTRIBUTE_SCOPE_ADVISORY_SWITCH: {
        auto const& in = call.as.set_attribute_scope_advisory_switch;
        if (in.value) {
            rti.enableAttributeScopeAdvisorySwitch();
            return nullptr;
        }
        rti.disableAttributeScopeAdvisorySwitch();
        return nullptr;
    }
    case WSHLA_CALL_GET_INTERACTION_RELEVANCE_ADVISORY_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks getInteractionRelevanceAdvisorySwitch");
    case WSHLA_CALL_SET_INTERACTION_RELEVANCE_ADVISORY_SWITCH: {
        auto const& in = call.as.set_interaction_relevance_advisory_switch;
        if (in.value) {
            rti.enableInteractionRelevanceAdvisorySwitch();
            return nullptr;
        }
        rti.disableInteractionRelevanceAdvisorySwitch();
        return nullptr;
    }
    case WSHLA_CALL_GET_CONVEY_REGION_DESIGNATOR_SETS_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks getConveyRegionDesignatorSetsSwitch");
    case WSHLA_CALL_SET_CONVEY_REGION_DESIGNATOR_SETS_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks setConveyRegionDesignatorSetsSwitch");
    case WSHLA_CALL_GET_AUTOMATIC_RESIGN_DIRECTIVE: {
        auto const returned = rti.getAutomaticResignDirective();
        return out.pointer<wshla_resign_action>(out(returned));
    }
    case WSHLA_CALL_SET_AUTOMATIC_RESIGN_DIRECTIVE: {
        auto const& in = call.as.set_automatic_resign_directive;
        rti.setAutomaticResignDirective(from_c<ResignAction>(in.value));
        return nullptr;
    }
    case WSHLA_CALL_GET_SERVICE_REPORTING_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks getServiceReportingSwitch");
    case WSHLA_CALL_SET_SERVICE_REPORTING_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks setServiceReportingSwitch");
    case WSHLA_CALL_GET_EXCEPTION_REPORTING_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks getExceptionReportingSwitch");
    case WSHLA_CALL_SET_EXCEPTION_REPORTING_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks setExceptionReportingSwitch");
    case WSHLA_CALL_GET_SEND_SERVICE_REPORTS_TO_FILE_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks getSendServiceReportsToFileSwitch");
    case WSHLA_CALL_SET_SEND_SERVICE_REPORTS_TO_FILE_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks setSendServiceReportsToFileSwitch");
    case WSHLA_CALL_GET_AUTO_PROVIDE_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks getAutoProvideSwitch");
    case WSHLA_CALL_GET_DELAY_SUBSCRIPTION_EVALUATION_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks getDelaySubscriptionEvaluationSwitch");
    case WSHLA_CALL_GET_ADVISORIES_USE_KNOWN_CLASS_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks getAdvisoriesUseKnownClassSwitch");
    case WSHLA_CALL_GET_ALLOW_RELAXED_DDM_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks getAllowRelaxedDDMSwitch");
    case WSHLA_CALL_GET_NON_REGULATED_GRANT_SWITCH:
        throw RTIinternalError(L"the upstream RTI has the 2010 API, which lacks getNonRegulatedGrantSwitch");
    default:
        throw RTIinternalError(L"the service is unknown");
    }
}

} // namespace rti1516e
