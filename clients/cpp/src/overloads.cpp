// A default body cannot tell whether the library called it or an override did, so it cannot pass a callback on without
// repeating some. The library compares the federate's vtable with NullFederateAmbassador's instead.
#include "overloads.h"

#include <RTI/NullFederateAmbassador.h>

#include <cstring>

#ifndef __GXX_ABI_VERSION
#error "This file reads vtables as the Itanium C++ ABI lays them out, which GCC and Clang follow."
#endif

namespace WSHLA_NAMESPACE {

namespace {

using Methods = void const* const*;

/// The vtable's entries after the two of the destructor.
Methods methods_of(FederateAmbassador const& federate) {
    Methods vtable = nullptr;
    std::memcpy(&vtable, static_cast<void const*>(&federate), sizeof vtable);
    return vtable + 2;
}

} // namespace

int choose_overload(FederateAmbassador const& federate, int first, int count, int exact) {
    static Methods const defaults = methods_of(NullFederateAmbassador());
    auto const is_overridden = [&, own = methods_of(federate)](int overload) {
        return own[first + overload] != defaults[first + overload];
    };
    for (int overload = exact; overload < count; ++overload) {
        if (is_overridden(overload)) return overload;
    }
    for (int overload = exact - 1; overload >= 0; --overload) {
        if (is_overridden(overload)) return overload;
    }
    return exact;
}

} // namespace WSHLA_NAMESPACE
