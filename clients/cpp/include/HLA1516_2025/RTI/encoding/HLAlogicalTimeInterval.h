// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/DataElement.h>

namespace rti1516_2025 {

class LogicalTimeInterval;
class RTIambassador;

class HLAlogicalTimeIntervalImplementation;

/// Encodes a LogicalTimeInterval as opaque data. It has the time type of the federation that the ambassador has joined.
class RTI_EXPORT HLAlogicalTimeInterval : public DataElement {
public:
    explicit HLAlogicalTimeInterval(RTIambassador const* ambassador);
    explicit HLAlogicalTimeInterval(RTIambassador const* ambassador, LogicalTimeInterval const& value);
    HLAlogicalTimeInterval(HLAlogicalTimeInterval const& other);
    ~HLAlogicalTimeInterval() override;
    HLAlogicalTimeInterval& operator=(HLAlogicalTimeInterval const& other) = delete;

    std::unique_ptr<DataElement> clone() const override;
    VariableLengthData encode() const override;
    void encode(VariableLengthData& encoded) const override;
    void encodeInto(std::vector<Octet>& buffer) const override;
    HLAlogicalTimeInterval& decode(VariableLengthData const& encoded) override;
    size_t decodeFrom(std::vector<Octet> const& buffer, size_t index) override;
    size_t getEncodedLength() const override;
    unsigned int getOctetBoundary() const override;

    bool isSameTypeAs(DataElement const& other) const override;
    virtual HLAlogicalTimeInterval& set(LogicalTimeInterval const& value);
    virtual void get(LogicalTimeInterval& value);

protected:
    HLAlogicalTimeIntervalImplementation* _impl;
};

} // namespace rti1516_2025
