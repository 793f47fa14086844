// Written by clients/generate. Do not edit.

#include "delivery.h"
#include "overloads.h"
#include "conversions/results.h"

namespace rti1516_2025 {

void Delivery::deliver(wshla_callback const& callback) {
    switch (callback.kind) {
    case WSHLA_CONNECTION_LOST: {
        auto const& in = callback.as.connection_lost;
        return federate_->connectionLost(from_c<std::wstring>(in.reason));
    }
    case WSHLA_REPORT_FEDERATION_EXECUTIONS: {
        auto const& in = callback.as.report_federation_executions;
        return federate_->reportFederationExecutions(from_c<FederationExecutionInformationVector>(in.federations));
    }
    case WSHLA_REPORT_FEDERATION_EXECUTION_MEMBERS: {
        auto const& in = callback.as.report_federation_execution_members;
        return federate_->reportFederationExecutionMembers(
            from_c<std::wstring>(in.federation),
            from_c<FederationExecutionMemberInformationVector>(in.members));
    }
    case WSHLA_REPORT_FEDERATION_EXECUTION_DOES_NOT_EXIST: {
        auto const& in = callback.as.report_federation_execution_does_not_exist;
        return federate_->reportFederationExecutionDoesNotExist(from_c<std::wstring>(in.federation));
    }
    case WSHLA_FEDERATE_RESIGNED: {
        auto const& in = callback.as.federate_resigned;
        return federate_->federateResigned(from_c<std::wstring>(in.reason));
    }
    case WSHLA_SYNCHRONIZATION_POINT_REGISTRATION_SUCCEEDED: {
        auto const& in = callback.as.synchronization_point_registration_succeeded;
        return federate_->synchronizationPointRegistrationSucceeded(from_c<std::wstring>(in.label));
    }
    case WSHLA_SYNCHRONIZATION_POINT_REGISTRATION_FAILED: {
        auto const& in = callback.as.synchronization_point_registration_failed;
        return federate_->synchronizationPointRegistrationFailed(
            from_c<std::wstring>(in.label),
            from_c<SynchronizationPointFailureReason>(in.reason));
    }
    case WSHLA_ANNOUNCE_SYNCHRONIZATION_POINT: {
        auto const& in = callback.as.announce_synchronization_point;
        return federate_->announceSynchronizationPoint(from_c<std::wstring>(in.label), tag(in.tag));
    }
    case WSHLA_FEDERATION_SYNCHRONIZED: {
        auto const& in = callback.as.federation_synchronized;
        return federate_->federationSynchronized(from_c<std::wstring>(in.label), from_c<FederateHandleSet>(in.failed));
    }
    case WSHLA_INITIATE_FEDERATE_SAVE: {
        auto const& in = callback.as.initiate_federate_save;
        switch (choose_overload(*federate_, 9, 2, in.time.kind ? 1 : 0)) {
        case 0:
            return federate_->initiateFederateSave(from_c<std::wstring>(in.label));
        default:
            return federate_->initiateFederateSave(from_c<std::wstring>(in.label), time(in.time));
        }
    }
    case WSHLA_FEDERATION_SAVED: {
        return federate_->federationSaved();
    }
    case WSHLA_FEDERATION_NOT_SAVED: {
        auto const& in = callback.as.federation_not_saved;
        return federate_->federationNotSaved(from_c<SaveFailureReason>(in.reason));
    }
    case WSHLA_FEDERATION_SAVE_STATUS_RESPONSE: {
        auto const& in = callback.as.federation_save_status_response;
        return federate_->federationSaveStatusResponse(from_c<FederateHandleSaveStatusPairVector>(in.statuses));
    }
    case WSHLA_REQUEST_FEDERATION_RESTORE_SUCCEEDED: {
        auto const& in = callback.as.request_federation_restore_succeeded;
        return federate_->requestFederationRestoreSucceeded(from_c<std::wstring>(in.label));
    }
    case WSHLA_REQUEST_FEDERATION_RESTORE_FAILED: {
        auto const& in = callback.as.request_federation_restore_failed;
        return federate_->requestFederationRestoreFailed(from_c<std::wstring>(in.label));
    }
    case WSHLA_FEDERATION_RESTORE_BEGUN: {
        return federate_->federationRestoreBegun();
    }
    case WSHLA_INITIATE_FEDERATE_RESTORE: {
        auto const& in = callback.as.initiate_federate_restore;
        return federate_->initiateFederateRestore(
            from_c<std::wstring>(in.label),
            from_c<std::wstring>(in.name),
            from_c<FederateHandle>(in.federate));
    }
    case WSHLA_FEDERATION_RESTORED: {
        return federate_->federationRestored();
    }
    case WSHLA_FEDERATION_NOT_RESTORED: {
        auto const& in = callback.as.federation_not_restored;
        return federate_->federationNotRestored(from_c<RestoreFailureReason>(in.reason));
    }
    case WSHLA_FEDERATION_RESTORE_STATUS_RESPONSE: {
        auto const& in = callback.as.federation_restore_status_response;
        return federate_->federationRestoreStatusResponse(from_c<FederateRestoreStatusVector>(in.statuses));
    }
    case WSHLA_START_REGISTRATION_FOR_OBJECT_CLASS: {
        auto const& in = callback.as.start_registration_for_object_class;
        return federate_->startRegistrationForObjectClass(from_c<ObjectClassHandle>(in.class_handle));
    }
    case WSHLA_STOP_REGISTRATION_FOR_OBJECT_CLASS: {
        auto const& in = callback.as.stop_registration_for_object_class;
        return federate_->stopRegistrationForObjectClass(from_c<ObjectClassHandle>(in.class_handle));
    }
    case WSHLA_TURN_INTERACTIONS_ON: {
        auto const& in = callback.as.turn_interactions_on;
        return federate_->turnInteractionsOn(from_c<InteractionClassHandle>(in.class_handle));
    }
    case WSHLA_TURN_INTERACTIONS_OFF: {
        auto const& in = callback.as.turn_interactions_off;
        return federate_->turnInteractionsOff(from_c<InteractionClassHandle>(in.class_handle));
    }
    case WSHLA_OBJECT_INSTANCE_NAME_RESERVATION_SUCCEEDED: {
        auto const& in = callback.as.object_instance_name_reservation_succeeded;
        return federate_->objectInstanceNameReservationSucceeded(from_c<std::wstring>(in.name));
    }
    case WSHLA_OBJECT_INSTANCE_NAME_RESERVATION_FAILED: {
        auto const& in = callback.as.object_instance_name_reservation_failed;
        return federate_->objectInstanceNameReservationFailed(from_c<std::wstring>(in.name));
    }
    case WSHLA_MULTIPLE_OBJECT_INSTANCE_NAME_RESERVATION_SUCCEEDED: {
        auto const& in = callback.as.multiple_object_instance_name_reservation_succeeded;
        return federate_->multipleObjectInstanceNameReservationSucceeded(from_c<std::set<std::wstring>>(in.names));
    }
    case WSHLA_MULTIPLE_OBJECT_INSTANCE_NAME_RESERVATION_FAILED: {
        auto const& in = callback.as.multiple_object_instance_name_reservation_failed;
        return federate_->multipleObjectInstanceNameReservationFailed(from_c<std::set<std::wstring>>(in.names));
    }
    case WSHLA_DISCOVER_OBJECT_INSTANCE: {
        auto const& in = callback.as.discover_object_instance;
        return federate_->discoverObjectInstance(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<ObjectClassHandle>(in.class_handle),
            from_c<std::wstring>(in.name),
            from_c<FederateHandle>(in.producer));
    }
    case WSHLA_REFLECT_ATTRIBUTE_VALUES: {
        auto const& in = callback.as.reflect_attribute_values;
        switch (choose_overload(*federate_, 30, 2, in.time.kind ? 1 : 0)) {
        case 0:
            return federate_->reflectAttributeValues(
                from_c<ObjectInstanceHandle>(in.object),
                attributes_.of(in.values),
                tag(in.tag),
                from_c<TransportationTypeHandle>(in.transportation),
                from_c<FederateHandle>(in.producer),
                Nullable<RegionHandleSet>(in.regions).get());
        default:
            return federate_->reflectAttributeValues(
                from_c<ObjectInstanceHandle>(in.object),
                attributes_.of(in.values),
                tag(in.tag),
                from_c<TransportationTypeHandle>(in.transportation),
                from_c<FederateHandle>(in.producer),
                Nullable<RegionHandleSet>(in.regions).get(),
                time(in.time),
                from_c<OrderType>(in.sent_order),
                from_c<OrderType>(in.received_order),
                Nullable<MessageRetractionHandle>(in.retraction).get());
        }
    }
    case WSHLA_RECEIVE_INTERACTION: {
        auto const& in = callback.as.receive_interaction;
        switch (choose_overload(*federate_, 32, 2, in.time.kind ? 1 : 0)) {
        case 0:
            return federate_->receiveInteraction(
                from_c<InteractionClassHandle>(in.class_handle),
                parameters_.of(in.values),
                tag(in.tag),
                from_c<TransportationTypeHandle>(in.transportation),
                from_c<FederateHandle>(in.producer),
                Nullable<RegionHandleSet>(in.regions).get());
        default:
            return federate_->receiveInteraction(
                from_c<InteractionClassHandle>(in.class_handle),
                parameters_.of(in.values),
                tag(in.tag),
                from_c<TransportationTypeHandle>(in.transportation),
                from_c<FederateHandle>(in.producer),
                Nullable<RegionHandleSet>(in.regions).get(),
                time(in.time),
                from_c<OrderType>(in.sent_order),
                from_c<OrderType>(in.received_order),
                Nullable<MessageRetractionHandle>(in.retraction).get());
        }
    }
    case WSHLA_RECEIVE_DIRECTED_INTERACTION: {
        auto const& in = callback.as.receive_directed_interaction;
        switch (choose_overload(*federate_, 34, 2, in.time.kind ? 1 : 0)) {
        case 0:
            return federate_->receiveDirectedInteraction(
                from_c<InteractionClassHandle>(in.class_handle),
                from_c<ObjectInstanceHandle>(in.object),
                parameters_.of(in.values),
                tag(in.tag),
                from_c<TransportationTypeHandle>(in.transportation),
                from_c<FederateHandle>(in.producer));
        default:
            return federate_->receiveDirectedInteraction(
                from_c<InteractionClassHandle>(in.class_handle),
                from_c<ObjectInstanceHandle>(in.object),
                parameters_.of(in.values),
                tag(in.tag),
                from_c<TransportationTypeHandle>(in.transportation),
                from_c<FederateHandle>(in.producer),
                time(in.time),
                from_c<OrderType>(in.sent_order),
                from_c<OrderType>(in.received_order),
                Nullable<MessageRetractionHandle>(in.retraction).get());
        }
    }
    case WSHLA_REMOVE_OBJECT_INSTANCE: {
        auto const& in = callback.as.remove_object_instance;
        switch (choose_overload(*federate_, 36, 2, in.time.kind ? 1 : 0)) {
        case 0:
            return federate_->removeObjectInstance(
                from_c<ObjectInstanceHandle>(in.object),
                tag(in.tag),
                from_c<FederateHandle>(in.producer));
        default:
            return federate_->removeObjectInstance(
                from_c<ObjectInstanceHandle>(in.object),
                tag(in.tag),
                from_c<FederateHandle>(in.producer),
                time(in.time),
                from_c<OrderType>(in.sent_order),
                from_c<OrderType>(in.received_order),
                Nullable<MessageRetractionHandle>(in.retraction).get());
        }
    }
    case WSHLA_ATTRIBUTES_IN_SCOPE: {
        auto const& in = callback.as.attributes_in_scope;
        return federate_->attributesInScope(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes));
    }
    case WSHLA_ATTRIBUTES_OUT_OF_SCOPE: {
        auto const& in = callback.as.attributes_out_of_scope;
        return federate_->attributesOutOfScope(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes));
    }
    case WSHLA_PROVIDE_ATTRIBUTE_VALUE_UPDATE: {
        auto const& in = callback.as.provide_attribute_value_update;
        return federate_->provideAttributeValueUpdate(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            tag(in.tag));
    }
    case WSHLA_TURN_UPDATES_ON_FOR_OBJECT_INSTANCE: {
        auto const& in = callback.as.turn_updates_on_for_object_instance;
        switch (choose_overload(*federate_, 41, 2, in.rate ? 1 : 0)) {
        case 0:
            return federate_->turnUpdatesOnForObjectInstance(
                from_c<ObjectInstanceHandle>(in.object),
                from_c<AttributeHandleSet>(in.attributes));
        default:
            return federate_->turnUpdatesOnForObjectInstance(
                from_c<ObjectInstanceHandle>(in.object),
                from_c<AttributeHandleSet>(in.attributes),
                from_c<std::wstring>(in.rate));
        }
    }
    case WSHLA_TURN_UPDATES_OFF_FOR_OBJECT_INSTANCE: {
        auto const& in = callback.as.turn_updates_off_for_object_instance;
        return federate_->turnUpdatesOffForObjectInstance(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes));
    }
    case WSHLA_CONFIRM_ATTRIBUTE_TRANSPORTATION_TYPE_CHANGE: {
        auto const& in = callback.as.confirm_attribute_transportation_type_change;
        return federate_->confirmAttributeTransportationTypeChange(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            from_c<TransportationTypeHandle>(in.transportation));
    }
    case WSHLA_REPORT_ATTRIBUTE_TRANSPORTATION_TYPE: {
        auto const& in = callback.as.report_attribute_transportation_type;
        return federate_->reportAttributeTransportationType(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandle>(in.attribute),
            from_c<TransportationTypeHandle>(in.transportation));
    }
    case WSHLA_CONFIRM_INTERACTION_TRANSPORTATION_TYPE_CHANGE: {
        auto const& in = callback.as.confirm_interaction_transportation_type_change;
        return federate_->confirmInteractionTransportationTypeChange(
            from_c<InteractionClassHandle>(in.class_handle),
            from_c<TransportationTypeHandle>(in.transportation));
    }
    case WSHLA_REPORT_INTERACTION_TRANSPORTATION_TYPE: {
        auto const& in = callback.as.report_interaction_transportation_type;
        return federate_->reportInteractionTransportationType(
            from_c<FederateHandle>(in.federate),
            from_c<InteractionClassHandle>(in.class_handle),
            from_c<TransportationTypeHandle>(in.transportation));
    }
    case WSHLA_REQUEST_ATTRIBUTE_OWNERSHIP_ASSUMPTION: {
        auto const& in = callback.as.request_attribute_ownership_assumption;
        return federate_->requestAttributeOwnershipAssumption(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            tag(in.tag));
    }
    case WSHLA_REQUEST_DIVESTITURE_CONFIRMATION: {
        auto const& in = callback.as.request_divestiture_confirmation;
        return federate_->requestDivestitureConfirmation(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            tag(in.tag));
    }
    case WSHLA_ATTRIBUTE_OWNERSHIP_ACQUISITION_NOTIFICATION: {
        auto const& in = callback.as.attribute_ownership_acquisition_notification;
        return federate_->attributeOwnershipAcquisitionNotification(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            tag(in.tag));
    }
    case WSHLA_ATTRIBUTE_OWNERSHIP_UNAVAILABLE: {
        auto const& in = callback.as.attribute_ownership_unavailable;
        return federate_->attributeOwnershipUnavailable(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            tag(in.tag));
    }
    case WSHLA_REQUEST_ATTRIBUTE_OWNERSHIP_RELEASE: {
        auto const& in = callback.as.request_attribute_ownership_release;
        return federate_->requestAttributeOwnershipRelease(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            tag(in.tag));
    }
    case WSHLA_CONFIRM_ATTRIBUTE_OWNERSHIP_ACQUISITION_CANCELLATION: {
        auto const& in = callback.as.confirm_attribute_ownership_acquisition_cancellation;
        return federate_->confirmAttributeOwnershipAcquisitionCancellation(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes));
    }
    case WSHLA_INFORM_ATTRIBUTE_OWNERSHIP: {
        auto const& in = callback.as.inform_attribute_ownership;
        return federate_->informAttributeOwnership(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes),
            from_c<FederateHandle>(in.federate));
    }
    case WSHLA_ATTRIBUTE_IS_NOT_OWNED: {
        auto const& in = callback.as.attribute_is_not_owned;
        return federate_->attributeIsNotOwned(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes));
    }
    case WSHLA_ATTRIBUTE_IS_OWNED_BY_RTI: {
        auto const& in = callback.as.attribute_is_owned_by_rti;
        return federate_->attributeIsOwnedByRTI(
            from_c<ObjectInstanceHandle>(in.object),
            from_c<AttributeHandleSet>(in.attributes));
    }
    case WSHLA_TIME_REGULATION_ENABLED: {
        auto const& in = callback.as.time_regulation_enabled;
        return federate_->timeRegulationEnabled(time(in.time));
    }
    case WSHLA_TIME_CONSTRAINED_ENABLED: {
        auto const& in = callback.as.time_constrained_enabled;
        return federate_->timeConstrainedEnabled(time(in.time));
    }
    case WSHLA_FLUSH_QUEUE_GRANT: {
        auto const& in = callback.as.flush_queue_grant;
        return federate_->flushQueueGrant(time(in.time), time(in.optimistic_time, 1));
    }
    case WSHLA_TIME_ADVANCE_GRANT: {
        auto const& in = callback.as.time_advance_grant;
        return federate_->timeAdvanceGrant(time(in.time));
    }
    case WSHLA_REQUEST_RETRACTION: {
        auto const& in = callback.as.request_retraction;
        return federate_->requestRetraction(from_c<MessageRetractionHandle>(in.retraction));
    }
    }
}

} // namespace rti1516_2025
