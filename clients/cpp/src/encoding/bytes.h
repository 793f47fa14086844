// Padding, counts and bounds checks for the bytes of an encoding.
#pragma once

#include "../values/byte_order.h"

#include <RTI/encoding/EncodingExceptions.h>

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

namespace WSHLA_NAMESPACE::encoding {

using Buffer = std::vector<Octet>;

/// The size and the octet boundary of a count or a length.
constexpr unsigned count_size = 4;
/// No type has a larger octet boundary, so a position that is a multiple of this needs no padding.
constexpr unsigned largest_boundary = 8;

/// Throws an EncoderException that says `type` and then `fault`, in which each `{}` stands for one of the numbers.
[[noreturn, gnu::cold]] void fail(char const* type, char const* fault, size_t first = 0, size_t second = 0,
                                  size_t third = 0);

constexpr size_t round_up(size_t position, size_t boundary) { return (position + boundary - 1) & ~(boundary - 1); }

inline void pad(Buffer& buffer, unsigned boundary) {
    while ((buffer.size() & (boundary - 1)) != 0) buffer.push_back(0);
}

/// Pads the buffer, adds `size` bytes, and returns them for the caller to fill.
inline Octet* extend(Buffer& buffer, unsigned boundary, size_t size) {
    size_t const start = round_up(buffer.size(), boundary);
    buffer.resize(start + size);
    return buffer.data() + start;
}

/// Checks that a count fits its encoding.
inline Integer32 to_count(char const* type, size_t count) {
    if (count > std::numeric_limits<Integer32>::max()) fail(type, "cannot encode the length {}", count);
    return static_cast<Integer32>(count);
}

/// A position in the bytes that an element of the type `type` decodes.
class Reader {
public:
    Reader(char const* type, void const* bytes, size_t size, size_t index)
        : type_(type), bytes_(static_cast<Octet const*>(bytes)), size_(size), index_(index) {
        if (index > size) fail(type, "cannot start at offset {}, because there are only {} bytes", index, size);
    }
    Reader(char const* type, Buffer const& buffer, size_t index) : Reader(type, buffer.data(), buffer.size(), index) {}

    size_t index() const { return index_; }

    /// Padding at the very end of the bytes may be missing.
    void align(unsigned boundary) { index_ = std::min(round_up(index_, boundary), size_); }

    Octet const* take(size_t size) {
        if (size > size_ - index_)
            fail(type_, "needs {} bytes at offset {}, but there are {}", size, index_, size_ - index_);
        index_ += size;
        return bytes_ + index_ - size;
    }

    /// Reads a count of items that each take at least one byte.
    size_t count() {
        align(count_size);
        auto const count = wshla::load<Integer32>(take(count_size));
        if (count < 0) fail(type_, "has the negative length -{}", static_cast<size_t>(-Integer64{count}));
        if (static_cast<size_t>(count) > size_ - index_)
            fail(type_, "has the length {}, but only {} bytes follow", count, size_ - index_);
        return count;
    }

private:
    char const* type_;
    Octet const* bytes_;
    size_t size_;
    size_t index_;
};

} // namespace WSHLA_NAMESPACE::encoding
