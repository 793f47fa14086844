// Turns the C library's statuses into exceptions.
#pragma once

#include <wshla.h>

namespace WSHLA_NAMESPACE {

/// Throws the exception of the call that has just failed on this thread.
[[noreturn]] void throw_status(wshla_status status);

inline void check(wshla_status status) {
    if (status != WSHLA_OK) throw_status(status);
}

} // namespace WSHLA_NAMESPACE
