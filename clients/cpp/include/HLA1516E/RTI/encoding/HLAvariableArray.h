// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>

#include <typeinfo>

namespace rti1516e {

class HLAvariableArrayImplementation;

/// Encodes elements of the prototype's type after their count. Decoding fills the elements that the array has, and then
/// copies of the prototype.
class RTI_EXPORT HLAvariableArray : public DataElement {
public:
    explicit HLAvariableArray(DataElement const& prototype);
    HLAvariableArray(HLAvariableArray const& other);
    ~HLAvariableArray() override;
    HLAvariableArray& operator=(HLAvariableArray const& other) = delete;

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    bool isSameTypeAs(DataElement const& other) const override;
    virtual size_t size() const;
    virtual bool hasPrototypeSameTypeAs(DataElement const& other) const;

    /// A method named ...Pointer borrows the caller's element, which must outlive this one. The others copy the
    /// element, and write its value into a borrowed one.
    virtual void addElement(DataElement const& element);
    virtual void addElementPointer(DataElement* element);
    virtual void set(size_t index, DataElement const& element);
    virtual void setElementPointer(size_t index, DataElement* element);

    virtual DataElement const& get(size_t index) const;
    DataElement const& operator[](size_t index) const;

protected:
    HLAvariableArrayImplementation* _impl;
};

} // namespace rti1516e
