#include "handles.h"

#include "conversions/text.h"
#include "status.h"

#include <cstring>
#include <ostream>

namespace WSHLA_NAMESPACE {

namespace {

void encode_handle(wshla_handle handle, VariableLengthData& into) {
    wshla_bytes const encoded = wshla_handle_encode(handle);
    into.setData(encoded.data, encoded.size);
}

size_t encode_handle(wshla_handle handle, void* into, size_t capacity) {
    wshla_bytes const encoded = wshla_handle_encode(handle);
    if (into == nullptr || capacity < encoded.size) {
        throw CouldNotEncode(L"the handle needs a buffer of " + std::to_wstring(encoded.size) + L" bytes");
    }
    std::memcpy(into, encoded.data, encoded.size);
    return encoded.size;
}

/// Leaves out the top byte, which is nearly always the same, so that a hash is a small positive number.
long hash_handle(wshla_handle handle) { return static_cast<long>(handle << 8 >> 8); }

} // namespace

wshla_handle decode_handle(VariableLengthData const& encoded) {
    wshla_handle handle = 0;
    check(wshla_handle_decode({encoded.data(), encoded.size()}, &handle));
    return handle;
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define NUMBER(Name) Name##Friend::number(*this)
#define DEFINE_HANDLE(Name)                                                                                            \
    Name::Name() : _impl(nullptr) {}                                                                                   \
    Name::Name(Name const&) = default;                                                                                 \
    Name::Name(Name##Implementation* value) : _impl(value) {}                                                          \
    Name::Name(VariableLengthData const& encoded) : Name(Name##Friend::make(decode_handle(encoded))) {}                \
    Name& Name::operator=(Name const&) = default;                                                                      \
    Name::~Name() noexcept = default;                                                                                  \
    bool Name::isValid() const { return _impl != nullptr; }                                                            \
    bool Name::operator==(Name const& other) const { return _impl == other._impl; }                                    \
    bool Name::operator!=(Name const& other) const { return _impl != other._impl; }                                    \
    bool Name::operator<(Name const& other) const { return NUMBER(Name) < Name##Friend::number(other); }               \
    long Name::hash() const { return hash_handle(NUMBER(Name)); }                                                      \
    VariableLengthData Name::encode() const {                                                                          \
        VariableLengthData encoded;                                                                                    \
        encode(encoded);                                                                                               \
        return encoded;                                                                                                \
    }                                                                                                                  \
    void Name::encode(VariableLengthData& into) const { encode_handle(NUMBER(Name), into); }                           \
    size_t Name::encode(void* into, size_t capacity) const { return encode_handle(NUMBER(Name), into, capacity); }     \
    size_t Name::encodedLength() const { return wshla_handle_encode(NUMBER(Name)).size; }                              \
    std::wstring Name::toString() const { return to_wide(wshla_handle_text(NUMBER(Name))); }                           \
    Name##Implementation const* Name::getImplementation() const { return _impl; }                                      \
    Name##Implementation* Name::getImplementation() { return _impl; }                                                  \
    std::wostream& operator<<(std::wostream& stream, Name const& handle) { return stream << handle.toString(); }
WSHLA_HANDLES(DEFINE_HANDLE)
// NOLINTEND(bugprone-macro-parentheses)

} // namespace WSHLA_NAMESPACE
