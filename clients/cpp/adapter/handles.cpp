#include "handles.h"

#include "values/byte_order.h"

#include <cstdint>
#include <string>

namespace rti1516e {

namespace {

constexpr size_t count_bytes = 4;

RTIambassador* joined_rti = nullptr;

/// Whether the RTI puts a count in front of a handle's bytes, as the MOM and the C library do. The standard asks for
/// that, but OpenRTI, Portico and CERTI give the bytes alone.
bool has_counts = false;

} // namespace

void start_handles(RTIambassador& rti, FederateHandle const& own) {
    joined_rti = &rti;
    VariableLengthData const encoded = own.encode();
    size_t const size = encoded.size();
    has_counts = size > count_bytes && wshla::load<std::uint32_t>(encoded.data()) == size - count_bytes;
#define FORGET(Name) HandleAccess<Name>::issued.clear();
    WSHLA_HANDLES(FORGET)
}

RTIambassador* decoder() { return joined_rti; }

wshla_handle number_of(VariableLengthData const& encoded) {
    std::string counted(has_counts ? 0 : count_bytes, 0);
    if (!has_counts) wshla::store(static_cast<std::uint32_t>(encoded.size()), counted.data());
    counted.append(static_cast<char const*>(encoded.data()), encoded.size());
    // It stays invalid if the bytes are no handle.
    wshla_handle number = 0;
    wshla_handle_decode({counted.data(), counted.size()}, &number);
    return number;
}

VariableLengthData encoding_of(wshla_handle number) {
    wshla_bytes const counted = wshla_handle_encode(number);
    size_t const start = has_counts ? 0 : count_bytes;
    return {static_cast<char const*>(counted.data) + start, counted.size - start};
}

} // namespace rti1516e
