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

/// The C library would keep a long handle for ever, and there is a retraction handle for each message. So a long one
/// gets a short number in its place, which stays valid for the next million.
wshla_handle number_of_retraction(VariableLengthData const& encoded);
VariableLengthData encoding_of_retraction(wshla_handle number);

/// Keeps each handle that the RTI has issued, since not every RTI can decode its own.
template <class Handle, Handle (RTIambassador::*decode)(VariableLengthData const&) const> struct IssuedHandles {
    static inline std::unordered_map<wshla_handle, Handle> issued;

    static constexpr bool is_retraction = std::is_same_v<Handle, MessageRetractionHandle>;
    static constexpr auto to_number = is_retraction ? number_of_retraction : number_of;
    static constexpr auto to_encoding = is_retraction ? encoding_of_retraction : encoding_of;

    static wshla_handle number(Handle const& handle) {
        if (!handle.isValid()) return 0;
        wshla_handle const number = to_number(handle.encode());
        if (!is_retraction) issued.try_emplace(number, handle);
        return number;
    }

    /// Bytes that are no handle give the invalid handle, which the service then refuses with its own exception.
    static Handle make(wshla_handle number) {
        if (auto const found = issued.find(number); found != issued.end()) return found->second;
        if (number == 0 || decoder() == nullptr) return {};
        try {
            Handle const decoded = (decoder()->*decode)(to_encoding(number));
            // A decoder may ignore bytes, and so give another's handle.
            return decoded.isValid() && to_number(decoded.encode()) == number ? decoded : Handle();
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
