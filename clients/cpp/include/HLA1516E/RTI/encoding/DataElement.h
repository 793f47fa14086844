// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/VariableLengthData.h>
#include <RTI/encoding/EncodingExceptions.h>

#include <memory>

namespace rti1516e {

/// Converts one value to and from its HLA encoding.
class RTI_EXPORT DataElement {
public:
    virtual ~DataElement() = 0;

    /// A copy that holds its own values, even where this element points to the caller's.
    virtual RTI_UNIQUE_PTR<DataElement> clone() const = 0;
    virtual VariableLengthData encode() const = 0;
    virtual void encode(VariableLengthData& encoded) const = 0;
    /// Pads the buffer to this element's boundary, and appends the encoding.
    virtual void encodeInto(std::vector<Octet>& buffer) const = 0;
    /// Decodes the value at the start. Bytes after it are ignored, so a record's first field can be read alone.
    virtual void decode(VariableLengthData const& encoded) = 0;
    /// Decodes a value at the first boundary from `index` on, and returns the index of the byte after it.
    virtual size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) = 0;
    virtual size_t getEncodedLength() const = 0;
    virtual unsigned int getOctetBoundary() const = 0;

    virtual bool isSameTypeAs(DataElement const& other) const;
    /// Equal for elements of one type whose encodings are equal.
    virtual Integer64 hash() const;
};

} // namespace rti1516e
