// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>

namespace rti1516_2025 {

class HLAopaqueDataImplementation;

/// Encodes bytes after their count. Given a buffer, it reads and writes that buffer, which must outlive it, and throws
/// EncoderException for bytes that do not fit.
class RTI_EXPORT HLAopaqueData : public DataElement {
public:
    HLAopaqueData();
    HLAopaqueData(Octet const* data, size_t size);
    HLAopaqueData(Octet** buffer, size_t capacity, size_t size);
    HLAopaqueData(HLAopaqueData const& other);
    ~HLAopaqueData() override;
    HLAopaqueData& operator=(HLAopaqueData const& other) = delete;

    std::unique_ptr<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    HLAopaqueData& decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    virtual size_t bufferLength() const;
    virtual size_t dataLength() const;
    virtual HLAopaqueData& setDataPointer(Octet** buffer, size_t capacity, size_t size);
    virtual HLAopaqueData& set(Octet const* data, size_t size);
    virtual Octet const* get() const;

protected:
    HLAopaqueDataImplementation* _impl;
};

} // namespace rti1516_2025
