/* Federates by names and JSON values. The argument is an empty directory. */
#include "check.h"

#include <sys/wait.h>
#include <unistd.h>

static wshla_federate* join(const char* federation, const char* more) {
    char settings[4096];
    snprintf(settings, sizeof settings, "{\"federation\": \"%s\", \"modules\": [\"" FOM "\"], %s}", federation, more);
    wshla_federate* federate = NULL;
    OK(wshla_federate_join(settings, &federate));
    return federate;
}

/* The next event that contains these words. */
static const char* event_with(wshla_federate* federate, const char* words) {
    const char* event = NULL;
    do {
        OK(wshla_federate_next_event(federate, LONG, &event));
        CHECK(event != NULL);
    } while (!strstr(event, words));
    return event;
}

static void a_program_that_exits_without_closing_loses_no_send(void) {
    static wshla_federate* federate;
    const int sends = 100;
    const bool is_sender = fork() == 0;
    federate = join("exit", is_sender ? "\"name\": \"sender\"" : "\"name\": \"receiver\"");
    OK(wshla_federate_subscribe_interactions(federate, "Chat", NULL));
    OK(wshla_federate_synchronize(federate, "ready", 2));
    if (is_sender) {
        for (int sent = 0; sent < sends; sent++) OK(wshla_federate_send(federate, "Chat", "{}", NULL));
        exit(0);
    }
    int status = 1;
    CHECK(wait(&status) > 0 && status == 0);
    for (int received = 0; received < sends; received++) event_with(federate, "\"interaction\"");
    OK(wshla_federate_close(federate));
}

static void objects_and_interactions_arrive_as_json(void) {
    wshla_federate *owner = join("json", "\"name\": \"owner\""), *viewer = join("json", "\"name\": \"viewer\"");
    const char* json = NULL;
    OK(wshla_federate_subscribe_objects(viewer, "Car", "{\"attributes\": [\"Place\"], \"region\": {\"X\": [0, 10]}}"));
    OK(wshla_federate_subscribe_interactions(viewer, "Chat", NULL));
    OK(wshla_federate_register(owner, "Car", "{\"name\": \"r\\u00e9d \\\"1\\\"\", \"region\": {\"X\": [5, 6]}}",
                               &json));
    const char* car = "r\xC3\xA9"
                      "d \"1\"";
    EQUAL(json, car);
    EQUAL(event_with(viewer, "discovered"), "{\"type\":\"discovered\",\"object\":\"r\xC3\xA9"
                                            "d \\\"1\\\"\",\"class\":\"Car\"}");

    OK(wshla_federate_update(owner, car, "{\"Place\": {\"Lane\": 2, \"Metres\": -7}}", "{\"tag\": \"first\"}"));
    CHECK(strstr(event_with(viewer, "updated"),
                 "\"values\":{\"Place\":{\"Lane\":2,\"Metres\":-7}},\"time\":null,\"tag\":\"first\"}"));
    OK(wshla_federate_object(viewer, car, &json));
    CHECK(strstr(json, "\"isLocal\":false,\"inScope\":true,\"time\":null,\"values\":{\"Place\":{\"Lane\":2,"));

    OK(wshla_federate_send(owner, "Chat", "{\"Count\": 9007199254740993}", "{\"tag\": {\"$base64\": \"/wA=\"}}"));
    EQUAL(event_with(viewer, "interaction"),
          "{\"type\":\"interaction\",\"class\":\"Chat\",\"target\":null,\"values\":{\"Count\":\"9007199254740993\"},"
          "\"time\":null,\"tag\":{\"$base64\":\"/wA=\"}}");

    OK(wshla_federate_acquire(viewer, car, "{\"attributes\": [\"Cargo\"]}"));
    CHECK(strstr(event_with(owner, "ownership"), "\"change\":\"Wanted\""));
    OK(wshla_federate_release(owner, car, "{\"attributes\": [\"Cargo\"]}"));
    CHECK(strstr(event_with(viewer, "\"change\":\"Acquired\""), "\"attributes\":[\"Cargo\"]"));

    OK(wshla_federate_place(owner, car, "{\"X\": [50, 51]}"));
    CHECK(strstr(event_with(viewer, "scope"), "\"inScope\":false"));
    OK(wshla_federate_delete(owner, car, ""));
    event_with(viewer, "removed");
    OK(wshla_federate_objects(viewer, &json));
    EQUAL(json, "[]");
    OK(wshla_federate_close(owner));
    OK(wshla_federate_close(viewer));
}

static void a_restore_brings_back_the_time_and_the_state(const char* directory) {
    char more[2048];
    snprintf(more, sizeof more,
             "\"name\": \"one\", \"step\": 2, \"timeImplementation\": \"HLAinteger64Time\", \"saves\": \"%s\"",
             directory);
    wshla_federate* federate = join("steps", more);
    const char* json = NULL;
    OK(wshla_federate_synchronize(federate, "start", 1));
    OK(wshla_federate_step(federate, &json));
    EQUAL(json, "{\"time\":0,\"events\":[]}");
    OK(wshla_federate_set_state(federate, "{\"fuel\": 18446744073709551617}"));
    OK(wshla_federate_save(federate, "early"));
    OK(wshla_federate_step(federate, &json));
    CHECK(strstr(json, "{\"time\":2,") && strstr(json, "\"callback\":\"federationSaved\""));

    OK(wshla_federate_set_state(federate, "0"));
    OK(wshla_federate_advance(federate, (wshla_time){WSHLA_INTEGER64_TIME, 0, 9}, &json));
    EQUAL(json, "{\"time\":9,\"events\":[]}");
    OK(wshla_federate_advance_to_next(federate, (wshla_time){WSHLA_FLOAT64_TIME, 11, 0}, &json));
    EQUAL(json, "{\"time\":11,\"events\":[]}");

    OK(wshla_federate_restore(federate, "early", 1));
    OK(wshla_federate_get_state(federate, &json));
    EQUAL(json, "{\"fuel\": 18446744073709551617}");
    OK(wshla_federate_step(federate, &json));
    CHECK(strstr(json, "{\"time\":2,"));
    OK(wshla_federate_close(federate));
}

static void bad_json_is_refused_with_its_cause(void) {
    wshla_federate* federate = NULL;
    REFUSED(wshla_federate_join("{\"federaton\": \"x\"}", &federate), WSHLA_COULD_NOT_ENCODE, "`federaton`");
    REFUSED(wshla_federate_join("{\"federation\": \"x\", \"modules\": [\"no.xml\"]}", &federate),
            WSHLA_COULD_NOT_OPEN_FOM, "no.xml");
    REFUSED(wshla_federate_objects(federate, NULL), WSHLA_RTI_INTERNAL_ERROR, "the federate is NULL");
    OK(wshla_federate_close(federate));

    federate = join("bad", "\"name\": \"one\"");
    REFUSED(wshla_federate_send(federate, "Chat", "{\"Text\": ", NULL), WSHLA_COULD_NOT_ENCODE, "values: ");
    REFUSED(wshla_federate_send(federate, "Chat", "{\"Txet\": \"a\"}", NULL), WSHLA_NAME_NOT_FOUND, "\"Text\"");
    REFUSED(wshla_federate_send(federate, "Chat", "{}", "{\"name\": 1}"), WSHLA_COULD_NOT_ENCODE, "not \"name\"");
    REFUSED(wshla_federate_send(federate, "Chat", "{}", "{\"time\": []}"), WSHLA_COULD_NOT_ENCODE, "no logical time");
    REFUSED(wshla_federate_update(federate, "ghost", "{}", NULL), WSHLA_OBJECT_INSTANCE_NOT_KNOWN, "\"ghost\"");
    REFUSED(wshla_federate_step(federate, NULL), WSHLA_TIME_REGULATION_IS_NOT_ENABLED, "join with a step");
    OK(wshla_federate_close(federate));
}

int main(int count, char** arguments) {
    CHECK(count == 2);
    a_program_that_exits_without_closing_loses_no_send();
    objects_and_interactions_arrive_as_json();
    a_restore_brings_back_the_time_and_the_state(arguments[1]);
    bad_json_is_refused_with_its_cause();
    return 0;
}
