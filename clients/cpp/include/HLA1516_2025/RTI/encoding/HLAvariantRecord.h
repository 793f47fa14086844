// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>

#include <typeinfo>

namespace rti1516_2025 {

class HLAvariantRecordImplementation;

/// Encodes a discriminant, and its alternative if it has one. The discriminant is the one that was last added, set or
/// decoded.
class RTI_EXPORT HLAvariantRecord : public DataElement {
public:
    explicit HLAvariantRecord(DataElement const& discriminant);
    HLAvariantRecord(HLAvariantRecord const& other);
    ~HLAvariantRecord() override;
    HLAvariantRecord& operator=(HLAvariantRecord const& other) = delete;

    std::unique_ptr<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    HLAvariantRecord& decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    bool isSameTypeAs(DataElement const& other) const override;
    virtual bool isSameTypeAs(DataElement const& discriminant, DataElement const& other) const;
    virtual bool hasMatchingDiscriminantTypeAs(DataElement const& other) const;

    /// A method named ...Pointer borrows the caller's element, which must outlive this one. The others copy the
    /// element, and write its value into a borrowed one.
    virtual HLAvariantRecord& addVariant(DataElement const& discriminant, DataElement const& element);
    virtual HLAvariantRecord& addVariantPointer(DataElement const& discriminant, DataElement* element);
    virtual HLAvariantRecord& setDiscriminant(DataElement const& discriminant);
    virtual HLAvariantRecord& setVariant(DataElement const& discriminant, DataElement const& element);
    virtual HLAvariantRecord& setVariantPointer(DataElement const& discriminant, DataElement* element);

    virtual DataElement const& getDiscriminant() const;
    /// Throws EncoderException if the discriminant selects no alternative.
    virtual DataElement const& getVariant() const;

protected:
    HLAvariantRecordImplementation* _impl;
};

/// An HLAvariantRecord whose discriminants have the class T.
template <class T>
class HLAvariantRecordT : public HLAvariantRecord {
public:
    HLAvariantRecordT() : HLAvariantRecord(T()) {}
    HLAvariantRecordT(HLAvariantRecordT const&) = default;
    HLAvariantRecordT& operator=(HLAvariantRecordT const&) = delete;

    std::unique_ptr<DataElement> clone() const override {
        return std::unique_ptr<DataElement>(new HLAvariantRecordT(*this));
    }
    bool isSameTypeAs(DataElement const& other) const override {
        return typeid(other) == typeid(*this);
    }

    using HLAvariantRecord::isSameTypeAs;
    virtual bool isSameTypeAs(T const& discriminant, DataElement const& other) const {
        return HLAvariantRecord::isSameTypeAs(discriminant, other);
    }
    using HLAvariantRecord::addVariant;
    virtual HLAvariantRecordT& addVariant(T const& discriminant, DataElement const& element) {
        HLAvariantRecord::addVariant(discriminant, element);
        return *this;
    }
    using HLAvariantRecord::addVariantPointer;
    virtual HLAvariantRecordT& addVariantPointer(T const& discriminant, DataElement* element) {
        HLAvariantRecord::addVariantPointer(discriminant, element);
        return *this;
    }
    using HLAvariantRecord::setDiscriminant;
    virtual HLAvariantRecordT& setDiscriminant(T const& discriminant) {
        HLAvariantRecord::setDiscriminant(discriminant);
        return *this;
    }
    using HLAvariantRecord::setVariant;
    virtual HLAvariantRecordT& setVariant(T const& discriminant, DataElement const& element) {
        HLAvariantRecord::setVariant(discriminant, element);
        return *this;
    }
    using HLAvariantRecord::setVariantPointer;
    virtual HLAvariantRecordT& setVariantPointer(T const& discriminant, DataElement* element) {
        HLAvariantRecord::setVariantPointer(discriminant, element);
        return *this;
    }
    T const& getDiscriminant() const override {
        return dynamic_cast<T const&>(HLAvariantRecord::getDiscriminant());
    }
};

} // namespace rti1516_2025
