// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>

#include <typeinfo>

namespace rti1516e {

class HLAvariantRecordImplementation;

/// Encodes a discriminant, and its alternative if it has one. The discriminant is the one that was last added, set or
/// decoded.
class RTI_EXPORT HLAvariantRecord : public DataElement {
public:
    explicit HLAvariantRecord(DataElement const& discriminant);
    HLAvariantRecord(HLAvariantRecord const& other);
    ~HLAvariantRecord() override;
    HLAvariantRecord& operator=(HLAvariantRecord const& other) = delete;

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    bool isSameTypeAs(DataElement const& other) const override;
    virtual bool isSameTypeAs(DataElement const& discriminant, DataElement const& other) const;
    virtual bool hasMatchingDiscriminantTypeAs(DataElement const& other) const;

    /// A method named ...Pointer borrows the caller's element, which must outlive this one. The others copy the
    /// element, and write its value into a borrowed one.
    virtual void addVariant(DataElement const& discriminant, DataElement const& element);
    virtual void addVariantPointer(DataElement const& discriminant, DataElement* element);
    virtual void setDiscriminant(DataElement const& discriminant);
    virtual void setVariant(DataElement const& discriminant, DataElement const& element);
    virtual void setVariantPointer(DataElement const& discriminant, DataElement* element);

    virtual DataElement const& getDiscriminant() const;
    /// Throws EncoderException if the discriminant selects no alternative.
    virtual DataElement const& getVariant() const;

protected:
    HLAvariantRecordImplementation* _impl;
};

} // namespace rti1516e
