// Converts between a vendor's handles and the C library's numbers, by way of their encodings.
#pragma once

#include "lists.h"

#include <RTI/Handle.h>
#include <RTI/RTIambassador.h>
#include <wshla.h>

#include <type_traits>
#include <unordered_map>

namespace rti1516e {

/// Starts a membership. The federate's own handle shows how the RTI encodes handles.
void start_handles(RTIambassador& rti, FederateHandle const& own);

/// Null until then.
RTIambassador* decoder();

wshla_handle number_of(VariableLengthData const& encoded);
VariableLengthData encoding_of(wshla_handle number);

/// Keeps each handle that the RTI has issued, since not every RTI can decode its own.
template <class Handle, Handle (RTIambassador::*decode)(VariableLengthData const&) const> struct IssuedHandles {
    static inline std::unordered_map<wshla_handle, Handle> issued;

    static wshla_handle number(Handle const& handle) {
        if (!handle.isValid()) return 0;
        wshla_handle const number = number_of(handle.encode());
        // Nothing tells when a retraction handle is no longer needed.
        if (!std::is_same_v<Handle, MessageRetractionHandle>) issued.try_emplace(number, handle);
        return number;
    }

    /// Bytes that are no handle give the invalid handle, which the service then refuses with its own exception.
    static Handle make(wshla_handle number) {
        if (auto const found = issued.find(number); found != issued.end()) return found->second;
        if (number == 0 || decoder() == nullptr) return {};
        try {
            Handle const decoded = (decoder()->*decode)(encoding_of(number));
            // A decoder may ignore bytes, and so give another's handle.
            return decoded.isValid() && number_of(decoded.encode()) == number ? decoded : Handle();
        } catch (Exception const&) {
            return {};
        }
    }
};

/// Has `make(number)` and `number(handle)` for each class of handle, and no members for other types.
template <class Handle> struct HandleAccess {};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WSHLA_DEFINE_ACCESS(Name)                                                                                      \
    template <> struct HandleAccess<Name> : IssuedHandles<Name, &RTIambassador::decode##Name> {};
WSHLA_HANDLES(WSHLA_DEFINE_ACCESS)
// NOLINTEND(bugprone-macro-parentheses)

} // namespace rti1516e
