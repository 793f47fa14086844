/* The standard services. The C++ tests reach every service and callback through this library, so these tests cover
 * what C++ cannot give it, and what C++ does not use. */
#include "check.h"

static const wshla_bytes no_tag = {NULL, 0};
static const wshla_time no_time = {WSHLA_NO_TIME, 0, 0};

static wshla_ambassador* joined(wshla_handler handler, void* context) {
    const char* module = FOM;
    wshla_ambassador* rti = wshla_ambassador_new(WSHLA_EDITION_2025);
    if (handler) OK(wshla_set_handler(rti, WSHLA_EVOKED, handler, context));
    OK(wshla_connect(rti, NULL, NULL, NULL));
    wshla_create_federation_execution(rti, "services", (wshla_texts){&module, 1}, NULL, "HLAinteger64Time");
    wshla_joined result;
    OK(wshla_join_federation_execution(rti, NULL, "test", "services", (wshla_texts){NULL, 0}, &result));
    CHECK(result.federate != 0 && result.time_type == WSHLA_INTEGER64_TIME);
    return rti;
}

static void leave(wshla_ambassador* rti) {
    OK(wshla_resign_federation_execution(rti, WSHLA_RESIGN_ACTION_CANCEL_THEN_DELETE_THEN_DIVEST));
    OK(wshla_disconnect(rti));
    wshla_ambassador_free(rti);
}

static const wshla_callback* take(wshla_ambassador* rti, wshla_callback_kind kind) {
    const wshla_callback* callback = NULL;
    do {
        OK(wshla_next_callback(rti, LONG, &callback));
        CHECK(callback != NULL);
    } while (callback->kind != kind);
    return callback;
}

static void bad_arguments_are_refused_by_name(void) {
    CHECK(wshla_ambassador_new(2000) == NULL);
    wshla_ambassador_free(NULL);
    REFUSED(wshla_disconnect(NULL), WSHLA_RTI_INTERNAL_ERROR, "the ambassador is NULL");

    wshla_ambassador* rti = joined(NULL, NULL);
    wshla_handle handle = 7;
    REFUSED(wshla_get_object_class_handle(rti, NULL, &handle), WSHLA_RTI_INTERNAL_ERROR, "name: the text is NULL");
    REFUSED(wshla_get_object_class_handle(rti, "Caf\xE9", &handle), WSHLA_RTI_INTERNAL_ERROR, "not UTF-8");
    REFUSED(wshla_get_object_class_handle(rti, "Cat", &handle), WSHLA_NAME_NOT_FOUND, "did you mean \"Car\"");
    CHECK(handle == 7);
    REFUSED(wshla_get_object_class_name(rti, handle, NULL), WSHLA_INVALID_OBJECT_CLASS_HANDLE, "");
    REFUSED(wshla_commit_region_modifications(rti, (wshla_handles){NULL, 2}), WSHLA_RTI_INTERNAL_ERROR, "regions: ");
    REFUSED(wshla_reserve_multiple_object_instance_names(rti, (wshla_texts){(const char*[]){"a"}, (size_t)-1}),
            WSHLA_RTI_INTERNAL_ERROR, "too large");
    REFUSED(wshla_resign_federation_execution(rti, -1), WSHLA_INVALID_RESIGN_ACTION, "-1 is no ResignAction");
    REFUSED(wshla_time_advance_request(rti, no_time), WSHLA_INVALID_LOGICAL_TIME, "WSHLA_NO_TIME");
    REFUSED(wshla_enable_time_regulation(rti, (wshla_time){9, 1, 1}), WSHLA_INVALID_LOOKAHEAD, "9 is no");
    REFUSED(wshla_evoke_callback(rti, 0, NULL), WSHLA_RTI_INTERNAL_ERROR, "wshla_set_handler");
    REFUSED(wshla_handle_decode((wshla_bytes){"ab", 2}, &handle), WSHLA_COULD_NOT_DECODE, "2 bytes");
    leave(rti);
}

static void statuses_and_callbacks_have_their_names(void) {
    EQUAL(wshla_exception_name(WSHLA_COULD_NOT_OPEN_FOM, WSHLA_EDITION_2010), "CouldNotOpenFDD");
    EQUAL(wshla_exception_name(WSHLA_COULD_NOT_OPEN_FOM, WSHLA_EDITION_2025), "CouldNotOpenFOM");
    EQUAL(wshla_exception_name(WSHLA_UNSUPPORTED_CALLBACK_MODEL, WSHLA_EDITION_2025), "UnsupportedCallbackModel");
    CHECK(!wshla_exception_name(WSHLA_OK, WSHLA_EDITION_2025) && !wshla_exception_name(-1, WSHLA_EDITION_2025));
    EQUAL(wshla_callback_name(WSHLA_REQUEST_RETRACTION), "requestRetraction");
    CHECK(!wshla_callback_name(WSHLA_REQUEST_RETRACTION + 1) && !wshla_callback_name(-1));
}

static void callbacks_can_be_taken_without_a_handler(void) {
    wshla_ambassador *sender = joined(NULL, NULL), *receiver = joined(NULL, NULL);
    wshla_handle chat = 0, text = 0, retraction = 0;
    OK(wshla_get_interaction_class_handle(sender, "Chat", &chat));
    OK(wshla_get_parameter_handle(sender, chat, "Text", &text));
    OK(wshla_subscribe_interaction_class(receiver, chat, false));
    OK(wshla_publish_interaction_class(sender, chat));
    OK(wshla_enable_time_regulation(sender, (wshla_time){WSHLA_INTEGER64_TIME, 0, 1}));
    take(sender, WSHLA_TIME_REGULATION_ENABLED);
    const wshla_value value = {text, "hello", 5};
    const wshla_time time = {WSHLA_INTEGER64_TIME, 0, INT64_MAX - 1};
    OK(wshla_send_interaction(sender, chat, (wshla_values){&value, 1}, (wshla_bytes){"t", 1}, time, &retraction));

    const wshla_receive_interaction_arguments* got = &take(receiver, WSHLA_RECEIVE_INTERACTION)->as.receive_interaction;
    /* Another call leaves the callback as it is. */
    const char* name = NULL;
    OK(wshla_get_interaction_class_name(receiver, got->class_handle, &name));
    EQUAL(name, "HLAinteractionRoot.Chat");
    CHECK(got->values.count == 1 && got->values.items[0].handle == text && got->values.items[0].size == 5);
    CHECK(memcmp(got->values.items[0].data, "hello", 5) == 0 && got->tag.size == 1 && *(char*)got->tag.data == 't');
    CHECK(got->transportation == WSHLA_RELIABLE && got->regions == NULL && got->time.whole == time.whole);
    CHECK(got->sent_order == WSHLA_ORDER_TYPE_TIME_STAMP && got->received_order == WSHLA_ORDER_TYPE_RECEIVE);
    CHECK(got->retraction == retraction && retraction != 0);

    wshla_handle decoded = 0;
    OK(wshla_handle_decode(wshla_handle_encode(retraction), &decoded));
    CHECK(decoded == retraction);
    const wshla_callback* none = &(wshla_callback){0};
    OK(wshla_next_callback(receiver, 0, &none));
    CHECK(none == NULL);
    leave(sender);
    leave(receiver);
}

static void stop_then_free(const wshla_callback* callback, void* context) {
    wshla_ambassador** rti = context;
    REFUSED(wshla_disconnect(*rti), WSHLA_CALL_NOT_ALLOWED_FROM_WITHIN_CALLBACK, "disconnect");
    if (strcmp(callback->as.announce_synchronization_point.label, "stop") == 0) {
        wshla_stop_evoking(*rti);
    } else {
        wshla_ambassador_free(*rti);
        *rti = NULL;
    }
}

static void a_handler_may_stop_the_evoke_or_free_its_ambassador(void) {
    wshla_ambassador* rti = NULL;
    rti = joined(stop_then_free, &rti);
    wshla_ambassador* other = joined(NULL, NULL);
    OK(wshla_register_federation_synchronization_point(other, "stop", no_tag, NULL));
    OK(wshla_register_federation_synchronization_point(other, "free", no_tag, NULL));
    OK(wshla_evoke_multiple_callbacks(rti, LONG, LONG, NULL));
    CHECK(rti != NULL);
    OK(wshla_evoke_multiple_callbacks(rti, LONG, LONG, NULL));
    CHECK(rti == NULL);
    leave(other);
}

int main(void) {
    bad_arguments_are_refused_by_name();
    statuses_and_callbacks_have_their_names();
    callbacks_can_be_taken_without_a_handler();
    a_handler_may_stop_the_evoke_or_free_its_ambassador();
    return 0;
}
