#include <RTI/Exception.h>
#include <RTI/VariableLengthData.h>

#include <cstddef>
#include <cstring>
#include <new>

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
        if (total < capacity) {
            throw std::bad_alloc();
        }
        return new (::operator new(total)) VariableLengthDataImplementation{nullptr, 0, capacity, nullptr};
    }

    static void destroy(VariableLengthDataImplementation* self) {
        if (self != nullptr) {
            self->point_to(nullptr, 0, nullptr);
            ::operator delete(self);
        }
    }

    void* buffer() { return this + 1; }

    /// Frees the bytes that were taken over, unless they are the new ones.
    void point_to(void* new_data, size_t new_size, VariableLengthDataDeleteFunction new_deleter) {
        if (deleter != nullptr && data != new_data) {
            deleter(data);
            deleter = nullptr;
        }
        data = new_data;
        size = new_size;
        if (new_deleter != nullptr) {
            deleter = new_deleter;
        }
    }
};

namespace {

using Storage = VariableLengthDataImplementation;

void check_pointer(void const* data, size_t size) {
    if (data == nullptr && size != 0) {
        throw RTIinternalError(L"VariableLengthData was given a null pointer with the size " + std::to_wstring(size));
    }
}

void point_to(Storage*& storage, void* data, size_t size, VariableLengthDataDeleteFunction deleter) {
    check_pointer(data, size);
    if (storage == nullptr) {
        storage = Storage::create(0);
    }
    storage->point_to(data, size, data == nullptr ? nullptr : deleter);
}

void delete_array(void* data) { delete[] static_cast<char*>(data); }

}  // namespace

VariableLengthData::VariableLengthData() : _impl(nullptr) {}

VariableLengthData::VariableLengthData(void const* data, size_t size) : _impl(nullptr) { setData(data, size); }

VariableLengthData::VariableLengthData(VariableLengthData const& other)
    : VariableLengthData(other.data(), other.size()) {}

VariableLengthData::~VariableLengthData() { Storage::destroy(_impl); }

VariableLengthData& VariableLengthData::operator=(VariableLengthData const& other) {
    if (this != &other) {
        setData(other.data(), other.size());
    }
    return *this;
}

void const* VariableLengthData::data() const { return size() == 0 ? "" : _impl->data; }

size_t VariableLengthData::size() const { return _impl == nullptr ? 0 : _impl->size; }

void VariableLengthData::setData(void const* data, size_t size) {
    check_pointer(data, size);
    if (_impl == nullptr && size == 0) {
        return;
    }
    // The new bytes may be part of the old ones, so those are freed last.
    Storage* const target = _impl != nullptr && size <= _impl->capacity ? _impl : Storage::create(size);
    if (size != 0) {
        std::memmove(target->buffer(), data, size);
    }
    target->point_to(target->buffer(), size, nullptr);
    if (target != _impl) {
        Storage::destroy(_impl);
        _impl = target;
    }
}

void VariableLengthData::setDataPointer(void* data, size_t size) { point_to(_impl, data, size, nullptr); }

void VariableLengthData::takeDataPointer(void* data, size_t size, VariableLengthDataDeleteFunction deleter) {
    point_to(_impl, data, size, deleter == nullptr ? delete_array : deleter);
}

}  // namespace WSHLA_NAMESPACE
