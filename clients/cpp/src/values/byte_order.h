// Numbers as bytes in a given order. Compilers turn these loops into one load or store and a byte swap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace wshla {

enum class ByteOrder : std::uint8_t { big, little };

/// The unsigned integer with the size of `Number`.
template <class Number>
using Bits =
    std::conditional_t<sizeof(Number) <= 2, std::conditional_t<sizeof(Number) == 1, std::uint8_t, std::uint16_t>,
                       std::conditional_t<sizeof(Number) == 4, std::uint32_t, std::uint64_t>>;

template <class To, class From> To bit_cast(From from) {
    static_assert(sizeof(To) == sizeof(From)); // NOLINT(bugprone-sizeof-expression)
    To to;
    std::memcpy(&to, &from, sizeof(To)); // NOLINT(bugprone-sizeof-expression)
    return to;
}

template <ByteOrder order = ByteOrder::big, class Number> void store(Number number, void* bytes) {
    auto const bits = bit_cast<Bits<Number>>(number);
#pragma GCC unroll 8
    for (size_t index = 0; index < sizeof(Number); ++index) {
        size_t const place = order == ByteOrder::big ? sizeof(Number) - 1 - index : index;
        static_cast<std::uint8_t*>(bytes)[index] = static_cast<std::uint8_t>(bits >> (8 * place));
    }
}

template <class Number, ByteOrder order = ByteOrder::big> Number load(void const* bytes) {
    std::uint64_t bits = 0;
#pragma GCC unroll 8
    for (size_t index = 0; index < sizeof(Number); ++index) {
        size_t const place = order == ByteOrder::big ? sizeof(Number) - 1 - index : index;
        bits |= std::uint64_t{static_cast<std::uint8_t const*>(bytes)[index]} << (8 * place);
    }
    return bit_cast<Number>(static_cast<Bits<Number>>(bits));
}

} // namespace wshla
