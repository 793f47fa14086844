#include "element.h"

#include <functional>
#include <string_view>

namespace WSHLA_NAMESPACE {

DataElement::~DataElement() = default;

bool DataElement::isSameTypeAs(DataElement const& other) const { return typeid(other) == typeid(*this); }

Integer64 DataElement::hash() const {
    VariableLengthData const encoded = encode();
    std::string_view const bytes(static_cast<char const*>(encoded.data()), encoded.size());
    return static_cast<Integer64>(std::hash<std::string_view>()(bytes));
}

void encoding::encode_through_buffer(DataElement const& element, VariableLengthData& encoded) {
    Buffer buffer;
    // Most values fit, and growing for the others costs less than measuring them first.
    buffer.reserve(1024);
    element.encodeInto(buffer);
    encoded.setData(buffer.data(), buffer.size());
}

void encoding::decode_through_buffer(DataElement& element, VariableLengthData const& encoded) {
    auto const* bytes = static_cast<Octet const*>(encoded.data());
    element.decodeFrom(Buffer(bytes, bytes + encoded.size()), 0);
}

} // namespace WSHLA_NAMESPACE
