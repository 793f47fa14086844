// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>

namespace rti1516e {

class HLAfixedRecordImplementation;

/// Encodes fields in the order in which they were appended, each padded to its boundary.
class RTI_EXPORT HLAfixedRecord : public DataElement {
public:
    HLAfixedRecord();
    HLAfixedRecord(HLAfixedRecord const& other);
    ~HLAfixedRecord() override;
    HLAfixedRecord& operator=(HLAfixedRecord const& other) = delete;

    RTI_UNIQUE_PTR<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    void decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    bool isSameTypeAs(DataElement const& other) const override;
    virtual bool hasElementSameTypeAs(size_t index, DataElement const& other) const;
    virtual size_t size() const;

    /// A method named ...Pointer borrows the caller's element, which must outlive this one. The others copy the
    /// element, and write its value into a borrowed one.
    virtual void appendElement(DataElement const& element);
    virtual void appendElementPointer(DataElement* element);
    virtual void set(size_t index, DataElement const& element);
    virtual void setElementPointer(size_t index, DataElement* element);

    virtual DataElement const& get(size_t index) const;
    DataElement const& operator[](size_t index) const;

protected:
    HLAfixedRecordImplementation* _impl;
};

} // namespace rti1516e
