#include "element.h"

#include <RTI/encoding/HLAopaqueData.h>

#include <cstring>
#include <string>

namespace WSHLA_NAMESPACE {

using namespace encoding;

class HLAopaqueDataImplementation {
public:
    HLAopaqueDataImplementation(Octet const* data, size_t size) { assign(data, size); }
    HLAopaqueDataImplementation(Octet** buffer, size_t capacity, size_t size) { borrow(buffer, capacity, size); }
    HLAopaqueDataImplementation(HLAopaqueDataImplementation const& other) { assign(other.data(), other.size_); }
    HLAopaqueDataImplementation& operator=(HLAopaqueDataImplementation const&) = delete;

    Octet const* data() const { return borrowed_ == nullptr ? own_.data() : borrowed_; }
    size_t size() const { return size_; }
    size_t capacity() const { return borrowed_ == nullptr ? size_ : capacity_; }

    void assign(Octet const* data, size_t size) {
        if (data == nullptr && size != 0) fail(type, "was given a null pointer with the size {}", size);
        to_count(type, size);
        if (borrowed_ == nullptr) {
            own_.assign(data, size);
        } else if (size != 0) {
            check_fit(size, capacity_);
            std::memmove(borrowed_, data, size);
        }
        size_ = size;
    }

    void borrow(Octet** buffer, size_t capacity, size_t size) {
        if (buffer == nullptr || *buffer == nullptr) fail(type, "was given a null pointer");
        if (capacity == 0) fail(type, "was given a buffer of 0 bytes");
        check_fit(to_count(type, size), capacity);
        borrowed_ = *buffer;
        capacity_ = capacity;
        size_ = size;
    }

    static constexpr unsigned boundary() { return count_size; }
    size_t length() const { return count_size + size_; }

    void write(Octet* bytes) const {
        wshla::store(static_cast<Integer32>(size_), bytes);
        std::memcpy(bytes + count_size, data(), size_);
    }

    void read(Reader& reader) {
        size_t const size = reader.count();
        assign(reader.take(size), size);
    }

private:
    static constexpr char const* type = "HLAopaqueData";

    static void check_fit(size_t size, size_t capacity) {
        if (size > capacity) fail(type, "has {} bytes, but the buffer that it was given holds {}", size, capacity);
    }

    std::string own_;
    /// The caller's buffer, or null while the bytes are in `own_`.
    Octet* borrowed_ = nullptr;
    size_t capacity_ = 0;
    size_t size_ = 0;
};

WSHLA_LEAF(HLAopaqueData)

HLAopaqueData::HLAopaqueData() : HLAopaqueData(nullptr, 0) {}

HLAopaqueData::HLAopaqueData(Octet const* data, size_t size) : _impl(new HLAopaqueDataImplementation(data, size)) {}

HLAopaqueData::HLAopaqueData(Octet** buffer, size_t capacity, size_t size)
    : _impl(new HLAopaqueDataImplementation(buffer, capacity, size)) {}

size_t HLAopaqueData::bufferLength() const { return _impl->capacity(); }

size_t HLAopaqueData::dataLength() const { return _impl->size(); }

Octet const* HLAopaqueData::get() const { return _impl->data(); }

#if WSHLA_EDITION == 2010
HLAopaqueData::operator Octet const*() const { return get(); }
#endif

WSHLA_SETTER(HLAopaqueData, set(Octet const* data, size_t size), _impl->assign(data, size))
WSHLA_SETTER(HLAopaqueData, setDataPointer(Octet** buffer, size_t capacity, size_t size),
             _impl->borrow(buffer, capacity, size))

} // namespace WSHLA_NAMESPACE
