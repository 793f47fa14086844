#include "variable_length_data.h"

#include <RTI/Exception.h>

#include <cstddef>
#include <cstring>
#include <new>
#include <utility>

namespace WSHLA_NAMESPACE {

/// Shares one allocation with the buffer that follows it. An object that has never held bytes has none.
class alignas(std::max_align_t) VariableLengthDataImplementation {
public:
    /// In the buffer, or in the caller's memory.
    void* data = nullptr;
    size_t size = 0;
    size_t capacity = 0;
    /// Set if `data` was taken over from the caller.
    VariableLengthDataDeleteFunction deleter = nullptr;

    static VariableLengthDataImplementation* create(size_t capacity) {
        size_t const total = sizeof(VariableLengthDataImplementation) + capacity;
        if (total < capacity) throw std::bad_alloc();
        return new (::operator new(total)) VariableLengthDataImplementation{nullptr, 0, capacity, nullptr};
    }

    static void destroy(VariableLengthDataImplementation* self) {
        if (self == nullptr) return;
        self->point_to(nullptr, 0, nullptr);
        ::operator delete(self);
    }

    void* buffer() { return this + 1; }

    /// Frees the bytes that were taken over, unless they are the new ones.
    void point_to(void* new_data, size_t new_size, VariableLengthDataDeleteFunction new_deleter) {
        if (deleter != nullptr && data != new_data) std::exchange(deleter, nullptr)(data);
        data = new_data;
        size = new_size;
        if (new_deleter != nullptr) deleter = new_deleter;
    }
};

namespace {

using Storage = VariableLengthDataImplementation;

[[noreturn, gnu::cold]] void refuse_null(size_t size) {
    throw RTIinternalError(L"VariableLengthData was given a null pointer with the size " + std::to_wstring(size));
}

/// Gives the storage `size` bytes of its own, which are a copy of `source` unless that is null.
void* own(Storage*& storage, void const* source, size_t size) {
    Storage* const target = storage != nullptr && size <= storage->capacity ? storage : Storage::create(size);
    // The source may be part of the old bytes, so those are freed last.
    if (source != nullptr) std::memmove(target->buffer(), source, size);
    target->point_to(target->buffer(), size, nullptr);
    if (target != storage) Storage::destroy(std::exchange(storage, target));
    return target->buffer();
}

void point_to(Storage*& storage, void* data, size_t size, VariableLengthDataDeleteFunction deleter) {
    if (data == nullptr && size != 0) refuse_null(size);
    if (storage == nullptr) storage = Storage::create(0);
    storage->point_to(data, size, data == nullptr ? nullptr : deleter);
}

void delete_array(void* data) { delete[] static_cast<char*>(data); }

} // namespace

void* VariableLengthDataFriend::overwrite(VariableLengthData& data, size_t size) {
    return own(data._impl, nullptr, size);
}

VariableLengthData::VariableLengthData() : _impl(nullptr) {}

VariableLengthData::VariableLengthData(void const* data, size_t size) : _impl(nullptr) { setData(data, size); }

VariableLengthData::VariableLengthData(VariableLengthData const& other)
    : VariableLengthData(other.data(), other.size()) {}

VariableLengthData::~VariableLengthData() { Storage::destroy(_impl); }

VariableLengthData& VariableLengthData::operator=(VariableLengthData const& other) {
    if (this != &other) setData(other.data(), other.size());
    return *this;
}

void const* VariableLengthData::data() const { return _impl == nullptr || _impl->data == nullptr ? "" : _impl->data; }

size_t VariableLengthData::size() const { return _impl == nullptr ? 0 : _impl->size; }

void VariableLengthData::setData(void const* data, size_t size) {
    if (data == nullptr && size != 0) refuse_null(size);
    if (_impl != nullptr || size != 0) own(_impl, data, size);
}

void VariableLengthData::setDataPointer(void* data, size_t size) { point_to(_impl, data, size, nullptr); }

void VariableLengthData::takeDataPointer(void* data, size_t size, VariableLengthDataDeleteFunction deleter) {
    point_to(_impl, data, size, deleter == nullptr ? delete_array : deleter);
}

} // namespace WSHLA_NAMESPACE
