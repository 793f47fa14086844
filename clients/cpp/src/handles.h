// A handle's one pointer holds the C library's number for it, so a handle owns no memory.
#pragma once

#include "lists.h"

#include <RTI/Handle.h>
#include <wshla.h>

namespace WSHLA_NAMESPACE {

static_assert(sizeof(void*) == sizeof(wshla_handle), "the C++ libraries need 64-bit pointers");

/// Has `make(number)` and `number(handle)` for each class of handle, and no members for other types.
template <class Handle> struct HandleAccess {};

// NOLINTBEGIN(performance-no-int-to-ptr,bugprone-macro-parentheses)
#define WSHLA_DEFINE_ACCESS(Name)                                                                                      \
    class Name##Friend {                                                                                               \
    public:                                                                                                            \
        static Name make(wshla_handle number) { return Name(reinterpret_cast<Name##Implementation*>(number)); }        \
        static wshla_handle number(Name const& handle) { return reinterpret_cast<wshla_handle>(handle._impl); }        \
    };                                                                                                                 \
    template <> struct HandleAccess<Name> : Name##Friend {};
WSHLA_HANDLES(WSHLA_DEFINE_ACCESS)
// NOLINTEND(performance-no-int-to-ptr,bugprone-macro-parentheses)

/// Throws CouldNotDecode.
wshla_handle decode_handle(VariableLengthData const& encoded);

} // namespace WSHLA_NAMESPACE
