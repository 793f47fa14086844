#include "formats.h"

namespace WSHLA_NAMESPACE::encoding {
namespace {

constexpr char32_t high_surrogate = 0xD800;
constexpr char32_t low_surrogate = 0xDC00;
constexpr char32_t surrogate_bits = 0x3FF;
/// The first character that takes two code units.
constexpr char32_t first_pair = 0x10000;
constexpr char32_t last_character = 0x10FFFF;
constexpr char16_t byte_order_mark = 0xFEFF;

bool is_surrogate(char32_t unit, char32_t kind) { return (unit & ~surrogate_bits) == kind; }

} // namespace

size_t UnicodeString::length(Value const& value) {
    size_t pairs = 0;
    char32_t largest = 0;
    for (char32_t const character : value) {
        pairs += character >= first_pair ? 1 : 0;
        largest = std::max(largest, character);
    }
    if (largest > last_character) fail("HLAunicodeString", "holds {}, which is no Unicode character", largest);
    return count_size + size_t{2} * to_count("HLAunicodeString", value.size() + pairs);
}

void UnicodeString::write(Value const& value, Octet* bytes) {
    Octet* const units = bytes + count_size;
    size_t count = 0;
    auto const put = [&](char32_t unit) { wshla::store(static_cast<char16_t>(unit), units + 2 * count++); };
    for (char32_t const character : value) {
        if (character < first_pair) {
            put(character);
        } else {
            put(high_surrogate | (character - first_pair) >> 10);
            put(low_surrogate | (character & surrogate_bits));
        }
    }
    wshla::store(static_cast<Integer32>(count), bytes);
}

void UnicodeString::read(Reader& reader, Value& value) {
    size_t const count = reader.count();
    Octet const* const units = reader.take(2 * count);
    auto const unit = [&](size_t index) -> char32_t { return wshla::load<char16_t>(units + 2 * index); };
    size_t marks = 0;
    // Portico's encoder puts a mark first.
    while (marks < count && unit(marks) == byte_order_mark) ++marks;
    value.resize(count - marks);
    for (size_t index = marks; index < count; ++index) value[index - marks] = static_cast<wchar_t>(unit(index));
    join_pairs(value);
}

void UnicodeString::join_pairs(Value& value) {
    // Few strings have a surrogate. This loop has no branch, so the compiler vectorises it.
    char32_t bits = 0;
    for (char32_t const character : value) bits |= character;
    if (bits < high_surrogate) return;

    size_t size = 0;
    for (char32_t const character : value) {
        if (size > 0 && is_surrogate(character, low_surrogate) && is_surrogate(value[size - 1], high_surrogate)) {
            char32_t const high = value[size - 1] & surrogate_bits;
            value[size - 1] = static_cast<wchar_t>(first_pair + (high << 10 | (character & surrogate_bits)));
        } else {
            value[size++] = static_cast<wchar_t>(character);
        }
    }
    value.resize(size);
}

} // namespace WSHLA_NAMESPACE::encoding
