// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>

#include <cstddef>

namespace rti1516_2025 {

class VariableLengthDataImplementation;

typedef void (*VariableLengthDataDeleteFunction)(void* data);

/// The bytes of a value or a tag. They are a copy, or borrowed from the caller, or taken over from the caller.
class RTI_EXPORT VariableLengthData {
public:
    VariableLengthData();
    VariableLengthData(void const* data, size_t size);
    /// Copies the bytes, even if `other` only borrows them.
    VariableLengthData(VariableLengthData const& other);
    ~VariableLengthData();
    VariableLengthData& operator=(VariableLengthData const& other);

    /// Never null. Valid until this object changes or is destroyed.
    void const* data() const;
    size_t size() const;

    /// Copies the bytes. Allocates only if they do not fit this object's buffer.
    void setData(void const* data, size_t size);
    /// Borrows the bytes, which must stay valid until this object changes or is destroyed.
    void setDataPointer(void* data, size_t size);
    /// Takes over the bytes, and later frees them with `deleter`, or as an array of char if it is null.
    void takeDataPointer(void* data, size_t size, VariableLengthDataDeleteFunction deleter = nullptr);

private:
    friend class VariableLengthDataFriend;
    VariableLengthDataImplementation* _impl;
};

} // namespace rti1516_2025
