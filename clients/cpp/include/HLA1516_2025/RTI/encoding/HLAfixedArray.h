// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>

#include <typeinfo>

namespace rti1516_2025 {

class HLAfixedArrayImplementation;

/// Encodes a fixed number of elements of the prototype's type, with no count.
class RTI_EXPORT HLAfixedArray : public DataElement {
public:
    explicit HLAfixedArray(DataElement const& prototype, size_t size);
    HLAfixedArray(HLAfixedArray const& other);
    ~HLAfixedArray() override;
    HLAfixedArray& operator=(HLAfixedArray const& other) = delete;

    std::unique_ptr<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    HLAfixedArray& decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    bool isSameTypeAs(DataElement const& other) const override;
    virtual bool hasPrototypeSameTypeAs(DataElement const& other) const;
    virtual size_t size() const;

    /// A method named ...Pointer borrows the caller's element, which must outlive this one. The others copy the
    /// element, and write its value into a borrowed one.
    virtual HLAfixedArray& set(size_t index, DataElement const& element);
    virtual HLAfixedArray& setElementPointer(size_t index, DataElement* element);

    virtual DataElement const& get(size_t index) const;
    virtual DataElement const& operator[](size_t index) const;

protected:
    HLAfixedArrayImplementation* _impl;
};

/// An HLAfixedArray whose elements have the class T.
template <class T>
class HLAfixedArrayT : public HLAfixedArray {
public:
    explicit HLAfixedArrayT(size_t size) : HLAfixedArray(T(), size) {}
    HLAfixedArrayT(HLAfixedArrayT const&) = default;
    HLAfixedArrayT& operator=(HLAfixedArrayT const&) = delete;

    std::unique_ptr<DataElement> clone() const override {
        return std::unique_ptr<DataElement>(new HLAfixedArrayT(*this));
    }
    bool isSameTypeAs(DataElement const& other) const override {
        return typeid(other) == typeid(*this);
    }

    using HLAfixedArray::set;
    virtual HLAfixedArrayT& set(size_t index, T const& element) {
        HLAfixedArray::set(index, element);
        return *this;
    }
    using HLAfixedArray::setElementPointer;
    virtual HLAfixedArrayT& setElementPointer(size_t index, T* element) {
        HLAfixedArray::setElementPointer(index, element);
        return *this;
    }
    T const& get(size_t index) const override {
        return dynamic_cast<T const&>(HLAfixedArray::get(index));
    }
    T const& operator[](size_t index) const override {
        return dynamic_cast<T const&>(HLAfixedArray::operator[](index));
    }
};

} // namespace rti1516_2025
