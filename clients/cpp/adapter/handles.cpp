#include "handles.h"

#include "values/byte_order.h"

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

namespace rti1516e {

namespace {

constexpr size_t count_bytes = 4;

RTIambassador* joined_rti = nullptr;

/// Whether the RTI puts a count in front of a handle's bytes, as the MOM and the C library do. The standard asks for
/// that, but OpenRTI, Portico and CERTI give the bytes alone.
bool has_counts = false;

constexpr size_t kept_retractions = 1'000'000;
/// The number of a handle of seven bytes, without those.
constexpr wshla_handle seven_bytes = wshla_handle{7} << 56;

/// The encodings of the latest long retraction handles, the number of the first of them, and the number of each.
std::deque<std::string> retractions;
wshla_handle first_retraction = seven_bytes + 1;
std::unordered_map<std::string_view, wshla_handle> retraction_numbers;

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

wshla_handle number_of_retraction(VariableLengthData const& encoded) {
    std::string_view const bytes(static_cast<char const*>(encoded.data()), encoded.size());
    std::string_view const own = bytes.substr(has_counts && bytes.size() >= count_bytes ? count_bytes : 0);
    if (own.size() < 7 || (own.size() == 8 && own[0] == 0)) return number_of(encoded);
    if (auto const found = retraction_numbers.find(bytes); found != retraction_numbers.end()) return found->second;
    if (retractions.size() == kept_retractions) {
        retraction_numbers.erase(retractions.front());
        retractions.pop_front();
        ++first_retraction;
    }
    wshla_handle const number = first_retraction + retractions.size();
    retraction_numbers.emplace(retractions.emplace_back(bytes), number);
    return number;
}

VariableLengthData encoding_of_retraction(wshla_handle number) {
    if (number - first_retraction >= retractions.size()) return encoding_of(number);
    std::string const& bytes = retractions[number - first_retraction];
    return {bytes.data(), bytes.size()};
}

} // namespace rti1516e
