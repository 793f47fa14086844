// What the tests of values share.
#pragma once

#include <RTI/encoding/BasicDataElements.h>
#include <RTI/encoding/HLAfixedArray.h>
#include <RTI/encoding/HLAfixedRecord.h>
#include <RTI/encoding/HLAopaqueData.h>
#include <RTI/encoding/HLAvariableArray.h>
#include <RTI/encoding/HLAvariantRecord.h>
#if WSHLA_EDITION == 2025
#include <RTI/encoding/HLAextendableVariantRecord.h>
#endif

#include "../api/harness.h"

#include <algorithm>
#include <string>
#include <vector>

/// Spaces are ignored.
inline std::vector<Octet> octets(std::string digits) {
    digits.erase(std::remove(digits.begin(), digits.end(), ' '), digits.end());
    std::vector<Octet> result;
    for (size_t index = 0; index < digits.size(); index += 2)
        result.push_back(static_cast<Octet>(std::stoi(digits.substr(index, 2), nullptr, 16)));
    return result;
}

inline std::vector<Octet> octets(VariableLengthData const& data) {
    auto const* start = static_cast<Octet const*>(data.data());
    return {start, start + data.size()};
}

inline VariableLengthData from_hex(std::string const& digits) {
    std::vector<Octet> const all = octets(digits);
    return {all.data(), all.size()};
}

#define EXPECT_BYTES(element, digits) EXPECT_EQ(octets((element).encode()), octets(digits))
#define EXPECT_REFUSED(call, message) EXPECT_EQ(refusal<EncoderException>([&] { call; }), message)

template <class Class> Class const& as(DataElement const& element) { return dynamic_cast<Class const&>(element); }
