// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/encoding/EncodingConfig.h>
#include <RTI/time/LogicalTimeInterval.h>

namespace rti1516_2025 {

class HLAinteger64IntervalImpl;

/// The standard interval that is one Integer64. A sum stops at the largest finite Integer64, and a difference below
/// zero throws IllegalTimeArithmetic.
class RTI_EXPORT HLAinteger64Interval : public LogicalTimeInterval {
public:
    /// The same as after setZero().
    HLAinteger64Interval();
    HLAinteger64Interval(Integer64 value);
    HLAinteger64Interval(LogicalTimeInterval const& other);
    HLAinteger64Interval(HLAinteger64Interval const& other);
    ~HLAinteger64Interval() noexcept override;

    void setZero() override;
    bool isZero() const override;
    void setEpsilon() override;
    bool isEpsilon() const override;
    HLAinteger64Interval& operator=(LogicalTimeInterval const& other) override;
    LogicalTimeInterval& operator+=(LogicalTimeInterval const& interval) override;
    LogicalTimeInterval& operator-=(LogicalTimeInterval const& interval) override;
    bool operator>(LogicalTimeInterval const& other) const override;
    bool operator<(LogicalTimeInterval const& other) const override;
    bool operator==(LogicalTimeInterval const& other) const override;
    bool operator>=(LogicalTimeInterval const& other) const override;
    bool operator<=(LogicalTimeInterval const& other) const override;
    void setToDifference(LogicalTime const& minuend, LogicalTime const& subtrahend) override;
    VariableLengthData encode() const override;
    size_t encode(void* buffer, size_t size) const override;
    size_t encodedLength() const override;
    void decode(VariableLengthData const& encoded) override;
    void decode(void const* buffer, size_t size) override;
    std::wstring toString() const override;
    std::wstring implementationName() const override;

    virtual Integer64 getInterval() const;
    virtual void setInterval(Integer64 value);
    virtual HLAinteger64Interval& operator=(HLAinteger64Interval const& other);
    operator Integer64() const;

private:
    HLAinteger64IntervalImpl* _impl;
};

} // namespace rti1516_2025
