// The encodings of numbers, characters and strings. A format has a `Value`, a `boundary`, and the functions `length`,
// `write` and `read`. `length` refuses a value that has no encoding, and `read` changes nothing if it fails.
#pragma once

#include "bytes.h"

#include <string>

namespace WSHLA_NAMESPACE::encoding {

using wshla::ByteOrder;

/// A value that is encoded as the number `Stored`.
template <class Type, ByteOrder order, class Stored = Type> struct Number {
    using Value = Type;
    static constexpr unsigned boundary = sizeof(Stored);
    static constexpr ByteOrder byte_order = order;

    static size_t length(Value /*value*/) { return sizeof(Stored); }
    static void write(Value value, Octet* bytes) { wshla::store<order>(static_cast<Stored>(value), bytes); }
    static void read(Reader& reader, Value& value) {
        value = static_cast<Value>(wshla::load<Stored, order>(reader.take(sizeof(Stored))));
    }
};

/// Every number but 0 is read as true, as other RTIs' encoders do.
using Boolean = Number<bool, ByteOrder::big, Integer32>;

struct UnicodeChar : Number<wchar_t, ByteOrder::big, char16_t> {
    static size_t length(Value value) {
        if (static_cast<char32_t>(value) > 0xFFFF)
            fail("HLAunicodeChar", "has 16 bits, and cannot hold the character {}", static_cast<char32_t>(value));
        return boundary;
    }
};

template <ByteOrder order> struct Pair {
    using Value = OctetPair;
    static constexpr unsigned boundary = 2;
    static constexpr size_t first = order == ByteOrder::big ? 0 : 1;

    static size_t length(Value /*value*/) { return 2; }
    static void write(Value value, Octet* bytes) {
        bytes[first] = value.first;
        bytes[1 - first] = value.second;
    }
    static void read(Reader& reader, Value& value) {
        Octet const* bytes = reader.take(2);
        value = {bytes[first], bytes[1 - first]};
    }
};

struct AsciiString {
    using Value = std::string;
    static constexpr unsigned boundary = count_size;

    static size_t length(Value const& value) { return size_t{count_size} + to_count("HLAASCIIstring", value.size()); }
    static void write(Value const& value, Octet* bytes) {
        wshla::store(static_cast<Integer32>(value.size()), bytes);
        value.copy(bytes + count_size, value.size());
    }
    static void read(Reader& reader, Value& value) {
        size_t const count = reader.count();
        value.assign(reader.take(count), count);
    }
};

/// UTF-16. Half of a surrogate pair passes unchanged in both directions, as it does through other RTIs' encoders, so
/// the standard library's conversion does not serve.
struct UnicodeString {
    using Value = std::wstring;
    static constexpr unsigned boundary = count_size;

    static size_t length(Value const& value);
    static void write(Value const& value, Octet* bytes);
    static void read(Reader& reader, Value& value);

    /// Replaces each surrogate pair with its character.
    static void join_pairs(Value& value);
};

} // namespace WSHLA_NAMESPACE::encoding
