/* What libwshla has for wshla-adapter. It is wshla.h's mirror image: here the library makes the calls and takes the
 * callbacks. This header is not installed, and may change in any release.
 * clients/generate writes this file. Do not edit it. */

#ifndef WSHLA_ADAPTER_H
#define WSHLA_ADAPTER_H

/* NOLINTBEGIN: this header is C, though C++ includes it. */
#include <wshla.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t wshla_service;
enum {
    WSHLA_CALL_CONNECT = 0,
    WSHLA_CALL_DISCONNECT = 1,
    WSHLA_CALL_CREATE_FEDERATION_EXECUTION = 2,
    WSHLA_CALL_DESTROY_FEDERATION_EXECUTION = 3,
    WSHLA_CALL_LIST_FEDERATION_EXECUTIONS = 4,
    WSHLA_CALL_LIST_FEDERATION_EXECUTION_MEMBERS = 5,
    WSHLA_CALL_JOIN_FEDERATION_EXECUTION = 6,
    WSHLA_CALL_RESIGN_FEDERATION_EXECUTION = 7,
    WSHLA_CALL_REGISTER_FEDERATION_SYNCHRONIZATION_POINT = 8,
    WSHLA_CALL_SYNCHRONIZATION_POINT_ACHIEVED = 9,
    WSHLA_CALL_REQUEST_FEDERATION_SAVE = 10,
    WSHLA_CALL_FEDERATE_SAVE_BEGUN = 11,
    WSHLA_CALL_FEDERATE_SAVE_COMPLETE = 12,
    WSHLA_CALL_FEDERATE_SAVE_NOT_COMPLETE = 13,
    WSHLA_CALL_ABORT_FEDERATION_SAVE = 14,
    WSHLA_CALL_QUERY_FEDERATION_SAVE_STATUS = 15,
    WSHLA_CALL_REQUEST_FEDERATION_RESTORE = 16,
    WSHLA_CALL_FEDERATE_RESTORE_COMPLETE = 17,
    WSHLA_CALL_FEDERATE_RESTORE_NOT_COMPLETE = 18,
    WSHLA_CALL_ABORT_FEDERATION_RESTORE = 19,
    WSHLA_CALL_QUERY_FEDERATION_RESTORE_STATUS = 20,
    WSHLA_CALL_PUBLISH_OBJECT_CLASS_ATTRIBUTES = 21,
    WSHLA_CALL_UNPUBLISH_OBJECT_CLASS_ATTRIBUTES = 22,
    WSHLA_CALL_PUBLISH_INTERACTION_CLASS = 23,
    WSHLA_CALL_UNPUBLISH_INTERACTION_CLASS = 24,
    WSHLA_CALL_PUBLISH_OBJECT_CLASS_DIRECTED_INTERACTIONS = 25,
    WSHLA_CALL_UNPUBLISH_OBJECT_CLASS_DIRECTED_INTERACTIONS = 26,
    WSHLA_CALL_SUBSCRIBE_OBJECT_CLASS_ATTRIBUTES = 27,
    WSHLA_CALL_UNSUBSCRIBE_OBJECT_CLASS_ATTRIBUTES = 28,
    WSHLA_CALL_SUBSCRIBE_INTERACTION_CLASS = 29,
    WSHLA_CALL_UNSUBSCRIBE_INTERACTION_CLASS = 30,
    WSHLA_CALL_SUBSCRIBE_OBJECT_CLASS_DIRECTED_INTERACTIONS = 31,
    WSHLA_CALL_UNSUBSCRIBE_OBJECT_CLASS_DIRECTED_INTERACTIONS = 32,
    WSHLA_CALL_RESERVE_OBJECT_INSTANCE_NAME = 33,
    WSHLA_CALL_RELEASE_OBJECT_INSTANCE_NAME = 34,
    WSHLA_CALL_RESERVE_MULTIPLE_OBJECT_INSTANCE_NAMES = 35,
    WSHLA_CALL_RELEASE_MULTIPLE_OBJECT_INSTANCE_NAMES = 36,
    WSHLA_CALL_REGISTER_OBJECT_INSTANCE = 37,
    WSHLA_CALL_UPDATE_ATTRIBUTE_VALUES = 38,
    WSHLA_CALL_SEND_INTERACTION = 39,
    WSHLA_CALL_SEND_DIRECTED_INTERACTION = 40,
    WSHLA_CALL_DELETE_OBJECT_INSTANCE = 41,
    WSHLA_CALL_LOCAL_DELETE_OBJECT_INSTANCE = 42,
    WSHLA_CALL_REQUEST_INSTANCE_ATTRIBUTE_VALUE_UPDATE = 43,
    WSHLA_CALL_REQUEST_CLASS_ATTRIBUTE_VALUE_UPDATE = 44,
    WSHLA_CALL_REQUEST_ATTRIBUTE_TRANSPORTATION_TYPE_CHANGE = 45,
    WSHLA_CALL_CHANGE_DEFAULT_ATTRIBUTE_TRANSPORTATION_TYPE = 46,
    WSHLA_CALL_QUERY_ATTRIBUTE_TRANSPORTATION_TYPE = 47,
    WSHLA_CALL_REQUEST_INTERACTION_TRANSPORTATION_TYPE_CHANGE = 48,
    WSHLA_CALL_QUERY_INTERACTION_TRANSPORTATION_TYPE = 49,
    WSHLA_CALL_UNCONDITIONAL_ATTRIBUTE_OWNERSHIP_DIVESTITURE = 50,
    WSHLA_CALL_NEGOTIATED_ATTRIBUTE_OWNERSHIP_DIVESTITURE = 51,
    WSHLA_CALL_CONFIRM_DIVESTITURE = 52,
    WSHLA_CALL_ATTRIBUTE_OWNERSHIP_ACQUISITION = 53,
    WSHLA_CALL_ATTRIBUTE_OWNERSHIP_ACQUISITION_IF_AVAILABLE = 54,
    WSHLA_CALL_ATTRIBUTE_OWNERSHIP_RELEASE_DENIED = 55,
    WSHLA_CALL_ATTRIBUTE_OWNERSHIP_DIVESTITURE_IF_WANTED = 56,
    WSHLA_CALL_CANCEL_NEGOTIATED_ATTRIBUTE_OWNERSHIP_DIVESTITURE = 57,
    WSHLA_CALL_CANCEL_ATTRIBUTE_OWNERSHIP_ACQUISITION = 58,
    WSHLA_CALL_QUERY_ATTRIBUTE_OWNERSHIP = 59,
    WSHLA_CALL_IS_ATTRIBUTE_OWNED_BY_FEDERATE = 60,
    WSHLA_CALL_ENABLE_TIME_REGULATION = 61,
    WSHLA_CALL_DISABLE_TIME_REGULATION = 62,
    WSHLA_CALL_ENABLE_TIME_CONSTRAINED = 63,
    WSHLA_CALL_DISABLE_TIME_CONSTRAINED = 64,
    WSHLA_CALL_TIME_ADVANCE_REQUEST = 65,
    WSHLA_CALL_TIME_ADVANCE_REQUEST_AVAILABLE = 66,
    WSHLA_CALL_NEXT_MESSAGE_REQUEST = 67,
    WSHLA_CALL_NEXT_MESSAGE_REQUEST_AVAILABLE = 68,
    WSHLA_CALL_FLUSH_QUEUE_REQUEST = 69,
    WSHLA_CALL_ENABLE_ASYNCHRONOUS_DELIVERY = 70,
    WSHLA_CALL_DISABLE_ASYNCHRONOUS_DELIVERY = 71,
    WSHLA_CALL_QUERY_GALT = 72,
    WSHLA_CALL_QUERY_LOGICAL_TIME = 73,
    WSHLA_CALL_QUERY_LITS = 74,
    WSHLA_CALL_MODIFY_LOOKAHEAD = 75,
    WSHLA_CALL_QUERY_LOOKAHEAD = 76,
    WSHLA_CALL_RETRACT = 77,
    WSHLA_CALL_CHANGE_ATTRIBUTE_ORDER_TYPE = 78,
    WSHLA_CALL_CHANGE_DEFAULT_ATTRIBUTE_ORDER_TYPE = 79,
    WSHLA_CALL_CHANGE_INTERACTION_ORDER_TYPE = 80,
    WSHLA_CALL_CREATE_REGION = 81,
    WSHLA_CALL_COMMIT_REGION_MODIFICATIONS = 82,
    WSHLA_CALL_DELETE_REGION = 83,
    WSHLA_CALL_REGISTER_OBJECT_INSTANCE_WITH_REGIONS = 84,
    WSHLA_CALL_ASSOCIATE_REGIONS_FOR_UPDATES = 85,
    WSHLA_CALL_UNASSOCIATE_REGIONS_FOR_UPDATES = 86,
    WSHLA_CALL_SUBSCRIBE_OBJECT_CLASS_ATTRIBUTES_WITH_REGIONS = 87,
    WSHLA_CALL_UNSUBSCRIBE_OBJECT_CLASS_ATTRIBUTES_WITH_REGIONS = 88,
    WSHLA_CALL_SUBSCRIBE_INTERACTION_CLASS_WITH_REGIONS = 89,
    WSHLA_CALL_UNSUBSCRIBE_INTERACTION_CLASS_WITH_REGIONS = 90,
    WSHLA_CALL_SEND_INTERACTION_WITH_REGIONS = 91,
    WSHLA_CALL_REQUEST_ATTRIBUTE_VALUE_UPDATE_WITH_REGIONS = 92,
    WSHLA_CALL_GET_FEDERATE_HANDLE = 93,
    WSHLA_CALL_GET_FEDERATE_NAME = 94,
    WSHLA_CALL_GET_OBJECT_CLASS_HANDLE = 95,
    WSHLA_CALL_GET_OBJECT_CLASS_NAME = 96,
    WSHLA_CALL_GET_KNOWN_OBJECT_CLASS_HANDLE = 97,
    WSHLA_CALL_GET_OBJECT_INSTANCE_HANDLE = 98,
    WSHLA_CALL_GET_OBJECT_INSTANCE_NAME = 99,
    WSHLA_CALL_GET_ATTRIBUTE_HANDLE = 100,
    WSHLA_CALL_GET_ATTRIBUTE_NAME = 101,
    WSHLA_CALL_GET_UPDATE_RATE_VALUE = 102,
    WSHLA_CALL_GET_UPDATE_RATE_VALUE_FOR_ATTRIBUTE = 103,
    WSHLA_CALL_GET_INTERACTION_CLASS_HANDLE = 104,
    WSHLA_CALL_GET_INTERACTION_CLASS_NAME = 105,
    WSHLA_CALL_GET_PARAMETER_HANDLE = 106,
    WSHLA_CALL_GET_PARAMETER_NAME = 107,
    WSHLA_CALL_GET_ORDER_TYPE = 108,
    WSHLA_CALL_GET_ORDER_NAME = 109,
    WSHLA_CALL_GET_TRANSPORTATION_TYPE_HANDLE = 110,
    WSHLA_CALL_GET_TRANSPORTATION_TYPE_NAME = 111,
    WSHLA_CALL_GET_AVAILABLE_DIMENSIONS_FOR_OBJECT_CLASS = 112,
    WSHLA_CALL_GET_AVAILABLE_DIMENSIONS_FOR_INTERACTION_CLASS = 113,
    WSHLA_CALL_GET_DIMENSION_HANDLE = 114,
    WSHLA_CALL_GET_DIMENSION_NAME = 115,
    WSHLA_CALL_GET_DIMENSION_UPPER_BOUND = 116,
    WSHLA_CALL_GET_DIMENSION_HANDLE_SET = 117,
    WSHLA_CALL_GET_RANGE_BOUNDS = 118,
    WSHLA_CALL_SET_RANGE_BOUNDS = 119,
    WSHLA_CALL_NORMALIZE_SERVICE_GROUP = 120,
    WSHLA_CALL_NORMALIZE_FEDERATE_HANDLE = 121,
    WSHLA_CALL_NORMALIZE_OBJECT_CLASS_HANDLE = 122,
    WSHLA_CALL_NORMALIZE_INTERACTION_CLASS_HANDLE = 123,
    WSHLA_CALL_NORMALIZE_OBJECT_INSTANCE_HANDLE = 124,
    WSHLA_CALL_GET_OBJECT_CLASS_RELEVANCE_ADVISORY_SWITCH = 125,
    WSHLA_CALL_SET_OBJECT_CLASS_RELEVANCE_ADVISORY_SWITCH = 126,
    WSHLA_CALL_GET_ATTRIBUTE_RELEVANCE_ADVISORY_SWITCH = 127,
    WSHLA_CALL_SET_ATTRIBUTE_RELEVANCE_ADVISORY_SWITCH = 128,
    WSHLA_CALL_GET_ATTRIBUTE_SCOPE_ADVISORY_SWITCH = 129,
    WSHLA_CALL_SET_ATTRIBUTE_SCOPE_ADVISORY_SWITCH = 130,
    WSHLA_CALL_GET_INTERACTION_RELEVANCE_ADVISORY_SWITCH = 131,
    WSHLA_CALL_SET_INTERACTION_RELEVANCE_ADVISORY_SWITCH = 132,
    WSHLA_CALL_GET_CONVEY_REGION_DESIGNATOR_SETS_SWITCH = 133,
    WSHLA_CALL_SET_CONVEY_REGION_DESIGNATOR_SETS_SWITCH = 134,
    WSHLA_CALL_GET_AUTOMATIC_RESIGN_DIRECTIVE = 135,
    WSHLA_CALL_SET_AUTOMATIC_RESIGN_DIRECTIVE = 136,
    WSHLA_CALL_GET_SERVICE_REPORTING_SWITCH = 137,
    WSHLA_CALL_SET_SERVICE_REPORTING_SWITCH = 138,
    WSHLA_CALL_GET_EXCEPTION_REPORTING_SWITCH = 139,
    WSHLA_CALL_SET_EXCEPTION_REPORTING_SWITCH = 140,
    WSHLA_CALL_GET_SEND_SERVICE_REPORTS_TO_FILE_SWITCH = 141,
    WSHLA_CALL_SET_SEND_SERVICE_REPORTS_TO_FILE_SWITCH = 142,
    WSHLA_CALL_GET_AUTO_PROVIDE_SWITCH = 143,
    WSHLA_CALL_GET_DELAY_SUBSCRIPTION_EVALUATION_SWITCH = 144,
    WSHLA_CALL_GET_ADVISORIES_USE_KNOWN_CLASS_SWITCH = 145,
    WSHLA_CALL_GET_ALLOW_RELAXED_DDM_SWITCH = 146,
    WSHLA_CALL_GET_NON_REGULATED_GRANT_SWITCH = 147
};

/* Opens a session with the RTI. */
typedef struct wshla_connect_call {
    const wshla_rti_configuration* configuration;
    const wshla_credentials* credentials;
} wshla_connect_call;

/* Creates a federation from FOM modules, with the standard MIM and `HLAfloat64Time` unless others are named. */
typedef struct wshla_create_federation_execution_call {
    const char* federation;
    wshla_texts modules;
    const char* mim;
    const char* time_implementation;
} wshla_create_federation_execution_call;

/* Destroys a federation that has no members. */
typedef struct wshla_destroy_federation_execution_call {
    const char* federation;
} wshla_destroy_federation_execution_call;

/* Asks for `reportFederationExecutionMembers`. */
typedef struct wshla_list_federation_execution_members_call {
    const char* federation;
} wshla_list_federation_execution_members_call;

/* Joins a federation and adds any modules to its FOM. Without a name, the RTI picks one. */
typedef struct wshla_join_federation_execution_call {
    const char* name;
    const char* federate_type;
    const char* federation;
    wshla_texts modules;
} wshla_join_federation_execution_call;

/* Leaves the federation. */
typedef struct wshla_resign_federation_execution_call {
    wshla_resign_action action;
} wshla_resign_federation_execution_call;

/* Announces a synchronization point to some federates, or to all. */
typedef struct wshla_register_federation_synchronization_point_call {
    const char* label;
    wshla_bytes tag;
    const wshla_handles* federates;
} wshla_register_federation_synchronization_point_call;

/* Reports that this federate has reached a point. */
typedef struct wshla_synchronization_point_achieved_call {
    const char* label;
    bool successfully;
} wshla_synchronization_point_achieved_call;

/* Starts a save, now or at a logical time. */
typedef struct wshla_request_federation_save_call {
    const char* label;
    wshla_time time;
} wshla_request_federation_save_call;

/* Starts to restore a save. */
typedef struct wshla_request_federation_restore_call {
    const char* label;
} wshla_request_federation_restore_call;

/* Declares attributes that this federate may own at a class. */
typedef struct wshla_publish_object_class_attributes_call {
    wshla_handle class_handle;
    wshla_handles attributes;
} wshla_publish_object_class_attributes_call;

/* Withdraws published attributes, or the whole class, and gives up their ownership. */
typedef struct wshla_unpublish_object_class_attributes_call {
    wshla_handle class_handle;
    const wshla_handles* attributes;
} wshla_unpublish_object_class_attributes_call;

/* Declares an interaction class that this federate may send. */
typedef struct wshla_publish_interaction_class_call {
    wshla_handle class_handle;
} wshla_publish_interaction_class_call;

/* Withdraws a published interaction class. */
typedef struct wshla_unpublish_interaction_class_call {
    wshla_handle class_handle;
} wshla_unpublish_interaction_class_call;

/* Declares interactions that this federate may direct at objects of a class. */
typedef struct wshla_publish_object_class_directed_interactions_call {
    wshla_handle class_handle;
    wshla_handles interactions;
} wshla_publish_object_class_directed_interactions_call;

/* Withdraws some directed interactions of a class, or all. */
typedef struct wshla_unpublish_object_class_directed_interactions_call {
    wshla_handle class_handle;
    const wshla_handles* interactions;
} wshla_unpublish_object_class_directed_interactions_call;

/* Asks for the objects of a class and these attributes' updates, at most at a named rate. */
typedef struct wshla_subscribe_object_class_attributes_call {
    wshla_handle class_handle;
    wshla_handles attributes;
    const char* rate;
    bool passive;
} wshla_subscribe_object_class_attributes_call;

/* Withdraws subscribed attributes, or the whole class. */
typedef struct wshla_unsubscribe_object_class_attributes_call {
    wshla_handle class_handle;
    const wshla_handles* attributes;
} wshla_unsubscribe_object_class_attributes_call;

/* Asks for the interactions of a class and its subclasses. */
typedef struct wshla_subscribe_interaction_class_call {
    wshla_handle class_handle;
    bool passive;
} wshla_subscribe_interaction_class_call;

/* Withdraws a subscribed interaction class. */
typedef struct wshla_unsubscribe_interaction_class_call {
    wshla_handle class_handle;
} wshla_unsubscribe_interaction_class_call;

/* Asks for interactions directed at objects that this federate owns a part of or, universally, at all that it knows. */
typedef struct wshla_subscribe_object_class_directed_interactions_call {
    wshla_handle class_handle;
    wshla_handles interactions;
    bool universally;
} wshla_subscribe_object_class_directed_interactions_call;

/* Withdraws the subscription to some directed interactions of a class, or to all. */
typedef struct wshla_unsubscribe_object_class_directed_interactions_call {
    wshla_handle class_handle;
    const wshla_handles* interactions;
} wshla_unsubscribe_object_class_directed_interactions_call;

/* Asks for the right to register an object under a name. A callback answers. */
typedef struct wshla_reserve_object_instance_name_call {
    const char* name;
} wshla_reserve_object_instance_name_call;

/* Gives up a reserved name. */
typedef struct wshla_release_object_instance_name_call {
    const char* name;
} wshla_release_object_instance_name_call;

/* Asks for several names at once. A callback answers. */
typedef struct wshla_reserve_multiple_object_instance_names_call {
    wshla_texts names;
} wshla_reserve_multiple_object_instance_names_call;

/* Gives up several reserved names. */
typedef struct wshla_release_multiple_object_instance_names_call {
    wshla_texts names;
} wshla_release_multiple_object_instance_names_call;

/* Creates an object of a published class, under a reserved name or one that the RTI picks. */
typedef struct wshla_register_object_instance_call {
    wshla_handle class_handle;
    const char* name;
} wshla_register_object_instance_call;

/* Sends new values of owned attributes. */
typedef struct wshla_update_attribute_values_call {
    wshla_handle object;
    wshla_values values;
    wshla_bytes tag;
    wshla_time time;
} wshla_update_attribute_values_call;

/* Sends an interaction of a published class. */
typedef struct wshla_send_interaction_call {
    wshla_handle class_handle;
    wshla_values values;
    wshla_bytes tag;
    wshla_time time;
} wshla_send_interaction_call;

/* Sends an interaction that is aimed at one object. */
typedef struct wshla_send_directed_interaction_call {
    wshla_handle class_handle;
    wshla_handle object;
    wshla_values values;
    wshla_bytes tag;
    wshla_time time;
} wshla_send_directed_interaction_call;

/* Deletes an object from the federation. */
typedef struct wshla_delete_object_instance_call {
    wshla_handle object;
    wshla_bytes tag;
    wshla_time time;
} wshla_delete_object_instance_call;

/* Forgets an object, so that it can be discovered anew. */
typedef struct wshla_local_delete_object_instance_call {
    wshla_handle object;
} wshla_local_delete_object_instance_call;

/* Asks the owners of an object's attributes to send their values. */
typedef struct wshla_request_instance_attribute_value_update_call {
    wshla_handle object;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_request_instance_attribute_value_update_call;

/* Asks for the values of every object of a class and its subclasses. */
typedef struct wshla_request_class_attribute_value_update_call {
    wshla_handle class_handle;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_request_class_attribute_value_update_call;

/* Changes how owned attributes of one object travel. */
typedef struct wshla_request_attribute_transportation_type_change_call {
    wshla_handle object;
    wshla_handles attributes;
    wshla_handle transportation;
} wshla_request_attribute_transportation_type_change_call;

/* Changes how attributes travel that this federate comes to own later. */
typedef struct wshla_change_default_attribute_transportation_type_call {
    wshla_handle class_handle;
    wshla_handles attributes;
    wshla_handle transportation;
} wshla_change_default_attribute_transportation_type_call;

/* Asks for `reportAttributeTransportationType`. */
typedef struct wshla_query_attribute_transportation_type_call {
    wshla_handle object;
    wshla_handle attribute;
} wshla_query_attribute_transportation_type_call;

/* Changes how this federate's interactions of a class travel. */
typedef struct wshla_request_interaction_transportation_type_change_call {
    wshla_handle class_handle;
    wshla_handle transportation;
} wshla_request_interaction_transportation_type_change_call;

/* Asks for `reportInteractionTransportationType`. */
typedef struct wshla_query_interaction_transportation_type_call {
    wshla_handle federate;
    wshla_handle class_handle;
} wshla_query_interaction_transportation_type_call;

/* Gives up attributes at once, with or without a taker. */
typedef struct wshla_unconditional_attribute_ownership_divestiture_call {
    wshla_handle object;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_unconditional_attribute_ownership_divestiture_call;

/* Offers attributes, and keeps them until a taker is confirmed. */
typedef struct wshla_negotiated_attribute_ownership_divestiture_call {
    wshla_handle object;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_negotiated_attribute_ownership_divestiture_call;

/* Hands offered attributes over to their taker. */
typedef struct wshla_confirm_divestiture_call {
    wshla_handle object;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_confirm_divestiture_call;

/* Asks for attributes, and asks their owners to release them. */
typedef struct wshla_attribute_ownership_acquisition_call {
    wshla_handle object;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_attribute_ownership_acquisition_call;

/* Takes those of the attributes that are unowned or on offer. */
typedef struct wshla_attribute_ownership_acquisition_if_available_call {
    wshla_handle object;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_attribute_ownership_acquisition_if_available_call;

/* Refuses to release attributes. */
typedef struct wshla_attribute_ownership_release_denied_call {
    wshla_handle object;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_attribute_ownership_release_denied_call;

/* Gives up, and returns, those of the attributes that another federate wants. */
typedef struct wshla_attribute_ownership_divestiture_if_wanted_call {
    wshla_handle object;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_attribute_ownership_divestiture_if_wanted_call;

/* Takes back an offer of attributes. */
typedef struct wshla_cancel_negotiated_attribute_ownership_divestiture_call {
    wshla_handle object;
    wshla_handles attributes;
} wshla_cancel_negotiated_attribute_ownership_divestiture_call;

/* Takes back a request for attributes. */
typedef struct wshla_cancel_attribute_ownership_acquisition_call {
    wshla_handle object;
    wshla_handles attributes;
} wshla_cancel_attribute_ownership_acquisition_call;

/* Asks who owns attributes. Callbacks answer. */
typedef struct wshla_query_attribute_ownership_call {
    wshla_handle object;
    wshla_handles attributes;
} wshla_query_attribute_ownership_call;

/* Tells whether this federate owns an attribute. */
typedef struct wshla_is_attribute_owned_by_federate_call {
    wshla_handle object;
    wshla_handle attribute;
} wshla_is_attribute_owned_by_federate_call;

/* Lets this federate send in timestamp order, at least `lookahead` ahead of its time. */
typedef struct wshla_enable_time_regulation_call {
    wshla_time lookahead;
} wshla_enable_time_regulation_call;

/* Asks to advance to a time, after every message up to and including it. */
typedef struct wshla_time_advance_request_call {
    wshla_time time;
} wshla_time_advance_request_call;

/* Asks to advance to a time, at which more messages may still be sent and received. */
typedef struct wshla_time_advance_request_available_call {
    wshla_time time;
} wshla_time_advance_request_available_call;

/* Asks to advance to the next timestamp-ordered message, or to a time if that comes first. */
typedef struct wshla_next_message_request_call {
    wshla_time time;
} wshla_next_message_request_call;

/* As `nextMessageRequest`, but more messages may follow at the granted time. */
typedef struct wshla_next_message_request_available_call {
    wshla_time time;
} wshla_next_message_request_available_call;

/* Takes every queued message now, and advances as far toward a time as is safe. */
typedef struct wshla_flush_queue_request_call {
    wshla_time time;
} wshla_flush_queue_request_call;

/* Changes the lookahead. A smaller one phases in as time advances. */
typedef struct wshla_modify_lookahead_call {
    wshla_time lookahead;
} wshla_modify_lookahead_call;

/* Takes back a message that was sent in timestamp order. */
typedef struct wshla_retract_call {
    wshla_handle retraction;
} wshla_retract_call;

/* Changes the preferred order of owned attributes of one object. */
typedef struct wshla_change_attribute_order_type_call {
    wshla_handle object;
    wshla_handles attributes;
    wshla_order_type order;
} wshla_change_attribute_order_type_call;

/* Changes the preferred order of attributes that this federate comes to own later. */
typedef struct wshla_change_default_attribute_order_type_call {
    wshla_handle class_handle;
    wshla_handles attributes;
    wshla_order_type order;
} wshla_change_default_attribute_order_type_call;

/* Changes the preferred order of this federate's interactions of a class. */
typedef struct wshla_change_interaction_order_type_call {
    wshla_handle class_handle;
    wshla_order_type order;
} wshla_change_interaction_order_type_call;

/* Creates a region over some dimensions. Set and commit its ranges before use. */
typedef struct wshla_create_region_call {
    wshla_handles dimensions;
} wshla_create_region_call;

/* Puts the ranges that were set into effect. */
typedef struct wshla_commit_region_modifications_call {
    wshla_handles regions;
} wshla_commit_region_modifications_call;

/* Deletes a region that is not in use. */
typedef struct wshla_delete_region_call {
    wshla_handle region;
} wshla_delete_region_call;

/* Creates an object whose attributes have update regions. */
typedef struct wshla_register_object_instance_with_regions_call {
    wshla_handle class_handle;
    wshla_attribute_regions_list regions;
    const char* name;
} wshla_register_object_instance_with_regions_call;

/* Adds update regions to attributes of an object. */
typedef struct wshla_associate_regions_for_updates_call {
    wshla_handle object;
    wshla_attribute_regions_list regions;
} wshla_associate_regions_for_updates_call;

/* Removes update regions from attributes of an object. */
typedef struct wshla_unassociate_regions_for_updates_call {
    wshla_handle object;
    wshla_attribute_regions_list regions;
} wshla_unassociate_regions_for_updates_call;

/* Subscribes to attributes whose update regions overlap these. */
typedef struct wshla_subscribe_object_class_attributes_with_regions_call {
    wshla_handle class_handle;
    wshla_attribute_regions_list regions;
    bool passive;
    const char* rate;
} wshla_subscribe_object_class_attributes_with_regions_call;

/* Removes regions from the subscriptions to attributes. */
typedef struct wshla_unsubscribe_object_class_attributes_with_regions_call {
    wshla_handle class_handle;
    wshla_attribute_regions_list regions;
} wshla_unsubscribe_object_class_attributes_with_regions_call;

/* Subscribes to interactions that are sent in regions overlapping these. */
typedef struct wshla_subscribe_interaction_class_with_regions_call {
    wshla_handle class_handle;
    bool passive;
    wshla_handles regions;
} wshla_subscribe_interaction_class_with_regions_call;

/* Removes regions from the subscription to an interaction class. */
typedef struct wshla_unsubscribe_interaction_class_with_regions_call {
    wshla_handle class_handle;
    wshla_handles regions;
} wshla_unsubscribe_interaction_class_with_regions_call;

/* Sends an interaction to the subscribers whose regions overlap these. */
typedef struct wshla_send_interaction_with_regions_call {
    wshla_handle class_handle;
    wshla_values values;
    wshla_handles regions;
    wshla_bytes tag;
    wshla_time time;
} wshla_send_interaction_with_regions_call;

/* Asks for the values of attributes whose update regions overlap these. */
typedef struct wshla_request_attribute_value_update_with_regions_call {
    wshla_handle class_handle;
    wshla_attribute_regions_list regions;
    wshla_bytes tag;
} wshla_request_attribute_value_update_with_regions_call;

/* Finds a member by its name. */
typedef struct wshla_get_federate_handle_call {
    const char* name;
} wshla_get_federate_handle_call;

/* Gives a federate's name. */
typedef struct wshla_get_federate_name_call {
    wshla_handle federate;
} wshla_get_federate_name_call;

/* Finds an object class by its dotted name, with or without the root, or by its last name alone. */
typedef struct wshla_get_object_class_handle_call {
    const char* name;
} wshla_get_object_class_handle_call;

/* Gives an object class's full name. */
typedef struct wshla_get_object_class_name_call {
    wshla_handle class_handle;
} wshla_get_object_class_name_call;

/* Gives the class at which this federate knows an object. */
typedef struct wshla_get_known_object_class_handle_call {
    wshla_handle object;
} wshla_get_known_object_class_handle_call;

/* Finds a known object by its name. */
typedef struct wshla_get_object_instance_handle_call {
    const char* name;
} wshla_get_object_instance_handle_call;

/* Gives a known object's name. */
typedef struct wshla_get_object_instance_name_call {
    wshla_handle object;
} wshla_get_object_instance_name_call;

/* Finds an attribute of a class, inherited ones included. */
typedef struct wshla_get_attribute_handle_call {
    wshla_handle class_handle;
    const char* name;
} wshla_get_attribute_handle_call;

/* Gives an attribute's name. */
typedef struct wshla_get_attribute_name_call {
    wshla_handle class_handle;
    wshla_handle attribute;
} wshla_get_attribute_name_call;

/* Gives a named update rate in hertz. */
typedef struct wshla_get_update_rate_value_call {
    const char* rate;
} wshla_get_update_rate_value_call;

/* Gives the rate in hertz to which an attribute is reduced for this federate, or 0. */
typedef struct wshla_get_update_rate_value_for_attribute_call {
    wshla_handle object;
    wshla_handle attribute;
} wshla_get_update_rate_value_for_attribute_call;

/* Finds an interaction class by its dotted name, with or without the root, or by its last name alone. */
typedef struct wshla_get_interaction_class_handle_call {
    const char* name;
} wshla_get_interaction_class_handle_call;

/* Gives an interaction class's full name. */
typedef struct wshla_get_interaction_class_name_call {
    wshla_handle class_handle;
} wshla_get_interaction_class_name_call;

/* Finds a parameter of a class, inherited ones included. */
typedef struct wshla_get_parameter_handle_call {
    wshla_handle class_handle;
    const char* name;
} wshla_get_parameter_handle_call;

/* Gives a parameter's name. */
typedef struct wshla_get_parameter_name_call {
    wshla_handle class_handle;
    wshla_handle parameter;
} wshla_get_parameter_name_call;

/* Finds an order type by its name. */
typedef struct wshla_get_order_type_call {
    const char* name;
} wshla_get_order_type_call;

/* Gives an order type's name. */
typedef struct wshla_get_order_name_call {
    wshla_order_type order;
} wshla_get_order_name_call;

/* Finds a transportation type by its name. */
typedef struct wshla_get_transportation_type_handle_call {
    const char* name;
} wshla_get_transportation_type_handle_call;

/* Gives a transportation type's name. */
typedef struct wshla_get_transportation_type_name_call {
    wshla_handle transportation;
} wshla_get_transportation_type_name_call;

/* Gives the dimensions that regions may have for an object class. */
typedef struct wshla_get_available_dimensions_for_object_class_call {
    wshla_handle class_handle;
} wshla_get_available_dimensions_for_object_class_call;

/* Gives the dimensions that regions may have for an interaction class. */
typedef struct wshla_get_available_dimensions_for_interaction_class_call {
    wshla_handle class_handle;
} wshla_get_available_dimensions_for_interaction_class_call;

/* Finds a dimension by its name. */
typedef struct wshla_get_dimension_handle_call {
    const char* name;
} wshla_get_dimension_handle_call;

/* Gives a dimension's name. */
typedef struct wshla_get_dimension_name_call {
    wshla_handle dimension;
} wshla_get_dimension_name_call;

/* Gives the end of a dimension's range. */
typedef struct wshla_get_dimension_upper_bound_call {
    wshla_handle dimension;
} wshla_get_dimension_upper_bound_call;

/* Gives a region's dimensions. */
typedef struct wshla_get_dimension_handle_set_call {
    wshla_handle region;
} wshla_get_dimension_handle_set_call;

/* Gives a region's range in one dimension. */
typedef struct wshla_get_range_bounds_call {
    wshla_handle region;
    wshla_handle dimension;
} wshla_get_range_bounds_call;

/* Sets a region's range in one dimension, to take effect at the next commit. */
typedef struct wshla_set_range_bounds_call {
    wshla_handle region;
    wshla_handle dimension;
    wshla_range_bounds bounds;
} wshla_set_range_bounds_call;

/* Gives a service group's point in the MOM's dimension. */
typedef struct wshla_normalize_service_group_call {
    wshla_service_group group;
} wshla_normalize_service_group_call;

/* Gives a federate's point in the MOM's dimension. */
typedef struct wshla_normalize_federate_handle_call {
    wshla_handle federate;
} wshla_normalize_federate_handle_call;

/* Gives an object class's point in the MOM's dimension. */
typedef struct wshla_normalize_object_class_handle_call {
    wshla_handle class_handle;
} wshla_normalize_object_class_handle_call;

/* Gives an interaction class's point in the MOM's dimension. */
typedef struct wshla_normalize_interaction_class_handle_call {
    wshla_handle class_handle;
} wshla_normalize_interaction_class_handle_call;

/* Gives an object's point in the MOM's dimension. */
typedef struct wshla_normalize_object_instance_handle_call {
    wshla_handle object;
} wshla_normalize_object_instance_handle_call;

/* Sets whether this federate is told when to start and stop registering objects. */
typedef struct wshla_set_object_class_relevance_advisory_switch_call {
    bool value;
} wshla_set_object_class_relevance_advisory_switch_call;

/* Sets whether this federate is told when to turn updates on and off. */
typedef struct wshla_set_attribute_relevance_advisory_switch_call {
    bool value;
} wshla_set_attribute_relevance_advisory_switch_call;

/* Sets whether this federate is told when attributes enter and leave its scope. */
typedef struct wshla_set_attribute_scope_advisory_switch_call {
    bool value;
} wshla_set_attribute_scope_advisory_switch_call;

/* Sets whether this federate is told when to turn interactions on and off. */
typedef struct wshla_set_interaction_relevance_advisory_switch_call {
    bool value;
} wshla_set_interaction_relevance_advisory_switch_call;

/* Sets whether messages reach this federate with the regions that they were sent in. */
typedef struct wshla_set_convey_region_designator_sets_switch_call {
    bool value;
} wshla_set_convey_region_designator_sets_switch_call;

/* Sets the action with which the RTI resigns this federate if it is lost. */
typedef struct wshla_set_automatic_resign_directive_call {
    wshla_resign_action value;
} wshla_set_automatic_resign_directive_call;

/* Sets whether the MOM reports this federate's calls and callbacks. */
typedef struct wshla_set_service_reporting_switch_call {
    bool value;
} wshla_set_service_reporting_switch_call;

/* Sets whether the MOM reports this federate's exceptions. */
typedef struct wshla_set_exception_reporting_switch_call {
    bool value;
} wshla_set_exception_reporting_switch_call;

/* Sets whether this federate's service reports go to a file. */
typedef struct wshla_set_send_service_reports_to_file_switch_call {
    bool value;
} wshla_set_send_service_reports_to_file_switch_call;

/* The member of `as` that is named like the service holds the arguments. A module is a path. */
typedef struct wshla_call {
    wshla_service service;
    union {
        wshla_connect_call connect;
        wshla_create_federation_execution_call create_federation_execution;
        wshla_destroy_federation_execution_call destroy_federation_execution;
        wshla_list_federation_execution_members_call list_federation_execution_members;
        wshla_join_federation_execution_call join_federation_execution;
        wshla_resign_federation_execution_call resign_federation_execution;
        wshla_register_federation_synchronization_point_call register_federation_synchronization_point;
        wshla_synchronization_point_achieved_call synchronization_point_achieved;
        wshla_request_federation_save_call request_federation_save;
        wshla_request_federation_restore_call request_federation_restore;
        wshla_publish_object_class_attributes_call publish_object_class_attributes;
        wshla_unpublish_object_class_attributes_call unpublish_object_class_attributes;
        wshla_publish_interaction_class_call publish_interaction_class;
        wshla_unpublish_interaction_class_call unpublish_interaction_class;
        wshla_publish_object_class_directed_interactions_call publish_object_class_directed_interactions;
        wshla_unpublish_object_class_directed_interactions_call unpublish_object_class_directed_interactions;
        wshla_subscribe_object_class_attributes_call subscribe_object_class_attributes;
        wshla_unsubscribe_object_class_attributes_call unsubscribe_object_class_attributes;
        wshla_subscribe_interaction_class_call subscribe_interaction_class;
        wshla_unsubscribe_interaction_class_call unsubscribe_interaction_class;
        wshla_subscribe_object_class_directed_interactions_call subscribe_object_class_directed_interactions;
        wshla_unsubscribe_object_class_directed_interactions_call unsubscribe_object_class_directed_interactions;
        wshla_reserve_object_instance_name_call reserve_object_instance_name;
        wshla_release_object_instance_name_call release_object_instance_name;
        wshla_reserve_multiple_object_instance_names_call reserve_multiple_object_instance_names;
        wshla_release_multiple_object_instance_names_call release_multiple_object_instance_names;
        wshla_register_object_instance_call register_object_instance;
        wshla_update_attribute_values_call update_attribute_values;
        wshla_send_interaction_call send_interaction;
        wshla_send_directed_interaction_call send_directed_interaction;
        wshla_delete_object_instance_call delete_object_instance;
        wshla_local_delete_object_instance_call local_delete_object_instance;
        wshla_request_instance_attribute_value_update_call request_instance_attribute_value_update;
        wshla_request_class_attribute_value_update_call request_class_attribute_value_update;
        wshla_request_attribute_transportation_type_change_call request_attribute_transportation_type_change;
        wshla_change_default_attribute_transportation_type_call change_default_attribute_transportation_type;
        wshla_query_attribute_transportation_type_call query_attribute_transportation_type;
        wshla_request_interaction_transportation_type_change_call request_interaction_transportation_type_change;
        wshla_query_interaction_transportation_type_call query_interaction_transportation_type;
        wshla_unconditional_attribute_ownership_divestiture_call unconditional_attribute_ownership_divestiture;
        wshla_negotiated_attribute_ownership_divestiture_call negotiated_attribute_ownership_divestiture;
        wshla_confirm_divestiture_call confirm_divestiture;
        wshla_attribute_ownership_acquisition_call attribute_ownership_acquisition;
        wshla_attribute_ownership_acquisition_if_available_call attribute_ownership_acquisition_if_available;
        wshla_attribute_ownership_release_denied_call attribute_ownership_release_denied;
        wshla_attribute_ownership_divestiture_if_wanted_call attribute_ownership_divestiture_if_wanted;
        wshla_cancel_negotiated_attribute_ownership_divestiture_call cancel_negotiated_attribute_ownership_divestiture;
        wshla_cancel_attribute_ownership_acquisition_call cancel_attribute_ownership_acquisition;
        wshla_query_attribute_ownership_call query_attribute_ownership;
        wshla_is_attribute_owned_by_federate_call is_attribute_owned_by_federate;
        wshla_enable_time_regulation_call enable_time_regulation;
        wshla_time_advance_request_call time_advance_request;
        wshla_time_advance_request_available_call time_advance_request_available;
        wshla_next_message_request_call next_message_request;
        wshla_next_message_request_available_call next_message_request_available;
        wshla_flush_queue_request_call flush_queue_request;
        wshla_modify_lookahead_call modify_lookahead;
        wshla_retract_call retract;
        wshla_change_attribute_order_type_call change_attribute_order_type;
        wshla_change_default_attribute_order_type_call change_default_attribute_order_type;
        wshla_change_interaction_order_type_call change_interaction_order_type;
        wshla_create_region_call create_region;
        wshla_commit_region_modifications_call commit_region_modifications;
        wshla_delete_region_call delete_region;
        wshla_register_object_instance_with_regions_call register_object_instance_with_regions;
        wshla_associate_regions_for_updates_call associate_regions_for_updates;
        wshla_unassociate_regions_for_updates_call unassociate_regions_for_updates;
        wshla_subscribe_object_class_attributes_with_regions_call subscribe_object_class_attributes_with_regions;
        wshla_unsubscribe_object_class_attributes_with_regions_call unsubscribe_object_class_attributes_with_regions;
        wshla_subscribe_interaction_class_with_regions_call subscribe_interaction_class_with_regions;
        wshla_unsubscribe_interaction_class_with_regions_call unsubscribe_interaction_class_with_regions;
        wshla_send_interaction_with_regions_call send_interaction_with_regions;
        wshla_request_attribute_value_update_with_regions_call request_attribute_value_update_with_regions;
        wshla_get_federate_handle_call get_federate_handle;
        wshla_get_federate_name_call get_federate_name;
        wshla_get_object_class_handle_call get_object_class_handle;
        wshla_get_object_class_name_call get_object_class_name;
        wshla_get_known_object_class_handle_call get_known_object_class_handle;
        wshla_get_object_instance_handle_call get_object_instance_handle;
        wshla_get_object_instance_name_call get_object_instance_name;
        wshla_get_attribute_handle_call get_attribute_handle;
        wshla_get_attribute_name_call get_attribute_name;
        wshla_get_update_rate_value_call get_update_rate_value;
        wshla_get_update_rate_value_for_attribute_call get_update_rate_value_for_attribute;
        wshla_get_interaction_class_handle_call get_interaction_class_handle;
        wshla_get_interaction_class_name_call get_interaction_class_name;
        wshla_get_parameter_handle_call get_parameter_handle;
        wshla_get_parameter_name_call get_parameter_name;
        wshla_get_order_type_call get_order_type;
        wshla_get_order_name_call get_order_name;
        wshla_get_transportation_type_handle_call get_transportation_type_handle;
        wshla_get_transportation_type_name_call get_transportation_type_name;
        wshla_get_available_dimensions_for_object_class_call get_available_dimensions_for_object_class;
        wshla_get_available_dimensions_for_interaction_class_call get_available_dimensions_for_interaction_class;
        wshla_get_dimension_handle_call get_dimension_handle;
        wshla_get_dimension_name_call get_dimension_name;
        wshla_get_dimension_upper_bound_call get_dimension_upper_bound;
        wshla_get_dimension_handle_set_call get_dimension_handle_set;
        wshla_get_range_bounds_call get_range_bounds;
        wshla_set_range_bounds_call set_range_bounds;
        wshla_normalize_service_group_call normalize_service_group;
        wshla_normalize_federate_handle_call normalize_federate_handle;
        wshla_normalize_object_class_handle_call normalize_object_class_handle;
        wshla_normalize_interaction_class_handle_call normalize_interaction_class_handle;
        wshla_normalize_object_instance_handle_call normalize_object_instance_handle;
        wshla_set_object_class_relevance_advisory_switch_call set_object_class_relevance_advisory_switch;
        wshla_set_attribute_relevance_advisory_switch_call set_attribute_relevance_advisory_switch;
        wshla_set_attribute_scope_advisory_switch_call set_attribute_scope_advisory_switch;
        wshla_set_interaction_relevance_advisory_switch_call set_interaction_relevance_advisory_switch;
        wshla_set_convey_region_designator_sets_switch_call set_convey_region_designator_sets_switch;
        wshla_set_automatic_resign_directive_call set_automatic_resign_directive;
        wshla_set_service_reporting_switch_call set_service_reporting_switch;
        wshla_set_exception_reporting_switch_call set_exception_reporting_switch;
        wshla_set_send_service_reports_to_file_switch_call set_send_service_reports_to_file_switch;
    } as;
} wshla_call;

/* All that it points to stays valid until one of the vendor's functions is next called. */
typedef struct wshla_outcome {
    /* The name of the exception's class, or NULL after a success. */
    const char* exception;
    const char* message;
    /* It has the type of the service's result in wshla.h. */
    const void* result;
} wshla_outcome;

typedef struct wshla_vendor {
    wshla_outcome (*call)(const wshla_call* call);
    wshla_outcome (*attribute_dimensions)(wshla_handle class_handle, wshla_handle attribute);
    /* Waits up to `seconds` for a callback, and gives some of those that have come to wshla_adapter_deliver. */
    wshla_outcome (*evoke)(double seconds);
    /* Destroys the ambassador. */
    void (*close)(void);
} wshla_vendor;

/* Serves the gateway's session on standard input, until it ends. A process can do this once. */
wshla_status wshla_adapter_serve(const wshla_vendor* vendor);

/* It may ask the vendor for the ranges of a message's regions. */
void wshla_adapter_deliver(const wshla_callback* callback);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
