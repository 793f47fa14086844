// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>

#include <typeinfo>

namespace rti1516_2025 {

class HLAvariableArrayImplementation;

/// Encodes elements of the prototype's type after their count. Decoding fills the elements that the array has, and then
/// copies of the prototype.
class RTI_EXPORT HLAvariableArray : public DataElement {
public:
    explicit HLAvariableArray(DataElement const& prototype);
    HLAvariableArray(HLAvariableArray const& other);
    ~HLAvariableArray() override;
    HLAvariableArray& operator=(HLAvariableArray const& other) = delete;

    std::unique_ptr<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    HLAvariableArray& decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    bool isSameTypeAs(DataElement const& other) const override;
    virtual size_t size() const;
    virtual bool hasPrototypeSameTypeAs(DataElement const& other) const;

    /// A method named ...Pointer borrows the caller's element, which must outlive this one. The others copy the
    /// element, and write its value into a borrowed one.
    virtual HLAvariableArray& addElement(DataElement const& element);
    virtual HLAvariableArray& addElementPointer(DataElement* element);
    virtual HLAvariableArray& set(size_t index, DataElement const& element);
    virtual HLAvariableArray& setElementPointer(size_t index, DataElement* element);

    virtual DataElement const& get(size_t index) const;
    virtual DataElement const& operator[](size_t index) const;

protected:
    HLAvariableArrayImplementation* _impl;
};

/// An HLAvariableArray whose elements have the class T.
template <class T>
class HLAvariableArrayT : public HLAvariableArray {
public:
    HLAvariableArrayT() : HLAvariableArray(T()) {}
    HLAvariableArrayT(HLAvariableArrayT const&) = default;
    HLAvariableArrayT& operator=(HLAvariableArrayT const&) = delete;

    std::unique_ptr<DataElement> clone() const override {
        return std::unique_ptr<DataElement>(new HLAvariableArrayT(*this));
    }
    bool isSameTypeAs(DataElement const& other) const override {
        return typeid(other) == typeid(*this);
    }

    HLAvariableArrayT& addElement(DataElement const& element) override {
        HLAvariableArray::addElement(element);
        return *this;
    }
    HLAvariableArrayT& addElementPointer(DataElement* element) override {
        HLAvariableArray::addElementPointer(element);
        return *this;
    }
    using HLAvariableArray::set;
    virtual HLAvariableArrayT& set(size_t index, T const& element) {
        HLAvariableArray::set(index, element);
        return *this;
    }
    using HLAvariableArray::setElementPointer;
    virtual HLAvariableArrayT& setElementPointer(size_t index, T* element) {
        HLAvariableArray::setElementPointer(index, element);
        return *this;
    }
    T const& get(size_t index) const override {
        return dynamic_cast<T const&>(HLAvariableArray::get(index));
    }
    T const& operator[](size_t index) const override {
        return dynamic_cast<T const&>(HLAvariableArray::operator[](index));
    }
};

} // namespace rti1516_2025
