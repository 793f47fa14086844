/* Assertions, and what the tests share. WSHLA_URL names the server, and the working directory is the repository's. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wshla.h>

#define FOM "crates/server/tests/server/fom.xml"
/* No test waits this many seconds unless it is failing. */
#define LONG 60.0

static inline void check_at(bool holds, const char* text, const char* file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nThe last error was: %s\n", file, line, text, wshla_error_message());
        exit(1);
    }
}

static inline void equal_at(const char* found, const char* wanted, const char* file, int line) {
    check_at(found && strcmp(found, wanted) == 0, found ? found : "NULL", file, line);
}

#define CHECK(condition) check_at(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == WSHLA_OK)
#define EQUAL(found, wanted) equal_at(found, wanted, __FILE__, __LINE__)
/* The call gives this status, with a message that contains the words. */
#define REFUSED(call, status, words) CHECK((call) == (status) && strstr(wshla_error_message(), words))
