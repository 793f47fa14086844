// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>

namespace rti1516_2025 {

class LogicalTime;
class RTIambassador;

class HLAlogicalTimeImplementation;

/// Encodes a LogicalTime as opaque data. It has the time type of the federation that the ambassador has joined.
class RTI_EXPORT HLAlogicalTime : public DataElement {
public:
    explicit HLAlogicalTime(RTIambassador const* ambassador);
    explicit HLAlogicalTime(RTIambassador const* ambassador, LogicalTime const& value);
    HLAlogicalTime(HLAlogicalTime const& other);
    ~HLAlogicalTime() override;
    HLAlogicalTime& operator=(HLAlogicalTime const& other) = delete;

    std::unique_ptr<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    HLAlogicalTime& decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    bool isSameTypeAs(DataElement const& other) const override;
    virtual HLAlogicalTime& set(LogicalTime const& value);
    virtual void get(LogicalTime& value);

protected:
    HLAlogicalTimeImplementation* _impl;
};

} // namespace rti1516_2025
