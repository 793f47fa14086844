/* wshla's C library: every HLA service and callback, and federates by names and JSON values. See docs/c.md.
 * clients/generate writes this file. Do not edit it.
 *
 * Ownership:
 * - The library copies what it needs of an argument before the function returns.
 * - A text or a list in a result stays valid until the same thread next calls the library.
 * - A callback, and all that it points to, stays valid until the handler returns.
 * - You free only ambassadors and federates, each with its own function, when no other thread is using it.
 *
 * Text is UTF-8, and ends with a zero byte. A pointer for a result may be NULL. Any thread may call any function. */

#ifndef WSHLA_H
#define WSHLA_H

/* NOLINTBEGIN: this header is C, though C++ includes it. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ==== Errors ==== */

/* WSHLA_OK, or the standard's exception. After an exception, a result is unchanged. */
typedef int32_t wshla_status;
enum {
    WSHLA_OK = 0,
    WSHLA_ALREADY_CONNECTED = 1,
    WSHLA_ASYNCHRONOUS_DELIVERY_ALREADY_DISABLED = 2,
    WSHLA_ASYNCHRONOUS_DELIVERY_ALREADY_ENABLED = 3,
    WSHLA_ATTRIBUTE_ACQUISITION_WAS_NOT_REQUESTED = 4,
    WSHLA_ATTRIBUTE_ALREADY_BEING_ACQUIRED = 5,
    WSHLA_ATTRIBUTE_ALREADY_BEING_CHANGED = 6,
    WSHLA_ATTRIBUTE_ALREADY_BEING_DIVESTED = 7,
    WSHLA_ATTRIBUTE_ALREADY_OWNED = 8,
    WSHLA_ATTRIBUTE_DIVESTITURE_WAS_NOT_REQUESTED = 9,
    WSHLA_ATTRIBUTE_NOT_DEFINED = 10,
    WSHLA_ATTRIBUTE_NOT_OWNED = 11,
    WSHLA_ATTRIBUTE_NOT_PUBLISHED = 12,
    WSHLA_ATTRIBUTE_RELEVANCE_ADVISORY_SWITCH_IS_OFF = 13,
    WSHLA_ATTRIBUTE_RELEVANCE_ADVISORY_SWITCH_IS_ON = 14,
    WSHLA_ATTRIBUTE_SCOPE_ADVISORY_SWITCH_IS_OFF = 15,
    WSHLA_ATTRIBUTE_SCOPE_ADVISORY_SWITCH_IS_ON = 16,
    WSHLA_CALL_NOT_ALLOWED_FROM_WITHIN_CALLBACK = 17,
    WSHLA_CONNECTION_FAILED = 18,
    WSHLA_COULD_NOT_CREATE_LOGICAL_TIME_FACTORY = 19,
    WSHLA_COULD_NOT_DECODE = 20,
    WSHLA_COULD_NOT_ENCODE = 21,
    WSHLA_COULD_NOT_OPEN_FOM = 22,
    WSHLA_COULD_NOT_OPEN_MIM = 23,
    WSHLA_DELETE_PRIVILEGE_NOT_HELD = 24,
    WSHLA_DESIGNATOR_IS_HLA_STANDARD_MIM = 25,
    WSHLA_ERROR_READING_FOM = 26,
    WSHLA_ERROR_READING_MIM = 27,
    WSHLA_FEDERATE_ALREADY_EXECUTION_MEMBER = 28,
    WSHLA_FEDERATE_HANDLE_NOT_KNOWN = 29,
    WSHLA_FEDERATE_HAS_NOT_BEGUN_SAVE = 30,
    WSHLA_FEDERATE_INTERNAL_ERROR = 31,
    WSHLA_FEDERATE_IS_EXECUTION_MEMBER = 32,
    WSHLA_FEDERATE_NAME_ALREADY_IN_USE = 33,
    WSHLA_FEDERATE_NOT_EXECUTION_MEMBER = 34,
    WSHLA_FEDERATE_OWNS_ATTRIBUTES = 35,
    WSHLA_FEDERATES_CURRENTLY_JOINED = 36,
    WSHLA_FEDERATE_SERVICE_INVOCATIONS_ARE_BEING_REPORTED_VIA_MOM = 37,
    WSHLA_FEDERATE_UNABLE_TO_USE_TIME = 38,
    WSHLA_FEDERATION_EXECUTION_ALREADY_EXISTS = 39,
    WSHLA_FEDERATION_EXECUTION_DOES_NOT_EXIST = 40,
    WSHLA_ILLEGAL_NAME = 41,
    WSHLA_ILLEGAL_TIME_ARITHMETIC = 42,
    WSHLA_INCONSISTENT_FOM = 43,
    WSHLA_INTERACTION_CLASS_ALREADY_BEING_CHANGED = 44,
    WSHLA_INTERACTION_CLASS_NOT_DEFINED = 45,
    WSHLA_INTERACTION_CLASS_NOT_PUBLISHED = 46,
    WSHLA_INTERACTION_PARAMETER_NOT_DEFINED = 47,
    WSHLA_INTERACTION_RELEVANCE_ADVISORY_SWITCH_IS_OFF = 48,
    WSHLA_INTERACTION_RELEVANCE_ADVISORY_SWITCH_IS_ON = 49,
    WSHLA_IN_TIME_ADVANCING_STATE = 50,
    WSHLA_INVALID_ATTRIBUTE_HANDLE = 51,
    WSHLA_INVALID_CREDENTIALS = 52,
    WSHLA_INVALID_DIMENSION_HANDLE = 53,
    WSHLA_INVALID_FEDERATE_HANDLE = 54,
    WSHLA_INVALID_FOM = 55,
    WSHLA_INVALID_INTERACTION_CLASS_HANDLE = 56,
    WSHLA_INVALID_LOCAL_SETTINGS_DESIGNATOR = 57,
    WSHLA_INVALID_LOGICAL_TIME = 58,
    WSHLA_INVALID_LOGICAL_TIME_INTERVAL = 59,
    WSHLA_INVALID_LOOKAHEAD = 60,
    WSHLA_INVALID_MESSAGE_RETRACTION_HANDLE = 61,
    WSHLA_INVALID_MIM = 62,
    WSHLA_INVALID_OBJECT_CLASS_HANDLE = 63,
    WSHLA_INVALID_OBJECT_INSTANCE_HANDLE = 64,
    WSHLA_INVALID_ORDER_NAME = 65,
    WSHLA_INVALID_ORDER_TYPE = 66,
    WSHLA_INVALID_PARAMETER_HANDLE = 67,
    WSHLA_INVALID_RANGE_BOUND = 68,
    WSHLA_INVALID_REGION = 69,
    WSHLA_INVALID_REGION_CONTEXT = 70,
    WSHLA_INVALID_RESIGN_ACTION = 71,
    WSHLA_INVALID_SERVICE_GROUP = 72,
    WSHLA_INVALID_TRANSPORTATION_NAME = 73,
    WSHLA_INVALID_TRANSPORTATION_TYPE_HANDLE = 74,
    WSHLA_INVALID_UPDATE_RATE_DESIGNATOR = 75,
    WSHLA_LOGICAL_TIME_ALREADY_PASSED = 76,
    WSHLA_MESSAGE_CAN_NO_LONGER_BE_RETRACTED = 77,
    WSHLA_NAME_NOT_FOUND = 78,
    WSHLA_NAME_SET_WAS_EMPTY = 79,
    WSHLA_NO_ACQUISITION_PENDING = 80,
    WSHLA_NOT_CONNECTED = 81,
    WSHLA_OBJECT_CLASS_NOT_DEFINED = 82,
    WSHLA_OBJECT_CLASS_NOT_PUBLISHED = 83,
    WSHLA_OBJECT_CLASS_RELEVANCE_ADVISORY_SWITCH_IS_OFF = 84,
    WSHLA_OBJECT_CLASS_RELEVANCE_ADVISORY_SWITCH_IS_ON = 85,
    WSHLA_OBJECT_INSTANCE_NAME_IN_USE = 86,
    WSHLA_OBJECT_INSTANCE_NAME_NOT_RESERVED = 87,
    WSHLA_OBJECT_INSTANCE_NOT_KNOWN = 88,
    WSHLA_OWNERSHIP_ACQUISITION_PENDING = 89,
    WSHLA_REGION_DOES_NOT_CONTAIN_SPECIFIED_DIMENSION = 90,
    WSHLA_REGION_IN_USE_FOR_UPDATE_OR_SUBSCRIPTION = 91,
    WSHLA_REGION_NOT_CREATED_BY_THIS_FEDERATE = 92,
    WSHLA_REPORT_SERVICE_INVOCATIONS_ARE_SUBSCRIBED = 93,
    WSHLA_REQUEST_FOR_TIME_CONSTRAINED_PENDING = 94,
    WSHLA_REQUEST_FOR_TIME_REGULATION_PENDING = 95,
    WSHLA_RESTORE_IN_PROGRESS = 96,
    WSHLA_RESTORE_NOT_IN_PROGRESS = 97,
    WSHLA_RESTORE_NOT_REQUESTED = 98,
    WSHLA_RTI_INTERNAL_ERROR = 99,
    WSHLA_SAVE_IN_PROGRESS = 100,
    WSHLA_SAVE_NOT_INITIATED = 101,
    WSHLA_SAVE_NOT_IN_PROGRESS = 102,
    WSHLA_SYNCHRONIZATION_POINT_LABEL_NOT_ANNOUNCED = 103,
    WSHLA_TIME_CONSTRAINED_ALREADY_ENABLED = 104,
    WSHLA_TIME_CONSTRAINED_IS_NOT_ENABLED = 105,
    WSHLA_TIME_REGULATION_ALREADY_ENABLED = 106,
    WSHLA_TIME_REGULATION_IS_NOT_ENABLED = 107,
    WSHLA_UNAUTHORIZED = 108,
    WSHLA_UNSUPPORTED_CALLBACK_MODEL = 109
};

typedef int32_t wshla_edition;
enum { WSHLA_EDITION_2010 = 2010, WSHLA_EDITION_2025 = 2025 };

/* Why this thread's last failed call failed. It stays valid until another call fails on this thread. */
const char* wshla_error_message(void);

/* The exception's name in that edition, such as "CouldNotOpenFDD". NULL for any other status. It is never freed. */
const char* wshla_exception_name(wshla_status status, wshla_edition edition);

/* ==== Types ==== */

/* A handle of any kind. Equal handles are equal numbers. 0 is the invalid handle, and stands for none. */
typedef uint64_t wshla_handle;

/* The handles of HLAreliable and HLAbestEffort in wshla's RTI. */
#define WSHLA_RELIABLE UINT64_C(0x0400000000000001)
#define WSHLA_BEST_EFFORT UINT64_C(0x0400000000000002)

/* In this and every list, the pointer may be NULL when the list is empty. An optional list is passed by a pointer. */
typedef struct wshla_bytes {
    const void* data;
    size_t size;
} wshla_bytes;

typedef struct wshla_handles {
    const wshla_handle* items;
    size_t count;
} wshla_handles;

/* Names, or FOM modules. A module is a path, a file: URL, or the name of a module that the server has. */
typedef struct wshla_texts {
    const char* const* items;
    size_t count;
} wshla_texts;

/* The encoded value of one attribute or parameter. */
typedef struct wshla_value {
    wshla_handle handle;
    const void* data;
    size_t size;
} wshla_value;

typedef struct wshla_values {
    const wshla_value* items;
    size_t count;
} wshla_values;

typedef int32_t wshla_time_kind;
enum { WSHLA_NO_TIME = 0, WSHLA_FLOAT64_TIME = 1, WSHLA_INTEGER64_TIME = 2 };

/* A logical time or interval: `real` for HLAfloat64Time, `whole` for HLAinteger64Time. All zeros means none. */
typedef struct wshla_time {
    wshla_time_kind kind;
    double real;
    int64_t whole;
} wshla_time;

typedef int32_t wshla_order_type;
enum {
    WSHLA_ORDER_TYPE_RECEIVE = 0,
    WSHLA_ORDER_TYPE_TIME_STAMP = 1
};

typedef int32_t wshla_resign_action;
enum {
    WSHLA_RESIGN_ACTION_UNCONDITIONALLY_DIVEST_ATTRIBUTES = 0,
    WSHLA_RESIGN_ACTION_DELETE_OBJECTS = 1,
    WSHLA_RESIGN_ACTION_CANCEL_PENDING_OWNERSHIP_ACQUISITIONS = 2,
    WSHLA_RESIGN_ACTION_DELETE_OBJECTS_THEN_DIVEST = 3,
    WSHLA_RESIGN_ACTION_CANCEL_THEN_DELETE_THEN_DIVEST = 4,
    WSHLA_RESIGN_ACTION_NO_ACTION = 5
};

typedef int32_t wshla_service_group;
enum {
    WSHLA_SERVICE_GROUP_FEDERATION_MANAGEMENT = 0,
    WSHLA_SERVICE_GROUP_DECLARATION_MANAGEMENT = 1,
    WSHLA_SERVICE_GROUP_OBJECT_MANAGEMENT = 2,
    WSHLA_SERVICE_GROUP_OWNERSHIP_MANAGEMENT = 3,
    WSHLA_SERVICE_GROUP_TIME_MANAGEMENT = 4,
    WSHLA_SERVICE_GROUP_DATA_DISTRIBUTION_MANAGEMENT = 5,
    WSHLA_SERVICE_GROUP_SUPPORT_SERVICES = 6
};

typedef int32_t wshla_synchronization_point_failure_reason;
enum {
    WSHLA_SYNCHRONIZATION_POINT_FAILURE_REASON_SYNCHRONIZATION_POINT_LABEL_NOT_UNIQUE = 0,
    WSHLA_SYNCHRONIZATION_POINT_FAILURE_REASON_SYNCHRONIZATION_SET_MEMBER_NOT_JOINED = 1
};

typedef int32_t wshla_save_failure_reason;
enum {
    WSHLA_SAVE_FAILURE_REASON_RTI_UNABLE_TO_SAVE = 0,
    WSHLA_SAVE_FAILURE_REASON_FEDERATE_REPORTED_FAILURE_DURING_SAVE = 1,
    WSHLA_SAVE_FAILURE_REASON_FEDERATE_RESIGNED_DURING_SAVE = 2,
    WSHLA_SAVE_FAILURE_REASON_RTI_DETECTED_FAILURE_DURING_SAVE = 3,
    WSHLA_SAVE_FAILURE_REASON_SAVE_TIME_CANNOT_BE_HONORED = 4,
    WSHLA_SAVE_FAILURE_REASON_SAVE_ABORTED = 5
};

typedef int32_t wshla_restore_failure_reason;
enum {
    WSHLA_RESTORE_FAILURE_REASON_RTI_UNABLE_TO_RESTORE = 0,
    WSHLA_RESTORE_FAILURE_REASON_FEDERATE_REPORTED_FAILURE_DURING_RESTORE = 1,
    WSHLA_RESTORE_FAILURE_REASON_FEDERATE_RESIGNED_DURING_RESTORE = 2,
    WSHLA_RESTORE_FAILURE_REASON_RTI_DETECTED_FAILURE_DURING_RESTORE = 3,
    WSHLA_RESTORE_FAILURE_REASON_RESTORE_ABORTED = 4
};

typedef int32_t wshla_save_status;
enum {
    WSHLA_SAVE_STATUS_NO_SAVE_IN_PROGRESS = 0,
    WSHLA_SAVE_STATUS_FEDERATE_INSTRUCTED_TO_SAVE = 1,
    WSHLA_SAVE_STATUS_FEDERATE_SAVING = 2,
    WSHLA_SAVE_STATUS_FEDERATE_WAITING_FOR_FEDERATION_TO_SAVE = 3
};

typedef int32_t wshla_restore_status;
enum {
    WSHLA_RESTORE_STATUS_NO_RESTORE_IN_PROGRESS = 0,
    WSHLA_RESTORE_STATUS_FEDERATE_RESTORE_REQUEST_PENDING = 1,
    WSHLA_RESTORE_STATUS_FEDERATE_WAITING_FOR_RESTORE_TO_BEGIN = 2,
    WSHLA_RESTORE_STATUS_FEDERATE_PREPARED_TO_RESTORE = 3,
    WSHLA_RESTORE_STATUS_FEDERATE_RESTORING = 4,
    WSHLA_RESTORE_STATUS_FEDERATE_WAITING_FOR_FEDERATION_TO_RESTORE = 5
};

typedef int32_t wshla_settings_result;
enum {
    WSHLA_SETTINGS_RESULT_IGNORED = 0,
    WSHLA_SETTINGS_RESULT_FAILED_TO_PARSE = 1,
    WSHLA_SETTINGS_RESULT_APPLIED = 2
};

typedef struct wshla_rti_configuration {
    const char* name;
    const char* address;
    const char* settings;
} wshla_rti_configuration;

typedef struct wshla_configuration_result {
    bool configuration_used;
    bool address_used;
    wshla_settings_result settings;
    const char* message;
} wshla_configuration_result;

typedef struct wshla_credentials {
    const char* kind;
    wshla_bytes data;
} wshla_credentials;

typedef struct wshla_joined {
    wshla_handle federate;
    wshla_time_kind time_type;
} wshla_joined;

typedef struct wshla_federation_info {
    const char* name;
    const char* time_implementation;
} wshla_federation_info;

typedef struct wshla_federation_info_list {
    const wshla_federation_info* items;
    size_t count;
} wshla_federation_info_list;

typedef struct wshla_member_info {
    const char* name;
    const char* federate_type;
} wshla_member_info;

typedef struct wshla_member_info_list {
    const wshla_member_info* items;
    size_t count;
} wshla_member_info_list;

typedef struct wshla_federate_save_status {
    wshla_handle federate;
    wshla_save_status status;
} wshla_federate_save_status;

typedef struct wshla_federate_save_status_list {
    const wshla_federate_save_status* items;
    size_t count;
} wshla_federate_save_status_list;

typedef struct wshla_federate_restore_status {
    wshla_handle before;
    wshla_handle after;
    wshla_restore_status status;
} wshla_federate_restore_status;

typedef struct wshla_federate_restore_status_list {
    const wshla_federate_restore_status* items;
    size_t count;
} wshla_federate_restore_status_list;

typedef struct wshla_range_bounds {
    uint32_t lower;
    uint32_t upper;
} wshla_range_bounds;

typedef struct wshla_attribute_regions {
    wshla_handles attributes;
    wshla_handles regions;
} wshla_attribute_regions;

typedef struct wshla_attribute_regions_list {
    const wshla_attribute_regions* items;
    size_t count;
} wshla_attribute_regions_list;

/* The handle as the MOM has it, to be sent in an attribute or a parameter. */
wshla_bytes wshla_handle_encode(wshla_handle handle);

/* Reads an encoded handle, and ignores any bytes that follow it. It may give WSHLA_COULD_NOT_DECODE. */
wshla_status wshla_handle_decode(wshla_bytes encoded, wshla_handle* result);

/* The handle, for people to read. */
const char* wshla_handle_text(wshla_handle handle);

/* ==== Callbacks ==== */

typedef int32_t wshla_callback_kind;
enum {
    WSHLA_CONNECTION_LOST = 0,
    WSHLA_REPORT_FEDERATION_EXECUTIONS = 1,
    WSHLA_REPORT_FEDERATION_EXECUTION_MEMBERS = 2,
    WSHLA_REPORT_FEDERATION_EXECUTION_DOES_NOT_EXIST = 3,
    WSHLA_FEDERATE_RESIGNED = 4,
    WSHLA_SYNCHRONIZATION_POINT_REGISTRATION_SUCCEEDED = 5,
    WSHLA_SYNCHRONIZATION_POINT_REGISTRATION_FAILED = 6,
    WSHLA_ANNOUNCE_SYNCHRONIZATION_POINT = 7,
    WSHLA_FEDERATION_SYNCHRONIZED = 8,
    WSHLA_INITIATE_FEDERATE_SAVE = 9,
    WSHLA_FEDERATION_SAVED = 10,
    WSHLA_FEDERATION_NOT_SAVED = 11,
    WSHLA_FEDERATION_SAVE_STATUS_RESPONSE = 12,
    WSHLA_REQUEST_FEDERATION_RESTORE_SUCCEEDED = 13,
    WSHLA_REQUEST_FEDERATION_RESTORE_FAILED = 14,
    WSHLA_FEDERATION_RESTORE_BEGUN = 15,
    WSHLA_INITIATE_FEDERATE_RESTORE = 16,
    WSHLA_FEDERATION_RESTORED = 17,
    WSHLA_FEDERATION_NOT_RESTORED = 18,
    WSHLA_FEDERATION_RESTORE_STATUS_RESPONSE = 19,
    WSHLA_START_REGISTRATION_FOR_OBJECT_CLASS = 20,
    WSHLA_STOP_REGISTRATION_FOR_OBJECT_CLASS = 21,
    WSHLA_TURN_INTERACTIONS_ON = 22,
    WSHLA_TURN_INTERACTIONS_OFF = 23,
    WSHLA_OBJECT_INSTANCE_NAME_RESERVATION_SUCCEEDED = 24,
    WSHLA_OBJECT_INSTANCE_NAME_RESERVATION_FAILED = 25,
    WSHLA_MULTIPLE_OBJECT_INSTANCE_NAME_RESERVATION_SUCCEEDED = 26,
    WSHLA_MULTIPLE_OBJECT_INSTANCE_NAME_RESERVATION_FAILED = 27,
    WSHLA_DISCOVER_OBJECT_INSTANCE = 28,
    WSHLA_REFLECT_ATTRIBUTE_VALUES = 29,
    WSHLA_RECEIVE_INTERACTION = 30,
    WSHLA_RECEIVE_DIRECTED_INTERACTION = 31,
    WSHLA_REMOVE_OBJECT_INSTANCE = 32,
    WSHLA_ATTRIBUTES_IN_SCOPE = 33,
    WSHLA_ATTRIBUTES_OUT_OF_SCOPE = 34,
    WSHLA_PROVIDE_ATTRIBUTE_VALUE_UPDATE = 35,
    WSHLA_TURN_UPDATES_ON_FOR_OBJECT_INSTANCE = 36,
    WSHLA_TURN_UPDATES_OFF_FOR_OBJECT_INSTANCE = 37,
    WSHLA_CONFIRM_ATTRIBUTE_TRANSPORTATION_TYPE_CHANGE = 38,
    WSHLA_REPORT_ATTRIBUTE_TRANSPORTATION_TYPE = 39,
    WSHLA_CONFIRM_INTERACTION_TRANSPORTATION_TYPE_CHANGE = 40,
    WSHLA_REPORT_INTERACTION_TRANSPORTATION_TYPE = 41,
    WSHLA_REQUEST_ATTRIBUTE_OWNERSHIP_ASSUMPTION = 42,
    WSHLA_REQUEST_DIVESTITURE_CONFIRMATION = 43,
    WSHLA_ATTRIBUTE_OWNERSHIP_ACQUISITION_NOTIFICATION = 44,
    WSHLA_ATTRIBUTE_OWNERSHIP_UNAVAILABLE = 45,
    WSHLA_REQUEST_ATTRIBUTE_OWNERSHIP_RELEASE = 46,
    WSHLA_CONFIRM_ATTRIBUTE_OWNERSHIP_ACQUISITION_CANCELLATION = 47,
    WSHLA_INFORM_ATTRIBUTE_OWNERSHIP = 48,
    WSHLA_ATTRIBUTE_IS_NOT_OWNED = 49,
    WSHLA_ATTRIBUTE_IS_OWNED_BY_RTI = 50,
    WSHLA_TIME_REGULATION_ENABLED = 51,
    WSHLA_TIME_CONSTRAINED_ENABLED = 52,
    WSHLA_FLUSH_QUEUE_GRANT = 53,
    WSHLA_TIME_ADVANCE_GRANT = 54,
    WSHLA_REQUEST_RETRACTION = 55
};

/* The session is over, and the federate is no longer connected. */
typedef struct wshla_connection_lost_arguments {
    const char* reason;
} wshla_connection_lost_arguments;

/* Lists the federations. */
typedef struct wshla_report_federation_executions_arguments {
    wshla_federation_info_list federations;
} wshla_report_federation_executions_arguments;

/* Lists a federation's members. */
typedef struct wshla_report_federation_execution_members_arguments {
    const char* federation;
    wshla_member_info_list members;
} wshla_report_federation_execution_members_arguments;

/* The federation whose members were asked for does not exist. */
typedef struct wshla_report_federation_execution_does_not_exist_arguments {
    const char* federation;
} wshla_report_federation_execution_does_not_exist_arguments;

/* The RTI has resigned this federate, which stays connected. */
typedef struct wshla_federate_resigned_arguments {
    const char* reason;
} wshla_federate_resigned_arguments;

/* The point that this federate asked for is registered. */
typedef struct wshla_synchronization_point_registration_succeeded_arguments {
    const char* label;
} wshla_synchronization_point_registration_succeeded_arguments;

/* The point that this federate asked for is not registered. */
typedef struct wshla_synchronization_point_registration_failed_arguments {
    const char* label;
    wshla_synchronization_point_failure_reason reason;
} wshla_synchronization_point_registration_failed_arguments;

/* This federate is to achieve a point. */
typedef struct wshla_announce_synchronization_point_arguments {
    const char* label;
    wshla_bytes tag;
} wshla_announce_synchronization_point_arguments;

/* Every federate of a point has achieved it, those listed without success. */
typedef struct wshla_federation_synchronized_arguments {
    const char* label;
    wshla_handles failed;
} wshla_federation_synchronized_arguments;

/* This federate is to save its state. */
typedef struct wshla_initiate_federate_save_arguments {
    const char* label;
    wshla_time time;
} wshla_initiate_federate_save_arguments;

/* The save failed. */
typedef struct wshla_federation_not_saved_arguments {
    wshla_save_failure_reason reason;
} wshla_federation_not_saved_arguments;

/* Lists how far each federate has come in the save. */
typedef struct wshla_federation_save_status_response_arguments {
    wshla_federate_save_status_list statuses;
} wshla_federation_save_status_response_arguments;

/* The restore that this federate asked for will start. */
typedef struct wshla_request_federation_restore_succeeded_arguments {
    const char* label;
} wshla_request_federation_restore_succeeded_arguments;

/* The restore that this federate asked for cannot start. */
typedef struct wshla_request_federation_restore_failed_arguments {
    const char* label;
} wshla_request_federation_restore_failed_arguments;

/* This federate is to restore its state, and takes a saved federate's name and handle. */
typedef struct wshla_initiate_federate_restore_arguments {
    const char* label;
    const char* name;
    wshla_handle federate;
} wshla_initiate_federate_restore_arguments;

/* The restore failed. */
typedef struct wshla_federation_not_restored_arguments {
    wshla_restore_failure_reason reason;
} wshla_federation_not_restored_arguments;

/* Lists how far each federate has come in the restore. */
typedef struct wshla_federation_restore_status_response_arguments {
    wshla_federate_restore_status_list statuses;
} wshla_federation_restore_status_response_arguments;

/* Another federate wants objects of a published class. */
typedef struct wshla_start_registration_for_object_class_arguments {
    wshla_handle class_handle;
} wshla_start_registration_for_object_class_arguments;

/* Nobody wants objects of a published class any longer. */
typedef struct wshla_stop_registration_for_object_class_arguments {
    wshla_handle class_handle;
} wshla_stop_registration_for_object_class_arguments;

/* Another federate wants interactions of a published class. */
typedef struct wshla_turn_interactions_on_arguments {
    wshla_handle class_handle;
} wshla_turn_interactions_on_arguments;

/* Nobody wants interactions of a published class any longer. */
typedef struct wshla_turn_interactions_off_arguments {
    wshla_handle class_handle;
} wshla_turn_interactions_off_arguments;

/* This federate holds the name. */
typedef struct wshla_object_instance_name_reservation_succeeded_arguments {
    const char* name;
} wshla_object_instance_name_reservation_succeeded_arguments;

/* The name is taken. */
typedef struct wshla_object_instance_name_reservation_failed_arguments {
    const char* name;
} wshla_object_instance_name_reservation_failed_arguments;

/* This federate holds these names. */
typedef struct wshla_multiple_object_instance_name_reservation_succeeded_arguments {
    wshla_texts names;
} wshla_multiple_object_instance_name_reservation_succeeded_arguments;

/* This federate did not get these names. */
typedef struct wshla_multiple_object_instance_name_reservation_failed_arguments {
    wshla_texts names;
} wshla_multiple_object_instance_name_reservation_failed_arguments;

/* An object of a subscribed class exists. */
typedef struct wshla_discover_object_instance_arguments {
    wshla_handle object;
    wshla_handle class_handle;
    const char* name;
    wshla_handle producer;
} wshla_discover_object_instance_arguments;

/* Attributes of a known object have new values. */
typedef struct wshla_reflect_attribute_values_arguments {
    wshla_handle object;
    wshla_values values;
    wshla_bytes tag;
    wshla_handle transportation;
    wshla_handle producer;
    const wshla_handles* regions;
    wshla_time time;
    wshla_order_type sent_order;
    wshla_order_type received_order;
    wshla_handle retraction;
} wshla_reflect_attribute_values_arguments;

/* An interaction of a subscribed class was sent. */
typedef struct wshla_receive_interaction_arguments {
    wshla_handle class_handle;
    wshla_values values;
    wshla_bytes tag;
    wshla_handle transportation;
    wshla_handle producer;
    const wshla_handles* regions;
    wshla_time time;
    wshla_order_type sent_order;
    wshla_order_type received_order;
    wshla_handle retraction;
} wshla_receive_interaction_arguments;

/* An interaction was aimed at a known object. */
typedef struct wshla_receive_directed_interaction_arguments {
    wshla_handle class_handle;
    wshla_handle object;
    wshla_values values;
    wshla_bytes tag;
    wshla_handle transportation;
    wshla_handle producer;
    wshla_time time;
    wshla_order_type sent_order;
    wshla_order_type received_order;
    wshla_handle retraction;
} wshla_receive_directed_interaction_arguments;

/* A known object was deleted. */
typedef struct wshla_remove_object_instance_arguments {
    wshla_handle object;
    wshla_bytes tag;
    wshla_handle producer;
    wshla_time time;
    wshla_order_type sent_order;
    wshla_order_type received_order;
    wshla_handle retraction;
} wshla_remove_object_instance_arguments;

/* Updates of these attributes now reach this federate. */
typedef struct wshla_attributes_in_scope_arguments {
    wshla_handle object;
    wshla_handles attributes;
} wshla_attributes_in_scope_arguments;

/* Updates of these attributes no longer reach this federate. */
typedef struct wshla_attributes_out_of_scope_arguments {
    wshla_handle object;
    wshla_handles attributes;
} wshla_attributes_out_of_scope_arguments;

/* Another federate asks for the values of owned attributes. */
typedef struct wshla_provide_attribute_value_update_arguments {
    wshla_handle object;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_provide_attribute_value_update_arguments;

/* Another federate wants updates of owned attributes, at most at a named rate. */
typedef struct wshla_turn_updates_on_for_object_instance_arguments {
    wshla_handle object;
    wshla_handles attributes;
    const char* rate;
} wshla_turn_updates_on_for_object_instance_arguments;

/* Nobody wants updates of these owned attributes any longer. */
typedef struct wshla_turn_updates_off_for_object_instance_arguments {
    wshla_handle object;
    wshla_handles attributes;
} wshla_turn_updates_off_for_object_instance_arguments;

/* Attributes now travel as was asked. */
typedef struct wshla_confirm_attribute_transportation_type_change_arguments {
    wshla_handle object;
    wshla_handles attributes;
    wshla_handle transportation;
} wshla_confirm_attribute_transportation_type_change_arguments;

/* Tells how an attribute travels. */
typedef struct wshla_report_attribute_transportation_type_arguments {
    wshla_handle object;
    wshla_handle attribute;
    wshla_handle transportation;
} wshla_report_attribute_transportation_type_arguments;

/* Interactions now travel as was asked. */
typedef struct wshla_confirm_interaction_transportation_type_change_arguments {
    wshla_handle class_handle;
    wshla_handle transportation;
} wshla_confirm_interaction_transportation_type_change_arguments;

/* Tells how a federate's interactions of a class travel. */
typedef struct wshla_report_interaction_transportation_type_arguments {
    wshla_handle federate;
    wshla_handle class_handle;
    wshla_handle transportation;
} wshla_report_interaction_transportation_type_arguments;

/* Attributes are on offer. */
typedef struct wshla_request_attribute_ownership_assumption_arguments {
    wshla_handle object;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_request_attribute_ownership_assumption_arguments;

/* Offered attributes have a taker. */
typedef struct wshla_request_divestiture_confirmation_arguments {
    wshla_handle object;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_request_divestiture_confirmation_arguments;

/* This federate now owns these attributes. */
typedef struct wshla_attribute_ownership_acquisition_notification_arguments {
    wshla_handle object;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_attribute_ownership_acquisition_notification_arguments;

/* This federate does not get these attributes. */
typedef struct wshla_attribute_ownership_unavailable_arguments {
    wshla_handle object;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_attribute_ownership_unavailable_arguments;

/* Another federate asks for owned attributes. */
typedef struct wshla_request_attribute_ownership_release_arguments {
    wshla_handle object;
    wshla_handles attributes;
    wshla_bytes tag;
} wshla_request_attribute_ownership_release_arguments;

/* The request for these attributes is cancelled. */
typedef struct wshla_confirm_attribute_ownership_acquisition_cancellation_arguments {
    wshla_handle object;
    wshla_handles attributes;
} wshla_confirm_attribute_ownership_acquisition_cancellation_arguments;

/* Tells which federate owns attributes. */
typedef struct wshla_inform_attribute_ownership_arguments {
    wshla_handle object;
    wshla_handles attributes;
    wshla_handle federate;
} wshla_inform_attribute_ownership_arguments;

/* Nobody owns these attributes. */
typedef struct wshla_attribute_is_not_owned_arguments {
    wshla_handle object;
    wshla_handles attributes;
} wshla_attribute_is_not_owned_arguments;

/* The RTI owns these attributes. */
typedef struct wshla_attribute_is_owned_by_rti_arguments {
    wshla_handle object;
    wshla_handles attributes;
} wshla_attribute_is_owned_by_rti_arguments;

/* This federate now regulates, and stands at this time. */
typedef struct wshla_time_regulation_enabled_arguments {
    wshla_time time;
} wshla_time_regulation_enabled_arguments;

/* This federate is now constrained, and stands at this time. */
typedef struct wshla_time_constrained_enabled_arguments {
    wshla_time time;
} wshla_time_constrained_enabled_arguments;

/* Ends `flushQueueRequest`. No later request may lie below the optimistic time. */
typedef struct wshla_flush_queue_grant_arguments {
    wshla_time time;
    wshla_time optimistic_time;
} wshla_flush_queue_grant_arguments;

/* Ends an advance: this federate stands at this time. */
typedef struct wshla_time_advance_grant_arguments {
    wshla_time time;
} wshla_time_advance_grant_arguments;

/* A message that this federate has received was taken back. */
typedef struct wshla_request_retraction_arguments {
    wshla_handle retraction;
} wshla_request_retraction_arguments;

/* The member of `as` that is named like the kind holds the arguments. A few kinds have none.
 * wshla_get_dimension_handle_set and wshla_get_range_bounds read the `regions` that a message was sent with. */
typedef struct wshla_callback {
    wshla_callback_kind kind;
    union {
        wshla_connection_lost_arguments connection_lost;
        wshla_report_federation_executions_arguments report_federation_executions;
        wshla_report_federation_execution_members_arguments report_federation_execution_members;
        wshla_report_federation_execution_does_not_exist_arguments report_federation_execution_does_not_exist;
        wshla_federate_resigned_arguments federate_resigned;
        wshla_synchronization_point_registration_succeeded_arguments synchronization_point_registration_succeeded;
        wshla_synchronization_point_registration_failed_arguments synchronization_point_registration_failed;
        wshla_announce_synchronization_point_arguments announce_synchronization_point;
        wshla_federation_synchronized_arguments federation_synchronized;
        wshla_initiate_federate_save_arguments initiate_federate_save;
        wshla_federation_not_saved_arguments federation_not_saved;
        wshla_federation_save_status_response_arguments federation_save_status_response;
        wshla_request_federation_restore_succeeded_arguments request_federation_restore_succeeded;
        wshla_request_federation_restore_failed_arguments request_federation_restore_failed;
        wshla_initiate_federate_restore_arguments initiate_federate_restore;
        wshla_federation_not_restored_arguments federation_not_restored;
        wshla_federation_restore_status_response_arguments federation_restore_status_response;
        wshla_start_registration_for_object_class_arguments start_registration_for_object_class;
        wshla_stop_registration_for_object_class_arguments stop_registration_for_object_class;
        wshla_turn_interactions_on_arguments turn_interactions_on;
        wshla_turn_interactions_off_arguments turn_interactions_off;
        wshla_object_instance_name_reservation_succeeded_arguments object_instance_name_reservation_succeeded;
        wshla_object_instance_name_reservation_failed_arguments object_instance_name_reservation_failed;
        wshla_multiple_object_instance_name_reservation_succeeded_arguments multiple_object_instance_name_reservation_succeeded;
        wshla_multiple_object_instance_name_reservation_failed_arguments multiple_object_instance_name_reservation_failed;
        wshla_discover_object_instance_arguments discover_object_instance;
        wshla_reflect_attribute_values_arguments reflect_attribute_values;
        wshla_receive_interaction_arguments receive_interaction;
        wshla_receive_directed_interaction_arguments receive_directed_interaction;
        wshla_remove_object_instance_arguments remove_object_instance;
        wshla_attributes_in_scope_arguments attributes_in_scope;
        wshla_attributes_out_of_scope_arguments attributes_out_of_scope;
        wshla_provide_attribute_value_update_arguments provide_attribute_value_update;
        wshla_turn_updates_on_for_object_instance_arguments turn_updates_on_for_object_instance;
        wshla_turn_updates_off_for_object_instance_arguments turn_updates_off_for_object_instance;
        wshla_confirm_attribute_transportation_type_change_arguments confirm_attribute_transportation_type_change;
        wshla_report_attribute_transportation_type_arguments report_attribute_transportation_type;
        wshla_confirm_interaction_transportation_type_change_arguments confirm_interaction_transportation_type_change;
        wshla_report_interaction_transportation_type_arguments report_interaction_transportation_type;
        wshla_request_attribute_ownership_assumption_arguments request_attribute_ownership_assumption;
        wshla_request_divestiture_confirmation_arguments request_divestiture_confirmation;
        wshla_attribute_ownership_acquisition_notification_arguments attribute_ownership_acquisition_notification;
        wshla_attribute_ownership_unavailable_arguments attribute_ownership_unavailable;
        wshla_request_attribute_ownership_release_arguments request_attribute_ownership_release;
        wshla_confirm_attribute_ownership_acquisition_cancellation_arguments confirm_attribute_ownership_acquisition_cancellation;
        wshla_inform_attribute_ownership_arguments inform_attribute_ownership;
        wshla_attribute_is_not_owned_arguments attribute_is_not_owned;
        wshla_attribute_is_owned_by_rti_arguments attribute_is_owned_by_rti;
        wshla_time_regulation_enabled_arguments time_regulation_enabled;
        wshla_time_constrained_enabled_arguments time_constrained_enabled;
        wshla_flush_queue_grant_arguments flush_queue_grant;
        wshla_time_advance_grant_arguments time_advance_grant;
        wshla_request_retraction_arguments request_retraction;
    } as;
} wshla_callback;

/* The standard's name of a callback, such as "timeAdvanceGrant". NULL for any other number. It is never freed. */
const char* wshla_callback_name(wshla_callback_kind kind);

/* It must return normally: neither by a C++ exception nor by longjmp. Handlers of one ambassador run one at a time. */
typedef void (*wshla_handler)(const wshla_callback* callback, void* context);

/* Immediate callbacks run on a thread of the library's, from wshla_connect until wshla_disconnect returns. */
typedef int32_t wshla_callback_model;
enum { WSHLA_IMMEDIATE = 0, WSHLA_EVOKED = 1 };

/* ==== The ambassador ==== */

typedef struct wshla_ambassador wshla_ambassador;

/* An ambassador that is not yet connected, and that follows the rules of one edition. NULL for any other edition. */
wshla_ambassador* wshla_ambassador_new(wshla_edition edition);

/* Ends the connection, waits for a running handler, and frees the ambassador. NULL is ignored. */
void wshla_ambassador_free(wshla_ambassador* rti);

/* Call this before wshla_connect. Without a handler, take callbacks with wshla_next_callback. */
wshla_status wshla_set_handler(wshla_ambassador* rti, wshla_callback_model model, wshla_handler handler, void* context);

/* Runs at most one callback, and waits up to `seconds` for it. The result says whether more are waiting. */
wshla_status wshla_evoke_callback(wshla_ambassador* rti, double seconds, bool* result);

/* Runs callbacks until `least` seconds have passed and none is waiting, or until one ends after `most` seconds.
 * The result says whether more are waiting. With immediate callbacks, both functions only wait. */
wshla_status wshla_evoke_multiple_callbacks(wshla_ambassador* rti, double least, double most, bool* result);

/* Within a handler: makes wshla_evoke_multiple_callbacks return when the handler does. */
void wshla_stop_evoking(wshla_ambassador* rti);

/* For languages that cannot give a handler. The result is NULL if no callback comes within `seconds`.
 * The callback stays valid until the same thread next calls this function. */
wshla_status wshla_next_callback(wshla_ambassador* rti, double seconds, const wshla_callback** result);

/* Holds callbacks back, in either model, until wshla_enable_callbacks. A new connection starts with them enabled. */
wshla_status wshla_disable_callbacks(wshla_ambassador* rti);
wshla_status wshla_enable_callbacks(wshla_ambassador* rti);

/* ==== Services ==== */

/* ---- Federation management ---- */

/* Opens a session with the RTI. Optional: configuration, credentials. */
wshla_status wshla_connect(wshla_ambassador* rti, const wshla_rti_configuration* configuration,
    const wshla_credentials* credentials, wshla_configuration_result* result);

/* Ends the session. The federate must have resigned. */
wshla_status wshla_disconnect(wshla_ambassador* rti);

/* Creates a federation from FOM modules, with the standard MIM and `HLAfloat64Time` unless others are named. Optional:
 * mim, time_implementation. */
wshla_status wshla_create_federation_execution(wshla_ambassador* rti, const char* federation, wshla_texts modules,
    const char* mim, const char* time_implementation);

/* Destroys a federation that has no members. */
wshla_status wshla_destroy_federation_execution(wshla_ambassador* rti, const char* federation);

/* Asks for `reportFederationExecutions`. */
wshla_status wshla_list_federation_executions(wshla_ambassador* rti);

/* Asks for `reportFederationExecutionMembers`. */
wshla_status wshla_list_federation_execution_members(wshla_ambassador* rti, const char* federation);

/* Joins a federation and adds any modules to its FOM. Without a name, the RTI picks one. Optional: name. */
wshla_status wshla_join_federation_execution(wshla_ambassador* rti, const char* name, const char* federate_type,
    const char* federation, wshla_texts modules, wshla_joined* result);

/* Leaves the federation. */
wshla_status wshla_resign_federation_execution(wshla_ambassador* rti, wshla_resign_action action);

/* Announces a synchronization point to some federates, or to all. Optional: federates. */
wshla_status wshla_register_federation_synchronization_point(wshla_ambassador* rti, const char* label, wshla_bytes tag,
    const wshla_handles* federates);

/* Reports that this federate has reached a point. */
wshla_status wshla_synchronization_point_achieved(wshla_ambassador* rti, const char* label, bool successfully);

/* Starts a save, now or at a logical time. Optional: time. */
wshla_status wshla_request_federation_save(wshla_ambassador* rti, const char* label, wshla_time time);

/* Reports that this federate has started to save its state. */
wshla_status wshla_federate_save_begun(wshla_ambassador* rti);

/* Reports that this federate has saved its state. */
wshla_status wshla_federate_save_complete(wshla_ambassador* rti);

/* Reports that this federate could not save its state. */
wshla_status wshla_federate_save_not_complete(wshla_ambassador* rti);

/* Ends the running save as failed. */
wshla_status wshla_abort_federation_save(wshla_ambassador* rti);

/* Asks for `federationSaveStatusResponse`. */
wshla_status wshla_query_federation_save_status(wshla_ambassador* rti);

/* Starts to restore a save. */
wshla_status wshla_request_federation_restore(wshla_ambassador* rti, const char* label);

/* Reports that this federate has restored its state. */
wshla_status wshla_federate_restore_complete(wshla_ambassador* rti);

/* Reports that this federate could not restore its state. */
wshla_status wshla_federate_restore_not_complete(wshla_ambassador* rti);

/* Ends the running restore as failed. */
wshla_status wshla_abort_federation_restore(wshla_ambassador* rti);

/* Asks for `federationRestoreStatusResponse`. */
wshla_status wshla_query_federation_restore_status(wshla_ambassador* rti);

/* ---- Declaration management ---- */

/* Declares attributes that this federate may own at a class. */
wshla_status wshla_publish_object_class_attributes(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_handles attributes);

/* Withdraws published attributes, or the whole class, and gives up their ownership. Optional: attributes. */
wshla_status wshla_unpublish_object_class_attributes(wshla_ambassador* rti, wshla_handle class_handle,
    const wshla_handles* attributes);

/* Declares an interaction class that this federate may send. */
wshla_status wshla_publish_interaction_class(wshla_ambassador* rti, wshla_handle class_handle);

/* Withdraws a published interaction class. */
wshla_status wshla_unpublish_interaction_class(wshla_ambassador* rti, wshla_handle class_handle);

/* Declares interactions that this federate may direct at objects of a class. */
wshla_status wshla_publish_object_class_directed_interactions(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_handles interactions);

/* Withdraws some directed interactions of a class, or all. Optional: interactions. */
wshla_status wshla_unpublish_object_class_directed_interactions(wshla_ambassador* rti, wshla_handle class_handle,
    const wshla_handles* interactions);

/* Asks for the objects of a class and these attributes' updates, at most at a named rate. Optional: rate. */
wshla_status wshla_subscribe_object_class_attributes(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_handles attributes, const char* rate, bool passive);

/* Withdraws subscribed attributes, or the whole class. Optional: attributes. */
wshla_status wshla_unsubscribe_object_class_attributes(wshla_ambassador* rti, wshla_handle class_handle,
    const wshla_handles* attributes);

/* Asks for the interactions of a class and its subclasses. */
wshla_status wshla_subscribe_interaction_class(wshla_ambassador* rti, wshla_handle class_handle, bool passive);

/* Withdraws a subscribed interaction class. */
wshla_status wshla_unsubscribe_interaction_class(wshla_ambassador* rti, wshla_handle class_handle);

/* Asks for interactions directed at objects that this federate owns a part of or, universally, at all that it knows. */
wshla_status wshla_subscribe_object_class_directed_interactions(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_handles interactions, bool universally);

/* Withdraws the subscription to some directed interactions of a class, or to all. Optional: interactions. */
wshla_status wshla_unsubscribe_object_class_directed_interactions(wshla_ambassador* rti, wshla_handle class_handle,
    const wshla_handles* interactions);

/* ---- Object management ---- */

/* Asks for the right to register an object under a name. A callback answers. */
wshla_status wshla_reserve_object_instance_name(wshla_ambassador* rti, const char* name);

/* Gives up a reserved name. */
wshla_status wshla_release_object_instance_name(wshla_ambassador* rti, const char* name);

/* Asks for several names at once. A callback answers. */
wshla_status wshla_reserve_multiple_object_instance_names(wshla_ambassador* rti, wshla_texts names);

/* Gives up several reserved names. */
wshla_status wshla_release_multiple_object_instance_names(wshla_ambassador* rti, wshla_texts names);

/* Creates an object of a published class, under a reserved name or one that the RTI picks. Optional: name. */
wshla_status wshla_register_object_instance(wshla_ambassador* rti, wshla_handle class_handle, const char* name,
    wshla_handle* result);

/* Sends new values of owned attributes. Optional: time. */
wshla_status wshla_update_attribute_values(wshla_ambassador* rti, wshla_handle object, wshla_values values,
    wshla_bytes tag, wshla_time time, wshla_handle* result);

/* Sends an interaction of a published class. Optional: time. */
wshla_status wshla_send_interaction(wshla_ambassador* rti, wshla_handle class_handle, wshla_values values,
    wshla_bytes tag, wshla_time time, wshla_handle* result);

/* Sends an interaction that is aimed at one object. Optional: time. */
wshla_status wshla_send_directed_interaction(wshla_ambassador* rti, wshla_handle class_handle, wshla_handle object,
    wshla_values values, wshla_bytes tag, wshla_time time, wshla_handle* result);

/* Deletes an object from the federation. Optional: time. */
wshla_status wshla_delete_object_instance(wshla_ambassador* rti, wshla_handle object, wshla_bytes tag, wshla_time time,
    wshla_handle* result);

/* Forgets an object, so that it can be discovered anew. */
wshla_status wshla_local_delete_object_instance(wshla_ambassador* rti, wshla_handle object);

/* Asks the owners of an object's attributes to send their values. */
wshla_status wshla_request_instance_attribute_value_update(wshla_ambassador* rti, wshla_handle object,
    wshla_handles attributes, wshla_bytes tag);

/* Asks for the values of every object of a class and its subclasses. */
wshla_status wshla_request_class_attribute_value_update(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_handles attributes, wshla_bytes tag);

/* Changes how owned attributes of one object travel. */
wshla_status wshla_request_attribute_transportation_type_change(wshla_ambassador* rti, wshla_handle object,
    wshla_handles attributes, wshla_handle transportation);

/* Changes how attributes travel that this federate comes to own later. */
wshla_status wshla_change_default_attribute_transportation_type(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_handles attributes, wshla_handle transportation);

/* Asks for `reportAttributeTransportationType`. */
wshla_status wshla_query_attribute_transportation_type(wshla_ambassador* rti, wshla_handle object,
    wshla_handle attribute);

/* Changes how this federate's interactions of a class travel. */
wshla_status wshla_request_interaction_transportation_type_change(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_handle transportation);

/* Asks for `reportInteractionTransportationType`. */
wshla_status wshla_query_interaction_transportation_type(wshla_ambassador* rti, wshla_handle federate,
    wshla_handle class_handle);

/* ---- Ownership management ---- */

/* Gives up attributes at once, with or without a taker. */
wshla_status wshla_unconditional_attribute_ownership_divestiture(wshla_ambassador* rti, wshla_handle object,
    wshla_handles attributes, wshla_bytes tag);

/* Offers attributes, and keeps them until a taker is confirmed. */
wshla_status wshla_negotiated_attribute_ownership_divestiture(wshla_ambassador* rti, wshla_handle object,
    wshla_handles attributes, wshla_bytes tag);

/* Hands offered attributes over to their taker. */
wshla_status wshla_confirm_divestiture(wshla_ambassador* rti, wshla_handle object, wshla_handles attributes,
    wshla_bytes tag);

/* Asks for attributes, and asks their owners to release them. */
wshla_status wshla_attribute_ownership_acquisition(wshla_ambassador* rti, wshla_handle object, wshla_handles attributes,
    wshla_bytes tag);

/* Takes those of the attributes that are unowned or on offer. */
wshla_status wshla_attribute_ownership_acquisition_if_available(wshla_ambassador* rti, wshla_handle object,
    wshla_handles attributes, wshla_bytes tag);

/* Refuses to release attributes. */
wshla_status wshla_attribute_ownership_release_denied(wshla_ambassador* rti, wshla_handle object,
    wshla_handles attributes, wshla_bytes tag);

/* Gives up, and returns, those of the attributes that another federate wants. */
wshla_status wshla_attribute_ownership_divestiture_if_wanted(wshla_ambassador* rti, wshla_handle object,
    wshla_handles attributes, wshla_bytes tag, wshla_handles* result);

/* Takes back an offer of attributes. */
wshla_status wshla_cancel_negotiated_attribute_ownership_divestiture(wshla_ambassador* rti, wshla_handle object,
    wshla_handles attributes);

/* Takes back a request for attributes. */
wshla_status wshla_cancel_attribute_ownership_acquisition(wshla_ambassador* rti, wshla_handle object,
    wshla_handles attributes);

/* Asks who owns attributes. Callbacks answer. */
wshla_status wshla_query_attribute_ownership(wshla_ambassador* rti, wshla_handle object, wshla_handles attributes);

/* Tells whether this federate owns an attribute. */
wshla_status wshla_is_attribute_owned_by_federate(wshla_ambassador* rti, wshla_handle object, wshla_handle attribute,
    bool* result);

/* ---- Time management ---- */

/* Lets this federate send in timestamp order, at least `lookahead` ahead of its time. */
wshla_status wshla_enable_time_regulation(wshla_ambassador* rti, wshla_time lookahead);

/* Stops this federate from holding back the time of others. */
wshla_status wshla_disable_time_regulation(wshla_ambassador* rti);

/* Lets this federate receive in timestamp order. */
wshla_status wshla_enable_time_constrained(wshla_ambassador* rti);

/* Lets this federate advance freely and receive everything as it arrives. */
wshla_status wshla_disable_time_constrained(wshla_ambassador* rti);

/* Asks to advance to a time, after every message up to and including it. */
wshla_status wshla_time_advance_request(wshla_ambassador* rti, wshla_time time);

/* Asks to advance to a time, at which more messages may still be sent and received. */
wshla_status wshla_time_advance_request_available(wshla_ambassador* rti, wshla_time time);

/* Asks to advance to the next timestamp-ordered message, or to a time if that comes first. */
wshla_status wshla_next_message_request(wshla_ambassador* rti, wshla_time time);

/* As `nextMessageRequest`, but more messages may follow at the granted time. */
wshla_status wshla_next_message_request_available(wshla_ambassador* rti, wshla_time time);

/* Takes every queued message now, and advances as far toward a time as is safe. */
wshla_status wshla_flush_queue_request(wshla_ambassador* rti, wshla_time time);

/* Lets receive-order messages reach this constrained federate between advances too. */
wshla_status wshla_enable_asynchronous_delivery(wshla_ambassador* rti);

/* Holds receive-order messages until this constrained federate advances. */
wshla_status wshla_disable_asynchronous_delivery(wshla_ambassador* rti);

/* Gives the greatest available logical time: the bound that the other regulators set. */
wshla_status wshla_query_galt(wshla_ambassador* rti, wshla_time* result);

/* Gives this federate's logical time. */
wshla_status wshla_query_logical_time(wshla_ambassador* rti, wshla_time* result);

/* Gives the least timestamp that this federate may yet receive. */
wshla_status wshla_query_lits(wshla_ambassador* rti, wshla_time* result);

/* Changes the lookahead. A smaller one phases in as time advances. */
wshla_status wshla_modify_lookahead(wshla_ambassador* rti, wshla_time lookahead);

/* Gives the lookahead now in force. */
wshla_status wshla_query_lookahead(wshla_ambassador* rti, wshla_time* result);

/* Takes back a message that was sent in timestamp order. */
wshla_status wshla_retract(wshla_ambassador* rti, wshla_handle retraction);

/* Changes the preferred order of owned attributes of one object. */
wshla_status wshla_change_attribute_order_type(wshla_ambassador* rti, wshla_handle object, wshla_handles attributes,
    wshla_order_type order);

/* Changes the preferred order of attributes that this federate comes to own later. */
wshla_status wshla_change_default_attribute_order_type(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_handles attributes, wshla_order_type order);

/* Changes the preferred order of this federate's interactions of a class. */
wshla_status wshla_change_interaction_order_type(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_order_type order);

/* ---- Data distribution management ---- */

/* Creates a region over some dimensions. Set and commit its ranges before use. */
wshla_status wshla_create_region(wshla_ambassador* rti, wshla_handles dimensions, wshla_handle* result);

/* Puts the ranges that were set into effect. */
wshla_status wshla_commit_region_modifications(wshla_ambassador* rti, wshla_handles regions);

/* Deletes a region that is not in use. */
wshla_status wshla_delete_region(wshla_ambassador* rti, wshla_handle region);

/* Creates an object whose attributes have update regions. Optional: name. */
wshla_status wshla_register_object_instance_with_regions(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_attribute_regions_list regions, const char* name, wshla_handle* result);

/* Adds update regions to attributes of an object. */
wshla_status wshla_associate_regions_for_updates(wshla_ambassador* rti, wshla_handle object,
    wshla_attribute_regions_list regions);

/* Removes update regions from attributes of an object. */
wshla_status wshla_unassociate_regions_for_updates(wshla_ambassador* rti, wshla_handle object,
    wshla_attribute_regions_list regions);

/* Subscribes to attributes whose update regions overlap these. Optional: rate. */
wshla_status wshla_subscribe_object_class_attributes_with_regions(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_attribute_regions_list regions, bool passive, const char* rate);

/* Removes regions from the subscriptions to attributes. */
wshla_status wshla_unsubscribe_object_class_attributes_with_regions(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_attribute_regions_list regions);

/* Subscribes to interactions that are sent in regions overlapping these. */
wshla_status wshla_subscribe_interaction_class_with_regions(wshla_ambassador* rti, wshla_handle class_handle,
    bool passive, wshla_handles regions);

/* Removes regions from the subscription to an interaction class. */
wshla_status wshla_unsubscribe_interaction_class_with_regions(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_handles regions);

/* Sends an interaction to the subscribers whose regions overlap these. Optional: time. */
wshla_status wshla_send_interaction_with_regions(wshla_ambassador* rti, wshla_handle class_handle, wshla_values values,
    wshla_handles regions, wshla_bytes tag, wshla_time time, wshla_handle* result);

/* Asks for the values of attributes whose update regions overlap these. */
wshla_status wshla_request_attribute_value_update_with_regions(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_attribute_regions_list regions, wshla_bytes tag);

/* ---- Support services ---- */

/* Finds a member by its name. */
wshla_status wshla_get_federate_handle(wshla_ambassador* rti, const char* name, wshla_handle* result);

/* Gives a federate's name. */
wshla_status wshla_get_federate_name(wshla_ambassador* rti, wshla_handle federate, const char** result);

/* Finds an object class by its dotted name, with or without the root, or by its last name alone. */
wshla_status wshla_get_object_class_handle(wshla_ambassador* rti, const char* name, wshla_handle* result);

/* Gives an object class's full name. */
wshla_status wshla_get_object_class_name(wshla_ambassador* rti, wshla_handle class_handle, const char** result);

/* Gives the class at which this federate knows an object. */
wshla_status wshla_get_known_object_class_handle(wshla_ambassador* rti, wshla_handle object, wshla_handle* result);

/* Finds a known object by its name. */
wshla_status wshla_get_object_instance_handle(wshla_ambassador* rti, const char* name, wshla_handle* result);

/* Gives a known object's name. */
wshla_status wshla_get_object_instance_name(wshla_ambassador* rti, wshla_handle object, const char** result);

/* Finds an attribute of a class, inherited ones included. */
wshla_status wshla_get_attribute_handle(wshla_ambassador* rti, wshla_handle class_handle, const char* name,
    wshla_handle* result);

/* Gives an attribute's name. */
wshla_status wshla_get_attribute_name(wshla_ambassador* rti, wshla_handle class_handle, wshla_handle attribute,
    const char** result);

/* Gives a named update rate in hertz. */
wshla_status wshla_get_update_rate_value(wshla_ambassador* rti, const char* rate, double* result);

/* Gives the rate in hertz to which an attribute is reduced for this federate, or 0. */
wshla_status wshla_get_update_rate_value_for_attribute(wshla_ambassador* rti, wshla_handle object,
    wshla_handle attribute, double* result);

/* Finds an interaction class by its dotted name, with or without the root, or by its last name alone. */
wshla_status wshla_get_interaction_class_handle(wshla_ambassador* rti, const char* name, wshla_handle* result);

/* Gives an interaction class's full name. */
wshla_status wshla_get_interaction_class_name(wshla_ambassador* rti, wshla_handle class_handle, const char** result);

/* Finds a parameter of a class, inherited ones included. */
wshla_status wshla_get_parameter_handle(wshla_ambassador* rti, wshla_handle class_handle, const char* name,
    wshla_handle* result);

/* Gives a parameter's name. */
wshla_status wshla_get_parameter_name(wshla_ambassador* rti, wshla_handle class_handle, wshla_handle parameter,
    const char** result);

/* Finds an order type by its name. */
wshla_status wshla_get_order_type(wshla_ambassador* rti, const char* name, wshla_order_type* result);

/* Gives an order type's name. */
wshla_status wshla_get_order_name(wshla_ambassador* rti, wshla_order_type order, const char** result);

/* Finds a transportation type by its name. */
wshla_status wshla_get_transportation_type_handle(wshla_ambassador* rti, const char* name, wshla_handle* result);

/* Gives a transportation type's name. */
wshla_status wshla_get_transportation_type_name(wshla_ambassador* rti, wshla_handle transportation,
    const char** result);

/* Gives the dimensions that regions may have for an object class. */
wshla_status wshla_get_available_dimensions_for_object_class(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_handles* result);

/* Gives the dimensions that regions may have for an interaction class. */
wshla_status wshla_get_available_dimensions_for_interaction_class(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_handles* result);

/* Finds a dimension by its name. */
wshla_status wshla_get_dimension_handle(wshla_ambassador* rti, const char* name, wshla_handle* result);

/* Gives a dimension's name. */
wshla_status wshla_get_dimension_name(wshla_ambassador* rti, wshla_handle dimension, const char** result);

/* Gives the end of a dimension's range. */
wshla_status wshla_get_dimension_upper_bound(wshla_ambassador* rti, wshla_handle dimension, uint32_t* result);

/* Gives a region's dimensions. */
wshla_status wshla_get_dimension_handle_set(wshla_ambassador* rti, wshla_handle region, wshla_handles* result);

/* Gives a region's range in one dimension. */
wshla_status wshla_get_range_bounds(wshla_ambassador* rti, wshla_handle region, wshla_handle dimension,
    wshla_range_bounds* result);

/* Sets a region's range in one dimension, to take effect at the next commit. */
wshla_status wshla_set_range_bounds(wshla_ambassador* rti, wshla_handle region, wshla_handle dimension,
    wshla_range_bounds bounds);

/* Gives a service group's point in the MOM's dimension. */
wshla_status wshla_normalize_service_group(wshla_ambassador* rti, wshla_service_group group, uint32_t* result);

/* Gives a federate's point in the MOM's dimension. */
wshla_status wshla_normalize_federate_handle(wshla_ambassador* rti, wshla_handle federate, uint32_t* result);

/* Gives an object class's point in the MOM's dimension. */
wshla_status wshla_normalize_object_class_handle(wshla_ambassador* rti, wshla_handle class_handle, uint32_t* result);

/* Gives an interaction class's point in the MOM's dimension. */
wshla_status wshla_normalize_interaction_class_handle(wshla_ambassador* rti, wshla_handle class_handle,
    uint32_t* result);

/* Gives an object's point in the MOM's dimension. */
wshla_status wshla_normalize_object_instance_handle(wshla_ambassador* rti, wshla_handle object, uint32_t* result);

/* Tells whether this federate is told when to start and stop registering objects. */
wshla_status wshla_get_object_class_relevance_advisory_switch(wshla_ambassador* rti, bool* result);

/* Sets whether this federate is told when to start and stop registering objects. */
wshla_status wshla_set_object_class_relevance_advisory_switch(wshla_ambassador* rti, bool value);

/* Tells whether this federate is told when to turn updates on and off. */
wshla_status wshla_get_attribute_relevance_advisory_switch(wshla_ambassador* rti, bool* result);

/* Sets whether this federate is told when to turn updates on and off. */
wshla_status wshla_set_attribute_relevance_advisory_switch(wshla_ambassador* rti, bool value);

/* Tells whether this federate is told when attributes enter and leave its scope. */
wshla_status wshla_get_attribute_scope_advisory_switch(wshla_ambassador* rti, bool* result);

/* Sets whether this federate is told when attributes enter and leave its scope. */
wshla_status wshla_set_attribute_scope_advisory_switch(wshla_ambassador* rti, bool value);

/* Tells whether this federate is told when to turn interactions on and off. */
wshla_status wshla_get_interaction_relevance_advisory_switch(wshla_ambassador* rti, bool* result);

/* Sets whether this federate is told when to turn interactions on and off. */
wshla_status wshla_set_interaction_relevance_advisory_switch(wshla_ambassador* rti, bool value);

/* Tells whether messages reach this federate with the regions that they were sent in. */
wshla_status wshla_get_convey_region_designator_sets_switch(wshla_ambassador* rti, bool* result);

/* Sets whether messages reach this federate with the regions that they were sent in. */
wshla_status wshla_set_convey_region_designator_sets_switch(wshla_ambassador* rti, bool value);

/* Gives the action with which the RTI resigns this federate if it is lost. */
wshla_status wshla_get_automatic_resign_directive(wshla_ambassador* rti, wshla_resign_action* result);

/* Sets the action with which the RTI resigns this federate if it is lost. */
wshla_status wshla_set_automatic_resign_directive(wshla_ambassador* rti, wshla_resign_action value);

/* Tells whether the MOM reports this federate's calls and callbacks. */
wshla_status wshla_get_service_reporting_switch(wshla_ambassador* rti, bool* result);

/* Sets whether the MOM reports this federate's calls and callbacks. */
wshla_status wshla_set_service_reporting_switch(wshla_ambassador* rti, bool value);

/* Tells whether the MOM reports this federate's exceptions. */
wshla_status wshla_get_exception_reporting_switch(wshla_ambassador* rti, bool* result);

/* Sets whether the MOM reports this federate's exceptions. */
wshla_status wshla_set_exception_reporting_switch(wshla_ambassador* rti, bool value);

/* Tells whether this federate's service reports go to a file. */
wshla_status wshla_get_send_service_reports_to_file_switch(wshla_ambassador* rti, bool* result);

/* Sets whether this federate's service reports go to a file. */
wshla_status wshla_set_send_service_reports_to_file_switch(wshla_ambassador* rti, bool value);

/* Tells whether each discovery asks the owners for values. */
wshla_status wshla_get_auto_provide_switch(wshla_ambassador* rti, bool* result);

/* Tells whether subscriptions are judged again at delivery. */
wshla_status wshla_get_delay_subscription_evaluation_switch(wshla_ambassador* rti, bool* result);

/* Tells whether advisories are judged at the known class. */
wshla_status wshla_get_advisories_use_known_class_switch(wshla_ambassador* rti, bool* result);

/* Tells whether regions may match more widely than they overlap. */
wshla_status wshla_get_allow_relaxed_ddm_switch(wshla_ambassador* rti, bool* result);

/* Tells whether a constrained federate advances while nobody regulates. */
wshla_status wshla_get_non_regulated_grant_switch(wshla_ambassador* rti, bool* result);

/* The kind of the joined federation's logical time. It needs no round trip. */
wshla_status wshla_get_time_kind(wshla_ambassador* rti, wshla_time_kind* result);

/* ---- Services that only the 2010 edition has ---- */

typedef int32_t wshla_advisory_switch;
enum {
    WSHLA_OBJECT_CLASS_RELEVANCE_ADVISORY_SWITCH = 0,
    WSHLA_ATTRIBUTE_RELEVANCE_ADVISORY_SWITCH = 1,
    WSHLA_ATTRIBUTE_SCOPE_ADVISORY_SWITCH = 2,
    WSHLA_INTERACTION_RELEVANCE_ADVISORY_SWITCH = 3
};

/* Enables or disables an advisory switch, and gives an exception if it has that value already. */
wshla_status wshla_change_advisory_switch(wshla_ambassador* rti, wshla_advisory_switch which, bool value);

wshla_status wshla_get_available_dimensions_for_class_attribute(wshla_ambassador* rti, wshla_handle class_handle,
    wshla_handle attribute, wshla_handles* result);

/* ==== Federates by names and JSON values ==== */

/* A joined federate that keeps the objects that it knows, with their latest values. It needs no ambassador.
 * Classes and objects are given by name, and values as a JSON object by attribute or parameter.
 * `options` is NULL, or a JSON object with some of the keys that the function names. docs/c.md describes the JSON. */
typedef struct wshla_federate wshla_federate;

/* Connects and joins, as in {"federation": "road", "modules": ["road.xml"], "step": 1}. */
wshla_status wshla_federate_join(const char* settings, wshla_federate** result);

/* Deletes the federate's objects, resigns, and frees the federate, whatever the status. NULL is ignored. */
wshla_status wshla_federate_close(wshla_federate* federate);

/* The objects' current values come first. Options: attributes (all by default), region. */
wshla_status wshla_federate_subscribe_objects(wshla_federate* federate, const char* class_name, const char* options);

/* Options: region. */
wshla_status wshla_federate_subscribe_interactions(wshla_federate* federate, const char* class_name,
    const char* options);

/* Without this, wshla_federate_register publishes every attribute. Options: attributes. */
wshla_status wshla_federate_publish_objects(wshla_federate* federate, const char* class_name, const char* options);

/* Creates an object. The result is its name. Options: name, region. */
wshla_status wshla_federate_register(wshla_federate* federate, const char* class_name, const char* options,
    const char** result);

/* Gives an object a region for this federate's updates, or moves it. */
wshla_status wshla_federate_place(wshla_federate* federate, const char* object, const char* region);

/* Options: time, tag. */
wshla_status wshla_federate_update(wshla_federate* federate, const char* object, const char* values,
    const char* options);

/* Options: time, tag. */
wshla_status wshla_federate_delete(wshla_federate* federate, const char* object, const char* options);

/* Sends an interaction, after publishing its class if that is needed. Options: time, tag, region. */
wshla_status wshla_federate_send(wshla_federate* federate, const char* class_name, const char* values,
    const char* options);

/* Asks for an object's attributes. The answer is an event. Options: attributes. */
wshla_status wshla_federate_acquire(wshla_federate* federate, const char* object, const char* options);

/* Gives up an object's attributes. Options: attributes. */
wshla_status wshla_federate_release(wshla_federate* federate, const char* object, const char* options);

/* One known object, or a list of them all, with the latest values. */
wshla_status wshla_federate_object(wshla_federate* federate, const char* object, const char** result);
wshla_status wshla_federate_objects(wshla_federate* federate, const char** result);

/* The result is NULL if no event comes within `seconds`. */
wshla_status wshla_federate_next_event(wshla_federate* federate, double seconds, const char** result);

/* Each gives the granted time and the events on the way: {"time": 3, "events": [...]}. The first call of
 * wshla_federate_step gives the current step, and each later one advances by the federate's step.
 * wshla_federate_advance_to_next stops at the next message's timestamp, or at the limit if that comes first. */
wshla_status wshla_federate_step(wshla_federate* federate, const char** result);
wshla_status wshla_federate_advance(wshla_federate* federate, wshla_time time, const char** result);
wshla_status wshla_federate_advance_to_next(wshla_federate* federate, wshla_time limit, const char** result);

/* Waits until at least this many federates have joined, this one included, and all have reached the point. */
wshla_status wshla_federate_synchronize(wshla_federate* federate, const char* label, uint32_t federates);

/* Asks for a save of the federation. The outcome is an event. Each federate needs the setting `saves`. */
wshla_status wshla_federate_save(wshla_federate* federate, const char* label);

/* Waits until this many federates have called it, and takes the federation back to a save. */
wshla_status wshla_federate_restore(wshla_federate* federate, const char* label, uint32_t federates);

/* The program's own state, as any JSON value. It is saved and restored with the federate. */
wshla_status wshla_federate_set_state(wshla_federate* federate, const char* state);
wshla_status wshla_federate_get_state(wshla_federate* federate, const char** result);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
