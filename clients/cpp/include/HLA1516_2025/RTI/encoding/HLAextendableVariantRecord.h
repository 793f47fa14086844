// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>

#include <typeinfo>

namespace rti1516_2025 {

class HLAextendableVariantRecordImplementation;

/// Encodes a discriminant, a length and an alternative. An unknown alternative is kept as bytes. The discriminant is
/// the one that was last added, set or decoded.
class RTI_EXPORT HLAextendableVariantRecord : public DataElement {
public:
    explicit HLAextendableVariantRecord(DataElement const& discriminant);
    HLAextendableVariantRecord(HLAextendableVariantRecord const& other);
    ~HLAextendableVariantRecord() override;
    HLAextendableVariantRecord& operator=(HLAextendableVariantRecord const& other) = delete;

    std::unique_ptr<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    HLAextendableVariantRecord& decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    bool isSameTypeAs(DataElement const& other) const override;
    virtual bool isSameTypeAs(DataElement const& discriminant, DataElement const& other) const;
    virtual bool hasMatchingDiscriminantTypeAs(DataElement const& other) const;

    /// A method named ...Pointer borrows the caller's element, which must outlive this one. The others copy the
    /// element, and write its value into a borrowed one.
    virtual HLAextendableVariantRecord& addVariant(DataElement const& discriminant, DataElement const& element);
    virtual HLAextendableVariantRecord& addVariantPointer(DataElement const& discriminant, DataElement* element);
    virtual HLAextendableVariantRecord& setDiscriminant(DataElement const& discriminant);
    virtual HLAextendableVariantRecord& setVariant(DataElement const& discriminant, DataElement const& element);
    virtual HLAextendableVariantRecord& setVariantPointer(DataElement const& discriminant, DataElement* element);

    virtual DataElement const& getDiscriminant() const;
    /// Throws EncoderException if the discriminant selects no alternative.
    virtual DataElement const& getVariant() const;

protected:
    HLAextendableVariantRecordImplementation* _impl;
};

/// An HLAextendableVariantRecord whose discriminants have the class T.
template <class T>
class HLAextendableVariantRecordT : public HLAextendableVariantRecord {
public:
    HLAextendableVariantRecordT() : HLAextendableVariantRecord(T()) {}
    HLAextendableVariantRecordT(HLAextendableVariantRecordT const&) = default;
    HLAextendableVariantRecordT& operator=(HLAextendableVariantRecordT const&) = delete;

    std::unique_ptr<DataElement> clone() const override {
        return std::unique_ptr<DataElement>(new HLAextendableVariantRecordT(*this));
    }
    bool isSameTypeAs(DataElement const& other) const override {
        return typeid(other) == typeid(*this);
    }

    using HLAextendableVariantRecord::isSameTypeAs;
    virtual bool isSameTypeAs(T const& discriminant, DataElement const& other) const {
        return HLAextendableVariantRecord::isSameTypeAs(discriminant, other);
    }
    using HLAextendableVariantRecord::addVariant;
    virtual HLAextendableVariantRecordT& addVariant(T const& discriminant, DataElement const& element) {
        HLAextendableVariantRecord::addVariant(discriminant, element);
        return *this;
    }
    using HLAextendableVariantRecord::addVariantPointer;
    virtual HLAextendableVariantRecordT& addVariantPointer(T const& discriminant, DataElement* element) {
        HLAextendableVariantRecord::addVariantPointer(discriminant, element);
        return *this;
    }
    using HLAextendableVariantRecord::setDiscriminant;
    virtual HLAextendableVariantRecordT& setDiscriminant(T const& discriminant) {
        HLAextendableVariantRecord::setDiscriminant(discriminant);
        return *this;
    }
    using HLAextendableVariantRecord::setVariant;
    virtual HLAextendableVariantRecordT& setVariant(T const& discriminant, DataElement const& element) {
        HLAextendableVariantRecord::setVariant(discriminant, element);
        return *this;
    }
    using HLAextendableVariantRecord::setVariantPointer;
    virtual HLAextendableVariantRecordT& setVariantPointer(T const& discriminant, DataElement* element) {
        HLAextendableVariantRecord::setVariantPointer(discriminant, element);
        return *this;
    }
    T const& getDiscriminant() const override {
        return dynamic_cast<T const&>(HLAextendableVariantRecord::getDiscriminant());
    }
};

} // namespace rti1516_2025
