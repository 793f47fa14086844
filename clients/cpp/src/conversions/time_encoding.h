// The encodings of HLAfloat64Time and HLAinteger64Time, which their intervals share.
#pragma once

#include "values/byte_order.h"

#include <wshla.h>

#include <array>

namespace WSHLA_NAMESPACE {

using EncodedTime = std::array<unsigned char, 8>;

inline EncodedTime encode_time(wshla_time const& value) {
    EncodedTime bytes{};
    wshla::store(value.kind == WSHLA_FLOAT64_TIME ? wshla::bit_cast<std::int64_t>(value.real) : value.whole,
                 bytes.data());
    return bytes;
}

inline wshla_time decode_time(wshla_time_kind kind, void const* bytes) {
    if (kind == WSHLA_FLOAT64_TIME) return {kind, wshla::load<double>(bytes), 0};
    return {kind, 0, wshla::load<std::int64_t>(bytes)};
}

} // namespace WSHLA_NAMESPACE
