// Direct access to the number in a basic element. Most parts of most containers are numbers, and this saves two
// virtual calls and a resize of the buffer for each.
#pragma once

#include "../values/byte_order.h"

#include <RTI/encoding/DataElement.h>

#include <cstdint>
#include <cstring>

namespace WSHLA_NAMESPACE::encoding {

/// The start of every basic element's implementation.
struct Variable {
    /// Of the element's own value, or of the caller's variable.
    void* address;
};

class NumberView {
public:
    /// The view of an element that is no number.
    NumberView() = default;
    /// `member` is the address of the element's `_impl`.
    NumberView(void const* member, unsigned size, wshla::ByteOrder order)
        : member_(member), format_(size | (order == wshla::ByteOrder::little ? little : 0)) {}

    /// Also the octet boundary. It is 0 if the element is no number.
    unsigned size() const { return format_ & ~little; }

    bool has_format_of(NumberView const& other) const { return format_ == other.format_; }

    /// Looked up each time, because the caller can give the element another variable, or construct it anew in place.
    void* address() const {
        Variable const* variable = nullptr;
        std::memcpy(&variable, member_, sizeof(void*));
        return variable->address;
    }

    /// Calls `use` with a function `(void const* from, void* to)` that converts a number of this format between the
    /// machine's byte order and the encoding's, in either direction. So a loop in `use` is compiled for each format.
    template <class Use> void with_converter(Use const& use) const {
        switch (format_) {
        case 2: return use(Converter<std::uint16_t, wshla::ByteOrder::big>());
        case 4: return use(Converter<std::uint32_t, wshla::ByteOrder::big>());
        case 8: return use(Converter<std::uint64_t, wshla::ByteOrder::big>());
        case 2 | little: return use(Converter<std::uint16_t, wshla::ByteOrder::little>());
        case 4 | little: return use(Converter<std::uint32_t, wshla::ByteOrder::little>());
        case 8 | little: return use(Converter<std::uint64_t, wshla::ByteOrder::little>());
        default: return use(Converter<std::uint8_t, wshla::ByteOrder::big>());
        }
    }

private:
    template <class Bits, wshla::ByteOrder order> struct Converter {
        void operator()(void const* from, void* to) const {
            auto const bits = wshla::load<Bits, order>(from);
            std::memcpy(to, &bits, sizeof bits);
        }
    };

    static constexpr unsigned little = 16;

    void const* member_ = nullptr;
    /// The size, plus `little` for that byte order.
    unsigned format_ = 0;
};

/// A federate's subclass counts as no number, because it may encode differently.
NumberView view_number(DataElement const& element);

} // namespace WSHLA_NAMESPACE::encoding
